"""Play a battle out in the kernel, with each side keeping to the plans that do best against the other's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from dicehall.engine.odds.appraisal import DRAWN, SCORES, Trial
from dicehall.engine.odds.matrix_games import equilibrium
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.odds.simulation import fight_random
from dicehall.games.tnt_mecha.numbers import MAX_SHOCK
from dicehall.games.tnt_mecha.orders.fire import in_reach
from dicehall.games.tnt_mecha.rules import ending, turn
from dicehall.games.tnt_mecha.state import MAX_SKILL, Battle, Fire, Move
from dicehall.games.tnt_mecha.strategy import battle_plan
from dicehall.games.tnt_mecha.strategy.battle_plan import Goal, Plans
from dicehall.games.tnt_mecha.strategy.kernel import compiled, records
from dicehall.games.tnt_mecha.strategy.kernel.lookahead import GOALS

_PLANNING_SEED = 1 << 40
_PLANNING_ROUNDS = 4
_FEWEST_TO_PLAN = 24
_MOST_DICE = 1000
_SAMPLE = 60
"""The work of the battles in one sample, for each unit."""

_TURN_WORK, _CALL_WORK, _MOVE_WORK, _FIRE_WORK = 0.035, 25, 20, 300


def covers(battle: Battle) -> bool:
    """The kernel checks no bounds, and a state from a file may hold any number."""
    return records.covers(battle) and all(
        unit.side in (0, 1)
        and 0 <= unit.shock <= MAX_SHOCK
        and 0 <= unit.gunnery <= MAX_SKILL
        and all(0 <= dice <= _MOST_DICE for dice in (unit.melee_dice, *(w.dice for w in unit.weapons)))
        for unit in battle.units
    )


class Playouts:
    """From the start of a turn or, if `firing`, from its fire phase. Choosing plans takes about `work`."""

    def __init__(self, battle: Battle, left: int, firing: bool, work: float) -> None:
        self._battle, self._left, self._firing = battle, left, firing
        fielded = len(records.in_play(battle))
        self._turn_work = _TURN_WORK * fielded * (1 + fielded / 8)
        self._plans: list[tuple[Plans, float]] = [({}, 1.0)]
        each = self._play(battle, left, firing, {}, _PLANNING_SEED, range(8)).work / 8
        self._battles = max(2, int(_SAMPLE * fielded / each))
        self._plans = self._best_plans(work / each)

    def _best_plans(self, battles: float) -> list[tuple[Plans, float]]:
        menus = [_plans_for(self._battle, side) for side in (0, 1)]
        if (most := int(battles / _FEWEST_TO_PLAN / 4)) < 2:
            return self._plans
        ours, theirs = (menu[:most] for menu in menus)
        numbers = range(int(battles / 2 / (len(ours) + len(theirs))))

        @cache
        def cell(row: int, column: int) -> float:
            self._plans = [({**ours[row], **theirs[column]}, 1.0)]
            return self._play(self._battle, self._left, self._firing, {}, _PLANNING_SEED, numbers).score

        first, second = equilibrium(len(ours), len(theirs), cell, _PLANNING_ROUNDS).mixes
        return [({**ours[a], **theirs[b]}, p * q) for a, p in first.items() for b, q in second.items()]

    def from_here(self, seed: int, size: int) -> Trial:
        return self._play(self._battle, self._left, False, {}, seed, range(size * self._battles))

    def after_moves(self, moves: Sequence[Move], seed: int, size: int) -> Trial:
        """The kernel takes no orders to move, so that phase is rolled by the rules."""
        battle, mechs = self._battle, self._battle.mechs()
        orders = {mech.id: move for mech, move in zip(mechs, moves, strict=True)}
        table = SamplingTable(fight_random(seed, 0))
        ends = [turn.move(table, battle, orders) for _ in range(size)]
        return self._play_each(ends, self._left, True, seed, _MOVE_WORK * len(mechs))

    def after_fire(self, fires: Sequence[Fire], seed: int, size: int) -> Trial:
        battle = self._battle
        mechs = [mech for mech in battle.mechs() if in_reach(battle, mech)]
        orders = {mech.id: fire for mech, fire in zip(mechs, fires, strict=True)}
        if all(len(fire.targets) < 2 for fire in fires):
            return self._play(battle, self._left, True, orders, seed, range(size * self._battles))
        # The kernel cannot split a 'Mech's fire, so the rules roll that phase.
        ends = [turn.fire(SamplingTable(fight_random(seed, n)), battle, orders) for n in range(size)]
        return self._play_each(ends, self._left - 1, False, seed, _FIRE_WORK * len(mechs))

    def _play_each(self, ends: Sequence[Battle], left: int, firing: bool, seed: int, rolling: float) -> Trial:
        score, work, played = 0.0, rolling * len(ends), 0
        for end, count in Counter(ends).items():
            numbers = range(played, played := played + count * self._battles)
            if (result := ending.result(end)) or not left:
                trial = Trial(SCORES[result] if result else DRAWN, 0)
            else:
                trial = self._play(end, left, firing, {}, seed, numbers)
            score, work = score + count * trial.score, work + trial.work
        return Trial(score / len(ends), work)

    def _play(
        self, battle: Battle, left: int, firing: bool, fires: Mapping[str, Fire], seed: int, numbers: range
    ) -> Trial:
        fielded = records.in_play(battle)
        places = {unit.id: place for place, unit in enumerate(fielded)}
        units = records.drawn_up(fielded, battle.house_rules)
        units["tactic"] = units["other_tactic"] = compiled.STEADY
        for id_, fire in fires.items():
            mech, row = battle.unit(id_), units[places[id_]]
            row["first_target"] = 0
            for target in map(battle.unit, fire.targets):
                aimed = records.mask(mech, turn.weapons_on(mech, fire, target))
                row["first_target"] = places[target.id]
                row["first_volley"] = 1 << compiled.FISTS if fire.melee else aimed
        score = work = 0.0
        for plans, share in self._plans:
            for id_, plan in plans.items():
                if id_ in places:
                    row = units[places[id_]]
                    row["goal"] = GOALS[plan.goal] if isinstance(plan.goal, Goal) else plan.goal
                    row["quarry"] = places.get(plan.quarry, compiled.NOBODY)
            part = numbers[: max(1, round(share * len(numbers)))]
            totals = records.fight(units, seed, part, left, fire_first=firing)
            score += share * (totals[compiled.WINS] + DRAWN * totals[compiled.DRAWS]) / len(part)
            work += (totals[compiled.TURNS] + 3 * len(part)) * self._turn_work
        return Trial(score, work + _CALL_WORK * len(fielded))


def _plans_for(battle: Battle, side: int) -> list[Plans]:
    """To leave the field is to lose."""
    every = battle_plan.side_plans(battle, side)
    steady = {mech.id: battle_plan.Plan() for mech in battle.mechs(side)}
    return [
        steady,
        *(p for p in every if p != steady and all(one.goal is not Goal.AWAY for one in p.values())),
    ]
