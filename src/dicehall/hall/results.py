"""A finished game's result screen, as one seat reads it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from dicehall.analysis.review.rollers import rank_of
from dicehall.engine.display.cues import Cue, CueKind
from dicehall.engine.display.events import Event, Rolled, Tone
from dicehall.engine.display.views import Card, Grid, Group
from dicehall.engine.play.rules import Result
from dicehall.hall.catalogue import game_info
from dicehall.hall.chair import Chair, Snapshot
from dicehall.hall.people.opponents import level_of, next_levels
from dicehall.hall.summary import Kind
from dicehall.text import counted

REMATCH_OPENED = "A rematch has begun, with the same seats and new dice."

_MOST_EVENTS = 3000
"""A longer log is not counted up."""

_MOST_NAMED = 4


@dataclass(frozen=True)
class GameResult:
    """`figures` has a column for each side. `survivors` says who is out and how, and what the rest have left.

    It was `opposed` if it had two sides. `again` is what to call playing again, where that can be done,
    and `levels` are as in `next_levels`.
    """

    headline: str
    text: str
    won: bool = False
    length: str = ""
    survivors: str = ""
    figures: Grid | None = None
    opposed: bool = False
    again: str = ""
    levels: tuple[tuple[str, str], ...] = ()


def result_of(chair: Chair, table: Snapshot) -> GameResult:
    summary, ending = table.summary, table.ending
    assert ending
    if (career := chair.career()) and (end := career.story.ending):
        return GameResult(end.title, end.text, career.verdict == "Won", counted(len(career.fights), "fight"))
    if summary.called_off or summary.kind is not Kind.GAME:
        return GameResult("Called off" if summary.called_off else "Finished", ending.text)
    side = table.place.side if table.place else None
    sides = _sides(table)
    events = chair.log(0, table.last_event + 1, _MOST_EVENTS)
    level = level_of(game_info(summary.game), table.places, {one.id: one.player for one in table.places})
    length = counted(summary.turns, "action" if table.scene else "turn")
    joining = any(event.tone is Tone.REFEREE and event.text == REMATCH_OPENED for event in events)
    again = "Join the rematch" if joining else "Rematch" if len(sides) == 2 else "Play again"
    return GameResult(
        _headline(ending.result, side, sides),
        ending.text,
        side is not None and ending.result is Result.WIN,
        f"{length} against the {level} bot" if level else length,
        _survivors([card for group in sides for card in group.cards]),
        _figures(sides, [event for event in events if not event.undone and len(events) < _MOST_EVENTS]),
        len(sides) == 2,
        "" if summary.campaign else again,
        () if summary.campaign or joining else tuple(next_levels(level).items()),
    )


def _sides(table: Snapshot) -> list[Group]:
    """One group for each side that has cards."""
    parts = ([group for group in table.view.groups if group.side == side and group.cards] for side in (0, 1))
    return [
        Group(groups[0].title, tuple(card for group in groups for card in group.cards), groups[0].side)
        for groups in parts
        if groups
    ]


def _headline(result: Result, side: int | None, sides: Sequence[Group]) -> str:
    if result is Result.DRAW:
        return "A draw" if len(sides) == 2 else "The end"
    if side is None:
        return "The end"
    return "Victory" if result is Result.WIN else "Defeat"


def _survivors(cards: Sequence[Card]) -> str:
    lists = {
        "Out": [_with_fate(card) for card in cards if card.out],
        "Still standing": [_with_meter(card) for card in cards if not card.out],
    }
    return " ".join(f"{heading}: {_first_few(named)}." for heading, named in lists.items() if named)


def _first_few(named: Sequence[str]) -> str:
    more = len(named[_MOST_NAMED:])
    return ", ".join(named[:_MOST_NAMED]) + (f" and {more} more" if more else "")


def _with_fate(card: Card) -> str:
    fate = next((tag.text for tag in card.tags if tag.text != "out"), "")
    return f"{card.title} ({fate})" if fate else card.title


def _with_meter(card: Card) -> str:
    meters = [meter for meter in card.meters if meter.full and not meter.rising]
    if not meters:
        return card.title
    worst = min(meters, key=lambda meter: meter.value / meter.full)
    return f"{card.title} ({worst.label} {worst.value} of {worst.full})"


def _figures(sides: Sequence[Group], events: Sequence[Event]) -> Grid | None:
    rows = tuple(_rows(sides, events))
    return Grid("The figures", ("", *(group.title for group in sides)), rows) if rows else None


def _rows(sides: Sequence[Group], events: Sequence[Event]) -> Iterator[tuple[str, ...]]:
    """A game whose lines have no cues has fewer."""
    cues = [cue for event in events for cue in event.cues]
    rolls = [event.roll for event in events if event.roll]
    # A roll on a chart has no number to beat, and is no better for being high.
    tests = {cue.roll for cue in cues if cue.needs is not None}
    counts: dict[str, Callable[[set[str]], str]] = {
        "Attacks that hit": lambda ids: _share(cues, CueKind.SHOT, ids),
        "Rolls that succeeded": lambda ids: _share(cues, CueKind.ROLL, ids),
        "Luck (50% is par)": lambda ids: _luck(
            roll for roll in rolls if roll.by in ids and roll.identity in tests
        ),
    }
    if any(len(group.cards) > 1 for group in sides):
        yield "Standing", *(f"{sum(not c.out for c in group.cards)} of {len(group.cards)}" for group in sides)
    for label, count in counts.items():
        cells = [count({card.id for card in group.cards}) for group in sides]
        if any(cells):
            yield label, *(cell or "none" for cell in cells)


def _luck(rolls: Iterable[Rolled]) -> str:
    """The share of like rolls that these beat, on average."""
    ranks = [rank for rank in map(rank_of, rolls) if rank is not None]
    return f"{fmean(ranks):.0%}" if ranks else ""


def _share(cues: Sequence[Cue], kind: CueKind, units: set[str]) -> str:
    tries = [cue.made for cue in cues if cue.kind is kind and cue.unit in units and cue.made is not None]
    return f"{sum(tries)} of {len(tries)}" if tries else ""
