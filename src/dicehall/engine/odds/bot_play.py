"""Bots against each other, in real turns with nothing narrated or stored: sampled, or a step to solve."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NoReturn, TypeVar

from dicehall.engine.dice.pools import MAX_SIDES, Pool, Reading, Roll, Throw
from dicehall.engine.forms.prompts import Answer, Question
from dicehall.engine.odds.exact import TooLarge
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.odds.simulation import Simulator, Tally, Trace, fight_random
from dicehall.engine.odds.studies import Strength, strengths_in
from dicehall.engine.play.bots import Bot, consult
from dicehall.engine.play.match import MAX_UNATTENDED_TURNS
from dicehall.engine.play.rules import Result, Rules
from dicehall.engine.play.table import Table

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True)
class Ending:
    result: Result
    turns: int
    state: Any


class Arena(Simulator):
    """Plays as a match does with a bot in every seat of each side, and nobody in the referee's."""

    counts_turns = True

    def __init__(
        self, rules: Rules[Any], state: Any, bots: Sequence[Bot[Any]], strength: Strength | None = None
    ) -> None:
        self._strength = strength
        self._rules = rules
        self._state = state
        self._bots = _seated(rules, state, bots)
        self.most_turns = rules.turn_limit or MAX_UNATTENDED_TURNS

    def play(self, seed: int, numbers: range) -> Tally:
        games = (self.game(seed, number) for number in numbers)
        return Tally.timed((game.result, game.turns) for game in games)

    def traced(self, seed: int, numbers: range) -> Trace:
        if not (strength := self._strength) or strength(self._state, 0) is None:
            return super().traced(seed, numbers)
        return Trace.joined(self._followed(seed, number, strength) for number in numbers)

    def _followed(self, seed: int, number: int, strength: Strength) -> Trace:
        strengths = [strengths_in(strength, self._state)]
        ending = self.game(seed, number, lambda state: strengths.append(strengths_in(strength, state)))
        return Trace.of(ending.result, strengths, self.most_turns)

    def game(self, seed: int, number: int, watch: Callable[[Any], None] | None = None) -> Ending:
        """One whole game of the run that has this seed. `watch` is shown the state after each turn."""
        rules, state = self._rules, self._state
        table = SampledBots(rules, self._bots, fight_random(seed, number))
        while not (outcome := rules.outcome(state)):
            if table.turns >= self.most_turns:
                break
            table.show(state)
            try:
                state = rules.turn(table, state)
            except _Idle:
                break
            table.turns += 1
            if watch:
                watch(state)
        return Ending(outcome.result if outcome else Result.DRAW, table.turns, state)


def bot_turn(rules: Rules[Any], bot: Bot[Any], table: Table, position: tuple[Any, int]) -> Any:
    """A `Chain`'s step from a state and its turns so far, with this bot on both sides.

    The turns are counted only toward a limit, so that without one a loop stays a loop.
    """
    state, turns = position
    if ending := _ending(rules, state, turns):
        return ending
    relay = _Relayed(rules, _seated(rules, state, (bot, bot)), table)
    relay.show(state)
    after = rules.turn(relay, state), 0 if rules.turn_limit is None else turns + 1
    return _ending(rules, *after) or after


def _ending(rules: Rules[Any], state: Any, turns: int) -> Result | None:
    if outcome := rules.outcome(state):
        return outcome.result
    return Result.DRAW if rules.turn_limit is not None and turns >= rules.turn_limit else None


def _seated(rules: Rules[Any], state: Any, bots: Sequence[Bot[Any]]) -> dict[str, Bot[Any]]:
    return {seat.id: bots[seat.side] for seat in rules.seats(state) if seat.side is not None}


class _Idle(Exception):
    """Nobody in a scene has anything more to do."""


class _BotTable(Table):
    """Has bots answer. Its dice are left to a subclass."""

    def __init__(self, rules: Rules[Any], bots: Mapping[str, Bot[Any]], whims: Random) -> None:
        self.turns = 0
        self._rules = rules
        self._bots = bots
        self._whims = whims
        self._state: Any = None
        self._sights: dict[str, Any] = {}

    def show(self, state: Any) -> None:
        self._state, self._sights = state, {}

    def ask(self, question: Question[T]) -> T:
        return question.read(self._answer(question) or question.default_answer())

    def ask_any(self, questions: Sequence[Question[T]]) -> T:
        start = self.turns % max(len(questions), 1)
        for question in (*(q for q in questions if q.awaited), *questions[start:], *questions[:start]):
            if answer := self._answer(question):
                return question.read(answer)
        raise _Idle

    def _answer(self, question: Question[Any]) -> Answer | None:
        seat, bot = question.seat, self._bots.get(question.seat)
        if question.awaited and (bot is None or question.automatic or question.forced):
            return question.default_answer()
        if bot is None:
            return None
        if seat not in self._sights:
            self._sights[seat] = self._rules.seen_by(self._state, seat)
        return consult(bot, self._sights[seat], question, self._whims)


class SampledBots(_BotTable, SamplingTable):
    def __init__(self, rules: Rules[Any], bots: Mapping[str, Bot[Any]], dice: Random) -> None:
        SamplingTable.__init__(self, dice)
        # The bots draw from a stream of their own, which tells them nothing of the dice.
        _BotTable.__init__(self, rules, bots, Random(dice.getrandbits(64)))


class _Relayed(_BotTable):
    """Takes its dice, and its bots' whims, from another table."""

    def __init__(self, rules: Rules[Any], bots: Mapping[str, Bot[Any]], dice: Table) -> None:
        super().__init__(rules, bots, _RolledWhims(dice))
        self._dice = dice

    def reading(self, roll: Roll) -> Reading:
        return self._dice.reading(roll)

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._dice.faces(roll)

    def read(self, roll: Roll, reader: Callable[[Reading], H]) -> H:
        return self._dice.read(roll, reader)

    def total(self, throw: Throw) -> int:
        return self._dice.total(throw)

    def reaches(self, throw: Throw, target: int) -> bool:
        return self._dice.reaches(throw, target)

    def compare(self, first: Throw, second: Throw) -> int:
        return self._dice.compare(first, second)

    def sum_of(self, rule: Callable[[Table, H], int], parts: Iterable[H]) -> int:
        return self._dice.sum_of(rule, parts)

    def run_chance(self, rule: Callable[..., H], *arguments: Hashable) -> H:
        return self._dice.run_chance(rule, *arguments)


class _RolledWhims(Random):
    """Makes `choice`, `randint` and `randrange` rolls of a die, so that exact odds follow each outcome."""

    def __init__(self, table: Table) -> None:
        super().__init__(0)
        self._table = table

    def choice(self, seq: Any) -> Any:
        if len(seq) > MAX_SIDES:
            self._refuse()
        if len(seq) < 2:
            return seq[0]
        # Equal entries are one branch, so that weighting by repeats costs nothing.
        return seq[self._table.read(Roll(Pool(1, len(seq))), lambda die: seq.index(seq[die.total - 1]))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> Any:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def _refuse(self, *_: object) -> NoReturn:
        raise TooLarge("Exact odds follow only a bot's choice, randint and randrange.")

    random = getrandbits = _refuse
