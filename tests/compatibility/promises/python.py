"""What the promised modules offer, by the way there (`Hall.odds.matchup`) and not by where it is defined."""

import dataclasses
import importlib
import inspect
import tempfile
import types
import typing
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cached_property

from dicehall import api
from dicehall.hall.odds.answers import Odds
from dicehall.kit import Game

# The way stops at these, which have promises of their own. The list is part of how promises are spelt,
# so it never changes.
_LANDMARKS = (
    *("Advice", "Answer", "Chair", "Event", "Field", "Hall", "Option", "Outcome", "Player", "Prompt"),
    *("Report", "Setup", "Snapshot", "Summary", "View"),
)
_KIT = ("kit", "kit.testing")
_PLAIN = (bool, int, float, str, bytes, type(None))


def names():
    """`dicehall.api`, and all that can be reached from it."""
    yield from _module(api, within=())
    with tempfile.TemporaryDirectory() as home:
        hall = api.Hall(home)
        chair = hall.chair(hall.start(api.make_setup("risus-mechs"), seed=1).id)
        hall.database.close()
    for name, made in {"Hall": hall, "Chair": chair}.items():
        yield from ((f"{name}.{key}", "is there") for key in vars(made) if not key.startswith("_"))


def kit():
    """What a game is written and tested with. A class that the kit does not name is not promised."""
    for name in _KIT:
        offered = _module(importlib.import_module(f"dicehall.{name}"), within=None)
        yield from ((f"{name}.{subject}", fact) for subject, fact in offered)


def _module(module, within):
    """`within` are the classes on the way here, or None to follow no way into a class."""
    exported = {name: getattr(module, name) for name in getattr(module, "__all__", ())}
    for name, value in exported.items():
        yield name, "is there"
        if inspect.isclass(value):
            yield from _class(name, value, exported, within)
        elif inspect.ismodule(value):
            yield from ((f"{name}.{subject}", fact) for subject, fact in _module(value, within))
        elif inspect.isroutine(value):
            yield from _function(name, value, within)
        else:
            yield from _constant(name, value)


def _class(name, kind, exported, within):
    bases = [base for base, value in exported.items() if any(value is one for one in kind.__mro__[1:])]
    yield from ((name, f"is a {base}") for base in bases)
    yield from ((name, f"needs {method}") for method in getattr(kind, "__abstractmethods__", ()))
    if inspect.isabstract(kind) and not dataclasses.is_dataclass(kind):
        yield from ((name, f"needs {setting}") for setting in _hints(kind) if not hasattr(kind, setting))
    # Only a hall makes chairs.
    if dataclasses.is_dataclass(kind) or kind is api.Hall or (within is None and _is_ours(kind.__init__)):
        yield from _arguments(name, kind)
    yield from _members(name, kind, None if within is None else (kind,))


def _constant(path, value):
    if isinstance(value, _PLAIN):
        yield path, f"equals {_literal(value)}"
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _constant(f"{path}.{field.name}", getattr(value, field.name))


def _literal(value):
    return repr(value.value if isinstance(value, Enum) else value)


def _members(path, kind, within):
    if issubclass(kind, Enum):
        yield from ((f"{path}.{member.name}", f"equals {member.value!r}") for member in kind)
    hints = _hints(kind)
    own = {name for base in kind.__mro__ if _is_ours(base) for name in vars(base)}
    for name in sorted(own | set(hints)):
        member, place = inspect.getattr_static(kind, name, None), f"{path}.{name}"
        if name.startswith("_"):
            continue
        yield place, "is there"
        if name in hints:
            yield from _value(place, hints[name], within)
        elif isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield from _value(place, _hints(getter).get("return"), within)
        elif inspect.isroutine(member):
            yield from _function(place, getattr(kind, name), within)


def _function(path, function, within):
    yield from _arguments(path, function)
    yield from _value(f"{path}()", _hints(function).get("return"), within)


def _arguments(path, function):
    yield f"{path}()", "can be called"
    arguments = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for place, one in enumerate(arguments, 1):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{path}()", f"takes any {one.kind.description} arguments"
            continue
        if one.kind is not one.POSITIONAL_ONLY:
            yield f"{path}()", f"takes {one.name}="
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{path}()", f"takes {one.name} as argument {place}"
        if one.default is one.empty:
            yield f"{path}()", f"needs {one.name}"
        elif isinstance(one.default, _PLAIN):
            yield f"{path}()", f"has {one.name}={_literal(one.default)} by default"


def _value(path, hint, within):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        for part in parts:
            yield from _value(path, part, within)
    elif inspect.isclass(origin) and issubclass(origin, Iterable):
        for part in parts[-1:] if issubclass(origin, Mapping) else parts:
            yield from _value(f"{path}[]", part, within)
    elif hint in _PLAIN[:-1]:
        yield path, f"gives {hint.__name__}"
    elif landmark := next((name for name in _LANDMARKS if getattr(api, name, ...) is hint), None):
        yield path, f"gives {landmark}"
    elif within is not None and inspect.isclass(hint) and _is_ours(hint) and hint not in within:
        yield from _members(path, hint, (*within, hint))


def _hints(thing):
    # The hall imports its odds only when they are asked for, and a career cannot import its game.
    return typing.get_type_hints(thing, localns={kind.__name__: kind for kind in (Odds, Game)})


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("dicehall.")
