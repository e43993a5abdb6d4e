"""The log as things done: each line with the rolls that it tells of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dicehall.engine.display.cues import Cue
from dicehall.engine.display.events import Event, Rolled
from dicehall.text import counted

FEW_ROLLS = 3
"""The totals of no more rolls than this stand beside their line."""

BOOKKEEPER = "headquarters"
"""The id of the roller whose dice only keep a campaign's books. Their totals never stand beside a line."""


@dataclass(frozen=True)
class Check:
    """The `event` of a `roll`, with the total that it `needs` and whether it was `made`, if a cue says."""

    event: Event
    roll: Rolled
    needs: int | None = None
    made: bool | None = None

    @property
    def against(self) -> str:
        """`, needing 20`, to follow the roll's result."""
        return "" if self.needs is None else f", needing {self.needs}"

    def __str__(self) -> str:
        return f"{self.roll}{self.against}"


@dataclass(frozen=True)
class Told:
    """A `line` and its `rolls`. Rolls that no line has told of yet have none."""

    line: Event | None
    rolls: tuple[Event, ...] = ()

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.rolls, self.line) if self.line else self.rolls

    @property
    def checks(self) -> list[Check]:
        return [
            Check(event, roll, cue.needs, cue.made) if cue else Check(event, roll)
            for event, roll, cue in self._cued()
        ]

    @property
    def working(self) -> list[str]:
        return self.line.working.splitlines() if self.line else []

    @property
    def is_bookkeeping(self) -> bool:
        return all(event.roll and event.roll.by == BOOKKEEPER for event in self.rolls)

    @property
    def totals(self) -> str:
        """`Speed 20, Speed 19` or `7 rolls`: those that the line has no cue for, and so may not mention."""
        rolls = [roll for _, roll, cue in self._cued() if not cue and roll.by != BOOKKEEPER]
        if len(rolls) > FEW_ROLLS:
            return counted(len(rolls), "roll")
        return ", ".join(f"{roll.purpose} {roll.result}" for roll in rolls)

    def _cued(self) -> Iterator[tuple[Event, Rolled, Cue | None]]:
        cues = {cue.roll: cue for cue in self.line.cues if cue.roll} if self.line else {}
        for event in self.rolls:
            if roll := event.roll:
                yield event, roll, cues.get(roll.identity) if cues else None


def with_rolls(events: Iterable[Event]) -> list[Told]:
    """A roll goes with the line whose cue names it, or else with the next line of its step.

    Every event is in the result exactly once, whatever the cues say.
    """
    listed = list(events)
    named = {(event.step, cue.roll) for event in listed for cue in event.cues if cue.roll}
    kept: dict[tuple[int, str], Event] = {}
    loose: list[Event] = []
    found: list[Told] = []
    for event in listed:
        if named and event.roll and (key := (event.step, event.roll.identity)) in named and key not in kept:
            kept[key] = event
            continue
        if loose and (loose[-1].step != event.step or not event.step or event.post):
            found.append(Told(None, tuple(loose)))
            loose = []
        if event.roll:
            loose.append(event)
            continue
        own = () if event.post else (kept.pop((event.step, cue.roll), None) for cue in event.cues)
        found.append(Told(event, _in_order(*loose, *filter(None, own))))
        loose = []
    if left := _in_order(*kept.values(), *loose):
        found.append(Told(None, left))
    return found


def _in_order(*rolls: Event) -> tuple[Event, ...]:
    return tuple(sorted(rolls, key=lambda event: event.number))
