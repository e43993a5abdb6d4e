"""Undoing a deletion. Each list of things shows its own recent ones."""

from fastapi import APIRouter, Response

from dicehall.hall.storage.deleted import Sort
from dicehall.web.request.browser import FromBrowser
from dicehall.web.request.forms import Posted
from dicehall.web.security.keeping import bring_back

router = APIRouter()

_LISTS = {
    Sort.CHARACTER: "/characters",
    Sort.DESIGN: "/library",
    Sort.GAME: "/",
    Sort.CAMPAIGN: "/campaigns",
    Sort.VARIANT: "/variants",
    Sort.ADVENTURE: "/adventures",
}


@router.post("/undelete")
def undelete(browser: FromBrowser, form: Posted) -> Response:
    return browser.go(_LISTS[bring_back(browser, form.text("id")).sort])
