"""The company's standing, and its pilots as people."""

from dataclasses import replace

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Fact, Grid, Meter, Tag
from dicehall.games.risus_mechs.campaign.state import Company, Member
from dicehall.games.risus_mechs.campaign.view import pilot_card
from dicehall.games.risus_mechs.career import contracts, months
from dicehall.games.risus_mechs.career.tables import (
    CREDITOR,
    EMPLOYERS,
    INSTALMENTS,
    MEDALS,
    NOTE,
    PEOPLE,
    PRICES,
    money,
)
from dicehall.text import counted, listed

GOAL = (
    f"Pay {CREDITOR} her {money(NOTE.debt)}, at {NOTE.interest}% a month, within {PRICES.months} months. "
    f"She wants {listed([f'{money(i.repaid)} of it by the end of month {i.month}' for i in INSTALMENTS])}."
)


def standing(company: Company) -> Card:
    books = company.books
    gone = min(books.period, PRICES.months)
    date = f"Month {gone + 1} of {PRICES.months}" if gone < PRICES.months else "The note falls due"
    note = Fact("Owed", money(books.debt)) if books.debt else Fact("Repaid", money(books.repaid))
    facts = [Fact("Purse", money(books.purse)), note]
    if not books.ending:
        facts.append(Fact("Wages", f"{money(months.wages(company))} a month"))
    if not books.ending and (due := months.next_instalment(books)):
        threat = "forecloses" if books.missed else "takes your best 'Mech"
        wanted = f"{money(due.repaid - books.repaid)} by the end of month {due.month}"
        facts.append(Fact("Instalment", f"{wanted}, or she {threat}"))
    if books.done:
        facts.append(Fact("Contracts won", f"{sum(each.won for each in books.done)} of {len(books.done)}"))
        facts.append(Fact("Fees earned", money(sum(each.pay for each in books.done))))
    meters = (
        Meter("Repaid", books.repaid, max(books.repaid + books.debt, 1), rising=True),
        Meter("Months left", PRICES.months - gone, PRICES.months),
    )
    status = (
        books.ending.title
        if books.ending
        else f"{date}: {money(books.purse)} in hand, {money(books.debt)} owed"
    )
    return Card("note", f"{CREDITOR}'s note", status, meters, tuple(facts), art="emblem")


def person_card(company: Company, member: Member) -> Card:
    books, card = company.books, pilot_card(company, member)
    record, who = books.record(member.id), PEOPLE[member.id].who
    saw_it_paid = member.serving and books.ending and books.ending.won
    medals = tuple(MEDALS[medal] for medal in (*record.medals, *(("receipt",) if saw_it_paid else ())))
    facts = [Fact("Who", who[0].upper() + who[1:]), *card.facts[:1]]
    if record.kills:
        facts.append(Fact("Kills", ", ".join(record.kills)))
    card = replace(card, facts=tuple(facts), medals=medals)
    if member.serving:
        return card
    return replace(card, meters=(), tags=(Tag(member.service.value, Tone.GRAVE),), out=True)


def honoured_card(company: Company, member: Member) -> Card:
    """The kill board, which is beside it, has the kills."""
    card = person_card(company, member)
    record = Fact("Record", f"{counted(member.battles, 'contract')}, {member.wins} won")
    return replace(card, facts=(card.facts[0], record), tags=() if member.serving else card.tags)


def employers(company: Company) -> tuple[Grid, ...]:
    regards = ((each.name, contracts.regard(company.books, each)) for each in EMPLOYERS.values())
    rows = tuple((name, f"{regard:+}%") for name, regard in regards if regard)
    return (Grid("Your name with employers", ("Employer", "Fees"), rows),) if rows else ()
