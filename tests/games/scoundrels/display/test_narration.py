"""What is told of a roll, and the cues that go with it."""

from dicehall.engine.display.events import News
from dicehall.engine.display.readers import Reader
from tests.games.scoundrels.table import Sitting
from tests.games.staged import changes, cues, line, rolls


def test_beating_an_npc_is_all_good_news_for_the_party():
    table = Sitting()
    guard = table.npc("Guard", 3)
    table.roll("bo", "soldier", "4 4 4 1", against=guard)
    won, fell = line(table, "Bo beats Guard"), line(table, "out of action")
    assert rolls(won) == [("bo", 3, True)]
    assert (changes(fell), cues(fell, "out", "unit")) == ([("loss", guard, "Vitality", 1, 0)], [(guard,)])
    assert {Reader(0).read(event).news for event in (won, fell)} == {News.GOOD}


def test_a_late_ruling_rolls_no_dice_again():
    table = Sitting()
    table.roll("bo", "poet", "4 4 1")
    table.rule("rule:1", needed=3)
    ruled = line(table, "as ruled")
    assert (ruled.cues, Reader(0).read(ruled).news) == ((), News.BAD)
