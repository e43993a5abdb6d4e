"""The expert: it solves a duel, and otherwise tries orders out in the kernel and gives those that end best.

The readable rules are too slow to look ahead with, so without the kernel a force gets its likeliest orders.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from dicehall.caches import remembered
from dicehall.games.tnt_mecha.orders.standing import without_standing
from dicehall.games.tnt_mecha.state import STAND, Battle, Fire, Move, Unit
from dicehall.games.tnt_mecha.strategy import battle_plan, kernel
from dicehall.games.tnt_mecha.strategy.battle_plan import Goal, Plan, Plans
from dicehall.games.tnt_mecha.strategy.tactics import Steady, Tactic
from dicehall.kit.advice import FAIR_HOPE, SLIM_CHANCE

if TYPE_CHECKING:
    from dicehall.games.tnt_mecha.strategy.duel_values import Solution
    from dicehall.games.tnt_mecha.strategy.kernel.lookahead import Lookahead

Order = TypeVar("Order", Plan, Fire)

WORK = 250_000
"""For one side's orders in one phase, in the measure of `Lookahead`."""

_MOST_GROUPS = 4


class Expert(Tactic):
    """Its orders depend on nothing but the battle in view, so it remembers them."""

    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]:
        return _moves(_essence(battle), side)

    def fires(self, battle: Battle, side: int) -> Mapping[str, Fire]:
        return _fires(_essence(battle), side)

    def solves(self, battle: Battle) -> bool:
        """Whether it needs no kernel here."""
        return _duel(_essence(battle), 0) is not None


def _essence(battle: Battle) -> Battle:
    """The battle without what makes no difference to orders: standing orders, and where on the line it is."""
    low = min(unit.place for unit in battle.units if unit.fighting)
    moved = [replace(unit, place=unit.place - low) for unit in battle.units] if low else []
    return without_standing(battle.with_units(*moved))


def forget() -> None:
    """Empty the caches, as a benchmark must."""
    from dicehall.games.tnt_mecha.strategy import duel_values

    duel_values.forget()
    _moves.cache_clear()
    _fires.cache_clear()


@remembered(8)
def _moves(battle: Battle, side: int) -> Mapping[str, Move]:
    if duel := _duel(battle, side):
        mech, band, solved = duel
        leaves = solved.worth(band) < SLIM_CHANCE and _can_leave(battle, mech)
        return {mech.id: Plan(Goal.AWAY).move(battle, mech) if leaves else solved.move(band)}
    ahead = _lookahead(battle, side, fire_first=False)
    if not ahead and len(battle.mechs(side)) > 1:
        # For a force, these win more than an untried plan does.
        if battle_plan.may_wait(battle, side) and battle_plan.holds_the_range(battle, side):
            return {mech.id: STAND for mech in battle.mechs(side)}
        return Steady().moves(battle, side)
    chosen = _plans(ahead, battle, side, WORK) if ahead else _side_plans(battle, side)[0]
    return {mech.id: chosen[mech.id].move(battle, mech) for mech in battle.mechs(side)}


@remembered(8)
def _fires(battle: Battle, side: int) -> Mapping[str, Fire]:
    if duel := _duel(battle, side):
        mech, band, solved = duel
        return {mech.id: solved.fire(band)}
    mechs = battle.mechs(side)
    choices = {mech.id: battle_plan.volleys(battle, mech) for mech in mechs}
    orders = {id_: volleys[0] for id_, volleys in choices.items()}
    undecided = [mech for mech in mechs if len(choices[mech.id]) > 1]
    if undecided and (ahead := _lookahead(battle, side, fire_first=True)):
        _best(ahead, battle_plan.side_plans(battle, side), WORK / 4)
        share = 3 / 4 * WORK / (len(undecided) + (len(undecided) > 1))
        together = _concerted(battle, orders, choices)
        orders = dict(_best(ahead, together, share if len(undecided) > 1 else 0))
        for mech in undecided:
            others = [{**orders, mech.id: order} for order in choices[mech.id]]
            orders = dict(_best(ahead, [orders, *others], share))
    return {mech.id: battle_plan.with_spare_guns(battle, mech, orders[mech.id]) for mech in mechs}


def _duel(battle: Battle, side: int) -> "tuple[Unit, int, Solution] | None":
    """The side's 'Mech, the range and the solution, if it is one against one."""
    from dicehall.games.tnt_mecha.strategy import duel_values

    if not (solved := duel_values.solution(battle, side)):
        return None
    mech, foe = battle.mechs(side)[0], battle.mechs(1 - side)[0]
    return mech, mech.band(foe), solved


def _can_leave(battle: Battle, mech: Unit) -> bool:
    ahead = _lookahead(battle, mech.side, fire_first=False) if battle_plan.is_crippled(mech) else None
    return ahead is not None and ahead.escapes({mech.id: Plan(Goal.AWAY)}) >= FAIR_HOPE


def _concerted(
    battle: Battle, usual: Mapping[str, Fire], choices: Mapping[str, list[Fire]]
) -> list[Mapping[str, Fire]]:
    """Ways to fire as one. Only pooled fire beats thick armour, so no one 'Mech's change need pay."""
    targets = dict.fromkeys(id_ for orders in choices.values() for order in orders for id_ in order.targets)
    ways = [usual]
    for foe in map(battle.unit, list(targets)[:_MOST_GROUPS]):
        able = (id_ for id_, order in usual.items() if order.melee != foe.id)
        volleys = {
            id_: found for id_ in able if len(found := battle_plan.volleys_at(battle.unit(id_), foe)) > 1
        }
        ways.append({**usual, **{id_: everything for id_, (everything, *_) in volleys.items()}})
        ways.append({**usual, **{id_: guns for id_, (_, guns, *_) in volleys.items()}})
    return ways


def _plans(ahead: "Lookahead", battle: Battle, side: int, work: float) -> Plans:
    """A plan for the whole side, and then for each group of 'Mechs whatever betters it."""
    mechs = battle.mechs(side)
    groups = _groups(mechs) if len(mechs) > 1 else []
    chosen = _best(ahead, _side_plans(battle, side), work * (0.4 if groups else 1))
    for group in groups:
        others = [
            {**chosen, **{m.id: plan for m in group}}
            for plan in battle_plan.own_plans(battle, group[0], group)
        ]
        chosen = _best(ahead, [chosen, *_allowed(battle, side, others)], 0.6 * work / len(groups))
    return chosen


def _side_plans(battle: Battle, side: int) -> list[Plans]:
    every = battle_plan.side_plans(battle, side)
    return _allowed(battle, side, every) or every


def _allowed(battle: Battle, side: int, candidates: Sequence[Plans]) -> list[Plans]:
    waits = battle_plan.may_wait(battle, side)
    return [candidate for candidate in candidates if waits or not battle_plan.is_idle(battle, candidate)]


def _groups(mechs: list[Unit]) -> list[list[Unit]]:
    """Each 'Mech alone or, in a large force, with those nearest to it in weight."""
    ranked = sorted(mechs, key=lambda mech: -mech.full_constitution)
    size = -(-len(mechs) // _MOST_GROUPS)
    return [ranked[start : start + size] for start in range(0, len(mechs), size)]


def _best(ahead: "Lookahead", candidates: Sequence[Mapping[str, Order]], work: float) -> Mapping[str, Order]:
    """The best of as many of the first candidates as the work allows."""
    distinct = [
        candidate for place, candidate in enumerate(candidates) if candidate not in candidates[:place]
    ]
    while len(distinct) > 1 and not ahead.affords(len(distinct), work):
        distinct.pop()
    return distinct[ahead.choose(distinct, work)]


def _lookahead(battle: Battle, side: int, fire_first: bool) -> "Lookahead | None":
    if not kernel.usable():
        return None
    from dicehall.games.tnt_mecha.strategy.kernel import lookahead, records

    return lookahead.Lookahead(battle, side, fire_first) if records.covers(battle) else None
