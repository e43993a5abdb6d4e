"""The words for rolls and for what they change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dicehall.engine.display.cues import Cue, Effect
from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.display.meters import meters
from dicehall.games.scoundrels.numbers import HouseRules
from dicehall.games.scoundrels.party import Attempt, Character, Gauge, LedgerEntry, Party, Task, Throw
from dicehall.games.scoundrels.rules import rolls
from dicehall.games.scoundrels.rules.rolls import RollResult
from dicehall.kit.cues import meter_cue, meter_cues, out_cue, shot_cue
from dicehall.text import counted, listed

_TONES = {RollResult.WON: Tone.GOOD, RollResult.LOST: Tone.HIT, RollResult.TIED: Tone.QUIET}
PARTY_SIDE = 0
"""The side of every player's seat."""


class Judged(NamedTuple):
    """A roll that has been made, or ruled on `again`."""

    party: Party
    attempt: Attempt
    again: bool = False


def costly(numbers: HouseRules) -> str:
    return f"Failing costs {numbers.wound} Vitality"


def counting(numbers: HouseRules, skilled: bool) -> str:
    """`4, 5 and 6 count`, `only 6s count`."""
    pool = rolls.pool(numbers, 1, skilled)
    faces = [str(face) for face in range(pool.threshold, pool.sides + 1)]
    return f"{listed(faces)} count" if len(faces) > 1 else f"only {faces[0]}s count"


def scored(count: int) -> str:
    return counted(count, "success", "successes")


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def counted_sources(thrown: Throw) -> str:
    return thrown.sources if thrown.helps else f"{thrown.sources}, less {thrown.plan.gadget}"


def thrown_words(numbers: HouseRules, thrown: Throw) -> str:
    """`Smuggler 3 + Force 3 [6 4 2 1 5 3]: 3 successes`."""
    plan = thrown.plan
    skill = ""
    if not plan.skilled:
        skill = (
            f", made skilled by {numbers.skill_cost} {plan.focus.label}"
            if plan.focus
            else f", unskilled so {counting(numbers, False)}"
        )
    faces = " ".join(map(str, rolls.counted_faces(thrown)))
    return f"{counted_sources(thrown)} [{faces}]{skill}: {scored(rolls.successes(numbers, thrown))}"


def goal(party: Party, task: Task) -> str:
    """`2 needed (Normal)`."""
    if task.foe:
        return f"{task.needed} needed ({party.name_of(task.foe) or 'opposed'})"
    grade = "compulsion" if task.compulsion else rolls.difficulty(party.house_rules, task.needed)
    return f"{task.needed} needed ({grade})"


def result(numbers: HouseRules, attempt: Attempt) -> str:
    """A word or two."""
    verdict = rolls.verdict(numbers, attempt)
    if attempt.void:
        return "void"
    if verdict is RollResult.TIED:
        return "a tie"
    won = verdict is RollResult.WON
    if attempt.task.foe:
        return "wins" if won else "loses"
    if attempt.task.compulsion:
        return "resists" if won else "gives in"
    return "succeeds" if won else "fails"


def attempt_line(party: Party, attempt: Attempt, again: bool = False) -> Line:
    """`Roll 3. Ana succeeds at “Pick the lock” with Smuggler: 3 successes, 2 needed.`"""
    numbers, task, thrown, counter = party.house_rules, attempt.task, attempt.throw, attempt.counter
    verdict, foe = rolls.verdict(numbers, attempt), party.name_of(task.foe) or "the opposition"
    if task.foe:
        deed = {RollResult.WON: "beats", RollResult.LOST: "loses to"}.get(verdict, "ties with") + f" {foe}"
    else:
        deed = result(numbers, replace(attempt, void=False))
    aim = "" if not task.text else f" (“{task.text}”)" if task.compulsion else f" at “{task.text}”"
    text = f"Roll {attempt.number}{' as ruled' if again else ''}. {thrown.name} {deed}{aim}"
    text += f" with {thrown.plan.cliche}{'' if rolls.counts_as_skilled(thrown.plan) else ', unskilled'}"
    text += f": {scored(rolls.successes(numbers, thrown))}"
    working = thrown_words(numbers, thrown)
    if counter:
        text += f" against {rolls.successes(numbers, counter)}."
        working = f"{thrown.name}: {working}. {counter.name}: {thrown_words(numbers, counter)}."
    else:
        text += f", {task.needed} needed."
        working += f" against {goal(party, task)}."
    text += " A tie costs nothing." if verdict is RollResult.TIED else ""
    among_friends = any(character.id == task.foe for character in party.characters)
    line = say(text, _TONES[verdict], _ruling(attempt), None if among_friends else PARTY_SIDE)
    return replace(line, about=f"roll {attempt.number}", working=working)


def narrate(fact: Judged, telling: Telling) -> Iterator[Line]:
    yield attempt_line(*fact).acted(*_dice(fact, telling), *(() if fact.again else _blows(fact)))


def _dice(fact: Judged, telling: Telling) -> Iterator[Cue]:
    """Those rolled just now. A late ruling has none, unless it brings in an opponent."""
    numbers, thrown, counter = fact.party.house_rules, fact.attempt.throw, fact.attempt.counter
    needs = {thrown.who: rolls.successes(numbers, counter) + 1 if counter else fact.attempt.task.needed}
    if counter:
        needs[counter.who] = rolls.successes(numbers, thrown) + 1
    return (roll.cue(least) for who, least in needs.items() for roll in telling.all(who)[-1:])


def _blows(fact: Judged) -> Iterator[Cue]:
    party, attempt, _ = fact
    if foe := next((figure for figure in party.figures if figure.id == attempt.task.foe), None):
        verdict, plan = rolls.verdict(party.house_rules, attempt), attempt.throw.plan
        actor, weapon = party.character(attempt.throw.who), plan.gadget or plan.cliche
        effect = Effect.BEAM if "blaster" in weapon.lower() else Effect.BLOW
        yield shot_cue(actor, foe.id, verdict is RollResult.WON, weapon, effect)
        if verdict is RollResult.LOST:
            yield shot_cue(foe, actor.id, True, effect=Effect.BLOW)


def _ruling(attempt: Attempt) -> str:
    if attempt.counter:
        return "both-roll"
    if attempt.task.foe:
        return "opposed"
    if attempt.task.compulsion:
        return "compulsion"
    if not attempt.throw.plan.skilled:
        return "force-skill" if attempt.throw.plan.focus else "unskilled"
    return "sensing" if attempt.throw.plan.cliche in rolls.SENSES else "dice"


def tell_changes(table: Table, before: Party, after: Party) -> Party:
    """Tell every difference in gauges and ledger, and hand `after` back."""
    for line in (*_gauge_lines(before, after), *_ledger_lines(before, after)):
        table.tell(line)
    return after


def _gauge_lines(before: Party, after: Party) -> Iterator[Line]:
    earlier = {character.id: character for character in before.characters}
    for character in after.characters:
        yield from _character_lines(earlier.get(character.id, character), character)
    for npc in after.npcs:
        was = (before.npc(npc.id) or npc).vitality
        if was != npc.vitality:
            text = f"{npc.name} {_change(Gauge.VITALITY, was, npc.vitality)}"
            cues = [meter_cue(npc, Gauge.VITALITY.label, was, npc.vitality)]
            if not npc.vitality:
                text += ", and is out of action"
                cues.append(out_cue(npc, "out of action", Effect.FALL))
            yield say(
                f"{text}.", Tone.HIT if npc.vitality < was else Tone.GOOD, "npcs", 1 - PARTY_SIDE
            ).acted(*cues)


def _character_lines(was: Character, now: Character) -> Iterator[Line]:
    moved = [_change(g, was.left(g), now.left(g)) for g in Gauge if was.left(g) != now.left(g)]
    if not moved:
        return
    hurt, cues = now.vitality < was.vitality, [*meters_changed(was, now)]
    text, tone = f"{now.name} {listed(moved)}.", Tone.HIT if hurt else Tone.PLAIN
    ruling = "vitality" if now.vitality != was.vitality else "force-dice"
    if hurt and not now.vitality:
        text, tone, ruling = f"{text} {now.name} is out of action until rested.", Tone.GRAVE, "out-of-action"
        cues.append(out_cue(now, "out of action", Effect.FALL))
    elif hurt and any(cliche.level > now.vitality for cliche in now.cliches):
        text += f" No cliché of {now.name}’s now rolls more than {counted(now.vitality, 'die', 'dice')}."
    elif now.vitality > was.vitality and any(cliche.level > was.vitality for cliche in now.cliches):
        text += " Dice come back with it."
    yield say(text, tone, ruling, PARTY_SIDE).acted(*cues)


def _change(gauge: Gauge, was: int, now: int) -> str:
    """`loses 1 Vitality (3 left)`."""
    if now > was:
        return f"recovers {now - was} {gauge.label} (now {now})"
    return (
        f"{'loses' if gauge is Gauge.VITALITY else 'spends'} {was - now} {gauge.label} ({now or 'none'} left)"
    )


def meters_changed(was: Character, now: Character) -> tuple[Cue, ...]:
    return meter_cues(now, meters(was), meters(now))


def pot_points(entry: LedgerEntry) -> str:
    """`1 Smuggler point`, `3 general points`."""
    return counted(abs(entry.points), f"{entry.pot.removeprefix('The ') or 'general'} point")


def _ledger_lines(before: Party, after: Party) -> Iterator[Line]:
    had, has = set(before.ledger), set(after.ledger)
    for entry in before.ledger:
        if entry not in has:
            text = f"{after.name_of(entry.who)} gives back {pot_points(entry)}: {entry.why}."
            yield say(text, Tone.QUIET, "voiding")
    for entry in after.ledger:
        if entry not in had:
            text = f"{after.name_of(entry.who)} earns {pot_points(entry)}: {entry.why}."
            yield say(text, Tone.GOOD, "cliche-points", PARTY_SIDE)
