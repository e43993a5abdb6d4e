"""Play a fight out quickly, errands included: everyone attacks without pumping, and the homeward run.

It states a turn a second time, for speed. A differential test holds it to `rules.turn`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dicehall.engine.odds.appraisal import DRAWN, Trial
from dicehall.engine.odds.simulation import fight_random
from dicehall.games.dogfight.rules import combat, pools
from dicehall.games.dogfight.state import Plane, Sortie
from dicehall.games.dogfight.strategy.conditions import Condition, Conditions

_PLANE_WORK = 3  # for a turn


@dataclass(eq=False, slots=True)
class _Flyer:
    plane: Plane
    now: Condition
    errand: int
    cornered: bool
    target: "_Flyer | None" = None
    flees: bool = False
    total: int = 0
    jams: bool = False


def playouts(
    known: Conditions,
    sortie: Sortie,
    left: int,
    seed: int,
    count: int,
    mourn: Callable[[list[Plane]], None] = lambda fallen: None,
) -> Trial:
    """`mourn` is shown the aircraft that go down in each fight."""
    planes = [plane for plane in sortie.planes if plane.fighting]
    conditions = [known.of(plane) for plane in planes]
    sides = {plane.side for plane in sortie.planes if plane.objective}
    errand_side = sides.pop() if len(sides) == 1 else None
    home = any(plane.objective and not plane.airborne and plane.got_home for plane in sortie.planes)
    score = work = 0.0
    for number in range(count):
        flyers = {
            p.id: _Flyer(p, now, p.errand, p.cornered) for p, now in zip(planes, conditions, strict=True)
        }
        for flyer in flyers.values():
            flyer.target = flyers.get(flyer.plane.target)
        fight = _Fight(known, list(flyers.values()), fight_random(seed, number).random, home)
        score += fight.play(left, errand_side)
        work += fight.work
        mourn(fight.fallen)
    return Trial(score / count, work)


class _Fight:
    def __init__(
        self, known: Conditions, flyers: list[_Flyer], random: Callable[[], float], home: bool
    ) -> None:
        self._known, self._rules, self._flyers, self._random, self._home = (
            known,
            known.rules,
            flyers,
            random,
            home,
        )
        self.work = 5 * _PLANE_WORK * len(flyers)
        self.fallen: list[Plane] = []

    def play(self, left: int, errand_side: int | None) -> float:
        for _ in range(left):
            sides = [[flyer for flyer in self._flyers if flyer.plane.side == side] for side in (0, 1)]
            if not all(sides) or not any(flyer.now.can_ever_fire for flyer in self._flyers):
                if errand_side is None:
                    return DRAWN if bool(sides[0]) == bool(sides[1]) else float(bool(sides[0]))
                home = self._home or any(flyer.plane.objective for flyer in self._flyers)
                return float(home != errand_side)
            self.work += _PLANE_WORK * len(self._flyers)
            self._give_orders(sides)
            self._fight_round()
        return DRAWN

    def _give_orders(self, sides: list[list[_Flyer]]) -> None:
        for flyer in self._flyers:
            flyer.now = flyer.now.cleared.at(self._random())
            flyer.flees = flyer.plane.objective and not flyer.errand and not flyer.cornered
        targets = {}
        for friends, enemies in (sides, sides[::-1]):
            runner = next((enemy for enemy in enemies if enemy.flees), None)
            for place, flyer in enumerate(friends):
                if flyer.flees or not (runner or flyer.now.armed):
                    continue
                kept = flyer.target if flyer.target in enemies else None
                targets[flyer] = (
                    runner
                    or kept
                    or next(
                        (enemy for enemy in enemies if enemy.target is flyer), enemies[place % len(enemies)]
                    )
                )
        for flyer in self._flyers:
            flyer.target = targets.get(flyer)

    def _fight_round(self) -> None:
        rules, flyers, random, throw = self._rules, self._flyers, self._random, self._known.throw
        for flyer in flyers:
            flyer.total, flyer.jams = throw(flyer.now.dice).at(random())
            flyer.now, flyer.cornered = flyer.now.rested, False
        held = set()
        for flyer in flyers:
            if not (rival := flyer.target):
                continue
            gap = flyer.total - rival.total
            if flyer.plane.two_seater != rival.plane.two_seater and rules.bonus_dice:
                gap += throw(rules.bonus_dice).at(random())[0] * (1 if rival.plane.two_seater else -1)
            if rival.flees:
                if (gap := gap + pools.lead(flyer.plane, rival.plane, rules)) >= 0:
                    held.add(rival)
                    rival.cornered |= gap > 0
                continue
            if flyer.jams:
                flyer.now = flyer.now.jammed
            for _ in range(combat.hits_on(flyer.plane, rival.plane, rules) if gap > 0 else 0):
                rival.now = rival.now.hit[0]
        self._flyers = []
        for flyer in flyers:
            if flyer.flees and flyer not in held:
                self._home = True
            elif after := flyer.now.charted.at(random()):
                flyer.now, flyer.errand = after, max(0, flyer.errand - 1)
                self._flyers.append(flyer)
            else:
                self.fallen.append(flyer.plane)
