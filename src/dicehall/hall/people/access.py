"""Which seats go together: a table's people, and those that a campaign's seat opens in its games."""

from collections.abc import Iterable

from dicehall.engine.play.seats import REFEREE, RIVAL, SPECTATOR, PlayerKind
from dicehall.errors import NotFound
from dicehall.hall.chair import Chair, Place, Snapshot
from dicehall.hall.service import Hall


def people(places: Iterable[Place]) -> list[Place]:
    """Those of the seats that people fill."""
    return [place for place in places if place.player.kind is PlayerKind.PERSON]


def players_places(table: Snapshot) -> list[Place]:
    """Every seat but the referee's."""
    return [place for place in table.places if place.id != REFEREE]


def home_side(table: Snapshot) -> list[Place]:
    """The seats that a campaign's players have in one of its games: all but the referee's and the enemy's."""
    return [place for place in players_places(table) if place.side != 1]


def side_played(table: Snapshot, campaign_seat: str) -> list[Place]:
    """The seats, of a campaign or one of its games, that go with its players' seat or its rival's."""
    return (
        [place for place in table.places if place.side == 1] if campaign_seat == RIVAL else home_side(table)
    )


def people_at(hall: Hall, match_id: str) -> list[str]:
    """The ids of the seats that people fill, the referee's aside."""
    return [place.id for place in people(players_places(hall.chair(match_id).snapshot()))]


def seats_in_game(hall: Hall, campaign: Chair, game_id: str, *, filled: bool = True) -> list[str]:
    """The seats of one of a campaign's games that go with this seat in the campaign.

    The players, or their rival, get their own side's: those that people fill or, if not `filled`, all.
    The other side has orders to keep from them. A group's member gets their own, which nobody else does.
    """
    if hall.summary(game_id).campaign != campaign.match_id:
        raise NotFound("That game is no part of this campaign.")
    if campaign.seat in (REFEREE, SPECTATOR):
        return [campaign.seat]
    if campaign.seat != RIVAL and hall.people.sits_as_member(campaign):
        own = hall.people.holdings.without_link(campaign.person, game_id)
        return [seat for seat in own if seat not in (REFEREE, SPECTATOR)] or [SPECTATOR]
    owned = hall.people.holdings.members_seats(game_id) if filled else set()
    side = side_played(hall.chair(game_id).snapshot(), campaign.seat)
    ours = [place for place in side if place.id not in owned]
    return [place.id for place in (people(ours) if filled else ours)] or [SPECTATOR]


def revoke_links(hall: Hall, chair: Chair) -> dict[str, list[str]]:
    """Make a seat's link useless, with any that it gave in a campaign's games. Gives those seats by match."""
    revoked = {chair.match_id: [chair.seat]}
    for game in hall.campaign_games(chair.match_id):
        revoked[game.id] = seats_in_game(hall, chair, game.id, filled=False)
    for match_id, seats in revoked.items():
        for seat in seats:
            hall.links.revoke(match_id, seat)
    return revoked
