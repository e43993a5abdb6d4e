"""Which records are finished games, and which of those were fights."""

from collections.abc import Iterable

from dicehall.engine.play.seats import Seat
from dicehall.errors import BadInput
from dicehall.hall.chair import Place
from dicehall.hall.service import Hall
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Kind, Summary


def is_finished_game(summary: Summary) -> bool:
    return summary.kind is Kind.GAME and bool(summary.outcome) and not summary.called_off


def must_be_finished(summary: Summary, done: str) -> None:
    """`done` ends the refusal: `shared`."""
    if summary.kind is not Kind.GAME:
        raise BadInput(f"Only a game can be {done}, and this is a {summary.kind}.")
    if summary.called_off:
        raise BadInput(f"This game was called off, so it cannot be {done}.")
    if not summary.outcome:
        raise BadInput(f"This game is still being played. It can be {done} once it is over.")


def ending_of(hall: Hall, match_id: str) -> str:
    """`ID/STEP`, or nothing while it is played. After an undo, the next ending has another number."""
    if not is_finished_game(hall.summary(match_id)):
        return ""
    last = next(step for step in Store(hall.database).steps(match_id) if not step.undone)
    return f"{match_id}/{last.number}"


def has_two_sides(seats: Iterable[Seat | Place]) -> bool:
    return {seat.side for seat in seats} >= {0, 1}
