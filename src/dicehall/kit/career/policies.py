"""Ways to choose between missions, and whole careers played by them with nothing stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from random import Random
from typing import Any

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds.bot_play import SampledBots
from dicehall.engine.play.bots import Bot, DefaultBot, RandomBot
from dicehall.kit.career.books import progress
from dicehall.kit.career.rules import Career, mission_id
from dicehall.kit.career.state import Offer

_MOST_TURNS = 2000


@dataclass(frozen=True)
class _Sensible(Bot[Any]):
    career: Career[Any, Any]

    def decide(self, sight: Any, prompt: Prompt, random: Random) -> Answer | None:
        return self.career.sensible(sight, prompt)


@dataclass(frozen=True)
class _Always(Bot[Any]):
    """Takes the fight that scores most, and otherwise does as `between` does."""

    score: Callable[[Offer], float]
    between: Bot[Any]

    def decide(self, sight: Any, prompt: Prompt, random: Random) -> Answer | None:
        usual = self.between.decide(sight, prompt, random) or Answer(prompt.default)
        offers = progress(sight).offers
        fights = [offer for offer in offers if offer.risk]
        if not fights or usual.option not in map(mission_id, offers):
            return usual
        return Answer(mission_id(max(fights, key=self.score)))


def _safety(offer: Offer) -> float:
    return offer.risk.win - offer.risk.loss if offer.risk else 0


def policies(career: Career[Any, Any]) -> Mapping[str, Bot[Any]]:
    default, sensible = DefaultBot(), _Sensible(career)
    return {
        "sensible": sensible,
        "defaults": default,
        "random": RandomBot(),
        "safest": _Always(_safety, default),
        "richest": _Always(attrgetter("worth"), default),
        "safest-spending-well": _Always(_safety, sensible),
        "richest-spending-well": _Always(attrgetter("worth"), sensible),
    }


def live_through(career: Career[Any, Any], policy: Bot[Any], house_rules: Values, random: Random) -> Any:
    """The last state of one career, played by the same turns as at a table."""
    state = career.enlist(career.begin("Simulated", house_rules))
    table = SampledBots(career, {career.seats(state)[0].id: policy}, random)
    for _ in range(_MOST_TURNS):
        if career.outcome(state):
            return state
        if out := career.launched(state):
            state = career.receive(state, *career.played_out(out.state, random))
        table.show(state)
        state = career.turn(table, state)
    raise AssertionError(f"A career of {career.id} has not ended after {_MOST_TURNS} turns.")
