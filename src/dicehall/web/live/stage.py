"""Follow the stage on one open page: its scene, and the beats that have been played since."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicehall.engine.display.events import Event
from dicehall.hall.chair import Snapshot
from dicehall.hall.summary import Kind
from dicehall.web.render import staging

# A battle's turn may end as the next begins, and in a scene one move can set off several.
_STEPS_OF_A_BATTLE, _STEPS_OF_A_SCENE = 2, 6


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
        scene, was = staging.scene(table.summary.game, table.view) if in_play else staging.BARE, self._scene
        news = news if in_play else ()
        if scene == was and not news:
            return None
        self._scene = scene
        events, after = _latest(news, _STEPS_OF_A_SCENE if table.scene else _STEPS_OF_A_BATTLE)
        return StageUpdate(None if scene == was else scene, staging.beats(events), after, table.last_event)


def _latest(news: Sequence[Event], steps: int) -> tuple[list[Event], int]:
    """What is acted in the last few steps, and the number of the last such event that is left out."""
    events = staging.acted(news)
    first = min(sorted({event.step for event in events})[-steps:], default=0)
    left_out = max((event.number for event in events if event.step < first), default=0)
    return [event for event in events if event.number > left_out], left_out
