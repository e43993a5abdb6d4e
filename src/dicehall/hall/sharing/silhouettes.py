"""A game's art as a stencil for a picture, since Pillow reads no SVG.

It knows the paths and plain shapes that art in one colour is made of.
"""

import cmath
import math
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring
from PIL import Image, ImageChops, ImageDraw

from dicehall.caches import remembered

Outline = list[complex]

_SMOOTHING = 3
_PIECES = 14
_NUMBER = r"[-+]?(?:\d*\.\d+|\d+\.?)(?:[eE][-+]?\d+)?"
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7}


@remembered(8, lambda stencil: stencil.width * stencil.height if stencil else 100)
def silhouette(svg: str, size: int) -> Image.Image | None:
    """A square mask, or None for a drawing that is beyond it."""
    try:
        root = fromstring(svg)
        left, top, width, height = _numbers(root.attrib["viewBox"])
        side = size * _SMOOTHING
        scale, stencil = side / max(width, height), Image.new("L", (side, side))
        for tag, style in _shapes(root, {}):
            outlines = [[(p - complex(left, top)) * scale for p in one] for one in _outlines(tag, style)]
            shape = _painted(outlines, style, side, scale)
            stencil.paste(
                255, mask=shape.point([int(n * float(style.get("opacity", 1))) for n in range(256)])
            )
    except (ParseError, KeyError, ValueError, IndexError, ZeroDivisionError):
        return None
    return stencil.reduce(_SMOOTHING)


def _numbers(text: str) -> list[float]:
    return list(map(float, re.findall(_NUMBER, text)))


def _shapes(element: Element, inherited: Mapping[str, str]) -> Iterator[tuple[str, Mapping[str, str]]]:
    tag, style = element.tag.rpartition("}")[2], {**inherited, **element.attrib}
    if tag in ("svg", "g"):
        for child in element:
            yield from _shapes(child, style)
    elif tag not in ("title", "desc"):
        yield tag, style


def _outlines(tag: str, style: Mapping[str, str]) -> list[Outline]:
    if tag == "path":
        outlines = traced(style["d"])
    elif tag in ("circle", "ellipse"):
        x, y = (float(style.get(name, 0)) for name in ("cx", "cy"))
        rx, ry = (float(style.get(name) or style["r"]) for name in ("rx", "ry"))
        outlines = traced(f"M{x - rx} {y}a{rx} {ry} 0 1 0 {2 * rx} 0 {rx} {ry} 0 1 0 {-2 * rx} 0z")
    elif tag in ("polygon", "polyline"):
        outlines = traced(f"M{style['points']}{'z' if tag == 'polygon' else ''}")
    elif tag == "line":
        outlines = traced("M" + " ".join(style.get(name, "0") for name in ("x1", "y1", "x2", "y2")))
    elif tag == "rect":
        x, y, width, height = (float(style.get(name, 0)) for name in ("x", "y", "width", "height"))
        outlines = traced(f"M{x} {y}h{width}v{height}h{-width}z")
    else:
        raise ValueError(tag)
    for name, values in reversed(re.findall(r"(\w+)\(([^)]*)\)", style.get("transform", ""))):
        outlines = [[_moved(point, name, *_numbers(values)) for point in one] for one in outlines]
    return outlines


def _moved(point: complex, how: str, *by: float) -> complex:
    if how == "translate":
        return point + complex(*by)
    if how == "scale":
        return complex(point.real * by[0], point.imag * by[-1])
    if how == "rotate":
        return complex(*by[1:]) + (point - complex(*by[1:])) * cmath.rect(1, math.radians(by[0]))
    raise ValueError(how)


def _painted(outlines: list[Outline], style: Mapping[str, str], side: int, scale: float) -> Image.Image:
    shape = Image.new("L", (side, side))
    merge = ImageChops.difference if style.get("fill-rule") == "evenodd" else ImageChops.lighter
    lines = [[(point.real, point.imag) for point in outline] for outline in outlines if outline[1:]]
    for line in lines if style.get("fill") != "none" else ():
        part = Image.new("L", shape.size)
        ImageDraw.Draw(part).polygon(line, 255)
        shape = merge(shape, part)
    pen, width = ImageDraw.Draw(shape), float(style.get("stroke-width", 1)) * scale
    for line in lines if style.get("stroke", "none") != "none" else ():
        pen.line(line, 255, max(1, round(width)))
        for point in line:
            pen.circle(point, max(0, width / 2 - 0.5), 255)
    return shape


def traced(path: str) -> list[Outline]:
    """The points along each part of an SVG path."""
    outlines: list[Outline] = []
    here = control = 0j
    for letter, values in _commands(path):
        kind, origin = letter.lower(), here if letter.islower() else 0j
        points = [origin + complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        if kind == "m":
            outlines.append([])
        if kind == "z":
            points = outlines[-1][:1]
        elif kind == "h":
            points = [complex(origin.real + values[0], here.imag)]
        elif kind == "v":
            points = [complex(here.real, origin.imag + values[0])]
        elif kind == "a":
            points = _arc(here, origin + complex(*values[5:]), *values[:5])
        elif kind in "st":
            points = [2 * here - control, *points]
        control = points[-2] if kind in "csqt" else points[-1]
        if kind in "csqt":
            points = [_along([here, *points], n / _PIECES) for n in range(1, _PIECES + 1)]
        outlines[-1] += points
        here = points[-1]
    return outlines


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    for letter, text in re.findall(r"([a-df-zA-DF-Z])([^a-df-zA-DF-Z]*)", path):
        if letter in "zZ":
            yield letter, []
            continue
        values, each = _numbers(text), _ARGUMENTS[letter.lower()]
        if len(values) % each:
            raise ValueError(text)
        for first in range(0, len(values), each):
            yield {"m": "l", "M": "L"}.get(letter, letter) if first else letter, values[first : first + each]


def _along(points: list[complex], share: float) -> complex:
    while points[1:]:
        points = [a + (b - a) * share for a, b in pairwise(points)]
    return points[0]


def _arc(start: complex, end: complex, *shape: float) -> Outline:
    """It is worked out on the unit circle, and stretched back."""
    across, down, tilt, large, sweep = shape
    turn = cmath.rect(1, math.radians(tilt))
    half = (end - start) / 2 / turn
    half = complex(half.real / across, half.imag / down)
    centre = half * 1j * math.sqrt(max(0, 1 / abs(half) ** 2 - 1)) * (1 if large != sweep else -1)
    angle = cmath.phase((half - centre) / (-half - centre)) % math.tau - (0 if sweep else math.tau)
    points = (centre - (half + centre) * cmath.rect(1, angle * n / _PIECES) for n in range(1, _PIECES + 1))
    return [(start + end) / 2 + complex(p.real * across, p.imag * down) * turn for p in points]
