"""Where a party stands in a gamebook. The book itself is stored once, and not with every turn."""

import json
from dataclasses import dataclass, replace
from typing import TypeAlias

from dicehall.caches import remembered
from dicehall.engine.forms.fields import Value, Values
from dicehall.engine.play.paged import WITHHELD, LongText, Paged
from dicehall.engine.play.rules import Outcome, Result
from dicehall.kit.adventure.beats import Trial
from dicehall.kit.adventure.files import from_data, to_data
from dicehall.kit.adventure.gamebook import Ending, Gamebook

Keys: TypeAlias = tuple[tuple[str, Value], ...]
"""Those of a game's own keys that a table gave, checked."""

_RESULTS = {Ending.GOOD: Result.WIN, Ending.MIXED: Result.DRAW, Ending.BAD: Result.LOSS}


@dataclass(frozen=True)
class Foe:
    name: str
    keys: Keys = ()

    @property
    def values(self) -> Values:
        return Values(self.keys)


@dataclass(frozen=True)
class Offer:
    """All that players may know of an open choice. `helps` has the dice that each of their things adds."""

    id: str
    label: str
    taken: int = 0
    trial: Trial | None = None
    foes: tuple[Foe, ...] = ()
    suits: tuple[str, ...] = ()
    helps: tuple[tuple[str, int], ...] = ()
    keys: Keys = ()

    @property
    def values(self) -> Values:
        return Values(self.keys)


@dataclass(frozen=True)
class Carried:
    name: str
    count: int = 1
    text: str = ""


@dataclass(frozen=True)
class Roller:
    """Somebody who rolled for a trial, and with what."""

    id: str
    name: str
    using: str = ""


@dataclass(frozen=True)
class Attempting:
    """The choice whose trial is being rolled, and its place in the passage. `won` is None till it ends."""

    offer: Offer
    place: int = 0
    rollers: tuple[Roller, ...] = ()
    won: bool | None = None


@dataclass(frozen=True)
class Reached:
    title: str
    ending: Ending

    @property
    def outcome(self) -> Outcome:
        stop = "" if self.title.endswith((".", "!", "?")) else "."
        return Outcome(_RESULTS[self.ending], f"A {self.ending} ending: {self.title}{stop}")


@dataclass(frozen=True)
class Walk:
    """`at` is a passage's id, and empty in a setting with no passages. `stops` counts the sets of choices.

    `intro` is yet to be read out. While it is set `aside`, the referee has left the script.
    """

    book: Paged
    title: str = ""
    at: str = ""
    intro: str = ""
    begun: bool = False
    heading: str = ""
    stops: int = 0
    offers: tuple[Offer, ...] = ()
    marks: tuple[tuple[str, int], ...] = ()
    carried: tuple[Carried, ...] = ()
    attempting: Attempting | None = None
    who: str = ""
    aside: bool = False
    reached: Reached | None = None

    @property
    def gamebook(self) -> Gamebook:
        return _opened(self.book.text)

    @property
    def running(self) -> bool:
        return bool(self.at) and not (self.aside or self.reached)

    @property
    def unopened(self) -> bool:
        return self.running and not self.begun

    @property
    def choices(self) -> tuple[Offer, ...]:
        """Those that can be taken now."""
        return self.offers if self.running and not self.attempting else ()

    def decided(self, won: bool, rollers: tuple[Roller, ...] = ()) -> "Walk":
        """With the trial's result, for `walk.settle` to follow."""
        assert self.attempting
        rollers = rollers or self.attempting.rollers
        return replace(self, attempting=replace(self.attempting, won=won, rollers=rollers))

    def for_players(self) -> "Walk":
        """Without the book, the memories, or anything from which a closed choice could be told."""
        attempting = self.attempting and replace(self.attempting, place=0)
        return replace(self, book=WITHHELD, at=self.at and "?", intro="", marks=(), attempting=attempting)


def stored(book: Gamebook) -> LongText:
    """In the file's own terms, so that the format has one promise to keep."""
    return LongText.of(json.dumps(to_data(replace(book, cast=(), variant="", rules={}, options={}))))


@remembered(32, lambda book: 5000 * (len(book.passages) + 20))
def _opened(text: str) -> Gamebook:
    return from_data(json.loads(text))
