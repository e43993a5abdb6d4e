from fractions import Fraction
from itertools import product

import pytest

from dicehall.games.risus.game import GAME
from tests.games.appraising import LEFT, first_state


def score(*sides):
    scene = first_state(GAME, *sides)
    return GAME.appraisal(scene).solved(scene, LEFT)


def brute_force(dice, against):
    """Each has one cliché. A pump is paid for after the round, and the attacker shows its pump first."""

    def higher(a, b):
        totals = [[sum(faces) for faces in product(range(1, 7), repeat=n)] for n in (a, b)]
        return float(Fraction(sum(x > y for x in totals[0] for y in totals[1]), 6 ** (a + b)))

    wins = {(a, b): higher(a, b) for a in range(1, 5) for b in range(1, 5) if a + b < 8}
    wins[4, 4] = (1 - 135_954 / 6**8) / 2
    values = dict.fromkeys(product(range(1, dice + 1), range(1, against + 1), (0, 1)), 0.5)

    def after(a, b, attacker):
        return values[a, b, attacker] if a > 0 and b > 0 else 0.5 + ((a > 0) - (b > 0)) / 2

    def cell(a, b, p, q, next_up):
        win, loss = wins[a + p, b + q], wins[b + q, a + p]
        ends = (win, a - p, b - q - 1), (loss, a - p - 1, b - q), (1 - win - loss, a - p, b - q)
        return sum(chance * after(x, y, next_up) for chance, x, y in ends)

    for _ in range(40):
        for a, b, _attacker in values:
            values[a, b, 0] = max(min(cell(a, b, p, q, 1) for q in range(b + 1)) for p in range(a + 1))
            values[a, b, 1] = min(max(cell(a, b, p, q, 0) for p in range(a + 1)) for q in range(b + 1))
    return values[dice, against, 0]


@pytest.mark.parametrize(("dice", "against"), [(2, 2), (1, 2)])
def test_a_small_duel_is_worth_what_brute_force_says(dice, against):
    assert score(f"Viking ({dice})", f"Poet ({against})") == pytest.approx(
        brute_force(dice, against), abs=1e-6
    )


def test_a_second_cliche_never_hurts_the_attacker_who_could_leave_it_alone():
    assert score("Viking (3), Poet (3)", "Cook (3)") > score("Viking (3)", "Cook (3)")


def test_huge_characters_are_left_to_sampling():
    scene = first_state(GAME, *["A (6), B (6), C (6), D (6), E (6)"] * 2)
    assert not GAME.appraisal(scene).solvable(scene)
