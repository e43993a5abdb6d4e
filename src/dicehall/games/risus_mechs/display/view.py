"""The battle as cards."""

from dataclasses import replace

from dicehall.caches import last_answer
from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Engagement, Fact, Item, Link, Meter, Tag, View
from dicehall.games.risus_mechs.mech import Mech, Pilot
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.rules.charts import RESIST, Fate, Status
from dicehall.games.risus_mechs.state import Battle, Claim, Downfall, Phase, Unit
from dicehall.kit.sides import lined_up, side_groups
from dicehall.text import spelled

_STATUS = {
    Status.OUT_OF_RANGE: Tag("out of range", Tone.GOOD),
    Status.GOT_AWAY: Tag("got away", Tone.GOOD),
    Status.ABANDONED: Tag("abandoned", Tone.WARNING),
    Status.SHUT_DOWN: Tag("shut down", Tone.GRAVE),
    Status.FALLEN: Tag("fallen", Tone.GRAVE),
    Status.DESTROYED: Tag("destroyed", Tone.GRAVE),
}
_FATE = {
    Fate.TRAPPED: Tag("pilot trapped", Tone.WARNING),
    Fate.ON_FOOT: Tag("pilot on foot", Tone.WARNING),
    Fate.CAPTURED: Tag("pilot captured", Tone.WARNING),
    Fate.DEAD: Tag("pilot dead", Tone.GRAVE),
}
_CLAIM = {Claim.ITS_OWN_SIDE: Tag("recovered", Tone.GOOD), Claim.THE_ENEMY: Tag("salvaged", Tone.WARNING)}
_DOWNFALL = {
    Downfall.DAMAGE: "hits took all its Resist Damage",
    Downfall.PUMP: "a pump took its last Resist Damage",
    Downfall.BLAST: "a blast took its last Resist Damage",
    Downfall.CRASH: "it crashed in a failed jump",
    Downfall.PUMPED_JUMP: "hit in a pumped jump, it crashed",
    Downfall.DUEL: "it lost a cockpit duel",
    Downfall.BAIL_OUT: "its pilot ejected",
    Downfall.REFEREE: "the referee ruled so",
}


def mech_card(card_id: str, name: str, mech: Mech, pilot: Pilot | None, rules: HouseRules) -> Card:
    facts = (
        [Fact("Pilot", ", ".join(filter(None, (pilot.name, rules.rank_label(pilot.rank)))))] if pilot else []
    )
    facts.append(Fact("Speed", f"{mech.speed} kph" + (f", jumps {mech.jump_m} m" if mech.jump_m else "")))
    facts.append(Fact("Hands", spelled(mech.hands)))
    items = [Item(mech.melee_weapon, f"+{rules.melee_bonus} in melee")] if mech.melee_weapon else []
    items += [Item(weapon.removeprefix("1 ")) for weapon in mech.weapons]
    model = mech.model if mech.chassis in name else mech.title
    return Card(
        card_id,
        name,
        ", ".join(filter(None, (model, mech.weight.title(), f"{mech.tons} tons"))),
        tuple(
            Meter(c.name, c.dice, max(c.dice, c.full), rules.sides(mech.weight, c.name)) for c in mech.cliches
        ),
        tuple(facts),
        items=tuple(items),
        art=mech.weight.value,
    )


def _art(unit: Unit) -> str:
    return "wreck" if unit.status in (Status.FALLEN, Status.DESTROYED) else unit.mech.weight.value


def _unit_card(battle: Battle, unit: Unit) -> Card:
    tags = [tag for tag in (_STATUS.get(unit.status), _FATE.get(unit.fate), _CLAIM.get(unit.claim)) if tag]
    tags += [Tag(f"in melee with {battle.unit(other).name}", Tone.HIT) for other in unit.melee]
    card = mech_card(unit.id, unit.name, unit.mech, unit.pilot, battle.rules)
    if unit.wrecked:
        # A crash or a duel leaves dice that can never be rolled, so a wreck shows its cause instead.
        cause = (Fact("Down", _DOWNFALL[unit.downfall]),) if unit.downfall else ()
        card = replace(card, meters=(), facts=(*cause, card.facts[0]), items=())
    return replace(card, tags=tuple(tags), art=_art(unit), seat=unit.seat, out=not unit.in_action)


def _status(battle: Battle) -> str:
    if battle.phase is Phase.FIGHT:
        odds = f": {len(battle.in_action(0))} against {len(battle.in_action(1))}" if battle.units[2:] else ""
        return f"Turn {battle.turn}{odds}, on {battle.terrain} ground"
    return (
        "The battle is drawn"
        if battle.victor is None
        else f"The field belongs to {battle.sides[battle.victor]}"
    )


@last_answer
def view(battle: Battle) -> View:
    groups = side_groups(battle.sides, battle.units, lambda unit: _unit_card(battle, unit))
    links = tuple(Link(unit.id, other, "melee") for unit in battle.in_range(0) for other in unit.melee)
    return View(_status(battle), groups, engagement=Engagement("The field", lined_up(groups, RESIST), links))
