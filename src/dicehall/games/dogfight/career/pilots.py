"""The flight's pilots: who can fly, how well, and who comes to replace them."""

from dataclasses import replace

from dicehall.games.dogfight.campaign import members, missions, orders
from dicehall.games.dogfight.campaign.state import Member, Squadron
from dicehall.games.dogfight.career.state import Posting, Tour
from dicehall.games.dogfight.career.tables import FIGURES, PEOPLE, from_the_depot, is_outclassed
from dicehall.games.dogfight.setup.aircraft import Aircraft, Nation
from dicehall.games.dogfight.state import Health
from dicehall.kit.career import with_progress
from dicehall.kit.risus.rules import half
from dicehall.kit.risus.sheet import Cliche, Note, Sheet


def tour(squadron: Squadron) -> Tour:
    assert squadron.career
    return squadron.career


def nation_of(squadron: Squadron) -> Nation:
    assert squadron.nation
    return squadron.nation


def posting(squadron: Squadron, member: Member) -> Posting:
    found = (known for known in tour(squadron).postings if known.member == member.id)
    return next(found, None) or Posting(member.id, member.name, tour(squadron).period)


def posted(squadron: Squadron, changed: Posting) -> Squadron:
    by_member = {known.member: known for known in (*tour(squadron).postings, changed)}
    return with_progress(squadron, postings=tuple(by_member.values()))


def sent_away(squadron: Squadron, member: Member, dates: int, where: str) -> Squadron:
    """He misses so many dates, beginning with the present one, and comes back rested."""
    back = tour(squadron).period + dates
    return posted(squadron, replace(posting(squadron, member), back=back, where=where, strain=0))


def is_present(squadron: Squadron, member: Member) -> bool:
    return member.can_fly and posting(squadron, member).back <= tour(squadron).period


def present(squadron: Squadron) -> list[Member]:
    return [member for member in squadron.serving if is_present(squadron, member)]


def losses(squadron: Squadron) -> int:
    return squadron.ever - len(squadron.serving)


def rating(member: Member) -> int:
    return next(cliche.dice for cliche in member.cliches if cliche.name == member.job)


def is_worn(squadron: Squadron, member: Member) -> bool:
    return posting(squadron, member).strain >= FIGURES.worn_at


def flies_a_relic(squadron: Squadron, member: Member) -> bool:
    return is_outclassed(member.machine.model, tour(squadron).period)


def as_he_flies(squadron: Squadron, member: Member) -> Member:
    """With a die fewer if he is worn out."""
    if not is_worn(squadron, member):
        return member
    cliches = (replace(c, dice=max(c.dice - 1, 1)) if c.name == member.job else c for c in member.cliches)
    return replace(member, cliches=tuple(cliches))


def form(squadron: Squadron, member: Member) -> float:
    """About how many dice he is worth today."""
    rules, dice = squadron.house_rules, rating(as_he_flies(squadron, member))
    if member.machine.damaged or member.health is not Health.FIT:
        dice = half(dice, rules.unfit_divisor)
    if not (posting(squadron, member).stock or members.knows_his_aircraft(member, rules)):
        dice = half(dice, rules.unfamiliar_divisor)
    return dice - flies_a_relic(squadron, member) / 2


def usual_flight(squadron: Squadron, count: int, quiet: bool) -> list[Member]:
    """The best. A quiet job goes to the most junior of those who are up to it, to spare them."""
    ranked = sorted(present(squadron), key=lambda m: (-form(squadron, m), posting(squadron, m).strain))
    able = [member for member in ranked if form(squadron, member) > squadron.house_rules.novice_dice]
    if quiet and able:
        ranked = sorted(able, key=rating)
    return ranked[:count]


def in_aircraft(squadron: Squadron, member: Member, aircraft: Aircraft) -> Member:
    return members.assigned(member, aircraft, aircraft.fits[0], squadron.house_rules)


def depot_type(squadron: Squadron) -> Aircraft:
    return from_the_depot(nation_of(squadron), tour(squadron).period, squadron.house_rules)


def enlisted(squadron: Squadron, sheet: Sheet, cliche: str = "") -> Member:
    aircraft, rank = depot_type(squadron), missions.RANKS[nation_of(squadron)]
    return members.enlist(
        squadron, sheet, aircraft, aircraft.fits[0], observer=False, cliche=cliche, rank=rank
    )


def stock_pilot(squadron: Squadron, veteran: bool) -> Member:
    """The next man from the pool. A veteran has the most dice that a new airman may, and a record."""
    rules, nation = squadron.house_rules, nation_of(squadron)
    pool = PEOPLE["pilots"][nation]
    name, pastime, tale = pool[(tour(squadron).luck + len(tour(squadron).postings)) % len(pool)]
    if squadron.new_name(name)[1] != name:
        name = orders.unused_name(squadron, nation)
    dice = rules.creation_best if veteran else min(rules.stock_pilot, rules.creation_best)
    sheet = Sheet(name, (Cliche("Pilot", dice), Cliche(pastime, rules.creation_best)), (Note("Tale", tale),))
    member = enlisted(squadron, sheet, "Pilot")
    if veteran:
        member = replace(member, missions=FIGURES.veteran_missions, kills=FIGURES.veteran_kills)
    return member


def joined(squadron: Squadron, member: Member, dates: int = 0) -> Squadron:
    """With this man on the strength, once he has been so long on the way."""
    today = tour(squadron).period
    arrival = Posting(member.id, member.name, today + dates, back=today + dates, where="on his way")
    return posted(squadron.with_members(member), arrival)
