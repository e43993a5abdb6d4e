"""The checks of cues refuse each kind of mistake."""

from dataclasses import replace

import pytest

from dicehall.engine.display.events import Event, Rolled
from dicehall.kit import Actor, Card, Meter, Pool, meter_cue, out_cue, shot_cue
from dicehall.kit.testing import staging

SHIP = Actor("ship", "Ship", "first")
ROLL = Rolled("ship", "Ship", "Broadside", Pool(1), (4,), 4, 1, 0, 0)


def cards(hull, out=False):
    return {"ship": Card("ship", "Ship", meters=(Meter("Hull", hull, 3),), out=out)}


def told(*cues):
    return [Event(roll=ROLL), Event("Boom.", cues=cues)]


def test_true_cues_pass():
    events = told(ROLL.cue(4), meter_cue(SHIP, "Hull", 3, 1), meter_cue(SHIP, "Hull", 1, 2))
    staging.check_names(events, cards(3), cards(2))
    staging.check_rolls_told(events)
    staging.check_changes_told(events, cards(3), cards(2))


@pytest.mark.parametrize(
    ("cue", "fault"),
    [
        (out_cue(Actor("ghost", "Ghost", ""), "sunk"), "is for 'ghost'"),
        (shot_cue(SHIP, "ghost", True), "aims at 'ghost'"),
        (replace(ROLL, repeat=1).cue(), "was not shown"),
        (ROLL.cue(5, made=True), "fell short"),
    ],
)
def test_a_cue_names_real_cards_and_rolls(cue, fault):
    with pytest.raises(AssertionError, match=fault):
        staging.check_names(told(cue), cards(3), cards(3))


@pytest.mark.parametrize("times", [0, 2])
def test_a_roll_is_told_once(times):
    with pytest.raises(AssertionError, match=f"has {times} cues"):
        staging.check_rolls_told(told(*[ROLL.cue()] * times))


@pytest.mark.parametrize(
    ("cues", "after", "fault"),
    [
        ((), cards(2), "cues leave 3"),
        ((meter_cue(SHIP, "Hul", 3, 2),), cards(2), "cues leave 3"),
        ((meter_cue(SHIP, "Hull", 2, 1),), cards(1), "does not follow"),
        ((), cards(3, out=True), "is out"),
    ],
)
def test_every_change_has_its_cue(cues, after, fault):
    with pytest.raises(AssertionError, match=fault):
        staging.check_changes_told(told(*cues), cards(3), after)
