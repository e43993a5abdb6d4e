"""Cues in a few words, for `Line.acted`. Each takes units as they are, if they have an `id` and a `name`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from dicehall.engine.display.cues import Cue, CueKind, Effect
from dicehall.engine.display.events import Line, Rolled, Tone, say
from dicehall.engine.display.views import Meter
from dicehall.text import listed


class Named(Protocol):
    """Whoever has a card."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def order_cue(unit: Named, words: str, target: str = "") -> Cue:
    return Cue(CueKind.ORDER, unit.id, unit.name, target, words)


def move_cue(
    unit: Named, words: str, effect: Effect = Effect.PLAIN, target: str = "", place: int | None = None
) -> Cue:
    return Cue(CueKind.MOVE, unit.id, unit.name, target, words, effect, place=place)


def shot_cue(unit: Named, target: str, hit: bool, weapon: str = "", effect: Effect = Effect.PLAIN) -> Cue:
    return Cue(CueKind.SHOT, unit.id, unit.name, target, weapon, effect, made=hit)


def mishap_cue(unit: Named, words: str, effect: Effect = Effect.PLAIN) -> Cue:
    return Cue(CueKind.MISHAP, unit.id, unit.name, words=words, effect=effect)


def out_cue(unit: Named, words: str, effect: Effect = Effect.PLAIN) -> Cue:
    return Cue(CueKind.OUT, unit.id, unit.name, words=words, effect=effect)


def meter_cue(unit: Named, label: str, before: int, after: int) -> Cue:
    """A loss or a gain on the meter with this label."""
    kind = CueKind.LOSS if after < before else CueKind.GAIN
    return Cue(kind, unit.id, unit.name, words=label, amount=abs(after - before), left=after)


def meter_cues(unit: Named, before: Iterable[Meter], after: Iterable[Meter]) -> tuple[Cue, ...]:
    """A cue for each meter that is in both, and has changed."""
    was = {meter.label: meter.value for meter in before}
    changed = (meter for meter in after if was.get(meter.label, meter.value) != meter.value)
    return tuple(meter_cue(unit, meter.label, was[meter.label], meter.value) for meter in changed)


def total_of(rolls: Iterable[Rolled]) -> int:
    return sum(roll.total for roll in rolls)


def roll_cues(rolls: Sequence[Rolled], needs: int) -> tuple[Cue, ...]:
    """Rolls that add up, as a team's do. The first lands last, needing whatever the others have left."""
    lead, *others = rolls
    return (*(roll.cue() for roll in others), lead.cue(max(needs - total_of(others), 0)))


class Revealed(NamedTuple):
    """An order. `words` follow the word "to", as in `fire at Panther`, and `target` is a card's id."""

    unit: Named
    words: str
    target: str = ""


def orders_line(orders: Sequence[Revealed], ruling: str = "") -> Line:
    """Sealed orders turned face up: `Orders: Atlas and Dragon to fire at Panther; Panther to run.`"""
    alike: dict[str, list[str]] = {}
    for order in orders:
        alike.setdefault(order.words, []).append(order.unit.name)
    text = "; ".join(f"{listed(names)} to {words}" for words, names in alike.items())
    cues = (order_cue(unit, words[:1].upper() + words[1:], target) for unit, words, target in orders)
    return say(f"Orders: {text}.", Tone.QUIET, ruling).acted(*cues)
