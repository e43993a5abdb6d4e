"""A career as it is told, so far or to its end."""

from dataclasses import dataclass

from dicehall.engine.display.views import Card, Fact, Meter
from dicehall.kit.career.state import Ending, Entry, Kill, Obituary, Offer


@dataclass(frozen=True)
class Story:
    """`figures` sum it up, and `honoured` are the cards of those worth remembering, with their medals.

    `meters` measure the way to the goal. There are `offers` only while a mission is to be chosen.
    """

    name: str
    kind: str
    goal: str
    ending: Ending | None
    figures: tuple[Fact, ...]
    honoured: tuple[Card, ...]
    logbook: tuple[Entry, ...]
    kills: tuple[Kill, ...]
    obituaries: tuple[Obituary, ...]
    meters: tuple[Meter, ...] = ()
    purse: str = ""
    offers: tuple[Offer, ...] = ()
    news_from: int = 0

    @property
    def news(self) -> tuple[Entry, ...]:
        """The logbook's account of the last mission, and all that it has said since."""
        return self.logbook[self.news_from :] or self.logbook[-1:]

    @property
    def kill_board(self) -> list[tuple[str, list[Kill]]]:
        """Each scorer with their kills, the highest first."""
        board: dict[str, list[Kill]] = {}
        for kill in self.kills:
            board.setdefault(kill.by, []).append(kill)
        return sorted(board.items(), key=lambda row: -len(row[1]))
