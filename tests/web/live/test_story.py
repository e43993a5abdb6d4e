"""A scene played by post, in real browsers."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from dicehall.engine.play.seats import BOT, PERSON, REFEREE
from dicehall.hall.posts.service import CarriedAnswer
from tests.hall.people.grouped import CREW, admitted, finish, founded, launch
from tests.web.browsing import DESKTOP, PHONE, overflows, serious_violations, sit, wait_until_live
from tests.web.tables import duel, open_table, prompt_of

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def scene(server):
    return open_table(server.hall)


@pytest.fixture
def narrator(server, scene):
    return server.hall.chair(scene, REFEREE).posts


@pytest.fixture
def seated(new_page, server, scene):
    return lambda seat, *screen, **options: sit(new_page(*screen, **options), server.link(scene, seat))


def draft(page):
    return page.get_by_label("Message")


def send(page):
    page.get_by_label("Send", exact=True).click()
    expect(draft(page)).to_have_value("")


def act_on(post, action):
    post.get_by_label("Quote, link and more").click()
    post.get_by_text(action, exact=True).click()


def test_a_post_carries_its_roll_its_ruling_and_their_undoing(server, scene, seated):
    player, referee = seated("pliers", PHONE), seated(REFEREE)
    draft(player).fill("She tries the lock.\n\nIt is *very* old.")
    player.get_by_text("Send it with a roll").click()
    player.locator(".usual .primary").click()
    expect(draft(player)).to_have_value("")
    expect(referee.locator(".post em")).to_have_text("very")
    expect(referee.locator("#log .die")).to_have_count(4)
    referee.click("text=Rule on roll 1")
    referee.locator("[data-key='rule:1'] [name='f.needed']").fill("5")
    referee.keyboard.press("Enter")
    ruling = player.locator(".post li", has_text="Roll 1 as ruled")
    expect(ruling).to_contain_text("5 needed")
    referee.reload()
    for page in (player, referee):
        expect(page.locator("#log").get_by_text("Roll 1 as ruled")).to_have_count(1)
    player.get_by_role("link", name="See the post by Pliers").click()
    expect(player.locator(".post")).to_be_focused()
    server.hall.chair(scene, REFEREE).undo()
    expect(ruling).to_have_class(re.compile("struck"))
    expect(player.locator(".passage .struck", has_text="See the post by Pliers")).to_have_count(1)


def test_an_edit_outlasts_a_reload_until_it_is_saved_or_discarded(server, scene, seated):
    posts = server.hall.chair(scene, "pliers").posts
    post = posts.write("Rain.")
    page = seated("pliers", PHONE)
    words, edit = page.get_by_role("textbox", name="Your post"), f"{page.url}/posts/{post.id}/edit"
    act_on(page.locator(".post"), "Edit")
    words.fill("Snow.")
    page.reload()
    expect(words).to_have_value("Snow.")
    page.get_by_text("Discard my changes").click()
    page.reload()
    expect(words).to_have_value("Rain.")
    words.fill("Hail.")
    page.goto(edit)
    expect(words).to_have_value("Hail.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".post .prose")).to_have_text("Hail.")
    posts.edit(post.id, "Sleet.")
    page.goto(edit)
    expect(words).to_have_value("Sleet.")


def test_a_move_leaves_the_draft_when_its_writer_says_so(seated, narrator):
    page = seated("pliers")
    draft(page).fill("Half a thought")
    page.get_by_label("Send my post with the move").uncheck()
    page.locator(".usual .primary").click()
    expect(page.locator("#log .die")).to_have_count(4)
    expect(draft(page)).to_have_value("Half a thought")
    assert not narrator.page().posts


def test_a_move_from_a_private_thread_is_said_to_go_to_the_story(seated, narrator):
    narrator.open_thread("The vents", ["pliers"])
    page = seated("pliers")
    warning = page.get_by_text("not just to this thread")
    expect(warning).to_be_hidden()
    page.get_by_role("link", name="The vents").click()
    expect(warning).to_be_visible()
    page.locator(".usual .primary").click()
    expect(page.locator("#toast")).to_have_text("Done. It is told in the Story.")


def test_the_end_of_a_scene_reaches_a_phone_in_mid_draft(server, scene, seated):
    page = seated("pliers", PHONE)
    draft(page).fill("Half a thought")
    server.hall.chair(scene, REFEREE).use_tool("end", {"reason": "Bedtime"})
    expect(page.get_by_role("link", name="Replay", exact=True)).to_be_visible()
    draft(page).press("s")
    expect(page.get_by_role("link", name="Replay", exact=True)).to_be_visible()
    expect(page.locator(".fold-moves")).to_be_hidden()


def test_the_composer_says_whom_a_draft_names(seated):
    page = seated("pliers")
    draft(page).fill("Over to you, @Hask and @Nobody")
    expect(page.locator(".readers .named")).to_have_text("It names Hask Uneru.")


def test_each_threads_draft_outlasts_posts_and_reloads_until_it_is_sent(seated, narrator):
    page = seated("pliers", PHONE)
    draft(page).fill("One\n\nTw")
    narrator.write("Thunder.")
    expect(page.locator(".post")).to_have_count(1)
    page.keyboard.type("o")
    page.get_by_label("Put the draft aside").click()
    page.get_by_role("link", name="Out of character").click()
    expect(draft(page)).to_have_value("")
    draft(page).fill("Back soon")
    page.reload()
    expect(draft(page)).to_have_value("Back soon")
    send(page)
    page.get_by_role("link", name="Story").click()
    expect(draft(page)).to_have_value("One\n\nTwo")
    send(page)
    page.reload()
    wait_until_live(page)
    expect(draft(page)).to_have_value("")
    assert [post.text for post in narrator.every()] == ["Thunder.", "Back soon", "One\n\nTwo"]


def test_a_whispers_draft_comes_back_a_whisper_though_its_hearer_has_gone(server, scene, seated, narrator):
    page = seated(REFEREE)
    draft(page).fill("The pump is failing.")
    page.get_by_label("Who hears it").select_option("pliers")
    server.hall.chair(scene, REFEREE).sit(BOT, "pliers")
    page.reload()
    expect(page.locator("[name=to] :checked")).to_have_text("Whisper to Pliers (away)")
    draft(page).press("Control+Enter")
    expect(page.locator("#say .error")).to_contain_text("it was not sent")
    assert not narrator.page().posts


def test_the_composer_says_who_reads_what_and_keeps_a_refused_draft(seated):
    referee, other = seated(REFEREE), seated("hask-uneru", PHONE)
    draft(referee).fill("Rain. [private=pliers]A key.")
    expect(referee.locator("#say .readers")).to_contain_text("is never closed")
    draft(referee).press("Control+Enter")
    expect(referee.locator("#say .error")).to_contain_text("Nothing was posted")
    expect(draft(referee)).to_have_value("Rain. [private=pliers]A key.")
    draft(referee).fill("Rain.")
    referee.get_by_label("Private lines", exact=True).click()
    referee.locator("#cast").get_by_label("Pliers").check()
    referee.get_by_role("button", name="Insert").click()
    referee.keyboard.type("A key.")
    expect(referee.locator("#say .readers li")).to_have_text(
        ["Only Pliers and Referee will read “A key.”", "Everybody, spectators too, will read the rest."]
    )
    referee.get_by_label("Who speaks").select_option("named")
    referee.get_by_label("The speaker’s name").fill("The clerk")
    referee.get_by_role("button", name="Preview").click()
    expect(referee.locator("#preview .private")).to_contain_text("A key.")
    send(referee)
    expect(other.locator(".post h3")).to_have_text("The clerk")
    assert "A key." not in other.content()
    act_on(referee.locator(".post"), "Quote")
    expect(referee.locator("#say .secret")).to_contain_text("Only Pliers and Referee")
    draft(referee).fill("x" * 19_990)
    expect(referee.locator("#counter")).to_have_text("10 left")


def test_a_picture_lands_inside_the_private_block_that_it_was_added_to(seated):
    page, picture = seated(REFEREE), io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    draft(page).fill("Look. [private=pliers][/private]")
    draft(page).evaluate("area => area.setSelectionRange(22, 22)")
    page.get_by_label("Add a picture").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": b"no"}
    )
    expect(page.locator("#say .error")).to_be_visible()
    expect(draft(page)).to_have_value("Look. [private=pliers][/private]")
    for event, carrier in (("paste", "clipboardData"), ("drop", "dataTransfer")):
        draft(page).evaluate(
            """(area, [type, carrier, bytes]) => {
              const data = new DataTransfer();
              data.items.add(new File([new Uint8Array(bytes)], "map.png", { type: "image/png" }));
              const Kind = type === "paste" ? ClipboardEvent : DragEvent;
              area.dispatchEvent(new Kind(type, { [carrier]: data, bubbles: true, cancelable: true }));
            }""",
            [event, carrier, list(picture.getvalue())],
        )
    expect(draft(page)).to_have_value(re.compile(r"(\(picture:.*){2}"))
    send(page)
    expect(page.locator(".post .private img")).to_have_count(2)
    expect(page.locator(".post img").first).to_have_js_property("naturalWidth", 40)


def test_an_edit_and_a_deletion_reach_the_others_in_place(server, scene, seated, narrator):
    server.hall.chair(scene, "pliers").say("She runs. [[1d6]]")
    narrator.write("Thunder.")
    player, referee = seated("pliers", timezone_id="Asia/Tokyo"), seated(REFEREE)
    expect(player.locator(".when time").first).to_have_attribute("title", re.compile(r"GMT\+9"))
    referee.locator(".post").last.evaluate("post => (window.kept = post)")
    act_on(player.locator(".post").first, "Edit")
    player.locator("#sheet textarea").fill("She walks. [[1d6]]")
    player.get_by_role("button", name="Save").click()
    post = referee.locator(".post").first
    expect(post.locator("> .words")).to_contain_text("She walks.")
    expect(post.locator("header")).to_contain_text("edited")
    expect(post.locator(".versions")).to_contain_text("She runs.")
    player.on("dialog", lambda dialog: dialog.accept())
    act_on(player.locator(".post").first, "Delete")
    for page in (player, referee):
        expect(page.locator(".deleted")).to_be_visible()
        expect(page.locator(".post .die")).to_have_count(1)
    assert "She" not in player.locator("#log").text_content()
    assert referee.evaluate("kept.isConnected")


def test_a_thread_comes_and_goes_with_its_readers(seated):
    referee, player = seated(REFEREE), seated("pliers", PHONE)
    referee.get_by_label("Open a thread").click()
    referee.locator("#sheet").get_by_label("Title").fill("Cellar")
    referee.locator("#sheet").get_by_label("Pliers").check()
    referee.get_by_role("button", name="Open it").click()
    expect(referee.locator(".thread-note")).to_contain_text("Only for Pliers and Referee")
    draft(referee).fill("It is damp.")
    send(referee)
    player.get_by_role("link", name="Cellar 1 unread").click()
    expect(player.locator(".first-unread")).to_contain_text("It is damp.")
    draft(player).fill("Only for the cellar")
    referee.get_by_role("link", name="Change").click()
    referee.locator("#sheet").get_by_label("Pliers").uncheck()
    referee.get_by_role("button", name="Save").click()
    expect(player.locator("#log")).to_have_text("You are not among this thread’s readers.")
    draft(player).press("Control+Enter")
    expect(player.locator("#say .error")).to_contain_text("No thread")


def test_a_reader_far_behind_jumps_to_the_first_unread_and_reads_on(server, scene, seated, narrator):
    with server.hall.database.writing():
        ids = [narrator.write(f"Post {number}.").id for number in range(110)]
    reader = server.hall.chair(scene, "pliers").posts
    reader.mark_read(ids[19])
    page = seated("pliers", PHONE)
    expect(page).to_have_title(re.compile(r"^\(90\)"))
    page.get_by_role("button", name="90 unread Jump to first").click()
    expect(page.locator(".first-unread")).to_contain_text("Post 20.")
    expect(page.locator(".first-unread")).to_be_in_viewport()
    expect(page).to_have_title(re.compile(r"^\(8\d\)"))
    page.get_by_role("link", name="Show earlier").click()
    expect(page.locator(".post").first).to_contain_text("Post 0.")
    while page.locator(".later").count():
        shown = page.locator(".post").count()
        page.locator(".later").click()
        expect(page.locator(".post")).not_to_have_count(shown)
    assert page.locator(".post").evaluate_all("posts => posts.map(post => post.dataset.key)") == ids
    place = page.locator(f"#post-{ids[50]}")
    place.scroll_into_view_if_needed()
    before = place.bounding_box()["y"]
    narrator.write("A long one.\n\n" * 20)
    expect(page.locator(".post")).to_have_count(111)
    assert place.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_reader_at_the_end_follows_the_story_and_has_nothing_unread(server, scene, seated, narrator):
    page, player = seated("hask-uneru"), server.hall.chair(scene, "pliers")
    for number in range(1, 7):
        narrator.write(f"Post {number}.")
        expect(page.locator(".post", has_text=f"Post {number}.")).to_be_in_viewport()
        player.answer(prompt_of(server.hall, scene, "pliers").id)
        expect(page.locator("#log li", has_text=f"Roll {number}. Pliers")).to_be_in_viewport()
    expect(page.locator(".count").first).to_be_empty()
    expect(page.locator(".post", has_text="Post 1.")).not_to_have_class(re.compile("unread"))
    assert not any(one.count for one in server.hall.chair(scene, "hask-uneru").posts.unread())


def test_a_hidden_tab_counts_posts_and_marks_them_on_return(new_page, server, scene, narrator):
    first, page = narrator.write("Rain."), new_page()
    server.hall.chair(scene, "pliers").posts.mark_read(first.id)
    page.clock.install()
    sit(page, server.link(scene, "pliers")).evaluate(HIDE, True)
    with page.expect_response("**/pulse") as polled:
        page.clock.run_for(16_000)
    polled.value.finished()
    expect(page.locator("#link-state[data-live]")).to_have_count(0)
    narrator.write("Thunder.")
    narrator.edit(first.id, "Drizzle.")
    page.clock.run_for(11_000)
    expect(page).to_have_title(re.compile(r"^\(1\)"))
    page.evaluate(HIDE, False)
    expect(page.locator(".first-unread")).to_contain_text("Thunder.")
    expect(page.locator(".post").first).to_contain_text("Drizzle.")
    expect(page).to_have_title(re.compile("^An Open Table"))


def test_talk_at_the_campaigns_table_reaches_a_member_in_the_scene(new_page, server):
    hall, page = server.hall, new_page()
    group = founded(hall)
    member, game = admitted(hall, group, "One", CREW[2]), launch(hall, group.campaign)
    page.request.post("/join", form={"token": hall.people.persons.token(member.person.id)})
    page.goto(f"/t/{game}/{CREW[2]}?thread=ooc")
    wait_until_live(page)
    hall.chair(group.campaign, REFEREE).posts.write("No game on Friday.", thread="ooc")
    expect(page.locator(".post")).to_contain_text("No game on Friday.")


def test_a_draft_follows_its_character_into_the_next_scene(new_page, server):
    hall, page = server.hall, new_page()
    campaign = founded(hall).campaign
    first = launch(hall, campaign)
    draft(sit(page, server.link(first, "pliers"))).fill("Half a thought")
    finish(hall, first)
    second = launch(hall, campaign)
    expect(draft(sit(page, server.link(second, CREW[0])))).to_have_value("")
    expect(draft(sit(page, server.link(second, "pliers")))).to_have_value("Half a thought")


def test_a_battles_chat_line_opens_into_the_composer(new_page, server):
    page = sit(new_page(), server.link(duel(server.hall, referee=PERSON), "first"))
    expect(page.locator("#threads")).to_be_hidden()
    draft(page).fill("One")
    page.get_by_label("Write a longer post").click()
    page.keyboard.type("\n\nTwo")
    send(page)
    expect(page.locator(".post .prose p")).to_have_text(["One", "Two"])


@pytest.mark.parametrize("game", ["scoundrels", "risus"])
def test_a_newcomer_sees_what_to_tap(new_page, game):
    page = new_page(PHONE)
    page.goto(page.request.post(f"/play/{game}").url)
    wait_until_live(page)
    expect(page.locator("[data-shown] .usual button:visible").first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("viewport", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_everybody_can_read_the_story_and_its_pages(server, scene, seated, narrator, viewport, theme):
    thread = narrator.open_thread("Cellar", ["pliers"])
    post = narrator.write(f"# Rain\n\n> {'x' * 90}\n\n[private=pliers]A key. [[2d6]][/private]")
    move = CarriedAnswer(prompt_of(server.hall, scene, "pliers").id)
    server.hall.chair(scene, "pliers").posts.write("Rain again.", answer=move)
    page = seated(REFEREE, viewport, color_scheme=theme)
    url = page.url
    page.get_by_label("Write a longer post").click()
    page.get_by_label("Private lines", exact=True).click()
    for path in ("", "/search?q=rain", f"/thread?thread={thread.id}", f"/posts/{post.id}/edit", "/writing"):
        if path:
            page.goto(url + path)
        assert serious_violations(page) == [], page.url
        assert not overflows(page), page.url
