"""What a list of games says about each, and which rules run it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from dicehall.engine.play.rules import Outcome, Result, Rules
from dicehall.engine.play.seats import EVERYONE, Audience
from dicehall.kit.game import Feature
from dicehall.kit.registry import installed_game, is_installed
from dicehall.text import counted

CALLED_OFF = Outcome(Result.DRAW, "The campaign has called this game off: it does not count.")

_UNITS = ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


class Kind(StrEnum):
    GAME = "game"
    CAMPAIGN = "campaign"
    BUILDER = "builder"


class Absence(StrEnum):
    """What happens to a seat that misses the deadline."""

    DEFAULT = "default"
    BOT = "bot"


@dataclass(frozen=True)
class Deadline:
    seconds: int
    then: Absence = Absence.DEFAULT

    def __str__(self) -> str:
        size, unit = next(pair for pair in _UNITS if self.seconds % pair[0] == 0)
        then = "takes its default" if self.then is Absence.DEFAULT else "is handed to a bot"
        return f"{counted(self.seconds // size, unit)}, or the seat {then}"


@dataclass(frozen=True)
class Clock:
    """When a seat's answer is due. It has stopped, with None, where no deadline may answer for the seat."""

    seat: str
    due: float | None


@dataclass(frozen=True)
class LastSeen:
    """The last change that a seat could see. With no `stamp`, that is the latest."""

    seat: str
    stamp: int = 0
    updated: float = 0.0


@dataclass(frozen=True)
class Summary:
    """A stored game, campaign or character in the making. Times are seconds since 1970.

    `stamp` rises with every change. A game that a campaign launched names it in `campaign`, and `launch`
    tells which of its launches this is. A campaign names the game it is waiting on in `playing`.
    `due` is the earliest of the `clocks`. Nobody can hold the referee's seat of an `unrefereed` game.
    After private changes, `unaware` has what each seat last saw, ending with everybody else.
    A `practice` game began part of the way through another, and counts for nothing.
    """

    id: str
    kind: Kind
    game: str
    title: str
    created: float
    updated: float = 0.0
    stamp: int = 0
    turns: int = 0
    outcome: Outcome | None = None
    awaited: tuple[str, ...] = ()
    realm: str = ""
    campaign: str = ""
    launch: str = ""
    playing: str = ""
    deadline: Deadline | None = None
    due: float | None = None
    clocks: tuple[Clock, ...] = ()
    unrefereed: bool = False
    unaware: tuple[LastSeen, ...] = ()
    practice: bool = False

    def seen_by(self, *seats: str) -> "Summary":
        """With no sign of the changes that none of these seats could see."""
        if not self.unaware:
            return self
        last = max((self._last_seen(seat) for seat in seats), key=lambda seen: seen.stamp)
        return replace(self, stamp=last.stamp, updated=last.updated, unaware=())

    def unaware_after(self, audience: Audience) -> tuple[LastSeen, ...]:
        """What `unaware` becomes after a change that only this audience can see."""
        if audience == EVERYONE:
            return ()
        others = dict.fromkeys((*(seen.seat for seen in self.unaware), *EVERYONE))
        return (*map(LastSeen, audience), *(self._last_seen(seat) for seat in others if seat not in audience))

    def _last_seen(self, seat: str) -> LastSeen:
        seen = next((seen for seen in self.unaware if seen.seat in (seat, *EVERYONE)), LastSeen(seat))
        return LastSeen(seat, seen.stamp or self.stamp, seen.updated or self.updated)

    @property
    def seat_clocks(self) -> tuple[Clock, ...]:
        """A summary of format 1 has no `clocks`: every seat that it awaits is due at once."""
        return self.clocks or tuple(Clock(seat, self.due) for seat in self.awaited if self.due)

    def due_for(self, seat: str) -> float | None:
        """The seat's own time or, if it is not awaited, the table's next."""
        return next((clock.due for clock in self.seat_clocks if clock.seat == seat), self.due)

    @property
    def called_off(self) -> bool:
        return self.outcome == CALLED_OFF

    @property
    def installed(self) -> bool:
        """Whether its game is here to open it. If not it can still be listed, deleted and brought back."""
        return is_installed(self.game)

    @property
    def scene(self) -> bool:
        """Whether it is played without rounds, so that its log has no turns to head."""
        return rules_of(self.kind, self.game).scene


def rules_of(kind: Kind, game_id: str) -> Rules[Any]:
    game = installed_game(game_id)
    if kind is Kind.GAME:
        return game
    rules = game.campaign if kind is Kind.CAMPAIGN else game.builder
    if rules is None:
        raise Feature(kind.value).lacking_in(game.title)
    return rules
