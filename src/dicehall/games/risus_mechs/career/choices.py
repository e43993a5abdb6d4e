"""What Enter does between contracts, and what a thoughtful captain would do instead."""

from collections.abc import Iterator, Sequence

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.games.risus_mechs.campaign.state import Company
from dicehall.games.risus_mechs.career import contracts, hangar, market, months
from dicehall.games.risus_mechs.career.state import Contract, Terms
from dicehall.games.risus_mechs.career.tables import JOBS, NOTE, PRICES, REFITS, share
from dicehall.games.risus_mechs.mech import Rank
from dicehall.games.risus_mechs.rules.charts import EJECT, RESIST, SHOOT, WeightClass
from dicehall.kit.actions import option_id
from dicehall.kit.career import mission_id

RULE_OF_THUMB = (
    "Keep three sound 'Mechs crewed, and refit them early, with the next instalment kept back. Pay in what "
    "a replacement would not need. Then take the contract and terms that leave most after the likely "
    "losses, and gamble only when time is short."
)

_GOOD_ODDS = 0.7
_REFITS_PAY_BACK = 3
"""The months that must be left for a refit to earn its price."""

_SALVAGE = 1 / 6
"""Of the enemy's price: half of them blow up, and a wreck fetches about a third."""


def usual(company: Company) -> Iterator[str]:
    """Keep the lance up to strength, then take the best pay with good odds, or else stand guard."""
    yield from _upkeep(company)
    if PRICES.months - company.books.period >= _REFITS_PAY_BACK:
        yield from _refits(company, (EJECT, RESIST))
    fair = (each for each in company.books.offers if each.risk and each.risk.win >= _GOOD_ODDS)
    yield from map(mission_id, sorted(fair, key=lambda each: -each.worth))
    yield mission_id(contracts.WATCH)
    yield mission_id(contracts.LAST_DAY)


def _upkeep(company: Company) -> Iterator[str]:
    yield market.PAY_OFF
    bays = hangar.best_first(company)
    yield from (option_id(market.SELL, bay.id) for bay in bays[PRICES.lance :])
    yield from (option_id(market.RANSOM, member.id) for member in company.gone)
    if len(company.serving) < PRICES.lance:
        applicants = sorted(market.applicants(company), key=lambda person: -person.rank.step)
        yield from (option_id(market.HIRE, person.id) for person in applicants)
    yield from (option_id(market.REPAIR, bay.id) for bay in bays[: PRICES.lance])
    if len(bays) < PRICES.lance:
        yield from (option_id(market.BUY, weight) for weight in (WeightClass.MEDIUM, WeightClass.LIGHT))
    if not (bays and company.serving):
        yield market.BORROW


def sensible(company: Company, prompt: Prompt) -> Answer | None:
    offered = {option.id for option in prompt.options}
    if wanted := next((id_ for id_ in (*_upkeep(company), *_outlay(company)) if id_ in offered), None):
        return Answer(wanted)
    if market.PAY_SOME in offered and (idle := _idle(company)) > 0:
        return Answer(market.PAY_SOME, Values({"amount": idle}))
    open_to_us = [each for each in company.books.offers if each.risk and mission_id(each) in offered]
    deals = [(each, terms) for each in open_to_us for terms in JOBS[each.id].employer.terms]
    if not deals:
        return None
    contract, terms = max(deals, key=lambda deal: _appeal(company, *deal))
    if _appeal(company, contract, terms) < (0, PRICES.watch_pay):
        return Answer(mission_id(contracts.WATCH))
    return Answer(mission_id(contract), Values({"terms": terms.value}))


def _outlay(company: Company) -> Iterator[str]:
    if PRICES.months - company.books.period >= _REFITS_PAY_BACK:
        if len(company.ready) < PRICES.lance:
            yield market.BORROW
        yield from _refits(company, (EJECT, RESIST, SHOOT))


def _idle(company: Company) -> int:
    """What the purse holds beyond the price of a new 'Mech, its refits and its pilot."""
    kept = PRICES.mech[WeightClass.MEDIUM] + PRICES.fee[Rank.VETERAN] + sum(refit.price for refit in REFITS)
    return min(company.books.purse - kept, company.books.debt - 1)


def _refits(company: Company, cliches: Sequence[str]) -> Iterator[str]:
    """A die more in each of these, for the weakest 'Mech first, with this month's instalment kept back."""
    books, due = company.books, months.next_instalment(company.books)
    spare = books.purse - (due.repaid - books.repaid if due and due.month == books.period + 1 else 0)
    bays = hangar.best_first(company)[::-1]
    for refit in (refit for cliche in cliches for refit in REFITS if refit.cliche == cliche):
        for bay in bays:
            if refit.price <= spare and not hangar.extra_dice(bay.mech, refit.cliche, company.rules):
                yield option_id(refit.id, bay.id)


def _appeal(company: Company, contract: Contract, terms: Terms) -> tuple[float, float]:
    """In the last month, the chance that it clears the note. Then what it is likely to leave."""
    assert contract.risk
    books, risk, employer = company.books, contract.risk, JOBS[contract.id].employer
    pay = share(contract.fee, employer.terms[terms]) * (1 - employer.cheats / months.CHEATING.pool.sides / 2)
    if terms is Terms.SALVAGE:
        prices = (
            PRICES.mech[hangar.named(company.rules, enemy.chassis).weight] for enemy in contract.enemies
        )
        pay += _SALVAGE * sum(prices)
    lance = hangar.worth(company)
    harm = (risk.casualty or 0) * lance / PRICES.lance + (1 - risk.win) * lance
    if terms is Terms.COVER:
        harm *= 1 - PRICES.cover / 100
    if books.period == PRICES.months - 1:
        needed = share(books.debt, 100 + NOTE.interest) + months.wages(company) - books.purse
        return risk.win * (pay >= needed), risk.win * pay
    return 0, risk.win * pay - harm
