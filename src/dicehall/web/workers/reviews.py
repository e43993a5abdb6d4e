"""A game's review, from the store or else from a worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from fastapi import Query

from dicehall.analysis.review.results import Review
from dicehall.errors import BadInput
from dicehall.hall.reviews.kept import kept_review, review_and_keep
from dicehall.web.request.visitor import Visitor
from dicehall.web.security.limits import Busy
from dicehall.web.security.time_limits import on_the_clock
from dicehall.web.workers.crew import Overran

REVIEW_SECONDS = 90.0
"""Tunnels give up on an answer at about 100."""

Fight = Annotated[
    int | None, Query(ge=1, le=10_000, description="Which of a scene's fights. By default, the last.")
]

_under_way: dict[tuple[str, int | None], object] = {}


def reviewed(visitor: Visitor, match_id: str, fight: int | None) -> Review:
    """The caller has checked that the visitor sits at this table."""
    site = visitor.site
    if kept := kept_review(site.hall, match_id, fight):
        return kept
    with _alone(match_id, fight), site.simulations.held():
        site.workers.wait_until_warm()
        try:
            with on_the_clock(visitor):
                return site.workers.slow(site.hall, partial(review_and_keep, match_id, fight), REVIEW_SECONDS)
        except Overran:
            advice = f"Its host can run: dicehall review {match_id}"
            raise BadInput(f"This game is too much for the server to review just now. {advice}") from None


@contextmanager
def _alone(match_id: str, fight: int | None) -> Iterator[None]:
    """Both players ask as a game ends, and one worker's answer serves them both."""
    key, mine = (match_id, fight), object()
    if _under_way.setdefault(key, mine) is not mine:
        raise Busy("This review is being worked out. Try again in a moment.")
    try:
        yield
    finally:
        del _under_way[key]
