from random import Random

import pytest

from dicehall.kit import Outcome, Result, Values
from dicehall.kit.career import Risk
from dicehall.kit.career.policies import live_through, policies
from dicehall.kit.career.risks import is_formality, risk_words
from dicehall.kit.testing import Play
from tests.kit.career.toy import ToyGame

CAREER = ToyGame.campaign


@pytest.fixture
def play():
    return Play(CAREER, CAREER.enlist(CAREER.begin("School", Values())))


def options(play):
    return [option.id for option in play.match.prompts("players")[0].options]


def fight(play, mission, result):
    play.answer("players", f"mission:{mission}")
    play.receive(play.state.launch.state, Outcome(result, ""))
    play.reopen()


def test_the_risk_of_a_mirror_match_is_even(play):
    risk = play.state.career.offers[0].risk
    assert (risk.win, risk.loss, risk.samples) == (pytest.approx(0.5), pytest.approx(0.5), 0)


def test_a_purchase_takes_its_price_and_is_then_out_of_reach(play):
    play.answer("players", "train")
    assert (play.state.career.purse, play.state.members[0].dice) == (0, 2)
    assert "train" not in options(play)
    assert play.match.view("players").grids[0].rows == (("Train", "1 coin"),)


def test_a_purchase_that_makes_a_fight_a_formality_lets_one_tap_settle_it(play):
    assert "settle:equal" not in options(play)
    play.answer("players", "train")
    play.answer("players", "settle:equal")
    assert CAREER.is_left_to_bots(play.state)


@pytest.mark.parametrize(
    ("risk", "shown", "formality"),
    [
        (Risk(0.83, 0.17, samples=200), "About 85%", True),
        (Risk(0.82, 0.18, samples=200), "About 80%", False),
        (Risk(0.846, 0.154), "85%", True),
        (Risk(0.84, 0.16), "84%", False),
        (Risk(0.97, 0.03, casualty=0.9), "97%", True),
    ],
)
def test_whatever_is_shown_as_85_percent_to_win_is_a_formality(risk, shown, formality):
    assert (risk_words(risk).partition(" to win")[0], is_formality(risk)) == (shown, formality)


def test_reaching_the_goal_wins(play):
    fight(play, "master", Result.WIN)
    assert play.match.outcome == Outcome(Result.WIN, "Rich. Ann retires.")
    assert [entry.text for entry in CAREER.story(play.state).logbook] == ["Ann earns 4."]


def test_running_out_of_time_loses(play):
    for _ in range(3):
        assert not play.match.outcome
        fight(play, "equal", Result.DRAW)
    assert play.match.outcome.result is Result.LOSS


def test_only_a_groups_referee_can_call_a_mission_off(play):
    play.answer("players", "mission:master")
    assert options(play) == ["wait"]
    assert [action.option.id for action in CAREER.ways_out(play.state, "referee")] == ["call-off"]


def test_a_plain_campaign_has_no_missions():
    assert options(Play(CAREER, CAREER.begin("School", Values()))) == ["enrol"]


@pytest.mark.parametrize(("policy", "mission"), [("safest", "An equal"), ("richest", "A master")])
def test_a_one_line_policy_keeps_to_its_line(policy, mission):
    end = live_through(CAREER, policies(CAREER)[policy], Values(), Random(1))
    assert {bout.title for bout in end.history} == {mission}
