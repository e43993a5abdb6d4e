import re
import time
from dataclasses import replace
from html import unescape

import pytest

from dicehall.engine.dice.pools import Counting, Pool, daro
from dicehall.engine.display.events import Event, Rolled
from dicehall.engine.play.seats import Player, PlayerKind
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.summary import Absence, Deadline
from dicehall.web.live.regions import LOG_WINDOW, OpenPage
from dicehall.web.render.posts import drawn_lines
from dicehall.web.render.templating import part
from tests.hall.playing import answer_anything, play_turns
from tests.web.tables import SCRIPTED, duel, hidden, join, play_turn, prompt_of


def drawn(pool, *faces):
    reading = pool.read(faces)
    roll = Rolled("a", "Ann", "Try", pool, faces, reading.total, 1, 0, 0, telltale=reading.telltale)
    return drawn_lines("risus", [Event(roll=roll)])


def test_the_table_names_your_side_and_colours_the_news_from_it(client, hall):
    match = hall.start(
        make_setup("tnt-mecha", ["Locust", "Atlas:3/3"]), {"second": Player(PlayerKind.BOT, bot="plain")}, 1
    ).id
    play_turns(hall, match)
    page = client.get(join(client, hall, match, "first")).text
    assert "You: Blue" in page
    assert re.search(r'class="said grave bad-news"[^>]*>(<[^>]*>)*Locust takes', page)
    assert 'class="why-it-ended">You lose.' in page


def test_one_turn_of_a_scene_is_copied(client, hall):
    match = hall.start(make_setup("scoundrels"), seed=1).id
    for _ in range(3):
        answer_anything(hall, match)
    page = client.get(join(client, hall, match, "referee")).text
    links = re.findall(r'href="([^"]*)" data-sheet aria-label="Copy this turn"', page)
    copied = [client.get(unescape(link)).text for link in links]
    assert [sum(f"Roll {number}." in text for text in copied) for number in (1, 2)] == [1, 1]
    assert not any("Roll 1." in text and "Roll 2." in text for text in copied)


def test_dice_show_what_counts():
    successes = drawn(Pool(3, counting=Counting.SUCCESSES, threshold=4), 6, 3, 4)
    assert re.findall(r"die d6 (f\d \w+)", successes) == ["f6 counts", "f3 idle", "f4 counts"]
    assert re.findall(r'class="(pair[^"]*)', drawn(daro(), 2, 2, 5, 5, 1, 6)) == [
        *["pair double"] * 2,
        "pair",
    ]
    assert re.findall(r"(f\d) telltale shows", drawn(Pool(3, telltale=1), 1, 1, 4)) == ["f1"]
    assert re.findall(r"die d10 [^>]*>(\d+)", drawn(Pool(2, 10), 10, 7)) == ["10", "7"]


def test_a_second_answer_to_one_prompt_is_refused(hall, client):
    match_id = duel(hall)
    url, order = join(client, hall, match_id, "first"), {"prompt": prompt_of(hall, match_id, "first").id}
    first, second = (client.post(f"{url}/answer", data=order, headers=SCRIPTED) for _ in range(2))
    assert (first.status_code, second.status_code) == (204, 409)
    assert "already answered" in second.json()["error"]


def test_a_start_or_a_message_sent_twice_acts_once(hall, client):
    form = {"once": hidden(client.get("/").text, "once")}
    (url,) = {client.post("/play/dogfight", data=form).url.path for _ in range(2)}
    (game,) = hall.matches()
    for _ in range(2):
        client.post(f"{url}/say", data={**form, "text": "Tally-ho"})
    assert [event.text for event in hall.chair(game.id).log()].count("Tally-ho") == 1


def test_an_undo_sent_twice_takes_back_one_turn(hall, client):
    match_id = duel(hall)
    for _ in range(2):
        play_turn(hall, match_id, "hold")
    url = join(client, hall, match_id, "referee")
    form = {"stamp": hidden(client.get(f"{url}/desk").text, "stamp")}
    assert [client.post(f"{url}/undo", data=form).status_code for _ in range(2)] == [200, 409]
    assert hall.summary(match_id).turns == 1


def test_defaults_for_all_answers_every_unit_left(hall, client):
    match_id = duel(hall, ("Atlas, Panther, Dragon", "Stalker"))
    url, first = join(client, hall, match_id, "first"), prompt_of(hall, match_id, "first")
    html = client.post(f"{url}/answer", data={"prompt": first.id, "option": "hold"}).text
    assert "Defaults for both" in html
    client.post(f"{url}/answer", data={"prompt": hidden(html, "prompt"), "rest": "yes"})
    first, *rest = hall.chair(match_id, "first").snapshot().prompts
    assert (first.given.option, len(rest)) == ("hold", 2)
    assert [prompt.given.option for prompt in rest] == [prompt.default for prompt in rest]


def test_defaults_for_all_asks_about_a_warning_that_is_out_of_sight(hall):
    table = hall.chair(duel(hall, ("Atlas, Panther", "Stalker")), "first").snapshot()
    atlas, panther = table.prompts
    usual = replace(panther.option(panther.default), label="Run", warning='It "loses".')
    risky = replace(panther, options=(usual,))

    def asked(*prompts):
        html = part("orders", "prompts", replace(table, prompts=prompts), "/t", False)
        return [unescape(text) for text in re.findall(r'name="rest"[^>]* data-confirm="([^"]*)"', html)]

    assert asked(atlas, panther) == []
    assert asked(atlas, risky) == ['Turn 1: orders for Panther (Run). It "loses".\n']


def test_the_referee_sets_a_deadline_fills_a_seat_and_deletes(hall, client):
    match_id = duel(hall)
    url = join(client, hall, match_id, "referee")
    client.post(f"{url}/deadline", data={"f.amount": "3", "f.unit": "3600", "f.then": "bot"})
    assert hall.summary(match_id).deadline == Deadline(3 * 3600, Absence.BOT)
    client.post(f"{url}/seat", data={"seat": "second", "f.role": "bot:random"})
    player = hall.chair(match_id).snapshot().places[1].player
    assert (player.kind, player.bot) == (PlayerKind.BOT, "random")
    client.post(f"{url}/delete")
    assert not hall.matches()
    assert client.get(url).status_code == 404


def test_the_server_enforces_deadlines_by_itself(hall, client, monkeypatch):
    match_id = duel(hall)
    monkeypatch.setattr("dicehall.hall.chair.MIN_DEADLINE", 1)
    hall.chair(match_id, "referee").set_deadline(Deadline(1))
    give_up = time.monotonic() + 60
    while not hall.summary(match_id).turns and time.monotonic() < give_up:
        time.sleep(0.1)
    assert hall.summary(match_id).turns


def test_the_home_page_says_where_it_is_your_turn(hall, client):
    match_id = duel(hall)
    join(client, hall, match_id, "first")
    assert "Your turn" in client.get("/").text
    hall.chair(match_id, "first").answer(prompt_of(hall, match_id, "first").id)
    html = client.get("/").text
    assert match_id in html
    assert "Your turn" not in html


def test_an_update_holds_only_what_changed(hall):
    match_id = duel(hall)
    chair, shown = hall.chair(match_id, "first"), OpenPage(["first"])
    play_turn(hall, match_id)
    assert set(shown.update(chair).regions) > {"status", "board", "orders", "audience"}
    assert shown.update(chair) is None
    chair.say("Good luck")
    update = shown.update(chair)
    assert not update.regions
    assert update.log_from > 1
    assert "Good luck" in update.log


def test_an_undo_redraws_the_whole_log(hall):
    match_id = duel(hall)
    chair, shown = hall.chair(match_id, "first"), OpenPage(["first"])
    play_turn(hall, match_id)
    shown.update(chair)
    hall.chair(match_id, "referee").undo()
    update = shown.update(chair)
    assert update.log_from == 0
    assert "passage undone" in update.log


def test_a_long_log_is_drawn_a_window_at_a_time(hall, client):
    match_id = duel(hall)
    chair = hall.chair(match_id, "first")
    with hall.database.writing():
        for number in range(LOG_WINDOW + 5):
            chair.say(f"Message {number}.")
    html = client.get(join(client, hall, match_id, "first")).text
    assert ("Message 4." in html, "Message 5." in html) == (False, True)
    earlier = client.get(re.search(r'href="([^"]*/log\?before=\d+)"', html)[1]).text
    assert ("Message 4." in earlier, "Message 5." in earlier) == (True, False)
    shown = OpenPage(["first"])
    for text in ("One more.", "And the last."):
        shown.update(chair)
        chair.say(text)
    assert shown.update(chair).log.count("<li") == 1


def test_a_backup_imports_and_a_copy_replays(hall, client):
    match_id = duel(hall)
    play_turn(hall, match_id)
    referee = hall.chair(match_id, "referee")
    imported = client.post("/import", files={"file": ("a.json", referee.backup().to_json())})
    assert "Turn 1" in imported.text
    assert len(hall.matches()) == 2
    referee.use_tool("end", {"reason": "Time for tea"})
    copy = hall.chair(match_id, "first").copy().to_json()
    assert "Every table roll is true" in client.post("/replay/import", files={"file": ("a.json", copy)}).text
    assert "one seat" in client.post("/import", files={"file": ("a.json", copy)}).text


@pytest.mark.parametrize("path", ["/import", "/replay/import"])
def test_a_damaged_file_is_named(client, path):
    response = client.post(path, files={"file": ("mine.json", b"{")}, headers=SCRIPTED)
    assert response.status_code == 400
    assert '"mine.json" is damaged' in response.json()["error"]
