"""Game sessions, story arcs, and what advancement points buy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.numbers import MAX_LEVEL, HouseRules
from dicehall.games.scoundrels.party import (
    DROID,
    GENERAL,
    MAX_GADGETS,
    THE_DARK_SIDE,
    THE_FORCE,
    Cause,
    Change,
    Character,
    Cliche,
    Gadget,
    Gauge,
    LedgerEntry,
    Party,
)
from dicehall.games.scoundrels.rules import journal
from dicehall.kit.risus.cliches import MAX_CLICHES
from dicehall.names import fold
from dicehall.text import counted, listed

_AWARDS = (Cause.ARC, Cause.SHEET, Cause.REFEREE)
_MOST_AWARDS_AT_HAND = 40


@dataclass(frozen=True)
class Purchase:
    """One more level of a cliché or gadget. At `level` 0 it is a new one."""

    name: str
    level: int
    gadget: bool = False
    pet: bool = False

    def cost(self, numbers: HouseRules) -> int:
        if self.gadget:
            return numbers.gadget_level_cost * self.level or numbers.new_gadget_cost
        return numbers.level_cost * self.level or numbers.new_cliche_cost

    @property
    def cause(self) -> Cause:
        return Cause.GADGET if self.gadget else Cause.CLICHE


def credit(party: Party, who: str, pot: str, points: int, cause: Cause, why: str, bought: str = "") -> Party:
    entry = LedgerEntry(party.session, party.rolls, who, pot, points, cause, why, bought)
    awards = [line for line in party.ledger if line.cause in _AWARDS]
    if cause in _AWARDS and len(awards) >= _MOST_AWARDS_AT_HAND:  # a game session can hold any number
        others = tuple(line for line in party.ledger if line.cause not in _AWARDS)
        party = replace(party, ledger=others, books=party.books.add(*awards))
    return replace(party, ledger=(*party.ledger, entry)) if points else party


def gather(party: Party) -> Party:
    """Count whoever is present as taking part in the open game session."""
    for character in party.present:
        if party.in_session and not character.took_part:
            party = party.with_character(replace(character, took_part=True, sessions=character.sessions + 1))
    return party


def open_session(party: Party) -> Party:
    characters = tuple(replace(character, spending=False) for character in party.characters)
    party = replace(party, ledger=(), books=party.books.add(*party.ledger))
    return gather(replace(party, characters=characters, session=party.session + 1, in_session=True))


def close_session(table: Table, party: Party) -> Party:
    """Everyone who took part earns general points, the rolls become final, and spending opens."""
    players = [character for character in party.characters if character.took_part]
    points = party.house_rules.session_points
    for character in players:
        party = credit(party, character.id, GENERAL, points, Cause.TOOK_PART, "took part in the game session")
        party = party.with_character(replace(character, took_part=False, spending=True))
    earned = f" {_each_earns(players, points)} for taking part." if players and points else ""
    table.tell(say(f"Game session {party.session} closes.{earned}", Tone.GOOD, "general-points"))
    table.reveal_seed()
    return journal.seal(replace(party, in_session=False))


def complete_arc(table: Table, party: Party, who: Iterable[str], points: int) -> Party:
    players = [party.character(id_) for id_ in who]
    name = party.arc or f"Story arc {party.arcs_done + 1}"
    for character in players:
        party = credit(party, character.id, GENERAL, points, Cause.ARC, f"completed the story arc: {name}")
    text = f"The story arc is complete: {narration.sentence(name)} {_each_earns(players, points)}."
    table.tell(say(text, Tone.GOOD, "general-points"))
    return replace(party, arc="", arcs_done=party.arcs_done + 1)


def _each_earns(players: list[Character], points: int) -> str:
    verb = "earns" if len(players) == 1 else "each earn"
    return f"{listed([character.name for character in players])} {verb} {counted(points, 'general point')}"


def raises(party: Party, character: Character) -> Iterator[Purchase]:
    """What could still go up a level at this close, whether or not the points are there."""
    lines = (e for e in party.ledger if (e.who, e.session) == (character.id, party.session))
    # A purchase that is paid from two pots has two lines, with one reason.
    done = Counter((cause, name) for cause, name, _ in {(e.cause, e.bought, e.why) for e in lines})
    most = party.house_rules.levels_a_session
    owned = [Purchase(cliche.name, cliche.level) for cliche in character.cliches]
    owned += [Purchase(gadget.name, gadget.level, gadget=True) for gadget in character.gadgets]
    return (p for p in owned if done[p.cause, p.name] < most and p.level < MAX_LEVEL)


def funds(party: Party, who: str, purchase: Purchase) -> tuple[int, int]:
    """The cliché's own points and the general points that may go toward a purchase."""
    own = 0 if purchase.gadget or not purchase.level else party.points(who, purchase.name)
    return max(own, 0), max(party.points(who), 0)


def shortfall(party: Party, who: str, purchase: Purchase) -> int:
    return max(purchase.cost(party.house_rules) - sum(funds(party, who, purchase)), 0)


def best_raise(party: Party, character: Character) -> Purchase | None:
    """The highest level that the points will raise."""
    affordable = [p for p in raises(party, character) if not shortfall(party, character.id, p)]
    return max(affordable, key=lambda purchase: (purchase.level, not purchase.gadget), default=None)


def prospect(party: Party, character: Character) -> str:
    """The raise that a character is closest to, in words."""
    coming = raises(replace(party, session=party.session + 1), character)
    nearest = min(coming, key=lambda p: (shortfall(party, character.id, p), -p.level), default=None)
    if nearest is None:
        return "nothing left to raise"
    short = shortfall(party, character.id, nearest)
    goal = f"{nearest.name} {nearest.level + 1}"
    return f"{counted(short, 'point')} short of {goal}" if short else f"has the points for {goal}"


def buy(table: Table, party: Party, who: str, purchase: Purchase) -> Party:
    """Pay from the cliché's own points first, since they are good for nothing else."""
    character = party.character(who)
    own, general = funds(party, who, purchase)
    goal, cost = f"{purchase.name} {purchase.level + 1}", purchase.cost(party.house_rules)
    if own + general < cost:
        has = f"{own} for it and {general} general" if own else f"{general} general"
        raise BadInput(f"{goal} costs {counted(cost, 'point')}, and {character.name} has {has}.")
    why = f"raised to {goal}" if purchase.level else f"gained {goal}"
    own, lines = min(own, cost), len(party.ledger)
    for pot, points in ((purchase.name, own), (GENERAL, cost - own)):
        party = credit(party, who, pot, -points, purchase.cause, why, purchase.name)
    paid = listed([narration.pot_points(entry) for entry in party.ledger[lines:]])
    ruling = "gadget-levels" if purchase.gadget else "spending"
    party = party.with_character(
        _raised(character, purchase) if purchase.level else _gained(character, purchase)
    )
    if purchase.name == THE_FORCE and not purchase.gadget:
        party = journal.change(party, [Change(who, Gauge.FORCE, 1, purchase.level + 1)])
    line = say(
        f"{character.name} spends {paid}, and now has {goal}.", Tone.GOOD, ruling, narration.PARTY_SIDE
    )
    table.tell(line.acted(*narration.meters_changed(character, party.character(who))))
    return party


def _raised(character: Character, purchase: Purchase) -> Character:
    name, level = purchase.name, purchase.level + 1
    if purchase.gadget:
        gadgets = tuple(replace(g, level=level) if g.name == name else g for g in character.gadgets)
        return replace(character, gadgets=gadgets)
    cliches = tuple(Cliche(name, level) if cliche.name == name else cliche for cliche in character.cliches)
    return replace(character, cliches=cliches)


def _gained(character: Character, purchase: Purchase) -> Character:
    if purchase.gadget:
        return with_gadget(character, Gadget(purchase.name, 1, purchase.pet))
    if purchase.name == DROID:
        raise BadInput("Droid cannot be learned: a character is built as one or is not.")
    return with_cliche(character, Cliche(purchase.name, 1))


def with_cliche(character: Character, cliche: Cliche) -> Character:
    if cliche.name == THE_DARK_SIDE:
        raise BadInput("The Dark Side is never bought. The referee gives it for what a character does.")
    _check_room(
        character, cliche.name, [known.name for known in character.cliches], MAX_CLICHES - 1, "clichés"
    )
    return replace(character, cliches=(*character.cliches, cliche))


def with_gadget(character: Character, gadget: Gadget) -> Character:
    _check_room(character, gadget.name, [known.name for known in character.gadgets], MAX_GADGETS, "gadgets")
    return replace(character, gadgets=(*character.gadgets, gadget))


def _check_room(character: Character, name: str, owned: list[str], most: int, kind: str) -> None:
    if any((fold(name) or name) == (fold(known) or known) for known in owned):
        raise BadInput(f"{character.name} already has {name}.")
    if len(owned) >= most:
        raise BadInput(f"A character has at most {most} {kind}.")
