"""How a 'Mech goes down, and what may be done to it and its pilot afterwards."""

from dataclasses import replace

from dicehall.engine.dice.pools import Actor, Pool, Roll
from dicehall.engine.play.seats import REFEREE
from dicehall.games.risus_mechs.numbers import HouseRules, PumpedCrash
from dicehall.games.risus_mechs.orders import replies
from dicehall.games.risus_mechs.rules import rolls
from dicehall.games.risus_mechs.rules.charts import (
    CHART_ROLL,
    EJECT,
    MIDAIR_WRECK,
    RESIST,
    SHOOT,
    ChartRow,
    Fate,
    Status,
)
from dicehall.games.risus_mechs.rules.facts import Aim, Ejection, What, Wrecked
from dicehall.games.risus_mechs.rules.resolution import Turn
from dicehall.games.risus_mechs.state import Act, Claim, Downfall, Order, Unit


def fell_the_spent(turn: Turn) -> None:
    """Every 'Mech with no Resist Damage left goes to the chart, and a blast may send more after it."""
    while spent := [unit for unit in turn.battle.units if _spent(unit)]:
        go_down(turn, spent[0].id, turn.last_blows.get(spent[0].id, Downfall.REFEREE))


def _spent(unit: Unit) -> bool:
    return (unit.in_action or unit.status is Status.GOT_AWAY) and not unit.mech.dice(RESIST)


def go_down(turn: Turn, unit_id: str, cause: Downfall, row: ChartRow | None = None) -> None:
    """Roll on the damage chart, unless the `row` is given, and see to the pilot and the bystanders."""
    unit, face, chosen = turn.unit(unit_id), 0, False
    if row is None:
        chosen = bool(turn.battle.next_chart)
        face = turn.battle.next_chart or turn.table.total(_chart_roll(turn, unit))
        turn.battle, row = replace(turn.battle, next_chart=0), turn.rules.chart_row(face)
    turn.table.tell(Wrecked(unit, row, face, chosen))
    eject = turn.roll(unit_id, EJECT) if row.eject and unit.mech.dice(EJECT) else None
    fate = rolls.pilot_fate(turn.table, row, eject, turn.rules.tn_eject)
    turn.table.tell(Ejection(unit, fate, eject))
    put_out(turn, unit_id, row.mech, fate, cause)
    if row.mech is Status.DESTROYED and turn.rules.blast_cost:
        _blast(turn, unit)


def crash(turn: Turn, unit_id: str) -> None:
    """A jump that misses its target number."""
    turn.report(What.CRASHES, unit_id)
    go_down(turn, unit_id, Downfall.CRASH)


def crash_pumped(turn: Turn, unit_id: str) -> None:
    """A pumped jump that is hit."""
    turn.report(What.CRASHES_PUMPED, unit_id)
    go_down(turn, unit_id, Downfall.PUMPED_JUMP, pumped_crash_row(turn.rules))


def pumped_crash_row(rules: HouseRules) -> ChartRow | None:
    """None if the chart is rolled on."""
    return MIDAIR_WRECK if rules.pumped_crash is PumpedCrash.DESTROYED else None


def _chart_roll(turn: Turn, unit: Unit) -> Roll:
    seat = REFEREE if turn.table.is_person(REFEREE) else unit.seat
    return Roll(Pool(1, turn.rules.chart_sides), Actor(unit.id, unit.name, seat), CHART_ROLL)


def put_out(turn: Turn, unit_id: str, status: Status, fate: Fate, cause: Downfall) -> None:
    """Take a 'Mech out of the fight. A pilot who has ejected may be fired on in the air."""
    ejected = fate is Fate.ON_FOOT
    turn.change(
        unit_id, status=status, fate=fate, downfall=cause, ejected_on=turn.battle.turn if ejected else 0
    )
    turn.battle = turn.battle.disengaged(unit_id)
    if ejected:
        _give_no_quarter(turn, turn.unit(unit_id))


def _give_no_quarter(turn: Turn, victim: Unit) -> None:
    for order in turn.orders.values():
        gunner = turn.unit(order.unit)
        able = gunner.in_range and gunner.mech.dice(RESIST) and gunner.mech.dice(SHOOT)
        if order.no_quarter and order.target == victim.id and able:
            shot = turn.roll(gunner.id, SHOOT)
            if turn.attempt(shot, turn.rules.tasks["pilot-in-air"], Aim.PILOT_IN_AIR, victim):
                return _kill_pilot(turn, victim.id)
    return None


def _kill_pilot(turn: Turn, unit_id: str, how: What = What.PILOT_KILLED) -> None:
    turn.change(unit_id, fate=Fate.DEAD)
    turn.report(how, unit_id)


def _blast(turn: Turn, wreck: Unit) -> None:
    for bystander in map(turn.unit, wreck.melee):
        if bystander.in_range and bystander.mech.dice(RESIST):
            turn.table.show(turn.battle)
            caught = turn.table.ask(replies.blast(bystander, wreck, turn.rules.blast_cost))
            turn.report(What.BLASTED if caught else What.SPARED_BLAST, bystander.id, wreck.id)
            turn.lose(bystander.id, RESIST, turn.rules.blast_cost if caught else 0, Downfall.BLAST)


def bail_out(turn: Turn, order: Order) -> None:
    """A pilot leaves a 'Mech that could still fight. If the seat fails, both stay in it."""
    if turn.attempt(turn.roll(order.unit, EJECT), turn.rules.tasks["eject"], Aim.BAIL_OUT):
        put_out(turn, order.unit, Status.ABANDONED, Fate.ON_FOOT, Downfall.BAIL_OUT)


def shoot_wreck(turn: Turn, order: Order) -> None:
    wreck = turn.unit(order.target)
    if not wreck.downed:
        return turn.report(What.TOO_LATE, order.unit, wreck.id)
    distance = turn.battle.range_to_wrecks
    shot = turn.roll(order.unit, SHOOT, order.pump)
    if turn.attempt(shot, turn.rules.wreck_task(distance), Aim.WRECK, wreck, distance):
        turn.change(wreck.id, status=Status.DESTROYED)
        if wreck.fate is Fate.TRAPPED:
            _kill_pilot(turn, wreck.id, What.KILLED_INSIDE)
    return None


def shoot_pilot(turn: Turn, order: Order) -> None:
    victim = turn.unit(order.target)
    if victim.fate is not Fate.ON_FOOT:
        return turn.report(What.TOO_LATE, order.unit, victim.id)
    shot = turn.roll(order.unit, SHOOT, order.pump)
    if turn.attempt(shot, turn.rules.tasks["pilot-on-foot"], Aim.PILOT_ON_FOOT, victim, order.how):
        _kill_pilot(turn, victim.id)
    return None


def drag_off(turn: Turn) -> None:
    """It takes a crew of one side with the same order. They roll as a team."""
    crews: dict[tuple[int, str], list[Order]] = {}
    for order in turn.ordered(Act.DRAG):
        crews.setdefault((turn.unit(order.unit).side, order.target), []).append(order)
    for (side, target), crew in crews.items():
        wreck = turn.unit(target)
        if not wreck.downed or len(crew) < turn.rules.drag_crew:
            turn.report(What.DRAGS_ALONE if wreck.downed else What.TOO_LATE, crew[0].unit, target)
            continue
        pulls = [turn.roll(order.unit, RESIST) for order in crew[: turn.rules.lance_size]]
        throw = rolls.team_throw(pulls, turn.rules.helping_face)
        if turn.attempt(throw, turn.rules.tasks["drag"], Aim.DRAG, wreck):
            _take(turn, wreck, side)


def salvage(turn: Turn, victor: int) -> None:
    """The side that holds the field takes every downed 'Mech on it."""
    for wreck in turn.battle.units:
        if wreck.downed:
            turn.report(What.RECOVERED if wreck.side == victor else What.SALVAGED, wreck.id)
            _take(turn, wreck, victor)


def taken(wreck: Unit, side: int) -> Unit:
    """A downed 'Mech in the hands of this side, along with anyone trapped in it."""
    if wreck.side == side:
        return replace(wreck, claim=Claim.ITS_OWN_SIDE)
    return replace(
        wreck, claim=Claim.THE_ENEMY, fate=Fate.CAPTURED if wreck.fate is Fate.TRAPPED else wreck.fate
    )


def _take(turn: Turn, wreck: Unit, side: int) -> None:
    turn.battle = turn.battle.with_unit(taken(wreck, side))
    if turn.unit(wreck.id).fate is not wreck.fate:
        turn.report(What.PILOT_CAPTURED, wreck.id)
