"""One 'Mech against one, solved for both sides' sealed orders. Flight loses, so it is never best.

It states a turn a second time, for speed, and differential tests hold it to `rules.turn`. It leaves out
pumping a jump away, and takes Jump to stay as it is.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dicehall.engine.odds.appraisal import DRAWN
from dicehall.engine.odds.matrix_games import Array, AtOnce, Countdown
from dicehall.games.risus_mechs.rules.charts import SHOOT, Status
from dicehall.games.risus_mechs.state import MOVES, Battle, Order, Unit
from dicehall.games.risus_mechs.strategy.duel_moves import APART, CLOSE, DOWN, Side, build_of, rows_for

_MOST_CELLS = 300_000
_MOST_ROWS = 2_000


def is_small(first: Unit, second: Unit) -> bool:
    rows = rows_for(first), rows_for(second)
    return rows[0] * rows[1] <= _MOST_CELLS and max(rows) <= _MOST_ROWS


class Duel:
    """Its scores go by the distance and by each side's condition."""

    def __init__(self, battle: Battle, first: Unit, second: Unit) -> None:
        self._rules = rules = battle.rules
        self._sides = ours, theirs = Side(battle, first, second), Side(battle, second, first)
        self._hits = [(ours.hits(theirs, at), theirs.hits(ours, at).T) for at in (APART, CLOSE)]
        self._dodging = [(ours.dodging(theirs, at), theirs.dodging(ours, at)) for at in (APART, CLOSE)]
        self._at_once = list(map(AtOnce, ours.moves, theirs.moves))
        self._last_cells: tuple[Array, tuple[Array, Array]] | None = None
        end = np.full((2, len(ours.places) + 1, len(theirs.places) + 1), DRAWN)
        end[:, :DOWN, DOWN], end[:, DOWN, :DOWN] = 1.0, 0.0
        # At close quarters, a blast can take the winner's last dice.
        explodes = sum(row.mech is Status.DESTROYED for row in rules.chart.values()) / len(rules.chart)
        frail = [np.array([resist <= rules.blast_cost for resist, _ in side.places]) for side in self._sides]
        end[CLOSE, :DOWN, DOWN] -= DRAWN * explodes * frail[0]
        end[CLOSE, DOWN, :DOWN] += DRAWN * explodes * frail[1]
        self._scores = Countdown(end, self._turn)

    def covers(self, battle: Battle, units: tuple[Unit, Unit], any_jump: bool) -> bool:
        for side, unit, enemy in zip(self._sides, units, units[::-1], strict=True):
            build = build_of(battle, unit, enemy)
            build = replace(build, jump=side.build.jump, lands=side.build.lands) if any_jump else build
            if build != side.build or side.place(unit) is None:
                return False
        return battle.rules == self._rules

    def score(self, first: Unit, second: Unit, left: int) -> float:
        ours, theirs = self._sides
        return float(
            self._scores[left][CLOSE if first.melee else APART, ours.place(first), theirs.place(second)]
        )

    def score_after(self, units: tuple[Unit, Unit], orders: tuple[Order, Order], left: int) -> float | None:
        """None for orders that it has no row for."""
        row, column = map(Side.row, self._sides, units, orders)
        # Against no gun a pump of Resist Damage is never rolled, and so never paid for.
        unarmed = not all(unit.mech.dice(SHOOT) for unit in units)
        idle = unarmed and any(order.pump_resist or (order.pump and order.act in MOVES) for order in orders)
        if row is None or column is None or idle:
            return None
        later = self._scores[left - 1]
        if self._last_cells is None or self._last_cells[0] is not later:
            self._last_cells = later, self._cells(later)
        return float(self._last_cells[1][CLOSE if units[0].melee else APART][row, column])

    def _turn(self, later: Array) -> Array:
        (ours, theirs), scores = self._sides, later.copy()
        for at, cells in enumerate(self._cells(later)):
            in_order = cells[ours.in_order[at]][:, theirs.in_order[at]]
            scores[at, :DOWN, :DOWN] = self._at_once[at](in_order)
        return scores

    def _cells(self, later: Array) -> tuple[Array, Array]:
        """The score after each pair of rows, apart and at close quarters."""
        ours, theirs = self._sides
        turned = 1 - later.transpose(0, 2, 1)
        # Two that dodge come to blows only if both want to.
        both = later[ours.wants[:, None] & theirs.wants, ours.unmoved[:, None], theirs.unmoved]
        apart, close = (
            [
                [
                    _exchange(later[at], ours.after, theirs.after, *hits),
                    1 - _dodged(turned, at, theirs, ours, yours).T,
                ],
                [_dodged(later, at, ours, theirs, mine), both],
            ]
            for at, (hits, (mine, yours)) in enumerate(zip(self._hits, self._dodging, strict=True))
        )
        return np.block(self._with_jumps(later[CLOSE], apart, close)), np.block(close)

    def _with_jumps(
        self, later: Array, apart: list[list[Array]], close: list[list[Array]]
    ) -> list[list[Array]]:
        """A jumper crashes, or lands in melee. A foe who fires shoots it in the air, or else strikes it."""
        (ours, theirs), (dealt, taken), struck = self._sides, self._hits[CLOSE], close[0][0]
        lands, they_land = ours.build.lands, theirs.build.lands
        if they_land:
            met = _exchange(later, ours.after, theirs.after_unguarded, ours.wings[:, None], taken)
            met = met if ours.build.blow is None else np.maximum(met, struck)
            for row, landed in zip(apart, (met, close[1][0]), strict=True):
                row.append(they_land * landed + (1 - they_land))
        if lands:
            met = _exchange(later, ours.after_unguarded, theirs.after, dealt, theirs.wings)
            met = met if theirs.build.blow is None else np.minimum(met, struck)
            apart.append([lands * met, lands * close[0][1]])
        if lands and they_land:
            apart[-1].append(lands * they_land * struck + (1 - they_land) * (lands + (1 - lands) * DRAWN))
        return apart


def _exchange(
    later: Array, ours: Sequence[Array], theirs: Sequence[Array], dealt: Array, taken: Array
) -> Array:
    """Both attack at once. `ours` and `theirs` are where each attack leaves its 'Mech, unhurt and hit."""

    def mean(rows: Array) -> Array:
        missed = rows[:, theirs[0]]
        return missed + dealt * (rows[:, theirs[1]] - missed)

    unhurt = mean(later[ours[0]])
    return unhurt + taken * (mean(later[ours[1]]) - unhurt)


def _dodged(later: Array, at: int, dodger: Side, attacker: Side, chances: Array) -> Array:
    """For the dodger, whose score `later` is."""
    (unhurt, hurt), spent = dodger.after_dodging, attacker.after_unguarded[0]
    ends = later[dodger.wants, unhurt], later[at, unhurt], later[at, hurt]
    return sum(chance * end[:, spent] for chance, end in zip(chances, ends, strict=True))
