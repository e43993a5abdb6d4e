"""A scene: who is in it, the conflicts under way, and what its script still holds."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from dicehall.engine.forms.dials import Dial
from dicehall.engine.play.rules import Outcome
from dicehall.engine.play.seats import REFEREE, Seat
from dicehall.games.risus.numbers import MAX_TARGET, USUAL, HouseRules
from dicehall.kit.adventure import Trial
from dicehall.kit.adventure.state import Walk
from dicehall.kit.risus.cliches import MAX_RATING, Cliche
from dicehall.kit.risus.sheet import Note, Sheet

MAX_CAST = 24


class Fit(StrEnum):
    """How a cliché suits the combat in hand."""

    APPROPRIATE = "appropriate"
    INAPPROPRIATE = "inappropriate"
    USELESS = "useless"


class Kit(StrEnum):
    """Whether a cliché's tools are to hand."""

    PROPER_TOOLS = "proper"
    HALF_DICE = "half"
    NO_ROLL = "none"


class Fate(StrEnum):
    NONE = "none"
    SPARED = "spared"
    DRIVEN_OFF = "driven-off"
    CAPTURED = "captured"
    KILLED = "killed"
    OTHER = "other"


@dataclass(frozen=True)
class Skill:
    """A character's cliché in play. `challenged` is whether it has been rolled in this adventure."""

    name: str
    dice: Annotated[int, Dial("dice", 0, MAX_RATING)]
    full: Annotated[int, Dial("full dice", 1, MAX_RATING)]
    sides: int = 6
    double_pump: Annotated[bool, Dial("double-pump")] = False
    fit: Annotated[Fit, Dial("in this combat")] = Fit.APPROPRIATE
    kit: Annotated[Kit, Dial("tools")] = Kit.PROPER_TOOLS
    challenged: Annotated[bool, Dial("challenged")] = False

    @property
    def cliche(self) -> Cliche:
        return Cliche(self.name, self.dice, self.sides, self.double_pump)


@dataclass(frozen=True)
class Stance:
    """A character's place in a combat. One who fights alone is their own `leader`."""

    side: int
    leader: str
    using: str = ""
    held: bool = False  # chose `using` as a teammate, and does not switch to their best
    spare: Annotated[int, Dial("Extra dice", 0, MAX_RATING)] = 0
    avenging: Annotated[bool, Dial("Vengeance on the next roll")] = False
    pump: int = 0
    last_attack: int = 0
    leaderless: bool = False
    judged: bool = False


@dataclass(frozen=True)
class Character:
    """Of a `hidden` one, other seats know only the clichés that have been used."""

    id: str
    name: str
    seat: str
    skills: tuple[Skill, ...]
    notes: tuple[Note, ...] = ()
    art: str = "hero"
    npc: bool = False
    hidden: Annotated[bool, Dial("Clichés hidden")] = False
    fate: Annotated[Fate, Dial("Fate")] = Fate.NONE
    fate_words: str = ""
    stance: Stance | None = None

    @property
    def out(self) -> bool:
        """Any cliché at 0 puts its owner out, until it is healed."""
        return self.fate is Fate.KILLED or any(skill.dice == 0 for skill in self.skills)

    @property
    def hurt(self) -> bool:
        worn = self.fate is not Fate.NONE or any(skill.dice < skill.full for skill in self.skills)
        return worn and self.fate is not Fate.KILLED

    @property
    def usable(self) -> tuple[Skill, ...]:
        """The clichés that can be rolled now."""
        return tuple(
            skill
            for skill in self.skills
            if skill.kit is not Kit.NO_ROLL and not (self.stance and skill.fit is Fit.USELESS)
        )

    @property
    def fighting(self) -> bool:
        return bool(self.stance and not self.out and (self.usable or self.stance.spare))

    @property
    def place(self) -> Stance:
        assert self.stance
        return self.stance

    @property
    def sheet(self) -> Sheet:
        """The character at full strength."""
        return Sheet(self.name, tuple(replace(s.cliche, dice=s.full) for s in self.skills), self.notes)


class Phase(StrEnum):
    ATTACK = "attack"
    DEFEND = "defend"
    VOLUNTEER = "volunteer"
    FATE = "fate"


@dataclass(frozen=True)
class Combat:
    """`attacker` and `defender` lead the bands in this round. Each has a loss to take once it is rolled."""

    about: str = ""
    phase: Phase = Phase.ATTACK
    round: int = 1
    attacking: int = 0
    attacker: str = ""
    defender: str = ""
    losses: tuple[int, int] = (0, 0)
    levelled: bool = False  # everyone has had their extra dice
    scripted: bool = False


@dataclass(frozen=True)
class Part:
    """A character's share in a roll outside combat. An empty `cliche` is none that applies."""

    id: str
    cliche: str
    pump: int = 0
    halved: bool = False
    bonus: int = 0  # dice from things that help


@dataclass(frozen=True)
class Contest:
    """A single action that awaits the rival's roll."""

    challengers: tuple[Part, ...]
    rival: str
    what: str = ""
    scripted: bool = False


@dataclass(frozen=True)
class SceneBeat:
    """An adventure's beat as the scene keeps it, or a roll that the referee has called for.

    If `suits` names clichés, any other rolls against the next target number up.
    """

    name: str
    trial: Trial = Trial.TASK
    text: str = ""
    target: Annotated[int, Dial("Target number", 1, MAX_TARGET)] = USUAL.target_professional
    suits: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    inappropriate: tuple[str, ...] = ()
    success: str = ""
    failure: str = ""


@dataclass(frozen=True)
class Scene:
    """With `one_combat` set it is a fight between two sides, and ends with it."""

    seats: tuple[Seat, ...]
    cast: tuple[Character, ...]
    one_combat: bool = False
    side_names: tuple[str, str] = ("", "")
    combat: Combat | None = None
    contests: tuple[Contest, ...] = ()
    beats: tuple[SceneBeat, ...] = ()
    beats_played: int = 0
    scripted: bool = False
    ending: Outcome | None = None
    house_rules: HouseRules = USUAL
    walk: Walk | None = None
    extras: tuple[str, ...] = ()  # the NPCs who came on for its trial

    def __getitem__(self, id_: str) -> Character:
        return next(character for character in self.cast if character.id == id_)

    def __contains__(self, id_: str) -> bool:
        return any(character.id == id_ for character in self.cast)

    @property
    def fight(self) -> Combat:
        assert self.combat
        return self.combat

    def changed(self, *characters: Character) -> "Scene":
        new = {character.id: character for character in characters}
        return replace(self, cast=tuple(new.get(old.id, old) for old in self.cast))

    def allegiance(self, one: Character) -> int:
        """The side of the seats that wish this character well. In an open scene that is 0 for the party's."""
        if self.one_combat and one.stance:
            return one.stance.side
        return int(all(mate.npc for mate in (self.side(one.stance.side) if one.stance else (one,))))

    def side(self, side: int) -> tuple[Character, ...]:
        """Everyone on one side of the combat, standing or not."""
        return tuple(one for one in self.cast if one.stance and one.stance.side == side)

    def leaders(self, side: int) -> tuple[Character, ...]:
        """Those still fighting who lead a team or stand alone."""
        return tuple(one for one in self.side(side) if one.fighting and one.place.leader == one.id)

    def band(self, leader: str) -> tuple[Character, ...]:
        """A leader, then the teammates who are still fighting."""
        mates = (one for one in self.cast if one.fighting and one.place.leader == leader != one.id)
        return (self[leader], *mates)

    @property
    def free(self) -> tuple[Character, ...]:
        """Those who are in no conflict, and fit to start one."""
        busy = {id_ for c in self.contests for id_ in (c.rival, *(part.id for part in c.challengers))}
        return tuple(one for one in self.cast if not (one.out or one.stance or one.id in busy))


def seen_by(scene: Scene, seat: str) -> Scene:
    """Without a hidden character's unused clichés and notes, or what the script has yet to tell."""
    if seat == REFEREE:
        return scene
    cast = tuple(_known(one) if one.hidden and one.seat != seat else one for one in scene.cast)
    beats = tuple(replace(beat, success="", failure="") for beat in scene.beats[:1])
    return replace(scene, cast=cast, beats=beats, walk=scene.walk and scene.walk.for_players())


def _known(character: Character) -> Character:
    using = character.stance.using if character.stance else ""
    skills = tuple(s for s in character.skills if s.challenged or s.name == using or not s.dice)
    return replace(character, skills=skills, notes=())
