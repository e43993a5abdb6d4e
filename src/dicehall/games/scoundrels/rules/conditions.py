"""What happens to figures without a roll: they come and go, rest, fall to the Dark Side, lose a gadget."""

from collections.abc import Iterable
from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.setup import unique_name
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.display.narration import PARTY_SIDE
from dicehall.games.scoundrels.numbers import MAX_LEVEL
from dicehall.games.scoundrels.party import (
    MAX_CHARACTERS,
    MAX_NPCS,
    NONE,
    Cause,
    Change,
    Gauge,
    Npc,
    Party,
)
from dicehall.games.scoundrels.rules import advancement, journal
from dicehall.games.scoundrels.setup.sheets import Paper
from dicehall.names import slug
from dicehall.text import listed

WHOLE = MAX_LEVEL
"""As an amount of rest: enough to fill any gauge."""


def enlist(party: Party, paper: Paper, seat: str = "", player: str = "", bot: bool = False) -> Party:
    """Add a character, who is last in the party. With no `seat` given they get their own."""
    if len(party.characters) >= MAX_CHARACTERS:
        raise BadInput(f"A party has at most {MAX_CHARACTERS} characters.")
    ids = [character.id for character in party.characters]
    _, name = unique_name(paper.character.name, (slug(character.name) for character in party.characters))
    # A retired character's lines stay in the ledger, so their id is never used again.
    id_, _ = unique_name(name, (NONE, *ids, *party.account_holders))
    character = replace(paper.character, id=id_, name=name, seat=seat or id_, player=player, bot=bot)
    party = journal.admit(replace(party, characters=(*party.characters, character)), character)
    for pot, points in paper.points:
        party = advancement.credit(party, id_, pot, points, Cause.SHEET, "brought in on the sheet")
    return party


def add_npc(party: Party, name: str, level: int, vitality: int) -> Party:
    if len(party.npcs) >= MAX_NPCS:
        raise BadInput(f"A scene has at most {MAX_NPCS} NPCs. Remove one first.")
    # No name's slug holds an underscore, so this is never a character's id.
    npc = Npc(f"npc_{party.npcs_made + 1}", name, level, vitality, vitality)
    return journal.admit(replace(party, npcs=(*party.npcs, npc), npcs_made=party.npcs_made + 1), npc)


def rest(table: Table, party: Party, who: Iterable[str], vitality: int, force: int) -> Party:
    """Recover so much Vitality, and so much of The Force and of the Dark Side."""
    resting = [party.character(id_) for id_ in who]
    changes = [
        Change(character.id, gauge, vitality if gauge is Gauge.VITALITY else force, character.full(gauge))
        for character in resting
        for gauge in Gauge
    ]
    kind = "A whole rest" if vitality == WHOLE else "A short rest"
    table.tell(say(f"{kind} for {listed([character.name for character in resting])}.", Tone.QUIET, "rest"))
    return narration.tell_changes(table, party, journal.change(party, changes))


def darken(table: Table, party: Party, who: str, dice: int, deed: str) -> Party:
    character = party.character(who)
    level = min(character.dark_level + dice, MAX_LEVEL)
    text = f"The Dark Side in {character.name} grows to {level}: {narration.sentence(deed)}"
    party = party.with_character(replace(character, dark_level=level))
    party = journal.change(party, [Change(who, Gauge.DARK, dice, level)])
    cues = narration.meters_changed(character, party.character(who))
    table.tell(say(text, Tone.WARNING, "dark-side", PARTY_SIDE).acted(*cues))
    return party


def confiscate(table: Table, party: Party, who: str, gadgets: Iterable[str], taken: bool) -> Party:
    """Take these gadgets from a character, or give them back."""
    character, named = party.character(who), set(gadgets)
    moved = [g.name for g in character.gadgets if g.name in named and g.confiscated != taken]
    if moved:
        text = f"Confiscated from {character.name}" if taken else f"Back with {character.name}"
        table.tell(
            say(f"{text}: {listed(moved)}.", Tone.WARNING if taken else Tone.GOOD, "confiscation", PARTY_SIDE)
        )
    kept = tuple(replace(g, confiscated=taken) if g.name in moved else g for g in character.gadgets)
    return party.with_character(replace(character, gadgets=kept))


def settle(before: Party, after: Party) -> Party:
    """Put what the referee changed by hand into the journal, and keep each gauge within its full level."""
    set_by_hand = set(journal.standing(*after.figures))
    changes = sorted(set_by_hand - set(journal.standing(*before.figures)), key=str)
    for was, now in zip(before.characters, after.characters, strict=True):
        for gauge in Gauge:
            grown = now.full(gauge) - was.full(gauge)
            if grown:
                changes.append(Change(now.id, gauge, max(grown, 0), now.full(gauge)))
            elif now.left(gauge) > now.full(gauge):
                advice = "" if gauge is Gauge.VITALITY else " Raise that first."
                raise BadInput(f"{now.name}’s full {gauge.label} is {now.full(gauge)}.{advice}")
    npcs = tuple(replace(npc, full_vitality=max(npc.full_vitality, npc.vitality)) for npc in after.npcs)
    return journal.change(replace(after, npcs=npcs), changes) if changes else after
