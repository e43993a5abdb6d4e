"""The ace across the lines: how he improves, and what he remembers."""

from dataclasses import replace
from enum import StrEnum

from dicehall.games.dogfight.campaign.state import Foe, Returned, Squadron
from dicehall.games.dogfight.career.pilots import nation_of, tour
from dicehall.games.dogfight.career.state import Ace, Assignment, Enemy
from dicehall.games.dogfight.career.tables import ACE, PEOPLE, enemies_of, in_service, month
from dicehall.games.dogfight.state import MAX_DICE, Health, Status
from dicehall.kit.career import with_progress

HUNT, CHALLENGE, TRAP = "hunt", "challenge", "trap"
_MOST_REGARD = 4


class Temper(StrEnum):
    VENGEFUL = "vengeful"
    WARY = "wary"
    COURTEOUS = "courteous"
    RESPECTFUL = "respectful"


def current(squadron: Squadron) -> Ace:
    return tour(squadron).aces[-1]


def with_ace(squadron: Squadron, ace: Ace) -> Squadron:
    return with_progress(squadron, aces=(*tour(squadron).aces[:-1], ace))


def next_ace(squadron: Squadron) -> Squadron:
    """With the first ace, or the pupil of the last, who inherits what his master thought of the flight."""
    kept, pool = tour(squadron), PEOPLE["aces"][enemies_of(nation_of(squadron))[0]]
    name, colours = pool[(kept.luck + len(kept.aces)) % len(pool)]
    ace = Ace(name, colours, ACE.victories + kept.period)
    if kept.aces:
        ace = replace(ace, regard=kept.aces[-1].regard, back=kept.period + ACE.recovers)
    return with_progress(squadron, aces=(*kept.aces, ace))


def temper(ace: Ace) -> Temper:
    if ace.regard >= ACE.courteous:
        return Temper.RESPECTFUL if ace.regard >= ACE.respectful else Temper.COURTEOUS
    return Temper.VENGEFUL if ace.regard <= ACE.vengeful else Temper.WARY


def dice(squadron: Squadron) -> int:
    """He learns from his victories, and more from being beaten."""
    ace = current(squadron)
    earned = sum(ace.victories + ACE.each_fall * ace.falls >= score for score in ACE.better_at)
    return min(squadron.house_rules.regular_dice + earned, MAX_DICE)


def is_about(squadron: Squadron) -> bool:
    return current(squadron).back <= tour(squadron).period


def intrudes(squadron: Squadron) -> bool:
    """Whether he turns up on Wing's own job today."""
    mood = temper(current(squadron))
    prowling = (tour(squadron).period + 1) % ACE.prowls == 0 and mood is not Temper.RESPECTFUL
    return is_about(squadron) and (prowling or mood is Temper.VENGEFUL)


def as_enemy(squadron: Squadron) -> Enemy:
    """He always has the newest machine."""
    types = in_service(enemies_of(nation_of(squadron)), 1, tour(squadron).period, squadron.house_rules)
    return Enemy(types[-1].name, dice(squadron), current(squadron).name)


def among(ace: Ace, returned: Returned) -> Foe | None:
    return next((foe for foe in returned.foes if foe.pilot == ace.name), None)


def regarded(ace: Ace, change: int) -> Ace:
    return replace(ace, regard=min(max(ace.regard + change, -_MOST_REGARD), _MOST_REGARD))


def after_mission(squadron: Squadron, job: Assignment, returned: Returned) -> Ace:
    """He hears of every fight, whether or not he was in it."""
    ace, met = current(squadron), among(current(squadron), returned)
    if job.job == TRAP:
        ace = replace(ace, regard=-_MOST_REGARD)
    elif any(report.breaches for report in returned.reports):
        ace = regarded(ace, -ACE.breach)
    elif temper(ace) is not Temper.VENGEFUL or not met:
        spared = any(foe.status is Status.LANDED for foe in returned.foes)
        ace = regarded(ace, spared + bool(met))
    if not met:
        return ace
    victims = [
        squadron.member(report.member).name
        for report in returned.reports
        if report.foe == met and report.status.is_down
    ]
    ace = replace(
        ace,
        meetings=ace.meetings + 1,
        victims=(*ace.victims, *victims),
        victories=ace.victories + ACE.each_victim * len(victims),
    )
    today = tour(squadron).period
    if met.health is Health.DEAD or met.status is Status.SURRENDERED:
        fate = "killed" if met.health is Health.DEAD else "taken prisoner"
        return replace(ace, falls=ace.falls + 1, fate=f"{fate} over {job.place} in {month(today).name}")
    return replace(ace, falls=ace.falls + 1, back=today + 1 + ACE.recovers) if met.down else ace
