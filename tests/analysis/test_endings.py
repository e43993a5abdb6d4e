"""The chance of each ending, against figures worked out by hand."""

import pytest

from dicehall.analysis.endings import Policy, ending_odds
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.kit.adventure.files import starting_at
from dicehall.kit.registry import load_game
from dicehall.kit.scenarios import read_scenario
from tests.kit.adventure.books import GAMES, text_of

DOOR = """
passages = [
    { id = "door", choices = [
        { label = "Force it", success.to = "in", failure.to = "out" },
        { label = "Leave", to = "out" },
    ] },
    { id = "in", title = "In", ending = "good" },
    { id = "out", title = "Out", ending = "bad" },
]
"""
# Three dice reach 10 in 135 ways of 216, and two or more of them show 4 or more half the time.
FORCED = {"risus": 135 / 216, "scoundrels": 1 / 2}


def odds(game, body, *arguments):
    rules = load_game(game)
    setup = starting_at(read_scenario(text_of(game, body), "test"), "door")
    return ending_odds(rules.stage, rules.first_state(setup, EMPTY_SHELF), *arguments)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("policy", "tried"), [(Policy.USUAL, 1), (Policy.CURIOUS, 0.5), (Policy.CAREFUL, 0)])
def test_each_policy_gets_in_as_often_as_it_forces_the_door(game, policy, tried):
    door, inside, outside = odds(game, DOOR, policy, 300).passages
    assert inside.chance == pytest.approx(tried * FORCED[game], abs=1.5 * inside.error)
    assert (door.chance, inside.chance + outside.chance) == (1, pytest.approx(1))
    assert inside.error == pytest.approx(1.96 * (inside.chance * outside.chance / 300) ** 0.5, abs=0.013)


def test_a_draft_that_never_ends_is_given_up_within_the_work_allowed():
    found = odds(
        "risus", 'passages = [{ id = "door", choices = [{ label = "Wait", to = "door" }] }]', Policy.USUAL, 8
    )
    assert (found.runs, found.unfinished) == (2, 1)
