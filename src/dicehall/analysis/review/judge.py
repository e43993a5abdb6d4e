"""Weigh positions and orders: exactly where that can be done, and otherwise by sampling.

Sampled orders are chosen on one set of dice and then measured on others, since the best of many noisy
figures flatters itself. The work allowed depends only on what has gone before, so no later roll can
change a verdict.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from dicehall.analysis.review import sampling
from dicehall.analysis.review.alternatives import NEUTRAL, Alternatives, Cell, Orders
from dicehall.analysis.review.moments import Moment
from dicehall.analysis.review.rereading import Decision
from dicehall.analysis.review.solving import Solving
from dicehall.engine.odds.appraisal import DRAWN, Appraisal, Trial
from dicehall.engine.odds.exact import TooLarge
from dicehall.engine.odds.matrix_games import Mix, equilibrium, first_best

_PILOT_SEED, _CHOOSING_SEED, _MEASURING_SEEDS = 0, 1, range(2, 10)
_STUDENT = 2.365  # for a margin of 95% from eight batches
_CLEAR = 1.5  # margins, which make 99%
_PILOT_SIZE = 3
_CELLS_MEASURED = 4
_FEWEST_TO_CHOOSE = 5
_FEWEST_TO_TRUST = 12
_FEWEST_TO_JUDGE = 24
_ROUNDS = 4
_FULL_WORK = 12
"""So many samplings of each kind get all their work. Later ones get less, in proportion."""

_ROUNDING = 1e-7


class Estimate(NamedTuple):
    mean: float
    error: float = 0.0

    @classmethod
    def of(cls, batches: Sequence[float]) -> "Estimate":
        spread = stdev(batches) if len(batches) > 1 else 0.0
        return cls(fmean(batches), _STUDENT * spread / sqrt(len(batches)))

    @property
    def is_clear(self) -> bool:
        """Whether it stands so far from 0 that one of a fight's many figures would seldom do so by chance."""
        return abs(self.mean) > _CLEAR * self.error


@dataclass(frozen=True)
class Cost:
    """What a side's orders gave away. It is `thorough` if every candidate was tried."""

    measured: Estimate
    alternatives: Alternatives
    given: Orders
    better: Orders
    thorough: bool

    @property
    def counted(self) -> float:
        """Nothing, if it is lost in the noise. Counting all that is positive would blame sound orders."""
        mean, error = self.measured
        return mean if mean > max(error / 2, _ROUNDING) else 0.0


@dataclass(frozen=True)
class Judgement:
    """A side has no cost if it had no choice, or is `unjudged`. The other figures are the first side's."""

    costs: tuple[Cost | None, Cost | None] = (None, None)
    unjudged: tuple[bool, bool] = (False, False)
    guesses: float = 0.0
    outside: float = 0.0


@dataclass(frozen=True)
class _Scales:
    """How one moment's cells are weighed: `rough` to choose, `fine` to measure, and `most` orders a side.

    They are `shaky` if `rough` has so few samples that a best mix found with it may be an accident.
    """

    rough: Callable[[Cell], float]
    fine: Callable[[Cell], Sequence[float]]
    most: int
    rounds: int
    shaky: bool = False


class Judge:
    def __init__(self, appraisal: Appraisal[Any]) -> None:
        self._appraisal = appraisal
        self._solving = Solving(appraisal)
        self._positions: dict[Hashable, Estimate] = {}
        self._moments: dict[Hashable, _Scales | None] = {}

    @property
    def sampled(self) -> bool:
        return bool(self._positions or self._moments)

    def chance(self, state: Any, left: int, people: frozenset[str]) -> Estimate:
        """The score to be expected from between two turns."""
        if (score := self._appraisal.decided(state)) is not None or left <= 0:
            return Estimate(DRAWN if score is None else score)
        if self._solving.takes_on(state):
            try:
                return Estimate(self._solving.position(state, left, people))
            except TooLarge:
                self._solving.give_up()
        if (key := (self._appraisal.essence(state), sampling.horizon(left))) not in self._positions:
            self._positions[key] = self._sampled_chance(Moment.opening(state, left, frozenset()))
        return self._positions[key]

    def _sampled_chance(self, opening: Moment) -> Estimate:
        appraisal, done = self._appraisal, len(self._positions)
        work = self._work(done) / 4 if done else 2 * appraisal.work
        each = sampling.from_state(appraisal, opening, _PILOT_SEED, 1).work
        size = max(1, int(work / each / len(_MEASURING_SEEDS)))
        return Estimate.of([sampling.from_state(appraisal, opening, n, size).score for n in _MEASURING_SEEDS])

    def _work(self, done: int) -> float:
        return self._appraisal.work * min(1, _FULL_WORK / (done + 1))

    def judge(self, decision: Decision) -> Judgement:
        moment = decision.moment
        if all(q.forced for q in moment.questions) or self._appraisal.decided(moment.shown) is not None:
            return Judgement()
        alternatives = Alternatives(self._appraisal, moment)
        given, menus = alternatives.given(decision.answers), (alternatives.of(0), alternatives.of(1))
        open_to = [len(menus[side]) > 1 or given[side] != menus[side][0] for side in (0, 1)]
        if given == alternatives.usual and not any(open_to):
            return Judgement()
        if self._solving.takes_on(moment.start):
            exact = cache(lambda cell: self._solving.cell(alternatives, cell))
            try:
                return self._weigh(
                    alternatives, menus, given, _Scales(exact, lambda c: (exact(c),), 999, 100)
                )
            except TooLarge:
                self._solving.give_up()
        if scales := self._sampled_scales(alternatives, menus):
            return self._weigh(alternatives, menus, given, scales)
        return Judgement(unjudged=(open_to[0], open_to[1]))

    def _sampled_scales(self, alternatives: Alternatives, menus: Sequence[list[Orders]]) -> _Scales | None:
        """None if the work allowed is too little to tell anything."""
        appraisal, moment = self._appraisal, alternatives.moment
        asked = tuple((question.kind, question.unit) for question in moment.questions)
        key: Hashable = (appraisal.essence(moment.shown), sampling.horizon(moment.left), asked)
        if moment.path and not appraisal.shows_all:
            key = len(self._moments)
        if key in self._moments:
            return self._moments[key]

        def sample(cell: Cell, seed: int, size: int) -> Trial:
            return sampling.after(appraisal, moment, alternatives.orders(cell), seed, size)

        each = sample(alternatives.usual, _PILOT_SEED, _PILOT_SIZE).work / _PILOT_SIZE
        half = self._work(len(self._moments)) / each / 2
        most = max(2, int(half / _FEWEST_TO_CHOOSE / 3))
        rough = max(2, int(half / (1.5 * sum(min(len(menu), most) for menu in menus))))
        fine = max(1, int(half / _CELLS_MEASURED / len(_MEASURING_SEEDS)))
        scales = _Scales(
            cache(lambda cell: sample(cell, _CHOOSING_SEED, rough).score),
            cache(lambda cell: [sample(cell, seed, fine).score for seed in _MEASURING_SEEDS]),
            most,
            _ROUNDS,
            rough < _FEWEST_TO_TRUST,
        )
        self._moments[key] = scales if 2 * half >= _FEWEST_TO_JUDGE else None
        return self._moments[key]

    def _weigh(
        self, alternatives: Alternatives, menus: Sequence[list[Orders]], given: Cell, scales: _Scales
    ) -> Judgement:
        rows, columns = (menu[: scales.most] for menu in menus)
        neutral = alternatives.usual[NEUTRAL]
        mixes = equilibrium(
            len(rows), len(columns), lambda a, b: scales.rough((rows[a], columns[b], neutral)), scales.rounds
        ).mixes
        best_play = _played(rows, mixes[0]), _played(columns, mixes[1])
        costs: list[Cost | None] = [None, None]
        unjudged = [False, False]
        for side, menu in enumerate(menus):
            if len(menu) > 1 or given[side] != menu[0]:
                unjudged[side] = self._in_the_dark(alternatives, side)
                if not unjudged[side]:
                    costs[side] = _fair_cost(
                        alternatives, side, menu, given[side], best_play[1 - side], scales
                    )
        met, outside, guesses = (given[0], given[1], neutral), 0.0, 0.0
        if given[NEUTRAL] != neutral:
            outside = fmean(scales.fine(given)) - fmean(scales.fine(met))
        if given[0] and given[1] and not scales.shaky:
            # What they came to together, less what each was worth against the other side's best mix.
            ours, theirs = ([(given[s], 1.0), *((one, -p) for one, p in best_play[s])] for s in (0, 1))
            pairs = [((a, b, neutral), p * q) for a, p in ours for b, q in theirs]
            meeting = Estimate.of(_weighted(scales, pairs))
            guesses = meeting.mean if meeting.is_clear else 0.0
        return Judgement((costs[0], costs[1]), (unjudged[0], unjudged[1]), guesses, outside)

    def _in_the_dark(self, alternatives: Alternatives, side: int) -> bool:
        """Whether something that matters was hidden from the side, so that the truth is no fair measure."""
        appraisal, shown = self._appraisal, alternatives.moment.shown
        sights = (
            appraisal.rules.seen_by(shown, seat) for seat in {q.seat for q in alternatives.questions[side]}
        )
        return any(appraisal.essence(sight) != appraisal.essence(shown) for sight in sights)


def _played(menu: Sequence[Orders], mix: Mix) -> list[tuple[Orders, float]]:
    return [(menu[place], share) for place, share in mix.items()]


def _weighted(scales: _Scales, cells: Sequence[tuple[Cell, float]]) -> list[float]:
    """For each batch, the sum of these cells' scores by their weights."""
    weighted = ([weight * score for score in scales.fine(cell)] for cell, weight in cells)
    return list(map(sum, zip(*weighted, strict=True)))


def _fair_cost(
    alternatives: Alternatives,
    side: int,
    menu: list[Orders],
    given: Orders,
    enemy: Sequence[tuple[Orders, float]],
    scales: _Scales,
) -> Cost:
    """If the enemy's best mix is in doubt, orders cost no more than they would against its usual ones."""
    cost, usual = _cost(alternatives, side, menu, given, enemy, scales), [(alternatives.usual[1 - side], 1.0)]
    if not (scales.shaky and cost.counted):
        return cost
    return min(cost, _cost(alternatives, side, menu, given, usual, scales), key=lambda one: one.counted)


def _cost(
    alternatives: Alternatives,
    side: int,
    menu: list[Orders],
    given: Orders,
    enemy: Sequence[tuple[Orders, float]],
    scales: _Scales,
) -> Cost:
    """Against the enemy's best mix of orders. Those that the enemy gave have no part in it."""
    sign, neutral = 1 - 2 * side, alternatives.usual[NEUTRAL]

    def cells(ours: Orders) -> list[tuple[Cell, float]]:
        return [((b, ours, neutral) if side else (ours, b, neutral), sign * share) for b, share in enemy]

    mended = list(alternatives.mended(side, given))[: scales.most // 2]
    rivals = list(dict.fromkeys((given, *menu[: scales.most], *mended)))
    better = rivals[first_best([sum(p * scales.rough(cell) for cell, p in cells(one)) for one in rivals])]
    forgone = [*cells(better), *((cell, -share) for cell, share in cells(given))]
    gaps = [0.0] if better == given else _weighted(scales, forgone)
    return Cost(Estimate.of(gaps), alternatives, given, better, len(given) == 1 and len(menu) <= scales.most)
