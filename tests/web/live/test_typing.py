"""What somebody has typed outlasts whatever the others do, and goes only to whom it was meant for."""

import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import BOT, PERSON, REFEREE
from dicehall.hall.setup.sides import make_setup
from tests.web.browsing import PHONE, sit, take_default
from tests.web.tables import duel, play_turn, prompt_of

LANCES = ("Atlas, Dragon, Panther", "Stalker, Zeus")


def seated(new_page, server, match_id, seat):
    return sit(new_page(), server.link(match_id, seat))


def heard(hall, match_id, seat):
    return [event.text for event in hall.chair(match_id, seat).log()]


def plan_a_task(page, words):
    prompt = page.locator("[data-shown]")
    prompt.get_by_text("Something else").click()
    prompt.get_by_text("Try a task of your own").click()
    plan = page.locator("[data-shown] [name='f.how']")
    plan.fill(words)
    return plan


@pytest.mark.parametrize(("seat", "hearer"), [(REFEREE, "first"), ("first", REFEREE)])
def test_a_whisper_whose_hearer_leaves_goes_to_nobody_else(new_page, server, seat, hearer):
    hall = server.hall
    match_id = duel(hall, referee=PERSON)
    page = seated(new_page, server, match_id, seat)
    words = page.get_by_label("Message")
    page.select_option("[name=to]", hearer)
    words.fill("The bridge is mined")
    hall.chair(match_id, REFEREE).sit(BOT, hearer)
    expect(page.locator("[name=to] :checked")).to_contain_text("(away)")
    words.press("Enter")
    expect(page.locator("#say .error")).to_contain_text("it was not sent")
    hall.chair(match_id, REFEREE).sit(PERSON, hearer)
    expect(page.locator("[name=to] :checked")).not_to_contain_text("(away)")
    words.press("Enter")
    expect(words).to_have_value("")
    expect(page.locator("[name=to]")).to_have_value("")
    assert heard(hall, match_id, hearer).count("The bridge is mined") == 1
    assert "The bridge is mined" not in heard(hall, match_id, "second")


def test_the_picker_shows_its_whole_choice_on_a_phone(new_page, server):
    page = sit(new_page(PHONE), server.link(duel(server.hall, referee=PERSON), REFEREE))
    page.get_by_label("Show the log and chat").click()
    page.select_option("[name=to]", "second")
    assert page.locator("[name=to]").bounding_box()["width"] > 0.9 * PHONE["width"]


def test_a_long_message_is_refused_whole_and_kept(new_page, server):
    page = seated(new_page, server, duel(server.hall), "first")
    page.get_by_label("Message").focus()
    page.keyboard.insert_text("x" * 30_000)
    page.keyboard.press("Enter")
    expect(page.locator("#say .error")).to_have_text("A message takes at most 20,000 characters, not 30,000.")
    expect(page.get_by_label("Message")).to_have_value("x" * 30_000)


def test_a_form_that_goes_away_comes_back_as_it_was_left(new_page, server):
    setup = make_setup("scoundrels", scenario="open-table")
    match_id = server.hall.start(setup, {"*": PERSON, REFEREE: PERSON}).id
    page, referee = seated(new_page, server, match_id, REFEREE), server.hall.chair(match_id, REFEREE)
    form = page.locator("[data-key=call]")
    form.get_by_text("Call for a roll").click()
    form.get_by_label("Pliers").uncheck()
    form.get_by_label("For what?").fill("Duck the")
    referee.sit(BOT)
    expect(page.locator(".kept")).to_contain_text("Duck the")
    referee.sit(PERSON)
    expect(form.get_by_label("For what?")).to_be_focused()
    page.keyboard.type(" door")
    expect(form.get_by_label("For what?")).to_have_value("Duck the door")
    expect(form.get_by_label("Pliers")).not_to_be_checked()
    expect(page.locator(".kept")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("Duck the door")
    expect(form.get_by_label("For what?")).to_have_value("")


def test_a_ruling_whose_roll_is_overtaken_stays_in_sight(new_page, server):
    hall = server.hall
    match_id = hall.start(make_setup("scoundrels", scenario="open-table"), {"*": PERSON, REFEREE: PERSON}).id

    def roll():
        hall.chair(match_id, "pliers").answer(prompt_of(hall, match_id, "pliers").id, "roll:dock-mechanic")

    roll()
    page = sit(new_page(PHONE), server.link(match_id, REFEREE))
    page.click("text=Rule on roll 1")
    form = page.locator("[data-key='rule:1']")
    form.get_by_label("Successes needed").fill("5")
    form.get_by_label("A trivial task").check()
    roll()
    roll()
    kept = page.locator(".kept")
    expect(kept).to_contain_text("roll 1: Pliers, Dock Mechanic · Successes needed: 5 · A trivial task: yes")
    expect(kept).to_be_in_viewport(ratio=0.95)
    kept.get_by_text("Discard").click()
    expect(kept).to_have_count(0)


def test_an_overtaken_ruling_is_sent_without_retyping_and_keeps_its_roll(new_page, server):
    hall = server.hall
    match_id = hall.start(make_setup("scoundrels", scenario="open-table"), {"*": PERSON, REFEREE: PERSON}).id

    def roll():
        hall.chair(match_id, "pliers").answer(prompt_of(hall, match_id, "pliers").id, "roll:dock-mechanic")

    roll()
    page = sit(new_page(PHONE), server.link(match_id, REFEREE))
    page.click("text=Rule on roll 1")
    page.locator("[data-key='rule:1']").get_by_label("Successes needed").fill("5")
    page.locator("[data-key='rule:1']").get_by_label("A trivial task").check()
    for _ in range(3):
        roll()
    page.get_by_text("Go on with it").click()
    expect(page.locator(".kept")).to_have_count(0)
    roll()
    expect(page.locator("#log")).to_contain_text("Roll 5. Pliers")
    page.locator("[data-key=rule]").get_by_text("Confirm").click()
    expect(page.locator("#log")).to_contain_text("Roll 1 is ruled trivial and to need 5 successes.")


def test_a_later_units_order_outlasts_an_undo(new_page, server):
    hall = server.hall
    match_id = duel(hall, LANCES)
    for seat in ("first", "second"):
        hall.chair(match_id, seat).take_defaults(prompt_of(hall, match_id, seat).id)
    page = seated(new_page, server, match_id, "first")
    page.locator("[data-prompt]", has_text="Dragon").click()
    plan = plan_a_task(page, "Topple the tower")
    hall.chair(match_id, REFEREE).undo()
    expect(page.locator("[data-shown] h2")).to_have_text("Turn 1: orders for Dragon")
    expect(plan).to_have_value("Topple the tower")


def test_typing_goes_on_into_the_next_turn_and_gives_no_order(new_page, server):
    match_id = duel(server.hall, ("Atlas", "Stalker"))
    page = seated(new_page, server, match_id, "first")
    plan = plan_a_task(page, "Topple")
    play_turn(server.hall, match_id, "hold")
    expect(page.locator("[data-shown] h2")).to_contain_text("Turn 2")
    page.keyboard.type(" it")
    expect(plan).to_have_value("Topple it")
    assert "first" in server.hall.summary(match_id).awaited


def test_a_form_that_was_passed_over_starts_the_next_turn_afresh(new_page, server):
    page = seated(new_page, server, duel(server.hall, second=BOT), "first")
    plan = plan_a_task(page, "Topple the tower")
    take_default(page)
    expect(plan).to_have_value("do something bold")


def test_the_desk_keeps_its_typing_through_a_move_and_a_closing(new_page, server):
    match_id = duel(server.hall)
    page = seated(new_page, server, match_id, REFEREE)
    page.get_by_label("Referee's desk").click()
    page.click("text=Rename, back up or delete")
    page.fill("[name=title]", "The long")
    play_turn(server.hall, match_id, "hold")
    expect(page.locator("#sheet [name=stamp]").first).to_have_value(str(server.hall.summary(match_id).stamp))
    page.keyboard.type(" retreat")
    page.keyboard.press("Escape")
    with page.expect_response("**/desk"):
        page.get_by_label("Referee's desk").click()
    expect(page.locator("#sheet")).to_be_visible()
    expect(page.locator("[name=title]")).to_have_value("The long retreat")


def test_every_units_submenus_and_hint_are_in_reach(new_page, server):
    match_id = duel(server.hall, LANCES)
    page = seated(new_page, server, match_id, "first")
    for _ in range(2):
        shown = page.locator("[data-shown]")
        key = shown.get_attribute("data-key")
        shown.get_by_text("Something else").click()
        shown.get_by_text("Hold fire").click()
        expect(shown).not_to_have_attribute("data-key", key)
    expect(shown.locator(".usual .odds")).to_contain_text("% to hit")
    shown.get_by_text("Hint").click()
    expect(page.locator(".option[data-best]")).to_be_visible()
    given = [
        prompt.given and prompt.given.option
        for prompt in server.hall.chair(match_id, "first").snapshot().prompts
    ]
    assert given == ["hold", "hold", None]


def test_word_of_a_lost_server_goes_when_it_is_back(new_page, server):
    page = seated(new_page, server, duel(server.hall), "first")
    page.context.set_offline(True)
    page.click(".usual .go")
    expect(page.locator("#orders .error")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#orders .error")).to_have_count(0)
