"""Each rule in a sentence or two, for the first time that a player meets it. None of it is in the log."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from dicehall.engine.display.events import Event
from dicehall.hall.chair import Chair
from dicehall.hall.rules_in_force import RulesInForce
from dicehall.kit.registry import load_game
from dicehall.text import shortened

MOST_AT_ONCE = 2
"""Any more wait until their rules come up again."""

ADVENTURE_GOAL = "Bring the story to a good ending. A failed roll does not stop it, but takes another road."

_LONGEST = 240


@dataclass(frozen=True)
class Lessons:
    """A game's, with one table's numbers. `by_ruling` has each one's text by its ruling's id."""

    game: str
    goal: str
    by_ruling: dict[str, str]
    adventure: bool = False

    @property
    def goal_id(self) -> str:
        """An adventure's goal is counted apart, so that the game's own is still told at its first fight."""
        return "adventure" if self.adventure else self.game


def lessons_at(chair: Chair) -> Lessons:
    lessons = lessons_under(chair.rules())
    return replace(lessons, goal=ADVENTURE_GOAL, adventure=True) if chair.in_adventure() else lessons


def lessons_under(rules: RulesInForce) -> Lessons:
    """A game that has written no lessons teaches with the first sentence of each ruling."""
    rulings = rules.rulings
    written = {ruling.id: ruling.lesson for ruling in rulings if ruling.lesson}
    return Lessons(
        rules.game,
        load_game(rules.game).goal,
        written or {ruling.id: _first_sentence(ruling.text) for ruling in rulings},
    )


def _first_sentence(text: str) -> str:
    return shortened(re.split(r"(?<=[.!?]) (?=[A-Z])", text, maxsplit=1)[0], _LONGEST)


@dataclass(frozen=True)
class Learner:
    """What one player has been taught: a `goal_id` for a goal, and `game/ruling` for a lesson."""

    taught: tuple[str, ...] = ()
    off: bool = False

    def wants_goal(self, lessons: Lessons) -> bool:
        return not self.off and lessons.goal_id not in self.taught

    def after_goal(self, lessons: Lessons) -> "Learner":
        return replace(self, taught=(*self.taught, lessons.goal_id))

    def meet(self, lessons: Lessons, events: Iterable[Event]) -> tuple[list[tuple[Event, str]], "Learner"]:
        """The lessons to give for this news, each with its line, and the learner who has had them."""
        due: dict[str, tuple[Event, str]] = {}
        for event in () if self.off else events:
            key, text = f"{lessons.game}/{event.ruling}", lessons.by_ruling.get(event.ruling)
            if text and not event.undone and key not in self.taught and len(due) < MOST_AT_ONCE:
                due.setdefault(key, (event, text))
        return list(due.values()), replace(self, taught=(*self.taught, *due))
