"""On fixed seeds. The bounds allow for so few games: `benchmarks/first_games.py` has the figures."""

import pytest

from benchmarks.first_games import measure, play
from dicehall.hall.catalogue import game_ids
from dicehall.hall.setup.sides import make_setup


@pytest.mark.parametrize("game", game_ids())
def test_a_first_game_is_near_even_and_holds_five_decisions(game):
    found = measure(make_setup(game, scenario="first-game"), "", "even", 30)
    assert 0.3 <= found.score <= 0.7
    assert found.full >= 0.9


def test_a_rout_does_not_hold_five_decisions():
    rout = make_setup("risus-mechs", ["Commando", "3 x Atlas:elite"])
    assert play(rout, "", "even", 1).decisions <= 3
