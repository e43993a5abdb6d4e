import pytest
from playwright.sync_api import expect

from dicehall.engine.play.setup import Entrant
from dicehall.hall.catalogue import game_ids, game_info
from tests.web.browsing import PHONE, overflows, serious_violations, wait_until_live

SHEET = "<b Odile\nFamously Unlucky\nSmuggler (4) - knows every cove, Cook (3)"


@pytest.mark.parametrize("game", game_ids())
def test_every_game_draws_a_sheet_and_keeps_nothing(client, hall, game):
    sheet = hall.record_sheet(game, Entrant(game_info(game).roster[0].name))
    assert 'class="card"' in client.post(f"/preview/{game}", data={"sheet": sheet.text}).text
    assert hall.characters.all() == []


def test_a_sheet_that_cannot_be_read_shows_why_as_text(client):
    shown = client.post("/preview/risus", data={"sheet": "Ann\n<script Poet ()"}).text
    assert "&lt;script Poet ()" in shown and "has no dice" in shown


def test_a_pasted_sheet_is_shown_before_it_is_saved(new_page):
    page = new_page(PHONE)
    page.goto("/characters")
    page.locator("[name='f.game']").select_option("risus")
    page.get_by_label("The sheet").fill(SHEET)
    shown = page.locator("[data-preview]")
    expect(shown.locator("h3")).to_have_text("<b Odile")
    expect(shown.locator(".meter-label")).to_have_text(["Smuggler", "Cook"])
    expect(shown.locator(".facts")).to_contain_text("knows every cove")
    expect(shown.locator(".doubt")).to_contain_text("Famously Unlucky")
    assert (serious_violations(page), overflows(page)) == ([], False)
    page.locator("[name='f.game']").select_option("risus-mechs")
    expect(shown).to_contain_text("not a legal 'Mech")


def test_a_sheet_read_from_a_file_at_a_table_is_shown_before_it_is_sent(new_page):
    page = new_page(PHONE)
    page.goto("/characters")
    page.get_by_role("button", name="Build one: Risus", exact=True).click()
    wait_until_live(page)
    file = {"name": "odile.txt", "mimeType": "text/plain", "buffer": SHEET.encode("utf-16")}
    page.locator(".field:has([data-preview]) input[type=file]").first.set_input_files(file)
    expect(page.locator("[data-preview] .meter-label")).to_have_text(["Smuggler", "Cook"])


def test_a_sheet_in_a_scenario_file_shows_its_doubts_at_the_set_up(new_page):
    page = new_page(PHONE)
    page.goto("/new/risus")
    scenario = f'game = "risus"\ncast = [{{ sheet = """{SHEET}""" }}]\n'
    file = {"name": "own.toml", "mimeType": "text/plain", "buffer": scenario.encode()}
    page.locator("input[name=scenario]").set_input_files(file)
    expect(page.locator(".unit .doubt")).to_contain_text("Famously Unlucky")


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/new/risus", "add0"),
        ("/odds/risus/matchup", "f.first"),
        ("/odds/risus/table", "f.sides"),
        ("/sheets/risus", "side"),
    ],
)
def test_cliches_typed_on_one_line_are_shown_before_they_are_used(new_page, path, field):
    page = new_page(PHONE)
    page.goto(path)
    page.fill(f"[name='{field}']", "Smuggler (4) - knows every cove, Cook (3)")
    expect(page.locator(".preview .meter-label")).to_have_text(["Smuggler", "Cook"])
    assert (serious_violations(page), overflows(page)) == ([], False)


@pytest.mark.parametrize("side", ["Toll Troll", "Toll Tr", "Nobody at all", "Viking (4"])
def test_a_name_or_a_half_typed_line_draws_nothing(client, side):
    shown = client.post("/preview/risus/side", data={"side": side})
    assert (shown.status_code, shown.text) == (200, "")


def test_a_sheet_to_print_is_shown_as_it_is_typed(new_page):
    page = new_page(PHONE)
    page.goto("/sheets/risus")
    page.get_by_label("Or paste a sheet").fill(SHEET)
    expect(page.locator(".preview .meter-label")).to_have_text(["Smuggler", "Cook"])
