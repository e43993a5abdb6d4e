"""The log: narrated lines and recorded rolls."""

import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from dicehall.engine.dice.pools import Counting, Pool
from dicehall.engine.display.cues import Cue, CueKind
from dicehall.engine.play.seats import EVERYONE, REFEREE_ONLY, Audience

_COMPACT = json.JSONEncoder(separators=(",", ":"))


class Tone(StrEnum):
    PLAIN = "plain"
    QUIET = "quiet"  # a miss, a tie, bookkeeping
    GOOD = "good"
    HIT = "hit"
    GRAVE = "grave"  # a unit falls, the game ends
    WARNING = "warning"
    STORY = "story"
    REFEREE = "referee"
    CHAT = "chat"
    IDLE = "idle"  # marks a turn in which nothing changed; a run of them is shown as one line


class News(StrEnum):
    """How a line bodes for whoever reads it."""

    NEUTRAL = "neutral"
    GOOD = "good"
    BAD = "bad"


@dataclass(frozen=True)
class Line:
    """A sentence of narration, hidden unless `to` says otherwise. `ruling` names the one that explains it.

    `side` is whose fortune it tells: a success if its tone is good, and harm if a hit, a warning or grave.
    Lines that are `about` the same thing, such as a roll and a later ruling on it, may be shown together.
    `cues` act it out on a stage, and `working` is the arithmetic that a reader may unfold.
    """

    text: str
    tone: Tone = Tone.PLAIN
    ruling: str = ""
    to: Audience = REFEREE_ONLY
    side: int | None = None
    about: str = ""
    cues: tuple[Cue, ...] = ()
    working: str = ""

    def acted(self, *cues: Cue, working: str = "") -> "Line":
        """The same line, with these cues after its own."""
        return replace(self, cues=(*self.cues, *cues), working=working or self.working)


def say(text: str, tone: Tone = Tone.PLAIN, ruling: str = "", side: int | None = None) -> Line:
    """A line for everyone."""
    return Line(text, tone, ruling, EVERYONE, side)


@dataclass(frozen=True)
class Rolled:
    """A roll that was made. Real dice have no `seed`, and no `faces` if only their total was typed.

    In a round, `turn` is its number and `repeat` counts like rolls before this one. Elsewhere `turn` is 0
    and `repeat` counts all such rolls that this roller has made.
    """

    by: str
    name: str
    purpose: str
    pool: Pool
    faces: tuple[int, ...]
    total: int
    turn: int
    repeat: int
    seed: int | None
    mount: str = ""
    telltale: bool = False
    telltale_name: str = ""
    doubles: int = 0
    note: str = ""

    @property
    def identity(self) -> str:
        return identity(self.turn, self.by, self.purpose, self.mount, self.repeat)

    def cue(self, needs: int | None = None, made: bool | None = None) -> Cue:
        """Its dice landing. The line that has this cue is the one that tells of the roll."""
        made = self.total >= needs if made is None and needs is not None else made
        return Cue(CueKind.ROLL, self.by, roll=self.identity, needs=needs, made=made)

    @property
    def typed(self) -> bool:
        return self.seed is None

    @property
    def heading(self) -> str:
        """`Atlas: Shoot 4d8 (Smuggler 3 + blaster 2)`."""
        return f"{self.name}: {self.purpose} {self.pool.words}{self.pool.aside(self.note)}"

    @property
    def result(self) -> str:
        """`17`, or `2 successes`."""
        if self.pool.counting is Counting.SUCCESSES:
            return f"{self.total} success{'' if self.total == 1 else 'es'}"
        return f"{self.total} even" if self.pool.counting is Counting.EVENS else str(self.total)

    def __str__(self) -> str:
        faces = f" [{' '.join(map(str, self.faces))}]" if self.faces else ""
        telltale = f", {self.telltale_name} {self.pool.telltale}" if self.telltale else ""
        return f"{self.heading}{faces} = {self.result}{telltale}{' (real dice)' if self.typed else ''}"


def identity(turn: int, by: str, purpose: str, mount: str, repeat: int) -> str:
    """The text that, with the seed, fixes a roll's faces."""
    return _COMPACT.encode([turn, by, purpose, mount, repeat] if turn else [by, repeat])


@dataclass(frozen=True)
class Event:
    """One entry in the log: a line of `text`, or a `roll`.

    `step` ties it to the turn or edit that made it, so that an undo can strike it; talk has step 0.
    `number` is its place in the log as its reader has it. `side`, `about`, `cues` and `working` are as
    for a `Line`, and `news` is filled in for each reader.
    `time` is when it was saved, in seconds since 1970; format 1 has none.
    One that stands for a `post` has its id, and its `thread` unless that is the story.
    """

    text: str = ""
    tone: Tone = Tone.PLAIN
    to: Audience = REFEREE_ONLY
    ruling: str = ""
    roll: Rolled | None = None
    speaker: str = ""
    turn: int = 0
    step: int = 0
    number: int = 0
    undone: bool = False
    side: int | None = None
    news: Annotated[News, Field(exclude=True)] = News.NEUTRAL
    about: str = ""
    time: float | None = field(default=None, compare=False)
    post: str = ""
    thread: str = ""
    cues: tuple[Cue, ...] = ()
    working: str = ""

    def __str__(self) -> str:
        if self.roll:
            return str(self.roll)
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


@dataclass(frozen=True)
class Telling:
    """The rolls made so far this turn, from which narration takes its numbers."""

    rolls: tuple[Rolled, ...]

    def all(self, by: str, purpose: str | None = None, mount: str | None = None) -> tuple[Rolled, ...]:
        return tuple(
            roll
            for roll in self.rolls
            if roll.by == by and purpose in (None, roll.purpose) and mount in (None, roll.mount)
        )

    def last(self, by: str, purpose: str | None = None, mount: str | None = None) -> Rolled:
        for roll in reversed(self.rolls):
            if roll.by == by and purpose in (None, roll.purpose) and mount in (None, roll.mount):
                return roll
        raise IndexError(f"{by} has made no such roll this turn.")
