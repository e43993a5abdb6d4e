from dicehall.engine.play.seats import PLAYERS, RIVAL
from tests.hall.campaigns.test_rivals import rivals
from tests.hall.playing import launch
from tests.web.tables import join


def test_each_rivals_link_leads_to_their_own_side_of_a_battle(hall, guest):
    war, browsers = rivals(hall), {PLAYERS: guest(), RIVAL: guest()}
    urls = {seat: join(browser, hall, war, seat) for seat, browser in browsers.items()}
    assert "Call up the Wolverine" in browsers[RIVAL].get(urls[RIVAL]).text
    game = launch(hall, war)
    for seat, own, other in ((PLAYERS, "first", "second"), (RIVAL, "second", "first")):
        page = browsers[seat].post(f"{urls[seat]}/enter", data={"game": game})
        assert page.url.path == f"/t/{game}/{own}"
        assert browsers[seat].get(f"/t/{game}/{other}").status_code == 403
        assert browsers[seat].get(f"{page.url.path}/campaign").url.path == urls[seat]
