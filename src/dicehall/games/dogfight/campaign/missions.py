"""Headquarters: dice up a mission, and say afterwards how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.rules import Launch, Outcome, Result
from dicehall.engine.play.setup import MAX_UNITS_A_SIDE
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign import members
from dicehall.games.dogfight.campaign.state import (
    Berth,
    Foe,
    Member,
    MemberReport,
    Mission,
    MissionKind,
    Returned,
    Role,
    Squadron,
)
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.setup import crews, start
from dicehall.games.dogfight.setup.aircraft import Aircraft, Fit, Nation
from dicehall.games.dogfight.state import Airman, Health, Plane, Sortie, Status
from dicehall.kit.campaign import next_launch
from dicehall.kit.career.variety import HEADQUARTERS, drawn
from dicehall.kit.resources import facts
from dicehall.kit.risus.rules import half

Crewed: TypeAlias = tuple[Plane, list[Member]]

MAX_FLIGHT = MAX_UNITS_A_SIDE - 1
"""One place is kept for a two-seater to escort."""


@dataclass(frozen=True)
class Briefing:
    """One kind of mission, from missions.toml. Its figures are names of house rules."""

    title: str
    orders: str
    fighters: str
    fewer_to: str
    more_from: str
    behind_lines: bool = False


_FACTS = facts(__name__, "missions.toml")
KINDS = {MissionKind(kind): Briefing(**entry) for kind, entry in _FACTS["kinds"].items()}
RECRUITS: dict[Nation, Sequence[str]] = {nation: _FACTS["names"][nation] for nation in Nation}
RANKS: dict[Nation, str] = {nation: _FACTS["ranks"][nation] for nation in Nation}
USUAL_AIRCRAFT: dict[Nation, str] = {nation: _FACTS["usual_aircraft"][nation] for nation in Nation}

ALTITUDES = (4000, 6000, 8000, 10_000, 12_000, 15_000)


def _low_or_high(table: Table, purpose: str, low_to: int, high_from: int) -> int:
    """-1 for a low roll of one die, 1 for a high one, and 0 between."""
    face = table.total(Roll(Pool(1), HEADQUARTERS, purpose))
    return (face >= high_from) - (face <= low_to)


@dataclass(frozen=True)
class Meeting:
    """Whom a flight meets, and how. `charge` is a two-seater that it escorts."""

    kind: MissionKind
    title: str
    orders: str
    enemies: Sequence[Plane]
    charge: Plane | None
    altitude: int
    surprised_side: int | None


def order_mission(
    table: Table, squadron: Squadron, flight: Sequence[Member], kind: MissionKind | None, own_seats: bool
) -> Squadron:
    """Dice up a mission for these members, of any kind unless one is given."""
    assert squadron.nation
    rules = squadron.rules_in_force
    kind = kind or drawn(table, tuple(MissionKind), "Mission")
    crewed = crew_up(flight, rules)
    escort = kind is MissionKind.ESCORT
    charge = _stock(table, [squadron.nation], 2, rules.stock_pilot, rules) if escort else None
    theirs = _opposition(table, kind, squadron.nation, [plane for plane, _ in crewed], rules)
    altitude = drawn(table, ALTITUDES, "Altitude")
    surprised = {-1: 0, 1: 1}.get(_low_or_high(table, "Surprise", rules.surprised_to, rules.surprises_from))
    place = drawn(table, _FACTS["names"]["places"], "Sector")
    title, orders = f"{KINDS[kind].title} over {place}", KINDS[kind].orders.format(place=place)
    meeting = Meeting(kind, title, orders, theirs, charge, altitude, surprised)
    squadron = sent_up(squadron, crewed, meeting, own_seats)
    assert squadron.mission
    briefing = squadron.mission.launch.state.briefing
    table.tell(say(f"Mission {len(squadron.log) + 1}: {title}. {briefing}", Tone.STORY))
    return squadron


def sent_up(squadron: Squadron, crewed: Sequence[Crewed], meeting: Meeting, own_seats: bool) -> Squadron:
    """The squadron with this mission out."""
    assert squadron.nation
    rules, kind = squadron.rules_in_force, meeting.kind
    ours = [*(plane for plane, _ in crewed), *filter(None, [meeting.charge])]
    altitude = min(meeting.altitude, *(plane.ceiling for plane in (*ours, *meeting.enemies)))
    enemy = "Germany" if squadron.nation.ally else "The Allies"
    sortie = Sortie((), (squadron.name, enemy), (), altitude, house_rules=rules)
    for side, planes in enumerate((ours, meeting.enemies)):
        for place, plane in enumerate(planes):
            seating = "airman" if own_seats and not side and place < len(crewed) else "side"
            ambushed = plane.ambushed or side == meeting.surprised_side
            sortie = start.join(sortie, replace(plane, ambushed=ambushed), side, seating)
    objective, briefing = _objective(kind, sortie), meeting.orders
    if objective:
        sortie = sortie.with_plane(
            replace(sortie.plane(objective), objective=True, errand=rules.errand_turns)
        )
    if kind is MissionKind.RECONNAISSANCE:
        briefing += f" {sortie.plane(objective).name} has the camera."
    launch = next_launch(squadron, meeting.title, replace(sortie, briefing=briefing))
    berths = tuple(
        Berth(member.id, plane.id)
        for plane, (_, crew) in zip(sortie.planes, crewed, strict=False)
        for member in crew
    )
    return replace(squadron, launches=launch.number, mission=Mission(launch, kind, berths, objective))


def crew_up(flight: Sequence[Member], rules: HouseRules) -> list[Crewed]:
    """Observers fill the pilots' second seats in order. Any left over fly behind a stock pilot."""
    observers = [member for member in flight if member.role is Role.OBSERVER]
    crewed = [
        [pilot, *([observers.pop(0)] if pilot.role is Role.PILOT and observers else [])]
        for pilot in flight
        if pilot.role is not Role.OBSERVER
    ]
    return [(_plane_of(crew, rules), crew) for crew in crewed + [[observer] for observer in observers]]


def _plane_of(crew: Sequence[Member], rules: HouseRules) -> Plane:
    machine = crew[0].machine
    aircraft, fit = members.aircraft_of(machine, rules)
    seated = {
        member.role is Role.OBSERVER: _airman(member, aircraft, fit, machine.damaged, rules)
        for member in crew
    }
    plane = start.new_plane(
        aircraft, fit, seated.get(False) or crews.stock_pilot(rules.stock_pilot), rules, seated.get(True)
    )
    return replace(plane, name=crew[0].name, damaged=machine.damaged)


def _airman(member: Member, aircraft: Aircraft, fit: Fit, damaged: bool, rules: HouseRules) -> Airman:
    """Wounds, or a damaged aircraft, send him up with a share of his dice."""
    observer = member.role is Role.OBSERVER
    airman = crews.airman_from(
        members.sheet_of(member), aircraft, fit, rules, observer=observer, cliche=member.job
    )
    if member.health is Health.FIT and not damaged:
        return airman
    flying, gunnery = (
        skill and replace(skill, dice=half(skill.full, rules.unfit_divisor))
        for skill in (airman.flying, airman.gunnery)
    )
    return replace(airman, flying=flying, gunnery=gunnery, health=member.health)


def _opposition(
    table: Table, kind: MissionKind, nation: Nation, flight: Sequence[Plane], rules: HouseRules
) -> list[Plane]:
    """The enemy sends better men against a flight whose best pilot has outgrown a new one."""
    strength = len(flight)
    best = max(plane.pilot.flying.full for plane in flight if plane.pilot.flying)
    edge = max(min(best, rules.best_rating) - rules.creation_best, 0)
    nations = [Nation.GERMANY] if nation.ally else [Nation.BRITAIN, Nation.FRANCE]
    seats = [2] if kind is MissionKind.INTERCEPTION else []
    briefing = KINDS[kind]
    luck = _low_or_high(
        table, "Enemy fighters", rules.figure(briefing.fewer_to), rules.figure(briefing.more_from)
    )
    fighters = strength + rules.figure(briefing.fighters) + luck
    seats += [1] * (min(max(len(seats) + fighters, 1), MAX_UNITS_A_SIDE) - len(seats))
    return [_stock(table, nations, count, _enemy_dice(table, rules) + edge, rules) for count in seats]


def _enemy_dice(table: Table, rules: HouseRules) -> int:
    grade = _low_or_high(table, "Enemy pilot", rules.novice_to, rules.veteran_from)
    return (rules.novice_dice, rules.regular_dice, rules.veteran_dice)[grade + 1]


def _stock(table: Table, nations: Sequence[Nation], seats: int, dice: int, rules: HouseRules) -> Plane:
    types = [known for known in rules.roster if known.nation in nations and known.fits[0].seats == seats]
    aircraft = drawn(table, types, "Aircraft")
    return start.new_plane(aircraft, aircraft.fits[0], crews.stock_pilot(dice), rules)


def _objective(kind: MissionKind, sortie: Sortie) -> str:
    ours = sortie.fighting(0)
    match kind:
        case MissionKind.ESCORT:
            return ours[-1].id
        case MissionKind.RECONNAISSANCE:
            return next((plane for plane in ours if plane.two_seater), ours[0]).id
        case MissionKind.INTERCEPTION:
            return sortie.fighting(1)[0].id
        case _:
            return ""


def report(squadron: Squadron, sent: Launch[Sortie], ended: Sortie, outcome: Outcome) -> Returned:
    """A member whose aircraft the referee took out of the fight did not fly."""
    mission = squadron.mission
    assert mission
    planes = {plane.id: plane for plane in ended.planes}
    flown = [berth for berth in mission.berths if berth.plane in planes]
    behind_lines = KINDS[mission.kind].behind_lines
    foes = _foes(ended, flown)
    reports = tuple(
        _report(squadron.member(berth.member), planes[berth.plane], behind_lines, foes) for berth in flown
    )
    accomplished = outcome.result is Result.WIN
    if outcome.result is Result.DRAW and (objective := planes.get(mission.objective)):
        accomplished = objective.got_home != (mission.kind is MissionKind.INTERCEPTION)
    kills = sum(planes[id_].record.kills for id_ in {berth.plane for berth in flown})
    return Returned(len(squadron.log) + 1, sent.title, accomplished, kills, reports, tuple(foes.values()))


def _foes(ended: Sortie, berths: Sequence[Berth]) -> dict[str, Foe]:
    """The enemy's aircraft by id. One that fell unhit, by pumping, goes to whoever has a kill to spare."""
    claims = [plane.id for plane in ended.planes if not plane.side for _ in range(plane.record.kills)]
    flown_by = {berth.plane: berth.member for berth in reversed(berths)}
    enemies = [plane for plane in ended.planes if plane.side]
    foes = {p.id: Foe(p.model, p.pilot.name, p.art, _status(p), p.pilot.health) for p in enemies}
    for plane in sorted(enemies, key=lambda plane: plane.foe not in claims):
        if foes[plane.id].down and claims:
            claims.remove(victor := plane.foe if plane.foe in claims else claims[0])
            foes[plane.id] = replace(foes[plane.id], victor=flown_by.get(victor, ""))
    return foes


def _status(plane: Plane) -> Status:
    """One that was still going down when the game was stopped has been forced down."""
    return Status.LANDED if plane.airborne and not plane.fighting else plane.status


def _report(member: Member, plane: Plane, behind_lines: bool, foes: Mapping[str, Foe]) -> MemberReport:
    airman = plane.crew[-1] if member.role is Role.OBSERVER else plane.pilot
    status, record = _status(plane), plane.record
    used = [member.job, *([airman.flying.name] if airman.flying and airman is plane.flyer else [])]
    breaches = record.breaches - (record.dumped_observer and member.role is Role.OBSERVER)
    return MemberReport(
        member.id,
        status,
        airman.health,
        plane.damaged,
        status is Status.SURRENDERED or (behind_lines and status.is_down),
        record.kills,
        record.brave_acts,
        max(breaches, 0),
        record.caught and (breaches > 0 or not record.dumped_observer),
        tuple(dict.fromkeys(used)),
        foes.get(plane.foe) or (next(iter(foes.values())) if len(foes) == 1 else None),
        record.was_worn_down or plane.skill.dice == 1 < plane.skill.full,
        bool(plane.guns) and all(gun.jammed for gun in plane.guns),
    )
