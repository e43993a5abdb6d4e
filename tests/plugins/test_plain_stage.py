"""A game with no map and no cues gets a stage all the same."""

import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import PERSON
from dicehall.hall.setup.sides import make_setup
from tests.web.conftest import browser, new_page  # noqa: F401
from tests.web.serving import Server
from tests.web.staging import LONGEST_PLAY_MS, shown, token, wait_for_play, watching


@pytest.fixture
def server(bare, tmp_path):
    (tmp_path / "hall").mkdir()
    server = Server(tmp_path / "hall").start()
    yield server
    server.kill()


def test_dice_land_by_their_roller_and_a_meter_changes_after_them(new_page, server):  # noqa: F811
    hall = server.hall
    match_id = hall.start(make_setup("bare", ("Ann", "Bo")), {"*": PERSON}, seed=1).id
    page = watching(new_page, server.link(match_id, "first"))
    won = False
    while not won:
        chair = hall.chair(match_id, *hall.summary(match_id).awaited)
        chair.answer(chair.snapshot().prompts[0].id)
        roll = next(event.roll for event in reversed(chair.log()) if event.roll)
        won = roll.total >= 3
        wait_for_play(page)
        expect(token(page, roll.name)).to_have_accessible_name(f"{roll.name}, Wins 0 of 2")
        page.clock.run_for(LONGEST_PLAY_MS)
    assert shown(page, "caption", "tray", "float")[-3:] == [
        ("tray", str(roll.total)),
        ("caption", roll.heading),
        ("float", "+1Wins"),
    ]
    expect(token(page, roll.name)).to_have_accessible_name(f"{roll.name}, Wins 1 of 2")
    expect(page.locator("#board .card").first).to_be_in_viewport()
