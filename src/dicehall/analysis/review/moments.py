"""A point in the middle of a turn, from which the turn can be played on in any way."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, TypeVar

from dicehall.engine.dice.pools import Reading, Roll, Throw
from dicehall.engine.forms.prompts import Question
from dicehall.engine.play.rules import Rules
from dicehall.engine.play.table import Table

T = TypeVar("T")
U = TypeVar("U")
H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True)
class Moment:
    """`path` is all that the table has told the rules since `start`: what each roll and answer came to.

    With `questions`, the rules now wait for those. `left` counts this turn, and `people` are seats.
    """

    start: Any
    left: int
    people: frozenset[str]
    shown: Any
    path: tuple[Any, ...] = ()
    questions: tuple[Question[Any], ...] = ()
    made: dict[Any, tuple[Any, Any]] = field(default_factory=dict)

    @classmethod
    def opening(cls, state: Any, left: int, people: frozenset[str]) -> "Moment":
        return cls(state, left, people, state)

    def answered(self, orders: Sequence[Any]) -> "Moment":
        return replace(self, path=(*self.path, orders), questions=())


@dataclass(frozen=True)
class Reached:
    """A whole position, with the turns that are left after it."""

    state: Any
    left: int


Answering: TypeAlias = Callable[[Moment, bool], Sequence[Any] | None]
"""Gives what a moment's questions read, or None to stop there. With True, just one is to be answered."""


def play_on(rules: Rules[Any], moment: Moment, dice: Table, answering: Answering) -> Moment | Reached:
    """To the end of the turn, or to the first questions that are left unanswered."""
    try:
        return Reached(rules.turn(_Resumed(moment, dice, answering), moment.start), moment.left - 1)
    except _Unanswered as stop:
        return stop.moment


class _Unanswered(Exception):
    def __init__(self, moment: Moment) -> None:
        self.moment = moment


class _Resumed(Table):
    """Repeats a moment's path, and then adds to it."""

    def __init__(self, moment: Moment, dice: Table, answering: Answering) -> None:
        self._moment, self._dice, self._answering = moment, dice, answering
        self._path, self._place, self._shown = list(moment.path), 0, moment.start

    def _next(self, find: Callable[..., T], *arguments: Any) -> T:
        if self._place == len(self._path):
            self._path.append(find(*arguments))
        self._place += 1
        found: T = self._path[self._place - 1]
        return found

    def reading(self, roll: Roll) -> Reading:
        return self._next(self._dice.reading, roll)

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._next(self._dice.faces, roll)

    def read(self, roll: Roll, reader: Callable[[Reading], H]) -> H:
        found: H = self._next(self._dice.read, roll, reader)
        return found

    def total(self, throw: Throw) -> int:
        return self._next(self._dice.total, throw)

    def reaches(self, throw: Throw, target: int) -> bool:
        return self._next(self._dice.reaches, throw, target)

    def compare(self, first: Throw, second: Throw) -> int:
        return self._next(self._dice.compare, first, second)

    def sum_of(self, rule: Callable[[Table, H], int], parts: Iterable[H]) -> int:
        return self._next(self._dice.sum_of, rule, parts)

    def run_chance(self, rule: Callable[..., H], *arguments: Hashable) -> H:
        found: H = self._next(self._dice.run_chance, rule, *arguments)
        return found

    def ask(self, question: Question[T]) -> T:
        return self.ask_sealed([question])[0]

    def ask_sealed(self, questions: Sequence[Question[T]]) -> list[T]:
        return list(self._next(self._put, questions, False)) if questions else []

    def ask_any(self, questions: Sequence[Question[T]]) -> T:
        order: T = self._next(self._put, questions, True)[0]
        return order

    def _put(self, questions: Sequence[Question[Any]], any_one: bool) -> Sequence[Any]:
        was = self._moment
        now = Moment(was.start, was.left, was.people, self._shown, tuple(self._path), (*questions,), was.made)
        orders = self._answering(now, any_one)
        if orders is None:
            raise _Unanswered(now)
        return orders

    def once(self, make: Callable[[Table, U], T], state: U) -> T:
        last = self._moment.made.get(make)
        if last is None or (last[0] is not state and last[0] != state):
            last = self._moment.made[make] = state, make(self, state)
        questions: T = last[1]
        return questions

    def is_person(self, seat: str) -> bool:
        return seat in self._moment.people

    def show(self, state: Any) -> None:
        self._shown = state
