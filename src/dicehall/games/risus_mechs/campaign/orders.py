"""What a company can do between battles."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.display.events import say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Choice, Field, Values
from dicehall.engine.forms.prompts import Concern, Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.setup import MAX_NAME, Entrant, read_entrant, read_entrants
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.risus_mechs.campaign.state import (
    MAX_MECHS,
    MAX_SERVING,
    Bay,
    Company,
    Member,
    Posting,
    Service,
)
from dicehall.games.risus_mechs.mech import Pilot, Rank
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules.charts import Terrain
from dicehall.games.risus_mechs.setup import roster, start
from dicehall.games.risus_mechs.setup.sheet import MechSheet
from dicehall.games.risus_mechs.state import Battle
from dicehall.kit.actions import one_of, plain
from dicehall.kit.campaign import each_in, launch, one_member, recruiting, who_goes
from dicehall.text import listed

_CALLSIGNS = (
    *("Sparrow", "Tinker", "Deacon", "Juniper", "Ratchet", "Marlowe", "Cinder", "Okoro", "Vesper"),
    *("Halloran", "Bramble", "Sato", "Ledger", "Wren", "Kowalski", "Tallow", "Ibarra", "Flint"),
    *("Magpie", "Novak", "Rook", "Adeyemi", "Thistle", "Lindqvist", "Gannet", "Farouk", "Sable"),
)
_ISSUED = ("Hatchetman", "Hunchback", "Panther", "Dragon", "Centurion", "Griffin")
_PILOTS, _MECHS = ("Pilots",), ("'Mechs",)
_AS_THE_SHEET = Choice("sheet", "As the 'Mech's sheet says, or Green")


def at_home(company: Company) -> Iterator[Action[Company]]:
    if company.ready:
        yield Action(_battle(company), _launch)
    if any(bay.damaged or bay.low_on_fuel for bay in company.bays):
        yield plain(Option("refit", "Repair and refuel every 'Mech", ruling="repairs"), _refit)
    yield from _one_mech(
        company, "repair", "Repair one", (bay for bay in company.bays if bay.damaged), _repair
    )
    yield from _one_mech(
        company, "refuel", "Refuel one", (bay for bay in company.bays if bay.low_on_fuel), _refuel
    )
    yield from _pilots(company)
    if len(company.bays) < MAX_MECHS:
        form = _mech_fields(company, "A built-in, library or saved 'Mech, or a force list.")
        note = "It goes to a pilot who has none, or into reserve."
        yield Action(Option("add-mech", "Get a new 'Mech", form, note, menu=_MECHS), _acquire)
    yield from _one_mech(
        company, "scrap", "Sell or scrap one", (*company.spares, *company.bays), _scrap, final=True
    )


def usual(company: Company) -> Iterator[str]:
    yield "refit"
    if company.vacancies or not company.serving:
        yield "recruit"
    if any(not member.bay for member in company.serving):
        yield "assign" if company.spares else "add-mech"
    yield "launch"


def _one_mech(
    company: Company,
    id_: str,
    label: str,
    among: Iterable[Bay],
    rule: Callable[..., Company],
    final: bool = False,
) -> Iterator[Action[Company]]:
    option, whose = Option(id_, label, menu=_MECHS), partial(_pilot_id, company)
    return one_member(option, among, rule, "mech", "'Mech", final=final, whose=whose)


def _pilot_id(company: Company, bay: Bay) -> str:
    pilot = company.pilot_of(bay)
    return pilot.id if pilot else ""


def _pilots(company: Company) -> Iterator[Action[Company]]:
    if len(company.serving) < MAX_SERVING:
        hint = "A built-in, library or saved 'Mech. Leave it empty to take a spare."
        form = _mech_fields(company, hint, empty=bool(company.spares) or len(company.bays) >= MAX_MECHS)
        option = Option("recruit", "Recruit a pilot", (*form, _rank(company.rules)))
        yield recruiting(company, option, _CALLSIGNS, _recruit, "Pilot's name")
        captured = (member for member in company.members if member.service is Service.CAPTURED)
        option = Option("ransom", "Ransom a captured pilot", menu=_PILOTS)
        yield from one_member(option, captured, _ransom, "pilot", "Pilot")
    yield from assigning(company)
    option = Option("retire", "Retire a pilot", menu=_PILOTS)
    yield from one_member(option, company.serving, _retire, "pilot", "Pilot", final=True)


def assigning(company: Company) -> Iterator[Action[Company]]:
    if company.serving and company.bays:
        pilots = one_of(sorted(company.serving, key=lambda member: bool(member.bay)), "pilot", "Pilot")
        form = (pilots, one_of((*company.spares, *company.bays), "mech", "'Mech"))
        note = "If it is taken, the two swap."
        concerns = (*each_in(pilots), *(Concern(_pilot_id(company, b), "mech", b.id) for b in company.bays))
        option = Option("assign", "Put a pilot in a 'Mech", form, note, menu=_PILOTS, concerns=concerns)
        yield Action(option, _assign)


def _rank(rules: HouseRules) -> Field:
    ranks = roster.rank_field(rules)
    return fields.pick("rank", ranks.label, (_AS_THE_SHEET, *ranks.choices), extra=True)


def _terrain(rules: HouseRules) -> Field:
    grounds = {each.value: f"{each.title()} (jump TN {rules.jump_task(each).tn})" for each in Terrain}
    return fields.pick(start.TERRAIN.name, start.TERRAIN.label, grounds, extra=True)


def _battle(company: Company) -> Option:
    hint = "Such as Atlas:elite, Panther. Leave it empty for a force of the same weight."
    form = (
        who_goes("pilots", {m.id: f"{m.name} ({company.bay(m.bay).name})" for m in company.ready}),
        fields.line("enemies", "Against", longest=2000, help=hint, suggests_units=True),
        _terrain(company.rules),
        fields.line("title", "Title", longest=MAX_NAME, extra=True),
        start.OWN_SEATS,
    )
    return Option("launch", "Go into battle", form, leads=True)


def posted(company: Company, values: Values, terrain: Terrain) -> tuple[Company, Battle]:
    """A battle with the chosen pilots on its first side, and the company with a note of who they are."""
    battle, postings = Battle(("", ""), (), (), company.rules, terrain), []
    for member in map(company.member, values.many("pilots")):
        bay = company.bay(member.bay)
        entrant = Entrant(name=bay.name, seat=member.name if values.flag("own-seats") else "")
        battle = start.join(battle, 0, MechSheet(bay.mech, member.pilot), entrant)
        postings.append(Posting(battle.units[-1].id, member.id, bay.id))
    return replace(company, postings=tuple(postings)), battle


def _launch(table: Table, company: Company, values: Values) -> Company:
    company, battle = posted(company, values, Terrain(values.text("terrain")))
    named = read_entrants(values.text("enemies")) if values.text("enemies") else ()
    enemies = [each for entrant in named for each in roster.find(entrant, table.shelf, company.rules)]
    for sheet in enemies or _matched(battle, company.launches + 1):
        battle = start.join(battle, 1, sheet, Entrant())
    title = values.text("title") or f"Battle {len(company.history) + 1}"
    ours, theirs = (listed([unit.name for unit in battle.in_action(side)]) for side in (0, 1))
    table.tell(say(f"{title}: {ours} against {theirs}."))
    return launch(company, title, start.named(battle, company.name))


def _matched(battle: Battle, number: int) -> list[MechSheet]:
    """For each 'Mech, another of its class with a pilot of lower rank. The designs change each battle."""
    enemies, ranks, rules = [], list(Rank), battle.rules
    for place, unit in enumerate(battle.units):
        peers = [
            m
            for m in roster.built_in(rules)
            if m.weight is unit.mech.weight and m.chassis != unit.mech.chassis
        ]
        # The house rules can leave a class with no other built-in design.
        peers = peers or [unit.mech.repaired().refuelled()]
        rank = ranks[max(unit.pilot.rank.step - rules.enemy_rank_drop, 0)]
        enemies.append(MechSheet(peers[(number - 1 + 3 * place) % len(peers)], Pilot(rank=rank)))
    return enemies


def _refit(table: Table, company: Company) -> Company:
    needy = [bay.name for bay in company.bays if bay.damaged or bay.low_on_fuel]
    table.tell(say(f"The techs repair and refuel {listed(needy)}."))
    return replace(company, bays=tuple(bay.refitted() for bay in company.bays))


def _repair(table: Table, company: Company, bay: Bay) -> Company:
    table.tell(say(f"{bay.name} is repaired."))
    return company.with_bay(replace(bay, mech=bay.mech.repaired(), disabled=False))


def _refuel(table: Table, company: Company, bay: Bay) -> Company:
    table.tell(say(f"{bay.name} is refuelled."))
    return company.with_bay(replace(bay, mech=bay.mech.refuelled()))


def _mech_fields(company: Company, hint: str, empty: bool = False) -> tuple[Field, ...]:
    stock = "" if empty else _ISSUED[(company.ever + company.launches) % len(_ISSUED)]
    return (
        fields.line("mech", "'Mech", stock, help=hint, suggests_units=True),
        fields.paragraph("sheet", "Or a sheet for it", extra=True),
    )


def _found(values: Values, shelf: Shelf, rules: HouseRules) -> tuple[MechSheet, ...]:
    if values.text("sheet"):
        return roster.find(Entrant(sheet=values.text("sheet")), shelf, rules)
    return roster.find(read_entrant(values.text("mech")), shelf, rules) if values.text("mech") else ()


def _housed(company: Company, sheet: MechSheet) -> tuple[Company, Bay]:
    if len(company.bays) >= MAX_MECHS:
        raise BadInput(f"A company keeps at most {MAX_MECHS} 'Mechs. Scrap one first.")
    bay = company.new_bay(sheet.mech)
    return company.with_bay(bay), bay


def _recruit(table: Table, company: Company, id_: str, name: str, values: Values) -> Company:
    """Unless a rank is chosen, it is that of the pilot on the 'Mech's sheet, or as in `Atlas:elite`."""
    sheets, pilot = _found(values, table.shelf, company.rules), Pilot()
    if len(sheets) > 1:
        raise BadInput(
            f"That is {len(sheets)} 'Mechs, and a pilot needs one. Get a new 'Mech takes a whole list."
        )
    bay = next(iter(company.spares), None)
    if sheets:
        (company, bay), pilot = _housed(company, sheets[0]), sheets[0].pilot
    rank = pilot.rank if values.text("rank") == _AS_THE_SHEET.id else Rank(values.text("rank"))
    member = Member(id_, name, rank, bay=bay.id if bay else "")
    ranked = company.rules.rank_label(rank)
    table.tell(say(f"{name}, {ranked}, joins {f'with {bay.name}' if bay else 'on foot'}."))
    return taken_on(company.vacated(member.bay), member)


def _ransom(table: Table, company: Company, member: Member) -> Company:
    table.tell(say(f"{member.name} is ransomed, and comes home."))
    return taken_on(company, replace(member, service=Service.SERVING, bay=""))


def taken_on(company: Company, member: Member) -> Company:
    return replace(company.with_members(member), vacancies=max(company.vacancies - 1, 0))


def _acquire(table: Table, company: Company, values: Values) -> Company:
    sheets, added = _found(values, table.shelf, company.rules), []
    if not sheets:
        raise BadInput("Name a 'Mech, or give its sheet.")
    for sheet in sheets:
        company, bay = _housed(company, sheet)
        if member := next((member for member in company.serving if not member.bay), None):
            company = company.with_members(replace(member, bay=bay.id))
        added.append(f"{bay.name} for {member.name}" if member else bay.name)
    table.tell(say(f"The company takes delivery of {listed(added)}."))
    return company


def _assign(table: Table, company: Company, values: Values) -> Company:
    member, bay = company.member(values.text("pilot")), company.bay(values.text("mech"))
    if other := company.pilot_of(bay):
        company = company.with_members(replace(other, bay=member.bay))
    table.tell(say(f"{member.name} takes over {bay.name}."))
    return company.with_members(replace(member, bay=bay.id))


def _retire(table: Table, company: Company, member: Member) -> Company:
    table.tell(say(f"{member.name} retires."))
    return company.with_members(replace(member, service=Service.RETIRED, bay=""))


def _scrap(table: Table, company: Company, bay: Bay) -> Company:
    table.tell(say(f"The company parts with {bay.name}."))
    return company.without_bay(bay.id)
