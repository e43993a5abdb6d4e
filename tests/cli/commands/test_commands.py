import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

MECH = 'chassis = "=Héron"\nmodel = "HN-1"\ntons = 35\nwalk = 6\narmor = 99\nweapons = ["2 x Medium Laser"]\n'


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "risus-mecs"), "Did you mean risus-mechs?"),
        (("play", "risus-mechs", "Hatchetmna", "Atlas"), "Did you mean Hatchetman?"),
        (("play", "dogfight", "spad", "Camel"), "more than one"),
        (("play", "tnt-mecha", "Atlas"), "two sides"),
        (("play", "tnt-mecha", "Atlas", "gone.mtf"), 'No file "gone.mtf"'),
        (("play", "tnt-mecha", "--rule", "auto-fial=3"), "Did you mean auto-fail?"),
        (("play", "tnt-mecha", "--rule", "auto-fail"), "NAME=VALUE"),
        (("play", "tnt-mecha", "--second", "exprt"), 'No bot "exprt"'),
        (("play", "tnt-mecha", "--scenario", "picnic"), 'No scenario "picnic"'),
        (("play", "tnt-mecha", "--bots", "--export", "no/such/folder.json"), "Cannot write"),
        (("resume",), "no unfinished game"),
        (("resume", "Zo\udceb"), "not text"),
        (("roll", "6", "4d6"), "two numbers in a row"),
        (("roll", "10000000d6"), "at most 1,000 dice"),
        (("sheet", "gone.txt"), "No file"),
        (("verify", "gone.json"), "No file"),
        (("convert", "gone.mtf", "--to", "dogfight"), "has no 'Mechs"),
        (("convert", "gone.mtf"), "--to risus-mechs or --to tnt-mecha"),
        (("library", "show", "Atlsa"), "Did you mean"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(dicehall, arguments, cause):
    ran = dicehall(*arguments)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
    assert dicehall("games", "--json").json == []


def test_roll_gives_a_total_and_faces(dicehall):
    summed, counted, doubled = (dicehall("roll", dice, "--json").json for dice in ("4d8+3", "5d6>=4", "daro"))
    assert (summed["total"], len(summed["faces"])) == (sum(summed["faces"]) + 3, 4)
    assert counted["total"] == sum(face >= 4 for face in counted["faces"])
    assert doubled["total"] == sum(doubled["faces"])


def test_sheet_gives_the_cliches(dicehall):
    Path("mage.txt").write_bytes("Mira\r\nClichés: Mage[3d8], Cook (2)".encode("cp1252"))
    read = dicehall("sheet", "mage.txt", "--json").json
    assert (read["name"], read["cliches"]) == (
        "Mira",
        [
            {"name": "Mage", "dice": 3, "sides": 8, "double_pump": True},
            {"name": "Cook", "dice": 2, "sides": 6, "double_pump": False},
        ],
    )
    assert "warnings" in read


def test_verify_exits_1_for_a_false_roll_and_2_when_it_cannot_tell(dicehall):
    dicehall("play", "risus-mechs", "--scenario", "duel", "--export", "open.json", typed="\n")
    dicehall("play", "risus-mechs", "--bots", "--export", "done.json")
    data = json.loads(Path("done.json").read_text(encoding="utf-8"))
    next(event for event in data["match"]["events"] if event["roll"])["roll"]["faces"][0] += 1
    Path("forged.json").write_text(json.dumps(data))
    Path("cut.json").write_text(json.dumps(data)[:500])
    assert [dicehall("verify", f"{name}.json").status for name in ("done", "forged", "open", "cut")] == [
        0,
        1,
        2,
        2,
    ]


def test_a_backup_moves_a_game_to_another_machine(dicehall, monkeypatch, tmp_path):
    game = dicehall("play", "dogfight", "--scenario", "duel", "--json", "--seed", "1", typed="\n").json
    assert "do not give it to players" in dicehall("export", game["id"], "game.json", "--backup").err
    monkeypatch.setenv("DICEHALL_HOME", str(tmp_path / "there"))
    assert dicehall("import", "game.json", "--json").json == game


def test_deleting_asks_first(dicehall):
    game = dicehall("play", "risus-mechs", "--scenario", "duel", "--json").json["id"]
    assert [dicehall("delete", game, typed=typed).status for typed in ("", "\n", "n\n")] == [2, 2, 2]
    assert (dicehall("delete", game, typed="y\n").status, dicehall("games", "--json").json) == (0, [])


def test_a_scenario_finds_the_files_beside_it(dicehall):
    Path("night").mkdir()
    Path("night/heron.toml").write_text(MECH, encoding="utf-8")
    Path("night/raid.toml").write_text(
        'game = "tnt-mecha"\ntitle = "Raid"\n[[sides]]\nunits = ["heron.toml"]\n[[sides]]\nunits = ["Locust"]'
    )
    assert dicehall("play", "--scenario", "night/raid.toml", "--bots", "--json").json["title"] == "Raid"


def test_one_bad_file_does_not_stop_a_conversion(dicehall):
    Path("good.toml").write_text(MECH, encoding="utf-8")
    Path("bad.mtf").write_text("chassis:Half\nmodel:H-1\n")
    ran = dicehall("convert", "bad.mtf", "good.toml", "--to", "tnt-mecha", "--json")
    assert (ran.status, "bad.mtf" in ran.err) == (2, True)
    assert [ran.json[key] for key in ("constitution", "armor", "luck", "speed", "melee_dice")] == [
        35,
        9,
        13,
        11,
        4,
    ]


def test_a_name_in_csv_is_no_formula(dicehall):
    Path("good.toml").write_text(MECH, encoding="utf-8")
    (row,) = csv.DictReader(io.StringIO(dicehall("convert", "good.toml", "--to", "risus-mechs", "--csv").out))
    assert (row["name"], row["class"], row["speed_kph"]) == ("'=Héron HN-1", "light", "97")


def test_the_library_keeps_units_for_use_by_name(dicehall):
    Path("good.toml").write_text(MECH, encoding="utf-8")
    assert "1 unit added" in dicehall("library", "add", "good.toml").out
    assert [unit["tons"] for unit in dicehall("library", "list", "heron", "--json").json] == [35]
    assert "HN-1" in dicehall("library", "show", "heron").out
    assert dicehall("play", "risus-mechs", "HN-1", "Commando", "--bots", "--json").status == 0
    dicehall("library", "remove", "=héron hn-1")
    assert dicehall("library", "list", "--json").json == []


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "4d8+3"]])
def test_help_and_roll_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "dicehall", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "fastapi", "discord", "lark"}


def run_apart(*arguments, **settings):
    return subprocess.run([sys.executable, "-m", "dicehall", *arguments], stderr=subprocess.PIPE, **settings)


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_closed_pipe_ends_a_command_quietly_and_not_as_false_dice_would(flags):
    reading, writing = os.pipe()
    os.close(reading)
    ran = run_apart("roll", "2d6", *flags, stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_output_to_a_full_disk_gets_one_message(flags):
    with Path("/dev/full").open("w") as full:
        ran = run_apart("roll", "2d6", *flags, stdout=full)
    assert (ran.returncode, ran.stderr) == (2, b"Cannot write the output: No space left on device.\n")


@pytest.mark.parametrize("locale", ["ascii", "cp1252"])
def test_redirected_output_is_utf_8_whatever_the_locale(locale):
    ran = run_apart("rules", stdout=subprocess.PIPE, env={**os.environ, "PYTHONIOENCODING": locale})
    assert "clichés".encode() in ran.stdout
