"""What the purse can be spent on: the workshop, the dealer, pilots and the note."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign import orders
from dicehall.games.risus_mechs.campaign.state import Bay, Company, Member, Service
from dicehall.games.risus_mechs.career import hangar, logbook
from dicehall.games.risus_mechs.career.state import Record
from dicehall.games.risus_mechs.career.tables import (
    CREDITOR,
    NOTE,
    PEOPLE,
    PRICES,
    REFITS,
    Person,
    Refit,
    money,
)
from dicehall.games.risus_mechs.mech import Mech, MechCliche
from dicehall.games.risus_mechs.rules.charts import WeightClass
from dicehall.games.risus_mechs.setup import roster
from dicehall.kit.actions import option_id, plain
from dicehall.kit.campaign import concerning
from dicehall.kit.career import Purchase, with_progress

PAY_OFF, PAY_SOME, BORROW = "pay-off", "pay-some", "borrow"
REPAIR, SELL, BUY, HIRE, RANSOM = "repair", "sell", "buy", "hire", "ransom"

_APPLICANTS = 2
_WORKSHOP, _DEALER, _PILOTS, _NOTE = ("Refits",), ("Buy and sell",), ("Pilots",), (CREDITOR,)


def purchases(company: Company) -> Iterator[Purchase[Company]]:
    books, rules = company.books, company.rules
    option = Option(PAY_OFF, "Pay off the note", note="That wins the career.", leads=True)
    yield Purchase(books.debt, plain(option, _repay, books.debt))
    if len(company.bays) > PRICES.lance:
        for bay in reversed(hangar.best_first(company)):
            label = f"Sell {bay.name} for {money(hangar.sale_price(bay, rules))}"
            option = Option(option_id(SELL, bay.id), label, note=roster.summary(bay.mech), menu=_DEALER)
            yield Purchase(0, _its_pilots(company, bay, plain(option, _sell, bay)))
    if books.period < PRICES.months:
        yield from _workshop(company)
        yield from _pilots(company)
        for mech in for_sale(company):
            label, note = f"Buy {logbook.a(mech.chassis)}", roster.summary(mech)
            option = Option(option_id(BUY, mech.weight), label, note=note, menu=_DEALER)
            yield Purchase(hangar.price(mech, rules), plain(option, _buy, mech))
        yield from _note(company)


def _its_pilots(company: Company, bay: Bay, action: Action[Company]) -> Action[Company]:
    pilot = company.pilot_of(bay)
    return concerning(pilot.id, action) if pilot else action


def _workshop(company: Company) -> Iterator[Purchase[Company]]:
    rules = company.rules
    for bay in hangar.best_first(company):
        if bill := hangar.repair_bill(bay):
            note = "" if bay.fit else "It cannot fight as it is."
            option = Option(option_id(REPAIR, bay.id), f"Repair {bay.name}", note=note, ruling="repairs")
            yield Purchase(bill, _its_pilots(company, bay, plain(option, _repair, bay)))
        for refit in REFITS if bay.fit and company.pilot_of(bay) else ():
            full = hangar.full_dice(bay.mech, refit.cliche)
            if full < min(rules.usual_build[refit.cliche] + refit.most, rules.best_rating):
                label, note = f"Fit {bay.name} with {refit.what}", f"{refit.cliche} rises to {full + 1} dice."
                option = Option(option_id(refit.id, bay.id), label, note=note, menu=_WORKSHOP)
                yield Purchase(refit.price, _its_pilots(company, bay, plain(option, _refit, bay, refit)))


def for_sale(company: Company) -> list[Mech]:
    """One of each class, while there is room for it."""
    if len(company.bays) > PRICES.most_pilots:
        return []
    mechs = (hangar.design(company.rules, weight, 3 * company.books.period + 2) for weight in WeightClass)
    return list({mech.weight: mech for mech in mechs}.values())


def applicants(company: Company) -> list[Person]:
    """They change with the month."""
    known = {record.id for record in company.books.records}
    free = [person for person in PEOPLE.values() if person.id not in known]
    first = _APPLICANTS * company.books.period % max(len(free), 1)
    return (free[first:] + free[:first])[:_APPLICANTS]


def _pilots(company: Company) -> Iterator[Purchase[Company]]:
    for member in company.members:
        if member.service is Service.CAPTURED:
            option = Option(option_id(RANSOM, member.id), f"Ransom {member.name}")
            yield Purchase(PRICES.ransom, plain(option, _ransom, member))
    for person in applicants(company) if len(company.serving) < PRICES.most_pilots else ():
        rank, wage = company.rules.rank_label(person.rank), money(PRICES.wage[person.rank])
        note = f"{rank}, at {wage} a month: {person.who}."
        option = Option(option_id(HIRE, person.id), f"Hire {person.name}", note=note, menu=_PILOTS)
        yield Purchase(PRICES.fee[person.rank], plain(option, _hire, person))
    yield from (Purchase(0, action) for action in orders.assigning(company))


def _note(company: Company) -> Iterator[Purchase[Company]]:
    books = company.books
    if most := min(books.purse, max(books.debt - 1, 0)):
        form = (fields.number("amount", "Thousands", 1, most, most),)
        note = f"It counts toward the instalments, and saves {NOTE.interest}% a month."
        yield Purchase(0, Action(Option(PAY_SOME, "Pay part of the note", form, note, menu=_NOTE), _pay_some))
    if not books.borrowed:
        note = f"Once only. It adds {money(NOTE.loan_cost)} to the note."
        option = Option(BORROW, f"Borrow {money(NOTE.loan)} more", note=note, menu=_NOTE)
        yield Purchase(0, plain(option, _borrow))


def _repay(table: Table, company: Company, amount: int) -> Company:
    books = company.books.repaying(amount)
    table.tell(say(f"{CREDITOR} is paid {money(amount)}, and is owed {money(books.debt)}.", Tone.GOOD))
    return replace(company, career=books)


def _pay_some(table: Table, company: Company, values: Values) -> Company:
    amount = values.number("amount")
    return _repay(table, with_progress(company, purse=company.books.purse - amount), amount)


def _borrow(table: Table, company: Company) -> Company:
    books = company.books
    lent = with_progress(
        company, purse=books.purse + NOTE.loan, debt=books.debt + NOTE.loan_cost, borrowed=True
    )
    return logbook.noted(table, lent, "letters", "lent", loan=money(NOTE.loan))


def _repair(table: Table, company: Company, bay: Bay) -> Company:
    table.tell(say(f"{bay.name} is repaired."))
    return _seated(table, company.with_bay(bay.refitted()), bay)


def _refit(table: Table, company: Company, bay: Bay, refit: Refit) -> Company:
    full = hangar.full_dice(bay.mech, refit.cliche)
    mech = bay.mech.with_cliche(MechCliche(refit.cliche, bay.mech.dice(refit.cliche) + 1, full + 1))
    table.tell(say(f"{bay.name} gets {refit.what}: {company.rules.rating(mech, refit.cliche)}."))
    return company.with_bay(replace(bay, mech=mech))


def _buy(table: Table, company: Company, mech: Mech) -> Company:
    bay = company.new_bay(mech)
    table.tell(say(f"The company takes delivery of {bay.name}."))
    return _seated(table, company.with_bay(bay), bay)


def _sell(table: Table, company: Company, bay: Bay) -> Company:
    got = hangar.sale_price(bay, company.rules)
    table.tell(say(f"{bay.name} is sold for {money(got)}."))
    return _seated(table, with_progress(company.without_bay(bay.id), purse=company.books.purse + got))


def _hire(table: Table, company: Company, person: Person) -> Company:
    books = company.books.with_record(Record(person.id, company.books.period))
    company = orders.taken_on(replace(company, career=books), Member(person.id, person.name, person.rank))
    return _seated(table, logbook.noted(table, company, "home", "hired", name=person.name, who=person.who))


def _ransom(table: Table, company: Company, member: Member) -> Company:
    company = orders.taken_on(company, replace(member, service=Service.SERVING, bay=""))
    return _seated(table, logbook.noted(table, company, "home", "ransomed", name=member.name))


def _seated(table: Table, company: Company, *new: Bay) -> Company:
    after = hangar.crewed(company, *new)
    for _, member in after.changes(company):
        table.tell(say(f"{member.name} takes over {after.bay(member.bay).name}.", Tone.QUIET))
    return after
