"""What the expert chooses among: plans for moving, and volleys."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import (
    BANDS,
    CLOSE,
    EXTREME,
    HOLD,
    POINT_BLANK,
    STAND,
    Aim,
    Battle,
    Fire,
    Gait,
    Move,
    Unit,
    dice_of,
)
from dicehall.games.tnt_mecha.strategy import tactics
from dicehall.games.tnt_mecha.strategy.forecast import landing_chance, mean_face

_MOST_QUARRIES = 3
_CRIPPLED = 4
"""One over the share of its Constitution at which a 'Mech may think of leaving."""


class Goal(Enum):
    BEST = "seek the range at which it does most damage"
    STAY = "stand"
    HOME = "go back and reload"
    AWAY = "leave the field"


@dataclass(frozen=True)
class Plan:
    """A band to seek or another goal, and the id of an enemy to go for in place of the nearest."""

    goal: int | Goal = Goal.BEST
    quarry: str = ""

    def move(self, battle: Battle, mech: Unit) -> Move:
        """The order that carries the plan out from here."""
        hunts = self.quarry and battle.unit(self.quarry).fighting
        foe = battle.unit(self.quarry) if hunts else tactics.nearest(battle, mech)
        if self.goal is Goal.STAY or tactics.should_reload(battle, mech):
            return STAND
        if self.goal is Goal.AWAY:
            return Move(Gait.RETREAT, foe.id)
        if self.goal is Goal.HOME and _has_spent(mech) and (post := battle.post(mech.side)):
            return Move(Gait.ADVANCE, post.id) if mech.band(post) else STAND
        gap = mech.band(foe) - (
            tactics.best_band(battle, mech, foe) if isinstance(self.goal, Goal) else self.goal
        )
        return Move(Gait.ADVANCE if gap > 0 else Gait.RETREAT, foe.id) if gap else STAND


Plans: TypeAlias = Mapping[str, Plan]
"""A plan for each 'Mech of a side, by id."""


def side_plans(battle: Battle, side: int) -> list[Plans]:
    """Plans for a whole side, the likeliest first."""
    mechs = battle.mechs(side)
    by_edge = {mech.id: Plan(_edge_band(battle, mech)) for mech in mechs}
    shared = dict.fromkeys(plan for mech in mechs[:1] for plan in own_plans(battle, mech, mechs))
    alike = [{mech.id: plan for mech in mechs} for plan in shared]
    return [by_edge, *(plans for plans in alike if plans != by_edge)]


def own_plans(battle: Battle, mech: Unit, group: list[Unit]) -> Iterator[Plan]:
    """Plans for a 'Mech and the group that goes with it."""
    yield from (Plan(), Plan(Goal.STAY))
    yield from map(Plan, range(len(BANDS)))
    if not battle.post(mech.side):
        yield from (Plan(Goal.AWAY),) if all(map(is_crippled, group)) else ()
    elif any(map(_has_spent, group)):
        yield Plan(Goal.HOME)
    if len(foes := tactics.by_nearness(battle, mech)) > 1:
        quarries = [*(foe for foe in foes if foe.is_post), *(foe for foe in foes if not foe.is_post)]
        for foe in quarries[:_MOST_QUARRIES]:
            yield from (Plan(goal, foe.id) for goal in (Goal.BEST, POINT_BLANK, CLOSE))


def is_crippled(mech: Unit) -> bool:
    return _CRIPPLED * mech.constitution <= mech.full_constitution


def front(battle: Battle, side: int) -> int:
    """The range between the nearest two enemies."""
    return min(mech.band(foe) for mech in battle.mechs(side) for foe in battle.enemies(mech))


def may_wait(battle: Battle, side: int) -> bool:
    """Whether the side may let the enemy come, and so string out. One seat must be able to end the wait."""
    seats = [mech.seat for mech in battle.mechs(side)]
    together = len(seats) > 1 and len(set(seats)) == 1
    return together and not battle.post(side) and front(battle, side) <= EXTREME


def holds_the_range(battle: Battle, side: int) -> bool:
    """A rule of thumb for waiting: the enemy is still far off, and does no more from there than we do."""
    ours, theirs = (
        sum(_lasting_dice(mech, mech.band(tactics.nearest(battle, mech))) for mech in battle.mechs(one))
        for one in (side, 1 - side)
    )
    return front(battle, side) > CLOSE and ours >= theirs


def is_idle(battle: Battle, plans: Plans) -> bool:
    """Whether the side would wait for an enemy who need never come."""
    mechs = [battle.unit(id_) for id_ in plans]
    if any(turn.heading(battle, mech, plans[mech.id].move(battle, mech)) for mech in mechs):
        return False
    if any(tactics.should_reload(battle, mech) for mech in mechs):
        return False
    return not can_hurt_from_here(battle, mechs)


def can_hurt_from_here(battle: Battle, mechs: list[Unit]) -> bool:
    return any(_lasting_damage(battle, mechs, foe) > foe.armor for foe in battle.enemies(mechs[0]))


def _lasting_damage(battle: Battle, mechs: list[Unit], foe: Unit) -> float:
    """What a good turn's guns and fists would do."""
    good_face = mean_face(battle.house_rules) + 0.5
    return good_face * sum(_lasting_dice(mech, mech.band(foe)) for mech in mechs)


def _lasting_dice(mech: Unit, band: int) -> int:
    return max(dice_of(mech.guns(band)), mech.melee_dice_at(band))


def _edge_band(battle: Battle, mech: Unit) -> int:
    """The band at which the 'Mech's guns and fists gain most on those of its nearest enemy."""
    foe = tactics.nearest(battle, mech)

    def edge(band: int) -> tuple[bool, float]:
        ours, theirs = (
            _lasting_dice(one, band) * landing_chance(one, other, battle.house_rules, band)
            for one, other in ((mech, foe), (foe, mech))
        )
        return ours > 0, ours - theirs / 2

    return max(range(len(BANDS)), key=edge)


def volleys(battle: Battle, mech: Unit) -> list[Fire]:
    """The orders to fire that are worth a thought, the usual one first."""
    usual = tactics.steady_fire(battle, mech)
    foes = [foe for foe in tactics.by_nearness(battle, mech) if mech.most_dice(mech.band(foe))]
    foes.sort(key=lambda foe: (foe.id not in usual.targets, not foe.is_post))
    orders = [usual, *(order for foe in foes[:_MOST_QUARRIES] for order in volleys_at(mech, foe))]
    if turn.can_reload(battle, mech):
        orders.append(HOLD)
    return list(dict.fromkeys(orders))


def volleys_at(mech: Unit, foe: Unit) -> list[Fire]:
    """Everything, then guns alone, then melee if it has the dice to be worth it."""
    band = mech.band(foe)
    ready, guns = mech.ready(band), mech.guns(band)
    orders = [tactics.aimed(ready, foe), tactics.aimed(guns, foe)] if ready else []
    if mech.melee_dice_at(band) and 3 * mech.melee_dice >= 2 * dice_of(guns):
        orders.append(Fire(melee=foe.id))
    return orders


def with_spare_guns(battle: Battle, mech: Unit, order: Fire) -> Fire:
    """The order, with guns that cannot reach its target turned on another, which costs nothing."""
    if not order.aims:
        return order
    aimed = {aim.weapon for aim in order.aims}
    for foe in tactics.by_nearness(battle, mech):
        if spare := [gun for gun in mech.guns(mech.band(foe)) if gun.id not in aimed]:
            return Fire((*order.aims, *(Aim(gun.id, foe.id) for gun in spare)))
    return order


def _has_spent(mech: Unit) -> bool:
    return any(rack.spent for rack in mech.racks)
