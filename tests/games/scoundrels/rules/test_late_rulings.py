"""The referee rules after the dice, and the books come out as if it had been ruled so at once."""

from random import Random

import pytest

from dicehall.errors import BadInput
from dicehall.games.scoundrels.rules.journal import LONGEST_JOURNAL, recount
from tests.games.scoundrels.table import Sitting, by_table, scene_of


@pytest.fixture
def table():
    return Sitting()


def books(table):
    return table.party.characters, table.party.npcs, table.party.ledger


def test_difficulty_skill_and_triviality_are_set_afterwards_with_no_new_dice(table):
    table.roll("ana", "smuggler", "4 6 1")
    assert table.party.points("ana", "Smuggler") == 1
    for ruling, points in (
        ({"needed": 3}, 0),
        ({"needed": 2}, 1),
        ({"fit": "unskilled"}, 0),
        ({"needed": 1}, 1),
        ({"trivial": True}, 0),
    ):
        table.rule("rule:1", **ruling)
        assert table.party.points("ana", "Smuggler") == points
    assert len([event for event in table.events() if event.roll]) == 1


def test_voiding_gives_back_force_and_vitality_and_takes_back_points(table):
    guard = table.npc("Guard", 4)
    before = books(table)
    table.roll("ana", "pilot", "6 6 1 1 1", force=1, against=guard)
    rolled = books(table)
    assert (table["ana"].force, table["ana"].vitality, table.party.points("ana", "Pilot")) == (2, 6, 1)
    table.rule("void:1")
    assert books(table) == before
    table.rule("restore:1")
    assert books(table) == rolled


def test_a_voided_first_success_passes_to_the_next(table):
    table.roll("bo", "poet", "4 4 1")
    table.roll("bo", "poet", "5 5 1")
    table.rule("void:1")
    assert [entry.why for entry in table.party.ledger] == ["first success, roll 2"]


def test_what_a_rest_has_restored_is_not_given_back_twice(table):
    table.roll("ana", "cook", "1 1 1 1", force=1, costly=True)
    table.rule("rest")
    table.roll("ana", "cook", "1 1 1 1", force=1, costly=True)
    table.rule("void:1")
    assert (table["ana"].force, table["ana"].vitality) == (2, 6)


def test_a_value_set_by_the_referee_outlasts_a_ruling_on_an_earlier_roll(table):
    table.roll("bo", "poet", "1 1 1", costly=True)
    table.set("Bo", "Vitality", 4)
    table.rule("void:1")
    assert table["bo"].vitality == 4


def test_the_point_for_skill_is_taken_only_while_the_roll_is_ruled_unskilled(table):
    table.roll("ana", "pilot", "4 4", focus="force")
    assert table["ana"].force == 3
    assert "Ana succeeds" in table.rule("rule:1", fit="unskilled")
    assert table["ana"].force == 2
    table.rule("rule:1", fit="skilled")
    assert table["ana"].force == 3


def test_a_ruling_that_would_overspend_the_force_is_refused(table):
    table.roll("ana", "pilot", "4 4", focus="force")
    table.roll("ana", "cook", "1 " * 10, force=3)
    before = table.state
    with pytest.raises(BadInput, match="spent on roll 2"):
        table.rule("rule:1", fit="unskilled")
    assert table.state == before


def test_a_roll_can_be_ruled_a_contest_afterwards(table):
    table.roll("bo", "soldier", "4 4 1 1")
    table.rule("rule:1", against=table.npc("Guard", 3))
    assert (table["bo"].vitality, table.ledger("bo")) == (6, [])


def test_ruling_a_defender_unskilled_turns_a_contest(table):
    table.roll("ana", "smuggler", against="bo")
    table.act("bo", None, "4 4 1", "5 5 5 1")
    assert (table["ana"].vitality, table.ledger("bo")) == (6, [(1, "Soldier", 1)])
    table.rule("rule:1", counter_fit="unskilled")
    assert (table["ana"].vitality, table["bo"].vitality) == (7, 6)
    assert (table.ledger("ana"), table.ledger("bo")) == ([(1, "Smuggler", 1)], [])


def test_dice_already_thrown_stand_and_the_referee_is_told_if_the_cap_has_moved(table):
    table.set("Bo", "Vitality", 4)
    table.roll("bo", "poet", "1 1 1")
    table.roll("bo", "soldier", "1 1 4 4")
    assert "Roll 2 would now have had a different number of dice" in table.rule("rule:1", costly=True)
    assert table.ledger("bo") == [(1, "Soldier", 1)]


def test_with_no_referee_a_roll_is_skilled_normal_and_not_trivial_and_the_player_may_rule():
    table = Sitting(referee=None)
    assert "Bo succeeds with Poet: 2 successes, 2 needed" in table.roll("bo", "poet", "4 4 1")
    assert table.ledger("bo") == [(1, "Poet", 1)]
    table.act("bo", "rule:1", trivial=True)
    assert table.ledger("bo") == []


def test_with_a_referee_a_player_may_not_rule(table):
    table.roll("bo", "poet", "4 4 1")
    assert "rule:1" not in table.options("bo")


def test_closing_the_game_session_makes_its_rolls_final(table):
    table.roll("bo", "poet", "4 4 1")
    table.rule("close-session")
    table.rule("open-session")
    assert "void:1" not in table.options("referee")


def test_old_rolls_leave_the_journal_and_keep_their_effects(table):
    table.roll("ana", "pilot", "6 6 1 1 1", force=1, needed=3, costly=True)
    for _ in range(LONGEST_JOURNAL + 1):
        table.roll("ana", "pilot", "6 6", trivial=True)
    table.rule("void", roll=5)
    assert len(table.party.journal) == LONGEST_JOURNAL
    assert (table["ana"].force, table["ana"].vitality) == (2, 6)
    assert [entry.why for entry in table.party.ledger] == ["every die a success, roll 1"]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("at_hand", [LONGEST_JOURNAL, 3])
def test_rulings_in_any_order_end_as_if_they_had_been_made_from_the_start(seed, at_hand, monkeypatch):
    monkeypatch.setattr("dicehall.games.scoundrels.rules.journal.LONGEST_JOURNAL", at_hand)
    random = Random(seed)
    late, early = Sitting(), Sitting()
    (guard,) = {table.npc("Guard", 2, vitality=3) for table in (late, early)}
    owed = []
    for number in range(1, 11):
        # Rests come often enough that no ruling moves the cap on anybody's dice.
        if number % 3 == 0:
            for table in (late, early):
                table.rule("rest", who="ana, bo")
        who, cliche, dice = random.choice([("ana", "pilot", 2), ("ana", "cook", 1), ("bo", "poet", 3)])
        spent = {"force": random.randint(0, 1)} if who == "ana" else {}
        faces = " ".join(str(random.randint(3, 6)) for _ in range(dice + 3 * spent.get("force", 0)))
        ruling = {
            "needed": random.randint(1, 3),
            "fit": random.choice(["skilled", "unskilled"]),
            "trivial": random.random() < 0.2,
            "costly": random.random() < 0.5,
            "against": guard if number in (2, 7) else "none",
        }
        late.roll(who, cliche, faces, **spent)
        owed.append((number, {} if random.random() < 0.25 else ruling))
        if owed[-1][1]:
            early.roll(who, cliche, faces, **spent, **ruling)
    for number, ruling in random.sample(owed, len(owed)):
        in_words = {name: ("no", "yes")[v] if isinstance(v, bool) else v for name, v in ruling.items()}
        late.rule("rule" if ruling else "void", roll=number, **in_words)
    assert books(late)[:2] == books(early)[:2]
    lines = [[(e.who, e.pot, e.points, e.cause) for e in table.party.ledger] for table in (late, early)]
    assert lines[0] == lines[1]


def test_closing_a_game_session_reveals_the_seed():
    table = by_table()
    table.roll("bo", "poet")
    table.rule("close-session")
    assert [seed.revealed for seed in table.match.head.seeds] == [True, False]


def test_a_gadget_ruled_no_help_loses_its_own_dice_and_no_others(table):
    table.roll("ana", "pilot", "4 1 6 6 1 1 5", gadget="blaster", force=1, needed=3)
    said = table.rule("rule:1", helps=False)
    assert "less blaster [4 1 1 1 5]: 2 successes against 3 needed (Hard)" in said
    assert "Ana fails" in said
    assert table.ledger("ana") == []
    assert "4 successes" in table.rule("rule:1", helps=True)


def test_where_npcs_roll_one_ruled_to_have_opposed_a_roll_rolls_then():
    table = Sitting(scene_of(rules={"opposed": "roll"}))
    table.roll("bo", "soldier", "4 4 1 1")
    assert "Bo loses" in table.rule("rule:1", "4 5 6", against=table.npc("Guard", 3))
    assert (table["bo"].vitality, table.ledger("bo")) == (6, [])


def roll_on(table, times):
    for _ in range(times):
        table.roll("bo", "farmer", "1 1 1")


def test_a_long_scene_offers_no_more_options_than_a_short_one(table):
    roll_on(table, 3)
    early = len(table.options("referee"))
    roll_on(table, LONGEST_JOURNAL)
    assert len(table.options("referee")) == early


def test_the_form_for_a_characters_latest_roll_stays_valid_while_others_roll(table):
    table.roll("ana", "smuggler", "4 6 1")
    roll_on(table, 5)
    assert "Ana fails" in table.rule("rule:1", needed=3)


def test_a_ruling_by_number_changes_only_what_it_names(table):
    table.roll("bo", "poet", "6 4 4", needed=1, fit="unskilled", costly=True)
    roll_on(table, 3)
    assert "Roll 1 stands" in table.rule("rule", roll=1)
    assert "Roll 1 is ruled to need 2 successes." in table.rule("rule", roll=1, needed=2)
    assert (table["bo"].vitality, table.ledger("bo")) == (6, [])


def test_an_earlier_contest_is_ruled_on_voided_and_restored_by_number(table):
    table.roll("bo", "poet", against="ana")
    table.act("ana", None, "4 4 1", "5 5 5", cliche="Smuggler")
    roll_on(table, 3)
    table.rule("rule", roll=1, counter_fit="unskilled")
    assert (table["ana"].vitality, table["bo"].vitality) == (6, 7)
    table.rule("void", roll=1)
    assert (table["ana"].vitality, table["bo"].vitality) == (7, 7)
    table.rule("restore", roll=1)
    assert (table["ana"].vitality, table["bo"].vitality) == (6, 7)


@pytest.mark.parametrize(
    ("option", "values", "refusal"),
    [
        ("rule", {"roll": 2, "helps": "no"}, "does not apply to roll 2"),
        ("rule", {"roll": 6}, "from 1 to 5"),
        ("rule", {"roll": 1, "needed": 1}, "Roll 1 is void already"),
        ("restore", {"roll": 2}, "Roll 2 is not void"),
    ],
)
def test_a_ruling_by_number_that_does_not_fit_its_roll_is_refused(table, option, values, refusal):
    roll_on(table, 5)
    table.rule("void", roll=1)
    with pytest.raises(BadInput, match=refusal):
        table.rule(option, **values)


def test_counting_on_roll_by_roll_agrees_with_counting_afresh():
    table, random = by_table(), Random(1)
    for number in range(LONGEST_JOURNAL + 10):
        if number % 5 == 0:
            table.rule("rest")
        table.roll("ana", "pilot", force=min(random.randint(0, 1), table["ana"].force), costly=True)
        assert table.party == recount(table.party)


def test_the_first_roll_of_a_long_game_session_is_voided_and_restored(table):
    table.roll("ana", "pilot", "6 6 1 1 1", force=1, needed=3, costly=True)
    roll_on(table, 60)
    table.roll("ana", "pilot", "6 6", trivial=True)
    table.reopen()
    said = table.rule("void", roll=1)
    assert "Looking back at roll 1: Ana, Pilot." in said
    assert (table["ana"].force, table["ana"].vitality) == (3, 7)
    assert [entry.why for entry in table.party.ledger if entry.who == "ana"] == [
        "every die a success, roll 62"
    ]
    roll_on(table, 40)
    table.rule("restore")
    assert (table["ana"].force, table["ana"].vitality) == (2, 6)
    assert [entry.why for entry in table.party.ledger] == ["every die a success, roll 1"]
    assert "restore" not in table.options("referee")
    assert len(table.party.journal) == LONGEST_JOURNAL


def test_a_first_success_passes_on_from_a_roll_long_past(table):
    for _ in range(2):
        table.roll("ana", "smuggler", "4 6 1")
        roll_on(table, 30)
    table.rule("rule", roll=1, needed=3)
    assert [entry.why for entry in table.party.ledger] == ["first success, roll 32"]


def test_an_npc_who_came_later_can_be_ruled_the_foe_of_a_roll_long_past(table):
    table.roll("bo", "poet", "4 4 1")
    roll_on(table, 30)
    guard = table.npc("Guard", 2)
    roll_on(table, 30)
    table.rule("rule", roll=1, against=guard)
    assert table.party.npc(guard).vitality == 0


def test_a_ruling_long_after_that_would_overspend_the_force_is_refused(table):
    table.roll("ana", "pilot", "1 1 1 1 1", force=1)
    table.rule("void:1")
    table.roll("ana", "pilot", "1 " * 11, force=3)
    roll_on(table, 40)
    with pytest.raises(BadInput, match="without the Force spent on roll 2"):
        table.rule("restore", roll=1)


def test_a_ruling_that_changes_the_dice_of_many_rolls_names_only_the_first_few(table):
    for _ in range(3):
        table.roll("bo", "poet", "1 1 1", costly=True)
    table.roll("bo", "poet", "1 1 1")
    for _ in range(30):
        table.roll("bo", "soldier", "1 1 1 1")
    said = table.rule("rule", roll=4, costly="yes")
    assert said.count("would now have had") == 5
    assert "So would 25 more rolls, up to roll 34." in said


def test_any_number_of_awards_in_a_game_session_add_up(table):
    for _ in range(90):
        table.grant("bo", 1)
    assert table.party.points("bo") == len(table.ledger("bo")) == 90
    assert len(table.party.ledger) <= 40
    assert table.match.view("bo").grids[-1].title == "Ledger, latest 8 of 90"
