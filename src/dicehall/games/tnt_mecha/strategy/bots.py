"""Seats a tactic at the table."""

from random import Random

from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.play.bots import Bot
from dicehall.games.tnt_mecha.orders.fire import FIRE, fire_answer
from dicehall.games.tnt_mecha.orders.move import MOVE, move_answer
from dicehall.games.tnt_mecha.state import HOLD, STAND, Battle
from dicehall.games.tnt_mecha.strategy.tactics import TACTICS, Tactic, aimed
from dicehall.kit.levels import Newcomer


def answer_by(tactic: Tactic, sight: Battle, prompt: Prompt) -> Answer | None:
    """The tactic's order for the prompt's 'Mech, as an answer that is good for this turn only."""
    if prompt.kind not in (MOVE, FIRE):
        return None
    mech = sight.unit(prompt.unit)
    if prompt.kind == MOVE:
        return move_answer(sight, mech, tactic.moves(sight, mech.side).get(mech.id, STAND))
    return fire_answer(sight, mech, tactic.fires(sight, mech.side).get(mech.id, HOLD))


class TacticBot(Bot[Battle]):
    def __init__(self, tactic: Tactic) -> None:
        self.tactic = tactic

    def decide(self, sight: Battle, prompt: Prompt, random: Random) -> Answer | None:
        return answer_by(self.tactic, sight, prompt)


def mistakes(sight: Battle, prompt: Prompt) -> list[Answer]:
    """A beginner charges in, picks any target at any range, and fires only the biggest weapon."""
    mech = sight.unit(prompt.unit)
    if prompt.kind == MOVE:
        return [move_answer(sight, mech, TACTICS["charge"].moves(sight, mech.side)[mech.id])]
    armed = ((foe, mech.ready(mech.band(foe))) for foe in sight.enemies(mech))
    volleys = (aimed([max(ready, key=lambda one: one.dice)], foe) for foe, ready in armed if ready)
    return [fire_answer(sight, mech, volley) for volley in volleys]


NEWCOMER = Newcomer(TacticBot(TACTICS["steady"]), mistakes, (MOVE, FIRE))
