import json

from fastapi.testclient import TestClient

from dicehall.web.app import create_app
from dicehall.web.security.limits import Limits
from dicehall.web.security.network import NetworkAccess
from tests.hall.library.test_adventures import WELL


def upload(browser, text=WELL):
    return browser.post("/adventures", files={"file": ("well.toml", text.encode())}).url.path


def save(browser, at, **changes):
    held = browser.get(f"{at}/draft").json()
    sent = {"draft": held["draft"] | changes, "revision": held["revision"], "new_revision": "next"}
    return browser.post(f"{at}/draft", content=json.dumps(sent), headers={"X-Dicehall": "1"})


def test_an_upload_is_offered_in_the_set_up_and_to_a_campaign(client):
    assert client.get(f"{upload(client)}/file").text == WELL
    assert "The Well" in client.get("/new/risus").text
    assert client.get("/adventures/of/risus?typed=well").json() == ["The Well"]


def test_nobody_else_can_read_or_change_an_adventure(guest):
    writer, player = guest(), guest()
    at = upload(writer)
    id_ = at.rpartition("/")[2]
    assert "frog" in writer.get(f"{at}/draft").text
    for path in (
        at,
        f"{at}/draft",
        f"{at}/file",
        f"{at}/map",
        f"{at}/mistakes",
        f"/new/risus?scenario={id_}",
    ):
        assert player.get(path).status_code == 404
    for path in (f"{at}/copy", f"{at}/delete", f"{at}/odds", f"/new/adventure/{id_}"):
        assert player.post(path).status_code == 404
    sent = {"draft": {"game": "risus"}, "revision": "", "new_revision": "x"}
    assert player.post(f"{at}/draft", json=sent).status_code == 404
    assert "The Well" not in player.get("/adventures").text


def test_a_draft_that_cannot_be_read_changes_nothing(client):
    at = upload(client)
    for changes in ({"passages": 3}, {"title": "\ud800"}, {"game": "scoundrels"}, {"script": {"beats": 1}}):
        assert save(client, at, **changes).status_code == 400
    assert client.get(f"{at}/file").text == WELL


def test_a_guests_draft_cannot_outgrow_their_allowance(hall):
    app = create_app(hall, NetworkAccess(public_url="https://dice.test"), Limits(guest_bytes=5000))
    writer = TestClient(app, base_url="https://dice.test")
    at = upload(writer)
    assert [save(writer, at, story="x" * size).status_code for size in (100, 6000)] == [204, 400]


def test_a_try_starts_at_its_passage_and_takes_the_place_of_the_last(client, hall):
    id_ = upload(client).rpartition("/")[2]
    client.post(f"/new/adventure/{id_}")
    table = client.post(f"/new/adventure/{id_}", data={"from": "bottom"}).text
    assert "A frog wears" in table
    assert "A rope hangs" not in table
    assert [one.title for one in hall.matches()] == ["Trying The Well"]


def test_the_only_ending_is_certain(client):
    assert "<b>100%</b><span>Water" in client.post(f"{upload(client)}/odds").text


def test_the_api_keeps_reads_and_deletes_one(client):
    owner = {"Authorization": f"Bearer {client.app.state.site.owner_token}"}
    made = client.post("/api/v1/adventures", json={"text": WELL}, headers=owner).json()
    at = f"/api/v1/adventures/{made['id']}"
    assert client.get(at, headers=owner).json()["text"] == WELL
    assert client.delete(at, headers=owner).status_code == 204
    assert client.get(at, headers=owner).status_code == 404


def test_a_settings_cliches_and_rules_reach_the_builder_of_its_own_shelf_only(guest):
    writer, other = guest(), guest()
    mice = 'game = "risus"\ntitle = "Mice"\ncliches = ["Stamp Licker"]\nrules.creation-dice = 7'
    build = f"/characters/build-in/{upload(writer, mice).rpartition('/')[2]}"
    assert build in writer.get("/adventures").text
    assert build in writer.get("/characters").text
    assert other.post(build).status_code == 404
    hall = writer.app.state.site.hall
    chair = hall.chair(writer.post(build).url.path.split("/")[2], "players")
    chair.answer(chair.snapshot().prompts[0].id)
    (prompt,) = chair.snapshot().prompts
    assert (prompt.title[:6], prompt.option("add").fields[0].default) == ("7 dice", "Stamp Licker")
