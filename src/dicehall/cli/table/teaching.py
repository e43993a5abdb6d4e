"""Lessons at the terminal. The hall remembers which have been given here; piped play gets none."""

from collections.abc import Iterable

from dicehall.engine.display.events import Event
from dicehall.engine.play.record import codec, from_json
from dicehall.hall.chair import Chair
from dicehall.hall.lessons import Learner, lessons_at
from dicehall.hall.service import Hall

_TOPIC, _KEY = "terminal", "learner"


class Teacher:
    """For one match. It is silent unless `wanted`."""

    def __init__(self, hall: Hall, chair: Chair, wanted: bool) -> None:
        self._memos = hall.memos
        self._lessons = lessons_at(chair)
        self._wanted = wanted
        kept = self._memos.get(_TOPIC, _KEY)
        self._learner = from_json(Learner, kept, "The record of lessons") if kept else Learner()

    def goal(self) -> str:
        """The line to begin with, the first time that this game is played."""
        if not (self._wanted and self._learner.wants_goal(self._lessons)):
            return ""
        self._keep(self._learner.after_goal(self._lessons))
        goal = f"Your goal: {self._lessons.goal} " if self._lessons.goal else ""
        return f"{goal}Press Enter if in doubt. Type lessons if you want no rules explained."

    def lessons(self, news: Iterable[Event]) -> dict[int, str]:
        """By the number of the line that each follows."""
        due, learner = self._learner.meet(self._lessons, news if self._wanted else ())
        self._keep(learner)
        return {event.number: f"The rule: {text}" for event, text in due}

    def switch(self) -> bool:
        """Whether they are now on. They then start from the beginning."""
        self._keep(Learner(off=not self._learner.off))
        return not self._learner.off

    def _keep(self, learner: Learner) -> None:
        if learner != self._learner:
            self._learner = learner
            self._memos.put(_TOPIC, _KEY, codec(Learner).dump_json(learner).decode())
