"""Between two people, nobody need hold the referee's seat, and then nobody can reach the other's secrets."""

import re

import pytest

from dicehall.engine.play.seats import BOT, PERSON, REFEREE
from dicehall.errors import BadInput, NotAllowed
from dicehall.hall.setup.sides import make_setup
from tests.web.api.calling import Api
from tests.web.tables import SCRIPTED, hidden, prompt_of


def start(browser, **more):
    """Start a duel against a friend from the set-up page, and give its id."""
    setup = hidden(browser.get("/new/risus-mechs").text, "setup")
    form = {"setup": setup, "s.first.role": "here", "s.second.role": "away", **more}
    return browser.post("/new/start", data=form).url.path.split("/")[2]


def links(browser, match_id, seat="first"):
    """The tokens on a seat's page of links, by seat."""
    panels = browser.get(f"/t/{match_id}/{seat}/links").text.split('data-seat="')[1:]
    return {one.split('"')[0]: found[1] for one in panels if (found := re.search(r"/join#([\w-]+)", one))}


def follow(browser, token, **more):
    return browser.post("/join", data={"token": token, **more})


def holds(browser, match_id):
    return {s for s in ("first", "second", REFEREE) if browser.get(f"/t/{match_id}/{s}").status_code == 200}


def test_it_is_the_default_between_two_people_and_can_be_declined(hall, guest):
    ann = guest()
    assert holds(ann, start(ann)) == {"first"}
    assert holds(ann, start(ann, unrefereed="no")) == {"first", REFEREE}
    assert holds(ann, start(ann, **{"s.second.role": "nobody"})) == {"first", REFEREE}


def test_the_link_that_the_starter_sent_is_useless_once_the_friend_has_sat_down(hall, guest):
    ann, bo = guest(), guest()
    game = start(ann)
    sent = links(ann, game)["second"]
    assert "not joined yet" in ann.get(f"/t/{game}/first/links").text
    follow(bo, sent)
    assert follow(ann, sent).status_code == 404
    assert Api(ann, sent).send("GET", "/seat").status_code == 401
    assert (holds(ann, game), holds(bo, game)) == ({"first"}, {"second"})
    assert (set(links(ann, game)), set(links(bo, game, "second"))) == (
        {"first", "spectator"},
        {"second", "spectator"},
    )
    assert "not joined yet" not in ann.get(f"/t/{game}/first/links").text


def test_a_starter_who_sits_down_first_and_passes_the_link_on_loses_the_seat(hall, guest):
    ann, bo = guest(), guest()
    game = start(ann)
    follow(ann, links(ann, game)["second"])
    follow(bo, links(ann, game, "second")["second"])
    assert (holds(ann, game), holds(bo, game)) == ({"first"}, {"second"})
    assert "another browser" in hall.chair(game).log()[-1].text


def test_a_player_can_keep_a_seat_on_two_devices(guest):
    ann, phone = guest(), guest()
    game = start(ann)
    follow(phone, links(ann, game)["first"], share="yes")
    assert holds(ann, game) == holds(phone, game) == {"first"}


def test_no_page_gives_a_player_or_the_owner_the_referees_powers(hall, client):
    game = start(client)
    client.post("/tables", data={"match": game})
    assert holds(client, game) == {"first"}
    for path in ("desk", "export?backup=yes"):
        assert client.get(f"/t/{game}/first/{path}").status_code == 403
    for path in ("sit", "revoke", "undo", "seat", "again"):
        assert client.post(f"/t/{game}/first/{path}", data={"seat": "second"}).status_code == 403
    assert set(Api(client).get(f"/matches/{game}")["tokens"]) == {"spectator"}
    assert follow(client, hall.links.token(game, REFEREE)).status_code == 403
    with pytest.raises(NotAllowed, match="no referee"):
        hall.chair(game, REFEREE)


def test_either_player_may_ask_for_a_rematch_which_has_no_referee_either(hall, guest):
    ann, bo = guest(), guest()
    game = start(ann)
    follow(bo, links(ann, game)["second"])
    for seat in ("first", "second"):
        hall.chair(game, seat).sit(BOT)
    assert "Rematch" in bo.get(f"/t/{game}/second").text
    again = bo.post(f"/t/{game}/second/again").url.path.split("/")[2]
    assert hall.summary(again).unrefereed and holds(bo, again) == {"second"}
    follow(ann, links(bo, again, "second")["first"])
    assert holds(ann, again) == {"first"}


def test_a_starter_who_asks_a_friend_to_referee_does_not_hold_that_seat(guest):
    ann, cy = guest(), guest()
    game = start(ann, **{"s.referee.role": "away"})
    sent = links(ann, game)[REFEREE]
    follow(cy, sent)
    follow(ann, sent)
    assert (holds(ann, game), holds(cy, game)) == ({"first"}, {REFEREE})


def test_through_the_api_no_referees_token_is_given_and_a_player_claims_theirs(hall, guest):
    seats = Api(guest()).start(seed=None, unrefereed=True)
    assert set(seats) == {"first", "second", "spectator"}
    claimed = seats["second"].bearing(seats["second"].post("/seat/claim")["token"])
    assert seats["second"].send("GET", "/seat").status_code == 401
    assert claimed.get("/seat")["match"]["unrefereed"]
    assert seats["spectator"].send("POST", "/seat/claim").status_code == 403


@pytest.mark.parametrize("more", [{"seed": 1}, {"players": {REFEREE: PERSON}}])
def test_it_can_have_neither_a_chosen_seed_nor_a_referee(hall, more):
    with pytest.raises(BadInput, match="no referee"):
        hall.start(make_setup("risus-mechs"), unrefereed=True, **more)


def test_looking_at_a_link_takes_no_seat_and_uses_nothing_up(hall, guest):
    ann, chat_app, bo = guest(), guest(), guest()
    game = start(ann)
    sent = links(ann, game)["second"]
    offer = chat_app.post("/join", data={"token": sent, "look": "yes"}, headers=SCRIPTED)
    assert "Your seat: Hunchback" in offer.text and not holds(chat_app, game)
    follow(bo, sent)
    assert holds(bo, game) == {"second"}
    assert prompt_of(hall, game, "second").awaited
    assert not any("another browser" in event.text for event in hall.chair(game).log())


@pytest.fixture
def owner(opened, guest):
    browser = guest()
    follow(browser, opened.state.site.owner_token)
    return browser


def reinvite(browser, match_id, seat, sitting="first"):
    return browser.post(f"/t/{match_id}/{sitting}/reinvite", data={"seat": seat})


def test_the_owner_lets_a_locked_out_friend_back_in_and_the_table_is_told(hall, guest, owner):
    game, before, after = start(owner), guest(), guest()
    follow(before, links(owner, game)["second"])
    assert "Make a new link" in owner.get(f"/t/{game}/first/links").text
    reinvite(owner, game, "second")
    assert "owner has replaced the link" in hall.chair(game).log()[-1].text
    sent = links(owner, game)["second"]
    follow(after, sent)
    assert hall.chair(game).log()[-1].text.endswith("has been used.")
    assert [holds(one, game) for one in (owner, before, after)] == [{"first"}, set(), {"second"}]
    assert (follow(owner, sent).status_code, "second" in links(owner, game)) == (404, False)


def test_an_owner_who_uses_a_rivals_new_link_is_named(hall, guest, owner):
    game = start(owner)
    follow(guest(), links(owner, game)["second"])
    reinvite(owner, game, "second")
    follow(owner, links(owner, game)["second"])
    assert "by a browser that also plays" in hall.chair(game).log()[-1].text


@pytest.mark.parametrize("seat", ["first", "second"])
def test_a_starter_who_is_not_the_owner_neither_makes_a_new_link_nor_sees_it(hall, guest, owner, seat):
    ann = guest()
    game = start(ann)
    follow(guest(), links(ann, game)["second"])
    follow(ann, links(ann, game)["spectator"])
    assert reinvite(ann, game, seat).status_code == 403
    owner.post("/tables", data={"match": game})
    reinvite(owner, game, seat, "spectator")
    assert links(owner, game, "spectator")[seat] == hall.links.token(game, seat)
    assert set(links(ann, game, "spectator")) == {"spectator"}


def test_a_new_link_is_only_for_a_person_with_no_referee_even_once_the_game_is_over(hall, owner):
    game = start(owner)
    for seat in (REFEREE, "spectator", "third"):
        assert reinvite(owner, game, seat).status_code == 403
    assert reinvite(owner, start(owner, unrefereed="no"), "second").status_code == 403
    while awaited := hall.summary(game).awaited:
        hall.chair(game, awaited[0]).take_defaults(prompt_of(hall, game, awaited[0]).id)
    assert reinvite(owner, game, "second").status_code == 200
    assert "owner has replaced the link" in hall.chair(game).log()[-1].text
