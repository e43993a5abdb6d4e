"""The referee's calls. With nobody in that seat, the players make them between themselves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action, Outcome, Result
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.setup import MAX_NAME, check_side_size, side_seat
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.risus.display import wording
from dicehall.games.risus.numbers import MAX_TARGET, HouseRules
from dicehall.games.risus.orders.forms import key
from dicehall.games.risus.rules import beats, combat, tasks
from dicehall.games.risus.rules.lineup import with_skill, with_stance
from dicehall.games.risus.rules.trials import STAGE
from dicehall.games.risus.setup.roster import character_of, find_sheet
from dicehall.games.risus.state import MAX_CAST, Character, Fit, Kit, Scene, SceneBeat
from dicehall.kit.actions import names_of, one_of, plain, short
from dicehall.kit.adventure import MAX_BEATS
from dicehall.kit.adventure.gamebook import ReadyCharacter
from dicehall.kit.adventure.setting import setting_tools
from dicehall.kit.adventure.state import Foe
from dicehall.kit.adventure.tools import script_tools
from dicehall.kit.game import NpcForm
from dicehall.kit.referee import announce, with_reason
from dicehall.kit.risus.cliches import MAX_RATING
from dicehall.kit.risus.sheet import Sheet, read_sheet

END_SCENE = "end-scene"
ENDING: Action[Scene] = plain(
    Option(END_SCENE, "End the scene"),
    lambda _, scene: replace(scene, ending=_outcome(scene)),
)

_NEEDS_A_REASON = ("remove", "stop-combat")
_WHO = fields.line(
    "who",
    "Name or clichés",
    help="A ready or saved character, or one made on the spot: Grub: Bandit (3), Cook (1).",
    longest=1000,
    suggests_units=True,
)
_SHEET = fields.paragraph("sheet", "Or a whole sheet", extra=True)
_HIDDEN = fields.flag("hidden", "Hide clichés until they are used", extra=True)
NPC_FORM = NpcForm("add-npc", (_WHO, _SHEET, _HIDDEN), lambda values, shelf: _described(values, shelf).name)


def calls(scene: Scene, seat: str) -> Iterator[Action[Scene]]:
    """`seat` is whose forms these are, so that they list nothing hidden from it."""
    if len(scene.cast) < MAX_CAST:
        yield from _entrances(scene, seat)
    yield from (_ruling(scene, one) for one in scene.cast if seat in (REFEREE, one.seat) or not one.hidden)
    if hurt := names_of(one for one in scene.cast if one.hurt):
        form = (
            fields.many("who", "Who", hurt, [id_ for id_ in hurt if not scene[id_].npc] or hurt, low=1),
            fields.number("dice", "Dice back in each cliché (0 for all)", 0, MAX_RATING),
        )
        yield Action(Option("heal", "Heal", form, ruling="healing"), _heal)
    if scene.cast:
        yield Action(Option("remove", "Remove a character", (fields.exactly(one_of(scene.cast)),)), _remove)
    if not scene.one_combat:
        yield from _staging(scene)
        yield from script_tools(STAGE, scene) if seat == REFEREE else ()


def tools(scene: Scene) -> Iterator[Action[Scene]]:
    """The same calls from the referee's desk, where the gravest take a reason."""
    for call in calls(scene, REFEREE):
        grave = call.option.id in _NEEDS_A_REASON
        yield Action(with_reason(call.option), partial(_step_in, call)) if grave else call


def settle(before: Scene, after: Scene) -> Scene:
    """Keep dice within their full rating when the referee changes either."""
    return after.changed(*map(within_full, before.cast, after.cast))


def within_full(before: Character, after: Character) -> Character:
    for old, new in zip(before.skills, after.skills, strict=True):
        if new.full != old.full:
            dice = new.full if old.dice == old.full else min(new.dice, new.full)
            after = with_skill(after, new.name, dice=dice)
        elif new.dice > new.full:
            raise BadInput(f"{new.name} has {new.full} dice at full strength. Raise its full dice first.")
    return after


def _outcome(scene: Scene) -> Outcome:
    reached = scene.walk and scene.walk.reached
    return reached.outcome if reached else Outcome(Result.DRAW, "The scene is over.")


def _step_in(call: Action[Scene], table: Table, scene: Scene, values: Values) -> Scene:
    announce(table, "steps in", values)
    return call.use(table, scene, values)


def _entrances(scene: Scene, seat: str) -> Iterator[Action[Scene]]:
    if scene.one_combat:
        yield Action(Option("add", "Add a fighter", (_WHO, _beside(scene), _SHEET)), _add_fighter)
        return
    own = fields.line("seat", "Seat of their own, named", longest=MAX_NAME, extra=True)
    yield Action(Option("add", "Bring in a character", (_WHO, _SHEET, own)), partial(_add_player, seat))
    yield Action(Option(NPC_FORM.option, "Bring in an NPC", NPC_FORM.fields), _add_npc)
    yield from setting_tools(STAGE, scene, seat == REFEREE, partial(_add_ready, seat), _add_foe)


def _beside(scene: Scene) -> Field:
    return fields.pick("side", "Beside", {str(n + 1): short(combat.side_name(scene, n)) for n in (0, 1)})


def _staging(scene: Scene) -> Iterator[Action[Scene]]:
    if scene.combat:
        yield plain(Option("stop-combat", "Stop the combat"), _stop)
        if scene.free:
            form = (one_of(scene.free), _beside(scene))
            yield Action(Option("join", "Send somebody into the combat", form), _join)
    elif len(scene.beats) < MAX_BEATS and not any(contest.scripted for contest in scene.contests):
        form = (
            fields.line("what", "What must be done", required=True, longest=50),
            fields.number("target", "Target number", 1, MAX_TARGET, scene.house_rules.target_professional),
        )
        yield Action(Option("call", "Call for a task roll", form, ruling="tasks"), _call)


def _marks(house_rules: HouseRules) -> dict[Fit | Kit, str]:
    return {
        Fit.INAPPROPRIATE: f"Inappropriate: it deals {wording.dice(house_rules.inappropriate_cost)}",
        Fit.USELESS: "No use in this combat",
        Fit.APPROPRIATE: "Appropriate",
        Kit.HALF_DICE: f"Without proper tools: {wording.without_tools(house_rules.tools_divisor)}",
        Kit.NO_ROLL: "Without proper tools: no roll",
        Kit.PROPER_TOOLS: "Properly equipped",
    }


def _ruling(scene: Scene, one: Character) -> Action[Scene]:
    cliches = {key(skill.name): short(skill.name) for skill in one.skills}
    form = (
        fields.many("cliches", "Clichés", cliches, list(cliches)[:1], low=1),
        fields.pick(
            "ruling", "Ruling", {mark.value: label for mark, label in _marks(scene.house_rules).items()}
        ),
    )
    menu = ("Rule on clichés or tools",)
    return Action(
        Option(f"rule:{one.id}", one.name, form, menu=menu, ruling="inappropriate"), partial(_rule, one)
    )


def _rule(one: Character, table: Table, scene: Scene, values: Values) -> Scene:
    mark, label = next(pair for pair in _marks(scene.house_rules).items() if pair[0] == values.text("ruling"))
    for skill in one.skills:
        if key(skill.name) in values.many("cliches"):
            one = with_skill(one, skill.name, **{"fit" if isinstance(mark, Fit) else "kit": mark})
            cliche = "a hidden cliché" if one.hidden and not skill.challenged else skill.name
            cited = "inappropriate" if isinstance(mark, Fit) else "tools"
            table.tell(say(f"Ruling on {cliche}, for {one.name}. {label}.", Tone.REFEREE, cited))
    return scene.changed(one)


def _heal(table: Table, scene: Scene, values: Values) -> Scene:
    return tasks.rest(table, scene, values.many("who"), values.number("dice"))


def _described(values: Values, shelf: Shelf) -> Sheet:
    who, text = values.text("who"), values.text("sheet")
    if not (who or text):
        raise BadInput("Name a character, or give clichés such as Bandit (3), or paste a sheet.")
    return read_sheet(text) if text else find_sheet(who, shelf)


def _newcomer(scene: Scene, seat: str, shelf: Shelf, values: Values) -> Character:
    return character_of(_described(values, shelf), seat, (one.id for one in scene.cast))


def _add_player(seat: str, table: Table, scene: Scene, values: Values) -> Scene:
    if own := values.text("seat"):
        chair = side_seat(0, own, own)
        seat = chair.id
        if all(known.id != seat for known in scene.seats):
            if len(scene.seats) >= MAX_CAST:
                raise BadInput(f"A scene has at most {MAX_CAST} seats.")
            scene = replace(scene, seats=(*scene.seats, chair))
    seat = scene.seats[0].id if seat == REFEREE else seat
    return _enter(table, scene, _newcomer(scene, seat, table.shelf, values))


def _add_npc(table: Table, scene: Scene, values: Values) -> Scene:
    npc = _newcomer(scene, REFEREE, table.shelf, values)
    return _enter(table, scene, replace(npc, npc=True, hidden=values.flag("hidden")))


def _add_ready(seat: str, table: Table, scene: Scene, ready: ReadyCharacter) -> Scene:
    seat = scene.seats[0].id if seat == REFEREE else seat
    return _enter(table, scene, character_of(STAGE.read_character(ready), seat, (c.id for c in scene.cast)))


def _add_foe(table: Table, scene: Scene, foe: Foe) -> Scene:
    npc = character_of(STAGE.read_foe(foe), REFEREE, (one.id for one in scene.cast))
    return _enter(table, scene, replace(npc, npc=True))


def _add_fighter(table: Table, scene: Scene, values: Values) -> Scene:
    side = _side_with_room(scene, values)
    one = _newcomer(scene, next(seat.id for seat in scene.seats if seat.side == side), table.shelf, values)
    return combat.join(table, _enter(table, scene, one), one.id, side)


def _join(table: Table, scene: Scene, values: Values) -> Scene:
    return combat.join(table, scene, values.text("who"), _side_with_room(scene, values))


def _side_with_room(scene: Scene, values: Values) -> int:
    side = values.number("side") - 1
    check_side_size(len(scene.side(side)) + 1)
    return side


def _enter(table: Table, scene: Scene, one: Character) -> Scene:
    cliches = "" if one.hidden else f": {', '.join(str(skill.cliche) for skill in one.skills)}"
    table.tell(say(f"Enter {one.name}{cliches}.", Tone.REFEREE))
    return replace(scene, cast=(*scene.cast, one))


def _remove(table: Table, scene: Scene, values: Values) -> Scene:
    """Nobody pays for it: a team that is left without its leader may simply form again."""
    id_ = values.text("who")
    table.tell(say(f"{scene[id_].name} leaves the scene.", Tone.REFEREE))
    mates = [one for one in scene.cast if one.stance and one.stance.leader == id_]
    scene = scene.changed(*(with_stance(one, leader=one.id, leaderless=True) for one in mates))
    return replace(scene, cast=tuple(one for one in scene.cast if one.id != id_))


def _stop(table: Table, scene: Scene) -> Scene:
    table.tell(say("The combat is stopped, with no winner.", Tone.REFEREE))
    after = combat.cleared(scene)
    return beats.conclude(table, after, None) if scene.fight.scripted else after


def _call(table: Table, scene: Scene, values: Values) -> Scene:
    beat = SceneBeat(values.text("what"), target=values.number("target"))
    table.tell(say(f"A roll is called for: “{beat.name}”, against {beat.target}.", Tone.REFEREE, "tasks"))
    return replace(scene, beats=(beat, *scene.beats))
