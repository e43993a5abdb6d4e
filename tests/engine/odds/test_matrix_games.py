import numpy as np
import pytest

from dicehall.engine.odds.matrix_games import AtOnce, Countdown, Moves, equilibrium, in_turn


def solved(matrix):
    return equilibrium(len(matrix), len(matrix[0]), lambda row, column: matrix[row][column])


def test_rock_paper_scissors_is_played_evenly():
    found = solved([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]])
    assert found.score == pytest.approx(0.5)
    assert found.mixes == (pytest.approx(dict.fromkeys(range(3), 1 / 3)),) * 2


def test_of_equal_moves_the_earlier_is_taken():
    assert solved([[0.2, 0.2], [0.6, 0.6], [0.6, 0.6]]).mixes == ({1: 1.0}, {0: 1.0})


@pytest.mark.parametrize("seed", range(20))
def test_neither_side_can_better_the_score(seed):
    """Cells in quarters make many ties, which is what trips a simplex."""
    matrix = np.random.default_rng(seed).integers(0, 5, (7, 9)) / 4
    score, (first, second) = solved(matrix)
    assert min(sum(p * matrix[row] for row, p in first.items())) == pytest.approx(score)
    assert max(sum(p * matrix[:, column] for column, p in second.items())) == pytest.approx(score)


def test_each_pair_of_conditions_is_a_game_of_its_own():
    # One move, then two. The formula for two by two is (ad - bc) / (a + d - b - c).
    cells, moves = np.array([[0.3, 0.9, 0.4], [0.1, 0.8, 0.2], [0.7, 0.4, 0.6]]), Moves([1, 2])
    at_once = AtOnce(moves, moves)
    assert at_once(cells) == pytest.approx(np.array([[0.3, 0.4], [0.7, 0.5]]))
    cells[1, 1] = 1.0
    assert at_once(cells)[1, 1] == pytest.approx(0.52)
    assert [in_turn(cells, moves, moves, leader)[1, 1] for leader in (0, 1)] == [0.4, 0.6]


def test_a_countdown_gives_the_score_for_the_turns_that_are_left():
    scores = Countdown(np.array([0.5]), lambda later: 0.5 + later / 2)
    assert [scores[left][0] for left in (2, 0, 500)] == pytest.approx([0.875, 0.5, 1.0])
