"""The ready adventure, Nine Minutes of Dark, as a story: its length, its roads and its odds."""

from dataclasses import replace

import pytest

from dicehall.analysis.endings import Policy, ending_odds
from dicehall.engine.play.setup import Entrant
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.kit.adventure.checks import Checked
from dicehall.kit.adventure.conditions import shown
from dicehall.kit.adventure.files import gamebook_in
from dicehall.kit.adventure.gamebook import Ending
from dicehall.kit.registry import load_game
from tests.kit.adventure.roads import only_by_failing, roads

GAME = load_game("scoundrels")
SETUP = GAME.scenarios["nine-minutes"]
BOOK = gamebook_in(SETUP)
ENDINGS = {passage.id: passage.ending for passage in BOOK.passages if passage.ending}


def odds_for(who, policy):
    scene = GAME.first_state(replace(SETUP, cast=(Entrant(who),)), EMPTY_SHELF)
    return ending_odds(GAME.stage, scene, policy, runs=40)


def test_every_passage_is_reached_with_what_a_party_could_hold():
    assert GAME.stage.check(BOOK) == Checked((), thorough=True)
    assert len(BOOK.passages) >= 40
    assert all(list(ENDINGS.values()).count(kind) >= 3 for kind in Ending)


def test_no_way_through_is_short():
    onward, here = roads(BOOK), {BOOK.first}
    for _ in range(12):
        assert not here & ENDINGS.keys()
        here = {there for passage in here for there in onward[passage]}


def test_a_failure_has_a_scene_of_its_own_and_an_ending_of_each_kind_needs_one():
    trials = [choice for passage in BOOK.passages for choice in passage.choices if choice.trial]
    assert all(choice.leads_to(True) != choice.leads_to(False) for choice in trials)
    by_failing = only_by_failing(BOOK)
    assert len(by_failing) >= 20
    assert {ENDINGS[id_] for id_ in by_failing & ENDINGS.keys()} == set(Ending)


@pytest.mark.parametrize("who", [*(one.name for one in BOOK.characters), "Odile Brask"])
def test_anybody_alone_has_a_fair_chance_even_choosing_at_random(who):
    odds = odds_for(who, Policy.CURIOUS)
    assert odds.unfinished == 0
    assert 0.15 <= sum(share.chance for share in odds.endings if share.ending == Ending.GOOD) <= 0.7


def test_the_default_never_takes_the_dark_side():
    reached = {share.id for share in odds_for("Deacon Sool", Policy.USUAL).passages if share.chance}
    assert "keeper" in reached
    assert not reached & {"leaned", "puppet", "wrecker"}


@pytest.mark.parametrize(("ending", "deed"), [("boats", "names read to him"), ("paid", "Ombry was found")])
def test_a_keeper_who_died_at_the_lamp_does_nothing_afterwards(ending, deed):
    text = BOOK.passage(ending).text
    assert deed in " ".join(shown(text, {"promised": 1}))
    assert deed not in " ".join(shown(text, {"promised": 1, "ombrydead": 1}))
