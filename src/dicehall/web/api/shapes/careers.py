"""A career's story, and the missions on offer."""

from dicehall.engine.display.events import Tone
from dicehall.web.api.shapes import Shown
from dicehall.web.api.shapes.views import Card, Fact, Meter


class Risk(Shown):
    win: float
    loss: float
    casualty: float | None
    """The chance that at least one of yours goes down, if the game works it out."""
    samples: int
    """How many fights it was measured on, or 0 if it was solved."""


class Offer(Shown):
    id: str
    """Its option is `mission:ID` and, if it is a formality, also `settle:ID`."""
    title: str
    brief: str
    reward: str
    risk: Risk | None


class LogbookEntry(Shown):
    when: str
    text: str
    tone: Tone


class Kill(Shown):
    when: str
    by: str
    what: str
    art: str


class Obituary(Shown):
    name: str
    when: str
    text: str


class CareerEnding(Shown):
    won: bool
    title: str
    text: str


class CareerStory(Shown):
    name: str
    kind: str
    goal: str
    ending: CareerEnding | None
    purse: str
    meters: list[Meter]
    figures: list[Fact]
    offers: list[Offer]
    honoured: list[Card]
    logbook: list[LogbookEntry]
    kills: list[Kill]
    obituaries: list[Obituary]
