from dataclasses import replace

import pytest

from dicehall.analysis.review.alternatives import pick
from dicehall.engine.forms.prompts import Answer
from dicehall.games.risus_mechs.game import GAME
from dicehall.games.risus_mechs.rules.charts import RESIST, SHOOT
from tests.games.appraising import Checked, first_state


def worn(sides, dice, close=False):
    battle = first_state(GAME, *sides)
    for unit, (resist, shoot) in zip(battle.units, dice, strict=True):
        mech = unit.mech.with_dice(RESIST, resist).with_dice(SHOOT, shoot)
        battle = battle.with_unit(replace(unit, mech=mech))
    return battle.engaged(*(unit.id for unit in battle.units)) if close else battle


POSITIONS = [
    (("Hatchetman:veteran", "Panther"), ((2, 2), (3, 2)), False),
    (("Dragon", "Hatchetman"), ((2, 2), (2, 2)), True),
    (("Catapult", "Hatchetman"), ((3, 1), (2, 2)), False),
    (("Hunchback", "Catapult"), ((2, 0), (2, 2)), False),
]


@pytest.mark.parametrize("position", POSITIONS)
def test_each_pair_of_orders_comes_to_what_the_rules_make_of_it(position):
    duel = Checked(GAME, worn(*position))
    pairs = [pair for pair in duel.some_of_each() if duel.by_solution(*pair) is not None]
    assert len(pairs) >= 3
    for pair in pairs:
        # A jump away takes a turn more than the solution counts, toward the limit of 100.
        assert duel.by_solution(*pair) == pytest.approx(duel.by_rules(*pair), abs=2e-3), pair


@pytest.mark.parametrize("position", POSITIONS[:2])
def test_no_option_betters_the_solved_score(position):
    duel = Checked(GAME, worn(*position))
    score, mixes = duel.best_play()
    assert score == pytest.approx(duel.solved, abs=1e-4)
    question = duel.alternatives.questions[0][0]
    for option in question.options:
        orders = (pick(question, Answer(option.id)),)
        worth = sum(p * duel.by_rules(orders, duel.menus[1][place]) for place, p in mixes[1].items())
        assert worth <= score + 2e-3, option.id


def test_twins_are_even():
    assert Checked(GAME, worn(("Panther", "Panther"), ((3, 2), (3, 2)))).solved == pytest.approx(
        0.5, abs=1e-4
    )


def test_the_last_turn_is_a_draw_if_nobody_can_fall_in_it():
    assert Checked(GAME, worn(("Atlas", "Hunchback"), ((2, 2), (2, 2))), left=1).solved == pytest.approx(0.5)
