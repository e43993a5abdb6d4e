"""What is told of a turn, and the cues that go with it."""

import pytest

from dicehall.engine.display.events import News
from dicehall.engine.display.readers import Reader
from dicehall.games.risus_mechs.game import GAME
from dicehall.kit.testing import REAL_DICE, Play
from tests.games.risus_mechs.battles import battle, worn
from tests.games.staged import changes, cues, line, rolls

DUEL = battle("Hatchetman", "Hunchback")


def played(state, orders, *dice):
    play = Play(GAME, state, REAL_DICE)
    for unit, order in zip(state.units, orders, strict=True):
        play.answer(option=order, unit=unit.id)
    for entry in dice:
        play.dice(entry)
    return play


def test_orders_are_turned_up_only_when_all_are_in_and_before_any_die():
    play = Play(GAME, DUEL, REAL_DICE)
    play.answer("first", "run")
    assert not any(event.cues for event in play.events())
    play.answer("second", "fire:hatchetman")
    assert play.events()[-1].text == "Orders: Hatchetman to run; Hunchback to fire at Hatchetman."


@pytest.mark.parametrize(("shot", "hit"), [(16, True), (15, False)])
def test_a_shot_needs_one_more_than_the_guard_which_needs_only_to_tie(shot, hit):
    told = line(played(DUEL, ["fire:hunchback", "hold"], shot, 15), "fires its")
    assert rolls(told) == [("hatchetman", 16, hit), ("hunchback", shot, not hit)]
    assert cues(told, "shot", "target", "effect", "made") == [("hunchback", "shell", hit)]
    assert changes(told) == [("loss", "hunchback", "Resist Damage", 1, 3)] * hit
    assert [Reader(side).read(told).news for side in (0, 1)] == (
        [News.GOOD, News.BAD] if hit else [News.NEUTRAL] * 2
    )


def test_one_guard_lands_once_and_a_spent_mech_has_no_more_to_lose():
    state = worn(battle("Panther, Dragon", "Hunchback"), "hunchback", 1)
    play = played(state, ["fire:hunchback", "fire:hunchback", "hold"], 5, 10, 12)
    first, second = line(play, "Panther fires"), line(play, "Dragon fires")
    assert (rolls(first), rolls(second)) == (
        [("panther", 6, True), ("hunchback", 10, False)],
        [("dragon", 6, True)],
    )
    assert (changes(first), changes(second)) == ([("loss", "hunchback", "Resist Damage", 1, 0)], [])
    assert cues(second, "shot", "effect") == [("missiles",)]


def test_a_runner_needs_only_to_equal_the_shot():
    play = played(DUEL, ["run", "fire:hatchetman"], 14, 14)
    assert rolls(line(play, "dodges")) == [("hunchback", 15, False), ("hatchetman", 14, True)]
    assert cues(line(play, "gets away"), "out", "unit") == [("hatchetman",)]


def test_a_duel_shows_its_ties():
    told = line(played(battle("Dragon", "Atlas"), ["duel:atlas", "duel:dragon"], 9, 9, 8, 12), "cockpit")
    assert "Atlas wins the cockpit duel, after 1 tie: 12 against 8." in told.text
    assert [made for _, _, made in rolls(told)] == [False, False, False, True]


def test_a_pilot_who_bails_out_is_no_good_news_for_the_side():
    told = line(played(DUEL, ["eject", "hold"], 10), "stands empty")
    assert (Reader(0).read(told).news, cues(told, "out", "effect")) == (News.BAD, [("eject",)])
