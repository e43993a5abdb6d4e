"""One 'Mech against one, solved: the best order in every position, against an enemy that just attacks.

It states a turn a second time, for speed. Differential tests hold `branches` to `rules.turn`.
"""

from collections.abc import Iterator
from operator import mul
from typing import NamedTuple

from dicehall.caches import remembered, small
from dicehall.engine.odds import chances
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules import movement, rolls, wrecks
from dicehall.games.risus_mechs.rules.charts import JUMP, ChartRow, Status
from dicehall.games.risus_mechs.state import MOVES, Act, Battle, Unit
from dicehall.games.risus_mechs.strategy import tactics
from dicehall.games.risus_mechs.strategy.tactics import Fighter, hit_chance
from dicehall.kit.advice import FAIR_HOPE, SLIM_CHANCE

KEEN = SLIM_CHANCE
"""What getting away is worth to the expert, beside 1 for a win and 0.5 for a draw.

Flight concedes the battle, so at this price even a sure escape is taken only from a fight all but lost.
"""

CAREFUL = 0.3
"""What getting away is worth to a player who wants the 'Mech back. Hints say when that changes the move."""


def _explodes(rules: HouseRules, row: ChartRow | None = None) -> float:
    """The chance of a blast, from the damage chart or from this row of it."""
    rows = [row] if row else rules.chart.values()
    return sum(each.mech is Status.DESTROYED for each in rows) / len(rows)


class Worth(NamedTuple):
    """The chances of the endings that are worth anything."""

    win: float = 0.0
    draw: float = 0.0
    away: float = 0.0

    def value(self, flight: float = KEEN) -> float:
        return self.win + self.draw / 2 + self.away * flight


DRAWN, AWAY, LOST = Worth(draw=1.0), Worth(away=1.0), Worth()


class Move(NamedTuple):
    act: Act
    pump: int = 0
    pump_resist: int = 0


class Setting(NamedTuple):
    """What stays the same all fight. A `blow` is a melee bonus, or None for a 'Mech that cannot strike."""

    blow: int | None
    enemy_blow: int | None
    edge: int
    outpaced: bool
    jump_tn: int
    air_tn: int
    hit_cost: int
    blast_cost: int
    explodes: float
    crash_explodes: float
    flight: float
    pumps: bool


class Standoff(NamedTuple):
    me: Fighter
    enemy: Fighter
    jump: int
    close: bool
    setting: Setting


_Branch = tuple[float, Standoff | Worth]


def between(battle: Battle, unit: Unit, enemy: Unit, flight: float = KEEN, pumps: bool = True) -> Standoff:
    rules = battle.rules
    blow, enemy_blow = (rules.blow(each.mech) if each.mech.can_melee else None for each in (unit, enemy))
    setting = Setting(
        blow,
        enemy_blow,
        rolls.speed_dice(rules, unit.mech.speed, [enemy.mech.speed]),
        movement.can_chase(enemy, unit),
        rules.jump_task(battle.terrain).tn,
        rules.tn_mech_in_air,
        rules.hit_cost,
        rules.blast_cost,
        _explodes(rules),
        _explodes(rules, wrecks.pumped_crash_row(rules)),
        flight,
        pumps,
    )
    me, foe = tactics.fighter(battle, unit), tactics.fighter(battle, enemy)
    return Standoff(me, foe, unit.mech.dice(JUMP), enemy.id in unit.melee, setting)


def moves(now: Standoff) -> list[Move]:
    """Those that are worth weighing, the plainest first."""
    every = (*_attacks(now), *_flights(now))
    return [move for move in every if now.setting.pumps or not (move.pump or move.pump_resist)]


def _attacks(now: Standoff) -> Iterator[Move]:
    if not now.me.shoot:
        yield Move(Act.HOLD)
        return
    act = Act.STRIKE if now.close and now.setting.blow is not None else Act.FIRE
    yield from (Move(act, pump) for pump in range(now.me.shoot + 1))
    if now.enemy.shoot:
        yield from (Move(act, 0, pump) for pump in range(1, now.me.resist))
    if now.jump and not now.close and now.setting.blow:
        yield from (Move(Act.JUMP_IN, pump) for pump in (0, now.me.shoot))


def _flights(now: Standoff) -> Iterator[Move]:
    if now.jump:
        yield from (Move(Act.JUMP_AWAY, pump) for pump in range(now.jump + 1))
    yield from (Move(Act.RUN, pump) for pump in range(now.me.resist))


@remembered(64, small)
def best(now: Standoff) -> tuple[Move, Worth]:
    """The move that is worth most, and what comes of it.

    An attack is picked for the win alone, so that no 'Mech burns out its guns as an excuse to run.
    """
    every = moves(now)
    fight = _most([(move, worth(now, move)) for move in every if move.act not in MOVES], 0.0)
    return _most([fight, *_ways_out(now, every)], now.setting.flight)


def _most(weighed: list[tuple[Move, Worth]], flight: float) -> tuple[Move, Worth]:
    return max(weighed, key=lambda pair: round(pair[1].value(flight), 9))


def _ways_out(now: Standoff, every: list[Move]) -> Iterator[tuple[Move, Worth]]:
    """A 'Mech that can still fire runs to save itself only when a hit would fell it, and with a fair hope."""
    flights = ((move, worth(now, move)) for move in every if move.act in MOVES)
    if not (now.me.shoot and now.setting.flight):
        yield from flights
    elif now.me.resist <= now.setting.hit_cost:
        yield from (pair for pair in flights if pair[1].away >= FAIR_HOPE)


def worth(now: Standoff, move: Move) -> Worth:
    """What comes of making this move until something changes, and the best moves from then on."""
    onward = [(chance, after) for chance, after in branches(now, move) if chance > 0 and after != now]
    total = sum(chance for chance, _ in onward)
    if not total:
        return DRAWN
    ends = [after if isinstance(after, Worth) else best(after)[1] for _, after in onward]
    weights = [chance / total for chance, _ in onward]
    return Worth(*(sum(map(mul, weights, figures)) for figures in zip(*ends, strict=True)))


def _after(now: Standoff, lost: int, dealt: int = 0, spent: int = 0) -> Standoff | Worth:
    mine, theirs = now.me.resist - lost, now.enemy.resist - dealt
    if mine <= 0:
        return _fallen(now, theirs, now.setting.explodes)
    if theirs <= 0:
        blast = now.setting.explodes * (now.close and mine <= now.setting.blast_cost)
        return Worth(1 - blast, blast)
    me, enemy = Fighter(mine, now.me.shoot - spent, *now.me[2:]), Fighter(theirs, *now.enemy[1:])
    return Standoff(me, enemy, *now[2:])


def _fallen(now: Standoff, theirs: int, explodes: float) -> Worth:
    """Going down is a draw if the enemy falls too, as it does when a blast takes its last dice."""
    return DRAWN if theirs <= 0 else Worth(draw=explodes * (now.close and theirs <= now.setting.blast_cost))


def branches(now: Standoff, move: Move) -> list[_Branch]:
    """Where one turn of this move can lead, with the chances. A jump away includes the leaving."""
    me, enemy, cost = now.me, now.enemy, now.setting.hit_cost
    shot = enemy.shot(bonus=(now.setting.enemy_blow or 0) * now.close)
    if move.act is Act.JUMP_IN:
        return _jump_in(now, move)
    if move.act not in MOVES:
        return _exchange(now, move, hit_chance(me.guard(move.pump_resist), shot) if enemy.shoot else 0.0)
    if not enemy.shoot:
        return [(1.0, AWAY)]
    if move.act is Act.RUN:
        ends = tactics.dash_odds(me.guard(move.pump, now.setting.edge), me.guard(), shot)
        return [
            (chance, AWAY if hits is None else _after(now, hits * cost + move.pump)) for hits, chance in ends
        ]
    hit = hit_chance(me.pool(JUMP, now.jump, move.pump), shot)
    shot_down = _fallen(now, enemy.resist, now.setting.crash_explodes) if move.pump else _after(now, cost)
    return [(hit, shot_down), *(((1 - hit) * chance, after) for chance, after in _leaving(now))]


def _leaving(now: Standoff) -> list[_Branch]:
    """A faster enemy makes a jumper run for it. Later jumps are left out, so that positions cannot loop."""
    if not now.setting.outpaced:
        return [(1.0, AWAY)]
    return branches(now._replace(jump=0, close=False), Move(Act.RUN))


def _exchange(now: Standoff, move: Move, hurt: float) -> list[_Branch]:
    shot = now.me.shot(move.pump, (now.setting.blow or 0) * now.close)
    hit = hit_chance(now.enemy.guard(), shot) if now.me.shoot else 0.0
    return [
        (mine * theirs, _after(now, lost + move.pump_resist, dealt, move.pump))
        for dealt, mine in ((now.setting.hit_cost, hit), (0, 1 - hit))
        for lost, theirs in ((now.setting.hit_cost, hurt), (0, 1 - hurt))
    ]


def _jump_in(now: Standoff, move: Move) -> list[_Branch]:
    lands, crashes = chances.at_least((now.me.pool(JUMP, now.jump),), now.setting.jump_tn)
    hurt = chances.at_least((now.enemy.shot(),), now.setting.air_tn)[0]
    if now.setting.enemy_blow is not None:
        hurt = max(hurt, hit_chance(now.me.guard(), now.enemy.shot(bonus=now.setting.enemy_blow)))
    landed = _exchange(now._replace(close=True), move, hurt if now.enemy.shoot else 0.0)
    return [(crashes, LOST), *((lands * chance, after) for chance, after in landed)]
