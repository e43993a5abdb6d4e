"""The result of a game, and playing it again."""

import pytest

from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import PERSON, SPECTATOR, Player, PlayerKind
from dicehall.errors import BadInput, NotAllowed
from dicehall.hall.playtests.played import opening_state
from dicehall.hall.rematches import plan_rematch, shared_rematch, start_rematch
from dicehall.hall.results import result_of
from dicehall.hall.setup.sides import make_setup
from tests.hall.playing import duel, launch, play_turns


def result(hall, match_id, seat):
    chair = hall.chair(match_id, seat)
    return result_of(chair, chair.snapshot())


def against(hall, level):
    setup = make_setup("risus-mechs", scenario="duel", rules={"hit-cost": 2})
    return play_turns(hall, hall.start(setup, {"second": Player(PlayerKind.BOT, bot=level)}, 1).id)


def test_each_reader_has_their_own_result(hall):
    setup = make_setup("risus-mechs", ["Atlas:elite", "Commando"])
    game = play_turns(hall, hall.start(setup, {"*": PERSON}, 1).id)
    assert game.outcome.result is Result.WIN
    winner, loser, onlooker = (result(hall, game.id, seat) for seat in ("first", "second", SPECTATOR))
    assert [one.headline for one in (winner, loser, onlooker)] == ["Victory", "Defeat", "The end"]
    assert loser.survivors.startswith("Out: Commando (") and "Still standing: Atlas (" in loser.survivors
    hits = next(row for row in winner.figures.rows if row[0] == "Attacks that hit")
    assert hits[1] == f"4 of {game.turns}"  # a Commando has four dice to lose


@pytest.mark.parametrize(
    ("level", "offered"),
    [("easy", {"harder": "even"}), ("even", {"easier": "easy", "harder": "hard"}), ("", {"easier": "even"})],
)
def test_the_next_levels_are_offered(hall, level, offered):
    assert dict(result(hall, against(hall, level).id, "first").levels) == offered


@pytest.mark.parametrize(("asked", "bot"), [("", "easy"), ("hard", "hard")])
def test_a_rematch_has_the_same_start_rules_and_opponent_and_new_dice(hall, asked, bot):
    game = against(hall, "easy")
    again = start_rematch(hall, plan_rematch(hall, game.id, ["first"], asked))
    old, new = hall.chair(game.id), hall.chair(again.id)
    assert opening_state(hall, again) == opening_state(hall, game)
    assert new.rules().values["hit-cost"] == 2 and new.snapshot().places[1].player.bot == bot
    assert [event.text for event in new.log()] == [event.text for event in old.log() if event.step == 1]
    assert new.snapshot().seeds[0].commitment != old.snapshot().seeds[0].commitment
    assert not new.snapshot().predictable and shared_rematch(hall, game.id) is None


def test_two_people_who_ask_at_once_get_one_table(hall):
    game = play_turns(hall, duel(hall)).id
    plans = [plan_rematch(hall, game, [seat]) for seat in ("first", "second")]
    one, other = (start_rematch(hall, plan).id for plan in plans)
    assert one == other == shared_rematch(hall, game) and len(hall.matches()) == 2
    assert result(hall, game, "second").again == "Join the rematch"


def test_there_is_no_level_between_people_and_no_rematch_in_a_campaign(hall):
    with pytest.raises(BadInput, match="no level"):
        plan_rematch(hall, duel(hall), ["first"], "hard")
    game = play_turns(hall, launch(hall, hall.start_campaign("risus-mechs", "War", seed=1).id)).id
    assert not result(hall, game, SPECTATOR).again
    with pytest.raises(NotAllowed, match="campaign"):
        plan_rematch(hall, game, [])
