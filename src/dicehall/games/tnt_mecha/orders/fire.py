"""The fire phase's question, and the answer that stands for a typed order to fire."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Choice, Values
from dicehall.engine.forms.prompts import Answer, MenuItem, Option, Question, menu
from dicehall.games.tnt_mecha.display.wording import damage_words, fire_words, sentence, weapon_list
from dicehall.games.tnt_mecha.orders.move import CARRY_ON, KEEP
from dicehall.games.tnt_mecha.orders.standing import FireChoice
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import BANDS, HOLD, Aim, Battle, Fire, Unit, Weapon, dice_of
from dicehall.games.tnt_mecha.strategy import tactics
from dicehall.text import counted

FIRE = "fire"

_HOLD = "hold"
_SPLIT = "split"
_NO_TARGET = "-"
_RARE = ("Other attacks",)


def in_reach(battle: Battle, mech: Unit) -> list[Unit]:
    """The enemies that the 'Mech could attack now, nearest first."""
    foes = tactics.by_nearness(battle, mech)
    return [foe for foe in foes if mech.most_dice(mech.band(foe))]


def fire_question(battle: Battle, mech: Unit) -> Question[FireChoice]:
    usual = tactics.steady_fire(battle, mech)
    foes = sorted(in_reach(battle, mech), key=lambda foe: foe.id not in usual.targets)
    first, *others = (list(_attacks(battle, mech, foe, usual)) for foe in foes)
    # In plain sight: every attack on the likeliest target, and the main one on the next.
    shown = [*first, others[0].pop(0)] if others else first
    rare = [entry for attacks in others for entry in attacks]
    if len(armed := [foe for foe in foes if mech.ready(mech.band(foe))]) > 1 and len(_able(mech, armed)) > 1:
        rare.insert(0, _splitting(mech, armed))
    entries = [*_carrying_on(battle, mech), *shown, _holding(battle, mech)]
    entries += ((replace(option, menu=_RARE if rare[1:] else ()), read) for option, read in rare)
    return menu(
        mech.seat,
        FIRE,
        f"{mech.name}: what will it fire?",
        dict(entries),
        unit=mech.id,
        default=CARRY_ON if mech.standing.fire else fire_answer(battle, mech, usual).option,
        note="" if any(unit.moved for unit in battle.units) else "Nobody has moved this turn.",
        automatic=mech.standing.fire is not None,
    )


def fire_answer(battle: Battle, mech: Unit, order: Fire) -> Answer:
    """The answer that gives this order for one turn."""
    volleys = {id_: turn.weapons_on(mech, order, battle.unit(id_)) for id_ in order.targets}
    volleys = {id_: weapons for id_, weapons in volleys.items() if weapons}
    if not volleys:
        return Answer(_HOLD, Values(keep=False))
    if order.melee:
        return Answer(f"melee:{order.melee}", Values(keep=False))
    if len(volleys) > 1:
        aims = {weapon.id: id_ for id_, weapons in volleys.items() for weapon in weapons}
        able = _able(mech, battle.enemies(mech))
        return Answer(_SPLIT, Values({w.id: aims.get(w.id, _NO_TARGET) for w in able}, keep=False))
    ((id_, weapons),) = volleys.items()
    band = mech.band(battle.unit(id_))
    if weapons != mech.ready(band) and weapons == mech.guns(band):
        return Answer(f"guns:{id_}", Values(keep=False))
    return Answer(f"fire:{id_}", Values(weapons=tuple(weapon.id for weapon in weapons), keep=False))


def _able(mech: Unit, foes: Sequence[Unit]) -> list[Weapon]:
    return [w for w in mech.weapons if not w.spent and any(w.reaches(mech.band(foe)) for foe in foes)]


def _giving(order: Fire) -> Callable[[Values], FireChoice]:
    return lambda values: FireChoice(order, values.flag(KEEP.name))


def _carrying_on(battle: Battle, mech: Unit) -> Iterator[MenuItem[FireChoice]]:
    if order := mech.standing.fire:
        note = f"{sentence(fire_words(battle, mech, order))}."
        label = "Carry on attacking" if order.targets else "Carry on holding fire"
        target = order.targets[0] if len(order.targets) == 1 else ""
        option = Option(CARRY_ON, label, note=note, ruling="standing-orders", target=target)
        yield option, lambda _: FireChoice(order, True)


def _attacks(battle: Battle, mech: Unit, foe: Unit, usual: Fire) -> Iterator[MenuItem[FireChoice]]:
    def option(kind: str, label: str, weapons: list[Weapon], *asked: fields.Field) -> Option:
        band = mech.band(foe)
        damage = damage_words(dice_of(weapons), battle.house_rules)
        note = f"{BANDS[band]}: {damage} against armour {foe.armor}."
        if racks := weapon_list(weapon for weapon in weapons if weapon.is_rack):
            note += f" Spends {racks}."
        warning, ruling = _warning(battle, mech, foe, weapons), "melee" if kind == "melee" else "to-hit"
        return Option(f"{kind}:{foe.id}", label, (*asked, KEEP), note, warning, ruling=ruling, target=foe.id)

    ready = mech.ready(mech.band(foe))
    guns = mech.guns(mech.band(foe))
    if ready:
        chosen = turn.weapons_on(mech, usual, foe) if usual.aims else []
        chosen = ready if chosen in ([], guns) else chosen
        choices = [Choice(w.id, w.name, counted(w.dice, "die", "dice")) for w in ready]
        picked = fields.many("weapons", "Weapons", choices, [w.id for w in chosen], low=1, extra=True)
        label = f"Fire {'everything ' if guns != ready and chosen == ready else ''}at {foe.name}"
        yield (
            option("fire", label, chosen, picked),
            lambda values: _giving(Fire(tuple(Aim(id_, foe.id) for id_ in values.many("weapons"))))(values),
        )
    if guns and guns != ready:
        yield option("guns", f"Fire only guns at {foe.name}", guns), _giving(tactics.aimed(guns, foe))
    if mech.melee_dice_at(mech.band(foe)):
        yield option("melee", f"Strike {foe.name}", [turn.fists(mech)]), _giving(Fire(melee=foe.id))


def _warning(battle: Battle, mech: Unit, foe: Unit, weapons: list[Weapon]) -> str:
    most = turn.best_damage(dice_of(weapons), battle.house_rules)
    if most > foe.armor:
        return ""
    allies = [ally for ally in battle.mechs(mech.side) if ally.id != mech.id]
    helped = most + tactics.most_damage(allies, foe, battle.house_rules) > foe.armor
    return f"This cannot get through{' alone' if helped else ''}: at most {most} against armour {foe.armor}."


def _splitting(mech: Unit, foes: list[Unit]) -> MenuItem[FireChoice]:
    able = _able(mech, foes)

    def target_field(weapon: Weapon) -> fields.Field:
        reached = {f.id: f"{f.name} ({BANDS[mech.band(f)]})" for f in foes if weapon.reaches(mech.band(f))}
        label = f"{weapon.name}, {counted(weapon.dice, 'die', 'dice')}"
        return fields.pick(weapon.id, label, {**reached, _NO_TARGET: "Hold"})

    def read(values: Values) -> FireChoice:
        aims = (Aim(weapon.id, values.text(weapon.id)) for weapon in able)
        return _giving(Fire(tuple(aim for aim in aims if aim.target != _NO_TARGET)))(values)

    note = "A target for each weapon. Each target's armour counts in full."
    return Option(_SPLIT, "Split fire", (*map(target_field, able), KEEP), note, ruling="split-fire"), read


def _holding(battle: Battle, mech: Unit) -> MenuItem[FireChoice]:
    if turn.can_reload(battle, mech):
        return Option(_HOLD, "Hold fire and reload", (KEEP,), ruling="reloading"), _giving(HOLD)
    racks = [weapon for weapon in _able(mech, battle.enemies(mech)) if weapon.is_rack]
    note = f"Keeps {weapon_list(racks)} for a better shot." if racks else ""
    return Option(_HOLD, "Hold fire", (KEEP,), note), _giving(HOLD)
