"""A fight as a review weighs it: solved between two aircraft with no errand, and otherwise sampled."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Question
from dicehall.engine.odds.appraisal import SCORES, Trial, battle_work
from dicehall.engine.odds.exact import TooLarge
from dicehall.engine.play.rules import Rules
from dicehall.games.dogfight.orders import questions, replies
from dicehall.games.dogfight.rules import ending
from dicehall.games.dogfight.state import Act, Clear, Order, Plane, Sortie
from dicehall.games.dogfight.strategy.best_play import EVADE, Duel
from dicehall.games.dogfight.strategy.conditions import Conditions
from dicehall.games.dogfight.strategy.matchup import lean
from dicehall.games.dogfight.strategy.playouts import playouts
from dicehall.kit.risus.appraisal import PumpAppraisal
from dicehall.kit.sides import last_standing

_PLAYOUTS = 8
_MOST_TRIES = 4


class SortieAppraisal(PumpAppraisal[Sortie]):
    caveat = (
        "Only winning counts. An enemy who is driven off is as beaten as one shot down, "
        "and chivalry, a feint's bluff and a pilot's life score nothing."
    )

    def __init__(self, rules: Rules[Sortie], sortie: Sortie) -> None:
        super().__init__(rules)
        self._known = Conditions(sortie.house_rules)
        self._duels: list[Duel] = []
        self._tries = 0
        if len(sortie.planes) > 2:
            self.work = battle_work(len(sortie.planes))

    def decided(self, state: Sortie) -> float | None:
        """Without errands, it is settled while the last of a side is still going down."""
        if (score := super().decided(state)) is not None or any(plane.objective for plane in state.planes):
            return score
        return SCORES[result] if (result := ending.result(state)) else None

    def essence(self, shown: Sortie) -> Hashable:
        return tuple((lean(p), p.plight, p.target, p.objective, p.errand) for p in shown.planes)

    def side(self, shown: Sortie, question: Question[Any]) -> int | None:
        """To name a beaten enemy's fate is the referee's gift, and no part of the fight's odds."""
        return None if question.kind == replies.FATE else super().side(shown, question)

    def side_names(self, state: Sortie) -> tuple[str, str]:
        return state.sides

    def usual(self, shown: Sortie, question: Question[Any], random: Random) -> Answer:
        """The default, but it spares nobody, and runs only to bring an errand home."""
        if question.kind != questions.ORDER:
            return question.default_answer()
        ids, default = [option.id for option in question.options], question.default_option
        if shown.plane(question.unit).homeward and Act.FLEE in ids:
            return Answer(Act.FLEE.value)
        attacks = (id_ for id_ in (default, *ids) if id_.startswith(Act.ATTACK))
        return Answer(next(attacks, Act.EVADE.value))

    def candidates(self, shown: Sortie, question: Question[Any]) -> Iterator[Answer]:
        ids = [option.id for option in question.options]
        if question.kind == questions.CLEAR:
            yield Answer(Clear.TRY.value)
        elif question.kind == replies.HIT:
            yield from map(Answer, ids)
        elif question.kind in (questions.ORDER, replies.PURSUE):
            plane, errands = shown.plane(question.unit), any(p.objective for p in shown.planes)
            pumped = (Act.ATTACK, *((Act.PURSUE, Act.FLEE) if errands else ()))
            yield from (
                Answer(id_) for id_ in ids if id_.startswith((*pumped, Act.EVADE, Act.PURSUE, "stay"))
            )
            for pump in range(1, plane.skill.dice + 1):
                yield from (Answer(id_, Values(pump=pump)) for id_ in ids if id_.startswith(pumped))

    def solvable(self, state: Sortie) -> bool:
        return self._duel(state) is not None

    def solved(self, state: Sortie, left: int) -> float | None:
        found = (
            None if any(plane.ambushed and plane.fighting for plane in state.planes) else self._duel(state)
        )
        return found[0].score(*found[1], left) if found else None

    def solved_after(self, shown: Sortie, orders: Sequence[Any], left: int) -> float | None:
        given = [order for order in orders if isinstance(order, Order)]
        if len({order.plane for order in given}) != 2 or not (found := self._duel(shown)):
            return None
        duel, planes = found
        # An observer with a seat of his own speaks after the pilots, and the larger pump counts.
        crews = [[order for order in given if order.plane == plane.id] for plane in planes]
        pair = [replace(crew[0], pump=max(order.pump for order in crew)) for crew in crews]
        # Whoever runs or gives in has lost, since the enemy need only let them go.
        stays = [order.act not in (Act.FLEE, Act.SURRENDER) for order in pair]
        if not all(stays):
            return SCORES[last_standing(*stays)]
        odd = any(o.observer_holds_fire for o in given) or any(
            o.pump and o.act is not Act.ATTACK for o in pair
        )
        if odd or all(order.act is Act.PASS for order in pair):
            return None
        return duel.score_after(planes, [o.pump if o.act is Act.ATTACK else EVADE for o in pair], left)

    def _duel(self, state: Sortie) -> tuple[Duel, tuple[Plane, Plane]] | None:
        first, second = state.fighting(0), state.fighting(1)
        if len(first) != 1 or len(second) != 1 or any(plane.objective for plane in state.planes):
            return None
        planes = first[0], second[0]
        # The stakes of a round must stay the same whoever comes to be at the controls.
        if any(p.worn_down or (p.two_seater and any(a.inappropriate for a in p.crew)) for p in planes):
            return None
        duel = next((duel for duel in self._duels if duel.covers(*planes)), None)
        if not duel and self._tries < _MOST_TRIES:
            self._tries += 1
            with suppress(TooLarge):
                tops = (replace(plane, surprised=plane.surprised or plane.ambushed) for plane in planes)
                self._duels.append(duel := Duel(self._known, *tops))
        return (duel, planes) if duel else None

    def sampled(self, state: Sortie, left: int, seed: int, size: int) -> Trial | None:
        if any(plane.ambushed and plane.fighting for plane in state.planes):
            return None
        return playouts(self._known, state, left, seed, size * _PLAYOUTS)
