"""Exact odds, advice and the bots."""

from collections import Counter
from dataclasses import replace
from math import sqrt
from random import Random

import pytest

from dicehall.engine.forms.fields import Values, fill
from dicehall.engine.forms.prompts import Answer
from dicehall.engine.odds.chain import Solver
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.match import Match
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import BOT, Player, PlayerKind
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.dogfight.game import GAME
from dicehall.games.dogfight.numbers import USUAL
from dicehall.games.dogfight.strategy import duel_values
from dicehall.kit.testing import Play
from tests.games.dogfight.flying import Fight, sortie


def solved(state, **assumptions):
    chain = GAME.chain(state, fill(GAME.assumptions, assumptions))
    return Solver(chain.step).endings(chain.start)


def figures(question, **given):
    (asked,) = (known for known in GAME.odds_questions if known.id == f"dogfight-{question}")
    return asked.answer(fill(asked.fields, given), Values(), EMPTY_SHELF).figures


def advice(fight, seat="first", kind=None):
    return GAME.advise(fight.match.sight(seat), fight.prompt(seat, kind))


def test_spad_against_fokker_matches_the_independent_figures():
    endings = solved(sortie("SPAD VII", "Fokker D VII"))
    assert [endings[result] for result in Result] == pytest.approx([0.472370, 0.526395, 0.001235], abs=5e-7)


def test_one_die_each_with_one_gun_by_hand():
    # Of 36 rolls, 15 win and 15 lose; of the 6 ties, double 1 jams both for good.
    endings = solved(sortie("Pup:1", "Nieuport:1"))
    assert [endings[result] for result in Result] == pytest.approx([15 / 31, 15 / 31, 1 / 31])


def test_a_pump_of_the_last_die_can_at_best_draw():
    # Two dice beat one in 181 of 216 rolls.
    endings = solved(sortie("Camel:1", "Fokker D VII:1"), pump=1)
    assert endings == pytest.approx({Result.DRAW: 181 / 216, Result.LOSS: 35 / 216})


def test_a_fighter_against_a_two_seater_agrees_with_icepool():
    icepool = pytest.importorskip("icepool")
    d6 = icepool.d6

    def roll(dice):
        return icepool.map(lambda gun, rest: (gun + rest, gun == 1), d6, (dice - 1) @ d6)

    def fight(team, spandaus, vickers, lewis, ours, theirs):
        if (vickers or lewis) and theirs[0] > ours[0]:
            return "loss", 0, 0, 0, 0
        team -= spandaus > 0 and ours[0] > theirs[0]
        if theirs[1]:
            vickers, lewis = vickers and lewis, 0
        return ("on", team, max(spandaus - ours[1], 0), vickers, lewis) if team else ("win", 0, 0, 0, 0)

    def turn(stage, team, spandaus, vickers, lewis):
        if stage != "on":
            return stage, team, spandaus, vickers, lewis
        # Pilots of one die clear nothing; the observer has two dice more than the Team.
        cleared = ((team + 2) @ d6 >= 10).map(lambda made: int(made or lewis))
        return icepool.map(fight, team, spandaus, vickers, cleared, roll(2), roll(team), star=False)

    ends = icepool.Die([("on", 2, 2, 1, 1)]).map(turn, star=True, repeat="inf").marginals[0]
    found = solved(sortie("Fokker D VII:1", "DH 9:1/4"))
    assert found[Result.WIN] == pytest.approx(float(ends.probability("win")), abs=1e-9)


class Relentless(Bot):
    """Plays as the odds assume."""

    def decide(self, sight, prompt, random):
        if prompt.kind != "order":
            return None
        enemies = [enemy for enemy in sight.enemies(sight.plane(prompt.unit)) if enemy.fighting]
        attack = enemies and prompt.option(f"attack:{enemies[0].id}")
        return Answer(attack.id if attack else "evade")


def test_the_odds_through_the_charts_agree_with_real_play():
    state, battles = sortie("Pup:2", "Fokker D VII:2"), 500
    exact = solved(state, charts=True)[Result.WIN]
    players, bots = {"*": Player(PlayerKind.BOT, bot="relentless")}, {"relentless": Relentless()}
    results = Counter(
        Match.start(GAME, state, players, seed, bots=bots).outcome.result for seed in range(battles)
    )
    assert results[Result.WIN] / battles == pytest.approx(exact, abs=3 * sqrt(0.25 / battles))


def test_several_a_side_are_sampled():
    chain = GAME.chain(sortie("Camel, Camel, Camel", "Fokker D VII"), Values())
    table = SamplingTable(Random(1))
    assert not chain.solvable
    assert sum(table.play_out(chain, 100) is Result.WIN for _ in range(100)) > 95


def test_the_chance_of_escape_by_hand():
    # One die + 12 against one die + 11: ahead in 21 of 36 rolls, level in 5.
    found = figures("escape", runner="SPAD VII:1", pursuer="Fokker D VII:1")
    assert (found["first_try"], found["caught"]) == pytest.approx((21 / 36, 10 / 36))
    assert found["escapes"] + found["worn_down"] + found["turns_the_tables"] == pytest.approx(1, abs=0.01)


def test_the_chances_of_the_charts_by_hand():
    found = figures("fate", aircraft="Camel")
    lands = (1 + 4 * 0.625) / 36
    assert (found["flies_on"], found["explodes"], found["lands"]) == pytest.approx((17 / 36, 1 / 36, lands))
    dies = (2 + (12 + 4 * 0.375) / 6) / 36
    assert found["pilot_lives"] == pytest.approx(1 - dies)
    assert pytest.approx(duel_values.AWAY * (1 - dies / (19 / 36)), abs=0.005) == duel_values.shot_down(USUAL)


@pytest.mark.parametrize(("dice", "chance"), [(1, 0), (2, 6 / 36), (3, 135 / 216)])
def test_the_chance_of_clearing_by_hand(dice, chance):
    assert figures("clear", dice=dice)["clears"] == pytest.approx(chance)


def test_the_matchup_table_holds_the_single_matchup():
    assert figures("table")["win"][2][2] == pytest.approx(0.472370, abs=5e-7)


def test_each_option_shows_its_odds():
    odds = advice(Fight("SPAD VII:1", "Fokker D VII:1")).odds
    assert [chance.value for chance in odds["attack:fokker-d-vii"]] == pytest.approx([15 / 36, 15 / 36])
    assert odds["flee"][0].value == pytest.approx(21 / 36)


def hint_with(dice, first, second):
    state = sortie(first, second)
    plane = state.planes[0]
    state = replace(state, planes=(plane.with_skill(replace(plane.skill, dice=dice)), *state.planes[1:]))
    return GAME.advise(state, Play(GAME, state).prompt("first")).best.option


def test_the_hint_is_to_flee_only_when_crippled_and_with_a_fair_hope():
    # Three dice and a pump of three, with 3 for speed, beat six dice more often than not.
    assert hint_with(3, "SPAD XIII:6", "Albatros D II:6") == "flee"
    assert hint_with(3, "SPAD XIII:3", "Albatros D II:6") != "flee"
    # One die and its pump, with 3 for speed, seldom beat six dice.
    assert hint_with(1, "SPAD XIII:4", "Albatros D II:6") != "flee"


def test_the_hint_is_to_fight_when_ahead():
    fight = Fight("SPAD XIII:3", "Albatros D II:6")
    assert advice(fight, "second").best == Answer("attack:spad-xiii", Values(pump=0))


def test_the_hint_is_for_the_pilot_to_spare_the_observers_last_die():
    fight = Fight("DH 4:3/1", "Rumpler")
    fight.round(8, 20)
    assert advice(fight, kind="hit").best.option == "pilot"


def test_the_expert_beats_the_plain_bot_by_more_than_the_interval():
    state, battles = sortie("Camel", "Camel"), 400
    players = {"first": BOT, "second": Player(PlayerKind.BOT, bot="plain")}
    wins = sum(
        Match.start(GAME, state, players, seed).outcome.result is Result.WIN for seed in range(battles)
    )
    assert wins / battles > 0.5 + 1.96 * sqrt(0.25 / battles)


@pytest.mark.parametrize("bot", ["expert", "plain"])
def test_bots_keep_the_code(bot):
    state = sortie("Pup, Nieuport", "SPAD VII, DH 5")
    ends = [
        Match.start(GAME, state, {"*": Player(PlayerKind.BOT, bot=bot)}, seed).state for seed in range(15)
    ]
    assert sum(plane.record.breaches for end in ends for plane in end.planes) == 0


@pytest.mark.parametrize(
    ("first", "second", "solvable"),
    [
        ("DH 4 (twin Lewis):4/4", "Rumpler:4/4", True),
        ("Camel:7", "Pup:7", True),
        ("Camel:12", "Pup:12", False),
    ],
)
def test_a_duel_too_large_to_solve_goes_straight_to_sampling(first, second, solvable):
    assert GAME.chain(sortie(first, second), Values()).solvable is solvable
