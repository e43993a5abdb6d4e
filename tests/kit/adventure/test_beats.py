"""The adventure format, in the dialect of a game about burglars."""

import pytest

from dicehall.engine.forms import fields
from dicehall.errors import BadInput
from dicehall.kit.adventure import END, Dialect, Trial, beat_after, read_adventure, word_list

BURGLARS = Dialect(
    "Burglars",
    script=(fields.number("loot", "loot", 0, 99),),
    beat=(word_list("alarms"),),
    approach=(fields.number("noise", "noise", 1, 6, 3),),
    npc=(fields.flag("asleep", "asleep"),),
    instead={"defeat": "Nobody is ever caught."},
)


def beats(*tables):
    return read_adventure({"beats": list(tables)}, BURGLARS).beats


def test_no_script_is_free_play():
    assert read_adventure({}, BURGLARS).beats == ()


def test_a_games_own_keys_are_read_in_every_table_and_take_their_defaults():
    gate = {
        "Title": "Gate",
        "alarms": "bell",
        "npcs": [{"name": "Dog", "asleep": True}],
        "approaches": [
            {"label": "Climb", "noise": 5},
            {"label": "Creep", "against": "Dog", "success": "In."},
        ],
    }
    adventure = read_adventure({"loot": 12, "victory": "Rich.", "beats": [gate]}, BURGLARS)
    (beat,) = adventure.beats
    assert (adventure.victory, adventure.values["loot"]) == ("Rich.", 12)
    assert (beat.title, beat.values["alarms"], beat.npcs) == (
        "Gate",
        ("bell",),
        ({"name": "Dog", "asleep": True},),
    )
    assert [(way.label, way.against, way.success, way.values["noise"]) for way in beat.approaches] == [
        ("Climb", (), "", 5),
        ("Creep", ("Dog",), "In.", 3),
    ]


def test_a_beat_without_approaches_is_its_own_one():
    (beat,) = beats({"title": "Gate", "suits": ["cat"], "noise": 2, "success": "In."})
    (way,) = beat.approaches
    assert (way.label, way.suits, way.values["noise"], way.success) == ("Gate", ("cat",), 2, "")


def test_name_and_foes_are_title_and_against():
    assert beats({"name": "Gate", "kind": "combat", "foes": ["Dog"]}) == beats(
        {"title": "Gate", "kind": "combat", "against": "Dog"}
    )


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({}, Trial.TASK),
        ({"against": "Dog"}, Trial.CONTEST),
        ({"approaches": [{"label": "Creep", "against": "Dog"}]}, Trial.CONTEST),
        ({"foes": "Dog"}, Trial.TASK),
        ({"against": ""}, Trial.TASK),
    ],
)
def test_a_beat_against_somebody_is_a_contest_unless_it_says_otherwise(keys, kind):
    assert beats({"title": "Gate", **keys})[0].kind is kind


def test_another_games_key_passes_if_it_asks_for_nothing():
    assert beats({"title": "Gate", "who": "one", "costly": False}) == beats({"title": "Gate"})


def test_a_jump_is_given_its_beats_exact_title():
    first, *_ = beats({"title": "A", "on_success": "the safe", "on_failure": "END"}, {"title": "The Safe"})
    assert (first.on_success, first.on_failure) == ("The Safe", END)


@pytest.mark.parametrize(("jump", "number"), [("", 3), ("A", 4), ("C", 3), (END, 5)])
def test_a_jump_leads_to_the_first_later_beat_of_that_title(jump, number):
    assert beat_after(["A", "B", "C", "A"], 2, jump) == number


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("Safe", "it must be a table"),
        ({}, "title cannot be empty"),
        ({"title": "x", "name": "y"}, "name and title are the same key"),
        ({"title": "x", "sucess": "y"}, 'Burglars cannot play "sucess". Did you mean success'),
        ({"title": "x", "who": "everyone"}, 'Burglars cannot play "who". The keys here are title, kind'),
        ({"title": "x", "kind": "combat"}, "A combat names its foes"),
        ({"title": "x", "on_failure": "Gate"}, 'No beat after "x" called "Gate"'),
        (
            {"title": "x", "noise": 2, "approaches": [{"label": "y"}]},
            "it lists approaches, so put noise in those",
        ),
        ({"title": "x", "approaches": [{"label": "y", "noise": 7}]}, "approach 1: noise must be"),
        ({"title": "x", "approaches": [{"label": "y"}] * 7}, "approaches must be a list of at most 6"),
        ({"title": "x", "npcs": [{"asleep": True}]}, "NPC 1: name cannot be empty"),
        ({"title": "x", "suits": [["y"]]}, "suits takes text"),
        ({"title": "x", "suits": ["y"] * 41}, "suits lists at most 40"),
    ],
)
def test_a_fault_is_named_with_its_beat(second, cause):
    with pytest.raises(BadInput, match=f"^Beat 2: {cause}"):
        beats({"title": "Gate"}, second)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"victory": "Rich."}, "at least one"),
        ({"beats": [{"title": "x"}] * 41}, "beats must be a list of at most 40"),
        ({"defeat": "Jail."}, 'In the script: Burglars cannot play "defeat". Nobody is ever caught.'),
    ],
)
def test_a_faulty_script_is_refused(script, cause):
    with pytest.raises(BadInput, match=cause):
        read_adventure(script, BURGLARS)


def test_a_games_own_refusal_is_given_the_beats_number():
    def quiet(beat):
        if beat.values["alarms"]:
            raise BURGLARS.cannot_play("alarms", "Cut the wire.")

    adventure = read_adventure({"beats": [{"title": "A"}, {"title": "B", "alarms": "bell"}]}, BURGLARS)
    with pytest.raises(BadInput, match=r"^Beat 2: Burglars cannot play alarms\. Cut the wire\.$"):
        adventure.each_beat(quiet)
