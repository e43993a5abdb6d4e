"""What the engine needs from anything that is played: a game, a campaign or a character builder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from dicehall.engine.display.events import Line, Telling
from dicehall.engine.display.views import View
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Prompt
from dicehall.engine.odds.reports import Advice
from dicehall.engine.play.bots import Bot, DefaultBot, RandomBot
from dicehall.engine.play.seats import Seat
from dicehall.engine.play.table import Table

S = TypeVar("S")


class Result(StrEnum):
    """How it ended for the first side."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"

    def for_side(self, side: int) -> "Result":
        """The same ending, as that side has it."""
        if not side or self is Result.DRAW:
            return self
        return Result.LOSS if self is Result.WIN else Result.WIN


@dataclass(frozen=True)
class Outcome:
    result: Result
    text: str


@dataclass(frozen=True)
class Action(Generic[S]):
    """An option, and what it does to the state. It may roll, ask and tell, as a turn does."""

    option: Option
    use: Callable[[Table, S, Values], S]


@dataclass(frozen=True)
class Launch(Generic[S]):
    """A game that a campaign wants played. `number` is different for each."""

    number: int
    title: str
    state: S


class Rules(ABC, Generic[S]):
    """Plain functions over a frozen state `S`, which is stored as JSON.

    `S` is built from frozen dataclasses, tuples, enums, numbers and text. A field added later needs a
    default; any other change needs a new `state_version` and an `upgrade`.
    """

    id: str
    title: str
    state_type: type[S]
    state_version = 1

    scene = False
    """A scene has no rounds: a turn is one form from any seat, and rolls are counted roller by roller."""

    open_when_over = False
    """Whether its secrets end with the game, so that copies and reviews may then show every order."""

    turn_limit: int | None = 100
    """After this many turns it is a draw."""

    has_winner = True
    """A campaign has none, so the referee ends it with no result."""

    bots: Mapping[str, Bot[S]] = {"plain": DefaultBot(), "random": RandomBot()}
    """By name, best first. The first is the usual opponent."""

    @abstractmethod
    def seats(self, state: S) -> tuple[Seat, ...]:
        """Every seat but the referee's."""

    @abstractmethod
    def turn(self, table: Table, state: S) -> S:
        """Play one turn. It is run again from the top after each answer, so it has no other effects."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """How it has ended, if it has."""

    @abstractmethod
    def seen_by(self, state: S, seat: str) -> S:
        """The state without what this seat may not know. Views, bots, advice and exports get only this."""

    @abstractmethod
    def view(self, sight: S, seat: str) -> View:
        """Draw what `seen_by` left for this seat."""

    def narrate(self, fact: Any, state: S, telling: Telling) -> Iterable[Line]:
        """Word a fact given to `Table.tell`. `state` is the turn's start, or what was last shown."""
        raise NotImplementedError(f"{self.id} has no words for {fact!r}. Tell say(...), or write narrate.")

    def opening(self, state: S) -> Iterable[Line]:
        """The first lines of the log."""
        return ()

    def grace(self, state: S) -> int:
        """The turns that bots may play alone beyond the usual limit, for a long story to reach its end."""
        return 0

    def tools(self, state: S) -> Iterable[Action[S]]:
        """The referee's tools, beyond changing the values marked with a `Dial`."""
        return ()

    def settle(self, table: Table, before: S, after: S) -> S:
        """Apply what follows from the referee changing a value, or raise `BadInput` if it cannot be."""
        return after

    def advise(self, sight: S, prompt: Prompt) -> Advice | None:
        """Each option's odds and the best answer, from what the seat may know."""
        return None

    def upgrade(self, stored: Any, version: int) -> Any:
        """The JSON of a state of `version`, as it would be in the next."""
        raise NotImplementedError(f"{self.id} has no upgrade from version {version}")
