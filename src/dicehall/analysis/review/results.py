"""What a review finds. A score is the first side's: 1 for a win, a half for a draw and 0 for a loss.

An `error` is the margin of 95% on a sampled figure. A `frame` is a frame's number in the game's replay.
"""

from dataclasses import dataclass
from enum import StrEnum


class Method(StrEnum):
    EXACT = "exact"
    SAMPLED = "sampled"
    UNSCORED = "unscored"  # there was no fight between two sides, so only the `rollers` mean anything


@dataclass(frozen=True)
class Luck:
    """All that moved the score and was not a judged choice.

    `guesses` is how sealed orders met. `outside` is the referee's doing, and turns that could not be read.
    """

    dice: float = 0.0
    guesses: float = 0.0
    outside: float = 0.0

    @property
    def total(self) -> float:
        return self.dice + self.guesses + self.outside

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(self.dice + other.dice, self.guesses + other.guesses, self.outside + other.outside)


@dataclass(frozen=True)
class Turn:
    """A turn, or an edit by the referee. It leaves the score at `chance`, having moved it by `swing`.

    `losses` are what each side's orders cost that side, and are never negative. `text` says it in words.
    """

    frame: int
    title: str
    chance: float
    error: float
    luck: Luck
    losses: tuple[float, float]
    text: str = ""

    @property
    def swing(self) -> float:
        return self.luck.total - self.losses[0] + self.losses[1]


@dataclass(frozen=True)
class Mistake:
    """Orders that cost their side. To try them again, play on from the frame before `frame`."""

    frame: int
    title: str
    given: str
    better: str
    cost: float
    error: float


@dataclass(frozen=True)
class SideReview:
    """`loss` is what its orders cost it in all, and `mistakes` are the costliest, worst first.

    It is `blameless` if no other orders would have bettered its chances. The `verdict` names the side,
    and `advice` is the same said to its player.
    """

    name: str
    loss: float
    error: float
    mistakes: tuple[Mistake, ...]
    blameless: bool
    verdict: str
    advice: str


@dataclass(frozen=True)
class Roller:
    """How somebody's open rolls fell. `rank` is the share of like rolls that theirs beat: a half is par."""

    name: str
    rolls: int
    rank: float
    text: str


@dataclass(frozen=True)
class Review:
    """`start` + `luck.total` + both `choices` = `end`. `error` is that of `start`.

    `turning_points` are some of the `turns`, in order. `notes` say how it was worked out and what it leaves
    out. A scene may hold several `fights`, of which this is number `fight`, counted from 1.
    """

    title: str
    method: Method
    start: float
    error: float
    end: float
    turns: tuple[Turn, ...]
    turning_points: tuple[Turn, ...]
    sides: tuple[SideReview, ...]
    summary: str
    notes: tuple[str, ...] = ()
    rollers: tuple[Roller, ...] = ()
    start_frame: int = 0
    fight: int = 1
    fights: int = 1

    @property
    def luck(self) -> Luck:
        return sum((turn.luck for turn in self.turns), Luck())

    @property
    def choices(self) -> tuple[float, float]:
        """How each side's orders moved the score: the first's down, and the second's up."""
        return 0.0 - sum(turn.losses[0] for turn in self.turns), sum(t.losses[1] for t in self.turns) + 0.0
