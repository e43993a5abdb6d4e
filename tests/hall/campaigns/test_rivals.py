"""A campaign with a person on each side, and one that names its games' bots."""

import pytest

from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import PLAYERS, REFEREE, RIVAL, SPECTATOR, Player, PlayerKind
from dicehall.hall.campaigns.autoplay import autoplay
from dicehall.hall.people.access import seats_in_game
from dicehall.hall.people.seating import seat_owner
from tests.hall.playing import launch, prompt_of


def answer(hall, match_id, seat, option, **values):
    hall.chair(match_id, seat).answer(prompt_of(hall, match_id, seat).id, option, values)


def rivals(hall):
    war = hall.start_campaign("tnt-mecha", "War", career=True, seed=1).id
    answer(hall, war, PLAYERS, "two-players")
    return war


def players(hall, game):
    return [place.player for place in hall.chair(game).snapshot().places if place.id != REFEREE]


def test_a_campaign_names_the_bot_of_each_side(hall):
    war = hall.start_campaign("tnt-mecha", "War", career=True, seed=1).id
    (game,) = autoplay(hall, war, 1)
    assert [(player.kind, player.bot) for player in players(hall, game.id)] == [
        (PlayerKind.BOT, "steady")
    ] * 2


def test_each_rival_gets_their_own_side_with_their_own_dice(hall):
    war = rivals(hall)
    hall.chair(war, RIVAL).sit(Player(real_dice=True))
    game = launch(hall, war)
    own = [seats_in_game(hall, hall.chair(war, seat), game) for seat in (PLAYERS, RIVAL)]
    assert own == [["first"], ["second"]]
    assert [(player.kind, player.real_dice) for player in players(hall, game)] == [
        (PlayerKind.PERSON, False),
        (PlayerKind.PERSON, True),
    ]
    assert [seat_owner(hall, war, name) for name in ("rival", "Vesk", "second")] == [RIVAL] * 3


@pytest.mark.parametrize(("second_agrees", "fought"), [(True, True), (False, False)])
def test_bots_settle_a_battle_only_if_both_rivals_ask(hall, second_agrees, fought):
    war = rivals(hall)
    for seat in (PLAYERS, RIVAL):
        answer(hall, war, seat, "ready")
    answer(hall, war, PLAYERS, "mission:advance", settle=True)
    answer(hall, war, RIVAL, "mission:advance", settle=second_agrees)
    assert [bool(game.outcome) for game in hall.campaign_games(war)] == [fought]


def test_the_ending_is_told_to_each_rival_as_theirs(hall):
    war = rivals(hall)
    hall.chair(war, REFEREE).use_tool("set:career.line", {"value": 0, "reason": "A rout"})
    launch(hall, war)
    answer(hall, war, PLAYERS, "call-off")
    chairs = [hall.chair(war, seat) for seat in (PLAYERS, RIVAL, SPECTATOR)]
    assert [chair.career().verdict for chair in chairs] == ["Lost", "Won", "Ended"]
    assert [chair.snapshot().ending.result for chair in chairs[:2]] == [Result.LOSS, Result.WIN]


def test_a_front_is_restored_in_mid_order_and_plays_on(hall):
    war = rivals(hall)
    for seat in (PLAYERS, RIVAL):
        answer(hall, war, seat, "ready")
    answer(hall, war, RIVAL, "mission:raid")
    copy = hall.restore(hall.chair(war, REFEREE).backup()).id
    (game,) = autoplay(hall, copy, 1)
    assert game.outcome
    assert [entry.when for entry in hall.chair(copy, RIVAL).career().story.logbook] == ["Day 1"]
