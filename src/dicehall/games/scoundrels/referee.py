"""What the referee does to run a scene. With no referee, the players may do the same."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.dice.pools import THE_REFEREE, Roll
from dicehall.engine.display.events import Line, Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.seats import REFEREE_ONLY
from dicehall.engine.play.setup import MAX_NAME, unique_name
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.numbers import MAX_LEVEL, USUAL, HouseRules
from dicehall.games.scoundrels.orders import downtime, questions
from dicehall.games.scoundrels.party import Character, Gadget, Party, Task, key
from dicehall.games.scoundrels.rules import advancement, conditions, contests, rolls, story
from dicehall.games.scoundrels.rules.late_rulings import rulings
from dicehall.games.scoundrels.rules.trials import STAGE
from dicehall.games.scoundrels.setup import joining
from dicehall.games.scoundrels.state import Call, Scene
from dicehall.games.scoundrels.strategy.odds import MAX_DICE
from dicehall.kit.actions import on_part, one_of, plain, short, some_of, under
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.gamebook import ReadyCharacter
from dicehall.kit.adventure.setting import setting_tools
from dicehall.kit.adventure.state import Foe
from dicehall.kit.adventure.tools import script_tools
from dicehall.kit.game import NpcForm
from dicehall.kit.referee import UnitTools, log_ruling
from dicehall.names import slug
from dicehall.text import listed

OPEN = "open-session"
END_SCENE = "end-scene"
CALENDAR = "Game sessions and arcs"

_CHARACTERS = UnitTools("who", "Who")


def _npc_fields(numbers: HouseRules) -> tuple[Field, ...]:
    return (
        fields.line("name", "Name", required=True, longest=MAX_NAME),
        fields.number("level", "Level", 1, MAX_LEVEL, numbers.normal_needed),
        fields.number("vitality", "Vitality", 1, MAX_LEVEL, numbers.npc_vitality, extra=True),
    )


NPC_FORM = NpcForm("add-npc", _npc_fields(USUAL))


def going_on(scene: Scene) -> Action[Scene]:
    """Move the script on. The id holds the beat, so that a late tap cannot skip the next."""
    if scene.story.walk and scene.story.walk.unopened:
        return plain(walks.BEGIN, walks.begin, STAGE)
    option = Option(
        f"go-on:{scene.story.at}", "Tell how it came out" if scene.story.beat else "Begin the story"
    )
    if not story.ready_to_go_on(scene):
        option = replace(
            option, label="Settle this beat without more rolls", fields=(fields.flag("won", "It is won"),)
        )
    return Action(
        option, lambda table, scene, said: story.go_on(table, scene, said.flag("won") if said else None)
    )


def running(scene: Scene) -> Iterator[Action[Scene]]:
    """Everything but the ways in for new characters."""
    party = scene.party
    if party.in_session:
        yield from on_part("party", rulings(party))
        yield from _calls(scene)
        if scene.story.beat and not story.ready_to_go_on(scene):
            yield going_on(scene)
    for menu, actions in (
        ("NPCs", _npcs(party)),
        ("Rest", downtime.rests(party)),
        ("The Dark Side", _dark_side(party)),
        ("Gadgets", _gadgets(party)),
    ):
        yield from on_part("party", (under(action, menu) for action in actions))
    yield from (under(action, CALENDAR) for action in calendar(scene))


def adventuring(scene: Scene, refereeing: bool) -> Iterator[Action[Scene]]:
    """A setting's people and, for a referee, the hold on the script."""
    yield from (
        under(one, "The setting") for one in setting_tools(STAGE, scene, refereeing, _add_ready, _add_foe)
    )
    yield from script_tools(STAGE, scene) if refereeing else ()


def _add_ready(table: Table, scene: Scene, ready: ReadyCharacter) -> Scene:
    paper = STAGE.read_character(ready, scene.party.house_rules)
    return replace(scene, party=advancement.gather(joining.welcome(table, scene.party, paper)))


def _add_foe(table: Table, scene: Scene, foe: Foe) -> Scene:
    extra = STAGE.read_foe(foe, scene.party.house_rules)
    said = Values(name=extra.name, level=extra.level, vitality=extra.vitality)
    return replace(scene, party=_add_npc(table, scene.party, said))


def calendar(scene: Scene) -> Iterator[Action[Scene]]:
    party = scene.party
    if party.in_session:
        yield from on_part("party", [downtime.closing(party)])
    else:
        yield Action(Option(OPEN, f"Open game session {party.session + 1}"), _open_session)
    yield from on_part("party", downtime.arcs(party))
    note = "The game session stays open: in a campaign it goes on in the next scene." * party.in_session
    yield Action(
        Option(END_SCENE, "End the scene", note=note), lambda table, scene, _: replace(scene, ended=True)
    )


def _open_session(table: Table, scene: Scene, values: Values) -> Scene:
    party = advancement.open_session(scene.party)
    table.tell(say(f"Game session {party.session} opens.", ruling="cliche-points"))
    return replace(scene, party=party)


def _calls(scene: Scene) -> Iterator[Action[Scene]]:
    party = scene.party
    able = [character for character in party.characters if character.in_action]
    npcs = [npc for npc in party.npcs if npc.vitality]
    if able:
        form = (
            some_of(able),
            questions.task_field("For what?"),
            questions.needed_field(party.house_rules),
            questions.foe_field(list(npcs), extra=not npcs),
            fields.flag("costly", narration.costly(party.house_rules)),
            fields.flag("hazard", "An environmental hazard", extra=True),
        )
        yield Action(Option("call", "Call for a roll", form, ruling="difficulty"), _call)
    if tempted := [character for character in able if character.dark_level]:
        urge = (one_of(tempted), questions.task_field("To do what?"))
        yield Action(
            Option("compel", "Compel an evil act", urge, menu=("The Dark Side",), ruling="compulsion"),
            _compel,
        )
    for call in scene.calls:
        text = short(f"{party.name_of(call.who)}: {call.task.text or 'a roll'}")
        yield Action(Option(f"excuse:{call.number}", text, menu=("Excuse a roll",)), partial(_excuse, call))


def _call(table: Table, scene: Scene, values: Values) -> Scene:
    party, foe = scene.party, questions.chosen(values, "against")
    task = Task(
        values.text("task"), values.number("needed"), foe, values.flag("costly"), hazard=values.flag("hazard")
    )
    goal = f"against {party.name_of(foe)}" if foe else rolls.difficulty(party.house_rules, task.needed)
    text = f"A roll is called for from {listed([party.name_of(who) for who in values.many('who')])} ({goal})"
    table.tell(say(narration.sentence(f"{text}: {task.text}" if task.text else text), ruling="difficulty"))
    for who in values.many("who"):
        scene = contests.call_on(scene, who, task)
    return scene


def _compel(table: Table, scene: Scene, values: Values) -> Scene:
    character = scene.party.character(values.text("who"))
    task = Task(values.text("task") or "an evil act", character.dark_level, compulsion=True)
    text = f"The Dark Side pulls at {character.name}: {narration.sentence(task.text)}"
    table.tell(say(f"{text} It takes {narration.scored(task.needed)} to resist.", Tone.WARNING, "compulsion"))
    return contests.call_on(scene, character.id, task)


def _excuse(call: Call, table: Table, scene: Scene, values: Values) -> Scene:
    table.tell(say(f"{scene.party.name_of(call.who)} is excused the roll.", Tone.REFEREE))
    return contests.without(scene, call)


def _npcs(party: Party) -> Iterator[Action[Party]]:
    yield Action(
        Option(NPC_FORM.option, "Add an NPC", _npc_fields(party.house_rules), ruling="npcs"), _add_npc
    )
    if party.npcs:
        yield Action(
            Option("remove-npc", "Remove an NPC", (fields.exactly(one_of(party.npcs)),)), _remove_npc
        )


def _add_npc(table: Table, party: Party, values: Values) -> Party:
    taken = (slug(figure.name) for figure in party.figures)
    name, level = unique_name(values.text("name"), taken)[1], values.number("level")
    table.tell(say(f"{name} (level {level}) enters the scene.", ruling="npcs"))
    return conditions.add_npc(party, name, level, values.number("vitality"))


def _remove_npc(table: Table, party: Party, values: Values) -> Party:
    table.tell(say(f"{party.name_of(values.text('who'))} leaves the scene.", Tone.QUIET))
    return replace(party, npcs=tuple(npc for npc in party.npcs if npc.id != values.text("who")))


def _dark_side(party: Party) -> Iterator[Action[Party]]:
    form = (
        one_of(party.present),
        fields.line("deed", "For what deed?", required=True),
        fields.number("dice", "Dice", 1, MAX_LEVEL, extra=True),
    )
    yield Action(
        Option("darken", "Give Dark Side dice", form, ruling="dark-side"),
        lambda table, party, said: conditions.darken(
            table, party, said.text("who"), said.number("dice"), said.text("deed")
        ),
    )


def _gadgets(party: Party) -> Iterator[Action[Party]]:
    for character in party.present:
        for gadget in character.gadgets:
            verb = "Return" if gadget.confiscated else "Confiscate"
            id_ = f"{verb.lower()}:{character.id}:{key(gadget.name)}"
            option = Option(id_, short(f"{verb} {character.name}’s {gadget.name}"), ruling="confiscation")
            yield Action(option, partial(_confiscate, character, gadget))


def _confiscate(character: Character, gadget: Gadget, table: Table, party: Party, values: Values) -> Party:
    return conditions.confiscate(table, party, character.id, [gadget.name], not gadget.confiscated)


def hidden_roll(numbers: HouseRules) -> Action[Scene]:
    """A roll that only the referee sees, and that changes nothing by itself."""
    form = (
        questions.task_field("For what?"),
        fields.number("dice", "Dice", 1, MAX_DICE, 3),
        questions.needed_field(numbers),
        replace(questions.fit_field(numbers), extra=True),
    )
    return Action(Option("hidden-roll", "Make a hidden roll", form, ruling="hidden-rolls"), _roll_hidden)


def _roll_hidden(table: Table, scene: Scene, values: Values) -> Scene:
    pool, needed = (
        rolls.pool(scene.party.house_rules, values.number("dice"), values.text("fit") == questions.SKILLED),
        values.number("needed"),
    )
    scored = table.total(Roll(pool, THE_REFEREE, "Hidden roll", note=values.text("task"), to=REFEREE_ONLY))
    result = "succeeds" if rolls.judge(scored, needed) is rolls.RollResult.WON else "fails"
    aim = f" ({values.text('task')})" if values.text("task") else ""
    text = f"Hidden roll{aim}: {narration.scored(scored)} against {needed} needed. It {result}."
    table.tell(Line(text, Tone.REFEREE, "hidden-rolls"))
    return scene


def comings_and_goings(party: Party) -> Iterator[Action[Party]]:
    """Send a character out of the scene or fetch one back. They stay in the party, with their points."""
    if len(party.present) > 1:
        yield from _CHARACTERS.tool(
            Option("send-away", "Take a character out of the scene"), party.present, _move
        )
    away = [character for character in party.characters if character.away]
    yield from _CHARACTERS.tool(Option("bring-back", "Bring a character back"), away, _move)


def _move(table: Table, party: Party, character: Character, values: Values) -> Party:
    log_ruling(table, f"{character.name} {'rejoins' if character.away else 'leaves'} the scene.", values)
    return advancement.gather(party.with_character(replace(character, away=not character.away)))
