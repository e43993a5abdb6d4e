"""What a turn tells, and what it gives a stage."""

from dataclasses import replace

import pytest

from dicehall.engine.display.cues import CueKind, Effect
from dicehall.engine.display.summaries import summary_of
from dicehall.engine.display.told import with_rolls
from dicehall.engine.play.seats import BOT
from dicehall.games.tnt_mecha.display.volleys import effect_of
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.state import Weapon
from dicehall.kit.testing import REAL_DICE, Play
from tests.games.tnt_mecha.field import POSTS, battle, changed

CHARGE = replace(BOT, bot="charge")


@pytest.fixture(scope="module")
def played():
    play = Play(GAME, battle(apart=2), REAL_DICE)
    play.answer("first", "advance:stalker")
    play.answer("second", "advance:atlas")
    play.dice("3 3 4 2")
    play.dice("6 5")
    play.answer("first", "fire:stalker", {"weapons": ["AC/20", "SRM 6", "Medium Laser #1"]})
    play.answer("second", "hold")
    for entry in ("4 4 1 2", "6 5", 45, "6 1", "6 4", "1 2"):
        play.dice(entry)
    return [event for event in play.events() if event.turn == 1]


def test_each_line_has_its_own_rolls_and_the_numbers_to_beat(played):
    assert [[(c.roll.total, c.needs, c.made) for c in told.checks] for told in with_rolls(played)] == [
        [(20, 20, True)],
        [(19, 20, False)],
        [(11, 6, True), (21, 22, False), (45, None, None), (7, 6, True), (20, 20, True), (3, 6, False)],
        [],
    ]


def test_the_stage_is_given_all_that_happened_in_order(played):
    cues = [cue for event in played for cue in event.cues if cue.kind is not CueKind.ROLL]
    assert [(cue.kind, cue.unit, cue.words, cue.effect, cue.made, cue.amount) for cue in cues] == [
        ("order", "atlas", "Advance on Stalker", "plain", None, 0),
        ("move", "atlas", "", "toward", None, 0),
        ("order", "stalker", "Advance on Atlas", "plain", None, 0),
        ("order", "atlas", "Fire on Stalker", "plain", None, 0),
        ("shot", "atlas", "AC/20", "shell", True, 45),
        ("shot", "atlas", "SRM 6", "missiles", False, 0),
        ("loss", "atlas", "SRM 6", "plain", None, 1),
        ("shot", "atlas", "Medium Laser", "beam", False, 0),
        ("loss", "stalker", "Constitution", "plain", None, 45 - 21),
        ("mishap", "stalker", "reeling", "plain", None, 0),
    ]


def test_the_working_says_where_each_number_came_from(played):
    moved, _, fired, hurt = (event.working for event in played if event.text)
    assert moved == "The dice + Speed 8 must reach 20."
    assert "AC/20: the dodge needs 20 + 1 for 1 double + 1 for hitting with 5 to spare = 22." in fired
    assert hurt.startswith("45 damage − 21 armour = 24, from Constitution 85. That is 28% ")


def test_a_spent_rack_is_no_harm_in_the_summary(played):
    assert summary_of(played) == "Stalker loses 24 from Constitution (reeling); Atlas closes in."


def test_a_failed_move_is_told_before_fire_is_ordered():
    play = Play(GAME, battle(apart=2), REAL_DICE)
    play.answer("first", "advance:stalker")
    play.answer("second", "stand")
    assert play.prompt("first").title == "Atlas: roll 2d6 + 8 for Speed (doubles roll again)"
    play.dice("1 2")
    assert play.events()[-1].text == "Atlas fails to advance on Stalker (rolls 11, needing 20)."


@pytest.mark.parametrize(
    ("kind", "effect"),
    [
        ("PPC", Effect.BEAM),
        ("Gauss Rifle", Effect.SHELL),
        ("Machine Gun", Effect.BULLETS),
        ("Flamer", Effect.FIRE),
        ("Moon Laser", Effect.BEAM),
        ("Bombard", Effect.SHELL),
    ],
)
def test_a_gun_looks_like_what_it_is(kind, effect):
    assert effect_of(Weapon("gun.1", kind, kind, 1, 0, 1)) is effect


def test_a_volley_of_twenty_weapons_is_a_short_line():
    guns = tuple(Weapon(f"gun.{n}", f"Gun {n}", f"Gun {n}", 2, 0, 1) for n in range(20))
    play = Play(GAME, changed(battle(apart=1), "atlas", weapons=guns), CHARGE, seed=1)
    volley = next(told for told in with_rolls(play.events()) if told.line.text.startswith("Atlas fires"))
    assert len(volley.line.text) < 200
    assert sum(check.roll.purpose == "To hit" for check in volley.checks) == 20


@pytest.mark.parametrize("seed", range(4))
def test_every_roll_of_a_battle_has_a_cue_and_the_losses_add_up(seed):
    state = battle("Atlas, Locust, Wasp", "Stalker, Commando, Stinger", **POSTS)
    play = Play(GAME, state, CHARGE, seed=seed)
    assert all(told.line and not told.totals for told in with_rolls(play.events()))
    assert "daro" not in play.log()
    lost = [cue for event in play.events() for cue in event.cues if cue.words == "Constitution"]
    for was, now in zip(state.units, play.state.units, strict=True):
        assert sum(cue.amount for cue in lost if cue.unit == was.id) == was.constitution - now.constitution
