"""Draw a career as a link's picture: its ending, its figures and its medals."""

import textwrap

from dicehall.caches import remembered
from dicehall.hall.campaigns import medals
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.sharing.canvas import INK, MARGIN, PAD, SOFT, WIDTH, Canvas, fine, mixed
from dicehall.hall.sharing.lettering import Type

_RIGHT = WIDTH - MARGIN
_MOST_FIGURES, _MOST_MEDALS, _MOST_KILLS = 4, 6, 15
_LONGEST_FIGURE = 32
_MEDAL_SCALE = 1.5


@remembered(16, len)
def career_picture(career: CareerRecord) -> bytes:
    """A PNG."""
    return _Picture(career).png()


class _Picture(Canvas):
    def __init__(self, career: CareerRecord) -> None:
        super().__init__(career.game)
        self.career, self.story = career, career.story

    def draw(self) -> None:
        story, ending = self.story, self.story.ending
        self._art("", _RIGHT - 130, 26, 130, self.accent)
        about = (
            self.game.title,
            story.kind,
            self.career.verdict,
            *["predictable dice"] * self.career.predictable,
        )
        self._text(" · ".join(about), MARGIN, 62, Type(25, True, 18), 950, self.accent)
        self._text(ending.title if ending else story.name, MARGIN, 134, Type(64, True, 34), 950, INK)
        lines = textwrap.wrap(ending.text if ending else story.goal, 88, max_lines=3, placeholder=" …")
        for place, line in enumerate(lines):
            self._text(line, MARGIN, 186 + 32 * place, Type(24, least=20), _RIGHT - MARGIN, SOFT)
        self._figures()
        self._honours()
        if ending:
            self._text(story.name, MARGIN, 603, Type(22), 900, SOFT)
        self._brand(_RIGHT, 603)

    def _figures(self) -> None:
        self._box((MARGIN, 276, _RIGHT, 366), 16, mixed(self.accent, 0.1), mixed(self.accent, 0.3))
        figures = [fact for fact in self.story.figures if len(fact.text) <= _LONGEST_FIGURE][:_MOST_FIGURES]
        for place, fact in enumerate(figures):
            width = (_RIGHT - MARGIN) / len(figures)
            middle = MARGIN + (place + 0.5) * width
            self._text(fact.text, middle, 322, Type(32, True, 18), width - PAD, INK, align=0.5)
            self._text(fact.label, middle, 351, Type(19), width - PAD, SOFT, align=0.5)

    def _honours(self) -> None:
        won = list(dict.fromkeys(medal for card in self.story.honoured for medal in card.medals))
        for place, medal in enumerate(won[:_MOST_MEDALS]):
            for patch in medals.patches(medal):
                left = MARGIN + place * (medals.WIDTH * _MEDAL_SCALE + 12)
                corners = ((left + x * _MEDAL_SCALE, 396 + y * _MEDAL_SCALE) for x, y in patch.points)
                self.pen.polygon([length for corner in corners for length in fine(*corner)], patch.colour)
        left = _RIGHT - 5 * 84 if won else MARGIN
        across = int((_RIGHT - left) // 84)
        for place, kill in enumerate(self.story.kills[:_MOST_KILLS]):
            self._art(kill.art, left + place % across * 84, 386 + place // across * 60, 60, SOFT)
