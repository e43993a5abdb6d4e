"""Opens stored matches, and saves each change together with all that follows from it.

Rules and bots run outside any transaction, so a slow table holds up no other. If another thread or process
got there first, the change is made again on top of theirs.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from dicehall.caches import MEGABYTE
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.match import Match
from dicehall.engine.play.record import Head, Step, codec
from dicehall.engine.play.seats import EVERYONE, Audience, Player
from dicehall.engine.play.shelf import Shelf
from dicehall.errors import StoreError
from dicehall.hall.people.clocks import wound
from dicehall.hall.posts.written import Written
from dicehall.hall.storage.history_pages import pages_of, save_pages
from dicehall.hall.storage.matches import Conflict, Store, new_id
from dicehall.hall.summary import Kind, Summary, rules_of

T = TypeVar("T")

_CACHE_SIZE = 256 * MEGABYTE
_ATTEMPTS = 50


@dataclass
class Opened:
    """A match with its summary. `stored` is its head as the database has it; a new match has none.

    In a change, `before` is the match as the change found it. A change that leaves no event, such as an
    edit of a private post, names those who can tell in `only_for`.
    """

    summary: Summary
    match: Match[Any]
    stored: Head | None = None
    before: Match[Any] | None = None
    only_for: Audience = ()


class Change:
    """The matches that one action touches. They are saved in one transaction, with any `also`."""

    def __init__(self, transactions: "Transactions") -> None:
        self.transactions = transactions
        self.opened: dict[str, Opened] = {}
        self.also: list[Callable[[], object]] = []

    def open(self, match_id: str) -> Opened:
        if match_id not in self.opened:
            current = self.transactions.read(match_id)
            self.opened[match_id] = replace(current, match=current.match.fork(), before=current.match)
        return self.opened[match_id]

    def start(
        self,
        summary: Summary,
        state: Any,
        players: Mapping[str, Player] | None = None,
        seed: int | None = None,
        story: str = "",
        turns: int = 0,
    ) -> Opened:
        rules, shelf = rules_of(summary.kind, summary.game), self.transactions.shelf(summary)
        pages = pages_of(self.transactions.store.database, summary)
        match = Match.start(rules, state, players, seed, shelf, self.transactions.bots, story, pages, turns)
        opened = Opened(summary, match)
        self.opened[summary.id] = opened
        return opened

    def history(self, match_id: str) -> Iterator[Step]:
        """The stored steps that still stand, newest first."""
        return (step for step in self.transactions.store.steps(match_id) if not step.undone)


def new_summary(kind: Kind, game: str, title: str, realm: str) -> Summary:
    return Summary(new_id(), kind, game, title, time.time(), realm=realm)


class Transactions:
    """`follow_up` is called after each action, to do in the same change whatever it has set off.

    `retime` has the last word on the clocks of each summary that is saved.
    """

    def __init__(
        self, store: Store, shelf: Callable[[Summary], Shelf], follow_up: Callable[[Change], None]
    ) -> None:
        self.store = store
        self.shelf = shelf
        self.bots: dict[str, Bot[Any]] = {}
        self.listeners: list[Callable[[Summary], None]] = []
        self.posts_written: list[Callable[[Written], None]] = []
        self.retime: Callable[[Summary], Summary] = lambda summary: summary
        self._follow_up = follow_up
        self._cache: OrderedDict[str, tuple[Opened, int]] = OrderedDict()
        self._cache_size = 0
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._guard = threading.Lock()

    def read(self, match_id: str) -> Opened:
        """The match as it now stands. It is shared, so only look at it."""
        for _ in range(_ATTEMPTS):
            cached, _ = self._cache.get(match_id, (None, 0))
            if cached and cached.summary.stamp == self.store.stamp(match_id):
                return cached
            summary, head = self.store.load(match_id)
            pages = pages_of(self.store.database, summary)
            match = Match(rules_of(summary.kind, summary.game), head, self.shelf(summary), self.bots, pages)
            match.advance()
            opened = Opened(summary, match, head)
            if match.head == head:
                self._remember(opened)
                return opened
            # The rules have changed since the open turn was saved, and have moved it on or restarted it.
            change = Change(self)
            change.opened[match_id] = opened
            self._save(change)
        raise StoreError("That game is changing too fast to read. Try again.")

    def change(self, match_id: str, action: Callable[[Change], T]) -> T:
        """Do `action` and save it. It may be run more than once, so it touches nothing but its `Change`."""
        with self._guard:
            lock = self._locks.setdefault(match_id, threading.RLock())
        with lock:
            for _ in range(_ATTEMPTS):
                change = Change(self)
                result = action(change)
                if self._save(change):
                    return result
        raise StoreError("Too many others are changing that game at once. Nothing was changed: try again.")

    def _save(self, change: Change) -> bool:
        acted_on = set(change.opened)
        self._follow_up(change)
        # A new stamp on a match that was only looked at would tell its readers of a change elsewhere.
        change.opened = {
            match_id: opened
            for match_id, opened in change.opened.items()
            if match_id in acted_on or self._has_changed(opened)
        }
        saved = []
        fresh = [(opened, opened.match.pages.fresh.copy()) for opened in change.opened.values()]
        try:
            with self.store.database.writing():
                for opened in change.opened.values():
                    match, summary = opened.match, self.retime(_summarised(opened))
                    events = [replace(event, time=summary.updated) for event in match.events]
                    summary = self.store.save(summary, match.head, match.steps, events, match.struck)
                    saved.append(Opened(summary, match.fork(), match.head))
                for opened, pages in fresh:
                    if pages:
                        save_pages(self.store.database, opened.summary, pages.items())
                for write in change.also:
                    write()
        except Conflict:
            return False
        finally:
            change.also.clear()  # they hold the change, which would make a cycle
        for opened, pages in fresh:
            for key in pages:
                opened.match.pages.fresh.pop(key, None)
        for opened in saved:
            self._remember(opened)
            for listener in self.listeners:
                listener(opened.summary)
        return True

    def _has_changed(self, opened: Opened) -> bool:
        return opened.match.head != opened.stored or opened.summary != self.store.summary(opened.summary.id)

    def _remember(self, opened: Opened) -> None:
        match_id = opened.summary.id
        was, size = self._cache.get(match_id, (None, 0))
        if not (was and was.match.state is opened.match.state):
            size = _size(opened.match)
        with self._guard:
            self._cache_size += size - self._cache.get(match_id, (None, 0))[1]
            self._cache[match_id] = opened, size
            self._cache.move_to_end(match_id)
            while self._cache_size > _CACHE_SIZE and len(self._cache) > 1:
                _, (_, freed) = self._cache.popitem(last=False)
                self._cache_size -= freed


def _size(match: Match[Any]) -> int:
    """Roughly the bytes of its state, views and forms. Measuring them would cost more than the step did."""
    options = [
        option for seat in match.seats for prompt in match.prompts(seat.id) for option in prompt.options
    ]
    return 10 * len(codec(Head).dump_json(match.head)) + 500 * sum(1 + len(o.fields) for o in options)


def _summarised(opened: Opened) -> Summary:
    match, now = opened.match, time.time()
    timed, turns = wound(opened.summary, opened.before, match, now), match.head.position.turns
    timed = replace(timed, unaware=opened.summary.unaware_after(_audience(opened)))
    return replace(timed, updated=now, turns=turns, outcome=match.outcome, awaited=match.awaited)


def _audience(opened: Opened) -> Audience:
    """Who can tell that anything has changed: everybody, unless it was only private talk."""
    match, was = opened.match, opened.stored
    seats = dict.fromkeys((*opened.only_for, *(seat for event in match.events for seat in event.to)))
    if not was or not seats or EVERYONE[0] in seats:
        return EVERYONE
    return tuple(seats) if replace(match.head, events=was.events, asides=was.asides) == was else EVERYONE
