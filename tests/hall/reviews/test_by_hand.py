"""A Risus duel's review, against a solution that shares no code with the program."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from dicehall.engine.play.seats import PERSON
from dicehall.hall.reviews.service import review
from dicehall.hall.setup.sides import make_setup


@cache
def higher(ours, theirs):
    """The chance that so many dice total more than so many."""
    first, second = (Counter(map(sum, product(range(1, 7), repeat=dice))) for dice in (ours, theirs))
    return sum(m * n for a, m in first.items() for b, n in second.items() if a > b) / 6 ** (ours + theirs)


def pumped(dice, pumps, attacker, worth):
    """The first side's score, once both have said how far they pump."""
    rolled, left = ([d + way * pump for d, pump in zip(dice, pumps, strict=True)] for way in (1, -1))
    won, lost = higher(*rolled), higher(*rolled[::-1])
    ends = ((won, left[0], left[1] - 1), (lost, left[0] - 1, left[1]), (1 - won - lost, *left))
    return sum(
        chance * (worth[(a, b), 1 - attacker] if min(a, b) > 0 else 0.5 if max(a, b) <= 0 else float(a > 0))
        for chance, a, b in ends
    )


def replied(dice, pump, attacker, worth):
    """The defender knows the attacker's pump, and answers it best."""
    pairs = ((reply, pump) if attacker else (pump, reply) for reply in range(dice[1 - attacker] + 1))
    return (max if attacker else min)(pumped(dice, pumps, attacker, worth) for pumps in pairs)


def solved(most):
    worth = dict.fromkeys(product(product(range(1, most + 1), repeat=2), (0, 1)), 0.5)
    for _ in range(40):
        for dice, attacker in worth:
            attacks = (replied(dice, pump, attacker, worth) for pump in range(dice[attacker] + 1))
            worth[dice, attacker] = (min if attacker else max)(attacks)
    return worth


@pytest.mark.parametrize("seed", range(1, 5))
def test_every_figure_of_a_small_duel(hall, seed):
    """The first side pumps a die whenever it has three, and the second never pumps."""
    worth = solved(3)
    match_id = hall.start(make_setup("risus", ["Viking (3)", "Poet (3)"]), {"*": PERSON}, seed).id
    dice, losses, luck, attacker = (3, 3), [0.0, 0.0], 0.0, 0
    while not hall.summary(match_id).outcome:
        pumps = int(dice[0] == 3), 0
        for side in (attacker, 1 - attacker):
            chair = hall.chair(match_id, ("first", "second")[side])
            chair.answer(chair.snapshot().prompts[0].id, values={"pump": pumps[side]})
        declared, met = replied(dice, pumps[attacker], attacker, worth), pumped(dice, pumps, attacker, worth)
        losses[attacker] += abs(worth[dice, attacker] - declared)
        losses[1 - attacker] += abs(declared - met)
        totals = {event.roll.name: event.roll.total for event in chair.log() if event.roll}
        first, second = (totals[group.cards[0].title] for group in chair.snapshot().view.groups)
        dice, attacker = (dice[0] - pumps[0] - (first < second), dice[1] - (second < first)), 1 - attacker
        luck += worth.get((dice, attacker), float(dice[0] > 0)) - met
        if min(dice) <= 0:
            break
    while not (summary := hall.summary(match_id)).outcome:
        chair = hall.chair(match_id, summary.awaited[0])
        chair.answer(chair.snapshot().prompts[0].id)
    found = review(hall, match_id)
    assert (found.method, found.end) == ("exact", float(dice[0] > 0))
    figures = found.start, found.luck.total, *found.choices
    assert figures == pytest.approx((worth[(3, 3), 0], luck, -losses[0], losses[1]), abs=1e-5)
    assert losses[0] > 0.01
