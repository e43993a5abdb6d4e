"""What the server gives a stage."""

import json

from dicehall.engine.dice.pools import Counting, Pool
from dicehall.engine.display.events import Event, Rolled, Tone
from dicehall.engine.display.views import Card, Group, Meter, Token, Track, View
from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.web.live.regions import OpenPage
from dicehall.web.live.stage import OpenStage
from dicehall.web.render import staging
from tests.web.tables import duel, play_turn


def following(chair):
    page = OpenPage([chair.seat])
    page.scripted = True
    page.update(chair)
    return page


def test_a_view_with_no_map_is_staged_from_its_cards_but_for_bystanders():
    groups = [Group(name, (Card(name, name),), side) for name, side in (("a", 0), ("b", 1), ("c", None))]
    scene = json.loads(staging.scene("risus", View(groups=tuple(groups))))
    assert [(one["token"]["id"], one["token"]["side"]) for one in scene["figures"]] == [("a", 0), ("b", 1)]
    assert (scene["mapped"], scene["ruler"]) == (False, None)


def test_a_tokens_own_meter_comes_before_its_cards_others():
    shoot, resist = Meter("Shoot", 3, 3), Meter("Resist", 2, 4)
    cards = (Group("", (Card("a", "A", meters=(shoot, resist)),), 0),)
    view = View("", cards, Track("Range", 0, 3, (Token("a", "A", 0, meter=resist),)))
    [figure] = json.loads(staging.scene("risus", view))["figures"]
    assert [meter["label"] for meter in figure["meters"]] == ["Resist", "Shoot"]


def test_a_heap_of_dice_is_cut_short_and_those_that_count_are_marked():
    pool = Pool(20, counting=Counting.SUCCESSES, threshold=5)
    roll = Rolled("a", "A", "Try", pool, (6, 1) * 10, 10, 1, 0, 1)
    [beat] = json.loads(staging.beats([Event(roll=roll, step=1)]))
    [throw] = beat["throws"]
    assert (throw["faces"], throw["more"]) == ([[6, "counts"], [1, "idle"]] * 6, 8)


def test_every_screen_is_sent_the_one_writing_of_a_turn(hall):
    match_id = duel(hall)
    pages = {seat: following(hall.chair(match_id, seat)) for seat in ("first", "second", SPECTATOR)}
    play_turn(hall, match_id)
    one, *others = (page.update(hall.chair(match_id, seat)).stage for seat, page in pages.items())
    assert json.loads(one.beats)
    assert all(other.beats is one.beats and other.scene is one.scene for other in others)


def test_talk_and_what_was_undone_are_not_acted(hall):
    match_id = duel(hall)
    chair = hall.chair(match_id, "first")
    page = following(chair)
    play_turn(hall, match_id)
    hall.chair(match_id, REFEREE).undo()
    chair.say("Phew.")
    assert page.update(chair).stage.beats == "[]"


def test_a_page_that_returns_is_told_of_the_last_steps_and_of_one_idle_turn(hall):
    news = [Event(f"Step {step}", step=step, number=step) for step in range(1, 8)]
    news += [Event("Nothing.", Tone.IDLE, step=step, number=10 + step) for step in (4, 5, 6)]
    update = OpenStage().update(hall.chair(duel(hall)).snapshot(), news)
    assert [beat["text"] for beat in json.loads(update.beats)] == ["Step 3", "Step 6", "Step 7"]
    assert update.after == 2
