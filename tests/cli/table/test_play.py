"""The terminal table, driven through a pipe."""

import re
import signal
import subprocess
import sys
from functools import partial

import pytest

from dicehall.kit.registry import FOLDERS
from tests.hall.playing import launch

DUEL = ("play", "risus-mechs", "Hatchetman", "Hunchback", "--seed", "1")
ENTER = "\n" * 400


def last_question(output):
    return output.rpartition("Choose [")[0].rpartition("\n\n")[2]


def test_a_newcomer_reaches_the_first_roll_with_enter_alone(dicehall):
    assert re.search(r"\d+\s+against\s+\d+", dicehall("play", typed="\n" * 5).out)


@pytest.mark.parametrize("game", list(FOLDERS))
def test_enter_alone_plays_each_game_to_its_end_within_80_columns(dicehall, game):
    ran = dicehall("play", game, "--seed", "2", "--json", typed=ENTER)
    assert ran.json["result"] in ("win", "loss", "draw")
    assert max(map(len, ran.err.splitlines())) <= 80
    assert "\x1b" not in ran.err


@pytest.mark.parametrize("game", list(FOLDERS))
def test_the_same_seed_gives_the_same_game(dicehall, game):
    logs = []
    for name in ("a.json", "b.json"):
        assert dicehall("play", game, "--bots", "--seed", "7", "--json", "--export", name).json["turns"] > 0
        logs.append(dicehall("replay", name).out)
    assert logs[0] == logs[1]
    assert dicehall("verify", "a.json").status == 0


def test_resume_stands_at_the_same_prompt(dicehall):
    assert last_question(dicehall(*DUEL, typed="\n").out) == last_question(dicehall("resume").out) != ""


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_killed_game_stands_at_the_same_prompt(dicehall, tmp_path, how, status):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "dicehall", *DUEL, "--export", "a.json"]
    # A shell's background job, which this test may be, inherits an ignored Ctrl-C.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=heeding, **pipes) as process:
        process.stdin.write(b"\n")
        process.stdin.flush()
        seen = b""
        while seen.count(b"Choose [") < 2:
            seen += process.stdout.read1() or pytest.fail(process.stderr.read().decode())
        process.send_signal(how)
        assert (process.wait(60), b"Traceback" in process.stderr.read()) == (status, False)
    assert last_question(dicehall("resume").out) == last_question(seen.decode())
    assert (tmp_path / "a.json").exists() == (how == signal.SIGINT)


def test_real_dice_take_faces_or_a_total_and_refuse_the_impossible(dicehall):
    words = dicehall(*DUEL, "--real-dice", typed="1\n33\n1 2 3\n8 8 8 8\n4\n").words
    assert "4d8 cannot total 33" in words
    assert "That is 3 faces, and the roll has 4." in words
    assert "[8 8 8 8] = 32 (real dice)" in words
    assert "Resist Damage 4d8 = 4 (real dice)" in words


def test_the_referee_changes_a_value_narrates_undoes_and_ends(dicehall):
    typed = [
        *("referee", "change a value", "Hunchback", "Resist Damage dice", "1", "old damage"),
        *("referee", "write narration", "[bold]Rain[/bold] \x1b[31mfalls"),
        "undo",
        *("referee", "end the game", "2", "it is late"),
    ]
    ran = dicehall(*DUEL, "--json", typed="\n".join(typed) + "\n")
    words = " ".join(ran.err.split())
    assert "from 4 to 1. Reason: old damage" in words
    assert "Referee: [bold]Rain[/bold] falls" in words
    assert "Undo: the referee's last change is taken back" in words
    assert (ran.json["result"], ran.json["turns"]) == ("win", 0)


def test_a_slip_at_a_prompt_costs_nothing(dicehall):
    ran = dicehall(*DUEL, "--json", typed="99\nfrobnicate\n1+\n77\n<\nquit\n")
    assert "Type a number from 1 to" in ran.err
    assert 'No choice "frobnicate"' in ran.err
    assert (ran.status, ran.json["turns"], ran.json["result"]) == (0, 0, None)


def test_a_sealed_order_can_be_changed_and_the_rest_taken_at_once(dicehall):
    typed = "Fire at Commando\nchange\n1\nFire at Panther\nall\n"
    words = dicehall(
        "play", "risus-mechs", "Atlas,Dragon,Hunchback", "Commando,Panther", "--seed", "1", typed=typed
    ).words
    assert "at Panther" in words.partition("Atlas fires")[2].partition(":")[0]


@pytest.mark.parametrize("typed", ["", "<\n"])
@pytest.mark.parametrize("command", ["campaign new", "campaign new risus", "character new"])
def test_backing_out_of_a_first_question_starts_nothing(dicehall, hall, command, typed):
    ran = dicehall(*command.split(), typed=typed)
    assert (ran.status, hall.matches(None)) == (2, [])
    assert "othing was started" in ran.err


def test_every_seat_can_be_given_to_people_at_once(dicehall, hall):
    game = dicehall("play", "scoundrels", "--scenario", "cinder-quay", "--seat", "all=person", "--json").json[
        "id"
    ]
    kinds = [place.player.kind.value for place in hall.chair(game).snapshot().places]
    assert kinds.count("person") == 4


def test_resuming_a_bots_seat_takes_it_over(dicehall):
    dicehall("play", "scoundrels", "--scenario", "cinder-quay", "--seed", "1")
    assert "Pliers is now played by a person" in dicehall("resume", "--seat", "Pliers").words


def test_one_seat_follows_its_campaign_from_a_game_to_the_debrief(dicehall, hall):
    campaign = hall.start_campaign("dogfight", "Ours", seed=1).id
    game = launch(hall, campaign)
    seat = hall.summary(game).awaited[0]
    assert dicehall("resume", campaign, "--seat", seat, typed="\n" * 60).status == 0
    assert len(hall.campaign_games(campaign)) > 1


def test_a_replay_refuses_a_seat_that_the_file_cannot_speak_for(dicehall):
    dicehall(*DUEL, "--export", "game.json")
    assert 'No seat "nobody"' in dicehall("replay", "game.json", "--seat", "nobody").err
    assert "lacks what first alone saw" in dicehall("replay", "game.json", "--seat", "Hatchetman").err


def test_a_penalty_may_stand_apart_from_its_dice(dicehall):
    rolled = dicehall("roll", "4d8", "-1", "--json").json
    assert rolled["total"] == sum(rolled["faces"]) - 1


def test_a_roll_typed_at_the_table_goes_in_the_log_and_says_how_it_was_read(dicehall):
    ran = dicehall(*DUEL, typed="roll 4d6kh3[luck]+1\nroll 2d6 3\nroll d6 # a]\nquit\n")
    faces, total = re.search(r"4d6kh3\+1 \[([\d() ]+)\] = (\d+) # luck", ran.out).groups()
    assert sum(int(face) for face in faces.split() if face.isdigit()) + 1 == int(total)
    assert "Read as 4 six-sided dice (keeping the highest 3) plus 1." in ran.out
    assert "two numbers in a row" in ran.out
    assert "cannot have square brackets" in ran.out


def test_an_option_in_a_submenu_can_be_named_from_the_top(dicehall):
    ran = dicehall(
        "play",
        "dogfight",
        "--scenario",
        "duel",
        "--second",
        "plain",
        "--seed",
        "1",
        "--json",
        typed="surrender\n",
    )
    assert ran.json["result"] == "loss"
