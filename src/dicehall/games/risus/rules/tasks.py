"""What is done outside combat: tasks, single actions and healing."""

from collections.abc import Sequence
from dataclasses import replace

from dicehall.engine.display.events import Line, Tone, say
from dicehall.engine.play.table import Table
from dicehall.games.risus.display import meters
from dicehall.games.risus.rules import beats, rolls
from dicehall.games.risus.rules.fighter import Band
from dicehall.games.risus.rules.lineup import challenged, crew_of, put_back
from dicehall.games.risus.state import Character, Contest, Fate, Part, Scene, Skill
from dicehall.kit.cues import meter_cues


def attempt(
    table: Table, scene: Scene, parts: Sequence[Part], target: int, what: str, scripted: bool = False
) -> Scene:
    crew = crew_of(scene, parts)
    succeeded = rolls.task(table, crew, target, what)
    scene = _spent(table, scene, crew)
    return beats.conclude(table, scene, succeeded) if scripted else scene


def challenge(table: Table, scene: Scene, contest: Contest) -> Scene:
    challenger, rival = scene[contest.challengers[0].id], scene[contest.rival]
    if table.is_person(rival.seat):
        what = f": {contest.what}" if contest.what else "."
        table.tell(say(f"{challenger.name} challenges {rival.name}{what}", ruling="single-action"))
    return replace(scene, contests=(*scene.contests, contest))


def crews(scene: Scene, contest: Contest, rivals: Sequence[Part]) -> tuple[Band, Band]:
    unable = any(not part.cliche for part in (*contest.challengers, *rivals))
    spare = scene.house_rules.extra_dice if unable else 0
    return crew_of(scene, contest.challengers, spare), crew_of(scene, rivals, spare)


def meet(table: Table, scene: Scene, contest: Contest, parts: Sequence[Part]) -> Scene:
    challengers, rivals = crews(scene, contest, parts)
    won = rolls.single_action(table, challengers, rivals, contest.what)
    scene = withdrawn(_spent(table, _spent(table, scene, challengers), rivals), contest)
    return beats.conclude(table, scene, won) if contest.scripted else scene


def concede(table: Table, scene: Scene, contest: Contest) -> Scene:
    table.tell(
        say(
            f"{scene[contest.rival].name} gives way to {scene[contest.challengers[0].id].name}.",
            ruling="single-action",
        )
    )
    scene = withdrawn(scene, contest)
    return beats.conclude(table, scene, True) if contest.scripted else scene


def withdrawn(scene: Scene, contest: Contest) -> Scene:
    return replace(scene, contests=tuple(other for other in scene.contests if other != contest))


def without_lapsed_contests(scene: Scene) -> Scene:
    """A single action lapses when anyone in it is out or gone."""
    for contest in scene.contests:
        ids = (contest.rival, *(part.id for part in contest.challengers))
        if any(id_ not in scene or scene[id_].out for id_ in ids):
            scene = withdrawn(scene, contest)
    return scene


def heal(table: Table, character: Character, dice: int = 0) -> Character:
    healed = _healed(character, dice)
    table.tell(_recovery(character, healed))
    return healed


def rest(table: Table, scene: Scene, ids: Sequence[str], dice: int = 0) -> Scene:
    """Heal in a scene, where the cards are on show and their dice are seen to come back."""
    divisor = scene.house_rules.tools_divisor
    for one in [scene[id_] for id_ in ids if scene[id_].hurt]:
        healed = _healed(one, dice)
        before, after = ([meters.meter(skill, divisor) for skill in _known(each)] for each in (one, healed))
        line = replace(_recovery(one, healed), side=scene.allegiance(one))
        table.tell(line.acted(*meter_cues(one, before, after)))
        scene = scene.changed(healed)
    return scene


def _healed(character: Character, dice: int) -> Character:
    """Each cliché has back this many dice or, with none said, all that it has lost."""
    skills = tuple(replace(s, dice=min(s.full, s.dice + dice) if dice else s.full) for s in character.skills)
    return replace(character, skills=skills, fate=Fate.NONE, fate_words="")


def _recovery(character: Character, healed: Character) -> Line:
    told = [str(skill.cliche) for skill in _known(healed) if skill not in character.skills]
    return say(f"{character.name} recovers{': ' if told else ''}{', '.join(told)}.", Tone.GOOD, "healing")


def _known(character: Character) -> list[Skill]:
    return [skill for skill in character.skills if skill.challenged or not character.hidden]


def _spent(table: Table, scene: Scene, crew: Band) -> Scene:
    # Extra dice end with the roll, so they cannot pay for a pump.
    paid = rolls.pay_pumps(table, tuple(fighter._replace(spare=0) for fighter in crew))
    return challenged(put_back(scene, paid), crew)
