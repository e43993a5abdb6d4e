"""One round in the air: every aircraft that is fired on, fires, flees or pursues rolls once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicehall.engine.play.table import Table, chance
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.orders import replies
from dicehall.games.dogfight.rules import facts, fates, guns, pools
from dicehall.games.dogfight.rules.facts import Happened, What
from dicehall.games.dogfight.state import NO_SKILL, Act, Order, Plane, Plight, Skill, Sortie, Status
from dicehall.kit.risus.rules import round_cost


class Bout(NamedTuple):
    """Two hands to compare, by their places. `lead` is added to the first."""

    first: int
    second: int
    lead: int
    first_has_edge: bool
    second_has_edge: bool


class Round(NamedTuple):
    """For each hand, whether its Gun Die jams; for each bout, the sign of first minus second."""

    jams: tuple[bool, ...]
    signs: tuple[int, ...]


@chance
def roll_off(table: Table, hands: tuple[pools.Hand, ...], bouts: tuple[Bout, ...]) -> Round:
    rolled = [(table.reading(hand.roll), table.total(hand.bonus) if hand.bonus else 0) for hand in hands]

    def total(place: int, has_edge: bool) -> int:
        reading, bonus = rolled[place]
        return reading.total + bonus * has_edge

    gaps = (total(b.first, b.first_has_edge) + b.lead - total(b.second, b.second_has_edge) for b in bouts)
    return Round(
        tuple(reading.telltale for reading, _ in rolled), tuple((gap > 0) - (gap < 0) for gap in gaps)
    )


def fight_round(table: Table, sortie: Sortie, given: Sequence[Order]) -> Sortie:
    """Resolve these orders. Whoever ends at 0 dice has still to meet a fate."""
    rules = sortie.house_rules
    orders = {order.plane: order for order in given}
    planes = {plane.id: plane for plane in sortie.planes}
    after = {id_: _new_turn(plane) for id_, plane in planes.items()}

    # Each aircraft rolls once, and every attack and pursuit compares two of those rolls.
    clashes = [order for order in given if order.act in (Act.ATTACK, Act.PURSUE)]
    rolling, bouts, (jams, signs) = _roll(table, planes, orders, clashes, rules)

    # The Gun Die jams a gun, though its shot still counts, and so is told first.
    jammed = [
        guns.jam(table, after[id_], guns.firing_guns(after[id_], orders[id_]))
        for id_, shows in zip(rolling, jams, strict=True)
        if shows
    ]
    after.update((jam.plane.id, jam.plane) for jam in jammed)

    # An attacker who rolled higher hits.
    for clash in _clashes(planes, orders, zip(clashes, bouts, signs, strict=True), rules):
        if isinstance(clash, facts.Shot) and clash.sign > 0:
            table.show(sortie.with_planes(tuple(after.values())))
            after[clash.target.id] = _strike(table, clash, after[clash.target.id], rules)
        else:
            table.tell(clash)
    for jam in jammed:
        table.tell(jam)

    # Runners get away or are caught, and pumps are paid for.
    for order in given:
        if order.act is Act.FLEE:
            chases = {
                o.plane: sign for o, sign in zip(clashes, signs, strict=True) if o.target == order.plane
            }
            after[order.plane] = _flee(table, after[order.plane], chases)
        if order.pump and order.plane in rolling:
            after[order.plane] = pay_for_pump(table, after[order.plane], order.pump)
    return sortie.with_planes(tuple(after.values()))


def _roll(
    table: Table,
    planes: Mapping[str, Plane],
    orders: Mapping[str, Order],
    clashes: Sequence[Order],
    rules: HouseRules,
) -> tuple[list[str], list[Bout], Round]:
    """The aircraft that roll, a bout for each clash, and what came of it."""
    rivals: dict[str, list[Plane]] = {id_: [] for id_ in planes}
    for order in clashes:
        rivals[order.plane].append(planes[order.target])
        rivals[order.target].append(planes[order.plane])
    rolling = [id_ for id_ in planes if rivals[id_]]
    hands = []
    for id_ in rolling:
        order = orders.get(id_) or Order(id_, Act.EVADE)
        hands.append(pools.hand(planes[id_], rivals[id_], order.pump, rules, firing=order.act is Act.ATTACK))
    bouts = []
    for order in clashes:
        plane, rival = planes[order.plane], planes[order.target]
        lead = pools.lead(plane, rival, rules) if order.act is Act.PURSUE else 0
        edges = pools.has_edge(plane, rival, rules), pools.has_edge(rival, plane, rules)
        bouts.append(Bout(rolling.index(plane.id), rolling.index(rival.id), lead, *edges))
    return rolling, bouts, roll_off(table, tuple(hands), tuple(bouts))


def _new_turn(plane: Plane) -> Plane:
    return replace(plane, surprised=False, cornered=False) if plane.surprised or plane.cornered else plane


def _clashes(
    planes: Mapping[str, Plane],
    orders: Mapping[str, Order],
    results: Iterable[tuple[Order, Bout, int]],
    rules: HouseRules,
) -> Iterator[facts.Shot | facts.Chase]:
    """Each attack and pursuit. Two that fire on each other make one clash, which is the winner's."""
    told: set[str] = set()
    for order, bout, sign in results:
        plane, rival = planes[order.plane], planes[order.target]
        reply = orders.get(rival.id) or Order(rival.id, Act.EVADE)
        mutual = order.act is reply.act is Act.ATTACK and reply.target == plane.id
        if mutual and (sign < 0 or (not sign and plane.side)):
            continue
        edges = bout.first_has_edge, bout.second_has_edge
        fresh = plane.id not in told, rival.id not in told
        told.update((plane.id, rival.id))
        if order.act is Act.PURSUE:
            paces = pools.pace(plane, rules), pools.pace(rival, rules)
            yield facts.Chase(plane, rival, edges, fresh, paces, sign)
        else:
            firing, returned = (
                guns.firing_guns(plane, order),
                guns.firing_guns(rival, reply) if mutual else (),
            )
            yield facts.Shot(plane, rival, firing, edges, fresh, sign, returned, reply.act is not Act.ATTACK)


def _strike(table: Table, shot: facts.Shot, target: Plane, rules: HouseRules) -> Plane:
    """A hit is told with its cost, unless the crew must hear of it before they choose who takes it."""
    if target.plight is not Plight.NONE and target.airborne:
        table.tell(shot)
        table.tell(Happened(What.SHOT_DOWN_LANDING, target))
        return fates.crash(table, target, rules)
    attacker, before = shot.attacker, target
    if asks := may_share_hit(target):
        table.tell(shot)
    for _ in range(hits_on(attacker, target, rules)):
        if target.airborne and not target.worn_down:
            target = take_hit(
                table, target if target.foe == attacker.id else replace(target, foe=attacker.id), rules
            )
    loss = None if target is before else facts.Loss(before, target)
    if not asks:
        table.tell(shot._replace(loss=loss))
    elif loss:
        table.tell(loss)
    return target


def hits_on(attacker: Plane, target: Plane, rules: HouseRules) -> int:
    """The hits that a won round deals. Only a lone flyer's cliché can count as inappropriate."""
    return round_cost(
        attacker.flyer.inappropriate and not attacker.teamed,
        target.flyer.inappropriate,
        rules.round_cost,
        rules.inappropriate_cost,
    )


def _flee(table: Table, runner: Plane, chases: Mapping[str, int]) -> Plane:
    """One roll must beat every pursuer. `chases` holds how each pursuer's total compared with it."""
    closest = max(chases.values(), default=-1)
    if closest < 0:
        what, runner = (
            What.ESCAPES if chases else What.ESCAPES_UNPURSUED,
            replace(runner, status=Status.ESCAPED),
        )
    elif closest > 0:
        what, runner = What.CORNERED, replace(runner, cornered=True, foe=max(chases, key=chases.__getitem__))
    else:
        what = What.JOCKEYS
    table.tell(Happened(what, runner))
    return runner


def take_hit(table: Table, plane: Plane, rules: HouseRules) -> Plane:
    """Lose a round: a die and, in a Team, a die of one of the crew."""
    on_observer = (
        table.ask(replies.who_is_hit(plane, rules)) if may_share_hit(plane) else plane.observer_dice > 0
    )
    return hit(plane, on_observer, rules)


def may_share_hit(plane: Plane) -> bool:
    """Whether either of the crew could take it. The pilot keeps his last die while the observer has any."""
    return plane.observer_dice > 0 and (plane.pilot.flying or NO_SKILL).dice > 1


def hit(plane: Plane, on_observer: bool, rules: HouseRules) -> Plane:
    """The aircraft after one hit. An observer's last die costs the Team more."""
    if not (plane.teamed and plane.observer):
        return plane.with_skill(_less(plane.skill, 1))
    if not on_observer:
        pilot = replace(plane.pilot, flying=_less(plane.pilot.flying, 1))
        return replace(plane, pilot=pilot, team=_less(plane.team, 1))
    observer = replace(plane.observer, gunnery=_less(plane.observer.gunnery, 1))
    return replace(
        plane,
        observer=observer,
        team=_less(plane.team, rules.last_die_cost if plane.observer_dice == 1 else 1),
    )


def pay_for_pump(table: Table, plane: Plane, pump: int) -> Plane:
    after = plane.with_skill(_less(plane.skill, pump))
    table.tell(facts.Loss(plane, after, pump))
    return after


def _less(skill: Skill | None, dice: int) -> Skill:
    assert skill
    return Skill(skill.name, max(skill.dice - dice, 0), skill.full)
