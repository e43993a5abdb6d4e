"""What the rules report, for the narration to word."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from dicehall.games.dogfight.airframe import Gun
from dicehall.games.dogfight.rules.charts import ChartRow, Fate
from dicehall.games.dogfight.state import Airman, Health, Order, Plane

DOGFIGHT = "Dogfight"
BONUS_DIE = "Bonus die"
SURPRISE = "Surprise"
CLEAR = "Clear a jam"
LANDING = "Landing"
CRASH = "Crash"
"""The purposes of rolls."""


class What(Enum):
    SURPRISED = auto()
    ALERT = auto()
    FEIGNS = auto()
    DROPS_FEINT = auto()
    DUMPS_OBSERVER = auto()
    SURRENDERS = auto()
    ESCAPES = auto()
    ESCAPES_UNPURSUED = auto()
    CORNERED = auto()
    JOCKEYS = auto()
    ERRAND_DONE = auto()
    WORN_DOWN = auto()
    FLIES_ON = auto()
    TAKES_CONTROLS = auto()
    NOBODY_AT_CONTROLS = auto()
    SHOT_DOWN_LANDING = auto()
    GLIDES_DOWN = auto()
    LANDS = auto()
    LANDS_BRAVELY = auto()
    FAILS_TO_LAND = auto()


@dataclass(frozen=True)
class Happened:
    """Something that needs no more telling than the aircraft, as it is afterwards."""

    what: What
    plane: Plane


@dataclass(frozen=True)
class Clearing:
    """A try at a jam. With every gun silent the roll is `private`, and a success may be `hidden`."""

    plane: Plane
    gun: Gun
    cleared: bool
    private: bool
    hidden: bool


@dataclass(frozen=True)
class Ordered:
    """Every order is in."""

    orders: tuple[Order, ...]


@dataclass(frozen=True)
class Lull:
    """Nobody fired, fled or gave chase."""

    orders: tuple[Order, ...]


@dataclass(frozen=True)
class Breach:
    plane: Plane
    victim: Plane


@dataclass(frozen=True)
class Loss:
    """Dice lost to a hit or, if `pump` is set, to a pump."""

    before: Plane
    after: Plane
    pump: int = 0


class Shot(NamedTuple):
    """An attack. `sign` compares the attacker's roll with the target's, which fired back the guns `returned`.

    Of the attacker and then of the target, `edges` says whether a bonus die counted, and `fresh` whether
    this is the first that is told of its roll. `loss` is what a hit cost, unless that waits on the crew.
    """

    attacker: Plane
    target: Plane
    guns: tuple[Gun, ...]
    edges: tuple[bool, bool]
    fresh: tuple[bool, bool]
    sign: int
    returned: tuple[Gun, ...]
    evading: bool
    loss: Loss | None = None


@dataclass(frozen=True)
class Chase:
    """`sign` compares the pursuer's total with the runner's. The pairs have the pursuer first."""

    pursuer: Plane
    runner: Plane
    edges: tuple[bool, bool]
    fresh: tuple[bool, bool]
    paces: tuple[int, int]
    sign: int


@dataclass(frozen=True)
class Jam:
    plane: Plane
    gun: Gun


@dataclass(frozen=True)
class Charted:
    """The rows that the charts gave, in order, and what the last comes to for this crew."""

    plane: Plane
    rows: tuple[ChartRow, ...]
    fate: Fate


@dataclass(frozen=True)
class Chosen:
    plane: Plane
    victor: Plane
    fate: Fate


@dataclass(frozen=True)
class Fated:
    """A fate, and the aircraft as it was before. An observer may have `relieved` the pilot."""

    plane: Plane
    fate: Fate
    relieved: bool


@dataclass(frozen=True)
class Crashed:
    plane: Plane
    aboard: tuple[Airman, ...]
    health: Health


class Bravery(Enum):
    OUTNUMBERED = auto()
    WORN_DOWN = auto()


@dataclass(frozen=True)
class Kill:
    """`brave` says why it is a Brave Act, if it is one."""

    victor: Plane
    victim: Plane
    brave: Bravery | None
