"""Change who is in a set-up. A force is one of its sides or, in a scene, its cast."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace

from dicehall.engine.play.setup import MAX_NAME, Entrant, Setup, Side
from dicehall.engine.play.shelf import unpinned
from dicehall.hall.catalogue import game_info
from dicehall.text import one_line, shortened


def forces(setup: Setup) -> tuple[Side, ...]:
    return setup.sides or (Side(setup.cast),)


def with_forces(setup: Setup, sides: tuple[Side, ...]) -> Setup:
    return replace(setup, sides=sides) if setup.sides else replace(setup, cast=sides[0].units)


def with_units(setup: Setup, force: int, units: Sequence[Entrant]) -> Setup:
    sides = (
        replace(side, units=tuple(units)) if n == force else side for n, side in enumerate(forces(setup))
    )
    return with_forces(setup, tuple(sides))


def with_added(setup: Setup, force: int, added: Sequence[Entrant]) -> Setup:
    """Where a side is one unit, the newcomer takes its place."""
    staying = () if added and is_one_a_side(setup.game) else forces(setup)[force].units
    return with_units(setup, force, (*staying, *added))


def with_replaced(setup: Setup, force: int, place: int, unit: Entrant) -> Setup:
    units = forces(setup)[force].units
    return with_units(setup, force, (*units[:place], unit, *units[place + 1 :]))


def without(setup: Setup, force: int, places: Container[int]) -> Setup:
    return with_units(setup, force, [u for n, u in enumerate(forces(setup)[force].units) if n not in places])


def is_one_a_side(game: str) -> bool:
    info = game_info(game)
    return info.has_sides and info.most_units == 1


def retitled(setup: Setup) -> Setup:
    """A fight named for its units, without its scenario's story. A scene keeps both."""
    if not setup.sides:
        return setup
    titles = [
        ", ".join(map(_in_a_title, s.units[:2])) + (" and others" if s.units[2:] else "") for s in setup.sides
    ]
    title = " against ".join(title or "nobody" for title in titles)
    return replace(setup, title=shortened(title, 2 * MAX_NAME), story="")


def _in_a_title(unit: Entrant) -> str:
    """Of a sheet on one line, only its first words: the rest may be hidden, and a title is public."""
    words = label(unit)
    return re.split(r":|\s*[(\[]", words)[0] or words if re.search(r"[)\]],", words) else words


def label(unit: Entrant) -> str:
    """What to call a unit before its game has read it."""
    return shortened(
        one_line(unit.name or unpinned(unit.unit) or unit.sheet.strip().partition("\n")[0]), MAX_NAME
    )


def label_with_crew(unit: Entrant) -> str:
    return f"{label(unit)}:{unit.crew}" if unit.crew else label(unit)


def roll_call(units: Sequence[Entrant]) -> str:
    return ", ".join(map(label_with_crew, units))
