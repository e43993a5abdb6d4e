"""The log and the ending as one seat reads them. What is stored takes nobody's side."""

import re
from dataclasses import dataclass, replace

from dicehall.engine.display.events import Event, News, Tone
from dicehall.engine.play.rules import Outcome, Result

_HARM = (Tone.HIT, Tone.WARNING, Tone.GRAVE)
_VERDICTS = {Result.WIN: ("You win.", News.GOOD), Result.LOSS: ("You lose.", News.BAD)}
_VICTORY = re.compile(r"\AVictory for .*?(: |\.\Z)")


@dataclass(frozen=True)
class Reader:
    """Somebody on this `side`, of a match with this `outcome`. The referee and spectators are on none."""

    side: int | None = None
    outcome: Outcome | None = None

    @property
    def ending(self) -> Outcome | None:
        """How it ended for this side. With no side, that is as stored."""
        if self.outcome is None or self.side is None or self.outcome.result is Result.DRAW:
            return self.outcome
        result = self.outcome.result.for_side(self.side)
        how = _VICTORY.sub("", self.outcome.text)  # the verdict has said who won
        return Outcome(result, f"{_VERDICTS[result][0]} {how[:1].upper()}{how[1:]}".rstrip())

    def read(self, event: Event) -> Event:
        if self.side is None:
            return event
        ending = self.ending
        if ending and ending.result in _VERDICTS and self._ends(event):
            return replace(event, text=ending.text, news=_VERDICTS[ending.result][1])
        if event.side is None or event.tone not in (Tone.GOOD, *_HARM):
            return event
        welcome = (event.tone is Tone.GOOD) == (event.side == self.side)
        return replace(event, news=News.GOOD if welcome else News.BAD)

    def _ends(self, event: Event) -> bool:
        return self.outcome is not None and (event.tone, event.text) == (Tone.GRAVE, self.outcome.text)
