"""The pieces that the forms are made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import MenuItem, Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.games.risus.state import Scene
from dicehall.kit.actions import rehearse
from dicehall.names import slug

Deed: TypeAlias = Callable[[Table], Scene]
"""What a checked answer does."""


@dataclass(frozen=True)
class Duty:
    """An answer that the scene is waiting for. Unless it names a `default`, that is its first entry."""

    seat: str
    kind: str
    unit: str
    title: str
    entries: tuple[MenuItem[Deed], ...]
    note: str = ""
    default: str = ""


def act(rule: Callable[..., Scene], scene: Scene, *arguments: Any) -> Deed:
    return lambda table: rule(table, scene, *arguments)


def plain(option: Option, rule: Callable[..., Scene], scene: Scene, *arguments: Any) -> MenuItem[Deed]:
    """An option with nothing to fill in."""
    return option, lambda _: act(rule, scene, *arguments)


def entry_of(table: Table, scene: Scene, action: Action[Scene]) -> MenuItem[Deed]:
    def read(values: Values) -> Deed:
        rehearse(table, scene, action, values)
        return act(action.use, scene, values)

    return action.option, read


def key(cliche: str) -> str:
    """A cliché's name within an option's id. A name with no letters goes by its code points."""
    return slug(cliche) or cliche.encode().hex()


def pump_field(most: int, gain: int) -> Field:
    more = {1: "one more die", 2: "two more dice"}.get(gain, f"{gain} more dice")
    note = f"Each is {more} on this roll, and one die lost after it."
    return fields.number("pump", "Dice to pump", 0, most, extra=True, help=note)
