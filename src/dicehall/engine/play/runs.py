"""Run a turn in progress to see how far it gets. A run changes nothing: the match keeps it, or does not."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from dicehall.engine.dice.real_dice import DICE
from dicehall.engine.forms.prompts import Answer, Question, checked
from dicehall.engine.play.ending import ending
from dicehall.engine.play.live import LiveTable, Misfit, Pending, Waiting
from dicehall.engine.play.record import Head, OpenTurn
from dicehall.engine.play.rules import Action, Outcome, Rules
from dicehall.engine.play.seating import Made, Seating
from dicehall.engine.play.shelf import Shelf

S = TypeVar("S")


@dataclass(frozen=True)
class Run(Generic[S]):
    """How far `turn` got. Unless it `finished`, `state` is the last one shown."""

    turn: OpenTurn
    table: LiveTable[S]
    state: S
    finished: bool
    pending: Sequence[Pending] = ()
    outcome: Outcome | None = None

    @property
    def wants_dice(self) -> bool:
        return any(pending.prompt.kind.startswith(DICE) for pending in self.pending)

    @property
    def stood_still(self) -> bool:
        """Whether it stopped with the very answers and rolls that the turn has on record."""
        table, turn = self.table, self.turn
        return not self.finished and (table.answers, table.rolls) == (turn.answers, turn.rolls)

    @property
    def rolls(self) -> set[str]:
        """The identities of the rolls that it has made or asks for."""
        asked = (pending.prompt.unit for pending in self.pending if pending.prompt.kind.startswith(DICE))
        return {*self.table.rolls, *asked}

    def is_like(self, other: "Run[S]") -> bool:
        """Whether it has rolled and told the same, and asks the same."""
        asked = [[pending.prompt for pending in run.pending] for run in (self, other)]
        return self.table.events == other.table.events and asked[0] == asked[1]


class _Offering(LiveTable[S]):
    """A table at which no bot acts, so that it stops at the people's forms."""

    def _unasked(self, slot: str, question: Question[Any]) -> Answer | None:
        return None


@dataclass(frozen=True)
class Runner(Generic[S]):
    """A match between turns."""

    rules: Rules[S]
    state: S
    head: Head
    seating: Seating[S]
    shelf: Shelf
    tools: Callable[[], Iterable[Action[S]]]
    made: Made

    def run(self, turn: OpenTurn, kind: type[LiveTable[S]] = LiveTable) -> Run[S]:
        """Raises `Misfit` unless the run does all that the turn has on record."""
        head = replace(self.head, open=replace(turn, step=turn.begun or turn.step))
        table = kind(self.rules, self.state, head, self.seating, self.shelf, self.made)
        try:
            state, outcome = self._play(table, turn)
            assert state is not None, "A turn, and any action, must return the next state."
            run = Run(turn, table, state, True, outcome=outcome)
        except Waiting as waiting:
            run = Run(turn, table, table.state, False, waiting.pending)
        table.check_fit()
        return run

    def _play(self, table: LiveTable[S], turn: OpenTurn) -> tuple[S, Outcome | None]:
        used = turn.tool
        if used is None:
            return self.rules.turn(table, self.state), None
        tool = next((tool for tool in self.tools() if tool.option.id == used.option), None)
        if tool is None:
            raise Misfit
        values = checked((tool.option,), used.option, used.values).values
        return tool.use(table, self.state, values), ending(tool.option, values)

    def refit(self, turn: OpenTurn) -> Run[S] | None:
        """Run a turn that has waited behind another. If its dice no longer fit, they are asked for again."""
        form_alone = replace(turn, answers=dict(islice(turn.answers.items(), 1)), rolls={})
        for attempt in (turn, form_alone):
            try:
                run = self.run(attempt)
            except Misfit:
                continue
            # Nobody has seen what the table rolled for it, so only what was typed must stay as it is.
            typed = {key: drawn for key, drawn in run.table.rolls.items() if drawn.typed}
            return replace(run, turn=replace(attempt, rolls=typed))
        return None

    def free_forms(self) -> list[Pending]:
        """The forms of a scene that no turn in progress has used."""
        used = {slot for turn in self.head.in_progress for slot in turn.answers}
        offered = self.run(OpenTurn(self.head.open.step), _Offering).pending
        return [pending for pending in offered if pending.form and pending.slot not in used]
