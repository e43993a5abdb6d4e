"""Careers: beginning one, its story, sharing that, and the roll of them all."""

import hashlib
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from dicehall.engine.play.seats import PLAYERS, REFEREE, SPECTATOR
from dicehall.errors import NotAllowed
from dicehall.hall.campaigns import careers
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.catalogue import game_info, installed_info
from dicehall.hall.sharing import career_links
from dicehall.hall.sharing.links import may_share
from dicehall.hall.summary import Kind
from dicehall.web.pages.people.remembered_tables import remembered
from dicehall.web.render.medals import drawn_medal
from dicehall.web.render.shared_links import shared_link
from dicehall.web.request.browser import FromBrowser
from dicehall.web.request.forms import Posted
from dicehall.web.request.paging import paged
from dicehall.web.request.seat import SEAT_PATH, FromSeat, take_seats
from dicehall.web.security.keeping import keep_table

router = APIRouter()

_STORY, _SHARED = f"{SEAT_PATH}/career", career_links.CAREER_PATH + "/{token}"
_READING = ["GET", "HEAD"]


@router.get("/careers")
def roll(browser: FromBrowser) -> Response:
    tables = {one.summary.id: one for one in remembered(browser, Kind.CAMPAIGN)}
    begun = careers.roll_of(browser.site.hall, (one.summary for one in tables.values()))
    return browser.page(
        "campaigns/careers.html",
        careers=careers.all_careers(),
        ours=careers.OURS,
        page=paged(browser.request, [(tables[summary.id], career) for summary, career in begun]),
        drawn_medal=drawn_medal,
    )


@router.post("/careers/{game_id}")
def begin(browser: FromBrowser, game_id: str, form: Posted) -> Response:
    def start() -> str:
        name = form.text("name").strip() or careers.fresh_name(browser.hall, game_info(game_id))
        summary = keep_table(browser, partial(browser.hall.start_campaign, game_id, name, career=True))
        return take_seats(browser, summary.id, [PLAYERS, REFEREE])

    return browser.go(browser.once(form, start))


@router.post(f"{_STORY}/again")
def begin_another(browser: FromSeat, form: Posted) -> Response:
    if browser.chair.seat == SPECTATOR or not browser.site.guests.may_start(browser):
        raise NotAllowed("Only a player who may start games in this hall can begin another career.")

    def start() -> str:
        summary = keep_table(browser, partial(careers.start_another, browser.hall, browser.chair))
        return take_seats(browser, summary.id, [PLAYERS, REFEREE])

    return browser.go(browser.once(form, start))


@router.get(_STORY)
def story(browser: FromSeat) -> Response:
    return browser.show("campaigns/career.html", **_told(careers.must_be_career(browser.chair)))


def _told(career: CareerRecord) -> dict[str, Any]:
    return {"career": career, "ours": careers.OURS, "drawn_medal": drawn_medal}


@router.get(f"{_STORY}/share")
def sharing(browser: FromSeat) -> Response:
    career = careers.must_be_career(browser.chair)
    token = career_links.shared_token(browser.site.hall, career.id)
    return browser.show(
        "campaigns/share_career.html",
        career=career,
        link=token and shared_link(career_links.career_link(browser.origin, token)),
        opened=token and career_links.career_link("", token),
        may_share=may_share(browser.chair),
    )


@router.post(f"{_STORY}/share")
def make_link(browser: FromSeat) -> Response:
    career_links.share(browser.site.hall, browser.chair)
    return browser.stay(f"{browser.url}/career/share")


@router.post(f"{_STORY}/share/delete")
def take_link_back(browser: FromSeat) -> Response:
    career_links.take_back(browser.site.hall, browser.chair)
    return browser.stay(f"{browser.url}/career/share")


@router.get(f"{_STORY}/picture.png")
def picture(browser: FromSeat) -> Response:
    return picture_response(careers.must_be_career(browser.chair))


def picture_response(career: CareerRecord) -> Response:
    from dicehall.hall.sharing.career_picture import career_picture  # Pillow is slow to import

    return Response(career_picture(career), media_type="image/png")


@router.api_route(_SHARED, methods=_READING)
def shared_story(browser: FromBrowser, token: str) -> Response:
    career = career_links.shared_career(browser.site.hall, token)
    edition = hashlib.sha256(repr(career).encode()).hexdigest()[:16]
    page = browser.page(
        "campaigns/shared_career.html",
        **_told(career),
        game=installed_info(career.game),
        link=career_links.career_link(browser.origin, token),
        picture=f"/picture.png?v={edition}",
    )
    del page.headers["set-cookie"]
    return page


@router.api_route(f"{_SHARED}/picture.png", methods=_READING)
def shared_picture(request: Request, token: str) -> Response:
    response = picture_response(career_links.shared_career(request.app.state.site.hall, token))
    response.headers["Cache-Control"] = "public, max-age=300"
    return response
