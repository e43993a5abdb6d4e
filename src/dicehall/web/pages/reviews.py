"""The review of a finished game."""

from fastapi import APIRouter, Response

from dicehall.hall.reviews.kept import kept_review
from dicehall.web.render.reviews import Reading
from dicehall.web.request.seat import SEAT_PATH, FromSeat
from dicehall.web.setup.practice import may_practise
from dicehall.web.workers.reviews import Fight, reviewed

router = APIRouter(prefix=SEAT_PATH)


@router.get("/review")
def review(browser: FromSeat, fight: Fight = None, wait: bool = False) -> Response:
    """One that is not made yet shows that it is on its way, and its page asks again to `wait` for it."""
    match_id, place = browser.chair.match_id, browser.snapshot.place
    found = reviewed(browser, match_id, fight) if wait else kept_review(browser.site.hall, match_id, fight)
    side = place.side if place else None
    return browser.show(
        "table/review.html",
        reading=found and Reading(found, side or 0, side is not None),
        waiting=f"{browser.url}/review?wait=1" + (f"&fight={fight}" if fight else ""),
        practice=may_practise(browser, browser.snapshot, browser.held),
    )
