"""Whether a finished game's orders could give away a secret that outlives it."""

from dicehall.engine.play.seats import may_see
from dicehall.hall.records.exports import Record
from dicehall.hall.summary import rules_of


def has_private_lines(record: Record, seat: str) -> bool:
    """Whether play rolled or told anything out of this seat's sight."""
    return any(event.step and not may_see(seat, event.to) for event in record.events)


def hid_anything(record: Record, seat: str) -> bool:
    """Sealed orders apart."""
    rules = rules_of(record.summary.kind, record.summary.game)
    states = (record.state_at(step.position) for step in record.steps)
    return has_private_lines(record, seat) or any(rules.seen_by(state, seat) != state for state in states)
