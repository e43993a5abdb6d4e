"""A turn of air combat: surprise, jams, orders, one round of dice, the charts, and landings."""

from dataclasses import replace

from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.orders import questions, replies
from dicehall.games.dogfight.rules import chivalry, combat, facts, fates, guns, pools
from dicehall.games.dogfight.rules.ending import result
from dicehall.games.dogfight.rules.facts import Happened, What
from dicehall.games.dogfight.state import Act, Order, Sortie, Status


def play_turn(table: Table, start: Sortie) -> Sortie:
    sortie = check_surprise(table, start)
    table.show(sortie)
    sortie = guns.clear_jams(table, sortie)
    table.show(sortie)

    given = [_if_opposed(sortie, order) for order in questions.ask_orders(table, sortie)]
    table.tell(facts.Ordered(tuple(given)))
    sortie = accept_surrenders(table, take_aim(sortie, given), given, start)
    sortie = chivalry.unmask_runners(table, sortie, given)
    table.show(sortie)
    if _all_pass(sortie, given) and table.ask(replies.parting_question()):
        return replace(sortie, parted=True)
    given = replies.ask_pursuit(table, sortie, [_as_possible(sortie, order) for order in given])
    sortie = chivalry.judge(table, take_aim(sortie, given), given)

    if given and all(order.act in (Act.EVADE, Act.PASS) for order in given):
        table.tell(facts.Lull(tuple(given)))
    sortie = combat.fight_round(table, sortie, given)
    sortie = fates.meet_fates(table, sortie, start)

    sortie = do_errands(table, sortie, given)
    return come_down(table, sortie, start)


# Surprise


def check_surprise(table: Table, sortie: Sortie) -> Sortie:
    """A crew that the referee has called on makes the target number, or rolls fewer dice this round."""
    rules = sortie.house_rules
    for plane in sortie.planes:
        if plane.ambushed and plane.fighting:
            roll = Roll(Pool(pools.at_controls(plane, plane.skill.dice, rules)), plane, facts.SURPRISE)
            alert = table.reaches(roll, rules.surprise_target)
            sortie = sortie.with_plane(replace(plane, ambushed=False, surprised=not alert))
            table.tell(Happened(What.ALERT if alert else What.SURPRISED, sortie.plane(plane.id)))
    return sortie


# Orders


def take_aim(sortie: Sortie, given: list[Order]) -> Sortie:
    """Note whom each aircraft is going for."""
    targets = {order.plane: order.target for order in given}
    for plane in sortie.planes:
        if plane.target != targets.get(plane.id, ""):
            sortie = sortie.with_plane(replace(plane, target=targets.get(plane.id, "")))
    return sortie


def _if_opposed(sortie: Sortie, order: Order) -> Order:
    """With every enemy going down the fight is won, and there is nobody to flee from or give in to."""
    if order.act in (Act.FLEE, Act.SURRENDER) and not sortie.fighting(1 - sortie.plane(order.plane).side):
        return replace(order, act=Act.PASS, pump=0)
    return order


def accept_surrenders(table: Table, sortie: Sortie, given: list[Order], start: Sortie) -> Sortie:
    """Surrenders take effect together, before anyone fires. Each is a kill for the enemy."""
    giving_in = [order.plane for order in given if order.act is Act.SURRENDER]
    for id_ in giving_in:
        plane = replace(fates.drop_feint(table, sortie.plane(id_)), status=Status.SURRENDERED)
        table.tell(Happened(What.SURRENDERS, plane))
        sortie = sortie.with_plane(plane)
    for plane in map(sortie.plane, giving_in):
        victor = fates.victor_over(sortie, plane) or next(iter(sortie.fighting(1 - plane.side)), None)
        if victor:
            sortie = fates.credit_kill(table, sortie, replace(plane, foe=victor.id), start)
    return sortie


def _all_pass(sortie: Sortie, given: list[Order]) -> bool:
    nobody_landing = all(plane.as_shown().fighting for plane in sortie.planes if plane.airborne)
    return bool(given) and nobody_landing and all(order.act is Act.PASS for order in given)


def _as_possible(sortie: Sortie, order: Order) -> Order:
    """An attack with no gun firing, or on a crew that has just surrendered, is no attack."""
    if order.act is not Act.ATTACK:
        return order
    if sortie.plane(order.target).airborne and guns.firing_guns(sortie.plane(order.plane), order):
        return order
    return replace(order, act=Act.EVADE, target="")


# The end of the turn


def do_errands(table: Table, sortie: Sortie, given: list[Order]) -> Sortie:
    """A turn's work is done by whoever has stayed in the fight without trying to leave it."""
    for plane in [sortie.plane(order.plane) for order in given if order.act is not Act.FLEE]:
        if plane.errand and plane.fighting:
            sortie = sortie.with_plane(replace(plane, errand=plane.errand - 1))
            if plane.errand == 1 and result(sortie) is None:
                table.tell(Happened(What.ERRAND_DONE, plane))
    return sortie


def come_down(table: Table, sortie: Sortie, start: Sortie) -> Sortie:
    """Whoever began the turn going down reaches the ground, as do all if no enemy is left to harry them.

    A crew that only pretended to be going down is found out by staying up.
    """
    for plane in sortie.planes:
        if plane.feigns_going_down and start.plane(plane.id).feigns_going_down:
            sortie = sortie.with_plane(fates.drop_feint(table, plane))
        going_down = plane.airborne and not plane.fighting
        if going_down and not (start.plane(plane.id).fighting and sortie.fighting(1 - plane.side)):
            sortie = sortie.with_plane(fates.land(table, plane, sortie.house_rules))
    return sortie
