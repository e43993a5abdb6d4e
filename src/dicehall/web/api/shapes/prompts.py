"""Questions, their options and fields, and advice on them."""

from typing import Annotated

from dicehall.engine.forms.fields import FieldKind
from dicehall.web.api.shapes import Shown, Value, Values, reused


class Choice(Shown):
    id: str
    label: str
    note: str
    target: str
    """The id of the card that this choice aims its option at, if any."""


class FormField(Shown):
    """One thing to fill in. `low` and `high` bound a number, how many are picked, or a text's length."""

    name: str
    label: str
    kind: FieldKind
    default: Value
    choices: list[Choice]
    low: int
    high: int
    extra: bool
    """Whether it is seldom changed."""
    help: str


class Option(Shown):
    id: str
    label: str
    fields: list[FormField]
    note: str
    warning: str
    menu: list[str]
    """The path of the submenu that it belongs in."""
    ruling: str
    target: str
    """The id of the card that it is aimed at, if any."""


class Answer(Shown):
    option: str
    values: Values


class Prompt(Shown):
    id: str
    kind: str
    unit: str
    title: str
    note: str
    options: list[Annotated[Option, reused(Option)]]
    default: str
    sealed: bool
    """Whether the answer is kept from the other seats until all are in."""
    awaited: bool
    """Whether the table is waiting for it."""
    given: Answer | None
    """This seat's sealed answer, while it can still be changed."""


class Chance(Shown):
    label: str
    value: float


class Advice(Shown):
    odds: dict[str, list[Chance]]
    """By option id."""
    best: Answer | None
    why: str
