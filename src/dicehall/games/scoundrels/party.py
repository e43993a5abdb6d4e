"""The party: its characters, the NPCs it faces, its recent rolls and its ledger."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from dicehall import names
from dicehall.engine.forms.dials import Dial
from dicehall.engine.play.history import History
from dicehall.engine.play.seats import REFEREE
from dicehall.games.scoundrels.numbers import MAX_LEVEL, USUAL, HouseRules, Opposed

MAX_CHARACTERS = 12
MAX_NPCS = 12
MAX_GADGETS = 8

THE_FORCE = "The Force"
THE_DARK_SIDE = "The Dark Side"
DROID = "Droid"
GENERAL = ""
"""In place of a cliché's name: the advancement points that belong to no cliché."""
NONE = "none"
"""On a form, the choice of nobody or nothing. No character has it as an id."""


class Gauge(StrEnum):
    """What goes up and down in play. Each value is the attribute that holds it."""

    VITALITY = "vitality"
    FORCE = "force"
    DARK = "dark"

    @property
    def label(self) -> str:
        return {Gauge.VITALITY: "Vitality", Gauge.FORCE: "Force", Gauge.DARK: "Dark Side"}[self]


@dataclass(frozen=True)
class Cliche:
    name: str
    level: Annotated[int, Dial("level", 1, MAX_LEVEL)]


@dataclass(frozen=True)
class Gadget:
    name: str
    level: Annotated[int, Dial("level", 1, MAX_LEVEL)]
    pet: bool = False
    confiscated: Annotated[bool, Dial("confiscated")] = False


@dataclass(frozen=True)
class Character:
    """A player character. The Force is among the clichés at its full level, and `force` is what is left."""

    id: str
    name: str
    cliches: tuple[Cliche, ...]
    job: str = ""
    race: Annotated[str, Dial("Race")] = ""
    reason: Annotated[str, Dial("Reason to shun the Empire")] = ""
    gadgets: tuple[Gadget, ...] = ()
    vitality: Annotated[int, Dial("Vitality", 0, MAX_LEVEL)] = USUAL.vitality
    force: Annotated[int, Dial("Force left", 0, MAX_LEVEL)] = 0
    dark: Annotated[int, Dial("Dark Side left", 0, MAX_LEVEL)] = 0
    dark_level: Annotated[int, Dial("Dark Side level", 0, MAX_LEVEL)] = 0
    notes: tuple[str, ...] = ()
    sessions: int = 0
    took_part: Annotated[bool, Dial("Took part in this game session")] = False
    spending: bool = False  # has yet to finish with the points of the game session just closed
    away: bool = False  # in the party, but not in this scene
    seat: str = ""
    player: str = ""
    bot: bool = False
    full_vitality: int = USUAL.vitality

    def level(self, cliche: str) -> int:
        """A cliché's full level, or 0."""
        return next((known.level for known in self.cliches if known.name == cliche), 0)

    def left(self, gauge: Gauge) -> int:
        return int(getattr(self, gauge.value))

    def full(self, gauge: Gauge) -> int:
        if gauge is Gauge.VITALITY:
            return self.full_vitality
        return self.level(THE_FORCE) if gauge is Gauge.FORCE else self.dark_level

    @property
    def in_action(self) -> bool:
        return self.vitality > 0 and not self.away


@dataclass(frozen=True)
class Npc:
    id: str
    name: str
    level: Annotated[int, Dial("Level", 1, MAX_LEVEL)]
    vitality: Annotated[int, Dial("Vitality", 0, MAX_LEVEL)] = 1
    full_vitality: int = 1

    @property
    def seat(self) -> str:
        return REFEREE


@dataclass(frozen=True)
class Plan:
    """What a player declares before rolling. `focus` pays for skill if the roll is ruled unskilled."""

    cliche: str
    gadget: str = ""
    hazard: bool = False
    force: int = 0
    dark: int = 0
    focus: Gauge | None = None
    skilled: bool = True
    trivial: bool = False
    helps: tuple[tuple[str, int], ...] = ()  # the dice that each of an adventure's things adds


@dataclass(frozen=True)
class Throw:
    """Dice on the table. The first `own` faces are the cliché's, whose full level was `level`.

    The next `aid` are the gadget's, and count only while it `helps`.
    """

    who: str
    name: str
    plan: Plan
    faces: tuple[int, ...]
    own: int
    level: int
    sources: str
    aid: int = 0
    helps: bool = True


@dataclass(frozen=True)
class Task:
    """What a roll is for. `foe` is the id of whoever opposes it, and `beat` counts from 1."""

    text: str = ""
    needed: int = USUAL.normal_needed
    foe: str = ""
    costly: bool = False
    compulsion: bool = False
    hazard: bool = False
    suits: tuple[str, ...] = ()
    beat: int = 0
    approach: int = 0
    helps: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Attempt:
    """A roll and the rulings on it. `counter` is the opponent's throw, if the opponent rolled."""

    number: int
    task: Task
    throw: Throw
    counter: Throw | None = None
    void: bool = False

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.throw, self.counter) if self.counter else (self.throw,)


@dataclass(frozen=True)
class Change:
    """A gauge rises `by` so much, and ends no higher than `most`."""

    who: str
    gauge: Gauge
    by: int
    most: int


@dataclass(frozen=True)
class Moment:
    """A roll, or else changes such as a rest."""

    attempt: Attempt | None = None
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Earlier:
    """What came before the journal, since rolls were last made final.

    A ruling on one of these rolls adds it to `moments` again. `first` is the number of the oldest, and
    `standing` and `void` those of the latest of each kind, or 0.
    """

    opening: History[Change] = field(default_factory=History)
    moments: History[Moment] = field(default_factory=History)
    first: int = 0
    standing: int = 0
    void: int = 0


class Cause(StrEnum):
    FIRST_SUCCESS = "first-success"
    ALL_SUCCESSES = "all-successes"
    TOOK_PART = "took-part"
    ARC = "arc"
    CLICHE = "cliche"
    GADGET = "gadget"
    SHEET = "sheet"
    REFEREE = "referee"


@dataclass(frozen=True)
class LedgerEntry:
    """A line of the ledger. `pot` is a cliché's name or `GENERAL`, and `roll` the latest roll by then."""

    session: int
    roll: int
    who: str
    pot: str
    points: int
    cause: Cause
    why: str
    bought: str = ""

    def tally(self, totals: Counter[str]) -> None:
        totals[f"{self.who}/{self.pot}"] += self.points


@dataclass(frozen=True)
class Party:
    """Every gauge is what `opening` sets and the `journal` then makes of it: see `journal.recount`.

    `ledger` has the lines that the rules of this game session still look at, and `books` all the others.
    """

    characters: tuple[Character, ...] = ()
    npcs: tuple[Npc, ...] = ()
    opening: tuple[Change, ...] = ()
    journal: tuple[Moment, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()
    session: int = 0
    in_session: bool = False
    arc: Annotated[str, Dial("Story arc")] = ""
    arcs_done: int = 0
    rolls: int = 0
    npcs_made: int = 0
    npcs_roll: Annotated[bool, Dial("NPCs roll in contests")] = False
    books: History[LedgerEntry] = field(default_factory=History)
    earlier: Earlier = Earlier()
    house_rules: HouseRules = USUAL

    @classmethod
    def under(cls, house_rules: HouseRules) -> "Party":
        """With nobody in it yet."""
        return cls(npcs_roll=house_rules.opposed is Opposed.ROLL, house_rules=house_rules)

    @property
    def rules_in_force(self) -> HouseRules:
        """The house rules, with the referee's latest word on whether NPCs roll."""
        return replace(self.house_rules, opposed=Opposed.ROLL if self.npcs_roll else Opposed.LEVEL)

    @property
    def present(self) -> tuple[Character, ...]:
        return tuple(character for character in self.characters if not character.away)

    @property
    def figures(self) -> tuple[Character | Npc, ...]:
        return (*self.characters, *self.npcs)

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """The rolls in the journal, oldest first."""
        return tuple(moment.attempt for moment in self.journal if moment.attempt)

    def character(self, id_: str) -> Character:
        return next(character for character in self.characters if character.id == id_)

    def npc(self, id_: str) -> Npc | None:
        return next((npc for npc in self.npcs if npc.id == id_), None)

    def name_of(self, id_: str) -> str:
        return next((figure.name for figure in self.figures if figure.id == id_), "")

    def with_character(self, changed: Character) -> "Party":
        return replace(self, characters=tuple(changed if c.id == changed.id else c for c in self.characters))

    def points(self, who: str, pot: str = GENERAL) -> int:
        """The advancement points that a character has in one pot."""
        lately = sum(entry.points for entry in self.ledger if entry.who == who and entry.pot == pot)
        return self.books.totals[f"{who}/{pot}"] + lately

    @property
    def account_holders(self) -> set[str]:
        """The id of everybody who has ever had a line in the ledger."""
        return {*(pot.partition("/")[0] for pot in self.books.totals), *(line.who for line in self.ledger)}


def key(name: str) -> str:
    """A cliché's or gadget's name as part of an option's id."""
    return names.slug(name) or name
