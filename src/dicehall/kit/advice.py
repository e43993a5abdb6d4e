"""A bot that does as a game's hints say, so that the two cannot disagree, and when either may run."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds.reports import Advice
from dicehall.engine.play.bots import Bot

S = TypeVar("S")

SLIM_CHANCE, FAIR_HOPE = 0.1, 0.5
"""An expert concedes only when crippled, with under a slim chance to win and a fair hope of getting away."""


class AdvisedBot(Bot[S]):
    """Gives the best answer of `hint(sight, prompt)`, and the default where there is none."""

    def __init__(self, hint: Callable[[S, Prompt], Advice | None]) -> None:
        self._hint = hint

    def decide(self, sight: S, prompt: Prompt, random: Random) -> Answer | None:
        advice = self._hint(sight, prompt)
        return advice.best if advice else None
