"""Who may take a seat. Each front end knows who holds which in its own way, and words its own refusals."""

from dataclasses import dataclass
from enum import Enum, auto

from dicehall import names
from dicehall.engine.play.seats import PERSON, PLAYERS, REFEREE, RIVAL, SPECTATOR, PlayerKind
from dicehall.errors import NotAllowed
from dicehall.hall.chair import Place, Snapshot
from dicehall.hall.people.access import home_side, players_places, side_played
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind, Summary


def linked_seats(table: Snapshot) -> list[str]:
    """The seats that a link can open."""
    places = players_places(table) if table.summary.unrefereed else table.places
    return [*(place.id for place in places), SPECTATOR]


def owner_may_take(summary: Summary, seat: str) -> bool:
    """Whoever runs the hall may be a player of a game with no referee, and so can only watch that."""
    return seat == SPECTATOR or not summary.unrefereed


def is_claimable(summary: Summary, seat: str) -> bool:
    """Whether its player may trade the seat's link for a new one, so that whoever sent it loses the seat."""
    return summary.unrefereed and seat != SPECTATOR


def is_shared(table: Snapshot, place: Place) -> bool:
    """Friends who play together, and have only one seat between them, all sit in it."""
    return (home_side(table) if table.summary.campaign else players_places(table)) == [place]


class Obstacle(Enum):
    ALREADY_THEIRS = auto()
    PRIVATE_BUILDER = auto()
    NO_REFEREE = auto()
    TAKEN = auto()
    REFEREE_NOT_OPENED = auto()
    OTHER_SIDE = auto()


@dataclass(frozen=True)
class SeatApplicant:
    """Somebody who asks for a seat, having `held` these. They are `in_charge` if they run the table."""

    held: tuple[str, ...] = ()
    in_charge: bool = False


def obstacle(table: Snapshot, place: Place, applicant: SeatApplicant, *, claimed: bool) -> Obstacle | None:
    """What keeps them from that seat. It is `claimed` if somebody plays it, and does not merely mind it."""
    shared, by_person = is_shared(table, place), place.player.kind is PlayerKind.PERSON
    if place.id in applicant.held and (claimed or shared):
        return Obstacle.ALREADY_THEIRS if by_person else None
    if table.summary.kind is Kind.BUILDER:
        return Obstacle.PRIVATE_BUILDER
    if place.id not in linked_seats(table):
        return Obstacle.NO_REFEREE
    if claimed and not shared:
        return Obstacle.TAKEN
    if place.id == REFEREE:
        return None if applicant.in_charge or by_person else Obstacle.REFEREE_NOT_OPENED
    sides = {own.side for own in table.places if own.id in applicant.held} - {None}
    if sides - {place.side} and not arranges_seats(table.summary, applicant.in_charge):
        return Obstacle.OTHER_SIDE
    return None


def arranges_seats(summary: Summary, in_charge: bool) -> bool:
    """With no referee nobody does, since a seat that could be freed could be read."""
    return in_charge and not summary.unrefereed


def seat_named(hall: Hall, match_id: str, name: str) -> str:
    """A seat's id, from that or its name."""
    places = hall.chair(match_id).snapshot().places
    known = [(text, place.id) for place in places for text in (place.id, place.name)]
    return names.find("seat", name, [*known, (SPECTATOR, SPECTATOR)])


def seat_owner(hall: Hall, match_id: str, name: str) -> str:
    """Put whoever runs the hall in the seat of that name, here or in a campaign's game. Gives its id."""
    summary = hall.summary(match_id)
    if name.lower() == PLAYERS and (summary.playing or summary.campaign):
        return PLAYERS
    home = hall.chair(summary.campaign or match_id).snapshot()
    has_rival = any(place.id == RIVAL for place in home.places)
    if has_rival and name.lower() == RIVAL:
        return RIVAL
    match_id = summary.playing or match_id
    seat = seat_named(hall, match_id, name)
    table = hall.chair(match_id).snapshot()
    if not owner_may_take(table.summary, seat):
        raise NotAllowed("That game has no referee, so only a seat's own link opens it. You can watch.")
    if has_rival and seat in (one.id for one in side_played(table, RIVAL)):
        return RIVAL
    vacant = any(place.id == seat and place.player.kind is not PlayerKind.PERSON for place in table.places)
    if vacant and not table.summary.outcome:
        hall.chair(match_id, seat).sit(PERSON)
    return seat
