"""One 'Mech against one, solved for both sides' sealed orders. Flight loses, so it is never best.

It states a turn a second time, for speed. Differential tests hold it to `rules.turn`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicehall.engine.dice.pools import Pool
from dicehall.engine.odds import chances
from dicehall.engine.odds.appraisal import DRAWN
from dicehall.engine.odds.matrix_games import Array, Countdown, Moves, at_once
from dicehall.games.risus_mechs.rules import rolls
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, SHOOT, Status
from dicehall.games.risus_mechs.state import Act, Battle, Order, Unit
from dicehall.games.risus_mechs.strategy import tactics

APART, CLOSE = range(2)
_DOWN = -1
_MOST_CELLS = 400_000
_MOST_MOVES = 3_000


class Move(NamedTuple):
    """An attack from a condition, with its pumps."""

    resist: int
    shoot: int
    pump: int
    pump_resist: int


@dataclass(frozen=True)
class Build:
    """What stays the same of a 'Mech all fight. `blow` is None if it cannot strike."""

    dice: rolls.Dice
    blow: int | None
    lands: float


def build_of(battle: Battle, unit: Unit) -> Build:
    """A jump in is made once, so it is pumped as far as it goes."""
    rules, jump, dice = battle.rules, unit.mech.dice(JUMP), tactics.fighter(battle, unit).dice
    leap = (dice.pool(JUMP, jump, jump),)
    lands = chances.at_least(leap, rules.jump_task(battle.terrain).tn)[0] if jump else 0.0
    return Build(dice, rules.blow(unit.mech) if unit.mech.can_melee else None, lands)


def is_small(first: Unit, second: Unit) -> bool:
    def moves(unit: Unit) -> int:
        resist, shoot = unit.mech.dice(RESIST), unit.mech.dice(SHOOT)
        return resist * (resist + 1) * (shoot + 1) * (shoot + 2) // 4

    return moves(first) * moves(second) <= _MOST_CELLS and max(moves(first), moves(second)) <= _MOST_MOVES


class _Side:
    """Its moves, in rows. Apart, a 'Mech that can jump has each twice: as fire, and as a jump in."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.build, cost = build_of(battle, unit), battle.rules.hit_cost
        conditions = [
            (resist, shoot)
            for resist in range(1, unit.mech.dice(RESIST) + 1)
            for shoot in range(unit.mech.dice(SHOOT) + 1)
        ]
        self.places = {condition: place for place, condition in enumerate(conditions)}
        each = [
            [Move(r, s, pump, guard) for guard in range(r) for pump in range(s + 1)] for r, s in conditions
        ]
        moves = [move for group in each for move in group]
        self.rows = {move: row for row, move in enumerate(moves)}
        self.armed = np.array([move.shoot > 0 for move in moves])
        self.close_moves = Moves([len(group) for group in each])
        jumps = [group if self.build.lands and group[0].shoot else [] for group in each]
        self.apart_moves = Moves([len(fire) + len(jump) for fire, jump in zip(each, jumps, strict=True)])
        self.apart_rows = np.array(
            [
                self.rows[move] + len(moves) * jumping
                for groups in zip(each, jumps, strict=True)
                for jumping, group in enumerate(groups)
                for move in group
            ]
        )

        def after(lost: int, guarded: bool) -> Array:
            left = ((m.resist - lost - m.pump_resist * guarded, m.shoot - m.pump) for m in moves)
            return np.array([self.places.get(condition, _DOWN) for condition in left])

        self.after = after(0, True), after(cost, True)
        self.after_unguarded = after(0, False), after(cost, False)
        self.guards = [self.build.dice.pool(RESIST, move.resist, move.pump_resist) for move in moves]
        in_the_air = (chances.at_least((shot,), battle.rules.tn_mech_in_air)[0] for shot in self.shots(APART))
        self.wings = np.array(list(in_the_air)) * self.armed

    def shots(self, distance: int) -> list[Pool]:
        bonus = (self.build.blow or 0) * distance
        return [self.build.dice.pool(SHOOT, move.shoot, move.pump, bonus) for move in self.rows]

    def hits(self, enemy: "_Side", distance: int) -> Array:
        """For each of its moves and each of the enemy's, the chance that it hits."""
        shots, guards = (dict.fromkeys(pools, 0) for pools in (self.shots(distance), enemy.guards))
        table = np.array([[chances.compared((shot,), (guard,))[0] for guard in guards] for shot in shots])
        rows, columns = ({pool: place for place, pool in enumerate(pools)} for pools in (shots, guards))
        spread = table[[rows[shot] for shot in self.shots(distance)]][:, [columns[g] for g in enemy.guards]]
        return spread * self.armed[:, None]

    def place(self, unit: Unit) -> int | None:
        return self.places.get((unit.mech.dice(RESIST), unit.mech.dice(SHOOT)))

    def row(self, unit: Unit, order: Order) -> int | None:
        return self.rows.get(
            Move(unit.mech.dice(RESIST), unit.mech.dice(SHOOT), order.pump, order.pump_resist)
        )


class Duel:
    def __init__(self, battle: Battle, first: Unit, second: Unit) -> None:
        self._rules = battle.rules
        self._sides = ours, theirs = _Side(battle, first), _Side(battle, second)
        self._hits = [(ours.hits(theirs, at), theirs.hits(ours, at).T) for at in (APART, CLOSE)]
        self._last_cells: tuple[Array, tuple[Array, Array]] | None = None

    def covers(self, battle: Battle, units: tuple[Unit, Unit]) -> bool:
        """At close quarters, jumping has no more part in it."""
        for side, unit in zip(self._sides, units, strict=True):
            build = build_of(battle, unit)
            alike = (build.dice, build.blow) == (side.build.dice, side.build.blow)
            if not alike or side.place(unit) is None or not (unit.melee or build.lands == side.build.lands):
                return False
        return battle.rules == self._rules

    def score(self, first: Unit, second: Unit, left: int) -> float:
        ours, theirs = self._sides
        return float(self._scores[left][int(bool(first.melee)), ours.place(first), theirs.place(second)])

    def score_after(self, units: tuple[Unit, Unit], orders: tuple[Order, Order], left: int) -> float | None:
        """None for orders that it has no row for."""
        rows, close = [], bool(units[0].melee)
        for side, unit, order, enemy in zip(self._sides, units, orders, units[::-1], strict=True):
            row, jumps = side.row(unit, order), order.act is Act.JUMP_IN
            strikes = close and side.build.blow is not None
            plain = (Act.STRIKE if strikes else Act.FIRE) if unit.mech.dice(SHOOT) else Act.HOLD
            known = order.pump_jump == unit.mech.dice(JUMP) if jumps else order.act is plain
            if row is None or not known or (order.pump_resist and not enemy.mech.dice(SHOOT)):
                return None
            rows.append(row + len(side.rows) * jumps)
        later = self._scores[left - 1]
        if self._last_cells is None or self._last_cells[0] is not later:
            self._last_cells = later, self._cells(later)
        return float(self._last_cells[1][close][rows[0], rows[1]])

    @cached_property
    def _scores(self) -> Countdown:
        """By distance and conditions. A blast at close quarters can take the winner's last dice."""
        chart, (ours, theirs) = self._rules.chart.values(), self._sides
        explodes = sum(row.mech is Status.DESTROYED for row in chart) / len(chart)
        end = np.full((2, len(ours.places) + 1, len(theirs.places) + 1), DRAWN)
        end[:, :_DOWN, _DOWN], end[:, _DOWN, :_DOWN] = 1.0, 0.0
        frail = [np.array([resist <= self._rules.blast_cost for resist, _ in s.places]) for s in self._sides]
        end[CLOSE, :_DOWN, _DOWN] -= DRAWN * explodes * frail[0]
        end[CLOSE, _DOWN, :_DOWN] += DRAWN * explodes * frail[1]
        return Countdown(end, self._turn)

    def _turn(self, later: Array) -> Array:
        (ours, theirs), (apart, close), scores = self._sides, self._cells(later), later.copy()
        apart = apart[ours.apart_rows][:, theirs.apart_rows]
        scores[APART, :_DOWN, :_DOWN] = at_once(apart, ours.apart_moves, theirs.apart_moves)
        scores[CLOSE, :_DOWN, :_DOWN] = at_once(close, ours.close_moves, theirs.close_moves)
        return scores

    def _cells(self, later: Array) -> tuple[Array, Array]:
        """Apart, with any jumps after the rows of fire, and at close quarters."""
        ours, theirs = self._sides
        fire, close = (
            _exchange(later[at], ours.after, theirs.after, *self._hits[at]) for at in (APART, CLOSE)
        )
        (dealt, taken), lands, they_land = self._hits[CLOSE], ours.build.lands, theirs.build.lands
        blocks = [[fire]]
        # The defender shoots a jumper in the air, or strikes it as it lands if it can and that is better.
        if they_land:
            met = _exchange(later[CLOSE], ours.after, theirs.after_unguarded, ours.wings[:, None], taken)
            met = met if ours.build.blow is None else np.maximum(met, close)
            blocks[0].append(they_land * met + (1 - they_land))
        if lands:
            met = _exchange(later[CLOSE], ours.after_unguarded, theirs.after, dealt, theirs.wings[None, :])
            met = met if theirs.build.blow is None else np.minimum(met, close)
            blocks.append([lands * met])
        if lands and they_land:
            blocks[1].append(lands * they_land * close + (1 - they_land) * (lands + (1 - lands) * DRAWN))
        return np.block(blocks), close


def _exchange(
    later: Array, ours: tuple[Array, Array], theirs: tuple[Array, Array], dealt: Array, taken: Array
) -> Array:
    """Both fire at once. `ours` and `theirs` are where each move leaves its 'Mech, unhurt and hit."""

    def mean(rows: Array) -> Array:
        missed = rows[:, theirs[0]]
        return missed + dealt * (rows[:, theirs[1]] - missed)

    unhurt = mean(later[ours[0]])
    return unhurt + taken * (mean(later[ours[1]]) - unhurt)
