"""The forms that take up a script's current beat."""

from collections.abc import Iterator
from functools import partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import MenuItem, Option
from dicehall.engine.odds.chances import at_least
from dicehall.engine.play.table import Table
from dicehall.games.risus.orders.deeds import read_parts, roll_fields
from dicehall.games.risus.orders.forms import Deed, act, key, plain
from dicehall.games.risus.rules import beats, combat, tasks
from dicehall.games.risus.rules.lineup import crew_of
from dicehall.games.risus.state import Character, Combat, Contest, Part, Scene, SceneBeat, Skill
from dicehall.games.risus.strategy.matchup import pools
from dicehall.kit.actions import short
from dicehall.kit.adventure import Trial

CUE = "cue"
MOVE_ON = "move-on"


def cues(scene: Scene, seat: str, beat: SceneBeat) -> Iterator[MenuItem[Deed]]:
    """A seat's ways to meet the beat, the likeliest first."""
    party = [one for one in scene.free if not one.npc]
    foes = [one.id for one in scene.free if one.id in beat.foes]
    if beat.trial is Trial.REST:
        yield plain(Option("rest", short(beat.name), note="The party heals.", ruling="healing"), _rest, scene)
    elif beat.trial is Trial.COMBAT and party and foes:
        sides = ([one.id for one in party], foes)
        yield plain(Option("fight", "Fight", ruling="combat"), _fight, scene, beat, sides, True)
        if len(party) > 1:
            yield plain(Option("fight-apart", "Fight, but not as a team"), _fight, scene, beat, sides, False)
    elif beat.trial is Trial.TASK or foes:
        rolls = _rolls(scene, seat, beat, foes[0] if beat.trial is Trial.CONTEST else "")
        yield from sorted(rolls, key=lambda entry: entry[0].menu)


def move_on(scene: Scene) -> MenuItem[Deed]:
    return plain(Option(MOVE_ON, "Leave it, and move on"), _move_on, scene)


def tries(scene: Scene, seat: str, beat: SceneBeat) -> list[tuple[Character, Skill, float]]:
    """Each cliché of a seat's characters, with its chance against the beat's target, best first."""
    own = [one for one in scene.free if one.seat == seat and not one.npc]
    found = [(one, skill, _chance(scene, one, skill, beat)) for one in own for skill in one.usable]
    return sorted(found, key=lambda entry: -entry[2])


def try_id(one: Character, skill: Skill) -> str:
    return f"try:{one.id}:{key(skill.name)}"


def _chance(scene: Scene, one: Character, skill: Skill, beat: SceneBeat) -> float:
    crew = crew_of(scene, [Part(one.id, skill.name)])
    return at_least(pools(crew), beats.target_for(scene, beat, skill.name))[0]


def _rolls(scene: Scene, seat: str, beat: SceneBeat, rival: str) -> Iterator[MenuItem[Deed]]:
    offered: set[str] = set()
    for one, skill, _ in tries(scene, seat, beat):
        against = scene[rival].name if rival else beats.target_for(scene, beat, skill.name)
        option = Option(
            try_id(one, skill),
            short(f"{one.name}: {skill.cliche} against {against}"),
            roll_fields(scene, one, skill.name, rival),
            menu=("Try another cliché",) if one.id in offered else (),
            ruling="single-action" if rival else "tasks",
        )
        offered.add(one.id)
        yield option, partial(_read_try, scene, one, skill.name, beat, rival)


def _read_try(scene: Scene, one: Character, cliche: str, beat: SceneBeat, rival: str, values: Values) -> Deed:
    parts = read_parts(scene, one, cliche, values)
    if rival:
        return act(tasks.challenge, scene, Contest(parts, rival, beat.name, scripted=True))
    return act(tasks.attempt, scene, parts, beats.target_for(scene, beat, cliche), beat.name, True)


def _fight(
    table: Table, scene: Scene, beat: SceneBeat, sides: tuple[list[str], list[str]], teams: bool
) -> Scene:
    scene = beats.ruled_on(scene, (*sides[0], *sides[1]), beat.inappropriate)
    return combat.begin(table, scene, sides, Combat(beat.name, scripted=True), teams)


def _rest(table: Table, scene: Scene) -> Scene:
    rested = tasks.rest(table, scene, [one.id for one in scene.cast if not one.npc])
    return beats.conclude(table, rested, True)


def _move_on(table: Table, scene: Scene) -> Scene:
    table.tell(say(f"The party moves on, leaving “{scene.beats[0].name}” undone.", Tone.QUIET))
    return beats.conclude(table, scene, None)
