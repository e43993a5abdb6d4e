"""A mission's risk, from quick fights that count its surprise, its errand and the charts."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from random import Random
from statistics import fmean

from dicehall.caches import remembered, small
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.rules.turn import check_surprise
from dicehall.games.dogfight.state import Plane, Sortie
from dicehall.games.dogfight.strategy.conditions import Conditions
from dicehall.games.dogfight.strategy.matchup import lean
from dicehall.games.dogfight.strategy.playouts import playouts
from dicehall.kit.career import Risk

_OPENINGS, _FIGHTS_EACH, _MOST_TURNS = 100, 3, 60


def risk(fight: Sortie) -> Risk:
    # Nobody runs unless there is an errand, so without one speed need not tell equal fights apart.
    chase = any(plane.objective for plane in fight.planes)
    planes = (
        replace(lean(p, str(place)), objective=p.objective, errand=p.errand, speed=p.speed * chase)
        for place, p in enumerate(fight.planes)
    )
    return _sampled(Sortie(tuple(planes), house_rules=fight.house_rules))


@remembered(4, small)
def _sampled(fight: Sortie) -> Risk:
    """A draw, which is rare, counts as half of each."""
    known, table = _conditions(fight.house_rules), SamplingTable(Random(0))
    alike = Counter(check_surprise(table, fight) for _ in range(_OPENINGS))

    falls: list[list[Plane]] = []
    scores = [
        playouts(known, opening, _MOST_TURNS, seed, count * _FIGHTS_EACH, falls.append).score
        for seed, (opening, count) in enumerate(alike.items())
    ]
    win = fmean(scores, list(alike.values()))
    # Our only two-seaters are those that the flight escorts.
    casualty = fmean(any(not (plane.side or plane.two_seater) for plane in fallen) for fallen in falls)
    return Risk(win, 1 - win, len(falls), casualty)


@lru_cache(4)
def _conditions(rules: HouseRules) -> Conditions:
    return Conditions(rules)
