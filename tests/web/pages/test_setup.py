import json

import pytest

from dicehall.engine.play.seats import PlayerKind
from dicehall.hall.catalogue import all_games
from tests.web.tables import SCRIPTED, hidden
from tests.web.unit_files import force_list, toml_unit

SCENARIO = """game = "risus-mechs"
title = "Café raid"
[[sides]]
units = ["Panther:elite"]
[[sides]]
units = ["Dragon"]
"""


def redrawn(client, html, **form):
    return client.post("/new/draft", data={"setup": hidden(html, "setup"), **form}, headers=SCRIPTED)


def carried(html):
    return json.loads(hidden(html, "setup").rpartition(".")[0])


@pytest.mark.parametrize(("game", "scenario"), [(g.id, name) for g in all_games() for name in g.scenarios])
def test_every_scenario_can_be_set_up_and_started(client, game, scenario):
    html = client.get(f"/new/{game}", params={"scenario": scenario}).text
    assert 'class="error"' not in html
    table = client.post("/new/start", data={"setup": hidden(html, "setup")})
    assert (table.status_code, table.url.path[:3]) == (200, "/t/")
    referee = f"{table.url.path.rpartition('/')[0]}/referee"
    assert client.get(f"{referee}/desk").status_code == 200


def test_units_crews_and_house_rules_are_carried_from_one_change_to_the_next(client):
    html = client.get("/new/risus-mechs").text
    html = redrawn(client, html, do="add:0", add0="Atlas, Panther:elite").text
    html = redrawn(client, html, do="remove:0:0", **{"u0.1.crew": "veteran", "r.pumped-crash": "destroyed"})
    setup = carried(html.text)
    crews = [(unit["unit"], unit["crew"]) for unit in setup["sides"][0]["units"]]
    assert crews == [("Atlas", "veteran"), ("Panther", "elite")]
    assert setup["title"] == "Atlas, Panther against Hunchback"


@pytest.mark.parametrize("scenario", ["duel", "escort"])
def test_a_flight_is_named_for_the_aircraft_that_replace_a_scenarios(hall, client, scenario):
    html = client.get("/new/dogfight", params={"scenario": scenario}).text
    for _ in carried(html)["sides"][0]["units"]:
        html = redrawn(client, html, do="remove:0:0").text
    html = redrawn(client, html, do="add:0", add0="Camel").text
    client.post("/new/start", data={"setup": hidden(html, "setup")})
    groups = hall.chair(hall.matches()[0].id).snapshot().view.groups
    assert [group.title for group in groups] == ["British flight", "German flight"]


def test_an_unknown_unit_gets_a_suggestion(client):
    response = redrawn(client, client.get("/new/risus-mechs").text, do="add:1", add1="Atlsa")
    assert "Did you mean Atlas" in response.json()["error"]


def test_an_empty_side_is_shown_as_the_problem(client):
    html = redrawn(client, client.get("/new/dogfight").text, do="remove:1:0").text
    assert "A side has 1 to 12 units, not 0." in html


def test_a_set_up_that_was_tampered_with_is_refused(client):
    setup = hidden(client.get("/new/risus-mechs").text, "setup").replace("Hunchback", "Atlas")
    assert client.post("/new/start", data={"setup": setup}).status_code == 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_of_ones_own_is_read_however_it_was_saved(client, encoding):
    form = {"setup": hidden(client.get("/new/risus-mechs").text, "setup")}
    data = SCENARIO.replace("\n", "\r\n").encode(encoding)
    html = client.post("/new/draft", data=form, files={"scenario": ("raid.toml", data)}).text
    assert carried(html)["title"] == "Café raid"
    assert client.post("/text", files={"file": ("raid.toml", data)}).text == SCENARIO


def test_a_friends_seat_is_not_held_by_the_starter(hall, client):
    form = {"setup": hidden(client.get("/new/dogfight").text, "setup"), "s.second.role": "away"}
    response = client.post("/new/start", data={**form, "s.first.real": "yes"}, headers=SCRIPTED)
    (game,) = hall.matches()
    assert response.headers["X-Go"] == f"/t/{game.id}/first#invite"
    first, second, _ = (place.player for place in hall.chair(game.id).snapshot().places)
    assert (first.real_dice, second.kind) == (True, PlayerKind.PERSON)
    statuses = [client.get(f"/t/{game.id}/{seat}").status_code for seat in ("first", "second", "referee")]
    assert statuses == [200, 403, 403]


def test_a_fight_from_the_odds_lab_keeps_its_sides_and_field(client):
    asked = {"side": ["Camel, Pup", "Fokker D VIII"], "o.altitude": "7000", "f.seed": "1"}
    setup = carried(client.get("/new/dogfight", params=asked).text)
    assert [len(side["units"]) for side in setup["sides"]] == [2, 1]
    assert setup["options"] == {"altitude": 7000}


def with_files(client, game, files):
    form = {"setup": hidden(client.get(f"/new/{game}").text, "setup")}
    sent = [("files1", file) for file in files.items()]
    return client.post("/new/draft", data=form, files=sent, headers=SCRIPTED)


def second_side(html):
    return [unit["unit"] for unit in carried(html)["sides"][1]["units"]]


@pytest.mark.parametrize(
    ("game", "crew"),
    [("tnt-mecha", "gunnery +2, piloting +2"), ("risus-mechs", "Ada")],
)
def test_a_force_list_is_fielded_with_its_pilots(client, game, crew):
    force = b"""<unit>
    <entity chassis="Heron" model="X-1"><pilot name="Ada" gunnery="2" piloting="3"/></entity>
    <entity chassis="Atlas" model="AS7-D"/></unit>"""
    client.post("/library/import", files={"files": ("heron.toml", toml_unit("Heron"))})
    html = with_files(client, game, {"lance.mul": force}).text
    assert second_side(html) == ["Heron X-1", "Atlas AS7-D"]
    assert crew in client.post("/new/start", data={"setup": hidden(html, "setup")}).text


def test_a_design_sent_with_its_force_list_is_fielded_once(client):
    files = {"heron.toml": toml_unit("Heron"), "lance.mul": force_list(("Heron", "X-1"))}
    assert second_side(with_files(client, "tnt-mecha", files).text) == ["Heron X-1"]


def test_what_a_force_list_names_in_vain_is_told(client):
    html = with_files(client, "tnt-mecha", {"a.mul": force_list(("Atlas", "AS7-D"), ("Heron", "X-1"))}).text
    assert (second_side(html), "Heron X-1" in html) == (["Atlas AS7-D"], True)
    refused = with_files(client, "tnt-mecha", {"a.mul": force_list(("Heron", "X-1"))})
    assert 'the library lacks "Heron X-1"' in refused.json()["error"]


def test_a_long_force_list_is_thinned_before_it_can_start(client):
    html = with_files(client, "tnt-mecha", {"a.mul": force_list(*[("Atlas", "AS7-D")] * 14)}).text
    assert client.post("/new/start", data={"setup": hidden(html, "setup")}).status_code == 400
    assert redrawn(client, html, do="add:1", add1="Atlas").status_code == 400
    html = redrawn(client, html, do="remove:1:0").text
    assert "A side has 1 to 12 units, not 13." in html
    assert 'class="error"' not in redrawn(client, html, do="remove:1:0").text
    assert (
        with_files(client, "tnt-mecha", {"a.mul": force_list(*[("Atlas", "AS7-D")] * 49)}).status_code == 400
    )


@pytest.mark.parametrize(
    ("game", "scenario", "tapped", "typed"),
    [
        ("risus", "on-your-left", "Col Bunting", "Amos Tuke"),
        ("scoundrels", "nine-minutes", "Dunnage", "Deacon Sool"),
    ],
)
def test_a_settings_characters_are_offered_and_can_be_named(hall, client, game, scenario, tapped, typed):
    html = client.get(f"/new/{game}", params={"scenario": scenario}).text
    button = f"add:0:{tapped}"
    assert button in html
    html = redrawn(client, html, do=button).text
    assert button not in html
    html = redrawn(client, html, do="add:0", add0=typed.lower()).text
    html = redrawn(client, html, do="remove:0:0").text
    client.post("/new/start", data={"setup": hidden(html, "setup")})
    party = hall.chair(hall.matches()[0].id).snapshot().view.groups[0]
    assert [card.title for card in party.cards] == [tapped, typed]
