from tests.discord.server import text_of
from tests.hall.library.test_adventures import WELL

FILE = ("well.toml", WELL.encode())


async def test_an_adventure_is_kept_suggested_and_played(server, ann):
    await ann.command("adventure", file=FILE)
    assert "The Well" in ann.reads
    assert len(await ann.suggestions("play", "scenario", "the well", game="risus")) == 1
    await ann.command("play", game="risus", scenario="The Well")
    assert "The Well" in text_of(server.boards()[0])


async def test_only_a_manager_reads_or_deletes_one(server, ann):
    await ann.command("adventure", file=FILE)
    for asked in ({}, {"delete": True}):
        await ann.command("adventure", name="The Well", **asked)
        assert "manage this server" in ann.reads
    manager = server.moderator()
    await manager.command("adventure", name="The Well")
    assert "2 passages" in manager.reads
    await manager.command("adventure", name="The Well", delete=True)
    await manager.tap("Undo")
    assert "Brought back" in manager.reads
