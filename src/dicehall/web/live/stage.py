"""Follow the stage on one open page: its scene, and the beats that have been played since."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicehall.engine.display.events import Event, Tone
from dicehall.hall.chair import Snapshot
from dicehall.hall.summary import Kind
from dicehall.web.render import staging

# One order can set off several steps. A page that has been away is shown fewer.
_STEPS, _STEPS_ON_RETURN = 8, 3


@dataclass(frozen=True)
class StageUpdate:
    """`beats` tell of the events past `after`, up to `last`. `scene` is None if it is as it was."""

    scene: str | None
    beats: str
    after: int
    last: int


class OpenStage:
    def __init__(self) -> None:
        self._scene = ""

    def update(self, table: Snapshot, news: Sequence[Event]) -> StageUpdate | None:
        """`news` are the latest events, of which the page may have some already."""
        in_play = table.summary.kind is Kind.GAME
        shown = in_play or table.view.track
        scene, was = staging.scene(table.summary.game, table.view) if shown else staging.BARE, self._scene
        news = news if in_play else ()
        if scene == was and not news:
            return None
        self._scene = scene
        events, after = _latest(news, _STEPS if was else _STEPS_ON_RETURN) if news else ([], 0)
        return StageUpdate(None if scene == was else scene, staging.beats(events), after, table.last_event)


def _latest(news: Sequence[Event], steps: int) -> tuple[list[Event], int]:
    """What is acted in the last few steps, and the number of the last event that is missed.

    Of turns in which nothing changed, only the last is worth seeing.
    """
    dull = set([event.step for event in news if event.tone is Tone.IDLE][:-1])
    events = [event for event in staging.acted(news) if event.step not in dull]
    first = min(sorted({event.step for event in events})[-steps:], default=0)
    missed = max((event.number for event in events if event.step < first), default=news[0].number - 1)
    return [event for event in events if event.number > missed], missed
