"""The rolls on a player's form."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Choice, Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.numbers import MAX_LEVEL, HouseRules
from dicehall.games.scoundrels.party import (
    DROID,
    NONE,
    Character,
    Gauge,
    Npc,
    Party,
    Plan,
    Task,
    key,
)
from dicehall.games.scoundrels.rules import contests, rolls, story
from dicehall.games.scoundrels.state import Scene, Who
from dicehall.games.scoundrels.strategy import plans
from dicehall.games.scoundrels.strategy.plans import Offer
from dicehall.kit.actions import one_of, short
from dicehall.text import counted

JUDGED, SKILLED, UNSKILLED = "judged", "skilled", "unskilled"
LONGEST_TASK = 100


def fits(numbers: HouseRules) -> dict[str, str]:
    skilled, unskilled = narration.counting(numbers, True), narration.counting(numbers, False)
    return {SKILLED: f"Skilled: {skilled}", UNSKILLED: f"Unskilled: {unskilled}"}


def needed_field(numbers: HouseRules, default: int = 0, extra: bool = False) -> Field:
    least = {rolls.difficulty(numbers, needed): needed for needed in range(MAX_LEVEL, 0, -1)}
    named = ", ".join(f"{needed} {name}" for name, needed in reversed(least.items()))
    usual = default or numbers.normal_needed
    return fields.number("needed", "Successes needed", 1, MAX_LEVEL, usual, extra=extra, help=f"{named}.")


def task_field(question: str = "What are you trying?") -> Field:
    return fields.line("task", question, longest=LONGEST_TASK)


def fit_field(
    numbers: HouseRules, name: str = "fit", question: str = "Skilled or not", skilled: bool = True
) -> Field:
    return fields.pick(name, question, fits(numbers), SKILLED if skilled else UNSKILLED)


def foe_field(foes: list[Character | Npc], default: str = NONE, extra: bool = False) -> Field:
    """Only an NPC is a target, since a friend is tapped to be looked at."""
    choices = (
        Choice(foe.id, f"{foe.name} ({foe.level})", target=foe.id)
        if isinstance(foe, Npc)
        else Choice(foe.id, foe.name)
        for foe in foes
    )
    return fields.pick("against", "Opposed by", (Choice(NONE, "Nobody"), *choices), default, extra=extra)


def chosen(values: Values, name: str) -> str:
    """What a field that may be left at `NONE` names, or nothing."""
    value = values.text(name, NONE)
    return "" if value == NONE else value


def _aid_fields(numbers: HouseRules, character: Character, plan: Plan, prefilled: bool) -> Iterator[Field]:
    """What can be added to a cliché. What is spent or taken keeps its field, so an open form stays valid."""
    if character.gadgets:
        owned = {
            g.name: f"{g.name} ({'confiscated' if g.confiscated else f'+{g.level}'})"
            for g in character.gadgets
        }
        seldom = prefilled or all(gadget.confiscated for gadget in character.gadgets)
        yield fields.pick(
            "gadget", "Gadget or pet", {NONE: "None", **owned}, plan.gadget or NONE, extra=seldom
        )
    if character.level(DROID):
        yield fields.flag("hazard", "Resisting an environmental hazard", plan.hazard, extra=True)
    if plan.cliche in rolls.SENSES and not prefilled:
        return
    stocked = [gauge for gauge in rolls.SENSES.values() if character.left(gauge)]
    if any(map(character.full, rolls.SENSES.values())):
        cost = numbers.skill_cost
        enough = [gauge for gauge in stocked if character.left(gauge) >= cost]
        choices = {NONE: "No", **{g.value: f"Yes, {counted(cost, f'{g.label} point')}" for g in enough}}
        words = "The point adds no dice, and is" if cost == 1 else "The points add no dice, and are"
        hint = f"{words} spent only if the roll is unskilled."
        yield fields.pick(
            "focus",
            f"Spend {'a point' if cost == 1 else 'points'} for skill, if unskilled",
            choices,
            extra=plan.skilled or not enough,
            help=hint,
        )
    for gauge in rolls.SENSES.values():
        if character.full(gauge):
            question = f"{gauge.label} points to spend, for {counted(numbers.force_dice, 'die', 'dice')} each"
            seldom = gauge is Gauge.DARK or gauge not in stocked or plan.cliche in rolls.SENSES
            yield fields.number(gauge.value, question, 0, character.left(gauge), extra=seldom)


def _plan(cliche: str, task: Task, values: Values) -> Plan:
    fit, focus = values.text("fit"), chosen(values, "focus")
    return Plan(
        cliche,
        chosen(values, "gadget"),
        values.flag("hazard"),
        values.number(Gauge.FORCE.value),
        values.number(Gauge.DARK.value),
        Gauge(focus) if focus else None,
        plans.applies(task, cliche) if fit == JUDGED else fit == SKILLED,
        values.flag("trivial"),
        task.helps,
    )


def offered_roll(party: Party, character: Character, offer: Offer) -> Action[Scene]:
    """A roll that a beat or a call has set, filled in with the character's best cliché."""
    numbers = party.house_rules
    task, plan = offer.task, plans.plain_plan(numbers, character, offer)
    known = {name: f"{name} ({rolls.own_dice(character, name)})" for name in rolls.rollable(character)}
    judged = {JUDGED: "As the scene has it"} if task.suits else {}
    form = (
        fields.pick("cliche", "Cliché", known, plan.cliche, extra=bool(task.suits)),
        *_aid_fields(numbers, character, plan, prefilled=bool(task.suits)),
        fields.pick("fit", "Skilled or not", judged | fits(numbers), extra=True),
    )
    foe = party.name_of(task.foe)
    note = f"{rolls.worded_sources(numbers, character, plan)}{'' if plan.skilled else ', unskilled'}; "
    note += f"against {foe}’s roll." if offer.rival else f"{narration.goal(party, task)}."
    note += f" {narration.costly(numbers)}." if task.foe or task.costly else ""
    text = task.text or (f"Contest with {foe}" if foe else "Make the roll")
    warning = "This feeds the Dark Side." if offer.dark else ""
    label = short(f"Resist: {text}" if task.compulsion and offer.call else text)
    option = Option(offer.id, label, form, note, warning, target=task.foe)

    def use(table: Table, scene: Scene, values: Values) -> Scene:
        declared = _plan(values.text("cliche"), task, values)
        if offer.call:
            return contests.answer(table, scene, offer.call, declared)
        return contests.roll(table, scene, character.id, declared, task)

    return Action(option, use)


def free_rolls(party: Party, character: Character, refereed: bool) -> Iterator[Action[Scene]]:
    """A roll of each cliché, for whatever the player likes."""
    numbers, npcs = party.house_rules, [npc for npc in party.npcs if npc.vitality]
    foes: list[Character | Npc] = [*npcs, *(c for c in party.characters if c.in_action and c != character)]
    for cliche in rolls.rollable(character):
        form = (
            task_field(),
            foe_field(foes, extra=not npcs),
            needed_field(numbers, extra=refereed),
            *_aid_fields(numbers, character, Plan(cliche), prefilled=False),
            replace(fit_field(numbers), extra=True),
            fields.flag("trivial", "A trivial task", extra=True),
            fields.flag("costly", narration.costly(numbers), extra=True),
        )
        verb, ruling = ("Sense with", "sensing-dice") if cliche in rolls.SENSES else ("Roll", "dice")
        text = f"{verb} {cliche} ({counted(rolls.own_dice(character, cliche), 'die', 'dice')})"
        option = Option(f"roll:{key(cliche)}", short(text), form, ruling=ruling)
        yield Action(option, partial(_free_roll, character.id, cliche))


def _free_roll(who: str, cliche: str, table: Table, scene: Scene, values: Values) -> Scene:
    task = Task(
        values.text("task"), values.number("needed"), chosen(values, "against"), values.flag("costly")
    )
    return contests.roll(table, scene, who, _plan(cliche, task, values), task)


def hand_over(scene: Scene, character: Character) -> Iterator[Action[Scene]]:
    """Leave a beat that needs one roll to somebody else, by default the likeliest to make it."""
    beat, able = scene.story.beat, story.to_roll(scene)
    others = [other for other in able if other != character]
    if not (beat and beat.who is Who.ONE and character in able and others):
        return

    def use(table: Table, scene: Scene, values: Values) -> Scene:
        lead = values.text("who")
        table.tell(say(f"{character.name} leaves this one to {scene.party.name_of(lead)}.", Tone.QUIET))
        return replace(scene, story=replace(scene.story, lead=lead))

    who = replace(one_of(others), default=plans.likeliest(scene, others).id)
    yield Action(Option(f"hand:{scene.story.at}", "Leave this one to a friend", (who,)), use)
