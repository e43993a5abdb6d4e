"""The rolls that a character has been offered, and the plain way to make each."""

from dataclasses import dataclass

from dicehall import names
from dicehall.engine.dice.pools import Pool
from dicehall.games.scoundrels.numbers import HouseRules
from dicehall.games.scoundrels.party import DROID, Character, Party, Plan, Task
from dicehall.games.scoundrels.rules import rolls, story
from dicehall.games.scoundrels.rules.rolls import RollResult
from dicehall.games.scoundrels.state import Call, Scene
from dicehall.games.scoundrels.strategy import odds


@dataclass(frozen=True)
class Offer:
    """A roll that a beat or a call sets. `rival` is the opponent's pool as far as it is known."""

    id: str
    task: Task
    rival: Pool | None = None
    call: Call | None = None
    dark: int = 0


def offers(scene: Scene, character: Character) -> list[Offer]:
    """What is owed first, and then the beat's approaches."""
    party, beat = scene.party, scene.story.beat
    found = [
        Offer(f"answer:{call.number}", call.task, _rival(party, call.task, call.challenge), call)
        for call in scene.calls
        if call.who == character.id
    ]
    for task in story.tasks(scene, character):
        dark = beat.approaches[task.approach].dark if beat else 0
        found.append(Offer(f"try:{task.beat}:{task.approach + 1}", task, _rival(party, task), dark=dark))
    return found


def _rival(party: Party, task: Task, challenge: Plan | None = None) -> Pool | None:
    if challenge:
        seen = Plan(challenge.cliche, challenge.gadget, challenge.hazard)
        return rolls.pool(
            party.house_rules, rolls.dice(party.house_rules, party.character(task.foe), seen), skilled=True
        )
    npc = party.npc(task.foe)
    return rolls.pool(party.house_rules, npc.level, skilled=True) if npc and party.npcs_roll else None


def suits(task: Task, name: str) -> bool:
    """Whether the task names this cliché or gadget."""
    return any(f"-{word}" in f"-{names.slug(name)}" for word in task.suits)


def applies(task: Task, cliche: str) -> bool:
    """Whether a cliché is skilled here. A task that names none leaves it to the players."""
    return not task.suits or suits(task, cliche)


def plain_plans(character: Character, task: Task) -> list[Plan]:
    """Each cliché that is worth trying, with the best gadget that suits and no points spent."""
    handy = [gadget for gadget in character.gadgets if not gadget.confiscated and suits(task, gadget.name)]
    gadget = max(handy, key=lambda gadget: gadget.level).name if handy else ""
    known = rolls.rollable(character)
    usual = [name for name in known if name not in (*rolls.SENSES, DROID) or suits(task, name)]
    return [
        Plan(name, gadget, task.hazard, skilled=applies(task, name), helps=task.helps)
        for name in usual or known
    ]


def chance(numbers: HouseRules, character: Character, plan: Plan, offer: Offer) -> float:
    pool = rolls.pool(numbers, rolls.dice(numbers, character, plan), rolls.counts_as_skilled(plan))
    return odds.verdicts(pool, offer.task.needed, offer.rival)[RollResult.WON]


def plain_plan(numbers: HouseRules, character: Character, offer: Offer) -> Plan:
    return max(plain_plans(character, offer.task), key=lambda plan: chance(numbers, character, plan, offer))


def plain_chance(numbers: HouseRules, character: Character, offer: Offer) -> float:
    return chance(numbers, character, plain_plan(numbers, character, offer), offer)


def sensible(offered: list[Offer]) -> list[Offer]:
    """A roll that is owed comes first, and the Dark Side is not courted while there is another way."""
    owed = [offer for offer in offered if offer.call]
    return owed[:1] or [offer for offer in offered if not offer.dark] or offered


def plain_offer(numbers: HouseRules, character: Character, offered: list[Offer]) -> Offer:
    return max(sensible(offered), key=lambda offer: plain_chance(numbers, character, offer))


def likeliest(scene: Scene, characters: list[Character]) -> Character:
    """Whoever has the best chance in this beat without spending anything."""

    def best(character: Character) -> float:
        ways = sensible([offer for offer in offers(scene, character) if not offer.call])
        return max(plain_chance(scene.party.house_rules, character, offer) for offer in ways)

    return max(characters, key=best)
