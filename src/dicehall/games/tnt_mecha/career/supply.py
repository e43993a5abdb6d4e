"""What supply buys between battles, and where it comes from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from dicehall.engine.display.events import say
from dicehall.engine.forms.prompts import Concern, Option
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.campaign.state import Member
from dicehall.games.tnt_mecha.career.forces import fielded, mustered
from dicehall.games.tnt_mecha.career.state import War
from dicehall.games.tnt_mecha.career.terms import LAST_PLACE, NAMES, TERMS, Reserve
from dicehall.games.tnt_mecha.state import dice_of
from dicehall.kit.actions import option_id, plain
from dicehall.kit.career import Purchase

REPAIR, RELOAD, CALL_UP = "repair", "reload", "call-up"


@dataclass(frozen=True)
class Need:
    """Something that a side could buy, and the 'Mech as it would then be."""

    deed: str
    price: int
    member: Member

    @property
    def id(self) -> str:
        return option_id(self.deed, self.member.id)


def money(amount: int) -> str:
    return f"{amount} supply"


def income(war: War, side: int) -> int:
    """More with the line at home, and for a lone player."""
    from_home = LAST_PLACE - war.sector if side else war.sector
    return TERMS.income[from_home] + (0 if side or war.front.rivals else TERMS.allowance)


def reloaded(member: Member) -> Member:
    return replace(member, racks=tuple(replace(rack, empty=False) for rack in member.racks))


def reserves(war: War, side: int) -> list[Reserve]:
    called = {member.name for member in war.roll_of(side)}
    return [reserve for reserve in TERMS.armies[side].reserves if reserve.chassis not in called]


def needs(war: War, side: int) -> Iterator[Need]:
    for member in war.force(side):
        if member.damage:
            yield Need(REPAIR, ceil(member.damage / TERMS.repair_step), replace(member, damage=0))
        if dice := dice_of(rack for rack in fielded(member, war.house_rules).racks if rack.spent):
            yield Need(RELOAD, ceil(dice / TERMS.reload_step), reloaded(member))
    for reserve in reserves(war, side):
        yield Need(CALL_UP, reserve.price, mustered(reserve.chassis, reserve.pilot, war.house_rules))


def purchase(war: War, side: int, need: Need) -> Purchase[War]:
    member, mech = need.member, fielded(need.member, war.house_rules)
    guns = dice_of(weapon for weapon in mech.weapons if not weapon.is_rack)
    missiles = f"{dice} of missiles" if (dice := dice_of(mech.racks)) else "no missiles"
    label, note = {
        REPAIR: ("Repair", f"Back to Constitution {mech.full_constitution}."),
        RELOAD: ("Reload", "It is free for a 'Mech that sits out a day."),
        CALL_UP: (
            "Call up",
            f"Constitution {mech.constitution}, armour {mech.armor}, {guns} dice of guns and {missiles}.",
        ),
    }[need.deed]
    concerns = () if need.deed == CALL_UP else (Concern(member.id),)
    option = Option(need.id, f"{label} the {member.name}", note=note, concerns=concerns)
    return Purchase(need.price, plain(option, _deliver, side, need))


def buy(table: Table, war: War, side: int, need: Need) -> War:
    return _deliver(table, war.paid(side, -need.price), side, need)


def _deliver(table: Table, war: War, side: int, need: Need) -> War:
    member = need.member
    deed = {REPAIR: "repairs", RELOAD: "reloads", CALL_UP: f"calls up {member.pilot} in"}[need.deed]
    table.tell(say(f"{NAMES[side]} {deed} the {member.name}."))
    return war.with_force(side, member)
