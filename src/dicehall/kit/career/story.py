"""A career as it is told, so far or to its end."""

from dataclasses import dataclass
from itertools import takewhile

from dicehall.engine.display.views import Card, Fact, Meter
from dicehall.kit.career.state import Ending, Entry, Kill, Obituary, Offer

_MOST_NEWS = 3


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

    @property
    def news(self) -> tuple[Entry, ...]:
        """The logbook's entries of its latest date. The opening one is old news once there is another."""
        latest = takewhile(lambda entry: entry.when == self.logbook[-1].when, reversed(self.logbook[1:]))
        return tuple(latest)[:_MOST_NEWS][::-1] or self.logbook

    @property
    def kill_board(self) -> list[tuple[str, list[Kill]]]:
        """Each scorer with their kills, the highest first."""
        board: dict[str, list[Kill]] = {}
        for kill in self.kills:
            board.setdefault(kill.by, []).append(kill)
        return sorted(board.items(), key=lambda row: -len(row[1]))
