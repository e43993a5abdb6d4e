"""What is told of a round or a rest, and the cues that go with it."""

from dicehall.engine.play.seats import PERSON, SPECTATOR
from dicehall.engine.play.setup import Entrant, Setup, Side
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.risus.game import GAME
from dicehall.kit.testing import REAL_DICE, Play
from tests.games.risus.rules.test_scene import scene
from tests.games.staged import changes, cues, line, rolls


def fought(first, *dice):
    sides = Side(tuple(map(Entrant, first))), Side((Entrant("Troll: Brute (4)"),))
    play = Play(GAME, GAME.first_state(Setup(GAME.id, sides), EMPTY_SHELF), REAL_DICE)
    play.answer(kind="attack")
    play.answer(kind="defend")
    for entry in dice:
        play.dice(entry)
    return play


def test_an_attacker_who_comes_off_worse_is_told_so_once_with_the_cost():
    told = line(fought(["Ann: Viking (1)"], 3, 12), "loses a die")
    assert rolls(told) == [("ann", 13, False), ("troll", 4, True)]
    assert (changes(told), told.side) == ([("loss", "ann", "Viking", 1, 0)], 0)
    assert cues(told, "out", "unit") == [("ann",)]


def test_a_leader_needs_what_the_teammates_sixes_leave_and_their_loss_waits():
    told = line(fought(["Ann: Viking (4)", "Bo: Cook (2)"], 5, "6 2", 14), "comes off worse")
    assert rolls(told) == [("bo", None, None), ("ann", 9, False), ("troll", 12, True)]
    assert not changes(told)


def test_a_rest_shows_nothing_of_a_hidden_cliche():
    play = scene(referee=PERSON)
    play.set("Grub", "Ventriloquist dice", 1)
    play.set("Ann", "Viking dice", 2)
    play.tool("heal", who=["ann", "grub"])
    assert changes(line(play, "Ann recovers")) == [("gain", "ann", "Viking", 2, 4)]
    assert "Ventriloquist" not in repr(play.events(SPECTATOR))
