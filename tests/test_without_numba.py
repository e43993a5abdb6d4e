"""With no Numba, the mecha game is played and simulated by its readable rules, and says so."""

import os
import pkgutil
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from dicehall.analysis import speed
from dicehall.analysis.scale import stored_scale
from dicehall.engine.play.setup import Entrant
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.strategy import expert, kernel
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.summary import Kind
from dicehall.web.app import create_app
from tests.analysis.stored_points import fitted

SLOWER = "Without Numba"


@pytest.fixture
def no_numba(monkeypatch):
    """Neither it nor the kernel can be imported, whatever other tests have loaded."""
    parts = [part.name for part in pkgutil.iter_modules(kernel.__path__)]
    for name in ("numba", *(f"{kernel.__name__}.{part}" for part in parts)):
        monkeypatch.setitem(sys.modules, name, None)
    for part in parts:
        monkeypatch.delattr(kernel, part, raising=False)
    kernel.usable.cache_clear()
    expert.forget()
    yield
    kernel.usable.cache_clear()
    expert.forget()


def test_it_is_known_to_be_missing(no_numba):
    assert not speed.compiled()


def test_nothing_is_said_where_it_is_installed(dicehall):
    ran = dicehall("odds", "tnt-mecha", "Wasp", "Atlas", "--battles", "10", "--json")
    assert speed.compiled() and "handicap" not in ran.json and not ran.err


def test_one_whose_libraries_will_not_load_counts_as_missing(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('Could not load llvmlite.dll')")
    command = [sys.executable, "-m", "dicehall", "play", "tnt-mecha", "Wasp", "Atlas", "--bots"]
    path = os.pathsep.join([str(tmp_path), *sys.path])
    ran = subprocess.run(command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True)
    assert ran.returncode == 0 and SLOWER in ran.stderr


@pytest.mark.parametrize(
    "command",
    [
        "odds tnt-mecha Wasp Atlas --battles 10",
        "odds tnt-mecha Wasp Atlas --table --battles 2",
        "arena tnt-mecha Wasp Atlas --battles 2",
        "rate tnt-mecha",
        "balance tnt-mecha Wasp --seconds 1",
        "play tnt-mecha Wasp Atlas --bots",
    ],
)
def test_each_command_works_and_warns_once(no_numba, dicehall, command):
    ran = dicehall(*command.split())
    assert (ran.status, ran.err.count(SLOWER)) == (0, 1)
    assert ran.out and SLOWER not in ran.words


def test_other_games_have_nothing_to_say(no_numba, dicehall):
    assert not dicehall("odds", "risus-mechs", "Dragon", "Atlas", "--battles", "5").err


def test_the_web_says_so_too(no_numba, hall):
    asked = {"game": "tnt-mecha"}
    with TestClient(create_app(hall), base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        assert SLOWER in client.post("/api/v1/odds/rate", json=asked).text


def test_a_hint_owns_up_to_being_a_rule_of_thumb(no_numba, dicehall):
    assert "rule of thumb" in dicehall("play", "tnt-mecha", "Atlas", "Wasp,Locust", typed="hint\n").words
    assert "rule of thumb" not in dicehall("play", "tnt-mecha", "Atlas", "Wasp", typed="hint\n").words


def test_a_front_is_fought_and_its_battle_reviewed(no_numba, dicehall, hall):
    dicehall("campaign", "new", "tnt-mecha", "War", "--career", "--json")
    assert dicehall("campaign", "auto", "War", "--games", "1", "--json").json["games"] == 1
    (battle,) = hall.matches(Kind.GAME)
    review = dicehall("review", battle.id, "--json").json
    assert review["start"] + review["luck"] + sum(review["choices"].values()) == pytest.approx(review["end"])


def test_the_expert_still_keeps_a_dragon_out_of_a_chargers_reach(no_numba, hall):
    setup = make_setup("tnt-mecha", ["Dragon", "Dragon"])
    assert hall.odds.arena(setup, "expert", "charge", 10, seed=1).figures["decided"] >= 0.8


def test_a_crew_is_rated_by_battles_against_the_stored_scale(no_numba, hall):
    report = hall.odds.rate("tnt-mecha", [Entrant("Commando"), Entrant("Commando", "3/3")])
    crewed, plain = (unit["points"] for unit in report.figures["units"])
    assert crewed / plain == pytest.approx(stored_scale(GAME).crews["3/3"], rel=0.3)


def test_the_stored_scale_is_what_the_kernel_fits():
    """If this fails after a change to the rules or the roster, run scripts/write-points."""
    stored, fresh = stored_scale(GAME), fitted()
    assert [unit.points for unit in stored.units] == pytest.approx([u.points for u in fresh.units], rel=0.1)
    assert {**stored.crews, "slope": stored.slope} == pytest.approx(
        {**fresh.crews, "slope": fresh.slope}, rel=0.1
    )
