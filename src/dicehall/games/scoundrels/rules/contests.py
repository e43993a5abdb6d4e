"""Make a roll in a scene: alone, against an NPC, or against another character who must first answer."""

from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.party import Attempt, Party, Plan, Task
from dicehall.games.scoundrels.rules import journal, rolls
from dicehall.games.scoundrels.state import Call, Scene

MAX_CALLS = 24


def roll(table: Table, scene: Scene, who: str, plan: Plan, task: Task) -> Scene:
    party = scene.party
    character, npc = party.character(who), party.npc(task.foe)
    if task.foe and not npc:
        rolls.check(party.house_rules, character, plan)
        text = f"{character.name} challenges {party.name_of(task.foe)} with {plan.cliche}"
        table.tell(say(narration.sentence(f"{text}: {task.text}" if task.text else text), ruling="both-roll"))
        return call_on(scene, task.foe, replace(task, foe=who), plan)
    thrown = rolls.throw(table, party.house_rules, character, plan, "Contest" if npc else "Roll")
    counter = rolls.npc_throw(table, party.house_rules, npc) if npc and party.npcs_roll else None
    task = replace(task, needed=npc.level) if npc else task
    return _record(table, scene, Attempt(party.rolls + 1, task, thrown, counter))


def call_on(scene: Scene, who: str, task: Task, challenge: Plan | None = None) -> Scene:
    if len(scene.calls) >= MAX_CALLS:
        raise BadInput(f"{MAX_CALLS} rolls are owed already. Let some be made first.")
    call = Call(scene.asked + 1, who, task, challenge)
    return replace(scene, calls=(*scene.calls, call), asked=call.number)


def without(scene: Scene, call: Call) -> Scene:
    return replace(scene, calls=tuple(other for other in scene.calls if other != call))


def answer(table: Table, scene: Scene, call: Call, plan: Plan) -> Scene:
    """Make a roll that is owed. A challenger rolls only now, so that neither side sees the other's dice."""
    scene, party = without(scene, call), scene.party
    if call.challenge is None:
        return roll(table, scene, call.who, plan, call.task)
    thrown = rolls.throw(table, party.house_rules, party.character(call.task.foe), call.challenge, "Contest")
    plan = replace(plan, trivial=call.challenge.trivial)  # it is one task for both
    counter = rolls.throw(table, party.house_rules, party.character(call.who), plan, "Contest")
    return _record(table, scene, Attempt(party.rolls + 1, replace(call.task, foe=call.who), thrown, counter))


def _record(table: Table, scene: Scene, attempt: Attempt) -> Scene:
    table.tell(narration.Judged(scene.party, attempt))
    party = journal.add_attempt(scene.party, attempt)
    return replace(scene, party=narration.tell_changes(table, scene.party, party))


def tidy(table: Table, scene: Scene) -> Scene:
    """Drop the calls that can no longer be answered, and bring the rest up to date."""
    calls = []
    for call in scene.calls:
        if why := _lapse(scene.party, call):
            table.tell(say(f"{scene.party.name_of(call.who)} no longer owes a roll. {why}", Tone.QUIET))
        else:
            calls.append(replace(call, task=replace(call.task, needed=_needed(scene.party, call))))
    return replace(scene, calls=tuple(calls))


def _needed(party: Party, call: Call) -> int:
    if npc := party.npc(call.task.foe):
        return npc.level
    return party.character(call.who).dark_level if call.task.compulsion else call.task.needed


def _lapse(party: Party, call: Call) -> str:
    character, npc = party.character(call.who), party.npc(call.task.foe)
    if not party.in_session:
        return "The game session has closed."
    if not (character.in_action and rolls.rollable(character)):
        return "They cannot roll."
    if call.task.compulsion and not character.dark_level:
        return "The Dark Side has no hold on them."
    if call.challenge:
        try:
            rolls.check(party.house_rules, party.character(call.task.foe), call.challenge)
        except BadInput:
            return "The challenger can no longer make the roll they declared."
    elif call.task.foe and not (npc and npc.vitality):
        return "The opponent is out of it."
    return ""
