import asyncio
import threading
from unittest.mock import AsyncMock, Mock

import pytest

from dicehall.discord.ui import responder
from dicehall.hall.chair import Chair
from dicehall.hall.storage.matches import Store
from tests.discord.server import boxes, text_of

pytestmark = pytest.mark.usefixtures("duel")


def given(server, seat):
    return server.seen(seat).prompts[0].given


async def test_only_the_absent_player_is_pinged(server, bo):
    assert [server.pinged(message) for message in server.public() if server.pinged(message)] == [[bo.id]]


async def test_the_channel_sees_who_is_ready_and_not_what_they_chose(server, ann):
    await ann.tap("Jump in")
    (call,) = server.calls()
    assert "Waiting for **Hunchback**" in call.content
    assert "Ready: **Hatchetman**" in call.content
    assert "Jump in" in ann.reads
    assert not any("Jump in" in text_of(message) for message in server.public())


async def test_a_player_is_pinged_once_for_each_turn(server, ann, bo):
    (first,) = server.calls()
    await ann.tap("Fire")
    assert [call.id for call in server.calls()] == [first.id]
    await bo.tap("Fire")
    (second,) = server.calls()
    assert server.pinged(second) == [ann.id]
    assert second.id > server.reports()[-1].id


async def test_the_next_orders_appear_under_the_report(server, ann, bo):
    await ann.tap("Fire")
    await bo.tap("Fire")
    private = [message for message in server.channel.history(viewer=bo.actor) if message.flags.ephemeral]
    assert [message.id for message in private] == [bo.screen.id]
    assert bo.screen.id > server.reports()[-1].id
    assert "Turn 2" in bo.reads


async def test_a_sealed_order_can_be_changed(server, ann):
    await ann.tap("Jump in")
    await ann.select("Change an order", "✓")
    await ann.tap("Fire")
    assert given(server, "first").option == "fire:hunchback"


async def test_an_extra_field_is_reached_through_more_settings(server, ann):
    await ann.select("With more settings", "Fire")
    pump = next(label for label in ann.offered if label.endswith(": 2"))
    await ann.tap(pump)
    await ann.tap("Confirm")
    assert given(server, "first").values["pump"] == 2


async def test_options_show_their_odds_and_the_hint_fills_in_the_best(server, ann):
    chair = server.hall.chair(server.match().id, "first")
    advice = chair.advice(chair.snapshot().prompts[0].id)
    assert "% to hit" in ann.reads
    await ann.tap("Hint")
    assert ann.reads.startswith("💡")
    await ann.tap("Confirm")
    assert given(server, "first").option == advice.best.option
    assert advice.best.values.items() <= given(server, "first").values.items()


async def test_a_restart_in_mid_turn_keeps_orders_drafts_and_buttons(server, ann, bo):
    await ann.tap("Jump in")
    await bo.select("With more settings", "Fire")
    await bo.tap(next(label for label in bo.offered if label.endswith(": 1")))
    await server.restart()
    await server.env.advance_time(3 * 24 * 3600)

    await bo.tap("Confirm")
    while not server.match().turns:
        await bo.take_default()
    (report,) = [text_of(report) for report in server.reports() if "**Turn 1**" in text_of(report)]
    assert "jump" in report.lower()
    assert "pump" in report.lower()
    assert len(server.boards()) == 1


async def test_a_dialog_opened_before_a_restart_still_counts(server, ann):
    await ann.command("referee")
    await ann.tap("Narrate")
    await server.restart()
    await ann.fill({"Your words": "Dawn breaks."})
    assert "> Dawn breaks." in text_of(server.reports()[-1])


async def test_a_stale_button_changes_nothing(server, ann):
    old = ann.screen
    await ann.command("move")
    await ann.tap("Fire")
    stamp = server.match().stamp
    await ann.tap("Jump in", on=old)
    assert ann.screen.ephemeral
    assert "Nothing was changed" in ann.reads
    assert server.match().stamp == stamp


async def test_a_double_click_acts_once(server, ann, bo, monkeypatch):
    await ann.tap("Fire")
    await bo.tap("Fire")
    await ann.tap("Refresh")
    saves, save = [], Store.save
    monkeypatch.setattr(Store, "save", lambda *arguments: saves.append(save(*arguments)) or saves[-1])
    await server.clicks_twice(ann, "Jump in")
    assert len(saves) == 1
    assert "Nothing was changed" in text_of(server.channel.history(viewer=ann.actor)[-1])


async def test_a_bystander_is_told_privately_that_they_have_no_seat(server):
    cy, stamp = server.person("Cy"), server.match().stamp
    await cy.tap("Play", on=server.calls()[0])
    assert cy.screen.ephemeral
    assert "You have no seat" in cy.reads
    await cy.tap("Referee", on=server.boards()[0])
    assert cy.screen.ephemeral
    assert "Only the referee" in cy.reads
    assert server.match().stamp == stamp


async def test_buttons_stop_working_for_somebody_who_has_left_the_seat(server, bo):
    orders = bo.screen
    await bo.command("leave")
    await bo.tap("Fire", on=orders)
    assert "Nothing was changed" in bo.reads
    assert given(server, "second") is None


async def test_real_dice_are_typed_and_impossible_ones_refused(server, ann, bo):
    await ann.command("seats")
    await ann.tap("Roll my own dice")
    await bo.tap("Fire")
    await ann.tap("Play")
    await ann.tap("Fire")
    assert "roll 4d8" in ann.reads
    await ann.tap("Type the dice")
    await ann.fill({"Each face": "9 1 1 1"})
    assert "A d8 cannot show 9" in ann.reads
    await ann.tap("✏️")
    assert next(iter(boxes(ann.result).values()))["value"] == "9 1 1 1"
    await ann.fill({"Each face": "8 1 2 3"})
    await ann.tap("Confirm")
    await ann.tap("Let the table roll the rest")

    (report,) = [report for report in server.reports() if "**Turn 1**" in text_of(report)]
    await bo.tap("Dice", on=report)
    assert "`8 1 2 3` = **14** (real dice)" in bo.reads


async def test_a_dialog_does_not_wait_for_the_odds(server, ann, monkeypatch):
    await ann.command("play", game="scoundrels", scenario="cinder-quay")
    await ann.tap("Bring in a character")
    monkeypatch.setattr(Chair, "advice", advice := Mock())
    await ann.tap(next(label for label in ann.offered if "sheet" in label))
    assert ann.result.modal
    advice.assert_not_called()


@pytest.fixture
def always_late(monkeypatch):
    """The imitation's clock stands still while a thread works, so lateness is put in by hand."""
    monkeypatch.setattr(responder, "in_time", AsyncMock(return_value=False))


async def test_slow_work_is_waited_for_only_so_long_and_then_goes_on(monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE", 0.01)
    go_on = threading.Event()
    work = asyncio.create_task(asyncio.to_thread(go_on.wait, 30))
    assert not await responder.in_time(work)
    go_on.set()
    assert await work


@pytest.mark.usefixtures("always_late")
async def test_late_replies_are_deferred_and_still_go_to_the_right_people(server, ann):
    await ann.command("move")
    assert ann.screen.ephemeral
    assert "orders for Hatchetman" in ann.reads
    await ann.command("roll", dice="2d6")
    assert server.public()[-1].content.startswith("🎲 Ann")
    await ann.command("roll", dice="banana")
    assert ann.screen.ephemeral


@pytest.mark.usefixtures("always_late")
async def test_a_dialog_that_comes_too_late_becomes_its_form(ann):
    await ann.command("referee")
    await ann.tap("Narrate")
    assert not ann.result.modal
    assert "✏️ Your words" in ann.offered
