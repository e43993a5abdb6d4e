"""From a fight's figures to its review: the turning points, the costliest orders and the verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from dicehall.analysis.review import wording
from dicehall.analysis.review.alternatives import Orders
from dicehall.analysis.review.fights import Account
from dicehall.analysis.review.judge import Cost
from dicehall.analysis.review.results import Luck, Method, Mistake, Review, SideReview, Turn
from dicehall.analysis.review.wording import NOTICEABLE
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.engine.play.seats import SPECTATOR

_MOST_LISTED = 3
_TURNING = 0.1


def report(title: str, account: Account) -> Review:
    names = account.appraisal.side_names(account.first.state)
    turns = tuple(replace(turn, text=wording.turn_text(names, turn)) for turn in account.turns)
    luck = sum((turn.luck for turn in turns), Luck())
    sides = tuple(_side(account, side, name, luck) for side, name in enumerate(names))
    return Review(
        title,
        Method.SAMPLED if account.sampled else Method.EXACT,
        *account.start,
        account.end,
        turns,
        _turning_points(turns),
        sides,
        wording.summary(names, account.start.mean, account.end, luck, [side.loss for side in sides]),
        tuple(filter(None, _notes(account, names))),
        start_frame=account.first.frame,
    )


def _turning_points(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    """The largest swings that are more than noise."""
    swings = [turn for turn in turns if abs(turn.swing) >= max(_TURNING, turn.error)]
    largest = sorted(swings, key=lambda turn: -abs(turn.swing))[:_MOST_LISTED]
    return tuple(sorted(largest, key=lambda turn: turn.frame))


def _side(account: Account, side: int, name: str, luck: Luck) -> SideReview:
    own = account.sides[side]
    costs = [cost for _, cost in own.costs]
    loss, gift = (sum((turn.losses[whose] for turn in account.turns), 0.0) for whose in (side, 1 - side))
    error = sum((cost.measured.error**2 for cost in costs if cost.counted), 0.0) ** 0.5
    at_most = sum(max(0.0, sum(cost.measured)) for cost in costs)
    unjudged = own.unjudged + len(account.unread)
    blameless = at_most < NOTICEABLE and not unjudged and all(cost.thorough for cost in costs)
    clear = [pair for pair in own.costs if pair[1].counted >= max(NOTICEABLE, pair[1].measured.error)]
    worst = sorted(clear, key=lambda pair: -pair[1].counted)[:_MOST_LISTED]
    mistakes = tuple(
        Mistake(played.frame, played.title, *_in_words(account.appraisal, side, cost), *cost.measured)
        for played, cost in worst
    )
    start, end = (abs(side - score) for score in (account.start.mean, account.end))
    ours = Luck(-luck.dice, -luck.guesses, -luck.outside) if side else luck
    costliest = mistakes[0].title if mistakes else ""
    standing = wording.Standing(
        start, end, ours, loss, error, gift, costliest, blameless, len(costs), unjudged
    )
    return SideReview(
        name, loss, error, mistakes, blameless, wording.verdict(standing, name), wording.verdict(standing)
    )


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
