"""What a link's picture is drawn on: a game's colours and backdrop, at the size that previews use."""

import io
import math
import random
import threading
from abc import ABC, abstractmethod
from typing import TypeAlias

from PIL import Image, ImageColor, ImageDraw

from dicehall.engine.display.views import Backdrop
from dicehall.hall.catalogue import installed_info
from dicehall.hall.sharing.lettering import Type, fitted
from dicehall.hall.sharing.silhouettes import silhouette

WIDTH, HEIGHT = 1200, 630

Colour: TypeAlias = tuple[int, ...]
Box: TypeAlias = tuple[float, float, float, float]

SMOOTHING = 2
MARGIN, GAP, PAD = 48, 24, 22
_NIGHT, INK, SOFT = (11, 14, 19), (240, 242, 246), (176, 184, 197)

_drawing = threading.Lock()
"""The fonts are shared, and FreeType lets one thread use a font at a time."""


def mixed(colour: Colour, share: float, ground: Colour = _NIGHT) -> Colour:
    return tuple(round(a * share + b * (1 - share)) for a, b in zip(colour, ground, strict=True))


def fine(*lengths: float) -> list[float]:
    return [length * SMOOTHING for length in lengths]


class Canvas(ABC):
    """Lengths are pixels of the finished picture. It is drawn larger, since Pillow smooths no edge."""

    def __init__(self, game: str) -> None:
        self.game = installed_info(game)
        self.accent: Colour = ImageColor.getrgb(self.game.look.accent_dark)
        self.deep: Colour = ImageColor.getrgb(self.game.look.accent)
        fade = Image.linear_gradient("L").resize((1, HEIGHT * SMOOTHING))
        high, low = (Image.new("RGB", fade.size, mixed(self.deep, share)) for share in (0.5, 0.1))
        size = (WIDTH * SMOOTHING, HEIGHT * SMOOTHING)
        self.image = Image.composite(low, high, fade).resize(size, Image.Resampling.NEAREST)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    @abstractmethod
    def draw(self) -> None: ...

    def png(self) -> bytes:
        with _drawing:
            self._backdrop()
            self.draw()
        file = io.BytesIO()
        self.image.reduce(SMOOTHING).save(file, "PNG", compress_level=4)
        return file.getvalue()

    def _text(
        self, text: str, x: float, y: float, type_: Type, room: float, colour: Colour, align: float = 0
    ) -> float:
        """`y` is the baseline, and `align` the share of it that lies left of `x`. Gives its width."""
        large = Type(type_.size * SMOOTHING, type_.bold, type_.least * SMOOTHING)
        line = fitted(text, large, room * SMOOTHING)
        line.draw(self.pen, x * SMOOTHING - align * line.width, y * SMOOTHING, colour)
        return line.width / SMOOTHING

    def _art(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        drawing = self.game.art.get(name) or self.game.art[self.game.look.emblem]
        if stencil := silhouette(drawing, int(size * SMOOTHING)):
            self.image.paste(colour, (int(x * SMOOTHING), int(y * SMOOTHING)), stencil)

    def _box(self, box: Box, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        self.pen.rounded_rectangle(fine(*box), radius * SMOOTHING, fill, edge, 2 * SMOOTHING)

    def _backdrop(self) -> None:
        pen, faint, scatter = self.pen, (*self.accent, 16), random.Random(0).uniform
        match self.game.look.backdrop:
            case Backdrop.RADAR:
                for radius in range(110, 1300, 90):
                    pen.circle(fine(WIDTH - 123, 105), radius * SMOOTHING, None, faint, 4)
            case Backdrop.HEXES:
                for column in range(20):
                    for row in range(10):
                        x, y = fine(column * 66, (row + column % 2 / 2) * 44 * math.sqrt(3))
                        pen.regular_polygon((x, y, 44 * SMOOTHING), 6, outline=faint)
            case Backdrop.STARS:
                for _ in range(160):
                    at = fine(scatter(0, WIDTH), scatter(0, HEIGHT))
                    pen.circle(at, scatter(1, 3), (*INK, int(scatter(30, 130))))
            case Backdrop.SKY:
                for _ in range(14):
                    x, y = scatter(-100, WIDTH), scatter(0, HEIGHT)
                    self._box((x, y, x + scatter(160, 380), y + 30), 15, (*self.accent, 10))
            case Backdrop.PAPER:
                for y in range(36, HEIGHT, 38):
                    pen.line(fine(0, y, WIDTH, y), faint, 2)

    def _brand(self, right: float, baseline: float) -> None:
        left = right - self._text("Dicehall", right, baseline, Type(24, True), 200, INK, align=1) - 36
        self._box((left, baseline - 22, left + 26, baseline + 4), 6, self.accent)
        for x, y in ((7, 7), (19, 7), (13, 13), (7, 19), (19, 19)):
            self.pen.circle(fine(left + x, baseline - 22 + y), 2.4 * SMOOTHING, _NIGHT)
