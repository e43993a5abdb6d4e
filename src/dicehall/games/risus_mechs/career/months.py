"""The end of a month: the fee, the wages, the logbook and the creditor."""

from dataclasses import replace

from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.rules import Result
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign.state import Company, Returned, Service
from dicehall.games.risus_mechs.career import contracts, hangar, honours, logbook
from dicehall.games.risus_mechs.career.logbook import Page
from dicehall.games.risus_mechs.career.state import Books, Contract, Done, Terms
from dicehall.games.risus_mechs.career.tables import (
    INSTALMENTS,
    JOBS,
    NOTE,
    PRICES,
    PROSE,
    Instalment,
    money,
    share,
)
from dicehall.kit.career import mourned, with_progress
from dicehall.kit.career.variety import HEADQUARTERS
from dicehall.text import listed

_LETTER_MONTHS = 3
CHEATING = Roll(Pool(1, 6), HEADQUARTERS, "Is the money all there?")


def reckon(table: Table, company: Company, contract: Contract, returned: Returned | None) -> Company:
    if contract.id == contracts.LAST_DAY.id:
        books = company.books
        paid = books.debt if books.purse >= books.debt else 0
        return replace(
            company, career=replace(books.repaying(paid), purse=books.purse - paid, period=books.period + 1)
        )
    company, income = _fought(table, company, contract, returned) if returned else _watched(table, company)
    company = _creditor(table, _balanced(table, company, income))
    return with_progress(hangar.crewed(company), period=company.books.period + 1)


def wages(company: Company) -> int:
    return sum(PRICES.wage[member.rank] for member in company.serving)


def next_instalment(books: Books) -> Instalment | None:
    """The next that is not yet met, if any."""
    return next(
        (each for each in INSTALMENTS if each.month > books.period and each.repaid > books.repaid), None
    )


def _watched(table: Table, company: Company) -> tuple[Company, int]:
    page = Page(company)
    page.vary(PROSE["home"]["watch"], "Another month on guard.")
    company = logbook.with_a_moment(
        page, replace(company, bays=tuple(bay.refitted() for bay in company.bays))
    )
    return page.written(table, company), PRICES.watch_pay


def _fought(table: Table, company: Company, contract: Contract, returned: Returned) -> tuple[Company, int]:
    books, job, page = company.books, JOBS[contract.id], Page(company)
    employer, won = job.employer, returned.result is Result.WIN
    pay = share(share(contract.fee, employer.terms[books.terms]), 100 if won else employer.retainer)
    cheated = won and employer.cheats and not table.exceeds(CHEATING, employer.cheats)
    if cheated:
        pay //= 2
        table.tell(say(f"{employer.name} pays only half.", Tone.WARNING))
    company = with_progress(company, done=(*books.done, Done(job.id, won, pay)))
    if books.terms is Terms.COVER:
        cover = share(max(books.insured - hangar.worth(company), 0), PRICES.cover)
        table.tell(say(f"Cover for damage and losses comes to {money(cover)}.", Tone.QUIET))
        pay += cover

    logbook.tell_of_fight(page, contract, returned)
    company = honours.honoured(table, page, company, job, returned)
    if won and books.terms is Terms.SALVAGE:
        prizes = [logbook.a(prize.mech.chassis) for prize in returned.prizes]
        page.vary(PROSE["fight"]["salvage" if prizes else "no_salvage"], prizes=listed(prizes))
    dead = [(m, unit) for m, unit in honours.fought(company, returned) if m.service is Service.DEAD]
    if not dead:
        thanks = employer.thanks[contracts.successes(books, employer) :][:1]
        page.vary(employer.excuses if cheated else thanks if won else employer.blames)
        company = logbook.with_a_moment(page, company)
    company = page.written(table, company, Tone.GRAVE if dead else Tone.GOOD if won else Tone.WARNING)
    for member, unit in dead:
        company = mourned(table, company, honours.obituary(company, member, unit, job))
    return company, pay


def _balanced(table: Table, company: Company, income: int) -> Company:
    """Wages that the purse cannot meet go on the note."""
    books, due = company.books, wages(company)
    left, interest = books.purse + income - due, share(books.debt, NOTE.interest)
    purse, debt = max(left, 0), books.debt + interest + max(-left, 0)
    sums = f"{money(income)} in, {money(due)} in wages, {money(interest)} of interest"
    table.tell(
        say(f"The month's accounts: {sums}. The purse holds {money(purse)}; the note is for {money(debt)}.")
    )
    return with_progress(company, purse=purse, debt=debt)


def _creditor(table: Table, company: Company) -> Company:
    books, month = company.books, company.books.period + 1
    if due := next((each for each in INSTALMENTS if each.month == month), None):
        return _collected(table, company, min(max(due.repaid - books.repaid, 0), books.debt))
    if month % _LETTER_MONTHS == _LETTER_MONTHS - 1:
        left = PRICES.months - month
        ahead = books.debt - books.purse <= NOTE.debt * (left + 1) // PRICES.months
        facts = {"debt": money(books.debt), "left": logbook.some(left, "month")}
        return logbook.noted(table, company, "letters", "ahead" if ahead else "behind", **facts)
    lately = [each.name for each in books.obituaries if each.when == logbook.when(company)]
    return logbook.noted(table, company, "letters", "condolence", name=listed(lately)) if lately else company


def _collected(table: Table, company: Company, due: int) -> Company:
    """The first instalment missed costs the best 'Mech, and the second ends the career."""
    paid = min(due, company.books.purse)
    books = replace(company.books.repaying(paid), purse=company.books.purse - paid)
    if paid == due:
        return logbook.noted(table, replace(company, career=books), "letters", "met", debt=money(books.debt))
    company, short = replace(company, career=replace(books, missed=books.missed + 1)), money(due - paid)
    if books.missed:
        return company
    if not company.bays:
        return logbook.noted(table, company, "letters", "warned", short=short)
    bay = hangar.best_first(company)[0]
    books = company.books.repaying(hangar.sale_price(bay, company.rules))
    company = replace(company.without_bay(bay.id), career=books)
    return logbook.noted(table, company, "letters", "seized", short=short, mech=bay.mech.chassis)
