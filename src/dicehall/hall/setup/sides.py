"""Make a set-up from what a player chose: a ready scenario, one of their own, or two sides."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dicehall import names
from dicehall.engine.forms.fields import Value
from dicehall.engine.play.setup import MAX_NAME, Entrant, Setup, Side
from dicehall.engine.play.shelf import unpinned
from dicehall.errors import BadInput
from dicehall.hall.setup.settings import merged, under_variant
from dicehall.kit import scenarios
from dicehall.kit.registry import load_game
from dicehall.kit.variants import without_variant
from dicehall.text import one_line, plain, within

MAX_SIDE_TEXT = 4000


def make_setup(
    game: str,
    sides: Sequence[str | Side] = (),
    *,
    scenario: str | Setup = "",
    rules: Mapping[str, Value] | None = None,
    options: Mapping[str, Value] | None = None,
    variant: str = "",
) -> Setup:
    """With neither sides nor a scenario it is the game's first scenario, or its first open scene.

    Sides replace a scenario's own. In a game without sides they are the cast. A `variant` is its text or
    its name. It overrules the scenario's house rules, and `rules` overrule both.
    """
    played = load_game(game)
    if isinstance(scenario, Setup):
        setup = scenario
        if load_game(setup.game) is not played:
            raise BadInput(f"That scenario is for {load_game(setup.game).id}, not {played.id}.")
    elif scenario or not sides or not played.has_sides:
        setup = _of_stock(_ready(played.id, scenario))
    else:
        setup = Setup(played.id)
    entered = [side_of(played.id, side) for side in sides]
    if entered and not played.has_sides:
        setup = replace(setup, cast=tuple(entrant for side in entered for entrant in side.units))
    elif entered:
        if len(entered) != 2:
            raise BadInput(f"Name two sides, not {len(entered)}. {played.side_help}".strip())
        typed = [_short(unpinned(one_line(side))) for side in sides if isinstance(side, str)]
        title = " against ".join(typed) if len(typed) == len(sides) else ""
        setup = replace(setup, sides=tuple(entered), title=title, story="")
    said, among_rules = without_variant(rules or {})
    chosen = variant or among_rules
    base = under_variant(setup.rules, chosen) if chosen else setup.rules
    rules, options = merged(base, said), merged(setup.options, options or {})
    return replace(setup, game=played.id, rules=rules, options=options)


def with_party(setup: Setup, party: str) -> Setup:
    """A `party`, typed as a side is, takes the place of the cast."""
    if not party.strip():
        return setup
    if setup.sides:
        raise BadInput("That is a fight between sides, so it has no party. Name the two sides instead.")
    return replace(setup, cast=read_side(setup.game, party))


def read_scenario(text: str, source: str = "The scenario") -> Setup:
    setup = scenarios.read_scenario(text, source)
    return replace(setup, game=load_game(setup.game).id)


def read_side(game: str, text: str) -> tuple[Entrant, ...]:
    return load_game(game).read_side(plain(within(text, MAX_SIDE_TEXT, "A side")))


def side_of(game: str, side: str | Side) -> Side:
    return Side(read_side(game, side)) if isinstance(side, str) else side


def bare_setup(
    game: str, sides: Sequence[str | Side], rules: Mapping[str, Value], options: Mapping[str, Value]
) -> Setup:
    """Any number of sides and no scenario, for a matchup table or for finding one side an opponent."""
    id_ = load_game(game).id
    return Setup(id_, tuple(side_of(id_, side) for side in sides), rules=rules, options=options)


def _ready(game: str, name: str) -> Setup:
    ready = load_game(game).scenarios
    if not name:
        return min(ready.values(), key=lambda setup: bool(setup.sides))
    by_title = names.match(
        "scenario", name, ((setup.title, id_) for id_, setup in ready.items()), partial=False
    )
    return ready[by_title or names.find("scenario", name, ((id_, id_) for id_ in ready))]


def _of_stock(setup: Setup) -> Setup:
    def stock(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
        return tuple(replace(entrant, stock=True, stock_crew=entrant.crew) for entrant in entrants)

    sides = tuple(replace(side, units=stock(side.units)) for side in setup.sides)
    return replace(setup, sides=sides, cast=stock(setup.cast))


def _short(side: str) -> str:
    return side if len(side) < MAX_NAME else f"{side[: MAX_NAME - 6]}…"
