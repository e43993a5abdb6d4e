"""Every way through a gamebook, with what the party would hold on each, whatever the dice do."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from dicehall.kit.adventure.conditions import MAX_COUNT, Marks, changed, clauses, holds, seen_mark
from dicehall.kit.adventure.gamebook import Choice, Gamebook, Passage, amount

T = TypeVar("T")

MAX_POSITIONS = 20_000

Position: TypeAlias = tuple[str, frozenset[tuple[str, int]]]
"""A passage that is about to be entered, and the marks that can still decide a road from there."""


@dataclass
class Routes:
    """`stuck` has the passages where a party can be left with no road, and the marks that it then holds.

    If the search was not `whole`, it was stopped at `MAX_POSITIONS`. What it found is still true.
    """

    reached: set[str] = field(default_factory=set)
    stuck: dict[str, Marks] = field(default_factory=dict)
    loops: list[list[str]] = field(default_factory=list)
    whole: bool = True


def once_mark(passage: str, number: int) -> str:
    return f"chose:{number}:{passage}"


def offered(passage: Passage, marks: Marks) -> list[tuple[int, Choice]]:
    """Each choice that is open, with its place in the passage."""
    return [
        (number, choice)
        for number, choice in enumerate(passage.choices)
        if holds(choice.condition, marks) and not (choice.once and once_mark(passage.id, number) in marks)
    ]


def reach(starts: Iterable[T], roads: Mapping[T, Iterable[T]]) -> set[T]:
    found = set(starts)
    pending = list(found)
    while pending:
        fresh = set(roads.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found


def loops(roads: Mapping[T, list[T]], exits: Iterable[T]) -> Iterator[list[T]]:
    """A circuit in each part of a map from which no exit can be reached."""
    back = defaultdict(list)
    for source, targets in roads.items():
        for target in targets:
            back[target].append(source)
    settled = reach(exits, back)
    for place in roads:
        path: dict[T, None] = {}
        while place not in settled and place not in path:
            path[place] = None
            place = roads[place][0]
        if place in path:
            yield list(path)[list(path).index(place) :]
            settled |= reach([place], back)
        settled.update(path)


def explore(book: Gamebook) -> Routes:
    """A road to no passage counts as a way out, since it is a mistake of its own."""
    search = _Search(book)
    routes, first = search.routes, search.position(book.first, {})
    roads: dict[Position, list[Position]] = {}
    exits, known = set(), {first}
    pending = deque([first] if first else [])
    while pending and len(roads) < MAX_POSITIONS:
        here = pending.popleft()
        onward, fallen = search.after(here)
        roads[here] = list(filter(None, onward))
        if not onward or None in onward:
            exits.add(here)
        for there in (*onward, fallen):
            if there and there not in known:
                known.add(there)
                pending.append(there)
    routes.whole = not pending
    routes.reached = {passage for passage, _ in roads}
    circuits = ([passage for passage, _ in loop] for loop in loops(roads, {*exits, *pending}))
    routes.loops = list({frozenset(loop): list(dict.fromkeys(loop)) for loop in circuits}.values())
    return routes


class _Search:
    def __init__(self, book: Gamebook) -> None:
        self.book, self.routes = book, Routes()
        self.passages = {passage.id: passage for passage in reversed(book.passages)}
        self.found: dict[str, Passage | None] = {}
        back, asking = defaultdict(list), defaultdict(list)
        self.most: dict[str, int] = defaultdict(int)
        for passage in book.passages:
            for to in (*(road.target for road in book.roads_from(passage)), book.fallen):
                if target := book.passage(to):
                    back[target.id].append(passage.id)
            for key, least in _asked(passage):
                asking[key].append(passage.id)
                self.most[key] = max(self.most[key], least)
        for step in (step for passage in book.passages for step in passage.steps()):
            self.most |= {lost.key: MAX_COUNT for lost in map(amount, step.lose + step.forget) if lost.count}
        self.telling: dict[str, set[str]] = defaultdict(set)
        for key, places in asking.items():
            for place in reach(places, back):
                self.telling[place].add(key)

    def position(self, to: str, marks: Marks) -> Position | None:
        """Marks that no later road asks about are dropped, so that positions merge."""
        if to not in self.found:
            self.found[to] = self.book.passage(to)
        if not (passage := self.found[to]):
            return None
        telling, most = self.telling[passage.id], self.most
        return passage.id, frozenset((key, min(n, most[key])) for key, n in marks.items() if key in telling)

    def after(self, here: Position) -> tuple[list[Position | None], Position | None]:
        """Where the roads lead, and where a party goes that falls here."""
        passage = self.passages[here[0]]
        marks = changed(dict(here[1]), passage)
        left = {**marks, seen_mark(passage.id): 1}
        if passage.ending:
            return [], None
        for detour in passage.detours:
            if holds(detour.condition, marks):
                return [self.position(detour.to, changed(left, detour))], None
        onward = []
        for number, choice in offered(passage, marks):
            chosen = changed({**left, once_mark(passage.id, number): 1}, choice)
            for won in (True, False) if choice.trial else (True,):
                onward.append(self.position(choice.leads_to(won), changed(chosen, choice.result(won))))
        if onward:
            return onward, self.position(self.book.fallen, left)
        if not passage.to:
            self.routes.stuck.setdefault(passage.id, marks)
        return [self.position(passage.to, left)], None


def _asked(passage: Passage) -> Iterator[tuple[str, int]]:
    conditions = [
        *(each.condition for each in passage.detours),
        *(each.condition for each in passage.choices),
    ]
    yield from ((clause.key, clause.least) for condition in conditions for clause in clauses(condition))
    yield from ((once_mark(passage.id, n), 1) for n, choice in enumerate(passage.choices) if choice.once)
