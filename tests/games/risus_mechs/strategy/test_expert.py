"""Hints, and the bot that follows them."""

from dataclasses import replace
from math import sqrt

import pytest
from icepool import d6, d8, d12

from dicehall.analysis.arena import Arena
from dicehall.engine.play.rules import Result
from dicehall.games.risus_mechs.game import GAME
from dicehall.games.risus_mechs.rules.charts import SHOOT
from dicehall.games.risus_mechs.strategy import duel_values
from dicehall.kit.testing import Play
from tests.games.risus_mechs.battles import battle, worn
from tests.games.risus_mechs.strategy.test_odds import chance, close

FLIGHTS = ("jump-away", "run")


def against_plain(state, battles):
    arena = Arena(GAME, state, [GAME.bots["expert"], GAME.bots["plain"]])
    results = [arena.game(0, number).result for number in range(battles)]
    return {result: results.count(result) / battles for result in Result}


def solved(state):
    return duel_values.best(duel_values.between(state, *state.units))[1]


def advice(state):
    return GAME.advise(state, Play(GAME, state).prompt("first"))


def test_advice_gives_each_options_odds():
    odds = advice(battle("Panther", "Atlas")).odds
    assert odds["fire:atlas"][0].value == close(chance(4 @ d6 > 4 @ d12))
    assert odds["jump-away"][0].value == close(chance(3 @ d6 >= 4 @ d8))
    assert odds["jump-in:atlas"][0].value == close(chance(3 @ d6 >= 5))


def test_the_expert_does_not_run_from_a_hopeless_fight_until_it_is_crippled():
    state = battle("Hatchetman", "Atlas")
    assert advice(state).best.option not in FLIGHTS
    assert advice(worn(state, "hatchetman", 1)).best.option == "jump-away"


def test_a_crippled_mech_with_no_fair_hope_of_escape_goes_down_fighting():
    # It has no jump jets, and its one die cannot match four.
    assert advice(worn(battle("Hunchback", "Atlas"), "hunchback", 1)).best.option not in FLIGHTS


def test_a_mech_with_no_guns_left_runs():
    assert advice(worn(battle("Hunchback", "Atlas"), "hunchback", 0, SHOOT)).best.option == "run"


def test_the_expert_pumps_on_its_last_die():
    last = advice(worn(worn(battle("Hunchback", "Hatchetman"), "hunchback", 1), "hatchetman", 1)).best
    assert (last.option, last.values["pump"]) == ("fire:hatchetman", 4)


def test_the_expert_asks_for_a_duel_that_favours_it():
    assert advice(battle("Dragon", "Atlas")).best.option == "duel:atlas"


def test_the_expert_ignores_a_harmless_target():
    state = worn(worn(battle("Atlas, Orion", "Hunchback, Enforcer"), "hunchback", 0, SHOOT), "hunchback", 3)
    assert advice(state).best.option.endswith(":enforcer")


def test_the_expert_beats_the_plain_bot_by_more_than_the_interval():
    lance, battles = "Atlas, Dragon, Hunchback, Commando, Panther, Orion", 60
    assert against_plain(battle(lance, lance), battles)[Result.WIN] - 0.5 > 1.96 * sqrt(0.25 / battles)


@pytest.mark.parametrize("mech", ["Atlas", "Dragon", "Hunchback", "Hatchetman", "Commando", "Panther"])
def test_the_expert_wins_more_than_it_loses_in_a_mirror(mech):
    worth = solved(battle(mech, mech))
    assert worth.win - (1 - worth.win - worth.draw) > 0.025


@pytest.mark.parametrize("sides", [("Hatchetman", "Hunchback"), ("Vindicator:elite", "Dragon")])
def test_the_solved_duel_agrees_with_real_play(sides):
    state, battles = battle(*sides), 500
    played, worth = against_plain(state, battles), solved(state)
    for result, expected in ((Result.WIN, worth.win), (Result.DRAW, worth.draw)):
        assert abs(played[result] - expected) < 3.5 * sqrt(expected * (1 - expected) / battles)


def test_the_odds_in_melee_count_the_blast():
    state = worn(worn(battle("Hatchetman", "Hunchback"), "hatchetman", 1), "hunchback", 1)
    harmless = worn(state, "hunchback", 0, SHOOT)
    # Half the chart's rows explode, and the blast takes the striker's last die.
    assert advice(harmless.engaged("hatchetman", "hunchback")).odds["strike:hunchback"][1].value == close(0.5)
    assert advice(harmless).odds["fire:hunchback"][1].value == close(1)


def test_a_jump_away_shows_its_odds_pumped_too():
    pumped = advice(battle("Panther", "Atlas")).odds["jump-away"][1]
    assert (pumped.label, pumped.value) == ("pumped by 3", close(chance(6 @ d6 >= 4 @ d8)))


def test_a_hint_says_when_a_careful_player_would_flee_instead():
    behind = advice(
        replace(worn(worn(battle("Hatchetman", "Panther"), "hatchetman", 1), "panther", 2), turn=2)
    )
    assert behind.best.option not in FLIGHTS
    assert "flee now" in behind.why


def test_a_hint_does_not_talk_of_flight_to_a_mech_that_is_only_behind():
    assert "flee" not in advice(replace(worn(battle("Atlas", "Atlas"), "atlas", 3), turn=2)).why


def test_the_last_of_a_lance_leaves_only_when_crippled_and_with_a_fair_hope():
    # A Panther jumps on 6d6 when pumped: better than even against two 4d6, and not against four elite 4d8.
    few, many = "Hunchback, Hunchback", "Atlas:elite, Atlas:elite, Atlas:elite, Atlas:elite"
    assert advice(worn(battle("Panther", few), "panther", 1)).best.option == "jump-away"
    assert advice(battle("Panther", few)).best.option not in FLIGHTS
    assert advice(worn(battle("Panther", many), "panther", 1)).best.option not in FLIGHTS
