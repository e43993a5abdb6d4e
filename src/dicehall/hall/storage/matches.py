"""Matches in the database: a small head for each, and its steps and events, which only grow."""

import secrets
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, TypeVar

from dicehall.engine.display.events import Event
from dicehall.engine.play.record import Head, Step, codec, from_json
from dicehall.errors import NotFound
from dicehall.hall.storage.database import Database
from dicehall.hall.storage.lazy import LazyList
from dicehall.hall.storage.numbering import with_missed
from dicehall.hall.storage.packing import StepRow, packed, unpack
from dicehall.hall.summary import Summary
from dicehall.text import quoted

Entry = TypeVar("Entry", Step, Event)
EventRow = tuple[int, int, bool, str, str]

_STEPS, _EVENTS = "base, body FROM steps", "body FROM events"
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH = 7
_FIRST_PAGE, _PAGE = 16, 256
_LAST = 2**62
_STANDING = "id NOT IN (SELECT id FROM deleted)"


class Conflict(Exception):
    """Somebody else changed the match since it was read."""


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def is_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and set(text) <= set(_ID_LETTERS)


def _dump(value: Any) -> str:
    return codec(type(value)).dump_json(value).decode()


def _dump_event(event: Event) -> str:
    """Without its defaults, which are most of it. Old chat keeps them, since SQL turns that into posts."""
    return codec(Event).dump_json(event, exclude_defaults=not event.speaker).decode()


def event_rows(events: Iterable[Event], missed: str = "") -> Iterator[EventRow]:
    """`missed` is that of the event before these."""
    for event, counts in with_missed(events, missed):
        yield event.number, event.step, event.undone, _dump_event(event), counts


@lru_cache(256)
def _read_summary(body: str) -> Summary:
    return from_json(Summary, body)


def _event(row: tuple[int, bool, str]) -> Event:
    return _marked(from_json(Event, row[2]), row[1])


def _marked(item: Entry, undone: bool) -> Entry:
    return replace(item, undone=True) if undone else item


def _no_game(match_id: str) -> NotFound:
    return NotFound(f"No game {quoted(match_id)}. It may have been deleted.")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def summary(self, match_id: str) -> Summary:
        return self.database.once(self._summary, match_id)

    def _summary(self, match_id: str) -> Summary:
        return _read_summary(self._row("summary", match_id)[0])

    def stamp(self, match_id: str) -> int:
        return int(self.database.once(self._row, "stamp", match_id)[0])

    def load(self, match_id: str) -> tuple[Summary, Head]:
        summary, head = self._row("summary, head", match_id)
        return from_json(Summary, summary), from_json(Head, head)

    def has(self, match_id: str, top: str = "") -> bool:
        """Whether the id is taken, unless by what was deleted as `top`: saving that anew replaces it."""
        sql = "SELECT 1 FROM matches WHERE id = ? AND id NOT IN (SELECT id FROM deleted WHERE deletion = ?)"
        return is_id(match_id) and bool(self.database.rows(sql, match_id, top))

    def _row(self, columns: str, match_id: str) -> Any:
        sql = f"SELECT {columns} FROM matches WHERE id = ? AND {_STANDING}"
        rows = is_id(match_id) and self.database.rows(sql, match_id)
        if not rows:
            raise _no_game(match_id)
        return rows[0]

    def summaries(self, realm: str | None = None) -> list[Summary]:
        """Latest change first."""
        if realm is None:
            return self._summaries("1 ORDER BY stamp DESC")
        return self._summaries("realm = ? ORDER BY stamp DESC", realm)

    def changed_since(self, stamp: int) -> list[Summary]:
        return self._summaries("stamp > ? ORDER BY stamp", stamp)

    def launched_by(self, campaign: str) -> list[Summary]:
        return self._summaries("campaign = ? ORDER BY rowid", campaign)

    def overdue(self, now: float) -> list[Summary]:
        return self._summaries("due <= ?", now)

    def _summaries(self, clause: str, *parameters: Any) -> list[Summary]:
        rows = self.database.rows(f"SELECT summary FROM matches WHERE {_STANDING} AND {clause}", *parameters)
        return [_read_summary(body) for (body,) in rows]

    def latest_stamp(self) -> int:
        return int(self.database.rows("SELECT stamp FROM clock")[0][0])

    def events(self, match_id: str, after: int = 0, before: int | None = None) -> Iterator[Event]:
        """Newest first, read a page at a time."""
        return map(partial(self.database.once, _event), self._newest_first(_EVENTS, match_id, after, before))

    def steps(self, match_id: str) -> Iterator[Step]:
        """Newest first, undone ones too."""
        return self._unpacked(match_id, self._newest_first(_STEPS, match_id, 0, None))

    def all_events(self, match_id: str) -> LazyList[Event]:
        """Oldest first. Use it while `Database.reading`, or it may change underfoot."""
        return LazyList(
            lambda place: map(_event, self._oldest_first(_EVENTS, match_id, place)),
            lambda: (
                (step, undone) for _, undone, step in self._oldest_first("step FROM events", match_id, 0)
            ),
        )

    def all_steps(self, match_id: str) -> LazyList[Step]:
        """As `all_events`."""
        return LazyList(
            lambda place: self._unpacked(match_id, self._oldest_first(_STEPS, match_id, place)),
            lambda: (row[:2] for row in self._oldest_first("base FROM steps", match_id, 0)),
        )

    def _unpacked(self, match_id: str, rows: Iterable[StepRow]) -> Iterator[Step]:
        base_of = lru_cache(1)(partial(self._base, match_id))
        for number, undone, base, body in rows:
            yield _marked(from_json(Step, unpack(body, None if base == number else base_of(base))), undone)

    def _base(self, match_id: str, number: int) -> bytes:
        rows = self.database.rows("SELECT body FROM steps WHERE match = ? AND number = ?", match_id, number)
        if not rows:
            raise _no_game(match_id)
        return unpack(rows[0][0], None)

    def _last_base(self, match_id: str) -> tuple[int, bytes] | None:
        rows = self.database.rows(
            "SELECT base FROM steps WHERE match = ? ORDER BY number DESC LIMIT 1", match_id
        )
        return (rows[0][0], self._base(match_id, rows[0][0])) if rows else None

    def _last_missed(self, match_id: str) -> str:
        sql = "SELECT missed FROM events WHERE match = ? ORDER BY number DESC LIMIT 1"
        return next((missed for (missed,) in self.database.rows(sql, match_id)), "")

    def _newest_first(self, columns: str, match_id: str, after: int, before: int | None) -> Iterator[Any]:
        sql = f"""SELECT number, undone, {columns}
            WHERE match = ? AND number > ? AND number < ? ORDER BY number DESC LIMIT ?"""
        after, before = min(max(after, 0), _LAST), _LAST if before is None else min(max(before, 0), _LAST)
        page = _FIRST_PAGE  # most readers want only the last few
        while True:
            rows = self.database.once(self.database.rows, sql, match_id, after, before, page)
            yield from rows
            if len(rows) < page:
                return
            before, page = rows[-1][0], _PAGE

    def _oldest_first(self, columns: str, match_id: str, skip: int) -> Iterator[Any]:
        sql = f"""SELECT number, undone, {columns}
            WHERE match = ? AND number > ? ORDER BY number LIMIT ? OFFSET ?"""
        after = 0
        while rows := self.database.rows(sql, match_id, after, _PAGE, skip):
            yield from rows
            after, skip = rows[-1][0], 0

    def save(
        self,
        summary: Summary,
        head: Head,
        steps: Iterable[Step],
        events: Iterable[Event],
        struck: Iterable[int] = (),
    ) -> Summary:
        """Write what is new, unless the stored match has moved past `summary.stamp` (0 if new)."""
        with self.database.writing() as db:
            sql = f"SELECT stamp FROM matches WHERE id = ? AND {_STANDING}"
            (stored,) = db.execute(sql, (summary.id,)).fetchone() or (0,)
            if stored != summary.stamp:
                raise Conflict
            if not stored and db.execute("DELETE FROM matches WHERE id = ?", (summary.id,)).rowcount:
                db.execute("DELETE FROM deleted WHERE deletion = ?", (summary.id,))
            # Stamps follow the time, so that the step from one to the next counts nobody's hidden changes.
            db.execute("UPDATE clock SET stamp = max(stamp + 1, ?)", (int(time.time() * 1000),))
            saved = replace(summary, stamp=self.latest_stamp())
            db.execute(
                """INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                SET stamp = excluded.stamp, due = excluded.due,
                    summary = excluded.summary, head = excluded.head""",
                (
                    saved.id,
                    saved.realm,
                    saved.campaign or None,
                    saved.stamp,
                    saved.due,
                    _dump(saved),
                    _dump(head),
                ),
            )
            rows = packed(steps, self._last_base(saved.id)) if steps else ()
            self.append(saved.id, rows, event_rows(events, self._last_missed(saved.id)) if events else ())
            gone = [(saved.id, number) for number in struck]
            db.executemany("UPDATE steps SET undone = 1 WHERE match = ? AND number = ?", gone)
            db.executemany("UPDATE events SET undone = 1 WHERE match = ? AND step = ?", gone)
        return saved

    def append(self, match_id: str, steps: Iterable[StepRow], events: Iterable[EventRow]) -> None:
        with self.database.writing() as db:
            db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", ((match_id, *row) for row in steps))
            db.executemany(
                "INSERT INTO events (match, number, step, undone, body, missed) VALUES (?, ?, ?, ?, ?, ?)",
                ((match_id, *row) for row in events),
            )

    def delete(self, match_id: str) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM matches WHERE id = ?", (match_id,))
