"""Ways to fight a battle, as typed orders: the `charge` yardstick, and what the prompts suggest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import (
    BANDS,
    CLOSE,
    EXTREME,
    FAR,
    HOLD,
    STAND,
    Aim,
    Battle,
    Fire,
    Gait,
    Move,
    Unit,
    Weapon,
    dice_of,
)
from dicehall.games.tnt_mecha.strategy.forecast import landing_chance, mean_damage


class Tactic(ABC):
    """Gives one side's orders, by unit id. A 'Mech left out stands, or holds its fire."""

    @abstractmethod
    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]: ...

    @abstractmethod
    def fires(self, battle: Battle, side: int) -> Mapping[str, Fire]: ...


def by_nearness(battle: Battle, mech: Unit) -> list[Unit]:
    """The enemies, nearest first, then by lowest Constitution, then as listed."""
    return sorted(battle.enemies(mech), key=lambda foe: (mech.band(foe), foe.constitution))


def nearest(battle: Battle, mech: Unit) -> Unit:
    return by_nearness(battle, mech)[0]


def aimed(weapons: Iterable[Weapon], target: Unit) -> Fire:
    return Fire(tuple(Aim(weapon.id, target.id) for weapon in weapons))


class Charge(Tactic):
    """Close to one band from the nearest enemy, and fire all that reaches the nearest. Never melee."""

    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]:
        pairs = ((mech, nearest(battle, mech)) for mech in battle.mechs(side))
        return {m.id: Move(Gait.ADVANCE, foe.id) if m.band(foe) > CLOSE else STAND for m, foe in pairs}

    def fires(self, battle: Battle, side: int) -> Mapping[str, Fire]:
        pairs = ((mech, nearest(battle, mech)) for mech in battle.mechs(side))
        return {mech.id: aimed(mech.ready(mech.band(foe)), foe) for mech, foe in pairs}


class Steady(Tactic):
    """What taking every default does: seek one's best range, pool fire, and waste no missiles."""

    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]:
        return {mech.id: steady_move(battle, mech) for mech in battle.mechs(side)}

    def fires(self, battle: Battle, side: int) -> Mapping[str, Fire]:
        return {mech.id: steady_fire(battle, mech) for mech in battle.mechs(side)}


class Sit(Steady):
    """Never move, and fire and reload as `Steady` does."""

    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]:
        return {}


def best_band(battle: Battle, mech: Unit, foe: Unit) -> int:
    """The range at which the 'Mech does most damage. Of equals, the one nearest to where it is."""

    def worth(band: int) -> tuple[float, int]:
        landing = landing_chance(mech, foe, battle.house_rules, band)
        return mech.most_dice(band) * landing, -abs(band - mech.band(foe))

    return max(range(len(BANDS)), key=worth)


def steady_move(battle: Battle, mech: Unit) -> Move:
    foe = nearest(battle, mech)
    gap = mech.band(foe) - best_band(battle, mech, foe)
    if not gap or should_reload(battle, mech):
        return STAND
    return Move(Gait.ADVANCE if gap > 0 else Gait.RETREAT, foe.id)


def steady_fire(battle: Battle, mech: Unit) -> Fire:
    in_reach = [foe for foe in by_nearness(battle, mech) if mech.most_dice(mech.band(foe))]
    if not in_reach or should_reload(battle, mech):
        return HOLD
    foe = max(in_reach, key=lambda foe: _promise(battle, mech, foe))
    weapons = [
        w for w in mech.ready(mech.band(foe)) if not (w.is_rack and _worth_keeping(battle, mech, w, foe))
    ]
    if mech.melee_dice_at(mech.band(foe)) > dice_of(weapons):
        return Fire(melee=foe.id)
    return aimed(weapons, foe)


def most_damage(mechs: Iterable[Unit], foe: Unit, house_rules: HouseRules) -> int:
    """The most that these 'Mechs could do to an enemy from where they stand, before armour."""
    return turn.best_damage(sum(mech.most_dice(mech.band(foe)) for mech in mechs), house_rules)


def should_reload(battle: Battle, mech: Unit) -> bool:
    if not turn.can_reload(battle, mech):
        return False
    foe = nearest(battle, mech)
    return dice_of(rack for rack in mech.racks if rack.spent) > mech.most_dice(mech.band(foe))


def _promise(battle: Battle, mech: Unit, foe: Unit) -> tuple[float, float]:
    """What share of the enemy this 'Mech's fire adds to its side's, and failing that, how near it comes."""
    own = mean_damage(mech, foe, battle.house_rules)
    margin = sum(mean_damage(ally, foe, battle.house_rules) for ally in battle.mechs(mech.side)) - foe.armor
    return min(own, max(margin, 0.0), foe.constitution) / foe.constitution, margin


def _worth_keeping(battle: Battle, mech: Unit, rack: Weapon, foe: Unit) -> bool:
    if most_damage(battle.mechs(mech.side), foe, battle.house_rules) <= foe.armor:
        return True
    if mech.band(foe) != EXTREME or not rack.reaches(FAR) or 2 * mech.constitution <= mech.full_constitution:
        return False
    # A 'Mech in no danger of falling waits for Far, if a rack is likelier to hit there.
    return landing_chance(mech, foe, battle.house_rules, FAR) > landing_chance(mech, foe, battle.house_rules)


TACTICS: dict[str, Tactic] = {"charge": Charge(), "steady": Steady(), "sit": Sit()}
"""What the odds of a matchup can assume, by name."""
