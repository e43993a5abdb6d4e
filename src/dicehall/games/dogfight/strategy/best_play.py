"""One aircraft against one, solved for both sides' sealed orders, with jams and the charts.

Flight and surrender lose, so a crew attacks with some pump, or evades. It states a round a second time,
for speed. Differential tests hold it to `rules.turn`.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from dicehall.engine.odds.appraisal import DRAWN
from dicehall.engine.odds.exact import TooLarge
from dicehall.engine.odds.matrix_games import Array, AtOnce, Countdown, Moves
from dicehall.games.dogfight.rules import combat, pools
from dicehall.games.dogfight.state import Plane
from dicehall.games.dogfight.strategy.conditions import Condition, Conditions, Spread

EVADE = -1
"""In place of an attack's pump."""

_DOWN = -1
_MOST_CONDITIONS = 700
_MOST_CELLS = 200_000


class Move(NamedTuple):
    condition: Condition
    pump: int


class _Side:
    """Every condition that an aircraft can come to, its moves in rows, and where each can leave it."""

    def __init__(self, known: Conditions, plane: Plane, enemy: Plane) -> None:
        self._hits = combat.hits_on(enemy, plane, known.rules)
        every = _reachable(known.of(plane))
        fit = [condition for condition in every if not condition.worn_down]
        self.places = {condition: place for place, condition in enumerate(fit)}
        self._all = {condition: place for place, condition in enumerate(every)}
        each = [
            [Move(c, pump) for pump in range(EVADE, c.plane.skill.dice + 1 if c.armed else 0)] for c in fit
        ]
        self.moves = Moves([len(group) for group in each])
        self.rows = {move: row for row, move in enumerate(move for group in each for move in group)}
        self.attacks = np.array([move.pump != EVADE for move in self.rows])
        self.harmless = np.array([not condition.can_ever_fire for condition in fit])
        self.charts = self._matrix([condition.charted for condition in every])
        self.clearing = self._matrix([condition.cleared for condition in fit])[:, :_DOWN]
        self.shares_hits = any(condition.hit[0] is not condition.hit[1] for condition in fit)
        edge = known.rules.bonus_dice * pools.has_edge(plane, enemy, known.rules)
        self.dice = np.array([move.condition.dice + edge + max(move.pump, 0) for move in self.rows])
        self.after = {
            (jams, share): np.array([self._after(move, jams, share) for move in self.rows])
            for jams in (False, True)
            for share in (None, 0, 1)
        }

    def _after(self, move: Move, jams: bool, share: int | None) -> int:
        """`share` says who takes the hits, and is None if there are none."""
        condition = move.condition.rested
        condition = condition.jammed if jams and move.pump != EVADE else condition
        for _ in range(self._hits):
            condition = condition if share is None else condition.hit[share]
        for _ in range(move.pump):
            condition = condition.pumped
        return self._all[condition]

    def _matrix(self, spreads: Sequence[Spread[Condition] | Spread[Condition | None]]) -> Array:
        matrix = np.zeros((len(spreads), len(self.places) + 1))
        for row, spread in enumerate(spreads):
            for condition, chance in spread.branches:
                matrix[row, self.places[condition] if condition else _DOWN] += chance
        return matrix


def _reachable(top: Condition) -> list[Condition]:
    found, seen = [top], {top}
    for condition in found:  # it grows as it is walked
        onward: list[Condition | None] = [condition.pumped]
        if condition.worn_down:
            onward += (after for after, _ in condition.charted.branches)
        else:
            onward += (condition.rested, condition.jammed, *condition.hit)
            onward += (after for after, _ in condition.cleared.branches)
        for after in onward:
            if after and after not in seen:
                seen.add(after)
                found.append(after)
        if len(found) > _MOST_CONDITIONS:
            raise TooLarge("That aircraft can come to too many conditions to solve.")
    return found


class Duel:
    """It raises `TooLarge` for some two-seaters."""

    def __init__(self, known: Conditions, first: Plane, second: Plane) -> None:
        self._known = known
        self._sides = ours, theirs = _Side(known, first, second), _Side(known, second, first)
        if len(ours.rows) * len(theirs.rows) > _MOST_CELLS:
            raise TooLarge("That duel has too many positions to solve.")
        most = int(max(ours.dice.max(), theirs.dice.max()))
        totals = np.zeros((2, most + 1, 6 * most + 1))
        for dice in {*ours.dice.tolist(), *theirs.dice.tolist()}:
            for (total, jams), chance in known.throw(dice).branches:
                totals[int(jams), dice, total] += chance
        below = totals.cumsum(2) - totals
        self._chances = {}
        for mine, yours in product((False, True), repeat=2):
            a, b = int(mine), int(yours)
            signs = totals[a] @ below[b].T, totals[a] @ totals[b].T, below[a] @ totals[b].T
            higher, same, lower = (each[ours.dice][:, theirs.dice] for each in signs)
            dealt, taken = higher * ours.attacks[:, None], lower * theirs.attacks
            self._chances[mine, yours] = dealt, higher + same + lower - dealt - taken, taken
        end = np.full((len(ours.places) + 1, len(theirs.places) + 1), DRAWN)
        end[:_DOWN, _DOWN], end[_DOWN, :_DOWN] = 1.0, 0.0
        self._at_once = AtOnce(ours.moves, theirs.moves)
        self._scores = Countdown(end, self._turn)
        self._last_cells: tuple[Array, Array] | None = None

    def covers(self, first: Plane, second: Plane) -> bool:
        return (
            self._known.of(first) in self._sides[0].places and self._known.of(second) in self._sides[1].places
        )

    def score(self, first: Plane, second: Plane, left: int) -> float:
        """Before any jam is tried."""
        ours, theirs = self._sides
        return float(
            self._scores[left][ours.places[self._known.of(first)], theirs.places[self._known.of(second)]]
        )

    def score_after(self, planes: Sequence[Plane], pumps: Sequence[int], left: int) -> float:
        later = self._scores[left - 1]
        if self._last_cells is None or self._last_cells[0] is not later:
            self._last_cells = later, self._cells(later)
        row, column = (
            side.rows[Move(self._known.of(plane), pump)]
            for side, plane, pump in zip(self._sides, planes, pumps, strict=True)
        )
        return float(self._last_cells[1][row, column])

    def _turn(self, later: Array) -> Array:
        (ours, theirs), scores = self._sides, later.copy()
        ordered = self._at_once(self._cells(later))
        cleared = ours.clearing @ ordered @ theirs.clearing.T
        scores[:_DOWN, :_DOWN] = np.where(ours.harmless[:, None] & theirs.harmless, DRAWN, cleared)
        return scores

    def _cells(self, later: Array) -> Array:
        ours, theirs = self._sides
        worn, cells = ours.charts @ later @ theirs.charts.T, 0.0
        for (mine, yours), (dealt, neither, taken) in self._chances.items():
            unhurt, untouched = worn[ours.after[mine, None]], theirs.after[yours, None]
            ways = range(1 + theirs.shares_hits)
            hit = _best(np.minimum, [unhurt[:, theirs.after[yours, share]] for share in ways])
            ways = range(1 + ours.shares_hits)
            hurt = _best(np.maximum, [worn[ours.after[mine, share]][:, untouched] for share in ways])
            cells = cells + dealt * hit + neither * unhurt[:, untouched] + taken * hurt
        return cells


def _best(choose: Callable[[Array, Array], Array], ways: Sequence[Array]) -> Array:
    return choose(*ways) if len(ways) > 1 else ways[0]
