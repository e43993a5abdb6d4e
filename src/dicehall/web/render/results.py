"""A finished game's result and its picture, kept so that a link that many fetch costs little."""

import hashlib

from fastapi import Response

from dicehall.caches import remembered
from dicehall.engine.play.seats import SPECTATOR
from dicehall.hall.sharing.public_copy import public_copy
from dicehall.hall.sharing.results import GameResult, result_of
from dicehall.web.site import Site

_RESULT_BYTES = 20_000


def result_at(site: Site, match_id: str) -> GameResult:
    return _result(site, match_id, site.hall.summary(match_id).seen_by(SPECTATOR).stamp)


@remembered(4, lambda result: _RESULT_BYTES)
def _result(site: Site, match_id: str, stamp: int) -> GameResult:
    with site.records.held(), public_copy(site.hall, match_id) as copy:
        return result_of(copy.match)


def edition(result: GameResult) -> str:
    """It changes when the picture does."""
    return hashlib.sha256(repr(result).encode()).hexdigest()[:16]


def picture_response(result: GameResult) -> Response:
    from dicehall.hall.sharing.picture import result_picture  # Pillow is slow to import

    return Response(result_picture(result), media_type="image/png")
