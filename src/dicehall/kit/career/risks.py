"""A mission's risk, from the odds of the very fight that it would start."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from dicehall.caches import remembered
from dicehall.engine.forms.fields import fill
from dicehall.engine.odds.chain import Solver
from dicehall.engine.odds.exact import TooLarge
from dicehall.engine.odds.reports import percent
from dicehall.engine.odds.simulation import ChainSimulator
from dicehall.engine.play.rules import Result
from dicehall.kit.career.state import Risk

if TYPE_CHECKING:
    from dicehall.kit.game import Game

FORMALITY = 0.85
"""From this chance of winning, a mission may be settled in one tap. Any other takes a tick as well."""

_SAMPLES, _COMPILED_SAMPLES = 100, 400
_MOST_POSITIONS = 400


@remembered(8)
def fight_risk(game: "Game[Any]", fight: object) -> Risk:
    """Solved if that is quick, and otherwise sampled, always with the same dice."""
    assumptions = fill(game.assumptions, {})
    chain = game.chain(fight, assumptions)
    assert chain, "a mission is a fight between two sides"
    if chain.solvable:
        with suppress(TooLarge):
            endings = Solver(chain.step, _MOST_POSITIONS).endings(chain.start)
            return Risk(endings.get(Result.WIN, 0), endings.get(Result.LOSS, 0))
    simulator = game.simulator(fight, assumptions) or ChainSimulator(chain, game.turn_limit or 0)
    tally = simulator.play(0, range(_COMPILED_SAMPLES if simulator.compiled else _SAMPLES))
    return Risk(tally.wins / tally.battles, tally.losses / tally.battles, tally.battles)


def _rounded(risk: Risk, chance: float) -> float:
    """A sample is rounded to the 5 points that it is good for."""
    return min(max(round(chance * 20), 1), 19) / 20 if risk.samples else chance


def is_formality(risk: Risk) -> bool:
    """It goes by the figure that the player is shown."""
    return round(_rounded(risk, risk.win), 2) >= FORMALITY


def risk_words(risk: Risk) -> str:
    """`About 60% to win, 30% to lose`."""

    def shown(chance: float) -> str:
        return percent(_rounded(risk, chance))

    cost = "" if risk.casualty is None else f"; {shown(risk.casualty)} that one of yours goes down"
    return f"{'About ' * bool(risk.samples)}{shown(risk.win)} to win, {shown(risk.loss)} to lose{cost}"
