from pathlib import Path

from tests.hall.library.test_adventures import WELL


def saved(dicehall):
    return [one["name"] for one in dicehall("adventure", "list", "--json").json if not one["built_in"]]


def test_an_adventure_is_added_played_exported_deleted_and_brought_back(dicehall, hall):
    Path("well.toml").write_text(WELL, encoding="utf-16")
    dicehall("adventure", "add", "well.toml")
    dicehall("play", "--scenario", "the well", "--bots")
    assert hall.matches()[0].outcome.text == "A good ending: Water."
    dicehall("adventure", "export", "The Well", "out.toml")
    assert Path("out.toml").read_text() == WELL
    dicehall("adventure", "delete", "The Well", "--yes")
    assert saved(dicehall) == []
    dicehall("undelete", "The Well")
    assert saved(dicehall) == ["The Well"]
