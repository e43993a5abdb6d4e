"""How Risus rolls a gamebook's trials: a task, a single action or a combat."""

from collections.abc import Sequence
from dataclasses import replace

from dicehall.caches import remembered
from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.odds.chances import at_least
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.risus.display import meters, wording
from dicehall.games.risus.numbers import MAX_TARGET
from dicehall.games.risus.orders import fight
from dicehall.games.risus.rules import beats, combat, tasks
from dicehall.games.risus.rules.lineup import (
    band_of,
    cliche_name,
    crew_of,
    fighters_of,
    with_skill,
    with_stance,
)
from dicehall.games.risus.setup.roster import character_of, find_sheet, roster
from dicehall.games.risus.state import Character, Combat, Contest, Part, Scene, SceneBeat
from dicehall.games.risus.strategy.matchup import nameless, pools, single_action_chance
from dicehall.kit.adventure import Dialect, Trial, word_list
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.gamebook import ReadyCharacter
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.adventure.state import Foe, Offer, Roller, Walk
from dicehall.kit.cues import meter_cues
from dicehall.kit.risus.cliches import MAX_RATING, dice_brackets
from dicehall.kit.risus.sheet import Sheet, read_sheet
from dicehall.names import fold
from dicehall.text import one_line


class RisusStage(Stage[Scene]):
    dialect = Dialect(
        "Risus",
        approach=(
            fields.number("target", "target", 1, MAX_TARGET, help="For a task: the total to reach."),
            replace(
                word_list("inappropriate"), help="For a combat: words from clichés that are out of place."
            ),
        ),
        npc=(fields.paragraph("cliches", "cliches", help="Such as: Bandit (3), Cook (1)"),),
        only_in={"target": Trial.TASK, "inappropriate": Trial.COMBAT},
        instead={
            "needed": "It adds dice up: give a total to reach, as in target = 10.",
            "level": 'Give clichés, as in cliches = "Bandit (3)".',
        },
    )

    def walk_in(self, scene: Scene) -> Walk | None:
        return scene.walk

    def with_walk(self, scene: Scene, walk: Walk) -> Scene:
        return replace(scene, walk=walk)

    def hosting(self, scene: Scene, walk: Walk) -> Scene:
        contests = tuple(replace(contest, scripted=False) for contest in scene.contests)
        under_way = scene.combat and replace(scene.combat, scripted=False)
        return replace(scene, walk=walk, beats=(), scripted=False, contests=contests, combat=under_way)

    def party(self, scene: Scene) -> list[Roller]:
        return [Roller(one.id, one.name) for one in scene.cast if not (one.npc or one.out)]

    def chance(self, scene: Scene, offer: Offer) -> float:
        if not (party := able(scene)):
            return 0.0
        return round_chance(scene, offer) if offer.trial is Trial.COMBAT else tries(scene, offer, party)[0][1]

    def play_out(self, table: Table, scene: Scene, offer: Offer) -> Scene:
        if not (party := able(scene)):
            return walks.forfeit(table, scene, self, offer)
        if offer.trial is Trial.COMBAT:
            scene = start_fight(table, scene, offer, teams=True)
        else:
            scene = roll(table, scene, offer, (tries(scene, offer, party)[0][0],))
        for contest in scene.contests:
            best = fighters_of(scene, [scene[contest.rival]])[0]
            scene = tasks.meet(table, scene, contest, [Part(contest.rival, cliche_name(best))])
        while (scene := combat.tidy(table, scene)).combat:
            option, read = fight.duty(scene, table.is_person).entries[0]
            scene = read(fields.fill(option.fields, {}))(table)
        return walks.settle(table, scene, self)

    def clear(self, scene: Scene) -> Scene:
        scene = combat.cleared(scene) if scene.combat and scene.combat.scripted else scene
        cast = tuple(one for one in scene.cast if one.id not in scene.extras)
        contests = tuple(contest for contest in scene.contests if not contest.scripted)
        return replace(scene, cast=cast, extras=(), contests=contests)

    def harm(self, table: Table, scene: Scene, amount: int, victims: Sequence[Roller]) -> Scene:
        for victim in victims:
            if victim.id not in scene or (one := scene[victim.id]).out:
                continue
            skill = max(one.skills, key=lambda skill: (skill.name == victim.using, skill.dice))
            lost = min(amount, skill.dice)
            hurt = with_skill(
                one, skill.name, dice=skill.dice - lost, challenged=skill.challenged or one.hidden
            )
            gauges = (
                [meters.meter(s, scene.house_rules.tools_divisor) for s in c.skills] for c in (one, hurt)
            )
            text = f"{one.name} loses {wording.dice(lost)} from {skill.name}{', and is out' * hurt.out}."
            table.tell(
                say(text, Tone.GRAVE if hurt.out else Tone.HIT, side=0).acted(*meter_cues(one, *gauges))
            )
            scene = scene.changed(hurt)
        return scene

    def rest(self, table: Table, scene: Scene, amount: int) -> Scene:
        return tasks.rest(table, scene, [one.id for one in scene.cast if not one.npc], amount)

    def finish(self, table: Table, scene: Scene) -> Scene:
        """A referee may want to play on."""
        assert scene.walk and scene.walk.reached
        return scene if table.is_person(REFEREE) else replace(scene, ending=scene.walk.reached.outcome)

    def read_foe(self, foe: Foe) -> Sheet:
        said = foe.values.text("cliches")
        ready = (fold(one.sheet.name) for one in roster())
        if not (said or dice_brackets(foe.name) or fold(foe.name) in ready):
            raise BadInput('They have no clichés, such as "Bandit (3), Cook (1)".')
        return replace(_sheet(said or foe.name), name=one_line(foe.name))

    def read_character(self, character: ReadyCharacter) -> Sheet:
        return replace(read_sheet(character.sheet), name=one_line(character.name))


STAGE = RisusStage()


@remembered(2)
def _sheet(text: str) -> Sheet:
    return read_sheet(text) if "\n" in text and dice_brackets(text) else find_sheet(text, EMPTY_SHELF)


def able(scene: Scene) -> list[Character]:
    return [one for one in scene.free if not one.npc and one.usable]


def tries(scene: Scene, offer: Offer, party: Sequence[Character]) -> list[tuple[Part, float]]:
    """Each of their clichés with its chance in a task or a contest, best first."""
    rival = fighters_of(scene, foes(scene, offer))

    def chance(part: Part) -> float:
        crew = crew_of(scene, [part])
        if rival:
            return single_action_chance(crew, rival)
        return at_least(pools(crew), target(scene, offer, part.cliche))[0]

    parts = (Part(one.id, skill.name, bonus=_bonus(offer)) for one in party for skill in one.usable)
    return sorted(((part, chance(part)) for part in parts), key=lambda tried: -tried[1])


def round_chance(scene: Scene, offer: Offer) -> float:
    """That the party, as a team, wins the first round that is not tied."""
    scene, sides = _drawn_up(scene, offer)
    scene = _helped(combat.arrayed(scene, sides, Combat()), offer)
    return single_action_chance(*(nameless(band_of(scene, scene.leaders(side)[0].id)) for side in (0, 1)))


def target(scene: Scene, offer: Offer, cliche: str) -> int:
    usual = offer.values.number("target", scene.house_rules.target_professional)
    return beats.target_for(scene, SceneBeat(offer.label, target=usual, suits=offer.suits), cliche)


def foes(scene: Scene, offer: Offer) -> list[Character]:
    found: list[Character] = []
    for foe in offer.foes:
        taken = [one.id for one in (*scene.cast, *found)]
        found.append(replace(character_of(STAGE.read_foe(foe), REFEREE, taken), npc=True))
    return found


def roll(table: Table, scene: Scene, offer: Offer, parts: Sequence[Part]) -> Scene:
    """A task or a contest. The dice that help go to the first of the `parts`."""
    parts = (replace(parts[0], bonus=_bonus(offer)), *parts[1:])
    rollers = [Roller(part.id, scene[part.id].name, part.cliche) for part in parts]
    scene = _with_foes(walks.take(table, scene, STAGE, offer, rollers), offer)
    table.show(scene)
    if offer.foes:
        return tasks.challenge(table, scene, Contest(parts, scene.extras[0], scripted=True))
    return tasks.attempt(table, scene, parts, target(scene, offer, parts[0].cliche), "", scripted=True)


def start_fight(table: Table, scene: Scene, offer: Offer, teams: bool) -> Scene:
    rollers = [Roller(one.id, one.name) for one in able(scene)]
    scene, sides = _drawn_up(walks.take(table, scene, STAGE, offer, rollers), offer)
    table.show(scene)
    return _helped(combat.begin(table, scene, sides, Combat(scripted=True), teams), offer)


def settle(table: Table, scene: Scene) -> Scene:
    """A trial that was stopped, or has lapsed, goes back to the choices."""
    scene = walks.settle(table, scene, STAGE)
    under_way = (scene.combat and scene.combat.scripted) or any(one.scripted for one in scene.contests)
    return scene if under_way else walks.drop(scene, STAGE)


def _bonus(offer: Offer) -> int:
    return min(MAX_RATING, sum(dice for _, dice in offer.helps))


def _with_foes(scene: Scene, offer: Offer) -> Scene:
    extras = foes(scene, offer)
    return replace(scene, cast=(*scene.cast, *extras), extras=tuple(one.id for one in extras))


def _drawn_up(scene: Scene, offer: Offer) -> tuple[Scene, tuple[Sequence[str], Sequence[str]]]:
    scene = _with_foes(scene, offer)
    sides = ([one.id for one in able(scene)], scene.extras)
    return beats.ruled_on(scene, (*sides[0], *sides[1]), offer.values.many("inappropriate")), sides


def _helped(scene: Scene, offer: Offer) -> Scene:
    leader = scene.leaders(0)[0]
    return scene.changed(with_stance(leader, spare=min(MAX_RATING, leader.place.spare + _bonus(offer))))
