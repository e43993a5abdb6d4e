"""An exchange of fire in words: each attack with its rolls, and what it costs."""

from collections.abc import Iterator, Sequence

from dicehall.engine.dice.pools import Throw, rolls_of
from dicehall.engine.display.cues import Cue, Effect
from dicehall.engine.display.events import Line, Rolled, Telling, Tone, say
from dicehall.games.risus_mechs.display.words import helping_dice, some_dice
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules.charts import JUMP, RESIST
from dicehall.games.risus_mechs.rules.facts import Volley
from dicehall.games.risus_mechs.rules.rolls import Attack
from dicehall.games.risus_mechs.state import Act, Battle, Unit
from dicehall.kit.cues import meter_cue, move_cue, roll_cues, shot_cue, total_of
from dicehall.text import listed

_RULINGS = {Act.STRIKE: "melee", Act.IMPROVISE: "cliches"}
_EFFECTS = {
    Effect.BEAM: ("laser", "particle", "ppc", "beam"),
    Effect.MISSILES: ("missile", "lrm", "srm", "mrm", "rocket", "streak"),
    Effect.BULLETS: ("machine",),
    Effect.FIRE: ("flame",),
}


def rolled(throw: Throw, telling: Telling) -> list[Rolled]:
    return [telling.last(roll.by.id, roll.purpose) for roll in rolls_of(throw)]


def worked(rolls: Sequence[Rolled], rules: HouseRules) -> str:
    """`Shoot 26 (Elite +3, pumped by 1 die)`, or `Shoot 26 (14 + 12 in sixes)` for a team."""
    lead, *helpers = rolls
    help_ = f"{lead.total} + {total_of(helpers)} in {helping_dice(rules)}" if helpers else ""
    detail = "; ".join(filter(None, (help_, lead.note)))
    return f"{lead.purpose} {total_of(rolls)}" + (f" ({detail})" if detail else "")


def gunfire(unit: Unit, target: str, hit: bool, turn: int) -> Cue:
    """The weapons take turns to be named, since they all roll as one."""
    weapons = unit.mech.weapons
    weapon = weapons[(turn - 1) % len(weapons)].removeprefix("1 ") if weapons else "guns"
    suited = (effect for effect, words in _EFFECTS.items() if any(word in weapon.lower() for word in words))
    return shot_cue(unit, target, hit, weapon, next(suited, Effect.SHELL))


def cost(unit: Unit, cliche: str, dice: int, left: int) -> str:
    """`Atlas loses a die, leaving Resist Damage (3)`."""
    if not left:
        return f"{unit.name} loses the last of its {cliche}"
    return f"{unit.name} loses {some_dice(dice)}, leaving {cliche} ({left})"


def volley(fact: Volley, battle: Battle, telling: Telling) -> Iterator[Line]:
    """A roll that stands against several attacks lands with the first of them."""
    target, rules = fact.target, battle.rules
    if fact.move:
        yield _dash(fact, telling.last(target.id, fact.move.purpose), battle, telling)
    if fact.slipped:
        return
    guard, left = telling.last(target.id, fact.guard.purpose), target.mech.dice(RESIST)
    for place, attack in enumerate(fact.attacks):
        shot = rolled(attack.throw, telling)
        total = total_of(shot)
        hit, tied = total > guard.total, total == guard.total
        lost = min(attack.damage, left) if hit else 0
        whom = f"the jumping {target.name}" if guard.purpose == JUMP else target.name
        scores = f"{total} only ties" if tied else f"{total} against"
        text = f"{_deed(attack, whom, battle)} and {'hits' if hit else 'misses'}: {scores} {guard.total}."
        cues = [] if fact.move else [*roll_cues(shot, guard.total + 1)]
        cues += [] if place else [guard.cue(total)]
        cues += _blows(attack, target, hit, battle)
        if lost:
            text += f" {cost(target, RESIST, lost, left - lost)}."
            cues.append(meter_cue(target, RESIST, left, left - lost))
            left -= lost
        line = say(
            text, Tone.HIT if hit else Tone.QUIET, _ruling(attack, guard), target.side if hit else None
        )
        working = f"{worked(shot, rules)} had to beat {worked([guard], rules)}."
        yield line.acted(*cues, working=working)


def _ruling(attack: Attack, guard: Rolled) -> str:
    if guard.purpose == JUMP:
        return "jumping-away"
    return "lances" if attack.orders[1:] else _RULINGS.get(attack.orders[0].act, "combat")


def _deed(attack: Attack, target: str, battle: Battle) -> str:
    order = attack.orders[0]
    unit = battle.unit(order.unit)
    if helpers := [battle.unit(each.unit).name for each in attack.orders[1:]]:
        return f"{unit.name}, leading {listed(helpers)}, fires at {target}"
    if order.act is Act.IMPROVISE:
        return f"{unit.name} attacks {target} with {order.cliche}" + (f" ({order.how})" if order.how else "")
    if order.act is Act.STRIKE:
        weapon = unit.mech.melee_weapon
        return f"{unit.name} {f'swings its {weapon}' if weapon else 'throws a punch'} at {target}"
    return f"{unit.name} fires its {gunfire(unit, '', False, battle.turn).words} at {target}"


def _blows(attack: Attack, target: Unit, hit: bool, battle: Battle) -> Iterator[Cue]:
    for order in attack.orders:
        unit = battle.unit(order.unit)
        if order.act is Act.IMPROVISE:
            yield shot_cue(unit, target.id, hit, order.cliche)
        elif order.act is Act.STRIKE:
            yield shot_cue(unit, target.id, hit, unit.mech.melee_weapon or "fist", Effect.BLOW)
        else:
            yield gunfire(unit, target.id, hit, battle.turn)


def _dash(fact: Volley, move: Rolled, battle: Battle, telling: Telling) -> Line:
    target, rules = fact.target, battle.rules
    shots = [rolled(attack.throw, telling) for attack in fact.attacks]
    best = max(shots, key=total_of)
    gunners = listed([shot[0].name for shot in shots])
    scores = f"{move.total} against {'their best, ' if shots[1:] else ''}{total_of(best)}"
    working = f"{worked([move], rules)} had to equal {best[0].name}'s {worked(best, rules)}."
    cues = [*(cue for shot in shots for cue in roll_cues(shot, move.total + 1)), move.cue(total_of(best))]
    if not fact.slipped:
        text = f"{target.name} is too slow for {gunners}: {scores}. It must take the fire."
        return say(text, Tone.WARNING, "running", target.side).acted(*cues, working=working)
    cues.append(move_cue(target, "dodges", Effect.DODGE))
    cues += (cue for attack in fact.attacks for cue in _blows(attack, target, False, battle))
    return say(f"{target.name} dodges {gunners}: {scores}.", Tone.GOOD, "running", target.side).acted(
        *cues, working=working
    )
