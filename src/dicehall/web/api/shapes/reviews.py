"""A review, with the keys of `dicehall review --json`."""

from dicehall.analysis.review.results import Method
from dicehall.web.api.shapes import Shown


class BySide(Shown):
    first: float
    second: float


class LuckParts(Shown):
    dice: float
    guesses: float
    """How sealed orders met."""
    outside: float
    """The referee's doing, and whatever could not be judged."""


class ReviewedTurn(Shown):
    frame: int
    """Its step in the replay."""
    title: str
    chance: float
    """The score that it left."""
    error: float
    luck: float
    luck_parts: LuckParts
    losses: BySide
    """What each side's orders cost that side."""
    text: str


class Mistake(Shown):
    frame: int
    title: str
    given: str
    better: str
    cost: float
    error: float


class ReviewedSide(Shown):
    name: str
    loss: float
    error: float
    mistakes: list[Mistake]
    """Worst first."""
    blameless: bool
    """No other orders would have bettered its chances."""
    verdict: str
    advice: str


class Roller(Shown):
    name: str
    rolls: int
    rank: float
    """The share of like rolls that theirs beat."""
    text: str


class Review(Shown):
    """A score is the first side's: 1 for a win and a half for a draw. An `error` is a margin of 95%.

    `start` + `luck` + both `choices` = `end`.
    """

    title: str
    method: Method
    start: float
    error: float
    luck: float
    luck_parts: LuckParts
    choices: BySide
    end: float
    summary: str
    turns: list[ReviewedTurn]
    turning_points: list[ReviewedTurn]
    sides: dict[str, ReviewedSide]
    """`first` and `second`, unless it is unscored."""
    rollers: list[Roller]
    notes: list[str]
    start_frame: int
    fight: int
    fights: int
