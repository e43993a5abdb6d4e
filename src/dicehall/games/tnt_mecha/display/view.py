"""What a seat sees: cards, the range track, and the ranges between the sides."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dicehall import units
from dicehall.caches import last_answer, remembered
from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import (
    Card,
    Fact,
    Grid,
    Item,
    Meter,
    Reach,
    RecordSheet,
    Tag,
    Token,
    Track,
    View,
)
from dicehall.games.tnt_mecha.display.wording import (
    damage_words,
    distance_words,
    fire_words,
    move_words,
    sentence,
    weapon_list,
)
from dicehall.games.tnt_mecha.numbers import USUAL_RULES, HouseRules
from dicehall.games.tnt_mecha.setup.conversion import figures
from dicehall.games.tnt_mecha.setup.start import crewed_unit
from dicehall.games.tnt_mecha.state import BANDS, POINT_BLANK, Battle, Unit, Weapon, range_name
from dicehall.kit.sides import side_groups
from dicehall.text import counted

_SILHOUETTES = ((35, "light"), (55, "medium"), (75, "heavy"))
_WIDEST_GRID = 4
_TRACK_TITLE = "Range: " + ", ".join(f"{band} {name}" for band, name in enumerate(BANDS))


@last_answer
def view(battle: Battle) -> View:
    groups = side_groups(battle.side_names, battle.units, lambda unit: _battle_card(battle, unit))
    return View(_status(battle), groups, _track(battle), grids=tuple(_ranges(battle)))


@remembered(8)
def card(unit: Unit, house_rules: HouseRules) -> Card:
    return Card(
        unit.id,
        unit.name,
        unit.model if unit.model != unit.name else "",
        (_constitution(unit),),
        tuple(_facts(unit, house_rules)),
        tuple(_tags(unit)),
        tuple(_items(unit, house_rules)),
        art=_silhouette(unit),
        seat=unit.seat,
        out=not unit.fighting,
    )


def design_sheet(design: units.Design, house_rules: HouseRules = USUAL_RULES) -> RecordSheet:
    stats, mech = figures(design, house_rules), crewed_unit(design, house_rules)
    drawn = card(replace(mech, name=design.name), house_rules)
    return RecordSheet(design.name, drawn, units.to_toml(design), stats, tuple(stats["notes"]))


def summary(design: units.Design, house_rules: HouseRules = USUAL_RULES) -> str:
    """One line for a list to choose from."""
    mech = crewed_unit(design, house_rules)
    stats = f"Constitution {mech.constitution}, armour {mech.armor}, Speed {mech.speed}"
    return f"{stats}; {weapon_list(mech.weapons) or 'no weapons'}"


def _battle_card(battle: Battle, unit: Unit) -> Card:
    standing, orders = unit.standing, []
    if standing.move:
        orders.append(move_words(battle, unit, standing.move, standing.until))
    if standing.fire:
        orders.append(fire_words(battle, unit, standing.fire))
    drawn = card(unit, battle.house_rules)
    told = (Fact("Standing orders", sentence("; ".join(orders))),) if orders else ()
    return replace(drawn, facts=(*drawn.facts, *told))


def _silhouette(unit: Unit) -> str:
    if unit.is_post:
        return "post"
    return next((name for tons, name in _SILHOUETTES if unit.full_constitution <= tons), "assault")


def _facts(unit: Unit, house_rules: HouseRules) -> Iterator[Fact]:
    yield Fact("Armour", str(unit.armor))
    if not unit.is_post:
        yield Fact("Luck", str(unit.luck))
        yield Fact("Speed", str(unit.speed))
        yield Fact("Melee", damage_words(unit.melee_dice, house_rules))
    if unit.gunnery or unit.piloting:
        yield Fact("Crew", f"gunnery +{unit.gunnery}, piloting +{unit.piloting}")


def _tags(unit: Unit) -> Iterator[Tag]:
    if not unit.fighting:
        yield Tag(unit.status.value, Tone.GRAVE)
    elif unit.shock:
        yield Tag(f"reeling: Speed −{unit.shock}", Tone.WARNING)


def _items(unit: Unit, house_rules: HouseRules) -> Iterator[Item]:
    """Each rack by itself, then like guns together."""
    for rack in unit.racks:
        detail = "empty" if rack.spent else f"{_punch(rack, house_rules)}, one shot"
        yield Item(rack.kind, detail, not rack.spent, one_shot=True)
    guns = Counter(replace(weapon, id="", name="") for weapon in unit.weapons if not weapon.is_rack)
    for gun, count in guns.items():
        label = gun.kind if count == 1 else f"{count} × {gun.kind}"
        yield Item(label, "out of action" if gun.spent else _punch(gun, house_rules), not gun.spent)


def _punch(weapon: Weapon, house_rules: HouseRules) -> str:
    bands = (
        f"band {weapon.nearest}"
        if weapon.nearest == weapon.farthest
        else f"bands {weapon.nearest}–{weapon.farthest}"
    )
    return f"{damage_words(weapon.dice, house_rules)}, {bands}"


def _status(battle: Battle) -> str:
    first, second = battle.mechs(0), battle.mechs(1)
    words = counted(len(first), "'Mech") + f" against {len(second)}"
    if not (first and second):
        return words
    gap = min(mech.band(foe) for mech in first for foe in second)
    where = distance_words(gap, "apart")
    return f"{words}, {where}" if len(first) == len(second) == 1 else f"{words}, the nearest {where}"


def _track(battle: Battle) -> Track:
    shown = [unit for unit in battle.units if unit.fighting or unit.is_post] or battle.units
    low, high = min(unit.place for unit in shown) - 1, max(unit.place for unit in shown) + 1
    tokens = tuple(_token(unit) for unit in battle.units if low <= unit.place <= high)
    return Track(_TRACK_TITLE, low, high, tokens, ranges=BANDS)


def _token(unit: Unit) -> Token:
    stores, reaches = _armament(unit.weapons, bool(unit.melee_dice)) if unit.fighting else ((), ())
    return Token(
        unit.id,
        unit.name,
        unit.side,
        unit.place,
        _silhouette(unit),
        not unit.fighting,
        _constitution(unit),
        stores,
        reaches,
        tuple(_tags(unit)),
        unit.is_post,
    )


@remembered(2)
def _armament(weapons: tuple[Weapon, ...], strikes: bool) -> tuple[tuple[Item, ...], tuple[Reach, ...]]:
    """Each rack, and the reach of each kind of weapon that is ready, the longest first."""
    racks = tuple(
        Item(weapon.kind, ready=not weapon.spent, one_shot=True) for weapon in weapons if weapon.is_rack
    )
    ready = dict.fromkeys(Reach(w.kind, w.nearest, w.farthest) for w in weapons if not w.spent)
    melee = [Reach("Melee", POINT_BLANK, POINT_BLANK)] if strikes else []
    return racks, (*sorted(ready, key=lambda reach: -reach.farthest), *melee)


def _constitution(unit: Unit) -> Meter:
    return Meter("Constitution", unit.constitution, unit.full_constitution)


def _ranges(battle: Battle) -> Iterator[Grid]:
    """A table of ranges, where there are several and it fits a narrow screen."""
    first, second = ([u for u in battle.units if u.fighting and u.side == side] for side in (0, 1))
    if battle.mechs(0) and battle.mechs(1) and len(first + second) > 2 and len(second) <= _WIDEST_GRID:
        rows = tuple((unit.name, *(range_name(unit.band(foe)) for foe in second)) for unit in first)
        yield Grid("Ranges", ("", *(foe.name for foe in second)), rows)
