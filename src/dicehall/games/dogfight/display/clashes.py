"""A round's attacks and chases in words, each with its rolls and what it costs."""

from collections import Counter
from collections.abc import Sequence

from dicehall.engine.display.cues import Cue, Effect
from dicehall.engine.display.events import Line, Rolled, Telling, Tone, say
from dicehall.games.dogfight.airframe import Gun
from dicehall.games.dogfight.display import view
from dicehall.games.dogfight.numbers import HouseRules
from dicehall.games.dogfight.rules import facts, pools
from dicehall.games.dogfight.state import Plane, Skill
from dicehall.kit.cues import meter_cues, move_cue, roll_cues, shot_cue, total_of
from dicehall.text import counted, listed, spelled


def rating(skill: Skill) -> str:
    return f"{skill.name} ({skill.dice})"


def ratings(plane: Plane) -> str:
    """`Team (3), Pilot (3), Observer/Gunner (2)`."""
    crew = (plane.pilot.flying, plane.crew[1].gunnery) if plane.teamed else ()
    return ", ".join(rating(skill) for skill in (plane.skill, *crew) if skill)


def dice_changed(before: Plane, after: Plane, rules: HouseRules) -> tuple[Cue, ...]:
    return meter_cues(after, view.card(before, rules).meters, view.card(after, rules).meters)


def loss(fact: facts.Loss, rules: HouseRules) -> Line:
    before, after = fact.before, fact.after
    lost, cues = before.skill.dice - after.skill.dice, dice_changed(before, after, rules)
    if fact.pump:
        price = counted(fact.pump, "die", "dice")
        text = f"{after.name} pays {price} for the pump, leaving {rating(after.skill)}."
        return say(text, Tone.PLAIN, "pumping", after.side).acted(*cues)
    if lost > 1 and before.observer_dice and not after.observer_dice:
        text = f"{after.name} loses {spelled(lost)} dice, as the observer is spent: {ratings(after)}."
    else:
        text = f"{after.name} is down to {ratings(after)}."
    return say(text, Tone.HIT, "team-hits" if after.teamed else "round", after.side).acted(*cues)


def shot(fact: facts.Shot, rules: HouseRules, telling: Telling) -> Line:
    attacker, target, guns = fact.attacker, fact.target, _guns(fact.guns)
    firing, dodging = _counted(attacker, fact.edges[0], telling), _counted(target, fact.edges[1], telling)
    mine, theirs = total_of(firing), total_of(dodging)
    cues = [
        *(_landing(firing, theirs + 1, telling) if fact.fresh[0] else ()),
        *(_landing(dodging, mine + bool(fact.returned), telling) if fact.fresh[1] else ()),
        shot_cue(attacker, target.id, fact.sign > 0, guns, Effect.BULLETS),
    ]
    if fact.returned:
        cues.append(shot_cue(target, attacker.id, False, _guns(fact.returned), Effect.BULLETS))
    scores = f"{mine} {'against' if fact.sign else 'only ties'} {theirs}"
    if fact.sign > 0:
        deed = f"outflies {target.name} and hits" if fact.returned else f"rakes {target.name}"
        text = f"{attacker.name} {deed} with the {guns}: {scores}."
        if fact.loss:
            cost = loss(fact.loss, rules)
            text, cues = f"{text} {cost.text}", [*cues, *cost.cues]
        edge = "bonus-die" if fact.edges[0] else "team-hits" if fact.loss and target.teamed else "round"
        line = say(text, Tone.HIT, edge, target.side)
    elif fact.returned:
        line = say(
            f"{attacker.name} and {target.name} trade bursts and miss: {mine} each.", Tone.QUIET, "round"
        )
    else:
        text = f"{attacker.name} fires at {target.name} and misses: {scores}."
        line = say(text, Tone.QUIET, "evading" if fact.evading else "many")
    working = (
        f"{attacker.name}'s {_worked(firing, rules)} had to beat {target.name}'s {_worked(dodging, rules)}."
    )
    return line.acted(*cues, working=working)


def chase(fact: facts.Chase, rules: HouseRules, telling: Telling) -> Line:
    pursuer, runner, (closing, fleeing) = fact.pursuer, fact.runner, fact.paces
    behind, ahead = _counted(pursuer, fact.edges[0], telling), _counted(runner, fact.edges[1], telling)
    mine, theirs = total_of(behind) + closing, total_of(ahead) + fleeing
    deed, tone = {
        1: (f"runs {runner.name} down", Tone.WARNING),
        0: (f"keeps pace with {runner.name}", Tone.QUIET),
        -1: (f"chases {runner.name}, but falls behind", Tone.GOOD),
    }[fact.sign]
    return say(f"{pursuer.name} {deed}: {mine} against {theirs}.", tone, "fleeing", runner.side).acted(
        *(_landing(ahead, mine + 1 - fleeing, telling) if fact.fresh[1] else ()),
        *(_landing(behind, theirs + 1 - closing, telling) if fact.fresh[0] else ()),
        move_cue(pursuer, "gives chase", Effect.TOWARD, runner.id),
        working=f"{pursuer.name}: {_worked(behind, rules)} + {closing} for speed = {mine}. "
        f"{runner.name}: {_worked(ahead, rules)} + {fleeing} for speed = {theirs}.",
    )


def _guns(guns: Sequence[Gun]) -> str:
    counts = Counter(gun.name for gun in guns)
    return listed([{1: "", 2: "twin "}.get(count, f"{count} ") + name for name, count in counts.items()])


def _counted(plane: Plane, has_edge: bool, telling: Telling) -> tuple[Rolled, ...]:
    """Its roll, and any bonus die that was rolled apart and counts against this rival."""
    return telling.last(plane.id, facts.DOGFIGHT), *(
        telling.all(plane.id, facts.BONUS_DIE) if has_edge else ()
    )


def _landing(rolls: Sequence[Rolled], needs: int, telling: Telling) -> tuple[Cue, ...]:
    """A bonus die lands with its aircraft's roll, even where it does not count."""
    idle = (roll.cue() for roll in telling.all(rolls[0].by, facts.BONUS_DIE) if roll not in rolls)
    return (*idle, *roll_cues(rolls, needs))


def _worked(rolls: Sequence[Rolled], rules: HouseRules) -> str:
    """`14 (Pilot 3 + pump 1)`."""
    roll, *apart = rolls
    bonus = f" + {total_of(apart)} from the {pools.bonus_words(rules)}" if apart else ""
    return f"{roll.total} ({roll.note}){bonus}"
