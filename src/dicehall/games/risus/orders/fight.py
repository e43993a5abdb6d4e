"""The forms of a combat."""

from collections.abc import Callable, Iterator
from functools import partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import MenuItem, Option
from dicehall.engine.play.table import Table
from dicehall.games.risus.display import wording
from dicehall.games.risus.display.narration import band_name, in_use
from dicehall.games.risus.orders.forms import Deed, Duty, act, key, plain, pump_field
from dicehall.games.risus.rules import combat, rolls
from dicehall.games.risus.rules.fighter import Band, Fighter
from dicehall.games.risus.rules.lineup import band_of, cliche_name, fighter_of
from dicehall.games.risus.state import Character, Fate, Phase, Scene
from dicehall.kit.actions import names_of, short
from dicehall.text import counted

ATTACK, DEFEND, VOLUNTEER, REGROUP, FATE = "attack", "defend", "volunteer", "regroup", "fate"
NOBODY_VOLUNTEERS = "roll-for-it"

_HOW = fields.line("how", "Describe it", extra=True)
_FATES = {
    Fate.SPARED: "Spare them",
    Fate.DRIVEN_OFF: "Drive them off",
    Fate.CAPTURED: "Take them prisoner",
    Fate.KILLED: "Kill them",
}

_LOSES = " That loses the combat."


def duty(scene: Scene, is_person: Callable[[str], bool]) -> Duty:
    match scene.fight.phase:
        case Phase.ATTACK:
            return _regroup(scene) if combat.leaderless(scene) else _attack(scene)
        case Phase.DEFEND:
            return _defend(scene)
        case Phase.VOLUNTEER:
            return _volunteer(scene, is_person)
        case Phase.FATE:
            return _fate(scene)


def asides(scene: Scene, seat: str, awaited: bool) -> Iterator[MenuItem[Deed]]:
    """What a seat's fighters may do without being asked."""
    own = [one for one in scene.cast if one.seat == seat and one.fighting]
    if scene.fight.phase is Phase.VOLUNTEER and not awaited:
        yield from (_step_forward(scene, one) for one in combat.losers(scene) if one in own)
    if scene.fight.phase not in (Phase.ATTACK, Phase.DEFEND):
        return
    committed = scene.fight.attacker
    for one in own:
        if one.place.leader != committed:
            yield from _between_rolls(scene, one)


def choices(scene: Scene, character: Character) -> list[Fighter]:
    """A leader with each cliché that they could roll, the best first."""
    best = fighter_of(character, scene.house_rules).at_best()
    others = (best._replace(using=n) for n in range(len(best.ratings)) if n != best.using)
    return [best, *sorted(others, key=lambda fighter: -fighter.dice)]


def attack_id(target: str, fighter: Fighter) -> str:
    return f"attack:{target}:{key(cliche_name(fighter))}"


def defend_id(fighter: Fighter) -> str:
    return f"defend:{key(cliche_name(fighter))}"


def volunteer_id(character: Character) -> str:
    return f"volunteer:{character.id}"


def targets(scene: Scene) -> list[Character]:
    """Those who can be attacked, starting with whoever shows the fewest dice."""
    foes = scene.leaders(1 - scene.fight.attacking)
    return sorted(foes, key=lambda foe: sum(fighter.dice for fighter in band_of(scene, foe.id)))


def _attack(scene: Scene) -> Duty:
    leader = combat.attacker(scene)
    foes, standing = targets(scene), band_of(scene, leader.id)
    entries = []
    for foe in foes:
        verb = f"Attack {band_name(band_of(scene, foe.id))} with" if len(foes) > 1 else "Attack with"
        for rank, fighter in enumerate(choices(scene, leader)):
            menu = ("Attack with another cliché",) if rank and len(foes) > 1 else ()
            option = _rolling(attack_id(foe.id, fighter), verb, (fighter, *standing[1:]), foe.id, menu)
            entries.append((option, partial(_read, combat.attack, scene, fighter, (foe.id,))))
    whom = f" {band_name(band_of(scene, foes[0].id))}" if len(foes) == 1 else ""
    title = f"Round {scene.fight.round}: {band_name(standing)} attacks{whom}"
    return Duty(leader.seat, ATTACK, leader.id, title, tuple(entries))


def _defend(scene: Scene) -> Duty:
    leader, attackers = scene[scene.fight.defender], band_of(scene, scene.fight.attacker)
    standing = band_of(scene, leader.id)
    defenders = {fighter: (fighter, *standing[1:]) for fighter in choices(scene, leader)}
    entries = tuple(
        (
            _rolling(defend_id(fighter), "Defend with", band, scene.fight.attacker),
            partial(_read, combat.defend, scene, fighter, ()),
        )
        for fighter, band in defenders.items()
    )
    foe = attackers[0]
    rolling = f", rolling {foe.rolled} dice" if foe.rolled > 1 and foe.rolled != foe.dice else ""
    against = band_name(standing)
    title = f"Round {scene.fight.round}: {band_name(attackers)} attacks {against} with {in_use(foe)}{rolling}"
    stake = max(rolls.stake(attackers, band) for band in defenders.values())
    dearer = stake > scene.house_rules.round_cost
    note = f"It is inappropriate here, so it can cost you {stake} dice." if dearer else ""
    return Duty(leader.seat, DEFEND, leader.id, title, entries, note)


def _rolling(id_: str, verb: str, band: Band, target: str, menu: tuple[str, ...] = ()) -> Option:
    fighter, numbers, unfit = band[0], band[0].numbers, rolls.is_inappropriate(band)
    diluted = fighter.rating.inappropriate and not unfit and numbers.inappropriate_cost > numbers.round_cost
    stake, share = wording.dice(numbers.inappropriate_cost), wording.without_tools(numbers.tools_divisor)
    remarks = {
        f"Vengeance {wording.multiplies(numbers.vengeance_factor, 'the dice')}.": fighter.avenging,
        f"{share.capitalize()} without proper tools.": fighter.rating.halved,
        f"Inappropriate: it takes {stake} from an appropriate cliché.": unfit,
        f"Inappropriate, but a teammate's is not, so it takes only {numbers.round_cost}.": diluted,
    }
    last = "die: lose it" if fighter.dice == 1 else "dice: lose the round"
    return Option(
        id_,
        short(f"{verb} {in_use(fighter)}"),
        (pump_field(fighter.dice, numbers.gain(fighter.rating.double_pump)), _HOW),
        " ".join(remark for remark, applies in remarks.items() if applies),
        f"Its last {last} and you are out." if fighter.dice <= numbers.round_cost else "",
        menu,
        "combat",
        target=target,
    )


def _read(
    rule: Callable[..., Scene], scene: Scene, fighter: Fighter, target: tuple[str, ...], values: Values
) -> Deed:
    def play(table: Table) -> Scene:
        if fighter.who and (how := values.text("how")):
            table.tell(say(f"{fighter.who.name}: {how}", Tone.STORY))
        return rule(table, scene, *target, cliche_name(fighter), values.number("pump"))

    return play


def _volunteer(scene: Scene, is_person: Callable[[str], bool]) -> Duty:
    """A person speaks for the team where there is one, but never volunteers another person's character."""
    team, loss = combat.losers(scene), max(scene.fight.losses)
    seat = next((one.seat for one in team if is_person(one.seat)), team[0].seat)
    label = f"No volunteer: all roll, and the lowest loses {counted(loss, 'die', 'dice')}"
    entries = (
        plain(Option(NOBODY_VOLUNTEERS, label, ruling="volunteers"), combat.take_loss, scene, None),
        *(_step_forward(scene, one) for one in team if one.seat == seat or not is_person(one.seat)),
    )
    title = f"{team[0].name}'s team has lost the round. Does anyone volunteer?"
    vengeance = wording.multiplies(scene.house_rules.vengeance_factor, "the leader's next roll")
    return Duty(seat, VOLUNTEER, team[0].id, title, entries, f"A volunteer {vengeance}.")


def _step_forward(scene: Scene, character: Character) -> MenuItem[Deed]:
    fighter = fighter_of(character, scene.house_rules)
    loss = rolls.volunteered(fighter, max(scene.fight.losses))
    option = Option(
        volunteer_id(character),
        short(f"{character.name} volunteers: {wording.dice(loss)} from {in_use(fighter)}"),
        warning=f"That puts {character.name} out." if fighter.dice <= loss else "",
        ruling="volunteers",
    )
    return plain(option, combat.take_loss, scene, character.id)


def _regroup(scene: Scene) -> Duty:
    lost = combat.leaderless(scene)
    ids, leader = list(names_of(lost)), lost[0]
    entries = (
        plain(Option("regroup", short(f"Form a new team under {leader.name}")), combat.team_up, scene, ids),
        plain(Option("stay-apart", "Fight on alone"), combat.stay_apart, scene, ids),
    )
    return Duty(leader.seat, REGROUP, leader.id, "The team has lost its leader. What now?", entries)


def _fate(scene: Scene) -> Duty:
    victor = scene.leaders(combat.winning_side(scene) or 0)[0]
    beaten = names_of(combat.beaten(scene))
    who = (fields.many("who", "Whose fate", beaten, beaten, low=1, extra=True),) if len(beaten) > 1 else ()

    def read(fate: Fate, values: Values) -> Deed:
        return act(combat.decide_fate, scene, values.many("who") or list(beaten), fate, values.text("words"))

    words = fields.line("words", "What becomes of them", required=True)
    options = {fate: Option(f"fate:{fate}", label, who, ruling="fates") for fate, label in _FATES.items()}
    options[Fate.OTHER] = Option("fate:other", "Something else", (words, *who), ruling="fates")
    whom = next(iter(beaten.values())) if len(beaten) == 1 else "the losers"
    entries = tuple((option, partial(read, fate)) for fate, option in options.items())
    return Duty(victor.seat, FATE, victor.id, f"{victor.name} has won. What becomes of {whom}?", entries)


def _between_rolls(scene: Scene, one: Character) -> Iterator[MenuItem[Deed]]:
    leads, menu = one.place.leader == one.id, ("Team",)
    standing = [mate for mate in scene.side(one.place.side) if mate.fighting]
    if not leads and len(one.usable) > 1:
        cliches = {"best": "Whichever is best"} | {f"{n}": str(s.cliche) for n, s in enumerate(one.usable, 1)}
        option = Option(
            f"switch:{one.id}",
            short(f"Switch {one.name}'s cliché"),
            (fields.pick("cliche", "Cliché", cliches),),
            menu=menu,
            ruling="switching",
        )
        yield option, partial(_read_switch, scene, one)
    if leads and len(scene.band(one.id)) > 1:
        cost = scene.house_rules.disband_cost
        spent = all(
            m.place.leader == one.id and fighter_of(m, scene.house_rules).dice <= cost for m in standing
        )
        warning = f"Every member loses {wording.dice(cost)}.{_LOSES if spent else ''}" if cost else ""
        option = Option(f"disband:{one.id}", short(f"Disband {one.name}'s team"), (), "", warning, menu)
        yield plain(option, combat.disband, scene, one.id)
    elif leads and scene.fight.phase is Phase.ATTACK:
        allies = names_of(a for a in scene.leaders(one.place.side) if a != one and len(scene.band(a.id)) == 1)
        if allies:
            form = (fields.many("with", "With", allies, allies, low=1),)
            option = Option(f"team:{one.id}", short(f"{one.name} teams up"), form, menu=menu, ruling="teams")
            yield option, lambda values: act(combat.team_up, scene, (one.id, *values.many("with")))
    warning = f"{one.name} drops to 0 dice, at the winner's mercy.{_LOSES if standing == [one] else ''}"
    option = Option(f"walk-out:{one.id}", short(f"{one.name} walks out"), (), "", warning, ("Give up",))
    yield plain(option, combat.walk_out, scene, one.id)


def _read_switch(scene: Scene, one: Character, values: Values) -> Deed:
    chosen = values.text("cliche")
    return act(combat.hold, scene, one.id, "" if chosen == "best" else one.usable[int(chosen) - 1].name)
