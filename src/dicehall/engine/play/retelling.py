"""A turn that was stored part-way may have been told in more or fewer lines than the rules now tell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dicehall.engine.display.events import Event
from dicehall.engine.play.runs import Run


@dataclass(frozen=True)
class Retold:
    """Among the events that the turn of this `step` now tells, the `places` of those that the log has."""

    step: int
    places: frozenset[int]

    def untold(self, events: Sequence[Event]) -> list[Event]:
        return [event for place, event in enumerate(events) if place not in self.places]


def retold(run: Run[Any]) -> Retold | None:
    """For the first run of a stored turn. Nothing, if its count of the events `shown` still holds.

    Rolls are known by identity. Lines are not, so any that the log has are taken to tell of all that had
    happened where the turn stopped. If the rules now go further, the lines can only be counted.
    """
    turn, events = run.turn, run.table.events
    if not turn.shown or (run.stood_still and len(events) == turn.shown):
        return None
    rolls = (place for place, event in enumerate(events) if event.roll and event.roll.identity in turn.rolls)
    lines = [place for place, event in enumerate(events) if not event.roll]
    logged = max(turn.shown - len(turn.rolls), 0)
    return Retold(turn.step, frozenset((*rolls, *(lines if logged and run.stood_still else lines[:logged]))))
