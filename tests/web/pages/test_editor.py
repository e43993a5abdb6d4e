"""The editor of adventures, in a browser."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.hall.library.test_adventures import WELL
from tests.web.browsing import PHONE, overflows, play_to_the_end, serious_violations, wait_until_live

_numbers = count()


@pytest.fixture
def well(server):
    return server.hall.adventures.add(WELL.replace("The Well", f"Well {next(_numbers)}"))


def opened(page, kept):
    page.goto(f"/adventures/{kept.id}")
    expect(page.locator("#mistake-count")).to_be_visible()
    return page


def saved(page, server, kept):
    expect(page.locator("#saving")).to_have_text("Saved")
    return server.hall.adventures.get(kept.id).book


def prose(page):
    return page.get_by_label("What is read out")


def test_a_new_destination_is_made_and_a_renamed_passage_keeps_its_roads(new_page, server, well):
    page = opened(new_page(PHONE), well)
    prose(page).fill("Dark.\n\n[if seen Cave] Still dark.")
    page.get_by_role("button", name="Add a roll").click()
    page.keyboard.type("Jump")
    page.get_by_role("group", name="On success").get_by_label("Leads to", exact=True).fill("bottom")
    failure = page.get_by_role("group", name="On failure")
    failure.get_by_label("Leads to", exact=True).fill("cave")
    assert (serious_violations(page), overflows(page)) == ([], False)
    failure.get_by_role("button", name="Go to").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("cave")
    page.get_by_label("Name", exact=True).fill("grotto")
    page.get_by_role("link", name="Mistakes").click()
    page.locator("#mistakes").get_by_role("link", name="grotto").click()
    expect(page.locator(".slips").first).to_contain_text("dead end")
    top = saved(page, server, well).passage("top")
    assert (top.choices[1].failure.to, top.text) == ("grotto", "Dark.\n\n[if seen grotto] Still dark.")
    for view in ("Map", "Setting", "Try"):
        page.get_by_role("link", name=view, exact=True).click()
        assert (serious_violations(page), overflows(page)) == ([], False)


def test_typing_outlasts_a_lost_connection_and_a_reload(new_page, server, well):
    page = opened(new_page(), well)
    page.route(
        "**/draft", lambda route: route.abort() if route.request.method == "POST" else route.fallback()
    )
    prose(page).fill("Typed in a tunnel.")
    expect(page.locator("#trouble")).to_contain_text("kept in this browser")
    page.get_by_label("Name", exact=True).fill("brink")
    page.reload()
    expect(prose(page)).to_have_value("Typed in a tunnel.")
    page.unroute("**/draft")
    assert saved(page, server, well).passage("brink").text == "Typed in a tunnel."


def test_two_devices_lose_nothing_of_each_others(new_page, server, well):
    one, other = (opened(new_page(), well) for _ in range(2))
    other.context.set_offline(True)
    for page, word in ((other, "Theirs"), (one, "Mine")):
        prose(page).fill(f"{word} alone.")
        page.get_by_label("Heading").fill(word)
        page.get_by_role("button", name="Add a choice").click()
        page.keyboard.type(word)
    saved(one, server, well)
    other.context.set_offline(False)
    top = saved(other, server, well).passage("top")
    assert set(top.text.split("\n\n")) == {"Mine alone.", "Theirs alone."}
    assert {choice.label for choice in top.choices} == {"Climb down", "Mine", "Theirs"}
    other.get_by_text("Deleted lately", exact=True).click()
    other.get_by_role("button", name="Bring back “Mine”").click()
    expect(other.get_by_label("Heading")).to_have_value("Mine")


def test_a_deleted_passage_comes_back_even_after_a_reload(new_page, server, well):
    page = opened(new_page(), well)
    page.get_by_role("button", name="Delete this passage").click()
    assert saved(page, server, well).passage("top") is None
    page.reload()
    page.get_by_text("Deleted lately").click()
    page.get_by_role("button", name="Bring back").click()
    assert saved(page, server, well) == well.book


def test_changes_to_different_parts_of_a_text_are_both_made(new_page):
    page = new_page()
    page.goto("/adventures")
    merged = """async texts => {
      const { merge } = await import("/static/any/adventures/merge.js");
      return merge(...texts.map((text) => ({ text }))).draft.text;
    }"""
    assert (
        page.evaluate(merged, ["A red door.", "The red door.", "A red door, ajar."]) == "The red door, ajar."
    )
    assert page.evaluate(merged, ["A", "A door", "A door opens"]) == "A door opens"


def test_no_two_of_400_passages_overlap_on_the_map(new_page):
    page = new_page()
    page.goto("/adventures")
    roads = [{"source": n, "target": (n * step + 1) % 400} for n in range(400) for step in (1, 2)]
    spots = page.evaluate(
        """async roads => {
          const { layOut } = await import("/static/any/adventures/layout.js");
          return [...layOut([...Array(400).keys()], roads).spots.values()].map(({ x, y }) => [x, y]);
        }""",
        [road for road in roads if road["target"] != road["source"] + 1 or road["source"] % 3],
    )
    assert len(spots) == 400
    assert not [a for a in spots for b in spots if a is not b and a[1] == b[1] and abs(a[0] - b[0]) < 132]


def test_on_a_phone_nothing_stays_in_the_way_of_the_work_or_of_the_chances(new_page, server, well):
    page = opened(new_page({**PHONE, "height": 500}), well)
    page.get_by_role("button", name="Add a choice").click()
    page.get_by_role("button", name="Delete this choice").last.click()
    expect(page.locator("#undo")).to_be_visible()
    prose(page).fill("Deep.")
    expect(page.locator("#undo")).to_be_hidden()
    page.get_by_role("link", name="Try", exact=True).click()
    page.get_by_role("button", name="The chance of each ending").click()
    expect(page.locator("#endings .shares").first).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_story_opens_at_its_first_line_and_its_last_page_has_room(new_page, server):
    pages = "\\n\\n".join(f"Line {number}." for number in range(30))
    kept = server.hall.adventures.add(f"""
        game = "risus"
        title = "Long"
        cast = ["Fennick Dace"]
        passages = [
            {{ id = "top", text = "{pages}", choices = [{{ label = "On", to = "end" }}] }},
            {{ id = "end", title = "End", text = "{pages}", ending = "good" }},
        ]""")
    page = opened(new_page(PHONE), kept)
    page.get_by_role("button", name="Try it from here").click()
    wait_until_live(page)
    expect(page.locator("#log").get_by_text("Line 0.")).to_be_in_viewport()
    play_to_the_end(page)
    assert page.locator(".talk").bounding_box()["height"] > PHONE["height"] / 2
