"""Reading and writing the `career` of a campaign's state."""

from dataclasses import replace
from typing import Any, cast

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.table import Table
from dicehall.kit.campaign.rules import C
from dicehall.kit.career.state import Entry, Obituary, Progress


def is_career(state: object) -> bool:
    return getattr(state, "career", None) is not None


def progress(state: object) -> Progress:
    return cast(Progress, cast(Any, state).career)


def with_progress(state: C, **changes: Any) -> C:
    return cast(C, replace(cast(Any, state), career=replace(progress(state), **changes)))


def logged(table: Table, state: C, when: str, text: str, tone: Tone = Tone.STORY) -> C:
    """With a paragraph written in the logbook, and read out."""
    table.tell(say(f"{when}. {text}", Tone.STORY))
    return with_progress(state, logbook=(*progress(state).logbook, Entry(when, text, tone)))


def mourned(table: Table, state: C, obituary: Obituary) -> C:
    """With an obituary kept, and read out."""
    table.tell(say(obituary.text, Tone.STORY))
    return with_progress(state, obituaries=(*progress(state).obituaries, obituary))
