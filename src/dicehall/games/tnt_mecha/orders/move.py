"""The movement phase's question, and the answer that stands for a typed move."""

from collections.abc import Iterator

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, MenuItem, Option, Question, menu
from dicehall.games.tnt_mecha.display.wording import distance_words, move_words, sentence
from dicehall.games.tnt_mecha.orders.standing import MoveChoice
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import EXTREME, POINT_BLANK, STAND, Battle, Gait, Move, Unit, range_name
from dicehall.games.tnt_mecha.strategy import tactics
from dicehall.kit.actions import option_id

MOVE = "move"
CARRY_ON = "carry-on"
"""The option that keeps to a standing order, in either phase."""

KEEP = fields.flag(
    "keep", "Standing order", default=True, extra=True, help="Repeat it until something changes."
)

UNTIL, ONCE = "until", "once"
_RARE = ("Other moves",)
_LEAST_THROW = 3


def move_question(battle: Battle, mech: Unit) -> Question[MoveChoice]:
    foes = tactics.by_nearness(battle, mech)
    entries = [*_carrying_on(battle, mech), *_approaches(battle, mech, foes[0], (), ())]
    entries.append(_standing(battle, mech))
    for foe in foes[1:]:
        entries += _approaches(battle, mech, foe, () if len(foes) == 2 or foe.is_post else _RARE, _RARE)
    entries += _by_own_post(battle, mech)
    entries.sort(key=lambda entry: entry[0].menu)
    pool = turn.speed_roll(mech).pool
    target = turn.speed_target(pool, battle.house_rules)
    needs = target - pool.bonus
    odds = f"Moving takes {needs}+ on the dice, to make {target} with Speed."
    odds = odds if needs > _LEAST_THROW else "It cannot fail to move."
    return menu(
        mech.seat,
        MOVE,
        f"{mech.name}: how will it move?",
        dict(entries),
        unit=mech.id,
        default=CARRY_ON if mech.standing.move else move_id(tactics.steady_move(battle, mech)),
        note=f"{foes[0].name} is {distance_words(mech.band(foes[0]))}. {odds} Orders repeat by themselves.",
        automatic=mech.standing.move is not None,
    )


def move_id(move: Move) -> str:
    return option_id(move.gait, move.target)


def move_answer(battle: Battle, mech: Unit, move: Move) -> Answer:
    """The answer that gives this order for one turn."""
    if not turn.heading(battle, mech, move):
        return Answer(move_id(STAND), Values(keep=False))
    return Answer(move_id(move), Values({UNTIL: ONCE}))


def _carrying_on(battle: Battle, mech: Unit) -> Iterator[MenuItem[MoveChoice]]:
    if move := mech.standing.move:
        choice = MoveChoice(move, mech.standing.until)
        label = f"Carry on: {move_words(battle, mech, move, choice.until)}"
        warning = _edge_warning(battle, mech, move)
        option = Option(CARRY_ON, label, warning=warning, ruling="standing-orders", target=move.target)
        yield option, lambda values: choice


def _standing(battle: Battle, mech: Unit) -> MenuItem[MoveChoice]:
    note = "It reloads if it also holds its fire." if turn.can_reload(battle, mech) else ""
    option = Option(move_id(STAND), "Stand", (KEEP,), note, ruling="movement")
    return option, lambda values: MoveChoice(STAND, 0 if values.flag(KEEP.name) else None)


def _approaches(
    battle: Battle, mech: Unit, foe: Unit, advance_menu: tuple[str, ...], retreat_menu: tuple[str, ...]
) -> Iterator[MenuItem[MoveChoice]]:
    band, best = mech.band(foe), tactics.best_band(battle, mech, foe)
    if band:
        yield _going(battle, mech, Move(Gait.ADVANCE, foe.id), min(best, band - 1), advance_menu)
    yield _going(battle, mech, Move(Gait.RETREAT, foe.id), max(best, band + 1), retreat_menu)


def _by_own_post(battle: Battle, mech: Unit) -> Iterator[MenuItem[MoveChoice]]:
    if post := battle.post(mech.side):
        if mech.band(post):
            yield _going(battle, mech, Move(Gait.ADVANCE, post.id), POINT_BLANK, ())
        yield _going(battle, mech, Move(Gait.RETREAT, post.id), mech.band(post) + 1, _RARE)


def _going(
    battle: Battle, mech: Unit, move: Move, until: int, under: tuple[str, ...]
) -> MenuItem[MoveChoice]:
    band = mech.band(battle.unit(move.target))
    advancing = move.gait is Gait.ADVANCE
    farthest = battle.house_rules.field_depth + 1
    goals = (
        range(min(band - 1, EXTREME), -1, -1) if advancing else range(band + 1, max(band + 1, farthest) + 1)
    )
    choices = {**{str(goal): range_name(goal) for goal in goals}, ONCE: "This turn only"}
    if _may_leave(battle, mech, move) and str(farthest) in choices:
        choices[str(farthest)] += f" (may leave the field{_and_lose(battle, mech, 'lose')})"
    option = Option(
        move_id(move),
        sentence(move_words(battle, mech, move, until)),
        (fields.pick(UNTIL, "How far", choices, str(until), extra=True),),
        warning=_edge_warning(battle, mech, move),
        menu=under,
        ruling="movement",
        target=move.target,
    )
    return option, lambda values: MoveChoice(move, None if values[UNTIL] == ONCE else values.number(UNTIL))


def _may_leave(battle: Battle, mech: Unit, move: Move) -> bool:
    return move.gait is Gait.RETREAT and not battle.post(mech.side)


def _and_lose(battle: Battle, mech: Unit, verb: str) -> str:
    return f", and {verb} the battle" if len(battle.mechs(mech.side)) == 1 else ""


def _edge_warning(battle: Battle, mech: Unit, move: Move) -> str:
    depth = battle.house_rules.field_depth
    if not _may_leave(battle, mech, move) or mech.band(battle.unit(move.target)) < depth:
        return ""
    cost = _and_lose(battle, mech, "loses")
    return f"More than {depth} bands from every enemy is off the field{cost}."
