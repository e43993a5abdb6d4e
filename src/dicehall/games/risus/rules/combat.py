"""The course of a combat in a scene: whose turn it is, teams forming and breaking, and how it ends."""

from collections.abc import Sequence
from dataclasses import replace

from dicehall.engine.display.events import Line, Tone, say
from dicehall.engine.play.rules import Outcome, Result
from dicehall.engine.play.table import Table
from dicehall.games.risus.rules import beats, rolls
from dicehall.games.risus.rules.lineup import (
    band_of,
    challenged,
    cliche_name,
    fighter_of,
    fighters_of,
    put_back,
    who_of,
    with_stance,
)
from dicehall.games.risus.state import Character, Combat, Fate, Fit, Phase, Scene, Stance
from dicehall.text import counted, listed

FATE_WORDS = {
    Fate.SPARED: "spared",
    Fate.DRIVEN_OFF: "driven off",
    Fate.CAPTURED: "taken prisoner",
    Fate.KILLED: "killed",
}


def arrayed(scene: Scene, sides: Sequence[Sequence[str]], combat: Combat, teams: bool = True) -> Scene:
    """The scene with these two sides drawn up."""
    for side, ids in enumerate(sides):
        scene = scene.changed(*(replace(scene[id_], stance=Stance(side, id_)) for id_ in ids))
    scene = _switched(_levelled(replace(scene, combat=combat)))
    for ids in sides if teams else ():
        scene = _teamed(scene, ids)
    return scene


def announcement(scene: Scene) -> list[Line]:
    sides = [listed([_band_words(scene, one.id) for one in scene.leaders(side)]) for side in (0, 1)]
    lines = [say(f"{scene.fight.about or 'Combat'}: {sides[0]} against {sides[1]}.", ruling="combat")]
    return [*lines, _spare_dice_line(scene)] if scene.fight.levelled else lines


def begin(table: Table, scene: Scene, sides: Sequence[Sequence[str]], combat: Combat, teams: bool) -> Scene:
    scene = arrayed(scene, sides, combat, teams)
    for line in announcement(scene):
        table.tell(line)
    return scene


def join(table: Table, scene: Scene, id_: str, side: int) -> Scene:
    table.tell(say(f"{scene[id_].name} joins the fight beside {side_name(scene, side)}.", ruling="combat"))
    spare = scene.house_rules.extra_dice if scene.fight.levelled else 0
    return scene.changed(replace(scene[id_], stance=Stance(side, id_, spare=spare)))


def attacker(scene: Scene) -> Character:
    """The sides take turns, and within a side whoever has waited longest."""
    return min(scene.leaders(scene.fight.attacking), key=lambda one: one.place.last_attack)


def attack(table: Table, scene: Scene, target: str, cliche: str, pump: int) -> Scene:
    leader = with_stance(attacker(scene), using=cliche, pump=pump)
    combat = replace(scene.fight, phase=Phase.DEFEND, attacker=leader.id, defender=target)
    return replace(scene.changed(leader), combat=combat)


def defend(table: Table, scene: Scene, cliche: str, pump: int) -> Scene:
    combat = scene.fight
    scene = scene.changed(with_stance(scene[combat.defender], using=cliche, pump=pump))
    attackers, defenders = band_of(scene, combat.attacker), band_of(scene, combat.defender)
    losses = rolls.clash(table, attackers, defenders)
    scene = challenged(scene, attackers + defenders)
    scene = replace(scene, combat=replace(combat, phase=Phase.VOLUNTEER, losses=losses))
    return scene if any(losses) and len(losers(scene)) > 1 else take_loss(table, scene, None)


def losers(scene: Scene) -> tuple[Character, ...]:
    """The band that has just lost the round."""
    combat = scene.fight
    return scene.band(combat.attacker if combat.losses[0] else combat.defender)


def take_loss(table: Table, scene: Scene, volunteer: str | None) -> Scene:
    combat = scene.fight
    place = [one.id for one in losers(scene)].index(volunteer) if volunteer else None
    shares = zip((combat.attacker, combat.defender), combat.losses, strict=True)
    for leader, loss in sorted(shares, key=lambda share: -share[1]):
        scene = put_back(scene, rolls.end_round(table, band_of(scene, leader), loss, place))
    scene = scene.changed(with_stance(scene[combat.attacker], last_attack=combat.round))
    return _between_rounds(
        replace(scene, combat=replace(combat, round=combat.round + 1)), 1 - combat.attacking
    )


def team_up(table: Table, scene: Scene, ids: Sequence[str]) -> Scene:
    scene = _teamed(scene, ids)
    table.tell(say(f"A team forms: {_band_words(scene, scene[ids[0]].place.leader)}.", ruling="teams"))
    return scene


def stay_apart(table: Table, scene: Scene, ids: Sequence[str]) -> Scene:
    table.tell(say(f"{listed([scene[id_].name for id_ in ids])} fight on alone.", ruling="disbanding"))
    return scene.changed(*(with_stance(scene[id_], leaderless=False) for id_ in ids))


def disband(table: Table, scene: Scene, leader: str) -> Scene:
    members = scene.band(leader)
    table.tell(say(f"{scene[leader].name}'s team disbands.", ruling="disbanding"))
    scene = put_back(scene, rolls.disband(table, band_of(scene, leader)))
    return scene.changed(*(with_stance(scene[one.id], leader=one.id) for one in members))


def walk_out(table: Table, scene: Scene, id_: str) -> Scene:
    return put_back(scene, (rolls.walk_out(table, fighter_of(scene[id_], scene.house_rules)),))


def hold(table: Table, scene: Scene, id_: str, cliche: str) -> Scene:
    """A teammate keeps to one cliché or, with none named, goes back to using their best."""
    table.tell(
        say(f"{scene[id_].name} helps with {cliche or 'whichever cliché is best'}.", ruling="switching")
    )
    return scene.changed(with_stance(scene[id_], using=cliche, held=bool(cliche)))


def leaderless(scene: Scene) -> tuple[Character, ...]:
    """Those of one side who have lost their leader and may form again, the would-be leader first."""
    for side in (0, 1):
        lost = [one for one in scene.leaders(side) if one.place.leaderless]
        if len(lost) > 1:
            return tuple(scene[who_of(fighter).id] for fighter in rolls.team(fighters_of(scene, lost)))
    return ()


def winning_side(scene: Scene) -> int | None:
    return next((side for side in (0, 1) if scene.leaders(side)), None)


def beaten(scene: Scene) -> tuple[Character, ...]:
    """The losers whose fate is still to be decided."""
    side = winning_side(scene)
    if side is None:
        return ()
    return tuple(one for one in scene.side(1 - side) if not one.place.judged and one.fate is not Fate.KILLED)


def decide_fate(table: Table, scene: Scene, ids: Sequence[str], fate: Fate, words: str = "") -> Scene:
    names = listed([scene[id_].name for id_ in ids])
    verb = "is" if len(ids) == 1 else "are"
    text = f"The fate of {names}: {words}" if words else f"{names} {verb} {FATE_WORDS[fate]}."
    table.tell(say(text, Tone.STORY, "fates"))
    judged = (with_stance(replace(scene[id_], fate=fate, fate_words=words), judged=True) for id_ in ids)
    return scene.changed(*judged)


def tidy(table: Table, scene: Scene) -> Scene:
    """Apply whatever follows from how things stand, be it a round or the referee that made them so."""
    if not scene.combat:
        return scene
    if not scene.combat.levelled and (scene := _levelled(scene)).fight.levelled:
        table.tell(_spare_dice_line(scene))
    combat = scene.fight
    in_round = combat.phase in (Phase.DEFEND, Phase.VOLUNTEER)
    if in_round and not all(
        id_ in scene and scene[id_].fighting for id_ in (combat.attacker, combat.defender)
    ):
        scene = _between_rounds(scene, combat.attacking)
    elif combat.phase is Phase.VOLUNTEER and len(losers(scene)) == 1:
        scene = take_loss(table, scene, None)
    scene = _without_the_fallen(table, scene)
    if scene.leaders(0) and scene.leaders(1):
        scene = _between_rounds(scene, scene.fight.attacking) if combat.phase is Phase.FATE else scene
        return _switched(scene) if scene.fight.phase is Phase.ATTACK else scene
    if combat.phase is not Phase.FATE and not scene.one_combat:
        loser = next(iter(beaten(scene)), None) if winning_side(scene) is not None else None
        table.tell(
            say(_outcome(scene).text, Tone.GRAVE, "combat", scene.allegiance(loser) if loser else None)
        )
    scene = replace(scene, combat=replace(scene.fight, phase=Phase.FATE))
    by_the_book = combat.scripted and scene.walk  # which says what becomes of the losers
    return scene if beaten(scene) and not by_the_book else _finish(table, scene)


def cleared(scene: Scene) -> Scene:
    """The scene with no combat in it. Which clichés fitted is forgotten, and the dice lost stay lost."""
    cast = tuple(
        replace(one, stance=None, skills=tuple(replace(s, fit=Fit.APPROPRIATE) for s in one.skills))
        for one in scene.cast
    )
    return replace(scene, cast=cast, combat=None)


def side_name(scene: Scene, side: int) -> str:
    members = scene.side(side)
    if scene.side_names[side] or not members:
        return scene.side_names[side] or "nobody"
    return members[0].name if len(members) == 1 else f"{members[0].name}'s side"


def _finish(table: Table, scene: Scene) -> Scene:
    outcome = _outcome(scene)
    if scene.one_combat:
        return replace(scene, ending=outcome)
    after = cleared(scene)
    return beats.conclude(table, after, outcome.result is Result.WIN) if scene.fight.scripted else after


def _outcome(scene: Scene) -> Outcome:
    side = winning_side(scene)
    if side is None:
        return Outcome(Result.DRAW, "A draw: nobody is left standing.")
    return Outcome(Result.LOSS if side else Result.WIN, f"The combat goes to {side_name(scene, side)}.")


def _between_rounds(scene: Scene, attacking: int) -> Scene:
    combat = replace(
        scene.fight, phase=Phase.ATTACK, attacking=attacking, attacker="", defender="", losses=(0, 0)
    )
    unpumped = (with_stance(one, pump=0) for one in scene.cast if one.stance and one.stance.pump)
    return replace(scene.changed(*unpumped), combat=combat)


def _without_the_fallen(table: Table, scene: Scene) -> Scene:
    for id_ in [one.id for one in scene.cast if one.stance and not one.fighting]:
        fallen, *mates = scene.band(id_)
        if mates:
            left = rolls.lose_leader(table, fighter_of(fallen, scene.house_rules), fighters_of(scene, mates))
            scene = put_back(scene, left)
            scene = scene.changed(*(with_stance(scene[m.id], leader=m.id, leaderless=True) for m in mates))
        if fallen.place.leader != id_ or fallen.place.avenging:
            scene = scene.changed(with_stance(fallen, leader=id_, avenging=False))
    return scene


def _levelled(scene: Scene) -> Scene:
    if not _unable(scene):
        return scene
    cast = (
        with_stance(one, spare=scene.house_rules.extra_dice)
        for one in scene.cast
        if one.stance and not one.out
    )
    return replace(scene.changed(*cast), combat=replace(scene.fight, levelled=True))


def _unable(scene: Scene) -> list[str]:
    return [one.name for one in scene.cast if one.stance and not one.out and not one.usable]


def _spare_dice_line(scene: Scene) -> Line:
    extra = counted(scene.house_rules.extra_dice, "extra die", "extra dice")
    text = f"No cliché applies for {listed(_unable(scene))}, so everyone gets {extra}."
    return say(text, ruling="no-cliche")


def _switched(scene: Scene) -> Scene:
    for one in scene.cast:
        if one.fighting:
            fighter = fighter_of(one, scene.house_rules)
            using = cliche_name(fighter if one.place.held else fighter.at_best())
            scene = scene if using == one.place.using else scene.changed(with_stance(one, using=using))
    return scene


def _teamed(scene: Scene, ids: Sequence[str]) -> Scene:
    members = [one for one in scene.cast if one.id in ids]
    leader = who_of(rolls.team(fighters_of(scene, members))[0]).id
    due = any(one.place.avenging for one in members)
    return scene.changed(
        *(
            with_stance(one, leader=leader, leaderless=False, avenging=due and one.id == leader)
            for one in members
        )
    )


def _band_words(scene: Scene, leader: str) -> str:
    head, *mates = scene.band(leader)
    return f"{head.name} leading {listed([mate.name for mate in mates])}" if mates else head.name
