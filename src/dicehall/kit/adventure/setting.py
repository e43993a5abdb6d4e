"""Bringing a setting's ready characters and NPCs into a scene."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.kit.adventure.gamebook import Npc, ReadyCharacter
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.adventure.state import Foe
from dicehall.text import one_line

S = TypeVar("S")


def setting_tools(
    stage: Stage[S],
    scene: S,
    refereeing: bool,
    add_character: Callable[[Table, S, ReadyCharacter], S],
    add_npc: Callable[[Table, S, Foe], S],
) -> Iterator[Action[S]]:
    """An adventure's NPCs would tell of what lies ahead, so only its referee is offered them."""
    if not (walk := stage.walk_in(scene)) or not walk.book.key or (walk.at and not refereeing):
        return
    characters, npcs = walk.gamebook.characters, walk.gamebook.npcs
    if characters:
        yield Action(
            Option("add-from-setting", "Bring in one of the setting’s characters", (_who(characters),)),
            lambda table, scene, values: add_character(table, scene, characters[values.number("who") - 1]),
        )
    if npcs:
        yield Action(
            Option("npc-from-setting", "Bring in one of the setting’s NPCs", (_who(npcs),)),
            lambda table, scene, values: add_npc(table, scene, stage.foe(npcs[values.number("who") - 1])),
        )


def _who(people: tuple[ReadyCharacter | Npc, ...]) -> Field:
    return fields.pick(
        "who", "Who", {str(number): one_line(one.name) for number, one in enumerate(people, 1)}
    )
