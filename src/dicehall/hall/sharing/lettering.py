"""Set anybody's text in a picture, within a width, in whichever of the machine's fonts has its letters.

Pillow draws with one font at a time, and the one that it brings has little more than English.
"""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from PIL import ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

from dicehall.text import one_line

# Those of Linux, then Windows, then macOS. Pillow looks for each in the system's folders.
_REGULAR = (
    "NotoSans-Regular.ttf",
    "LiberationSans-Regular.ttf",
    "segoeui.ttf",
    "Arial.ttf",
    "DejaVuSans.ttf",
)
_BOLD = (
    "NotoSans-Bold.ttf",
    "LiberationSans-Bold.ttf",
    "segoeuib.ttf",
    "Arial Bold.ttf",
    "DejaVuSans-Bold.ttf",
)
_OTHER_SCRIPTS = (
    *("NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "FreeSerif.ttf", "unifont.otf"),
    *(f"NotoSans{script}-Regular.ttf" for script in ("Arabic", "Hebrew", "Devanagari", "Bengali", "Thai")),
    *("msyh.ttc", "malgun.ttf", "Nirmala.ttc", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"),
    "Arial Unicode.ttf",
)
_PILLOWS_OWN = ""
_NO_LETTER = "\U0010ffff"
_LONGEST = 300
_MOST_ACCENTS = 2
_STAND_INS = {"…": "...", "·": "-", "×": "x", "’": "'", "–": "-", "—": "-", "ß": "ss"}


@dataclass(frozen=True)
class Type:
    """A size in pixels. Text that is too wide shrinks as far as `least`, and is then cut."""

    size: int
    bold: bool = False
    least: int = 0


@dataclass(frozen=True)
class Lettering:
    """One line, as runs of text with their fonts, from left to right."""

    runs: tuple[tuple[str, FreeTypeFont], ...]

    @property
    def width(self) -> float:
        return sum(font.getlength(text) for text, font in self.runs)

    def draw(self, pen: ImageDraw.ImageDraw, x: float, baseline: float, colour: tuple[int, ...]) -> None:
        for text, font in self.runs:
            pen.text((x, baseline), text, colour, font, anchor="ls")
            x += font.getlength(text)


def fitted(text: str, type_: Type, width: float) -> Lettering:
    letters, size = _letters(text), type_.size
    whole = _set(letters, size, type_.bold)
    if whole.width > width and type_.least:
        size = max(type_.least, int(size * width / whole.width) - 1)
        whole = _set(letters, size, type_.bold)
    kept = len(letters)
    while whole.width > width and kept:
        kept = min(kept - 1, int(kept * width / whole.width))
        whole = _set([*letters[:kept], "…"], size, type_.bold)
    return whole


def _letters(text: str) -> list[str]:
    """Each with its accents, but not so many that they climb out of the line."""
    letters: list[str] = []
    for char in one_line(text[: 4 * _LONGEST]):
        kind = unicodedata.category(char)
        if kind == "Cf" or "VARIATION SELECTOR" in unicodedata.name(char, ""):
            continue
        if not kind.startswith("M"):
            letters.append(char)
        elif letters and len(letters[-1]) <= _MOST_ACCENTS:
            letters[-1] += char
    return letters if len(letters) <= _LONGEST else [*letters[:_LONGEST], "…"]


def _set(letters: list[str], size: int, bold: bool) -> Lettering:
    drawn = [_drawn_as(letter, bold) for letter in letters]
    for place in range(1, len(drawn) - 1):
        # Words that are read from the right keep their order only within one run.
        if letters[place] == " " and drawn[place - 1][1] == drawn[place + 1][1]:
            drawn[place] = " ", drawn[place - 1][1]
    runs = groupby(drawn, key=lambda pair: pair[1])
    return Lettering(tuple(("".join(text for text, _ in run), _font(path, size)) for path, run in runs))


@lru_cache(4096)
def _drawn_as(letter: str, bold: bool) -> tuple[str, str]:
    """The letter and its font. One that no font has loses its accents, or else becomes a question mark."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(char))
    for text in (letter, _STAND_INS.get(letter, bare)):
        for path in _paths(bold):
            if text and all(_has(path, char) for char in text):
                return text, path
    return "?", _paths(bold)[0]


def _has(path: str, char: str) -> bool:
    font = _font(path, 24)
    return char == " " or bytes(font.getmask(char)) != bytes(font.getmask(_NO_LETTER))


@cache
def _paths(bold: bool) -> tuple[str, ...]:
    found = map(_installed, (*(_BOLD if bold else ()), *_REGULAR, *_OTHER_SCRIPTS))
    return (*filter(None, found), _PILLOWS_OWN)


@cache
def _installed(name: str) -> str | None:
    with suppress(OSError):
        return str(ImageFont.truetype(name).path)
    return None


@lru_cache(64)
def _font(path: str, size: int) -> FreeTypeFont:
    font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
    assert isinstance(font, FreeTypeFont)
    return font
