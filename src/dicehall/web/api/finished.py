"""After a game: its review, playing on from it, and sharing it."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from dicehall.hall.reviews.service import review_json
from dicehall.hall.sharing import links
from dicehall.web.api.access import Caller, Calling, OnceKey
from dicehall.web.api.matches import access
from dicehall.web.api.shapes import Asked, Shown
from dicehall.web.api.shapes.matches import Access
from dicehall.web.api.shapes.reviews import Review
from dicehall.web.render.results import picture_response, result_at
from dicehall.web.setup.practice import foothold_for, new_practice, own_side
from dicehall.web.workers.reviews import Fight, reviewed

router = APIRouter(prefix="/seat")

_GIVES_PICTURE: dict[int | str, dict[str, Any]] = {
    200: {"content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}
}


class NewPractice(Asked):
    step: int = Field(0, ge=0, le=2**53)
    """The step of the replay to go on from. To give a review's orders again, one less than their `frame`."""
    side: Literal[0, 1] | None = None
    """By default this seat's, or else the first."""
    bot: str = Field("", max_length=200)
    """By default, the one that the fight was against."""


class Sharing(Shown):
    link: str | None
    """The replay, which anybody may open. Null while the game is not shared."""
    picture: str | None


@router.get("/review", response_model=Review)
def get_review(caller: Calling, fight: Fight = None) -> object:
    """A finished game, split into luck and choices. The first asking takes seconds, and it is then kept."""
    return review_json(reviewed(caller, caller.chair().match_id, fight))


@router.post("/practice", status_code=201)
def start_practice(asked: NewPractice, caller: Calling, key: OnceKey = None) -> Access:
    """Play on from a step of a finished fight, as this seat saw it: a new game against a bot."""
    chair = caller.chair()
    side = own_side(chair.snapshot()) if asked.side is None else asked.side

    def start() -> Access:
        made = new_practice(caller, foothold_for(caller, chair, asked.step), side, asked.bot)
        return access(caller.site.hall, made.id)

    return caller.once(key, asked, start)


@router.get("/result.png", response_class=Response, responses=_GIVES_PICTURE)
def get_result_picture(caller: Calling) -> Response:
    """A finished game's result, 1200 by 630."""
    return picture_response(result_at(caller.site, caller.chair().match_id))


@router.get("/share")
def get_sharing(caller: Calling, request: Request) -> Sharing:
    """The game's public link, if it has one."""
    return _sharing(caller, request, links.shared_token(caller.site.hall, caller.chair().match_id))


@router.put("/share")
def share_game(caller: Calling, request: Request) -> Sharing:
    """Give a finished game a link that anybody may open. It shows no talk and no secret."""
    return _sharing(caller, request, links.share(caller.site.hall, caller.chair()))


@router.delete("/share", status_code=204)
def take_link_back(caller: Calling) -> None:
    """Make that link useless."""
    links.take_back(caller.site.hall, caller.chair())


def _sharing(caller: Caller, request: Request, token: str | None) -> Sharing:
    origin = caller.site.address or f"{request.url.scheme}://{request.url.netloc}"
    link = token and links.watch_link(origin, token)
    return Sharing(link=link, picture=link and f"{link}/result.png")
