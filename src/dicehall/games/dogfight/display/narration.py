"""The words for what the rules report, with the cues that act them out."""

from collections.abc import Iterator
from functools import singledispatch

from dicehall.engine.display.cues import Cue, Effect
from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.engine.play.seats import EVERYONE
from dicehall.games.dogfight.display import clashes
from dicehall.games.dogfight.display.clashes import rating
from dicehall.games.dogfight.numbers import HouseRules, share
from dicehall.games.dogfight.rules import facts
from dicehall.games.dogfight.rules.charts import Fate
from dicehall.games.dogfight.rules.facts import Bravery, What
from dicehall.games.dogfight.state import Act, Airman, Feint, Health, Plane, Plight, Sortie
from dicehall.kit.cues import Revealed, mishap_cue, move_cue, orders_line, out_cue
from dicehall.text import counted, listed

_ORDERS = {
    Act.ATTACK: "attack {target}",
    Act.EVADE: "evade",
    Act.PASS: "hold fire",
    Act.FLEE: "flee",
    Act.SURRENDER: "surrender",
}
_HAPPENINGS = {
    What.SURPRISED: (
        "{name} is caught napping: {score}, so {surprised} this round.",
        Tone.WARNING,
        "surprise",
    ),
    What.ALERT: ("{name} sees the enemy coming: {score}.", Tone.GOOD, "surprise"),
    What.DROPS_FEINT: ("It was a trick: {name} was only feigning {feint}!", Tone.WARNING, "feigning"),
    What.DUMPS_OBSERVER: (
        "{name} tips the dead observer over the side: a breach of the Code. It is still a two-seater.",
        Tone.WARNING,
        "strutter",
    ),
    What.SURRENDERS: ("{name} signals surrender, and is escorted down.", Tone.GRAVE, "kills"),
    What.ESCAPES: ("{name} gets clear and runs for home.", Tone.GOOD, "fleeing"),
    What.ESCAPES_UNPURSUED: ("{name} breaks off, and nobody follows.", Tone.GOOD, "pursuit"),
    What.CORNERED: (
        "{name} cannot get away, and must fight or surrender next turn.",
        Tone.WARNING,
        "fleeing",
    ),
    What.JOCKEYS: ("{name} neither escapes nor is caught, and may try again.", Tone.QUIET, "fleeing"),
    What.ERRAND_DONE: ("{name} has done the job, and has only to get home.", Tone.GOOD, "errands"),
    What.WORN_DOWN: ("{name} is worn down.", Tone.GRAVE, "fate"),
    What.FLIES_ON: ("{name} flies on at {dice}.", Tone.GOOD, "still-flies"),
    What.TAKES_CONTROLS: (
        "Aboard {craft}, {flyer} takes the second set of controls, at {dice}.",
        Tone.GOOD,
        "takeover",
    ),
    What.NOBODY_AT_CONTROLS: ("Nobody aboard {craft} can fly it.", Tone.GRAVE, "takeover"),
    What.SHOT_DOWN_LANDING: ("{name} is shot out of the sky on the way down.", Tone.GRAVE, "going-down"),
    What.GLIDES_DOWN: ("{name} glides down into a field.", Tone.PLAIN, "going-down"),
    What.LANDS: ("{name} gets down in time: {score}.", Tone.GOOD, "going-down"),
    What.LANDS_BRAVELY: ("Landing a burning aircraft is a Brave Act.", Tone.GOOD, "brave-acts"),
    What.FAILS_TO_LAND: (
        "{name} does not get down in time: {score}.",
        Tone.GRAVE,
        "going-down",
    ),
}
_EXITS = {
    What.SURRENDERS: ("surrenders", Effect.PLAIN),
    What.ESCAPES: ("gets away", Effect.AWAY),
    What.ESCAPES_UNPURSUED: ("gets away", Effect.AWAY),
    What.GLIDES_DOWN: ("forced down", Effect.FALL),
    What.LANDS: ("forced down", Effect.FALL),
}
_MISHAPS = {What.SURPRISED: "surprised", What.CORNERED: "cornered", What.WORN_DOWN: "worn down"}
_MISDEEDS = (What.DROPS_FEINT, What.DUMPS_OBSERVER)
_BRAVERY = {Bravery.OUTNUMBERED: "while outnumbered", Bravery.WORN_DOWN: "after being worn down"}
_RELIEVED = "Aboard {craft}, {flyer} is badly hurt, and slumps over the controls."
_FATES = {
    Fate.MINOR_DAMAGE: "Fabric and splinters stream from {craft}, but it holds together.",
    Fate.MAJOR_DAMAGE: "A wing folds, and {craft} spins down.",
    Fate.ENGINE_RUNS: "{craft} trails oil, but the engine keeps turning.",
    Fate.ENGINE_BURNS: "{craft} is on fire, and must land at once.",
    Fate.ENGINE_QUITS: "{craft} loses its engine, and starts to glide down.",
    Fate.ENGINE_QUITS_AND_BURNS: "{craft} is on fire with a dead engine, and must land at once.",
    Fate.TANK_EXPLODES: "{craft} vanishes in a ball of flame. Nobody gets out.",
    Fate.MINOR_WOUNDS: "Aboard {craft}, {flyer} is grazed, but can still fly.",
    Fate.MAJOR_WOUNDS: "Aboard {craft}, {flyer} is badly hurt, and must land before passing out.",
    Fate.OBSERVER_DEAD: "Aboard {craft}, {observer} is killed.",
    Fate.PILOT_DEAD: "Aboard {craft}, {flyer} is killed at the controls.",
}
_FATE_EFFECTS = {
    Fate.MAJOR_DAMAGE: Effect.FALL,
    Fate.ENGINE_BURNS: Effect.FIRE,
    Fate.ENGINE_QUITS: Effect.FALL,
    Fate.ENGINE_QUITS_AND_BURNS: Effect.FIRE,
}
_FEIGNED = {Feint.DEAD_ENGINE: Fate.ENGINE_QUITS, Feint.MAJOR_WOUNDS: Fate.MAJOR_WOUNDS}


def opening(sortie: Sortie) -> Iterator[Line]:
    if sortie.briefing:
        yield say(sortie.briefing, Tone.STORY)
    first, second = (listed([_introduced(plane) for plane in sortie.fighting(side)]) for side in (0, 1))
    yield say(f"At {sortie.altitude:,} feet: {first} against {second}.")
    for plane in sortie.planes:
        if not plane.flyer.familiar:
            dice = share(sortie.house_rules.unfamiliar_divisor)
            text = f"{plane.name} does not know the {plane.model}: {dice}."
            yield say(text, Tone.WARNING, "unfamiliar", plane.side)


def _introduced(plane: Plane) -> str:
    model = "" if plane.name.startswith(plane.model) else f" in the {plane.model}"
    return f"{plane.name}{model} at {rating(plane.skill)}"


def called(plane: Plane, airman: Airman) -> str:
    """A name, or else a job. The aircraft's own name is not said twice."""
    if airman is plane.pilot:
        return airman.name if airman.name not in ("", plane.name) else "the pilot"
    return airman.name if airman.name != "Observer" else "the observer"


def _fill(text: str, plane: Plane, rules: HouseRules, score: str = "") -> str:
    return text.format(
        name=plane.name,
        craft=plane.name if plane.name.startswith(plane.model) else f"{plane.name}'s {plane.model}",
        dice=clashes.ratings(plane),
        feint=f"a {plane.feint}" if plane.feint is Feint.DEAD_ENGINE else plane.feint,
        flyer=called(plane, plane.flyer),
        observer=called(plane, plane.crew[-1]),
        surprised=share(rules.surprise_divisor),
        score=score,
    )


@singledispatch
def narrate(fact: object, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    raise NotImplementedError(f"the dogfight has no words for {fact!r}")


@narrate.register
def _ordered(fact: facts.Ordered, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    """An aircraft that is going down gives no order, so none is shown for one that pretends to be."""
    names = {plane.id: plane.name for plane in sortie.planes}
    shown = [
        Revealed(plane, _ORDERS[order.act].format(target=names.get(order.target)), order.target)
        for order in fact.orders
        if not (plane := sortie.plane(order.plane)).feigns_going_down
    ]
    if shown:
        yield orders_line(shown, "many" if sortie.planes[2:] else "round")


@narrate.register
def _happened(fact: facts.Happened, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    what, plane, rules = fact.what, fact.plane, sortie.house_rules
    if what is What.FEIGNS:
        yield _pretence(plane, rules)
        yield Line(f"{plane.name} is only feigning.", Tone.QUIET, "feigning", sortie.insiders(plane.side))
        return
    text, tone, ruling = _HAPPENINGS[what]
    score, cues = "", list(_acts(fact, sortie))
    if "{score}" in text:
        surprise = what in (What.SURPRISED, What.ALERT)
        roll = telling.last(plane.id, facts.SURPRISE if surprise else facts.LANDING)
        needs = rules.surprise_target if surprise else rules.landing_target
        score, cues = f"{roll.total}, needing {needs}", [roll.cue(needs), *cues]
    yield say(
        _fill(text, plane, rules, score), tone, ruling, None if what in _MISDEEDS else plane.side
    ).acted(*cues)


def _acts(fact: facts.Happened, sortie: Sortie) -> Iterator[Cue]:
    what, plane = fact.what, fact.plane
    if what in _EXITS:
        yield out_cue(plane, *_EXITS[what])
    elif what in _MISHAPS:
        yield mishap_cue(plane, _MISHAPS[what])
    elif what is What.JOCKEYS:
        yield move_cue(plane, "runs for it", Effect.AWAY)
    elif what in (What.FLIES_ON, What.TAKES_CONTROLS):
        yield from clashes.dice_changed(sortie.plane(plane.id), plane, sortie.house_rules)


def _pretence(plane: Plane, rules: HouseRules) -> Line:
    """In words, tone, ruling and cues it is the real thing."""
    if plane.feint in _FEIGNED:
        return _fate_line(facts.Fated(plane, _FEIGNED[plane.feint], relieved=False), rules)
    line = say(f"{plane.name} falls silent: every gun is jammed.", Tone.WARNING, "gun-die", plane.side)
    return line.acted(mishap_cue(plane, "gun jams", Effect.JAM))


@narrate.register
def _clearing(fact: facts.Clearing, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    """The line that has a private roll is private too. The enemy learns only that a gun works."""
    plane, needs = fact.plane, sortie.house_rules.clear_target
    roll, to = telling.last(plane.id, facts.CLEAR), sortie.insiders(plane.side) if fact.private else EVERYONE
    text = f"{plane.name} {'clears' if fact.cleared else 'cannot clear'} the {fact.gun.name}: "
    text += f"{roll.total}, needing {needs}."
    text += " The enemy does not know." if fact.cleared and fact.hidden else ""
    yield Line(text, Tone.GOOD if fact.cleared else Tone.QUIET, "clearing", to, plane.side).acted(
        roll.cue(needs)
    )
    if fact.private and fact.cleared and not (fact.hidden or plane.working_guns):
        yield say(f"{plane.name} is no longer helpless.", Tone.QUIET, "clearing", plane.side)


@narrate.register
def _lull(fact: facts.Lull, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    if all(plane.as_shown().fighting for plane in sortie.planes if plane.airborne):
        passing = all(order.act is Act.PASS for order in fact.orders)
        yield say(
            "The crews wave, but stay in sight." if passing else "The aircraft circle, and nobody fires.",
            Tone.QUIET,
            "passing" if passing else "evading",
        )


@narrate.register
def _breach(fact: facts.Breach, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    why = "no gun to fire" if fact.victim.plight is Plight.NONE else fact.victim.plight
    text = f"{fact.plane.name} goes for the helpless {fact.victim.name} ({why}): a breach of chivalry."
    yield say(text, Tone.WARNING, "chivalry")


@narrate.register
def _shot(fact: facts.Shot, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    yield clashes.shot(fact, sortie.house_rules, telling)


@narrate.register
def _chase(fact: facts.Chase, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    yield clashes.chase(fact, sortie.house_rules, telling)


@narrate.register
def _loss(fact: facts.Loss, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    yield clashes.loss(fact, sortie.house_rules)


@narrate.register
def _jam(fact: facts.Jam, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    plane, left = fact.plane, len(fact.plane.working_guns)
    rest = counted(left, "gun") if left else "nothing to fire"
    text = (
        f"{plane.name}'s {fact.gun.name} jams on a Gun Die of {sortie.house_rules.jam_face}, leaving {rest}."
    )
    yield say(text, Tone.WARNING, "gun-die", plane.side).acted(mishap_cue(plane, "gun jams", Effect.JAM))


@narrate.register
def _charted(fact: facts.Charted, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    rolls = ", then ".join(f"{row.roll} on {row.chart}" for row in fact.rows)
    why = "" if fact.fate == fact.rows[-1].result else ", with no observer to hit"
    yield say(f"{fact.plane.name} rolls {rolls}: {fact.fate}{why}.", Tone.PLAIN, "charts").acted(
        *(telling.last(fact.plane.id, row.chart).cue() for row in fact.rows)
    )


@narrate.register
def _chosen(fact: facts.Chosen, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    text = f"{fact.victor.name} decides the fate of {fact.plane.name}: {fact.fate}."
    yield say(text, Tone.PLAIN, "choosing-a-fate")


@narrate.register
def _fated(fact: facts.Fated, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    yield _fate_line(fact, sortie.house_rules)


def _fate_line(fact: facts.Fated, rules: HouseRules) -> Line:
    plane, fate = fact.plane, fact.fate
    slight = fate in (Fate.MINOR_DAMAGE, Fate.ENGINE_RUNS, Fate.MINOR_WOUNDS)
    text = _fill(_RELIEVED if fact.relieved else _FATES[fate], plane, rules)
    line = say(text, Tone.WARNING if slight else Tone.GRAVE, "chart-results", plane.side)
    if fate is Fate.TANK_EXPLODES:
        return line.acted(out_cue(plane, "explodes", Effect.BLAST))
    return line.acted(mishap_cue(plane, fate.value, _FATE_EFFECTS.get(fate, Effect.PLAIN)))


@narrate.register
def _crashed(fact: facts.Crashed, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    plane, out = fact.plane, out_cue(fact.plane, "crashes", Effect.FALL)
    if not fact.aboard:
        yield say(f"{plane.name} crashes.", Tone.GRAVE, "crash", plane.side).acted(out)
        return
    who, is_ = listed([called(plane, airman) for airman in fact.aboard]), "are" if fact.aboard[1:] else "is"
    how = {Health.DEAD: "killed", Health.WOUNDED: "pulled out wounded"}.get(fact.health, "no worse for it")
    roll = telling.last(plane.id, facts.CRASH)
    text = f"{plane.name} crashes. On a {roll.total}, {who} {is_} {how}."
    yield say(text, Tone.GRAVE, "crash", plane.side).acted(roll.cue(), out)


@narrate.register
def _kill(fact: facts.Kill, sortie: Sortie, telling: Telling) -> Iterator[Line]:
    brave = f" {_BRAVERY[fact.brave]}: a Brave Act" if fact.brave else ""
    text = f"A kill for {fact.victor.name}{brave}."
    yield say(text, Tone.GOOD, "brave-acts" if brave else "kills", fact.victor.side)
