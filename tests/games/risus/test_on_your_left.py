"""The ready adventure, Everything on Your Left, as a story: its length, its roads and its odds."""

from dataclasses import replace

import pytest

from dicehall.analysis.endings import Policy, ending_odds
from dicehall.engine.play.setup import Entrant
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.risus.rules.trials import STAGE
from dicehall.kit.adventure.checks import Checked, check
from dicehall.kit.adventure.files import gamebook_in
from dicehall.kit.adventure.gamebook import Ending
from dicehall.kit.registry import load_game
from tests.kit.adventure.roads import only_by_failing, roads

GAME = load_game("risus")
SETUP = GAME.scenarios["on-your-left"]
BOOK = gamebook_in(SETUP)
ENDINGS = {passage.id: passage.ending for passage in BOOK.passages if passage.ending}


def test_every_passage_is_reached_with_what_a_party_could_hold():
    assert check(BOOK, STAGE.dialect) == Checked((), thorough=True)
    assert len(BOOK.passages) >= 55
    assert len(ENDINGS) >= 6


def test_no_way_through_is_short():
    onward, here = roads(BOOK), {BOOK.first}
    for _ in range(15):
        assert not here & ENDINGS.keys()
        here = {there for passage in here for there in onward[passage]}


def test_a_failure_has_a_scene_of_its_own_and_one_good_ending_needs_one():
    trials = [choice for passage in BOOK.passages for choice in passage.choices if choice.trial]
    assert all(choice.leads_to(True) != choice.leads_to(False) for choice in trials)
    by_failing = only_by_failing(BOOK)
    assert len(by_failing) >= 15
    assert [ENDINGS[id_] for id_ in by_failing & ENDINGS.keys()] == [Ending.GOOD]


@pytest.mark.parametrize("who", [*(one.name for one in BOOK.characters), "Ulf: Astronaut (4), Dentist (3)"])
def test_anybody_alone_has_a_fair_chance_even_choosing_at_random(who):
    scene = GAME.first_state(replace(SETUP, cast=(Entrant(who),)), EMPTY_SHELF)
    odds = ending_odds(STAGE, scene, Policy.CURIOUS, runs=40)
    assert odds.unfinished == 0
    assert 0.2 <= sum(share.chance for share in odds.endings if share.ending == Ending.GOOD) <= 0.8
