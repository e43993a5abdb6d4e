"""What a game tells a review about a fight. The defaults need nothing but its rules."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from math import prod
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from dicehall.engine.forms.fields import Field, FieldKind, Value, Values
from dicehall.engine.forms.prompts import Answer, Question
from dicehall.engine.play.bots import consult
from dicehall.engine.play.rules import Result, Rules
from dicehall.engine.play.seats import SPECTATOR, side_of

S = TypeVar("S")

SCORES = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}
DRAWN = SCORES[Result.DRAW]

DUEL_WORK, BATTLE_WORK = 100_000, 600_000
"""For sampling one decision. Work is counted and never timed, in units of about a microsecond."""

_SKIRMISH = 4
_MOST_VALUES = 13
_MOST_FILLINGS = 24


class Trial(NamedTuple):
    """The mean score of some fights that were played out, and the work that they took."""

    score: float
    work: float


def battle_work(units: int) -> float:
    """A skirmish gets less than a battle, so that its review is as quick as a duel's."""
    return BATTLE_WORK / 3 if units <= _SKIRMISH else BATTLE_WORK


class Appraisal(Generic[S]):
    """One fight's worth from any point in it, as the first side's score: 1 for a win, a half for a draw.

    `left` is the number of turns before a draw is called. `orders` are what a round of questions read.
    A `state` is between turns, and what is `shown` may be in the middle of one.
    """

    whole = True
    """Whether the fight is the whole game, and not a part of a scene."""

    caveat = ""
    """What a player should know of how this game is judged, in a sentence or two."""

    shows_all = False
    """Whether what is shown in mid-turn holds all that has happened, so that equal moments are alike."""

    hides = False
    """Whether a fighter is hidden, so that a seat's copy of the state is too little to go on."""

    work: float = DUEL_WORK

    def __init__(self, rules: Rules[S], solvable: bool = False) -> None:
        self.rules = rules
        self._solvable = solvable

    def decided(self, state: S) -> float | None:
        """The score, once nothing can change it."""
        outcome = self.rules.outcome(state)
        return SCORES[outcome.result] if outcome else None

    def essence(self, shown: S) -> Hashable:
        """All that bears on the fight. A seat whose sight has the same essence knows all that matters."""
        return shown

    def side(self, shown: S, question: Question[Any]) -> int | None:
        return side_of(self.rules.seats(shown), question.seat)

    def side_names(self, state: S) -> tuple[str, str]:
        groups, seats = self.rules.view(state, SPECTATOR).groups, self.rules.seats(state)
        named = [*((g.side, g.title) for g in groups if g.title), *((s.side, s.name) for s in seats)]
        first, second = (next(name for side, name in named if side == wanted) for wanted in (0, 1))
        return first, second

    def usual(self, shown: S, question: Question[Any], random: Random) -> Answer:
        """A sound answer, found quickly. Sampled fights are played on with it."""
        bot, sight = next(iter(self.rules.bots.values())), self.rules.seen_by(shown, question.seat)
        return consult(bot, sight, question, random) or question.default_answer()

    def candidates(self, shown: S, question: Question[Any]) -> Iterator[Answer]:
        """The answers that might be best, the likeliest first. Any that is refused is passed over."""
        return every_answer(question)

    def words(self, shown: S, question: Question[Any], answer: Answer) -> str:
        """An answer as its player would say it."""
        option = next(option for option in question.options if option.id == answer.option)
        said = (field for field in option.fields if field.kind not in (FieldKind.LINE, FieldKind.TEXT))
        changed = (field for field in said if answer.values[field.name] != field.default)
        return ", ".join((option.label, *(self.field_words(one, answer.values[one.name]) for one in changed)))

    def field_words(self, field: Field, value: Value) -> str:
        """A value that is not the field's default, to follow an option's label."""
        return f"{field.label}: {field.words(value)}"

    def solvable(self, state: S) -> bool:
        """Whether to try every branch from here."""
        return self._solvable

    def solved(self, state: S, left: int) -> float | None:
        """The score with best play on both sides. With None, the rules are run down every branch."""
        return None

    def solved_after(self, shown: S, orders: Sequence[Any], left: int) -> float | None:
        """The same, once these orders are in."""
        return None

    def sampled(self, state: S, left: int, seed: int, size: int) -> Trial | None:
        """`size` samples, each worth about a real turn's work. With None, real turns are played."""
        return None

    def sampled_after(self, shown: S, orders: Sequence[Any], left: int, seed: int, size: int) -> Trial | None:
        """The same, once these orders are in."""
        return None


def every_answer(question: Question[Any]) -> Iterator[Answer]:
    """Each option as it stands, and then with other values in its fields."""
    yield from (Answer(option.id) for option in question.options)
    for option in question.options:
        yield from (Answer(option.id, values) for values in _fillings(option.fields))


def _fillings(fields: Sequence[Field]) -> Iterator[Values]:
    """Every way to fill in these fields or, if there are many, each way to change one of them."""
    ranges = {field.name: values for field in fields if len(values := _values_of(field)) > 1}
    if prod(map(len, ranges.values())) <= _MOST_FILLINGS:
        return (Values(zip(ranges, values, strict=True)) for values in product(*ranges.values()))
    return (Values({name: value}) for name, values in ranges.items() for value in values)


def _values_of(field: Field) -> Sequence[Value]:
    match field.kind:
        case FieldKind.NUMBER:
            steps = range(_MOST_VALUES)
            return sorted({field.low + (field.high - field.low) * n // steps[-1] for n in steps})
        case FieldKind.PICK:
            return [choice.id for choice in field.choices[:_MOST_VALUES]]
        case FieldKind.FLAG:
            return (False, True)
        case _:
            return ()
