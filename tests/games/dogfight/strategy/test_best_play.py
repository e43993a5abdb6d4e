from dataclasses import replace
from math import sqrt

import pytest

from dicehall.analysis.review import sampling
from dicehall.analysis.review.moments import Moment
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.dogfight.game import GAME
from dicehall.games.dogfight.strategy.appraisal import SortieAppraisal
from tests.games.appraising import LEFT, Checked, first_state


@pytest.mark.parametrize("sides", [("SPAD VII:3", "Fokker D VII:2"), ("Rumpler C IV:2/2", "Sopwith Camel:2")])
def test_each_pair_of_orders_comes_to_what_the_rules_make_of_it(sides):
    duel = Checked(GAME, first_state(GAME, *sides))
    rows, columns = duel.menus
    for pair in [(rows[0], columns[0]), (rows[1], columns[0]), (rows[2], columns[1]), (rows[1], columns[1])]:
        assert duel.by_solution(*pair) == pytest.approx(duel.by_rules(*pair), abs=1e-9), pair
    assert duel.best_play().score == pytest.approx(duel.solved, abs=1e-4)


def test_twins_are_even():
    assert Checked(GAME, first_state(GAME, "Camel:3", "Camel:3")).solved == pytest.approx(0.5, abs=1e-4)


class ByTheRules(SortieAppraisal):
    def sampled(self, state, left, seed, size):
        return None


@pytest.mark.parametrize("scenario", ["reconnaissance", "patrols"])
def test_quick_playouts_end_as_real_turns_do(scenario):
    sortie = GAME.first_state(GAME.scenarios[scenario], EMPTY_SHELF)
    sortie = sortie.with_planes(tuple(replace(plane, ambushed=False) for plane in sortie.planes[:4]))
    real = 150
    opening = Moment.opening(sortie, LEFT, frozenset())
    by_rules = sampling.from_state(ByTheRules(GAME, sortie), opening, 1, real).score
    assert GAME.appraisal(sortie).sampled(sortie, LEFT, 1, 200).score == pytest.approx(
        by_rules, abs=1.5 / sqrt(real)
    )
