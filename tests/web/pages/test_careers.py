import re
from html import unescape

import pytest

from dicehall.api import REFEREE
from dicehall.engine.play.seats import PLAYERS, SPECTATOR
from dicehall.hall.summary import Kind
from dicehall.web.app import create_app
from dicehall.web.security.network import NetworkAccess
from tests.hall.campaigns.careers import GAME, begun, cut_short, finished
from tests.web.browsing import PHONE, overflows, serious_violations, sit, wait_until_live
from tests.web.tables import join

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def opened(hall):
    """For invited players only."""
    return create_app(hall, NetworkAccess(public_url="https://dice.test", shared=True))


def test_a_career_begins_in_one_tap_or_from_the_campaign_form(hall, client):
    assert 'href="/careers"' in client.get("/").text and "Careers are ours" in client.get("/careers").text
    assert "Choose a mission" in client.post(f"/careers/{GAME}").text
    assert (
        "Choose a mission" in client.post(f"/campaigns/new/{GAME}", data={"name": "A", "career": "yes"}).text
    )
    assert "Choose a mission" not in client.post(f"/campaigns/new/{GAME}", data={"name": "B"}).text
    assert client.get("/careers").text.count("Under way") == 2
    assert client.post("/careers/risus").status_code == 400


def test_the_default_comes_first_and_in_no_fold(hall, client):
    career = begun(hall)
    url, chair = join(client, hall, career, PLAYERS), hall.chair(career, PLAYERS)
    while not hall.summary(career).playing:
        (prompt,) = chair.snapshot().prompts
        choices = client.get(url).text.partition('class="choices"')[2]
        before, first = re.match(r'(.*?)name="option" value="(.*?)"', choices, re.DOTALL).groups()
        assert (first, "submenu" in before) == (prompt.default, False)
        chair.answer(prompt.id)


def test_a_spectator_sees_the_offers_and_can_take_none(hall, client):
    page = client.get(join(client, hall, begun(hall), SPECTATOR)).text
    assert "to win" in page and "Take it" not in page


def test_a_shared_story_shows_no_post_and_closes_when_taken_back(hall, guest):
    career, player, stranger = begun(hall, HOSTILE), guest(), guest()
    hall.chair(career, PLAYERS).say("A word among ourselves.")
    url = join(player, hall, career, PLAYERS)
    link = re.search(
        r'value="(https://dice.test/watch/career/[\w-]+)"', player.post(f"{url}/career/share").text
    )[1]
    page = stranger.get(link)
    assert "og:image" in page.text and HOSTILE in unescape(page.text) and "set-cookie" not in page.headers
    assert not any(secret in page.text for secret in (HOSTILE, "among ourselves", career))
    assert stranger.get(f"{link}/picture.png").content.startswith(b"\x89PNG")
    watcher = guest()
    assert watcher.post(f"{join(watcher, hall, career, SPECTATOR)}/career/share/delete").status_code == 403
    hall.delete(career)
    assert stranger.get(link).status_code == 404
    hall.undelete(hall.deleted.all()[0].id)
    player.post(f"{url}/career/share/delete")
    assert [stranger.get(link + part).status_code for part in ("", "/picture.png")] == [404, 404]


def test_only_one_who_may_start_games_begins_another(hall, client, guest):
    career, invited = cut_short(hall), guest()
    assert invited.post(f"{join(invited, hall, career, PLAYERS)}/career/again").status_code == 403
    assert invited.post(f"/careers/{GAME}").status_code == 403
    assert "Choose a mission" in client.post(f"{join(client, hall, career, REFEREE)}/career/again").text
    assert len(hall.matches(Kind.CAMPAIGN)) == 2


def test_the_api_begins_a_career_and_names_the_option_of_each_offer(client):
    made = client.post("/api/v1/campaigns", json={"game": GAME, "name": "Ironsides", "career": True}).json()
    seat = {"Authorization": f"Bearer {made['tokens'][PLAYERS]}"}
    story = client.get("/api/v1/seat/career", headers=seat).json()
    (prompt,) = client.get("/api/v1/seat", headers=seat).json()["prompts"]
    assert story["ending"] is None and 0 < story["offers"][0]["risk"]["win"] <= 1
    assert {f"mission:{one['id']}" for one in story["offers"]} <= {one["id"] for one in prompt["options"]}
    link = client.put("/api/v1/seat/career/share", headers=seat).json()["link"]
    assert "Ironsides" in client.get(link).text
    client.delete("/api/v1/seat/career/share", headers=seat)
    assert client.get(link).status_code == 404


def test_on_a_phone_a_mission_is_settled_and_its_fight_is_a_tap_away(server, new_page):
    page = sit(new_page(PHONE), server.link(begun(server.hall), PLAYERS))
    assert not serious_violations(page) and not overflows(page)
    page.click(".mission .adjust summary")
    page.check(".mission [open] [name='f.settle'][type=checkbox]")
    page.click(".mission [open] .confirm button")
    page.click(".last-fight button")
    page.wait_for_selector(".game .ending >> text=Replay")


def test_on_a_phone_the_ending_leads_to_the_story_and_to_another_career(server, new_page):
    page = sit(new_page(PHONE, color_scheme="dark"), server.link(finished(server.hall, "Old hands"), PLAYERS))
    page.click("text=Read its story")
    page.wait_for_selector(".chronicle .medal")
    assert not serious_violations(page) and not overflows(page)
    page.click("text=The table")
    wait_until_live(page)
    page.click("text=Begin another")
    page.wait_for_selector(".mission")
