"""How a company's career ends, and what is said of it."""

from collections import Counter
from collections.abc import Iterator

from dicehall.games.risus_mechs.campaign.state import Company, Service
from dicehall.games.risus_mechs.career import hangar, market
from dicehall.games.risus_mechs.career.logbook import some
from dicehall.games.risus_mechs.career.tables import FOUNDERS, JOBS, NOTE, PEOPLE, PRICES, PROSE, money
from dicehall.kit.career import Ending
from dicehall.kit.career.variety import out_of
from dicehall.text import listed

_EARLY = 2


def ending(company: Company) -> Ending | None:
    books = company.books
    if not (kind := _lost(company) if books.debt else _won(company)):
        return None
    words = PROSE["endings"][kind]
    owed, left = money(max(books.debt - books.purse, 0)), some(PRICES.months - books.period, "month")
    text = " ".join((words["text"].format(debt=owed, left=left), *_recalled(company)))
    return Ending(not books.debt, words["title"], text)


def _won(company: Company) -> str:
    founders = {record.id for record in company.books.records[: len(FOUNDERS)]}
    if not any(member.id in founders for member in company.serving):
        return "strangers"
    if not company.gone:
        return "whole"
    return "early" if PRICES.months - company.books.period >= _EARLY else "paid"


def _lost(company: Company) -> str:
    books = company.books
    if books.missed > 1:
        return "foreclosed"
    if books.period > PRICES.months:
        fetched = sum(hangar.sale_price(bay, company.rules) for bay in company.bays)
        return "iron" if books.purse + fetched >= books.debt else "bound"
    if books.purse >= books.debt or books.period == PRICES.months or (company.serving and company.bays):
        return ""
    means = books.purse + NOTE.loan * (not books.borrowed)
    open_to_us = {p.action.option.id.partition(":")[0] for p in market.purchases(company) if p.price <= means}
    if not company.serving and not open_to_us & {market.HIRE, market.RANSOM, market.SELL}:
        return "empty"
    return "afoot" if not company.bays and market.BUY not in open_to_us else ""


def _recalled(company: Company) -> Iterator[str]:
    books = company.books
    if won := [each for each in books.done if each.won]:
        best = max(won, key=lambda each: each.pay)
        tally = f"{company.name} won {out_of(len(won), len(books.done), 'contract')}"
        yield f"{tally}; the best day was at {JOBS[best.job].place}, for {money(best.pay)}."
    if scores := Counter(kill.by for kill in books.kills):
        most = max(scores.values())
        heads = [name for name, kills in scores.items() if kills == most]
        verb, each = ("head", " each") if len(heads) > 1 else ("heads", "")
        yield f"{listed(heads)} {verb} the board, with {some(most, 'kill')}{each}."
    if dead := [member.name for member in company.members if member.service is Service.DEAD]:
        yield f"We drink to {listed(dead)}."
    if held := [member.name for member in company.members if member.service is Service.CAPTURED]:
        yield f"Nobody ever came for {listed(held)}."
    if not books.debt:
        yield from (PEOPLE[member.id].after for member in company.serving)
