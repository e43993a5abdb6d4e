import pytest
from playwright.sync_api import expect

from dicehall.engine.play.seats import PLAYERS, REFEREE
from dicehall.hall.binder.entries import EntryKind
from dicehall.hall.binder.service import Wording
from tests.hall.people.grouped import CREW, admitted, founded, launch
from tests.hall.posts.pictured import plain_png
from tests.web.browsing import DESKTOP, PHONE, overflows, serious_violations, sit
from tests.web.tables import duel, join

NASTY = "<script>alert(1)</script>" + "w" * 50


def as_person(page, server, member):
    page.goto(f"/join#{server.hall.people.persons.token(member.person.id)}")
    page.click("[data-sit]")
    page.wait_for_url(lambda url: "/join" not in url)
    return page


@pytest.fixture
def group(server):
    return founded(server.hall)


@pytest.fixture
def referee(new_page, server, group):
    page = sit(new_page(PHONE), server.link(group.campaign, REFEREE))
    page.click("[href$='/menu']")
    page.click("#sheet [href$='/binder']")
    return page


@pytest.fixture
def notepads(new_page, server, group):
    """One person's notepad on two devices."""
    member = admitted(server.hall, group, "One", CREW[0])
    pages = [as_person(new_page(), server, member) for _ in range(2)]
    for page in pages:
        page.goto(f"/t/{group.campaign}/{PLAYERS}/notes")
    return pages


def test_a_handout_with_a_picture_is_written_revealed_and_read(referee, new_page, server, group):
    member = admitted(server.hall, group, "One", CREW[0])
    referee.get_by_role("link", name="Add a handout").click()
    referee.fill("[name=title]", "The map")
    referee.set_input_files(
        "[data-add-picture]", {"name": "a.png", "mimeType": "image/png", "buffer": plain_png()}
    )
    expect(referee.locator("#toast")).to_contain_text("Added")
    referee.reload()
    expect(referee.locator("[name=title]")).to_have_value("The map")
    referee.get_by_role("button", name="Save").click()
    referee.click(".reveal summary")
    referee.get_by_label("Odile Brask").check()
    referee.get_by_role("button", name="To those ticked").click()
    expect(referee.locator(".entries").first).to_contain_text("Revealed to Odile Brask")
    referee.get_by_role("link", name="Add a handout").click()
    expect(referee.locator("[name=title]")).to_have_value("")

    player = as_person(new_page(), server, member)
    announced = server.hall.chair(group.campaign, REFEREE).posts.page().posts[-1].parts[0].text
    player.goto(announced[announced.index("(") + 1 : -1])
    expect(player.locator(".written img")).to_have_js_property("naturalWidth", 40)


def test_typing_survives_a_change_made_elsewhere(referee, server, group):
    binder = server.hall.chair(group.campaign, REFEREE).binder
    note = binder.add(EntryKind.NOTE, Wording("Plan", "First"))
    referee.goto(f"/t/{group.campaign}/{REFEREE}/binder/{note.id}")
    referee.click("summary")
    referee.fill("[name=text]", "From the phone")
    binder.change(note.id, Wording("Plan", "From the desk"), note.revision)
    referee.get_by_role("button", name="Save").click()
    expect(referee.locator(".error")).to_contain_text("changed elsewhere")
    referee.reload()
    expect(referee.locator(".written")).to_have_text("From the desk")
    expect(referee.locator(".restored")).to_contain_text("saving will replace")
    referee.get_by_role("button", name="Save").click()
    expect(referee.locator(".written")).to_have_text("From the phone")
    expect(referee.locator(".restored")).to_be_hidden()


def test_two_devices_lose_no_typing(notepads):
    desk, phone = notepads
    for page, text in ((desk, "\nFrom the desk"), (phone, "From the phone")):
        page.fill("#notepad", text)
        expect(page.locator("#notepad-state")).to_have_text("Saved.")
    desk.reload()
    for page in notepads:
        expect(page.locator("#notepad")).to_have_value("\nFrom the desk\nFrom the phone")


def test_typing_that_could_not_be_sent_survives_a_reload(notepads):
    desk, phone = notepads
    phone.route("**/notepad", lambda route: route.abort())
    phone.fill("#notepad", "In a tunnel")
    expect(phone.locator("#notepad-state")).to_contain_text("Not saved yet")
    phone.goto("/me")
    desk.fill("#notepad", "At home")
    expect(desk.locator("#notepad-state")).to_have_text("Saved.")
    phone.unroute("**/notepad")
    phone.goto(desk.url)
    expect(phone.locator("#notepad")).to_have_value("At home\nIn a tunnel")
    assert phone.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('notepad'))") == []


def test_typing_that_is_too_long_comes_back_to_be_shortened(notepads):
    page = notepads[0]
    page.fill("#notepad", "a " * 25_001)
    expect(page.locator("#notepad-state")).to_contain_text("50,000")
    page.reload()
    expect(page.locator("#notepad")).to_have_value("a " * 25_001)


@pytest.mark.parametrize(("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_each_page_can_be_read_by_everybody(new_page, server, group, viewport, theme):
    launch(server.hall, group.campaign)
    chair, member = server.hall.chair(group.campaign, REFEREE), admitted(server.hall, group, "One", CREW[0])
    text = f"{NASTY} ![a map](picture:{chair.posts.add_picture(plain_png())})"
    ids = [chair.binder.add(EntryKind(kind), Wording(NASTY, text)).id for kind in ("handout", "note", "post")]
    ids.append(chair.binder.add(EntryKind.NPC, Wording(values={"name": NASTY[:30]})).id)
    chair.binder.reveal(ids[0], [CREW[0]])
    referee = sit(new_page(viewport, color_scheme=theme), server.link(group.campaign, REFEREE))
    player = as_person(new_page(viewport, color_scheme=theme), server, member)
    visits = [(referee, f"{REFEREE}/binder{rest}") for rest in ("", "/pictures", *(f"/{id_}" for id_ in ids))]
    for page, path in (*visits, (player, f"{PLAYERS}/notes"), (player, f"{PLAYERS}/handouts/{ids[0]}")):
        assert page.goto(f"/t/{group.campaign}/{path}").ok
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert serious_violations(page) == [] and not overflows(page), path
        assert page.locator("main script").count() == 0


def test_a_campaigns_referee_has_its_binder_in_each_scene(hall, guest):
    campaign, own, stand_in = founded(hall).campaign, guest(), guest()
    hall.chair(campaign, REFEREE).binder.add(EntryKind.NOTE, Wording("The twist"))
    scene, at_campaign = launch(hall, campaign), join(own, hall, campaign, REFEREE)
    assert "The twist" in own.get(f"{at_campaign}/binder").text
    at_scene = join(own, hall, scene, REFEREE)
    assert "The twist" in own.get(f"{at_scene}/binder").text
    assert "The twist" not in stand_in.get(f"{join(stand_in, hall, scene, REFEREE)}/binder").text


def test_a_player_is_kept_out_of_the_binder_and_starts_a_notepad(hall, guest):
    match, client = duel(hall), guest()
    url = join(client, hall, match, "first")
    handout = hall.chair(match, REFEREE).binder.add(EntryKind.HANDOUT, Wording("Orders")).id
    for path in ("", "/pictures", "/new/note", f"/{handout}"):
        assert client.get(f"{url}/binder{path}").status_code == 403
    hidden, unknown = (client.get(f"/handouts/{match}/{id_}") for id_ in (handout, "0" * 12))
    assert (hidden.status_code, hidden.text) == (404, unknown.text)
    assert client.get(f"{url}/notepad").status_code == 403
    assert 'id="notepad"' in client.post(f"{url}/notes/name", data={"name": "One"}).text
