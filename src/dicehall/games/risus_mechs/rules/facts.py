"""What the rules report, for narration to word."""

from dataclasses import dataclass
from enum import Enum, auto

from dicehall.engine.dice.pools import Roll, Throw
from dicehall.games.risus_mechs.rules.charts import ChartRow, Fate, Task
from dicehall.games.risus_mechs.rules.rolls import Attack
from dicehall.games.risus_mechs.state import Downfall, Order, Unit


@dataclass(frozen=True)
class Ordered:
    """Every order is in."""

    orders: tuple[Order, ...]


@dataclass(frozen=True)
class Volley:
    """The turn's attacks on a 'Mech, which is as it stood before them, and its roll against them.

    One that ran or outmanoeuvred first rolled its `move`, and if it `slipped` its guard was never rolled.
    """

    target: Unit
    attacks: tuple[Attack, ...]
    guard: Roll
    move: Roll | None = None
    slipped: bool = False


class What(Enum):
    """Something that needs no numbers to tell."""

    TOO_LATE = auto()
    BOTH_CLOSE = auto()
    KEPT_AT_BAY = auto()
    DUEL_REFUSED = auto()
    JUMPS_CLEAR = auto()
    RUNS_OFF = auto()
    PUMPED_OUT = auto()
    OPENS_RANGE = auto()
    FORCES_MELEE = auto()
    COMES_BACK = auto()
    LEAVES = auto()
    PURSUES = auto()
    CRASHES = auto()
    CRASHES_PUMPED = auto()
    BLASTED = auto()
    SPARED_BLAST = auto()
    PILOT_KILLED = auto()
    PILOT_CAPTURED = auto()
    KILLED_INSIDE = auto()
    DRAGS_ALONE = auto()
    SALVAGED = auto()
    RECOVERED = auto()
    CLICHE_ALLOWED = auto()
    CLICHE_INAPPROPRIATE = auto()
    CLICHE_REFUSED = auto()


@dataclass(frozen=True)
class Happened:
    what: What
    unit: Unit
    other: Unit | None = None


class Aim(Enum):
    """What a roll against a target number is for."""

    TASK = auto()
    JUMP_IN = auto()
    MECH_IN_AIR = auto()
    PILOT_IN_AIR = auto()
    PILOT_ON_FOOT = auto()
    WRECK = auto()
    DRAG = auto()
    BAIL_OUT = auto()


@dataclass(frozen=True)
class Attempt:
    """A roll against a target number. `how` is the range to a wreck, or the way to attack a pilot."""

    unit: Unit
    task: Task
    throw: Throw
    succeeded: bool
    aim: Aim
    target: Unit | None
    how: str


@dataclass(frozen=True)
class Worn:
    """A cliché has lost dice, other than in a volley. `unit` is as it stands afterwards."""

    unit: Unit
    cliche: str
    dice: int
    cause: Downfall


@dataclass(frozen=True)
class Wrecked:
    """`face` is the chart's, or 0 if the chart was not used."""

    unit: Unit
    row: ChartRow
    face: int
    chosen: bool


@dataclass(frozen=True)
class Ejection:
    """What became of a wreck's pilot. `roll` is None if there was no chance to eject."""

    unit: Unit
    fate: Fate
    roll: Roll | None


@dataclass(frozen=True)
class Duelled:
    winner: Unit
    loser: Unit
