"""What a squadron can do between missions: take airmen on, rest them and send them up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, product

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option, Question
from dicehall.engine.play.rules import Action
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign import members, missions
from dicehall.games.dogfight.campaign.state import Member, MissionKind, Squadron, Standing
from dicehall.games.dogfight.numbers import HouseRules, share
from dicehall.games.dogfight.setup import crews
from dicehall.games.dogfight.setup.aircraft import STANDARD_FIT, Nation, find_aircraft
from dicehall.games.dogfight.state import Health
from dicehall.kit.actions import form, names_of, plain
from dicehall.kit.campaign import concerning, leader
from dicehall.kit.risus.sheet import Cliche, Sheet, read_sheet
from dicehall.names import slug
from dicehall.text import listed

USUAL_FLIGHT = 4
_PASTIMES = ("Card Player", "Poet", "Horseman", "Linguist", "Sportsman")
TAKE_ON = ("Take on a character",)


def nation_question(
    table: Table, squadron: Squadron, fly_for: Callable[[Table, Squadron, Nation], Squadron]
) -> Question[Callable[[], Squadron]]:
    nations = (plain(Option(nation.value, nation.value.capitalize()), fly_for, nation) for nation in Nation)
    return form(table, squadron, leader(table), "nation", f"Whom does {squadron.name} fly for?", nations)


def at_home(squadron: Squadron) -> Iterator[Action[Squadron]]:
    """Rest comes first when anyone needs it, so that it is the default."""
    if tired := [member for member in squadron.members if member.needs_rest]:
        who = listed([member.name for member in tired])
        option = Option("rest", "Rest the wounded and repair the aircraft", note=who, ruling="prisoners")
        yield plain(option, _rest, tired)
    if fit := [member for member in squadron.members if member.can_fly]:
        yield Action(_mission(fit), _launch)
    yield from meanwhile(squadron)
    for member in squadron.serving:
        yield from (concerning(member.id, action) for action in _postings(member))
    for member in squadron.gone:
        if member.standing is Standing.PRISONER:
            option = Option(
                f"exchange:{member.id}", member.name, menu=("Exchange a prisoner",), ruling="prisoners"
            )
            yield concerning(member.id, plain(option, _exchange, member))


def meanwhile(squadron: Squadron) -> Iterator[Action[Squadron]]:
    assert squadron.nation
    observer = fields.flag("observer", "As an observer", extra=True)
    posting: tuple[Field, ...] = (_aircraft(missions.USUAL_AIRCRAFT[squadron.nation]), observer)
    name = fields.line(
        "name", "Name", unused_name(squadron, squadron.nation), required=True, longest=MAX_NAME
    )
    job, *rest = _spread(squadron.house_rules)
    note = f"With {job} dice in the job, and {sum(rest) or 'none'} in other things."
    yield Action(Option("recruit", "Take on a new airman", (name, *posting), note), _recruit)
    posting += (fields.line("cliche", "Cliché for the job", extra=True, help="Guessed if left empty."),)
    known = fields.line("character", "Character", required=True, help="A saved character, Chuck or Eric.")
    sheet = fields.paragraph("sheet", "Sheet", required=True)
    yield Action(Option("character", "By name", (known, *posting), menu=TAKE_ON), _recruit)
    yield Action(Option("sheet", "From a sheet", (sheet, *posting), menu=TAKE_ON), _recruit)


def fly_for(table: Table, squadron: Squadron, nation: Nation) -> Squadron:
    table.tell(say(f"{squadron.name} flies for {nation.value.capitalize()}."))
    return replace(squadron, nation=nation)


def _rest(table: Table, squadron: Squadron, tired: Sequence[Member]) -> Squadron:
    table.tell(say(f"Rested, repaired and ready: {listed([member.name for member in tired])}.", Tone.GOOD))
    rested = (replace(m, health=Health.FIT, machine=replace(m.machine, damaged=False)) for m in tired)
    return squadron.with_members(*rested)


def _mission(fit: Sequence[Member]) -> Option:
    usual = [member.id for member in sorted(fit, key=lambda member: member.missions)[:USUAL_FLIGHT]]
    most, few = min(len(fit), missions.MAX_FLIGHT), len(fit) <= USUAL_FLIGHT
    kinds = {kind.value: briefing.title for kind, briefing in missions.KINDS.items()}
    asked = (
        fields.many("flight", "Who flies", names_of(fit), usual, low=1, high=most, extra=few),
        fields.pick("kind", "Mission", {"any": "Whatever the dice say", **kinds}, extra=True),
        fields.flag("seats", "A seat for each airman", extra=True),
    )
    return Option("fly", "Fly a mission", asked, leads=True)


def _launch(table: Table, squadron: Squadron, values: Values) -> Squadron:
    flight = [squadron.member(id_) for id_ in values.many("flight")]
    kind = None if values.text("kind") == "any" else MissionKind(values.text("kind"))
    return missions.order_mission(table, squadron, flight, kind, values.flag("seats"))


def _recruit(table: Table, squadron: Squadron, values: Values) -> Squadron:
    rules = squadron.house_rules
    assert squadron.nation
    nation, observer, model = squadron.nation, values.flag("observer"), values.text("aircraft")
    if observer and model == missions.USUAL_AIRCRAFT[nation]:
        model = next(
            known.name for known in rules.roster if known.nation is nation and known.fits[0].seats == 2
        )
    aircraft, fit = find_aircraft(model, table.shelf, rules.roster)
    sheet, rank, cliche = (
        sheet_given(values, table.shelf, rules),
        missions.RANKS[nation],
        values.text("cliche"),
    )
    member = members.enlist(squadron, sheet, aircraft, fit, observer=observer, cliche=cliche, rank=rank)
    text = f"{member.titled} joins the squadron: {member.role}, {aircraft.name}."
    table.tell(say(text + _if_unfamiliar(member, rules), Tone.GOOD))
    return squadron.with_members(member)


def sheet_given(values: Values, shelf: Shelf, rules: HouseRules) -> Sheet:
    """The one that was pasted or named, or else a new airman's."""
    if "sheet" in values:
        return read_sheet(values.text("sheet"))
    if "character" in values:
        return crews.character(values.text("character"), shelf)
    job, second = ("Observer/Gunner", "Pilot") if values.flag("observer") else ("Pilot", "Mechanic")
    dice = zip((job, "Gentleman", second, *_PASTIMES), _spread(rules), strict=True)
    return Sheet(values.text("name"), tuple(Cliche(name, count) for name, count in dice if count))


def _spread(rules: HouseRules) -> list[int]:
    """A new airman's dice: each cliché has one fewer than the last, and any left over top them up."""
    spread, left = [0] * (3 + len(_PASTIMES)), rules.creation_dice
    for taper, place in product((1, 0), range(len(spread))):
        more = max(min(left, rules.creation_best - taper * place - spread[place]), 0)
        spread[place] += more
        left -= more
    return spread


def _if_unfamiliar(member: Member, rules: HouseRules) -> str:
    strange = f" It is strange to him, so he will roll {share(rules.unfamiliar_divisor)}."
    return "" if members.knows_his_aircraft(member, rules) else strange


def _aircraft(usual: str) -> Field:
    return fields.line("aircraft", "Aircraft", usual, required=True, suggests_units=True)


def unused_name(squadron: Squadron, nation: Nation) -> str:
    """The stock names first, then their given names and surnames in other pairs, then with numbers."""
    stock = missions.RECRUITS[nation]
    mixed = (f"{first.split()[0]} {last.split()[1]}" for first, last in product(stock, stock))
    taken = set(squadron.ids_taken())
    unused = next((name for name in (*stock, *mixed) if slug(name) not in taken), None)
    return unused or next(name for number in count(2) if slug(name := f"{stock[0]} {number}") not in taken)


def _postings(member: Member) -> Iterator[Action[Squadron]]:
    fit = "" if member.machine.fit == STANDARD_FIT else f" ({member.machine.fit})"
    aircraft = _aircraft(member.machine.model + fit)
    option = Option(f"aircraft:{member.id}", member.name, (aircraft,), menu=("Change aircraft",))
    yield Action(option, partial(_reassign, member))
    yield plain(Option(f"retire:{member.id}", member.name, menu=("Retire an airman",)), _retire, member)


def _reassign(member: Member, table: Table, squadron: Squadron, values: Values) -> Squadron:
    rules = squadron.house_rules
    aircraft, fit = find_aircraft(values.text("aircraft"), table.shelf, rules.roster)
    member = members.assigned(member, aircraft, fit, rules)
    table.tell(say(f"{member.name} is given the {member.machine.model}.{_if_unfamiliar(member, rules)}"))
    return squadron.with_members(member)


def _retire(table: Table, squadron: Squadron, member: Member) -> Squadron:
    table.tell(say(f"{member.name} is posted home."))
    return squadron.with_members(replace(member, standing=Standing.RETIRED))


def _exchange(table: Table, squadron: Squadron, member: Member) -> Squadron:
    members.check_vacancy(squadron)
    table.tell(say(f"{member.name} is exchanged, and rejoins the squadron."))
    return squadron.with_members(replace(member, standing=Standing.SERVING))
