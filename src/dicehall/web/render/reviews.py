"""Lay out a review as one side reads it. Lengths are percentages, so the charts fit any screen."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from dicehall.analysis.review.results import Review, Turn
from dicehall.analysis.review.wording import whose_of
from dicehall.hall.odds.histograms import round_step
from dicehall.hall.reviews.points import in_points, points

_MOST_TICKS = 8


@dataclass(frozen=True)
class Moment:
    """The start or a turn. `chance`, `error` and `swing` are points, and `mark` numbers a turning point."""

    frame: int
    title: str
    text: str
    chance: int
    error: int
    swing: int
    x: float
    y: float
    tick: str
    mark: int
    blunders: tuple[int, ...]


@dataclass(frozen=True)
class Course:
    """`line` and `band` are the points of a polyline and a polygon."""

    moments: tuple[Moment, ...]
    line: str
    band: str

    @property
    def stride(self) -> float:
        return 100 / max(len(self.moments) - 1, 1)


@dataclass(frozen=True)
class Term:
    """One line of the sum: a `level` such as the start, or else a change. `side` is whose orders it was."""

    label: str
    points: int
    left: float
    width: float
    level: bool = False
    side: int | None = None
    error: int = 0


@dataclass(frozen=True)
class Reading:
    """A review from this `side`, which is the reader's `own` or else only the first."""

    review: Review
    side: int
    own: bool

    @property
    def sides(self) -> tuple[int, int]:
        return self.side, 1 - self.side

    def whose(self, side: int) -> str:
        return "Your" if self.own and side == self.side else whose_of(self.review.sides[side].name)

    def verdict(self, side: int) -> str:
        judged = self.review.sides[side]
        return judged.advice if self.own and side == self.side else judged.verdict

    @property
    def headline(self) -> str:
        return self.verdict(self.side) if self.review.sides else self.review.summary

    def _chance(self, score: float) -> float:
        return 1 - score if self.side else score

    def _change(self, change: float) -> int:
        return points(-change if self.side else change)

    @property
    def course(self) -> Course:
        review = self.review
        marks = {turn.frame: number for number, turn in enumerate(review.turning_points, 1)}
        turns: list[Turn | None] = [None, *review.turns]
        chances = [self._chance(turn.chance if turn else review.start) for turn in turns]
        errors = [turn.error if turn else review.error for turn in turns]
        xs = [round(100 * place / max(len(turns) - 1, 1), 2) for place in range(len(turns))]
        every = round_step(len(turns) / _MOST_TICKS)

        def moment(place: int, turn: Turn | None) -> Moment:
            frame = turn.frame if turn else review.start_frame
            number = turn.title.rpartition(" ")[2] if turn else "Start"
            erred = (s for s in self.sides if any(one.frame == frame for one in review.sides[s].mistakes))
            return Moment(
                frame,
                turn.title if turn else "The start",
                turn.text if turn else "",
                points(chances[place]),
                points(errors[place]),
                points(chances[place]) - points(chances[max(place - 1, 0)]),
                xs[place],
                _y(chances[place]),
                number if place % every == 0 and (number.isdecimal() or not turn) else "",
                marks.get(frame, 0),
                tuple(erred),
            )

        def line(way: int) -> list[str]:
            return [f"{x},{_y(c + way * e)}" for x, c, e in zip(xs, chances, errors, strict=True)]

        band = " ".join([*line(1), *reversed(line(-1))]) if any(errors) else ""
        return Course(tuple(moment(*pair) for pair in enumerate(turns)), " ".join(line(0)), band)

    @property
    def terms(self) -> tuple[Term, ...]:
        review = self.review
        start, *changes, end = in_points(review, self.side)
        levels = list(accumulate([start, *changes]))
        low, high = min(0, *levels), max(100, *levels)

        def bar(one: int, other: int) -> tuple[float, float]:
            scale = 100 / (high - low)
            return round((min(one, other) - low) * scale, 2), round(abs(other - one) * scale, 2)

        luck, *chosen = pairwise(levels)
        return (
            Term("At the start", start, *bar(0, start), level=True, error=points(review.error)),
            Term("Luck", luck[1] - luck[0], *bar(*luck)),
            *(
                Term(
                    f"{self.whose(s)} orders", b - a, *bar(a, b), side=s, error=points(review.sides[s].error)
                )
                for s, (a, b) in zip(self.sides, chosen, strict=True)
            ),
            Term("At the end", end, *bar(0, end), level=True),
        )

    @property
    def adds_up(self) -> bool:
        *parts, end = in_points(self.review, self.side)
        return sum(parts) == end

    @property
    def kinds_of_luck(self) -> list[tuple[str, int]]:
        """Nothing, if it was all dice."""
        luck = self.review.luck
        others = (("how sealed orders met", luck.guesses), ("the referee, or not judged", luck.outside))
        kinds = [(label, change) for label, part in others if (change := self._change(part))]
        return kinds and [("dice", self._change(luck.dice)), *kinds]


def _y(chance: float) -> float:
    return round(100 * (1 - min(1.0, max(0.0, chance))), 2)
