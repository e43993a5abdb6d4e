"""A character's meters, for its card and for the cues that change them."""

from dicehall.engine.display.views import Meter
from dicehall.games.scoundrels.party import THE_FORCE, Character, Gauge
from dicehall.games.scoundrels.rules import rolls


def meters(character: Character) -> tuple[Meter, ...]:
    """Its gauges, then the dice that each cliché now rolls."""
    gauges = (Meter(g.label, character.left(g), character.full(g)) for g in Gauge if character.full(g))
    cliches = (cliche for cliche in character.cliches if cliche.name != THE_FORCE)
    return (*gauges, *(Meter(c.name, rolls.own_dice(character, c.name), c.level, 6) for c in cliches))
