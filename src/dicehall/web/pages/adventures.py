"""The shelf of adventures. Each browser sees only its own realm's, and the built-in ones."""

from fastapi import APIRouter, Response

from dicehall import names
from dicehall.hall.catalogue import game_info
from dicehall.hall.library.adventures import adventure_games
from dicehall.text import quoted
from dicehall.web.request.browser import FromBrowser, download
from dicehall.web.request.forms import Posted
from dicehall.web.request.paging import paged
from dicehall.web.security.keeping import keep_text

router = APIRouter(prefix="/adventures")


@router.get("")
def shelf(browser: FromBrowser) -> Response:
    page = paged(browser.request, browser.hall.adventures.all())
    return browser.page("adventures/shelf.html", page=page, games=list(map(game_info, adventure_games())))


@router.post("")
def upload(browser: FromBrowser, form: Posted) -> Response:
    sent, adventures = form.upload("file"), browser.hall.adventures
    text, replacing = sent.text, bool(form.text("replace"))
    kept = keep_text(browser, text, lambda: adventures.add(text, replacing, quoted(sent.name)))
    return browser.go(f"{router.prefix}/{kept.id}")


@router.get("/of/{game_id}")
def titles(browser: FromBrowser, game_id: str, typed: str = "") -> list[str]:
    return [one.name for one in browser.hall.adventures.all(game_id) if names.holds_words(one.name, typed)]


@router.post("/of/{game_id}")
def begin(browser: FromBrowser, game_id: str, form: Posted) -> Response:
    adventures = browser.hall.adventures
    made = browser.once(form, lambda: keep_text(browser, game_id, lambda: adventures.begin(game_id)).id)
    return browser.go(f"{router.prefix}/{made}")


@router.get("/{adventure_id}/file")
def as_file(browser: FromBrowser, adventure_id: str) -> Response:
    kept = browser.hall.adventures.get(adventure_id)
    return download(kept.text, kept.file_name)


@router.post("/{adventure_id}/copy")
def copy(browser: FromBrowser, adventure_id: str, form: Posted) -> Response:
    adventures = browser.hall.adventures
    kept = adventures.get(adventure_id)
    made = browser.once(form, lambda: keep_text(browser, kept.text, lambda: adventures.copy(kept)).id)
    return browser.go(f"{router.prefix}/{made}")


@router.post("/{adventure_id}/delete")
def delete(browser: FromBrowser, adventure_id: str) -> Response:
    adventures = browser.hall.adventures
    adventures.remove(adventures.get(adventure_id))
    return browser.go(router.prefix)
