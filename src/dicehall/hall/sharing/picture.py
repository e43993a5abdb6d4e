"""Draw a game's result as a picture of the size that link previews use."""

import math

from dicehall.caches import remembered
from dicehall.hall.sharing.canvas import (
    GAP,
    INK,
    MARGIN,
    PAD,
    SMOOTHING,
    SOFT,
    WIDTH,
    Box,
    Canvas,
    Colour,
    fine,
    mixed,
)
from dicehall.hall.sharing.lettering import Type
from dicehall.hall.sharing.results import Force, GameResult, Unit

_SIDES = ((125, 184, 255), (255, 146, 133))
_MOST_UNITS = 14


@remembered(16, len)
def result_picture(result: GameResult) -> bytes:
    """A PNG."""
    return _Picture(result).png()


class _Picture(Canvas):
    def __init__(self, result: GameResult) -> None:
        super().__init__(result.game)
        self.result = result

    def draw(self) -> None:
        result, right = self.result, WIDTH - MARGIN
        self._art("", right - 150, 30, 150, self.accent)
        about = " · ".join((self.game.title, result.length, *result.marks))
        self._text(about, MARGIN, 62, Type(25, True, 20), 930, self.accent)
        self._text(result.headline, MARGIN, 134, Type(66, True, 36), 930, INK)
        self._text(result.how, MARGIN, 178, Type(27, least=20), 930, SOFT)
        charted = all(force.course[2:] for force in result.forces) and len(result.forces) == 2
        bottom, count = 452 if charted else 560, len(result.forces)
        for place, force in enumerate(result.forces):
            width = (right - MARGIN - GAP * (count - 1)) / count
            left = MARGIN + place * (width + GAP)
            self._force(force, (left, 206, left + width, bottom))
        if charted:
            self._course((MARGIN, 474, right, 560))
        if result.title not in (self.game.title, result.headline):
            self._text(result.title, MARGIN, 603, Type(22), 900, SOFT)
        self._brand(right, 603)

    def _force(self, force: Force, box: Box) -> None:
        left, top, right, bottom = box
        won, colour = force.side == self.result.winner, _SIDES[force.side]
        self._box(box, 16, mixed(colour, 0.13 if won else 0.05), colour if won else mixed(colour, 0.22))
        left, right = left + PAD, right - PAD
        taken = self._text(force.standing, right, top + 42, Type(21), 160, SOFT, align=1)
        self._text(force.name, left, top + 44, Type(32, True, 22), right - left - taken - 16, colour)
        if force.players:
            self._text(f"Played by {force.players}", left, top + 72, Type(19), right - left, SOFT)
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
        self._art(unit.art, middle - size / 2, top, size, mixed(colour, 0.3) if unit.out else colour)
        if unit.out:
            reach, y = size * 0.3, top + size / 2
            for way in (reach, -reach):
                self.pen.line(fine(middle - way, y - reach, middle + way, y + reach), SOFT, int(size / 10))
        half, y = min(right - left - 14, 130) / 2, top + size + 4
        self._box((middle - half, y, middle + half, y + 5), 2, (*INK, 36))
        if unit.left:
            self._box((middle - half, y, middle - half + max(5, 2 * half * unit.left), y + 5), 2, colour)
        ink, type_ = SOFT if unit.out else INK, Type(label, least=label - 3)
        self._text(unit.name, middle, y + 8 + label, type_, right - left - 6, ink, align=0.5)

    def _course(self, box: Box) -> None:
        left, top, right, bottom = box
        self._text("Strength", left, top + 38, Type(19, True), 120, INK)
        self._text("start to end", left, top + 62, Type(19), 120, SOFT)
        left, right = left + 132, right - 6
        for y in (top, bottom):
            self.pen.line(fine(left, y, right, y), (*INK, 40), SMOOTHING)
        for force in sorted(self.result.forces, key=lambda force: force.side == self.result.winner):
            colour, stride = _SIDES[force.side], (right - left) / (len(force.course) - 1)
            points = [
                (left + n * stride, bottom - share * (bottom - top)) for n, share in enumerate(force.course)
            ]
            line = fine(*(length for point in points for length in point))
            self.pen.polygon([*line, *fine(right, bottom, left, bottom)], (*colour, 30))
            self.pen.line(line, colour, 3 * SMOOTHING, "curve")
            self.pen.circle(line[-2:], 6 * SMOOTHING, colour)
