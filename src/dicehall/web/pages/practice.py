"""Play on from a turn of a finished fight."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from dicehall.engine.forms import fields
from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.hall.chair import Chair
from dicehall.hall.people.access import people_at
from dicehall.hall.people.opponents import LEVELS
from dicehall.web.live import regions
from dicehall.web.render import staging
from dicehall.web.request.forms import Posted
from dicehall.web.request.seat import SEAT_PATH, BrowserAtSeat, FromSeat, take_seats
from dicehall.web.setup.practice import foothold_for, new_practice, own_side

router = APIRouter(prefix=SEAT_PATH)

_LAST_STEP = 10**9
_STEP = fields.number("step", "The step", 0, _LAST_STEP)
_SIDE = fields.number("side", "The side", 0, 1)


@router.get("/practice")
def choose(
    browser: FromSeat,
    step: Annotated[int, Query(ge=0, le=_LAST_STEP)] = 0,
    side: Annotated[int | None, Query(ge=0, le=1)] = None,
) -> Response:
    start = foothold_for(browser, _clearest(browser), step, nearest=True)
    side = own_side(browser.snapshot) if side is None else side
    game, view = start.summary.game, start.view(browser.seat)
    board, scene = regions.board(game, view), staging.scene(game, view)
    return browser.show(
        "table/practice.html", start=start, side=side, board=board, scene=scene, levels=LEVELS
    )


@router.post("/practice")
def play_on(browser: FromSeat, form: Posted) -> Response:
    """With no fields it is from the start, on the same side, against the same bot."""
    step = int(str(_STEP.parse(form.text("step") or 0)))
    side = int(str(_SIDE.parse(form.text("side") or own_side(browser.snapshot))))

    def begin() -> str:
        start = foothold_for(browser, _clearest(browser), step)
        made = new_practice(browser, start, side, form.text("bot"))
        return take_seats(browser, made.id, [*people_at(browser.hall, made.id), REFEREE])

    return browser.go(browser.once(form, begin))


def _clearest(browser: BrowserAtSeat) -> Chair:
    """Of the seats that the browser holds, the one that saw the fight most nearly as it was."""
    chair = browser.chair
    others = [seat for seat in browser.held if seat != SPECTATOR]
    if REFEREE in others:
        return browser.held_seats.chair(chair.match_id, REFEREE)
    return (
        browser.held_seats.chair(chair.match_id, others[0]) if others and chair.seat == SPECTATOR else chair
    )
