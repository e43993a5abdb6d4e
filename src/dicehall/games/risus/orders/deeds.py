"""The forms for tasks, single actions and picking a fight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import MenuItem, Option
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.setup import check_side_size
from dicehall.errors import BadInput
from dicehall.games.risus.display import wording
from dicehall.games.risus.numbers import MAX_TARGET
from dicehall.games.risus.orders.forms import Deed, Duty, act, key, plain, pump_field
from dicehall.games.risus.rules import combat, tasks
from dicehall.games.risus.rules.lineup import cliche_name, fighter_of
from dicehall.games.risus.state import Character, Combat, Contest, Fit, Part, Scene
from dicehall.kit.actions import names_of, short
from dicehall.kit.risus.rules import check_pump
from dicehall.text import counted

MEET = "meet"
NONE_APPLIES = "no-cliche"

_WHAT = fields.line("what", "What for", extra=True)
_TARGET_HELP = "{} is easy, {} tests a professional, {} a hero, {} a master, and {} is all but impossible."


def deeds(scene: Scene, seat: str, hosting: bool) -> Iterator[MenuItem[Deed]]:
    """All that a seat's characters may start. With several characters, each has a submenu.

    Only a seat that is `hosting`, and so makes the referee's calls, may rule on others' clichés.
    """
    own = [one for one in scene.free if one.seat == seat]
    for one in own:
        for option, reader in _deeds_of(scene, one, hosting):
            yield replace(option, menu=(one.name,) if len(own) > 1 else ()), reader


def duty(scene: Scene, contest: Contest) -> Duty:
    rival, challenger = scene[contest.rival], contest.challengers[0]
    entries: list[MenuItem[Deed]] = []
    for cliche, label in _best_first(scene, rival, or_none=True).items():
        option = Option(
            meet_id(cliche),
            short(f"Roll {label}" if cliche else label),
            roll_fields(scene, rival, cliche),
            ruling="single-action" if cliche else "no-cliche",
        )
        entries.append((option, partial(_read_meeting, scene, contest, cliche)))
    concede = Option("concede", "Give way without a roll", warning="That loses the contest.")
    entries.append(plain(concede, tasks.concede, scene, contest))
    about = f": {contest.what}" if contest.what else ""
    pumped = f", pumped by {challenger.pump}" if challenger.pump else ""
    title = f"{scene[challenger.id].name} challenges {rival.name}{about}"
    note = f"The challenge is made with {challenger.cliche or 'no cliché'}{pumped}."
    return Duty(rival.seat, MEET, rival.id, title, tuple(entries), note)


def meet_id(cliche: str) -> str:
    return f"meet:{key(cliche)}" if cliche else "meet"


def roll_fields(scene: Scene, one: Character, cliche: str | None, barred: str = "") -> tuple[Field, ...]:
    """A pump and helpers for a roll of this cliché or, with None, of the one that the form picks."""
    skills = [skill for skill in one.usable if cliche in (None, skill.name)]
    gain = scene.house_rules.rolling.gain(all(s.double_pump for s in skills))
    pump = (pump_field(max(s.dice for s in skills), gain),) if skills else ()
    helpers = {
        f"{ally.id}:{key(skill.name)}": short(f"{ally.name}: {skill.cliche}")
        for ally in scene.free
        if ally.id not in (one.id, barred)
        and ally.npc == one.npc
        and (ally.seat == one.seat or not ally.hidden)
        for skill in ally.usable
    }
    added = wording.helping(scene.house_rules.helping_face)
    note = f"Whoever has the most dice leads, and the others add {added}."
    return (*pump, fields.many("team", "Teammates", helpers, extra=True, help=note)) if helpers else pump


def read_parts(scene: Scene, one: Character, cliche: str, values: Values) -> tuple[Part, ...]:
    dice = next((skill.dice for skill in one.usable if skill.name == cliche), 0)
    check_pump(cliche or one.name, dice, values.number("pump"))
    parts = [Part(one.id, cliche, values.number("pump"), values.flag("no-tools"))]
    for picked in values.many("team"):
        id_, _, cliche_key = picked.partition(":")
        if any(part.id == id_ for part in parts):
            raise BadInput(f"{scene[id_].name} can help with only one cliché.")
        parts.append(Part(id_, next(s.name for s in scene[id_].usable if key(s.name) == cliche_key)))
    return tuple(parts)


def _best_first(scene: Scene, one: Character, or_none: bool = False) -> dict[str, str]:
    """Labels by cliché."""
    best = cliche_name(fighter_of(one, scene.house_rules))
    skills = sorted(one.usable, key=lambda skill: (skill.name != best, -skill.dice))
    extra = counted(scene.house_rules.extra_dice, "extra die", "extra dice")
    none = {"": f"No cliché applies: {extra} for all"} if or_none else {}
    return {skill.name: str(skill.cliche) for skill in skills} | none


def _cliche_field(scene: Scene, one: Character, or_none: bool = False) -> Field:
    labels = _best_first(scene, one, or_none)
    return fields.pick(
        "cliche", "Cliché", {key(name) or NONE_APPLIES: short(labels[name]) for name in labels}
    )


def _picked(one: Character, values: Values) -> str:
    return next((skill.name for skill in one.usable if key(skill.name) == values.text("cliche")), "")


def _deeds_of(scene: Scene, one: Character, hosting: bool) -> Iterator[MenuItem[Deed]]:
    extras = (*roll_fields(scene, one, None), _WHAT)
    if one.usable:
        numbers = scene.house_rules
        usual, scale = numbers.target_professional, _TARGET_HELP.format(*numbers.targets)
        target = fields.number("target", "Target number", 1, MAX_TARGET, usual, help=scale)
        share = wording.without_tools(numbers.tools_divisor)
        no_tools = fields.flag("no-tools", f"Without proper tools ({share})", extra=True)
        form = (_cliche_field(scene, one), target, *extras, no_tools)
        option = Option(f"task:{one.id}", short(f"{one.name} tries a task"), form, ruling="tasks")
        yield option, partial(_read_task, scene, one)
    others = sorted((other for other in scene.free if other != one), key=lambda other: other.npc == one.npc)
    if not others:
        return
    form = (
        fields.pick("against", "Against", fields.targets(names_of(others))),
        _cliche_field(scene, one, or_none=True),
        *extras,
    )
    label = short(f"{one.name} tries a single action")
    option = Option(f"contest:{one.id}", label, form, "One roll each settles it.", ruling="single-action")
    yield option, partial(_read_challenge, scene, one)
    if not scene.combat:
        ruled_on = (
            other
            for other in (one, *others)
            if one.seat in (other.seat, REFEREE) or (hosting and not other.hidden)
        )
        fight = (
            fields.many("against", "Against", fields.targets(names_of(others)), [others[0].id], low=1),
            fields.many("with", "Alongside", names_of(others)),
            fields.line("what", "Kind of combat", extra=True, help="Swords, a lawsuit, a bake-off."),
            fields.flag("teams", "Allies fight as a team", True, extra=True),
            fields.many("unable", "No cliché applies for", names_of(ruled_on), extra=True),
        )
        option = Option(f"combat:{one.id}", short(f"{one.name} starts a combat"), fight, ruling="combat")
        yield option, partial(_read_fight, scene, one)


def _read_task(scene: Scene, one: Character, values: Values) -> Deed:
    parts = read_parts(scene, one, _picked(one, values), values)
    return act(tasks.attempt, scene, parts, values.number("target"), values.text("what"))


def _read_challenge(scene: Scene, one: Character, values: Values) -> Deed:
    parts, rival = read_parts(scene, one, _picked(one, values), values), values.text("against")
    if any(part.id == rival for part in parts):
        raise BadInput(f"{scene[rival].name} cannot be on both sides.")
    return act(tasks.challenge, scene, Contest(parts, rival, values.text("what")))


def _read_meeting(scene: Scene, contest: Contest, cliche: str, values: Values) -> Deed:
    return act(tasks.meet, scene, contest, read_parts(scene, scene[contest.rival], cliche, values))


def _read_fight(scene: Scene, one: Character, values: Values) -> Deed:
    sides = ((one.id, *values.many("with")), values.many("against"))
    for id_ in sides[0]:
        if id_ in sides[1]:
            raise BadInput(f"{scene[id_].name} cannot be on both sides.")
    for side in sides:
        check_side_size(len(side))
    for unable in map(scene.__getitem__, values.many("unable")):
        if unable.id not in (*sides[0], *sides[1]):
            raise BadInput(f"{unable.name} is not in this combat.")
        scene = scene.changed(
            replace(unable, skills=tuple(replace(s, fit=Fit.USELESS) for s in unable.skills))
        )
    return act(combat.begin, scene, sides, Combat(values.text("what")), values.flag("teams"))
