"""The fields of a form, and how what people enter becomes a value."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeAlias

from dicehall import names
from dicehall.errors import BadInput
from dicehall.text import one_line, plain, quoted

Value: TypeAlias = bool | int | str | tuple[str, ...]

MAX_LINE = 200
MAX_TEXT = 20_000

_YES = {"y", "yes", "true", "on", "1"}
_NO = {"n", "no", "false", "off", "0"}


class FieldKind(StrEnum):
    PICK = "pick"
    MANY = "many"
    NUMBER = "number"
    FLAG = "flag"
    LINE = "line"
    TEXT = "text"


@dataclass(frozen=True)
class Choice:
    """`target` is the id of the card that this choice aims its option at."""

    id: str
    label: str
    note: str = ""
    target: str = ""


@dataclass(frozen=True)
class Field:
    """One thing to fill in. Build it with `pick`, `many`, `number`, `flag`, `line` or `paragraph`.

    `low` and `high` bound a number, how many are picked, or the length of a text. An `extra` field is
    seldom changed, so front ends tuck it away. `suggests_units` asks them to complete unit names.
    An `exact` pick takes only a choice's id, or its label just as it is written.
    """

    name: str
    label: str
    kind: FieldKind
    default: Value
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 0
    extra: bool = False
    help: str = ""
    suggests_units: bool = False
    exact: bool = False

    @property
    def fixed(self) -> bool:
        """Whether only one value is possible, so that it need not be asked."""
        match self.kind:
            case FieldKind.PICK:
                return len(self.choices) == 1
            case FieldKind.MANY:
                return len(self.choices) == self.low
            case FieldKind.NUMBER:
                return self.low == self.high
            case _:
                return False

    @property
    def takes_sheet(self) -> bool:
        """Whether it is for a sheet of the game's, which front ends show as understood before it is sent."""
        return self.kind is FieldKind.TEXT and self.name == "sheet"

    def parse(self, raw: object) -> Value:
        """The value that was meant, whether it comes typed, from a web form or as JSON."""
        match self.kind:
            case FieldKind.PICK:
                return self._choice(raw)
            case FieldKind.MANY:
                return self._choices(raw)
            case FieldKind.NUMBER:
                return self._number(raw)
            case FieldKind.FLAG:
                return self._flag(raw)
            case _:
                return self._text(raw)

    def words(self, value: Value) -> str:
        """A value as a player would say it."""
        labels = {choice.id: choice.label for choice in self.choices}
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            return (
                "all"
                if value and len(value) == len(labels)
                else ", ".join(map(labels.__getitem__, value)) or "none"
            )
        return labels.get(str(value), str(value))

    def _choice(self, raw: object) -> str:
        typed = {True: "on", False: "off"}[raw] if isinstance(raw, bool) else str(raw).strip()
        if any(choice.id == typed for choice in self.choices):
            return typed
        named = [(choice.label, choice.id) for choice in self.choices]
        if self.exact:
            found = names.match(self.label, typed, (pair for pair in named if pair[0] == typed))
        else:
            found = names.match(self.label, typed, named + [(id_, id_) for _, id_ in named])
        if found is None:
            raise names.unknown(f"{self.label} choice", typed, (label for label, _ in named))
        return found

    def _choices(self, raw: object) -> tuple[str, ...]:
        items = (
            raw if isinstance(raw, list | tuple) else [part for part in str(raw).split(",") if part.strip()]
        )
        picked = {self._choice(item) for item in items}
        if not self.low <= len(picked) <= self.high:
            amount = self.low if self.low == self.high else f"{self.low} to {self.high}"
            raise BadInput(f"{self.label}: pick {amount}, not {len(picked)}.")
        return tuple(choice.id for choice in self.choices if choice.id in picked)

    def _number(self, raw: object) -> int:
        typed = str(raw).strip()
        digits = typed.replace(",", "") if re.fullmatch(r"[+-]?\d{1,3}(,\d{3})+", typed) else typed
        if not re.fullmatch(r"[+-]?\d{1,18}", digits) or not self.low <= int(digits) <= self.high:
            allowed = f"a whole number from {self.low:,} to {self.high:,}"
            allowed = f"{self.low:,}" if self.fixed else allowed
            raise BadInput(f"{self.label} must be {allowed}, not {quoted(typed)}.")
        return int(digits)

    def _flag(self, raw: object) -> bool:
        typed = str(raw).strip().lower()
        if typed not in _YES | _NO:
            raise BadInput(f"{self.label} takes yes or no, not {quoted(typed)}.")
        return typed in _YES

    def _text(self, raw: object) -> str:
        if isinstance(raw, bool) or not isinstance(raw, str | int):
            raise BadInput(f"{self.label} takes text.")
        text = one_line(str(raw)) if self.kind is FieldKind.LINE else plain(str(raw)).strip()
        if len(text) < self.low:
            raise BadInput(f"{self.label} cannot be empty.")
        if len(text) > self.high:
            raise BadInput(f"{self.label} takes at most {self.high:,} characters, not {len(text):,}.")
        return text


Choices: TypeAlias = Iterable[Choice] | Mapping[str, str]
"""Choices, or their ids with their labels."""


def _listed(choices: Choices) -> tuple[Choice, ...]:
    if isinstance(choices, Mapping):
        return tuple(Choice(str(id_), label) for id_, label in choices.items())
    return tuple(choices)


def targets(units: Mapping[str, str]) -> tuple[Choice, ...]:
    """Choices of whom to aim at, from cards' ids and their labels."""
    return tuple(Choice(id_, label, target=id_) for id_, label in units.items())


def pick(
    name: str,
    label: str,
    choices: Choices,
    default: str | None = None,
    *,
    extra: bool = False,
    help: str = "",
) -> Field:
    """One of the choices, by default the first."""
    listed = _listed(choices)
    chosen = listed[0].id if default is None else str(default)
    return Field(name, label, FieldKind.PICK, chosen, listed, extra=extra, help=help)


def exactly(field: Field) -> Field:
    """The pick of who or what to be rid of, so that naming one who has gone does not fall on another."""
    return replace(field, exact=True)


def many(
    name: str,
    label: str,
    choices: Choices,
    default: Iterable[str] = (),
    *,
    low: int = 0,
    high: int | None = None,
    extra: bool = False,
    help: str = "",
) -> Field:
    listed = _listed(choices)
    most = len(listed) if high is None else high
    return Field(name, label, FieldKind.MANY, tuple(default), listed, low, most, extra, help)


def number(
    name: str,
    label: str,
    low: int,
    high: int,
    default: int | None = None,
    *,
    extra: bool = False,
    help: str = "",
) -> Field:
    """A whole number, by default the lowest."""
    return Field(
        name, label, FieldKind.NUMBER, low if default is None else default, (), low, high, extra, help
    )


def flag(name: str, label: str, default: bool = False, *, extra: bool = False, help: str = "") -> Field:
    return Field(name, label, FieldKind.FLAG, default, extra=extra, help=help)


def line(
    name: str,
    label: str,
    default: str = "",
    *,
    required: bool = False,
    longest: int = MAX_LINE,
    extra: bool = False,
    help: str = "",
    suggests_units: bool = False,
) -> Field:
    return Field(
        name, label, FieldKind.LINE, default, (), int(required), longest, extra, help, suggests_units
    )


def paragraph(
    name: str, label: str, default: str = "", *, required: bool = False, extra: bool = False, help: str = ""
) -> Field:
    """Several lines, such as a sheet. Front ends let it be pasted or read from a file."""
    return Field(name, label, FieldKind.TEXT, default, (), int(required), MAX_TEXT, extra, help)


class Values(dict[str, Value]):
    """A filled-in form, read by type."""

    def text(self, name: str, absent: str = "") -> str:
        return str(self.get(name, absent))

    def number(self, name: str, absent: int = 0) -> int:
        value = self.get(name, absent)
        assert not isinstance(value, tuple)
        return int(value)

    def flag(self, name: str, absent: bool = False) -> bool:
        return bool(self.get(name, absent))

    def many(self, name: str) -> tuple[str, ...]:
        value = self.get(name, ())
        assert isinstance(value, tuple)
        return value


class Settings(Values):
    """House rules or options. Every one has a value, so to ask for another is a slip in the game's code."""

    def get(self, name: str, absent: Any = None) -> Value:
        if name not in self:
            raise LookupError(str(names.unknown("house rule or option", name, self)))
        return self[name]


def fill(fields: Iterable[Field], given: Mapping[str, object], kind: str = "field") -> Values:
    """Check what was given against the fields, and take the default for the rest."""
    known = {field.name: field for field in fields}
    spelt = {names.fold(name): name for name in known}
    entered = {}
    for name, raw in given.items():
        if name not in known and names.fold(name) not in spelt:
            raise names.unknown(kind, name, known)
        entered[name if name in known else spelt[names.fold(name)]] = raw
    return Values({name: field.parse(entered.get(name, field.default)) for name, field in known.items()})
