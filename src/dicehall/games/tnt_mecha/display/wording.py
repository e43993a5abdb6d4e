"""Phrases that prompts, cards and narration share."""

from collections import Counter
from collections.abc import Iterable

from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.rules.turn import weapons_on
from dicehall.games.tnt_mecha.state import BANDS, Battle, Fire, Gait, Move, Unit, Weapon
from dicehall.text import listed


def weapon_counts(weapons: Iterable[Weapon]) -> list[str]:
    counts = Counter(weapon.kind for weapon in weapons)
    return [kind if count == 1 else f"{count} × {kind}" for kind, count in counts.items()]


def weapon_list(weapons: Iterable[Weapon]) -> str:
    """`AC/20, 4 × Medium Laser`."""
    return ", ".join(weapon_counts(weapons))


def saving_words(needs: int, usual: int) -> str:
    """What a saving roll had to reach, which is more than `usual` where the lowest throws always fail."""
    return str(needs) if needs == usual else f"{usual}, or {needs} since the lowest throws always fail"


def damage_words(dice: int, house_rules: HouseRules) -> str:
    """`10d6`."""
    return f"{dice}d{house_rules.damage_sides}"


def reach_words(weapon: Weapon) -> str:
    """`Close–Far`."""
    return "–".join(dict.fromkeys((BANDS[weapon.nearest], BANDS[weapon.farthest])))


def distance_words(band: int, beyond: str = "away") -> str:
    """`at Far range`, or `5 bands away`."""
    return f"at {BANDS[band]} range" if band < len(BANDS) else f"{band} bands {beyond}"


def move_words(battle: Battle, mech: Unit, move: Move, until: int | None = None) -> str:
    """`advance on Stalker until Close`."""
    if move.gait is Gait.STAND:
        return "stand"
    target = battle.unit(move.target)
    if target.side == mech.side and move.gait is Gait.ADVANCE:
        return f"return to {target.name}"
    words = f"{'advance on' if move.gait is Gait.ADVANCE else 'retreat from'} {target.name}"
    if until is None:
        return words
    return f"{words} until {BANDS[until] if until < len(BANDS) else distance_words(until)}"


def fire_words(battle: Battle, mech: Unit, order: Fire) -> str:
    """`fire AC/20 at Stalker`."""
    if order.melee:
        return f"strike {battle.unit(order.melee).name}"
    targets = map(battle.unit, order.targets)
    volleys = [f"{weapon_list(weapons_on(mech, order, target))} at {target.name}" for target in targets]
    return f"fire {listed(volleys)}" if volleys else "hold fire"


def sentence(words: str) -> str:
    """The words with a capital first, and the rest as they are."""
    return words[:1].upper() + words[1:]
