"""Play now, its lessons, and the rematch."""

from playwright.sync_api import expect

from dicehall.engine.play.seats import REFEREE, SPECTATOR
from tests.hall.playing import play_turns
from tests.web.browsing import PHONE, play_to_the_end, serious_violations, wait_until_live
from tests.web.security.test_unrefereed import follow, holds, links, start


def match_at(response):
    return response.url.path.split("/")[2]


def opponent(hall, match_id):
    return hall.chair(match_id).snapshot().places[1].player.bot


def test_play_now_is_the_first_game_against_the_even_bot_unless_told(client, hall):
    game = match_at(client.post("/play/risus-mechs"))
    assert (hall.summary(game).title, opponent(hall, game)) == ("Two on the quarry road", "even")
    assert opponent(hall, match_at(client.post("/play/dogfight", data={"level": "easy"}))) == "easy"
    assert "Choose easy, even or hard" in client.post("/play/risus", data={"level": "zzz"}).text


def test_either_of_two_people_follows_the_other_to_the_rematch(hall, guest):
    for more, anns in (({}, {"first"}), ({"unrefereed": "no"}, {"first", REFEREE})):
        ann, bo = guest(), guest()
        game = start(ann, **more)
        follow(bo, links(ann, game, REFEREE if more else "first")["second"])
        assert bo.post(f"/t/{game}/second/again").status_code == 403
        play_turns(hall, game)
        again = match_at(bo.post(f"/t/{game}/second/again"))
        assert "Join the rematch" in ann.get(f"/t/{game}/first").text
        assert match_at(ann.post(f"/t/{game}/first/again")) == again
        assert (holds(ann, again), holds(bo, again)) == (anns, {"second"})


def test_an_old_seat_does_not_open_a_new_one_whose_link_was_replaced(hall, guest):
    ann, bo, cy = guest(), guest(), guest()
    game = start(ann, unrefereed="no")
    follow(bo, links(ann, game, REFEREE)["second"])
    follow(cy, hall.links.token(game, SPECTATOR))
    play_turns(hall, game)
    again = match_at(ann.post(f"/t/{game}/first/again"))
    hall.links.revoke(again, "second")
    assert bo.post(f"/t/{game}/second/again").url.path == f"/t/{again}/{SPECTATOR}"
    assert cy.post(f"/t/{game}/{SPECTATOR}/again").status_code == 403


def test_a_newcomer_is_taught_until_they_say_stop(new_page):
    page = new_page(PHONE)
    page.emulate_media(reduced_motion="reduce")
    page.goto("/")
    page.check("[name=level][value=easy]")
    page.click("[data-game=risus-mechs] >> text=Play now")
    wait_until_live(page)
    expect(page.locator(".lesson.goal")).to_be_in_viewport()
    play_to_the_end(page)
    expect(page.locator("li > .lesson", has_text="Both sides fire at once")).to_have_count(1)
    expect(page.locator(".ending")).to_contain_text("against the easy bot")
    assert not serious_violations(page)
    page.locator(".lesson button").first.click()
    expect(page.locator(".lesson")).to_have_count(0)
    page.click("text=Harder")
    expect(page.locator(".prompt[data-shown]")).to_be_visible()
    play_to_the_end(page)
    expect(page.locator(".ending")).to_contain_text("against the even bot")
    expect(page.locator(".lesson")).to_have_count(0)
