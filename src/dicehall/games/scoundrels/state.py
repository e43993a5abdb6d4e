"""A scene: the party, the story it is playing through, and whatever awaits an answer."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from dicehall.games.scoundrels.numbers import USUAL
from dicehall.games.scoundrels.party import Attempt, Party, Plan, Task
from dicehall.kit.adventure.state import Offer, Walk


class Who(StrEnum):
    """Who rolls in a beat."""

    ONE = "one"
    EVERYONE = "everyone"
    TEMPTED = "tempted"  # whoever has the Dark Side, against a compulsion


class GadgetFate(StrEnum):
    KEPT = "kept"
    CONFISCATED = "confiscated"
    RETURNED = "returned"


@dataclass(frozen=True)
class Extra:
    """An NPC who comes on for one beat."""

    name: str
    level: int
    vitality: int = 1


@dataclass(frozen=True)
class Way:
    """One way through a beat. A cliché or gadget applies if one of its words starts with one of `suits`."""

    label: str
    needed: int = USUAL.normal_needed
    suits: tuple[str, ...] = ()
    against: str = ""
    hazard: bool = False
    dark: int = 0
    success: str = ""
    helps: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class SceneBeat:
    """A beat as the scene keeps it. With `losses`, it is a fight that so many lost rolls lose."""

    title: str
    text: str = ""
    who: Who = Who.ONE
    approaches: tuple[Way, ...] = ()
    npcs: tuple[Extra, ...] = ()
    costly: bool = False
    rest: int = 0
    gadgets: GadgetFate = GadgetFate.KEPT
    success: str = ""
    failure: str = ""
    on_success: str = ""
    on_failure: str = ""
    losses: int = 0


@dataclass(frozen=True)
class Script:
    beats: tuple[SceneBeat, ...] = ()
    victory: str = ""
    defeat: str = ""
    arc: str = ""
    arc_points: int = 0


@dataclass(frozen=True)
class Story:
    """How far the script has got. `at` is 0 before the first beat, and `lead` is who was handed this one.

    `rolls` keeps this beat's rolls, which still count once they are final and have left the journal.
    On a `walk` the beat is the `trial` in hand, if any, and `at` counts the trials.
    """

    script: Script = Script()
    at: int = 0
    lead: str = ""
    won: int = 0
    lost: int = 0
    rolls: tuple[Attempt, ...] = ()
    walk: Walk | None = None
    trial: SceneBeat | None = None

    @property
    def beat(self) -> SceneBeat | None:
        if self.walk:
            return self.trial
        return self.script.beats[self.at - 1] if 0 < self.at <= len(self.script.beats) else None

    @property
    def told(self) -> bool:
        """Whether there was a story, and it has reached its end."""
        return bool(self.walk.reached) if self.walk else self.at > len(self.script.beats)

    @property
    def unfinished(self) -> bool:
        return self.walk.running if self.walk else bool(self.script.beats) and not self.told

    @property
    def choices(self) -> tuple[Offer, ...]:
        return self.walk.choices if self.walk and not self.trial else ()


@dataclass(frozen=True)
class Call:
    """A roll that somebody owes. With a `challenge`, `task.foe` is the character who will roll it."""

    number: int
    who: str
    task: Task
    challenge: Plan | None = None


@dataclass(frozen=True)
class Applicant:
    """A character who breaks the rules of creation, and waits for the referee's word."""

    number: int
    sheet: str
    seat: str
    bot: bool


@dataclass(frozen=True)
class Scene:
    title: str
    party: Party
    story: Story = Story()
    intro: str = ""
    allowed: tuple[str, ...] = ()  # what the set-up's illegal characters break
    calls: tuple[Call, ...] = ()
    applicants: tuple[Applicant, ...] = ()
    asked: int = 0  # calls and applications so far, which numbers them
    rolls_before: int = 0
    ended: bool = False
    guests: str = (
        "guest"  # differs in each scene of a campaign, or one newcomer would read another's whispers
    )

    @property
    def open_seat(self) -> str:
        """The seat from which a newcomer joins, and which then becomes theirs."""
        taken = {character.seat for character in self.party.characters}
        return next(seat for number in count(1) if (seat := f"{self.guests}-{number}") not in taken)
