"""Advice on a roll, and the bots."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds.reports import Advice, Chance, percent
from dicehall.engine.play.bots import Bot
from dicehall.games.scoundrels.numbers import HouseRules
from dicehall.games.scoundrels.orders.choices import ROLLER
from dicehall.games.scoundrels.orders.seats import ACT, SPEND
from dicehall.games.scoundrels.party import Character, Gauge, Plan, Task, key
from dicehall.games.scoundrels.rules import rolls, trials
from dicehall.games.scoundrels.state import Scene
from dicehall.games.scoundrels.strategy import plans
from dicehall.games.scoundrels.strategy.plans import Offer
from dicehall.kit.adventure.walk import UNREAD
from dicehall.text import counted

WORTH_OF_A_POINT = 0.2
"""A Force point is spent only where it adds more than this to the chance of success."""

WORTH_OF_A_LAST_POINT = 0.02
"""The same in a script's last beat, when there is nothing left to save it for."""

_MOST_SHOWN = 3


def _spendings(numbers: HouseRules, character: Character, plan: Plan) -> Iterator[Plan]:
    """Every way to spend The Force on a roll."""
    left = 0 if plan.cliche in rolls.SENSES else character.force
    yield from (replace(plan, force=points) for points in range(left + 1))
    if not plan.skilled:
        yield from (
            replace(plan, force=points, focus=Gauge.FORCE) for points in range(left - numbers.skill_cost + 1)
        )


def _cost(numbers: HouseRules, plan: Plan) -> int:
    return rolls.spent(numbers, plan, Gauge.FORCE)


def _by_points(
    numbers: HouseRules, character: Character, offer: Offer, plain: Plan, unaided: str
) -> tuple[Chance, ...]:
    """The roll's chance with each amount of Force, spent in the best way, which the label names."""
    chance = partial(plans.chance, numbers, character, offer=offer)
    best = {_cost(numbers, plan): plan for plan in sorted(_spendings(numbers, character, plain), key=chance)}
    return tuple(
        Chance(f"with {_spent_on(numbers, plan)}" if points else unaided, chance(plan))
        for points, plan in sorted(best.items())[: _MOST_SHOWN + 1]
    )


def _spent_on(numbers: HouseRules, plan: Plan) -> str:
    if not plan.focus:
        return f"{plan.force} Force"
    skill = numbers.skill_cost
    return f"{_cost(numbers, plan)} Force ({skill} for skill)" if plan.force else f"{skill} Force for skill"


def advise(scene: Scene, prompt: Prompt) -> Advice | None:
    """Each roll's chance for each amount of Force, and the best roll if one has been set."""
    if prompt.kind != ACT:
        return None
    numbers, character = scene.party.house_rules, scene.party.character(prompt.unit)
    offers = [offer for offer in plans.offers(scene, character) if prompt.option(offer.id)]
    odds = {
        o.id: _by_points(numbers, character, o, plans.plain_plan(numbers, character, o), "to succeed")
        for o in offers
    }
    for cliche in rolls.rollable(character):
        if prompt.option(id_ := f"roll:{key(cliche)}"):
            odds[id_] = _by_points(
                numbers, character, Offer(id_, Task(needed=numbers.normal_needed)), Plan(cliche), "at Normal"
            )
    if offers:
        return Advice(odds, *_best(scene, character, offers))
    return _on_choosing(scene, character, prompt, odds) if scene.story.choices else Advice(odds)


def _on_choosing(
    scene: Scene, character: Character, prompt: Prompt, odds: dict[str, tuple[Chance, ...]]
) -> Advice:
    """The default choice, with The Force if the roll is this character's and is worth it."""
    numbers, best, why = scene.party.house_rules, Answer(prompt.default), UNREAD
    for choice in scene.story.choices:
        if not (choice.trial and (option := prompt.option(choice.id))):
            continue
        staged = trials.staged(scene, choice)
        mine = all(field.default == character.id for field in option.fields if field.name == ROLLER)
        for offer in plans.offers(staged, character) if mine else ():
            plain = plans.plain_plan(numbers, character, offer)
            # The label has the chance with nothing spent.
            odds[choice.id] = _by_points(numbers, character, offer, plain, "")[1:]
            if choice.id == prompt.default:
                roll, reason = _best(staged, character, [offer])
                best, why = Answer(choice.id, roll.values), f"{UNREAD} {reason}"
    return Advice(odds, best if prompt.default.startswith("choose:") else None, why)


def _best(scene: Scene, character: Character, offers: list[Offer]) -> tuple[Answer, str]:
    numbers = scene.party.house_rules
    last = scene.story.beat and scene.story.at == len(scene.story.script.beats)
    worth = WORTH_OF_A_LAST_POINT if last else WORTH_OF_A_POINT

    def value(choice: tuple[Offer, Plan]) -> float:
        offer, plan = choice
        return plans.chance(numbers, character, plan, offer) - worth * _cost(numbers, plan)

    choices = (
        (offer, plan)
        for offer in plans.sensible(offers)
        for plain in plans.plain_plans(character, offer.task)
        for plan in _spendings(numbers, character, plain)
    )
    offer, plan = max(choices, key=value)
    values = Values(cliche=plan.cliche)
    if plan.force:
        values["force"] = plan.force
    if plan.focus:
        values["focus"] = plan.focus.value
    chance = percent(plans.chance(numbers, character, plan, offer))
    why = f"{rolls.worded_sources(numbers, character, plan)} succeeds {chance} of the time"
    if points := _cost(numbers, plan):
        skill = "one" if numbers.skill_cost == 1 else numbers.skill_cost
        why += f", for {counted(points, 'Force point')}{f' with {skill} for skill' if plan.focus else ''}"
        why += f"; without, {percent(plans.plain_chance(numbers, character, offer))}"
    elif character.force:
        why += "; The Force would add too little to be worth a point"
    return Answer(offer.id, values), f"{why}."


class PlainBot(Bot[Scene]):
    """Takes its best cliché and spends no Force. Left to itself in free play, it rolls for practice."""

    def decide(self, sight: Scene, prompt: Prompt, random: Random) -> Answer | None:
        if prompt.awaited:
            return Answer(prompt.default) if prompt.kind in (ACT, SPEND) else None
        free = [option.id for option in prompt.options if option.id.startswith("roll:")]
        return Answer(random.choice(free)) if free else None


class ExpertBot(PlainBot):
    """Follows the advice, and so spends The Force where it matters."""

    def decide(self, sight: Scene, prompt: Prompt, random: Random) -> Answer | None:
        advice = advise(sight, prompt) if prompt.awaited else None
        return advice.best if advice and advice.best else super().decide(sight, prompt, random)
