"""Share a finished game from a seat: its picture, and making its link or taking it back."""

from fastapi import APIRouter, Response

from dicehall.hall.sharing import links
from dicehall.web.render.results import picture_response, result_at
from dicehall.web.render.shared_links import shared_link
from dicehall.web.request.seat import SEAT_PATH, FromSeat

router = APIRouter(prefix=SEAT_PATH)


@router.get("/share")
def sharing(browser: FromSeat) -> Response:
    site, chair = browser.site, browser.chair
    result, token = result_at(site, chair.match_id), links.shared_token(site.hall, chair.match_id)
    return browser.show(
        "table/share.html",
        result=result,
        link=token and shared_link(links.watch_link(browser.origin, token)),
        token=token,
        may_share=links.may_share(chair),
    )


@router.post("/share")
def make_link(browser: FromSeat) -> Response:
    links.share(browser.site.hall, browser.chair)
    return browser.stay(f"{browser.url}/share")


@router.post("/share/delete")
def take_link_back(browser: FromSeat) -> Response:
    links.take_back(browser.site.hall, browser.chair)
    return browser.stay(f"{browser.url}/share")


@router.get("/result.png")
def picture(browser: FromSeat) -> Response:
    return picture_response(result_at(browser.site, browser.chair.match_id))
