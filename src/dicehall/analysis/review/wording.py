"""A review in words, for every front end. A point is a hundredth of a win."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicehall.analysis.review.results import Luck, Turn
from dicehall.engine.odds.appraisal import DRAWN
from dicehall.engine.odds.reports import percent
from dicehall.text import counted, listed

NOTICEABLE = 0.005
"""The least that does not round to no points."""

GUESSED = (
    "This copy does not hold the orders, so they were worked out from the dice and what followed. "
    "Where several would fit, the plainest is taken."
)

_OUTSIDE = "what happened outside judged play"
_FAULTLESS = "no other orders would have added a point"
_TELLING = 0.05
_MOST_NAMED = 4


class Standing(NamedTuple):
    """How a fight went for one side, in that side's own score. `worst` is its costliest turn's title."""

    start: float
    end: float
    luck: Luck
    loss: float
    error: float
    gift: float
    worst: str
    blameless: bool
    judged: int
    unjudged: int


def points(amount: float, error: float = 0.0) -> str:
    """`12 points`, or `12 points (±3)`."""
    words = counted(round(100 * abs(amount)), "point")
    return f"{words} (±{round(100 * error)})" if error >= NOTICEABLE else words


def chance(score: float) -> str:
    return percent(round(score, 9))


def summary(names: Sequence[str], start: float, end: float, luck: Luck, losses: Sequence[float]) -> str:
    moved = listed(list(_movers(names, luck, losses))) or "nothing changed that"
    return f"{names[0]} began with a chance of {chance(start)}, and {_result(end)}. {_sentence(moved)}"


def turn_text(names: Sequence[str], turn: Turn) -> str:
    return _sentence(listed(list(_movers(names, turn.luck, turn.losses))))


def _movers(names: Sequence[str], luck: Luck, losses: Sequence[float]) -> Iterator[str]:
    causes = (
        ("the dice", luck.dice),
        ("the way sealed orders met", luck.guesses),
        (_OUTSIDE, luck.outside),
    )
    for cause, amount in causes:
        if abs(amount) >= NOTICEABLE:
            yield f"{cause} gave {names[amount < 0]} {points(amount)}"
    for name, loss in zip(names, losses, strict=True):
        if loss >= NOTICEABLE:
            yield f"{_whose(name)} orders gave away {points(loss)}"


def verdict(side: Standing, name: str = "") -> str:
    """Of the side with this name or, with none, to its player."""
    who, whose = name or "you", _whose(name) if name else "your"
    return f"{_sentence(_cause(side, who, whose))} {_sentence(_play(side, who, whose))}"


def _cause(side: Standing, who: str, whose: str) -> str:
    """The largest of the things that pushed the way that the fight went."""
    drew = side.end == DRAWN
    luck, up = side.luck, side.end > (side.start if drew else DRAWN)
    favour = 0.0 if drew else side.start - DRAWN
    did = f"gave {who}" if up else f"cost {who}"
    causes = {
        f"mainly on the dice, which {did} {points(luck.dice)}": luck.dice,
        f"mainly on how the sealed orders met, which {did} {points(luck.guesses)}": luck.guesses,
        f"mainly through {_OUTSIDE}, which {did} {points(luck.outside)}": luck.outside,
        f"mainly through {whose} own orders": -side.loss if side.loss > side.error else 0.0,
        f"mainly through the enemy's mistakes, which {did} {points(side.gift)}": side.gift,
        f"as was likely from the start, with a chance of {chance(side.start)}": favour,
    }
    pushes = {cause: amount if up else -amount for cause, amount in causes.items()}
    main = max(pushes, key=pushes.__getitem__)
    return f"{who} {_result(side.end)}" + (f", {main}" if pushes[main] >= _TELLING else "")


def _result(score: float) -> str:
    return {1.0: "won", 0.0: "lost"}.get(score, "drew")


def _play(side: Standing, who: str, whose: str) -> str:
    beaten = side.end == 0 or side.end < side.start - NOTICEABLE
    if side.blameless and beaten and side.luck.outside > -_TELLING:
        return f"there was nothing {who} could do: {_FAULTLESS}"
    if side.blameless:
        return _FAULTLESS
    if side.loss >= NOTICEABLE and side.loss > side.error:
        worst = f", the most in {side.worst.lower()}" if side.worst else ""
        return f"{whose} orders gave away {points(side.loss, side.error)}{worst}"
    if not side.judged:
        return f"{whose} orders could not be judged"
    return f"no clearly better orders were found{' where they could be judged' if side.unjudged else ''}"


def ordered(units: Sequence[str], order: str) -> str:
    """`Atlas, Orion: Stand`. Units with no names are a side's only one."""
    return f"{', '.join(_some_of(units))}: {order}" if all(units) else order


def _some_of(names: Sequence[str]) -> Sequence[str]:
    more = len(names) - _MOST_NAMED + 1
    return [*names[: _MOST_NAMED - 1], f"{more} more"] if more > 1 else names


def method_note(sampled: bool) -> str:
    scale = "A chance counts a draw as half a win, and a point is 1% of a win."
    if not sampled:
        return f"{scale} The figures are exact, against an enemy who plays as well as possible."
    return (
        f"{scale} The figures come from playing the fight out many times with sound but imperfect play, "
        "and ± is a margin of 95%. A cost too small to measure counts as luck."
    )


def unread_note(titles: Sequence[str]) -> str:
    named = listed(_some_of(titles))
    return f"{named} could not be followed again by today's rules from this record, and so went unjudged."


def unjudged_note(name: str, decisions: int) -> str:
    return (
        f"{_whose(name)} orders went unjudged {counted(decisions, 'time')}, where something that mattered "
        "was hidden from that side, or the fight was too large. What came of them counts as luck."
    )


def _whose(name: str) -> str:
    return f"{name}'s"


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}." if words else ""
