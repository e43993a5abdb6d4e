"""The expert's orders for a side when there are more than two 'Mechs in the fight."""

from collections.abc import Sequence
from math import ceil, prod
from typing import NamedTuple

from dicehall.caches import remembered
from dicehall.engine.dice.pools import Pool
from dicehall.engine.odds.reports import percent
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, SHOOT
from dicehall.games.risus_mechs.state import Act, Battle, Unit
from dicehall.games.risus_mechs.strategy import duel_values, tactics
from dicehall.games.risus_mechs.strategy.duel_values import Move
from dicehall.games.risus_mechs.strategy.tactics import fighter, hit_chance, team_chance
from dicehall.kit.advice import FAIR_HOPE, SLIM_CHANCE

_DOOMED = 0.35
"""A 'Mech is written off when the hits it can expect come this near to those that it can take."""

_ENOUGH = 0.2
"""Fire moves on once the hits expected on a target pass those that it can take by this much."""


class Plan(NamedTuple):
    move: Move
    target: str
    why: str


@remembered(2)
def plan(battle: Battle, side: int, may_pump: bool = True) -> dict[str, Plan]:
    """Fire goes first where it ends the most danger soonest, and a 'Mech about to fall holds nothing back."""
    armed = [unit for unit in battle.in_range(side) if unit.mech.dice(SHOOT)]
    enemies = battle.in_range(1 - side)
    if not (armed and enemies):
        return {}
    doomed = _doomed(battle, side) if may_pump else ""  # both ways of going all out are pumps
    if doomed and len(battle.in_action(side)) == 1 and (flight := _flight(battle, armed[0], enemies)):
        return {doomed: flight}
    pumps = {unit.id: unit.mech.dice(SHOOT) * (unit.id == doomed) for unit in armed}
    shots = [fighter(battle, unit).shot(pumps[unit.id]) for unit in armed]
    targets = sorted(enemies, key=lambda enemy: -_priority(battle, enemy, armed, shots))
    plans, place, expected = {}, 0, 0.0
    while armed:
        target = targets[place]
        size, chance = _best_team(battle, fighter(battle, target).guard(), shots)
        for unit in armed[:size]:
            plans[unit.id] = _attack(unit, target, size, pumps[unit.id])
        armed, shots, expected = armed[size:], shots[size:], expected + chance
        if expected >= _hits_to_fell(battle, target) + _ENOUGH:
            place, expected = (place + 1) % len(targets), 0.0
    return plans


def _hits_to_fell(battle: Battle, unit: Unit) -> int:
    return ceil(unit.mech.dice(RESIST) / battle.rules.hit_cost)


def _flight(battle: Battle, unit: Unit, enemies: Sequence[Unit]) -> Plan | None:
    """The likelier of a jump and a run, pumped as far as the 'Mech can stand, if it is time to go."""
    if _hits_to_fell(battle, unit) > 1:
        return None
    moves = [Move(Act.RUN, unit.mech.dice(RESIST) - 1)]
    if jump := unit.mech.dice(JUMP):
        moves.append(Move(Act.JUMP_AWAY, jump))
    odds = {move: tactics.slip_chance(battle, unit, move.act, move.pump) for move in moves}
    move = max(odds, key=odds.__getitem__)
    duels = (duel_values.best(duel_values.between(battle, unit, enemy))[1].win for enemy in enemies)
    if odds[move] < FAIR_HOPE or prod(duels) >= SLIM_CHANCE:
        return None
    return Plan(move, "", f"Alone and about to fall, it has a {percent(odds[move])} chance to slip away.")


def _attack(unit: Unit, target: Unit, size: int, pump: int) -> Plan:
    why = f"Fire on {target.name} ends the most danger soonest"
    act = Act.STRIKE if target.id in unit.melee and unit.mech.can_melee else Act.FIRE
    if size > 1:
        act, why = Act.TEAM_UP, f"{why}, and {size} teamed up hit it more often than apart"
    why += ". This 'Mech is likely to fall now, so pump everything." if pump else "."
    return Plan(Move(act, pump), target.id, why)


def _best_team(battle: Battle, guard: Pool, shots: Sequence[Pool]) -> tuple[int, float]:
    """How many of the first of these should attack together, and their chance to hit."""
    most, face = tactics.lances(battle.rules)
    sizes = range(1, min(len(shots), most) + 1)
    apart = [hit_chance(guard, shot) for shot in shots[: len(sizes)]]
    size = max(sizes, key=lambda size: round(team_chance(face, guard, *shots[:size]) - sum(apart[:size]), 9))
    return size, team_chance(face, guard, *shots[:size])


def _priority(battle: Battle, enemy: Unit, armed: Sequence[Unit], shots: Sequence[Pool]) -> float:
    """The harm that an enemy does in a turn, over the shots that it takes to bring it down."""
    foe = fighter(battle, enemy)
    harm = sum(hit_chance(fighter(battle, unit).guard(), foe.shot()) for unit in armed) if foe.shoot else 0.0
    stages = reversed(range(foe.resist, 0, -battle.rules.hit_cost))
    teams = (_best_team(battle, foe._replace(resist=dice).guard(), shots) for dice in stages)
    return harm / sum(size / max(chance, 1e-9) for size, chance in teams)


def _doomed(battle: Battle, side: int) -> str:
    """The id of the weakest of a side, if it would fall to the whole of the enemy's fire."""
    ours = battle.in_range(side)
    guards = [fighter(battle, unit).guard() for unit in ours]
    place = tactics.weakest(guards)
    shots = [fighter(battle, enemy).shot() for enemy in battle.in_range(1 - side) if enemy.mech.dice(SHOOT)]
    hits = sum(hit_chance(guards[place], shot) for shot in shots)
    return ours[place].id if hits >= _hits_to_fell(battle, ours[place]) - _DOOMED else ""
