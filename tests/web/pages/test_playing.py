"""Whole games, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import BOT, PERSON, Player
from dicehall.hall.catalogue import game_ids
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.summary import Kind
from tests.web.browsing import PHONE, play_to_the_end, sit, take_default, toast_after, wait_until_live
from tests.web.tables import duel, play_turn, prompt_of


def match_of(page):
    return re.search(r"/t/(\w+)/", page.url)[1]


def seated(new_page, server, match_id, *seats):
    return [sit(new_page(), server.link(match_id, seat)) for seat in seats]


def lines_shown(page):
    return page.locator("#log li").evaluate_all("lines => lines.map(line => Number(line.dataset.key))")


@pytest.mark.parametrize("game", game_ids())
def test_each_game_plays_from_the_home_page_to_its_end(new_page, server, game):
    page = new_page(PHONE)
    page.goto("/")
    page.click(f"[data-game={game}] >> text=Play now")
    wait_until_live(page)
    play_to_the_end(page)
    chair = server.hall.chair(match_of(page), page.url.rpartition("/")[2])
    expect(page.locator(".ending")).to_contain_text(chair.snapshot().ending.text)
    expect(page.locator("#log li").last).to_be_in_viewport()
    shown = sorted(lines_shown(page))  # a line comes before the dice that are folded under it
    assert shown == [event.number for event in chair.log(after=shown[0] - 1)]
    page.click(".ending >> text=Replay")
    expect(page.locator(".verdict")).to_contain_text("Every table roll is true")
    page.locator("#step").press("End")
    expect(page.locator("#log")).to_contain_text(chair.snapshot().ending.text)


def test_two_players_and_a_spectator_through_sealed_orders(new_page, server):
    match_id = duel(server.hall)
    first, second, spectator = seated(new_page, server, match_id, "first", "second", "spectator")
    assert "#" not in first.url
    first.click("text=Something else")
    first.click("button:has-text('Hold fire')")
    expect(first.locator(".given > summary")).to_contain_text("Hold fire")
    expect(spectator.locator("#orders")).to_have_text("Waiting for Stalker.")
    assert "Hold fire" not in spectator.content()
    assert not second.locator(".given").count()
    first.click("text=Change it")
    first.click("button:has-text('Fire at Stalker')")
    expect(first.locator(".given > summary")).to_contain_text("Fire at Stalker")
    take_default(second)
    for page in (first, second, spectator):
        expect(page.locator("#log .roll", has_text="Atlas Shoot")).to_have_count(1)
    expect(first).to_have_title(re.compile("Your turn"))


def test_an_update_keeps_a_half_filled_form_and_its_focus(new_page, server):
    match_id = duel(server.hall)
    (page,) = seated(new_page, server, match_id, "first")
    page.click("text=Something else")
    page.click("text=Try a task of your own")
    plan = page.locator("[name='f.how']")
    plan.fill("Topple the")
    other = server.hall.chair(match_id, "second")
    other.sit(Player(name="Bo"))
    other.answer(prompt_of(server.hall, match_id, "second").id)
    other.say("Your move")
    expect(page.locator(".post", has_text="Your move").locator("h3")).to_have_text("Bo")
    page.keyboard.type(" tower")
    expect(plan).to_have_value("Topple the tower")


def test_a_double_click_plays_one_turn(new_page, server):
    match_id = duel(server.hall, second=BOT)
    (page,) = seated(new_page, server, match_id, "first")
    usual = page.locator(".usual .go")
    usual.hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".prompt h2")).to_contain_text("Turn 2")
    usual.dispatch_event("click", {"detail": 2})
    page.fill("[name=text]", "Done")
    page.press("[name=text]", "Enter")
    expect(page.locator("#log")).to_contain_text("Done")
    assert server.hall.summary(match_id).turns == 1


def test_odds_a_hint_and_a_ruling_are_each_in_reach(new_page, server):
    match_id = duel(server.hall)
    play_turn(server.hall, match_id)
    (page,) = seated(new_page, server, match_id, "first")
    expect(page.locator(".usual .odds")).to_contain_text("% to hit")
    page.click("text=Hint")
    expect(page.locator(".option[data-best]")).to_be_visible()
    page.locator("#log .why").last.click()
    expect(page.locator("#sheet")).to_contain_text("All the rulings")


def test_a_turn_is_copied_for_a_forum(new_page, server):
    match_id = duel(server.hall)
    for option in ("hold", None):
        play_turn(server.hall, match_id, option)
    page = sit(new_page(permissions=["clipboard-read"]), server.link(match_id, "spectator"))
    page.get_by_label("Copy Turn 2").click()
    page.click("text=BBCode")
    expect(page.locator("#sheet [aria-current]")).to_have_text("BBCode")
    assert toast_after(page, lambda: page.click("#sheet [data-copy]")) == "Copied."
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("[b]Turn 2[/b]")
    assert "Turn 1" not in copied


def test_a_tab_out_of_sight_notifies_its_player(new_page, server):
    match_id, page = duel(server.hall), new_page()
    page.add_init_script(
        """document.hasFocus = () => false;
        window.Notification = class {
          static permission = "granted";
          constructor(title) { document.body.dataset.notified = title; }
        };"""
    )
    take_default(sit(page, server.link(match_id, "first")))
    expect(page).not_to_have_title(re.compile("Your turn"))
    server.hall.chair(match_id, "second").answer(prompt_of(server.hall, match_id, "second").id)
    expect(page.locator("body")).to_have_attribute("data-notified", "Your turn")


def test_a_hidden_tab_gives_up_its_stream_polls_and_catches_up_when_shown(new_page, server):
    match_id, page = duel(server.hall), new_page()
    page.clock.install()
    take_default(sit(page, server.link(match_id, "first")))
    show = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(show, True)
    with page.expect_response("**/pulse"):
        page.clock.run_for(16_000)
    expect(page.locator("#link-state[data-live]")).to_have_count(0)
    server.hall.chair(match_id, "second").answer(prompt_of(server.hall, match_id, "second").id)
    page.clock.run_for(11_000)
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator(".prompt h2")).to_contain_text("Turn 1")
    page.evaluate(show, False)
    expect(page.locator(".prompt h2")).to_contain_text("Turn 2")


def test_on_a_phone_one_form_is_open_at_a_time_and_closes_when_sent(new_page, server):
    match_id = server.hall.start(make_setup("scoundrels", scenario="open-table"), {"referee": PERSON}).id
    page = sit(new_page(PHONE), server.link(match_id, "referee"))
    forms = page.locator("#orders .option > [open]")
    expect(forms).to_have_count(0)
    page.click("text=Call for a roll")
    assert page.locator("#orders").bounding_box()["height"] > PHONE["height"] / 2
    page.click("text=Make a hidden roll")
    expect(forms).to_have_count(1)
    forms.get_by_text("Confirm").click()
    expect(page.locator("#log")).to_contain_text("Hidden roll")
    expect(forms).to_have_count(0)


def test_a_phone_shows_both_lances_beside_the_log_and_orders(new_page, server):
    match_id = duel(server.hall, ("Atlas, Dragon, Panther, Locust", "Stalker, Zeus, Jenner, Wasp"))
    page = sit(new_page(PHONE), server.link(match_id, "first"))
    tokens = page.locator("#board .token")
    expect(tokens).to_have_count(8)
    for token in tokens.all():
        expect(token).to_be_in_viewport(ratio=0.99)
    tokens.last.click()
    expect(page.locator("#unit-card").get_by_text("Pilot Eject")).to_be_visible()


def test_real_dice_are_typed_in_and_impossible_ones_refused(new_page, server):
    match_id = duel(server.hall, ("Hatchetman", "Hunchback"), first=Player(real_dice=True))
    play_turn(server.hall, match_id)
    (page,) = seated(new_page, server, match_id, "first")
    entry = page.locator("[name='f.dice']")
    entry.fill("9 1 1 1")
    entry.press("Enter")
    expect(page.locator("#orders .error")).to_have_text("A d8 cannot show 9.")
    expect(entry).to_have_value("9 1 1 1")
    entry.fill("8 1 2 3")
    entry.press("Enter")
    expect(page.locator("#log .roll", has_text="real dice").locator(".total")).to_have_text("14")
    expect(entry).to_be_focused()


def test_the_referee_whispers_undoes_and_revokes(new_page, server):
    match_id = duel(server.hall, referee=PERSON)
    play_turn(server.hall, match_id, "hold")
    referee, player = seated(new_page, server, match_id, "referee", "first")
    referee.on("dialog", lambda dialog: dialog.accept())
    referee.select_option("[name=to]", "first")
    referee.fill("[name=text]", "The bridge is mined")
    referee.click("[aria-label=Send]")
    expect(player.locator(".post .private")).to_have_text(
        "Only for Referee and Atlas The bridge is mined", use_inner_text=True
    )
    referee.get_by_label("Referee's desk").click()
    referee.click("button:has-text('Undo')")
    expect(player.locator(".undone").first).to_contain_text("Taken back")
    referee.click("#invite")
    referee.click("[data-seat=first] summary")
    referee.click("[data-seat=first] >> text=Revoke")
    expect(player.locator("#link-state")).to_contain_text("revoked")
    sit(player, server.link(match_id, "first"))
    expect(referee.locator("[data-seat=first] [readonly]")).to_have_value(server.link(match_id, "first"))


def test_a_page_catches_up_when_it_reconnects(new_page, server):
    match_id = duel(server.hall)
    (page,) = seated(new_page, server, match_id, "first")
    page.context.set_offline(True)
    expect(page.locator("#link-state")).to_contain_text("Reconnecting")
    play_turn(server.hall, match_id, "hold")
    page.context.set_offline(False)
    expect(page.locator(".prompt h2")).to_contain_text("Turn 2")
    assert lines_shown(page) == [event.number for event in server.hall.chair(match_id, "first").log()]


def test_a_sealed_order_outlives_a_restart_in_mid_turn(new_page, server):
    match_id = duel(server.hall)
    first, second = seated(new_page, server, match_id, "first", "second")
    take_default(first)
    server.kill()
    expect(second.locator("#link-state")).to_contain_text("Reconnecting")
    second.click(".usual .go")
    expect(second.locator("#orders .error")).to_contain_text("Nothing is lost")
    server.start()
    take_default(second)
    for page in (first, second):
        expect(page.locator("#log .roll", has_text="Atlas Shoot")).to_have_count(1)


def test_forces_are_set_up_with_their_odds_in_sight(new_page, server):
    page = new_page(PHONE)
    page.goto("/new/risus-mechs")
    page.get_by_label("Remove Hatchetman").click()
    page.fill("[name=add0]", "Atlas")
    page.press("[name=add0]", "Enter")
    expect(page.locator(".side-0 .card")).to_contain_text("Atlas")
    odds = page.locator(".odds-figures .side-0")
    expect(odds).to_have_text(re.compile(r"([89]\d|100)%"))
    expect(odds).to_be_in_viewport()
    page.click("text=Make it fair")
    expect(odds).to_have_text(re.compile(r"^\s*[2-5]\d%"))
    page.select_option("[name='s.second.role']", "away")
    page.click("text=Start the game")
    friend = sit(new_page(), page.locator("[data-seat=second] [readonly]").input_value())
    expect(friend.locator(".prompt.awaited").first).to_be_visible()


def test_a_campaign_plays_a_game_and_returns_for_its_debrief(new_page, server):
    page = new_page(PHONE)
    page.goto("/campaigns")
    page.click("[data-game=dogfight] a")
    page.fill("[name=name]", "No. 56 Squadron")
    page.click("text=Begin")
    wait_until_live(page)
    campaign = match_of(page)
    while not server.hall.summary(campaign).playing:
        take_default(page)
    page.wait_for_url(re.compile(server.hall.summary(campaign).playing))
    before = server.hall.chair(campaign).snapshot().last_event
    wait_until_live(page)
    play_to_the_end(page)
    page.click("text=To the debrief")
    page.wait_for_url(re.compile(f"{campaign}/players"))
    debrief = [event.text for event in server.hall.chair(campaign).log(before) if event.text]
    expect(page.locator("#log")).to_contain_text(debrief[-1])
    expect(page.locator("#log li", has_text="Debrief of mission")).to_be_in_viewport()
    expect(page.locator("#board")).to_be_hidden()
    page.get_by_label("Menu").click()
    page.click("text=Members’ sheets")
    expect(page.locator("main")).to_contain_text(server.hall.campaign_sheets(campaign)[0].card.title)
    page.go_back()
    page.get_by_label("Referee's desk").click()
    page.click("text=Rename, back up or delete")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("button:has-text('Delete')")
    assert server.hall.matches(Kind.CAMPAIGN)
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("button:has-text('Delete')")
    page.wait_for_url("/")
    assert not server.hall.matches(Kind.CAMPAIGN)


def test_a_character_is_built_and_then_fielded(new_page, server):
    page = new_page(PHONE)
    page.goto("/characters")
    page.click("[data-game=risus] button")
    wait_until_live(page)
    page.fill(".usual [name='f.name']", "Zanzibar Jo")
    play_to_the_end(page)
    page.click("text=Your characters")
    page.click(".saved >> text=Play")
    expect(page.locator(".side-0 .card").first).to_contain_text("Zanzibar Jo")
