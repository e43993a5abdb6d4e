"""A company: its pilots, its 'Mechs and its history."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from dicehall.engine.forms.dials import Dial
from dicehall.engine.play.history import History
from dicehall.engine.play.rules import Launch, Result
from dicehall.engine.play.setup import unique_name, unused_id
from dicehall.games.risus_mechs.career.state import Books
from dicehall.games.risus_mechs.mech import Mech, Pilot, Rank
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, Status
from dicehall.games.risus_mechs.state import Battle, Claim, Unit
from dicehall.kit.campaign import Former, Played, Roster

MAX_SERVING = 24
MAX_MECHS = 36


class Service(StrEnum):
    SERVING = "serving"
    CAPTURED = "captured"
    RETIRED = "retired"
    DEAD = "dead"


@dataclass(frozen=True)
class Member:
    """A pilot of the company. `bay` is the id of the 'Mech that is theirs, if any is."""

    id: str
    name: Annotated[str, Dial("Name")]
    rank: Annotated[Rank, Dial("Rank")] = Rank.GREEN
    service: Annotated[Service, Dial("Service")] = Service.SERVING
    battles: Annotated[int, Dial("Battles", 0, 9999)] = 0
    adventures: Annotated[int, Dial("Adventures survived", 0, 9999)] = 0
    wins: Annotated[int, Dial("Battles won", 0, 9999)] = 0
    bay: str = ""

    @property
    def serving(self) -> bool:
        return self.service is Service.SERVING

    @property
    def pilot(self) -> Pilot:
        return Pilot(self.name, self.rank)


@dataclass(frozen=True)
class Bay:
    """A 'Mech of the company. One that was brought home `disabled` cannot fight until it is repaired."""

    id: str
    name: Annotated[str, Dial("Name")]
    mech: Mech
    disabled: Annotated[bool, Dial("Disabled")] = False

    @property
    def fit(self) -> bool:
        return not self.disabled and self.mech.dice(RESIST) > 0

    @property
    def damaged(self) -> bool:
        return self.disabled or self.mech != self.mech.repaired()

    @property
    def low_on_fuel(self) -> bool:
        return self.mech.dice(JUMP) < self.mech.refuelled().dice(JUMP)

    def refitted(self) -> "Bay":
        return replace(self, mech=self.mech.repaired().refuelled(), disabled=False)


@dataclass(frozen=True)
class Posting:
    """Which pilot and 'Mech a unit of the launched battle stands for."""

    unit: str
    member: str
    bay: str


@dataclass(frozen=True)
class Returned:
    """A finished battle that awaits its debrief. A career notes who fought it, and whose the wrecks are."""

    title: str
    battle: Battle
    result: Result
    postings: tuple[Posting, ...] = ()
    keeps_wrecks: bool = True

    @property
    def prizes(self) -> list[Unit]:
        taken = (u for u in self.battle.units if u.side == 1 and u.claim is Claim.THE_ENEMY)
        return [unit for unit in taken if unit.status is not Status.DESTROYED]


@dataclass(frozen=True)
class PlayedBattle(Played):
    """One battle in the history. `lost` and `salvaged` name 'Mechs; `casualties` says what befell pilots."""

    lost: tuple[str, ...] = ()
    salvaged: tuple[str, ...] = ()
    casualties: tuple[str, ...] = ()


@dataclass(frozen=True)
class Company(Roster[Member]):
    """`vacancies` counts the pilots lost and not yet replaced, and `departures` the 'Mechs ever lost."""

    name: Annotated[str, Dial("Company's name")]
    rules: HouseRules
    members: tuple[Member, ...] = ()
    bays: tuple[Bay, ...] = ()
    history: History[PlayedBattle] = field(default_factory=History)
    vacancies: Annotated[int, Dial("Pilots to replace", 0, MAX_SERVING)] = 0
    launches: int = 0
    launch: Launch[Battle] | None = None
    postings: tuple[Posting, ...] = ()
    returned: Returned | None = None
    departed: History[Former[Member]] = field(default_factory=History)
    departures: int = 0
    career: Books | None = None

    @property
    def books(self) -> Books:
        assert self.career, "only a career keeps books"
        return self.career

    @property
    def spares(self) -> tuple[Bay, ...]:
        taken = {member.bay for member in self.serving}
        return tuple(bay for bay in self.bays if bay.id not in taken)

    @property
    def ready(self) -> tuple[Member, ...]:
        """The pilots whose 'Mechs can fight."""
        fit = {bay.id for bay in self.bays if bay.fit}
        return tuple(member for member in self.serving if member.bay in fit)

    def bay(self, bay_id: str) -> Bay:
        return next(bay for bay in self.bays if bay.id == bay_id)

    def pilot_of(self, bay: Bay) -> Member | None:
        return next((member for member in self.serving if member.bay == bay.id), None)

    def with_bay(self, bay: Bay) -> "Company":
        return replace(self, bays=tuple({each.id: each for each in (*self.bays, bay)}.values()))

    def vacated(self, bay_id: str) -> "Company":
        """With nobody in this 'Mech."""
        return self.with_members(
            *(replace(member, bay="") for member in self.members if member.bay == bay_id)
        )

    def without_bay(self, bay_id: str) -> "Company":
        kept = tuple(bay for bay in self.bays if bay.id != bay_id)
        return replace(self.vacated(bay_id), bays=kept, departures=self.departures + 1)

    def new_bay(self, mech: Mech, disabled: bool = False) -> Bay:
        """A place for one more 'Mech, under a name that no other has."""
        id_, name = unique_name(mech.chassis, (bay.id.partition("--")[0] for bay in self.bays))
        return Bay(unused_id(id_, self.departures), name, mech, disabled)
