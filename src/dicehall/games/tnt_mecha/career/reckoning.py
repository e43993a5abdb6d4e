"""What a battle does to both armies, their supply and the line."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.rules import Result
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.campaign.state import Member, Returned, Service
from dicehall.games.tnt_mecha.career import advice, supply
from dicehall.games.tnt_mecha.career.forces import fielded, lance_of
from dicehall.games.tnt_mecha.career.state import War
from dicehall.games.tnt_mecha.career.terms import ASSAULT, BORDER, HOLD, NAMES, SIDES, TERMS
from dicehall.games.tnt_mecha.state import MAX_SKILL, Status, Unit
from dicehall.kit.career.variety import HEADQUARTERS

_BATTERED = 4
"""One over the share of its Constitution at which a 'Mech can hardly stand."""


class Fate(Enum):
    STANDING = auto()
    TOWED = auto()
    CAPTURED = auto()
    KILLED = auto()


@dataclass(frozen=True)
class Sortie:
    """One 'Mech's day: the `member` that went out, and the `mech` as the battle left it."""

    side: int
    member: Member
    mech: Unit
    fate: Fate

    @property
    def fell(self) -> bool:
        return self.fate is not Fate.STANDING

    @property
    def battered(self) -> bool:
        return not self.fell and _BATTERED * self.mech.constitution <= self.mech.full_constitution


@dataclass(frozen=True)
class Day:
    """How a battle went. `razed` is whether the loser's post fell."""

    weather: int
    winner: int | None
    razed: bool
    sorties: tuple[Sortie, ...]
    ground: bool = False
    loot: int = 0

    def lance(self, side: int) -> list[Sortie]:
        return [sortie for sortie in self.sorties if sortie.side == side]


def counted_up(table: Table, war: War, weather: int, returned: Returned) -> Day:
    """Roll for those that fell. Any 'Mech that the referee added is no part of either army."""
    winner = {Result.WIN: 0, Result.LOSS: 1}.get(returned.result)
    sorties = []
    for side in SIDES:
        for member in lance_of(war, side, war.front.orders[side]):
            mech = returned.battle.unit(member.id)
            fell = mech.status is Status.DESTROYED
            routed = winner == 1 - side and not _gets_away(war, winner, side)
            fate = _fate(table, member, side, not routed) if fell else Fate.STANDING
            sorties.append(Sortie(side, member, mech, fate))
    if winner is None:
        return Day(weather, None, False, tuple(sorties))
    post, stance = returned.battle.post(1 - winner), war.front.orders[winner].stance
    gains = TERMS.stances[stance].ground, TERMS.loot(stance, weather)
    return Day(weather, winner, bool(post and not post.fighting), tuple(sorties), *gains)


def _gets_away(war: War, winner: int | None, side: int) -> bool:
    """Whether the side has lost to a plan that does not pursue."""
    return winner == 1 - side and not TERMS.stances[war.front.orders[1 - side].stance].pursues


def _fate(table: Table, member: Member, side: int, held_the_field: bool) -> Fate:
    killed, taken = TERMS.fate_on_a_held_field if held_the_field else TERMS.fate_on_a_lost_field
    die = table.total(Roll(Pool(1), HEADQUARTERS, "Salvage", note=f"the {member.name}"))
    if die > taken:
        table.tell(say(f"{NAMES[side]} recovers the {member.name}.", Tone.QUIET))
        return Fate.TOWED
    how = "killed" if die <= killed else "taken prisoner"
    table.tell(say(f"The {member.name} is lost, and {member.pilot} is {how}.", Tone.GRAVE, side=side))
    return Fate.KILLED if die <= killed else Fate.CAPTURED


def applied(table: Table, war: War, day: Day) -> War:
    """The 'Mechs come home, the day is paid for, and the line moves."""
    for side, orders in enumerate(war.front.orders):
        rested = (supply.reloaded(member) for member in war.force(side) if member.id not in orders.lance)
        back = (_home(table, war, day, sortie) for sortie in day.lance(side))
        war = war.with_force(side, *rested, *back).paid(side, -TERMS.price(orders.stance, day.weather))
    line = war.front.line
    if day.winner is not None:
        war = war.paid(day.winner, day.loot).paid(1 - day.winner, -day.loot)
        line += day.ground * (-1 if day.winner else 1)
    taken = (sortie.member.pilot for sortie in day.sorties if sortie.fate is Fate.CAPTURED)
    prisoners, dug_in = (*war.front.prisoners, *taken), war.front.orders[0].stance == HOLD
    return war.with_front(line=line, period=war.day, orders=(), dug_in=dug_in, prisoners=prisoners)


def _home(table: Table, war: War, day: Day, sortie: Sortie) -> Member:
    member, mech, won = sortie.member, sortie.mech, sortie.side == day.winner
    full = fielded(member, war.house_rules).full_constitution
    percent = TERMS.unpursued_percent if _gets_away(war, day.winner, sortie.side) else TERMS.towed_percent
    left = min(full * percent // 100, full - member.damage) if sortie.fell else mech.constitution
    empty = {rack.id for rack in mech.racks if rack.spent}
    member = replace(
        member,
        damage=min(max(full - left, 0), full - 1),
        racks=tuple(replace(rack, empty=rack.id in empty) for rack in member.racks),
        battles=member.battles + 1,
        victories=member.victories + won,
    )
    if sortie.fate in (Fate.CAPTURED, Fate.KILLED):
        return replace(member, service=Service.DESTROYED, damage=full)
    if won and not member.victories % TERMS.ace_victories and member.gunnery < MAX_SKILL:
        member = replace(member, gunnery=member.gunnery + 1)
        table.tell(say(f"{member.pilot} now has gunnery +{member.gunnery}.", Tone.GOOD, side=sortie.side))
    for medal in (medal for medal in _earned(war, day, sortie) if medal not in member.medals):
        award, member = TERMS.medals[medal], replace(member, medals=(*member.medals, medal))
        table.tell(
            say(f"{member.pilot} is given the {award.name}, {award.why}.", Tone.GOOD, side=sortie.side)
        )
    return member


def _earned(war: War, day: Day, sortie: Sortie) -> list[str]:
    if sortie.side != day.winner or sortie.fell:
        return []
    ours, theirs = day.lance(sortie.side), day.lance(1 - sortie.side)
    deeds = {
        "alone": sum(not one.fell for one in ours) == 1 and any(one.fell for one in ours) and not day.razed,
        "battered": sortie.battered,
        "odds": len(ours) < len(theirs) == TERMS.stances[ASSAULT].lance,
        "keep": day.ground and war.lead(sortie.side) >= BORDER,
    }
    return [medal for medal, done in deeds.items() if done]


def overnight(table: Table, war: War) -> War:
    """The lorries come up, and a bot spends what they bring. It keeps an assault in hand."""
    brought = [supply.income(war, side) for side in SIDES]
    table.tell(say(f"Supply comes up: {brought[0]} for {NAMES[0]}, and {brought[1]} for {NAMES[1]}."))
    war = war.paid(0, brought[0]).paid(1, brought[1])
    while not war.is_played(1) and (need := advice.sensible_buy(war, 1, 0)):
        war = supply.buy(table, war, 1, need)
    return war
