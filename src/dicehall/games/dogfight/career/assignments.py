"""The jobs on offer at each date, and the fight that each starts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign import missions
from dicehall.games.dogfight.campaign.obituary import one
from dicehall.games.dogfight.campaign.state import MissionKind, Squadron
from dicehall.games.dogfight.career import ace, pilots
from dicehall.games.dogfight.career.pilots import nation_of, tour
from dicehall.games.dogfight.career.state import Assignment, Enemy
from dicehall.games.dogfight.career.tables import ACE, FIGURES, JOBS, Job, enemies_of, in_service, month
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.setup import crews, start
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.games.dogfight.state import Plane
from dicehall.kit.actions import names_of
from dicehall.kit.career.variety import drawn
from dicehall.text import counted, listed

REST = Assignment(
    "rest",
    "Stand the flight down",
    "Nobody flies until the next date.",
    "Every pilot's strain is gone, and every machine is mended.",
    0,
)
ROUTINE, QUIET, VOLUNTEER = "routine", "quiet", "volunteer"


def deal(table: Table, squadron: Squadron) -> Iterator[Assignment]:
    """Wing's own job, a quiet one, something more ambitious, and a rest."""
    kept, intrudes = tour(squadron), ace.intrudes(squadron)
    jobs = [_drawn(table, squadron, ROUTINE), _drawn(table, squadron, QUIET)]
    if intrudes or not (kept.period % 2 and ace.is_about(squadron)):
        jobs.append(_drawn(table, squadron, VOLUNTEER))
    elif ace.current(squadron).regard >= ACE.courteous:
        jobs += [JOBS[ace.CHALLENGE], JOBS[ace.TRAP]]
    else:
        jobs.append(JOBS[ace.HUNT])
    for place, job in enumerate(jobs):
        yield _assignment(squadron, job, kept.luck + kept.period + min(place, 2), intrudes and not place)
    yield REST


def _drawn(table: Table, squadron: Squadron, tier: str) -> Job:
    """One of those that the flight has flown least."""
    flown = {job.id: tour(squadron).flown.count(job.id) for job in JOBS.values() if job.tier == tier}
    fresh = [JOBS[id_] for id_, times in flown.items() if times == min(flown.values())]
    return drawn(table, fresh, f"{tier.capitalize()} job")


def _assignment(squadron: Squadron, job: Job, turn: int, intrudes: bool) -> Assignment:
    """`turn` says whose turn it is among the places and the enemy's types."""
    today, rival = month(tour(squadron).period), ace.current(squadron)
    places = today.south if squadron.nation is Nation.FRANCE else today.north
    place = places[turn % len(places)]
    enemies = [_enemy(squadron, entry, turn) for entry in job.enemies]
    brief, laurels = job.brief.format(place=place, ace=rival.name, colours=rival.colours), job.laurels
    from_ambush = intrudes and ace.temper(rival) is ace.Temper.VENGEFUL
    if intrudes:
        keeps = len(enemies) if job.kind is MissionKind.INTERCEPTION else len(enemies) - 1
        enemies = [*enemies[:keeps], ace.as_enemy(squadron)]
        brief += f" {rival.name} is {'lying in wait for you' if from_ambush else 'working that sector'}."
    if any(enemy.pilot for enemy in enemies) and not from_ambush:
        laurels += ACE.laurels_per_die * (ace.dice(squadron) - squadron.house_rules.regular_dice)
    laurels += today.bonus * (job.tier != QUIET)
    brief += f" Against {_described(enemies)}."
    brief += " Whoever comes down there is a prisoner." if job.behind_lines else ""
    pay = [counted(n, what) for n, what in ((laurels, "laurel"), (job.favours, "favour")) if n]
    title, reward = job.title.format(place=place, ace=rival.name), f"Success earns {listed(pay)}."
    return Assignment(
        job.id, title, brief, reward, laurels, None, job.id, place, job.favours, tuple(enemies), from_ambush
    )


def _enemy(squadron: Squadron, entry: str, turn: int) -> Enemy:
    if entry == "ace":
        return ace.as_enemy(squadron)
    rules, (grade, role) = squadron.house_rules, entry.split()
    seats = 2 if role == "two-seater" else 1
    types = in_service(enemies_of(nation_of(squadron)), seats, tour(squadron).period, rules)
    return Enemy(types[turn % len(types)].name, rules.figure(f"{grade}-dice"))


def _described(enemies: Sequence[Enemy]) -> str:
    return listed([f"{enemy.pilot or one(enemy.model)} ({enemy.dice})" for enemy in enemies])


def mission_form(squadron: Squadron, offer: Assignment) -> tuple[Field, ...]:
    if not offer.enemies:
        return ()
    job, present = JOBS[offer.job], pilots.present(squadron)
    count = _called_for(offer)
    usual = [member.id for member in pilots.usual_flight(squadron, count, job.tier == QUIET)]
    most = 1 if job.id == ace.CHALLENGE else min(len(present), FIGURES.largest_flight)
    more = f"Each beyond {count} draws another enemy fighter." if most > count else ""
    return (
        fields.many("flight", "Who flies", names_of(present), usual, low=1, high=most, help=more),
        fields.flag("seats", "A seat for each airman", extra=True),
    )


def send(squadron: Squadron, offer: Assignment, values: Values) -> Squadron:
    """Whoever flies an outclassed machine must roll for surprise."""
    job, rules, period = JOBS[offer.job], squadron.rules_in_force, tour(squadron).period
    flight = [pilots.as_he_flies(squadron, squadron.member(id_)) for id_ in values.many("flight")]
    crewed = [
        (replace(plane, ambushed=pilots.flies_a_relic(squadron, crew[0])), crew)
        for plane, crew in missions.crew_up(flight, rules)
    ]
    roused = [_enemy(squadron, "regular fighter", n) for n in range(len(flight) - _called_for(offer))]
    charge = None
    if job.kind is MissionKind.ESCORT:
        model = in_service([nation_of(squadron)], 2, period, rules)[-1].name
        charge = _plane(Enemy(model, rules.stock_pilot), rules)
    meeting = missions.Meeting(
        job.kind,
        offer.title,
        f"{month(period).name}. {offer.brief}{' So large a flight has drawn more of them.' * bool(roused)}",
        [_plane(enemy, rules) for enemy in (*offer.enemies, *roused)],
        charge,
        missions.ALTITUDES[(tour(squadron).luck + period) % len(missions.ALTITUDES)],
        0 if offer.from_ambush else job.surprised,
    )
    return missions.sent_up(squadron, crewed, meeting, values.flag("seats"))


def _called_for(offer: Assignment) -> int:
    """Wing sends a pair on any job of its own where the ace is expected."""
    job = JOBS[offer.job]
    return max(job.pilots, 2) if job.tier == ROUTINE and any(e.pilot for e in offer.enemies) else job.pilots


def _plane(enemy: Enemy, rules: HouseRules) -> Plane:
    aircraft = next(known for known in rules.roster if known.name == enemy.model)
    pilot = replace(crews.stock_pilot(enemy.dice), name=enemy.pilot)
    return start.new_plane(aircraft, aircraft.fits[0], pilot, rules)
