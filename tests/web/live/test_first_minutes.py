"""What a newcomer sees on a phone: nothing covers the stage, and nothing gives a turn away."""

import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import PERSON
from dicehall.hall.setup.sides import make_setup
from tests.web.browsing import DESKTOP, PHONE, sit, take_default, wait_until_live
from tests.web.staging import LONGEST_PLAY_MS, lively_page, stop_the_clock, token, wait_for_play, watching
from tests.web.tables import duel, play_turn


def play_now(page, game):
    page.goto("/")
    page.click(f"[data-game={game}] >> text=Play now")
    wait_until_live(page)
    return page


@pytest.mark.parametrize("game", ["risus", "scoundrels"])
def test_the_goal_is_clear_of_the_stage_and_can_be_put_away(new_page, game):
    page = play_now(new_page(PHONE), game)
    goal = page.locator(".lesson.goal")
    expect(goal).to_be_in_viewport(ratio=0.9)
    stage = page.locator("#stage").bounding_box()
    assert goal.bounding_box()["y"] >= stage["y"] + stage["height"]
    expect(page.locator(".usual button:visible").first).to_be_in_viewport()
    goal.get_by_role("button", name="Got it").click()
    expect(goal).to_have_count(0)


def test_a_story_waits_for_the_stage(new_page):
    page = stop_the_clock(play_now(lively_page(new_page), "scoundrels"))
    take_default(page)
    wait_for_play(page)
    roll = page.locator("#log .said", has_text="Roll 1. Odile")
    expect(roll).to_have_count(1)
    expect(roll).to_be_hidden()
    page.clock.run_for(LONGEST_PLAY_MS)
    expect(roll).to_be_visible()


def test_the_cards_wait_while_a_turn_is_shown_again(new_page, server):
    match_id = duel(server.hall)
    play_turn(server.hall, match_id)
    page = watching(new_page, server.link(match_id, "first"), viewport=DESKTOP)
    meters = page.locator("#board .card .meters").first
    page.get_by_label("Show the last turn again").click()
    wait_for_play(page)
    expect(meters).to_be_hidden()
    page.clock.run_for(LONGEST_PLAY_MS)
    expect(meters).to_be_visible()


def test_a_heavily_armed_units_ranges_need_no_scrolling(new_page, server):
    setup = make_setup("tnt-mecha", ("Stalker, Atlas, Jenner, Wasp", "Catapult, Dragon, Orion, Locust"))
    page = sit(new_page(PHONE), server.link(server.hall.start(setup, {"*": PERSON}).id, "first"))
    token(page, "Stalker").click()
    expect(page.locator("#unit-card .ranges")).to_be_in_viewport(ratio=1)
