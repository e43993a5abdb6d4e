"""The career's data, typed: prices, employers, jobs, people and prose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from dicehall.engine.display.views import Medal, MedalShape
from dicehall.games.risus_mechs.career.state import Terms
from dicehall.games.risus_mechs.mech import Rank
from dicehall.games.risus_mechs.rules.charts import Terrain, WeightClass
from dicehall.kit.resources import facts
from dicehall.names import slug


class Founder(NamedTuple):
    mech: str
    rank: str
    adventures: int


class Refit(NamedTuple):
    id: str
    cliche: str
    what: str
    price: int
    most: int


class Instalment(NamedTuple):
    """By the end of `month`, so much must have been `repaid` in all."""

    month: int
    repaid: int


@dataclass(frozen=True)
class Note:
    debt: int
    interest: int
    loan: int
    loan_cost: int


@dataclass(frozen=True)
class Prices:
    """`prices.toml` says what each means."""

    months: int
    purse: int
    lance: int
    most_pilots: int
    watch_pay: int
    regard: int
    most_regard: int
    cover: int
    resale: int
    scrap: int
    overhaul: int
    fuel: int
    ransom: int
    mech: Mapping[str, int]
    repair: Mapping[str, int]
    fee: Mapping[str, int]
    wage: Mapping[str, int]


@dataclass(frozen=True)
class Rung:
    berths: int
    fee: int
    enemies: tuple[tuple[WeightClass, Rank], ...]


@dataclass(frozen=True)
class Employer:
    id: str
    name: str
    character: str
    terms: Mapping[Terms, int]
    retainer: int
    thanks: Sequence[str]
    blames: Sequence[str]
    cheats: int = 0
    excuses: Sequence[str] = ()


@dataclass(frozen=True)
class Job:
    id: str
    employer: Employer
    title: str
    place: str
    brief: str
    won: str
    lost: str
    terrain: str = Terrain.CLEAR


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    rank: Rank
    who: str
    moments: Sequence[str]
    left: str
    after: str


def _rung(row: dict[str, Any]) -> Rung:
    enemies = (enemy.split() for enemy in row["enemies"])
    return Rung(row["berths"], row["fee"], tuple((WeightClass(w), Rank(r)) for w, r in enemies))


def _employer(id_: str, row: dict[str, Any]) -> Employer:
    terms = {Terms(name): share for name, share in row["terms"].items()}
    return Employer(id_, terms=terms, **{key: row[key] for key in row.keys() - {"medal", "terms"}})


_PRICES, _CONTRACTS, _PEOPLE, PROSE = (
    facts(__name__, f"career/{name}.toml") for name in ("prices", "contracts", "people", "logbook")
)

FOUNDERS = tuple(Founder(**row) for row in _PRICES.pop("founders"))
REFITS = tuple(Refit(**row) for row in _PRICES.pop("refits"))
INSTALMENTS = tuple(Instalment(**row) for row in _PRICES["note"].pop("instalments"))
NOTE = Note(**_PRICES.pop("note"))
PRICES = Prices(**_PRICES)

RUNGS = tuple(map(_rung, _CONTRACTS["rungs"]))
FIRST_RUNGS: Sequence[int] = _CONTRACTS["first_rungs"]
MONTHS_A_RUNG: int = _CONTRACTS["months_a_rung"]
SPREAD: int = _CONTRACTS["spread"]
EMPLOYERS = {id_: _employer(id_, row) for id_, row in _CONTRACTS["employers"].items()}
JOBS = {row["id"]: Job(**row | {"employer": EMPLOYERS[row["employer"]]}) for row in _CONTRACTS["jobs"]}

PEOPLE = {
    slug(row["name"]): Person(slug(row["name"]), **row | {"rank": Rank(row["rank"])})
    for row in _PEOPLE["people"]
}
_RIBBONS = _PEOPLE["medals"] | {id_: row["medal"] for id_, row in _CONTRACTS["employers"].items()}
MEDALS = {
    id_: Medal(row["name"], tuple(row["ribbon"]), MedalShape(row["shape"]), row["metal"])
    for id_, row in _RIBBONS.items()
}
DEEDS: Mapping[str, str] = {id_: row.get("deed", "good service") for id_, row in _RIBBONS.items()}
CREDITOR: str = PROSE["creditor"]


def money(amount: int) -> str:
    return f"{amount:,}k"


def share(amount: int, percent: int) -> int:
    return amount * percent // 100
