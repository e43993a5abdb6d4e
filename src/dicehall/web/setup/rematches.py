"""A rematch from a browser, which sits where it sat before."""

from dataclasses import replace
from functools import partial

from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.errors import NotAllowed
from dicehall.hall.people.seating import is_claimable
from dicehall.hall.rematches import is_kept, plan_rematch, shared_rematch, start_rematch
from dicehall.hall.summary import Kind
from dicehall.web.request.seat import BrowserAtSeat, take_seats
from dicehall.web.security.invitations import invite
from dicehall.web.setup.starting import begun, remember_start, started_as


def rematch(browser: BrowserAtSeat, level: str) -> str:
    """The address of the new table. Its referee may also start a game over before it has ended."""
    hall, match_id = browser.site.hall, browser.chair.match_id
    summary, held = hall.summary(match_id), [seat for seat in browser.held if seat != SPECTATOR]
    finished = summary.kind is Kind.GAME and summary.outcome and not summary.campaign
    if not (finished or browser.site.guests.may_start(browser)):
        raise NotAllowed("In this hall only the host starts games. A finished one can be played again.")
    if not (REFEREE in held or (finished and held)):
        raise NotAllowed("Only its referee, or one of its players once it is over, may play a game again.")
    if shared := shared_rematch(hall, match_id):
        return _join(browser, shared, held)
    before = started_as(browser, match_id)
    wanted = plan_rematch(hall, match_id, held, level, before.players if before else None)
    new = begun(browser, partial(start_rematch, wanted=wanted), lambda: wanted.players)
    if any(is_kept(hall, new.id, seat) for seat in held if seat != REFEREE):
        return _join(browser, new.id, held)  # somebody else asked at the same moment
    if before:
        remember_start(browser, new.id, replace(before, players=wanted.players, away=wanted.others))
    if new.unrefereed:
        invite(browser, new.id, list(wanted.others))
    return take_seats(browser, new.id, [seat for seat in held if seat in wanted.players] or [SPECTATOR])


def _join(browser: BrowserAtSeat, match_id: str, held: list[str]) -> str:
    hall = browser.site.hall
    with hall.database.writing():
        own = browser.held_seats.seats(match_id)
        kept = [seat for seat in held if seat not in own and is_kept(hall, match_id, seat)]
        for seat in kept:
            # Whoever began it was shown this link, to send on.
            if is_claimable(hall.summary(match_id), seat):
                hall.links.revoke(match_id, seat)
        return take_seats(browser, match_id, [*own, *kept] or [SPECTATOR])
