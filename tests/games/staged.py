"""Read a played game's cues."""

from dicehall.engine.play.seats import REFEREE


def line(play, words, seat=REFEREE):
    (found,) = (event for event in play.events(seat) if words in event.text)
    return found


def cues(event, kind, *fields):
    """These fields of each of its cues of one kind."""
    return [tuple(getattr(cue, field) for field in fields) for cue in event.cues if cue.kind == kind]


def rolls(event):
    return cues(event, "roll", "unit", "needs", "made")


def changes(event):
    return [(cue.kind, cue.unit, cue.words, cue.amount, cue.left) for cue in event.cues if cue.amount]
