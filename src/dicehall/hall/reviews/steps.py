"""A record's standing steps, as a review takes them."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from dicehall.analysis.review.rereading import Played
from dicehall.engine.display.events import Rolled
from dicehall.engine.play.history import Pages
from dicehall.engine.play.record import Position, StepKind, encode_state
from dicehall.engine.play.seats import EVERYONE
from dicehall.hall.records.exports import Record
from dicehall.hall.summary import rules_of


def played(record: Record, seat: str | None) -> Iterator[Played]:
    """`seat` is whose copy the record is, if it is one. They are read as they are used."""
    rules = rules_of(record.summary.kind, record.summary.game)

    def matches(position: Position, stored: Any, whole: Any) -> bool:
        sight = whole if seat is None else rules.seen_by(whole, seat)
        return bool(sight == stored or encode_state(rules, sight, Pages(record.pages.get)) == position.state)

    rolls = _rolls_by_step(record)
    rolled = next(rolls, None)
    for frame, step in enumerate(step for step in record.steps if not step.undone):
        while rolled and rolled[0] < step.number:
            rolled = next(rolls, None)
        is_turn, position, state = step.kind is StepKind.TURN, step.position, record.state_at(step.position)
        title = f"{'Action' if rules.scene else 'Turn'} {position.turns}" if is_turn else "The referee"
        own = rolled[1] if rolled and rolled[0] == step.number else []
        same = partial(matches, position, state)
        yield Played(frame, title, is_turn, position.turns, state, same, step.played.answers, own)


def open_rolls(record: Record) -> Iterator[Rolled]:
    """Those that stand, and that everybody saw."""
    return (event.roll for event in record.events if event.roll and not event.undone and event.to == EVERYONE)


def _rolls_by_step(record: Record) -> Iterator[tuple[int, list[Rolled]]]:
    rolls = ((event.step, event.roll) for event in record.events if event.roll and event.step)
    for step, group in groupby(rolls, lambda pair: pair[0]):
        yield step, [roll for _, roll in group]
