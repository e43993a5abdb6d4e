"""A turn while it is being resolved: the battle so far, the orders, and the pumps still to be paid."""

from dataclasses import dataclass, field, replace
from typing import Any

from dicehall.engine.dice.pools import Pool, Roll, Throw, rolls_of
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.display.words import some_dice
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules import rolls
from dicehall.games.risus_mechs.rules.charts import RESIST, SHOOT, Task
from dicehall.games.risus_mechs.rules.facts import Aim, Attempt, Happened, What, Worn
from dicehall.games.risus_mechs.state import MOVES, Act, Battle, Downfall, Order, Unit
from dicehall.text import counted

_ON_THE_MOVE = (*MOVES, Act.JUMP_IN, Act.EJECT)


def pool_of(
    unit: Unit, cliche: str, rules: HouseRules, pump: int = 0, bonus: int = 0, extra: int = 0
) -> Pool:
    """What a unit would roll for a cliché, with any `extra` dice and flat `bonus`."""
    dice = rolls.dice_of(rules, unit.mech.weight, unit.pilot.rank)
    return dice.pool(cliche, unit.mech.dice(cliche), pump, bonus, extra)


@dataclass
class Turn:
    """The rules' scratch pad. It lives for one run of a turn, and only `battle` is kept."""

    table: Table
    battle: Battle
    orders: dict[str, Order] = field(default_factory=dict)
    pumps: dict[tuple[str, str], int] = field(default_factory=dict)
    last_blows: dict[str, Downfall] = field(default_factory=dict)

    @property
    def rules(self) -> HouseRules:
        return self.battle.rules

    def unit(self, unit_id: str) -> Unit:
        return self.battle.unit(unit_id)

    def change(self, unit_id: str, **changes: Any) -> None:
        self.battle = self.battle.with_unit(replace(self.unit(unit_id), **changes))

    def order(self, unit_id: str) -> Order:
        return self.orders.get(unit_id) or Order(unit_id, Act.HOLD)

    def ordered(self, *acts: Act) -> list[Order]:
        """The orders of these kinds whose 'Mechs are still there to carry them out."""
        return [o for o in self.orders.values() if o.act in acts and self.unit(o.unit).in_action]

    def is_free(self, unit_id: str) -> bool:
        """Whether a 'Mech could drop its orders to meet an enemy's."""
        unit = self.unit(unit_id)
        busy = unit_id not in self.orders or self.order(unit_id).act in _ON_THE_MOVE
        return unit.in_range and unit.mech.dice(SHOOT) > 0 and not busy

    def redirect(self, unit_id: str, act: Act, **changes: Any) -> None:
        self.orders[unit_id] = replace(self.order(unit_id), act=act, **changes)

    def report(self, what: What, unit_id: str, other_id: str = "") -> None:
        self.table.tell(Happened(what, self.unit(unit_id), self.unit(other_id) if other_id else None))

    def roll(self, unit_id: str, cliche: str, pump: int = 0, *, melee: bool = False, speed: int = 0) -> Roll:
        """A roll that is about to be made. From here on its cliché counts as tested, and its pump as owed."""
        unit = self.unit(unit_id)
        if cliche not in unit.tested:
            self.change(unit_id, tested=(*unit.tested, cliche))
        if pump:
            self.pumps[unit_id, cliche] = pump
        bonus = self.rules.blow(unit.mech) if melee else 0
        parts = (
            (self.rules.bonus(unit.pilot.rank), self.rules.rank_note(unit.pilot.rank)),
            (bonus, f"{unit.mech.melee_weapon} +{bonus}"),
            (pump, f"pumped by {counted(pump, 'die', 'dice')}"),
            (speed, f"{some_dice(speed)} for speed"),
        )
        note = ", ".join(words for amount, words in parts if amount)
        return Roll(pool_of(unit, cliche, self.rules, pump, bonus, speed), unit, cliche, note=note)

    def guard(self, unit_id: str) -> Roll:
        return self.roll(unit_id, RESIST, self.order(unit_id).pump_resist)

    def attempt(self, throw: Throw, task: Task, aim: Aim, target: Unit | None = None, how: str = "") -> bool:
        """Roll against a task's target number."""
        succeeded = self.table.reaches(throw, task.tn)
        self.table.tell(
            Attempt(self.unit(rolls_of(throw)[0].by.id), task, throw, succeeded, aim, target, how)
        )
        return succeeded

    def lose(self, unit_id: str, cliche: str, dice: int, cause: Downfall = Downfall.DAMAGE) -> None:
        if lost := self.wear(unit_id, cliche, dice, cause):
            self.table.tell(Worn(self.unit(unit_id), cliche, lost, cause))

    def wear(self, unit_id: str, cliche: str, dice: int, cause: Downfall = Downfall.DAMAGE) -> int:
        """Take dice whose loss has been told already. Gives how many there were to take."""
        mech = self.unit(unit_id).mech
        if lost := min(dice, mech.dice(cliche)):
            self.change(unit_id, mech=mech.with_dice(cliche, mech.dice(cliche) - lost))
            if cliche == RESIST:
                self.last_blows[unit_id] = cause
        return lost
