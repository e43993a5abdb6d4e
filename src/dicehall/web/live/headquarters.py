"""A career's table between fights, which takes the place of the plain list of orders."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from dicehall.engine.forms.prompts import Option, Prompt
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.chair import Snapshot
from dicehall.kit.actions import option_id
from dicehall.kit.campaign.rules import STAND_BY
from dicehall.kit.career import Offer, mission_id
from dicehall.kit.career.risks import risk_words
from dicehall.web.render.templating import part


@dataclass(frozen=True)
class Mission:
    """An offer, with this seat's ways to `take` it and to `settle` it at once, if it has them."""

    offer: Offer
    odds: str
    take: Option | None
    settle: Option | None


def headquarters(table: Snapshot, career: CareerRecord, url: str, waiting: Markup) -> Markup | None:
    """Nothing, unless a mission is to be chosen and the seat is asked nothing else."""
    prompt = table.prompts[0] if table.prompts else None
    missions = [_mission(offer, prompt) for offer in career.story.offers]
    placed = {STAND_BY.id, *(one.id for each in missions for one in (each.take, each.settle) if one)}
    options = prompt.options if prompt else ()
    at_the_menu = len(table.prompts) == 1 and any(option.id in placed for option in options)
    if not missions or (prompt and not at_the_menu):
        return None
    # The default comes first and in no fold, as at any table.
    default = prompt.default if prompt and prompt.awaited else ""
    missions.sort(key=lambda each: mission_id(each.offer) != default)
    purchases = {option.id: option for option in options if option.id not in placed}
    first = replace(purchases.pop(default), menu=()) if default in purchases else None
    rest = list(purchases.values())
    return part("careers", "headquarters", table, career, url, waiting, prompt, missions, first, rest)


def _mission(offer: Offer, prompt: Prompt | None) -> Mission:
    ids = mission_id(offer), option_id("settle", offer.id)
    take, settle = (prompt.option(id_) if prompt else None for id_ in ids)
    return Mission(offer, risk_words(offer.risk) if offer.risk else "", take, settle)
