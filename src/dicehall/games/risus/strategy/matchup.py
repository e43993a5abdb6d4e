"""A combat between two bands with every decision made, for the odds to solve."""

from math import prod
from typing import NamedTuple

from dicehall.engine.dice.pools import Pool, rolls_of
from dicehall.engine.odds import chances
from dicehall.engine.play.rules import Result
from dicehall.engine.play.table import Table
from dicehall.games.risus.rules import rolls
from dicehall.games.risus.rules.fighter import Band, Fighter
from dicehall.kit.sides import last_standing

_LARGEST_TEAM_ROLL = 48


class Matchup(NamedTuple):
    """Everyone fights with their best cliché, and a team that loses its leader forms again.

    Who attacks makes no difference to a round, so it is not kept.
    """

    first: Band
    second: Band
    volunteers: bool = False


def play_round(table: Table, matchup: Matchup) -> Matchup | Result:
    after = advance(table, matchup)
    return ending(after) or after


def advance(table: Table, matchup: Matchup) -> Matchup:
    first, second, volunteers = matchup
    first_loss, second_loss = rolls.clash(table, first, second)
    first = after_round(table, first, first_loss, willing(first, first_loss) if volunteers else None)
    second = after_round(table, second, second_loss, willing(second, second_loss) if volunteers else None)
    return Matchup(first, second, volunteers)


def ending(matchup: Matchup) -> Result | None:
    first, second, _ = matchup
    return None if first and second else last_standing(bool(first), bool(second))


def strength(band: Band) -> int:
    return sum(map(stamina, band))


def standing(first: Band, second: Band, volunteers: bool = False) -> Matchup | Result:
    matchup = Matchup(first, second, volunteers)
    return ending(matchup) or matchup


def after_round(table: Table, band: Band, loss: int, volunteer: int | None = None) -> Band:
    """Whoever is left of a band, ready for the next round."""
    band = rolls.end_round(table, band, loss, volunteer)
    if len(band) == 1:
        return (band[0].at_best(),) if band[0].dice else ()
    mates = _still_in(band[1:], switch=False)
    if band[0].dice:
        return _still_in((band[0], *mates))
    mates = _still_in(rolls.lose_leader(table, band[0], mates)) if mates else ()
    return rolls.team(mates) if mates else ()


def willing(band: Band, loss: int) -> int | None:
    """The teammate with the most dice, if they can take a volunteer's loss and stay in."""
    place = max(range(1, len(band)), key=lambda n: band[n].dice, default=None)
    return place if loss and place and band[place].dice > rolls.volunteered(band[place], loss) else None


def pools(band: Band) -> tuple[Pool, ...]:
    return tuple(roll.pool for roll in rolls_of(rolls.throw(band)))


def round_chances(first: Band, second: Band) -> tuple[float, float, float]:
    """The chances that the first band rolls higher, the same, and lower."""
    # With the leader last, the helpers' total is remembered for each of the leader's clichés.
    return chances.compared(pools(first)[::-1], pools(second)[::-1])


def single_action_chance(first: Band, second: Band) -> float:
    higher, _, lower = round_chances(first, second)
    return higher / (higher + lower)


def is_heavy(band: Band, team_of: int = 3) -> bool:
    """Finding a team's lowest roller takes a branch for every total and, with three or more, every pair."""
    ratings = (rating for fighter in band for rating in fighter.ratings)
    return len(band) >= team_of and any(r.dice * r.sides > _LARGEST_TEAM_ROLL for r in ratings)


def nameless(band: Band) -> Band:
    return tuple(fighter._replace(who=None) for fighter in band)


def positions(*bands: Band) -> int:
    """Roughly how many positions a combat between these bands can reach."""
    return prod(stamina(fighter) + (len(band) > 1) for band in bands for fighter in band)


def stamina(fighter: Fighter) -> int:
    """How many single dice it takes to put a fighter out who switches clichés."""
    return sum(max(0, rating.dice - 1) for rating in fighter.ratings) + fighter.spare + 1


def _still_in(band: Band, switch: bool = True) -> Band:
    return tuple(fighter.at_best() if switch else fighter for fighter in band if fighter.dice)
