"""How each roller's dice fell, which is all that can be said where there are no two sides to score."""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt

from dicehall.analysis.review.results import Roller
from dicehall.engine.display.events import Rolled
from dicehall.engine.odds import chances
from dicehall.engine.odds.reports import percent
from dicehall.text import counted

_LARGEST_POOL = 2000  # dice times sides
_UNUSUAL = 1.96 / sqrt(12)
"""One roll's rank strays no more than an even spread's does. This is that margin, at 95%."""


def rollers(rolls: Iterable[Rolled]) -> tuple[Roller, ...]:
    ranks: dict[str, list[float]] = defaultdict(list)
    for roll in rolls:
        if (rank := rank_of(roll)) is not None:
            ranks[roll.name].append(rank)
    return tuple(_roller(name, each) for name, each in ranks.items())


def rank_of(roll: Rolled) -> float | None:
    """The share of like rolls that it beats, with ties as half. None with no dice, or with too many."""
    if not 0 < roll.pool.dice * roll.pool.sides <= _LARGEST_POOL:
        return None
    below, up_to = (chances.at_least((roll.pool,), roll.total + step)[1] for step in (0, 1))
    return (below + up_to) / 2


def _roller(name: str, ranks: list[float]) -> Roller:
    rank = sum(ranks) / len(ranks)
    unusual = abs(rank - 0.5) > _UNUSUAL / sqrt(len(ranks))
    how = f"unusually {'high' if rank > 0.5 else 'low'}" if unusual else "nothing unusual"
    text = f"{name}: {counted(len(ranks), 'roll')}, on average above {percent(rank)} of like rolls: {how}."
    return Roller(name, len(ranks), rank, text)
