"""Scores with best play on both sides, down every branch of the dice."""

from collections.abc import Hashable
from functools import cache
from typing import Any

from dicehall.analysis.review.alternatives import NEUTRAL, Alternatives, Cell
from dicehall.analysis.review.moments import Moment, Reached, play_on
from dicehall.engine.odds.appraisal import DRAWN, Appraisal
from dicehall.engine.odds.exact import Enumerator, TooLarge
from dicehall.engine.odds.matrix_games import equilibrium
from dicehall.engine.play.table import Table

_MOST_RUNS = 60_000
_TURNS_AT_A_TIME, _TURNS_IN_ALL = 8_000, 16_000
_DEEPEST = 40


class Solving:
    """Where the game has no answer of its own, it runs the rules. It raises `TooLarge` past its limits."""

    def __init__(self, appraisal: Appraisal[Any]) -> None:
        self._appraisal = appraisal
        self._enumerator = Enumerator()
        self._known: dict[Hashable, float] = {}
        self._turns_run = self._most_turns = self._depth = 0

    def takes_on(self, state: Any) -> bool:
        """Whether to try from this state. If so, its limits start afresh."""
        self._enumerator.runs_left, self._depth = _MOST_RUNS, 0
        self._most_turns = min(self._turns_run + _TURNS_AT_A_TIME, _TURNS_IN_ALL)
        return self._turns_run < _TURNS_IN_ALL and self._appraisal.solvable(state)

    def give_up(self) -> None:
        """An attempt that failed counts in full, so that few are made."""
        self._turns_run = self._most_turns

    def position(self, state: Any, left: int, people: frozenset[str]) -> float:
        appraisal = self._appraisal
        if (score := appraisal.decided(state)) is not None:
            return score
        if left <= 0:
            return DRAWN
        if (score := appraisal.solved(state, left)) is not None:
            return score
        if (key := (appraisal.essence(state), left)) not in self._known:
            self._known[key] = self.onward(Moment.opening(state, left, people))
        return self._known[key]

    def cell(self, alternatives: Alternatives, cell: Cell) -> float:
        moment, orders = alternatives.moment, alternatives.orders(cell)
        score = self._appraisal.solved_after(moment.shown, orders, moment.left)
        return self.onward(moment.answered(orders)) if score is None else score

    def onward(self, moment: Moment) -> float:
        """By the rules themselves, as far as the next choice or the end of the turn."""
        ends: list[Moment | Reached] = []

        def branch(dice: Table) -> int:
            self._turns_run += 1
            if self._turns_run > self._most_turns or self._depth > _DEEPEST:
                raise TooLarge("That is too large to work out exactly.")
            ends.append(play_on(self._appraisal.rules, moment, dice, self._without_choice))
            return len(ends) - 1

        self._depth += 1
        chances = self._enumerator.outcomes(branch)
        score = sum(chance * self._worth(ends[place], moment) for place, chance in chances.items())
        self._depth -= 1
        return score

    def _without_choice(self, moment: Moment, any_one: bool) -> list[Any] | None:
        if any(not q.forced and self._appraisal.side(moment.shown, q) is not None for q in moment.questions):
            return None
        return [question.read(question.default_answer()) for question in moment.questions]

    def _worth(self, end: Moment | Reached, since: Moment) -> float:
        if isinstance(end, Reached):
            return self.position(end.state, end.left, since.people)
        if self._appraisal.rules.scene:
            # Whatever waits on a seat in a scene is in its state, so what is shown is a whole position.
            return self.position(end.shown, end.left - 1, since.people)
        alternatives = Alternatives(self._appraisal, end)
        rows, columns, neutral = alternatives.of(0), alternatives.of(1), alternatives.usual[NEUTRAL]
        cell = cache(lambda row, column: self.cell(alternatives, (rows[row], columns[column], neutral)))
        return equilibrium(len(rows), len(columns), cell).score
