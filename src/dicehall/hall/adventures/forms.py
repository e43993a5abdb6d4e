"""The editor's forms: the format's keys in a writer's words, with each game's own beside them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from dicehall.engine.forms.fields import Field, FieldKind
from dicehall.hall.service import Hall
from dicehall.hall.setup.adventures import stage_of
from dicehall.kit.adventure.beats import Trial
from dicehall.kit.adventure.gamebook import (
    MAX_CHOICES,
    MAX_ENTRIES,
    MAX_HARM,
    MAX_HELP,
    MAX_PASSAGES,
    Ending,
    Gamebook,
)
from dicehall.kit.registry import load_game
from dicehall.kit.scenarios import parse_toml
from dicehall.kit.variants import VARIANT


class Control(StrEnum):
    LINE = "line"
    TEXT = "text"
    PROSE = "prose"  # text whose paragraphs may have conditions
    NUMBER = "number"
    FLAG = "flag"
    PICK = "pick"
    WORDS = "words"  # a list, parted by commas
    MARKS = "marks"  # the same, of things and memories
    LINES = "lines"  # a list, one to a line
    NAME = "name"  # what other keys call its table by
    ROAD = "road"
    CONDITION = "condition"
    FOES = "foes"


@dataclass(frozen=True)
class Key:
    """Left blank, it is left out. A pick's `choices` are values with their labels, the blank one first."""

    name: str
    label: str
    control: Control
    help: str = ""
    choices: tuple[tuple[Any, str], ...] = ()
    blank: str = ""


@dataclass(frozen=True)
class Forms:
    """`groups` are keys that are shown together, and `most` is how long each list of tables may be."""

    groups: Mapping[str, tuple[Key, ...]]
    most: Mapping[str, int]


def _up_to(name: str, label: str, low: int, high: int, blank: str, help: str = "") -> Key:
    return Key(name, label, Control.PICK, help, (("", blank), *((n, str(n)) for n in range(low, high + 1))))


_NAME = Key("name", "Name", Control.NAME)
_TEXT = Key("text", "What happens", Control.PROSE)
_TO = Key("to", "Leads to", Control.ROAD)
_ENDINGS = (("", "No"), *((ending.value, f"A {ending} ending") for ending in Ending))
_KINDS = (
    ("", "Task; with a foe, contest"),
    (Trial.TASK.value, "A task"),
    (Trial.CONTEST.value, "A contest of one roll"),
    (Trial.COMBAT.value, "A combat"),
)
_CHANGES = (
    Key("gain", "Things gained", Control.MARKS, "Such as: lamp, 3 coins. The players see them."),
    Key("lose", "Things lost", Control.MARKS),
    Key("remember", "Remembered", Control.MARKS, "Such as: soaked, 1 delays. The players don’t see these."),
    Key("forget", "Forgotten", Control.MARKS),
    _up_to("harm", "Harm", 1, MAX_HARM, "None"),
    _up_to("rest", "Rest", 1, MAX_HARM, "None"),
)
_PROSE_HELP = "A blank line starts a paragraph. {who} is whoever rolled last."
_PASSAGE = (
    Key("id", "Name", Control.NAME, "What roads call it. Players never see it."),
    Key("title", "Heading", Control.LINE, "Only an ending needs one."),
    Key("text", "What is read out", Control.PROSE, _PROSE_HELP),
    Key("ending", "Does the story end here?", Control.PICK, choices=_ENDINGS),
)
_ROLL = (
    Key("kind", "Kind of roll", Control.PICK, choices=_KINDS),
    Key("against", "Against", Control.FOES),
    Key(
        "suits",
        "Clichés that suit",
        Control.WORDS,
        "Words from them, such as: burglar, sailor. Blank for all.",
    ),
    Key("helps", "Things that help", Control.MARKS, "Each adds its dice, if the party has it."),
)
_OPEN = (
    Key("if", "Offered only if", Control.CONDITION),
    Key("once", "It can be taken only once", Control.FLAG),
)
_FALLEN = "Where the party goes when all are out of action. If blank, it comes round where it is."
_VARIANT_HELP = "A copy of one of your saved variants. To change only numbers, use House rules below."
_CONTROLS = {FieldKind.LINE: Control.LINE, FieldKind.TEXT: Control.TEXT, FieldKind.MANY: Control.WORDS}


def editor_forms(hall: Hall, game_id: str) -> Forms:
    game = load_game(game_id)
    dialect, ready = stage_of(Gamebook(game=game.id)).dialect, game.roster()
    cast = "One to a line: a character from below, a saved one"
    cast += f", or a built-in one such as {ready[0].name}." if ready else "."
    variants = ((_table(one.text), one.name) for one in hall.variants.all(game.id))
    groups = {
        "about": (
            Key("title", "Title", Control.LINE),
            Key("story", "Introduction", Control.TEXT, "Shown when it is chosen, and as play begins."),
            Key("cast", "Who plays", Control.LINES, cast),
            Key("start", "Starts at", Control.ROAD, "If blank, the first passage."),
            Key("fallen", "If all fall", Control.ROAD, _FALLEN),
        ),
        "script": _own(dialect.script),
        "setting": (
            Key("cliches", "Sample clichés", Control.LINES, "One to a line, for making characters."),
            Key(VARIANT, "Variant", Control.PICK, _VARIANT_HELP, (("", "None"), *variants)),
        ),
        "rules": _house(game.house_rules),
        "options": _house(game.options),
        "passage": _PASSAGE,
        "arrival": _own(dialect.passage),
        "onward": (replace(_TO, label="With no choice to offer, it leads to"),),
        "changes": _CHANGES,
        "detour": (Key("if", "Taken unasked if", Control.CONDITION), _TO),
        "label": (Key("label", "What the party would do", Control.LINE),),
        "road": (_TO,),
        "text": (_TEXT,),
        "open": _OPEN,
        "roll": (*_ROLL, *_own(dialect.approach)),
        "npcs": (_NAME, *_own(dialect.npc)),
        "foe": _own(dialect.npc),
        "characters": (_NAME, Key("sheet", "Sheet", Control.TEXT, "As a player would write it.")),
        "things": (
            replace(_NAME, control=Control.LINE),
            Key("text", "What the players are told", Control.LINE),
            _up_to("dice", "Dice that it helps with", 2, MAX_HELP, "1"),
        ),
    }
    most = dict.fromkeys(("npcs", "characters", "things"), MAX_ENTRIES)
    return Forms(groups, most | {"passages": MAX_PASSAGES, "choices": MAX_CHOICES, "detours": MAX_CHOICES})


def _table(variant: str) -> dict[str, Any]:
    return {key: value for key, value in parse_toml(variant, "The variant").items() if key != "game"}


def _own(known: Iterable[Field]) -> tuple[Key, ...]:
    """A dialect's fields are labelled as their keys are spelt, and take their defaults from the rules."""
    labels = ((one, one.label.replace("_", " ").replace("cliche", "cliché")) for one in known)
    return tuple(_key(one, label.capitalize(), "As usual") for one, label in labels)


def _house(known: Iterable[Field]) -> tuple[Key, ...]:
    keys = ((_key(one, one.label, f"As usual ({one.words(one.default)})"), one) for one in known)
    yes_or_no = ((True, "Yes"), (False, "No"))
    return tuple(
        replace(key, control=Control.PICK, choices=(("", key.blank), *yes_or_no))
        if one.kind is FieldKind.FLAG
        else key
        for key, one in keys
    )


def _key(field: Field, label: str, usual: str) -> Key:
    key = Key(field.name, label, _CONTROLS.get(field.kind, Control.PICK), field.help, blank=usual)
    match field.kind:
        case FieldKind.PICK:
            return replace(key, choices=(("", usual), *((one.id, one.label) for one in field.choices)))
        case FieldKind.NUMBER:
            return replace(
                key, control=Control.NUMBER, help=f"{key.help} {field.low} to {field.high}.".strip()
            )
        case FieldKind.FLAG:
            return replace(key, control=Control.FLAG)
        case _:
            return replace(key, blank="")
