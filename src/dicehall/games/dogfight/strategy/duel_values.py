"""What each move is worth in a duel, through the charts to its end.

The enemy is taken to attack and pursue without pumping. Left out are later jams, and the dice that a Team's
crew lose. What a hit, a pump or a chart does to an aircraft comes from the rules themselves. `gambles`
states a round a second time: differential tests hold it to `rules.turn`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dicehall.caches import remembered
from dicehall.engine.dice.pools import Pool
from dicehall.engine.odds import chances
from dicehall.engine.odds.exact import outcomes
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.rules import combat, fates, pools
from dicehall.games.dogfight.state import Act, Airman, Plane, Skill, Status
from dicehall.games.dogfight.strategy.matchup import lean
from dicehall.kit.advice import FAIR_HOPE

WIN, DRAW, AWAY = 1.0, 0.5, 0.3

MOST_PUMP = 3

_DOWN = -1
_SETTLED = 1e-4
_PUMPS_FROM = 6  # with more dice than this a pump hardly ever pays, and it multiplies the positions

_Rungs: TypeAlias = tuple[tuple[int, float], ...]
_Node: TypeAlias = tuple[int, int, bool]
"""Our rung, the enemy's rung, and whether we are cornered."""


class Move(NamedTuple):
    act: Act
    pump: int = 0


class Prospect(NamedTuple):
    """A move's worth, up to 1 for a sure win, and its chance of ending in a win."""

    worth: float
    win: float


def round_chances(dice: int, against: int, lead: int = 0) -> tuple[float, float, float]:
    """The chances of rolling higher, the same and lower."""
    return chances.compared((Pool(dice, bonus=lead),), (Pool(against),))


def chances_against(
    plane: Plane, rival: Plane, rules: HouseRules, pump: int = 0, lead: int = 0
) -> tuple[float, float, float]:
    return round_chances(
        pools.dice_against(plane, rival, rules) + pump, pools.dice_against(rival, plane, rules), lead
    )


def may_run(plane: Plane, escape: float) -> bool:
    """Whether a crew that can still fight would think of leaving, with this chance to get away."""
    return 2 * plane.skill.dice <= plane.skill.full and escape >= FAIR_HOPE


def observer_should_take_hit(plane: Plane, rules: HouseRules) -> bool:
    """The observer's last die may cost the Team more, so the pilot steps in for that one if he may."""
    dice = plane.observer_dice
    return dice > 1 or (dice == 1 and (rules.last_die_cost == 1 or not combat.may_share_hit(plane)))


@dataclass(frozen=True)
class _Ladder:
    """Every condition, or rung, that one aircraft can come to. `after[rung][hits][pump]` gives the next."""

    rungs: tuple[Plane, ...]
    after: tuple[tuple[tuple[_Rungs, ...], ...], ...]

    def from_the_bottom(self) -> list[tuple[int, Plane]]:
        """The numbered rungs, fewest dice first, which is the order in which their values settle."""
        return sorted(enumerate(self.rungs), key=lambda rung: rung[1].skill.dice)


def bare(plane: Plane) -> Plane:
    """A crew that shares its hits well outlasts its Team, so only the Team's dice are followed."""
    plane = replace(lean(plane), side=0, speed=0, guns=(), ambushed=False, surprised=False, cornered=False)
    return _fresh(plane).with_skill(plane.skill)


def _fresh(plane: Plane) -> Plane:
    def full(skill: Skill | None) -> Skill | None:
        return skill and Skill("", skill.full, skill.full)

    crew = (replace(a, flying=full(a.flying), gunnery=full(a.gunnery)) for a in plane.crew)
    return replace(plane.with_crew(*crew), team=full(plane.team))


def _after_round(table: Table, plane: Plane, hits: int, pump: int, rules: HouseRules) -> Plane | None:
    for _ in range(hits):
        if not plane.worn_down:
            plane = combat.hit(plane, observer_should_take_hit(plane, rules), rules)
    if pump:
        plane = combat.pay_for_pump(table, plane, pump)
    if plane.worn_down:
        plane = fates.suffer(table, plane, fates.roll_fate(table, plane, rules), rules)
    return bare(plane) if plane.fighting else None


def to_the_ground(table: Table, plane: Plane, rules: HouseRules) -> tuple[Status, bool]:
    """How a worn-down aircraft ends up if nobody harries it, and whether its pilot lives."""
    plane = fates.suffer(table, plane, fates.roll_fate(table, plane, rules), rules)
    if plane.airborne and not plane.fighting:
        plane = fates.land(table, plane, rules)
    return plane.status, plane.pilot.alive


def _spent_fighter_ends(rules: HouseRules) -> dict[tuple[Status, bool], float]:
    spent = Plane("", "", 0, "", 0, 0, (), Airman(flying=Skill("", 0, rules.stock_pilot)))
    return dict(outcomes(to_the_ground, spent, rules))


@lru_cache(32)
def flies_on_chance(rules: HouseRules) -> float:
    """The chance that the charts leave a worn-down fighter in the fight."""
    return _spent_fighter_ends(rules).get((Status.FLYING, True), 0.0)


@lru_cache(32)
def shot_down(rules: HouseRules) -> float:
    """Its worth. Being killed is worth nothing, but a pilot who lives has as good as got `AWAY`."""
    down = {end: chance for end, chance in _spent_fighter_ends(rules).items() if end[0] is not Status.FLYING}
    return round(AWAY * sum(chance for (_, lives), chance in down.items() if lives) / sum(down.values()), 2)


def _most_hits(attacker: Plane, rules: HouseRules) -> int:
    """The most that it can deal in a round, whoever comes to be at its controls."""
    inappropriate = any(airman.inappropriate for airman in attacker.crew)
    return max(rules.round_cost, rules.inappropriate_cost * inappropriate)


@remembered(8)
def _ladder(top: Plane, most_hits: int, most_pump: int, rules: HouseRules) -> _Ladder:
    rungs, places, after = [top], {top: 0}, []

    def spread(plane: Plane, hits: int, pump: int) -> _Rungs:
        found = outcomes(_after_round, plane, hits, pump, rules)
        for onward in found:
            if onward and onward not in places:
                places[onward] = len(rungs)
                rungs.append(onward)
        return tuple((places[onward] if onward else _DOWN, chance) for onward, chance in found.items())

    for plane in rungs:  # it grows as it is walked
        pumps = range(min(plane.skill.dice, most_pump) + 1 if plane.skill.dice <= _PUMPS_FROM else 1)
        after.append(tuple(tuple(spread(plane, n, pump) for pump in pumps) for n in range(most_hits + 1)))
    return _Ladder(tuple(rungs), tuple(after))


class _Gamble(NamedTuple):
    """What a move settles at once, and the chance of each position that it leads to otherwise."""

    settled: Prospect
    onward: tuple[tuple[_Node, float], ...]


class _Duel:
    """The best that can be had from each pair of rungs, by value iteration."""

    def __init__(self, ours: _Ladder, theirs: _Ladder, lead: int, rules: HouseRules) -> None:
        self.ours, self.theirs, self.lead = ours, theirs, lead
        self.rules, self.shot_down = rules, shot_down(rules)
        choices = {}
        for i, plane in ours.from_the_bottom():
            for j, enemy in theirs.from_the_bottom():
                dice = pools.dice_against(plane, enemy, rules), pools.dice_against(enemy, plane, rules)
                gambles = {
                    move: self.gamble(i, j, move, *dice)
                    for move in self.moves(i, (Act.ATTACK, Act.FLEE))
                    if move.act is Act.ATTACK
                    or may_run(plane, round_chances(dice[0] + move.pump, dice[1], lead)[0])
                }
                choices[i, j, True] = [gamble for move, gamble in gambles.items() if move.act is Act.ATTACK]
                choices[i, j, False] = list(gambles.values())
        self.best: dict[_Node, Prospect] = dict.fromkeys(choices, Prospect(0.0, 0.0))
        change = 1.0
        while change > _SETTLED:
            change = 0.0
            for node, options in choices.items():
                best = max(map(self.prospect, options))
                change = max(change, best.worth - self.best[node].worth)
                self.best[node] = best

    def moves(self, rung: int, acts: tuple[Act, ...]) -> Iterator[Move]:
        return (Move(act, pump) for act in acts for pump in range(len(self.ours.after[rung][0])))

    def prospect(self, gamble: _Gamble) -> Prospect:
        worth, win = gamble.settled
        for node, chance in gamble.onward:
            later = self.best[node]
            worth += chance * later.worth
            win += chance * later.win
        return Prospect(worth, win)

    def gamble(self, i: int, j: int, move: Move, dice: int, against: int, threatened: bool = True) -> _Gamble:
        fleeing = move.act is Act.FLEE
        higher, same, lower = round_chances(dice + move.pump, against, self.lead if fleeing else 0)
        ours, theirs = self.ours.after[i], self.theirs.after[j]
        unhurt, untouched = ours[0][move.pump], theirs[0][0]
        worth = win = 0.0
        if fleeing:
            worth = higher * sum(
                chance * (self.shot_down if rung == _DOWN else AWAY) for rung, chance in unhurt
            )
            cases = [(same, unhurt, untouched, False), (lower, unhurt, untouched, True)]
        else:
            plane, enemy = self.ours.rungs[i], self.theirs.rungs[j]
            dealt = combat.hits_on(plane, enemy, self.rules) if move.act is Act.ATTACK else 0
            taken = combat.hits_on(enemy, plane, self.rules) if threatened else 0
            cases = [
                (higher, unhurt, theirs[dealt][0], False),
                (same, unhurt, untouched, False),
                (lower, ours[taken][move.pump], untouched, False),
            ]
        onward = []
        for weight, our_rungs, their_rungs, cornered in cases:
            for our_rung, p in our_rungs:
                for their_rung, q in their_rungs:
                    if their_rung == _DOWN:
                        worth += weight * p * q * (DRAW if our_rung == _DOWN else WIN)
                        win += weight * p * q * (our_rung != _DOWN)
                    elif our_rung == _DOWN:
                        worth += weight * p * q * self.shot_down
                    else:
                        onward.append(((our_rung, their_rung, cornered), weight * p * q))
        return _Gamble(Prospect(worth, win), tuple(onward))


@remembered(32)
def _duel(plane: Plane, enemy: Plane, lead: int, rules: HouseRules) -> _Duel:
    return _Duel(
        _ladder(plane, _most_hits(enemy, rules), MOST_PUMP, rules),
        _ladder(enemy, _most_hits(plane, rules), 0, rules),
        lead,
        rules,
    )


@remembered(4)
def _top(plane: Plane, most_hits: int, most_pump: int, rules: HouseRules) -> tuple[Plane, int]:
    """The top of a ladder that holds this aircraft, and its rung. Starting fresh lets one solution serve."""
    rungs = _ladder(fresh := _fresh(plane), most_hits, most_pump, rules).rungs
    return (fresh, rungs.index(plane)) if plane in rungs else (plane, 0)


def gambles(plane: Plane, enemy: Plane, rules: HouseRules) -> tuple[_Duel, dict[Move, _Gamble]]:
    """The solved duel, and where each move leads in it, with this turn's surprise and jams counted."""
    ours, theirs = bare(plane), bare(enemy)
    (ours, i), (theirs, j) = (
        _top(ours, _most_hits(theirs, rules), MOST_PUMP, rules),
        _top(theirs, _most_hits(ours, rules), 0, rules),
    )
    duel = _duel(ours, theirs, pools.lead(plane, enemy, rules), rules)
    dice = pools.dice_against(plane, enemy, rules), pools.dice_against(enemy, plane, rules)
    moves = duel.moves(i, (Act.ATTACK, Act.FLEE) if enemy.helpless else (Act.ATTACK, Act.EVADE, Act.FLEE))
    return duel, {move: duel.gamble(i, j, move, *dice, threatened=not enemy.helpless) for move in moves}


def prospects(plane: Plane, enemy: Plane, rules: HouseRules) -> dict[Move, Prospect]:
    duel, found = gambles(plane, enemy, rules)
    return {move: duel.prospect(gamble) for move, gamble in found.items()}
