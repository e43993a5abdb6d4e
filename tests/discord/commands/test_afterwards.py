from tests.discord.server import text_of
from tests.discord.test_whole_games import play_out


async def test_a_finished_game_is_reviewed_and_shared(server, ann):
    await ann.command("play", game="risus-mechs", first="Hatchetman", second="Hunchback")
    orders = ann.screen
    for command, why in (("review", "not over"), ("share", "still being played")):
        await ann.command(command)
        assert why in ann.reads
    ann.screen = orders
    await play_out(server, ann)
    last = server.reports()[-1]

    await ann.tap("Review", on=last)
    assert ann.screen.ephemeral and "at the start" in ann.reads and "luck" in ann.reads
    await ann.command("share")
    posted = server.public()[-1]
    assert posted.attachments[0].filename == "hatchetman-against-hunchback.png"
    assert "/watch/" in text_of(posted)
    await ann.command("share", take_back=True)
    assert "now shows nothing" in ann.reads
    await ann.tap("Share", on=last)
    again = server.public()[-1]
    assert again.attachments and text_of(again) != text_of(posted)
