"""A battle as a review weighs it. It is always sampled: in the kernel, or else by the readable rules."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from dicehall.caches import last_answer
from dicehall.engine.forms.prompts import Answer, Question
from dicehall.engine.odds.appraisal import BATTLE_WORK, DRAWN, SCORES, Appraisal, Trial
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.odds.simulation import fight_random
from dicehall.engine.play.rules import Result, Rules
from dicehall.games.tnt_mecha.display.wording import fire_words, move_words, sentence
from dicehall.games.tnt_mecha.orders.fire import fire_answer
from dicehall.games.tnt_mecha.orders.move import MOVE, move_answer
from dicehall.games.tnt_mecha.orders.standing import MoveChoice, without_standing
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import HOLD, STAND, Battle, Fire, Gait, Move
from dicehall.games.tnt_mecha.strategy import battle_plan, kernel, tactics
from dicehall.games.tnt_mecha.strategy.matchup import Matchup

if TYPE_CHECKING:
    from dicehall.games.tnt_mecha.strategy.kernel.playouts import Playouts

_KERNEL_DUEL_WORK = 30_000
_FULLY_PLANNED = 24  # positions; plans for later ones are chosen with less work
_TURN_WORK = 80  # for each 'Mech, by the readable rules
_STEADY = Matchup(tactics.TACTICS["steady"], tactics.TACTICS["steady"])


class BattleAppraisal(Appraisal[Battle]):
    shows_all = True

    def __init__(self, rules: Rules[Battle], battle: Battle) -> None:
        super().__init__(rules)
        self.caveat = "A standing order is judged afresh in each turn that it is kept."
        self._essence = last_answer(_essence)
        self._playouts: dict[Hashable, Playouts | None] = {}
        if len(battle.mechs()) > 2:
            self.work = BATTLE_WORK / 4
        elif kernel.usable():
            self.work = _KERNEL_DUEL_WORK
        if not kernel.usable():
            self.caveat += " Without Numba, far fewer battles are played out here."

    def essence(self, shown: Battle) -> Battle:
        return self._essence(shown)

    def side_names(self, state: Battle) -> tuple[str, str]:
        return state.side_names

    def usual(self, shown: Battle, question: Question[Any], random: Random) -> Answer:
        mech = shown.unit(question.unit)
        if question.kind == MOVE:
            return move_answer(shown, mech, tactics.steady_move(shown, mech))
        return fire_answer(shown, mech, tactics.steady_fire(shown, mech))

    def candidates(self, shown: Battle, question: Question[Any]) -> Iterator[Answer]:
        mech = shown.unit(question.unit)
        foes = tactics.by_nearness(shown, mech)
        if question.kind == MOVE:
            goals = [*foes, *filter(None, [shown.post(mech.side)])]
            moves = [*(Move(Gait.ADVANCE, goal.id) for goal in goals), Move(Gait.RETREAT, foes[0].id)]
            return (move_answer(shown, mech, move) for move in (STAND, *moves))
        volleys = [volley for foe in foes for volley in battle_plan.volleys_at(mech, foe)]
        for foe in foes[:1]:
            ready = mech.ready(mech.band(foe))
            racks = [weapon for weapon in ready if weapon.is_rack]
            volleys += (tactics.aimed([w for w in ready if w is not rack], foe) for rack in racks)
            volleys += [Fire(melee=foe.id)] * bool(mech.melee_dice_at(mech.band(foe)))
        return (fire_answer(shown, mech, volley) for volley in (*volleys, HOLD))

    def words(self, shown: Battle, question: Question[Any], answer: Answer) -> str:
        mech, choice = shown.unit(question.unit), question.read(answer)
        if isinstance(choice, MoveChoice):
            return sentence(move_words(shown, mech, choice.move))
        if not choice.fire.targets and turn.can_reload(shown, mech):
            return "Hold fire and reload"
        return sentence(fire_words(shown, mech, choice.fire))

    def sampled(self, state: Battle, left: int, seed: int, size: int) -> Trial:
        if compiled := self._compiled(state, left, firing=False):
            return compiled.from_here(seed, size)
        score, work = 0.0, 0
        for number in range(size):
            table = SamplingTable(fight_random(seed, number))
            position: Battle | Result = without_standing(state)
            for _ in range(left):
                if isinstance(position, Result):
                    break
                work += _TURN_WORK * len(position.mechs())
                position = _STEADY(table, position)
            score += SCORES[position] if isinstance(position, Result) else DRAWN
        return Trial(score / size, work)

    def sampled_after(
        self, shown: Battle, orders: Sequence[Any], left: int, seed: int, size: int
    ) -> Trial | None:
        moving = isinstance(orders[0], MoveChoice)
        if not (compiled := self._compiled(shown, left, firing=not moving)):
            return None
        if moving:
            return compiled.after_moves([choice.move for choice in orders], seed, size)
        return compiled.after_fire([choice.fire for choice in orders], seed, size)

    def _compiled(self, battle: Battle, left: int, firing: bool) -> "Playouts | None":
        if not kernel.usable():
            return None
        from dicehall.games.tnt_mecha.strategy.kernel import playouts

        if (key := (self._essence(battle), left, firing)) not in self._playouts:
            work = self.work / 4 * min(1, _FULLY_PLANNED / (len(self._playouts) + 1))
            self._playouts[key] = playouts.Playouts(*key, work) if playouts.covers(battle) else None
        return self._playouts[key]


def _essence(shown: Battle) -> Battle:
    """Without standing orders, wherever on the line it is."""
    low = min((unit.place for unit in shown.units if unit.fighting), default=0)
    moved = (replace(unit, place=unit.place - low if unit.fighting else 0) for unit in shown.units)
    return without_standing(shown.with_units(*moved))
