"""The game's tables: weight classes, tasks and the damage chart. Their figures are house rules."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dicehall.kit.resources import facts

RESIST = "Resist Damage"
SHOOT = "Shoot"
EJECT = "Pilot Eject"
JUMP = "Jump"
CHART_ROLL = "Damage chart"

_FACTS = facts(__name__, "charts.toml")


class WeightClass(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    ASSAULT = "assault"


class Status(StrEnum):
    """Where a 'Mech stands in a battle."""

    FIGHTING = "fighting"
    OUT_OF_RANGE = "out-of-range"
    GOT_AWAY = "got-away"
    ABANDONED = "abandoned"
    SHUT_DOWN = "shut-down"
    FALLEN = "fallen"
    DESTROYED = "destroyed"


class Fate(StrEnum):
    """Where a pilot is."""

    ABOARD = "aboard"
    TRAPPED = "trapped"
    ON_FOOT = "on-foot"
    CAPTURED = "captured"
    DEAD = "dead"


class TaskKind(NamedTuple):
    cliche: str
    text: str


@dataclass(frozen=True)
class Task:
    """Something to roll against a target number. `text` follows the word "to"."""

    tn: int
    cliche: str
    text: str


@dataclass(frozen=True)
class ChartRow:
    """`pilot` is the fate of one who does not get out."""

    text: str
    mech: Status
    eject: bool
    pilot: Fate


TASKS = {name: TaskKind(**row) for name, row in _FACTS["tasks"].items()}
CHART = tuple(
    ChartRow(row["text"], Status(row["mech"]), row["eject"], Fate(row["pilot"])) for row in _FACTS["chart"]
)
MIDAIR_WRECK = ChartRow("it breaks up as it comes down", Status.DESTROYED, True, Fate.DEAD)
"""What a pumped jump that fails comes to under `pumped-crash = destroyed`."""


class Terrain(StrEnum):
    CLEAR = "clear"
    ROUGH = "rough"
    DANGEROUS = "dangerous"


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"
