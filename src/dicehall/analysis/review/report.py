"""From a fight's figures to its review: the turning points, the costliest orders and the verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import hypot
from typing import Any

from dicehall.analysis.review import wording
from dicehall.analysis.review.alternatives import Orders
from dicehall.analysis.review.fights import Account
from dicehall.analysis.review.judge import Cost, Estimate
from dicehall.analysis.review.results import Luck, Method, Mistake, Review, SideReview, Turn
from dicehall.analysis.review.wording import NOTICEABLE
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.engine.play.seats import SPECTATOR

_MOST_LISTED = 3
_TURNING = 0.1


def report(title: str, account: Account, secret: bool = False) -> Review:
    """Of a `secret` fight it names no orders."""
    names = account.appraisal.side_names(account.first.state)
    turns = tuple(
        replace(turn, text=wording.turn_text(names, turn, _errors(account, turn))) for turn in account.turns
    )
    luck = sum((turn.luck for turn in turns), Luck())
    sides = tuple(_side(account, side, name, luck) for side, name in enumerate(names))
    if secret:
        sides = tuple(replace(side, mistakes=()) for side in sides)
    return Review(
        title,
        Method.SAMPLED if account.sampled else Method.EXACT,
        *account.start,
        account.end,
        turns,
        _turning_points(turns),
        sides,
        wording.summary(
            names, account.start.mean, account.end, luck, [_given_away(account, s) for s in (0, 1)]
        ),
        (*filter(None, _notes(account, names)), *[wording.SECRET] * secret),
        start_frame=account.first.frame,
    )


def _errors(account: Account, turn: Turn) -> list[float]:
    """The margin on what each side's orders cost in this turn."""
    each = ((cost for played, cost in side.costs if played.frame == turn.frame) for side in account.sides)
    return [_summed(costs).error for costs in each]


def _turning_points(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    """The largest swings that are more than noise."""
    swings = [turn for turn in turns if abs(turn.swing) >= max(_TURNING, turn.error)]
    largest = sorted(swings, key=lambda turn: -abs(turn.swing))[:_MOST_LISTED]
    return tuple(sorted(largest, key=lambda turn: turn.frame))


def _side(account: Account, side: int, name: str, luck: Luck) -> SideReview:
    own = account.sides[side]
    costs = [cost for _, cost in own.costs]
    loss, gift = _given_away(account, side), _given_away(account, 1 - side)
    at_most = sum(max(0.0, sum(cost.measured)) for cost in costs)
    unjudged = own.unjudged + len(account.unread)
    blameless = at_most < NOTICEABLE and not unjudged and all(cost.thorough for cost in costs)
    clear = [pair for pair in own.costs if pair[1].counted >= NOTICEABLE and pair[1].measured.is_clear]
    worst = sorted(clear, key=lambda pair: -pair[1].counted)[:_MOST_LISTED]
    mistakes = tuple(
        Mistake(played.frame, played.title, *_in_words(account.appraisal, side, cost), *cost.measured)
        for played, cost in worst
    )
    start = Estimate(abs(side - account.start.mean), account.start.error)
    ours = Luck(-luck.dice, -luck.guesses, -luck.outside) if side else luck
    costliest = mistakes[0].title if mistakes else ""
    plain = _summed(cost for _, cost in clear)
    standing = wording.Standing(
        start, abs(side - account.end), ours, loss, plain, gift, costliest, blameless, len(costs), unjudged
    )
    verdicts = wording.verdict(standing, name), wording.verdict(standing)
    return SideReview(name, *loss, mistakes, blameless, *verdicts)


def _given_away(account: Account, side: int) -> Estimate:
    return _summed(cost for _, cost in account.sides[side].costs)


def _summed(costs: Iterable[Cost]) -> Estimate:
    counted = [cost.measured for cost in costs if cost.counted]
    return Estimate(sum((one.mean for one in counted), 0.0), hypot(*(one.error for one in counted)))


def _in_words(appraisal: Appraisal[Any], side: int, cost: Cost) -> tuple[str, str]:
    """The orders given and the better ones, for the units where they differ."""
    shown, questions = cost.alternatives.moment.shown, cost.alternatives.questions[side]
    cards = [
        c
        for group in appraisal.rules.view(shown, SPECTATOR).groups
        if group.side == side
        for c in group.cards
    ]
    names = {card.id: card.title for card in cards} if len(cards) > 1 else {}

    def each(orders: Orders) -> list[str]:
        return [appraisal.words(shown, q, pick.answer) for q, pick in zip(questions, orders, strict=True)]

    given, better = each(cost.given), each(cost.better)
    changed = [place for place in range(len(given)) if given[place] != better[place]] or range(len(given))

    def joined(words: list[str]) -> str:
        units: dict[str, list[str]] = {}
        for place in changed:
            units.setdefault(words[place], []).append(names.get(questions[place].unit, ""))
        return "; ".join(wording.ordered(who, order) for order, who in units.items())

    return joined(given), joined(better)


def _notes(account: Account, names: Sequence[str]) -> Iterator[str]:
    yield wording.method_note(account.sampled)
    yield account.appraisal.caveat
    if account.guessed:
        yield wording.GUESSED
    if account.unread:
        yield wording.unread_note(account.unread)
    for name, side in zip(names, account.sides, strict=True):
        if side.unjudged:
            yield wording.unjudged_note(name, side.unjudged)
