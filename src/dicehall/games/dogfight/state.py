"""A fight in the air: the aircraft, their crews and their guns."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from dicehall.engine.forms.dials import Dial
from dicehall.engine.play.seats import REFEREE, Audience, Seat, side_of
from dicehall.games.dogfight.airframe import MAX_ALTITUDE, MAX_SPEED, Gun
from dicehall.games.dogfight.numbers import USUAL, HouseRules

MAX_DICE = 12
MAX_ERRAND = 20


class Health(StrEnum):
    FIT = "fit"
    WOUNDED = "wounded"
    BADLY_WOUNDED = "badly wounded"
    DEAD = "dead"


class Status(StrEnum):
    FLYING = "flying"
    ESCAPED = "escaped"
    SURRENDERED = "surrendered"
    LANDED = "forced down"
    CRASHED = "crashed"
    EXPLODED = "exploded"

    @property
    def is_down(self) -> bool:
        return self not in (Status.FLYING, Status.ESCAPED)


class Plight(StrEnum):
    """Why an aircraft must be on the ground by the end of the next turn."""

    NONE = "none"
    DEAD_ENGINE = "dead engine"
    FIRE = "on fire"
    MAJOR_WOUNDS = "major wounds"


class Feint(StrEnum):
    """What a crew is pretending."""

    NONE = "none"
    JAMMED_GUNS = "jammed guns"
    DEAD_ENGINE = "dead engine"
    MAJOR_WOUNDS = "major wounds"


@dataclass(frozen=True, slots=True)
class Skill:
    """A cliché, with the dice it has left."""

    name: str
    dice: Annotated[int, Dial("dice", 0, MAX_DICE)]
    full: Annotated[int, Dial("full dice", 1, MAX_DICE)]


@dataclass(frozen=True, slots=True)
class Airman:
    """A pilot or an observer. A nameless pilot goes by the name of the aircraft.

    A pilot is `relieved` when major wounds have made him give up the controls to his observer.
    """

    name: str = ""
    seat: str = ""
    flying: Skill | None = None
    gunnery: Skill | None = None
    others: tuple[Skill, ...] = ()
    health: Annotated[Health, Dial("health")] = Health.FIT
    familiar: Annotated[bool, Dial("familiar with this aircraft")] = True
    inappropriate: Annotated[bool, Dial("flies on an inappropriate cliché")] = False
    always_clears: bool = False
    hook: str = ""
    relieved: bool = False

    @property
    def alive(self) -> bool:
        return self.health is not Health.DEAD

    @property
    def able(self) -> bool:
        """Whether he still has a part in the fight."""
        return self.alive and not (self.relieved and self.health is Health.BADLY_WOUNDED)


@dataclass(frozen=True, slots=True)
class SortieRecord:
    """What a crew has done in this fight."""

    kills: Annotated[int, Dial("kills", 0, 99)] = 0
    brave_acts: Annotated[int, Dial("Brave Acts", 0, 99)] = 0
    breaches: Annotated[int, Dial("breaches of chivalry", 0, 999)] = 0
    caught: Annotated[bool, Dial("caught breaking the Code")] = False
    was_worn_down: bool = False
    dumped_observer: bool = False
    feigned: Annotated[bool, Dial("has been seen to feign")] = False


@dataclass(frozen=True, slots=True)
class Plane:
    """One aircraft with its crew. `target` is whom it last went for, and `foe` who last hit or caught it.

    An `objective` decides the fight by getting home, once it has spent `errand` more turns in the air.
    """

    id: str
    name: str
    side: int
    model: str
    speed: Annotated[int, Dial("speed in mph", 10, MAX_SPEED)]
    ceiling: Annotated[int, Dial("ceiling in feet", 0, MAX_ALTITUDE)]
    guns: tuple[Gun, ...]
    pilot: Airman
    observer: Airman | None = None
    team: Skill | None = None
    dual_controls: Annotated[bool, Dial("dual controls")] = False
    convertible: bool = False
    art: str = ""
    status: Annotated[Status, Dial("status")] = Status.FLYING
    plight: Annotated[Plight, Dial("must land")] = Plight.NONE
    feint: Feint = Feint.NONE
    damaged: Annotated[bool, Dial("damaged")] = False
    ambushed: Annotated[bool, Dial("must roll for surprise")] = False
    surprised: Annotated[bool, Dial("surprised")] = False
    cornered: Annotated[bool, Dial("must turn and fight")] = False
    target: str = ""
    foe: str = ""
    record: SortieRecord = SortieRecord()
    objective: Annotated[bool, Dial("must get home")] = False
    errand: Annotated[int, Dial("turns of work to do", 0, MAX_ERRAND)] = 0

    @property
    def two_seater(self) -> bool:
        """It stays one for the whole fight, whatever becomes of the crew."""
        return self.observer is not None

    @property
    def has_observer(self) -> bool:
        return self.observer is not None and self.observer.alive

    @property
    def teamed(self) -> bool:
        return self.has_observer and self.pilot.able

    @property
    def observer_could_fly(self) -> bool:
        """Whether he could take over from an incapacitated pilot."""
        if not (self.teamed and self.dual_controls):
            return False
        return self.crew[1].flying is not None and self.crew[1].health is not Health.BADLY_WOUNDED

    @property
    def observer_dice(self) -> int:
        """What he has left to lose for the Team."""
        return (self.crew[1].gunnery or NO_SKILL).dice if self.teamed else 0

    @property
    def crew(self) -> tuple[Airman, ...]:
        return (self.pilot, self.observer) if self.observer else (self.pilot,)

    @property
    def flyer(self) -> Airman:
        """Whoever is at the controls."""
        return self.observer if self.observer and not self.pilot.able else self.pilot

    @property
    def seat(self) -> str:
        return self.flyer.seat

    @property
    def skill(self) -> Skill:
        """The cliché that it fights with."""
        return (self.team if self.teamed else self.flyer.flying) or NO_SKILL

    @property
    def airborne(self) -> bool:
        return self.status is Status.FLYING

    @property
    def fighting(self) -> bool:
        """Airborne, and not on its way down."""
        return self.status is Status.FLYING and self.plight is Plight.NONE

    @property
    def may_feign(self) -> bool:
        return self.feint is Feint.NONE and not self.record.feigned

    @property
    def feigns_going_down(self) -> bool:
        return self.feint in (Feint.DEAD_ENGINE, Feint.MAJOR_WOUNDS)

    @property
    def worn_down(self) -> bool:
        return not (self.skill.dice and (self.flyer.flying or NO_SKILL).dice)

    @property
    def got_home(self) -> bool:
        """Once the fight is over: whether it has come through with its errand done."""
        return self.fighting or (self.status is Status.ESCAPED and not self.errand)

    @property
    def homeward(self) -> bool:
        """Its errand is done, so that getting away wins the fight."""
        return self.objective and not self.errand

    def gunner(self, gun: Gun) -> Airman | None:
        """Who works this gun, if he is able to."""
        airman = self.observer if gun.flexible else self.pilot
        return airman if airman and airman.able else None

    def gunners_seat(self, gun: Gun) -> str:
        return (self.gunner(gun) or self.flyer).seat

    @property
    def working_guns(self) -> tuple[Gun, ...]:
        return tuple(gun for gun in self.guns if not gun.jammed and self.gunner(gun))

    @property
    def helpless(self) -> bool:
        return self.plight is not Plight.NONE or not self.working_guns

    def with_flyer(self, airman: Airman) -> "Plane":
        if self.observer and not self.pilot.able:
            return replace(self, observer=airman)
        return replace(self, pilot=airman)

    def with_crew(self, pilot: Airman, observer: Airman | None = None) -> "Plane":
        return replace(self, pilot=pilot, observer=observer)

    def with_skill(self, skill: Skill) -> "Plane":
        if self.teamed:
            return replace(self, team=skill)
        return self.with_flyer(replace(self.flyer, flying=skill))

    def as_shown(self) -> "Plane":
        """As the enemy sees it: a feint looks like the real thing."""
        if self.feint is Feint.NONE:
            return self
        plane = replace(self, feint=Feint.NONE)
        if self.feint is Feint.JAMMED_GUNS:
            guns = tuple(replace(gun, jammed=True) if self.gunner(gun) else gun for gun in self.guns)
            return replace(plane, guns=guns)
        if self.feint is Feint.DEAD_ENGINE:
            return replace(plane, plight=Plight.DEAD_ENGINE, damaged=True)
        slumped = plane.with_flyer(replace(plane.flyer, health=Health.BADLY_WOUNDED))
        return replace(slumped, plight=Plight.MAJOR_WOUNDS)


NO_SKILL = Skill("Pilot", 0, 0)


@dataclass(frozen=True, slots=True)
class Sortie:
    """The whole fight. `parted` is set when both sides have let each other go."""

    planes: tuple[Plane, ...]
    sides: tuple[str, str] = ("", "")
    seats: tuple[Seat, ...] = ()
    altitude: Annotated[int, Dial("altitude in feet", 0, MAX_ALTITUDE)] = 0
    briefing: str = ""
    parted: bool = False
    # The odds hash a great many fights, all under the same numbers.
    house_rules: HouseRules = field(default=USUAL, hash=False)

    def plane(self, id_: str) -> Plane:
        return next(plane for plane in self.planes if plane.id == id_)

    def with_plane(self, changed: Plane) -> "Sortie":
        return self.with_planes(tuple(changed if plane.id == changed.id else plane for plane in self.planes))

    def with_planes(self, planes: tuple[Plane, ...]) -> "Sortie":
        return Sortie(
            planes, self.sides, self.seats, self.altitude, self.briefing, self.parted, self.house_rules
        )

    def fighting(self, side: int) -> tuple[Plane, ...]:
        return tuple(plane for plane in self.planes if plane.side == side and plane.fighting)

    def enemies(self, plane: Plane) -> tuple[Plane, ...]:
        """The airborne enemies, as they look from this aircraft."""
        return tuple(other.as_shown() for other in self.planes if other.side != plane.side and other.airborne)

    def insiders(self, side: int) -> Audience:
        """The seats that know this side's secrets."""
        return (REFEREE, *(seat.id for seat in self.seats if seat.side == side))

    def seen_by(self, seat: str) -> "Sortie":
        if seat == REFEREE:
            return self
        side = side_of(self.seats, seat)
        return self.with_planes(tuple(p if p.side == side else _from_outside(p) for p in self.planes))


def _from_outside(plane: Plane) -> Plane:
    if any(airman.always_clears for airman in plane.crew):
        observer = plane.observer and replace(plane.observer, always_clears=False)
        plane = replace(plane, pilot=replace(plane.pilot, always_clears=False), observer=observer)
    return plane.as_shown()


class Clear(StrEnum):
    """What a crew does about its jams."""

    TRY = "try"
    LEAVE = "leave"
    HIDE = "hide"
    ALWAYS = "always"


class Act(StrEnum):
    ATTACK = "attack"
    EVADE = "evade"
    PASS = "pass"
    FLEE = "flee"
    PURSUE = "pursue"
    SURRENDER = "surrender"


@dataclass(frozen=True, slots=True)
class Order:
    """What one aircraft does this turn."""

    plane: str
    act: Act
    target: str = ""
    pump: int = 0
    feint: Feint = Feint.NONE
    dumps_observer: bool = False
    observer_holds_fire: bool = False
