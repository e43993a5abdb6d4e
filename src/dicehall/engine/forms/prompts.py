"""Questions that rules ask, the prompts that seats see, and their answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from dicehall import names
from dicehall.engine.forms.fields import Field, Values, fill

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Concern:
    """The character whom an option is about or, with a `field`, whom that `choice` in it is about."""

    character: str
    field: str = ""
    choice: str = ""


@dataclass(frozen=True)
class Option:
    """One thing that a seat may do. Options that share a `menu` path are shown as a submenu.

    In a campaign, one that launches a game or calls it off `leads`. A refereed group's members leave those
    to the referee, and leave what `concerns` a character to their player.

    `target` is the id of the card that it is aimed at, so that a board can offer it when that unit is tapped.
    """

    id: str
    label: str
    fields: tuple[Field, ...] = ()
    note: str = ""
    warning: str = ""
    menu: tuple[str, ...] = ()
    ruling: str = ""
    leads: bool = False
    concerns: tuple[Concern, ...] = ()
    target: str = ""

    def __post_init__(self) -> None:
        assert type(self.fields) is tuple, f"The fields of {self.id!r} must be a tuple, as in (field,)."

    @property
    def targets(self) -> tuple[str, ...]:
        """Whom it is aimed at, or can be by a choice in one of its fields."""
        return (self.target,) if self.target else tuple(target for target, _, _ in self.aims)

    @property
    def aims(self) -> tuple[tuple[str, str, str], ...]:
        """For each choice that has a target: that, its field's name, and its own id."""
        return tuple((c.target, one.name, c.id) for one in self.fields for c in one.choices if c.target)


@dataclass(frozen=True)
class Answer:
    """An option's id and its fields. Fields left out take their defaults."""

    option: str
    values: Values = field(default_factory=Values)


MenuItem: TypeAlias = tuple[Option, Callable[[Values], T]]
"""An option, and how to read its fields into a rule's own terms, such as an order."""


def checked(options: tuple[Option, ...], option_id: str, given: Mapping[str, object]) -> Answer:
    """The whole answer that was meant, or an error that says what is wrong with it."""
    for option in options:
        if option.id == option_id:
            return Answer(option.id, fill(option.fields, given))
    raise names.unknown("option", option_id, (option.id for option in options))


@dataclass(frozen=True)
class Question(Generic[T_co]):
    """What a rule asks of a seat. `kind` and `unit` name it within the turn.

    `read` turns a checked answer into the rule's own terms. It runs as the answer arrives, so it is
    where to raise `BadInput`. The default is the first option unless `default` names another, and it
    must be legal as it stands whenever the question is awaited.
    """

    seat: str
    kind: str
    title: str
    options: tuple[Option, ...]
    read: Callable[[Answer], T_co]
    unit: str = ""
    default: str = ""
    note: str = ""
    automatic: bool = False  # takes its default unasked, as a standing order does, yet can be changed
    awaited: bool = True  # False in a scene for a seat that may act but holds nobody up
    secret: bool = False

    @property
    def default_option(self) -> str:
        return self.default or self.options[0].id

    @property
    def forced(self) -> bool:
        """Whether it has just one possible answer."""
        return len(self.options) == 1 and all(field.fixed for field in self.options[0].fields)

    def default_answer(self) -> Answer:
        return checked(self.options, self.default_option, {})

    def prompt(self, id_: str = "", *, sealed: bool = False, given: Answer | None = None) -> "Prompt":
        return Prompt(
            id_,
            self.seat,
            self.kind,
            self.unit,
            self.title,
            self.options,
            self.default_option,
            self.note,
            sealed,
            self.awaited and given is None,
            given,
            self.secret,
        )


@dataclass(frozen=True)
class Prompt:
    """A question as its seat sees it. A sealed one stays, with `given` set, while it can be changed.

    A `secret` one is about a roll that not everybody may see.
    """

    id: str
    seat: str
    kind: str
    unit: str
    title: str
    options: tuple[Option, ...]
    default: str
    note: str = ""
    sealed: bool = False
    awaited: bool = True
    given: Answer | None = None
    secret: bool = False

    def option(self, option_id: str) -> Option | None:
        return next((option for option in self.options if option.id == option_id), None)

    @property
    def targets(self) -> tuple[str, ...]:
        """The cards that any of its options can be aimed at."""
        return tuple(dict.fromkeys(target for option in self.options for target in option.targets))

    def asks_for(self, name: str) -> bool:
        """Whether any option has a field of this name."""
        return any(one.name == name for option in self.options for one in option.fields)


def yes_no(
    seat: str, kind: str, title: str, *, default: bool, unit: str = "", yes: str = "Yes", no: str = "No"
) -> Question[bool]:
    options = (Option("yes", yes), Option("no", no))
    return Question(
        seat, kind, title, options, lambda answer: answer.option == "yes", unit, "yes" if default else "no"
    )


def menu(
    seat: str,
    kind: str,
    title: str,
    entries: Mapping[Option, Callable[[Values], T]],
    *,
    unit: str = "",
    default: str = "",
    note: str = "",
    automatic: bool = False,
    awaited: bool = True,
) -> Question[T]:
    """A question whose options each come with their own way to read the fields."""
    readers = {option.id: reader for option, reader in entries.items()}

    def read(answer: Answer) -> T:
        return readers[answer.option](answer.values)

    return Question(seat, kind, title, tuple(entries), read, unit, default, note, automatic, awaited)
