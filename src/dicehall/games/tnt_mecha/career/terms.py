"""The front's figures, places and people, from `data/career.toml`."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from dicehall.engine.display.views import MedalShape
from dicehall.kit.resources import facts

ADVANCE, ASSAULT, RAID, HOLD = "advance", "assault", "raid", "hold"

TACTIC = "steady"
"""How a bot fights a front's battles, on either side, and so what their risks assume."""


@dataclass(frozen=True)
class Stance:
    """What a side sets out to do in a day. `ground` and `loot` are what a win then brings."""

    title: str
    brief: str
    lance: int
    ground: bool = False
    loot: int = 0
    price: int = 0
    dug_in: int = 0
    pursues: bool = True
    enemy_post_percent: int = 100


@dataclass(frozen=True)
class Weather:
    """`loot` and `toll` are added to a stance's loot and price, if it has any."""

    name: str
    during: str
    gap: int
    note: str = ""
    loot: int = 0
    toll: int = 0


@dataclass(frozen=True)
class Reserve:
    chassis: str
    pilot: str
    price: int


@dataclass(frozen=True)
class Army:
    """`mechs` are those that it starts with: each chassis, and its pilot."""

    name: str
    mechs: dict[str, str]
    reserves: tuple[Reserve, ...]


@dataclass(frozen=True)
class Award:
    name: str
    ribbon: tuple[str, ...]
    why: str
    shape: MedalShape


@dataclass(frozen=True)
class Terms:
    days: int
    places: tuple[str, ...]
    first_supply: int
    income: tuple[int, ...]
    allowance: int
    repair_step: int
    reload_step: int
    towed_percent: int
    unpursued_percent: int
    ace_victories: int
    post: tuple[int, int]
    headquarters: tuple[int, int]
    fate_on_a_held_field: tuple[int, int]
    fate_on_a_lost_field: tuple[int, int]
    habits: dict[str, tuple[str, ...]]
    stances: dict[str, Stance]
    weathers: tuple[Weather, ...]
    armies: tuple[Army, Army]
    medals: dict[str, Award]

    def price(self, stance: str, weather: int) -> int:
        usual = self.stances[stance].price
        return usual and usual + self.weathers[weather].toll

    def loot(self, stance: str, weather: int) -> int:
        usual = self.stances[stance].loot
        return usual and usual + self.weathers[weather].loot


TERMS = TypeAdapter(Terms).validate_python(facts(__name__, "career.toml"))
SIDES = 0, 1
NAMES = TERMS.armies[0].name, TERMS.armies[1].name
LAST_PLACE = len(TERMS.places) - 1
BORDER = LAST_PLACE // 2
