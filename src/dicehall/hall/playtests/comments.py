"""What a playtest's players thought of the rules: one comment for each seat, kept with its game."""

from dataclasses import dataclass

from dicehall.engine.play.seats import REFEREE
from dicehall.errors import BadInput, NotAllowed
from dicehall.hall.chair import Chair
from dicehall.hall.playtests.played import Played, is_finished, read_game
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind
from dicehall.text import plain, within

MAX_COMMENT = 2_000

_TOPIC = "playtest-comments:"


@dataclass(frozen=True)
class Comment:
    seat: str
    by: str
    text: str


def playtest_at(hall: Hall, match_id: str) -> Played:
    """It refuses a table that is no playtest, with the reason."""
    summary = hall.summary(match_id)
    if summary.practice:
        raise BadInput("A practice game is no playtest.")
    played = read_game(hall, match_id) if summary.kind is Kind.GAME else None
    if played is None:
        raise BadInput("Only a game that was played under a variant is a playtest.")
    if not is_finished(summary):
        raise BadInput("A game is a playtest once it has been played to its end.")
    if not played.people:
        raise BadInput("No player gave an order in this game, so it is no playtest.")
    return played


def voices(played: Played) -> dict[str, str]:
    """Who may comment, by seat."""
    return {**played.people, REFEREE: "The referee"}


def comments_on(hall: Hall, match_id: str, played: Played) -> tuple[Comment, ...]:
    said = hall.memos.all(_TOPIC + match_id)
    return tuple(Comment(seat, name, said[seat]) for seat, name in voices(played).items() if seat in said)


def leave_comment(hall: Hall, chair: Chair, text: str) -> bool:
    """It replaces the seat's last. An empty one only takes that back, and gives False."""
    if chair.seat not in voices(playtest_at(hall, chair.match_id)):
        raise NotAllowed("Only this game's players and its referee may comment on its rules.")
    text, topic = within(plain(text).strip(), MAX_COMMENT, "A comment"), _TOPIC + chair.match_id
    if text:
        hall.memos.put(topic, chair.seat, text, chair.match_id)
    else:
        hall.memos.remove(topic, chair.seat)
    return bool(text)
