"""A verdict claims no more than its margins allow, and agrees with the sum beside it."""

import pytest

from dicehall.analysis.review.judge import Estimate
from dicehall.analysis.review.results import Luck
from dicehall.analysis.review.wording import Standing, summary, verdict

NOTHING = Estimate(0.0)


def won(luck, loss=NOTHING, gift=NOTHING, clear=NOTHING, worst=""):
    """From an even start."""
    assert 0.5 + luck.total - loss.mean + gift.mean == pytest.approx(1)
    return verdict(Standing(Estimate(0.5), 1.0, luck, loss, clear, gift, worst, False, 5, 0))


def test_luck_is_given_as_the_sum_gives_it():
    assert won(Luck(0.5)).startswith("You won, mainly on the dice, which gave you 50 points.")
    mixed = won(Luck(0.61, -0.07), Estimate(0.04))
    assert mixed.startswith("You won, mainly on the dice: in all, luck gave you 54 points.")


@pytest.mark.parametrize(("error", "told"), [(0.0, True), (0.05, True), (0.16, False)])
def test_no_cause_is_the_main_one_if_the_next_is_within_its_margin(error, told):
    said = won(Luck(0.2), gift=Estimate(0.3, error))
    assert ("mainly through the enemy's mistakes" in said) == told
    assert ("too close to tell whether the enemy's mistakes or luck" in said) != told


def test_a_loss_within_its_margin_is_too_close_to_tell_but_a_plain_mistake_in_it_is_owned():
    loss = Estimate(0.15, 0.18)
    assert won(Luck(0.65), loss).endswith("may have given away 15 points (±18), but it is too close to tell.")
    assert won(Luck(0.65), loss, clear=Estimate(0.05), worst="Turn 9").endswith(
        "Your orders clearly gave away 5 points, the most in turn 9; the rest is too close to tell."
    )


def test_a_summary_gives_margins_and_one_possessive():
    said = summary(("Ann", "Mob's side"), 0.5, 1.0, Luck(0.35), (Estimate(0.15, 0.18), Estimate(0.3, 0.02)))
    assert "Ann's orders may have given away 15 points (±18)" in said
    assert "Mob's orders gave away 30 points (±2)" in said
