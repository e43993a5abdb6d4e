"""Saved characters: building one, pasting one, and keeping them."""

from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from dicehall import names
from dicehall.engine.display.views import RecordSheet
from dicehall.engine.forms import fields
from dicehall.engine.play.seats import PLAYERS, REFEREE
from dicehall.errors import BadInput
from dicehall.hall.catalogue import Feature, games_with
from dicehall.hall.library.characters import Saved
from dicehall.hall.setup.adventures import start_builder_in
from dicehall.hall.summary import Kind, Summary
from dicehall.text import decode, quoted
from dicehall.web.pages.people.remembered_tables import remembered
from dicehall.web.request.browser import Browser, FromBrowser, download
from dicehall.web.request.forms import Form, Posted
from dicehall.web.request.paging import paged
from dicehall.web.request.seat import take_seats
from dicehall.web.security.keeping import keep_table, keep_text

router = APIRouter()


def _paste_fields() -> tuple[fields.Field, ...]:
    return (
        fields.pick("game", "Game", {game.id: game.title for game in games_with(Feature.CHARACTERS)}),
        fields.paragraph("sheet", "The sheet", required=True),
        fields.flag("replace", "Replace a saved one of the same name"),
    )


def _readable(saved: Saved) -> RecordSheet | None:
    with suppress(BadInput):
        return saved.sheet()
    return None


@router.get("/characters")
def characters(browser: FromBrowser) -> Response:
    page = paged(browser.request, browser.hall.characters.all())
    unfinished = [one for one in remembered(browser, Kind.BUILDER) if not one.summary.outcome]
    return browser.page(
        "hall/characters.html",
        games=games_with(Feature.BUILDER),
        settings=[one for one in browser.hall.adventures.all() if one.setting],
        saved=[(saved, _readable(saved)) for saved in page.items],
        page=page,
        unfinished=paged(browser.request, unfinished, key="unfinished"),
        paste=_paste_fields(),
    )


@router.post("/characters/build/{game_id}")
def build(browser: FromBrowser, game_id: str, form: Posted) -> Response:
    return _build(browser, form, lambda: browser.hall.start_builder(game_id))


@router.post("/characters/build-in/{adventure_id}")
def build_in_setting(browser: FromBrowser, adventure_id: str, form: Posted) -> Response:
    book = browser.hall.adventures.get(adventure_id).book
    return _build(browser, form, lambda: start_builder_in(browser.hall, book))


def _build(browser: Browser, form: Form, start: Callable[[], Summary]) -> Response:
    def begin() -> str:
        summary = keep_table(browser, start)
        return take_seats(browser, summary.id, [PLAYERS, REFEREE])

    return browser.go(browser.once(form, begin))


@router.post("/characters")
def paste(browser: FromBrowser, form: Posted) -> Response:
    asked = _paste_fields()
    values = fields.fill(asked, form.values(asked))
    game, sheet = values.text("game"), values.text("sheet")
    keep_text(browser, sheet, lambda: browser.hall.characters.add(game, sheet, values.flag("replace")))
    return browser.go("/characters")


@router.get("/characters/text")
def as_text(browser: FromBrowser, game: str, name: str) -> Response:
    saved = browser.hall.characters.find(name, game)
    return download(saved.text, f"{names.slug(saved.name) or 'sheet'}.txt")


@router.post("/characters/delete")
def delete(browser: FromBrowser, form: Posted) -> Response:
    kept = browser.hall.characters
    kept.remove(kept.named(form.text("name"), form.text("game")))
    return browser.go("/characters")


@router.post("/text")
def read_file(form: Posted) -> Response:
    """A file's text, however it was saved, for a page to put in a field."""
    upload = form.upload("file")
    return PlainTextResponse(decode(upload.data, quoted(upload.name)))
