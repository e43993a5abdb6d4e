"""Who may play on from a finished fight, and starting that game within the hall's allowances."""

from collections.abc import Collection

from dicehall.engine.play.seats import SPECTATOR
from dicehall.errors import NotAllowed
from dicehall.hall.chair import Chair, Snapshot
from dicehall.hall.records.practice import Foothold, foothold, may_be_played_on, practise
from dicehall.hall.summary import Summary
from dicehall.web.request.visitor import Visitor
from dicehall.web.security.keeping import keep_table


def _is_allowed(visitor: Visitor, held: Collection[str]) -> bool:
    return bool(set(held) - {SPECTATOR}) or visitor.site.guests.may_start(visitor)


def may_practise(visitor: Visitor, table: Snapshot, held: Collection[str]) -> bool:
    return may_be_played_on(table) and _is_allowed(visitor, held)


def own_side(table: Snapshot) -> int:
    """The first, for a seat that has none."""
    return (table.place.side if table.place else None) or 0


def foothold_for(visitor: Visitor, chair: Chair, step: int, *, nearest: bool = False) -> Foothold:
    if not _is_allowed(visitor, [chair.seat]):
        raise NotAllowed("In this hall only the host and a fight's own players may play on from it.")
    with visitor.site.records.held(), chair.copying() as copy:
        return foothold(copy.match, step, nearest=nearest)


def new_practice(visitor: Visitor, start: Foothold, side: int, bot: str) -> Summary:
    return keep_table(visitor, lambda: practise(visitor.hall, start, side, bot))
