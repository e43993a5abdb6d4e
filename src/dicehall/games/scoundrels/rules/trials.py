"""How Scoundrels rolls a gamebook's trials: each is one beat, which `story` runs."""

from collections.abc import Sequence
from dataclasses import replace

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.play.setup import MAX_NAME, unique_name
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.numbers import MAX_LEVEL, USUAL, HouseRules
from dicehall.games.scoundrels.party import MAX_NPCS, Change, Character, Gauge
from dicehall.games.scoundrels.rules import conditions, contests, journal, story
from dicehall.games.scoundrels.setup import sheets
from dicehall.games.scoundrels.setup.sheets import Paper
from dicehall.games.scoundrels.state import Extra, GadgetFate, Scene, SceneBeat, Script, Story, Way, Who
from dicehall.games.scoundrels.strategy import plans
from dicehall.kit.adventure import Dialect, Trial
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.gamebook import ReadyCharacter
from dicehall.kit.adventure.stage import Stage, own_keys
from dicehall.kit.adventure.state import Foe, Offer, Roller, Walk
from dicehall.names import slug
from dicehall.text import one_line

USUAL_LOSSES = 3


class ScoundrelsStage(Stage[Scene]):
    dialect = Dialect(
        "Scoundrels",
        script=(
            fields.line("arc", "arc", longest=MAX_NAME, help="The name of the story arc that it makes."),
            fields.number("arc_points", "arc_points", 0, MAX_LEVEL, help="What any ending gives."),
        ),
        passage=(
            fields.pick(
                "gadgets",
                "gadgets",
                {fate.value: fate.value for fate in GadgetFate},
                help="What becomes of the party's.",
            ),
        ),
        approach=(
            fields.number("needed", "needed", 1, MAX_LEVEL, help="Successes, for a task."),
            fields.pick(
                "who",
                "who",
                {who.value: who.value for who in Who},
                help="Who rolls. The tempted are those with the Dark Side.",
            ),
            fields.flag("costly", "costly", help="Failing costs Vitality."),
            fields.flag("hazard", "hazard", help="Droid applies."),
            fields.number("dark", "dark", 0, 3, help="Dark Side dice for whoever rolls."),
            fields.number("losses", "losses", 1, MAX_LEVEL, help="Lost rolls that lose a combat."),
        ),
        npc=(
            fields.number("level", "level", 1, MAX_LEVEL, help="The successes needed against them."),
            fields.number("vitality", "vitality", 1, MAX_LEVEL),
        ),
        only_in={"needed": Trial.TASK, "losses": Trial.COMBAT},
        instead={
            "target": "It counts successes: give how many, as in needed = 2.",
            "cliches": "An NPC has a level, as in level = 2.",
        },
    )

    def walk_in(self, scene: Scene) -> Walk | None:
        return scene.story.walk

    def with_walk(self, scene: Scene, walk: Walk) -> Scene:
        return replace(scene, story=replace(scene.story, walk=walk))

    def hosting(self, scene: Scene, walk: Walk) -> Scene:
        """The count of beats goes on, or an earlier roll would be taken for a new beat's."""
        scene = self.clear(scene)
        return replace(scene, story=replace(story_of(walk, scene.party.house_rules), at=scene.story.at))

    def party(self, scene: Scene) -> list[Roller]:
        return [Roller(one.id, one.name) for one in scene.party.characters if one.in_action]

    def chance(self, scene: Scene, offer: Offer) -> float:
        scene = staged(scene, offer)
        return overall(scene, chances(scene))

    def advisable(self, offers: Sequence[Offer]) -> Sequence[Offer]:
        """The Dark Side is always the likeliest roll, and a player must take it on purpose."""
        return [offer for offer in walks.freshest(offers) if not offer.values.number("dark")] or offers

    def play_out(self, table: Table, scene: Scene, offer: Offer) -> Scene:
        scene = take(table, scene, offer)
        while able := story.to_roll(scene):
            character = plans.likeliest(scene, able)
            offered = plans.offers(scene, character)[-1]
            plan = plans.plain_plan(scene.party.house_rules, character, offered)
            scene = story.remember_rolls(contests.roll(table, scene, character.id, plan, offered.task))
        return walks.settle(table, story.go_on(table, scene), self)

    def clear(self, scene: Scene) -> Scene:
        beat = scene.story.beat
        party = story.without_extras(scene.party, beat) if beat else scene.party
        return replace(scene, party=party, story=replace(scene.story, trial=None, lead="", rolls=()))

    def harm(self, table: Table, scene: Scene, amount: int, victims: Sequence[Roller]) -> Scene:
        hurt = (scene.party.character(victim.id) for victim in victims)
        changes = [
            Change(one.id, Gauge.VITALITY, -min(amount, one.vitality), one.full_vitality) for one in hurt
        ]
        return replace(
            scene, party=narration.tell_changes(table, scene.party, journal.change(scene.party, changes))
        )

    def rest(self, table: Table, scene: Scene, amount: int) -> Scene:
        everyone = [one.id for one in scene.party.present]
        return replace(scene, party=conditions.rest(table, scene.party, everyone, amount, amount))

    def begin(self, table: Table, scene: Scene) -> Scene:
        return story.open_arc(table, scene)

    def arrive(self, table: Table, scene: Scene, values: Values) -> Scene:
        return replace(scene, party=story.search(table, scene.party, GadgetFate(values.text("gadgets"))))

    def finish(self, table: Table, scene: Scene) -> Scene:
        return story.close_arc(table, scene)

    def read_foe(self, foe: Foe, numbers: HouseRules = USUAL) -> Extra:
        said = foe.values
        level, vitality = (
            said.number("level", numbers.normal_needed),
            said.number("vitality", numbers.npc_vitality),
        )
        return Extra(one_line(foe.name), level, vitality)

    def read_character(self, character: ReadyCharacter, numbers: HouseRules = USUAL) -> Paper:
        paper = sheets.read(character.sheet, numbers, one_line(character.name))
        return replace(paper, character=replace(paper.character, name=one_line(character.name)))


STAGE = ScoundrelsStage()


def story_of(walk: Walk, numbers: HouseRules) -> Story:
    said = Values(own_keys(STAGE.dialect.script, walk.gamebook.values))
    points = min(said.number("arc_points"), numbers.arc_most)
    return Story(Script(arc=said.text("arc"), arc_points=points), walk=walk)


def take(table: Table, scene: Scene, offer: Offer, rollers: Sequence[Roller] = ()) -> Scene:
    scene = staged(walks.take(table, scene, STAGE, offer, rollers), offer)
    table.show(scene)
    return scene


def staged(scene: Scene, offer: Offer) -> Scene:
    """With the trial as its beat, and the NPCs brought on."""
    party, said, extras = scene.party, offer.values, []
    for foe in offer.foes[: MAX_NPCS - len(party.npcs)]:
        extra = STAGE.read_foe(foe, party.house_rules)
        extra = replace(extra, name=unique_name(extra.name, (slug(one.name) for one in party.figures))[1])
        party = conditions.add_npc(party, extra.name, extra.level, extra.vitality)
        extras.append(extra)
    levels = (STAGE.read_foe(foe, party.house_rules).level for foe in offer.foes)
    needed = next(levels, said.number("needed", party.house_rules.normal_needed))
    against = extras[0].name if extras else ""
    suits = tuple(slug(word[:MAX_NAME]) for word in offer.suits)
    way = Way(
        offer.label, needed, suits, against, said.flag("hazard"), said.number("dark"), helps=offer.helps
    )
    losses = said.number("losses", USUAL_LOSSES) if offer.trial is Trial.COMBAT and extras else 0
    who = Who.ONE if losses else Who(said.text("who", Who.ONE))
    beat = SceneBeat(offer.label, "", who, (way,), tuple(extras), said.flag("costly"), losses=losses)
    return replace(
        scene, party=party, story=replace(scene.story, trial=beat, at=scene.story.at + 1, lead="", rolls=())
    )


def chances(scene: Scene) -> dict[Character, float]:
    """Each possible roller's, in a `staged` scene."""
    numbers = scene.party.house_rules
    return {
        one: plans.plain_chance(numbers, one, plans.offers(scene, one)[-1]) for one in story.to_roll(scene)
    }


def overall(scene: Scene, each: dict[Character, float]) -> float:
    """The best of them or, where all roll, the chance that enough succeed."""
    beat = scene.story.beat
    assert beat
    if beat.who is Who.ONE or not each:
        return max(each.values(), default=float(beat.who is Who.TEMPTED))
    wins = [1.0]
    for chance in each.values():
        wins = [
            same * (1 - chance) + fewer * chance for same, fewer in zip([*wins, 0], [0, *wins], strict=True)
        ]
    numbers = scene.party.house_rules
    return sum(share for count, share in enumerate(wins) if story.enough(numbers, count, len(each)))
