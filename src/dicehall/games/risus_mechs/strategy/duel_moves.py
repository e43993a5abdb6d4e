"""One side of a duel as tables: its conditions, its moves in rows, and where each move can leave it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from dicehall.engine.dice.pools import Pool
from dicehall.engine.odds import chances
from dicehall.engine.odds.matrix_games import Array, Moves
from dicehall.games.risus_mechs.rules import rolls
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, SHOOT
from dicehall.games.risus_mechs.state import Act, Battle, Order, Unit
from dicehall.games.risus_mechs.strategy import tactics

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

APART, CLOSE = range(2)
DOWN = -1
"""The place, after all its conditions, of a 'Mech that has fallen."""


class Attack(NamedTuple):
    """From a condition, with its pumps. With no Shoot it is to hold fire."""

    resist: int
    shoot: int
    pump: int
    pump_resist: int


class Dodge(NamedTuple):
    """To outmanoeuvre or, if it `leaps`, to jump away and come back. It `wants` a distance."""

    resist: int
    shoot: int
    pump: int
    wants: int
    leaps: bool = False


@dataclass(frozen=True)
class Build:
    """What a duel takes to stay the same. `blow` is None if it cannot strike, and `edge` is for speed."""

    dice: rolls.Dice
    blow: int | None
    edge: int
    jump: int
    lands: float


def build_of(battle: Battle, unit: Unit, enemy: Unit) -> Build:
    """A jump in is pumped as far as it goes."""
    rules, jump, dice = battle.rules, unit.mech.dice(JUMP), tactics.fighter(battle, unit).dice
    lands = chances.at_least((dice.pool(JUMP, jump, jump),), rules.jump_task(battle.terrain).tn)[0]
    edge = rolls.speed_dice(rules, unit.mech.speed, [enemy.mech.speed])
    return Build(dice, rules.blow(unit.mech) if unit.mech.can_melee else None, edge, jump, lands * bool(jump))


def rows_for(unit: Unit) -> int:
    """Roughly."""
    resist, shoot = unit.mech.dice(RESIST), unit.mech.dice(SHOOT)
    return resist * (resist + 1) * (shoot + 1) * (shoot + 6) // 4


class Side:
    """The rows are its attacks, its dodges and then, if it is apart and can jump, its attacks as jumps in."""

    def __init__(self, battle: Battle, unit: Unit, enemy: Unit) -> None:
        self.build, cost = build_of(battle, unit, enemy), battle.rules.hit_cost
        resists, shoots = range(1, unit.mech.dice(RESIST) + 1), range(unit.mech.dice(SHOOT) + 1)
        conditions = [(resist, shoot) for resist in resists for shoot in shoots]
        self.places = {condition: place for place, condition in enumerate(conditions)}
        attacks = [
            Attack(r, s, pump, guard) for r, s in conditions for guard in range(r) for pump in range(s + 1)
        ]
        dodges = [
            Dodge(r, s, pump, wants) for r, s in conditions for pump in range(r) for wants in (APART, CLOSE)
        ]
        dodges += [Dodge(r, s, 0, APART, True) for r, s in conditions if self.build.jump]
        self._attacks, self._dodges = attacks, dodges
        self._rows = {move: row for row, move in enumerate((*attacks, *dodges))}
        self.armed = np.array([attack.shoot > 0 for attack in attacks])
        self.wants = np.array([dodge.wants for dodge in dodges])
        self.unmoved = np.array([self.places[dodge.resist, dodge.shoot] for dodge in dodges])

        def after(left: Sequence[tuple[int, int]]) -> list[Array]:
            """Unhurt, and hit."""
            return [np.array([self.places.get((r - lost, s), DOWN) for r, s in left]) for lost in (0, cost)]

        self.after = after([(a.resist - a.pump_resist, a.shoot - a.pump) for a in attacks])
        self.after_unguarded = after([(a.resist, a.shoot - a.pump) for a in attacks])
        self.after_dodging = after([(d.resist - d.pump, d.shoot) for d in dodges])
        in_the_air = [
            chances.at_least((shot,), battle.rules.tn_mech_in_air)[0] for shot in self._shots(APART)
        ]
        self.wings = np.array(in_the_air) * self.armed
        """Each attack's chance to hit a jumper in the air."""
        close = [(self.places[move[0], move[1]], row) for move, row in self._rows.items()]
        jumps = [(place, row + len(close)) for place, row in close[: len(attacks)] if attacks[row].shoot]
        grouped = [np.array(sorted(rows)).T for rows in (close + jumps * bool(self.build.lands), close)]
        self.moves = [Moves(np.bincount(places).tolist()) for places, _ in grouped]
        self.in_order = [rows for _, rows in grouped]
        """By distance, the rows that it may take, a condition at a time."""

    def _shots(self, distance: int) -> list[Pool]:
        bonus = (self.build.blow or 0) * distance
        return [self.build.dice.pool(SHOOT, attack.shoot, attack.pump, bonus) for attack in self._attacks]

    def hits(self, enemy: "Side", distance: int) -> Array:
        """For each of its attacks and each of the enemy's, the chance that it hits."""
        guards = [enemy.build.dice.pool(RESIST, one.resist, one.pump_resist) for one in enemy._attacks]
        table = _tabled(self._shots(distance), guards, lambda shot, guard: tactics.hit_chance(guard, shot))
        return table * self.armed[:, None]

    def dodging(self, enemy: "Side", distance: int) -> Array:
        """The chances to slip away, to be missed and to be hit, for each dodge and each enemy attack."""
        dice, edge = self.build.dice, self.build.edge

        def ends(dodge: Dodge, shot: Pool) -> list[float]:
            if dodge.leaps:
                hit = tactics.hit_chance(dice.pool(JUMP, self.build.jump), shot)
                return [1 - hit, 0.0, hit]
            move, guard = (
                dice.pool(RESIST, dodge.resist, dodge.pump, extra=edge),
                dice.pool(RESIST, dodge.resist),
            )
            return [chance for _, chance in tactics.dash_odds(move, guard, shot)]

        alike = [dodge._replace(shoot=0, wants=APART) for dodge in self._dodges]
        table = np.where(enemy.armed[:, None], _tabled(alike, enemy._shots(distance), ends), (1.0, 0.0, 0.0))
        return np.ascontiguousarray(table.transpose(2, 0, 1))

    def place(self, unit: Unit) -> int | None:
        return self.places.get((unit.mech.dice(RESIST), unit.mech.dice(SHOOT)))

    def row(self, unit: Unit, order: Order) -> int | None:
        """None for an order that it has no row for."""
        resist, shoot = unit.mech.dice(RESIST), unit.mech.dice(SHOOT)
        if order.act in (Act.JUMP_IN, Act.JUMP_AWAY) and unit.mech.dice(JUMP) != self.build.jump:
            return None
        if order.act in (Act.OUTMANOEUVRE, Act.JUMP_AWAY):
            wants = CLOSE if order.target else APART
            return self._rows.get(Dodge(resist, shoot, order.pump, wants, order.act is Act.JUMP_AWAY))
        row = self._rows.get(Attack(resist, shoot, order.pump, order.pump_resist))
        if row is not None and order.act is Act.JUMP_IN and order.pump_jump == self.build.jump:
            return row + len(self._rows) if self.build.lands else None
        plain = Act.STRIKE if unit.melee and self.build.blow is not None else Act.FIRE
        return row if order.act is (plain if shoot else Act.HOLD) else None


def _tabled(rows: Sequence[A], columns: Sequence[B], cell: Callable[[A, B], object]) -> Array:
    """Each distinct cell is worked out once."""
    downs = {row: place for place, row in enumerate(dict.fromkeys(rows))}
    alongs = {column: place for place, column in enumerate(dict.fromkeys(columns))}
    table = np.array([[cell(row, column) for column in alongs] for row in downs])
    return table[[downs[row] for row in rows]][:, [alongs[column] for column in columns]]
