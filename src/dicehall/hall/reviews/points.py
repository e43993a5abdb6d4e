"""A review's sum in whole points of a hundred, as one side reads it."""

from typing import NamedTuple

from dicehall.analysis.review.results import Review


class Points(NamedTuple):
    """Each is rounded alone, as in the review's sentences, so their sum may be off by a point."""

    start: int
    luck: int
    own_orders: int
    other_orders: int
    end: int


def points(score: float) -> int:
    return round(100 * score)


def in_points(review: Review, side: int = 0) -> Points:
    start, end = (points(1 - score if side else score) for score in (review.start, review.end))
    changes = (review.luck.total, review.choices[side], review.choices[1 - side])
    luck, own, other = (points(-change if side else change) for change in changes)
    return Points(start, luck, own, other, end)
