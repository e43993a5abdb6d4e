"""A review takes seconds, so each is kept with its game for as long as that ending stands."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

from dicehall.analysis.review.results import Review
from dicehall.engine.play.record import codec, from_json
from dicehall.errors import BadInput, Stale, StoreError
from dicehall.hall.records.finished import ending_of
from dicehall.hall.reviews.service import refusal, review
from dicehall.hall.service import Hall

_TOPIC = "kept-reviews"


@dataclass(frozen=True)
class _Kept:
    """Another `release` may judge otherwise."""

    ending: str
    release: str
    review: Review


def kept_review(hall: Hall, match_id: str, fight: int | None = None) -> Review | None:
    """It refuses a game that can have none."""
    if why := refusal(hall.summary(match_id)):
        raise BadInput(why)
    with suppress(StoreError):  # one that cannot be read is made again
        if text := hall.memos.get(_TOPIC, _key(match_id, fight)):
            kept = from_json(_Kept, text)
            if (kept.ending, kept.release) == (ending_of(hall, match_id), _release()):
                return kept.review
    return None


def review_and_keep(match_id: str, fight: int | None, hall: Hall) -> Review:
    ending, made = ending_of(hall, match_id), review(hall, match_id, fight)
    with hall.database.writing():
        if ending_of(hall, match_id) != ending:
            raise Stale("The game was reopened while it was being reviewed.")
        kept = codec(_Kept).dump_json(_Kept(ending, _release(), made)).decode()
        hall.memos.put(_TOPIC, _key(match_id, fight), kept, match_id)
    return made


def _key(match_id: str, fight: int | None) -> str:
    return f"{match_id}/{fight or 'last'}"


@cache
def _release() -> str:
    return version("dicehall")
