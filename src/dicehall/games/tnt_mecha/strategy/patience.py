"""The expert at the table: it lets an enemy come to it, but not for ever.

A bot remembers nothing, so its standing orders keep the time. One 'Mech's order to stand counts the quiet
turns, and when that is about to lapse they all take standing orders to go a band nearer.
"""

from random import Random

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.games.tnt_mecha.orders.move import MOVE, UNTIL, move_answer, move_id
from dicehall.games.tnt_mecha.state import EXTREME, POINT_BLANK, STAND, Battle, Gait, Move, Unit
from dicehall.games.tnt_mecha.strategy import battle_plan
from dicehall.games.tnt_mecha.strategy.bots import TacticBot
from dicehall.games.tnt_mecha.strategy.tactics import nearest


class PatientBot(TacticBot):
    """Plays a tactic that may wait wherever `battle_plan.may_wait` allows."""

    def decide(self, sight: Battle, prompt: Prompt, random: Random) -> Answer | None:
        answer = self._in_a_lull(sight, sight.unit(prompt.unit)) if prompt.kind == MOVE else None
        return answer or super().decide(sight, prompt, random)

    def _in_a_lull(self, battle: Battle, mech: Unit) -> Answer | None:
        mechs = battle.mechs(mech.side)
        if not battle_plan.may_wait(battle, mech.side) or battle_plan.can_hurt_from_here(battle, mechs):
            return None
        if goals := [one.standing.until for one in mechs if one.standing.move not in (None, STAND)]:
            return _advance(battle, mech, min(goals))
        if max(one.standing.waited for one in mechs) + 1 >= battle.house_rules.patience:
            return _advance(battle, mech, battle_plan.front(battle, mech.side) - 1)
        moves = self.tactic.moves(battle, mech.side)
        first = next((one for one in mechs if moves.get(one.id, STAND) == STAND), None)
        keeps_time = mech == first and not any(one.standing.move for one in mechs)
        return Answer(move_id(STAND), Values(keep=True)) if keeps_time else None


def _advance(battle: Battle, mech: Unit, band: int) -> Answer:
    """Those that are there already wait for the rest."""
    foe, band = nearest(battle, mech), min(max(band, POINT_BLANK), EXTREME)
    if mech.band(foe) <= band:
        return move_answer(battle, mech, STAND)
    return Answer(move_id(Move(Gait.ADVANCE, foe.id)), Values({UNTIL: str(band)}))
