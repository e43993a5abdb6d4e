"""A career's story, and sharing it."""

from fastapi import APIRouter, Request

from dicehall.hall.campaigns.careers import must_be_career
from dicehall.hall.sharing import career_links
from dicehall.web.api.access import Calling
from dicehall.web.api.shapes import Shown
from dicehall.web.api.shapes.careers import CareerStory

router = APIRouter(prefix="/seat/career")


class CareerSharing(Shown):
    link: str
    """The story, which anybody may open."""
    picture: str


@router.get("", response_model=CareerStory)
def get_career(caller: Calling) -> object:
    """A career's story so far, and the missions on offer. For any other match it is a 404."""
    return must_be_career(caller.chair()).story


@router.put("/share")
def share_career(caller: Calling, request: Request) -> CareerSharing:
    """Give the story a link that anybody may open, or get the one that it has."""
    origin = caller.site.address or f"{request.url.scheme}://{request.url.netloc}"
    link = career_links.career_link(origin, career_links.share(caller.site.hall, caller.chair()))
    return CareerSharing(link=link, picture=f"{link}/picture.png")


@router.delete("/share", status_code=204)
def take_career_link_back(caller: Calling) -> None:
    """Make that link useless."""
    career_links.take_back(caller.site.hall, caller.chair())
