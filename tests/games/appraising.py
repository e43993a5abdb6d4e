"""Hold a game's solved duel to its rules."""

from random import Random

from dicehall.analysis.review.alternatives import Alternatives
from dicehall.analysis.review.moments import Moment, play_on
from dicehall.analysis.review.solving import Solving
from dicehall.engine.odds.matrix_games import equilibrium
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.hall.setup.sides import make_setup

LEFT = 90


def first_state(game, *sides):
    return game.first_state(make_setup(game.id, list(sides)), EMPTY_SHELF)


class Checked:
    """The first questions from a state, with each cell by the game's solution and by its rules."""

    def __init__(self, game, state, left=LEFT, appraisal=None):
        self.appraisal = appraisal or game.appraisal(state)
        assert self.appraisal.solvable(state)
        self._state, self.solved = state, self.appraisal.solved(state, left)
        opening = Moment.opening(state, left, frozenset())
        self.moment = play_on(game, opening, SamplingTable(Random(0)), self._stop)
        self.alternatives = Alternatives(self.appraisal, self.moment)
        self.menus = self.alternatives.of(0), self.alternatives.of(1)

    def _stop(self, moment, any_one):
        return None

    def _solving(self):
        solving = Solving(self.appraisal)
        assert solving.takes_on(self._state)
        return solving

    def by_solution(self, first, second):
        orders = self.alternatives.orders((first, second, ()))
        return self.appraisal.solved_after(self.moment.shown, orders, self.moment.left)

    def by_rules(self, first, second):
        return self._solving().onward(self.moment.answered(self.alternatives.orders((first, second, ()))))

    def best_play(self):
        (rows, columns), cell = self.menus, self._solving().cell
        return equilibrium(
            len(rows), len(columns), lambda a, b: cell(self.alternatives, (rows[a], columns[b], ()))
        )

    def some_of_each(self):
        """A pair of orders for each pair of options, with pumps drawn by lot."""
        random = Random(1)
        kinds = [{one[0].answer.option: one for one in random.sample(menu, len(menu))} for menu in self.menus]
        return [(first, second) for first in kinds[0].values() for second in kinds[1].values()]
