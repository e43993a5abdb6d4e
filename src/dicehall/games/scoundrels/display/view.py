"""What the table looks like: the party's cards, the beat, the latest rolls and the ledger."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import (
    Card,
    Engagement,
    Fact,
    Grid,
    Group,
    Item,
    Link,
    Meter,
    Note,
    RecordSheet,
    Tag,
    View,
)
from dicehall.engine.play.history import titled
from dicehall.engine.play.seats import REFEREE
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.display.meters import meters
from dicehall.games.scoundrels.party import DROID, THE_FORCE, Character, Gauge, Npc, Party, Plan
from dicehall.games.scoundrels.rules import advancement, rolls
from dicehall.games.scoundrels.setup import sheets
from dicehall.games.scoundrels.setup.sheets import Paper
from dicehall.games.scoundrels.state import Call, Scene, SceneBeat, Script, Who
from dicehall.kit.adventure import view as adventure
from dicehall.kit.sides import lined_up
from dicehall.text import listed

ROLLS_SHOWN = 6
ENTRIES_SHOWN = 8

_WHO = {Who.ONE: "One of you rolls.", Who.EVERYONE: "Everyone rolls.", Who.TEMPTED: "The tempted roll."}


def seen_by(scene: Scene, seat: str) -> Scene:
    """Players see no more of the script than the beat before them, nor the points behind a challenge."""
    if seat == REFEREE:
        return scene
    story = scene.story
    beats = tuple(
        _unspoilt(b) if place == story.at else SceneBeat("") for place, b in enumerate(story.script.beats, 1)
    )
    calls = tuple(_unpledged(scene.party, call, seat) for call in scene.calls)
    walk = story.walk and story.walk.for_players()
    return replace(scene, story=replace(story, script=Script(beats), walk=walk), calls=calls)


def _unspoilt(beat: SceneBeat) -> SceneBeat:
    approaches = tuple(replace(approach, success="") for approach in beat.approaches)
    return replace(beat, approaches=approaches, success="", failure="", on_success="", on_failure="")


def _unpledged(party: Party, call: Call, seat: str) -> Call:
    plan = call.challenge
    if plan is None or party.character(call.task.foe).seat == seat:
        return call
    return replace(call, challenge=Plan(plan.cliche, plan.gadget, plan.hazard))


def card(paper: Paper) -> Card:
    c = paper.character
    points = ", ".join(f"{pot or 'general'} {held}" for pot, held in paper.points)
    items = tuple(
        Item(f"{g.name} +{g.level}", "confiscated" if g.confiscated else "pet" * g.pet, not g.confiscated)
        for g in c.gadgets
    )
    return Card(
        c.id,
        c.name,
        ", ".join(filter(None, (c.job, c.race))),
        meters(c),
        (Fact("Points", points),) if points else (),
        () if c.vitality else (Tag("out of action", Tone.GRAVE),),
        items,
        art=_art(c),
        seat=c.seat,
        out=not c.vitality,
    )


def _art(character: Character) -> str:
    if character.level(DROID):
        return "droid"
    if character.level(THE_FORCE) > 2:
        return "mystic"
    return "scoundrel" if character.gadgets or character.level(THE_FORCE) else "bruiser"


def full_card(paper: Paper, *more: Fact) -> Card:
    """A card with the character's story on it too."""
    brief, reason = card(paper), paper.character.reason
    return replace(
        brief, facts=(*brief.facts, *more, *([Fact("Shuns the Empire", reason)] if reason else []))
    )


def member_card(party: Party, character: Character) -> Card:
    return full_card(sheets.paper_of(party, character), Fact("Next", advancement.prospect(party, character)))


def record_sheet(paper: Paper) -> RecordSheet:
    c = paper.character
    warnings = (*(f"Illegal: {fault}" for fault in paper.faults), *paper.warnings)
    figures = {
        "name": c.name,
        "cliches": [{"name": k.name, "dice": k.level, "sides": 6, "double_pump": False} for k in c.cliches],
        "job": c.job,
        "race": c.race,
        "reason": c.reason,
        "gadgets": [
            {"name": g.name, "dice": g.level, "pet": g.pet, "confiscated": g.confiscated} for g in c.gadgets
        ],
        "vitality": c.vitality,
        "force": c.force,
        "dark_side": c.dark_level,
        "points": [{"cliche": pot or None, "points": held} for pot, held in paper.points],
        "faults": list(paper.faults),
        "warnings": list(warnings),
    }
    return RecordSheet(c.name, full_card(paper), sheets.write(paper), figures, warnings)


def _npc_card(npc: Npc) -> Card:
    gauges = (Meter("Level", npc.level, npc.level, 6), Meter("Vitality", npc.vitality, npc.full_vitality))
    return Card(npc.id, npc.name, meters=gauges, art="official", out=not npc.vitality)


def calendar(party: Party) -> str:
    """Where the game sessions and the arc stand."""
    if not party.session:
        return "No game session yet"
    session = f"Game session {party.session}{'' if party.in_session else ' is closed'}"
    return f"{session} · {party.arc}" if party.arc else session


def ledger(party: Party, most: int) -> Iterator[Grid]:
    lines = (*party.books.since(len(party.books) - most), *party.ledger)
    rows = tuple(
        (str(e.session), party.name_of(e.who) or e.who, f"{e.points:+} {e.pot or 'general'}", e.why)
        for e in reversed(sorted(lines, key=lambda line: (line.session, line.roll))[-most:])
    )
    if rows:
        title = titled("Ledger", len(rows), len(party.books) + len(party.ledger))
        yield Grid(title, ("Session", "Who", "Points", "Why"), rows)


def _rolls(party: Party) -> Iterator[Grid]:
    scored = partial(rolls.successes, party.house_rules)
    rows = tuple(
        (
            str(a.number),
            a.throw.name,
            narration.counted_sources(a.throw),
            f"{scored(a.throw)} v {scored(a.counter) if a.counter else a.task.needed}",
            narration.result(party.house_rules, a),
        )
        for a in reversed(party.attempts[-ROLLS_SHOWN:])
    )
    if rows:
        yield Grid("Latest rolls", ("Roll", "Who", "Dice", "Successes", "Result"), rows)


def _notes(scene: Scene, seat: str) -> Iterator[Note]:
    yield from adventure.notes(scene.story.walk)
    beat = scene.story.beat
    if beat and not beat.losses:
        yield Note(beat.title, f"{beat.text} {_WHO[beat.who]}".strip())
    if beat and seat == REFEREE and not scene.story.walk:
        ways = listed([f"{way.label} ({way.against or way.needed})" for way in beat.approaches], "or")
        ends = (("On success", beat.success), ("On failure", beat.failure))
        yield Note(
            "For the referee", "\n".join([f"{ways}.", *(f"{when}: {text}" for when, text in ends if text)])
        )
    if scene.calls:
        owed = (f"{scene.party.name_of(call.who)}: {call.task.text or 'a roll'}" for call in scene.calls)
        yield Note("Rolls owed", "\n".join(owed))


def _opposition(scene: Scene, groups: list[Group]) -> Engagement | None:
    """The party and the NPCs, while there are both. An arrow is a roll that is owed against somebody."""
    if not (scene.party.in_session and scene.party.npcs and scene.party.present):
        return None
    tokens = lined_up(groups, Gauge.VITALITY.label)
    present = {token.id for token in tokens}
    owed = (call for call in scene.calls if {call.who, call.task.foe} <= present)
    return Engagement(
        "Face to face", tokens, tuple(Link(call.who, call.task.foe, "opposes") for call in owed)
    )


def draw(scene: Scene, seat: str) -> View:
    party = scene.party
    if party.in_session:
        cards = tuple(card(sheets.paper_of(party, character)) for character in party.present)
    else:
        cards = tuple(member_card(party, character) for character in party.present)
    groups = [Group("The party", cards, 0)]
    groups += [Group("NPCs", tuple(map(_npc_card, party.npcs)), 1)] if party.npcs else []
    grids = (*_rolls(party), *ledger(party, ENTRIES_SHOWN * (1 if party.in_session else 5)))
    if (walk := scene.story.walk) and walk.running and seat != REFEREE:
        grids = ()  # they would come between the prose and its choices
    return View(
        calendar(party), tuple(groups), None, _opposition(scene, groups), grids, tuple(_notes(scene, seat))
    )
