"""Careers to test with. The mercenaries' are the quickest to play."""

from dicehall.api import PERSON, REFEREE
from dicehall.engine.play.seats import PLAYERS
from dicehall.hall.campaigns.autoplay import autoplay

GAME = "risus-mechs"


def begun(hall, name="Ironsides", **options):
    return hall.start_campaign(GAME, name, seed=3, career=True, **options).id


def finished(hall, name="Ironsides", **options):
    career = begun(hall, name, **options)
    list(autoplay(hall, career, 100, "plain"))
    return career


def cut_short(hall, name="Ironsides", **options):
    career = begun(hall, name, referee=PERSON, **options)
    hall.chair(career, REFEREE).use_tool("end", {"reason": "It is late."})
    return career


def first_mission(hall, career):
    """The players' prompt, and the id of its first mission."""
    (prompt,) = hall.chair(career, PLAYERS).snapshot().prompts
    return prompt, next(option.id for option in prompt.options if option.id.startswith("mission:"))
