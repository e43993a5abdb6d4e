"""Choose among orders by playing the battle out many times after each."""

from collections.abc import Mapping, Sequence
from math import ceil, log2, sqrt
from typing import TypeAlias

from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import Battle, Fire
from dicehall.games.tnt_mecha.strategy.battle_plan import Goal, Plan
from dicehall.games.tnt_mecha.strategy.kernel import compiled, records

Orders: TypeAlias = Mapping[str, Plan] | Mapping[str, Fire]

GOALS = {
    Goal.BEST: compiled.OWN_GOAL,
    Goal.STAY: compiled.STAY,
    Goal.HOME: compiled.HOME,
    Goal.AWAY: compiled.AWAY,
}
_HORIZON = 60
_HASTE = 0.001
"""What each further turn takes off an ending's worth, so that of equal plans the quicker is chosen."""

_DOUBT = 0.25
"""A challenger must lead the first candidate by this much over the root of the battles played."""

_PILOT_RUN = 8
_ESCAPE_RUN = 64
_FEWEST = 8


class Lookahead:
    """One side's view of how a battle may go on. The enemy charges in half the battles, and in the rest
    plays as steadily as the side itself does where its plans are silent.

    Work is counted in turns played, never in seconds, so that the same battle gives the same orders.
    """

    def __init__(self, battle: Battle, side: int, fire_first: bool) -> None:
        self._battle, self._side, self._fire_first = battle, side, fire_first
        fielded = records.in_play(battle)
        self._places = {unit.id: place for place, unit in enumerate(fielded)}
        self._units = records.drawn_up(fielded, battle.house_rules)
        self._units["other_tactic"] = compiled.STEADY
        self._units["tactic"] = [compiled.STEADY if u.side == side else compiled.CHARGE for u in fielded]
        self._turn_cost = len(fielded) * (1 + len(fielded) / 8)
        self._played = 0
        self._battle_cost = self._play(range(_PILOT_RUN))[1] / _PILOT_RUN

    def affords(self, candidates: int, work: float) -> bool:
        """Whether this much work could tell so many candidates apart."""
        return work >= 4 * _FEWEST * candidates * self._battle_cost

    def choose(self, candidates: Sequence[Orders], work: float) -> int:
        """The place of the best candidate, which is then taken as given.

        The worse half is dropped round by round. The first stays to the end, and wins when in doubt.
        """
        worth = dict.fromkeys(range(len(candidates)), 0.0)
        first = self._played
        for rounds_left in range(ceil(log2(len(candidates))), 0, -1):
            battles = max(_FEWEST, 2 * int(work / rounds_left / len(worth) / self._battle_cost / 2))
            numbers, spent = range(self._played, self._played + battles), 0.0
            for place in worth:
                self._give(candidates[place])
                gained, cost = self._play(numbers)
                worth[place] += gained
                spent += cost
            self._played, self._battle_cost = numbers.stop, spent / battles / len(worth)
            work -= spent
            ranked = sorted(worth.keys() - {0}, key=lambda place: (-worth[place], place))
            worth = {place: worth[place] for place in (0, *ranked[: ceil(len(ranked) / 2)])}
            if work <= 0:
                break
        worth[0] += _DOUBT * sqrt(self._played - first)
        best = max(worth, key=worth.__getitem__)
        self._give(candidates[best])
        return best

    def escapes(self, plans: Mapping[str, Plan]) -> float:
        """The share of a few battles under these plans in which all their 'Mechs leave the field."""
        self._give(plans)
        places, gone = [self._places[id_] for id_ in plans], 0
        for number in range(_ESCAPE_RUN):
            self._play(range(number, number + 1))
            gone += all(self._units["fled"][places])
        return gone / _ESCAPE_RUN

    def _play(self, numbers: range) -> tuple[float, float]:
        """The worth of these battles, and the work that they took."""
        totals = records.fight(self._units, 0, numbers, _HORIZON, self._side, self._fire_first)
        turns = totals[compiled.TURNS]
        return totals[compiled.WORTH] - _HASTE * turns, (turns + 3 * len(numbers)) * self._turn_cost

    def _give(self, orders: Orders) -> None:
        for id_, order in orders.items():
            row = self._units[self._places[id_]]
            if isinstance(order, Plan):
                row["goal"] = GOALS[order.goal] if isinstance(order.goal, Goal) else order.goal
                row["quarry"] = self._places.get(order.quarry, compiled.NOBODY)
            else:
                row["first_target"], row["first_volley"] = self._volley(id_, order)

    def _volley(self, id_: str, order: Fire) -> tuple[int, int]:
        if not order.targets:
            return 0, 0
        mech, target = self._battle.unit(id_), self._battle.unit(order.targets[0])
        weapons = (
            1 << compiled.FISTS if order.melee else records.mask(mech, turn.weapons_on(mech, order, target))
        )
        return self._places[target.id], weapons
