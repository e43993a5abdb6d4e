"""Between a scene's characters and the fighters that the rules roll for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from dicehall.games.risus.numbers import HouseRules
from dicehall.games.risus.rules import rolls
from dicehall.games.risus.rules.fighter import NO_CLICHE, Band, Fighter, Rating, Who
from dicehall.games.risus.state import Character, Fit, Kit, Part, Scene, Skill

BARE_DICE = "No cliché"


def fighter_of(character: Character, house_rules: HouseRules) -> Fighter:
    """A character with all the clichés that they can roll, using the one that their stance names."""
    skills = character.usable
    names = tuple(skill.name for skill in skills) or (BARE_DICE,)
    who = Who(character.id, character.name, character.seat, names)
    fighter = Fighter(
        tuple(map(_rating, skills)) or (NO_CLICHE,), who=who, numbers=house_rules.rolling
    ).at_best()
    if not (stance := character.stance):
        return fighter
    using = names.index(stance.using) if stance.using in names else fighter.using
    return fighter._replace(using=using, spare=stance.spare, pump=stance.pump, avenging=stance.avenging)


def fighters_of(scene: Scene, characters: Iterable[Character]) -> Band:
    return tuple(fighter_of(one, scene.house_rules) for one in characters)


def band_of(scene: Scene, leader: str) -> Band:
    return fighters_of(scene, scene.band(leader))


def crew_of(scene: Scene, parts: Iterable[Part], spare: int = 0) -> Band:
    """Those who make one roll together outside combat."""
    return rolls.team(tuple(_part_fighter(scene, part, spare) for part in parts))


def who_of(fighter: Fighter) -> Who:
    assert fighter.who
    return fighter.who


def cliche_name(fighter: Fighter) -> str:
    return who_of(fighter).cliches[fighter.using]


def put_back(scene: Scene, band: Band) -> Scene:
    """The scene with these fighters' dice as they now are."""
    return scene.changed(*(_updated(scene[who_of(fighter).id], fighter) for fighter in band))


def challenged(scene: Scene, band: Band) -> Scene:
    """Note the clichés in use for the advancement roll."""
    for fighter in band:
        scene = scene.changed(with_skill(scene[who_of(fighter).id], cliche_name(fighter), challenged=True))
    return scene


def with_skill(character: Character, name: str, **changes: Any) -> Character:
    skills = tuple(replace(skill, **changes) if skill.name == name else skill for skill in character.skills)
    return replace(character, skills=skills)


def with_stance(character: Character, **changes: Any) -> Character:
    return replace(character, stance=replace(character.place, **changes))


def _rating(skill: Skill) -> Rating:
    odd, halved = skill.fit is Fit.INAPPROPRIATE, skill.kit is Kit.HALF_DICE
    return Rating(skill.dice, skill.sides, skill.double_pump, odd, halved)


def _part_fighter(scene: Scene, part: Part, spare: int) -> Fighter:
    character = scene[part.id]
    skill = next((skill for skill in character.skills if skill.name == part.cliche), None)
    rating = _rating(skill) if skill else NO_CLICHE
    rating = rating._replace(inappropriate=False, halved=rating.halved or part.halved)
    who = Who(character.id, character.name, character.seat, (part.cliche or BARE_DICE,))
    spare += part.bonus
    return Fighter((rating,), 0, spare, min(part.pump, rating.dice), False, who, scene.house_rules.rolling)


def _updated(character: Character, fighter: Fighter) -> Character:
    for name, rating in zip(who_of(fighter).cliches, fighter.ratings, strict=True):
        character = with_skill(character, name, dice=rating.dice)
    if not character.stance:
        return character
    return with_stance(
        character,
        using=cliche_name(fighter),
        spare=fighter.spare,
        pump=fighter.pump,
        avenging=fighter.avenging,
    )
