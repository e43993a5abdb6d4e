"""Scores from fights that are played out. One seed gives the same dice whatever the orders were."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from dicehall.analysis.review.alternatives import pick
from dicehall.analysis.review.moments import Moment, Reached, play_on
from dicehall.engine.dice.pools import Roll
from dicehall.engine.odds.appraisal import DRAWN, Appraisal, Trial
from dicehall.engine.odds.sampling import SamplingTable

_TURN_WORK, _ROLL_WORK, _QUESTION_WORK = 100, 70, 40
_NEAR_THE_LIMIT = 20


def horizon(left: int) -> int:
    """The turns left, in tens while the limit is far, so that a position that recurs is sampled once."""
    return left if left <= _NEAR_THE_LIMIT else round(left, -1)


def from_state(appraisal: Appraisal[Any], opening: Moment, seed: int, size: int) -> Trial:
    own = appraisal.sampled(opening.start, horizon(opening.left), seed, size)
    return own or _played_out(appraisal, opening, seed, size)


def after(appraisal: Appraisal[Any], moment: Moment, orders: Sequence[Any], seed: int, size: int) -> Trial:
    own = appraisal.sampled_after(moment.shown, orders, horizon(moment.left), seed, size)
    return own or _played_out(appraisal, moment.answered(orders), seed, size)


def _played_out(appraisal: Appraisal[Any], moment: Moment, seed: int, size: int) -> Trial:
    trials = [_Playout(appraisal, seed << 20 | number).finish(moment) for number in range(size)]
    return Trial(sum(trial.score for trial in trials) / size, sum(trial.work for trial in trials))


class _Playout(SamplingTable):
    """Real turns with the usual orders, until the game can take over. Dice go by who rolls them and why."""

    def __init__(self, appraisal: Appraisal[Any], seed: int) -> None:
        self._dice = Random(seed)
        super().__init__(self._dice)
        self._appraisal, self._seed, self._whims = appraisal, seed, Random(seed)
        self._repeats: Counter[str] = Counter()
        self._work = 0

    def faces(self, roll: Roll) -> tuple[int, ...]:
        like = f"{roll.by.id}/{roll.purpose}/{roll.mount}"
        self._repeats[like] += 1
        self._dice.seed(f"{self._seed}/{like}/{self._repeats[like]}")
        self._work += _ROLL_WORK
        return super().faces(roll)

    def finish(self, moment: Moment) -> Trial:
        appraisal = self._appraisal
        while True:
            end = play_on(appraisal.rules, moment, self, self._usual)
            self._work += _TURN_WORK
            state, left = (end.state, end.left) if isinstance(end, Reached) else (end.shown, 0)
            if (score := appraisal.decided(state)) is not None or left <= 0:
                return Trial(DRAWN if score is None else score, self._work)
            if rest := appraisal.sampled(state, horizon(left), self._seed, 1):
                return Trial(rest.score, rest.work + self._work)
            moment = Moment.opening(state, left, frozenset())

    def _usual(self, moment: Moment, any_one: bool) -> list[Any] | None:
        questions = moment.questions
        if any_one:
            questions = tuple(question for question in questions if question.awaited)[:1] or questions[:1]
        self._work += _QUESTION_WORK * len(questions)
        usual = self._appraisal.usual
        return [pick(q, usual(moment.shown, q, self._whims)).order for q in questions] or None
