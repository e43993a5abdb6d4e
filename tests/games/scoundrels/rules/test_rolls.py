"""Rolls: their dice, The Force, contests, Vitality and the Dark Side."""

import pytest

from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.errors import BadInput
from dicehall.games.scoundrels.numbers import USUAL
from dicehall.games.scoundrels.rules import rolls
from tests.games.scoundrels.table import Sitting, by_table, scene_of


@pytest.fixture
def table():
    return Sitting()


def test_dice_are_the_cliche_the_gadget_and_three_for_each_force_point(table):
    said = table.roll("ana", "smuggler", "1 2 3 4 5 6 4 1", gadget="blaster", force=1, needed=4)
    assert table.events()[1].roll.note == "Smuggler 3 + blaster 2 + Force 3"
    assert "4 successes against 4 needed (Even harder)" in said
    assert "Ana succeeds" in said


def test_one_success_short_fails(table):
    assert "Ana fails" in table.roll("ana", "smuggler", "3 3 4")


def test_unskilled_only_sixes_count_on_added_dice_too(table):
    said = table.roll("ana", "pilot", "5 6 5 4 5 5 6", gadget="blaster", force=1, fit="unskilled", needed=3)
    assert "2 successes against 3 needed (Hard)" in said
    assert "Ana fails with Pilot, unskilled" in said


def test_a_droid_adds_its_droid_cliche_only_against_hazards(table):
    assert "(Mechanic 4 + torch 4 + Droid 1;" in table.roll(
        "cog", "mechanic", "1 " * 9, gadget="torch", hazard=True
    )
    assert "(Mechanic 4;" in table.roll("cog", "mechanic", "1 1 1 1")
    assert "(Droid 1;" in table.roll("cog", "droid", "1", hazard=True)
    with pytest.raises(BadInput, match="hazard"):
        table.roll("bo", "soldier", hazard=True)


def test_vitality_caps_the_cliche_but_not_what_is_added(table):
    table.set("Ana", "Vitality", 1)
    assert "(Smuggler 1 + blaster 2 + Force 3;" in table.roll(
        "ana", "smuggler", "1 " * 6, gadget="blaster", force=1
    )


def test_a_roll_takes_one_gadget(table):
    table.tool("give", who="ana", kind="pet", name="eel", level=1, reason="found")
    with pytest.raises(BadInput):
        table.roll("ana", "smuggler", gadget="blaster, eel")
    assert "(Smuggler 3 + eel 1;" in table.roll("ana", "smuggler", "1 1 1 1", gadget="eel")


def test_the_named_difficulties():
    names = ["Easy", "Normal", "Hard", "Even harder", "Nearly impossible", "Superhuman", "Superhuman"]
    assert [rolls.difficulty(USUAL, needed) for needed in range(1, 8)] == names


def test_sensing_rolls_what_is_left_of_the_force_and_is_free(table):
    table.roll("ana", "cook", "1 1 1 1", force=1)
    assert "(The Force 2;" in table.roll("ana", "the-force", "4 1")
    assert (table["ana"].force, table["ana"].level("The Force")) == (2, 3)


def test_a_spent_force_cannot_sense(table):
    table.roll("ana", "cook", "1 " * 10, force=3)
    assert "roll:the-force" not in table.options("ana")


def test_points_never_go_on_the_force_itself(table):
    table.rule("call", who="ana")
    with pytest.raises(BadInput, match="never on a roll of The Force"):
        table.act("ana", "answer:1", cliche="The Force", force=1)


def test_the_point_for_skill_adds_no_dice_and_combines_with_points_for_dice(table):
    said = table.roll("ana", "pilot", "4 5 1 1 4", fit="unskilled", focus="force", force=1, needed=3)
    assert "made skilled by 1 Force: 3 successes" in said
    assert table["ana"].force == 1


@pytest.mark.parametrize("spending", [{"force": 4}, {"force": 3, "focus": "force"}, {"dark": 1}])
def test_spending_force_that_is_not_there_is_refused_and_costs_nothing(table, spending):
    before = table.match.head, table.log()
    with pytest.raises(BadInput):
        table.roll("ana", "pilot", fit="unskilled", **spending)
    assert (table.match.head, table.log()) == before


def test_an_npc_sets_the_successes_needed_and_does_not_roll(table):
    guard = table.npc("Guard", 3)
    assert "Bo loses" in table.roll("bo", "soldier", "4 4 1 1", against=guard, needed=1)
    assert (table["bo"].vitality, table.party.npc(guard).vitality) == (6, 1)
    assert "Guard loses 1 Vitality (none left), and is out" in table.roll(
        "bo", "soldier", "4 4 4 1", against=guard
    )
    assert table["bo"].vitality == 6


def test_an_npc_given_more_vitality_outlasts_a_contest(table):
    brute = table.npc("Brute", 1, vitality=3)
    table.roll("bo", "soldier", "4 4 4 4", against=brute)
    assert table.party.npc(brute).vitality == 2


@pytest.mark.parametrize(("faces", "left"), [("6 6 6", (6, 1)), ("6 6 1", (7, 1)), ("6 1 1", (7, 0))])
def test_by_house_rule_an_npc_rolls_and_a_tie_costs_nothing(faces, left):
    table = Sitting(scene_of(rules={"opposed": "roll"}))
    guard = table.npc("Guard", 3)
    table.roll("bo", "soldier", "4 4 1 1", faces, against=guard)
    assert (table["bo"].vitality, table.party.npc(guard).vitality) == left


@pytest.mark.parametrize(("faces", "left"), [("6 6 6", (6, 7)), ("6 6 1", (7, 7)), ("6 1 1", (7, 6))])
def test_two_characters_both_roll_and_nobody_pays_for_a_tie(table, faces, left):
    table.roll("ana", "smuggler", against="bo")
    assert table.match.awaited == ("bo",)
    table.act("bo", "answer:1", "4 4 1", faces, cliche="Poet")
    assert (table["ana"].vitality, table["bo"].vitality) == left


@pytest.mark.parametrize(("trivial", "earned"), [(False, [(1, "Poet", 1)]), (True, [])])
def test_a_trivial_contest_is_trivial_for_both_sides(table, trivial, earned):
    table.roll("ana", "smuggler", against="bo", trivial=trivial)
    table.act("bo", "answer:1", "1 1 1", "4 4 1", cliche="Poet")
    assert table.ledger("bo") == earned
    assert "Roll 1 stands" in table.rule("rule:1")
    assert table.ledger("bo") == earned


def test_the_points_behind_a_challenge_are_secret_until_it_is_answered(table):
    plain = Sitting()
    plain.roll("ana", "smuggler", against="bo")
    table.roll("ana", "smuggler", against="bo", force=2)
    for seat in ("bo", SPECTATOR):
        assert table.match.sight(seat) == plain.match.sight(seat)
        assert (table.prompts(seat), table.log(seat)) == (plain.prompts(seat), plain.log(seat))
    table.act("bo", "answer:1", "1 " * 9, "1 1 1 1")
    assert table["ana"].force == 1


def test_a_challenge_lapses_if_its_points_are_spent_elsewhere(table):
    table.roll("ana", "smuggler", against="bo", force=3)
    assert "no longer owes a roll" in table.roll("ana", "cook", "1 1 1 1", force=1)
    assert not table.state.calls


def test_failing_an_unopposed_roll_costs_vitality_only_if_the_referee_says_so(table):
    table.roll("bo", "poet", "1 1 1")
    assert table["bo"].vitality == 7
    table.rule("rule:1", costly=True)
    assert table["bo"].vitality == 6


def test_at_no_vitality_a_character_is_out_until_rested(table):
    table.set("Bo", "Vitality", 1)
    assert "out of action" in table.roll("bo", "poet", "1", costly=True)
    assert not [option for option in table.options("bo") if option.startswith("roll:")]
    table.rule("short-rest", who="bo", vitality=2)
    assert "(Poet 2;" in table.roll("bo", "poet", "1 1")


def test_rest_is_whole_or_partial_and_never_overfills(table):
    table.set("Ana", "Vitality", 2)
    table.roll("ana", "cook", "1 " * 10, force=3)
    table.rule("short-rest", vitality=2, force=1)
    assert (table["ana"].vitality, table["ana"].force, table["bo"].vitality) == (4, 1, 7)
    table.rule("rest", who="ana")
    assert (table["ana"].vitality, table["ana"].force) == (7, 3)


def test_the_dark_side_is_given_by_the_referee_and_spent_like_the_force(table):
    assert table["bo"].dark_level == 0
    table.rule("darken", who="bo", deed="Kicked a droid", dice=3)
    table.roll("bo", "poet", "4 " * 6, dark=1, fit="unskilled", focus="dark")
    assert (table["bo"].dark, table["bo"].dark_level) == (1, 3)
    assert "(The Dark Side 1;" in table.roll("bo", "the-dark-side", "6", needed=1)
    assert table.party.points("bo", "The Dark Side") == 0


@pytest.mark.parametrize(("faces", "result"), [("4 4 1 1", "Bo resists"), ("4 1 1 1", "Bo gives in")])
def test_a_compulsion_needs_the_dark_sides_full_level(table, faces, result):
    table.rule("darken", who="bo", deed="Kicked a droid", dice=2)
    table.roll("bo", "poet", "1 " * 9, dark=2)
    table.rule("compel", task="Kick it again")
    assert result in table.act("bo", None, faces)
    assert table["bo"].vitality == 7


def test_a_confiscated_gadget_adds_nothing_until_it_is_returned(table):
    table.rule("confiscate:ana:blaster")
    with pytest.raises(BadInput, match="blaster has been confiscated"):
        table.roll("ana", "cook", gadget="blaster")
    table.rule("return:ana:blaster")
    assert "(Cook 1 + blaster 2;" in table.roll("ana", "cook", "1 1 1", gadget="blaster")


def test_a_form_stays_good_whatever_the_others_do():
    table = by_table()
    prompt = table.prompt("ana")
    filled = {field.name: field.default for field in prompt.option("roll:smuggler").fields}
    table.roll("bo", "poet")
    table.roll("bo", "soldier", against="cog")
    table.rule("confiscate:ana:blaster")
    table.set("Ana", "Force left", 0)
    table.match.answer("ana", prompt.id, "roll:smuggler", filled)
    assert [attempt.throw.who for attempt in table.party.attempts] == ["bo", "ana"]


def test_a_called_roll_waits_for_its_player_and_can_be_excused(table):
    table.rule("call", who="ana, bo", task="Hold on", needed=3, costly=True)
    assert table.match.awaited == ("ana", "bo")
    table.act("bo", None, "4 4 1 1")
    table.rule("excuse:1")
    assert (table.match.awaited, table["bo"].vitality) == ((), 6)


def test_only_the_referee_sees_a_hidden_roll(table):
    before = table.log("ana"), table.match.sight("ana")
    assert "It succeeds" in table.rule("hidden-roll", "4 5 1", task="The spy listens")
    assert (table.log("ana"), table.match.sight("ana")) == before
    assert "The spy listens" in table.log(REFEREE)


def test_the_referee_cannot_set_more_force_than_its_level_and_lowering_the_level_drains_it(table):
    with pytest.raises(BadInput, match="full Force is 3"):
        table.set("Ana", "Force left", 4)
    table.set("Ana", "The Force level", 1)
    assert table["ana"].force == 1
