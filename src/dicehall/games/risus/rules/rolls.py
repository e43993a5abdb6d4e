"""The rules of Risus. Play, the odds and the bots all roll through these."""

from dicehall.engine.dice.pools import Pool, Roll, Throw
from dicehall.engine.play.table import Table, chance
from dicehall.games.risus.rules.facts import Cause, Clashed, Contested, Lost, LostLeader, RolledLowest, Tried
from dicehall.games.risus.rules.fighter import Band, Fighter
from dicehall.kit.risus import rules


def team(fighters: Band) -> Band:
    """Whoever has the most dice leads."""
    leader = max(range(len(fighters)), key=lambda n: (fighters[n].dice, fighters[n].rating.sides))
    return (fighters[leader], *fighters[:leader], *fighters[leader + 1 :])


def throw(band: Band) -> Throw:
    """The leader counts every die, and the others add their high faces."""
    leader = band[0]
    roll = _roll(leader, Pool(leader.rolled, leader.rating.sides))
    if len(band) == 1:
        return roll
    face = leader.numbers.helping_face
    return (roll, *(_roll(mate, rules.sixes(mate.rolled, mate.rating.sides, face)) for mate in band[1:]))


def task(table: Table, band: Band, target: int, what: str = "") -> bool:
    succeeded = table.reaches(throw(band), target)
    table.tell(Tried(band, target, what, succeeded))
    return succeeded


def single_action(table: Table, challengers: Band, rivals: Band, what: str = "") -> bool:
    won = rules.single_action(table, throw(challengers), throw(rivals))
    table.tell(Contested(challengers, rivals, what, won))
    return won


def clash(table: Table, attackers: Band, defenders: Band) -> tuple[int, int]:
    """Roll a round of combat: the dice that the attackers must lose, and the defenders."""
    result = table.compare(throw(attackers), throw(defenders))
    table.tell(Clashed(attackers, defenders, result))
    return losses(attackers, defenders, result)


def losses(attackers: Band, defenders: Band, result: int) -> tuple[int, int]:
    """The lower roll loses, attacker or not. `result` is above 0 if the attackers rolled higher."""
    if result > 0:
        return 0, stake(attackers, defenders)
    return (stake(defenders, attackers) if result else 0), 0


def stake(winners: Band, losers: Band) -> int:
    """The dice that a lost round costs."""
    numbers = losers[0].numbers
    return rules.round_cost(
        is_inappropriate(winners), is_inappropriate(losers), numbers.round_cost, numbers.inappropriate_cost
    )


def volunteered(fighter: Fighter, loss: int) -> int:
    """What a volunteer takes in place of the team's loss."""
    return fighter.numbers.volunteer_factor * loss


def is_inappropriate(band: Band) -> bool:
    """A team is inappropriate only if all its clichés are."""
    return band[0].rating.inappropriate and all(fighter.rating.inappropriate for fighter in band)


def end_round(table: Table, band: Band, loss: int, volunteer: int | None = None) -> Band:
    """Vengeance is spent, the loss is taken, and then a pump is paid for."""
    if band[0].avenging:
        band = _avenging(band, False)
    if loss:
        band = suffer(table, band, loss, volunteer)
    return pay_pumps(table, band) if band[0].pump else band


def suffer(table: Table, band: Band, loss: int, volunteer: int | None) -> Band:
    """A volunteer takes the loss and is avenged. Otherwise a team's lowest roller takes the loss."""
    if volunteer is not None:
        taken = volunteered(band[volunteer], loss)
        return _avenging(_lose(table, band, volunteer, taken, Cause.VOLUNTEERED), True)
    place = 0
    if len(band) > 1:
        place = lowest(table, tuple(_roll(f, Pool(f._replace(pump=0).rolled, f.rating.sides)) for f in band))
        table.tell(RolledLowest(band, place))
    return _lose(table, band, place, loss, cause_of(band, loss))


def cause_of(losers: Band, loss: int) -> Cause:
    return Cause.BEATEN if loss == losers[0].numbers.round_cost else Cause.OUTLANDISH


@chance
def lowest(table: Table, rolls: tuple[Roll, ...]) -> int:
    """The place of the lowest roll. A tie falls on the later, so never on the leader."""
    place, total = _lowest_total(table, rolls[:-1])
    return place if table.exceeds(rolls[-1], total) else len(rolls) - 1


@chance
def _lowest_total(table: Table, rolls: tuple[Roll, ...]) -> tuple[int, int]:
    if len(rolls) == 1:
        return 0, table.total(rolls[0])
    place, total = _lowest_total(table, rolls[:-1])
    last = table.read(rolls[-1], lambda reading: min(reading.total, total + 1))
    return (place, total) if last > total else (len(rolls) - 1, last)


def pay_pumps(table: Table, band: Band) -> Band:
    """Pumped dice are lost, win or lose."""
    for place, fighter in enumerate(band):
        if fighter.pump and fighter.dice:
            band = _lose(table, band, place, fighter.pump, Cause.PUMPED)
    return tuple(fighter._replace(pump=0) for fighter in band)


def disband(table: Table, band: Band) -> Band:
    """Breaking up costs every member."""
    for place, fighter in enumerate(band):
        if fighter.dice and fighter.numbers.disband_cost:
            band = _lose(table, band, place, fighter.numbers.disband_cost, Cause.DISBANDED)
    return _avenging(band, False)


def lose_leader(table: Table, leader: Fighter, mates: Band) -> Band:
    """A team that loses its leader disbands. Vengeance that was due passes to the best of those left."""
    table.tell(LostLeader(leader))
    mates = tuple(mate.at_best() if mate.dice else mate for mate in disband(table, mates))
    heir = mates.index(team(mates)[0])
    return (*mates[:heir], mates[heir]._replace(avenging=leader.avenging), *mates[heir + 1 :])


def walk_out(table: Table, fighter: Fighter) -> Fighter:
    """Leaving the fight alone drops the cliché in use to 0."""
    return _lose(table, (fighter,), 0, fighter.dice, Cause.WALKED_OUT)[0]


def _roll(fighter: Fighter, pool: Pool) -> Roll:
    who = fighter.who
    return Roll(pool, who, who.cliches[fighter.using]) if who else Roll(pool)


def _lose(table: Table, band: Band, place: int, dice: int, cause: Cause) -> Band:
    table.tell(Lost(band[place], dice, cause))
    return (*band[:place], band[place].less(dice), *band[place + 1 :])


def _avenging(band: Band, avenging: bool) -> Band:
    return (band[0]._replace(avenging=avenging), *band[1:])
