"""A side's 'Mechs: mustering them, and which are fittest to go."""

from collections.abc import Iterable

from dicehall import names, units
from dicehall.caches import remembered
from dicehall.games.tnt_mecha.campaign.state import Member, Rack
from dicehall.games.tnt_mecha.career.state import Orders, War
from dicehall.games.tnt_mecha.career.terms import TERMS
from dicehall.games.tnt_mecha.numbers import HouseRules
from dicehall.games.tnt_mecha.setup.conversion import to_unit
from dicehall.games.tnt_mecha.state import Unit
from dicehall.text import listed

_UNIT_BYTES = 4000
_RACK_DICE_TO_A_GUN_DIE = 6
_SKILL_WORTH = 0.15


@remembered(1)
def mustered(chassis: str, pilot: str, house_rules: HouseRules) -> Member:
    design = units.find_in_roster(chassis)
    assert design, chassis
    racks = tuple(Rack(rack.id, rack.name) for rack in to_unit(design, house_rules).racks)
    return Member(names.slug(chassis), chassis, units.to_toml(design), racks=racks, pilot=pilot)


@remembered(8, lambda unit: _UNIT_BYTES)
def fielded(member: Member, house_rules: HouseRules) -> Unit:
    return member.fielded(house_rules)


def might(mech: Unit) -> float:
    """What it can take, times what it can give: a rough order of merit that needs no dice."""
    ready = (weapon for weapon in mech.weapons if not weapon.spent)
    dice = sum(weapon.dice / (_RACK_DICE_TO_A_GUN_DIE if weapon.is_rack else 1) for weapon in ready)
    return (mech.constitution + mech.armor) * dice * (1 + _SKILL_WORTH * (mech.gunnery + mech.piloting))


def fittest(war: War, side: int) -> list[Member]:
    return sorted(war.force(side), key=lambda member: -might(fielded(member, war.house_rules)))


def usual_orders(war: War, side: int, stance: str) -> Orders:
    chosen = {member.id for member in fittest(war, side)[: TERMS.stances[stance].lance]}
    return Orders(stance, tuple(member.id for member in war.force(side) if member.id in chosen))


def lance_of(war: War, side: int, orders: Orders) -> list[Member]:
    return [member for member in war.roll_of(side) if member.id in orders.lance]


def machines(members: Iterable[Member]) -> str:
    """`the Catapult and the Dragon`."""
    return listed([f"the {member.name}" for member in members])
