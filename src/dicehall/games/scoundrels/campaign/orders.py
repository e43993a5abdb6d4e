"""What a party can do between scenes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall import names
from dicehall.engine.display.events import say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.setup import MAX_NAME, Setup
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.campaign.state import GAME_ID, Saga
from dicehall.games.scoundrels.orders import downtime
from dicehall.games.scoundrels.party import Character, Gauge, Party
from dicehall.games.scoundrels.rules import advancement, journal
from dicehall.games.scoundrels.rules.trials import STAGE, story_of
from dicehall.games.scoundrels.setup import joining, sheets
from dicehall.games.scoundrels.setup.script import read_script
from dicehall.games.scoundrels.setup.sheets import Paper
from dicehall.games.scoundrels.state import Scene, Story
from dicehall.kit import resources
from dicehall.kit.actions import names_of, on_part, short, some_of, under
from dicehall.kit.adventure.starting import ADVENTURE, OWN_RULES, named_walk, walk_for
from dicehall.kit.campaign import concerning, launch, one_member
from dicehall.kit.scenarios import read_scenario
from dicehall.text import listed, quoted

_TITLE = fields.line("title", "Title", longest=MAX_NAME, help="Optional. It heads the chapter in the book.")


def at_home(saga: Saga, as_referee: bool = True) -> Iterator[Action[Saga]]:
    """Rest, game sessions, arcs and illegal sheets are for whoever does the referee's part."""
    party = saga.party
    recruits = joining.ways_in(party, _recruit, (), may_allow=as_referee)
    if not party.characters:
        yield Action(Option("add-crew", "Start with the four ready characters"), _add_crew)
        yield from recruits
        return
    yield from _scenes(party)
    if as_referee:
        yield from on_part("party", downtime.between_scenes(party))
    for character in () if party.in_session else party.characters:
        purchases = (concerning(character.id, one) for one in downtime.purchases(party, character))
        yield from on_part("party", (under(one, "Spend points", character.name) for one in purchases))
    yield from (under(action, "The party") for action in recruits)
    warning = "Export the sheet first to keep it."
    retire = Option("retire", "Retire a character", warning=warning, menu=("The party",))
    yield from on_part("party", one_member(retire, party.characters, _retire, final=True))


def usual(saga: Saga) -> Iterator[str]:
    """Recruit, then rest, then play the first scene not yet played, or else each in turn."""
    yield "add-crew"
    if any(c.left(gauge) < c.full(gauge) for c in saga.party.characters for gauge in Gauge):
        yield downtime.REST
    scripted = [id_ for id_, setup in resources.read_scenarios(__name__).items() if setup.script]
    yield f"play:{scripted[len(saga.history) % len(scripted)]}"


def _add_crew(table: Table, saga: Saga, values: Values) -> Saga:
    for paper in sheets.ready(saga.party.house_rules).values():
        saga = _recruit(table, saga, paper, values)
    return saga


def _recruit(table: Table, saga: Saga, paper: Paper, values: Values) -> Saga:
    joining.check_legal(paper, values.flag("allow"))
    return replace(saga, party=joining.welcome(table, saga.party, paper))


def _retire(table: Table, party: Party, member: Character) -> Party:
    table.tell(say(f"{member.name} retires from the party."))
    return journal.seal(replace(party, characters=tuple(c for c in party.characters if c.id != member.id)))


def _scenes(party: Party) -> Iterator[Action[Saga]]:
    everyone = names_of(party.characters)
    bots = [character.id for character in party.characters if character.bot]
    cast = (some_of(party.characters, "Who goes"), fields.many("bots", "Played by bots", everyone, bots))
    for id_, setup in resources.read_scenarios(__name__).items():
        form = cast if setup.script else (*cast, _TITLE)
        option = Option(f"play:{id_}", short(f"Play: {setup.title}"), form, setup.story, leads=True)
        yield Action(option, partial(_launch, setup))
    text = fields.paragraph("scenario", "The scenario, as TOML", required=True)
    yield Action(Option("play-own", "Play a scenario of your own", (text, *cast), leads=True), _launch_own)
    shelved = Option(
        "from-shelf", "Play an adventure from the shelf", (ADVENTURE, *cast), OWN_RULES, leads=True
    )
    yield Action(shelved, _launch_shelved)


def _launch_shelved(table: Table, saga: Saga, values: Values) -> Saga:
    walk = named_walk(STAGE, table.shelf, values.text(ADVENTURE.name))
    return _set_out(table, saga, values, walk.title, story_of(walk, saga.party.house_rules), "")


def _launch_own(table: Table, saga: Saga, values: Values) -> Saga:
    setup = read_scenario(values.text("scenario"), "The scenario")
    if names.fold(setup.game) != GAME_ID:
        raise BadInput(f"That scenario is for {quoted(setup.game)}, not {GAME_ID}.")
    return _launch(setup, table, saga, values)


def _launch(setup: Setup, table: Table, saga: Saga, values: Values) -> Saga:
    walk, numbers = walk_for(STAGE, setup), saga.party.house_rules
    story = story_of(walk, numbers) if walk else Story(read_script(setup.script, numbers))
    return _set_out(table, saga, values, setup.title, story, setup.story)


def _set_out(table: Table, saga: Saga, values: Values, title: str, story: Story, intro: str) -> Saga:
    going, bots = values.many("who"), values.many("bots")
    cast = tuple(replace(c, away=c.id not in going, bot=c.id in bots) for c in saga.party.characters)
    party = journal.seal(replace(saga.party, characters=cast))
    party = advancement.gather(party) if party.in_session else advancement.open_session(party)
    title = values.text("title") or title or "A scene"
    scene = Scene(title, party, story, intro, rolls_before=party.rolls)
    if saga.launches:
        scene = replace(scene, guests=f"scene-{saga.launches + 1}-guest")
    table.tell(say(f"{title} begins, with {listed([character.name for character in party.present])}."))
    return launch(saga, title, scene)
