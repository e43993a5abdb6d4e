"""The front as a track, and both armies as cards."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.views import Card, Fact, Grid, Group, Medal, Meter, Tag, Token, Track, View
from dicehall.engine.play.rules import Result
from dicehall.games.tnt_mecha.campaign.state import Member
from dicehall.games.tnt_mecha.campaign.view import member_card
from dicehall.games.tnt_mecha.career import supply
from dicehall.games.tnt_mecha.career.plans import outlook
from dicehall.games.tnt_mecha.career.state import War
from dicehall.games.tnt_mecha.career.terms import BORDER, LAST_PLACE, NAMES, SIDES, TERMS
from dicehall.kit.campaign import history_grid
from dicehall.text import counted

_WINNERS = {Result.WIN: NAMES[0], Result.LOSS: NAMES[1], Result.DRAW: "nobody"}


def goal(war: War) -> str:
    home, far = TERMS.places[0], TERMS.places[-1]
    ahead = f"the line beyond {TERMS.places[BORDER]} at the ceasefire after day {TERMS.days}"
    if war.front.rivals:
        return f"{NAMES[0]} wins by taking {far}, {NAMES[1]} by taking {home}, and either by having {ahead}."
    return f"Lead {NAMES[0]}: take {far} from {NAMES[1]}, or have {ahead}. Do not lose {home}."


def standing(war: War) -> Card:
    front = war.front
    when = f"After day {front.period}" if front.ending else f"Day {war.day} of {TERMS.days}"
    meters = (
        Meter("Days fought", min(front.period, TERMS.days), TERMS.days, rising=True),
        Meter(f"{NAMES[0]}'s sectors", max(front.line, 0), LAST_PLACE + 1, rising=True),
    )
    purse = "" if front.rivals or front.ending else f", with {supply.money(front.purse)}"
    return Card(
        "front", "The front", f"{when}, at {war.place}{purse}", meters, tuple(_facts(war)), art="post"
    )


def _facts(war: War) -> Iterator[Fact]:
    if war.front.ending:
        for side, result in enumerate((Result.WIN, Result.LOSS)):
            lost = counted(len(war.roll_of(side)) - len(war.force(side)), "'Mech")
            yield Fact(NAMES[side], f"{counted(war.record.totals[result], 'battle')} won, {lost} lost")
        return
    for side in SIDES:
        yield Fact(
            f"{NAMES[side]}'s supply", f"{war.supply(side)}, and {supply.income(war, side)} a day here"
        )
    if war.front.offers:
        yield Fact("Today", outlook(war, war.front.offers[0]))


def view(war: War) -> View:
    groups = tuple(Group(NAMES[side], tuple(cards(war, side, war.force(side))), side) for side in SIDES)
    battles = history_grid(
        "Battles",
        war.record,
        ("No.", "Where", "Won by", *(f"{name}'s losses" for name in NAMES)),
        lambda b: (b.name, _WINNERS[b.result], *(", ".join(n) or "none" for n in (b.lost, b.destroyed))),
    )
    return View("", groups, _track(war), grids=(*_reserves(war), *battles))


def cards(war: War, side: int, members: tuple[Member, ...]) -> Iterator[Card]:
    out = war.front.orders[side].lance if war.front.orders else ()
    fates = dict.fromkeys(war.front.prisoners, "prisoner") | {
        one.name: "killed" for one in war.front.obituaries
    }
    for member in members:
        drawn = member_card(war, member)
        awards = (TERMS.medals[id_] for id_ in member.medals)
        medals = tuple(Medal(award.name, award.ribbon, award.shape) for award in awards)
        gone = fates.get(member.pilot, "lost")
        tags = (Tag("in battle"),) if member.id in out else drawn.tags if member.serving else (Tag(gone),)
        yield replace(drawn, subtitle=member.pilot, medals=medals, tags=tags, out=not member.serving)


def honoured(war: War) -> Iterator[Card]:
    """The pilots of each side that a person commands, with their records and none of the workshop's."""
    for side in filter(war.is_played, SIDES):
        for card in cards(war, side, war.roll_of(side)):
            machine = f"{card.title}, {NAMES[side]}" if war.front.rivals else card.title
            tags = card.tags if card.out else ()
            yield replace(card, title=card.subtitle, subtitle=machine, facts=card.facts[-1:], tags=tags)


def _track(war: War) -> Track:
    """Each place in its holder's colour, and both armies at the one that is being fought for."""
    line = war.front.line
    tokens = [
        Token(f"place-{place}", name, int(place > line), place, "post", fixed=True)
        for place, name in enumerate(TERMS.places)
        if place != line
    ]
    tokens += [
        Token(f"army-{side}", NAMES[side], side, war.sector, "heavy") for side in SIDES if war.force(side)
    ]
    return Track(f"The line is at {war.place}", 0, LAST_PLACE, tuple(tokens), "sector")


def _reserves(war: War) -> Iterator[Grid]:
    """A lone player's own are in the menu, or among what cannot be afforded."""
    rows = tuple(
        (NAMES[side], reserve.chassis, supply.money(reserve.price))
        for side in (SIDES if war.front.rivals else (1,))
        for reserve in supply.reserves(war, side)
    )
    if rows and not war.front.ending:
        yield Grid("In reserve", ("Army", "'Mech", "Price"), rows)
