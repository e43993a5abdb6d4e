import json
import time

import pytest

from dicehall.engine.play.seats import BOT, PERSON, REFEREE, PlayerKind
from tests.discord.server import boxes, text_of


@pytest.fixture
async def ref(server, ann, bo):
    """The referee of a duel that Ann and Bo have joined, with the tools on screen."""
    referee = server.person("Ref")
    await referee.command("play", game="risus-mechs", scenario="duel", players="REFEREED")
    for person in (ann, bo):
        await person.command("join")
    await referee.command("referee")
    return referee


async def test_a_value_is_changed_with_a_logged_reason(server, ref):
    for label in ("Change a value", "Hunchback", "Resist"):
        await ref.tap(label)
    value = next(iter(boxes(ref.result)))
    await ref.fill({value: "1", "Reason": "Sabotage"})
    assert "to 1. Reason: Sabotage" in text_of(server.reports()[-1])
    assert "Resist Damage **1/4" in text_of(server.boards()[0])


async def test_undo_takes_back_one_turn_however_often_its_button_is_used(server, ref, ann, bo):
    for _ in range(2):
        for person in (ann, bo):
            await person.command("move")
            await person.tap("Fire")
    await ref.command("referee")
    assert "Undo takes back turn 2, as played by Ann and Bo." in ref.reads
    first = await ref.tap("Undo")
    await ref.command("referee")
    await ref.tap("Undo")
    await ref.fill()
    ref.result = first
    await ref.fill({"Reason": "Again"})
    assert "The table has changed" in ref.reads
    assert "Undo takes back turn 1" in ref.reads
    assert "Again" in ref.reads
    assert server.match().turns == 1
    assert "Undo: turn 2 is taken back" in text_of(server.reports()[-1])


async def test_undo_on_a_desk_left_open_names_the_later_order_before_taking_it_back(server, ref, ann, bo):
    for person in (ann, bo):
        await person.command("move")
        await person.tap("Fire")
    await ref.command("referee")
    await bo.command("move")
    await bo.tap("Fire")
    assert not (await ref.tap("Undo")).modal
    assert "Undo takes back the turn in progress, as played by Bo." in ref.reads
    assert server.match().awaited == ("first",)
    await ref.tap("Confirm")
    assert (server.match().turns, server.match().awaited) == (1, ("first", "second"))


async def test_a_whisper_reaches_only_its_seat(server, ref, ann, bo):
    await ref.tap("Whisper")
    await ref.fill({"To": "Hunchback", "Your words": "The bridge is mined."})
    assert not any("mined" in text_of(message) for message in server.public())
    await ann.command("move")
    assert "mined" not in ann.reads
    await ann.command("log")
    assert "mined" not in ann.reads
    await bo.command("move")
    assert "The bridge is mined." in bo.reads
    await bo.command("move")
    assert "mined" not in bo.reads
    await bo.command("log")
    assert "mined" in bo.reads
    await bo.command("whisper", text="I know.")
    await ref.command("move")
    assert "I know." in ref.reads


async def test_a_late_seat_goes_to_a_bot_and_can_be_taken_back(server, ref, ann, bo, monkeypatch):
    await ref.tap("Set a deadline")
    await ref.fill({"How many": "2", "Of what": "hours", "A seat that is late": "Is handed"})
    assert f"<t:{int(server.match().due)}:R>" in server.calls()[0].content
    await ann.tap("Fire")
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 7300)
    await server.poll()
    assert any("Hunchback missed the deadline" in text_of(report) for report in server.reports())
    assert server.match().turns == 1

    await bo.command("move")
    await bo.tap("Play Hunchback")
    assert server.seen().places[1].player.kind is PlayerKind.PERSON


async def test_a_players_copy_holds_no_seed_and_a_backup_is_announced(server, ref, ann):
    await ann.command("export")
    copy = json.loads(await ann.screen.attachments[0].read())
    assert (copy["seat"], copy["match"]["head"]["seeds"][0]["secret"]) == ("first", "")
    await ref.command("export", what="BACKUP")
    assert json.loads(await ref.screen.attachments[0].read())["match"]["head"]["seeds"][0]["secret"]
    assert ref.screen.ephemeral
    assert "took a backup" in text_of(server.reports()[-1])


async def test_a_backup_plays_on_in_another_server_and_a_forged_die_is_caught(server, ref, ann, bo):
    await ann.tap("Fire")
    await bo.tap("Fire")
    await ref.command("export", what="BACKUP")
    backup = await ref.screen.attachments[0].read()
    cy = server.another().person("Cy")
    await cy.command("restore", file=("game.json", backup))
    await cy.command("join")
    assert "Turn 2" in cy.reads

    forged = json.loads(backup)
    faces = next(event["roll"] for event in forged["match"]["events"] if event["roll"])["faces"]
    faces[0] = faces[0] % 8 + 1
    await cy.command("verify", file=("game.json", json.dumps(forged).encode()))
    assert "The dice are false" in cy.reads


async def test_a_rule_is_two_taps_from_the_turn_that_used_it(server, ref, ann, bo):
    await ann.tap("Fire")
    await bo.tap("Fire")
    await bo.tap("Dice", on=server.reports()[-1])
    title = bo.offered[0]
    await bo.select("Why?", title)
    assert bo.screen.embeds[0].title == title


async def test_deleting_asks_first(server, ref):
    await ref.command("delete", name=server.match().id)
    assert server.hall.matches()
    await ref.tap("Delete it")
    assert not server.hall.matches()
    await ref.tap("Table", on=server.boards()[0])
    assert "may have been deleted" in ref.reads


async def test_a_whisper_does_not_pass_to_whoever_is_left_to_hear_it(server, ref):
    chair = server.hall.chair(server.match().id, REFEREE)
    chair.sit(BOT, "second")
    await ref.command("referee")
    await ref.tap("Whisper")
    with server.hall.database.writing():
        chair.sit(PERSON, "second")
        chair.sit(BOT, "first")
    await ref.fill({"Your words": "The bridge is mined."})
    assert "The bridge is mined." in ref.reads
    assert not any("mined" in event.text for event in chair.log())
