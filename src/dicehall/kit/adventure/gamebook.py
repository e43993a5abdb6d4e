"""An adventure as it was written, mistakes and all. `files` reads and writes it, and `checks` judges it.

Each field is the key of that name, but for `condition`, which is `if`. `values` holds every other key of
its table: the game's own, and any that are misspelt.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from dicehall.caches import remembered
from dicehall.engine.forms.fields import Value
from dicehall.kit.adventure.beats import Trial
from dicehall.names import fold
from dicehall.text import one_line

MAX_PASSAGES = 400
MAX_CHOICES = 10
MAX_ENTRIES = 100
"""In any other list."""
MAX_LABEL = 70
MAX_PARAGRAPH = 1500
MAX_PROSE = 6000
MAX_HELP = 3
MAX_HARM = 20
MAX_FOES = 4

_COUNTED = re.compile(r"(\d{1,9}) (.+)")


@dataclass(frozen=True)
class Amount:
    """`3 coins`, or `lamp`, whose `count` is None."""

    name: str
    key: str
    count: int | None


@remembered(1)
def amount(text: str) -> Amount:
    counted = _COUNTED.fullmatch(text := one_line(text))
    name = counted[2] if counted else text
    return Amount(name, fold(name), int(counted[1]) if counted else None)


@dataclass(frozen=True)
class Given:
    """All that a book ever gives: each name as it is first written, by its folded form."""

    things: dict[str, str]
    memories: dict[str, str]


class Ending(StrEnum):
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


@dataclass(frozen=True, kw_only=True)
class Step:
    """Words to read out, what changes, and the passage that comes next."""

    text: str = ""
    gain: tuple[str, ...] = ()
    lose: tuple[str, ...] = ()
    remember: tuple[str, ...] = ()
    forget: tuple[str, ...] = ()
    harm: int = 0
    rest: int = 0
    to: str = ""
    values: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Detour(Step):
    """A step that is taken unasked, if its condition holds."""

    condition: str = ""


@dataclass(frozen=True, kw_only=True)
class Choice(Step):
    label: str = ""
    condition: str = ""
    once: bool = False
    kind: str = ""
    against: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()
    helps: tuple[str, ...] = ()
    success: Step | None = None
    failure: Step | None = None

    @property
    def trial(self) -> Trial | None:
        """What is rolled for it, if anything is."""
        if self.kind in (Trial.TASK, Trial.CONTEST, Trial.COMBAT):
            return Trial(self.kind)
        if self.against:
            return Trial.CONTEST
        return Trial.TASK if self.success or self.failure else None

    def result(self, won: bool) -> Step:
        return (self.success if won else self.failure) or Step()

    def leads_to(self, won: bool) -> str:
        return self.result(won).to or self.to


@dataclass(frozen=True, kw_only=True)
class Passage(Step):
    """Its `to` is taken when it has no choice to offer."""

    id: str = ""
    title: str = ""
    ending: str = ""
    detours: tuple[Detour, ...] = ()
    choices: tuple[Choice, ...] = ()

    @property
    def heading(self) -> str:
        return self.title or self.id

    def steps(self) -> Iterator[Step]:
        """Itself, and every step in it."""
        yield from (self, *self.detours)
        for choice in self.choices:
            yield from filter(None, (choice, choice.success, choice.failure))


@dataclass(frozen=True, kw_only=True)
class Thing:
    name: str = ""
    text: str = ""
    dice: int = 1
    values: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Npc:
    name: str = ""
    values: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ReadyCharacter:
    name: str = ""
    sheet: str = ""
    values: Mapping[str, Value] = field(default_factory=dict)


class RoadKind(StrEnum):
    ONWARD = "onward"
    DETOUR = "detour"
    CHOICE = "choice"
    SUCCESS = "success"
    FAILURE = "failure"


@dataclass(frozen=True)
class Road:
    """From one passage's id to another's. `target` is as it was written if there is no such passage."""

    source: str
    target: str
    kind: RoadKind
    label: str = ""
    condition: str = ""


@dataclass(frozen=True, kw_only=True)
class Gamebook:
    """A whole file. `cast`, `variant`, `rules` and `options` are a scenario's, as TOML gave them."""

    game: str = ""
    title: str = ""
    story: str = ""
    cast: tuple[Any, ...] = ()
    variant: Any = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    start: str = ""
    fallen: str = ""
    cliches: tuple[str, ...] = ()
    characters: tuple[ReadyCharacter, ...] = ()
    npcs: tuple[Npc, ...] = ()
    things: tuple[Thing, ...] = ()
    passages: tuple[Passage, ...] = ()
    values: Mapping[str, Value] = field(default_factory=dict)

    @cached_property
    def _by_id(self) -> dict[str, Passage]:
        return {fold(passage.id): passage for passage in reversed(self.passages) if fold(passage.id)}

    def passage(self, id_: str) -> Passage | None:
        """Case, spaces and punctuation do not count in an id, or in any name."""
        return self._by_id.get(fold(id_))

    @property
    def first(self) -> str:
        return self.start or next((passage.id for passage in self.passages), "")

    @cached_property
    def given(self) -> Given:
        given = Given({}, {})
        for step in (step for passage in self.passages for step in passage.steps()):
            for known, written in ((given.things, step.gain), (given.memories, step.remember)):
                for got in map(amount, written):
                    known.setdefault(got.key, got.name)
        return given

    @cached_property
    def _things(self) -> dict[str, Thing]:
        return {fold(thing.name): thing for thing in self.things}

    def npc(self, name: str) -> Npc | None:
        return next((npc for npc in self.npcs if fold(npc.name) == fold(name)), None)

    def thing(self, name: str) -> Thing:
        """One that is not listed has its name, and helps with one die."""
        return self._things.get(fold(name)) or Thing(name=name)

    def roads(self) -> Iterator[Road]:
        """Every way from a passage to another. The road to `fallen` may start anywhere, and is left out."""
        for passage in self.passages:
            yield from self.roads_from(passage)

    def roads_from(self, passage: Passage) -> Iterator[Road]:
        ways = [(detour.to, RoadKind.DETOUR, "", detour.condition) for detour in passage.detours]
        for choice in passage.choices:
            kinds = (RoadKind.SUCCESS, RoadKind.FAILURE) if choice.trial else (RoadKind.CHOICE,)
            ways += [
                (choice.leads_to(kind is RoadKind.SUCCESS), kind, choice.label, choice.condition)
                for kind in kinds
            ]
        for to, kind, label, condition in (*ways, (passage.to, RoadKind.ONWARD, "", "")):
            if to:
                found = self.passage(to)
                yield Road(passage.id, found.id if found else to, kind, label, condition)
