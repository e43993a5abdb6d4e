"""A review's sum in whole points of a hundred, as one side reads it."""

from typing import NamedTuple

from dicehall.analysis.review.results import Review


class Points(NamedTuple):
    """The first four add up to the `end`, since luck takes up the rounding."""

    start: int
    luck: int
    own_orders: int
    other_orders: int
    end: int


def points(score: float) -> int:
    return round(100 * score)


def in_points(review: Review, side: int = 0) -> Points:
    start, end = (points(1 - score if side else score) for score in (review.start, review.end))
    own, other = (points(review.choices[whose] * (-1 if side else 1)) for whose in (side, 1 - side))
    return Points(start, end - start - own - other, own, other, end)
