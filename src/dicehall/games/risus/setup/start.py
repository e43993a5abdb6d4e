"""From a set-up to the first state: one combat between two sides, or an open scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dicehall.engine.display.events import Line, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.play.seats import REFEREE, Seat
from dicehall.engine.play.setup import Entrant, Setup, side_seat, two_sides
from dicehall.engine.play.shelf import Shelf
from dicehall.errors import BadInput
from dicehall.games.risus.numbers import HouseRules
from dicehall.games.risus.rules import beats, combat
from dicehall.games.risus.rules.trials import STAGE
from dicehall.games.risus.setup.roster import character_of, sheet_of
from dicehall.games.risus.setup.script import read_beats
from dicehall.games.risus.state import MAX_CAST, Character, Combat, Fit, Kit, Scene, SceneBeat
from dicehall.kit.adventure.starting import cast_for, walk_for

PARTY = side_seat(0, "Players")
OPTIONS = (fields.flag("own-seats", "Give every character a seat of their own"),)

_UNNAMED = ("Hero", "Rival")


def unit_options(character: Character) -> tuple[Field, ...]:
    cliches = {skill.name: skill.name for skill in character.skills}
    return (
        fields.many("inappropriate", "Inappropriate clichés", cliches, extra=True),
        fields.many("useless", "Clichés that cannot apply", cliches, extra=True),
        fields.many("no-tools", "Clichés with fewer dice, for want of tools", cliches, extra=True),
        fields.flag("npc", "Played by the referee, in an open scene", extra=True),
        fields.flag("hidden", "Hide clichés until they are used", extra=True),
    )


def start(setup: Setup, house_rules: HouseRules, options: Values, shelf: Shelf) -> Scene:
    own_seats = options.flag("own-seats")
    if not setup.sides:
        walk = walk_for(STAGE, setup)
        entrants = cast_for(walk, setup.cast)
        cast, wanted = enter(entrants, shelf), [entrant.seat for entrant in entrants]
        if walk and walk.at and all(one.npc for one in cast):
            raise BadInput('An adventure needs a party, as in cast = ["Fennick Dace"].')
        script = () if walk else read_beats(setup.script, cast, house_rules)
        return replace(open_scene(cast, script, wanted, own_seats, house_rules), walk=walk)
    if setup.cast or setup.script:
        raise BadInput("A Risus scenario has either two sides, or a cast and a script.")
    sides = two_sides(setup, "A Risus combat")
    first = enter(sides[0].units, shelf)
    second = enter(sides[1].units, shelf, first, side=1)
    wanted = [entrant.seat for side in sides for entrant in side.units]
    return one_combat((first, second), (sides[0].name, sides[1].name), wanted, own_seats, house_rules)


def enter(
    entrants: Sequence[Entrant], shelf: Shelf, others: Sequence[Character] = (), side: int = 0
) -> tuple[Character, ...]:
    """The entrants as characters with no seat yet, named apart from the `others`."""
    if len(entrants) + len(others) > MAX_CAST:
        raise BadInput(f"A scene holds at most {MAX_CAST} characters, not {len(entrants) + len(others):,}.")
    cast: list[Character] = []
    for entrant in entrants:
        taken = [one.id for one in (*others, *cast)]
        character = character_of(sheet_of(entrant, shelf), "", taken, _UNNAMED[side])
        cast.append(_marked(character, fields.fill(unit_options(character), entrant.options, "option")))
    return tuple(cast)


def one_combat(
    sides: Sequence[Sequence[Character]],
    called: tuple[str, str],
    wanted: Sequence[str],
    own_seats: bool,
    house_rules: HouseRules,
) -> Scene:
    """`wanted` has each character's own seat, if they have one."""
    seats: list[Seat] = []
    cast: list[Character] = []
    for side, members in enumerate(sides):
        name = called[side] or members[0].name + ("'s side" if len(members) > 1 else "")
        for one in members:
            seats.append(side_seat(side, name, wanted[len(cast)] or (one.name if own_seats else "")))
            cast.append(replace(one, seat=seats[-1].id, npc=False))
    scene = Scene(_distinct(seats), tuple(cast), one_combat=True, side_names=called, house_rules=house_rules)
    return combat.arrayed(scene, [[one.id for one in members] for members in sides], Combat())


def open_scene(
    cast: Sequence[Character],
    script: tuple[SceneBeat, ...],
    wanted: Sequence[str],
    own_seats: bool,
    house_rules: HouseRules,
) -> Scene:
    seats: list[Seat] = []
    seated = []
    for one, own in zip(cast, wanted, strict=True):
        if not one.npc:
            seats.append(side_seat(0, PARTY.name, own or (one.name if own_seats else "")))
        seated.append(replace(one, seat=REFEREE if one.npc else seats[-1].id))
    return Scene(
        _distinct(seats or [PARTY]),
        tuple(seated),
        beats=script,
        scripted=bool(script),
        house_rules=house_rules,
    )


def first_lines(scene: Scene) -> Iterator[Line]:
    if scene.combat:
        yield from combat.announcement(scene)
    elif not scene.cast:
        yield say("The scene is empty. Bring a character in to begin.")
    yield from beats.introduction(scene)


def _marked(character: Character, values: Values) -> Character:
    fits = dict.fromkeys(values.many("inappropriate"), Fit.INAPPROPRIATE)
    fits |= dict.fromkeys(values.many("useless"), Fit.USELESS)
    kits = dict.fromkeys(values.many("no-tools"), Kit.HALF_DICE)
    skills = tuple(
        replace(s, fit=fits.get(s.name, s.fit), kit=kits.get(s.name, s.kit)) for s in character.skills
    )
    return replace(character, skills=skills, npc=values.flag("npc"), hidden=values.flag("hidden"))


def _distinct(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    return tuple({seat.id: seat for seat in seats}.values())
