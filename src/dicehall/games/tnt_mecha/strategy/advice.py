"""The odds of each option in a prompt, and a tactic's choice among them."""

from collections.abc import Iterator

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt, checked
from dicehall.engine.odds.reports import Advice, Chance, percent
from dicehall.games.tnt_mecha.display.wording import fire_words, sentence
from dicehall.games.tnt_mecha.orders.fire import FIRE, fire_question
from dicehall.games.tnt_mecha.orders.move import KEEP, UNTIL, move_question
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import CLOSE, Battle, Fire, Gait, Move, Unit, dice_of, range_name
from dicehall.games.tnt_mecha.strategy import battle_plan, forecast
from dicehall.games.tnt_mecha.strategy.bots import answer_by
from dicehall.games.tnt_mecha.strategy.tactics import Tactic, nearest
from dicehall.kit.odds import chance_of_at_least, mean_of
from dicehall.text import counted


def advise(tactic: Tactic, sight: Battle, prompt: Prompt) -> Advice | None:
    best = answer_by(tactic, sight, prompt)
    if best is None:
        return None
    mech = sight.unit(prompt.unit)
    answers = {option.id: checked(prompt.options, option.id, {}) for option in prompt.options}
    whole = checked(prompt.options, best.option, best.values)
    advisor = _fire_advice if prompt.kind == FIRE else _move_advice
    odds, why = advisor(sight, mech, answers, whole)
    return Advice(
        {id_: chances for id_, chances in odds.items() if chances}, _as_people_give_it(best, prompt), why
    )


def _as_people_give_it(best: Answer, prompt: Prompt) -> Answer:
    """A bot's order lasts a turn. A person's may stand, unless it would go on to a range of its own."""
    usual = {KEEP.name, UNTIL} if best.option == prompt.default else {KEEP.name}
    return Answer(best.option, Values({name: v for name, v in best.values.items() if name not in usual}))


_Advised = tuple[dict[str, tuple[Chance, ...]], str]


def _move_advice(battle: Battle, mech: Unit, answers: dict[str, Answer], best: Answer) -> _Advised:
    read = move_question(battle, mech).read
    moving = (Chance("to move", forecast.move_chance(mech, battle.house_rules)),)
    odds = {id_: moving for id_, answer in answers.items() if read(answer).move.gait is not Gait.STAND}
    return dict(odds), _why_move(battle, mech, read(best).move)


def _why_move(battle: Battle, mech: Unit, move: Move) -> str:
    if move.gait is Gait.STAND and turn.can_reload(battle, mech):
        return "A turn's rest at the post reloads every rack."
    foe = battle.unit(move.target) if move.target else nearest(battle, mech)
    if foe.side == mech.side:
        return f"It is better placed there, with {foe.name} to defend and to reload at."
    side = battle.mechs(mech.side)
    lull = battle_plan.may_wait(battle, mech.side) and not battle_plan.can_hurt_from_here(battle, side)
    if move.gait is Gait.STAND and lull and mech.band(foe) > CLOSE:
        return "Keep together and let them come: an enemy who advances arrives one 'Mech at a time."
    now, then = mech.band(foe), abs(foe.place - mech.place - turn.heading(battle, mech, move))
    ours = counted(dice_of(mech.ready(then)), "die", "dice")
    balance = f"it has {ours} against the {dice_of(foe.ready(then))} of {foe.name}"
    where = "Here" if now == then else "A band on"
    return f"{where}, at {range_name(then)}, {balance}."


def _fire_advice(battle: Battle, mech: Unit, answers: dict[str, Answer], best: Answer) -> _Advised:
    read = fire_question(battle, mech).read
    orders = {id_: read(answer).fire for id_, answer in answers.items() if id_ != "split"}
    odds = {id_: tuple(_volley_chances(battle, mech, order)) for id_, order in orders.items()}
    return odds, _why_fire(battle, mech, read(best).fire)


def _damage(battle: Battle, mech: Unit, order: Fire, target: Unit) -> dict[int, float] | None:
    """The odds of this 'Mech's fire alone, unless the volley is too large to work out in passing."""
    weapons = turn.weapons_on(mech, order, target)
    if dice_of(weapons) > forecast.MOST_DICE:
        return None
    return dict(forecast.damage_odds(turn.shots(mech, target, weapons, battle.house_rules), target))


def _volley_chances(battle: Battle, mech: Unit, order: Fire) -> Iterator[Chance]:
    if len(order.targets) != 1:
        return
    target = battle.unit(order.targets[0])
    if damage := _damage(battle, mech, order, target):
        yield Chance("to hurt", chance_of_at_least(damage, 1))
        if (fatal := chance_of_at_least(damage, target.constitution)) >= 0.01:
            yield Chance("to kill", fatal)


def _why_fire(battle: Battle, mech: Unit, order: Fire) -> str:
    if not order.targets:
        if turn.can_reload(battle, mech):
            return "A turn's rest at the post reloads every rack."
        return "A rack has one shot, and a better one should come."
    target = battle.unit(order.targets[0])
    damage = _damage(battle, mech, order, target)
    if len(order.targets) > 1 or not damage:
        return f"{sentence(fire_words(battle, mech, order))}."
    lands = percent(forecast.landing_chance(mech, target, battle.house_rules))
    return f"Each shot lands {lands} of the time, for {mean_of(damage):.0f} through armour on average."
