"""A match as one seat knows it: its summary, its seats and its log."""

from typing import Annotated

from pydantic import AliasChoices, BeforeValidator, Field

from dicehall.engine.dice.pools import Counting
from dicehall.engine.display.cues import CueKind, Effect
from dicehall.engine.display.events import News, Tone
from dicehall.engine.display.summaries import summary_of
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import PlayerKind
from dicehall.hall.summary import Absence, Kind
from dicehall.web.api.shapes import Shown
from dicehall.web.api.shapes.prompts import Prompt
from dicehall.web.api.shapes.views import View

_OrNull = Annotated[str | None, BeforeValidator(lambda text: text or None)]


class Outcome(Shown):
    result: Result
    """For the first side, but in a snapshot's `ending`."""
    text: str


class Deadline(Shown):
    seconds: int
    then: Absence


class Clock(Shown):
    seat: str
    due: float | None
    """Null if the deadline has passed, and may not answer for this seat."""


class Undoable(Shown):
    text: str
    """What an undo would take back."""
    mark: str


class Match(Shown):
    """A game, a campaign, or a character in the making. Times are seconds since 1970."""

    id: str
    kind: Kind
    game: str
    title: str
    created: float
    updated: float
    stamp: int
    """It rises with every change."""
    turns: int
    outcome: Outcome | None
    awaited: list[str]
    """The seats that it is waiting for."""
    campaign: _OrNull
    """The id of the campaign that launched this game."""
    playing: _OrNull
    """The id of the game that this campaign is waiting on."""
    practice: bool
    """It was played on from a turn of another game."""
    deadline: Deadline | None
    due: float | None
    """The earliest of the `clocks`."""
    clocks: list[Clock] = Field(validation_alias=AliasChoices("seat_clocks", "clocks"))
    unrefereed: bool
    """Nobody can hold the referee's seat."""
    installed: bool
    """False while its game's plug-in is gone. It is kept, but cannot be opened."""


class Access(Shown):
    """A match, with tokens by seat. `/join#TOKEN` opens the same seat in a browser."""

    match: Match
    tokens: dict[str, str]


class Player(Shown):
    kind: PlayerKind
    name: str
    bot: str
    real_dice: bool


class Seat(Shown):
    id: str
    name: str
    side: int | None
    player: Player = Field(validation_alias=AliasChoices("player", "usual"))


class Seed(Shown):
    commitment: str
    """The SHA-256 of the secret."""
    secret: _OrNull
    """In hex, once it is revealed."""


class Snapshot(Shown):
    """All that one seat may know at one moment."""

    match: Match = Field(validation_alias="summary")
    seat: str
    view: View
    prompts: list[Prompt]
    seats: list[Seat] = Field(validation_alias="places")
    seeds: list[Seed]
    predictable: bool
    """Whether somebody chose the seed."""
    scene: bool
    """Whether it is played without rounds."""
    last_event: int
    side_name: _OrNull
    """What this seat's side is called, if there is another."""
    ending: Outcome | None
    """The match's outcome from this seat's side, if it has one."""


class Pool(Shown):
    dice: int
    sides: int
    bonus: int
    counting: Counting
    threshold: int
    telltale: int
    """The face that the first die is watched for, or 0."""


class Roll(Shown):
    by: str
    name: str
    purpose: str
    note: str
    pool: Pool
    faces: list[int]
    """Empty where only the total of real dice was typed."""
    total: int
    doubles: int
    telltale: bool
    telltale_name: str
    seed: int | None
    """Its place among the match's seeds, or null for real dice."""
    identity: str
    """The text that, with the seed, fixes its faces."""


class Cue(Shown):
    """Something that a line tells of, for a program to act out. `unit` and `target` are ids of cards."""

    kind: CueKind
    unit: str
    name: str
    target: str
    words: str
    """The order, the weapon, the meter or the mishap."""
    effect: Effect
    roll: str
    """The `identity` of a roll that the line tells of, or empty."""
    needs: int | None
    """The total that the roll had to reach."""
    made: bool | None
    """Whether the roll succeeded or the shot struck, where that can be said."""
    place: int | None
    amount: int
    left: int | None


class Event(Shown):
    """One entry in the log: `text`, or else a `roll`."""

    number: int
    """Each seat counts only the events that it may see."""
    turn: int
    tone: Tone
    news: News
    """How it bodes for this seat's side."""
    speaker: str
    text: str
    ruling: str
    roll: Roll | None
    undone: bool
    time: float | None
    """When it happened, in seconds since 1970. Null if it was stored by version 0.1."""
    post: str
    """The id of the post that it stands for, or empty."""
    thread: str
    """That post's thread, or empty for the story."""
    cues: list[Cue]
    working: str
    """The arithmetic behind the text, a line for each sum."""


class Told(Shown):
    """A line and the rolls that it tells of."""

    line: Event | None
    """Null for rolls that no line has told of yet."""
    rolls: list[Event]


class Turn(Shown):
    """A turn of the log, or a run of turns in which nothing changed."""

    first_turn: int
    last_turn: int
    undone: bool
    summary: str
    """What came of it, in one line. Empty before the first turn."""
    told: list[Told]


class Frame(Shown):
    """One step of a replay."""

    title: str
    summary: Annotated[str, BeforeValidator(summary_of), Field(validation_alias="events")]
    """What came of it, in one line."""
    events: list[Event]
    view: View


class Verdict(Shown):
    """`checked` rolls came from their seeds, `typed` ones were real dice, and `unrevealed` must wait."""

    text: str
    checked: int
    typed: int
    unrevealed: int
    faults: list[str] = Field(validation_alias="false")
    commitments: list[str]
    predictable: bool


class Transcript(Shown):
    text: str


class Token(Shown):
    token: str
