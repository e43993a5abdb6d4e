"""Who is at the door of a closed hall, and which addresses are open to them."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum

from starlette.requests import HTTPConnection

from dicehall.errors import NotFound
from dicehall.hall.calls.messages import OPEN_PATH, STOP_PATH
from dicehall.hall.people.links import JOIN_PATH
from dicehall.hall.sharing.links import WATCH_PATH
from dicehall.web.health.presence import PROBE_PATH
from dicehall.web.request.browser import Browser
from dicehall.web.request.failures import API
from dicehall.web.site import Site


class Standing(IntEnum):
    STRANGER = 0
    INVITED = 1
    OWNER = 2


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.DOTALL)


_V1, _BELOW = "/api/v1", "(/.*)?"

FOR_ANYBODY = _any_of(
    "/static/.+", "/icons/[^/]+", r"/manifest\.webmanifest", r"/service-worker\.js", PROBE_PATH
)
"""These are the same whoever asks."""

AT_A_SEAT = _any_of("/t/.+", f"{_V1}/(seat|referee|group){_BELOW}")
"""Each of these checks the seat for itself."""

_FOR_STRANGERS = _any_of(
    "/", JOIN_PATH, f"({OPEN_PATH}|{STOP_PATH})/[^/]+", f"{WATCH_PATH}/.+", f"{_V1}/people/return"
)
_FOR_THE_INVITED = _any_of(
    AT_A_SEAT.pattern,
    f"/(p|handouts|me|rules|games|characters|variants|preview|sheets|library|odds|workshop){_BELOW}",
    f"({_V1})?/adventures{_BELOW}",
    "/playtests/[^/]+",
    "/(campaigns|careers|text|undelete)",
    f"{_V1}/(me|games|characters|variants|deleted|library|odds){_BELOW}",
    rf"{_V1}/(people|builders|rolls|matches/[^/]+|openapi\.json)",
)


def needed_for(path: str) -> Standing:
    """Whatever is not named here is for the owner alone."""
    if _FOR_STRANGERS.fullmatch(path):
        return Standing.STRANGER
    return Standing.INVITED if _FOR_THE_INVITED.fullmatch(path) else Standing.OWNER


def bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def standing_of(request: HTTPConnection) -> Standing:
    """It touches the database."""
    if request.scope["path"].startswith(API):
        return _of_token(request.app.state.site, bearer(request))
    browser = Browser(request)
    if browser.is_owner:
        return Standing.OWNER
    return Standing.INVITED if browser.held_seats.person or browser.held_seats.own() else Standing.STRANGER


def _of_token(site: Site, token: str) -> Standing:
    """A guest's token proves nothing, since anybody can make one up."""
    if site.is_owner_token(token):
        return Standing.OWNER
    people = site.hall.people
    ways: tuple[Callable[[str], object], ...] = (
        site.hall.links.open,
        people.persons.open,
        people.members.invitation,
    )
    for opens in ways:
        with suppress(NotFound):
            opens(token)
            return Standing.INVITED
    return Standing.STRANGER
