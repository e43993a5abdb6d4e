"""What the cues of one turn must be true to: the cards before and after it, and its rolls."""

from collections import Counter
from collections.abc import Mapping, Sequence

from dicehall.engine.display.cues import Cue, CueKind
from dicehall.engine.display.events import Event
from dicehall.engine.display.views import Card, View
from dicehall.engine.play.seats import REFEREE

Cards = Mapping[str, Card]

_SIGNS = {CueKind.LOSS: -1, CueKind.GAIN: 1}


def cards_of(view: View) -> Cards:
    return {card.id: card for group in view.groups for card in group.cards}


def check_names(events: Sequence[Event], before: Cards, after: Cards) -> None:
    """A cue names only cards and rolls that its reader can see. `events` are all that one seat was told."""
    known = {*before, *after}
    rolls = {event.roll.identity: event.roll for event in events if event.roll}
    for event in events:
        for cue in event.cues:
            where = f"A cue of “{event.text}”"
            assert cue.unit in known, f"{where} is for {cue.unit!r}, which has no card."
            assert cue.target in {"", *known}, f"{where} aims at {cue.target!r}, which has no card."
            if cue.kind is CueKind.ROLL:
                assert cue.roll in rolls, f"{where} names a roll that its reader was not shown: {cue.roll}"
                if cue.needs is not None and cue.made:
                    assert rolls[cue.roll].total >= cue.needs, f"{where} makes a roll that fell short."


def check_rolls_told(events: Sequence[Event]) -> None:
    """The referee has no card, and so has no cue."""
    told = Counter(cue.roll for cue in _cues(events) if cue.kind is CueKind.ROLL)
    for roll in (event.roll for event in events if event.roll and event.roll.by != REFEREE):
        assert told[roll.identity] == 1, f"“{roll}” has {told[roll.identity]} cues, and needs one."


def check_changes_told(events: Sequence[Event], before: Cards, after: Cards) -> None:
    """Whoever goes out has a cue for it. For the rest, losses and gains lead to what their cards now show."""
    cues = _cues(events)
    left = {(card.id, meter.label): meter.value for card in before.values() for meter in card.meters}
    for cue in cues:
        if cue.kind in _SIGNS and (cue.unit, cue.words) in left:
            left[cue.unit, cue.words] += _SIGNS[cue.kind] * cue.amount
            assert cue.left == left[cue.unit, cue.words], f"{cue} does not follow from what went before."
    gone = {cue.unit for cue in cues if cue.kind is CueKind.OUT}
    for card in after.values():
        if card.out and card.id in before and not before[card.id].out:
            assert card.id in gone, f"{card.title} is out, and no cue says so."
        for meter in () if card.out else card.meters:
            staged = left.get((card.id, meter.label), meter.value)
            assert staged == meter.value, (
                f"{card.title} has {meter.label} {meter.value}, but cues leave {staged}."
            )


def _cues(events: Sequence[Event]) -> list[Cue]:
    return [cue for event in events for cue in event.cues]
