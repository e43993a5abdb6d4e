"""A shared game, for anybody who has its link. Nothing here gives a seat or writes anything."""

from typing import Any

from fastapi import APIRouter, Request, Response

from dicehall.caches import remembered, size_of
from dicehall.engine.play.seats import SPECTATOR
from dicehall.hall.records.replays import Replay
from dicehall.hall.sharing.links import WATCH_PATH, shared_game, watch_link
from dicehall.hall.sharing.public_copy import public_copy
from dicehall.text import shortened
from dicehall.web.pages.records import First, drawn_replay, drawn_steps
from dicehall.web.render.results import edition, picture_response, result_at
from dicehall.web.request.browser import FromBrowser
from dicehall.web.site import Site

router = APIRouter(prefix=WATCH_PATH + "/{token}")

_READING = ["GET", "HEAD"]
_A_WHILE = "public, max-age=300"
"""A link that is taken back must soon stop working in other people's caches too."""

_LONGEST_TITLE, _LONGEST_DESCRIPTION = 70, 200


@router.api_route("", methods=_READING)
def watch(browser: FromBrowser, token: str) -> Response:
    site, link = browser.site, watch_link(browser.origin, token)
    with site.hall.database.reading():
        summary = shared_game(site.hall, token)
        result, opening = result_at(site, summary.id), _first_page(site, summary.id, summary.stamp)
    page = browser.page(
        "table/watch.html",
        **opening,
        more=f"{WATCH_PATH}/{token}/steps",
        result=result,
        link=link,
        picture=f"/result.png?v={edition(result)}",
        card_title=shortened(summary.title, _LONGEST_TITLE),
        card_text=shortened(result.description, _LONGEST_DESCRIPTION),
    )
    del page.headers["set-cookie"]
    return page


@remembered(32, lambda opening: size_of(opening["steps"]))
def _first_page(site: Site, match_id: str, stamp: int) -> dict[str, Any]:
    with site.records.held(), public_copy(site.hall, match_id) as copy:
        return drawn_replay(copy, Replay(copy.match, SPECTATOR))


@router.get("/steps")
def steps(browser: FromBrowser, token: str, first: First = 0) -> Response:
    site = browser.site
    with site.hall.database.reading():
        summary = shared_game(site.hall, token)
        with site.records.held(), public_copy(site.hall, summary.id) as copy:
            shown = drawn_steps(Replay(copy.match, SPECTATOR), first)
    page = browser.page("parts/replay_steps.html", steps=shown)
    del page.headers["set-cookie"]
    return page


@router.api_route("/result.png", methods=_READING)
def picture(request: Request, token: str) -> Response:
    site: Site = request.app.state.site
    with site.hall.database.reading():
        result = result_at(site, shared_game(site.hall, token).id)
    tag = f'"{edition(result)}"'
    known = tag in request.headers.get("if-none-match", "")
    response = Response(status_code=304) if known else picture_response(result)
    response.headers.update({"ETag": tag, "Cache-Control": _A_WHILE})
    return response
