"""What only a real terminal shows: secrets on a shared screen, what stays in sight, and play from two."""

from dicehall.engine.play.seats import PERSON, REFEREE
from dicehall.hall.setup.sides import make_setup
from tests.cli.terminal import CLEAR, terminal
from tests.hall.playing import duel, play_turns, take_default

TWO_PEOPLE = ("play", "tnt-mecha", "Atlas", "Orion", "--second", "person", "--seed", "1")
READY, CHOOSE = "go back to yours > ", "] > "


def test_the_next_player_finds_no_order_on_the_screen_or_under_the_arrow_keys():
    with terminal(*TWO_PEOPLE) as table:
        table.type(READY)
        table.type(CHOOSE, "retreat\n")
        table.type(READY, "\x1b[A\n")
        table.until("how will it move?")
        assert CLEAR in table.printed
        assert "retreat" not in table.kept.lower()


def test_a_stray_enter_does_not_answer_for_the_next_player(hall):
    with terminal(*TWO_PEOPLE) as table:
        table.type(READY)
        table.type(CHOOSE, "\n\n\n")
        table.type(READY, "quit\n")
        table.until("Saved.")
    assert hall.matches()[0].awaited == ("second",)


def test_undo_is_named_first_and_refused_if_somebody_acts_meanwhile(hall):
    game = duel(hall)
    play_turns(hall, game, 1)
    with terminal("resume", game, "--seat", "referee") as table:
        table.type("quit > ", "undo\n")
        table.until("Undo takes back turn 1")
        take_default(hall, game, "first")
        table.type("Enter to undo it")
        table.until("nothing was undone")
    assert (hall.summary(game).turns, hall.summary(game).awaited) == (1, ("second",))


def test_a_game_with_no_referee_can_only_be_watched_from_a_terminal(hall, dicehall, tmp_path):
    game = hall.start(make_setup("risus-mechs"), {"*": PERSON}, unrefereed=True).id
    for command in (
        ("resume", game, "--seat", "second"),
        ("export", game, str(tmp_path / "all.json"), "--backup"),
    ):
        assert "no referee" in dicehall(*command).err
    with terminal("resume", game) as table:
        assert "You can watch" in table.until("Waiting for")


def test_both_players_read_a_turn_before_the_next_sealed_order():
    with terminal("play", "risus-mechs", "Atlas", "Dragon", "--second", "person", "--seed", "1") as table:
        for cue in (READY, CHOOSE, READY, CHOOSE):
            table.type(cue)
        table.until(READY)
        assert "Atlas fires" in table.kept
        assert "Fire at" not in table.kept


def test_leaving_in_the_middle_of_sealed_orders_clears_the_screen():
    with terminal(*TWO_PEOPLE) as table:
        table.type(READY)
        table.type(CHOOSE, "\x04")
        table.until("Saved.")
        assert "how will it move?" not in table.kept


def test_a_player_hides_no_order_from_the_referee(dicehall):
    with terminal("play", "risus-mechs", "--scenario", "duel", "--referee", "--second", "plain") as table:
        assert "look away" not in table.until(CHOOSE)


def test_the_referees_notes_are_cleared_before_a_player_acts():
    with terminal("play", "scoundrels", "--scenario", "cinder-quay", "--referee", "--seed", "4") as table:
        for cue in (CHOOSE, CHOOSE, "]: ", READY):
            table.type(cue)
        table.type(CHOOSE)
        assert "For the referee" in table.kept
        table.until("What do you do?")
        assert "For the referee" not in table.kept


def test_the_referee_reads_a_hidden_roll_before_play_passes_on():
    with terminal("play", "scoundrels", "--scenario", "cinder-quay", "--referee", "--seed", "4") as table:
        table.type(CHOOSE)
        table.type(CHOOSE, "seat referee\n")
        table.type(READY)
        table.type(CHOOSE, "hidden roll\n")
        table.type("For what?: ", "a patrol\n")
        for _ in ("dice", "successes"):
            table.type("]: ")
        assert "Hidden roll" in table.until("Enter to hide this > ")


def test_a_turns_result_is_still_in_sight_at_the_next_question():
    with terminal("play", "risus-mechs", "Atlas", "Dragon", "--second", "plain", "--seed", "1") as table:
        table.type(CHOOSE)
        table.until(CHOOSE)
        for words in ("Atlas fires", "Dragon fires", "Resist Damage ●"):
            assert words in table.in_sight


def test_a_seat_can_talk_while_it_waits_and_hears_the_news_unasked(hall):
    game = duel(hall)
    with terminal("resume", "--seat", "hatchetman") as table:
        table.until(CHOOSE)
        hall.chair(game, REFEREE).say("Rain falls")
        table.until("Rain falls")
        table.type(CHOOSE)
        table.type("quit > ", "say hurry up\n")
        table.until("Waiting for")
        assert "Hatchetman: hurry up" in table.kept
        take_default(hall, game, "second")
        table.until("Hatchetman fires")


def test_a_pasted_sheet_may_start_with_a_blank_line_and_end_with_ctrl_d():
    with terminal("character", "new", "risus") as table:
        table.type(CHOOSE, "from a sheet\n")
        table.type("Sheet: ", "\nGrolfnar\n\nViking (4), Poet (3)\n")
        for _ in range(3):
            table.until("… ")
        table.type("… ", "\x04")
        table.type("Use it?")
        assert "3 dice left" in table.until(CHOOSE)
