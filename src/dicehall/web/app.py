"""Put the web application together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from dicehall.hall.service import Hall
from dicehall.web.api.app import PATH, create_api
from dicehall.web.pages import (
    adventures,
    advice,
    campaigns,
    careers,
    characters,
    deleted,
    editor,
    home,
    lessons,
    library,
    live,
    odds,
    owner,
    playtests,
    practice,
    previews,
    records,
    referee,
    results,
    reviews,
    setup,
    sheets,
    table,
    variants,
    watching,
    workshop,
)
from dicehall.web.pages.people import calls, group, me, sharing
from dicehall.web.pages.story import binder, book, notes, pictures, posts, search, threads
from dicehall.web.render import assets, home_screen
from dicehall.web.request.failures import handle_failures
from dicehall.web.security.guards import Guards
from dicehall.web.security.limits import Limits
from dicehall.web.security.meter import Meter
from dicehall.web.security.network import NetworkAccess
from dicehall.web.site import Site

_PAGES = (
    table.router,  # routes are tried in order, and these take most requests
    advice.router,
    live.router,
    assets.router,
    posts.router,
    threads.router,
    search.router,
    home.router,
    setup.router,
    lessons.router,
    referee.router,
    sharing.router,
    records.router,
    reviews.router,
    practice.router,
    results.router,
    careers.router,
    watching.router,
    book.router,
    campaigns.router,
    group.router,
    me.router,
    characters.router,
    variants.router,
    adventures.router,
    editor.router,
    editor.trying,
    playtests.router,
    deleted.router,
    library.router,
    sheets.router,
    previews.router,
    odds.router,
    workshop.router,
    calls.router,
    home_screen.router,
    pictures.router,
    binder.router,
    notes.router,
    owner.router,
)


def create_app(
    hall: Hall, network: NetworkAccess | None = None, limits: Limits | None = None, address: str | None = None
) -> FastAPI:
    """The web table over this hall, by default for loopback only. `address` is as for `Site`."""
    site = Site(hall, network or NetworkAccess(), limits or Limits(), address)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        chores = asyncio.create_task(site.broadcaster.run())
        with site.workers.running():
            yield
        chores.cancel()

    app = FastAPI(title="Dicehall", lifespan=lifespan, openapi_url=None)
    app.state.site = site
    app.add_middleware(Meter, site=site)
    app.add_middleware(Guards, site=site)  # the last to be added is the first to run
    handle_failures(app)
    app.mount(PATH, create_api(site))
    for router in _PAGES:
        app.include_router(router, include_in_schema=False)
    return app
