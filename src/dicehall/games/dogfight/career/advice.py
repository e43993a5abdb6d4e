"""Rules of thumb for a tour, from what the notice board shows."""

from collections.abc import Iterator

from dicehall.games.dogfight.campaign.state import Member, Squadron
from dicehall.games.dogfight.career import ace, favours, pilots
from dicehall.games.dogfight.career.pilots import tour
from dicehall.games.dogfight.career.state import Assignment
from dicehall.games.dogfight.career.tables import CALENDAR, JOBS
from dicehall.kit.actions import option_id
from dicehall.kit.career import mission_id

# In laurels: what a favour is worth, and what a pilot brought down costs on each side of the lines.
_FAVOUR, _FALL, _FALL_BEHIND_LINES = 0.7, 3, 6
_LAST_DATES = 2


RULE_OF_THUMB = (
    "Keep your best pilots rested and in good machines, save for a veteran, "
    "and take the job whose likely reward most exceeds its danger."
)


def routine_spending(squadron: Squadron) -> Iterator[str]:
    """Mend what is broken: worn-out pilots, damaged machines and outclassed ones, the best pilot's first."""
    for member in _best_first(squadron):
        yield from _upkeep(squadron, member)


def wishes(squadron: Squadron) -> Iterator[str]:
    """Keep the best pilots at their best, save for another, and take the job that pays for its risk."""
    left = len(CALENDAR) - tour(squadron).period
    best = [m for m in _best_first(squadron) if pilots.rating(m) >= squadron.house_rules.creation_best]
    for member in best:
        yield from _upkeep(squadron, member)
    if left > _LAST_DATES:
        yield favours.VETERAN
    else:
        yield from routine_spending(squadron)
    offers = (offer for offer in tour(squadron).offers if offer.job != ace.TRAP)
    yield from map(mission_id, sorted(offers, key=lambda offer: -_worth(squadron, offer, left)))


def _best_first(squadron: Squadron) -> list[Member]:
    return sorted(pilots.present(squadron), key=pilots.rating, reverse=True)


def _upkeep(squadron: Squadron, member: Member) -> Iterator[str]:
    if pilots.is_worn(squadron, member) and tour(squadron).period + 1 < len(CALENDAR):
        yield option_id(favours.LEAVE, member.id)
    if pilots.flies_a_relic(squadron, member):
        yield from (favours.aircraft_id(member, known) for known in favours.better_types(squadron, member))
    yield option_id(favours.REPAIR, member.id)


def _worth(squadron: Squadron, offer: Assignment, left: int) -> float:
    if not offer.risk:
        return 0
    kept, job, risk = tour(squadron), JOBS[offer.job], offer.risk
    needed = kept.goal - kept.laurels
    if left == 1:
        return risk.win * (offer.worth >= needed) - risk.loss / 100
    danger = (risk.casualty or 0) * (_FALL_BEHIND_LINES if job.behind_lines else _FALL)
    gain = min(offer.worth, needed) + _FAVOUR * offer.favours * (left > _LAST_DATES)
    return risk.win * gain - danger * min(left / 4, 1)
