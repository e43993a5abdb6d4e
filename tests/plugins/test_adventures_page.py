"""The game on the authors' page about adventures, installed as a plug-in."""

import json
from pathlib import Path

import pytest

from tests.plugins.test_authors_manual import PAGES, blocks, run_pytest

GAME, WEIR, _ = (text for _, text in blocks(PAGES / "adventures.md"))


@pytest.fixture(autouse=True)
def rowing(site):
    site.install("rowing", GAME, "rowing", {"data/scenarios/1-weir.toml": WEIR})


def test_it_shows_a_rolls_chance_and_plays_to_an_ending(dicehall):
    ran = dicehall("play", "rowing", typed="2\n")
    assert "Shoot it (42%)" in ran.words  # 8 or more on 2d6 is 15 in 36
    assert "A bad ending: A swim." in ran.words


def test_the_odds_of_its_endings_are_those_of_its_dice(dicehall):
    Path("weir.toml").write_text(WEIR, encoding="utf-8")
    ran = dicehall("adventure", "odds", "weir.toml", "--policy", "usual", "--runs", "2000", "--json")
    chances = {ending["id"]: ending["chance"] for ending in json.loads(ran.out)["endings"]}
    assert chances == pytest.approx({"pool": 15 / 36, "swim": 21 / 36}, abs=0.04)


def test_it_passes_the_suite(tmp_path):
    suite = "from rowing import GAME\nfrom dicehall.kit.testing import GameSuite\n"
    (tmp_path / "test_rowing.py").write_text(f"{suite}class TestRowing(GameSuite):\n    game = GAME\n")
    run_pytest("--rootdir", str(tmp_path), str(tmp_path / "test_rowing.py"))
