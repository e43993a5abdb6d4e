"""One 'Mech against one, solved turn by turn from the end: the best order at every range.

It states a turn a second time, as arrays, and needs no Numba. Speed penalties and ranges past Extreme are
left out, and racks of one reach fire together. Constitution is followed in a few steps: a loss that falls
between two is shared by them, so that its mean is kept.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from dicehall.caches import remembered, small
from dicehall.engine.dice.pools import Pool
from dicehall.engine.odds import chances
from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import BANDS, EXTREME, STAND, Battle, Fire, Gait, Move, Unit, dice_of
from dicehall.games.tnt_mecha.strategy import battle_plan, forecast
from dicehall.games.tnt_mecha.strategy.tactics import TACTICS, aimed

Array: TypeAlias = Any

_STEPS = {Gait.ADVANCE: -1, Gait.STAND: 0, Gait.RETREAT: 1}
_MOST_LOADS = 32
"""Of the two 'Mechs' sets of loaded racks, multiplied."""

_MOST_DICE = 300
_SETTLED = 2e-4
_EQUAL = 9


class Outlook(NamedTuple):
    """What a duel is solved for. Each turn, the enemy plays one of its `tactics` by chance.

    A win is worth 1, shrinking by `patience` a turn. A side that `waits` may stand where it does no harm.
    """

    tactics: tuple[tuple[str, float], ...] = (("charge", 0.5), ("steady", 0.5))
    steps: int = 12
    turns: int = 60
    draw: float = 0.5
    patience: float = 0.998
    waits: bool = False


USUAL = Outlook()


@dataclass(frozen=True)
class Solution:
    """For each band, what each order is worth there."""

    moves: tuple[Mapping[Move, float], ...]
    fires: tuple[Mapping[Fire, float], ...]

    def move(self, band: int) -> Move:
        return max(self.moves[band], key=lambda order: round(self.moves[band][order], _EQUAL))

    def fire(self, band: int) -> Fire:
        return max(self.fires[band], key=lambda order: round(self.fires[band][order], _EQUAL))

    def worth(self, band: int) -> float:
        return max(self.moves[band].values())


def solution(battle: Battle, side: int, outlook: Outlook = USUAL) -> Solution | None:
    """None unless the battle is two 'Mechs within reach, with no posts and not too many arms."""
    fighting = sorted((unit for unit in battle.units if unit.fighting), key=lambda unit: unit.side != side)
    if len(fighting) != 2 or any(unit.is_post for unit in battle.units):
        return None
    mech, foe = fighting
    loads = 2 ** (len(_reaches(mech)) + len(_reaches(foe)))
    dice = max(dice_of(unit.weapons) for unit in fighting)
    if mech.band(foe) > EXTREME or loads > _MOST_LOADS or dice > _MOST_DICE:
        return None
    mech, foe = (replace(unit, place=0, shock=0, moved=False) for unit in fighting)
    return _solve(mech, foe, battle.house_rules, outlook)


def forget() -> None:
    """Empty the caches, as a benchmark must."""
    for cached in (_solve, _wear, volley_odds):
        cached.cache_clear()


def _reaches(mech: Unit) -> list[tuple[int, int]]:
    return list(dict.fromkeys((rack.nearest, rack.farthest) for rack in mech.racks if not rack.spent))


class _Arms:
    """A 'Mech with each set of its racks spent. A set's number has a bit for each reach, so 0 is as it is."""

    def __init__(self, mech: Unit) -> None:
        reaches = _reaches(mech)
        self._bits = {
            rack.id: 1 << reaches.index((rack.nearest, rack.farthest))
            for rack in mech.racks
            if not rack.spent
        }
        self.loads = [self._without(mech, spent) for spent in range(2 ** len(reaches))]

    def _without(self, mech: Unit, spent: int) -> Unit:
        weapons = (replace(w, spent=True) if self._bits.get(w.id, 0) & spent else w for w in mech.weapons)
        return replace(mech, weapons=tuple(weapons))

    def after(self, spent: int, order: Fire) -> int:
        return spent | sum({self._bits.get(aim.weapon, 0) for aim in order.aims})

    def volleys(self, spent: int, foe: Unit, band: int) -> list[Fire]:
        """The guns with each set of racks, the fewest first, and melee."""
        lesser = (load for more, load in reversed(list(enumerate(self.loads))) if more & spent == spent)
        orders = list(dict.fromkeys(aimed(load.ready(band), foe) for load in lesser))
        return [*orders, Fire(melee=foe.id)] if self.loads[spent].melee_dice_at(band) else orders


@remembered(4)
def volley_odds(dice: tuple[int, ...], landing: float, sides: int) -> Array:
    """The chance of each amount of damage, before armour, from weapons of these dice."""
    odds = np.ones(1)
    for count in dice:
        low, spread = chances.totals((Pool(count, sides),))
        shot = np.concatenate((np.zeros(low), landing * np.array(spread)))
        shot[0] += 1 - landing
        odds = np.convolve(odds, shot)
    return odds


@remembered(8, lambda matrix: small(matrix) + matrix.nbytes)
def _wear(dice: tuple[int, ...], landing: float, sides: int, armor: int, left: int, steps: int) -> Array:
    """The chance that a volley takes its target from each step to each. Step 0 is destroyed."""
    odds, levels = volley_odds(dice, landing, sides), np.linspace(1, left, min(steps, left))
    after = levels[:, None] - np.maximum(np.arange(len(odds)) - armor, 0)
    place = np.interp(after, [0, *levels], range(len(levels) + 1))
    below, share = np.divmod(place, 1)
    size = len(levels) + 1
    cells = (below.astype(int) + size * np.arange(1, size)[:, None]).ravel()
    matrix = np.bincount(cells, (odds * (1 - share)).ravel(), size * size + 1)
    matrix += np.bincount(cells + 1, (odds * share).ravel(), size * size + 1)
    return matrix[:-1].reshape(size, size)


def _wear_by(mech: Unit, order: Fire, foe: Unit, house_rules: HouseRules, steps: int) -> Array:
    dice = tuple(weapon.dice for weapon in turn.weapons_on(mech, order, foe))
    landing = forecast.landing_chance(mech, foe, house_rules) if dice else 0.0
    return _wear(dice, landing, house_rules.damage_sides, foe.armor, foe.constitution, steps)


def _step(order: Move, band: int) -> int:
    """Nobody can advance from Point Blank."""
    return max(_STEPS[order.gait], -band)


class _Duel:
    """Values are held by the enemy's spent racks, the band, our spent racks, our step and the enemy's."""

    def __init__(self, mech: Unit, foe: Unit, house_rules: HouseRules, outlook: Outlook) -> None:
        self._rules, self._outlook, self._mech, self._foe = house_rules, outlook, mech, foe
        self._bands = np.arange(len(BANDS))
        self._orders = [Move(Gait.ADVANCE, foe.id), STAND, Move(Gait.RETREAT, foe.id)]
        self._list_volleys(_Arms(mech))
        self._foresee(_Arms(foe))

    def _list_volleys(self, arms: _Arms) -> None:
        """Our own. Short lists are padded with repeats."""
        shape = len(BANDS), len(arms.loads)
        cases = list(product(*map(range, shape)))
        self._volleys = {(band, spent): arms.volleys(spent, self._foe, band) for band, spent in cases}
        most = max(map(len, self._volleys.values()))
        dealt, after = [], []
        for (band, spent), orders in self._volleys.items():
            mech = replace(arms.loads[spent], place=band)
            wears = [_wear_by(mech, order, self._foe, self._rules, self._outlook.steps).T for order in orders]
            dealt.append((wears * most)[:most])
            after.append(([arms.after(spent, order) for order in orders] * most)[:most])
        self._dealt = np.array(dealt).reshape(*shape, most, *dealt[0][0].shape)
        self._we_spend = np.array(after).reshape(*shape, most)

    def _foresee(self, arms: _Arms) -> None:
        """The enemy's fire under each tactic, and where each of our moves leads."""
        shape, mech = (len(arms.loads), len(BANDS)), self._mech
        self._travel = np.zeros((shape[0], len(self._orders), len(BANDS), len(BANDS)))
        self._incoming = []
        for name, weight in self._outlook.tactics:
            taken, after = [], []
            for spent, band in product(*map(range, shape)):
                foe = replace(arms.loads[spent], place=band)
                battle = Battle((mech, foe), ("", ""), (), self._rules)
                order = TACTICS[name].fires(battle, foe.side)[foe.id]
                taken.append(weight * _wear_by(foe, order, mech, self._rules, self._outlook.steps))
                after.append(arms.after(spent, order))
                move = TACTICS[name].moves(battle, foe.side).get(foe.id, STAND)
                self._travel[spent, :, band] += weight * self._ranges(band, move)
            self._incoming.append(
                (np.array(taken).reshape(*shape, 1, *taken[0].shape), np.reshape(after, shape))
            )

    def _ranges(self, band: int, theirs: Move) -> Array:
        """The chance of each band after each of our moves. Two that would pass each other meet."""
        found = np.zeros((len(self._orders), len(BANDS)))
        we_go, they_go = (forecast.move_chance(unit, self._rules) for unit in (self._mech, self._foe))
        for (place, ours), went, came in product(enumerate(self._orders), (0, 1), (0, 1)):
            then = band + went * _step(ours, band) + came * _step(theirs, band)
            chance = (we_go if went else 1 - we_go) * (they_go if came else 1 - they_go)
            found[place, min(max(then, 0), EXTREME)] += chance
        return found

    def _allowed(self, order: Move, band: int) -> bool:
        """It stays within reach, and does not wait for an enemy who need never come."""
        if order.gait is not Gait.STAND:
            return 0 <= band + _STEPS[order.gait] <= EXTREME
        battle = Battle((replace(self._mech, place=band), self._foe), ("", ""), (), self._rules)
        return self._outlook.waits or not band or battle_plan.can_hurt_from_here(battle, [battle.units[0]])

    def solve(self) -> Solution:
        outlook, travel = self._outlook, self._travel
        allowed = np.array(
            [[self._allowed(order, band) for band in range(len(BANDS))] for order in self._orders]
        )
        barred = np.where(allowed, 0.0, -1.0)[:, :, None]
        ours, theirs = self._incoming[0][0].shape[-1], self._dealt.shape[-1]
        values = np.full((len(travel), *self._we_spend.shape[:2], ours, theirs), outlook.draw)
        for _ in range(outlook.turns):
            before = self._ended(values)
            hurt: Array = sum(taken @ values[spend, self._bands] for taken, spend in self._incoming)
            fires = hurt[:, self._bands[:, None, None], self._we_spend] @ self._dealt
            fired = outlook.patience * fires.max(axis=3)
            moves = travel @ fired.reshape(len(travel), 1, len(BANDS), -1) + barred
            values = self._ended(moves.max(axis=1).reshape(values.shape))
            if np.abs(values - before).max() < _SETTLED * (outlook.patience < 1):
                break
        return self._as_it_stands(moves.reshape(*moves.shape[:3], *values.shape[2:]), fires, allowed)

    def _ended(self, values: Array) -> Array:
        values[..., 0], values[..., 0, :], values[..., 0, 0] = 1.0, 0.0, self._outlook.draw
        return values

    def _as_it_stands(self, moves: Array, fires: Array, allowed: Array) -> Solution:
        def worths(orders: Sequence[Any], values: Array) -> dict[Any, float]:
            return dict(zip(orders, values[: len(orders), -1, -1].tolist(), strict=True))

        def open_moves(band: int) -> dict[Move, float]:
            every = worths(self._orders, moves[0, :, band, 0])
            return {order: every[order] for order, may in zip(every, allowed[:, band], strict=True) if may}

        bands = range(len(BANDS))
        volleys = (worths(self._volleys[band, 0], fires[0, band, 0]) for band in bands)
        return Solution(tuple(map(open_moves, bands)), tuple(volleys))


@remembered(4, lambda found: 10 * small(found))
def _solve(mech: Unit, foe: Unit, house_rules: HouseRules, outlook: Outlook) -> Solution:
    return _Duel(mech, foe, house_rules, outlook).solve()
