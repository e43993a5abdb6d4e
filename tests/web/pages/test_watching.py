"""A finished game's public link."""

import re
from dataclasses import replace
from html import unescape

import pytest

from dicehall.engine.play.seats import PERSON, REFEREE, SPECTATOR
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.sharing.links import shared_token
from dicehall.web.app import create_app
from dicehall.web.pages import watching
from dicehall.web.render import results
from dicehall.web.security.network import NetworkAccess
from tests.hall.finished import end, finished_duel
from tests.hall.playing import launch, long_scene
from tests.web.security.test_door import everything_in
from tests.web.tables import duel, join

PARTS = ("", "/steps", "/result.png")


@pytest.fixture
def opened(hall):
    """For invited players only."""
    return create_app(hall, NetworkAccess(public_url="https://dice.test", shared=True))


@pytest.fixture
def share(hall, guest):
    def share(match_id, seat="first"):
        player = guest()
        page = player.post(f"{join(player, hall, match_id, seat)}/share").text
        return re.search(r'value="(https://dice.test/watch/[\w-]{22})"', page)[1]

    return share


def statuses(browser, link):
    return {browser.get(link + part).status_code for part in PARTS}


def tags(page):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page)
    return {name: unescape(value) for name, value in found}


def test_a_stranger_gets_the_replay_and_its_card_and_nothing_is_stored(hall, guest, share):
    setup = replace(make_setup("risus-mechs", ["Atlas", "Stalker"]), title='"><script>x</script>')
    match_id = finished_duel(hall, setup)
    link, stranger, before = share(match_id), guest(), everything_in(hall)
    page = stranger.get(link)
    card = tags(page.text)
    assert (card["url"], card["title"]) == (link, setup.title) and "<script>x" not in page.text
    assert card["description"].startswith("The referee ends the game as a win for the first side.")
    picture = stranger.get(card["image"])
    assert card["image"].startswith(f"{link}/result.png") and picture.content.startswith(b"\x89PNG")
    assert stranger.get(card["image"], headers={"If-None-Match": picture.headers["etag"]}).status_code == 304
    assert stranger.head(link).status_code == 200 and "Every table roll is true" in page.text
    assert match_id not in page.text and "<form" not in page.text and not stranger.cookies
    assert stranger.post(link).status_code == 405
    assert stranger.post("/join", data={"token": link.rpartition("/")[2]}).status_code == 404
    assert everything_in(hall) == before


def test_a_second_fetch_reads_no_record(hall, guest, share, monkeypatch):
    link, stranger = share(finished_duel(hall)), guest()
    stranger.get(link)
    for module in (watching, results):
        monkeypatch.setattr(module, "public_copy", None)
    assert [stranger.get(link + part).status_code for part in ("", "/result.png")] == [200, 200]


def test_nothing_that_is_said_at_the_table_shows_or_changes_it(hall, guest, share):
    match_id = duel(hall)
    player = hall.chair(match_id, "first")
    player.say("open-words [[2d6]]")
    player.say("whispered-words", to=REFEREE)
    player.announce("noticed-words")
    link, stranger = share(end(hall, match_id)), guest()
    before = [stranger.get(link + part).content for part in PARTS]
    player.say("later-words")
    assert [stranger.get(link + part).content for part in PARTS] == before
    assert b"-words" not in before[0] + before[1]


def test_a_campaigns_game_says_nothing_of_the_campaign(hall, guest, share):
    campaign = hall.start_campaign("dogfight", "No. 56", seed=1).id
    hall.chair(campaign, "players").say("campaign-words")
    page = guest().get(share(end(hall, launch(hall, campaign)), REFEREE)).text
    assert "campaign-words" not in page and campaign not in page and "/t/" not in page


def test_a_long_scene_comes_a_page_at_a_time(hall, guest, share):
    link = share(end(hall, long_scene(hall, 26)), REFEREE)
    titles = re.findall(r'data-title="([^"]*)"', guest().get(f"{link}/steps?first=25").text)
    assert (titles[:2], titles[-1]) == (["Action 25", "Action 26"], "The referee")


def test_an_undo_closes_the_link_for_good(hall, guest, share):
    match_id = finished_duel(hall)
    link, stranger = share(match_id), guest()
    assert statuses(stranger, link) == {200}
    hall.chair(match_id, REFEREE).undo()
    assert statuses(stranger, link) == {404}
    end(hall, match_id, "loss")
    assert statuses(stranger, link) == {404}
    page = stranger.get(share(match_id)).text
    assert "second side" in tags(page)["description"] and "Every table roll is true" in page


def test_it_goes_and_comes_back_with_its_game(hall, guest, share):
    match_id = finished_duel(hall)
    link, stranger = share(match_id), guest()
    hall.delete(match_id)
    assert statuses(stranger, link) == {404}
    hall.undelete(hall.deleted.all()[0].id)
    assert statuses(stranger, link) == {200}


def test_the_other_player_may_take_it_back_and_a_spectator_may_not(hall, guest, share):
    match_id, rival, watcher = finished_duel(hall), guest(), guest()
    gallery = join(watcher, hall, match_id, SPECTATOR)
    assert watcher.post(f"{gallery}/share").status_code == 403
    assert watcher.get(f"{gallery}/share").status_code == 200 and shared_token(hall, match_id) is None
    link = share(match_id)
    assert share(match_id, "second") == link and link in watcher.get(f"{gallery}/share").text
    assert watcher.post(f"{gallery}/share/delete").status_code == 403
    rival.post(f"{join(rival, hall, match_id, 'second')}/share/delete")
    assert statuses(guest(), link) == {404} and share(match_id) != link


def test_an_unfinished_game_is_not_shared(hall, guest):
    player = guest()
    url = join(player, hall, hall.start(make_setup("dogfight"), {"*": PERSON}).id, "first")
    for answer in (player.post(f"{url}/share"), player.get(f"{url}/share"), player.get(f"{url}/result.png")):
        assert answer.status_code == 400 and "still being played" in answer.text
