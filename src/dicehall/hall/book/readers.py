"""Whose book a chair may have: its own or, for the referee, anybody's."""

from dataclasses import dataclass, replace

from dicehall import names
from dicehall.engine.play.seats import PLAYERS, REFEREE, RIVAL, SPECTATOR
from dicehall.errors import BadInput, NotAllowed
from dicehall.hall.chair import Chair
from dicehall.hall.posts.readership import Readership
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind
from dicehall.text import listed

EVERYBODY = "everybody"


@dataclass(frozen=True)
class BookReader:
    id: str
    name: str
    readership: Readership


def book_readers(hall: Hall, chair: Chair) -> list[BookReader]:
    """The chair's own comes first."""
    own = chair.posts.reader
    whole = hall.summary(own.match or own.home)
    if whole.kind is Kind.BUILDER:
        raise BadInput("Only a game or a campaign makes a book.")
    everybody = BookReader(EVERYBODY, EVERYBODY, replace(own, seats=(SPECTATOR,), person=""))
    if own.seats == (SPECTATOR,):
        return [everybody]
    called = {one.seat: one.name for one in hall.chair(whole.id).posts.cast() if not one.vacant}
    if chair.seat != REFEREE:
        held = [called[seat] for seat in own.seats if seat in called and seat != PLAYERS]
        return [BookReader(chair.seat, listed(held) or "the players", own)]
    enemies = {RIVAL}
    for game in reversed(hall.campaign_games(whole.id)):
        table = hall.chair(game.id)
        vacant = {one.seat for one in table.posts.cast() if one.vacant}
        for place in (place for place in table.snapshot().places if place.id not in vacant):
            called.setdefault(place.id, place.name)
            enemies |= {place.id} if place.side == 1 else set()

    def reader(seat: str, name: str) -> BookReader:
        with_group = whole.kind is Kind.CAMPAIGN and seat not in (*enemies, PLAYERS)
        return BookReader(seat, name, replace(own, seats=(seat, *[PLAYERS] * with_group), person=""))

    others = (reader(seat, name) for seat, name in called.items() if seat != REFEREE)
    return [BookReader(REFEREE, "the referee", own), everybody, *others]


def book_reader(hall: Hall, chair: Chair, typed: str = "") -> BookReader:
    """By id or name. With none, the chair's own."""
    readers = book_readers(hall, chair)
    if found := next((reader for reader in readers if typed in ("", reader.id)), None):
        return found
    if chair.seat != REFEREE:
        raise NotAllowed("Only the referee may make a book for another reader.")
    known = [(text, reader.id) for reader in readers for text in (reader.id, reader.name)]
    wanted = names.find("reader", typed, [*known, (SPECTATOR, EVERYBODY)])
    return next(reader for reader in readers if reader.id == wanted)
