"""A scene's script as it is played: one beat after another."""

from collections.abc import Iterable
from dataclasses import replace

from dicehall.engine.display.events import Line, Tone, say
from dicehall.engine.play.table import Table
from dicehall.games.risus.state import Fit, Scene, SceneBeat
from dicehall.kit.adventure import read_out
from dicehall.names import fold


def current(scene: Scene) -> SceneBeat | None:
    """The beat that is waiting for a player to take it up."""
    under_way = scene.combat or any(contest.scripted for contest in scene.contests)
    return scene.beats[0] if scene.beats and not under_way else None


def introduction(scene: Scene) -> list[Line]:
    return [say(beat.text, Tone.STORY) for beat in scene.beats[:1] if beat.text]


def conclude(table: Table, scene: Scene, succeeded: bool | None) -> Scene:
    """Tell how the beat came out, unless it was passed over, and open the next.

    A gamebook's trial only has its result noted, for `trials.settle`.
    """
    if scene.walk and scene.walk.attempting:
        return scene if succeeded is None else replace(scene, walk=scene.walk.decided(succeeded))
    if not scene.beats:
        return scene
    if succeeded is not None:
        read_out(table, scene.beats[0].success if succeeded else scene.beats[0].failure)
    scene = replace(scene, beats=scene.beats[1:], beats_played=scene.beats_played + 1)
    for line in introduction(scene):
        table.tell(line)
    return scene


def target_for(scene: Scene, beat: SceneBeat, cliche: str) -> int:
    if not beat.suits or names_cliche(beat.suits, cliche):
        return beat.target
    harder = (target for target in scene.house_rules.targets if target > beat.target)
    return next(harder, beat.target + scene.house_rules.target_step)


def ruled_on(scene: Scene, ids: Iterable[str], inappropriate: tuple[str, ...]) -> Scene:
    """With those of their clichés that the words name marked inappropriate."""
    for one in map(scene.__getitem__, ids):
        skills = tuple(
            replace(skill, fit=Fit.INAPPROPRIATE) if names_cliche(inappropriate, skill.name) else skill
            for skill in one.skills
        )
        scene = scene.changed(replace(one, skills=skills))
    return scene


def names_cliche(words: tuple[str, ...], cliche: str) -> bool:
    """Whether any of the words is in the cliché's name: `cook` is in Ship's Cook."""
    return any(fold(word) and fold(word) in fold(cliche) for word in words)
