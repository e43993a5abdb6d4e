"""Put the API together, with its OpenAPI description."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute

from dicehall.web.api import (
    adventures,
    binder,
    book,
    calls,
    careers,
    catalogue,
    characters,
    deleted,
    finished,
    library,
    matches,
    odds,
    people,
    pictures,
    posts,
    referee,
    seat,
    variants,
)
from dicehall.web.api.shapes import Refusal
from dicehall.web.request.failures import handle_failures
from dicehall.web.site import Site

PATH = "/api/v1"

_ABOUT = """Play at this server's tables from a client or bot of your own.

Start a match to get a token for each seat, and send it as `Authorization: Bearer TOKEN`. Within this
version keys, routes and the values of enums are only ever added, so ignore those that you do not know."""

_REFUSALS = {
    400: "The request breaks a rule or a limit.",
    401: "It needs a token, or the token is revoked or unknown.",
    403: "This token may not do that.",
    404: "A name or id matches nothing.",
    409: "The prompt was already answered, or the match has moved on. Nothing was done.",
    413: "The body is too large.",
    429: "A rate is used up, or the server is busy. Try again after `Retry-After` seconds.",
    503: "The database cannot be used just now. Nothing was changed.",
}


def create_api(site: Site) -> FastAPI:
    """An application to mount at `PATH`."""
    api = FastAPI(
        title="Dicehall",
        version="1",
        description=_ABOUT,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=_operation_id,
        responses={status: {"model": Refusal, "description": why} for status, why in _REFUSALS.items()},
    )
    api.state.site = site
    handle_failures(api)
    # Routes are tried in order, and a seat's take most requests.
    at_table = (seat, posts, pictures, binder, book, finished, careers)
    kept = (characters, variants, adventures, library, deleted)
    for part in (*at_table, catalogue, matches, referee, people, calls, *kept, odds):
        api.include_router(part.router, tags=[part.__name__.rpartition(".")[2]])
    describe = api.openapi
    api.openapi = cache(lambda: _as_served(describe()))  # type: ignore[method-assign]
    return api


def _operation_id(route: APIRoute) -> str:
    return route.name


def _as_served(description: dict[str, Any]) -> dict[str, Any]:
    """Put right what FastAPI assumes: a 422 of its own, refusals in a route's media type, a token always."""
    for path, operations in description["paths"].items():
        for operation in operations.values():
            answers = operation["responses"]
            answers.pop("422", None)
            for status in map(str, _REFUSALS):
                (refusal,) = answers[status]["content"].values()
                answers[status]["content"] = {"application/json": refusal}
            if "security" in operation and path.split("/")[1] not in ("seat", "referee", "me", "group"):
                operation["security"].append({})
    for unused in ("HTTPValidationError", "ValidationError"):
        description["components"]["schemas"].pop(unused, None)
    return description
