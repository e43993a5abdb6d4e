"""A straight script, `[[script.beats]]`, and the `Dialect` in which a game reads any adventure.

A game calls `read_adventure`, and turns each `Beat` into whatever its state keeps.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from dicehall import names
from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, FieldKind, Values
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.text import listed, quoted

T = TypeVar("T")

END = "end"
MAX_BEATS = 40
MAX_APPROACHES = 6
MAX_BEAT_NPCS = 4
MAX_WORDS = 40
MAX_PASSAGE = 1500


class Trial(StrEnum):
    """A beat's `kind`."""

    TASK = "task"
    CONTEST = "contest"
    COMBAT = "combat"
    REST = "rest"


@dataclass(frozen=True)
class Approach:
    """One way through a beat. `against` names NPCs as they were typed, for the game to find."""

    label: str
    against: tuple[str, ...]
    suits: tuple[str, ...]
    success: str
    values: Values


@dataclass(frozen=True)
class Beat:
    """One step of an adventure, numbered from 1. It has at least one approach.

    `on_success` and `on_failure` are a later beat's exact title, `END`, or empty for the next beat.
    Each of the `npcs` has a `name`. Here and in every `values`, the game's own keys are filled in.
    """

    number: int
    title: str
    kind: Trial
    text: str
    approaches: tuple[Approach, ...]
    npcs: tuple[Values, ...]
    success: str
    failure: str
    on_success: str
    on_failure: str
    values: Values


@dataclass(frozen=True)
class Adventure:
    """With no beats, the scene is free play."""

    beats: tuple[Beat, ...]
    victory: str
    defeat: str
    values: Values

    def each_beat(self, convert: Callable[[Beat], T]) -> tuple[T, ...]:
        """The beats as a game keeps them. A `BadInput` from `convert` is given the beat's number."""
        return _numbered("Beat", self.beats, lambda _, beat: convert(beat))


@dataclass(frozen=True)
class Dialect:
    """What one game makes of the format: its own keys in each kind of table, as fields or `word_list`s.

    `instead` holds keys that it cannot play, each with a sentence on what to write in its place.
    A gamebook's choices take the keys of `approach`. Those in `only_in` count in that kind of roll alone.
    """

    game: str
    script: tuple[Field, ...] = ()
    beat: tuple[Field, ...] = ()
    approach: tuple[Field, ...] = ()
    npc: tuple[Field, ...] = ()
    instead: Mapping[str, str] = field(default_factory=dict)
    passage: tuple[Field, ...] = ()
    only_in: Mapping[str, Trial] = field(default_factory=dict)

    def cannot_play(self, what: str, advice: str) -> BadInput:
        return BadInput(f"{self.game} cannot play {what}. {advice}")


def word_list(key: str) -> Field:
    """A key that takes a name or a word, or a list of them. Read it with `values.many`."""
    return Field(key, key, FieldKind.MANY, ())


def _name(key: str, required: bool = False) -> Field:
    return fields.line(key, key, required=required, longest=MAX_NAME)


def _passage(key: str) -> Field:
    return fields.line(key, key, longest=MAX_PASSAGE)


_SCRIPT = (_passage("victory"), _passage("defeat"))
_BEAT = (
    _name("title", required=True),
    fields.pick("kind", "kind", {trial.value: trial.value for trial in Trial}),
    *map(_passage, ("text", "success", "failure")),
    *map(_name, ("on_success", "on_failure")),
)
_APPROACH = (_name("label", required=True), _passage("success"))
_ROLL = (word_list("against"), word_list("suits"))
_NPC = (_name("name", required=True),)

_SYNONYMS = {"name": "title", "foes": "against"}
# One game's keys, at the values that ask nothing of another.
_IDLE = {"who": "one", "gadgets": "kept", "costly": False, "hazard": False, "rest": 0, "dark": 0}


def read_adventure(script: Mapping[str, Any], dialect: Dialect) -> Adventure:
    """The adventure in a `Setup.script`, or a `BadInput` that says where it is wrong."""
    with _at("In the script"):
        given = _keys(script, dialect, (*_SCRIPT, *dialect.script), "beats")
        said = _fill(given, (*_SCRIPT, *dialect.script))
        tables = _list(given, "beats", MAX_BEATS)
    if not tables and given.keys() - {"beats"}:
        raise BadInput("A script needs at least one [[script.beats]] table.")
    beats = _numbered("Beat", tables, partial(_beat, dialect))
    beats = _numbered("Beat", beats, lambda number, beat: _linked(beat, beats[number:]))
    return Adventure(beats, said.text("victory"), said.text("defeat"), said)


def beat_after(titles: Sequence[str], number: int, jump: str) -> int:
    """The number of the beat that an `on_success` or `on_failure` leads to. One past the last is the end."""
    if jump == END:
        return len(titles) + 1
    return titles.index(jump, number) + 1 if jump in titles[number:] else number + 1


def read_out(table: Table, passage: str) -> None:
    """Tell a passage of the story, if there is one."""
    if passage:
        table.tell(say(passage, Tone.STORY))


def _beat(dialect: Dialect, number: int, data: object) -> Beat:
    own, roll = (*_BEAT, *dialect.beat), (*_ROLL, *dialect.approach)
    given = _respelt(_keys(data, dialect, (*own, *roll), "approaches", "npcs", *_SYNONYMS))
    said = _fill(given, own)
    npcs = _tables("NPC", _list(given, "npcs", MAX_BEAT_NPCS), dialect, (*_NPC, *dialect.npc))
    approaches = _approaches(dialect, given, said.text("title"))
    opposed = any(approach.against for approach in approaches)
    kind = Trial.CONTEST if opposed and "kind" not in given else Trial(said.text("kind"))
    if kind in (Trial.CONTEST, Trial.COMBAT) and not opposed:
        raise BadInput(f'A {kind} names its foes, as in against = ["Toll Troll"].')
    title, text, success, failure = map(said.text, ("title", "text", "success", "failure"))
    jumps = said.text("on_success"), said.text("on_failure")
    return Beat(number, title, kind, text, approaches, npcs, success, failure, *jumps, said)


def _respelt(beat: Mapping[str, Any]) -> dict[str, Any]:
    """A beat without its synonyms. Unlike `against`, `foes` does not make a contest by itself."""
    for synonym, key in _SYNONYMS.items():
        if synonym in beat and key in beat:
            raise BadInput(f"{synonym} and {key} are the same key. Keep {key}.")
    implied = {"kind": Trial.TASK.value} if "foes" in beat else {}
    return implied | {_SYNONYMS.get(key, key): value for key, value in beat.items()}


def _approaches(dialect: Dialect, beat: Mapping[str, Any], title: str) -> tuple[Approach, ...]:
    """A beat that lists none is its own one approach."""
    roll = (*_ROLL, *dialect.approach)
    tables = _list(beat, "approaches", MAX_APPROACHES)
    if "approaches" in beat and not tables:
        raise BadInput("it needs at least one approach.")
    if tables and (stray := [key.name for key in roll if key.name in beat]):
        raise BadInput(f"it lists approaches, so put {listed(stray)} in those.")
    found = _tables("approach", tables, dialect, (*_APPROACH, *roll))
    return tuple(
        Approach(
            said.text("label", title), said.many("against"), said.many("suits"), said.text("success"), said
        )
        for said in found or [_fill(beat, roll)]
    )


def _linked(beat: Beat, later: Sequence[Beat]) -> Beat:
    """Jumps only go forward, so every adventure ends."""
    titles = [END, *(other.title for other in later)]

    def title(wanted: str) -> str:
        found = names.match("beat", wanted, zip(titles, titles, strict=True), partial=False)
        if wanted and found is None:
            raise names.unknown(f"beat after {quoted(beat.title)} called", wanted, titles)
        return found or ""

    return replace(beat, on_success=title(beat.on_success), on_failure=title(beat.on_failure))


def _tables(
    kind: str, items: Sequence[object], dialect: Dialect, keys: Sequence[Field]
) -> tuple[Values, ...]:
    return _numbered(kind, items, lambda _, data: _fill(_keys(data, dialect, keys), keys))


def _keys(data: object, dialect: Dialect, keys: Sequence[Field], *others: str) -> dict[str, Any]:
    """A table with its keys properly spelt. A key that the game does not play is refused."""
    if not isinstance(data, Mapping):
        raise BadInput("it must be a table of keys and values.")
    played = [key for key in (*(known.name for known in keys), *others) if key not in dialect.instead]
    spelt = {names.fold(key): key for key in (*played, *dialect.instead, *_IDLE)}
    given = {spelt.get(names.fold(key), str(key)): value for key, value in data.items()}
    for key, value in given.items():
        if key in played or (key in _IDLE and value == _IDLE[key]):
            continue
        near = names.closest(key, played)
        hint = f"Did you mean {near}?" if near else f"The keys here are {listed(played)}."
        raise dialect.cannot_play(quoted(key), dialect.instead.get(key, hint))
    return given


def _fill(given: Mapping[str, Any], keys: Sequence[Field]) -> Values:
    return Values({key.name: parsed(key, given.get(key.name, key.default)) for key in keys})


def parsed(key: Field, raw: object) -> fields.Value:
    """`Field.parse`, for a `word_list` too."""
    if key.kind is not FieldKind.MANY or key.choices:
        return key.parse(raw)
    words = raw if isinstance(raw, list | tuple) else [] if raw == "" else [raw]
    if len(words) > MAX_WORDS:
        raise BadInput(f"{key.name} lists at most {MAX_WORDS} names.")
    word = fields.line(key.name, key.name, required=True)
    return tuple(str(word.parse(item)) for item in words)


def _list(given: Mapping[str, Any], key: str, most: int) -> Sequence[object]:
    items = given.get(key, [])
    if not isinstance(items, list | tuple) or len(items) > most:
        raise BadInput(f"{key} must be a list of at most {most} tables.")
    return items


def _numbered(kind: str, items: Sequence[Any], read: Callable[[int, Any], T]) -> tuple[T, ...]:
    found = []
    for number, item in enumerate(items, 1):
        with _at(f"{kind} {number}"):
            found.append(read(number, item))
    return tuple(found)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None
