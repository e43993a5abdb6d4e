"""Go through a stored turn with its own answers and dice, to find what was asked and what was known.

Nothing is played by this. A turn that does not come out as it was stored is left unread.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from dicehall.analysis.review.moments import Moment, Reached, play_on
from dicehall.engine.dice.pools import Reading, Roll
from dicehall.engine.dice.real_dice import DICE, DOUBLES, TELLTALE
from dicehall.engine.display.events import Rolled
from dicehall.engine.forms.prompts import Answer, Question, checked
from dicehall.engine.play.live import Misfit
from dicehall.engine.play.record import Given
from dicehall.engine.play.rules import Rules
from dicehall.engine.play.seats import REFEREE, PlayerKind
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput


@dataclass(frozen=True)
class Played:
    """A step that stands, as it was stored. `state` is where it left the game after so many `turns`.

    A seat's copy holds only that seat's sight of it, so `matches` says whether a whole state is this one.
    """

    frame: int
    title: str
    is_turn: bool
    turns: int
    state: Any
    matches: Callable[[Any], bool]
    answers: Mapping[str, Given]
    rolls: Sequence[Rolled]


@dataclass(frozen=True)
class Decision:
    """Questions that were put together, and the answers that they got."""

    moment: Moment
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Reread:
    decisions: tuple[Decision, ...]
    state: Any


def reread(
    rules: Rules[Any], before: Any, left: int, played: Played, people: frozenset[str]
) -> Reread | None:
    """`people` are the seats that people held at the end. None if the turn does not fit the rules."""
    for seated in dict.fromkeys(_seatings(rules, before, played, people)):
        with suppress(Misfit, BadInput):
            return _reread(rules, Moment.opening(before, left, seated), played)
    return None


def _seatings(
    rules: Rules[Any], before: Any, played: Played, people: frozenset[str]
) -> Iterator[frozenset[str]]:
    """Who was a person can change what is asked, and is stored only for those who answered."""
    answered = {given.seat for given in played.answers.values() if given.by is PlayerKind.PERSON}
    bots = {given.seat for given in played.answers.values() if given.by is PlayerKind.BOT}
    for likely in (people, frozenset(), frozenset(seat.id for seat in rules.seats(before))):
        yield (seated := likely - bots | answered)
        yield seated ^ {REFEREE}


def _reread(rules: Rules[Any], opening: Moment, played: Played) -> Reread:
    dice, decisions = StoredDice(played.rolls), []
    unused = {slot: given for slot, given in played.answers.items() if not _types_dice(slot, given)}
    asked: Counter[str] = Counter()

    def slot_of(question: Question[Any]) -> str:
        name = f"{question.seat}/{question.kind}/{question.unit}"
        asked[name] += 1
        return f"{name}/{asked[name] - 1}"

    def answering(moment: Moment, any_one: bool) -> list[Any]:
        slots = [(slot_of(question), question) for question in moment.questions]
        if any_one:
            slots = [pair for pair in slots if pair[0] in unused][:1]
        if not slots or any(slot not in unused for slot, _ in slots):
            raise Misfit
        given = [(question, unused.pop(slot)) for slot, question in slots]
        answers = tuple(checked(question.options, one.option, one.values) for question, one in given)
        questions = tuple(question for question, _ in given)
        decisions.append(Decision(replace(moment, questions=questions), answers))
        return [question.read(answer) for question, answer in zip(questions, answers, strict=True)]

    end = play_on(rules, opening, dice, answering)
    assert isinstance(end, Reached)
    if unused or dice.unused or not played.matches(end.state):
        raise Misfit
    return Reread(tuple(decisions), end.state)


def _types_dice(slot: str, given: Given) -> bool:
    return slot.startswith(tuple(f"{given.seat}/{kind}/" for kind in (DICE, TELLTALE, DOUBLES)))


class StoredDice(Table):
    """Gives each roll what the log has for it, so that real dice are read as any others are."""

    def __init__(self, rolls: Sequence[Rolled]) -> None:
        self._waiting: dict[tuple[str, str, str], deque[Rolled]] = defaultdict(deque)
        self.unused = len(rolls)
        for rolled in rolls:
            self._waiting[rolled.by, rolled.purpose, rolled.mount].append(rolled)

    def _stored(self, roll: Roll) -> Rolled:
        like = self._waiting[roll.by.id, roll.purpose, roll.mount]
        if not like or like[0].pool != roll.pool:
            raise Misfit
        self.unused -= 1
        return like.popleft()

    def reading(self, roll: Roll) -> Reading:
        rolled = self._stored(roll)
        return Reading(rolled.total, rolled.telltale, rolled.doubles)

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._stored(roll).faces

    def ask(self, question: Question[Any]) -> NoReturn:
        raise AssertionError("A rule that only rolls dice has asked a question.")
