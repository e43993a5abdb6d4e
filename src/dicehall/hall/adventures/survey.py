"""What an editor shows beside a draft: its mistakes, its roads, and the names that it uses."""

import re
from dataclasses import dataclass

from dicehall.hall.library.adventures import KeptAdventure
from dicehall.hall.service import Hall
from dicehall.hall.setup.adventures import check_adventure
from dicehall.kit.adventure.checks import Fault, Mistake
from dicehall.kit.adventure.gamebook import Road

_ADVICE = {
    Fault.UNKNOWN_NPC: "Add them under Setting.",
    Fault.NEVER_GIVEN: "Have it gained or remembered somewhere.",
    Fault.NOWHERE: "Say where it leads.",
    Fault.DEAD_END: "Add a choice, or make it an ending.",
    Fault.UNREACHED: "Lead to it from somewhere, or delete it.",
    Fault.NO_CHOICE: "Add a choice with no condition, or a passage to go to when there is none.",
}
_SPEAKS_TOML = re.compile(r" = |\[\[|\[\"|passage a to\.")
_KEY_NAMED = re.compile(r", which (to|seen) names")
_LISTS = {"The NPC": "npcs", "The character": "characters", "The thing": "things"}


@dataclass(frozen=True)
class Slip:
    """A `Mistake` for somebody who sees no TOML. Outside a passage, `part` is the list that it is in."""

    problem: str
    suggestion: str
    passage: str
    choice: int
    part: str


@dataclass(frozen=True)
class Stop:
    id: str
    title: str
    ending: str


@dataclass(frozen=True)
class Chart:
    revision: str
    start: str
    fallen: str
    passages: tuple[Stop, ...]
    roads: tuple[Road, ...]
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Slips:
    revision: str
    mistakes: tuple[Slip, ...]
    thorough: bool


def chart(kept: KeptAdventure) -> Chart:
    book = kept.book
    start, fallen = (found.id if found else "" for found in map(book.passage, (book.first, book.fallen)))
    return Chart(
        kept.revision,
        start,
        fallen,
        tuple(Stop(passage.id, passage.title, passage.ending) for passage in book.passages),
        tuple(book.roads()),
        tuple((book.given.things | book.given.memories).values()),
    )


def slips(hall: Hall, id_: str) -> Slips:
    """It can take a second, so a server leaves it to a worker."""
    kept = hall.adventures.get(id_)
    checked = check_adventure(hall, kept.book)
    return Slips(kept.revision, tuple(map(_slip, checked.mistakes)), checked.thorough)


def _slip(mistake: Mistake) -> Slip:
    advice = _ADVICE.get(mistake.fault, "") if _SPEAKS_TOML.search(mistake.suggestion) else mistake.suggestion
    result = re.search(r"as in (success|failure)\.to", mistake.suggestion)
    problem = (f"On {result[1]}: " if result else "") + _KEY_NAMED.sub("", mistake.problem)
    part = next((part for words, part in _LISTS.items() if mistake.problem.startswith(words)), "about")
    return Slip(problem, advice, mistake.passage, mistake.choice, part)
