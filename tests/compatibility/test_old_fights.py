"""What a release stored can be shared, and played on from."""

from dicehall.hall.records.finished import is_finished_game
from dicehall.hall.records.practice import foothold, may_be_played_on, practise
from dicehall.hall.sharing.public_copy import public_copy
from dicehall.hall.sharing.results import result_of


def test_a_finished_game_of_each_kind_gives_a_result_and_a_practice_game(old):
    finished = {summary.game: summary for summary in old.matches() if is_finished_game(summary)}
    assert finished
    for summary in finished.values():
        with public_copy(old, summary.id) as copy:
            assert result_of(copy.match).ending == summary.outcome.text
        if may_be_played_on(old.chair(summary.id).snapshot()):
            start = foothold(old.chair(summary.id).copy().match, 1, nearest=True)
            made = practise(old, start, 0, "plain")
            assert made.awaited or made.outcome
