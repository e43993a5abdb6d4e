"""A table's lessons. The page keeps count of which have been read, so an order pays nothing for them."""

from fastapi import APIRouter

from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.hall.lessons import MOST_AT_ONCE, lessons_at
from dicehall.hall.summary import Kind
from dicehall.web.request.seat import SEAT_PATH, FromSeat

router = APIRouter(prefix=SEAT_PATH)


@router.get("/lessons")
def lessons(browser: FromSeat) -> dict[str, object]:
    """Only a game's players are taught."""
    taught = lessons_at(browser.chair)
    summary = browser.site.hall.summary(browser.match_id)
    playing = summary.kind is Kind.GAME and browser.seat not in (REFEREE, SPECTATOR)
    return {
        "game": taught.game,
        "goal": taught.goal if playing and not summary.outcome else None,
        "goalId": taught.goal_id,
        "lessons": taught.by_ruling if playing else {},
        "most": MOST_AT_ONCE,
    }
