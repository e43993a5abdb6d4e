"""From a review to practice, and sharing, on a phone."""

from playwright.sync_api import expect

from tests.hall.finished import finished_duel
from tests.web.browsing import PHONE, overflows, serious_violations, sit, wait_until_live


def test_a_review_arrives_and_leads_to_practice(server, new_page):
    page = sit(new_page(PHONE), server.link(finished_duel(server.hall), "first"))
    page.goto(f"{page.url}/review")
    page.click(".chances [data-frame='2']")
    expect(page.locator("#picked")).to_contain_text("Turn 2")
    page.click("text=Every turn >> visible=true")
    assert not serious_violations(page) and not overflows(page)
    page.click("#picked >> text=Play on from here")
    expect(page.locator("h1")).to_have_text("Play on from turn 2")
    assert not serious_violations(page) and not overflows(page)
    page.click("button:has-text('Play on from here')")
    wait_until_live(page)
    assert "Practice from turn 2" in page.title()


def test_a_link_is_made_and_a_stranger_steps_through_it(server, new_page):
    page = sit(new_page(PHONE, color_scheme="dark"), server.link(finished_duel(server.hall), "first"))
    page.goto(f"{page.url}/share")
    page.click("text=Make a link")
    link = page.input_value("[readonly]")
    assert not serious_violations(page) and not overflows(page)
    stranger = new_page(PHONE)
    stranger.goto(f"{link}#step=2")
    expect(stranger.locator("#log")).to_contain_text("Turn 2")
    assert not serious_violations(stranger) and not overflows(stranger)
