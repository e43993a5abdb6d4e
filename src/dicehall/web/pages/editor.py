"""The editor of adventures. Its script holds the draft, and sends all of it to be saved."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field, ValidationError

from dicehall import names
from dicehall.analysis.endings import Policy
from dicehall.engine.play.setup import Setup
from dicehall.errors import BadInput, NotFound
from dicehall.hall.adventures.forms import editor_forms
from dicehall.hall.adventures.survey import chart, slips
from dicehall.hall.catalogue import game_info
from dicehall.hall.library.adventures import KeptAdventure
from dicehall.hall.setup.adventures import adventure_odds, adventure_setup
from dicehall.web.render.templating import part
from dicehall.web.request.browser import FromBrowser
from dicehall.web.request.forms import Form, Posted
from dicehall.web.security.keeping import keep_growth
from dicehall.web.security.time_limits import on_the_clock, slowly
from dicehall.web.setup.starting import Start, start

router = APIRouter(prefix="/adventures/{adventure_id}")
trying = APIRouter(prefix="/new/adventure")
"""Under `/new`, since it starts a game."""

_LAST_TRY = "adventure-tries"


class _Saving(BaseModel):
    draft: dict[str, Any]
    revision: str
    new_revision: str = Field(pattern=r"^[\w-]{1,40}$")


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("")
def editor(browser: FromBrowser, adventure_id: str) -> Response:
    kept = browser.hall.adventures.get(adventure_id)
    if kept.built_in:
        raise BadInput("That adventure comes with its game. Copy it, and edit the copy.")
    return browser.page(
        "adventures/editor.html",
        kept=kept,
        game=game_info(kept.game),
        forms=asdict(editor_forms(browser.hall, kept.game)),
        policies=list(Policy),
    )


@router.get("/draft")
def draft(browser: FromBrowser, adventure_id: str) -> Response:
    kept = browser.hall.adventures.get(adventure_id)
    return JSONResponse({"revision": kept.revision, "draft": kept.tables})


@router.post("/draft", status_code=204)
def save(browser: FromBrowser, adventure_id: str, body: Annotated[bytes, Depends(_body)]) -> None:
    try:
        sent = _Saving.model_validate_json(body)
    except ValidationError:
        raise BadInput("That draft cannot be read, so nothing was saved.") from None
    adventures = browser.hall.adventures
    keep_growth(
        browser,
        len(body),
        lambda: adventures.save(adventure_id, sent.draft, sent.revision, sent.new_revision),
    )


@router.get("/map")
def charted(browser: FromBrowser, adventure_id: str) -> Response:
    return JSONResponse(asdict(chart(browser.hall.adventures.get(adventure_id))))


@router.get("/mistakes")
def mistakes(browser: FromBrowser, adventure_id: str) -> Response:
    with browser.site.hints.held(), on_the_clock(browser):
        return JSONResponse(asdict(browser.site.workers.hint(browser.hall, partial(slips, id_=adventure_id))))


@router.post("/odds")
def odds(browser: FromBrowser, adventure_id: str, form: Posted) -> Response:
    policy = names.find("policy", form.text("policy", Policy.CURIOUS), ((one.value, one) for one in Policy))
    setup = _tried(browser.hall.adventures.get(adventure_id), form)
    found = slowly(browser, partial(adventure_odds, setup=setup, policy=policy))
    return HTMLResponse(part("adventures", "ending_odds", found))


@trying.post("/{adventure_id}")
def try_it(browser: FromBrowser, adventure_id: str, form: Posted) -> Response:
    """It takes the place of the last try, so that tries do not pile up."""
    hall, kept = browser.hall, browser.hall.adventures.get(adventure_id)
    address = start(browser, Start(_tried(kept, form)))
    with suppress(NotFound):
        if last := hall.memos.get(_LAST_TRY, f"{hall.realm}/{kept.id}"):
            browser.site.delete(last, hall.realm)
    match_id = address.split("/")[2]
    hall.memos.put(_LAST_TRY, f"{hall.realm}/{kept.id}", match_id, match_id)
    return browser.go(address)


def _tried(kept: KeptAdventure, form: Form) -> Setup:
    book = kept.book
    things = tuple(filter(None, map(str.strip, form.text("things").split(","))))
    setup = adventure_setup(book, form.text("party"), form.text("from") or book.first, things)
    return replace(setup, title=f"Trying {kept.name}")
