"""The hiring hall's board: what is on offer, on what terms, and the battle that each would be."""

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.play.setup import Entrant
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign.orders import posted
from dicehall.games.risus_mechs.campaign.state import Company
from dicehall.games.risus_mechs.career import hangar, tables
from dicehall.games.risus_mechs.career.logbook import a
from dicehall.games.risus_mechs.career.state import Books, Contract, Enemy, Terms
from dicehall.games.risus_mechs.career.tables import CREDITOR, JOBS, PRICES, Employer, Job, money, share
from dicehall.games.risus_mechs.mech import Pilot
from dicehall.games.risus_mechs.rules.charts import Terrain
from dicehall.games.risus_mechs.setup import start
from dicehall.games.risus_mechs.setup.sheet import MechSheet
from dicehall.kit.campaign import launch
from dicehall.kit.career import with_progress
from dicehall.kit.career.variety import drawn
from dicehall.text import listed, spelled

WATCH = Contract(
    "watch",
    "Stand guard for a month",
    "No fighting, and the techs have time to mend everything for nothing.",
    f"Pays {money(PRICES.watch_pay)}.",
    PRICES.watch_pay,
)
LAST_DAY = Contract("last-day", f"Face {CREDITOR}", "Time is up. Sell what you can first.", "", 0)

_WITH = {
    Terms.CASH: "in cash alone",
    Terms.SALVAGE: "and the wrecks",
    Terms.COVER: f"and {PRICES.cover}% damage cover",
}


def deal(table: Table, company: Company) -> tuple[Contract, ...]:
    """A middling contract, an easy one and a hard one, from three employers. No job is done twice."""
    books = company.books
    if books.period >= PRICES.months:
        return (LAST_DAY,)
    done = {each.job for each in books.done}
    jobs, board = [job for job in JOBS.values() if job.id not in done], []
    for first in tables.FIRST_RUNGS:
        if not jobs:
            break
        job, step = drawn(table, [(j, n) for j in jobs for n in range(tables.SPREAD)], "The hiring hall")
        rung = min(first + step + books.period // tables.MONTHS_A_RUNG, len(tables.RUNGS) - 1)
        board.append(_contract(company, job, tables.RUNGS[rung]))
        jobs = [other for other in jobs if other.employer is not job.employer]
    return (*board, WATCH)


def successes(books: Books, employer: Employer) -> int:
    return sum(each.won for each in books.done if JOBS[each.job].employer is employer)


def regard(books: Books, employer: Employer) -> int:
    """The share by which the company's record raises this employer's fees."""
    score = sum(1 if each.won else -1 for each in books.done if JOBS[each.job].employer is employer)
    return PRICES.regard * max(min(score, PRICES.most_regard), -PRICES.most_regard)


def _contract(company: Company, job: Job, rung: tables.Rung) -> Contract:
    number, employer = list(JOBS).index(job.id) + company.books.period, job.employer
    mechs = [hangar.design(company.rules, w, number + 5 * n) for n, (w, _) in enumerate(rung.enemies)]
    enemies = tuple(Enemy(mech.chassis, rank) for mech, (_, rank) in zip(mechs, rung.enemies, strict=True))
    foes = listed(
        [f"{a(e.chassis)} ({m.weight}, {e.rank.title()})" for m, e in zip(mechs, enemies, strict=True)]
    )
    brief = f"{employer.name}: {job.brief} Up to {spelled(rung.berths)} of yours against {foes}."
    fee = share(rung.fee, 100 + regard(company.books, employer))
    reward = f"Pays {'; or '.join(_choices(employer, fee).values())}. {employer.character}"
    worth = share(fee, max(employer.terms.values()))
    return Contract(job.id, job.title, brief, reward, worth, None, fee, rung.berths, enemies)


def _choices(employer: Employer, fee: int) -> dict[str, str]:
    return {
        terms.value: f"{money(share(fee, part))} {_WITH[terms]}" for terms, part in employer.terms.items()
    }


def form(company: Company, contract: Contract) -> tuple[Field, ...]:
    employer = JOBS[contract.id].employer
    ready = {m.id: f"{m.name} ({company.bay(m.bay).name})" for m in hangar.fittest(company)}
    most = min(contract.berths, len(ready))
    failure = f"A failure pays {employer.retainer}% of it." if employer.retainer else "A failure pays no fee."
    return (
        fields.pick("terms", "Terms", _choices(employer, contract.fee), help=failure),
        fields.many("pilots", "Who goes", ready, list(ready)[:most], low=1, high=most, extra=True),
        start.OWN_SEATS,
    )


def send(company: Company, contract: Contract, values: Values) -> Company:
    company, battle = posted(company, values, Terrain(JOBS[contract.id].terrain))
    for enemy in contract.enemies:
        sheet = MechSheet(hangar.named(company.rules, enemy.chassis), Pilot(rank=enemy.rank))
        battle = start.join(battle, 1, sheet, Entrant())
    company = with_progress(company, terms=Terms(values.text("terms")), insured=hangar.worth(company))
    return launch(company, contract.title, start.named(battle, company.name))
