"""A stretch of the log that does not begin in the middle of a turn."""

from itertools import takewhile

from dicehall.engine.display.events import Event
from dicehall.hall.chair import Chair

LONGEST_TURN = 1000
"""A turn of more events than this is shown in parts."""

_FIRST_LOOK = 32
_LOOK_BACK = 100
_END = 2**53


def whole_turns(chair: Chair, before: int, least: int) -> list[Event]:
    """The last `least` events before that number, and the rest of the turn that they begin in.

    So a line has its rolls, and a turn's summary is of all of it.
    """
    events, look = chair.log(0, before, least), _FIRST_LOOK
    step = next((event.step for event in events[:_FIRST_LOOK] if event.step), 0)
    while step and events[0].number > 1 and (room := LONGEST_TURN - len(events)) > 0:
        earlier = chair.log(0, events[0].number, min(look, room))
        near = list(takewhile(lambda event: event.step in (0, step), reversed(earlier)))
        own = max((place for place, event in enumerate(near, 1) if event.step), default=0)
        events, look = near[:own][::-1] + events, look * 4
        if not own or len(near) < len(earlier):
            break
    return events


def latest_rolled(chair: Chair) -> list[Event]:
    """From the start of the last finished turn that has any dice, or else the latest few events."""
    events = whole_turns(chair, _END, _LOOK_BACK)
    finished = chair.snapshot().summary.turns
    turn = next((one.turn for one in reversed(events) if one.roll and one.step and one.turn <= finished), 0)
    return [event for event in events if event.turn >= turn]
