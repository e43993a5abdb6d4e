"""A game or a whole campaign as one JSON file: a seat's copy, or the referee's backup."""

import io
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import IO, Any

from pydantic import ValidationError
from pydantic_core import to_json

from dicehall.engine.display.cues import Cue
from dicehall.engine.display.events import Event
from dicehall.engine.play.history import Pages
from dicehall.engine.play.record import Head, Position, Step, codec, decode_state, first_fault, from_stored
from dicehall.errors import BadInput
from dicehall.hall.binder.entries import Entry
from dicehall.hall.posts.records import Writings
from dicehall.hall.posts.stored import StoredPost, Thread
from dicehall.hall.records.export_parser import parse
from dicehall.hall.storage.backup_files import looks_like_backup
from dicehall.hall.storage.lazy import LazyDict, LazyList, mark_of
from dicehall.hall.storage.spool import Spool
from dicehall.hall.summary import Summary, rules_of

FORMAT = "dicehall"
VERSION = 2

BACKUP_NOTICE = (
    "The referee's backup. It holds unrevealed seeds and sealed orders: do not give it to players."
)
COPY_NOTICE = (
    "One seat's copy, without unrevealed seeds or anybody's secrets. It can be replayed and verified."
)

_LISTS = {"steps": Step, "events": Event}
_STAGING = {"cues", "working"}
_LARGEST = 2**53


@dataclass(frozen=True)
class Record:
    """One match, whole. It is `predictable` if somebody chose its seed.

    `pages` hold the histories that its positions name, and `writings` the posts that its events name.
    Both are shared by all the records of an export.
    """

    summary: Summary
    head: Head
    steps: Sequence[Step]
    events: Sequence[Event]
    predictable: bool = False
    pages: Mapping[str, str] = field(default_factory=dict)
    writings: Writings = field(default_factory=Writings)

    def state_at(self, position: Position) -> Any:
        rules = rules_of(self.summary.kind, self.summary.game)
        return decode_state(rules, position, Pages(self.pages.get))


@dataclass(frozen=True, kw_only=True)
class Export:
    """`games` are those that a campaign launched. `seat` is whose copy it is; a backup has none."""

    format: str = FORMAT
    version: int = VERSION
    notice: str = BACKUP_NOTICE
    seat: str | None = None
    match: Record
    games: tuple[Record, ...] = ()

    @property
    def records(self) -> tuple[Record, ...]:
        return (self.match, *self.games)

    def to_json(self) -> str:
        return b"".join(self.chunks()).decode()

    def chunks(self) -> Iterator[bytes]:
        """The file, a piece at a time. Each step, event, post, picture and page has a line of its own."""
        yield b"{\n" + _members(self, ("match", "games")) + b'"match": '
        yield from _record_chunks(self.match)
        yield b',\n"games": ['
        for place, game in enumerate(self.games):
            yield b",\n" if place else b"\n"
            yield from _record_chunks(game)
        yield b'],\n"threads": ['
        yield from _lines(map(codec(Thread).dump_json, self.match.writings.threads))
        yield b'],\n"posts": {'
        posts = self.match.writings.posts.items()
        yield from _lines(to_json(key) + b": " + codec(StoredPost).dump_json(post) for key, post in posts)
        yield b'},\n"binder": {'
        entries = self.match.writings.binder.items()
        yield from _lines(to_json(key) + b": " + codec(Entry).dump_json(entry) for key, entry in entries)
        yield b'},\n"pictures": {'
        pictures = self.match.writings.pictures.items()
        yield from _lines(b'%b: "%b"' % (to_json(key), b64encode(data)) for key, data in pictures)
        yield b'},\n"pages": {'
        yield from _lines(to_json(key) + b": " + to_json(page) for key, page in self.match.pages.items())
        yield b"}\n}\n"


def _record_chunks(record: Record) -> Iterator[bytes]:
    yield b"{\n" + _members(record, ("steps", "events", "pages", "writings")) + b'"steps": ['
    yield from _lines(map(codec(Step).dump_json, record.steps))
    yield b'],\n"events": ['
    yield from _lines(map(_event_json, record.events))
    yield b"]\n}"


def _event_json(event: Event) -> bytes:
    """Every promised key, and then only as much of the cues and working as is not the default."""
    whole = codec(Event).dump_json(event, exclude=_STAGING)
    if not (event.cues or event.working):
        return whole
    return whole[:-1] + b"," + codec(Event).dump_json(event, include=_STAGING, exclude_defaults=True)[1:]


def _members(whole: Export | Record, but: tuple[str, ...]) -> bytes:
    values = ((one.name, getattr(whole, one.name)) for one in fields(whole) if one.name not in but)
    return b"".join(b'"%b": %b,\n' % (name.encode(), codec(type(v)).dump_json(v)) for name, v in values)


def _lines(items: Iterable[bytes]) -> Iterator[bytes]:
    return ((b",\n" if place else b"\n") + item for place, item in enumerate(items))


def in_memory(export: Export) -> Export:
    """The same, with nothing left to read."""
    read = [replace(one, steps=tuple(one.steps), events=tuple(one.events)) for one in export.records]
    pages = dict(export.match.pages)
    lazy = export.match.writings
    writings = replace(lazy, posts=dict(lazy.posts), pictures=dict(lazy.pictures), binder=dict(lazy.binder))
    match, *games = (replace(record, pages=pages, writings=writings) for record in read)
    return replace(export, match=match, games=tuple(games))


def read_export(data: bytes, source: str) -> Export:
    """An export, all in memory. `source` names it in errors."""
    return in_memory(open_export(io.BytesIO(data), source))


def open_export(file: IO[bytes], source: str) -> Export:
    """An export that reads its entries as they are used. It is checked, and has no further need of `file`."""
    if looks_like_backup(file):
        raise BadInput(
            f"{source} is the backup of a whole hall. Its host puts it back with dicehall restore."
        )
    spool = Spool()
    stored = parse(file, source, spool)
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise BadInput(f"{source} is not a Dicehall export.")
    version = stored.get("version")
    if not isinstance(version, int) or version < 1:
        raise BadInput(f"{source} is damaged: it has no format version.")
    if version > VERSION:
        raise BadInput(
            f"{source} is from a newer Dicehall (format {version}; this one reads up to {VERSION}). "
            "Upgrade Dicehall to open it."
        )
    try:
        export = _checked(stored, spool)
    except (ValidationError, BadInput) as error:
        fault = first_fault(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise BadInput(f"{source} is damaged: {fault}.") from None
    if not all(record.steps and record.head.seeds for record in export.records):
        raise BadInput(f"{source} is damaged: a game in it has no start or no seed.")
    return export


def _checked(stored: dict[str, Any], spool: Spool) -> Export:
    places = stored.pop("pages", {})
    if not isinstance(places, dict) or not all(
        isinstance(page, str) for place in places.values() for page in spool.read(place)
    ):
        raise BadInput("its pages are not text")
    pages = LazyDict[str](lambda key: next(spool.read(places.get(key, ())), None), places.keys)
    writings = _writings(stored.pop("posts", {}), stored.pop("threads", []), spool)
    pictures, binder = _pictures(stored.pop("pictures", {}), spool), _binder(stored.pop("binder", {}), spool)
    writings = replace(writings, pictures=pictures, binder=binder)
    games = stored.get("games")
    raw = [stored.get("match"), *(games if isinstance(games, list) else ())]
    spooled = list(map(_take_lists, raw))
    export = from_stored(Export, stored)
    match, *launched = (
        replace(_filled(record, lists, spool, pages), writings=writings)
        for record, lists in zip(export.records, spooled, strict=True)
    )
    return replace(export, match=match, games=tuple(launched))


def _writings(places: Any, threads: Any, spool: Spool) -> Writings:
    if not isinstance(places, dict) or not isinstance(threads, list):
        raise BadInput("its posts or threads are not listed")

    def find(key: str) -> StoredPost | None:
        return from_stored(StoredPost, next(spool.read(places[key]))) if key in places else None

    posts = LazyDict(find, places.keys)
    if not all(post.versions for post in posts.values()):
        raise BadInput("a post in it has no text")
    return Writings(posts, tuple(from_stored(Thread, thread) for thread in threads))


def _binder(places: Any, spool: Spool) -> Mapping[str, Entry]:
    if not isinstance(places, dict):
        raise BadInput("its binder's entries are not listed")

    def find(key: str) -> Entry | None:
        return from_stored(Entry, next(spool.read(places[key]))) if key in places else None

    entries = LazyDict(find, places.keys)
    if any(key != entry.id for key, entry in entries.items()):
        raise BadInput("an entry of its binder is under another's id")
    return entries


def _pictures(places: Any, spool: Spool) -> Mapping[str, bytes]:
    if not isinstance(places, dict):
        raise BadInput("its pictures are not listed")
    try:
        files = {
            key: spool.add([b64decode(next(spool.read(at)), validate=True)]) for key, at in places.items()
        }
    except (ValueError, TypeError):
        raise BadInput("a picture in it is not in base64") from None
    return LazyDict(lambda key: next(spool.read(files.get(key, ())), None), files.keys)


def _take_lists(record: Any) -> dict[str, range]:
    """Leave empty lists in their place, so that the rest can be checked alone."""
    if not isinstance(record, dict):
        return {}
    lists = {name: record[name] for name in _LISTS if isinstance(record.get(name), range)}
    record.update(dict.fromkeys(lists, ()))
    return lists


def _filled(record: Record, lists: Mapping[str, range], spool: Spool, pages: Mapping[str, str]) -> Record:
    steps, events = (_listed(name, lists.get(name, range(0)), spool) for name in _LISTS)
    return replace(record, steps=steps, events=events, pages=pages)


def _is_in_range(cue: Cue) -> bool:
    return all(abs(number or 0) < _LARGEST for number in (cue.needs, cue.place, cue.amount, cue.left))


def _listed(name: str, numbers: range, spool: Spool) -> LazyList[Any]:
    def read(place: int) -> Iterator[Any]:
        return map(partial(from_stored, _LISTS[name]), spool.read(numbers[place:]))

    marks: list[tuple[int, bool]] = []
    try:
        for item in read(0):
            if isinstance(item, Event) and not all(map(_is_in_range, item.cues)):
                raise BadInput(f"{name}.{len(marks)}: a number in its cues is out of range")
            marks.append(mark_of(item))
    except ValidationError as error:
        raise BadInput(f"{name}.{len(marks)}: {first_fault(error)}") from None
    return LazyList(read, lambda: marks)
