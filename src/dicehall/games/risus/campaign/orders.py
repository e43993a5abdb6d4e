"""What a party can do between adventures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option, yes_no
from dicehall.engine.play.rules import Action
from dicehall.engine.play.seats import PLAYERS, REFEREE
from dicehall.engine.play.setup import MAX_NAME, Setup, check_side_size, unused_id
from dicehall.engine.play.table import Table
from dicehall.games.risus.campaign.state import MAX_SERVING, Chronicle
from dicehall.games.risus.rules import tasks
from dicehall.games.risus.rules.trials import STAGE
from dicehall.games.risus.setup import start
from dicehall.games.risus.setup.roster import character_of, find_sheet, read_side, roster
from dicehall.games.risus.setup.script import read_beats
from dicehall.games.risus.state import Character, Scene
from dicehall.kit import resources
from dicehall.kit.actions import names_of, short
from dicehall.kit.adventure.starting import ADVENTURE, OWN_RULES, named_walk, walk_for
from dicehall.kit.adventure.state import Walk
from dicehall.kit.campaign import each_in, launch, one_member
from dicehall.kit.risus.cliches import MAX_RATING
from dicehall.kit.risus.sheet import read_sheet

_OWN_SEATS = fields.flag("own-seats", "A seat for each character", extra=True)


def at_home(chronicle: Chronicle) -> Iterator[Action[Chronicle]]:
    """The first is the default: heal the hurt, then set out, or recruit if nobody can."""
    if hurt := names_of(one for one in chronicle.serving if one.hurt):
        form = (
            fields.many("who", "Who", hurt, hurt, low=1, extra=True),
            fields.number("dice", "Dice back in each cliché (0 for all)", 0, MAX_RATING, extra=True),
        )
        yield Action(
            Option("heal", "Rest and heal", form, ruling="healing", concerns=each_in(form[0])), _heal
        )
    if fit := names_of(one for one in chronicle.serving if not one.out):
        yield from _adventures(
            len(chronicle.history), fields.many("who", "Who goes", fit, fit, low=1, extra=True)
        )
    yield from meanwhile(chronicle)
    yield from one_member(Option("retire", "Retire a character"), chronicle.members, _retire, final=True)


def meanwhile(chronicle: Chronicle) -> Iterator[Action[Chronicle]]:
    if len(chronicle.serving) >= MAX_SERVING:
        return
    heroes = [entry.sheet.name for entry in roster() if not entry.npc]
    suggested = min(heroes, key=lambda name: sum(one.name.startswith(name) for one in chronicle.members))
    note = "A ready or saved character, or a name and clichés: Ulf: Viking (4), Poet (2)."
    who = fields.line("who", "Who", suggested, required=True, longest=1000, help=note, suggests_units=True)
    sheet = fields.paragraph("sheet", "Sheet", required=True)
    yield Action(Option("recruit", "Add a character", (who,)), _recruit)
    yield Action(Option("paste", "Add a character from a sheet", (sheet,)), _recruit)


def _adventures(played: int, who: Field) -> Iterator[Action[Chronicle]]:
    ready = [(id_, setup) for id_, setup in resources.read_scenarios(__name__).items() if setup.script]
    turn = played % len(ready)
    for id_, setup in ready[turn:] + ready[:turn]:
        option = Option(f"adventure:{id_}", short(f"Play “{setup.title}”"), (who, _OWN_SEATS), leads=True)
        yield Action(option, partial(_launch_ready, setup))
    shelved = Option(
        "from-shelf", "Play an adventure from the shelf", (ADVENTURE, who, _OWN_SEATS), OWN_RULES
    )
    yield Action(replace(shelved, leads=True), _launch_shelved)
    title = fields.line("title", "Title", f"Adventure {played + 1}", required=True, longest=MAX_NAME)
    form = (title, _foes("NPCs", ""), who, _OWN_SEATS)
    yield Action(Option("scene", "Play an adventure of your own", form, leads=True), _launch_own)
    foes = _foes("Against", next(entry.sheet.name for entry in roster() if entry.npc))
    yield Action(Option("combat", "Fight one combat", (foes, who, _OWN_SEATS), leads=True), _launch_combat)


def _foes(label: str, default: str) -> Field:
    note = "Names or clichés, joined with +."
    return fields.line(
        "foes", label, default, required=bool(default), longest=1000, help=note, suggests_units=True
    )


def _recruit(table: Table, chronicle: Chronicle, values: Values) -> Chronicle:
    pasted, creation = values.text("sheet"), chronicle.house_rules.creation
    sheet = read_sheet(pasted, creation) if pasted else find_sheet(values.text("who"), table.shelf, creation)
    one = character_of(sheet, PLAYERS, set(chronicle.ids_taken()))
    table.tell(say(f"{one.name} joins: {', '.join(str(skill.cliche) for skill in one.skills)}.", Tone.GOOD))
    for warning in sheet.warnings:
        table.tell(say(warning, Tone.WARNING, "characters"))
    return chronicle.with_members(replace(one, id=unused_id(one.id, chronicle.departures)))


def _retire(table: Table, chronicle: Chronicle, member: Character) -> Chronicle:
    table.tell(say(f"{member.name} leaves the party."))
    staying = tuple(one for one in chronicle.members if one.id != member.id)
    return replace(chronicle, members=staying, departures=chronicle.departures + 1)


def _heal(table: Table, chronicle: Chronicle, values: Values) -> Chronicle:
    title = "The party wants to rest and heal. Is there time?"
    if not table.ask(yes_no(REFEREE, "heal", title, default=True)):
        table.tell(say("The referee allows no time to heal.", Tone.REFEREE, "healing"))
        return chronicle
    healed = (tasks.heal(table, one, values.number("dice")) for one in _chosen(chronicle, values))
    return chronicle.with_members(*healed)


def _chosen(chronicle: Chronicle, values: Values) -> tuple[Character, ...]:
    return tuple(map(chronicle.member, values.many("who")))


def _launch_ready(setup: Setup, table: Table, chronicle: Chronicle, values: Values) -> Chronicle:
    if walk := walk_for(STAGE, setup):
        return _launch_walk(table, chronicle, replace(walk, intro=setup.story), values)
    party = _chosen(chronicle, values)
    npcs = start.enter([entrant for entrant in setup.cast if entrant.options.get("npc")], table.shelf, party)
    first, *rest = read_beats(setup.script, npcs, chronicle.house_rules)
    script = (replace(first, text=f"{' '.join(setup.story.split())} {first.text}"), *rest)
    scene = start.open_scene(
        party + npcs, script, [""] * len(party + npcs), values.flag("own-seats"), chronicle.house_rules
    )
    return _launch(table, chronicle, setup.title, scene)


def _launch_shelved(table: Table, chronicle: Chronicle, values: Values) -> Chronicle:
    return _launch_walk(table, chronicle, named_walk(STAGE, table.shelf, values.text(ADVENTURE.name)), values)


def _launch_walk(table: Table, chronicle: Chronicle, walk: Walk, values: Values) -> Chronicle:
    party = _chosen(chronicle, values)
    scene = start.open_scene(party, (), [""] * len(party), values.flag("own-seats"), chronicle.house_rules)
    return _launch(table, chronicle, walk.title or "An adventure", replace(scene, walk=walk))


def _launch_own(table: Table, chronicle: Chronicle, values: Values) -> Chronicle:
    party, foes = _chosen(chronicle, values), values.text("foes")
    npcs = start.enter(read_side(foes) if foes else (), table.shelf, party, side=1)
    cast = (*party, *(replace(one, npc=True) for one in npcs))
    scene = start.open_scene(cast, (), [""] * len(cast), values.flag("own-seats"), chronicle.house_rules)
    return _launch(table, chronicle, values.text("title"), scene)


def _launch_combat(table: Table, chronicle: Chronicle, values: Values) -> Chronicle:
    party, entrants = _chosen(chronicle, values), read_side(values.text("foes"))
    check_side_size(len(entrants))
    foes = start.enter(entrants, table.shelf, party, side=1)
    seats = [one.name if values.flag("own-seats") else "" for one in party] + [""] * len(foes)
    scene = start.one_combat(
        (party, foes), ("", ""), seats, own_seats=False, house_rules=chronicle.house_rules
    )
    return _launch(table, chronicle, f"The fight with {foes[0].name}", scene)


def _launch(table: Table, chronicle: Chronicle, title: str, scene: Scene) -> Chronicle:
    table.tell(say(f"The party sets out: {title}.", Tone.STORY))
    return launch(chronicle, title, scene)
