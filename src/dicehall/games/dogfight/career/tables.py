"""The tour's calendar, jobs and figures, as its TOML files give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from dicehall.games.dogfight.campaign.missions import KINDS
from dicehall.games.dogfight.campaign.state import MissionKind
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.setup.aircraft import Aircraft, Nation
from dicehall.kit.resources import facts

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


@dataclass(frozen=True)
class Figures:
    """tour.toml explains each."""

    goal: int
    goal_per_die: int
    near_miss: int
    most_losses: int
    most_dismissals: int
    disgrace: int
    flight: int
    largest_flight: int
    purse: int
    allowance: int
    worn_at: int
    wounded: int
    badly_wounded: int
    on_the_way: int
    walking_home: int
    leave: int
    repair: int
    veteran: int
    wreath: int
    veteran_missions: int
    veteran_kills: int


@dataclass(frozen=True)
class AceFigures:
    """tour.toml explains each."""

    victories: int
    each_date: int
    each_victim: int
    each_fall: int
    better_at: Sequence[int]
    laurels_per_die: int
    recovers: int
    prowls: int
    courteous: int
    respectful: int
    vengeful: int
    breach: int


@dataclass(frozen=True)
class Month:
    date: date
    period: str
    news: str
    weather: str
    north: Sequence[str]
    south: Sequence[str]
    bonus: int = 0

    @property
    def name(self) -> str:
        return f"{_MONTHS[self.date.month - 1]} {self.date.year}"


@dataclass(frozen=True)
class Service:
    """When a type flew. The defaults are for one that a variant adds."""

    arrives: date = date.min
    outclassed: date = date.max
    price: int = 3


@dataclass(frozen=True)
class Job:
    """jobs.toml explains each field."""

    id: str
    tier: str
    kind: MissionKind
    title: str
    brief: str
    enemies: Sequence[str]
    laurels: int
    favours: int
    won: str
    lost: str
    pilots: int = 1
    surprised: int | None = None

    @property
    def behind_lines(self) -> bool:
        return KINDS[self.kind].behind_lines


_TOUR = facts(__name__, "career/tour.toml")
FIGURES, ACE = Figures(**_TOUR["figures"]), AceFigures(**_TOUR["ace"])
CALENDAR = tuple(Month(**row) for row in _TOUR["months"])
_SERVICE = {name: Service(**row) for name, row in _TOUR["aircraft"].items()}
JOBS = {
    id_: Job(id_, **{**row, "kind": MissionKind(row["kind"])})
    for id_, row in facts(__name__, "career/jobs.toml").items()
}
PEOPLE = facts(__name__, "career/people.toml")


def month(period: int) -> Month:
    return CALENDAR[min(period, len(CALENDAR) - 1)]


def service(model: str) -> Service:
    return _SERVICE.get(model, Service())


def is_outclassed(model: str, period: int) -> bool:
    return service(model).outclassed <= month(period).date


def in_service(nations: Sequence[Nation], seats: int, period: int, rules: HouseRules) -> list[Aircraft]:
    """The types at the front, oldest first. With none of its own, a nation flies its ally's."""
    today = month(period).date
    types = sorted(
        (known for known in rules.roster if known.fits[0].seats == seats),
        key=lambda known: service(known.name).arrives,
    )
    current = [k for k in types if service(k.name).arrives <= today < service(k.name).outclassed]
    own = [known for known in current if known.nation in nations]
    borrowed = [known for known in current if known.nation and known.nation.ally in nations]
    return own or borrowed or [next(known for known in types if known.nation in nations)]


def from_the_depot(nation: Nation, period: int, rules: HouseRules) -> Aircraft:
    """The fighter that costs nothing: the last to have been outclassed, or else the oldest."""
    fighters = [known for known in rules.roster if known.nation is nation and known.fits[0].seats == 1]
    cast_off = [known for known in fighters if is_outclassed(known.name, period)]
    last = max(cast_off, key=lambda known: service(known.name).outclassed, default=None)
    return last or in_service([nation], 1, period, rules)[0]


def enemies_of(nation: Nation) -> list[Nation]:
    """A German flight serves opposite the British."""
    return [Nation.GERMANY] if nation.ally else [Nation.BRITAIN]
