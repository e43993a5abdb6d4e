"""What a tour adds to the notice board: the date and the goal, each pilot's state, and the ace."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Fact, Group, Meter, Tag, View
from dicehall.games.dogfight.campaign.state import Member, Squadron
from dicehall.games.dogfight.career import ace, pilots
from dicehall.games.dogfight.career.pilots import nation_of, tour
from dicehall.games.dogfight.career.tables import CALENDAR, FIGURES, enemies_of, in_service, month, service
from dicehall.text import counted, listed

_TEMPERS = {
    ace.Temper.VENGEFUL: "Vengeful: he lies in wait on every job that Wing orders.",
    ace.Temper.WARY: "Wary. Let a beaten man land, or fight him cleanly, and he will think better of you.",
    ace.Temper.COURTEOUS: "Courteous: he will meet one of you alone.",
    ace.Temper.RESPECTFUL: "Respectful: he leaves Wing's jobs alone, and lets your captured pilots go.",
}


def goal(squadron: Squadron) -> str:
    return (
        f"Win {tour(squadron).goal} laurels in the {len(CALENDAR)} dates to the Armistice. "
        f"If it loses {FIGURES.most_losses} pilots, the flight is broken up."
    )


def standing(squadron: Squadron) -> Card:
    kept, today = tour(squadron), month(tour(squadron).period)
    meters = (
        Meter("Laurels", min(kept.laurels, kept.goal), kept.goal, rising=True),
        Meter("Dates left", max(len(CALENDAR) - kept.period, 0), len(CALENDAR)),
    )
    facts = (
        Fact("Laurels", f"{kept.laurels} of {kept.goal}") if kept.ending else Fact("Goal", goal(squadron)),
        Fact("Missions", str(len(squadron.log))) if kept.ending else Fact("Favours", str(kept.purse)),
        Fact("Victories", str(len(kept.kills))),
        Fact("Pilots lost", str(pilots.losses(squadron))),
    )
    return Card("the-tour", "The tour", f"{today.name}: {today.period}", meters, facts, art="emblem")


def news(squadron: Squadron) -> str:
    """What is read out on a new date."""
    period, nation, rules = tour(squadron).period, nation_of(squadron), squadron.house_rules
    today = month(period)
    text = f"{today.name}: {today.period}. {today.news}"
    for whose, nations in (("our", [nation]), ("the enemy's", enemies_of(nation))) if period else ():
        types = (known.name for seats in (1, 2) for known in in_service(nations, seats, period, rules))
        if new := [f"the {name}" for name in types if service(name).arrives > month(period - 1).date]:
            text += f" New on {whose} side: {listed(new)}."
    flown = dict.fromkeys(member.machine.model for member in squadron.serving)
    for model in flown:
        if month(period - 1).date < service(model).outclassed <= today.date:
            text += f" The {model} is now outclassed: its pilots must roll for surprise in every fight."
    return text


def remembered(card: Card) -> Card:
    """For the roll of honour: who he was and what he did, without the adjutant's sums."""
    return replace(card, facts=tuple(fact for fact in card.facts if fact.label in ("Record", "Tale")))


def with_tour(view: View, squadron: Squadron) -> View:
    if not squadron.nation:
        return view
    serving = {member.id: member for member in squadron.serving}
    groups = [
        replace(group, cards=tuple(_pilot(card, squadron, serving[card.id]) for card in group.cards))
        if group.title
        else group
        for group in view.groups
    ]
    return replace(view, groups=(*groups, Group("Across the lines", (_ace(squadron),))))


def _pilot(card: Card, squadron: Squadron, member: Member) -> Card:
    strain = Fact("Strain", f"{pilots.posting(squadron, member).strain} (worn out at {FIGURES.worn_at})")
    return replace(card, facts=(strain, *card.facts), tags=(*card.tags, *_tags(squadron, member)))


def _tags(squadron: Squadron, member: Member) -> Iterator[Tag]:
    posting = pilots.posting(squadron, member)
    if posting.back > tour(squadron).period:
        yield Tag(f"{posting.where or 'away'} {_until(posting.back)}", Tone.WARNING)
    if pilots.is_worn(squadron, member):
        yield Tag("worn out: a die fewer", Tone.HIT)
    if pilots.flies_a_relic(squadron, member):
        yield Tag("outclassed: rolls for surprise", Tone.WARNING)


def _until(period: int) -> str:
    return f"until {month(period).name}" if period < len(CALENDAR) else "for the rest of the war"


def _ace(squadron: Squadron) -> Card:
    rival, enemy = ace.current(squadron), ace.as_enemy(squadron)
    aircraft = next(known for known in squadron.house_rules.roster if known.name == enemy.model)
    met = (
        f"{counted(rival.meetings, 'time')}, and brought down {rival.falls}" if rival.meetings else "Not yet"
    )
    facts = (
        Fact("Record", counted(rival.victories, "victory", "victories")),
        Fact("Met", met),
        Fact("Toward you", _TEMPERS[ace.temper(rival)]),
    )
    away = rival.fate or ("" if ace.is_about(squadron) else f"not flying {_until(rival.back)}")
    return Card(
        "the-ace",
        rival.name,
        f"{enemy.model}, {rival.colours}",
        (Meter("Pilot", enemy.dice, enemy.dice, 6),),
        facts,
        (Tag(away),) if away else (),
        art=aircraft.drawing(aircraft.fits[0]),
        out=bool(rival.fate),
    )
