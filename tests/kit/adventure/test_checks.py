"""The mistakes that are named before play."""

import pytest

from dicehall.kit.adventure.checks import Fault
from dicehall.kit.adventure.files import from_data, read_gamebook
from dicehall.kit.registry import load_game
from tests.kit.adventure.books import GAMES, VAULT, text_of

END = {"id": "end", "title": "End", "ending": "good"}
STAGE = load_game("risus").stage


def go(to, condition="", **keys):
    return {"label": "Go", "to": to, "if": condition, **keys}


def at(id_, *choices, **keys):
    return {"id": id_, "choices": list(choices), **keys}


def checked(*passages, **keys):
    return STAGE.check(from_data({"passages": [*passages, END], **keys}))


@pytest.mark.parametrize("game", GAMES)
def test_a_sound_book_has_none(game):
    assert load_game(game).stage.check(read_gamebook(text_of(game, VAULT))).mistakes == ()


@pytest.mark.parametrize(
    ("passages", "fault", "where", "words"),
    [
        ([at("a", go("b"), go("end")), at("b")], Fault.DEAD_END, "b", "Give it choices"),
        ([at("a", go("end")), at("b", go("end"))], Fault.UNREACHED, "b", 'to = "b"'),
        ([at("a", go("end"), go("ennd"))], Fault.NOWHERE, "a", 'Did you mean "end"'),
        ([at("a", go("", success={"to": "end"}))], Fault.NOWHERE, "a", "failure.to"),
        ([at("a", go("end", against="Gaurd"))], Fault.UNKNOWN_NPC, "a", 'Did you mean "Guard"'),
        ([at("a", go("end", "lammp"), gain="lamp")], Fault.NEVER_GIVEN, "a", 'Did you mean "lamp"'),
        ([at("a", go("end"), text="[if rope] x")], Fault.NEVER_GIVEN, "a", 'gain = "rope"'),
        ([at("a", go("b"), go("end")), at("b", go("c")), at("c", to="b")], Fault.LOOP, "b", "b → c → b"),
        (
            [at("a", go("b"), go("b", gain="key")), at("b", go("b"), go("end", "key"))],
            Fault.LOOP,
            "b",
            "no way out",
        ),
        ([at("a", go("b"), go("b", gain="key")), at("b", go("end", "key"))], Fault.NO_CHOICE, "b", "no key"),
        (
            [at("a", go("", once=True, success={"to": "end"}, failure={"to": "a"}))],
            Fault.NO_CHOICE,
            "a",
            "used up",
        ),
        (
            [at("a", go("end"), go("b", "2 coins"), gain="1 coins"), at("b", to="end")],
            Fault.UNREACHED,
            "b",
            "conditions",
        ),
        ([at("a", go("end", "x > 2"))], Fault.VALUE, "a", "cannot be read"),
        ([at("a", go("end"), gain="rope, lamp")], Fault.VALUE, "a", "go in a list"),
        ([at("a", go("end", gain="1 coin"), gain="3 coins")], Fault.VALUE, "a", 'Write "1 coins"'),
        ([at("a", go("end"), gain="-1 coins")], Fault.VALUE, "a", "not a count"),
        ([at("a", go("end"), gain="coins +1")], Fault.VALUE, "a", "not a count"),
        ([at("a", go("end"), gain="3x coins")], Fault.VALUE, "a", "not a count"),
        ([at("a", go("end"), go("end", "~lamp"), gain="lamp")], Fault.VALUE, "a", "cannot be read"),
        ([at("a", go("end"), text="[else] Dark.")], Fault.VALUE, "a", "read out"),
        ([at("a", go("end"), text="[ if lamp ] Light.", gain="lamp")], Fault.VALUE, "a", "read out"),
        ([at("a", go("end", kind="task", suits="cook, spy"))], Fault.VALUE, "a", "comma in suits"),
        (
            [at("a", go("end", kind="combat", against="Guard", inappropriate="a, b"))],
            Fault.VALUE,
            "a",
            "comma in inapp",
        ),
        ([at("a", go("end", against="Guard", target=5))], Fault.VALUE, "a", "only in a task"),
        ([at("a", go("end", kind="task", inappropriate="cook"))], Fault.VALUE, "a", "only in a combat"),
        ([at("a", go("end", target=5))], Fault.VALUE, "a", "nothing is rolled"),
        ([at("a", go("end", kind="task", needed=2))], Fault.VALUE, "a", "target = 10"),
        ([at("a", go("end", kind="task", target=0))], Fault.VALUE, "a", "whole number"),
        ([at("a", go("end", kind="combat"))], Fault.VALUE, "a", "no foe"),
        ([at("a", go("end"), txet="x")], Fault.VALUE, "a", 'Did you mean "text"'),
        ([at("a", go("end"), text="x" * 1501)], Fault.VALUE, "a", "1,500"),
    ],
)
def test_a_mistake_is_named_once_with_its_passage_and_a_suggestion(passages, fault, where, words):
    (found,) = checked(*passages, npcs=[{"name": "Guard", "cliches": "Sentry (2)"}]).mistakes
    assert (found.fault, found.passage, words in str(found), bool(found.suggestion)) == (
        fault,
        where,
        True,
        True,
    )


def test_conditions_that_cannot_all_fail_are_no_mistake():
    fork = at("a", go("b", gain="key"), go("b", gain="rope"))
    assert checked(fork, at("b", go("end", "key"), go("end", "rope"))).mistakes == ()


def test_a_loop_that_a_count_ends_is_no_mistake():
    assert checked(at("a", go("a", remember="1 hours"), go("end", "50 hours"))).mistakes == ()


def test_an_npc_who_cannot_be_read_is_named():
    (found,) = checked(at("a", go("end")), npcs=[{"name": "Guard", "cliches": "Zzyzx"}]).mistakes
    assert str(found).startswith('The NPC "Guard": No character')


def test_an_npc_with_no_cliches_takes_a_ready_characters_only_by_the_whole_name():
    npcs = [{"name": name} for name in ("Madam", "madam oriel", "Bandit (3)")]
    (found,) = checked(at("a", go("end")), npcs=npcs).mistakes
    assert str(found).startswith('The NPC "Madam": They have no clichés')


def test_too_many_ways_through_are_owned_up_to_and_not_called_mistakes():
    forks = [at(f"p{n}", go(f"p{n + 1}", gain=f"t{n}"), go(f"p{n + 1}")) for n in range(30)]
    found = checked(*forks, at("p30", go("end", ", ".join(f"t{n}" for n in range(30))), to="end"))
    assert (found.mistakes, found.thorough) == ((), False)
