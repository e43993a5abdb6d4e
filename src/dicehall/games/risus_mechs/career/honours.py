"""Kills, decorations and obituaries."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.play.rules import Result
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign.state import Company, Member, Returned
from dicehall.games.risus_mechs.career.contracts import successes
from dicehall.games.risus_mechs.career.logbook import Page, a, some, when
from dicehall.games.risus_mechs.career.state import Record
from dicehall.games.risus_mechs.career.tables import DEEDS, MEDALS, PEOPLE, PROSE, Job
from dicehall.games.risus_mechs.rules.charts import RESIST, SHOOT, Fate, WeightClass
from dicehall.games.risus_mechs.state import Unit
from dicehall.kit.career import Kill, Obituary
from dicehall.kit.career.variety import drawn
from dicehall.text import listed

_RIVETS = 3
_GOOD_SERVICE = 3
"""The successes for which an employer decorates those who fought the last."""

_CLASSES = tuple(WeightClass)

Fought = list[tuple[Member, Unit]]


def fought(company: Company, returned: Returned) -> Fought:
    units = {unit.id: unit for unit in returned.battle.units if unit.side == 0}
    return [(company.member(p.member), units[p.unit]) for p in returned.postings if p.unit in units]


def honoured(table: Table, page: Page, company: Company, job: Job, returned: Returned) -> Company:
    """Those who fired cut cards for each kill, and then the living are decorated."""
    books, lance = company.books, fought(company, returned)
    gunners = [(member, unit) for member, unit in lance if SHOOT in unit.tested]
    gunners = [each for each in gunners if each[1].in_action] or gunners
    claims: dict[str, list[str]] = {}
    giant_killers = set()
    for wreck in (unit for unit in returned.battle.units if unit.side and unit.wrecked and gunners):
        member, unit = drawn(table, gunners, "Cut for the kill")
        record, chassis = books.record(member.id), wreck.mech.chassis
        books = books.with_record(replace(record, kills=(*record.kills, chassis)))
        books = replace(
            books, kills=(*books.kills, Kill(when(company), member.name, chassis, wreck.mech.weight))
        )
        claims.setdefault(member.name, []).append(f"the {chassis}")
        if _CLASSES.index(wreck.mech.weight) > _CLASSES.index(unit.mech.weight):
            giant_killers.add(member.id)
    if claims:
        *most, last = (f"{listed(wrecks)} to {name}" for name, wrecks in claims.items())
        shares = ", ".join((*most, f"and {last}")) if most else last
        page.vary(PROSE["fight"]["kills"], "Kills: {claims}.", claims=shares)
    awards: dict[str, list[str]] = {}
    for member, unit in lance:
        record = books.record(member.id)
        earned = _earned(company, job, returned, record, unit, member.id in giant_killers)
        new = tuple(medal for medal in earned if medal not in record.medals and member.serving)
        books = books.with_record(replace(record, medals=record.medals + new))
        for medal in new:
            awards.setdefault(medal, []).append(member.name)
    if awards:
        first, *others = _citations(awards)
        page.vary(PROSE["fight"]["medals"], "{awards}.", awards=first)
        for award in others:
            page.add(f"{award}.")
    return replace(company, career=books)


def _citations(awards: dict[str, list[str]]) -> Iterator[str]:
    """A clause for each pilot, or for each set of pilots who were decorated alike."""
    given: dict[str, list[str]] = {}
    for medal, names in awards.items():
        given.setdefault(listed(names), []).append(f"{_called(medal)} for {DEEDS[medal]}")
    return (f"{names} got {listed(medals)}" for names, medals in given.items())


def _called(medal: str) -> str:
    """In the middle of a sentence: `the Silk`."""
    article, _, rest = MEDALS[medal].name.partition(" ")
    return f"{article.lower()} {rest}" if article in ("The", "A") else f"the {article} {rest}"


def _earned(
    company: Company, job: Job, returned: Returned, record: Record, unit: Unit, giant_killer: bool
) -> Iterator[str]:
    won, battle = returned.result is Result.WIN, returned.battle
    held, fell = won and unit.in_action, any(each.wrecked for each in battle.units if each.side == 0)
    tests = {
        "tooth": giant_killer,
        "rivets": len(record.kills) >= _RIVETS,
        "silk": unit.fate is Fate.ON_FOOT,
        "paint": held and unit.mech.dice(RESIST) == 1,
        "lamp": held and fell and len(battle.in_action(0)) == 1,
        job.employer.id: won and successes(company.books, job.employer) >= _GOOD_SERVICE,
    }
    return (medal for medal, passed in tests.items() if passed)


def obituary(company: Company, member: Member, unit: Unit, job: Job) -> Obituary:
    record, person = company.books.record(member.id), PEOPLE[member.id]
    since = f"came to us in month {record.joined + 1}" if record.joined else "was with us from the start"
    fought_in = f"fought {some(member.battles, 'contract')}" if member.battles > 1 else "fought only once"
    life = [since, fought_in, *([f"wore {listed(list(map(_called, record.medals)))}"] * bool(record.medals))]
    board = ""
    if len(record.kills) > 1:
        board = f"The board keeps {some(len(record.kills), 'kill')}, the first {a(record.kills[0])}."
    elif record.kills:
        board = f"The board keeps {a(record.kills[0])} under that name."
    sentences = (
        f"{member.name}, {person.who}, was killed in {a(unit.mech.chassis)} at {job.place}.",
        f"{member.name.split()[-1]} {listed(life)}.",
        board,
        person.left,
    )
    return Obituary(member.name, when(company), " ".join(filter(None, sentences)))
