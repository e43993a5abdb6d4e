from dataclasses import replace

import pytest

from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.engine.play.shelf import EMPTY_SHELF, Shelf
from dicehall.errors import BadInput
from dicehall.games.risus.game import GAME
from dicehall.kit.scenarios import read_scenario
from dicehall.kit.testing import REAL_DICE, Play, setup_of, state_of

CAST = (
    Entrant("Ann: Viking (4), Poet (2)", seat="Ann"),
    Entrant("Bo: Cook (3)", seat="Bo"),
    Entrant("Grub: Bandit (3), Ventriloquist (2)", options={"npc": True, "hidden": True}),
)
ANN, BO = "first-ann", "first-bo"


def scene(everyone=REAL_DICE, referee=None, **script):
    state = GAME.first_state(Setup("risus", cast=CAST, script=script), EMPTY_SHELF)
    return Play(GAME, state, everyone, referee)


def pools(play):
    return [str(event.roll.pool) for event in play.events() if event.roll]


@pytest.mark.parametrize(
    ("total", "verdict"),
    [(15, "succeeds with Viking: 15, needing 15"), (14, "fails with Viking: 14, needing 15")],
)
def test_a_task_succeeds_on_its_target(total, verdict):
    play = scene()
    play.answer(ANN, "task:ann", {"target": 15})
    play.dice(total, "Viking")
    assert verdict in play.log()
    assert [skill.challenged for skill in play.state["ann"].skills] == [True, False]


def test_a_task_may_be_pumped_helped_and_short_of_tools():
    play = scene()
    play.answer(BO, "task:bo", {"pump": 1, "no-tools": True, "team": ["ann:poet"]})
    play.dice(5)
    play.dice("6 5")
    assert pools(play) == ["3d6", "2d6 keeping 6+"]
    assert "with Cook: 11" in play.log()
    assert play.state["bo"].skills[0].dice == 2


@pytest.mark.parametrize(
    ("option", "values", "cause"),
    [
        ("task:ann", {"cliche": "poet", "pump": 3}, "pumped by 0 to 2"),
        ("contest:ann", {"against": "bo", "team": ["bo:cook"]}, "both sides"),
        ("combat:ann", {"against": ["bo"], "with": ["bo"]}, "both sides"),
        ("add-npc", {"who": "Ogre (4), Cook"}, "no dice"),
        ("add-npc", {"who": "Tol Trol"}, "Did you mean Toll Troll"),
    ],
)
def test_a_refusal_costs_nothing(option, values, cause):
    play = scene()
    before = play.state
    with pytest.raises(BadInput, match=cause):
        play.answer(ANN, option, values)
    assert play.state == before


def test_a_single_action_is_rolled_again_on_a_tie_and_costs_no_dice():
    play = scene()
    play.answer(ANN, "contest:ann", {"against": "bo"})
    play.answer(BO, kind="meet")
    for total in (12, 12, 9, 10):
        play.dice(total)
    assert "Bo beats Ann, after 1 tie: Cook 10 against Viking 9." in play.log()
    assert not any(one.hurt for one in play.state.cast)


def test_in_a_single_action_with_no_cliche_both_get_two_dice():
    play = scene(PERSON)
    play.answer(ANN, "contest:ann", {"against": "bo"})
    play.answer(BO, "meet")
    assert pools(play)[:2] == ["6d6", "2d6"]


def test_one_players_form_outlasts_anothers_turn():
    play = scene(PERSON)
    form = play.prompt(BO)
    play.answer(ANN, "combat:ann", {"against": ["grub"]})
    play.match.answer(BO, form.id, "task:bo")
    assert play.state.combat and "Cook" in play.log()


def test_the_beaten_stay_out_until_healed_and_the_dead_stay_dead():
    play = scene(PERSON)
    play.answer(ANN, "combat:ann", {"against": ["bo"]})
    play.answer(BO, "walk-out:bo")
    play.answer(ANN, "fate:captured")
    assert not play.prompt(BO).option("task:bo")
    play.tool("heal", dice=1)
    assert (play.state["bo"].skills[0].dice, play.state["bo"].fate) == (1, "none")
    play.set("Bo", "Fate", "killed")
    assert all(tool.id != "heal" for tool in play.match.tools())


def test_rulings_on_fit_end_with_the_combat():
    play = scene(PERSON)
    play.answer(ANN, "combat:ann", {"against": ["bo"], "unable": ["bo"]})
    assert play.state["ann"].stance.spare == 2
    play.tool("stop-combat", reason="the watch arrives")
    assert play.state["bo"].usable and not play.state.combat


@pytest.mark.parametrize(("referee", "other"), [(PERSON, "grub"), (PERSON, "bo"), (None, "grub")])
def test_a_player_cannot_rule_that_no_cliche_applies_for_somebody_else(referee, other):
    play = scene(PERSON, referee)
    with pytest.raises(BadInput):
        play.answer(ANN, "combat:ann", {"against": [other], "unable": [other]})
    play.answer(ANN, "combat:ann", {"against": [other], "unable": ["ann"]})
    assert play.state[other].usable and not play.state["ann"].usable


def test_forms_stay_while_somebody_types_dice_in_a_turn_that_a_bot_began():
    play = scene(REAL_DICE, PERSON)
    play.answer(ANN, "contest:ann", {"against": "bo"})
    form = play.prompt(REFEREE)
    play.match.seat(BO, BOT)
    assert (play.prompt(ANN).kind, play.prompts(REFEREE)) == ("dice", [form])
    play.answer(REFEREE, "add-npc", {"who": "Rat: Biter (1)"})
    play.dice(24, "Ann")
    assert play.state["rat"].npc and not play.state.contests


def test_the_referee_may_rule_that_no_cliche_applies_for_anybody():
    play = scene(PERSON, PERSON)
    play.answer(REFEREE, "combat:grub", {"against": ["ann"], "unable": ["ann"]})
    assert not play.state["ann"].usable


def test_a_hidden_npc_shows_a_cliche_only_by_using_it():
    play = scene(PERSON)
    play.answer(ANN, "contest:ann", {"against": "grub"})
    for seat in (ANN, SPECTATOR):
        seen = repr((play.match.sight(seat), play.match.view(seat), play.prompts(seat), play.events(seat)))
        assert "Bandit" in seen and "Ventriloquist" not in seen
    assert "Ventriloquist" in repr(play.match.view(REFEREE))


def test_the_log_keeps_quiet_when_a_hidden_cliche_is_changed():
    play = scene(referee=PERSON)
    play.set("Grub", "Ventriloquist dice", 1)
    play.set("Ann", "Poet dice", 1)
    assert "Ventriloquist" in play.log()
    assert "Ventriloquist" not in play.log(ANN) and "Poet dice from 2 to 1" in play.log(BO)


def test_a_scripted_contest_shows_its_odds_unless_the_rival_is_hidden():
    beats = [{"name": "Race", "kind": "contest", "foes": ["Grub"]}]
    play = scene(referee=PERSON, beats=beats)
    assert GAME.advise(play.match.sight(ANN), play.prompt(ANN)) is None
    play.set("Grub", "Clichés hidden", False)
    play.set("Ann", "Viking dice", 3)
    (chance,) = GAME.advise(play.match.sight(ANN), play.prompt(ANN)).odds["try:ann:viking"]
    assert chance.value == pytest.approx(0.5), "three dice each"


def test_the_referee_calls_for_a_roll_and_any_player_may_take_it():
    play = scene(referee=PERSON)
    play.answer(REFEREE, "call", {"what": "Leap the gap", "target": 15})
    play.answer(BO, "try:bo:cook")
    play.dice(15)
    assert "“Leap the gap” with Cook: 15, needing 15" in play.log()
    assert not play.state.beats


def test_a_script_keeps_its_outcomes_and_later_beats_secret():
    play = scene(beats=[{"name": "Row", "success": "Land ho", "failure": "Sunk"}, {"name": "Mutiny"}])
    assert not any(word in repr(play.match.sight(ANN)) for word in ("Land ho", "Sunk", "Mutiny"))


def test_a_cliche_that_does_not_suit_a_beat_faces_the_next_target():
    play = scene(beats=[{"name": "Row", "suits": ["viking"], "success": "Land ho", "failure": "Sunk"}])
    assert play.prompt(ANN).option("try:ann:viking").label.endswith("against 10")
    play.answer(BO, "try:bo:cook")
    play.dice(14)
    assert "14, needing 15" in play.log() and "Sunk" in play.log()


@pytest.mark.parametrize("name", ["great-cheese", "overdue-book"])
def test_a_ready_story_plays_to_its_end_on_defaults_with_no_referee(name):
    play = Play(GAME, GAME.first_state(GAME.scenarios[name], EMPTY_SHELF))
    for _ in range(100):
        if not play.outcome:
            play.answer()
    assert (play.outcome.result, play.state.beats) == (Result.DRAW, ())


def test_a_scene_with_no_sides_is_a_draw():
    assert Play(GAME, state_of(GAME), BOT).outcome.result is Result.DRAW


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("[script]\nbeats = 3", "list of"),
        ("[[script.beats]]\ntext = 'x'", "Beat 1: title cannot be empty"),
        ("[[script.beats]]\nname = 'x'\nkind = 'combat'", "names its foes"),
        ("[[script.beats]]\nname = 'x'\nfoes = ['Nobody']", "No NPC"),
        ("[[script.beats]]\nname = 'x'\ntarget = 1e99", "whole number"),
        ("[[script.beats]]\nname = 'x'\nsucess = 'y'", "Did you mean success"),
    ],
)
def test_a_faulty_script_is_refused(script, cause):
    with pytest.raises(BadInput, match=cause):
        GAME.first_state(read_scenario(f"game = 'risus'\n{script}", "test"), EMPTY_SHELF)


@pytest.mark.parametrize(
    ("side", "names"),
    [
        ("Viking (4), Poet (2)", ["Viking"]),
        ("4+3d8 + [3] + (2)", ["Hero", "Hero 2", "Hero 3", "Hero 4"]),
        ("C++ Wizard (3) + brunna", ["C++ Wizard", "Brunna Saltbeard"]),
        ("Ulf: Viking (4)+Cook (3)", ["Ulf", "Cook"]),
    ],
)
def test_a_side_is_characters_joined_by_plus(side, names):
    assert [one.name for one in state_of(GAME, side, "1").side(0)] == names


def test_a_saved_sheet_is_fielded_by_name():
    class Saved(Shelf):
        def sheet(self, name):
            return "Ulf\nViking (4)" if name == "ulf" else None

    assert GAME.first_state(setup_of(GAME, "ulf", "1"), Saved()).cast[0].name == "Ulf"


@pytest.mark.parametrize(
    ("side", "cause"), [("+".join("1" * 13), "1 to 12"), ("0", "no cliché"), ("+", "needs")]
)
def test_an_impossible_side_is_refused(side, cause):
    with pytest.raises(BadInput, match=cause):
        state_of(GAME, side, "1")


def test_sides_and_a_cast_do_not_mix():
    with pytest.raises(BadInput, match="either"):
        GAME.first_state(replace(setup_of(GAME, "1", "1"), cast=CAST), EMPTY_SHELF)
