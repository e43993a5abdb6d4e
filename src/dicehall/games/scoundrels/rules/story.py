"""Run a script: set each beat, see whether the rolls have settled it, and go on to the next."""

from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.numbers import HouseRules
from dicehall.games.scoundrels.party import MAX_NPCS, Attempt, Character, Npc, Party, Task
from dicehall.games.scoundrels.rules import advancement, conditions
from dicehall.games.scoundrels.rules import rolls as rules
from dicehall.games.scoundrels.rules.rolls import RollResult
from dicehall.games.scoundrels.state import GadgetFate, Scene, SceneBeat, Story, Who
from dicehall.kit.adventure import beat_after, read_out
from dicehall.kit.adventure.state import Roller


def beat_rolls(scene: Scene) -> list[Attempt]:
    """The rolls that count toward this beat. One that is void or tied leaves it open."""
    # A ruling on a roll that has left the journal is the last of the earlier moments when its turn ends.
    ruled = (moment.attempt for moment in scene.party.earlier.moments.latest(1) if moment.attempt)
    latest = {attempt.number: attempt for attempt in (*scene.story.rolls, *ruled, *scene.party.attempts)}
    return [
        attempt
        for attempt in latest.values()
        if attempt.task.beat == scene.story.at
        and not attempt.void
        and rules.verdict(scene.party.house_rules, attempt) is not RollResult.TIED
    ]


def remember_rolls(scene: Scene) -> Scene:
    rolls = tuple(beat_rolls(scene)) if scene.story.beat else ()
    return replace(scene, story=replace(scene.story, rolls=rolls))


def to_roll(scene: Scene) -> list[Character]:
    """Who may still roll in this beat."""
    beat = scene.story.beat
    if beat is None or not scene.party.in_session:
        return []
    made = beat_rolls(scene)
    done = set() if beat.losses else {attempt.throw.who for attempt in made}
    if beat.losses and (len(made) - len(_wins(scene.party, made)) >= beat.losses or not _standing(scene)):
        return []
    if done and beat.who is Who.ONE:
        return []
    able = [c for c in scene.party.characters if c.in_action and rules.rollable(c) and c.id not in done]
    return [character for character in able if character.dark_level or beat.who is not Who.TEMPTED]


def ready_to_go_on(scene: Scene) -> bool:
    story = scene.story
    return story.unfinished and scene.party.in_session and not (story.choices or to_roll(scene))


def enough(numbers: HouseRules, wins: int, made: int) -> bool:
    return wins > 0 and 100 * wins >= numbers.group_percent * made


def _wins(party: Party, made: list[Attempt]) -> list[Attempt]:
    return [attempt for attempt in made if rules.verdict(party.house_rules, attempt) is RollResult.WON]


def _standing(scene: Scene) -> list[Npc]:
    extras = {extra.name for extra in scene.story.beat.npcs} if scene.story.beat else set()
    return [npc for npc in scene.party.npcs if npc.name in extras and npc.vitality]


def tasks(scene: Scene, character: Character) -> list[Task]:
    """The beat's approaches, as this character would roll them."""
    beat = scene.story.beat
    if beat is None or character not in to_roll(scene):
        return []
    tempted = beat.who is Who.TEMPTED
    npcs = {npc.name: npc for npc in scene.party.npcs}
    found = []
    for place, way in enumerate(beat.approaches):
        foe = _standing(scene)[0] if beat.losses else None if tempted else npcs.get(way.against)
        needed = character.dark_level if tempted else foe.level if foe else way.needed
        standing = foe.id if foe and foe.vitality else ""
        task = Task(way.label, needed, standing, beat.costly, tempted, way.hazard, way.suits)
        found.append(replace(task, beat=scene.story.at, approach=place, helps=way.helps))
    return found


def go_on(table: Table, scene: Scene, won: bool | None = None) -> Scene:
    """Tell how the beat came out, and set the next. The rolls decide unless the referee says it is `won`.

    A gamebook's trial only has its result noted, for `walk.settle`.
    """
    story, beat = scene.story, scene.story.beat
    if beat is None:
        return _enter(table, open_arc(table, scene), 1)
    rolls = beat_rolls(scene)
    wins = _wins(scene.party, rolls)
    if won is None and story.walk and (beat.losses or (beat.who is Who.TEMPTED and not rolls)):
        won = not (beat.losses and _standing(scene))
    won = enough(scene.party.house_rules, len(wins), len(rolls)) if won is None else won
    special = beat.approaches[wins[0].task.approach].success if wins and beat.who is Who.ONE else ""
    read_out(table, (special or beat.success) if won else beat.failure)
    party = _aftermath(table, scene.party, beat, rolls)
    scene = replace(
        scene, party=party, story=replace(story, won=story.won + won, lost=story.lost + (not won))
    )
    if story.walk:
        rollers = tuple(dict.fromkeys(Roller(roll.throw.who, roll.throw.name) for roll in rolls))
        return replace(scene, story=replace(scene.story, walk=story.walk.decided(won, rollers)))
    return _enter(table, scene, _place(story, beat.on_success if won else beat.on_failure))


def _aftermath(table: Table, party: Party, beat: SceneBeat, rolls: list[Attempt]) -> Party:
    for attempt in {attempt.throw.who: attempt for attempt in rolls}.values():
        way = beat.approaches[attempt.task.approach]
        if way.dark:
            party = conditions.darken(table, party, attempt.throw.who, way.dark, way.label)
    return without_extras(party, beat)


def without_extras(party: Party, beat: SceneBeat) -> Party:
    leaving = {extra.name for extra in beat.npcs}
    return replace(party, npcs=tuple(npc for npc in party.npcs if npc.name not in leaving))


def _place(story: Story, jump: str) -> int:
    return beat_after([beat.title for beat in story.script.beats], story.at, jump)


def _enter(table: Table, scene: Scene, place: int) -> Scene:
    scene = replace(scene, story=replace(scene.story, at=place, lead=""))
    beat, party = scene.story.beat, scene.party
    if beat is None:
        return _ending(table, scene)
    if beat.who is Who.TEMPTED and not to_roll(scene):
        return _enter(table, scene, _place(scene.story, beat.on_success))
    read_out(table, f"{beat.title}. {beat.text}".strip())
    if beat.rest:
        party = conditions.rest(table, party, [c.id for c in party.present], beat.rest, beat.rest)
    party = search(table, party, beat.gadgets)
    for extra in beat.npcs[: MAX_NPCS - len(party.npcs)]:
        party = conditions.add_npc(party, extra.name, extra.level, extra.vitality)
    return replace(scene, party=party)


def search(table: Table, party: Party, gadgets: GadgetFate) -> Party:
    for character in party.present if gadgets is not GadgetFate.KEPT else ():
        owned = (gadget.name for gadget in character.gadgets)
        party = conditions.confiscate(table, party, character.id, owned, gadgets is GadgetFate.CONFISCATED)
    return party


def _ending(table: Table, scene: Scene) -> Scene:
    story = scene.story
    read_out(table, story.script.victory if story.won >= story.lost else story.script.defeat)
    return close_arc(table, scene)


def open_arc(table: Table, scene: Scene) -> Scene:
    if not (arc := scene.story.script.arc) or scene.party.arc:
        return scene
    table.tell(say(f"A story arc opens: {arc}", Tone.QUIET, "general-points"))
    return replace(scene, party=replace(scene.party, arc=arc))


def close_arc(table: Table, scene: Scene) -> Scene:
    story, party = scene.story, scene.party
    if story.script.arc_points and story.script.arc in ("", party.arc):
        party = advancement.complete_arc(table, party, [c.id for c in party.present], story.script.arc_points)
    elif story.script.arc_points and party.arc:
        table.tell(say(f"The story arc goes on: {party.arc}", Tone.QUIET, "general-points"))
    return replace(scene, party=party)
