"""What a stage acts out. Cues ride on the line that says the same in words, and share its audience."""

from dataclasses import dataclass
from enum import StrEnum


class CueKind(StrEnum):
    ORDER = "order"  # the order of `unit` is turned face up; `words` says it
    ROLL = "roll"  # the dice of `roll` land beside `unit`
    MOVE = "move"  # `unit` goes to `place` on a track, or else toward or away from `target`
    SHOT = "shot"  # `unit` attacks `target`; `words` names the weapon
    LOSS = "loss"  # the meter of `unit` that `words` names falls by `amount`, to `left`
    GAIN = "gain"  # the same, rising
    MISHAP = "mishap"  # `words` befalls `unit`: a jam, an ejection, a stall
    OUT = "out"  # `unit` leaves the fight; `words` says how: "destroyed", "gets away"


class Effect(StrEnum):
    """How a cue looks and sounds."""

    PLAIN = "plain"
    BEAM = "beam"
    BULLETS = "bullets"
    SHELL = "shell"
    MISSILES = "missiles"
    BLOW = "blow"
    TOWARD = "toward"
    AWAY = "away"
    JUMP = "jump"
    DODGE = "dodge"
    JAM = "jam"
    FIRE = "fire"
    EJECT = "eject"
    BLAST = "blast"
    FALL = "fall"


@dataclass(frozen=True)
class Cue:
    """One thing to show. `unit` and `target` are ids of cards, and `name` is what players call `unit`.

    `roll` is a `Rolled.identity`, and `needs` the total that it had to reach. `made` is whether a roll
    succeeded or a shot struck, where that can be said.
    """

    kind: CueKind
    unit: str
    name: str = ""
    target: str = ""
    words: str = ""
    effect: Effect = Effect.PLAIN
    roll: str = ""
    needs: int | None = None
    made: bool | None = None
    place: int | None = None
    amount: int = 0
    left: int | None = None
