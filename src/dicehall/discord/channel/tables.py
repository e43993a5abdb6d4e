"""What the bot remembers of a match: its channel, who holds which seat, and how much has been posted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from dicehall.discord.stored import StoredTopic
from dicehall.engine.play.seats import REFEREE, RIVAL
from dicehall.errors import NotFound
from dicehall.hall.people.access import people
from dicehall.hall.service import Hall
from dicehall.hall.summary import Summary

WEB = 0
"""Stands for the user of a seat that is played through its web link."""


@dataclass(frozen=True)
class Holder:
    """A user in a seat. A `spare` seat is only minded, until somebody claims it.

    `read` is how far into the log they have been shown the seat's private lines. `name` is theirs in the
    server when they sat down.
    """

    seat: str
    user: int
    spare: bool = False
    read: int = 0
    name: str = ""


@dataclass(frozen=True)
class Posts:
    """What stands in the channel. Messages are given by id, and 0 is none.

    The log is reported up to event `told`. While a turn is open its report, `growing`, starts at event
    `growing_from`. `call` is the message that says whose turn it is, and `called` who has heard it.
    A campaign is `away` while one of its games is played. The hearers of private posts have been `hinted` up
    to that event, and edits of posts have been followed up to `cursor`.
    """

    board: int = 0
    board_digest: str = ""
    board_wanted: bool = False
    told: int = 0
    growing: int = 0
    growing_from: int = 0
    call: int = 0
    call_digest: str = ""
    called: tuple[str, ...] = ()
    away: bool = False
    stamp: int = 0
    hinted: int = 0
    cursor: str | None = None


@dataclass(frozen=True)
class ChannelTable:
    """A match as Discord knows it. With no `channel`, nothing of it is posted."""

    match: str
    host: int
    channel: int = 0
    holders: tuple[Holder, ...] = ()
    posts: Posts = Posts()

    def seats_of(self, user: int) -> tuple[str, ...]:
        return tuple(holder.seat for holder in self.holders if holder.user == user)

    def users_in(self, seat: str) -> tuple[int, ...]:
        return tuple(holder.user for holder in self.holders if holder.seat == seat and holder.user != WEB)

    def claimed(self, seat: str) -> bool:
        return any(holder.seat == seat and not holder.spare for holder in self.holders)

    def refereed_by(self, user: int) -> bool:
        """The referee is whoever holds that seat or, while nobody does, the host."""
        return user in self.users_in(REFEREE) if self.claimed(REFEREE) else user == self.host

    def brought_to(self, channel: int) -> "ChannelTable":
        """With its table message due at the foot of that channel. What has been reported stays so."""
        posts = (
            self.posts if channel == self.channel else Posts(told=self.posts.told, cursor=self.posts.cursor)
        )
        return replace(self, channel=channel, posts=replace(posts, board_wanted=True))

    def with_holders(self, seat: str, holders: Iterable[Holder]) -> "ChannelTable":
        return replace(self, holders=(*(held for held in self.holders if held.seat != seat), *holders))


_TABLES = StoredTopic("table", ChannelTable)
_CURRENT = StoredTopic("channel", str)


class ChannelTables:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    def find(self, match_id: str) -> ChannelTable | None:
        return _TABLES.get(self._hall, match_id)

    def get(self, match_id: str) -> ChannelTable:
        """The match's table, if the match is of this hall's realm."""
        if table := self.find(self._hall.summary(match_id).id):
            return table
        raise NotFound("That game is not open on Discord. Bring it here with /resume.")

    def put(self, table: ChannelTable) -> ChannelTable:
        _TABLES.put(self._hall, table.match, table, table.match)
        return table

    def update(self, match_id: str, change: Callable[[ChannelTable], ChannelTable]) -> ChannelTable:
        with self._hall.database.writing():
            return self.put(change(self.get(match_id)))

    def make_current(self, table: ChannelTable) -> None:
        """Make it the match that commands in its channel mean."""
        _CURRENT.put(self._hall, table.channel, table.match, table.match)

    def current(self, channel: int) -> ChannelTable:
        match_id = _CURRENT.get(self._hall, channel)
        table = self.find(match_id) if match_id else None
        if table is None or table.channel != channel:
            raise NotFound(
                "No game is open in this channel. Start one with /play, or bring one with /resume."
            )
        return self.in_play(table)

    def awaited(self, summary: Summary) -> tuple[str, ...]:
        """The seats whose turn it is: none in a campaign that is away at a game, or a game called off."""
        called_off = summary.campaign and self._hall.summary(summary.campaign).playing != summary.id
        return () if summary.playing or called_off else summary.awaited

    def in_play(self, table: ChannelTable) -> ChannelTable:
        """The game that a campaign is waiting on, seated if it is new. Any other table is itself."""
        summary = self._hall.summary(table.match)
        if not summary.playing:
            return table
        if game := self.find(summary.playing):
            moved = game.channel != table.channel
            return self.update(game.match, lambda now: now.brought_to(table.channel)) if moved else game
        new = ChannelTable(summary.playing, table.host, table.channel, tuple(self._inherited(table, summary)))
        with self._hall.database.writing():
            return self.find(new.match) or self.put(new)

    def _inherited(self, campaign: ChannelTable, summary: Summary) -> Iterator[Holder]:
        """A seat goes to whoever claimed it in the last game. The whole group minds the others.

        The second side is the campaign's rival's, if it has one.
        """
        earlier = [self.find(game.id) for game in self._hall.campaign_games(summary.id)[-2:-1]]
        ours = (holder for holder in campaign.holders if holder.seat not in (REFEREE, RIVAL))
        group = dict.fromkeys(holder.user for holder in ours if holder.user != WEB)
        rivals = [holder for holder in campaign.holders if holder.seat == RIVAL and holder.user != WEB]
        claims = [h for table in earlier if table for h in table.holders if not h.spare and h.user != WEB]
        called = {holder.user: holder.name for holder in (*campaign.holders, *claims) if holder.name}
        for place in people(self._hall.chair(summary.playing).snapshot().places):
            if place.side == 1 and rivals:
                yield from (replace(holder, seat=place.id, read=0) for holder in rivals)
                continue
            own = campaign.users_in(place.id) or [h.user for h in claims if h.seat == place.id != REFEREE]
            yield from (Holder(place.id, user, name=called.get(user, "")) for user in own)
            if not own and place.id != REFEREE and not place.side:
                yield from (Holder(place.id, user, spare=True, name=called.get(user, "")) for user in group)
