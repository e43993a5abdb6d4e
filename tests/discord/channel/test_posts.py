import re

import pytest

from dicehall.engine.play.seats import REFEREE
from tests.discord.server import text_of


@pytest.fixture
async def ref(server, ann, bo):
    """The referee of a duel in which Ann plays the Hatchetman, and Bo the Hunchback."""
    referee = server.person("Ref")
    await referee.command("play", game="risus-mechs", scenario="duel", players="REFEREED")
    for person in (ann, bo):
        await person.command("join")
    return referee


def posts(server, seat=REFEREE):
    """As from the browser."""
    return server.hall.chair(server.match().id, seat).posts


def channel(server):
    return [(message.id, text_of(message), message.edited_at) for message in server.public()]


def direct(person):
    return [message.content for message in person.actor.user.dm_channel.history()]


async def test_a_post_keeps_its_formatting_and_shows_its_dice_apart(server, ref, ann):
    await ann.command("say", text="**Charge!** [[2d6]]")
    head, words, dice = text_of(server.reports()[-1]).splitlines()
    assert (head, words) == ("💬 **Ann**", "> **Charge!** \\[\\[2d6\\]\\]")
    first, second, total = map(int, re.fullmatch(r"🎲 Ann: .*2d6 `(\d) (\d)` = \*\*(\d+)\*\*", dice).groups())
    assert first + second == total


async def test_the_longest_post_says_that_it_goes_on_and_can_be_read_to_its_end(server, ref, ann):
    words = [f"w{number:04}" for number in range(3300)]
    posts(server).write("\n\n".join(" ".join(words[n : n + 330]) for n in range(0, 3300, 330)))
    await server.poll()
    assert text_of(server.reports()[-1]).endswith("This post goes on. Tap Read it all.")
    await ann.tap("Read it all", on=server.reports()[-1])
    pages = [ann.reads]
    while onward := [label for label in ann.offered if label.endswith("▸")]:
        await ann.tap(onward[0])
        pages.append(ann.reads)
    assert re.findall(r"w\d{4}", " ".join(pages)) == words


async def test_no_line_of_a_post_passes_for_dicehalls_own_or_pings(server, ref, ann, bo):
    forged = "🎲 Ann: Roll 2d6 `6 6` = **12**"
    lines = (
        forged,
        "",
        "-# small",
        f"\u2028{forged}",
        "```",
        f"<@{bo.id}> @everyone",
        "```",
        "x " * 1500 + forged,
    )
    posts(server, "first").write("\n".join(("[a](https://e.test)", *lines, "`<@1>`")))
    await server.poll()
    message = server.reports()[-1]
    body = text_of(message).splitlines()[1:]
    assert all(line.startswith("> ") for line in body)
    assert not re.search(r"(?<!\\)<@|@everyone|://|```|^> -#", "\n".join(body), re.MULTILINE)
    assert not server.pinged(message)


async def test_the_channel_learns_nothing_of_private_posts_and_their_hearer_is_told(server, ref, ann, bo):
    before = channel(server)
    await ref.command("whisper", text="The bridge is mined.", seat="second")
    await ref.command("say", text="[private=Bo]Roll [[d20]][/private]")
    thread = posts(server).open_thread("Cellar", ["second"])
    posts(server).write("Rats.", thread=thread.id)
    await server.poll()
    assert channel(server) == before
    assert (len(direct(bo)), direct(ann), direct(ref)) == (3, [], [])
    assert not re.search("mined|Rats|Cellar", " ".join(direct(bo)))
    await bo.command("move")
    assert re.search("mined.*🎲.*in Cellar, read only by.*Rats", bo.reads, re.DOTALL)
    for command in ("move", "log"):
        await ann.command(command)
        assert not re.search("mined|d20|Rats|Cellar", ann.reads)


async def test_a_partly_private_post_is_public_in_the_channel_and_whole_for_its_reader(server, ref, ann, bo):
    await ref.command("say", text="Fog rolls in. [private=Bo]You see a light.[/private]")
    assert "Private to Hunchback and Referee" in ref.reads
    report = server.reports()[-1]
    assert text_of(report) == "📖 **Ref**\n> Fog rolls in."
    await bo.command("move")
    assert ("You see a light." in bo.reads, "Fog" in bo.reads) == (True, False)
    for person, reads in ((bo, True), (ann, False)):
        await person.tap("Dice", on=report)
        assert ("a light" in person.reads) is reads


async def test_a_misspelt_private_block_is_refused(server, ref):
    before = channel(server)
    await ref.command("say", text="Fog. [privte=Bo]A light.[/private]")
    assert "Nothing was posted" in ref.reads
    assert channel(server) == before


async def test_an_edit_and_a_deletion_reach_the_message_even_after_a_restart(server, ref):
    post = posts(server).write("Teh gate [[d6]]")
    await server.poll()
    shown = server.reports()[-1]
    dice = text_of(shown).splitlines()[-1]
    posts(server).edit(post.id, "The gate [[d6]]")
    await server.restart()
    await server.poll()
    assert text_of(server.reports()[-1]) == f"📖 **Ref** · edited\n> The gate \\[\\[d6\\]\\]\n{dice}"
    posts(server).delete(post.id)
    await server.poll()
    assert text_of(server.reports()[-1]) == f"📖 **Ref**\n*(This post was deleted.)*\n{dice}"
    assert server.reports()[-1].id == shown.id


async def test_a_flood_of_posts_is_summed_up_with_a_way_to_read_it(server, ref, ann):
    for number in range(40):
        posts(server).write(f"Post {number}.")
    await server.poll()
    texts = [text_of(message) for message in server.reports()]
    (gap,) = [message for message in server.reports() if "Time passes" in text_of(message)]
    await ann.tap("Dice", on=gap)
    assert sorted(map(int, re.findall(r"Post (\d+)", " ".join((*texts, ann.reads))))) == [*range(40)]
