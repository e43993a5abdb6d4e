"""A combat as a review weighs it: solved between two fighters, and sampled between more."""

from collections.abc import Hashable, Iterator
from random import Random
from typing import Any

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Question
from dicehall.engine.odds.appraisal import BATTLE_WORK, DRAWN, SCORES, Trial, battle_work
from dicehall.engine.odds.chain import Solver
from dicehall.engine.odds.exact import TooLarge
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.odds.simulation import fight_random
from dicehall.engine.play.match import MAX_UNATTENDED_TURNS
from dicehall.engine.play.rules import Result, Rules
from dicehall.games.risus.orders import fight
from dicehall.games.risus.rules import combat, rolls
from dicehall.games.risus.rules.fighter import Band, Fighter
from dicehall.games.risus.rules.lineup import fighter_of, fighters_of
from dicehall.games.risus.state import Phase, Scene
from dicehall.games.risus.strategy import best_play
from dicehall.games.risus.strategy.matchup import Matchup, is_heavy, nameless, play_round, positions
from dicehall.kit.risus.appraisal import PumpAppraisal
from dicehall.kit.sides import last_standing

_PLAYOUTS = 3
_ROUND_WORK = 25  # for each fighter
_MOST_POSITIONS, _MOST_RUNS = 400, 20_000
"""In so small a combat the plain way to fight is solved, which takes out most of the noise."""

_SOLVED_WORK = 400
_MOST_DUELS = 4
_MOVES = ("attack:", "defend:", "volunteer:", fight.NOBODY_VOLUNTEERS, "regroup", "stay-apart")


def appraisal(rules: Rules[Scene], scene: Scene) -> "CombatAppraisal | None":
    """None unless a combat is under way."""
    return CombatAppraisal(rules, scene) if scene.combat and scene.leaders(0) and scene.leaders(1) else None


class CombatAppraisal(PumpAppraisal[Scene]):
    caveat = "Clichés and pumps are weighed only for winning this combat, not for what they leave for later."
    shows_all = True

    def __init__(self, rules: Rules[Scene], scene: Scene) -> None:
        super().__init__(rules)
        self.whole = scene.one_combat
        self.hides = any(one.hidden and one.stance for one in scene.cast)
        self._ids = [[one.id for one in scene.side(side)] for side in (0, 1)]
        self._duels: list[best_play.Duel] = []
        self._solver: Solver[Matchup] | None = Solver(play_round, most_runs=_MOST_RUNS)
        if (fighters := sum(map(len, self._ids))) > 2:
            self.work = min(battle_work(fighters), BATTLE_WORK / 2)

    def decided(self, state: Scene) -> float | None:
        if state.ending and self.whole:
            return SCORES[state.ending.result]
        if state.combat:
            first, second = (bool(state.leaders(side)) for side in (0, 1))
            return None if first and second else SCORES[last_standing(first, second)]
        first, second = (any(id_ in state and not state[id_].out for id_ in ids) for ids in self._ids)
        return DRAWN if first and second else SCORES[last_standing(first, second)]

    def essence(self, shown: Scene) -> Hashable:
        return shown.combat, tuple((one.skills, one.stance) for one in shown.cast if one.stance)

    def side(self, shown: Scene, question: Question[Any]) -> int | None:
        """In a combat's own questions, that of the fighter, whoever plays them."""
        named = [one for one in shown.cast if one.stance and one.id == question.unit]
        sides = {one.place.side for one in named or shown.cast if one.stance and one.seat == question.seat}
        return named[0].place.side if named else sides.pop() if len(sides) == 1 else None

    def side_names(self, state: Scene) -> tuple[str, str]:
        return combat.side_name(state, 0), combat.side_name(state, 1)

    def usual(self, shown: Scene, question: Question[Any], random: Random) -> Answer:
        return question.default_answer()

    def candidates(self, shown: Scene, question: Question[Any]) -> Iterator[Answer]:
        options = [option for option in question.options if option.id.startswith(_MOVES)]
        most = {o.id: next((field.high for field in o.fields if field.name == "pump"), 0) for o in options}
        for pump in range(max(most.values(), default=0) + 1):
            yield from (
                Answer(id_, Values(pump=pump) if pump else Values()) for id_ in most if pump <= most[id_]
            )

    def solvable(self, state: Scene) -> bool:
        return self._duel(state) is not None

    def solved(self, state: Scene, left: int) -> float | None:
        if not (found := self._duel(state)):
            return None
        duel, first, second = found
        weigh = duel.defended if state.fight.phase is Phase.DEFEND else duel.score
        return weigh(first, second, state.fight.attacking, MAX_UNATTENDED_TURNS)

    def _duel(self, state: Scene) -> tuple[best_play.Duel, Fighter, Fighter] | None:
        fighting = sorted((one for one in state.cast if one.fighting), key=lambda one: one.place.side)
        if not state.combat or len(fighting) != 2 or state.fight.phase not in (Phase.ATTACK, Phase.DEFEND):
            return None
        first, second = (fighter_of(one, state.house_rules) for one in fighting)
        duel = next((duel for duel in self._duels if duel.covers(first, second)), None)
        if not duel and len(self._duels) < _MOST_DUELS and best_play.is_small(first, second):
            self._duels.append(duel := best_play.Duel(first, second))
        return (duel, first, second) if duel else None

    def sampled(self, state: Scene, left: int, seed: int, size: int) -> Trial | None:
        """From between rounds, with each side as one team that rolls its best and never pumps."""
        if state.fight.phase is not Phase.ATTACK:
            return None
        first, second = (
            nameless(rolls.team(fighters_of(state, (one for one in state.side(side) if one.fighting))))
            for side in (0, 1)
        )
        if (solved := self._plainly_solved(first, second)) is not None:
            return Trial(solved, _SOLVED_WORK)
        score, work, count = 0.0, 0, size * _PLAYOUTS
        for number in range(count):
            table = SamplingTable(fight_random(seed, number))
            position: Matchup | Result = Matchup(first, second)
            while isinstance(position, Matchup):
                work += _ROUND_WORK * (len(position.first) + len(position.second))
                position = play_round(table, position)
            score += SCORES[position]
        return Trial(score / count, work)

    def _plainly_solved(self, *bands: Band) -> float | None:
        """After one failure it tries no more."""
        if not self._solver or positions(*bands) > _MOST_POSITIONS or any(map(is_heavy, bands)):
            return None
        try:
            endings = self._solver.endings(Matchup(bands[0], bands[1]))
        except TooLarge:
            self._solver = None
            return None
        return sum(SCORES.get(end, DRAWN) * chance for end, chance in endings.items())
