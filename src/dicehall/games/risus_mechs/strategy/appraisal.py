"""A battle as a review weighs it: solved between two 'Mechs, and sampled between more."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from math import prod
from random import Random
from typing import Any

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Question
from dicehall.engine.odds.appraisal import DRAWN, SCORES, Trial, battle_work
from dicehall.engine.odds.chain import Solver
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.odds.simulation import fight_random
from dicehall.engine.play.rules import Result, Rules
from dicehall.games.risus_mechs.orders.questions import ORDERS, act_of
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST, SHOOT
from dicehall.games.risus_mechs.state import Act, Battle, Order, Phase, Unit
from dicehall.games.risus_mechs.strategy import best_play, matchup, tactics
from dicehall.kit.risus.appraisal import PumpAppraisal

_PLAYOUTS = 6
_MOST_SOLVED, _MOST_POSITIONS = 4, 1500
"""With so few 'Mechs in all, the plain way to fight is solved, which takes out most of the noise."""

_SOLVED_WORK = 200
_TURN_WORK = 15  # for each 'Mech
_MOST_DUELS = 3
_WEIGHED = (Act.FIRE, Act.STRIKE, Act.TEAM_UP)


class BattleAppraisal(PumpAppraisal[Battle]):
    caveat = "Only winning counts: getting a 'Mech away scores as the loss that it is."

    def __init__(self, rules: Rules[Battle], battle: Battle) -> None:
        super().__init__(rules)
        self._duels: list[best_play.Duel] = []
        self._shootout = matchup.Shootout(tactics.lances(battle.rules), (battle.rules.hit_cost,) * 2)
        self._solver = Solver(self._shootout)
        if len(battle.units) > 2:
            self.work = battle_work(len(battle.units))

    def decided(self, state: Battle) -> float | None:
        if state.phase is Phase.FIGHT:
            return None
        return DRAWN if state.victor is None else 1.0 - state.victor

    def essence(self, shown: Battle) -> Hashable:
        return shown.terrain, tuple(replace(unit, tested=()) for unit in shown.units if unit.in_action)

    def side_names(self, state: Battle) -> tuple[str, str]:
        return state.sides

    def usual(self, shown: Battle, question: Question[Any], random: Random) -> Answer:
        """The default, unless that is to leave."""
        ids = [option.id for option in question.options]
        if question.kind == ORDERS and Act.COME_BACK in ids:
            return Answer(Act.COME_BACK.value)
        if question.kind == ORDERS and question.default_option == Act.RUN:
            return Answer(Act.HOLD.value)
        return question.default_answer()

    def candidates(self, shown: Battle, question: Question[Any]) -> Iterator[Answer]:
        if question.kind != ORDERS:
            yield from (Answer(option.id) for option in question.options)
            return
        unit, acts = shown.unit(question.unit), {o.id: act_of(o.id)[0] for o in question.options}
        strikes = bool(unit.melee) and unit.mech.can_melee
        attacks = {id_: Values() for id_, act in acts.items() if act in _WEIGHED}
        if len(shown.in_action(0) + shown.in_action(1)) == 2 or not unit.melee:
            unwanted = Act.FIRE if strikes else Act.STRIKE
            attacks = {id_: values for id_, values in attacks.items() if acts[id_] is not unwanted}
        leap = Values({"pump-jump": unit.mech.dice(JUMP)})
        attacks |= {id_: leap for id_, act in acts.items() if act is Act.JUMP_IN}
        for guard in range(unit.mech.dice(RESIST) if unit.in_range else 0):
            for pump in range(unit.mech.dice(SHOOT) + 1):
                pumps = {"pump": pump, "pump-resist": guard}
                yield from (Answer(id_, Values(values | pumps)) for id_, values in attacks.items())
            if not unit.mech.dice(SHOOT):
                yield Answer(Act.HOLD.value, Values({"pump-resist": guard}))
            yield from (
                Answer(id_, Values(pump=guard)) for id_, act in acts.items() if act is Act.OUTMANOEUVRE
            )
        yield from (Answer(id_) for id_, act in acts.items() if act is Act.JUMP_AWAY)

    def solvable(self, state: Battle) -> bool:
        """Spent Jump calls for a new solution only at a distance: it matters little at close quarters."""
        if not (units := _pair(state)):
            return False
        close = bool(units[0].melee)
        known = any(duel.covers(state, units, close) for duel in self._duels)
        if not known and len(self._duels) < _MOST_DUELS and best_play.is_small(*units):
            self._duels.insert(0, best_play.Duel(state, *units))
            return True
        return known

    def solved(self, state: Battle, left: int) -> float | None:
        units = _pair(state)
        if not units or not (duel := self._duel(state, units)):
            return None
        # A 'Mech out of range comes back, and nobody fires in that turn.
        return duel.score(*units, left - (not all(unit.in_range for unit in units)))

    def solved_after(self, shown: Battle, orders: Sequence[Any], left: int) -> float | None:
        units = _pair(shown)
        given = {order.unit: order for order in orders if isinstance(order, Order)}
        if not units or len(given) != 2 or not all(unit.in_range for unit in units):
            return None
        duel = self._duel(shown, units)
        return duel.score_after(units, (given[units[0].id], given[units[1].id]), left) if duel else None

    def _duel(self, state: Battle, units: tuple[Unit, Unit]) -> best_play.Duel | None:
        return next((duel for duel in self._duels if duel.covers(state, units, any_jump=True)), None)

    def sampled(self, state: Battle, left: int, seed: int, size: int) -> Trial | None:
        """With everyone firing at the weakest enemy, and nobody pumping."""
        first, second = (tuple(tactics.fighter(state, u) for u in state.in_action(side)) for side in (0, 1))
        if not all(any(fighter.shoot for fighter in force) for force in (first, second)) and any(
            unit.mech.can_improvise for unit in state.units
        ):
            return None
        if len(first + second) <= _MOST_SOLVED and prod(f.resist for f in first + second) <= _MOST_POSITIONS:
            endings = self._solver.endings(matchup.Situation(first, second))
            return Trial(
                sum(SCORES.get(end, DRAWN) * chance for end, chance in endings.items()), _SOLVED_WORK
            )
        score, work, count = 0.0, 0, size * _PLAYOUTS
        for number in range(count):
            table = SamplingTable(fight_random(seed, number))
            position: matchup.Situation | Result = matchup.Situation(first, second)
            for _ in range(left):
                if isinstance(position, Result):
                    break
                fighters = position.first + position.second
                work += _TURN_WORK * len(fighters)
                position = self._shootout(table, position) if any(f.shoot for f in fighters) else Result.DRAW
            score += SCORES[position] if isinstance(position, Result) else DRAWN
        return Trial(score / count, work)


def _pair(battle: Battle) -> tuple[Unit, Unit] | None:
    """The two that are left, unless a referee has given them what the solution leaves out."""
    first, second = battle.in_action(0), battle.in_action(1)
    if len(first) != 1 or len(second) != 1 or any(unit.mech.can_improvise for unit in first + second):
        return None
    return first[0], second[0]
