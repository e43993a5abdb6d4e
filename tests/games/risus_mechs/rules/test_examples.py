"""The game's printed examples, played through the real prompts with typed dice."""

from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import REFEREE
from dicehall.games.risus_mechs.game import GAME
from dicehall.games.risus_mechs.rules.charts import JUMP, Fate, Status
from dicehall.kit.testing import REAL_DICE, Play
from tests.games.risus_mechs.battles import battle, resist


def trade(play, hatchetman, hunchback):
    """Each 'Mech's printed Shoot and Resist Damage."""
    play.dice(hatchetman[0], "Hatchetman Shoot")
    play.dice(hunchback[1], "Hunchback Resist")
    play.dice(hunchback[0], "Hunchback Shoot")
    play.dice(hatchetman[1], "Hatchetman Resist")


def test_the_four_turn_combat():
    play = Play(GAME, battle("Hatchetman", "Hunchback"), REAL_DICE, REAL_DICE)

    play.answer("first", "fire:hunchback")
    play.answer("second", "fire:hatchetman")
    trade(play, (12, 12), (12, 12))
    assert resist(play.state) == [4, 4]

    play.answer("first", "fire:hunchback")
    play.answer("second", "fire:hatchetman")
    trade(play, (11, 16), (26, 21))
    assert resist(play.state) == [3, 4]
    assert "Ichiba 2000 Medium Lasers at Hatchetman and hits: 26 against 16" in play.log()

    play.answer("first", "jump-in:hunchback")
    play.answer("second", "fire:hatchetman")
    play.dice(7, "Hatchetman Jump 3d6")
    assert [o.id for o in play.prompt("second").options] == ["shoot-in-air:hatchetman", "strike:hatchetman"]
    play.answer("second", "strike:hatchetman")
    assert "4d8+3" in play.prompt().title
    trade(play, (17, 10), (18, 16))
    assert resist(play.state) == [2, 3]

    play.answer("first", "jump-away", {"pump": 2})
    play.answer("second", "strike:hatchetman")
    play.dice(31, "Hunchback Shoot 4d8")
    play.dice(30, "Hatchetman Jump 5d6")
    assert play.prompt().seat == REFEREE
    play.dice(3, "Damage chart")
    play.dice(9, "Pilot Eject 2d6")
    play.answer(REFEREE, "yes", kind="blast")
    hatchetman = play.state.unit("hatchetman")
    assert resist(play.state) == [1, 2]
    assert (hatchetman.status, hatchetman.fate) == (Status.DESTROYED, Fate.DEAD)
    assert (play.outcome.result, play.match.head.position.turns) == (Result.LOSS, 4)


def pumped_jump(shoot, jump):
    play = Play(GAME, battle("Panther", "Atlas", rules={"pumped-crash": "destroyed"}), REAL_DICE)
    play.answer("first", "jump-away", {"pump": 2})
    play.answer("second", "fire:panther")
    play.dice(shoot, "Atlas Shoot 4d8")
    play.dice(jump, "Panther Jump 5d6")
    return play


def test_the_pumping_example_when_the_jumper_loses():
    play = pumped_jump(shoot=22, jump=17)
    play.dice(10, "Panther Pilot Eject")
    panther = play.state.unit("panther")
    assert (panther.status, panther.fate) == (Status.DESTROYED, Fate.ON_FOOT)
    assert "Damage chart" not in play.log()
    play.answer("second", kind="aftermath")
    assert play.outcome.result is Result.LOSS


def test_the_pumping_example_when_the_jumper_wins():
    play = pumped_jump(shoot=17, jump=22)
    assert (play.state.unit("panther").status, play.state.unit("panther").mech.dice(JUMP)) == (
        Status.OUT_OF_RANGE,
        1,
    )
    assert play.prompt("second").option("fire:panther") is None
    play.answer("first", "leave")
    play.answer("second")
    assert play.state.unit("panther").status is Status.GOT_AWAY
    assert resist(play.state) == [4, 4]
    assert play.outcome.result is Result.LOSS
