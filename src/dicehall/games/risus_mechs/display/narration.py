"""The battle in words, with the cues that act it out."""

from collections.abc import Iterator

from dicehall.engine.dice.pools import rolls_of
from dicehall.engine.display.cues import Cue, Effect
from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.games.risus_mechs.display import shots
from dicehall.games.risus_mechs.display.words import some_dice
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules.charts import CHART_ROLL, JUMP, SHOOT, Fate, Status
from dicehall.games.risus_mechs.rules.facts import (
    Aim,
    Attempt,
    Duelled,
    Ejection,
    Happened,
    Ordered,
    Volley,
    What,
    Worn,
    Wrecked,
)
from dicehall.games.risus_mechs.state import Act, Battle, Downfall, Order, Unit
from dicehall.kit.cues import (
    Revealed,
    meter_cue,
    mishap_cue,
    move_cue,
    orders_line,
    out_cue,
    roll_cues,
    shot_cue,
    total_of,
)
from dicehall.kit.risus.narration import single_action_throws
from dicehall.text import counted, listed, spelled

_ORDERS = {
    Act.FIRE: "fire at {target.name}",
    Act.STRIKE: "strike {target.name}",
    Act.TEAM_UP: "team up on {target.name}",
    Act.IMPROVISE: "try {order.cliche} on {target.name}",
    Act.JUMP_IN: "jump in on {target.name}",
    Act.DUEL: "duel {target.name}",
    Act.SHOOT_IN_AIR: "shoot {target.name} in mid-jump",
    Act.JUMP_AWAY: "jump away",
    Act.RUN: "run",
    Act.OUTMANOEUVRE: "close with {target.name}",
    Act.COME_BACK: "come back",
    Act.LEAVE: "leave the field",
    Act.EJECT: "eject",
    Act.SHOOT_WRECK: "shoot the downed {target.name}",
    Act.SHOOT_PILOT: "go after {target.pilot_name}",
    Act.DRAG: "drag off {target.name}",
    Act.TASK: "{order.task.text}",
    Act.HOLD: "hold fire",
}
_HAPPENINGS = {
    What.TOO_LATE: ("{unit} is too late: {other} is no longer a target.", Tone.QUIET, "orders"),
    What.BOTH_CLOSE: ("{unit} and {other} charge into hand-to-hand combat.", Tone.PLAIN, "melee"),
    What.KEPT_AT_BAY: ("{other} keeps its distance, so {unit} uses its guns.", Tone.QUIET, "melee"),
    What.DUEL_REFUSED: ("{other} will not duel, so {unit} opens fire.", Tone.PLAIN, "duels"),
    What.JUMPS_CLEAR: ("{unit} jumps clear, out of range.", Tone.GOOD, "jumping-away"),
    What.RUNS_OFF: ("{unit} runs from the field and gets away.", Tone.GOOD, "running"),
    What.PUMPED_OUT: ("{unit} has pumped too hard to get far.", Tone.WARNING, "pump-limits"),
    What.OPENS_RANGE: ("{unit} slips off to a distance, unhurt.", Tone.GOOD, "running"),
    What.FORCES_MELEE: ("{unit} outmanoeuvres {other} and closes to melee.", Tone.GOOD, "running"),
    What.COMES_BACK: ("{unit} comes back into range.", Tone.PLAIN, "pursuit"),
    What.LEAVES: ("{unit} leaves the field, and nobody catches it.", Tone.GOOD, "pursuit"),
    What.PURSUES: ("{unit} chases after {other}, which has to run for it.", Tone.WARNING, "pursuit"),
    What.CRASHES: ("{unit} crashes.", Tone.GRAVE, "crashes"),
    What.CRASHES_PUMPED: ("Hit in a pumped jump, {unit} crashes.", Tone.GRAVE, "jumping-away"),
    What.BLASTED: ("{unit} is caught in the blast of {other}.", Tone.HIT, "blasts"),
    What.SPARED_BLAST: ("The referee rules that the blast misses {unit}.", Tone.REFEREE, "blasts"),
    What.PILOT_KILLED: ("{pilot} is killed.", Tone.GRAVE, "pilots-on-foot"),
    What.KILLED_INSIDE: ("{pilot}, trapped inside, is killed.", Tone.GRAVE, "downed"),
    What.PILOT_CAPTURED: ("{pilot}, trapped inside, is taken prisoner.", Tone.WARNING, "salvage"),
    What.DRAGS_ALONE: (
        "{unit} cannot drag off {other} {shorthanded}: it takes {crew}.",
        Tone.QUIET,
        "downed",
    ),
    What.SALVAGED: ("The victors take {unit} as salvage.", Tone.GOOD, "salvage"),
    What.RECOVERED: ("{unit} is recovered by its own side.", Tone.GOOD, "salvage"),
    What.CLICHE_ALLOWED: ("The cliché that {unit} calls on is allowed.", Tone.QUIET, "cliches"),
    What.CLICHE_INAPPROPRIATE: (
        "The referee allows {unit} an inappropriate cliché: a hit will cost {cost}.",
        Tone.REFEREE,
        "cliches",
    ),
    What.CLICHE_REFUSED: ("The referee refuses the cliché that {unit} calls on.", Tone.REFEREE, "cliches"),
}
_MOVES = {
    What.BOTH_CLOSE: ("closes to melee", Effect.TOWARD),
    What.JUMPS_CLEAR: ("jumps clear", Effect.JUMP),
    What.OPENS_RANGE: ("slips off to a distance", Effect.AWAY),
    What.FORCES_MELEE: ("closes to melee", Effect.TOWARD),
    What.COMES_BACK: ("comes back", Effect.TOWARD),
    What.PURSUES: ("gives chase", Effect.TOWARD),
}
_MISHAPS = {
    What.CRASHES: ("crashes", Effect.FALL),
    What.CRASHES_PUMPED: ("crashes", Effect.FALL),
    What.BLASTED: ("caught in the blast", Effect.BLAST),
    What.PILOT_KILLED: ("pilot killed", Effect.PLAIN),
    What.KILLED_INSIDE: ("pilot killed", Effect.PLAIN),
    What.PILOT_CAPTURED: ("pilot captured", Effect.PLAIN),
}
# What a success is, what a failure is, and the ruling.
_AIMS = {
    Aim.TASK: ("{who} manages to {task}", "{who} fails to {task}", "tasks"),
    Aim.JUMP_IN: ("{who} jumps in on {target.name}", "{who} misjudges a jump at {target.name}", "jumping-in"),
    Aim.MECH_IN_AIR: (
        "{who} hits {target.name} in mid-jump",
        "{who} misses {target.name} in mid-jump",
        "jumping-in",
    ),
    Aim.PILOT_IN_AIR: (
        "{who} hits {target.pilot_name} in the air",
        "{who} misses {target.pilot_name} in the air",
        "pilots-on-foot",
    ),
    Aim.PILOT_ON_FOOT: (
        "{who} manages to {how} {target.pilot_name}",
        "{who} fails to {how} {target.pilot_name}",
        "pilots-on-foot",
    ),
    Aim.WRECK: (
        "{who} blows the downed {target.name} to scrap at {how} range",
        "{who} misses the downed {target.name} at {how} range",
        "downed",
    ),
    Aim.DRAG: (
        "{target.name} is hauled off the field by {who}",
        "{who} cannot shift {target.name}",
        "downed",
    ),
    Aim.BAIL_OUT: (
        "{unit.pilot_name} ejects, and {who} stands empty",
        "{unit.pilot_name} tries to eject, but the seat fails",
        "bailing-out",
    ),
}
_FATES = {
    Fate.ON_FOOT: ("ejects safely", "pilot ejects", Effect.EJECT),
    Fate.TRAPPED: ("is trapped inside", "pilot trapped", Effect.PLAIN),
    Fate.DEAD: ("is killed", "pilot killed", Effect.PLAIN),
}
_WRECKS = {
    Status.DESTROYED: ("destroyed", Effect.BLAST),
    Status.SHUT_DOWN: ("shut down", Effect.PLAIN),
    Status.FALLEN: ("down", Effect.FALL),
}


def opening(battle: Battle) -> Iterator[Line]:
    forces = [
        listed([_introduced(unit, battle.rules) for unit in battle.units if unit.side == side])
        for side in (0, 1)
    ]
    yield say(f"{forces[0]} against {forces[1]}, on {battle.terrain} ground.")


def _introduced(unit: Unit, rules: HouseRules) -> str:
    return f"{unit.name} ({rules.rank_note(unit.pilot.rank)})" if rules.bonus(unit.pilot.rank) else unit.name


def narrate(fact: object, battle: Battle, telling: Telling) -> Iterator[Line]:
    match fact:
        case Ordered(orders) if orders:
            yield orders_line([_revealed(order, battle) for order in orders], "orders")
        case Volley():
            yield from shots.volley(fact, battle, telling)
        case Attempt():
            yield _attempt(fact, battle, telling)
        case Worn():
            yield _worn(fact)
        case Wrecked():
            yield _wrecked(fact, telling)
        case Ejection():
            yield _ejection(fact, battle.rules, telling)
        case Duelled():
            yield _duel(fact, battle, telling)
        case Happened():
            yield _happened(fact, battle.rules)


def _revealed(order: Order, battle: Battle) -> Revealed:
    target = battle.unit(order.target) if order.target else None
    words = "keep clear" if order.act is Act.OUTMANOEUVRE and not target else _ORDERS[order.act]
    return Revealed(battle.unit(order.unit), words.format(order=order, target=target), order.target)


def _happened(fact: Happened, rules: HouseRules) -> Line:
    unit, other = fact.unit, fact.other
    words, tone, ruling = _HAPPENINGS[fact.what]
    text = words.format(
        unit=unit.name,
        pilot=unit.pilot_name,
        other=other.name if other else "",
        cost=counted(rules.inappropriate_cost, "die", "dice"),
        crew=spelled(rules.drag_crew),
        shorthanded="alone" if rules.drag_crew == 2 else "without more help",
    )
    # Salvage is the enemy's success, and a chase is the quarry's trouble.
    side = 1 - unit.side if fact.what in (What.SALVAGED, What.PURSUES) else unit.side
    return say(text, tone, ruling, side).acted(*_acts(fact))


def _acts(fact: Happened) -> Iterator[Cue]:
    what, unit, other = fact.what, fact.unit, fact.other
    if what in _MOVES:
        yield move_cue(unit, *_MOVES[what], other.id if other else "")
    if what is What.BOTH_CLOSE and other:
        yield move_cue(other, *_MOVES[what], unit.id)
    if what in _MISHAPS:
        yield mishap_cue(unit, *_MISHAPS[what])
    if what in (What.RUNS_OFF, What.LEAVES):
        yield out_cue(unit, "gets away", Effect.AWAY)


def _attempt(attempt: Attempt, battle: Battle, telling: Telling) -> Line:
    unit, task, made = attempt.unit, attempt.task, attempt.succeeded
    success, failure, ruling = _AIMS[attempt.aim]
    who = listed([roll.by.name for roll in rolls_of(attempt.throw)])
    deed = (success if made else failure).format(
        who=who, unit=unit, task=task.text, target=attempt.target, how=attempt.how
    )
    rolls = shots.rolled(attempt.throw, telling)
    # A jump that fails is a crash, and an ejection that works costs the side its 'Mech.
    bad = made if attempt.aim is Aim.BAIL_OUT else task.cliche == JUMP and not made
    tone = Tone.WARNING if bad else Tone.GOOD if made else Tone.QUIET
    return say(f"{deed}: {total_of(rolls)}, needing {task.tn}.", tone, ruling, unit.side).acted(
        *roll_cues(rolls, task.tn),
        *_attempt_acts(attempt, battle.turn),
        working=f"{shots.worked(rolls, battle.rules)} had to reach the target number, {task.tn}.",
    )


def _attempt_acts(attempt: Attempt, turn: int) -> Iterator[Cue]:
    unit, target, made = attempt.unit, attempt.target, attempt.succeeded
    if target and attempt.how.startswith("stomp"):
        yield shot_cue(unit, target.id, made, "foot", Effect.BLOW)
    elif target and attempt.task.cliche == SHOOT:
        yield shots.gunfire(unit, target.id, made, turn)
    elif attempt.task.cliche == JUMP and made:
        yield move_cue(unit, "jumps in" if target else "jumps", Effect.JUMP, target.id if target else "")
    if made and attempt.aim is Aim.BAIL_OUT:
        yield out_cue(unit, "abandoned", Effect.EJECT)
    elif made and target and attempt.aim is Aim.WRECK:
        yield mishap_cue(target, "blown to scrap", Effect.BLAST)
    elif made and target and attempt.aim is Aim.DRAG:
        yield move_cue(target, "is hauled off", Effect.TOWARD, unit.id)


def _worn(worn: Worn) -> Line:
    unit, cliche, left = worn.unit, worn.cliche, worn.unit.mech.dice(worn.cliche)
    cue = meter_cue(unit, cliche, left + worn.dice, left)
    if worn.cause is not Downfall.PUMP:
        text = f"{shots.cost(unit, cliche, worn.dice, left)}."
        if worn.cause is Downfall.BLAST:
            return say(text, Tone.HIT, "blasts", unit.side).acted(cue)
        return say(f"Hit in mid-jump, {text}", Tone.HIT, "jumping-in", unit.side).acted(cue)
    if not left:
        text = f"{unit.name} pays for its pump with the last of its {cliche}."
        return say(text, Tone.WARNING, "pump-limits", unit.side).acted(cue)
    text = f"{unit.name} pays {some_dice(worn.dice)} for its pump, leaving {cliche} ({left})."
    return say(text, Tone.PLAIN, "pumping", unit.side).acted(cue)


def _wrecked(wrecked: Wrecked, telling: Telling) -> Line:
    unit, (how, effect) = wrecked.unit, _WRECKS[wrecked.row.mech]
    chart = f" ({wrecked.face} on the damage chart{', as the referee chose' if wrecked.chosen else ''})"
    verdict = "destroyed" if wrecked.row.mech is Status.DESTROYED else "down"
    text = f"{unit.name} is {verdict}: {wrecked.row.text}{chart if wrecked.face else ''}."
    roll = [telling.last(unit.id, CHART_ROLL).cue()] if wrecked.face and not wrecked.chosen else []
    return say(text, Tone.GRAVE, "damage-chart", unit.side).acted(*roll, out_cue(unit, how, effect))


def _ejection(ejection: Ejection, rules: HouseRules, telling: Telling) -> Line:
    unit, (words, label, effect) = ejection.unit, _FATES[ejection.fate]
    tone, cue = Tone.GOOD if ejection.fate is Fate.ON_FOOT else Tone.GRAVE, mishap_cue(unit, label, effect)
    if not ejection.roll:
        return say(f"{unit.pilot_name} {words}.", tone, "damage-chart", unit.side).acted(cue)
    (roll,) = shots.rolled(ejection.roll, telling)
    deed = words if ejection.fate is Fate.ON_FOOT else f"fails to eject, and {words}"
    ruling = {Fate.DEAD: "ejecting", Fate.TRAPPED: "bailing-out"}.get(ejection.fate, "damage-chart")
    text = f"{unit.pilot_name} {deed}: {roll.total}, needing {rules.tn_eject}."
    working = f"{shots.worked([roll], rules)} had to reach the target number, {rules.tn_eject}."
    return say(text, tone, ruling, unit.side).acted(roll.cue(rules.tn_eject), cue, working=working)


def _duel(duel: Duelled, battle: Battle, telling: Telling) -> Line:
    winner, loser, throws = duel.winner, duel.loser, single_action_throws(telling)
    won, lost = (telling.last(unit.id, SHOOT) for unit in (winner, loser))
    ties = f", after {counted(len(throws) - 1, 'tie')}" if throws[1:] else ""
    text = f"{winner.name} wins the cockpit duel{ties}: {won.total} against {lost.total}."
    text += f" {loser.pilot_name} is killed, and {loser.name} falls."
    return say(text, Tone.GRAVE, "duels", loser.side).acted(
        *(cue for throw in throws for cue in throw.cues),
        shots.gunfire(winner, loser.id, True, battle.turn),
        out_cue(loser, "down", Effect.FALL),
        working=f"{shots.worked([won], battle.rules)} beat {shots.worked([lost], battle.rules)}.",
    )
