"""A turn in one line, for any game: from its cues, or else from the line that matters most."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from dicehall.engine.display.cues import Cue, CueKind, Effect
from dicehall.engine.display.events import Event, Tone
from dicehall.text import listed, one_line, shortened

LONGEST = 160

_MOST_NAMED = 3
_WEIGHTS = (Tone.QUIET, Tone.STORY, Tone.PLAIN, Tone.GOOD, Tone.WARNING, Tone.HIT, Tone.IDLE, Tone.GRAVE)
_MOVES = {
    Effect.TOWARD: ("closes in", "close in"),
    Effect.AWAY: ("pulls away", "pull away"),
    Effect.JUMP: ("jumps", "jump"),
    Effect.PLAIN: ("moves", "move"),
}


def summary_of(events: Iterable[Event]) -> str:
    """Of one turn's events as a reader has them, so it tells no more than they do. Talk plays no part."""
    lines = [event for event in events if event.step and not (event.roll or event.undone or event.post)]
    cues = [cue for line in lines for cue in line.cues]
    harmed, moves = _harmed(cues), _last_moves(cues)
    clauses = [_fate(own, moves.pop(own[0].unit, None)) for own in harmed[:_MOST_NAMED]]
    rest = Counter("out" if _out(own) else "harmed" for own in harmed[_MOST_NAMED:])
    clauses += (f"{count} more {fate}" for fate, count in rest.items())
    if len(clauses) < _MOST_NAMED:
        clauses += _movers(moves.values())
    if not harmed and any(cue.kind is CueKind.SHOT for cue in cues) and not _has_news(lines):
        clauses.append(f"{'no' if clauses else 'No'} attack does any harm")
    return shortened(one_line("; ".join(clauses) + "." if clauses else _weightiest(lines)), LONGEST)


def _has_news(lines: Sequence[Event]) -> bool:
    return any(line.tone in (Tone.HIT, Tone.GRAVE, Tone.IDLE) for line in lines)


def _weightiest(lines: Sequence[Event]) -> str:
    """The last of those in the gravest tone."""
    told = (line for line in reversed(lines) if line.tone in _WEIGHTS)
    return max(told, key=lambda line: _WEIGHTS.index(line.tone), default=Event()).text


def _harmed(cues: Sequence[Cue]) -> list[list[Cue]]:
    """The cues of each unit that came to harm, the worst off first."""
    # A weapon that its own shot uses up is no harm.
    fired = {(cue.unit, cue.words) for cue in cues if cue.kind is CueKind.SHOT}
    by_unit: dict[str, list[Cue]] = {}
    for cue in cues:
        lost = cue.kind is CueKind.LOSS and cue.amount > 0 and (cue.unit, cue.words) not in fired
        if lost or cue.kind in (CueKind.OUT, CueKind.MISHAP):
            by_unit.setdefault(cue.unit, []).append(cue)
    return sorted(by_unit.values(), key=lambda own: (not _out(own), -_losses(own).total()))


def _out(own: Sequence[Cue]) -> Cue | None:
    return next((cue for cue in reversed(own) if cue.kind is CueKind.OUT), None)


def _losses(own: Sequence[Cue]) -> Counter[str]:
    lost: Counter[str] = Counter()
    for cue in own:
        if cue.kind is CueKind.LOSS:
            lost[cue.words] += cue.amount
    return lost


def _fate(own: Sequence[Cue], move: Cue | None) -> str:
    name = _name(own[-1])
    if out := _out(own):
        return f"{name} {out.words or 'is out'}"
    mishaps = ", ".join(dict.fromkeys(cue.words or "a mishap" for cue in own if cue.kind is CueKind.MISHAP))
    deeds = [_verbs(move)[0]] if move else []
    if losses := [f"{lost} from {meter}" if meter else str(lost) for meter, lost in _losses(own).items()]:
        deeds.append(f"loses {listed(losses)}")
    if not deeds:
        return f"{name}: {mishaps}"
    return f"{name} {listed(deeds)}" + (f" ({mishaps})" if mishaps else "")


def _last_moves(cues: Sequence[Cue]) -> dict[str, Cue]:
    """Of those who are still in the fight."""
    gone = {cue.unit for cue in cues if cue.kind is CueKind.OUT}
    return {cue.unit: cue for cue in cues if cue.kind is CueKind.MOVE and cue.unit not in gone}


def _verbs(move: Cue) -> tuple[str, str]:
    return _MOVES.get(move.effect, _MOVES[Effect.PLAIN])


def _movers(moves: Iterable[Cue]) -> Iterator[str]:
    alike: dict[tuple[str, str], list[str]] = {}
    for move in moves:
        alike.setdefault(_verbs(move), []).append(_name(move))
    for verbs, names in alike.items():
        who = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} units"
        yield f"{who} {verbs[len(names) > 1]}"


def _name(cue: Cue) -> str:
    return cue.name or cue.unit
