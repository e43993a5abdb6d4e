"""Easy, even and hard opponents. They differ in their orders alone, and roll the same dice as anyone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from dicehall.engine.forms.fields import FieldKind, Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.play.bots import Bot, DefaultBot

S = TypeVar("S")

LEVELS = {
    "easy": "makes a beginner's mistakes",
    "even": "a fair match for a newcomer",
    "hard": "plays as well as it can",
}
"""Each level's name, with a few words for a player."""

_GUESSES = 5


def near_misses(sight: object, prompt: Prompt) -> list[Answer]:
    """The default's deed with another target, or with one more in its first number, such as a needless pump.

    It has no option with a warning, and no number at its highest.
    """
    deed, aimed, _ = prompt.default.partition(":")
    usual = prompt.option(prompt.default)
    if not (aimed and usual):
        return []
    others = (one for one in prompt.options if one.id.startswith(f"{deed}:") and one is not usual)
    misses = [Answer(option.id) for option in others if not option.warning]
    number = next((one for one in usual.fields if one.kind is FieldKind.NUMBER), None)
    if number and isinstance(number.default, int) and number.default + 1 < number.high:
        misses.append(Answer(usual.id, Values({number.name: number.default + 1})))
    return misses


def plain_mistakes(sight: object, prompt: Prompt) -> list[Answer]:
    """Near misses or, with none, any other option that has no warning and is in no submenu."""
    others = (one for one in prompt.options if one.id != prompt.default and not (one.warning or one.menu))
    return near_misses(sight, prompt) or [Answer(option.id) for option in others]


@dataclass(frozen=True)
class Newcomer(Generic[S]):
    """How somebody new plays a game: as `usual` does, but for `mistakes` in prompts of these `kinds`.

    With no `kinds`, a mistake can be made in any prompt that is awaited.
    """

    usual: Bot[S] = field(default_factory=DefaultBot)
    mistakes: Callable[[S, Prompt], Sequence[Answer]] = plain_mistakes
    kinds: tuple[str, ...] = ()


class _Slip(Bot[S]):
    def __init__(self, newcomer: Newcomer[S]) -> None:
        self._newcomer = newcomer

    def decide(self, sight: S, prompt: Prompt, random: Random) -> Answer | None:
        newcomer = self._newcomer
        fallible = prompt.awaited and (not newcomer.kinds or prompt.kind in newcomer.kinds)
        if fallible and (mistakes := newcomer.mistakes(sight, prompt)):
            return random.choice(mistakes)
        return newcomer.usual.decide(sight, prompt, random)


class Level(Bot[S]):
    """Leaves each decision to one of its bots, drawn by lot."""

    def __init__(self, *bots: Bot[S], guesses: int = _GUESSES) -> None:
        self._bots, self.guesses = bots, guesses

    def decide(self, sight: S, prompt: Prompt, random: Random) -> Answer | None:
        bot = random.choice(self._bots) if self._bots[1:] else self._bots[0]
        return bot.decide(sight, prompt, random)


def levels(best: Bot[Any], newcomer: Newcomer[Any]) -> dict[str, Bot[Any]]:
    """The even bot has a good idea as often as it slips, so it stays near the defaults in strength."""
    usual, slip = newcomer.usual, _Slip(newcomer)
    easy, even = Level(usual, slip), Level(best, slip, *[usual] * 8)
    return dict(zip(LEVELS, (easy, even, Level(best, guesses=best.guesses)), strict=True))
