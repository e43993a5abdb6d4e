"""Draw a game's result as a picture of the size that link previews use."""

import io
import math
import random
import threading
from typing import TypeAlias

from PIL import Image, ImageColor, ImageDraw

from dicehall.caches import remembered
from dicehall.engine.display.views import Backdrop
from dicehall.hall.catalogue import installed_info
from dicehall.hall.sharing.lettering import Type, fitted
from dicehall.hall.sharing.results import Force, GameResult, Unit
from dicehall.hall.sharing.silhouettes import silhouette

WIDTH, HEIGHT = 1200, 630

Colour: TypeAlias = tuple[int, ...]
Box: TypeAlias = tuple[float, float, float, float]

_SMOOTHING = 2
_MARGIN, _GAP, _PAD = 48, 24, 22
_NIGHT, _INK, _SOFT = (11, 14, 19), (240, 242, 246), (176, 184, 197)
_SIDES = ((125, 184, 255), (255, 146, 133))
_MOST_UNITS = 14

_drawing = threading.Lock()
"""The fonts are shared, and FreeType lets one thread use a font at a time."""


@remembered(16, len)
def result_picture(result: GameResult) -> bytes:
    """A PNG."""
    with _drawing:
        image = _Picture(result).drawn()
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()


def _mixed(colour: Colour, share: float, ground: Colour = _NIGHT) -> Colour:
    return tuple(round(a * share + b * (1 - share)) for a, b in zip(colour, ground, strict=True))


def _fine(*lengths: float) -> list[float]:
    return [length * _SMOOTHING for length in lengths]


class _Picture:
    """Lengths are pixels of the finished picture. It is drawn larger, since Pillow smooths no edge."""

    def __init__(self, result: GameResult) -> None:
        self.result, self.game = result, installed_info(result.game)
        self.accent: Colour = ImageColor.getrgb(self.game.look.accent_dark)
        self.deep: Colour = ImageColor.getrgb(self.game.look.accent)
        fade = Image.linear_gradient("L").resize((1, HEIGHT * _SMOOTHING))
        high, low = (Image.new("RGB", fade.size, _mixed(self.deep, share)) for share in (0.5, 0.1))
        size = (WIDTH * _SMOOTHING, HEIGHT * _SMOOTHING)
        self.image = Image.composite(low, high, fade).resize(size, Image.Resampling.NEAREST)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def drawn(self) -> Image.Image:
        result, right = self.result, WIDTH - _MARGIN
        self._backdrop()
        self._art("", right - 150, 30, 150, self.accent)
        about = " · ".join((self.game.title, result.length, *result.marks))
        self._text(about, _MARGIN, 62, Type(25, True, 20), 930, self.accent)
        self._text(result.headline, _MARGIN, 134, Type(66, True, 36), 930, _INK)
        self._text(result.how, _MARGIN, 178, Type(27, least=20), 930, _SOFT)
        charted = all(force.course[2:] for force in result.forces) and len(result.forces) == 2
        bottom, count = 452 if charted else 560, len(result.forces)
        for place, force in enumerate(result.forces):
            width = (right - _MARGIN - _GAP * (count - 1)) / count
            left = _MARGIN + place * (width + _GAP)
            self._force(force, (left, 206, left + width, bottom))
        if charted:
            self._course((_MARGIN, 474, right, 560))
        if result.title not in (self.game.title, result.headline):
            self._text(result.title, _MARGIN, 603, Type(22), 900, _SOFT)
        self._brand(right, 603)
        return self.image.reduce(_SMOOTHING)

    def _text(
        self, text: str, x: float, y: float, type_: Type, room: float, colour: Colour, align: float = 0
    ) -> float:
        """`y` is the baseline, and `align` the share of it that lies left of `x`. Gives its width."""
        fine = Type(type_.size * _SMOOTHING, type_.bold, type_.least * _SMOOTHING)
        line = fitted(text, fine, room * _SMOOTHING)
        line.draw(self.pen, x * _SMOOTHING - align * line.width, y * _SMOOTHING, colour)
        return line.width / _SMOOTHING

    def _art(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        drawing = self.game.art.get(name) or self.game.art[self.game.look.emblem]
        if stencil := silhouette(drawing, int(size * _SMOOTHING)):
            self.image.paste(colour, (int(x * _SMOOTHING), int(y * _SMOOTHING)), stencil)

    def _box(self, box: Box, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        self.pen.rounded_rectangle(_fine(*box), radius * _SMOOTHING, fill, edge, 2 * _SMOOTHING)

    def _backdrop(self) -> None:
        pen, faint, scatter = self.pen, (*self.accent, 16), random.Random(0).uniform
        match self.game.look.backdrop:
            case Backdrop.RADAR:
                for radius in range(110, 1300, 90):
                    pen.circle(_fine(WIDTH - 123, 105), radius * _SMOOTHING, None, faint, 4)
            case Backdrop.HEXES:
                for column in range(20):
                    for row in range(10):
                        x, y = _fine(column * 66, (row + column % 2 / 2) * 44 * math.sqrt(3))
                        pen.regular_polygon((x, y, 44 * _SMOOTHING), 6, outline=faint)
            case Backdrop.STARS:
                for _ in range(160):
                    at = _fine(scatter(0, WIDTH), scatter(0, HEIGHT))
                    pen.circle(at, scatter(1, 3), (*_INK, int(scatter(30, 130))))
            case Backdrop.SKY:
                for _ in range(14):
                    x, y = scatter(-100, WIDTH), scatter(0, HEIGHT)
                    self._box((x, y, x + scatter(160, 380), y + 30), 15, (*self.accent, 10))
            case Backdrop.PAPER:
                for y in range(36, HEIGHT, 38):
                    pen.line(_fine(0, y, WIDTH, y), faint, 2)

    def _force(self, force: Force, box: Box) -> None:
        left, top, right, bottom = box
        won, colour = force.side == self.result.winner, _SIDES[force.side]
        self._box(box, 16, _mixed(colour, 0.13 if won else 0.05), colour if won else _mixed(colour, 0.22))
        left, right = left + _PAD, right - _PAD
        taken = self._text(force.standing, right, top + 42, Type(21), 160, _SOFT, align=1)
        self._text(force.name, left, top + 44, Type(32, True, 22), right - left - taken - 16, colour)
        if force.players:
            self._text(f"Played by {force.players}", left, top + 72, Type(19), right - left, _SOFT)
        self._units(force, (left, top + (86 if force.players else 64), right, bottom - 16))

    def _units(self, force: Force, box: Box) -> None:
        """Those still standing come first, in case there is no room for all."""
        left, top, right, bottom = box
        units = sorted(force.units, key=lambda unit: unit.out)[:_MOST_UNITS]
        rows = 1 if len(units) <= 5 else 2
        across = math.ceil(len(units) / rows)
        width, height = (right - left) / across, (bottom - top) / rows
        for place, unit in enumerate(units):
            x, y = left + place % across * width, top + place // across * height
            self._unit(unit, _SIDES[force.side], (x, y, x + width, y + height), small=rows > 1)

    def _unit(self, unit: Unit, colour: Colour, box: Box, small: bool) -> None:
        left, top, right, bottom = box
        middle, label = (left + right) / 2, 13 if small else 19
        size = min(right - left - 12, bottom - top - label - 18, 170)
        top += (bottom - top - size - label - 18) / 2
        self._art(unit.art, middle - size / 2, top, size, _mixed(colour, 0.3) if unit.out else colour)
        if unit.out:
            reach, y = size * 0.3, top + size / 2
            for way in (reach, -reach):
                self.pen.line(_fine(middle - way, y - reach, middle + way, y + reach), _SOFT, int(size / 10))
        half, y = min(right - left - 14, 130) / 2, top + size + 4
        self._box((middle - half, y, middle + half, y + 5), 2, (*_INK, 36))
        if unit.left:
            self._box((middle - half, y, middle - half + max(5, 2 * half * unit.left), y + 5), 2, colour)
        ink, type_ = _SOFT if unit.out else _INK, Type(label, least=label - 3)
        self._text(unit.name, middle, y + 8 + label, type_, right - left - 6, ink, align=0.5)

    def _course(self, box: Box) -> None:
        left, top, right, bottom = box
        self._text("Strength", left, top + 38, Type(19, True), 120, _INK)
        self._text("start to end", left, top + 62, Type(19), 120, _SOFT)
        left, right = left + 132, right - 6
        for y in (top, bottom):
            self.pen.line(_fine(left, y, right, y), (*_INK, 40), _SMOOTHING)
        for force in sorted(self.result.forces, key=lambda force: force.side == self.result.winner):
            colour, stride = _SIDES[force.side], (right - left) / (len(force.course) - 1)
            points = [
                (left + n * stride, bottom - share * (bottom - top)) for n, share in enumerate(force.course)
            ]
            line = _fine(*(length for point in points for length in point))
            self.pen.polygon([*line, *_fine(right, bottom, left, bottom)], (*colour, 30))
            self.pen.line(line, colour, 3 * _SMOOTHING, "curve")
            self.pen.circle(line[-2:], 6 * _SMOOTHING, colour)

    def _brand(self, right: float, baseline: float) -> None:
        left = right - self._text("Dicehall", right, baseline, Type(24, True), 200, _INK, align=1) - 36
        self._box((left, baseline - 22, left + 26, baseline + 4), 6, self.accent)
        for x, y in ((7, 7), (19, 7), (13, 13), (7, 19), (19, 19)):
            self.pen.circle(_fine(left + x, baseline - 22 + y), 2.4 * _SMOOTHING, _NIGHT)
