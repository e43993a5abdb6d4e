"""Rules of thumb for a commander: the hint, the defaults, and how the bot spends."""

from collections.abc import Iterable
from functools import cache

from dicehall.games.tnt_mecha.career.forces import fielded, fittest, might
from dicehall.games.tnt_mecha.career.state import Plan, War
from dicehall.games.tnt_mecha.career.supply import CALL_UP, Need, needs
from dicehall.games.tnt_mecha.career.terms import ADVANCE, ASSAULT, BORDER, TERMS

RULE_OF_THUMB = (
    "Buy what strengthens your best three most for its price, and keep an assault in hand. "
    "Then weigh the ground to be won against the ground and 'Mechs to be lost."
)

_USUAL_DAY = {1: 0.35, 0: 0.4, -1: 0.25}
# What 1 supply, and a lance wrecked, add to the chance of winning the front.
_SUPPLY, _BEATING = 0.03, 0.25
_WORTH_ITS_PRICE = 0.03


def usual_needs(war: War, side: int) -> list[Need]:
    """See to the lance that would go, and call up a reserve when there is no 'Mech to spare."""
    lance = TERMS.stances[ADVANCE].lance
    going = {member.id for member in fittest(war, side)[:lance]}
    short = len(war.force(side)) <= lance + 1
    return [need for need in needs(war, side) if need.member.id in going or (short and need.deed == CALL_UP)]


def best_buy(war: War, side: int, budget: int) -> Need | None:
    """What adds most, for its price, to the 'Mechs that an assault would take."""
    mights = {member.id: might(fielded(member, war.house_rules)) for member in war.force(side)}
    now = _best(mights.values())

    def gain(need: Need) -> float:
        after = mights | {need.member.id: might(fielded(need.member, war.house_rules))}
        return (_best(after.values()) - now) / need.price

    best = max((need for need in needs(war, side) if need.price <= budget), key=gain, default=None)
    return best if best and gain(best) > _WORTH_ITS_PRICE * now else None


def _best(mights: Iterable[float]) -> float:
    return sum(sorted(mights, reverse=True)[: TERMS.stances[ASSAULT].lance])


def sensible_buy(war: War, side: int, weather: int) -> Need | None:
    can_storm = len(war.force(side)) >= TERMS.stances[ASSAULT].lance
    price = TERMS.price(ASSAULT, weather)
    kept = price if can_storm and war.supply(side) >= price else 0
    return best_buy(war, side, war.supply(side) - kept)


@cache
def _prospect(lead: int, days: int) -> float:
    """A rough chance of winning the front, were each day left a toss between gaining, keeping and losing."""
    if not days or abs(lead) > BORDER:
        return float(lead > 0)
    return sum(chance * _prospect(lead + step, days - 1) for step, chance in _USUAL_DAY.items())


def best_plan(war: War, side: int, plans: Iterable[Plan]) -> Plan:
    """Of those that have a risk. Supply and 'Mechs count for less as the ceasefire nears."""
    lead, days = war.lead(side), TERMS.days - war.day
    later = days / TERMS.days

    def worth(plan: Plan) -> float:
        assert plan.risk
        ours, theirs = TERMS.stances[plan.id], TERMS.stances[plan.against]
        spoils = _BEATING * ours.pursues + _SUPPLY * TERMS.loot(plan.id, plan.weather)
        won = _prospect(lead + ours.ground, days) + later * spoils
        lost = _prospect(lead - theirs.ground, days) - later * _BEATING * theirs.pursues
        drawn = (1 - plan.risk.win - plan.risk.loss) * _prospect(lead, days)
        price = later * _SUPPLY * TERMS.price(plan.id, plan.weather)
        return plan.risk.win * won + plan.risk.loss * lost + drawn - price

    return max((plan for plan in plans if plan.risk), key=worth)
