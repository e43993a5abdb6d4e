from dicehall.hall.campaigns.autoplay import autoplay
from dicehall.hall.summary import Kind
from tests.discord.server import text_of
from tests.hall.campaigns.careers import GAME


async def test_a_career_is_begun_read_shared_and_begun_again(server, ann):
    hall = server.hall
    await ann.command("career", game=GAME, name="Ironsides")
    assert "to win" in ann.reads and "to spend" in ann.reads
    (career,) = hall.matches(Kind.CAMPAIGN)
    list(autoplay(hall, career.id, 100, "plain"))
    ending = hall.chair(career.id).career().story.ending
    await ann.command("careers")
    assert "Ironsides" in ann.reads
    await ann.command("logbook")
    assert ending.title.split()[0] in ann.reads and "Kill board" in ann.reads
    await ann.tap("The last fight")
    await ann.tap("Check the dice")
    assert "✅" in ann.reads
    await ann.command("logbook")
    await ann.tap("Share")
    posted = next(one for one in server.public()[::-1] if one.attachments)
    assert posted.attachments[0].filename == "ironsides.png" and "/watch/career/" in text_of(posted)
    await ann.command("logbook")
    await ann.tap("Begin another")
    assert len(hall.matches(Kind.CAMPAIGN)) == 2 and "to win" in ann.reads


async def test_a_name_full_of_markup_stays_text_in_the_logbook_and_on_the_roll(server, ann):
    await ann.command("career", game=GAME, name="__Iron__ ||sides||")
    for command in ("logbook", "careers"):
        await ann.command(command)
        assert r"\_\_Iron\_\_" in ann.reads and "||sides||" not in ann.reads
