"""What a visitor must have room for before the hall keeps something new for them."""

from collections.abc import Callable
from typing import TypeVar

from dicehall.hall.storage.deleted import Deletion, Sort
from dicehall.hall.storage.sizes import Usage
from dicehall.hall.summary import Summary
from dicehall.web.request.visitor import Visitor

T = TypeVar("T")


def keep_table(visitor: Visitor, start: Callable[[], Summary], size: int = 1) -> Summary:
    """Start or import a game, a campaign or a builder. `size` is its bytes, where they can be foreseen."""
    summary = _keep(visitor, start, Usage(1, size))
    if not visitor.is_owner:
        visitor.site.guests.allowances.measure(summary.id)
    return summary


def keep_text(visitor: Visitor, text: str, save: Callable[[], T]) -> T:
    return _keep(visitor, save, Usage(0, len(text.encode())))


def keep_growth(visitor: Visitor, size: int, save: Callable[[], T]) -> T:
    """For something kept already that is saved as it is typed, and so is no new upload each time."""
    if not visitor.is_owner:
        visitor.site.guests.allowances.check(visitor.hall.realm, visitor.address, Usage(0, size))
    return save()


def bring_back(visitor: Visitor, deletion_id: str) -> Deletion:
    """Its bytes have counted all along, but it has not been a table in play."""
    hall = visitor.hall
    tables = (one.id for one in hall.deleted.all(Sort.GAME, Sort.CAMPAIGN))
    if not visitor.is_owner and deletion_id in tables:
        visitor.site.guests.allowances.check(hall.realm, visitor.address, Usage(tables=1))
    return hall.undelete(deletion_id)


def _keep(visitor: Visitor, make: Callable[[], T], wanted: Usage) -> T:
    visitor.site.starts.spend(visitor.address)
    if visitor.is_owner:
        return make()
    allowances, realm = visitor.site.guests.allowances, visitor.hall.realm
    allowances.check(realm, visitor.address, wanted)
    made = make()
    allowances.note(realm, visitor.address)
    return made
