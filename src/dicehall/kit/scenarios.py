"""Scenario files: the same TOML for the ready ones and for anybody's own."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import tomli_w

from dicehall import names
from dicehall.engine.forms.fields import MAX_TEXT, Value
from dicehall.engine.play.setup import MAX_NAME, Entrant, Setup, Side, read_entrant
from dicehall.errors import BadInput
from dicehall.text import one_line, plain, quoted, shortened
from dicehall.typed_toml import read_typed_toml

T = TypeVar("T")

ADVENTURE_KEYS = ("passages", "things", "npcs", "characters", "cliches", "start", "fallen")
"""These may stand at the top of a file, and are kept in `Setup.script`."""

_KEYS = ("game", "title", "story", "variant", "rules", "options", "sides", "cast", "script")
_KINDS: dict[type, str] = {str: "text in quotes", list: "a list", dict: "a table"}


def parse_toml(text: str, source: str) -> dict[str, Any]:
    try:
        return read_typed_toml(text)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def read_scenario(text: str, source: str) -> Setup:
    data = parse_toml(text, source)
    try:
        return setup_from(data)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def setup_from(data: Mapping[str, Any]) -> Setup:
    data = known_keys(data, (*_KEYS, *ADVENTURE_KEYS))
    if "game" not in data:
        raise BadInput('A scenario names its game, as in game = "dogfight".')
    return Setup(
        entry(data, "game", ""),
        tuple(map(_side, entry(data, "sides", list[Any]()))),
        tuple(map(_entrant, entry(data, "cast", list[Any]()))),
        shortened(one_line(entry(data, "title", "")), 2 * MAX_NAME),
        shortened(plain(entry(data, "story", "")).strip(), MAX_TEXT),
        read_values(entry(data, "rules", {})) | _variant(data),
        read_values(entry(data, "options", {})),
        entry(data, "script", {}) | {key: data[key] for key in ADVENTURE_KEYS if key in data},
    )


def _variant(data: Mapping[str, Any]) -> dict[str, Value]:
    """A variant's name or, as a table, the whole of one."""
    if isinstance(whole := data.get("variant"), dict):
        return {"variant": tomli_w.dumps({"game": data["game"], "name": "The scenario's own"} | whole)}
    return {"variant": name} if (name := entry(data, "variant", "")) else {}


def known_keys(data: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """A table with its keys as they are properly spelt, whatever their case. Any other key is an error."""
    spelt = {names.fold(key): key for key in known}
    for key in data:
        if names.fold(key) not in spelt:
            raise names.unknown("key", key, spelt.values())
    return {spelt[names.fold(key)]: value for key, value in data.items()}


def entry(data: Mapping[str, Any], key: str, absent: T) -> T:
    """The value of a key, which must be of the same kind as `absent`."""
    value = data.get(key, absent)
    if not isinstance(value, type(absent)):
        raise BadInput(f"{quoted(key)} must be {_KINDS[type(absent)]}.")
    return value


def _side(data: object) -> Side:
    if not isinstance(data, dict):
        raise BadInput("Each side is a [[sides]] table with a list of units.")
    side = known_keys(data, ("name", "units"))
    return Side(
        tuple(map(_entrant, entry(side, "units", list[Any]()))),
        shortened(one_line(entry(side, "name", "")), MAX_NAME),
    )


def _entrant(data: object) -> Entrant:
    if isinstance(data, str):
        return read_entrant(data)
    if not isinstance(data, dict):
        raise BadInput('A unit is a name in quotes, or a table such as { unit = "Atlas", crew = "elite" }.')
    own = ("unit", "crew", "name", "seat", "sheet")
    said = {key.lower(): str(value) if type(value) is int else value for key, value in data.items()}
    unit, crew, name, seat, sheet = (entry(said, key, "") for key in own)
    options = read_values({key: value for key, value in data.items() if key.lower() not in own})
    return Entrant(unit.strip(), crew.strip(), one_line(name), one_line(seat), sheet, options)


def read_values(data: Mapping[str, Any]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for key, value in data.items():
        if isinstance(value, list):
            values[key] = tuple(map(str, value))
        elif isinstance(value, bool | int | str):
            values[key] = value
        else:
            raise BadInput(f"{quoted(key)} must be text, a whole number, true, false or a list.")
    return values
