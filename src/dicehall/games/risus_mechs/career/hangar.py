"""What 'Mechs are worth, what they cost to mend, and who sits in which."""

from collections.abc import Callable
from dataclasses import replace

from dicehall.games.risus_mechs.campaign.state import Bay, Company, Member
from dicehall.games.risus_mechs.career.tables import PRICES, REFITS, share
from dicehall.games.risus_mechs.mech import Mech
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, SHOOT, WeightClass
from dicehall.games.risus_mechs.setup import roster


def design(rules: HouseRules, weight: WeightClass, number: int) -> Mech:
    """One of a class, each number giving another. The house rules can leave a class empty."""
    every = roster.built_in(rules)
    peers = [mech for mech in every if mech.weight is weight] or list(every)
    return peers[number % len(peers)]


def named(rules: HouseRules, chassis: str) -> Mech:
    return next(mech for mech in roster.built_in(rules) if mech.chassis == chassis)


def full_dice(mech: Mech, name: str) -> int:
    return sum(cliche.full for cliche in mech.cliches if cliche.name == name)


def extra_dice(mech: Mech, cliche: str, rules: HouseRules) -> int:
    return max(full_dice(mech, cliche) - rules.usual_build[cliche], 0)


def price(mech: Mech, rules: HouseRules) -> int:
    """In good repair."""
    refits = sum(refit.price * extra_dice(mech, refit.cliche, rules) for refit in REFITS)
    return PRICES.mech[mech.weight] + refits


def repair_bill(bay: Bay) -> int:
    rate = PRICES.repair[bay.mech.weight]
    dice = sum(max(c.full - c.dice, 0) * (PRICES.fuel if c.name == JUMP else rate) for c in bay.mech.cliches)
    return dice + bay.disabled * PRICES.overhaul * rate


def worth(company: Company) -> int:
    return sum(price(bay.mech, company.rules) - repair_bill(bay) for bay in company.bays)


def sale_price(bay: Bay, rules: HouseRules) -> int:
    """The dealer takes off the repairs, so mending one to sell it gains nothing."""
    return max(share(price(bay.mech, rules), PRICES.resale) - repair_bill(bay), PRICES.scrap)


def might(mech: Mech, rules: HouseRules, dice: Callable[[Mech, str], int] = full_dice) -> int:
    """Twice the mean of its Resist Damage and Shoot, by default in good repair."""
    return sum(dice(mech, name) * (rules.sides(mech.weight, name) + 1) for name in (RESIST, SHOOT))


def best_first(company: Company) -> list[Bay]:
    """As they would be once repaired."""
    return sorted(company.bays, key=lambda bay: (-might(bay.mech, company.rules), repair_bill(bay)))


def fittest(company: Company) -> list[Member]:
    """The pilots who can fight, the strongest first."""
    return sorted(
        company.ready, key=lambda m: (-might(company.bay(m.bay).mech, company.rules, Mech.dice), -m.rank.step)
    )


def crewed(company: Company, *new: Bay) -> Company:
    """With each of these given to whoever gains most by it, and then a spare to anybody on foot."""

    def use(bay_id: str) -> int:
        bay = company.bay(bay_id) if bay_id else None
        return -1 if bay is None else might(bay.mech, company.rules) * bay.fit

    for bay in new:
        worst = min(company.serving, key=lambda member: use(member.bay), default=None)
        if worst and not company.pilot_of(bay) and use(bay.id) > use(worst.bay):
            company = company.with_members(replace(worst, bay=bay.id))
    afoot = (member for member in company.serving if not member.bay)
    spares = sorted((bay.id for bay in company.spares), key=use, reverse=True)
    return company.with_members(*(replace(m, bay=bay) for m, bay in zip(afoot, spares, strict=False)))
