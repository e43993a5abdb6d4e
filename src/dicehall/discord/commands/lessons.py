"""Lessons in a player's private message, each under the line that it explains."""

from dataclasses import dataclass, field, replace

from dicehall.discord.stored import StoredTopic
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.markup import clip, escape, joined
from dicehall.discord.ui.messages import MAX_CONTENT, MAX_ROWS, BotMessage, Button, address
from dicehall.engine.play.seats import REFEREE
from dicehall.hall.chair import Snapshot
from dicehall.hall.lessons import Learner, lessons_at
from dicehall.hall.summary import Kind

_LOOK_BACK = 40
_QUOTED = 140


@dataclass(frozen=True)
class Pupil:
    """A user's last lesson was at the `match`, whose log then ended at `through`."""

    learner: Learner = field(default_factory=Learner)
    match: str = ""
    through: int = 0


_PUPILS = StoredTopic("pupil", Pupil)


def taught(context: Context, seen: Snapshot, message: BotMessage) -> BotMessage:
    """The message, headed by any lessons that are due. They wait if it has no room for them."""
    pupil, summary = _PUPILS.get(context.hall, context.key) or Pupil(), seen.summary
    if pupil.learner.off or summary.kind is not Kind.GAME or seen.seat == REFEREE or message.content:
        return message
    chair = context.hall.chair(summary.id, seen.seat)
    lessons, after = lessons_at(chair), pupil.through if pupil.match == summary.id else 0
    news = chair.log(after, limit=_LOOK_BACK)
    due, learner = pupil.learner.meet(lessons, (e for e in news if seen.scene or e.turn >= summary.turns))
    lines = [f"> {escape(clip(event.text, _QUOTED))}\n💡 {escape(text)}" for event, text in due]
    if learner.wants_goal(lessons) and not summary.outcome:
        goal = f"**Your goal:** {escape(lessons.goal)}" if lessons.goal else ""
        lines.insert(0, joined("🎯", goal, "Tap the blue button if in doubt.", by=" "))
        learner = learner.after_goal(lessons)
    if not lines:
        return message
    _PUPILS.put(context.hall, context.key, Pupil(learner, summary.id, seen.last_event))
    stop = (Button("No more lessons", address("lessons", "off")),)
    return replace(message, content=clip(joined(*lines), MAX_CONTENT), rows=(*message.rows, stop)[:MAX_ROWS])


def switch(context: Context, state: str) -> BotMessage:
    """Turned on, they start from the beginning."""
    off = state == "off"
    _PUPILS.put(context.hall, context.key, Pupil(Learner(off=off)))
    if off:
        return BotMessage("No more lessons. /lessons turns them on again, and /move goes back to your game.")
    return BotMessage("Each rule will be explained when it next comes up.")
