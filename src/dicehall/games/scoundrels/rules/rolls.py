"""How many dice a roll has, what counts as a success, and what the result costs and earns."""

from collections.abc import Callable, Iterator
from enum import StrEnum

from dicehall import names
from dicehall.engine.dice.pools import Counting, Pool, Roll
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.numbers import HouseRules
from dicehall.games.scoundrels.party import (
    DROID,
    THE_DARK_SIDE,
    THE_FORCE,
    Attempt,
    Cause,
    Character,
    Gauge,
    Npc,
    Plan,
    Throw,
)
from dicehall.text import counted

DIFFICULTIES = ("Easy", "Normal", "Hard", "Even harder", "Nearly impossible", "Superhuman")
SENSES = {THE_FORCE: Gauge.FORCE, THE_DARK_SIDE: Gauge.DARK}


class RollResult(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"


def difficulty(numbers: HouseRules, needed: int) -> str:
    """The hardest grade that so many successes reach. Anything short of Normal is Easy."""
    grade = 1 + (needed - numbers.normal_needed) // numbers.difficulty_step
    return DIFFICULTIES[max(0, min(grade, len(DIFFICULTIES) - 1))]


def pool(numbers: HouseRules, dice: int, skilled: bool) -> Pool:
    least = numbers.success_on if skilled else numbers.unskilled_on
    return Pool(dice, counting=Counting.SUCCESSES, threshold=least)


def counts_as_skilled(plan: Plan) -> bool:
    return plan.skilled or plan.focus is not None


def cliche_dice(cliche: str, level: int, left: Callable[[Gauge], int]) -> int:
    """A cliché's dice: its level, or what is left of it when sensing, and never more than Vitality."""
    return min(left(SENSES[cliche]) if cliche in SENSES else level, left(Gauge.VITALITY))


def own_dice(character: Character, cliche: str) -> int:
    return cliche_dice(cliche, character.level(cliche), character.left)


def gadget_dice(character: Character, name: str) -> int:
    return next((gadget.level for gadget in character.gadgets if gadget.name == name), 0)


def rollable(character: Character) -> tuple[str, ...]:
    """The clichés that have dice to roll."""
    known = (*(cliche.name for cliche in character.cliches), THE_DARK_SIDE)
    return tuple(name for name in known if own_dice(character, name))


def sources(numbers: HouseRules, character: Character, plan: Plan) -> tuple[tuple[str, int], ...]:
    """Where a roll's dice come from, the cliché first."""
    parts = (
        (plan.cliche, own_dice(character, plan.cliche)),
        (plan.gadget, gadget_dice(character, plan.gadget)),
        (DROID, character.level(DROID) if plan.hazard and plan.cliche != DROID else 0),
        *plan.helps,
        (Gauge.FORCE.label, numbers.force_dice * plan.force),
        (Gauge.DARK.label, numbers.force_dice * plan.dark),
    )
    return tuple(part for part in parts if part[1])


def dice(numbers: HouseRules, character: Character, plan: Plan) -> int:
    return sum(count for _, count in sources(numbers, character, plan))


def worded_sources(numbers: HouseRules, character: Character, plan: Plan) -> str:
    """`Smuggler 3 + blaster 2 + Force 3`."""
    return " + ".join(f"{name} {count}" for name, count in sources(numbers, character, plan))


def pledged(numbers: HouseRules, plan: Plan, gauge: Gauge) -> int:
    """The most points that a plan can cost."""
    return (plan.force if gauge is Gauge.FORCE else plan.dark) + numbers.skill_cost * (plan.focus is gauge)


def spent(numbers: HouseRules, plan: Plan, gauge: Gauge) -> int:
    """The points that it does cost: a skilled roll has no need of those for skill."""
    return pledged(numbers, plan, gauge) - numbers.skill_cost * (plan.focus is gauge and plan.skilled)


def check(numbers: HouseRules, character: Character, plan: Plan) -> None:
    """Refuse a roll that this character cannot make."""
    if not character.in_action:
        raise BadInput(f"{character.name} is out of action, and cannot roll.")
    if not own_dice(character, plan.cliche):
        raise names.unknown("cliché with dice called", plan.cliche, rollable(character))
    if any(gadget.name == plan.gadget and gadget.confiscated for gadget in character.gadgets):
        raise BadInput(f"{plan.gadget} has been confiscated.")
    for gauge in SENSES.values():
        wanted, left = pledged(numbers, plan, gauge), character.left(gauge)
        if wanted and plan.cliche in SENSES:
            raise BadInput(f"Points go on other clichés, never on a roll of {plan.cliche} itself.")
        if wanted > left:
            points = counted(wanted, f"{gauge.label} point")
            raise BadInput(f"That takes {points}, and {character.name} has {left}.")


def throw(
    table: Table, numbers: HouseRules, character: Character, plan: Plan, purpose: str = "Roll"
) -> Throw:
    """Roll a character's dice, and keep the faces for the referee to rule on."""
    check(numbers, character, plan)
    note = worded_sources(numbers, character, plan)
    roll = Roll(
        pool(numbers, dice(numbers, character, plan), counts_as_skilled(plan)), character, purpose, note=note
    )
    own, level = own_dice(character, plan.cliche), character.level(plan.cliche)
    aid = gadget_dice(character, plan.gadget)
    return Throw(character.id, character.name, plan, table.faces(roll), own, level, note, aid)


def npc_throw(table: Table, numbers: HouseRules, npc: Npc) -> Throw:
    """An NPC rolls its whole level: most have 1 Vitality, which would leave them all one die."""
    note = f"level {npc.level}"
    faces = table.faces(Roll(pool(numbers, npc.level, skilled=True), npc, "Contest", note=note))
    return Throw(npc.id, npc.name, Plan(npc.name), faces, npc.level, npc.level, note)


def counted_faces(thrown: Throw) -> tuple[int, ...]:
    """The faces, less those of a gadget that was ruled no help."""
    struck = 0 if thrown.helps else thrown.aid
    return thrown.faces[: thrown.own] + thrown.faces[thrown.own + struck :]


def successes(numbers: HouseRules, thrown: Throw, first: int | None = None) -> int:
    faces = counted_faces(thrown)[:first]
    return pool(numbers, len(faces), counts_as_skilled(thrown.plan)).read(faces).total


def judge(scored: int, needed: int, rival: int | None = None) -> RollResult:
    """Reaching what is needed wins. Against a `rival` who rolled, it takes more than they scored."""
    if rival is None:
        return RollResult.WON if scored >= needed else RollResult.LOST
    if scored == rival:
        return RollResult.TIED
    return RollResult.WON if scored > rival else RollResult.LOST


def verdict(numbers: HouseRules, attempt: Attempt) -> RollResult:
    rival = successes(numbers, attempt.counter) if attempt.counter else None
    return judge(successes(numbers, attempt.throw), attempt.task.needed, rival)


def loser(numbers: HouseRules, attempt: Attempt) -> str:
    """The id of whoever the roll wounds, if anybody."""
    task = attempt.task
    match verdict(numbers, attempt):
        case RollResult.WON:
            return task.foe
        case RollResult.LOST if task.foe or task.costly:
            return attempt.throw.who
        case _:
            return ""


def triggers(numbers: HouseRules, attempt: Attempt, thrown: Throw) -> Iterator[Cause]:
    """What in this throw earns its cliché a point, if it is the first time in the game session."""
    if thrown.plan.cliche == THE_DARK_SIDE:
        return
    winning = RollResult.WON if thrown is attempt.throw else RollResult.LOST
    if verdict(numbers, attempt) is winning and not thrown.plan.trivial:
        yield Cause.FIRST_SUCCESS
    if successes(numbers, thrown, thrown.own) == thrown.own:
        yield Cause.ALL_SUCCESSES
