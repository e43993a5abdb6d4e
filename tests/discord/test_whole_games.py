"""Every game, campaign and builder, played by tapping."""

import pytest
from discord import ChannelType

from dicehall.discord.ui.markup import escape
from dicehall.hall.catalogue import game_ids, game_info
from dicehall.hall.summary import Kind
from tests.discord.server import boxes, labels, text_of

LANCE = ", ".join(["Atlas", "Hunchback", "Panther"] * 4)


async def play_out(server, *people, most=300):
    """Each takes the highlighted choice whenever they have one. Gives the taps that each answer took."""
    taps = []
    for turn in range(most):
        if server.match().outcome:
            return taps
        person = people[turn % len(people)]
        if "Refresh" in person.offered and len(people) > 1:
            await person.tap("Refresh")
        if not person.reads.startswith(("Your orders are in", "Nothing for you", "🏁", "🏆")):
            taps.append(await person.take_default())
    raise AssertionError(f"It did not end:\n{people[0].reads}")


@pytest.mark.parametrize("game", game_ids())
async def test_one_person_plays_each_game_to_the_end(server, ann, game):
    await ann.command("play", game=game, scenario=next(iter(game_info(game).scenarios)))
    taps = await play_out(server, ann)

    ending = escape(server.match().outcome.text)
    (board,) = server.boards()
    assert taps
    assert ending in text_of(board)
    assert sum(text_of(report).count(f"❗ **{ending}**") for report in server.reports()) == 1
    assert not server.calls()
    await ann.tap("Check the dice", on=board)
    assert "Every table roll is true" in ann.reads


@pytest.mark.parametrize("game", ["risus-mechs", "dogfight", "tnt-mecha"])
async def test_two_people_play_through_sealed_orders(server, ann, bo, game):
    await ann.command("play", game=game, rival=bo.actor)
    await bo.command("move")
    taps = await play_out(server, ann, bo)

    assert sum(taps) < 1.2 * len(taps)
    headings = [
        line for r in server.reports() for line in text_of(r).splitlines() if line.startswith("__**Turn")
    ]
    assert len(headings) == len(set(headings)) > 0


@pytest.mark.parametrize("game", ["risus-mechs", "tnt-mecha"])
async def test_twelve_against_twelve_takes_a_tap_a_side(server, ann, bo, game):
    await ann.command("play", game=game, first=LANCE, second=LANCE, rival=bo.actor)
    await ann.take_default()
    assert "Defaults for all 11" in ann.offered
    while server.match().turns < 1:
        for person in (ann, bo):
            await person.command("move")
            if server.match().turns < 1 and any(label.startswith("Defaults") for label in person.offered):
                await person.tap("Defaults for")

    names = [card.title for group in server.seen().view.groups for card in group.cards]
    assert len(names) == 24
    (board,) = server.boards()
    assert all(name in text_of(board) for name in names)
    (report,) = [report for report in server.reports() if "**Turn 1**" in text_of(report)]
    rolls = [event for event in server.hall.chair(server.match().id).log() if event.roll and event.turn == 1]
    assert (await read_pages(ann, "Dice", report)).count("🎲") == len(rolls) > 0
    in_full = await read_pages(ann, "Table", board)
    assert all(f" {name}]" in in_full.replace("~~", "") for name in names)


async def read_pages(person, button, message):
    await person.tap(button, on=message)
    pages = [person.reads]
    while any(label.startswith("Page") for label in person.offered):
        await person.tap("Page")
        pages.append(person.reads)
    return "\n".join(pages)


async def test_a_pilot_named_everyone_pings_nobody(server):
    rogue = server.person("@everyone")
    await rogue.command("play", game="dogfight", first="SPAD VII", second="Fokker D VII", adjust=True)
    await rogue.tap("1. ")
    await rogue.tap("SPAD VII")
    if not rogue.result.modal:
        await rogue.tap("✏️")
    assert "Called" in boxes(rogue.result)
    await rogue.fill({"Called": "@everyone"})
    if "Confirm" in rogue.offered:
        await rogue.tap("Confirm")
    await rogue.tap("Start")
    await rogue.command("say", text=f"@here <@{rogue.id}> **look** [here](https://example.com)")
    await rogue.command("roll", dice="2d6", why="@everyone")
    await rogue.command("move")
    await play_out(server, rogue)

    shown = "\n".join(map(text_of, server.channel.history(viewer=rogue.actor)))
    assert "@\u200beveryone" in text_of(server.boards()[0])
    assert "@everyone" not in shown
    assert "@here" not in shown
    assert "> **look** here (https:\u200b//" in shown
    assert not any(server.pinged(message) for message in server.public())


async def test_bots_alone_play_a_whole_game_in_a_few_messages(server, ann):
    await ann.command("play", game="risus-mechs", scenario="lance-battle", players="WATCHED")
    assert server.match().outcome
    assert server.match().turns > len(server.reports())
    assert escape(server.match().outcome.text) in text_of(server.reports()[-1])


async def test_a_game_plays_in_a_thread(server, ann):
    thread = await server.env.bot.get_channel(server.channel.id).create_thread(
        name="duel", type=ChannelType.public_thread
    )
    await server.env.settle()
    (ann.channel,) = server.channel.threads
    await ann.command("play", game="risus-mechs", scenario="duel")
    await ann.take_default()
    assert ann.channel.id == thread.id
    assert any("**Turn 1**" in text_of(message) for message in ann.channel.history())
    assert not server.reports()


@pytest.mark.parametrize("game", game_ids())
async def test_a_character_is_built_in_private_and_saved_for_the_server(server, ann, game):
    await ann.command("character", game=game)
    for _ in range(40):
        if "The character is ready" in ann.reads:
            break
        await ann.take_default()
    (saved,) = server.hall.within(f"discord:{server.guild.id}").characters.all(game)
    assert ann.screen.attachments[0].size == len(saved.text.encode())
    assert not server.public()


@pytest.mark.parametrize("game", game_ids())
async def test_a_campaign_launches_a_game_here_and_takes_its_results_back(server, ann, game):
    await ann.command("campaign", game=game, name="The long war")
    for _ in range(20):
        if server.hall.matches(Kind.CAMPAIGN)[0].playing:
            break
        await ann.take_default()
    (campaign,) = server.hall.matches(Kind.CAMPAIGN)
    assert [campaign.playing in text_of(board) for board in server.boards()] == [False, True]

    await ann.command("referee")
    await ann.tap("End the game")
    await ann.fill({"Reason": "Rain"})
    assert server.hall.summary(campaign.playing).outcome
    assert "The long war" in text_of(server.boards()[-1])
    assert labels(ann.screen)
    assert ann.reads.count("🏁") == 0
