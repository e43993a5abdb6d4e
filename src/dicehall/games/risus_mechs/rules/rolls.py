"""The rules that only roll dice. Live play and exact odds both call these."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicehall.engine.dice.pools import Pool, Roll, Throw
from dicehall.engine.play.table import Table, chance
from dicehall.games.risus_mechs.mech import Rank
from dicehall.games.risus_mechs.numbers import HouseRules, PilotBonus
from dicehall.games.risus_mechs.rules.charts import RESIST, SHOOT, ChartRow, Fate, WeightClass
from dicehall.games.risus_mechs.state import Order
from dicehall.kit.risus.rules import USUAL_COST, sixes

MANOEUVRE = "Resist Damage to manoeuvre"


class Dice(NamedTuple):
    """What the numbers make of one 'Mech's rolls. It is quick to hash, so the odds keep it in their place."""

    resist_sides: int
    shoot_sides: int
    other_sides: int
    rank_dice: int
    rank_bonus: int
    pump_gain: int

    def pool(self, cliche: str, dice: int, pump: int = 0, bonus: int = 0, extra: int = 0) -> Pool:
        """A cliché's dice with the pilot's rank on top, and any `extra` dice and flat `bonus`."""
        sides = (
            self.resist_sides
            if cliche == RESIST
            else self.shoot_sides
            if cliche == SHOOT
            else self.other_sides
        )
        return Pool(dice + pump * self.pump_gain + extra + self.rank_dice, sides, bonus + self.rank_bonus)


def dice_of(rules: HouseRules, weight: WeightClass, rank: Rank) -> Dice:
    bonus = rules.bonus(rank)
    dice = bonus if rules.pilot_bonus is PilotBonus.DICE else 0
    resist, shoot = rules.sides(weight, RESIST), rules.sides(weight, SHOOT)
    return Dice(resist, shoot, rules.other_sides, dice, bonus - dice, rules.pump_gain)


def support(pool: Pool, face: int) -> Pool:
    """What a 'Mech that would roll this pool adds to its leader's roll instead."""
    return sixes(pool.dice, pool.sides, face)


def mean(pool: Pool) -> float:
    return pool.dice * (pool.sides + 1) / 2 + pool.bonus


def leader_place(pools: Sequence[Pool]) -> int:
    """Who leads a team: the one with the most dice, and of those the strongest."""
    return max(range(len(pools)), key=lambda place: (pools[place].dice, mean(pools[place])))


def team_throw(members: Sequence[Roll], face: int) -> tuple[Roll, ...]:
    """The leader's whole roll, then those of the others' dice that show `face` or more."""
    leader = members[leader_place([roll.pool for roll in members])]
    note = f"helping {leader.by.name}"
    return (leader, *(replace(r, pool=support(r.pool, face), note=note) for r in members if r is not leader))


def speed_dice(rules: HouseRules, speed: int, opposing: Sequence[int]) -> int:
    """The extra dice of a mover that is clearly faster than all who oppose it."""
    return rules.speed_dice if all(speed >= other + rules.speed_edge for other in opposing) else 0


@dataclass(frozen=True, slots=True)
class Attack:
    """One attack, which costs `damage` dice if it hits. `orders` are those behind it, the leader's first."""

    throw: Throw
    damage: int = USUAL_COST
    orders: tuple[Order, ...] = field(default=(), compare=False)


@chance
def dice_lost(table: Table, guard: Roll, attacks: tuple[Attack, ...]) -> int:
    """One roll stands against every attack of the turn. Each that beats it costs dice, and a tie misses."""
    if len(attacks) == 1:
        return attacks[0].damage if table.compare(attacks[0].throw, guard) > 0 else 0
    total = table.total(guard)
    return table.sum_of(_against_total, [(attack, total) for attack in attacks])


def _against_total(table: Table, shot: tuple[Attack, int]) -> int:
    attack, total = shot
    return attack.damage if table.exceeds(attack.throw, total) else 0


@chance
def dash(table: Table, move: Roll, guard: Roll, attacks: tuple[Attack, ...]) -> int | None:
    """Run or outmanoeuvre. None if it ties or beats every attack; else the dice lost against a fresh roll."""
    shots = [table.total(attack.throw) for attack in attacks]
    if table.reaches(move, max(shots)):
        return None
    hits = table.read(guard, lambda resist: tuple(shot > resist.total for shot in shots))
    return sum(attack.damage for attack, hit in zip(attacks, hits, strict=True) if hit)


def pilot_fate(table: Table, row: ChartRow, eject: Roll | None, tn: int) -> Fate:
    """`eject` is None when that cliché has no dice."""
    if row.eject and eject and table.reaches(eject, tn):
        return Fate.ON_FOOT
    return row.pilot
