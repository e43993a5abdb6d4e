"""After a scene: what each character earned, bought and lost."""

from collections import Counter
from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.rules import Launch, Outcome
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.campaign.state import PlayedScene, Saga
from dicehall.games.scoundrels.party import Cause, Character, Gauge, Party
from dicehall.games.scoundrels.rules import advancement, journal
from dicehall.games.scoundrels.state import Scene
from dicehall.text import counted


def report(saga: Saga, sent: Launch[Scene], ended: Scene, outcome: Outcome) -> Launch[Scene]:
    return Launch(sent.number, ended.title, ended)


def debrief(table: Table, saga: Saga, returned: Launch[Scene]) -> tuple[Saga, PlayedScene]:
    scene, before = returned.state, saga.party
    home = tuple(replace(c, away=False, seat=c.id, player="") for c in scene.party.characters)
    party = journal.seal(replace(scene.party, characters=home, npcs=()))
    fresh = list(
        (Counter((*party.books.since(len(before.books)), *party.ledger)) - Counter(before.ledger)).elements()
    )
    earned = [entry for entry in fresh if entry.points > 0 and entry.cause is not Cause.SHEET]
    story = scene.story
    result = f"{story.won} of {counted(story.won + story.lost, 'beat')} won" if story.at else "free play"
    if reached := story.walk and story.walk.reached:
        result = f"it ended in “{reached.title}”"
    table.tell(say(f"{scene.title} is over{f': {result}' if story.at or reached else ''}.", Tone.STORY))
    for character in scene.party.characters:
        points = sum(entry.points for entry in earned if entry.who == character.id)
        bought = list(dict.fromkeys(e.why for e in fresh if e.who == character.id and e.bought))
        if points or not character.away:
            table.tell(say(_account(party, character, points, bought), ruling="carrying-over"))
    cast, rolls = tuple(character.name for character in scene.party.present), party.rolls - before.rolls
    total = sum(entry.points for entry in earned)
    played = PlayedScene(len(saga.history) + 1, scene.title, party.session, cast, rolls, total, result)
    return replace(saga, party=party), played


def _account(party: Party, character: Character, points: int, bought: list[str]) -> str:
    low = [g for g in Gauge if character.left(g) < character.full(g)]
    parts = [f"earned {counted(points, 'point')}", *bought]
    parts += [f"{gauge.label} {character.left(gauge)} of {character.full(gauge)}" for gauge in low]
    parts += [f"{gadget.name} still confiscated" for gadget in character.gadgets if gadget.confiscated]
    return f"{character.name}: {'; '.join(parts)}; {advancement.prospect(party, character)}."
