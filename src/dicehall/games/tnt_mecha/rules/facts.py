"""What a turn reports, for the narration to word. The totals come from the turn's rolls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from dicehall.engine.dice.pools import Roll
from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.state import Battle, Move, Unit, Weapon

F = TypeVar("F")


class Stalled(NamedTuple):
    """A Speed roll that fell short of what it `needs`."""

    mech: Unit
    needs: int


class GaveWay(NamedTuple):
    """A good Speed roll, stopped by an enemy's higher one, or by an equal one and a toss."""

    mech: Unit
    tossed: bool


class Missed(NamedTuple):
    to_hit: Roll


class Hit(NamedTuple):
    """A hit, which a `dodge` of at least `needs` would avoid."""

    to_hit: Roll
    dodge: Roll | None
    needs: int
    dodged: bool


class Volley(NamedTuple):
    """One 'Mech's fire at one target. It is told after its shots, one for each of its `weapons`."""

    mech: Unit
    target: Unit
    weapons: list[Weapon]
    needs: int
    damage: int


class Fired(NamedTuple):
    """A volley together with its shots."""

    volley: Volley
    shots: tuple[Hit | Missed, ...]
    house_rules: HouseRules


class Struck(NamedTuple):
    """The turn's `damage` to a unit, of which `lost` got through its armour."""

    unit: Unit
    damage: int
    lost: int


class Drained(NamedTuple):
    """A post has paid for its side's hanging back, and is given as it now stands."""

    post: Unit
    lost: int


@dataclass(frozen=True)
class Phase:
    """A whole phase, with the facts that its rules reported."""

    before: Battle
    after: Battle
    facts: tuple[object, ...]

    def all(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]


@dataclass(frozen=True)
class Movement(Phase):
    orders: Mapping[str, Move]


@dataclass(frozen=True)
class Exchange(Phase):
    """A fire phase. Its volleys have been told as they were `Fired`."""


@dataclass(frozen=True)
class Lull:
    """A whole turn in which nobody moved, was hurt, or spent or reloaded a rack."""

    movement: Movement
    exchange: Exchange
