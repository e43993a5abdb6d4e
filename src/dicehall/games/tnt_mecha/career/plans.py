"""The day's choices: the weather, what the scouts see, and the plans open to a side."""

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field
from dicehall.engine.play.table import Table
from dicehall.games.tnt_mecha.campaign.state import Member
from dicehall.games.tnt_mecha.career.forces import fielded, lance_of, machines, usual_orders
from dicehall.games.tnt_mecha.career.state import Orders, Plan, War
from dicehall.games.tnt_mecha.career.supply import money
from dicehall.games.tnt_mecha.career.terms import ADVANCE, ASSAULT, BORDER, HOLD, NAMES, RAID, TERMS
from dicehall.kit.career.variety import drawn

LANCE = "mechs"

_INTENTS = {ADVANCE: "advance", ASSAULT: "attack in force", RAID: "raid", HOLD: "dig in"}


def deal(table: Table, war: War) -> tuple[Plan, ...]:
    weather = drawn(table, range(len(TERMS.weathers)), "Weather")
    against = ADVANCE
    if not war.front.rivals:
        lead = war.lead(1)
        habits = TERMS.habits[
            "wary" if war.front.dug_in else "ahead" if lead > 0 else "behind" if lead else "level"
        ]
        wanted = drawn(table, habits, "Enemy's plan")
        against = wanted if is_open(war, 1, wanted, weather) else ADVANCE
    plans = plans_for(war, 0, weather, against)
    table.tell(say(f"Day {war.day}, at {war.place}. {outlook(war, plans[0])}", Tone.STORY))
    return plans


def outlook(war: War, plan: Plan) -> str:
    """The weather and, against a bot, what it means to do."""
    weather = TERMS.weathers[plan.weather]
    sky = f"{weather.name}. {weather.note}".strip()
    if war.front.rivals:
        return sky
    lance = machines(lance_of(war, 1, usual_orders(war, 1, plan.against)))
    return f"{sky} The scouts say that {NAMES[1]} will {_INTENTS[plan.against]} with {lance}."


def is_open(war: War, side: int, stance: str, weather: int) -> bool:
    """One with a price needs its whole lance. The others go with whoever is left."""
    price = TERMS.price(stance, weather)
    return not price or (war.supply(side) >= price and len(war.force(side)) >= TERMS.stances[stance].lance)


def plans_for(war: War, side: int, weather: int, against: str) -> tuple[Plan, ...]:
    return tuple(_plan(war, side, stance, weather, against) for stance in TERMS.stances)


def _plan(war: War, side: int, id_: str, weather: int, against: str) -> Plan:
    stance, price, taken = TERMS.stances[id_], TERMS.price(id_, weather), TERMS.loot(id_, weather)
    title = stance.title.format(place=war.place) + (f" ({money(price)})" if price else "")
    ground = "the war" if war.lead(side) >= BORDER else "a sector"
    gain = f"takes {ground}" if stance.ground else f"takes {money(taken)}" if taken else "holds the line"
    reward = f"A win {gain}{'' if war.front.rivals else f'; a loss {_stake(war, against, weather)}'}."
    worth = taken or stance.ground * (TERMS.stances[RAID].loot + 1) - price
    return Plan(id_, title, stance.brief, reward, worth, None, weather, against)


def _stake(war: War, against: str, weather: int) -> str:
    if TERMS.stances[against].ground:
        return "loses the war" if war.lead(1) >= BORDER else "gives up a sector"
    taken = TERMS.loot(against, weather)
    return f"costs up to {money(taken)}" if taken else "costs no ground"


def lance_field(war: War, side: int, stance: str) -> Field:
    usual = usual_orders(war, side, stance).lance
    choices = {member.id: _condition(war, member) for member in war.force(side)}
    hint = "The odds are for the fittest. Those that stay behind are reloaded free."
    return fields.many(LANCE, "Who goes", choices, usual, low=1, high=len(usual), extra=True, help=hint)


def _condition(war: War, member: Member) -> str:
    mech = fielded(member, war.house_rules)
    empty = "; racks to load" if any(rack.spent for rack in mech.racks) else ""
    return f"{member.name} ({mech.constitution} of {mech.full_constitution}{empty})"


def expected(war: War, side: int, plan: Plan, lance: tuple[str, ...] = ()) -> tuple[Orders, Orders]:
    """Both sides' orders, if this side follows the plan and the other does as expected."""
    own = Orders(plan.id, lance) if lance else usual_orders(war, side, plan.id)
    other = usual_orders(war, 1 - side, plan.against)
    return (other, own) if side else (own, other)
