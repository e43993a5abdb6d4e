"""The channel follows the store, whoever changes it and whatever Discord refuses."""

import asyncio
import subprocess
import sys
from unittest.mock import AsyncMock

import discord
import pytest

from dicehall.discord.channel.updater import ChannelUpdater
from dicehall.discord.ui import responder
from dicehall.hall.service import Hall
from tests.discord.server import text_of

POSTS = "/channels/*/messages"
IN_RANGE = b"""
game = "tnt-mecha"
title = "Within gunshot"
options = { distance = 1 }
sides = [{ name = "Blue", units = ["Atlas"] }, { name = "Red", units = ["Stalker"] }]
"""


def turn_reports(server):
    return [report for report in server.reports() if "**Turn 1**" in text_of(report)]


def answer_default(chair):
    chair.answer(chair.snapshot().prompts[0].id)


@pytest.mark.usefixtures("duel")
class TestInStep:
    async def test_a_move_in_this_process_is_posted_at_once(self, server, ann):
        await ann.tap("Fire")
        answer_default(server.hall.chair(server.match().id, "second"))
        await server.env.settle()
        assert len(turn_reports(server)) == 1
        await server.poll()
        assert len(turn_reports(server)) == 1

    async def test_a_move_in_another_process_is_posted_at_the_next_look(self, server, ann, bo):
        await ann.tap("Fire")
        script = (
            "import sys; from dicehall.hall.service import Hall;"
            "chair = Hall(sys.argv[1]).chair(sys.argv[2], 'second');"
            "chair.answer(chair.snapshot().prompts[0].id)"
        )
        subprocess.run([sys.executable, "-c", script, server.home, server.match().id], check=True)
        await server.poll()
        assert len(turn_reports(server)) == 1
        assert "Turn 2" in text_of(server.boards()[0])
        assert set(server.pinged(server.calls()[0])) == {ann.id, bo.id}

    async def test_a_move_seen_while_a_reply_is_being_posted_is_not_forgotten(self, server, monkeypatch):
        for seat in ("first", "second"):
            answer_default(Hall(server.home).chair(server.match().id, seat))
        with monkeypatch.context() as busy:
            busy.setattr(responder.Responder, "attending", lambda *_: True)
            await server.poll()
        assert not turn_reports(server)
        await server.poll()
        assert len(turn_reports(server)) == 1

    async def test_what_happened_while_the_bot_was_away_is_posted_when_it_starts(self, server):
        for seat in ("first", "second"):
            answer_default(Hall(server.home).chair(server.match().id, seat))
        await server.restart()
        assert len(turn_reports(server)) == 1


@pytest.mark.usefixtures("duel")
class TestFailures:
    async def test_a_failed_report_is_explained_and_posted_once_later(self, server, ann, bo):
        await ann.tap("Fire")
        server.env.inject_error("POST", POSTS, times=2)
        await bo.tap("Fire")
        assert "The game is saved" in bo.reads
        assert "Turn 2" in bo.reads
        assert not turn_reports(server)
        await server.poll(6)
        assert len(turn_reports(server)) == 1
        assert server.match().turns == 1

    async def test_a_failure_after_the_report_does_not_repeat_it(self, server, ann, bo):
        await ann.tap("Fire")
        server.env.inject_error("PATCH", f"{POSTS}/*")
        await bo.tap("Fire")
        await server.restart()
        assert len(turn_reports(server)) == 1
        assert "Turn 2" in text_of(server.boards()[0])
        assert server.pinged(server.calls()[0])

    async def test_a_move_stands_when_its_reply_cannot_be_sent(self, server, ann, bo):
        await ann.tap("Fire")
        server.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
        await bo.actor.click(bo.screen, label="Fire at Hatchetman")
        assert len(turn_reports(server)) == 1
        await bo.tap("Fire")
        assert "Nothing was changed" in bo.reads
        assert server.match().turns == 1

    async def test_a_permission_lost_in_mid_game_is_explained(self, server, ann, bo):
        await ann.tap("Fire")
        server.env.inject_error("POST", POSTS, status=403, code=50013)
        await bo.tap("Fire")
        assert "Send Messages" in bo.reads
        await server.poll()
        assert len(turn_reports(server)) == 1

    @pytest.mark.parametrize(("code", "advice"), [(50001, "@mention me"), (160005, "thread is locked")])
    async def test_a_private_or_locked_thread_is_explained(self, server, ann, bo, code, advice):
        await ann.tap("Fire")
        server.env.inject_error("POST", POSTS, status=403, code=code)
        await bo.tap("Fire")
        assert advice in bo.reads

    @pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)])
    async def test_a_table_too_old_or_archived_to_edit_is_posted_afresh(self, server, ann, status, code):
        (old,) = server.boards()
        server.env.inject_error("PATCH", f"{POSTS}/{old.id}", status=status, code=code)
        await ann.tap("Fire")
        (new,) = server.boards()
        assert new.id > old.id
        assert "⚠️" not in ann.reads

    async def test_a_long_ration_on_edits_is_not_waited_out(self, server, ann, monkeypatch):
        (old,) = server.boards()
        monkeypatch.setattr(discord.PartialMessage, "edit", AsyncMock(side_effect=discord.RateLimited(600)))
        await ann.tap("Fire")
        assert [board.id > old.id for board in server.boards()] == [True]

    async def test_the_next_orders_do_not_wait_for_a_slow_channel(self, server, ann, bo, monkeypatch):
        await ann.tap("Fire")
        update = ChannelUpdater.update

        async def slow(*arguments):
            await asyncio.sleep(600)
            return await update(*arguments)

        monkeypatch.setattr(ChannelUpdater, "update", slow)
        monkeypatch.setattr(responder, "POSTING_PATIENCE", 0)
        await bo.tap("Fire")
        assert "Turn 2" in bo.reads
        assert not turn_reports(server)
        await server.env.advance_time(601)
        assert len(turn_reports(server)) == 1

    async def test_a_report_that_discord_rejects_holds_up_nothing(self, server, ann, bo):
        await ann.tap("Fire")
        server.env.inject_error("POST", POSTS, status=400, code=50035)
        await bo.tap("Fire")
        assert server.pinged(server.calls()[0]) == [ann.id]
        await bo.tap("Dice", on=server.reports()[-1])
        assert "🎲 Hunchback: Shoot 4d8" in bo.reads

    async def test_a_deleted_table_message_comes_back_with_a_word_of_why(self, server, ann):
        await server.moderator().actor.delete(server.boards()[0])
        await ann.tap("Fire")
        (board,) = server.boards()
        assert "was deleted" in board.content

    async def test_a_deleted_call_comes_back(self, server, ann):
        await server.moderator().actor.delete(server.calls()[0])
        await ann.tap("Fire")
        assert len(server.calls()) == 1

    async def test_a_game_outlives_its_channel(self, server, ann):
        await server.env.bot.get_channel(server.channel.id).delete()
        for seat in ("first", "second"):
            answer_default(Hall(server.home).chair(server.match().id, seat))
        await server.poll()
        ann.channel = server.channel = server.guild.create_text_channel("new")
        await ann.command("resume", name=server.match().id)
        assert len(turn_reports(server)) == len(server.boards()) == 1
        assert "Turn 2" in ann.reads


async def test_no_game_starts_where_the_bot_may_not_post(server):
    closed = {server.guild.me: discord.PermissionOverwrite(send_messages=False, embed_links=False)}
    ann = server.person("Ann", server.guild.create_text_channel("quiet", overwrites=closed))
    await ann.command("play", game="risus-mechs", scenario="duel")
    assert "without Embed Links and Send Messages" in ann.reads
    assert not server.hall.matches()


async def test_table_moves_the_one_table_message_down(server, ann):
    await ann.command("play", game="risus-mechs", scenario="duel")
    await ann.take_default()
    await ann.command("table")
    assert [board.id for board in server.boards()] == [server.public()[-1].id]


async def test_a_turn_with_two_phases_has_one_report(server, ann):
    await ann.command("play", game="tnt-mecha", scenario_file=("near.toml", IN_RANGE))
    await ann.take_default()
    (moves,) = turn_reports(server)
    _, moved = text_of(moves).split("\n", 1)
    assert server.match().turns == 0
    await ann.take_default()
    (whole,) = turn_reports(server)
    assert whole.id == moves.id
    assert "needing 20" in moved
    _, told = text_of(whole).split("\n", 1)
    assert told.startswith(moved)
    assert "fires" in told.removeprefix(moved)
