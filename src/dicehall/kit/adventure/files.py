"""A `Gamebook` from TOML and back. Only a value of the wrong type or size is refused: the rest is a draft."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

import tomli_w

from dicehall.engine.play.setup import Setup
from dicehall.errors import BadInput
from dicehall.kit.adventure.from_beats import as_passages
from dicehall.kit.adventure.gamebook import (
    MAX_CHOICES,
    MAX_ENTRIES,
    MAX_PASSAGES,
    Choice,
    Detour,
    Gamebook,
    Npc,
    Passage,
    ReadyCharacter,
    Step,
    Thing,
)
from dicehall.kit.scenarios import ADVENTURE_KEYS, parse_toml, read_values, setup_from
from dicehall.names import fold, unknown
from dicehall.text import quoted

T = TypeVar("T")

_TABLES: dict[str, tuple[type, str, int]] = {
    "passages": (Passage, "Passage", MAX_PASSAGES),
    "choices": (Choice, "choice", MAX_CHOICES),
    "detours": (Detour, "detour", MAX_CHOICES),
    "things": (Thing, "Thing", MAX_ENTRIES),
    "npcs": (Npc, "NPC", MAX_ENTRIES),
    "characters": (ReadyCharacter, "Character", MAX_ENTRIES),
}
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false"}
_LEADING = ("game", "id", "name", "title", "label", "if", "once", "ending", "kind")
_LONGEST_NUMBER = 10**9
_TRIED = "try"


def read_gamebook(text: str, source: str = "The adventure") -> Gamebook:
    """A straight script of beats is read as the passages that play the same."""
    data = parse_toml(text, source)
    try:
        return from_data(data)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def write_gamebook(book: Gamebook) -> str:
    """What `read_gamebook` reads the same book from."""
    text = "\n".join(_written(to_data(book), "")).strip() + "\n"
    return text.replace("\xa0", "\\u00a0")  # or the reader would make a plain space of it


def from_data(data: Mapping[str, Any]) -> Gamebook:
    """From a file's tables, as TOML or JSON gives them."""
    data = {fold(key) if fold(key) in ("script", "sides") else key: value for key, value in data.items()}
    if "sides" in data:
        raise BadInput("It has [[sides]], so it is a fight and not an adventure.")
    script = data.pop("script", {})
    if not isinstance(script, Mapping):
        raise BadInput('"script" must be a table.')
    if any(fold(key) == "beats" for key in script):
        return _read(Gamebook, as_passages(data, script))
    if twice := data.keys() & script.keys():
        raise BadInput(f"{quoted(min(twice))} is given twice.")
    return _read(Gamebook, {**data, **script})


def to_data(book: Gamebook) -> dict[str, Any]:
    """Tables for TOML or JSON, without what has its default. The game's own keys are in `script`."""
    data: dict[str, Any] = _data(replace(book, values={}))
    return data | {"script": dict(book.values)} if book.values else data


def setup_of(book: Gamebook) -> Setup:
    return setup_from(to_data(book))


def gamebook_in(setup: Setup) -> Gamebook | None:
    """The passages and setting of a set-up that has any."""
    if not any(key in setup.script for key in ADVENTURE_KEYS):
        return None
    if any(fold(key) == "beats" for key in setup.script):
        raise BadInput("[[script.beats]] cannot be mixed with passages or a setting. Write them as passages.")
    script = {key: value for key, value in setup.script.items() if key != _TRIED}
    return replace(_read(Gamebook, script), game=setup.game, title=setup.title, story=setup.story)


def starting_at(setup: Setup, passage: str, things: tuple[str, ...] = ()) -> Setup:
    """The same adventure from this passage, with these things and memories. Its roads may be unfinished."""
    return replace(setup, script={**setup.script, _TRIED: {"to": passage, "gain": list(things)}})


def trial_start(setup: Setup) -> Step | None:
    """What `starting_at` asked for."""
    return _within(_TRIED, Step, setup.script[_TRIED]) if _TRIED in setup.script else None


def _key(name: str) -> str:
    return "if" if name == "condition" else name


def _defaults(kind: Any) -> dict[str, Any]:
    return {each.name: getattr(kind(), each.name) for each in fields(kind) if each.name != "values"}


_blank: Callable[[Any], dict[str, Any]] = cache(_defaults)


def keys_of(kind: type) -> list[str]:
    """Those that every game reads in this kind of table."""
    return list(map(_key, _blank(kind)))


def _read(kind: type[T], data: object) -> T:
    if not isinstance(data, Mapping):
        raise BadInput("it must be a table of keys and values.")
    blank = _blank(kind)
    spelt = {_key(name): name for name in blank}
    known: dict[str, Any] = {}
    others = {}
    for key, raw in data.items():
        if (name := spelt.get(key) or spelt.get(fold(key))) is None:
            others[key] = raw
        elif name in known:
            raise BadInput(f"{quoted(key)} is given twice.")
        else:
            known[name] = _value(name, blank[name], raw)
    for key, raw in others.items():
        if isinstance(raw, Mapping) or (isinstance(raw, list) and any(isinstance(x, Mapping) for x in raw)):
            raise unknown("table", key, spelt)
    return kind(**known, values=read_values(others))  # type: ignore[call-arg]


def _value(name: str, usual: Any, raw: Any) -> Any:
    if name in _TABLES:
        kind, called, most = _TABLES[name]
        listed = enumerate(_list(name, raw, most), 1)
        return tuple(_within(_place(called, number, item), kind, item) for number, item in listed)
    if usual is None:
        if isinstance(raw, str):
            raise BadInput(f'{name} has parts: write {name}.text = "…" and {name}.to = "…".')
        return _within(name, Step, raw)
    if name == "cast":
        return tuple(_list(name, raw, MAX_ENTRIES))
    if isinstance(usual, tuple):
        words = _list(name, [raw] if isinstance(raw, str) else raw, MAX_ENTRIES)
        if not all(isinstance(word, str) for word in words):
            raise BadInput(f"{name} must be text in quotes, or a list of such.")
        return tuple(words)
    if isinstance(usual, Mapping) or (name == "variant" and not isinstance(raw, str)):
        if not isinstance(raw, Mapping):
            raise BadInput(f"{name} must be a table.")
        return dict(raw)
    if type(raw) is not type(usual) or (isinstance(raw, int) and abs(raw) > _LONGEST_NUMBER):
        raise BadInput(f"{_key(name)} must be {_KINDS[type(usual)]}.")
    return raw


def _list(name: str, raw: object, most: int) -> list[Any]:
    if not isinstance(raw, list | tuple):
        raise BadInput(f"{name} must be a list{', each with [[double brackets]]' * (name in _TABLES)}.")
    if len(raw) > most:
        raise BadInput(f"{name} lists at most {most}, not {len(raw):,}.")
    return list(raw)


def _place(called: str, number: int, item: object) -> str:
    name = item.get("id") or item.get("name") if isinstance(item, Mapping) else None
    return f"{called} {quoted(name) if isinstance(name, str) else number}"


def _within(place: str, kind: type[T], data: object) -> T:
    try:
        return _read(kind, data)
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


def _data(node: Any) -> Any:
    if isinstance(node, tuple):
        return list(map(_data, node))
    if not is_dataclass(node):
        return node
    held: Any = node
    given = {
        _key(name): value
        for name, usual in _blank(type(node)).items()
        if (value := getattr(node, name)) != usual
    }
    leading = {key: given[key] for key in _LEADING if key in given}
    return {key: _data(value) for key, value in (leading | given | dict(held.values)).items()}


def _written(data: Mapping[str, Any], path: str) -> list[str]:
    """Laid out as a person would write it: `success.to`, and a heading for each passage and choice."""
    tables = {key: value for key, value in data.items() if key in _TABLES}
    lines = [line for key, value in data.items() if key not in tables for line in _lines("", key, value)]
    for key, items in tables.items():
        for item in items:
            lines += ["", f"[[{path}{key}]]", *_written(item, f"{path}{key}.")]
    return lines


def _lines(prefix: str, key: str, value: Any) -> list[str]:
    name = prefix + tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
    if isinstance(value, Mapping) and value:
        return [line for inner, each in value.items() for line in _lines(f"{name}.", inner, each)]
    return [f"{name} = {_literal(value)}"]


def _literal(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, Mapping):
        pairs = (
            f"{tomli_w.dumps({key: 0}).removesuffix('0' + chr(10))}{_literal(each)}"
            for key, each in value.items()
        )
        return f"{{ {', '.join(pairs)} }}"
    # A string of several lines would lose its carriage returns.
    long = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({"x": value}, multiline_strings=long)[4:-1]
