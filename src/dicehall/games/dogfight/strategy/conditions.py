"""The conditions that an aircraft can come to, each worked out once by the rules when it is first needed."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from dicehall.engine.dice.pools import Pool
from dicehall.engine.odds import chances
from dicehall.engine.odds.exact import outcomes
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.rules import combat, fates, guns, pools
from dicehall.games.dogfight.state import Plane
from dicehall.games.dogfight.strategy.matchup import lean

T = TypeVar("T")

_ANY_DICE = SamplingTable(Random(0))  # for what rolls nothing, or only for the crew of a wreck


class Spread(Generic[T]):
    """Results with their chances."""

    def __init__(self, branches: Iterable[tuple[T, float]]) -> None:
        self.branches = list(branches)
        self._edges = list(accumulate(chance for _, chance in self.branches))[:-1]

    def at(self, luck: float) -> T:
        return self.branches[bisect(self._edges, luck)][0]


class Conditions:
    """All that have been met under one set of numbers."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self._known: dict[Plane, Condition] = {}
        self._throws: dict[int, Spread[tuple[int, bool]]] = {}

    def of(self, plane: Plane) -> "Condition":
        bare = replace(lean(plane), side=0, speed=0, ambushed=False, cornered=False)
        return self._known.get(bare) or self._known.setdefault(bare, Condition(bare, self))

    def throw(self, dice: int) -> Spread[tuple[int, bool]]:
        """The total of so many dice, and whether the Gun Die shows its jamming face."""
        if dice not in self._throws:
            readings = sorted(chances.readings(Pool(dice, telltale=self.rules.jam_face)))
            self._throws[dice] = Spread(((got.total, got.telltale), chance) for got, chance in readings)
        return self._throws[dice]


class Condition:
    """An aircraft with nothing but what bears on the dice. In a `Spread`, None is one that is down."""

    def __init__(self, plane: Plane, known: Conditions) -> None:
        self.plane, self._known, self._rules = plane, known, known.rules
        self.dice = pools.own_dice(plane, known.rules)
        self.armed = bool(plane.working_guns)
        self.can_ever_fire = pools.can_ever_fire(plane, known.rules)
        self.worn_down = plane.worn_down

    @cached_property
    def rested(self) -> "Condition":
        """With any surprise over."""
        return self._known.of(replace(self.plane, surprised=False))

    @cached_property
    def jammed(self) -> "Condition":
        plane = self.plane
        return self._known.of(guns.jam(_ANY_DICE, plane, plane.working_guns).plane) if self.armed else self

    @cached_property
    def hit(self) -> tuple["Condition", "Condition"]:
        """If the observer takes it when he may, and if the pilot does."""
        plane = self.plane
        if self.worn_down:
            return self, self
        shares = (True, False) if combat.may_share_hit(plane) else (plane.observer_dice > 0,) * 2
        first, second = (self._known.of(combat.hit(plane, share, self._rules)) for share in shares)
        return first, second

    @cached_property
    def pumped(self) -> "Condition":
        """After paying for one die."""
        return self._known.of(combat.pay_for_pump(_ANY_DICE, self.plane, 1))

    @cached_property
    def charted(self) -> Spread["Condition | None"]:
        if not self.worn_down:
            return Spread([(self, 1.0)])
        rows = outcomes(fates.roll_fate, self.plane, self._rules).items()
        after = ((fates.suffer(_ANY_DICE, self.plane, fate, self._rules), chance) for fate, chance in rows)
        return Spread((self._known.of(plane) if plane.fighting else None, chance) for plane, chance in after)

    @cached_property
    def cleared(self) -> Spread["Condition"]:
        """After a try at every jam."""
        tried = outcomes(self._try_every_jam).items()
        return Spread((self._known.of(plane), chance) for plane, chance in tried)

    def _try_every_jam(self, table: Table) -> Plane:
        plane = self.plane
        for place in guns.clearable(plane, self._rules):
            plane = guns.try_to_clear(table, plane, place, self._rules)
        return plane
