"""The link that lets anybody watch a finished game.

It is for one ending. An undo therefore closes it for good, and what is played afterwards is not given away.
"""

import secrets

from dicehall.engine.play.seats import SPECTATOR
from dicehall.errors import NotAllowed, NotFound
from dicehall.hall.chair import Chair
from dicehall.hall.records.finished import ending_of, must_be_finished
from dicehall.hall.service import Hall
from dicehall.hall.summary import Summary

WATCH_PATH = "/watch"

_ENDINGS, _TOKENS = "shared-endings", "shared-tokens"
_CLOSED = "This link shows no game. It may have been taken back, or its game reopened or deleted."


def watch_link(origin: str, token: str) -> str:
    return f"{origin.rstrip('/')}{WATCH_PATH}/{token}"


def may_share(chair: Chair) -> bool:
    return chair.seat != SPECTATOR


def shared_token(hall: Hall, match_id: str) -> str | None:
    """If the game is shared as it now stands."""
    token = hall.memos.get(_TOKENS, match_id)
    return token if token and hall.memos.get(_ENDINGS, token) == ending_of(hall, match_id) else None


def share(hall: Hall, chair: Chair) -> str:
    """The game's token, made on first asking."""
    match_id = chair.match_id
    with hall.database.writing():
        must_be_finished(hall.summary(match_id), "shared")
        if token := shared_token(hall, match_id):
            return token
        take_back(hall, chair)
        token = secrets.token_urlsafe(16)
        hall.memos.put(_TOKENS, match_id, token, match_id)
        hall.memos.put(_ENDINGS, token, ending_of(hall, match_id), match_id)
    return token


def take_back(hall: Hall, chair: Chair) -> None:
    """Any player may, whoever made the link."""
    if not may_share(chair):
        raise NotAllowed("Only a game's players and its referee may make its link or take it back.")
    with hall.database.writing():
        if token := hall.memos.get(_TOKENS, chair.match_id):
            hall.memos.remove(_TOKENS, chair.match_id)
            hall.memos.remove(_ENDINGS, token)


def shared_game(hall: Hall, token: str) -> Summary:
    """As a spectator knows it. Within `Database.reading`, it stays finished while it is read."""
    ending = hall.memos.get(_ENDINGS, token) if token.isascii() else None
    match_id = (ending or "").partition("/")[0]
    if not ending or ending != ending_of(hall, match_id):
        raise NotFound(_CLOSED)
    return hall.summary(match_id).seen_by(SPECTATOR)
