"""The log as things done: each line with the rolls that it tells of."""

from collections.abc import Iterable
from dataclasses import dataclass

from dicehall.engine.display.events import Event


@dataclass(frozen=True)
class Told:
    """A `line` and its `rolls`. Rolls that no line has told of yet have none."""

    line: Event | None
    rolls: tuple[Event, ...] = ()


def with_rolls(events: Iterable[Event]) -> list[Told]:
    """A roll goes with the line whose cue names it, or else with the next line of its step."""
    listed = list(events)
    named = {(event.step, cue.roll) for event in listed for cue in event.cues if cue.roll}
    kept: dict[tuple[int, str], Event] = {}
    loose: list[Event] = []
    found: list[Told] = []
    for event in listed:
        if event.roll and (event.step, event.roll.identity) in named:
            kept[event.step, event.roll.identity] = event
            continue
        if loose and (loose[-1].step != event.step or not event.step):
            found.append(Told(None, tuple(loose)))
            loose = []
        if event.roll:
            loose.append(event)
            continue
        own = (kept.pop((event.step, cue.roll), None) for cue in event.cues)
        found.append(Told(event, (*loose, *filter(None, own))))
        loose = []
    if left := (*kept.values(), *loose):
        found.append(Told(None, left))
    return found
