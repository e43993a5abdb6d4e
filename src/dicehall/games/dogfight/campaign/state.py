"""A squadron: its airmen, its log, and the mission that is out."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from dicehall.engine.forms.dials import Dial
from dicehall.engine.play.history import History
from dicehall.engine.play.rules import Launch
from dicehall.engine.play.seats import PLAYERS
from dicehall.games.dogfight.campaign.ranks import split_rank
from dicehall.games.dogfight.career.state import Tour
from dicehall.games.dogfight.numbers import USUAL, Every, HouseRules
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.games.dogfight.state import MAX_DICE, Health, Sortie, Status
from dicehall.kit.campaign import Former, Roster
from dicehall.kit.risus.sheet import Note

MAX_SERVING = 24


class Standing(StrEnum):
    SERVING = "serving"
    PRISONER = "prisoner"
    KILLED = "killed"
    DISGRACED = "disgraced"
    RETIRED = "retired"


class Role(StrEnum):
    FIGHTER_PILOT = "fighter pilot"
    PILOT = "two-seater pilot"
    OBSERVER = "observer"


class MissionKind(StrEnum):
    PATROL = "patrol"
    ESCORT = "escort"
    RECONNAISSANCE = "reconnaissance"
    INTERCEPTION = "interception"


@dataclass(frozen=True)
class Rating:
    """A cliché, and whether it has been put to the test since the last advancement."""

    name: str
    dice: Annotated[int, Dial("dice", 1, MAX_DICE)]
    challenged: Annotated[bool, Dial("challenged")] = False


@dataclass(frozen=True)
class Machine:
    """The aircraft that an airman is given. `toml` describes one that is not built in."""

    model: str
    fit: str
    toml: str = ""
    damaged: Annotated[bool, Dial("aircraft damaged")] = False


@dataclass(frozen=True)
class Member:
    """`job` names the cliché he flies or shoots on, and `approved` the medals that have yet to arrive."""

    id: str
    name: str
    role: Role
    job: str
    cliches: tuple[Rating, ...]
    notes: tuple[Note, ...]
    machine: Machine
    rank: Annotated[str, Dial("rank")] = ""
    standing: Annotated[Standing, Dial("standing")] = Standing.SERVING
    health: Annotated[Health, Dial("health")] = Health.FIT
    missions: Annotated[int, Dial("missions", 0, 9999)] = 0
    kills: Annotated[int, Dial("kills", 0, 9999)] = 0
    brave_acts: Annotated[int, Dial("unrewarded Brave Acts")] = 0
    since_advancement: Annotated[int, Dial("missions since advancement", 0, 5)] = 0
    allied_medals: Annotated[bool, Dial("may win an ally's medals")] = False
    medals: tuple[str, ...] = ()
    approved: tuple[str, ...] = ()

    @property
    def seat(self) -> str:
        return PLAYERS

    @property
    def titled(self) -> str:
        """His rank and name. A rank that the name begins with is not said as well."""
        return f"{self.rank} {split_rank(self.name)[1]}".strip()

    @property
    def serving(self) -> bool:
        return self.standing is Standing.SERVING

    @property
    def can_fly(self) -> bool:
        return self.serving and self.health in (Health.FIT, Health.WOUNDED)

    @property
    def needs_rest(self) -> bool:
        return self.serving and (self.health is not Health.FIT or self.machine.damaged)


@dataclass(frozen=True)
class Berth:
    """Where a member sits on a mission."""

    member: str
    plane: str


@dataclass(frozen=True)
class Mission:
    """`objective` is the aircraft to be seen home or, on an interception, brought down."""

    launch: Launch[Sortie]
    kind: MissionKind
    berths: tuple[Berth, ...]
    objective: str = ""


@dataclass(frozen=True)
class Foe:
    """How a mission went for an enemy aircraft. `victor` is the member who brought it down, if one did."""

    model: str
    pilot: str
    art: str
    status: Status
    health: Health
    victor: str = ""

    @property
    def down(self) -> bool:
        return self.status.is_down


@dataclass(frozen=True)
class MemberReport:
    """How a mission went for one member. `foe` is the enemy who last hit him."""

    member: str
    status: Status
    health: Health
    damaged: bool
    captured: bool
    kills: int
    brave_acts: int
    breaches: int
    caught: bool
    cliches_used: tuple[str, ...]
    foe: Foe | None = None
    last_die: bool = False
    jammed: bool = False


@dataclass(frozen=True)
class Returned:
    """A mission that is over and has yet to be debriefed. `kills` counts each aircraft's once."""

    number: int
    title: str
    accomplished: bool
    kills: int
    reports: tuple[MemberReport, ...]
    foes: tuple[Foe, ...] = ()


@dataclass(frozen=True)
class PlayedMission:
    """A line of the squadron log."""

    number: int
    title: str
    accomplished: bool
    flew: tuple[str, ...]
    kills: int
    remarks: tuple[str, ...]

    def tally(self, totals: Counter[str]) -> None:
        totals["kills"] += self.kills


@dataclass(frozen=True)
class Squadron(Roster[Member]):
    """`nation` is chosen first of all. `launches` counts missions ordered, even those called off."""

    name: str
    advance_every: Annotated[int, Dial("missions between advancements", 3, 5)]
    nation: Nation | None = None
    members: tuple[Member, ...] = ()
    log: History[PlayedMission] = field(default_factory=History)
    launches: int = 0
    mission: Mission | None = None
    homecoming: Returned | None = None
    departed: History[Former[Member]] = field(default_factory=History)
    house_rules: HouseRules = USUAL
    career: Tour | None = None

    @property
    def rules_in_force(self) -> HouseRules:
        """With `advance_every` as it now is, since the referee may change it."""
        return replace(self.house_rules, advance_every=Every(str(self.advance_every)))
