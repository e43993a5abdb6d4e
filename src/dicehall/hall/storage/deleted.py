"""What has been deleted lately, kept for a while so that deleting can be undone."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from dicehall import names
from dicehall.engine.play.shelf import pinned_id, unpinned
from dicehall.errors import NotFound
from dicehall.hall.storage.database import Database
from dicehall.text import counted, one_line, quoted

KEPT_DAYS = 7
_FRESH_SECONDS = 300


class Sort(StrEnum):
    CHARACTER = "character"
    DESIGN = "design"
    GAME = "game"
    CAMPAIGN = "campaign"
    VARIANT = "variant"
    ADVENTURE = "adventure"


@dataclass(frozen=True)
class Discard:
    """One deleted record. `origin` is a design's file, or else its game."""

    id: str
    name: str
    text: str
    origin: str = ""


@dataclass(frozen=True)
class Deletion:
    """All that was deleted at one go. It has the id of the first record. `when` is seconds since 1970."""

    id: str
    sort: Sort
    name: str
    when: float

    @property
    def is_fresh(self) -> bool:
        return time.time() - self.when < _FRESH_SECONDS


class Deleted:
    """A realm's deletions of the last `KEPT_DAYS` days."""

    days = KEPT_DAYS

    def __init__(self, database: Database, realm: str) -> None:
        self._database = database
        self._realm = realm

    def keep(self, sort: Sort, discards: Sequence[Discard]) -> None:
        """Keep these as one deletion, and let go of every realm's that are too old."""
        now = time.time()
        with self._database.writing() as db:
            db.execute("DELETE FROM matches WHERE id IN (SELECT id FROM deleted WHERE at < ?)", (_oldest(),))
            db.execute("DELETE FROM deleted WHERE at < ?", (_oldest(),))
            db.executemany(
                "INSERT INTO deleted VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                ((d.id, discards[0].id, self._realm, sort, now, d.name, d.text, d.origin) for d in discards),
            )

    def all(self, *sorts: Sort) -> list[Deletion]:
        """Latest first."""
        rows = self._database.rows(
            """SELECT deletion, sort, name, at, count(*), min(rowid) AS first FROM deleted
            WHERE realm = ? AND at >= ? GROUP BY deletion ORDER BY first DESC""",
            self._realm,
            _oldest(),
        )
        return [
            Deletion(id_, Sort(sort), counted(count, sort) if sort == Sort.DESIGN and count > 1 else name, at)
            for id_, sort, name, at, count, _ in rows
            if not sorts or sort in sorts
        ]

    def find(self, name: str) -> Deletion:
        """By id, or the latest of that name."""
        known = self.all()
        by_id = [one for one in known if one.id == (pinned_id(name) or name.strip())]
        if found := by_id or [one for one in known if _same(one.name, name)]:
            return found[0]
        what = f"deletion in the last {KEPT_DAYS} days called"
        raise names.unknown(what, name, (one.name for one in known))

    def take(self, deletion_id: str) -> tuple[Deletion, list[Discard]]:
        """A deletion's records, which the caller puts back in the same transaction."""
        where = "FROM deleted WHERE deletion = ?"
        with self._database.writing() as db:
            if not (deletion := next((one for one in self.all() if one.id == deletion_id), None)):
                raise NotFound(f"That is back already, or was deleted more than {KEPT_DAYS} days ago.")
            rows = db.execute(f"SELECT id, name, text, origin {where}", (deletion_id,)).fetchall()
            db.execute(f"DELETE {where}", (deletion_id,))
        return deletion, [Discard(*row) for row in rows]

    def check(self, name: str, *sorts: Sort) -> None:
        """Refuse the id of anything deleted, or the name of something of these sorts."""
        query = "SELECT sort, id, name FROM deleted WHERE realm = ? AND at >= ?"
        wanted = pinned_id(name)
        for its_sort, id_, its_name in self._database.rows(query, self._realm, _oldest()):
            named = not wanted and its_sort in sorts and _same(its_name, name)
            if named or id_ == (wanted or name):
                raise NotFound(f"{quoted(its_name)} is already deleted.")

    def missing(self, pinned: str) -> NotFound:
        """The error for an id that means no record."""
        try:
            self.check(pinned)
        except NotFound as error:
            return error
        return NotFound(f"{quoted(unpinned(pinned))} is already deleted, or was never saved here.")


def _same(name: str, typed: str) -> bool:
    return one_line(name).casefold() == one_line(typed).casefold()


def _oldest() -> float:
    return time.time() - KEPT_DAYS * 86400
