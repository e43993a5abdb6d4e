"""What Wing will do for a favour, and putting pilots of one's own in the flight before it flies."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.dogfight.campaign import orders
from dicehall.games.dogfight.campaign.obituary import one
from dicehall.games.dogfight.campaign.state import Member, Squadron
from dicehall.games.dogfight.career import ace, pilots
from dicehall.games.dogfight.career.logbook import Pen
from dicehall.games.dogfight.career.pilots import nation_of, tour
from dicehall.games.dogfight.career.tables import CALENDAR, FIGURES, in_service, month, service
from dicehall.games.dogfight.setup.aircraft import Aircraft, armament
from dicehall.kit.actions import option_id, plain
from dicehall.kit.campaign import concerning
from dicehall.kit.career import Purchase, with_progress
from dicehall.names import slug
from dicehall.text import shortened

LEAVE, REPAIR, VETERAN, WREATH = "leave", "repair", "veteran", "wreath"
_LONGEST_LABEL = 64  # to leave room for the price


def purchases(squadron: Squadron) -> Iterator[Purchase[Squadron]]:
    if not squadron.nation:
        return
    kept = tour(squadron)
    for member in pilots.present(squadron):
        for price, action in _for_one(squadron, member):
            yield Purchase(price, concerning(member.id, action))
    in_time = kept.period + FIGURES.on_the_way < len(CALENDAR)
    if in_time and len(squadron.serving) < FIGURES.largest_flight:
        note = f"He has {squadron.house_rules.creation_best} dice, and arrives by the next date."
        yield Purchase(FIGURES.veteran, plain(Option(VETERAN, "Ask for a veteran", note=note), _veteran))
    if kept.owes_wreath and ace.temper(ace.current(squadron)) is not ace.Temper.RESPECTFUL:
        note = f"For the man you killed. {ace.current(squadron).name} will think better of you."
        yield Purchase(
            FIGURES.wreath, plain(Option(WREATH, "Drop a wreath over the lines", note=note), _wreath)
        )
    if not squadron.launches and not kept.period:
        yield from (Purchase(0, action) for action in _own_pilots())


def better_types(squadron: Squadron, member: Member) -> list[Aircraft]:
    """Those that will be a match for the enemy for longer than his own, the longest first."""
    types = in_service([nation_of(squadron)], 1, tour(squadron).period, squadron.house_rules)
    better = [k for k in types if service(k.name).outclassed > service(member.machine.model).outclassed]
    return sorted(better, key=lambda known: service(known.name).outclassed, reverse=True)


def aircraft_id(member: Member, aircraft: Aircraft) -> str:
    return option_id("aircraft", f"{member.id}:{slug(aircraft.name)}")


def _for_one(squadron: Squadron, member: Member) -> Iterator[tuple[int, Action[Squadron]]]:
    if pilots.posting(squadron, member).strain >= FIGURES.worn_at - 1:
        note = "He misses this date, and comes back with no strain."
        option = Option(option_id(LEAVE, member.id), f"Leave for {member.name}", note=note)
        yield FIGURES.leave, plain(option, _leave, member)
    if member.machine.damaged:
        note = "Otherwise it is mended on the first date that he does not fly."
        option = Option(option_id(REPAIR, member.id), f"Repairs for {member.name}", note=note)
        yield FIGURES.repair, plain(option, _repair, member)
    for aircraft in better_types(squadron, member):
        last = [each for each in CALENDAR if each.date < service(aircraft.name).outclassed][-1]
        note = f"{aircraft.speed} mph, {armament(aircraft.fits[0].guns)}. Up to date to {last.name}."
        label = shortened(f"{aircraft.name} for {member.name}", _LONGEST_LABEL)
        option = Option(aircraft_id(member, aircraft), label, note=note, menu=("A new aircraft",))
        yield service(aircraft.name).price, plain(option, _equip, member, aircraft)


def _leave(table: Table, squadron: Squadron, member: Member) -> Squadron:
    pen = Pen(pilots.sent_away(squadron, member, 1, "on leave"))
    pen.write("leave", who=member.name, town=pen.place_of_leave)
    return pen.logged(table)


def _repair(table: Table, squadron: Squadron, member: Member) -> Squadron:
    table.tell(say(f"The riggers work all night, and {member.name}'s machine is ready by dawn.", Tone.GOOD))
    return squadron.with_members(replace(member, machine=replace(member.machine, damaged=False)))


def _equip(table: Table, squadron: Squadron, member: Member, aircraft: Aircraft) -> Squadron:
    table.tell(say(f"{member.name} is given {one(aircraft.name)}.", Tone.GOOD))
    return squadron.with_members(pilots.in_aircraft(squadron, member, aircraft))


def _veteran(table: Table, squadron: Squadron) -> Squadron:
    """He brings his own machine."""
    later = tour(squadron).period + FIGURES.on_the_way
    aircraft = in_service([nation_of(squadron)], 1, later, squadron.house_rules)[-1]
    member = pilots.in_aircraft(squadron, pilots.stock_pilot(squadron, veteran=True), aircraft)
    pen = Pen(pilots.joined(squadron, member, FIGURES.on_the_way))
    pen.write("veteran", who=member.titled, machine=aircraft.name, when=month(later).name)
    pen.introduce(member)
    return pen.logged(table)


def _wreath(table: Table, squadron: Squadron) -> Squadron:
    before = ace.current(squadron)
    pen = Pen(ace.with_ace(with_progress(squadron, owes_wreath=False), ace.regarded(before, 1)))
    pen.write("wreath", ace=before.name)
    pen.note_temper(before)
    return pen.logged(table)


def _own_pilots() -> Iterator[Action[Squadron]]:
    note = f"In a stock pilot's place. Each die that the flight gains adds {FIGURES.goal_per_die} laurels"
    note += " to the goal."
    name = fields.line("name", "Name", required=True, longest=MAX_NAME)
    known = fields.line("character", "Character", required=True, help="A saved character, Chuck or Eric.")
    sheet = fields.paragraph("sheet", "Sheet", required=True)
    cliche = fields.line("cliche", "Cliché for the job", extra=True, help="Guessed if left empty.")
    for id_, label, asked in (
        ("recruit", "A new pilot", (name,)),
        ("character", "By name", (known, cliche)),
        ("sheet", "From a sheet", (sheet, cliche)),
    ):
        yield Action(Option(id_, label, asked, note, menu=("Fly a pilot of your own",)), _take_on)


def _take_on(table: Table, squadron: Squadron, values: Values) -> Squadron:
    """The first takes the leader's place, and his record with it unless he has one of his own."""
    rules, kept = squadron.house_rules, tour(squadron)
    stock = next((member for member in squadron.serving if pilots.posting(squadron, member).stock), None)
    if not stock and len(squadron.serving) >= FIGURES.largest_flight:
        raise BadInput(f"A flight has at most {FIGURES.largest_flight} pilots.")
    squadron = replace(squadron, members=tuple(member for member in squadron.members if member is not stock))
    member = pilots.enlisted(squadron, orders.sheet_given(values, table.shelf, rules), values.text("cliche"))
    if stock and not member.missions:
        member = replace(member, missions=stock.missions, kills=member.kills or stock.kills)
    gained = max(pilots.rating(member) - (pilots.rating(stock) if stock else rules.novice_dice), 0)
    squadron = with_progress(pilots.joined(squadron, member), goal=kept.goal + FIGURES.goal_per_die * gained)
    pen = Pen(pilots.posted(squadron, replace(pilots.posting(squadron, member), stock=False)))
    pen.add(f"{member.titled} joined the flight{f' in place of {stock.name}' if stock else ''}.")
    pen.add(f"Wing now expects {tour(squadron).goal} laurels." if gained else "")
    return pen.logged(table)
