"""The page on campaigns is followed from where the tutorial ends."""

import re
import shutil
from pathlib import Path

from tests.plugins.test_authors_manual import EXAMPLE, follow


def test_the_page_gives_joust_a_campaign_and_a_career_that_play(site, dicehall):
    shutil.copytree(EXAMPLE, Path(), dirs_exist_ok=True)
    site.install_folder(Path())
    printed = dict(follow("campaigns.md", site, dicehall))
    shown, story = printed["campaign show Oakhall"], printed["campaign story Errant"]
    score = re.search(r"(\d+) won, (\d+) lost, (\d+) drawn", shown)
    tilts = re.findall(r"rides (win|loss|draw)", shown)
    assert list(map(int, score.groups())) == [tilts.count(result) for result in ("win", "loss", "draw")]
    assert len(tilts) >= 3
    assert "1 Ash rides" in shown
    crowns = sum(map(int, re.findall(r"Ash earns (\d) crowns", story)))
    assert ("Ash rides home rich." if crowns == 4 else "Ash sells the horse.") in story
