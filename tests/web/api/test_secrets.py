"""On a server that is open to others."""

import json

import pytest

from dicehall.web.app import create_app
from dicehall.web.security.limits import Limits
from dicehall.web.security.network import NetworkAccess
from tests.web.api.calling import Api, play_a_turn
from tests.web.unit_files import toml_unit, upload

# One never ends, one refuses a seat's token, and one is not for a single game.
UNREAD = ("/seat/events", "/seat/notepad", "/seat/career")
ONCE_OVER = ("/seat/review", "/seat/result.png")


def routes(api, prefix):
    paths = api.get("/openapi.json")["paths"]
    return [(method.upper(), path) for path in paths if path.startswith(prefix) for method in paths[path]]


def all_it_can_read(seat):
    prompt = seat.awaited() or {"id": "none"}
    paths = [path for method, path in routes(seat, "/seat") if method == "GET" and path not in UNREAD]
    paths = [path for path in paths if path not in ONCE_OVER or seat.get("/seat")["match"]["outcome"]]
    asked = {"prompt": prompt["id"], "words": "fire"}
    return {path: content(seat.send("GET", path, params=asked)) for path in paths if "{" not in path}


def content(answer):
    assert answer.is_success, answer.text
    return answer.json() if answer.headers["content-type"] == "application/json" else answer.text


def without(keys, value):
    if isinstance(value, dict):
        return {key: without(keys, item) for key, item in value.items() if key not in keys}
    return [without(keys, item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("reader", ["second", "spectator", "referee"])
def test_what_a_seat_can_read_does_not_depend_on_a_sealed_order(public, reader):
    seats = public.start()
    prompt, readings = seats["first"].awaited(), []
    assert prompt["sealed"]
    for option in prompt["options"][:2]:
        (changed,) = seats["first"].post("/seat/answers", prompt=prompt["id"], option=option["id"])["prompts"]
        assert changed["given"]["option"] == option["id"]
        prompt = changed
        readings.append(without({"stamp", "updated"}, all_it_can_read(seats[reader])))
    assert readings[0] == readings[1]


def test_only_the_backup_holds_the_seed(public):
    seats = public.start()
    play_a_turn(seats)
    assert not seats["first"].get("/seat")["match"]["outcome"], "a game that ends reveals its seed"
    secret = seats["referee"].get("/referee/backup")["match"]["head"]["seeds"][0]["secret"]
    assert len(secret) == 64
    for seat in seats.values():
        read = json.dumps(all_it_can_read(seat))
        assert secret not in read
        assert not any(other.token in read for other in seats.values())


def test_a_whisper_reaches_only_its_two_seats_and_no_transcript(public):
    seats = public.start()
    seats["referee"].post("/seat/messages", text="The bridge is mined", to="first")
    heard = {name for name, seat in seats.items() if "mined" in json.dumps(all_it_can_read(seat))}
    assert heard == {"first", "referee"}
    assert "mined" not in seats["first"].get("/seat/transcript")["text"]
    assert seats["first"].send("POST", "/seat/messages", {"text": "Psst", "to": "second"}).status_code == 403


BODIES = {"/tools": {"option": "end"}, "/deadline": {"seconds": 60}, "/title": {"title": "Mine"}}
BODIES |= {path: {"title": "Mine", "readers": None} for path in ("/threads", "/threads/{thread}")}
BODIES |= {"/binder": {"kind": "note"}, "/binder/{entry}": {"revision": ""}}
BODIES |= {"/binder/{entry}/readers": {"readers": None}}
NAMED = {"seat": "second", "thread": "ooc", "entry": "any", "picture": "any"}


def test_the_referees_routes_refuse_every_other_token(public):
    seats = public.start()
    for method, path in routes(public, "/referee"):
        body, path = BODIES.get(path.removeprefix("/referee"), {}), path.format(**NAMED)
        statuses = [caller.send(method, path, body).status_code for caller in (public, *seats.values())]
        assert dict(zip(("nobody", *seats), statuses, strict=True)) | {"referee": None} == {
            "nobody": 401,
            "first": 403,
            "second": 403,
            "spectator": 403,
            "referee": None,
        }, path
        seats = public.start()


def test_a_seat_cannot_answer_for_another(public):
    seats = public.start()
    order = {"prompt": seats["first"].awaited()["id"]}
    assert seats["second"].send("POST", "/seat/answers", order).status_code == 409
    assert seats["second"].get("/seat/advice", **order) == {"odds": {}, "best": None, "why": ""}


def test_a_token_counts_only_in_its_header(public):
    token = public.start()["first"].token
    answer = public.send("GET", "/seat", params={"token": token, "access_token": token})
    assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer")
    assert token not in answer.text


def test_a_revoked_token_opens_nothing(public):
    seats = public.start()
    fresh = seats["referee"].post("/referee/seats/first/revoke")["token"]
    assert seats["first"].send("GET", "/seat").status_code == 401
    assert public.bearing(fresh).get("/seat")["seat"] == "first"
    assert seats["referee"].get("/referee/tokens")["tokens"]["first"] == fresh


def test_the_list_of_games_and_the_library_take_the_owners_token(public, opened):
    seats, owner = public.start(), public.bearing(opened.state.site.owner_token)
    (match,) = owner.get("/matches")
    files = upload({"newt.toml": toml_unit("Newt")})
    for caller, status in ((public, 401), (seats["referee"], 403)):
        assert caller.send("GET", "/matches").status_code == status
        assert caller.send("GET", f"/matches/{match['id']}").status_code == status
        assert caller.send("POST", "/library/import", files=files).status_code == status
        assert caller.send("DELETE", "/library/unit", params={"name": "Newt"}).status_code == status
    assert owner("POST", "/library/import", files=files)["new"] == ["Newt X-1"]
    assert public.get("/library")["total"] == 1


def test_only_its_own_referee_or_the_owner_deletes_a_game(public):
    seats, stranger = public.start(), public.start()["referee"]
    path = f"/matches/{seats['first'].get('/seat')['match']['id']}"
    callers = (public, seats["first"], stranger, seats["referee"])
    assert [caller.send("DELETE", path).status_code for caller in callers] == [401, 403, 403, 204]
    assert seats["first"].send("GET", "/seat").status_code == 401


def test_a_guest_cannot_field_the_owners_characters(public, hall):
    hall.characters.add("risus", "Secret Villain\nClichés: Schemer (4)")
    assert public.get("/games/risus/units", typed="villain") == []
    assert "Schemer" not in public.send("POST", "/games/risus/sheet", {"unit": "Secret Villain"}).text


def test_past_a_limit_the_refusal_says_when_to_try_again(hall, guest):
    limits = Limits(starts_an_hour=1, messages_a_minute=1, simulations=0, streams=0, body_bytes=500)
    api = Api(guest(create_app(hall, NetworkAccess(public_url="https://dice.test"), limits)))
    first = api.start()["first"]
    first.post("/seat/messages", text="One")
    refused = [
        api.send("POST", "/matches", {"game": "risus"}),
        api.send("POST", "/odds/matchup", {"game": "risus-mechs"}),
        first.send("POST", "/seat/messages", {"text": "Two"}),
        first.send("GET", "/seat/events"),
    ]
    assert [(answer.status_code, "retry-after" in answer.headers) for answer in refused] == [(429, True)] * 4
    assert first.send("POST", "/seat/messages", {"text": "x" * 600}).status_code == 413
