"""Follow one fight from turn to turn, and account for every change in its score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from dicehall.analysis.review.guessing import Guesser
from dicehall.analysis.review.judge import Cost, Estimate, Judge, Judgement
from dicehall.analysis.review.moments import Moment
from dicehall.analysis.review.rereading import Played, Reread, reread
from dicehall.analysis.review.results import Luck, Turn
from dicehall.engine.odds.appraisal import DRAWN, Appraisal
from dicehall.engine.play.match import MAX_UNATTENDED_TURNS


@dataclass
class SideAccount:
    """Each of a side's judged decisions with its turn, and a count of the others."""

    costs: list[tuple[Played, Cost]] = field(default_factory=list)
    unjudged: int = 0


class Account:
    """A fight's figures, before any words. `unread` are the titles of turns that do not fit the rules."""

    def __init__(
        self, appraisal: Appraisal[Any], first: Played, people: frozenset[str], is_copy: bool
    ) -> None:
        self.appraisal, self.first = appraisal, first
        self.turns: list[Turn] = []
        self.sides = SideAccount(), SideAccount()
        self.unread: list[str] = []
        self.guessed = False
        self._guesser, self._is_copy = Guesser(appraisal), is_copy
        self._judge, self._people = Judge(appraisal), people
        self._state, self._left = first.state, self._left_after(first)
        self.start = self._judge.chance(self._state, self._left, people)
        self.end = self.start.mean

    @property
    def sampled(self) -> bool:
        return self._judge.sampled

    def follow(self, steps: Iterable[Played], result: float) -> None:
        """To the end of the fight. If that is the end of the game, its `result` has the last word."""
        for played, last in _with_last(steps):
            over = self._add(played, result if self.appraisal.whole else DRAWN, last)
            if over and not self.appraisal.whole:
                break

    def _add(self, played: Played, result: float, last: bool) -> bool:
        appraisal = self.appraisal
        read = self._reread(played) if played.is_turn else None
        decisions = read.decisions if read else ()
        self._state, self._left = read.state if read else played.state, self._left_after(played)
        # Judging comes first, so that nothing worked out from the result can bear on it.
        judged = list(map(self._judge.judge, decisions))
        # A scene may clear a fight away in the turn that ends it.
        scores = map(appraisal.decided, (*(one.moment.shown for one in decisions), self._state))
        decided = next((score for score in scores if score is not None), None)
        if last and (appraisal.whole or decided is None):
            now = Estimate(result)
        elif decided is not None:
            now = Estimate(decided)
        else:
            now = self._judge.chance(self._state, self._left, self._people)
        losses = self._charge(0, played, judged), self._charge(1, played, judged)
        unchosen = now.mean - self.end + losses[0] - losses[1]
        guesses, outside = sum(one.guesses for one in judged), sum(one.outside for one in judged)
        luck = Luck(unchosen - guesses - outside, guesses, outside) if read else Luck(outside=unchosen)
        if played.is_turn and not read:
            self.unread.append(played.title)
        self.turns.append(Turn(played.frame, played.title, now.mean, now.error, luck, losses))
        self.end = now.mean
        return decided is not None

    def _reread(self, played: Played) -> Reread | None:
        if read := reread(self.appraisal.rules, self._state, self._left, played, self._people):
            return read
        if played.answers or not self._is_copy:
            return None
        self.guessed = True
        return self._guesser.reread(Moment.opening(self._state, self._left, self._people), played)

    def _charge(self, side: int, played: Played, judged: list[Judgement]) -> float:
        costs = [cost for one in judged if (cost := one.costs[side])]
        self.sides[side].costs += ((played, cost) for cost in costs)
        self.sides[side].unjudged += sum(one.unjudged[side] for one in judged)
        return sum((cost.counted for cost in costs), 0.0)

    def _left_after(self, played: Played) -> int:
        limit = self.appraisal.rules.turn_limit
        return MAX_UNATTENDED_TURNS if limit is None else limit - played.turns


def _with_last(steps: Iterable[Played]) -> Iterator[tuple[Played, bool]]:
    each = iter(steps)
    step = next(each, None)
    while step:
        following = next(each, None)
        yield step, following is None
        step = following
