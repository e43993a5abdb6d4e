"""The logbook's prose, from what happened."""

from collections.abc import Sequence
from dataclasses import replace

from dicehall.engine.display.events import Tone
from dicehall.engine.odds.reports import percent
from dicehall.engine.play.rules import Result
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign.state import Company, Returned
from dicehall.games.risus_mechs.career.state import Contract
from dicehall.games.risus_mechs.career.tables import JOBS, PEOPLE, PRICES, PROSE, money
from dicehall.games.risus_mechs.rules.charts import RESIST, Fate, Status
from dicehall.games.risus_mechs.state import Claim, Unit
from dicehall.kit.career import logged, with_progress
from dicehall.kit.career.variety import Wordings
from dicehall.text import listed, spelled

_UPSET = 0.6


class Page:
    """An entry as it is being written."""

    def __init__(self, company: Company) -> None:
        self._words = Wordings(company.books.worded)
        self._sentences: list[str] = []

    def add(self, sentence: str) -> None:
        if sentence:
            self._sentences.append(sentence[0].upper() + sentence[1:])

    def vary(self, templates: Sequence[str], otherwise: str = "", /, **facts: object) -> None:
        self.add(self._words.fresh(templates, otherwise, **facts))

    def written(self, table: Table, company: Company, tone: Tone = Tone.STORY) -> Company:
        company = with_progress(company, worded=self._words.used)
        return (
            logged(table, company, when(company), " ".join(self._sentences), tone)
            if self._sentences
            else company
        )


def when(company: Company) -> str:
    return f"Month {min(company.books.period + 1, PRICES.months)}"


def a(thing: str) -> str:
    return f"{'an' if thing[:1] in 'AEIOU' else 'a'} {thing}"


def some(number: int, thing: str) -> str:
    """`one turn`, `four turns`, `no kills`."""
    return f"{spelled(number) if number else 'no'} {thing}{'s' * (number != 1)}"


def noted(table: Table, company: Company, section: str, kind: str, **facts: object) -> Company:
    """With an entry of one wording."""
    page = Page(company)
    page.vary(PROSE[section][kind], PROSE["plainly"].get(kind, ""), **facts)
    return page.written(table, company)


def opened(table: Table, company: Company) -> Company:
    pilots = " ".join(f"{member.name} is {PEOPLE[member.id].who}." for member in company.serving)
    text = PROSE["opening"].format(name=company.name, debt=money(company.books.debt), pilots=pilots)
    return logged(table, company, when(company), text)


def tell_of_fight(page: Page, contract: Contract, returned: Returned) -> None:
    job, battle = JOBS[contract.id], returned.battle
    ours = [unit for unit in battle.units if unit.side == 0]
    standing, won = [unit for unit in ours if unit.in_action], returned.result is Result.WIN
    odds = contract.risk.win if contract.risk else 1.0
    facts = {
        "enemy": listed([a(enemy.chassis) for enemy in contract.enemies]),
        "turns": some(max(battle.turn - 1, 1), "turn"),
        "odds": percent(odds),
        "last": standing[0].pilot_name if standing else "",
    }
    page.add(job.won if won else job.lost)
    how = _how_it_went(returned.result, ours, standing)
    how = "outmatched" if how == "beaten" and odds < _UPSET else how
    page.vary(PROSE["fight"][how], PROSE["plainly"]["fought"], **facts)
    if won and odds < _UPSET:
        page.vary(PROSE["fight"]["upset"], **facts)
    for unit in ours:
        if fate := _fate(unit):
            twinned = any(enemy.chassis == unit.mech.chassis for enemy in contract.enemies)
            mech = f"{'our' if twinned else 'the'} {unit.mech.chassis}"
            page.vary(PROSE["fight"][fate], PROSE["plainly"][fate], who=unit.pilot_name, mech=mech)


def _how_it_went(result: Result, ours: Sequence[Unit], standing: Sequence[Unit]) -> str:
    if result is not Result.WIN:
        return "drawn" if result is Result.DRAW else "beaten"
    if any(unit.wrecked for unit in ours):
        return "close" if len(standing) == 1 else "costly"
    whole = all(unit.mech.dice(RESIST) == unit.mech.repaired().dice(RESIST) for unit in ours)
    return "untouched" if whole else "easy"


def _fate(unit: Unit) -> str:
    if unit.fate in (Fate.DEAD, Fate.CAPTURED):
        return unit.fate.value
    if unit.status is Status.DESTROYED or unit.claim is Claim.THE_ENEMY:
        return "walked"
    if not unit.wrecked:
        return ""
    return "ejected" if unit.fate is Fate.ON_FOOT else "towed"


def with_a_moment(page: Page, company: Company) -> Company:
    """The next thing to be told of whoever has been least heard of."""
    records = (company.books.record(member.id) for member in company.serving)
    untold = [record for record in records if record.moments < len(PEOPLE[record.id].moments)]
    if not untold:
        return company
    record = min(untold, key=lambda record: record.moments)
    page.add(PEOPLE[record.id].moments[record.moments])
    return replace(company, career=company.books.with_record(replace(record, moments=record.moments + 1)))
