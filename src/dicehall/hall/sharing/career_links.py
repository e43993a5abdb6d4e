"""The link that lets anybody read a career's story. It follows the career until it is taken back."""

import secrets

from dicehall.errors import NotAllowed, NotFound
from dicehall.hall.campaigns.careers import must_be_career
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.chair import Chair
from dicehall.hall.service import Hall
from dicehall.hall.sharing.links import WATCH_PATH, may_share

CAREER_PATH = f"{WATCH_PATH}/career"

_CAREERS, _TOKENS = "shared-careers", "career-tokens"


def career_link(origin: str, token: str) -> str:
    return f"{origin.rstrip('/')}{CAREER_PATH}/{token}"


def shared_token(hall: Hall, match_id: str) -> str | None:
    return hall.memos.get(_TOKENS, match_id)


def share(hall: Hall, chair: Chair) -> str:
    """The career's token, made on first asking."""
    _check(chair)
    with hall.database.writing():
        token = hall.memos.claim(_TOKENS, chair.match_id, secrets.token_urlsafe(16), chair.match_id)
        hall.memos.put(_CAREERS, token, chair.match_id, chair.match_id)
    return token


def take_back(hall: Hall, chair: Chair) -> None:
    _check(chair)
    with hall.database.writing():
        if token := shared_token(hall, chair.match_id):
            hall.memos.remove(_TOKENS, chair.match_id)
            hall.memos.remove(_CAREERS, token)


def _check(chair: Chair) -> None:
    must_be_career(chair)
    if not may_share(chair):
        raise NotAllowed("Only a career's players and its referee may make its link or take it back.")


def shared_career(hall: Hall, token: str) -> CareerRecord:
    """As a spectator knows it."""
    closed = NotFound("This link shows no career. It may have been taken back, or its career deleted.")
    if not (token.isascii() and (match_id := hall.memos.get(_CAREERS, token))):
        raise closed
    try:
        return must_be_career(hall.chair(match_id))
    except NotFound:
        raise closed from None
