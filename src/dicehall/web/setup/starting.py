"""Start a game from a browser, and remember how, so that it can be played again."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial

from dicehall.engine.play.match import ANY_SEAT
from dicehall.engine.play.record import codec, from_json
from dicehall.engine.play.seats import REFEREE, SPECTATOR, Player, PlayerKind
from dicehall.engine.play.setup import Setup
from dicehall.hall.chair import Chair
from dicehall.hall.people.access import people_at
from dicehall.hall.people.players import players_of
from dicehall.hall.service import Hall
from dicehall.hall.summary import Summary
from dicehall.web.request.browser import Browser
from dicehall.web.request.seat import take_seats
from dicehall.web.request.transfers import Received
from dicehall.web.request.visitor import Visitor
from dicehall.web.security.invitations import invite
from dicehall.web.security.keeping import keep_table
from dicehall.web.security.time_limits import on_the_clock

_TOPIC = "web-start"


@dataclass(frozen=True)
class Start:
    """`away` are the people's seats that will be sent a link. The starter's browser holds the others."""

    setup: Setup
    players: Mapping[str, Player] = field(default_factory=dict)
    away: tuple[str, ...] = ()
    unrefereed: bool = False


def start(browser: Browser, wanted: Start) -> str:
    """The address to go to. The starter holds the referee's seat, unless it is a friend's or closed."""
    summary = new_game(browser, wanted.setup, wanted.players, unrefereed=wanted.unrefereed)
    remember_start(browser, summary.id, wanted)
    here = [seat for seat in people_at(browser.hall, summary.id) if seat not in wanted.away]
    if wanted.unrefereed or REFEREE in wanted.away:
        invite(browser, summary.id, list(wanted.away))
    else:
        here.append(REFEREE)
    return take_seats(browser, summary.id, here or [SPECTATOR]) + ("#invite" if wanted.away else "")


def new_game(
    visitor: Visitor,
    setup: Setup,
    players: Mapping[str, Player],
    seed: int | None = None,
    *,
    unrefereed: bool,
) -> Summary:
    begin = partial(Hall.start, setup=setup, players=players, seed=seed, unrefereed=unrefereed)
    return begun(visitor, begin, lambda: players_of(visitor.hall.seats(setup), players))


def begun(
    visitor: Visitor, begin: Callable[[Hall], Summary], seated: Callable[[], Mapping[str, Player]]
) -> Summary:
    """A game that is left wholly to bots is played to its end as it starts, so a worker does that."""
    hall, site = visitor.hall, visitor.site

    def started() -> Summary:
        if _attended(player for seat, player in seated().items() if seat != REFEREE):
            return begin(hall)
        with on_the_clock(visitor), site.bot_games.held():
            return begin(hall) if hall.has_added_bots else site.workers.saving(hall, begin)

    return keep_table(visitor, started)


def imported(visitor: Visitor, sent: Received) -> Summary:
    def restored() -> Summary:
        with visitor.site.imports.held():
            return visitor.hall.restore(sent.export())

    return keep_table(visitor, restored, sent.file.seek(0, os.SEEK_END))


def _attended(players: Iterable[Player]) -> bool:
    return any(player.kind is PlayerKind.PERSON for player in players)


@contextmanager
def room_for(visitor: Visitor, chair: Chair, player: Player, seat: str | None = None) -> Iterator[None]:
    """For putting this player in that seat, or else in the chair's own."""
    if _attended([player]):
        yield
        return
    seat = seat or chair.seat
    stays = seat != ANY_SEAT and _attended(_others(chair, seat))
    with visitor.site.bot_games.held() if stays else _left_to_bots(visitor, chair.match_id):
        yield


def room_to_undo(visitor: Visitor, chair: Chair) -> AbstractContextManager[None]:
    """Where no person plays, an undo may have the bots play it all again."""
    return nullcontext() if _attended(_others(chair, REFEREE)) else _left_to_bots(visitor, chair.match_id)


def _others(chair: Chair, seat: str) -> Iterator[Player]:
    """Not the referee, for whom most games never wait."""
    return (place.player for place in chair.snapshot().places if place.id not in (seat, REFEREE))


@contextmanager
def _left_to_bots(visitor: Visitor, match_id: str) -> Iterator[None]:
    """One small request may play a whole game, so it costs what starting one between bots does."""
    allowances = visitor.site.guests.allowances
    if not visitor.is_owner:
        allowances.check_room_for_bots(match_id)
    with on_the_clock(visitor), visitor.site.bot_games.held():
        yield
    if not visitor.is_owner:
        allowances.measure(match_id)


def remember_start(browser: Browser, match_id: str, wanted: Start) -> None:
    browser.hall.memos.put(_TOPIC, match_id, codec(Start).dump_json(wanted).decode(), match_id)


def started_as(browser: Browser, match_id: str) -> Start | None:
    """How a game began, if that was in a browser."""
    stored = browser.hall.memos.get(_TOPIC, match_id)
    return from_json(Start, stored, "This game's saved set-up") if stored else None
