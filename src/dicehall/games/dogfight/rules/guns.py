"""Jamming guns, and clearing them."""

from collections.abc import Sequence
from dataclasses import replace

from dicehall.engine.dice.pools import Actor, Pool, Roll
from dicehall.engine.play.seats import EVERYONE, Audience
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.airframe import Gun
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.orders import questions, replies
from dicehall.games.dogfight.rules import facts, pools
from dicehall.games.dogfight.state import Clear, Feint, Order, Plane, Sortie


def firing_guns(plane: Plane, order: Order) -> tuple[Gun, ...]:
    return tuple(gun for gun in plane.working_guns if not (gun.flexible and order.observer_holds_fire))


def jam(table: Table, plane: Plane, firing: Sequence[Gun]) -> facts.Jam:
    """The Gun Die showed its jamming face. The referee picks the gun, by default a flexible one."""
    guns = sorted(firing, key=lambda gun: not gun.flexible)
    gun = table.ask(replies.which_gun(plane, guns)) if len(guns) > 1 else guns[0]
    return facts.Jam(_with_gun(plane, plane.guns.index(gun), jammed=True), gun)


def _with_gun(plane: Plane, place: int, jammed: bool) -> Plane:
    gun = plane.guns[place]
    guns = (*plane.guns[:place], Gun(gun.name, gun.flexible, jammed), *plane.guns[place + 1 :])
    return replace(plane, guns=guns)


def try_to_clear(
    table: Table, plane: Plane, place: int, rules: HouseRules, to: Audience = EVERYONE, hidden: bool = False
) -> Plane:
    """One try at one gun."""
    gun = plane.guns[place]
    gunner = Actor(plane.id, plane.name, plane.gunners_seat(gun))
    pool = Pool(pools.clearing_dice(plane, gun, rules))
    cleared = table.reaches(Roll(pool, gunner, facts.CLEAR, str(place), gun.name, to=to), rules.clear_target)
    table.tell(facts.Clearing(plane, gun, cleared, to != EVERYONE, hidden))
    return _with_gun(plane, place, jammed=False) if cleared else plane


def clearable(plane: Plane, rules: HouseRules) -> list[int]:
    """The places of the jammed guns that the crew has dice enough to clear."""
    return [
        place for place, gun in enumerate(plane.guns) if gun.jammed and pools.can_clear(plane, gun, rules)
    ]


def clear_jams(table: Table, sortie: Sortie) -> Sortie:
    """Before orders, each crew may try each of its jammed guns once."""
    rules = sortie.house_rules
    stations = [
        (plane, seat, places)
        for plane in sortie.planes
        if plane.fighting and sortie.enemies(plane)
        for seat, places in _stations(plane, rules).items()
    ]
    choices = (
        table.ask_sealed([questions.clear_question(*station, rules) for station in stations])
        if stations
        else []
    )
    hiding = {
        plane.id
        for (plane, _, _), choice in zip(stations, choices, strict=True)
        if choice is Clear.HIDE or plane.feint is Feint.JAMMED_GUNS
    }
    for (before, seat, places), choice in zip(stations, choices, strict=True):
        plane = sortie.plane(before.id)
        # A crew with no gun left rolls out of the enemy's sight, or it could never hide a success.
        to = EVERYONE if before.as_shown().working_guns else sortie.insiders(plane.side)
        for place in () if choice is Clear.LEAVE else places:
            if plane.guns[place].jammed:
                plane = try_to_clear(table, plane, place, rules, to, plane.id in hiding)
        if plane.id in hiding and plane.working_guns:
            plane = replace(plane, feint=Feint.JAMMED_GUNS)
        sortie = sortie.with_plane(_always(plane, seat) if choice is Clear.ALWAYS else plane)
    return sortie


def _stations(plane: Plane, rules: HouseRules) -> dict[str, list[int]]:
    """By seat, the guns that look jammed. A crew feigning a jam is asked too, or the wait would betray it."""
    stations: dict[str, list[int]] = {}
    for place in clearable(plane.as_shown(), rules):
        stations.setdefault(plane.gunners_seat(plane.guns[place]), []).append(place)
    return stations


def _always(plane: Plane, seat: str) -> Plane:
    return plane.with_crew(*(replace(a, always_clears=True) if a.seat == seat else a for a in plane.crew))
