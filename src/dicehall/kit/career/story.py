"""A career as it is told afterwards: what a closing page shows."""

from dataclasses import dataclass

from dicehall.engine.display.views import Card, Fact
from dicehall.kit.career.state import Ending, Entry, Kill, Obituary


@dataclass(frozen=True)
class Story:
    """`figures` sum it up, and `honoured` are the cards of those worth remembering, with their medals."""

    name: str
    kind: str
    goal: str
    ending: Ending | None
    figures: tuple[Fact, ...]
    honoured: tuple[Card, ...]
    logbook: tuple[Entry, ...]
    kills: tuple[Kill, ...]
    obituaries: tuple[Obituary, ...]
