"""A scene as its seats see it."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.caches import last_answer, remembered
from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import (
    Card,
    Engagement,
    Fact,
    Group,
    Link,
    RecordSheet,
    Tag,
    View,
)
from dicehall.games.risus.display.meters import meter
from dicehall.games.risus.numbers import USUAL
from dicehall.games.risus.rules import combat
from dicehall.games.risus.setup.roster import character_of
from dicehall.games.risus.state import Character, Fate, Phase, Scene
from dicehall.kit.adventure import view as adventure
from dicehall.kit.risus.builder import note_facts
from dicehall.kit.risus.sheet import Sheet, sheet_figures, write_sheet
from dicehall.kit.sides import lined_up, token_of
from dicehall.text import counted

_CROWD = 8


@last_answer
def view(scene: Scene) -> View:
    groups = [
        Group(combat.side_name(scene, side), tuple(_in_scene(scene, one) for one in scene.side(side)), side)
        for side in (0, 1)
    ]
    for side, title in enumerate(("Characters", "NPCs")):
        cards = tuple(_in_scene(scene, one) for one in scene.cast if not one.stance and one.npc == bool(side))
        groups.append(Group(title, cards, None if scene.combat else side))
    engagement = _fight(scene, groups[:2]) if scene.combat else _contest(scene)
    shown = tuple(group for group in groups if group.cards)
    return View(_status(scene), shown, engagement=engagement, notes=tuple(adventure.notes(scene.walk)))


@remembered(4)
def card(one: Character, tools_divisor: int) -> Card:
    meters = tuple(meter(skill, tools_divisor) for skill in one.skills)
    fate = (Fact("Fate", one.fate_words),) if one.fate_words and one.fate is Fate.OTHER else ()
    tags = [Tag("out", Tone.GRAVE)] if one.out and one.fate is not Fate.KILLED else []
    if one.fate in combat.FATE_WORDS:
        tags.append(Tag(combat.FATE_WORDS[one.fate], Tone.GRAVE if one.fate is Fate.KILLED else Tone.WARNING))
    if one.hidden:
        tags.append(Tag("unused clichés hidden", Tone.QUIET))
    facts = fate + note_facts(one.notes)
    return Card(one.id, one.name, "", meters, facts, tuple(tags), art=one.art, seat=one.seat, out=one.out)


def record_sheet(sheet: Sheet) -> RecordSheet:
    character = character_of(sheet, "", ())
    drawn = replace(card(character, USUAL.tools_divisor), title=sheet.name or character.name)
    return RecordSheet(drawn.title, drawn, write_sheet(sheet), sheet_figures(sheet), sheet.warnings)


def _in_scene(scene: Scene, one: Character) -> Card:
    drawn = card(one, scene.house_rules.tools_divisor)
    # Cards are redrawn after every roll, so they keep to the lines that bear on play.
    shown = ("fate",) if scene.combat else ("fate", "tools", "hook")
    drawn = replace(drawn, facts=tuple(fact for fact in drawn.facts if fact.label.lower() in shown))
    if not one.stance:
        return drawn
    if len(scene.cast) > _CROWD:
        # A crowded table may show only each card's first meter.
        paired = sorted(
            zip(one.skills, drawn.meters, strict=True), key=lambda p: p[0].name != one.place.using
        )
        drawn = replace(drawn, meters=tuple(each for _, each in paired))
    return replace(drawn, tags=(*drawn.tags, *_fighting_tags(scene, one)), out=not one.fighting)


def _fighting_tags(scene: Scene, one: Character) -> Iterator[Tag]:
    stance = one.place
    if not one.fighting:
        yield from () if one.out else (Tag("out", Tone.GRAVE),)
        return
    if stance.leader != one.id:
        yield Tag(f"helps with {stance.using}")
    elif len(scene.band(one.id)) > 1:
        yield Tag("leader", Tone.GOOD)
    if stance.avenging:
        yield Tag("vengeance", Tone.GOOD)
    if stance.pump:
        yield Tag(f"pumped by {stance.pump}", Tone.WARNING)
    if stance.spare:
        yield Tag(counted(stance.spare, "extra die", "extra dice"))


def _fight(scene: Scene, sides: list[Group]) -> Engagement:
    fighters = [one for one in scene.cast if one.stance]
    tokens = tuple(
        token_of(drawn, side, row, _label_in_use(scene, scene[drawn.id]))
        for side, group in enumerate(sides)
        for row, drawn in enumerate(group.cards)
    )
    links = [Link(one.id, one.place.leader, "helps") for one in fighters if one.place.leader != one.id]
    if scene.fight.phase in (Phase.DEFEND, Phase.VOLUNTEER):
        links.append(Link(scene.fight.attacker, scene.fight.defender, "attacks"))
    return Engagement(scene.fight.about or "Combat", tokens, tuple(links))


def _label_in_use(scene: Scene, one: Character) -> str:
    using = (skill for skill in one.skills if skill.name == one.place.using)
    return next((meter(skill, scene.house_rules.tools_divisor).label for skill in using), "")


def _contest(scene: Scene) -> Engagement | None:
    if not scene.contests:
        return None
    contest = scene.contests[0]
    crew, rival = [scene[part.id] for part in contest.challengers], scene[contest.rival]
    sides = ([rival], crew) if crew[0].npc and not rival.npc else (crew, [rival])
    tokens = lined_up([Group("", tuple(_in_scene(scene, one) for one in side)) for side in sides])
    return Engagement(contest.what or "A contest", tokens, (Link(crew[0].id, rival.id, "challenges"),))


def _status(scene: Scene) -> str:
    if scene.ending:
        return scene.ending.text
    if not scene.combat:
        if scene.contests:
            return f"{scene[scene.contests[0].rival].name} has a challenge to meet."
        if scene.walk and scene.walk.running and not scene.beats:
            return adventure.status(scene.walk)
        return f"Next: {scene.beats[0].name}" if scene.beats else "The scene is open: anyone may act."
    fight = scene.combat
    if fight.phase is Phase.FATE:
        return "The winner decides the loser's fate."
    if fight.phase is Phase.VOLUNTEER:
        return f"Round {fight.round}: {combat.losers(scene)[0].name}'s team must take its loss."
    if fight.phase is Phase.DEFEND:
        return f"Round {fight.round}: {scene[fight.attacker].name} attacks {scene[fight.defender].name}."
    return f"Round {fight.round}: {combat.attacker(scene).name} to attack."
