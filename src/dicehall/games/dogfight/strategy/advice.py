"""Advice, which the expert follows. It keeps the Code of Chivalry."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

from dicehall.engine.dice.pools import Pool
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds import chances
from dicehall.engine.odds.reports import Advice, Chance, percent
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.orders import questions, replies
from dicehall.games.dogfight.rules import guns, pools
from dicehall.games.dogfight.state import Act, Clear, Plane, Sortie
from dicehall.games.dogfight.strategy import battle_plan, duel_values
from dicehall.games.dogfight.strategy.duel_values import Move, chances_against
from dicehall.kit.actions import option_id
from dicehall.kit.advice import FAIR_HOPE, SLIM_CHANCE
from dicehall.text import spelled

_SURE_ENOUGH = 0.95
_OVERWHELMING = 3


def advise(sight: Sortie, prompt: Prompt) -> Advice | None:
    """Each option's odds and the best answer, from no more than the prompt's own seat may know."""
    sight = sight.seen_by(prompt.seat)
    advice = hint(sight, prompt)
    if advice is None:
        return None
    odds = dict(_odds(sight, sight.plane(prompt.unit), prompt))
    return replace(advice, odds={id_: found for id_, found in odds.items() if prompt.option(id_)})


def hint(sight: Sortie, prompt: Prompt) -> Advice | None:
    """The best answer and the reason for it."""
    rules = sight.house_rules
    match prompt.kind:
        case questions.ORDER:
            return _best_order(sight, sight.plane(prompt.unit), prompt)
        case replies.PURSUE:
            return _best_pursuit(sight, sight.plane(prompt.unit), prompt)
        case replies.HIT if duel_values.observer_should_take_hit(sight.plane(prompt.unit), rules):
            return Advice(best=Answer("observer"), why="It costs the Team one die either way.")
        case replies.HIT:
            why = f"The observer's last die would cost the Team {spelled(rules.last_die_cost)}."
            return Advice(best=Answer("pilot"), why=why)
        case questions.CLEAR if prompt.option(Clear.HIDE):
            return Advice(
                best=Answer(Clear.HIDE.value), why="An enemy who thinks you helpless may hold fire."
            )
        case questions.CLEAR:
            return Advice(best=Answer(prompt.default), why="Trying costs nothing.")
        case _:
            return None


def _escape(plane: Plane, pursuers: Sequence[Plane], rules: HouseRules, pump: int = 0) -> float:
    """The chance that one roll beats every pursuer. A bonus die counts only against two-seaters."""
    if not pursuers:
        return 1.0
    hand = pools.hand(plane, pursuers, pump, rules, firing=False)
    bonuses = chances.totals((hand.bonus.pool,)) if hand.bonus else {0: 1.0}

    def outruns(pursuer: Plane, total: int, bonus: int) -> float:
        theirs = Pool(pools.dice_against(pursuer, plane, rules), bonus=pools.lead(pursuer, plane, rules))
        return chances.at_least((theirs,), total + bonus * pools.has_edge(plane, pursuer, rules))[1]

    return sum(
        p * q * prod(outruns(pursuer, total, bonus) for pursuer in pursuers)
        for total, p in chances.totals((hand.roll.pool,)).items()
        for bonus, q in bonuses.items()
    )


def _pursuers(sight: Sortie, plane: Plane) -> list[Plane]:
    """The enemies most likely to follow: those already after this aircraft, or else all."""
    able = [enemy for enemy in sight.enemies(plane) if enemy.fighting]
    return [
        enemy for enemy in able if enemy.target == plane.id or len(sight.fighting(plane.side)) == 1
    ] or able


def _is_duel(sight: Sortie) -> bool:
    return len(sight.fighting(0)) == len(sight.fighting(1)) == 1


def _best_order(sight: Sortie, plane: Plane, prompt: Prompt) -> Advice:
    rules, pumps = sight.house_rules, prompt.asks_for("pump")
    enemies = [enemy for enemy in sight.enemies(plane) if enemy.fighting]
    fair_game = [enemy for enemy in enemies if not enemy.helpless]
    if enemies and not questions.stays_unarmed(plane, rules):
        pursuers = _pursuers(sight, plane)
        away = _escape(plane, pursuers, rules, pump := _pump_to_flee(plane, pumps))
        return Advice(
            best=_answer(Move(Act.FLEE, pump)), why=f"No gun can be cleared: {percent(away)} to get away."
        )
    if not fair_game:
        return Advice(best=Answer(prompt.default), why="The Code of Chivalry spares the helpless.")
    if dash := _dash_for_home(sight, plane, fair_game, pumps):
        return dash
    if _is_duel(sight):
        return _best_in_duel(plane, fair_game[0], rules, pumps)
    if not plane.working_guns:
        return Advice(best=_answer(Move(Act.EVADE)), why="Stay alive until a gun is cleared.")
    return _best_in_melee(sight, plane, fair_game, pumps)


def _pump_to_flee(plane: Plane, pumps: bool) -> int:
    return plane.skill.dice // 2 if pumps else 0


def _best_in_duel(plane: Plane, enemy: Plane, rules: HouseRules, pumps: bool) -> Advice:
    acts = {Act.ATTACK if plane.working_guns else Act.EVADE}
    # A crew with work to do and no gun is protected by the Code, so it has only to stay.
    if not (plane.cornered or (plane.errand and not plane.working_guns)):
        acts.add(Act.FLEE)

    def sensible(move: Move) -> bool:
        if move.act is not Act.FLEE:
            return True
        escape = _escape(plane, [enemy], rules, move.pump)
        return duel_values.may_run(plane, escape) if plane.working_guns else escape >= FAIR_HOPE

    prospects = {
        move: p
        for move, p in duel_values.prospects(plane, enemy, rules).items()
        if move.act in acts and (pumps or not move.pump) and sensible(move)
    }
    move = max(prospects, key=lambda move: prospects[move].worth)
    pumping = f" with a pump of {move.pump}" if move.pump else ""
    if move.act is Act.FLEE:
        fight = max(p.win for other, p in prospects.items() if other.act is not Act.FLEE)
        why = f"{percent(_escape(plane, [enemy], rules, move.pump))} to get away now{pumping}, "
        why += f"and fighting on wins only about {percent(fight)}."
    else:
        why = f"About {percent(prospects[move].win)} to win in the end{pumping}."
    return Advice(best=_answer(move, enemy), why=why)


def _best_in_melee(sight: Sortie, plane: Plane, fair_game: Sequence[Plane], pumps: bool) -> Advice:
    rules = sight.house_rules
    if len(sight.fighting(plane.side)) == 1 and not plane.cornered:
        staying = prod(
            duel_values.prospects(plane, enemy, rules)[Move(Act.ATTACK)].win for enemy in fair_game
        )
        away = _escape(plane, _pursuers(sight, plane), rules, pump := _pump_to_flee(plane, pumps))
        if staying < SLIM_CHANCE and duel_values.may_run(plane, away):
            why = f"Alone and outnumbered: {percent(away)} to get away, and under {percent(staying)} to win."
            return Advice(best=_answer(Move(Act.FLEE, pump)), why=why)
    attack = battle_plan.plan(sight, plane.side, pumps)[plane.id]
    pumping = f" with a pump of {attack.pump}" if attack.pump else ""
    why = f"{percent(attack.hit)} to hit{pumping}, where a hit helps your side most."
    return Advice(best=_answer(Move(Act.ATTACK, attack.pump), attack.target), why=why)


def _dash_for_home(sight: Sortie, plane: Plane, fair_game: Sequence[Plane], pumps: bool) -> Advice | None:
    """An aircraft that has done its errand wins by getting away, so it fights only if that is safer."""
    rules = sight.house_rules
    if not plane.homeward or plane.cornered:
        return None
    away = _escape(plane, _pursuers(sight, plane), rules, pump := _pump_to_flee(plane, pumps))
    if away < prod(duel_values.prospects(plane, enemy, rules)[Move(Act.ATTACK)].win for enemy in fair_game):
        return None
    return Advice(
        best=_answer(Move(Act.FLEE, pump)), why=f"The job is done: {percent(away)} to get home now."
    )


def _answer(move: Move, enemy: Plane | None = None) -> Answer:
    return Answer(
        option_id(move.act, enemy.id if enemy and move.act is Act.ATTACK else ""), Values(pump=move.pump)
    )


def _best_pursuit(sight: Sortie, plane: Plane, prompt: Prompt) -> Advice:
    """A runner who gets away is beaten all the same, so go for the kill only when it risks little."""
    rules = sight.house_rules
    let_go = Advice(best=Answer("stay"), why="A runner who gets away is out of the fight, at no risk to you.")
    if prompt.default == "stay":
        return let_go
    runner = sight.plane(prompt.default.partition(":")[2])
    if runner.homeward:
        why = f"{percent(_catches(plane, runner, rules))} to catch them. If they get home, you lose."
        return Advice(best=Answer(prompt.default), why=why)
    if _is_duel(sight):
        safe = duel_values.prospects(plane, runner, rules)[Move(Act.ATTACK)].win >= _SURE_ENOUGH
    else:
        ours, theirs = (
            sum(pools.own_dice(one, rules) for one in sight.fighting(p.side)) for p in (plane, runner)
        )
        safe = ours >= _OVERWHELMING * theirs
    if runner.helpless or not (safe and pools.can_ever_fire(plane, rules)):
        return let_go
    why = f"{percent(_catches(plane, runner, rules))} to catch them, and a kill is worth the small risk."
    return Advice(best=Answer(prompt.default), why=why)


def _catches(plane: Plane, runner: Plane, rules: HouseRules) -> float:
    return chances_against(plane, runner, rules, lead=pools.lead(plane, runner, rules))[0]


def _odds(sight: Sortie, plane: Plane, prompt: Prompt) -> Iterator[tuple[str, tuple[Chance, ...]]]:
    """Each option's chances this turn, with no pump on either side."""
    rules = sight.house_rules
    enemies = sight.enemies(plane)
    if prompt.kind == questions.ORDER:
        for enemy in enemies:
            higher, _, lower = chances_against(plane, enemy, rules)
            risk = () if enemy.helpless else (Chance("to be hit back", lower),)
            yield option_id(Act.ATTACK, enemy.id), (Chance("to hit", higher), *risk)
        yield (
            Act.FLEE.value,
            (Chance("to get away if pursued", _escape(plane, _pursuers(sight, plane), rules)),),
        )
        if threats := [chances_against(plane, enemy, rules)[2] for enemy in enemies if not enemy.helpless]:
            yield (
                Act.EVADE.value,
                (Chance("to be hit" + (" by the best of them" if threats[1:] else ""), max(threats)),),
            )
    elif prompt.kind == replies.PURSUE:
        for enemy in enemies:
            yield option_id(Act.PURSUE, enemy.id), (Chance("to catch them", _catches(plane, enemy, rules)),)
    elif prompt.kind == questions.CLEAR:
        jammed = dict.fromkeys(plane.guns[place] for place in guns.clearable(plane, rules))
        found = tuple(
            Chance(
                f"to clear a {gun.name}",
                chances.at_least((Pool(pools.clearing_dice(plane, gun, rules)),), rules.clear_target)[0],
            )
            for gun in jammed
            if plane.gunners_seat(gun) == prompt.seat
        )
        yield from ((choice.value, found) for choice in Clear if choice is not Clear.LEAVE)
