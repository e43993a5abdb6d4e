"""The damage chart, ejection, blasts, and what is done to the fallen."""

import pytest

from dicehall.engine.play.rules import Result
from dicehall.games.risus_mechs.game import GAME
from dicehall.games.risus_mechs.rules.charts import EJECT, Fate, Status
from dicehall.games.risus_mechs.rules.facts import What
from dicehall.games.risus_mechs.state import Claim, Phase
from tests.games.risus_mechs.battles import battle, changed, offered, resist, turn, worn

LAST_DIE = worn(battle("Atlas", "Hunchback"), "hunchback", 1)
KILL = ["fire:hunchback", "hold"]


def fallen(**options):
    state = battle("Atlas, Dragon", "Hunchback, Panther", options=options)
    return changed(state, "hunchback", status=Status.FALLEN, fate=Fate.TRAPPED)


@pytest.mark.parametrize(
    ("dice", "status", "fate"),
    [
        ((1,), Status.DESTROYED, Fate.DEAD),
        ((2, 10), Status.DESTROYED, Fate.ON_FOOT),
        ((2, 9), Status.DESTROYED, Fate.DEAD),
        ((3, 10), Status.DESTROYED, Fate.ON_FOOT),
        ((3, 9), Status.DESTROYED, Fate.DEAD),
        ((4, 10), Status.SHUT_DOWN, Fate.ON_FOOT),
        ((4, 9), Status.SHUT_DOWN, Fate.TRAPPED),
        ((5,), Status.FALLEN, Fate.TRAPPED),
        ((6, 10), Status.FALLEN, Fate.ON_FOOT),
        ((6, 9), Status.FALLEN, Fate.TRAPPED),
    ],
)
def test_each_row_of_the_chart(dice, status, fate):
    wreck = turn(LAST_DIE, KILL, 20, 3, *dice, people=("first",)).unit("hunchback")
    assert (wreck.status, wreck.fate) == (status, fate)


def test_with_no_eject_dice_there_is_no_roll():
    assert turn(worn(LAST_DIE, "hunchback", 0, EJECT), KILL, 20, 3, 2).unit("hunchback").fate is Fate.DEAD


@pytest.mark.parametrize(("ruling", "left"), [([], 3), (["no"], 4)])
def test_a_blast_costs_a_die_in_melee_unless_the_referee_says_not(ruling, left):
    assert resist(turn(LAST_DIE.engaged("atlas", "hunchback"), KILL + ruling, 20, 3, 1))[0] == left


def test_a_blast_can_bring_down_the_winner():
    state = worn(LAST_DIE.engaged("atlas", "hunchback"), "atlas", 1)
    assert GAME.outcome(turn(state, KILL, 20, 3, 1, 5)).result is Result.DRAW


@pytest.mark.parametrize(("shot", "fate"), [(20, Fate.DEAD), (19, Fate.ON_FOOT)])
def test_an_ejecting_pilot_is_shot_in_the_air_on_20(shot, fate):
    orders = [("fire:hunchback", {"no-quarter": True}), "hold"]
    assert turn(LAST_DIE, orders, 20, 3, 2, 11, shot).unit("hunchback").fate is fate


def test_a_pilot_may_bail_out_of_a_working_mech():
    state = battle("Atlas", "Hunchback")
    gone = turn(state, ["hold", "eject"], 10).unit("hunchback")
    assert (gone.status, gone.fate, gone.ejected_on) == (Status.ABANDONED, Fate.ON_FOOT, 1)
    assert turn(state, ["hold", "eject"], 9).unit("hunchback").status is Status.FIGHTING


@pytest.mark.parametrize(("distance", "tn"), [("short", 5), ("medium", 10), ("long", 15), ("extreme", 20)])
def test_a_downed_mech_is_shot_against_its_range(distance, tn):
    state, orders = fallen(range=distance), ["shoot-wreck:hunchback", "hold", "hold"]
    hit = turn(state, orders, tn).unit("hunchback")
    assert (hit.status, hit.fate) == (Status.DESTROYED, Fate.DEAD)
    assert turn(state, orders, tn - 1).unit("hunchback").downed


@pytest.mark.parametrize(("shot", "fate"), [(15, Fate.DEAD), (14, Fate.ON_FOOT)])
def test_a_pilot_on_foot_is_stomped_on_15(shot, fate):
    orders = [("shoot-pilot:hunchback", {"how": "stomp"}), "hold", "hold"]
    assert (
        turn(changed(fallen(), "hunchback", fate=Fate.ON_FOOT), orders, shot).unit("hunchback").fate is fate
    )


def test_it_takes_two_mechs_and_a_10_to_drag_one_off():
    both = ["drag:hunchback", "drag:hunchback", "hold"]
    assert turn(fallen(), ["drag:hunchback", "hold", "hold"]).unit("hunchback").downed
    assert turn(fallen(), both, 9, 0).unit("hunchback").downed
    prize = turn(fallen(), both, 4, 6)
    assert (prize.unit("hunchback").claim, prize.unit("hunchback").fate) == (Claim.THE_ENEMY, Fate.CAPTURED)
    assert "shoot-wreck:hunchback" not in offered(prize, "panther")


def test_a_bot_that_wins_salvages_without_another_turn():
    after = turn(LAST_DIE, KILL, 20, 3, 5)
    assert (after.phase, after.unit("hunchback").claim) == (Phase.OVER, Claim.THE_ENEMY)


def test_a_person_who_wins_may_first_deal_with_the_fallen():
    held = turn(LAST_DIE, KILL, 20, 3, 6, 11, people=("first",))
    assert GAME.outcome(held) is None
    stomped = turn(held, ["shoot-pilot:hunchback"], 15, people=("first",))
    assert stomped.unit("hunchback").fate is Fate.DEAD
    ended = turn(stomped, [], people=("first",))
    assert (GAME.outcome(ended).result, ended.unit("hunchback").claim) == (Result.WIN, Claim.THE_ENEMY)


def test_there_is_no_aftermath_with_nothing_left_or_when_it_is_turned_off():
    assert turn(LAST_DIE, KILL, 20, 3, 1, people=("first",)).phase is Phase.OVER
    state = worn(battle("Atlas", "Hunchback", options={"aftermath": "no"}), "hunchback", 1)
    assert turn(state, KILL, 20, 3, 5, people=("first",)).phase is Phase.OVER


def beside_a_bad_jumper(dice):
    state = battle("Hatchetman, Atlas", "Hunchback")
    return worn(state.engaged("hatchetman", "hunchback"), "hunchback", dice)


BAD_JUMP = ("task", {"task": "jump-clear"})


@pytest.mark.parametrize("order", ["run", "outmanoeuvre", "fire:hatchetman"])
def test_a_crash_that_blasts_away_the_last_die_stops_that_mech_at_once(order):
    tables = []
    after = turn(beside_a_bad_jumper(1), [BAD_JUMP, "hold", order], 3, 1, 5, table=tables)
    assert after.unit("hunchback").status is Status.FALLEN
    happened = [fact.what for fact in tables[0].told if hasattr(fact, "what")]
    assert happened == [What.CRASHES, What.BLASTED, What.SALVAGED, What.PILOT_CAPTURED]


def test_a_runner_whose_pump_is_more_than_a_blast_left_it_does_not_get_away():
    tables, orders = [], [BAD_JUMP, "fire:hunchback", ("run", {"pump": 2})]
    after = turn(beside_a_bad_jumper(2), orders, 3, 1, 10, 20, 5, table=tables)
    assert after.unit("hunchback").status is Status.FALLEN
    assert What.PUMPED_OUT in [fact.what for fact in tables[0].told if hasattr(fact, "what")]
