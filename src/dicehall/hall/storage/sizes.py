"""How much of the store a table takes, and each realm. A campaign and its games are one table."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from dicehall.hall.storage.database import Database
from dicehall.hall.storage.deleted import KEPT_DAYS

VARIANTS_OF = "variants:"
"""With a realm after it, the topic of the memos that are its saved variants."""
ADVENTURES_OF = "adventures:"

_TOPIC = "sizes"
_ROW_BYTES = 60
"""About what a row takes besides its contents: its keys, and its entries in indexes."""


def _text(column: str) -> str:
    return f"length(CAST({column} AS BLOB))"


_OF_MATCHES, _OF_HOME = "match IN own", "home = ?1"
_PARTS = (
    ("matches", f"{_text('summary')} + {_text('head')}", "id IN own"),
    ("steps", "length(body)", _OF_MATCHES),
    ("events", _text("body"), _OF_MATCHES),
    ("pages", "length(body)", _OF_MATCHES),
    ("memos", _text("value"), _OF_MATCHES),
    ("posts", f"2 * {_text('body')}", _OF_HOME),  # searching keeps the words again
    ("threads", _text("body"), _OF_HOME),
    ("pictures", "length(data)", _OF_HOME),
    ("binder_entries", _text("body"), _OF_HOME),
    ("notepads", _text("text"), _OF_HOME),
)
_SIZE = "WITH own AS (SELECT id FROM matches WHERE id = ?1 OR campaign = ?1) SELECT " + " + ".join(
    f"(SELECT total({size} + {_ROW_BYTES}) FROM {table} WHERE {rows})" for table, size, rows in _PARTS
)


@dataclass(frozen=True)
class Usage:
    tables: int = 0
    bytes: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.tables + other.tables, self.bytes + other.bytes)


@dataclass(frozen=True)
class TableSize:
    id: str
    realm: str
    bytes: int


class Sizes:
    """Measuring a table reads all of it, so its size is kept, and stands until it is next measured."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, match_id: str) -> TableSize | None:
        """The table that this match is, or is part of."""
        rows = self._database.rows(
            """SELECT coalesce(campaign, id), realm, CAST(coalesce(value, 0) AS INTEGER) FROM matches
            LEFT JOIN memos ON topic = ? AND key = coalesce(campaign, id) WHERE id = ?""",
            _TOPIC,
            match_id,
        )
        return TableSize(*rows[0]) if rows else None

    def measure(self, match_id: str) -> None:
        if table := self.of(match_id):
            size = int(self._database.rows(_SIZE, table.id)[0][0])
            # It is tied to no match, since it must stay while a deleted one can be brought back.
            with self._database.writing() as db:
                db.execute("REPLACE INTO memos VALUES (?, ?, ?, NULL)", (_TOPIC, table.id, str(size)))

    def forget_gone(self) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM memos WHERE topic = ? AND key NOT IN (SELECT id FROM matches)", (_TOPIC,))

    def by_realm(self, prefixes: Sequence[str], played_since: float) -> dict[str, Usage]:
        """For the realms that start so: their unfinished tables played since then, and all their bytes.

        What a realm has deleted counts for as long as it is kept. What the host has deleted does not.
        """
        used: dict[str, Usage] = {}
        kept_since = time.time() - KEPT_DAYS * 86400
        for prefix in prefixes:
            for realm, tables, size in self._database.rows(_USAGE, f"{prefix}*", played_since, kept_since):
                used[realm] = used.get(realm, Usage()) + Usage(int(tables), int(size))
        return used


_USAGE = f"""
    SELECT matches.realm, total(
        deleted.id IS NULL AND json_extract(summary, '$.outcome') IS NULL
        AND json_extract(summary, '$.updated') >= ?2
    ), total(value)
    FROM matches LEFT JOIN deleted USING (id) LEFT JOIN memos ON topic = '{_TOPIC}' AND key = matches.id
    WHERE matches.realm GLOB ?1 AND campaign IS NULL
        AND (deleted.id IS NULL OR (deleted.realm != '' AND at >= ?3))
    GROUP BY matches.realm
    UNION ALL SELECT realm, 0, total({_text("text")} + {_ROW_BYTES}) FROM sheets
    WHERE realm GLOB ?1 GROUP BY realm
    UNION ALL SELECT substr(topic, {len(VARIANTS_OF) + 1}), 0, total({_text("value")} + {_ROW_BYTES})
    FROM memos WHERE topic GLOB '{VARIANTS_OF}' || ?1 GROUP BY topic
    UNION ALL SELECT substr(topic, {len(ADVENTURES_OF) + 1}), 0, total({_text("value")} + {_ROW_BYTES})
    FROM memos WHERE topic GLOB '{ADVENTURES_OF}' || ?1 GROUP BY topic
    UNION ALL SELECT realm, 0, total({_text("text")} + {_ROW_BYTES}) FROM deleted
    WHERE realm GLOB ?1 AND at >= ?3 GROUP BY realm"""
