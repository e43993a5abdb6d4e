"""Cards and orders by tapping the board, on a phone's touch screen."""

import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import PERSON, REFEREE, SPECTATOR
from dicehall.hall.setup.sides import make_setup
from tests.games.companies import companies
from tests.web.browsing import PHONE, overflows, serious_violations, sit
from tests.web.tables import SCRIPTED, duel, join, open_table, prompt_of

OFFERED = "[data-shown] .option:visible"


@pytest.fixture
def phone(new_page, server):
    return lambda match_id, seat="first": sit(new_page(PHONE, has_touch=True), server.link(match_id, seat))


def token(page, unit):
    return page.locator(f".token[data-unit='{unit}']")


def given(hall, match_id, seat="first"):
    return {p.unit: p.given.option for p in hall.chair(match_id, seat).snapshot().prompts if p.given}


def give_first(page):
    page.locator("[data-shown] .first button:visible").first.tap()


def expect_chosen(page, unit):
    expect(page.locator(".token.chosen")).to_have_attribute("data-unit", unit)


def test_a_spectator_can_tap_each_of_two_companies_for_its_card(phone, server):
    page = phone(companies(server.hall), SPECTATOR)
    expect(page.locator(".token")).to_have_count(26)
    for unit in ("blue-post", "jenner-12", "catapult"):
        token(page, unit).tap()
        expect(page.locator("#unit-card h3")).to_have_text(unit.replace("-", " ").capitalize())
    expect(page.locator("#unit-card .items li", has_text="LRM 15")).to_have_count(2)
    expect(page.locator("#unit-card .ranges li")).to_contain_text(["4 bandsout of reach"])
    expect(page.locator("#unit-card .ranges button")).to_have_count(13)
    expect(page.locator(".targetable")).to_have_count(0)
    assert not overflows(page)
    token(page, "catapult").tap()
    expect(page.locator("#unit-card")).to_be_hidden()


def test_a_move_is_given_by_its_target_and_can_be_changed_so(phone, server):
    match_id = companies(server.hall)
    page = phone(match_id)
    token(page, "jenner-3").tap()
    expect_chosen(page, "jenner-3")
    token(page, "jenner-9").tap()
    expect(page.locator(f"{OFFERED} .label")).to_contain_text(
        ["Advance on Jenner 9", "Retreat from Jenner 9"]
    )
    expect(page.locator(OFFERED)).to_have_count(2)
    expect(page.locator(".first .odds")).to_contain_text("to move")
    assert serious_violations(page) == []
    assert given(server.hall, match_id) == {}
    give_first(page)
    expect_chosen(page, "catapult-4")
    expect(page.locator("#unit-card")).to_be_hidden()
    assert given(server.hall, match_id) == {"jenner-3": "advance:jenner-9"}

    token(page, "jenner-3").tap()
    token(page, "red-post").tap()
    expect(page.locator(".first .label")).to_contain_text("Advance on Red post")
    give_first(page)
    expect_chosen(page, "catapult-4")
    assert given(server.hall, match_id) == {"jenner-3": "advance:red-post"}


def test_a_company_fires_on_one_target_in_three_taps(phone, server):
    hall, match_id = server.hall, companies(server.hall, distance=1)
    for seat in ("first", "second"):
        for prompt in hall.chair(match_id, seat).snapshot().prompts:
            hall.chair(match_id, seat).answer(prompt.id, "stand")
    page = phone(match_id)
    token(page, "jenner-9").tap()
    page.locator("[data-shown] .aim input").tap()
    expect(page.locator(".first .odds")).to_contain_text("to hurt")
    give_first(page)
    expect(page.locator(".token.ordered")).to_have_count(12)
    assert list(given(hall, match_id).values()) == ["fire:jenner-9"] * 12


def test_the_rest_do_not_follow_an_order_that_warns_them(client, hall):
    match_id = duel(hall, ("Atlas, Stalker", "Atlas"))
    url, prompt = join(client, hall, match_id, "first"), prompt_of(hall, match_id, "first")
    assert hall.chair(match_id, "first").snapshot().prompts[1].option("duel:atlas-2").warning
    client.post(
        f"{url}/answer",
        data={"prompt": prompt.id, "option": "duel:atlas-2", "alike": "yes"},
        headers=SCRIPTED,
    )
    assert given(hall, match_id) == {"atlas": "duel:atlas-2"}


@pytest.mark.parametrize(
    ("game", "sides", "target", "order"),
    [
        ("risus-mechs", ("Atlas, Wasp", "Stalker, Jenner"), "stalker", "Fire at Stalker"),
        ("dogfight", ("Camel, DH 4", "Triplane, Rumpler"), "rumpler-c-iv", "Attack Rumpler C IV"),
    ],
)
def test_the_usual_attack_on_the_tapped_enemy_comes_first(phone, server, game, sides, target, order):
    match_id = server.hall.start(make_setup(game, sides), {"*": PERSON}, seed=1).id
    page = phone(match_id)
    expect(page.locator(".token.targetable")).to_have_count(2)
    token(page, target).tap()
    expect(page.locator(".first .label")).to_have_text(order)
    expect(page.locator(".first")).to_be_in_viewport(ratio=1)
    give_first(page)
    expect(page.locator(".token.ordered")).to_have_count(1)
    assert [option.split(":")[1] for option in given(server.hall, match_id).values()] == [target]


def test_a_risus_fighter_attacks_the_tapped_foe(phone, server):
    match_id = server.hall.start(make_setup("risus", ("Viking (4)", "Cook (3)")), {"*": PERSON}, seed=1).id
    page = phone(match_id, server.hall.summary(match_id).awaited[0])
    page.locator(".token.targetable").tap()
    expect(page.locator(f"{OFFERED} .label")).to_have_text(["Attack with Viking (4)"])
    give_first(page)
    expect(page.locator(".standing")).to_contain_text("attacks")


def test_tapping_an_npc_chooses_it_as_the_opponent(phone, server):
    hall = server.hall
    match_id = open_table(hall)
    hall.chair(match_id, REFEREE).answer(
        prompt_of(hall, match_id, REFEREE).id, "add-npc", {"name": "Customs"}
    )
    page = phone(match_id, "pliers")
    expect(page.locator(".token.targetable")).to_have_attribute("data-unit", "npc_1")
    token(page, "npc_1").tap()
    against = page.locator("[data-key='roll:dock-mechanic'] [name='f.against']")
    expect(against).to_have_value("npc_1")
    page.get_by_text("All orders").tap()
    expect(against).to_have_value("none")


def test_a_tap_that_skips_a_turn_aims_at_nobody(new_page, server):
    match_id = duel(server.hall)
    page = sit(new_page(PHONE, has_touch=True), server.link(match_id, "first"))
    page.evaluate("document.body.dataset.playing = ''")
    token(page, "stalker").tap()
    expect(page.locator(".narrowed, #unit-card:visible")).to_have_count(0)


def test_the_keyboard_reaches_a_target_and_a_held_enter_gives_no_order(new_page, server):
    match_id = duel(server.hall)
    page = sit(new_page(), server.link(match_id, "first"))
    page.locator(".token[tabindex='0']").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.down("Enter")
    expect(page.locator(".first .go")).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".narrowed, #unit-card:visible")).to_have_count(0)
    assert given(server.hall, match_id) == {}
    page.keyboard.press("Enter")
    expect(page.locator(".given")).to_contain_text("Fire at Stalker")
