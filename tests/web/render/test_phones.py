"""What must stay in sight and in reach on a small screen, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import PERSON, REFEREE, Player
from dicehall.hall.setup.sides import make_setup
from tests.web.browsing import PHONE, serious_violations, sit, wait_until_live
from tests.web.tables import duel, open_table, play_turn, prompt_of
from tests.web.unit_files import force_list


def phone(new_page, server, match_id, seat):
    return sit(new_page(PHONE), server.link(match_id, seat))


def answer(hall, match_id, seat, option=None):
    hall.chair(match_id, seat).answer(prompt_of(hall, match_id, seat).id, option)


def test_a_ruling_being_filled_in_outlasts_another_players_roll(new_page, server):
    match_id = open_table(server.hall)
    answer(server.hall, match_id, "pliers", "roll:dock-mechanic")
    page = phone(new_page, server, match_id, REFEREE)
    page.click("text=Rule on roll 1")
    needed = page.locator("[data-key='rule:1'] [name='f.needed']")
    needed.fill("5")
    answer(server.hall, match_id, "hask-uneru", "roll:soldier")
    expect(page.locator("#log")).to_contain_text("Roll 2")
    expect(needed).to_have_value("5")
    expect(needed).to_be_focused()
    expect(needed).to_be_in_viewport()
    needed.press("Enter")
    expect(page.locator("#log li", has_text="Roll 1 as ruled")).to_contain_text("5 needed")


def test_a_scenes_tables_wait_behind_its_cards(new_page, server):
    match_id = open_table(server.hall)
    answer(server.hall, match_id, "pliers", "roll:dock-mechanic")
    page = phone(new_page, server, match_id, "pliers")
    expect(page.get_by_text("Latest rolls")).to_be_hidden()
    page.get_by_label("Show the sheets").click()
    expect(page.get_by_text("Latest rolls")).to_be_visible()


def test_a_players_own_name_leads_those_who_are_awaited(new_page, server):
    match_id = open_table(server.hall)
    referee = server.hall.chair(match_id, REFEREE)
    referee.answer(prompt_of(server.hall, match_id, REFEREE).id, "call", {"task": "Duck"})
    page = phone(new_page, server, match_id, "tolliver-quill")
    expect(page.locator(".places li", has_text="Tolliver")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("setup", "rounds", "units"),
    [
        (make_setup("dogfight", ("DH 4, Camel", "Rumpler, Triplane")), 0, 4),
        (make_setup("tnt-mecha", scenario="command-posts"), 2, 10),
    ],
    ids=["two aircraft a side", "two lances and their posts"],
)
def test_every_unit_is_in_sight(new_page, server, setup, rounds, units):
    match_id = server.hall.start(setup, {"*": PERSON}, seed=1).id
    for _ in range(rounds):
        for seat in server.hall.summary(match_id).awaited:
            server.hall.chair(match_id, seat).take_defaults(prompt_of(server.hall, match_id, seat).id)
    page = phone(new_page, server, match_id, "first")
    expect(page.locator("#board .token")).to_have_count(units)
    for token in page.locator("#board .token").all():
        expect(token).to_be_in_viewport(ratio=0.99)
    expect(page.locator("[data-shown] .usual")).to_be_in_viewport(ratio=1)


def test_the_desk_shows_what_is_opened_and_can_always_be_closed(new_page, server):
    page = phone(new_page, server, duel(server.hall), REFEREE)
    page.get_by_label("Referee's desk").click()
    page.click("text=Rename, back up or delete")
    expect(page.get_by_text("Download a backup")).to_be_in_viewport(ratio=1)
    expect(page.locator("#sheet [data-close]")).to_be_in_viewport(ratio=1)


def test_a_long_debrief_opens_at_its_first_line(new_page, server):
    hall = server.hall
    campaign = hall.start_campaign("risus-mechs", "Grey Lancers").id
    for option in ["recruit"] * 8 + ["launch"]:
        answer(hall, campaign, "players", option)
    game = hall.summary(campaign).playing
    page = phone(new_page, server, campaign, "players")
    page.click("text=To the game")
    page.wait_for_url(f"**/{game}/*")
    hall.chair(game, REFEREE).use_tool("end", {"reason": "Bedtime"})
    page.click("text=To the debrief")
    page.wait_for_url(f"**/{campaign}/*")
    wait_until_live(page)
    expect(page.locator("#log li", has_text="Debrief:")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#log li").last).not_to_be_in_viewport()


def test_medals_are_a_row_of_ribbons_until_the_card_is_opened(new_page, server):
    hall = server.hall
    campaign = hall.start_campaign("dogfight", "No. 56").id
    for _ in ("nation", "airman"):
        answer(hall, campaign, "players")
    referee = hall.chair(campaign, REFEREE)
    for medal in ("Military Medal", "Victoria Cross"):
        referee.use_tool("decorate", {"medal": medal, "reason": "Valour"})
    page = phone(new_page, server, campaign, "players")
    ribbons = page.locator(".ribbon")
    expect(ribbons).to_have_count(2)
    assert len({ribbon.bounding_box()["y"] for ribbon in ribbons.all()}) == 1
    page.click("#board .card")
    assert page.locator(".medals").get_by_text("Victoria Cross").bounding_box()["width"] > 50


def test_units_removed_in_quick_succession_are_the_ones_tapped(new_page):
    page = new_page(PHONE)
    page.goto("/new/tnt-mecha")
    force = force_list(("Atlas", "AS7-D"), ("Jenner", "JR7-D"), ("Catapult", "CPLT-C1"))
    page.set_input_files("[name=files1]", {"name": "lance.mul", "mimeType": "text/xml", "buffer": force})
    expect(page.locator(".side-1 .unit")).to_have_count(3)
    page.locator(".side-1 .remove").evaluate_all("buttons => buttons.slice(0, 2).forEach(b => b.click())")
    expect(page.locator(".side-1 .unit h3")).to_have_text(["Catapult CPLT-C1"])


def test_like_units_removed_in_quick_succession_are_the_ones_tapped(new_page):
    page = new_page(PHONE)
    page.goto("/new/risus-mechs?side=Dragon,Dragon,Dragon,Atlas&side=Wasp")
    page.locator(".side-0 .remove").evaluate_all("buttons => [1, 2].forEach(n => buttons[n].click())")
    expect(page.locator(".side-0 .unit h3")).to_have_text(["DRG-1N Dragon", "AS7-D Atlas"])


@pytest.mark.parametrize("known", [[], [("Atlas", "AS7-D")]], ids=["none known", "one known"])
def test_a_long_list_of_missing_units_leaves_the_set_up_in_reach(new_page, known):
    page = new_page(PHONE)
    page.goto("/new/risus-mechs")
    force = force_list(*known, *((f"Dodo {number}", "Z-9 Extended Range") for number in range(40)))
    page.set_input_files("[name=files0]", {"name": "lance.mul", "mimeType": "text/xml", "buffer": force})
    missing = page.locator(".launch .error")
    expect(missing).to_contain_text("Dodo 39")
    for part in (missing, page.get_by_text("Start the game")):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".launch").bounding_box()["height"] < PHONE["height"] / 2
    assert serious_violations(page) == []
    page.locator(".side-1 .remove").click()
    expect(page.get_by_text("Dodo 39")).to_have_count(0)


def test_the_status_line_is_whole(new_page, server):
    match_id = server.hall.start(make_setup("tnt-mecha", ("Atlas, Jenner", "Atlas, Wasp"))).id
    standing = phone(new_page, server, match_id, "first").locator(".standing")
    expect(standing).to_contain_text("Extreme range")
    assert standing.evaluate("line => line.scrollWidth <= line.clientWidth")


def test_your_side_is_named_in_full(new_page, server):
    side = phone(new_page, server, duel(server.hall, ("Hatchetman", "Atlas")), "first").locator(".own-side")
    expect(side).to_have_text("You: Hatchetman")
    assert side.evaluate("tag => tag.scrollWidth <= tag.clientWidth")


def test_the_chosen_units_tab_is_clear_of_defaults_for_all(new_page, server):
    page = phone(new_page, server, duel(server.hall, (", ".join(["Dragon"] * 8), "Atlas")), "first")
    for place in (7, 1):
        page.locator("[data-prompt]").nth(place).dispatch_event("click")
    tab, rest = page.locator("[data-prompt][aria-pressed=true]"), page.locator("[name=rest]").bounding_box()
    assert tab.bounding_box()["x"] >= rest["x"] + rest["width"]
    expect(tab).to_be_in_viewport(ratio=0.95)


def test_a_refusal_goes_below_its_form(new_page, server):
    match_id = duel(server.hall, ("Hatchetman", "Hunchback"), first=Player(real_dice=True))
    play_turn(server.hall, match_id)
    page = phone(new_page, server, match_id, "first")
    entry = page.locator("[name='f.dice']")
    entry.fill("9 1 1 1")
    entry.press("Enter")
    for part in (page.locator("#orders .error"), entry):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_five_sheets_take_one_row_above_the_story_until_one_is_tapped(new_page, server):
    setup = make_setup("scoundrels", scenario="open-table")
    setup = replace(setup, cast=(*setup.cast, replace(setup.cast[0], name="Fifth", seat="")))
    match_id = server.hall.start(setup, {"*": PERSON}).id
    page = new_page({**PHONE, "height": 500})
    page.add_init_script("""localStorage.setItem("dicehall-lessons", '{"off": true}')""")
    sit(page, server.link(match_id, "pliers"))
    expect(page.locator("#board .token")).to_have_count(5)
    assert len({token.bounding_box()["y"] for token in page.locator("#board .token").all()}) == 1
    page.click(".token[data-unit=pliers]")
    expect(page.locator("#unit-card")).to_contain_text("Cutting torch")
    expect(page.locator("#unit-card h3")).to_be_in_viewport()


def test_confirm_is_in_sight_and_covers_no_field(new_page, server):
    campaign = server.hall.start_campaign("risus-mechs", "Grey Lancers").id
    for _ in range(5):
        answer(server.hall, campaign, "players", "recruit")
    form = phone(new_page, server, campaign, "players").locator(".usual")
    confirm, fields = form.get_by_text("Confirm"), form.locator(".blanks > .fields")
    expect(confirm).to_be_in_viewport(ratio=1)
    assert confirm.bounding_box()["y"] + confirm.bounding_box()["height"] <= fields.bounding_box()["y"]
    form.locator(".chip").first.click()
    assert confirm.bounding_box()["y"] >= fields.bounding_box()["y"] + fields.bounding_box()["height"]


def test_the_stage_shows_jammed_guns(new_page, server):
    hall = server.hall
    match_id = hall.start(make_setup("dogfight", ("Camel", "Triplane")), {"*": PERSON}, seed=1).id
    while not any("jams" in event.text for event in hall.chair(match_id).log()):
        answer(hall, match_id, hall.summary(match_id).awaited[0])
    page = phone(new_page, server, match_id, "first")
    expect(page.locator(".plate.side-1").get_by_text("1 gun jammed")).to_be_in_viewport(ratio=1)
