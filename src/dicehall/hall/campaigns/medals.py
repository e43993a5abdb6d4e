"""A medal as coloured polygons, which a page draws as SVG and a picture as pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from dicehall.engine.display.views import Medal, MedalShape

WIDTH, HEIGHT = 60, 104

Point: TypeAlias = tuple[float, float]

_X, _Y = WIDTH / 2, 76
_LEFT, _RIGHT, _FOLD, _RING = 12, 48, 34, 48
_LIGHT = math.radians(-40)


@dataclass(frozen=True)
class Patch:
    points: tuple[Point, ...]
    colour: str


def patches(medal: Medal) -> Iterator[Patch]:
    """Back to front."""
    metal, stripes = medal.metal, medal.ribbon or (_shaded(medal.metal, -0.4),)
    dark, enamel = _shaded(metal, -0.5), stripes[0]
    yield Patch(_round((4.5,), 12, y=_RING + 2), dark)
    yield from _ribbon(stripes, dark)
    yield Patch(((_LEFT - 2, 0), (_RIGHT + 2, 0), (_RIGHT + 2, 4), (_LEFT - 2, 4)), metal)
    outline = _OUTLINES[medal.shape]
    yield Patch(_scaled(outline, 1.06), dark)
    yield from _facets(outline, metal)
    if medal.shape is MedalShape.SHIELD:
        yield Patch(_scaled(outline, 0.74), enamel)
    elif medal.shape in (MedalShape.DISC, MedalShape.COG):
        yield Patch(_round((18,), 28), _shaded(metal, -0.25))
        yield from (Patch(_leaf(side * turn), _shaded(metal, 0.4)) for side in (-1, 1) for turn in _LEAVES)
    else:
        yield Patch(_round((8.5,), 20), dark)
        yield Patch(_round((7.3,), 20), enamel)
    size = 10 if medal.shape in (MedalShape.DISC, MedalShape.COG, MedalShape.SHIELD) else 5.6
    yield from _facets(_round((size, size * 0.42), 5), _shaded(metal, 0.2))


def _ribbon(stripes: tuple[str, ...], edge: str) -> Iterator[Patch]:
    def band(start: float, end: float, margin: float = 0) -> tuple[Point, ...]:
        left, right = _LEFT + start * (_RIGHT - _LEFT) - margin, _LEFT + end * (_RIGHT - _LEFT) + margin
        gathered = [(_X + (x - _X) * 0.3, _RING + margin) for x in (right, left)]
        return ((left, 2), (right, 2), (right, _FOLD), *gathered, (left, _FOLD))

    yield Patch(band(0, 1, 0.6), edge)
    # Each runs on under the next, so that no seam shows.
    yield from (Patch(band(place / len(stripes), 1), colour) for place, colour in enumerate(stripes))


def _facets(outline: tuple[Point, ...], metal: str) -> Iterator[Patch]:
    """Each edge slopes up to the middle, and is as bright as it faces the light."""
    yield Patch(outline, metal)
    for a, b in zip(outline, (*outline[1:], outline[0]), strict=True):
        facing = math.atan2(b[1] - a[1], b[0] - a[0])
        yield Patch((a, b, (_X, _Y)), _shaded(metal, 0.34 * math.cos(facing - _LIGHT)))


def _shaded(colour: str, by: float) -> str:
    """Toward white or, below 0, toward black."""
    parts = (part + abs(by) * (255 * (by > 0) - part) for part in bytes.fromhex(colour[1:]))
    return f"#{bytes(map(round, parts)).hex()}"


def _at(degrees: float, radius: float, y: float = _Y) -> Point:
    """Clockwise from the top."""
    return _X + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def _round(radii: tuple[float, ...], times: int, y: float = _Y) -> tuple[Point, ...]:
    return tuple(_at(360 * n / times / len(radii), radius, y) for n, radius in enumerate(radii * times))


def _arms(*corners: tuple[float, float]) -> tuple[Point, ...]:
    return tuple(
        _at(quarter + degrees, radius) for quarter in range(0, 360, 90) for degrees, radius in corners
    )


def _leaf(degrees: float) -> tuple[Point, ...]:
    return _at(degrees - 11, 14.5), _at(degrees, 16.6), _at(degrees + 11, 14.5), _at(degrees, 12.4)


def _scaled(outline: tuple[Point, ...], by: float) -> tuple[Point, ...]:
    return tuple((_X + (x - _X) * by, _Y + (y - _Y) * by) for x, y in outline)


_LEAVES = range(48, 180, 24)
_SHIELD = ((0, -23), (20, -19), (20, 3), (13, 17), (0, 25), (-13, 17), (-20, 3), (-20, -19))
_OUTLINES = {
    MedalShape.DISC: _round((23,), 32),
    MedalShape.CROSS: _arms((-26, 26), (0, 23.4), (26, 26), (45, 6)),
    MedalShape.MALTESE: _arms((-27, 27), (0, 16), (27, 27), (45, 5)),
    MedalShape.STAR: _round((26, 11), 5),
    MedalShape.SUNBURST: _round((25, 13, 20, 13), 8),
    MedalShape.SHIELD: tuple((_X + x, _Y + y) for x, y in _SHIELD),
    MedalShape.COG: _round((24.5, 20, 20, 24.5), 10),
}
