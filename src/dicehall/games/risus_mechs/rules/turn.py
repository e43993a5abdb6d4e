"""A turn of battle: orders, closing in, Shoot against Resist Damage, and the damage chart."""

from dataclasses import replace

from dicehall.engine.dice.pools import Roll
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.orders import questions, replies
from dicehall.games.risus_mechs.rules import duels, ending, movement, rolls, wrecks
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, SHOOT
from dicehall.games.risus_mechs.rules.facts import Aim, Ordered, Volley, What
from dicehall.games.risus_mechs.rules.resolution import Turn
from dicehall.games.risus_mechs.rules.rolls import Attack
from dicehall.games.risus_mechs.state import ATTACKS, MOVES, Act, Battle, Downfall, Order, Phase


def play_turn(table: Table, battle: Battle) -> Battle:
    turn = Turn(table, battle)
    if battle.phase is Phase.FIGHT:
        fight(turn)
    elif not walk_the_field(turn):
        return ending.close(turn)
    turn.battle = replace(turn.battle, turn=battle.turn + 1)
    return ending.conclude(turn)


def fight(turn: Turn) -> None:
    """Both sides' orders resolve together: a 'Mech that is shot down this turn still fires."""
    give_orders(turn)

    movement.give_chase(turn)
    duellists = duels.issue_challenges(turn)
    movement.jump_in(turn)
    movement.close_in(turn)
    do_tasks(turn)
    wrecks.fell_the_spent(turn)

    crashed = exchange_fire(turn)
    for first, second in duellists:
        duels.duel(turn, first, second)
    pay_for_pumps(turn)

    for unit_id in crashed:
        wrecks.crash_pumped(turn, unit_id)
    wrecks.fell_the_spent(turn)
    for order in turn.ordered(Act.EJECT):
        wrecks.bail_out(turn, order)
    movement.come_back(turn)


def walk_the_field(turn: Turn) -> bool:
    """After the fight, the victor deals with the fallen. False once it is done."""
    given = turn.table.ask(questions.aftermath(turn.table, turn.battle))
    turn.orders = {order.unit: order for order in given}
    do_tasks(turn)
    pay_for_pumps(turn)
    wrecks.fell_the_spent(turn)
    return bool(given)


# Orders


def give_orders(turn: Turn) -> None:
    given = turn.table.ask_sealed(turn.table.once(questions.order_questions, turn.battle))
    turn.orders = {order.unit: order for order in given}
    turn.table.tell(Ordered(tuple(given)))
    hear_the_referee(turn)


def hear_the_referee(turn: Turn) -> None:
    """An attack with anything but Shoot needs a ruling. One that is refused becomes ordinary fire."""
    for order in turn.ordered(Act.IMPROVISE):
        ruled = turn.table.ask(replies.ruling(turn.battle, order))
        if ruled is not What.CLICHE_REFUSED:
            turn.redirect(order.unit, Act.IMPROVISE, inappropriate=ruled is What.CLICHE_INAPPROPRIATE)
        else:
            armed = turn.unit(order.unit).mech.dice(SHOOT)
            turn.redirect(order.unit, Act.FIRE if armed else Act.HOLD, cliche=SHOOT, pump=0)
        turn.report(ruled, order.unit)


# Target numbers


def do_tasks(turn: Turn) -> None:
    """Whatever is rolled against a target number and not against an enemy."""
    wrecks.drag_off(turn)
    for order in turn.ordered(Act.SHOOT_WRECK):
        wrecks.shoot_wreck(turn, order)
    for order in turn.ordered(Act.SHOOT_PILOT):
        wrecks.shoot_pilot(turn, order)
    for order in turn.ordered(Act.TASK):
        assert order.task
        done = turn.attempt(turn.roll(order.unit, order.task.cliche, order.pump), order.task, Aim.TASK)
        if not done and order.task.cliche == JUMP:
            wrecks.crash(turn, order.unit)


# Combat


def exchange_fire(turn: Turn) -> list[str]:
    """Resolve every attack and every attempt to get away. Gives those who crash from a pumped jump."""
    for order in turn.ordered(*ATTACKS, Act.SHOOT_IN_AIR):
        if not turn.unit(order.target).in_range:
            turn.report(What.TOO_LATE, order.unit, order.target)
    in_range = [unit.id for unit in turn.battle.units if unit.in_range]
    # The second side is fired on first, so that the log opens with the first side's shots.
    in_range.sort(key=lambda unit_id: -turn.unit(unit_id).side)
    incoming = {target: attacks_on(turn, target) for target in in_range}
    winged = [order.target for order in turn.ordered(Act.SHOOT_IN_AIR) if _hits_in_the_air(turn, order)]
    crashed, slipped = [], []
    for target in in_range:
        order = turn.order(target)
        dice = _defend(turn, order, incoming[target])
        if dice is None:
            slipped.append(order)
            movement.get_away(turn, order)
            continue
        turn.wear(target, RESIST, dice)
        turn.lose(target, RESIST, winged.count(target) * turn.rules.hit_cost)
        if order.act is Act.JUMP_AWAY and order.pump:
            crashed.append(target)
    movement.force_melee(turn, slipped)
    return crashed


def attacks_on(turn: Turn, target: str) -> tuple[Attack, ...]:
    """Each 'Mech's attack, except that those who team up make one for each lance."""
    aimed = [order for order in turn.ordered(*ATTACKS) if order.target == target]
    attacks = [Attack(_shot(turn, o), _cost(turn, o), (o,)) for o in aimed if o.act is not Act.TEAM_UP]
    teaming = [order for order in aimed if order.act is Act.TEAM_UP]
    size, face = turn.rules.lance_size, turn.rules.helping_face
    for start in range(0, len(teaming), size):
        throw = rolls.team_throw([_shot(turn, order) for order in teaming[start : start + size]], face)
        attacks.append(Attack(throw, turn.rules.hit_cost, tuple(turn.order(roll.by.id) for roll in throw)))
    return tuple(attacks)


def _cost(turn: Turn, order: Order) -> int:
    return turn.rules.inappropriate_cost if order.inappropriate else turn.rules.hit_cost


def _shot(turn: Turn, order: Order) -> Roll:
    return turn.roll(order.unit, order.cliche, order.pump, melee=order.act is Act.STRIKE)


def _hits_in_the_air(turn: Turn, order: Order) -> bool:
    jumper, task = turn.unit(order.target), turn.rules.tasks["mech-in-air"]
    return jumper.in_range and turn.attempt(_shot(turn, order), task, Aim.MECH_IN_AIR, jumper)


def _defend(turn: Turn, order: Order, attacks: tuple[Attack, ...]) -> int | None:
    """The dice that a 'Mech loses to the attacks on it, or None if it slips away as it meant to."""
    if not attacks:
        return None if order.act in MOVES else 0
    unit, jumping = turn.unit(order.unit), order.act is Act.JUMP_AWAY
    if order.act in MOVES and not jumping:
        opposing = [turn.unit(each.unit).mech.speed for attack in attacks for each in attack.orders]
        edge = rolls.speed_dice(turn.rules, unit.mech.speed, opposing)
        move = replace(turn.roll(unit.id, RESIST, order.pump, speed=edge), purpose=rolls.MANOEUVRE)
        guard = turn.guard(unit.id)
        lost = rolls.dash(turn.table, move, guard, attacks)
        turn.table.tell(Volley(unit, attacks, guard, move, lost is None))
        return lost
    guard = turn.roll(unit.id, JUMP, order.pump) if jumping else turn.guard(unit.id)
    lost = rolls.dice_lost(turn.table, guard, attacks)
    turn.table.tell(Volley(unit, attacks, guard))
    return None if jumping and not lost else lost


# Pumping


def pay_for_pumps(turn: Turn) -> None:
    """A pump costs its dice after the turn's result, win or lose, but only if the roll was made."""
    for (unit_id, cliche), dice in turn.pumps.items():
        turn.lose(unit_id, cliche, dice, Downfall.PUMP)
