"""Scripted scenes, and joining one."""

import pytest

from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.errors import BadInput
from dicehall.games.scoundrels.game import GAME
from dicehall.games.scoundrels.rules.journal import LONGEST_JOURNAL
from dicehall.kit.testing import REAL_DICE
from tests.games.scoundrels.table import BO, OUTLAW, Sheets, Sitting, by_table, scene_of

TALK = {"label": "Talk", "suits": ["smuggl", "blaster"], "against": "guard"}
THREATEN = {"label": "Threaten", "needed": 1, "dark": 1}
SCRIPT = {
    "arc_points": 2,
    "victory": "Home free.",
    "defeat": "Caught.",
    "beats": [
        {
            "title": "Gate",
            "npcs": [{"name": "Guard", "level": 2}],
            "approaches": [TALK, THREATEN],
            "success": "It opens.",
            "failure": "It stays shut.",
            "on_success": "urge",
        },
        {"title": "Cell", "gadgets": "confiscated", "approaches": [{"label": "Dig"}], "on_failure": "end"},
        {"title": "Urge", "who": "tempted", "approaches": [{"label": "Resist"}]},
        {
            "title": "Fog",
            "who": "everyone",
            "costly": True,
            "approaches": [{"label": "Crawl", "hazard": True}],
        },
    ],
}


def scripted(**seating):
    table = Sitting(scene_of(script=SCRIPT), **{"referee": None, **seating})
    if seating.get("referee"):
        table.rule(None)
    return table


def test_a_won_beat_follows_its_branch_and_skips_temptation_for_the_innocent():
    table = scripted()
    assert table.match.awaited == ("ana",)
    said = table.act("ana", None, "4 4 1 1 1")
    assert "Smuggler 3 + blaster 2" in said
    assert "It opens." in said
    assert (table.state.story.beat.title, table.party.npcs) == ("Fog", ())


def test_a_lost_beat_can_cost_the_gadgets_and_end_the_story():
    table = scripted()
    assert "unskilled" in table.act("bo", "try:1:1", "5 5 5 5")
    assert (table["bo"].vitality, table["ana"].gadgets[0].confiscated) == (6, True)
    assert "Caught." in table.act("bo", None, "1 1 1 1")
    assert table.party.points("cog") == 2


def test_a_cruel_approach_gives_the_dark_side_and_brings_a_compulsion():
    table = scripted()
    table.act("bo", "try:1:2", "4 1 1 1")
    assert (table["bo"].dark_level, table.match.awaited) == (1, ("bo",))
    assert "Bo gives in" in table.act("bo", None, "1 1 1 1")


def test_everyone_rolls_in_any_order_and_half_is_enough():
    table = scripted()
    table.act("ana", None, "4 4 1 1 1")
    assert "Mechanic 4 + Droid 1" in table.act("cog", None, "4 4 1 1 1")
    table.act("bo", None, "1 1 1 1")
    assert "Home free." in table.act("ana", None, "4 4 1")
    assert (table.state.story.won, table["bo"].vitality) == (2, 6)


def test_with_a_referee_the_story_waits_for_the_ruling():
    table = scripted(referee=REAL_DICE)
    table.act("ana", None, "4 4 1 1 1")
    assert table.match.awaited == (REFEREE,)
    table.rule("void:1")
    assert table.match.awaited == ("ana",)
    table.act("ana", None, "4 4 1 1 1")
    table.rule("rule:2", fit="unskilled")
    assert "It stays shut." in table.rule(None)


@pytest.mark.parametrize(("won", "told"), [(True, "It opens."), (False, "It stays shut.")])
def test_the_referee_can_settle_a_beat_without_rolls(won, told):
    assert told in scripted(referee=REAL_DICE).rule("go-on:1", won=won)


def test_a_tap_meant_for_a_beat_that_has_passed_is_refused():
    table = scripted()
    table.act("ana", None, "4 4 1 1 1")
    with pytest.raises(BadInput):
        table.act("bo", "try:1:1")


def test_a_beat_can_be_left_to_a_bot():
    table = scripted(players={"bo": BOT, "cog": BOT})
    table.act("ana", "hand:1", who="cog")
    assert table.party.attempts[0].throw.who == "cog"


@pytest.mark.parametrize("seat", ["ana", SPECTATOR])
def test_players_cannot_read_ahead(seat):
    table = scripted(referee=REAL_DICE)
    seen = repr((table.match.sight(seat), table.match.view(seat), table.prompts(seat), table.log(seat)))
    assert not [secret for secret in ("It opens", "stays shut", "Fog", "Urge", "Home free") if secret in seen]
    assert "It opens" in repr(table.match.view(REFEREE))


@pytest.mark.parametrize("scenario", ["cinder-quay", "the-deserter"])
@pytest.mark.parametrize("referee", [None, PERSON], ids=["no-referee", "referee"])
@pytest.mark.parametrize("people", [0, 1, 4])
def test_a_ready_story_plays_to_its_end_on_defaults(scenario, referee, people):
    scene = GAME.first_state(GAME.scenarios[scenario], EMPTY_SHELF)
    players = {character.seat: PERSON for character in scene.party.characters[:people]}
    table = by_table(scene, referee=referee, everyone=BOT, players=players, seed=people)
    for _ in range(40):
        if not table.outcome:
            assert table.prompt().awaited
            table.answer()
    story = table.state.story
    assert f"The scene ends in {'defeat' if story.lost > story.won else 'victory'}" in table.outcome.text
    assert (table.state.story.told, table.party.in_session, table.party.arcs_done) == (True, False, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"titel": "x"}, "Did you mean title"),
        ({"approaches": []}, "at least one approach"),
        ({"approaches": [{"label": "x", "needed": 0}]}, "Beat 1: approach 1: needed must be"),
        ({"approaches": [{"label": "x", "suits": ["?"]}]}, "suits must be a word"),
        ({"approaches": [TALK]}, 'No NPC "guard"'),
        ({"approaches": ["x"]}, "must be a table"),
        ({"on_success": "Loop"}, "No beat after"),
        ({"text": ["x"]}, "takes text"),
    ],
)
def test_a_bad_script_says_where_it_is_wrong(change, cause):
    with pytest.raises(BadInput, match=cause):
        scene_of(script={"beats": [{"title": "Loop", "approaches": [{"label": "x"}], **change}]})


@pytest.mark.parametrize(
    ("option", "values", "who"),
    [
        ("add-ready", {"name": "Pliers"}, "pliers"),
        ("add-saved", {"name": "mine"}, "bo-2"),
        ("add-sheet", {"sheet": BO}, "bo-2"),
    ],
)
def test_a_newcomer_joins_in_mid_scene_and_keeps_the_seat(option, values, who):
    table = by_table(shelf=Sheets(mine=BO))
    table.roll("ana", "cook")
    table.answer("guest-1", option, values)
    assert (table.prompt("guest-1").unit, table.prompt("guest-2").kind) == (who, "join")


@pytest.mark.parametrize(("word", "size"), [("allow:1", 4), ("refuse:1", 3)])
def test_an_illegal_newcomer_waits_for_the_referee_and_blocks_nobody(word, size):
    table = by_table()
    assert "Vex breaks 7 rules" in table.act("guest-1", "add-sheet", sheet=OUTLAW)
    table.roll("ana", "cook")
    table.rule(word)
    assert (len(table.party.characters), table.state.applicants) == (size, ())


def test_with_no_referee_an_illegal_newcomer_is_refused_unless_the_table_allows_it():
    table = by_table(referee=None)
    with pytest.raises(BadInput, match="Vex breaks 7 rules"):
        table.act("ana", "add-sheet", sheet=OUTLAW)
    table.act("ana", "add-sheet", sheet=OUTLAW, allow=True)
    assert table["vex"].seat == "ana"


def test_a_beats_roll_still_counts_after_the_game_session_has_closed_on_it():
    table = scripted(referee=REAL_DICE)
    table.act("ana", "try:1:2", "4 1 1")
    table.rule("close-session")
    table.rule("open-session")
    assert "try:1:1" not in table.options("ana")
    assert "It opens." in table.rule("go-on:1")
    assert table["ana"].dark_level == 1


def test_a_beats_roll_still_counts_when_it_has_left_the_journal():
    table = scripted(referee=REAL_DICE)
    table.act("ana", "try:1:1", "1 1 1 1 1")
    for _ in range(LONGEST_JOURNAL):
        table.roll("bo", "poet", "4 4 1")
    assert "void:1" not in table.options(REFEREE)
    assert "try:1:1" not in table.options("ana")
    table.rule("void", roll=1)
    table.roll("bo", "poet", "4 4 1")
    assert "try:1:1" in table.options("ana")
    table.rule("restore", roll=1)
    table.roll("bo", "poet", "4 4 1")
    assert "try:1:1" not in table.options("ana")


def test_an_npc_who_is_out_of_action_hurts_nobody_else_in_the_beat():
    beat = {**SCRIPT["beats"][0], "who": "everyone", "on_success": ""}
    table = Sitting(scene_of(script={"beats": [beat]}), referee=None)
    table.act("ana", "try:1:1", "4 4 1 1 1")
    assert "Bo fails" in table.act("bo", "try:1:1", "1 1 1 1")
    assert table["bo"].vitality == 7


def errand():
    beat = {"title": "Fetch", "approaches": [{"label": "Go"}]}
    return Sitting(scene_of(BO, script={"arc": "The errand", "arc_points": 2, "beats": [beat]}))


def test_a_story_does_not_complete_an_arc_that_is_not_its_own():
    table = errand()
    table.rule("open-arc", name="The long haul")
    table.rule("go-on:0")
    table.rule("go-on:1", won=True)
    assert (table.party.arc, table.party.points("bo")) == ("The long haul", 0)


def test_an_arc_that_the_referee_has_completed_is_not_paid_again():
    table = errand()
    table.rule("go-on:0")
    table.rule("complete-arc", points=5)
    table.rule("go-on:1", won=True)
    assert (table.party.arcs_done, table.party.points("bo")) == (1, 5)


def test_the_odds_of_an_unskilled_roll_say_that_the_point_goes_on_skill():
    approach = {"label": "Defuse", "suits": ["sapper"]}
    table = Sitting(scene_of(script={"beats": [{"title": "Bomb", "approaches": [approach]}]}), referee=None)
    odds = GAME.advise(table.state, table.prompt("ana")).odds["try:1:1"]
    # Two successes from Smuggler's 3 dice: on 6s, on 4 or more, and on 4 or more with 3 dice added.
    assert [(chance.label, chance.value) for chance in odds[:3]] == [
        ("to succeed", pytest.approx(16 / 216)),
        ("with 1 Force for skill", pytest.approx(4 / 8)),
        ("with 2 Force (1 for skill)", pytest.approx(57 / 64)),
    ]


def test_no_name_takes_the_place_of_nobody_or_of_the_newcomer():
    table = Sitting(scene_of(BO, BO.replace("Bo", "None"), BO.replace("Bo", "Guest 1")))
    assert [seat.name for seat in table.match.seats] == ["Bo", "None", "Guest 1", "A newcomer", "Referee"]
    assert "Bo challenges None" in table.roll("bo", "poet", against=table.party.characters[1].id)


def test_npcs_of_one_name_can_be_told_apart():
    table = Sitting()
    for _ in range(2):
        table.npc("Trooper", 2)
    assert [npc.name for npc in table.party.npcs] == ["Trooper", "Trooper 2"]
