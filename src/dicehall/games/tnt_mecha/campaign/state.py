"""A company between battles."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from dicehall import units
from dicehall.caches import remembered
from dicehall.engine.forms.dials import Dial
from dicehall.engine.play.history import History
from dicehall.engine.play.rules import Launch, Result
from dicehall.errors import BadInput
from dicehall.games.tnt_mecha.numbers import USUAL_RULES, HouseRules
from dicehall.games.tnt_mecha.setup.conversion import to_unit
from dicehall.games.tnt_mecha.setup.crews import Crew
from dicehall.games.tnt_mecha.state import MAX_SKILL, Battle, Unit
from dicehall.kit.campaign import Former, Roster

MAX_SERVING = 24
"""Serving at one time."""

_design = remembered(8)(units.from_toml)


class Service(StrEnum):
    SERVING = "serving"
    DESTROYED = "destroyed"
    RETIRED = "retired"


@dataclass(frozen=True)
class Rack:
    id: str
    name: str
    empty: Annotated[bool, Dial("empty")] = False


@dataclass(frozen=True)
class Member:
    """One 'Mech of the company. `sheet` is its design as TOML. Only a career has a `pilot` and `medals`."""

    id: str
    name: str
    sheet: str
    damage: Annotated[int, Dial("Constitution lost", 0, 200)] = 0
    racks: tuple[Rack, ...] = ()
    gunnery: Annotated[int, Dial("Gunnery", 0, MAX_SKILL)] = 0
    piloting: Annotated[int, Dial("Piloting", 0, MAX_SKILL)] = 0
    service: Annotated[Service, Dial("Service")] = Service.SERVING
    battles: Annotated[int, Dial("Battles", 0, 9999)] = 0
    victories: Annotated[int, Dial("Victories", 0, 9999)] = 0
    pilot: str = ""
    medals: tuple[str, ...] = ()

    @property
    def design(self) -> units.Design:
        """Its design, with the crew that it has now."""
        design = _design(self.sheet)
        return replace(
            design,
            pilot=Crew(self.gunnery, self.piloting).as_pilot(design.pilot.name if design.pilot else ""),
        )

    @property
    def serving(self) -> bool:
        return self.service is Service.SERVING

    @property
    def needs_refit(self) -> bool:
        return self.damage > 0 or any(rack.empty for rack in self.racks)

    def full_constitution(self, house_rules: HouseRules) -> int:
        return to_unit(self.design, house_rules).full_constitution

    def fielded(self, house_rules: HouseRules) -> Unit:
        """The 'Mech as it would go into battle today."""
        mech, empty = to_unit(self.design, house_rules), {rack.id for rack in self.racks if rack.empty}
        return replace(
            mech,
            id=self.id,
            name=self.name,
            constitution=max(0, mech.constitution - self.damage),
            weapons=tuple(replace(weapon, spent=weapon.id in empty) for weapon in mech.weapons),
            gunnery=self.gunnery,
            piloting=self.piloting,
        )


@dataclass(frozen=True)
class PlayedBattle:
    """A battle in the record: who fought it, and who fell on each side."""

    name: str
    result: Annotated[Result, Dial("Result")]
    sent: tuple[str, ...]
    enemy: tuple[str, ...]
    lost: tuple[str, ...]
    destroyed: tuple[str, ...]

    def tally(self, totals: Counter[str]) -> None:
        totals[self.result.value] += 1


@dataclass(frozen=True)
class Returned:
    """The end of a battle, kept until its debrief."""

    battle: Battle
    result: Result
    text: str


@dataclass(frozen=True)
class Company(Roster[Member]):
    """`sent` holds the ids of the members in the battle that is out, in the order of its first units."""

    name: str
    house_rules: HouseRules = USUAL_RULES
    members: tuple[Member, ...] = ()
    record: History[PlayedBattle] = field(default_factory=History)
    launches: int = 0
    launch: Launch[Battle] | None = None
    sent: tuple[str, ...] = ()
    returned: Returned | None = None
    departed: History[Former[Member]] = field(default_factory=History)

    def check_room(self, more: int) -> None:
        if len(self.serving) + more > MAX_SERVING:
            raise BadInput(f"A company has at most {MAX_SERVING} 'Mechs serving.")
