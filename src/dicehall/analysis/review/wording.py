"""A review in words, for every front end. A point is a hundredth of a win."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from dicehall.analysis.review.judge import Estimate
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

SECRET = "Something in this fight was hidden and stays so, and therefore no orders are named."

_OUTSIDE = "what happened outside judged play"
_FAULTLESS = "no other orders would have added a point"
_TELLING = 0.05
_MOST_NAMED = 4


class Standing(NamedTuple):
    """How a fight went for one side, in that side's own score.

    Of its `loss`, `clear` is what plain mistakes cost, and `worst` is the title of the costliest's turn.
    """

    start: Estimate
    end: float
    luck: Luck
    loss: Estimate
    clear: Estimate
    gift: Estimate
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


def summary(names: Sequence[str], start: float, end: float, luck: Luck, losses: Sequence[Estimate]) -> str:
    moved = listed(list(_movers(names, luck, losses))) or "nothing changed that"
    began = f"With good play on both sides, {names[0]} began with a chance of {chance(start)}"
    return f"{began}. {_sentence(f'{names[0]} {_result(end)}')} {_sentence(moved)}"


def turn_text(names: Sequence[str], turn: Turn, errors: Sequence[float]) -> str:
    return _sentence(listed(list(_movers(names, turn.luck, list(map(Estimate, turn.losses, errors))))))


def _movers(names: Sequence[str], luck: Luck, losses: Sequence[Estimate]) -> Iterator[str]:
    causes = (
        ("the dice", luck.dice),
        ("the way sealed orders met", luck.guesses),
        (_OUTSIDE, luck.outside),
    )
    for cause, amount in causes:
        if abs(amount) >= NOTICEABLE:
            yield f"{cause} gave {names[amount < 0]} {points(amount)}"
    for name, loss in zip(names, losses, strict=True):
        if loss.mean >= NOTICEABLE:
            gave = "gave" if loss.is_clear else "may have given"
            yield f"{whose_of(name)} orders {gave} away {points(*loss)}"


def verdict(side: Standing, name: str = "") -> str:
    """Of the side with this name or, with none, to its player."""
    who, whose = name or "you", whose_of(name) if name else "your"
    return f"{_sentence(_cause(side, who, whose))} {_sentence(_play(side, who, whose))}"


class _Cause(NamedTuple):
    """Something that moved a side's score by `amount`. It is `named` where another is too close to it."""

    named: str
    words: str
    amount: float
    error: float


def _cause(side: Standing, who: str, whose: str) -> str:
    """The largest of the things that pushed the way that the fight went, if the margins can tell."""
    result = f"{who} {_result(side.end)}"
    up = side.end > (side.start.mean if side.end == DRAWN else DRAWN)
    sign = 1 if up else -1
    main, rival, *_ = sorted(_causes(side, who, whose, sign), key=lambda cause: -sign * cause.amount)
    if sign * main.amount < _TELLING:
        return result
    if sign * (main.amount - rival.amount) >= max(main.error, rival.error):
        return f"{result}, {main.words}"
    if sign * rival.amount < _TELLING:
        return f"{result}, and the reason is too close to tell"
    return f"{result}, and it is too close to tell whether {main.named} or {rival.named} counted for more"


def _causes(side: Standing, who: str, whose: str, sign: int) -> Iterator[_Cause]:
    """Luck is one cause, with the figure that the sum gives it, and is called after its largest part."""
    luck, did = side.luck, f"gave {who}" if sign > 0 else f"cost {who}"
    parts = {"on the dice": luck.dice, "on how the sealed orders met": luck.guesses}
    parts[f"through {_OUTSIDE}"] = luck.outside
    part = max(parts, key=lambda name: sign * parts[name])
    size = ", which" if points(parts[part]) == points(luck.total) else ": in all, luck"
    error = hypot(side.start.error, side.loss.error, side.gift.error)
    yield _Cause("luck", f"mainly {part}{size} {did} {points(luck.total)}", luck.total, error)
    own, enemy = f"{whose} own orders", "the enemy's mistakes"
    yield _Cause(own, f"mainly through {own}", -side.loss.mean, side.loss.error)
    yield _Cause(enemy, f"mainly through {enemy}, which {did} {points(*side.gift)}", *side.gift)
    likely = f"as was likely from the start, with a chance of {chance(side.start.mean)}"
    favour = 0.0 if side.end == DRAWN else side.start.mean - DRAWN
    yield _Cause("the odds at the start", likely, favour, side.start.error)


def _result(score: float) -> str:
    return {1.0: "won", 0.0: "lost"}.get(score, "drew")


def _play(side: Standing, who: str, whose: str) -> str:
    beaten = side.end == 0 or side.end < side.start.mean - NOTICEABLE
    if side.blameless and beaten and side.luck.outside > -_TELLING:
        return f"there was nothing {who} could do: {_FAULTLESS}"
    if side.blameless:
        return _FAULTLESS
    worst = f", the most in {side.worst.lower()}" if side.worst else ""
    if side.loss.mean >= NOTICEABLE and side.loss.is_clear:
        return f"{whose} orders gave away {points(*side.loss)}{worst}"
    if side.worst:
        return f"{whose} orders clearly gave away {points(*side.clear)}{worst}; the rest is too close to tell"
    if side.loss.mean >= NOTICEABLE:
        return f"{whose} orders may have given away {points(*side.loss)}, but it is too close to tell"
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
    scale = (
        "A chance counts a draw as half a win, and a point is 1% of a win. A fight that is even on the "
        "usual orders starts far from 50% if good play would help one side more."
    )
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
        f"{whose_of(name)} orders went unjudged {counted(decisions, 'time')}, where something that mattered "
        "was hidden from that side, or the fight was too large. What came of them counts as luck."
    )


def whose_of(name: str) -> str:
    """A side that is called after its leader lends its orders the leader's name."""
    return name.removesuffix("'s side") + "'s"


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}." if words else ""
