"""One 'Mech's fire at one target, as a line: what hit, what was dodged and what missed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from dicehall.engine.display.cues import Cue, CueKind, Effect
from dicehall.engine.display.events import Line, Rolled, Telling, Tone, say
from dicehall.games.tnt_mecha.display.wording import distance_words, saving_words, weapon_counts
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.rules.facts import Fired, Hit, Missed, Volley
from dicehall.games.tnt_mecha.state import Weapon
from dicehall.text import counted, listed
from dicehall.units import WeaponKind, find_weapon

_MOST_TOTALS = 4
"""Of more shots than this that end alike, the totals are left to the dice below the line."""

_MOST_KINDS = 3


@dataclass(frozen=True)
class _Shot:
    """A weapon and the rolls that it came to. A `dodge` had to reach `dodge_needs`."""

    weapon: Weapon
    to_hit: Rolled
    dodge: Rolled | None = None
    dodge_needs: int = 0
    damage: Rolled | None = None

    @property
    def dodged(self) -> bool:
        return self.dodge is not None and self.damage is None


def volley_line(fact: Fired, telling: Telling) -> Line:
    volley = fact.volley
    mech, target, weapons, needs, damage = volley
    shots = [_shot(weapon, shot, telling) for weapon, shot in zip(weapons, fact.shots, strict=True)]
    melee = weapons[0].id == turn.MELEE
    deed = f"strikes at {target.name}" if melee else f"fires on {target.name}"
    where = "" if melee else f" {distance_words(mech.band(target))}"
    text = f"{mech.name} {deed}{where}, needing {needs} to hit: {'; '.join(_results(volley, shots))}."
    order = Cue(
        CueKind.ORDER, mech.id, target=target.id, words=f"{'Strike' if melee else 'Fire on'} {target.name}"
    )
    cues = (cue for shot in shots for cue in _cues(volley, shot))
    line = say(text, Tone.PLAIN if damage else Tone.QUIET, "melee" if melee else _ruling(shots))
    return line.acted(order, *cues, working="\n".join(_working(fact, shots)))


def _ruling(shots: list[_Shot]) -> str:
    """The rule that bit hardest. A lesson comes with the line that first cites it."""
    bit = {
        "dodging": any(shot.dodged for shot in shots),
        "racks": any(shot.weapon.is_rack and not shot.damage for shot in shots),
        "doubles": any(shot.to_hit.doubles for shot in shots),
    }
    return next((ruling for ruling, holds in bit.items() if holds), "to-hit")


def _shot(weapon: Weapon, result: Hit | Missed, telling: Telling) -> _Shot:
    by = result.to_hit.by.id
    to_hit = telling.last(by, turn.TO_HIT, weapon.id)
    if isinstance(result, Missed):
        return _Shot(weapon, to_hit)
    dodge = telling.last(result.dodge.by.id, turn.DODGE, result.dodge.mount) if result.dodge else None
    damage = None if result.dodged else telling.last(by, turn.DAMAGE, weapon.id)
    return _Shot(weapon, to_hit, dodge, result.needs, damage)


def _results(volley: Volley, shots: list[_Shot]) -> Iterator[str]:
    if hits := [shot for shot in shots if shot.damage]:
        yield f"{_named(hits)} {'hit' if hits[1:] else 'hits'}{_totals(hits)} for {volley.damage} damage"
    if dodged := [shot for shot in shots if shot.dodged]:
        rolls = [f"{shot.dodge.total} against {shot.dodge_needs}" for shot in dodged if shot.dodge]
        yield f"{volley.target.name} dodges {_named(dodged)}{_aside(rolls)}"
    if missed := [shot for shot in shots if not (shot.damage or shot.dodged)]:
        yield f"{_named(missed)} {'miss' if missed[1:] else 'misses'}{_totals(missed)}"


def _named(shots: list[_Shot]) -> str:
    if shots[0].weapon.id == turn.MELEE:
        return "the blow"
    kinds = weapon_counts(shot.weapon for shot in shots)
    return listed(kinds) if len(kinds) <= _MOST_KINDS else counted(len(shots), "weapon")


def _totals(shots: list[_Shot]) -> str:
    return _aside([str(shot.to_hit.total) for shot in shots])


def _aside(rolls: list[str]) -> str:
    return f" ({', '.join(rolls)})" if len(rolls) <= _MOST_TOTALS else ""


def _cues(volley: Volley, shot: _Shot) -> Iterator[Cue]:
    mech, weapon = volley.mech, shot.weapon
    yield shot.to_hit.cue(volley.needs)
    if shot.dodge:
        dodge = shot.dodge.cue(shot.dodge_needs)
        yield replace(dodge, effect=Effect.DODGE) if shot.dodged else dodge
    yield Cue(
        CueKind.SHOT,
        mech.id,
        target=volley.target.id,
        words=weapon.kind,
        effect=effect_of(weapon),
        made=shot.damage is not None,
        amount=shot.damage.total if shot.damage else 0,
    )
    if weapon.is_rack:
        yield Cue(CueKind.LOSS, mech.id, mech.name, words=weapon.kind, amount=1)
    if shot.damage:
        yield shot.damage.cue()


def effect_of(weapon: Weapon) -> Effect:
    if weapon.id == turn.MELEE:
        return Effect.BLOW
    return Effect.MISSILES if weapon.is_rack else _gun_effect(weapon.kind)


@lru_cache(256)
def _gun_effect(kind: str) -> Effect:
    """A gun that is in no table, such as a variant's own, is taken for a cannon unless it is a laser."""
    known, words = find_weapon(kind), kind.casefold()
    if "flamer" in words:
        return Effect.FIRE
    if "machine gun" in words:
        return Effect.BULLETS
    is_beam = known.kind is WeaponKind.ENERGY if known else "laser" in words
    return Effect.BEAM if is_beam else Effect.SHELL


def _working(fact: Fired, shots: list[_Shot]) -> Iterator[str]:
    """What the rolls themselves do not show: where each bonus and each number to beat came from."""
    mech, target, _, needs, damage = fact.volley
    if mech.gunnery:
        yield f"Each roll to hit adds {mech.gunnery} for gunnery."
    dodging = turn.dodge_rules(fact.house_rules)
    if dodges := [shot for shot in shots if shot.dodge]:
        piloting = f" + {target.piloting} piloting" if target.piloting else ""
        yield f"To dodge, the dice + Luck {target.luck}{piloting} must reach {dodging.target}."
    for shot in dodges:
        if shot.dodge_needs != dodging.target:
            yield f"{shot.weapon.name}: {_harder(shot, needs, dodging)}."
    if len(rolls := [str(shot.damage.total) for shot in shots if shot.damage]) > 1:
        yield f"Damage: {' + '.join(rolls)} = {damage}."


def _harder(shot: _Shot, needs: int, dodging: turn.DodgeRules) -> str:
    doubles, spare = shot.to_hit.doubles, shot.to_hit.total - needs
    extras = {
        counted(doubles, "double"): dodging.double_penalty * doubles,
        f"hitting with {spare} to spare": spare // dodging.margin_step,
    }
    terms = "".join(f" + {extra} for {why}" for why, extra in extras.items() if extra)
    needed = saving_words(shot.dodge_needs, dodging.target + sum(extras.values()))
    return f"the dodge needs {dodging.target}{terms} = {needed}" if terms else f"the dodge needs {needed}"
