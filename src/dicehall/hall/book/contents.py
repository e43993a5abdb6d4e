"""What goes in the book of a campaign or a game, for one reader, read from the store as it is wanted."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, groupby
from typing import TypeAlias

from dicehall.engine.display.events import Event, Tone
from dicehall.engine.display.told import Told
from dicehall.engine.display.views import Card, Meter
from dicehall.engine.play.record import StepKind
from dicehall.engine.play.seats import SPECTATOR
from dicehall.errors import NotFound
from dicehall.hall.book.readers import BookReader
from dicehall.hall.catalogue import game_info
from dicehall.hall.posts.logged import LoggedPost, is_inline_roll, post_finder
from dicehall.hall.posts.pictures.service import Pictures
from dicehall.hall.posts.reading import read
from dicehall.hall.posts.records import stored_writings
from dicehall.hall.posts.store import LAST, PostStore
from dicehall.hall.posts.stored import STORY, Thread
from dicehall.hall.records.log_windows import LONGEST_TURN
from dicehall.hall.records.turn_log import log_sections
from dicehall.hall.service import Hall
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Kind, Summary
from dicehall.text import listed

_BATCH = 100


@dataclass(frozen=True)
class Heading:
    """Within a chapter. A turn's has its `summary`."""

    text: str
    summary: str = ""


Entry: TypeAlias = Heading | Told | LoggedPost


@dataclass(frozen=True)
class Chapter:
    """`label` is such as `Scene 2`, and `note` may say who reads it."""

    title: str
    label: str = ""
    note: str = ""
    scene: bool = True


class Book:
    """Use it while `Database.reading`. It is of the whole campaign, unless its reader has only one game."""

    def __init__(self, hall: Hall, reader: BookReader) -> None:
        self._hall, self._reader = hall, reader.readership
        self._store, self._posts = Store(hall.database), PostStore(hall.database)
        self.summary = hall.summary(self._reader.match or self._reader.home).seen_by(*self._reader.seats)
        self.game = game_info(self.summary.game)
        self.reader_name = reader.name
        self._is_campaign = self.summary.kind is Kind.CAMPAIGN
        self._games = hall.campaign_games(self.summary.id) if self._is_campaign else [self.summary]
        readable = [one for one in self._posts.threads(self._reader.home) if self._reader.among(one.to)]
        self._pictures = Pictures(hall.database, self._reader, lambda: [one.id for one in readable])
        self._threads = [one for one in readable if one.id != STORY and next(self._thread(one), None)]
        self.chapters = [
            *([Chapter("The beginning")] if self._is_campaign else []),
            *(self._chapter(number, game) for number, game in enumerate(self._games, 1)),
            *(Chapter(thread.title, "Thread", _readers(thread), False) for thread in self._threads),
        ]

    def contents(self) -> Iterator[tuple[Chapter, Iterator[Entry]]]:
        """Each of `chapters` with what is in it. Read one to its end before taking the next."""
        told = self._campaign() if self._is_campaign else map(self._log, self._games)
        return zip(self.chapters, chain(told, map(self._thread, self._threads)), strict=True)

    def sheets(self) -> list[Card]:
        """The members as they stand. A lone game, and an onlooker, have the cards on the table instead."""
        seats = self._reader.seats
        if self._is_campaign and seats != (SPECTATOR,):
            return [sheet.card for sheet in self._hall.campaign_sheets(self.summary.id)]
        view = self._hall.chair(self.summary.id, seats[0]).snapshot().view
        return [card for group in view.groups for card in group.cards]

    def picture(self, picture_id: str) -> bytes | None:
        """A WebP file, unless it has been removed."""
        try:
            return self._pictures.get(picture_id)
        except NotFound:
            return None

    def _chapter(self, number: int, game: Summary) -> Chapter:
        label = f"{'Scene' if game.scene else 'Battle'} {number}" if self._is_campaign else ""
        return Chapter(game.title, label, "" if game.outcome else "Still in play.", game.scene)

    def _campaign(self) -> Iterator[Iterator[Entry]]:
        """What was done between two games closes the chapter of the first."""
        between = groupby(self._between_games(), lambda pair: pair[0])
        after, run = next(between, (None, iter(())))
        for number, game in enumerate((None, *self._games)):
            own = self._entries(self.summary, (event for _, event in run)) if after == number else iter(())
            yield chain(self._log(game), _headed("Afterwards", own)) if game else own
            if after == number:
                after, run = next(between, (None, iter(())))

    def _between_games(self) -> Iterator[tuple[int, Event]]:
        """The campaign's own log, each event with how many games come before it."""
        numbers = {game.id: number for number, game in enumerate(self._games, 1)}
        steps = (step for step in self._store.all_steps(self.summary.id) if step.kind is StepKind.RESULTS)
        results = [(0, 0), *((step.number, numbers.get(step.source, 0)) for step in steps if not step.undone)]
        starts, before = sorted(game.created for game in self._games), 0
        for event in filter(self._shows, self._store.all_events(self.summary.id)):
            _, ended = results[bisect_right(results, event.step, key=lambda pair: pair[0]) - 1]
            # The lines that launch a game are saved just after it, so only talk goes by the clock.
            begun = bisect_right(starts, event.time) if event.post and event.time else 0
            before = max(before, begun, ended)
            yield before, event

    def _shows(self, event: Event) -> bool:
        """A post carries its own dice, and one of another thread stands in that thread's chapter."""
        return self._reader.among(event.to) and not (event.undone or event.thread or is_inline_roll(event))

    def _log(self, game: Summary) -> Iterator[Entry]:
        return self._entries(game, iter(self._store.all_events(game.id)))

    def _entries(self, match: Summary, events: Iterator[Event]) -> Iterator[Entry]:
        find = post_finder(stored_writings(self._hall.database, match), self._reader.seats)
        shown, titled, last = filter(self._shows, events), match.kind is Kind.GAME and not match.scene, ""
        for batch in _batches(shown):
            for section in log_sections(batch):
                if titled and section.title not in ("", last) and any(one.step for one in section.events):
                    yield Heading(last := section.title, section.headline)
                folded = [Told(Event(section.folded, Tone.IDLE, section.events[-1].to))]
                for told in folded if section.folded else section.told:
                    if entry := find(told.line) if told.line and told.line.post else told:
                        yield entry

    def _thread(self, thread: Thread) -> Iterator[Entry]:
        after = 0
        while rows := self._posts.between(self._reader, thread.id, after, LAST, _BATCH, False):
            yield from (LoggedPost(read(row.post, self._reader), thread).without_thread() for row in rows)
            after = rows[-1].place


def _batches(events: Iterable[Event]) -> Iterator[list[Event]]:
    """They end between turns, so that a line has its rolls and a turn its whole summary."""
    batch: list[Event] = []
    for event in events:
        if len(batch) >= (LONGEST_TURN if batch and batch[-1].turn == event.turn else _BATCH):
            yield batch
            batch = []
        batch.append(event)
    yield batch


def _readers(thread: Thread) -> str:
    return f"Read only by {listed(thread.readers)}." if thread.readers else ""


def _headed(heading: str, entries: Iterable[Entry]) -> Iterator[Entry]:
    for place, entry in enumerate(entries):
        yield from (entry,) if place else (Heading(heading), entry)


def card_lines(card: Card) -> Sequence[tuple[str, str]]:
    """All that a card says below its name, as labels and texts."""
    items = (
        (item.label, ", ".join(filter(None, (item.note, "" if item.ready or item.note else "not ready"))))
        for item in card.items
    )
    lines = [
        *((meter.label, _reading(meter)) for meter in card.meters),
        *((fact.label, fact.text) for fact in card.facts),
        *items,
    ]
    notes = ("Condition", [tag.text for tag in card.tags]), ("Medals", [one.name for one in card.medals])
    return lines + [(label, ", ".join(words)) for label, words in notes if words]


def _reading(meter: Meter) -> str:
    return f"{meter.value} of {meter.full}" + ("" if meter.sides in (0, 6) else f" (d{meter.sides})")


def day(time: float) -> str:
    """`3 May 2027`, by UTC."""
    moment = datetime.fromtimestamp(time, UTC)
    return f"{moment.day} {moment:%B %Y}"


def minute(time: float) -> str:
    return f"{day(time)}, {datetime.fromtimestamp(time, UTC):%H:%M}"


def imprint(book: Book) -> list[str]:
    """The lines of the title page."""
    return [
        f"A {'campaign' if book.summary.kind is Kind.CAMPAIGN else 'game'} of {book.game.title}",
        f"Begun on {day(book.summary.created)}",
        f"As read by {book.reader_name}",
        "Times are in UTC. Played at Dicehall.",
    ]
