"""Best play when both sides choose at once. Rows are the first side's moves, and cells its score."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = Any

Mix: TypeAlias = dict[int, float]
"""How often to make each move, by its place."""

TINY = 1e-9
_FLAT = 1e-11
_SETTLED = 1e-7
_AS_GOOD = 1e-5
_STEEPEST_PIVOTS = 50


class Equilibrium(NamedTuple):
    score: float
    mixes: tuple[Mix, Mix]


def equilibrium(rows: int, columns: int, cell: Callable[[int, int], float], rounds: int = 100) -> Equilibrium:
    """It asks only for the cells that it needs, adding each side's best reply until neither has a new one.

    Of equal moves, the earlier is taken. After so many `rounds` it makes do with those that it has.
    """
    ours, theirs = [0], [0]
    while True:
        scores, row_mixes, column_mixes = _simplex(np.array([[[cell(a, b) for b in theirs] for a in ours]]))
        score, first, second = float(scores[0]), _mix(ours, row_mixes[0]), _mix(theirs, column_mixes[0])
        if not (rounds := rounds - 1):
            break
        gains = [sum(p * cell(a, b) for b, p in second.items()) - score for a in range(rows)]
        savings = [score - sum(p * cell(a, b) for a, p in first.items()) for b in range(columns)]
        if not _widened(ours, gains) + _widened(theirs, savings):
            break
    return Equilibrium(score, (first, second))


def first_best(gains: Sequence[float]) -> int:
    """The place of the earliest that is as good as any."""
    most = max(gains)
    return next(place for place, gain in enumerate(gains) if gain >= most - TINY)


def _widened(moves: list[int], gains: Sequence[float]) -> bool:
    best = first_best(gains)
    if new := gains[best] > TINY and best not in moves:
        moves.append(best)
    return new


def _mix(moves: Sequence[int], shares: Array) -> Mix:
    return {move: share for move, share in zip(moves, shares.tolist(), strict=True) if share > TINY}


class Moves:
    """One side's moves in all its conditions, in one run. `counts` is how many each condition has."""

    def __init__(self, counts: Sequence[int]) -> None:
        sizes = np.array(counts)
        self.starts = np.cumsum(sizes) - sizes
        self.real = np.arange(sizes.max()) < sizes[:, None]
        self.padded = self.starts[:, None] + np.arange(sizes.max()) * self.real


def in_turn(cells: Array, ours: Moves, theirs: Moves, leader: int) -> Array:
    """The score for each pair of conditions, if the side `leader` must show its move first."""
    if leader:
        return np.minimum.reduceat(np.maximum.reduceat(cells, ours.starts, 0), theirs.starts, 1)
    return np.maximum.reduceat(np.minimum.reduceat(cells, theirs.starts, 1), ours.starts, 0)


class AtOnce:
    """The score for each pair of conditions, if moves are sealed. It keeps mixes that are still as good."""

    def __init__(self, ours: Moves, theirs: Moves) -> None:
        self._moves = ours, theirs
        pairs = len(ours.starts), len(theirs.starts)
        self._mixes = [np.zeros((*pairs, moves.padded.shape[1])) for moves in self._moves]
        for mixes in self._mixes:
            mixes[:, :, 0] = 1

    def __call__(self, cells: Array) -> Array:
        ours, theirs = self._moves
        scores = in_turn(cells, ours, theirs, 0)
        mixed = mine, yours = np.nonzero(in_turn(cells, ours, theirs, 1) - scores > TINY)
        if not len(mine):
            return scores
        games = cells[ours.padded[mine][:, :, None], theirs.padded[yours][:, None, :]]
        rows, columns = (mixes[mixed] for mixes in self._mixes)
        gains, losses = np.einsum("grc,gc->gr", games, columns), np.einsum("grc,gr->gc", games, rows)
        scores[mixed] = (rows * gains).sum(1)
        if (stale := gains.max(1) - losses.min(1) > _AS_GOOD).any():
            again = mine[stale], yours[stale]
            # The padding becomes moves that nobody would make.
            games = np.where(theirs.real[again[1]][:, None, :], games[stale], 2.0)
            games = np.where(ours.real[again[0]][:, :, None], games, -0.5)
            scores[again], self._mixes[0][again], self._mixes[1][again] = _simplex(games)
        return scores


class Countdown:
    """Scores by the number of turns left. `turn` works back one turn, from those at the `end`."""

    def __init__(self, end: Array, turn: Callable[[Array], Array]) -> None:
        self._scores, self._turn, self._settled = [end], turn, False

    def __getitem__(self, left: int) -> Array:
        scores = self._scores
        while len(scores) <= left and not self._settled:
            scores.append(self._turn(scores[-1]))
            self._settled = np.abs(scores[-1] - scores[-2]).max() < _SETTLED
        return scores[min(left, len(scores) - 1)]


def _simplex(games: Array) -> tuple[Array, Array, Array]:
    """For a stack of games with cells above -1: their scores, and each side's mixes."""
    count, rows, columns = games.shape
    tableau = np.zeros((count, rows + 1, columns + 1))
    tableau[:, :rows, :columns], tableau[:, :rows, -1], tableau[:, -1, :columns] = games + 1, 1, -1
    # Which variable each row and column stands for: the second side's moves, and then the first's.
    basic, idle = (np.tile(each, (count, 1)) for each in (columns + np.arange(rows), np.arange(columns)))
    pivots, none = 0, rows + columns
    while len(live := np.flatnonzero((tableau[:, -1, :-1] < -_FLAT).any(1))):
        part, each = tableau[live], np.arange(len(live))
        costs = part[:, -1, :-1]
        # Bland's rule is slower than the steepest column, but cannot cycle.
        column = (costs if pivots < _STEEPEST_PIVOTS else np.where(costs < -_FLAT, idle[live], none)).argmin(
            1
        )
        entering = part[each, :, column]
        usable = entering[:, :-1] > _FLAT
        ratios = np.where(usable, part[:, :-1, -1] / np.where(usable, entering[:, :-1], 1), np.inf)
        row = np.where(ratios == ratios.min(1)[:, None], basic[live], none).argmin(1)
        part[each, :, column] = 0
        part[each, row, column] = 1
        pivot = part[each, row] / entering[each, row][:, None]
        part -= entering[:, :, None] * pivot[:, None, :]
        part[each, row] = pivot
        tableau[live] = part
        basic[live, row], idle[live, column] = idle[live, column], basic[live, row]
        pivots += 1
    total, first, second = tableau[:, -1, -1:], np.zeros((count, none)), np.zeros((count, none))
    np.put_along_axis(first, idle, tableau[:, -1, :-1], 1)
    np.put_along_axis(second, basic, tableau[:, :-1, -1], 1)
    return 1 / total[:, 0] - 1, first[:, columns:] / total, second[:, :columns] / total
