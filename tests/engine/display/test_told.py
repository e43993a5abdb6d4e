from dataclasses import replace

from dicehall.engine.dice.pools import Pool
from dicehall.engine.display.events import Event, Rolled
from dicehall.engine.display.told import Told, with_rolls


def roll(purpose, step=1):
    return Event(roll=Rolled("a", "Atlas", purpose, Pool(1), (4,), 4, 1, 0, 0), step=step)


def test_a_roll_goes_with_the_line_that_names_it_however_late_that_comes():
    speed, shot = roll("Speed"), roll("Shoot")
    moved = Event("Moves.", step=1, cues=(speed.roll.cue(3),))
    fired = Event("Fires.", step=1, cues=(shot.roll.cue(5),))
    assert with_rolls([speed, shot, moved, fired]) == [Told(moved, (speed,)), Told(fired, (shot,))]


def test_a_roll_that_no_line_names_goes_with_the_next_line_of_its_step():
    first, second, line = roll("Speed"), roll("Shoot", 2), Event("Fires.", step=2)
    assert with_rolls([first, second, line]) == [Told(None, (first,)), Told(line, (second,))]


def test_talk_takes_no_roll():
    shot, talk = roll("Shoot"), Event("Good luck!")
    assert with_rolls([shot, talk]) == [Told(None, (shot,)), Told(talk)]


def test_a_roll_is_made_when_it_reaches_what_it_needs():
    assert [roll("Shoot").roll.cue(needs).made for needs in (4, 5, None)] == [True, False, None]


def test_no_roll_is_lost_or_shown_twice_whatever_the_cues_claim():
    first, twin, other = (
        replace(roll(name), number=n) for n, name in enumerate(("Shoot", "Shoot", "Run"), 1)
    )
    line = Event(
        "Fires.", step=1, number=4, cues=(first.roll.cue(), first.roll.cue(), roll("None").roll.cue())
    )
    assert with_rolls([first, twin, other, line]) == [Told(line, (first, twin, other))]


def test_totals_are_given_only_for_rolls_that_the_line_has_no_cue_for():
    speed, shot = roll("Speed"), roll("Shoot")
    assert Told(Event("Fires.", cues=(shot.roll.cue(),)), (speed, shot)).totals == "Speed 4"
    assert Told(Event("Orders arrive."), (speed,) * 4).totals == "4 rolls"
