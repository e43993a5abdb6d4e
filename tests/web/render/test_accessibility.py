"""Every kind of page can be read by everybody, in both themes and on a phone."""

import pytest
from playwright.sync_api import expect

from dicehall.hall.catalogue import game_ids
from tests.web.browsing import (
    DESKTOP,
    PHONE,
    overflows,
    serious_violations,
    sit,
    take_default,
    wait_until_live,
)
from tests.web.tables import duel, play_turn

HALL_PAGES = ("/", "/new/tnt-mecha", "/campaigns", "/campaigns/new/dogfight", "/characters", "/rules/risus")
LOOKS = pytest.mark.parametrize(("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])


def check(page):
    assert serious_violations(page) == [], page.url
    assert not overflows(page), page.url


@LOOKS
def test_the_halls_pages(new_page, server, viewport, theme):
    page = sit(new_page(viewport, color_scheme=theme), server.link(duel(server.hall), "first"))
    for path in (*HALL_PAGES, "/tables", "/import", "/nowhere"):
        page.goto(path)
        check(page)


@pytest.mark.parametrize("game", game_ids())
def test_each_games_table(new_page, game):
    page = new_page(PHONE, color_scheme="light")
    page.goto(page.request.post(f"/play/{game}").url)
    wait_until_live(page)
    take_default(page)
    check(page)
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="dark")
    check(page)


@LOOKS
def test_the_sheets_over_a_table(new_page, server, viewport, theme):
    match_id = duel(server.hall)
    play_turn(server.hall, match_id)
    page = sit(new_page(viewport, color_scheme=theme), server.link(match_id, "referee"))
    for opener, heading in (("[href$='/desk']", "desk"), ("#sheet [href$='/links']", "Links")):
        page.click(opener)
        expect(page.locator("#sheet h1")).to_contain_text(heading)
        check(page)
    for path in ("menu", "replay", "book"):
        page.goto(f"/t/{match_id}/referee/{path}")
        check(page)


def test_turns_are_played_from_the_keyboard_and_read_aloud(new_page, server):
    page = new_page()
    page.goto(page.request.post("/play/risus-mechs", form={"scenario": "duel"}).url)
    wait_until_live(page)
    page.locator(".usual .go").press("Enter")
    expect(page.locator("#crier")).to_contain_text("Hatchetman")
    expect(page.locator("#orders :focus")).to_have_count(1)
