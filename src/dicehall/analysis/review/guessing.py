"""Work out a turn's orders from its dice and its result, for a copy that does not hold them."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from dicehall.analysis.review.alternatives import Pick, pick
from dicehall.analysis.review.moments import Moment, Reached, play_on
from dicehall.analysis.review.rereading import Decision, Played, Reread, StoredDice
from dicehall.engine.forms.prompts import Question
from dicehall.engine.odds.appraisal import Appraisal, every_answer
from dicehall.engine.play.live import Misfit
from dicehall.errors import BadInput

_TRIES_A_TURN, _TRIES_IN_ALL = 1_000, 8_000

_Slot = tuple[str, str, str]
_Guess = frozenset[tuple[_Slot, int]]
"""For each question that does not take its usual answer, the place of the one that it takes."""


class Guesser:
    """It changes one answer at a time, following whichever guess accounts for the most rolls."""

    def __init__(self, appraisal: Appraisal[Any]) -> None:
        self._appraisal, self._tries = appraisal, _TRIES_IN_ALL
        self._offers: dict[tuple[_Slot, int], list[Pick]] = {}

    def reread(self, opening: Moment, played: Played) -> Reread | None:
        """The plainest orders that fit, or None if it finds none."""
        self._offers = {}
        waiting: list[tuple[int, int, int, _Guess]] = [(0, 0, 0, frozenset())]
        seen, numbers = {waiting[0][-1]}, count(1)
        for _ in range(_TRIES_A_TURN):
            if not waiting or self._tries <= 0:
                break
            self._tries -= 1
            guess = heapq.heappop(waiting)[-1]
            found, unused, sizes = self._try(opening, played, dict(guess))
            if found:
                return found
            for slot, size in sizes.items():
                rest = frozenset(pair for pair in guess if pair[0] != slot)
                for other in (rest | {(slot, place)} for place in range(1, size)):
                    if other not in seen:
                        seen.add(other)
                        heapq.heappush(waiting, (unused, len(other), next(numbers), other))
        return None

    def _try(
        self, opening: Moment, played: Played, guess: dict[_Slot, int]
    ) -> tuple[Reread | None, int, dict[_Slot, int]]:
        """Also how many rolls it left unused, and how many answers each question that it met has."""
        appraisal, dice = self._appraisal, StoredDice(played.rolls)
        decisions: list[Decision] = []
        sizes: dict[_Slot, int] = {}

        def answering(moment: Moment, any_one: bool) -> list[Any]:
            questions = moment.questions
            if any_one and not (questions := tuple(q for q in questions if q.awaited)[:1]):
                raise Misfit
            picks = []
            for question in questions:
                slot, offer = (question.seat, question.kind, question.unit), self._offer(moment, question)
                sizes[slot] = len(offer)
                picks.append(offer[min(guess.get(slot, 0), len(offer) - 1)])
            decisions.append(
                Decision(replace(moment, questions=questions), tuple(one.answer for one in picks))
            )
            return [question.read(one.answer) for question, one in zip(questions, picks, strict=True)]

        with suppress(Misfit, BadInput):
            end = play_on(appraisal.rules, opening, dice, answering)
            assert isinstance(end, Reached)
            ends = [
                (appraisal.decided(state), appraisal.essence(state)) for state in (end.state, played.state)
            ]
            if not dice.unused and ends[0] == ends[1]:
                return Reread(tuple(decisions), played.state), 0, sizes
        return None, dice.unused, sizes

    def _offer(self, moment: Moment, question: Question[Any]) -> list[Pick]:
        key = (question.seat, question.kind, question.unit), hash(question.options)
        if key not in self._offers:
            self._offers[key] = list(dict.fromkeys(self._picks(moment, question)))
        return self._offers[key]

    def _picks(self, moment: Moment, question: Question[Any]) -> Iterator[Pick]:
        appraisal, shown = self._appraisal, moment.shown
        usual = appraisal.usual(shown, question, Random(0))
        for answer in (usual, *appraisal.candidates(shown, question), *every_answer(question)):
            with suppress(BadInput):
                yield pick(question, answer)
