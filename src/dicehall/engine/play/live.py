"""The table for live play. It replays the open turn's answers, and stops at the first that it lacks."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import Any, Generic, TypeVar

from dicehall.engine.dice.pools import Reading, Roll, Throw, rolls_of
from dicehall.engine.dice.real_dice import Leave, Typed, complete_reading, dice_question
from dicehall.engine.display.events import Event, Line, Rolled, Telling, identity
from dicehall.engine.forms.prompts import Answer, Prompt, Question, checked
from dicehall.engine.play.bots import consult
from dicehall.engine.play.record import Drawn, Given, Head
from dicehall.engine.play.rules import Rules
from dicehall.engine.play.seating import Made, SeatedTable, Seating, SeatsOnly
from dicehall.engine.play.seats import Audience, PlayerKind
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput

S = TypeVar("S")
T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Pending:
    """A question put to a person. `slot` is its identity in the turn; a `form` is one turn of a scene."""

    slot: str
    question: Question[Any]
    prompt: Prompt
    form: bool = False


class _Need(Enum):
    """How much a rule reads of a roll, and so how much a person with real dice must type."""

    TOTAL = auto()
    READING = auto()
    FACES = auto()


class Waiting(Exception):
    """The turn cannot go on until a person answers. With nothing `pending`, nobody is left to act."""

    def __init__(self, pending: list[Pending]) -> None:
        self.pending = pending


class Misfit(Exception):
    """The open turn's recorded answers or rolls do not fit the rules as they now are."""


class LiveTable(SeatedTable, Generic[S]):
    """One run of the open turn. Afterwards its attributes hold all that the run got as far as doing."""

    def __init__(
        self, rules: Rules[S], state: S, head: Head, seating: Seating[S], shelf: Shelf, made: Made
    ) -> None:
        super().__init__(seating, shelf)
        self.state = state
        self.events: list[Event] = []
        self.answers: dict[str, Given] = {}
        self.rolls: dict[str, Drawn] = {}
        self.counts = dict(head.position.counts)
        self.reveals_seed = False
        self._rules = rules
        self._head = head
        self._made = made
        self._round = 0 if rules.scene or head.open.tool else head.position.turns + 1
        self._rolled: list[Rolled] = []
        self._repeats: Counter[tuple[str, ...]] = Counter()
        self._asked: Counter[str] = Counter()
        self._left_to_table: set[str] = set()

    def check_fit(self) -> None:
        """Raise `Misfit` unless this run has done all that the last one did."""
        before = self._head.open
        if before.answers.keys() - self.answers.keys() or before.rolls.items() - self.rolls.items():
            raise Misfit

    def reading(self, roll: Roll) -> Reading:
        rolled = self._roll(roll, _Need.READING)
        return Reading(rolled.total, rolled.telltale, rolled.doubles)

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._roll(roll, _Need.FACES).faces

    def total(self, throw: Throw) -> int:
        return sum(self._roll(roll, _Need.TOTAL).total for roll in rolls_of(throw))

    def _roll(self, roll: Roll, need: _Need) -> Rolled:
        by, pool = roll.by, roll.pool
        repeat = self._next_repeat(roll)
        key = identity(self._round, by.id, roll.purpose, roll.mount, repeat)
        kept = self._head.kept.get(key, Drawn(""))
        seed: int | None
        if typed := self._typed(roll, key, need is _Need.FACES, kept.typed):
            seed, faces, reading = None, typed.faces, Reading(typed.total)
            if faces or need is _Need.READING:
                reading = complete_reading(roll, key, typed, self.ask)
        else:
            seed = len(self._head.seeds) - 1 if kept.seed is None else kept.seed
            faces = self._head.seeds[seed].faces(key, pool)
            reading = pool.read(faces)
        rolled = Rolled(
            by.id,
            by.name,
            roll.purpose,
            pool,
            faces,
            reading.total,
            self._round,
            repeat,
            seed,
            roll.mount,
            reading.telltale,
            roll.telltale_name if pool.telltale else "",
            reading.doubles,
            roll.note,
        )
        self.rolls[key] = Drawn(str(pool), seed, typed.text if typed else "")
        self._rolled.append(rolled)
        self.events.append(Event(roll=rolled, to=_audience(roll.to)))
        return rolled

    def _next_repeat(self, roll: Roll) -> int:
        if not self._round:
            self.counts[roll.by.id] = self.counts.get(roll.by.id, 0) + 1
            return self.counts[roll.by.id] - 1
        like = (roll.by.id, roll.purpose, roll.mount)
        self._repeats[like] += 1
        return self._repeats[like] - 1

    def _typed(self, roll: Roll, key: str, needs_faces: bool, earlier: str) -> Typed | None:
        seat, before = roll.by.seat, self._head.open
        player = self._seating.player(seat)
        wanted = player.real_dice and player.kind is PlayerKind.PERSON and seat not in self._left_to_table
        if not roll.pool.dice or not (wanted or before.answers):
            return None
        # A change of seat or of dice in mid-turn leaves the rolls already made as they were.
        if f"{seat}/dice/{key}/0" not in before.answers and (not wanted or key in before.rolls):
            return None
        typed = self.ask(dice_question(roll, key, needs_faces, earlier))
        if typed is Leave.THE_REST:
            self._left_to_table.add(seat)
        return typed if isinstance(typed, Typed) else None

    def ask(self, question: Question[T]) -> T:
        return self._ask_all([question], sealed=False)[0]

    def ask_sealed(self, questions: Sequence[Question[T]]) -> list[T]:
        return self._ask_all(questions, sealed=True)

    def _ask_all(self, questions: Sequence[Question[T]], sealed: bool) -> list[T]:
        slots = [(self._slot(question), question) for question in questions]
        answers = [self._recorded(*slot) or self._unasked(*slot) for slot in slots]
        if all(answers):
            return [
                question.read(answer) for question, answer in zip(questions, answers, strict=True) if answer
            ]
        pending = []
        for (slot, question), answer in zip(slots, answers, strict=True):
            if self.is_person(question.seat) and not question.forced:
                revision = self.answers[slot].revision + 1 if answer else 0
                id_ = _prompt_id(slot, self._head.open.step, revision)
                pending.append(Pending(slot, question, question.prompt(id_, sealed=sealed, given=answer)))
        raise Waiting(pending)

    def ask_any(self, questions: Sequence[Question[T]]) -> T:
        slots = [(self._slot(question), question) for question in questions]
        for slot, question in slots:
            if answer := self._recorded(slot, question):
                return question.read(answer)
        # People set the pace of a scene. Only with none present do bots act unbidden, each in turn.
        start = self._head.position.turns % max(len(slots), 1)
        unbidden = [] if self._seating.attended else slots[start:] + slots[:start]
        for slot, question in [slot for slot in slots if slot[1].awaited] + unbidden:
            if not self.is_person(question.seat) and (answer := self._unasked(slot, question)):
                return question.read(answer)
        raise Waiting(
            [
                Pending(
                    slot, question, question.prompt(_prompt_id(slot, self._head.forms.get(slot, 0))), True
                )
                for slot, question in slots
                if self.is_person(question.seat)
            ]
        )

    def _slot(self, question: Question[Any]) -> str:
        name = f"{question.seat}/{question.kind}/{question.unit}"
        self._asked[name] += 1
        return f"{name}/{self._asked[name] - 1}"

    def _recorded(self, slot: str, question: Question[Any]) -> Answer | None:
        given = self._head.open.answers.get(slot)
        if given is None:
            return None
        try:
            answer = checked(question.options, given.option, given.values)
            question.read(answer)
        except BadInput:
            raise Misfit from None
        self.answers[slot] = given
        return answer

    def _unasked(self, slot: str, question: Question[Any]) -> Answer | None:
        """The answer that needs no person: a bot's, a standing order, or the only one."""
        kind = self._seating.player(question.seat).kind
        answer: Answer | None = None
        if question.awaited and (question.forced or question.automatic or kind is PlayerKind.NOBODY):
            answer, kind = question.default_answer(), PlayerKind.NOBODY
        elif kind is PlayerKind.BOT:
            sight = self._rules.seen_by(self.state, question.seat)
            random = Random(self._head.seeds[-1].number(f"bot/{self._head.position.turns}/{slot}"))
            answer = consult(self._seating.bot(question.seat), sight, question, random)
        if answer:
            self.answers[slot] = Given(question.seat, answer.option, dict(answer.values), kind)
        return answer

    def once(self, make: Callable[[Table, U], T], state: U) -> T:
        made, wanted = self._made, (state, self._head.players)
        last = made.get(make)
        if last is None or last[0] != wanted:
            last = made[make] = wanted, make(SeatsOnly(self._seating, self.shelf), state)
        questions: T = last[1]
        return questions

    def tell(self, fact: Any) -> None:
        if isinstance(fact, Line):
            self.events.append(event_of(fact))
        else:
            self.events += map(event_of, self._rules.narrate(fact, self.state, Telling(tuple(self._rolled))))

    def show(self, state: Any) -> None:
        self.state = state

    def reveal_seed(self) -> None:
        self.reveals_seed = True

    def progress(self) -> Head:
        """The match's head with this run's answers, rolls and events noted in its open turn."""
        opened = replace(self._head.open, answers=self.answers, rolls=self.rolls, shown=len(self.events))
        return replace(self._head, open=opened)


def _audience(to: Audience) -> Audience:
    assert isinstance(to, tuple), f"`to` must be a tuple of seats, as in ({to!r},)."
    return to


def event_of(line: Line) -> Event:
    return Event(
        line.text,
        line.tone,
        _audience(line.to),
        line.ruling,
        side=line.side,
        about=line.about,
        cues=line.cues,
        working=line.working,
    )


def _prompt_id(*parts: str | int) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
