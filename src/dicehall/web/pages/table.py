"""The table itself: its page, and what a seat does there."""

import json
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from dicehall.engine.forms.prompts import Option, Prompt
from dicehall.engine.play.seats import PlayerKind
from dicehall.errors import BadInput, NotAllowed
from dicehall.hall.chair import Chair
from dicehall.hall.posts.drafts import MAX_POST
from dicehall.hall.posts.service import CarriedAnswer
from dicehall.hall.records.log_windows import whole_turns
from dicehall.web.live import regions, screens
from dicehall.web.live.feeds import LOG_WINDOW
from dicehall.web.live.story import story_first
from dicehall.web.pages.campaigns import choosing_url, launched
from dicehall.web.pages.live import AtBookmark
from dicehall.web.pages.story.posts import write
from dicehall.web.render.templating import part
from dicehall.web.request.forms import Form, Posted, posted
from dicehall.web.request.seat import SEAT_PATH, BrowserAtSeat, FromSeat, FromSeatWithSecrets
from dicehall.web.setup.rematches import rematch
from dicehall.web.setup.starting import room_for

router = APIRouter(prefix=SEAT_PATH)


@router.post("/answer")
async def answer(request: Request) -> Response:
    """With `rest`, the defaults of this prompt and all others that await the seat. With `text`, a post.

    With `alike`, the seat's other units that can be given the same order get it too.
    It is most of a busy server's requests, so it is tried first and spared the cost of dependencies.
    """
    browser, form = BrowserAtSeat(request, **request.path_params), await posted(request)
    return await browser.site.broadcaster.changing(lambda: _answer(browser, form))


def _answer(browser: BrowserAtSeat, form: Form) -> Response:
    hall, prompt_id, option_id = browser.site.hall, form.text("prompt"), form.text("option")
    with hall.database.moment():
        chair, was_playing = browser.chair, hall.summary(browser.match_id).playing
        prompt = chair.prompt(prompt_id)
    if form.text("rest"):
        chair.take_defaults(prompt_id)
    else:
        option = prompt and prompt.option(option_id or prompt.default)
        values = form.values(option.fields) if option else {}
        if form.text("text"):
            write(browser, form, CarriedAnswer(prompt_id, option_id, values))
        else:
            others = _able_to_follow(chair, prompt_id, option) if option and form.text("alike") else []
            chair.answer(prompt_id, option_id, values)
            for other in others:
                chair.answer(other.id, option_id)
    playing = hall.summary(browser.match_id).playing
    return browser.go(launched(browser, playing)) if playing and playing != was_playing else browser.done()


def _able_to_follow(chair: Chair, prompt_id: str, order: Option) -> list[Prompt]:
    """The other awaited prompts with this order at this target, unless it has a warning to be read."""
    return [
        prompt
        for prompt in chair.snapshot().prompts
        if prompt.awaited and prompt.sealed and prompt.id != prompt_id and (same := prompt.option(order.id))
        if order.target and same.target == order.target and not same.warning
    ]


@router.get("")
def table(browser: FromSeatWithSecrets, at: AtBookmark) -> Response:
    drawn = screens.whole(browser, at)
    assert drawn
    opening = json.dumps({"at": drawn.story.at, "unread": drawn.story.unread}, default=vars)
    as_story = story_first(browser.snapshot.summary)
    return browser.show("table/table.html", drawn=drawn, opening=opening, as_story=as_story, limit=MAX_POST)


@router.get("/view")
def view(browser: FromSeatWithSecrets, at: AtBookmark) -> Response:
    """All that the page would have, for one that turns to another thread or post."""
    return Response(screens.as_json(screens.whole(browser, at)), media_type="application/json")


@router.get("/log")
def earlier_turns(browser: FromSeatWithSecrets, before: int) -> Response:
    events = whole_turns(browser.chair, before, LOG_WINDOW)
    return HTMLResponse(regions.log(browser.chair, browser.snapshot, events, len(events) >= LOG_WINDOW))


@router.get("/story")
def earlier_posts(browser: FromSeatWithSecrets, at: AtBookmark, before: str) -> Response:
    story, table = screens.story(browser, at), browser.snapshot
    feed = story.feed(browser.chair, table)
    if feed is None:
        raise BadInput("This table's story is in its log.")
    return HTMLResponse(story.drawn(table, feed.before(before), True))


@router.get("/options")
def options(browser: FromSeatWithSecrets, prompt: str) -> Response:
    """All of one prompt's forms. There are none once it has gone, and the stream then tells of that."""
    table = browser.snapshot
    asked = next((one for one in table.prompts if one.id == prompt), None)
    return HTMLResponse(part("orders", "choices", table, asked, browser.url) if asked else "")


@router.get("/menu")
def menu(browser: FromSeat) -> Response:
    return browser.show("table/menu.html", choosing=choosing_url(browser))


@router.post("/me")
def describe_player(browser: FromSeat, form: Posted) -> Response:
    """Take the seat as a person or, with `bot`, hand it to one."""
    place = browser.snapshot.place
    if place is None:
        raise NotAllowed("Spectators have no seat to fill.")
    player = replace(
        place.player,
        kind=PlayerKind.BOT if form.text("bot") else PlayerKind.PERSON,
        name=form.text("name", place.player.name),
        real_dice=not form.text("bot") and form.text("real", "yes" * place.player.real_dice) == "yes",
    )
    with room_for(browser, browser.chair, player):
        browser.chair.sit(player)
    return browser.done()


@router.post("/again")
def play_again(browser: FromSeat, form: Posted) -> Response:
    return browser.go(browser.once(form, lambda: rematch(browser, form.text("level"))))


@router.post("/forget")
def forget(browser: FromSeat) -> Response:
    browser.held_seats.forget(browser.chair.match_id, browser.held)
    return browser.go("/")
