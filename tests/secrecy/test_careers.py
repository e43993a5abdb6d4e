"""A career's pages show no sign of what their reader may not know."""

from fastapi.testclient import TestClient

from dicehall.api import PERSON, REFEREE
from dicehall.engine.play.seats import PLAYERS, SPECTATOR
from dicehall.hall.sharing import career_links
from dicehall.web.app import create_app
from tests.hall.campaigns.careers import begun, first_mission
from tests.web.tables import join


def test_whispers_and_sealed_orders_change_nothing_that_an_onlooker_is_shown(hall):
    career, onlooker = begun(hall, referee=PERSON), TestClient(create_app(hall), base_url="http://localhost")
    players = hall.chair(career, PLAYERS)
    prompt, mission = first_mission(hall, career)
    players.answer(prompt.id, mission)
    url, link = (
        join(onlooker, hall, career, SPECTATOR),
        career_links.career_link("", career_links.share(hall, players)),
    )
    seat = {"Authorization": f"Bearer {hall.links.token(career, SPECTATOR)}"}
    pages = [f"{url}/career{part}" for part in ("", "/share", "/picture.png")]
    pages += [link, f"{link}/picture.png", "/api/v1/seat/career"]

    def shown():
        return [onlooker.get(page, headers=seat).raise_for_status().content for page in pages]

    before = shown()
    players.say("Between us.", to=REFEREE)
    hall.chair(career, REFEREE).say("So it is.", to=PLAYERS)
    game = hall.summary(hall.summary(career).playing)
    lance = hall.chair(game.id, game.awaited[0])
    order = lance.snapshot().prompts[0]
    lance.answer(order.id)
    assert order.sealed and shown() == before
