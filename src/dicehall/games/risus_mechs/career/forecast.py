"""A contract's exact odds, quickly enough to redo after every purchase.

Under the plain tactic a side's weakest 'Mech is fired on until it falls, so each side passes down one line of
states. A test holds this to `strategy.matchup`, which solves any fight.
"""

from collections import defaultdict
from operator import add
from typing import NamedTuple

from dicehall.caches import remembered, small
from dicehall.engine.dice.pools import Pool, rolls_of
from dicehall.engine.odds import chances
from dicehall.games.risus_mechs.state import Battle
from dicehall.games.risus_mechs.strategy import tactics
from dicehall.games.risus_mechs.strategy.matchup import Force
from dicehall.games.risus_mechs.strategy.tactics import Lances
from dicehall.kit.career import Risk

_NEGLIGIBLE = 1e-9


class _Stage(NamedTuple):
    """The guard and the dice left of the 'Mech under fire, and the shots of all who stand."""

    guard: Pool
    left: int
    shots: tuple[Pool, ...]


def risk(battle: Battle) -> Risk:
    ours, theirs = (tuple(tactics.fighter(battle, u) for u in battle.in_action(side)) for side in (0, 1))
    return _solved(ours, theirs, tactics.lances(battle.rules), battle.rules.hit_cost)


@remembered(2, small)
def _solved(first: Force, second: Force, lances: Lances, cost: int) -> Risk:
    ours, theirs = _decline(first), _decline(second)
    whole = ours[0].left
    reached: dict[tuple[int, int], float] = defaultdict(float, {(0, 0): 1.0})
    for i, (guard, left, shots) in enumerate(ours):
        for j, (their_guard, their_left, their_shots) in enumerate(theirs):
            if reached.get((i, j), 0.0) < _NEGLIGIBLE:
                continue
            taken, dealt = _hits(guard, their_shots, lances), _hits(their_guard, shots, lances)
            moves = [(a, b, p * q) for a, p in taken for b, q in dealt if a or b]
            if moving := sum(chance for _, _, chance in moves):
                here = reached.pop((i, j), 0.0) / moving
                for a, b, chance in moves:
                    reached[i + min(a * cost, left), j + min(b * cost, their_left)] += here * chance
    win = sum(p for (i, j), p in reached.items() if i < len(ours) and j == len(theirs))
    loss = sum(p for (i, j), p in reached.items() if i == len(ours) and j < len(theirs))
    return Risk(win, loss, casualty=sum(p for (i, _), p in reached.items() if i >= whole))


def _decline(force: Force) -> list[_Stage]:
    """A side's states, one for each die of Resist Damage that it can lose."""
    stages = []
    while force:
        place = tactics.weakest([each.guard() for each in force])
        target, shots = force[place], tuple(each.shot() for each in force if each.shoot)
        for dice in range(target.resist, 0, -1):
            stages.append(_Stage(target._replace(resist=dice).guard(), dice, shots))
        force = force[:place] + force[place + 1 :]
    return stages


@remembered(16, small)
def _hits(guard: Pool, shots: tuple[Pool, ...], lances: Lances) -> tuple[tuple[int, float], ...]:
    """The chance of each number of hits: one roll of the guard stands against every attack."""
    teams = tactics.teams(shots, guard, lances)
    attacks = (tactics.team_attack([shots[place] for place in team], lances.face) for team in teams)
    throws = [tuple(roll.pool for roll in rolls_of(attack.throw)) for attack in attacks]
    hits = [0.0] * (len(throws) + 1)
    for total, chance in chances.totals((guard,)).items():
        spread = [chance]
        for hit, miss in (chances.at_least(throw, total + 1) for throw in throws):
            spread = [a * miss + b * hit for a, b in zip((*spread, 0.0), (0.0, *spread), strict=True)]
        hits = list(map(add, hits, spread))
    return tuple(enumerate(hits))
