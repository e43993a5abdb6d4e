"""Pools of dice, how they are counted, and what a rule may read from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeAlias

from dicehall.engine.play.seats import EVERYONE, REFEREE, Audience
from dicehall.errors import BadInput

MAX_DICE = 1000
MAX_SIDES = 1000


class Counting(StrEnum):
    SUM = "sum"
    HIGH = "high"  # faces at the threshold or above count at face value, the rest not at all
    SUCCESSES = "successes"  # one for each face at the threshold or above
    EVENS = "evens"  # one for each even face
    DOUBLES = "doubles"  # two dice; doubles add and roll again, without end


class Reading(NamedTuple):
    """All that a rule may learn from a roll without asking for its faces."""

    total: int
    telltale: bool = False
    doubles: int = 0


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice and how to count them. With `telltale` set, the first die is watched for that face."""

    dice: int
    sides: int = 6
    bonus: int = 0
    counting: Counting = Counting.SUM
    threshold: int = 0
    telltale: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.dice <= MAX_DICE:
            raise BadInput(f"A roll takes at most {MAX_DICE:,} dice, not {self.dice:,}.")
        if not 2 <= self.sides <= MAX_SIDES:
            raise BadInput(f"A die has 2 to {MAX_SIDES:,} sides, not {self.sides:,}.")

    def worth(self, face: int) -> int:
        """What one die adds to the total."""
        match self.counting:
            case Counting.HIGH:
                return face if face >= self.threshold else 0
            case Counting.SUCCESSES:
                return int(face >= self.threshold)
            case Counting.EVENS:
                return 1 - face % 2
            case _:
                return face

    def read(self, faces: Sequence[int]) -> Reading:
        total = sum(faces) if self.counting is Counting.SUM else sum(map(self.worth, faces))
        doubles = len(faces) // 2 - 1 if self.counting is Counting.DOUBLES else 0
        return Reading(total + self.bonus, bool(faces) and faces[0] == self.telltale, doubles)

    def wants_more(self, faces: Sequence[int]) -> bool:
        """Whether a roll that shows these faces so far needs another die."""
        if self.counting is Counting.DOUBLES:
            return len(faces) % 2 == 1 or not faces or faces[-1] == faces[-2]
        return len(faces) < self.dice

    @property
    def words(self) -> str:
        """For players, with any `proviso` beside it. `str` gives the notation, which is stored."""
        if not self.proviso:
            return str(self)
        bonus = f" {'+' if self.bonus > 0 else '−'} {abs(self.bonus)}" if self.bonus else ""
        return f"{self.dice}d{self.sides}{bonus}"

    @property
    def proviso(self) -> str:
        if self.counting is Counting.SUCCESSES:
            return f"each {self.threshold}+ is a success"
        return "doubles roll again" if self.counting is Counting.DOUBLES else ""

    def aside(self, note: str) -> str:
        """A roll's note and the proviso, in brackets after a space, or nothing."""
        said = "; ".join(filter(None, (note, self.proviso)))
        return f" ({said})" if said else ""

    def __str__(self) -> str:
        dice = f"{self.dice}d{self.sides}"
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return {
            Counting.SUM: f"{dice}{bonus}",
            Counting.HIGH: f"{dice}{bonus} keeping {self.threshold}+",
            Counting.SUCCESSES: f"{dice}>={self.threshold}{bonus}",
            Counting.EVENS: f"{dice} evens{bonus}",
            Counting.DOUBLES: f"daro{bonus}",
        }[self.counting]


def daro(bonus: int = 0) -> Pool:
    """2d6 on which doubles add and roll again."""
    return Pool(2, 6, bonus, Counting.DOUBLES)


class Roller(Protocol):
    """Whoever a roll belongs to. A game's units usually fit as they are."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def seat(self) -> str: ...


@dataclass(frozen=True)
class Actor:
    """A `Roller` for whatever is not a unit."""

    id: str
    name: str
    seat: str


THE_REFEREE = Actor(REFEREE, "Referee", REFEREE)


@dataclass(slots=True, unsafe_hash=True)
class Roll:
    """A pool, who rolls it and why.

    `by`, `purpose` and `mount` are the roll's identity, which fixes its faces, so they must not depend
    on the order of rolls. Two rolls of one pool are equal, which lets the odds treat them as one.
    """

    pool: Pool
    by: Roller = field(default=THE_REFEREE, compare=False)
    purpose: str = field(default="Roll", compare=False)
    mount: str = field(default="", compare=False)
    note: str = field(default="", compare=False)  # shown, but no part of the identity: "Smuggler 3 + Force 3"
    telltale_name: str = field(default="marked die", compare=False)
    to: Audience = field(default=EVERYONE, compare=False)


Throw: TypeAlias = Roll | tuple[Roll, ...]
"""One roll, or several that add up, as a team's do."""


def rolls_of(throw: Throw) -> tuple[Roll, ...]:
    return throw if isinstance(throw, tuple) else (throw,)
