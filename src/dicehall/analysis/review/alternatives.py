"""The orders that each side could have given at a moment."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from dicehall.analysis.review.moments import Moment
from dicehall.engine.forms.prompts import Answer, Question, checked
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.errors import BadInput


@dataclass(frozen=True)
class Pick:
    """A checked answer and the `order` that it reads as. Equal answers have one `key`."""

    key: tuple[Any, ...]
    answer: Answer = field(compare=False)
    order: Any = field(compare=False)


Orders: TypeAlias = tuple[Pick, ...]
"""A pick for each of one side's questions."""

Cell: TypeAlias = tuple[Orders, Orders, Orders]
"""The first side's orders, the second's, and the answers of whoever has no side."""

NEUTRAL = 2


def pick(question: Question[Any], answer: Answer) -> Pick:
    whole = checked(question.options, answer.option, answer.values)
    return Pick((whole.option, *whole.values.items()), whole, question.read(whole))


class Alternatives:
    """They depend on the moment alone, and never on what anybody went on to answer."""

    def __init__(self, appraisal: Appraisal[Any], moment: Moment) -> None:
        self._appraisal, self.moment = appraisal, moment
        sides = (appraisal.side(moment.shown, question) for question in moment.questions)
        self._parties = [NEUTRAL if side is None else side for side in sides]
        self.questions = self._shared_out(moment.questions)
        usual = (pick(q, appraisal.usual(moment.shown, q, Random(0))) for q in moment.questions)
        self.usual: Cell = self._shared_out(list(usual))

    def _shared_out(self, each: Sequence[Any]) -> tuple[Any, Any, Any]:
        paired = list(zip(self._parties, each, strict=True))
        first, second, neutral = (tuple(one for its, one in paired if its == party) for party in range(3))
        return first, second, neutral

    def given(self, answers: Sequence[Answer]) -> Cell:
        return self._shared_out(list(map(pick, self.moment.questions, answers)))

    def orders(self, cell: Cell) -> list[Any]:
        """As the rules take them."""
        picks = [iter(orders) for orders in cell]
        return [next(picks[party]).order for party in self._parties]

    def of(self, side: int) -> list[Orders]:
        """The usual orders, and then each candidate, given to every unit of the side that can take it."""
        offers = [{one: one for one in self._picks(question)} for question in self.questions[side]]
        kinds = dict.fromkeys(one for offer in offers for one in offer)
        alike = (
            tuple(offer.get(kind, usual) for offer, usual in zip(offers, self.usual[side], strict=True))
            for kind in kinds
        )
        return list(dict.fromkeys((self.usual[side], *alike)))

    def mended(self, side: int, given: Orders) -> Iterable[Orders]:
        """The orders that were given, with one unit's at a time put back to the usual."""
        for place, usual in enumerate(self.usual[side]):
            if usual != given[place]:
                yield (*given[:place], usual, *given[place + 1 :])

    def _picks(self, question: Question[Any]) -> Iterator[Pick]:
        for answer in () if question.forced else self._appraisal.candidates(self.moment.shown, question):
            with suppress(BadInput):
                yield pick(question, answer)
