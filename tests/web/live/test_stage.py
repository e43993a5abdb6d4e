"""The stage, in a real browser."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from dicehall.engine.display.cues import CueKind
from dicehall.engine.play.seats import PERSON, SPECTATOR
from dicehall.hall.setup.sides import make_setup
from tests.web.browsing import PHONE, serious_violations, sit, wait_until_live
from tests.web.staging import (
    LONGEST_PLAY_MS,
    is_playing,
    lively_page,
    shown,
    stop_the_clock,
    token,
    wait_for_play,
    watching,
)
from tests.web.tables import duel, play_turn

TWELVE = ", ".join(["Atlas", "Catapult", "Jenner"] * 4)


def playing(new_page, server, seat="first", sides=("Atlas", "Stalker")):
    """A duel whose first turn has just reached the stage."""
    match_id = duel(server.hall, sides)
    page = watching(new_page, server.link(match_id, seat))
    play_turn(server.hall, match_id)
    wait_for_play(page)
    return page, match_id


def cued(hall, match_id, kind):
    return [cue for event in hall.chair(match_id).log() for cue in event.cues if cue.kind is kind]


def test_a_turn_is_played_in_the_order_of_its_log_and_its_end_is_kept_back(new_page, server):
    page, match_id = playing(new_page, server, SPECTATOR, ("Hatchetman", "Hunchback"))
    log, loss = server.hall.chair(match_id).log(), cued(server.hall, match_id, CueKind.LOSS)[0]
    hurt, card = token(page, loss.name), page.locator(f".card[data-unit='{loss.unit}'] .pip.lost")
    expect(hurt).to_have_accessible_name(re.compile(f"{loss.words} {loss.left + loss.amount} of"))
    expect(card).to_have_count(0)
    expect(page.locator("#log .said").last).to_be_hidden()
    expect(page.locator("#crier")).to_contain_text(log[-1].text)

    page.clock.run_for(LONGEST_PLAY_MS)
    assert shown(page, "caption") == [("caption", one.text) for one in log if one.turn and not one.roll]
    kinds = {CueKind.ORDER: "order", CueKind.ROLL: "tray"}
    wanted = [kinds[cue.kind] for event in log for cue in event.cues if cue.kind in kinds]
    assert [kind for kind, _ in shown(page, "order", "tray", "done")] == [*wanted, "done"]
    order = shown(page, "caption", "tray")
    for event in (one for one in log if one.turn and not one.roll):
        landed = sum(kind == "tray" for kind, _ in order[: order.index(("caption", event.text))])
        assert landed == sum(c.kind is CueKind.ROLL for one in log[: log.index(event) + 1] for c in one.cues)
    totals = {event.roll.identity: event.roll.total for event in log if event.roll}
    for (_, words), cue in zip(shown(page, "tray"), cued(server.hall, match_id, CueKind.ROLL), strict=True):
        assert words.endswith(f"{totals[cue.roll]}needs {cue.needs}")
    expect(hurt).to_have_accessible_name(re.compile(f"{loss.words} {loss.left} of"))
    expect(card).to_have_count(loss.amount)
    expect(page.locator("#log .said").last).to_be_visible()


def test_one_tap_skips_and_the_turn_can_be_seen_again_after_a_reload(new_page, server):
    page, match_id = playing(new_page, server)
    assert serious_violations_in_time(page) == []
    page.get_by_role("button", name="Skip").click()
    assert (is_playing(page), shown(page, "done")) == (False, [("done", "")])
    expect(page.locator("#log .said").last).to_be_visible()

    page.clock.resume()
    page.reload()
    wait_until_live(page)
    assert not is_playing(stop_the_clock(page))
    page.get_by_label("Show the last turn again").click()
    wait_for_play(page)
    page.clock.run_for(LONGEST_PLAY_MS)
    assert len(shown(page, "tray")) == len(cued(server.hall, match_id, CueKind.ROLL))


def serious_violations_in_time(page):
    """Axe needs timers, so the stage is paused instead of the clock."""
    module = "import(document.querySelector('[src$=\"table.js\"]').src.replace('table/table', 'stage/stage'))"
    page.evaluate(f"{module}.then((stage) => stage.pause())")
    page.clock.resume()
    return serious_violations(page)


def test_an_order_can_be_given_during_play_and_the_next_turn_takes_over(new_page, server):
    page, match_id = playing(new_page, server)
    odds = page.locator("[data-shown] .usual .odds")
    expect(odds).not_to_be_empty()
    expect(odds).to_be_hidden()
    page.locator("[data-shown] .usual button:visible").first.click()
    page.wait_for_selector(".given")
    assert is_playing(page)
    second = server.hall.chair(match_id, "second")
    second.answer(second.snapshot().prompts[0].id)
    expect(page.locator("#orders")).to_contain_text("Turn 3")
    assert (is_playing(page), len(shown(page, "done"))) == (True, 1)
    page.clock.run_for(LONGEST_PLAY_MS)
    assert not is_playing(page)


def test_the_speed_is_remembered_and_can_be_off(new_page, server):
    match_id = duel(server.hall)
    page = sit(lively_page(new_page), server.link(match_id, "first"))
    page.get_by_label("Speed of the stage").select_option("fast")
    expect(page.get_by_label("Sound")).to_have_attribute("aria-pressed", "false")
    page.reload()
    wait_until_live(page)
    stop_the_clock(page).get_by_label("Sound").click()
    play_turn(server.hall, match_id)
    wait_for_play(page)
    page.clock.run_for(LONGEST_PLAY_MS // 2)
    assert not is_playing(page)
    page.get_by_label("Speed of the stage").select_option("off")
    play_turn(server.hall, match_id)
    expect(page.locator("#orders")).to_contain_text("Turn 3")
    assert (is_playing(page), len(shown(page, "done"))) == (False, 1)


def test_with_reduced_motion_nothing_plays_unasked_and_then_only_stills(new_page, server):
    match_id = duel(server.hall)
    page = watching(new_page, server.link(match_id, "first"), motion="reduce")
    play_turn(server.hall, match_id)
    expect(page.locator("#orders")).to_contain_text("Turn 2")
    assert not is_playing(page)
    page.get_by_label("Show the last turn again").click()
    wait_for_play(page)
    page.clock.run_for(LONGEST_PLAY_MS)
    assert shown(page, "tray")
    assert shown(page, "prop") == []


def test_a_hidden_tab_builds_no_backlog(new_page, server):
    match_id = duel(server.hall)
    page = watching(new_page, server.link(match_id, "first"))
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    play_turn(server.hall, match_id)
    expect(page.locator("#orders")).to_contain_text("Turn 2")
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(LONGEST_PLAY_MS)
    assert shown(page, "caption", "done") == []


def test_twelve_a_side_take_a_few_seconds_and_each_has_room_on_a_phone(new_page, server):
    hall = server.hall
    match_id = hall.start(make_setup("tnt-mecha", (TWELVE, TWELVE)), {"*": PERSON}, seed=1).id
    page = watching(new_page, server.link(match_id, SPECTATOR))
    for seat in hall.summary(match_id).awaited:
        hall.chair(match_id, seat).take_defaults(hall.chair(match_id, seat).snapshot().prompts[0].id)
    wait_for_play(page)
    page.clock.run_for(LONGEST_PLAY_MS)
    assert not is_playing(page)
    boxes = page.locator(".token").evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    assert len(boxes) == 24
    assert all(box["left"] >= 0 and box["right"] <= PHONE["width"] and box["width"] >= 30 for box in boxes)
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) > a["width"] - 2 or abs(a["y"] - b["y"]) > a["height"] - 2


@pytest.mark.parametrize(
    "places", [[0] * 26, list(range(26)), [0, *[1] * 7, *[2] * 7, 5, 6, 7, 8, 9, *[10] * 6]], ids=str
)
def test_no_token_covers_another_however_the_track_is_filled(new_page, places):
    page = new_page()
    page.goto("/rules")
    cell, spots = page.evaluate(
        """async (places) => {
          const site = document.querySelector("[src$='site.js']").src;
          const { layOut } = await import(site.replace("site/site", "stage/layout"));
          const figures = places.map((place, id) => ({ id, place, side: id % 2 }));
          const { cell, spots } = layOut(figures, { low: -1, high: Math.max(...places) + 1 }, 360, 230, null);
          return [cell, [...spots.values()]];
        }""",
        places,
    )
    assert len(spots) == len(places)
    for (here, a), (there, b) in combinations(zip(places, spots, strict=True), 2):
        assert abs(a["x"] - b["x"]) >= cell["width"] - 1 or abs(a["y"] - b["y"]) >= cell["height"] - 1
        assert here == there or a["x"] <= b["x"]


def test_the_chosen_units_reach_is_striped_on_the_bands_that_it_covers(new_page, server):
    match_id = server.hall.start(make_setup("tnt-mecha", ("Atlas", "Catapult")), {"*": PERSON}, seed=1).id
    page = sit(new_page(PHONE), server.link(match_id, "first"))
    reaches = server.hall.chair(match_id).snapshot().view.track.tokens[0].reaches
    for hue, reach in enumerate(reaches[:5]):
        expect(page.locator("#stage .legend")).to_contain_text(reach.label)
        covered = page.locator(f".band:has(> :nth-child({hue + 1}).reach) > b").all_text_contents()
        assert {int(distance) for distance in covered} == set(range(reach.nearest, reach.farthest + 1))


def test_a_spectator_reaches_a_replay_that_plays_pauses_and_scrubs(new_page, server):
    match_id = duel(server.hall)
    for _ in range(3):
        play_turn(server.hall, match_id)
    page = sit(lively_page(new_page), server.link(match_id, SPECTATOR))
    page.get_by_label("Look back through the turns").click()
    heading, slider = page.locator("#log h3"), page.locator("#step")
    expect(heading).to_have_text("Turn 3")
    page.goto(page.url.replace("last", "1"))
    expect(heading).to_have_text("Turn 1")
    assert not is_playing(stop_the_clock(page))

    page.get_by_role("button", name="Play").click()
    page.clock.run_for(1000)
    page.get_by_role("button", name="Pause").click()
    so_far = shown(page, "caption", "tray")
    page.clock.run_for(LONGEST_PLAY_MS)
    assert (is_playing(page), shown(page, "caption", "tray")) == (True, so_far)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(2 * LONGEST_PLAY_MS)
    assert (slider.input_value(), len(shown(page, "done"))) == ("3", 2)
    assert page.url.endswith("#step=3")
    expect(page.get_by_role("button", name="Play")).to_be_visible()

    slider.fill("0")
    expect(heading).to_have_text("The start")
    expect(token(page, "Atlas")).to_have_accessible_name(re.compile(r"(\d) of \1"))
    assert not is_playing(page)
