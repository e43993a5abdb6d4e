"""A shared hall: what strangers, invited guests and the owner may do there."""

import re
import sqlite3
from contextlib import closing
from html import unescape

import pytest
from fastapi import WebSocket
from fastapi.routing import iter_route_contexts
from starlette.websockets import WebSocketDisconnect

from dicehall.engine.play.seats import PLAYERS, REFEREE, SPECTATOR, Player, PlayerKind
from dicehall.hall.setup.sides import make_setup
from dicehall.web.app import create_app
from dicehall.web.security.network import NetworkAccess
from tests.hall.people.grouped import founded
from tests.web.api.calling import Api
from tests.web.tables import duel, join, prompt_of

SHARED = NetworkAccess(public_url="https://dice.test", shared=True)
SHEET = "Grolf\nViking (4), Poet (3), Cook (2), Spy (1)"

FOR_STRANGERS = {
    "GET /",
    "GET /join",
    "POST /join",
    "GET /calls/open/{match_id}",
    "GET /calls/stop/{token}",
    "POST /calls/stop/{token}",
    "GET /static/{version}/{name:path}",
    "GET /icons/{name}.png",
    "GET /manifest.webmanifest",
    "GET /service-worker.js",
    "POST /api/v1/people/return",
    "GET /watch/career/{token}",
    "HEAD /watch/career/{token}",
    "GET /watch/career/{token}/picture.png",
    "HEAD /watch/career/{token}/picture.png",
    "GET /watch/{token}",
    "HEAD /watch/{token}",
    "GET /watch/{token}/steps",
    "GET /watch/{token}/result.png",
    "HEAD /watch/{token}/result.png",
    "POST /probe",
    "SOCKET /probe",
}
STARTS = {
    "POST /play/{game_id}",
    "GET /new/{game_id}",
    "POST /new/draft",
    "POST /new/odds",
    "POST /new/start",
    "GET /campaigns/new/{game_id}",
    "POST /campaigns/new/{game_id}",
    "GET /import",
    "POST /import",
    "POST /api/v1/matches",
    "POST /api/v1/campaigns",
    "POST /api/v1/exports/import",
}


@pytest.fixture
def opened(hall):
    return create_app(hall, SHARED)


@pytest.fixture
def owner(opened, guest):
    browser = guest()
    browser.post("/join", data={"token": opened.state.site.owner_token})
    return browser


def every_route(routes, prefix=""):
    for route in iter_route_contexts(routes):
        path = prefix + (route.path or route.starlette_route.path)
        if hasattr(getattr(route, "app", None), "routes"):
            yield from every_route(route.app.routes, path)
        else:
            yield from (f"{method} {path}" for method in route.methods or ["SOCKET"])


def tried(browser, route, match_id, **options):
    """With a real table and game in its address, so that nothing is refused for being unknown."""
    method, path = route.split()
    known = {"match_id": match_id, "id": match_id, "seat": "first", "game_id": "risus", "game": "risus"}
    url = re.sub(r"\{(\w+)[^}]*\}", lambda name: known.get(name[1], "x"), path)
    if method != "SOCKET":
        return browser.request(method, url, **options)
    try:
        with browser.websocket_connect(f"wss://dice.test{url}"):
            return "accepted"
    except WebSocketDisconnect:
        return "refused"


def everything_in(hall):
    with closing(sqlite3.connect(hall.database.path)) as store:
        return list(store.iterdump())


@pytest.mark.parametrize("token", ["", "guest." + "a" * 32, "person.nobody"])
def test_every_route_turns_a_stranger_away_and_nothing_is_stored(hall, opened, owner, guest, token):
    match_id, stranger = duel(hall), guest()
    routes, before = set(every_route(opened.routes)), everything_in(hall)
    assert len(routes) > 200 and routes > STARTS
    for route in sorted(routes):
        answer = tried(stranger, route, match_id, headers={"Authorization": f"Bearer {token}"})
        if route.startswith("SOCKET"):
            assert (answer == "accepted") == (route in FOR_STRANGERS), route
        elif route in FOR_STRANGERS:
            assert answer.status_code < 500 and "for invited players" not in answer.text, route
        else:
            assert answer.status_code == (401 if " /api/" in route else 403), route
            assert "ask the host" in answer.text or route.startswith("HEAD"), route
    assert everything_in(hall) == before


def test_a_route_added_later_is_closed(hall, opened, owner, guest):
    async def socket(socket: WebSocket):
        await socket.accept()
        await socket.close()

    opened.add_api_route("/later", lambda: "here")
    opened.add_api_websocket_route("/later", socket)
    friend = guest()
    join(friend, hall, duel(hall), "first")
    assert [one.get("/later").status_code for one in (guest(), friend, owner)] == [403, 403, 200]
    assert [tried(one, "SOCKET /later", "") for one in (guest(), owner)] == ["refused", "accepted"]


def test_an_invited_guest_starts_nothing(hall, guest):
    match_id, friend = duel(hall), guest()
    join(friend, hall, match_id, "first")
    bearing = {"Authorization": f"Bearer {hall.links.token(match_id, 'first')}"}
    for route in STARTS:
        answer = tried(friend, route, match_id, headers=bearing)
        assert answer.status_code == 403 and "only the host" in answer.text, route


def offered(browser, start):
    """Every link and form that these pages lead to, with what following each link gave."""
    links, forms, waiting = {}, set(), list(start)
    while waiting:
        url = waiting.pop()
        kind = re.sub(r"^(/(rules|odds|sheets|library)/[^/?]+).*", r"\1", url)  # one of each is enough
        if kind not in links:
            page = browser.get(url)
            links[kind] = page.status_code
            waiting += map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text))
            forms |= set(re.findall(r'action="(/[^"]*)', page.text))
    return links, forms


def test_nothing_is_offered_that_would_be_refused(hall, guest):
    stranger, friend = guest(), guest()
    assert "Ask the host for a link" in stranger.get("/").text
    assert offered(stranger, ["/", "/calls/stop/x"]) == (
        {"/": 200, "/join": 200, "/calls/stop/x": 200},
        {"/join"},
    )
    assert offered(stranger, ["/odds"])[0] == {"/odds": 403, "/": 200, "/join": 200}
    url = join(friend, hall, duel(hall), "first")
    friend.post("/characters", data={"f.game": "risus", "f.sheet": SHEET})
    links, forms = offered(friend, ["/", "/odds/risus/balance?f.first=Grolf&f.units=1"])
    assert {url, f"{url}/menu", "/library/unit", "/sheets/risus"} <= set(links)
    assert {link: status for link, status in links.items() if status != 200} == {}
    assert not [form for form in forms if form.startswith(("/play", "/new", "/import", "/campaigns"))]


def test_an_invited_friend_can_play_post_and_build(hall, guest):
    match_id, friend = duel(hall), guest()
    url, prompt = join(friend, hall, match_id, "first"), prompt_of(hall, match_id, "first").id
    assert friend.get(f"{url}/advice", params={"prompt": prompt}).json()["best"]
    assert tried(friend, "SOCKET /t/{match_id}/first/socket", match_id) == "accepted"
    for path, form in (
        (f"{url}/answer", {"prompt": prompt}),
        (f"{url}/say", {"text": "Well met"}),
        ("/me", {"name": "Ann"}),
        ("/preview/risus", {"sheet": SHEET}),
        ("/characters/build/risus", {}),
    ):
        assert friend.post(path, data=form).status_code == 200, path
    assert hall.summary(match_id).awaited == ("second",)
    assert friend.get("/me/calls").status_code == 200


def test_each_kind_of_link_lets_somebody_in(hall, guest):
    person = hall.people.persons.create("Ann")
    tokens = (
        hall.links.token(duel(hall), SPECTATOR),
        hall.people.persons.token(person.id),
        founded(hall).invitation.token,
    )
    for token in tokens:
        browser = guest()
        assert browser.get("/rules").status_code == 403
        assert browser.post("/join", data={"token": token, "name": "Bob"}).status_code == 200
        assert browser.get("/rules").status_code == 200
        assert Api(guest(), token).send("GET", "/games").status_code == 200


def test_a_revoked_link_lets_nobody_in(hall, guest):
    match_id, friend = duel(hall), guest()
    url = join(friend, hall, match_id, "first")
    hall.links.revoke(match_id, "first")
    assert friend.get(url).status_code != 200 and friend.get("/odds").status_code == 403


def test_a_client_joins_a_group_and_keeps_a_character(hall, guest):
    invitation = founded(hall).invitation.token
    ann = Api(guest(), Api(guest(), invitation).post("/people", name="Ann")["token"])
    assert ann.post("/me/groups", token=invitation)["standing"] == "asking"
    ann.post("/characters", game="risus", text=SHEET)
    assert PLAYERS in ann.post("/builders", game="risus")["tokens"]
    renewed = ann.bearing(ann.post("/me/token")["token"])
    assert [one["name"] for one in renewed.get("/characters")] == ["Grolf"]
    assert hall.characters.all() == []


def test_a_guest_may_play_again_only_a_finished_game(hall, guest):
    friend = guest()
    finished = hall.start(make_setup("dogfight"), {"*": Player(PlayerKind.BOT)}).id
    assert friend.post(f"{join(friend, hall, finished, REFEREE)}/again").status_code == 200
    for other in (duel(hall), hall.start_builder("risus").id):
        assert friend.post(f"{join(friend, hall, other, REFEREE)}/again").status_code == 403
    assert len(hall.matches()) == 3


def test_the_owner_starts_games_and_can_open_the_hall(hall, opened, owner, guest):
    assert owner.post("/play/dogfight").status_code == 200 and "Play now" in owner.get("/").text
    assert Api(guest(), opened.state.site.owner_token).start("dogfight")
    opened.state.site.guests.set_open(True)
    assert guest().post("/play/dogfight").status_code == 200
    assert guest(create_app(hall, SHARED)).post("/play/dogfight").status_code == 200


def test_a_hall_with_an_address_of_its_own_is_open_until_the_owner_closes_it(hall, guest):
    app = create_app(hall, NetworkAccess(public_url="https://dice.test"))
    assert guest(app).post("/play/dogfight").status_code == 200
    app.state.site.guests.set_open(False)
    assert guest(app).post("/play/dogfight").status_code == 403


def test_on_loopback_a_closed_hall_keeps_nobody_out(client):
    client.app.state.site.guests.set_open(False)
    assert client.post("/play/dogfight").status_code == 200


def test_a_seats_token_is_told_a_way_to_characters_that_is_open_to_it(hall, guest):
    seat = Api(guest(), hall.links.token(duel(hall), "first"))
    (way,) = re.findall(r"POST /api/v1(/\w+)", seat.send("GET", "/characters").text)
    assert seat.bearing(seat.post(way, name="Ann")["token"]).get("/characters") == []
