"""Who fights whom under which rules, and who fills each seat."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from dicehall.engine.forms.fields import MAX_TEXT, Value
from dicehall.engine.play import seats, setup
from dicehall.engine.play.seats import PlayerKind
from dicehall.engine.play.setup import MAX_NAME
from dicehall.errors import BadInput
from dicehall.hall.service import Hall
from dicehall.hall.setup.sides import MAX_SIDE_TEXT, make_setup, read_scenario
from dicehall.text import one_line
from dicehall.web.api.shapes import Asked, Values

MOST_UNITS = 100

Name = Annotated[str, Field(max_length=MAX_NAME)]
GameId = Annotated[str, Field(max_length=MAX_NAME, examples=["risus-mechs"])]
SideText = Annotated[str, Field(max_length=MAX_SIDE_TEXT, examples=["Atlas:elite, Panther"])]


class Unit(Asked):
    """One unit or character: by the name in `unit`, or as the text of its `sheet`."""

    unit: Annotated[str, Field(max_length=200, examples=["Atlas"])] = ""
    sheet: Annotated[str, Field(max_length=20_000)] = ""
    crew: Name = ""
    name: Name = ""
    """What to call it."""
    seat: Name = ""
    """Gives it a seat of this name, instead of its side's."""
    options: Values = Field(default_factory=dict)

    def entrant(self) -> setup.Entrant:
        return setup.Entrant(
            self.unit, self.crew, one_line(self.name), one_line(self.seat), self.sheet, self.options
        )


class Side(Asked):
    units: Annotated[list[Unit], Field(min_length=1, max_length=MOST_UNITS)]
    name: Name = ""


def given_side(side: str | Side) -> str | setup.Side:
    if isinstance(side, str):
        return side
    return setup.Side(tuple(unit.entrant() for unit in side.units), one_line(side.name))


class UnderRules(Asked):
    rules: Values = Field(default_factory=dict)
    """House rules. They overrule the variant."""
    variant: Annotated[str, Field(max_length=MAX_TEXT, examples=[""])] = ""
    """The name of a saved or built-in variant, or the whole of its TOML."""

    def house_rules(self, hall: Hall, game: str) -> dict[str, Value]:
        return hall.variants.in_rules(game, self.rules, self.variant)


class Setup(UnderRules):
    """With only `game`, it is that game's usual scenario."""

    game: GameId
    scenario: Name = ""
    """The id of a ready scenario, or of a saved adventure."""
    scenario_file: Annotated[str, Field(max_length=100_000)] = ""
    """The TOML of a scenario of your own."""
    sides: list[SideText | Side] = Field(default_factory=list, max_length=MOST_UNITS)
    """Two sides, each as it would be typed or unit by unit. In a game without sides, the cast."""
    title: Name = ""
    options: Values = Field(default_factory=dict)

    def made(self, hall: Hall) -> setup.Setup:
        if self.scenario and self.scenario_file:
            raise BadInput("Give scenario or scenario_file, not both.")
        named = hall.adventures.scenario(self.game, self.scenario)
        scenario = read_scenario(self.scenario_file) if self.scenario_file else named
        sides = list(map(given_side, self.sides))
        rules = self.house_rules(hall, self.game)
        made = make_setup(self.game, sides, scenario=scenario, rules=rules, options=self.options)
        return replace(hall.variants.in_setup(made), title=one_line(self.title) or made.title)


class Seating(Asked):
    """Whoever fills a seat. A bot with no `bot` named is the game's best, and nobody takes every default."""

    kind: PlayerKind = PlayerKind.PERSON
    name: Name = ""
    bot: Name = ""
    real_dice: bool = False

    def player(self) -> seats.Player:
        return seats.Player(self.kind, one_line(self.name), self.bot, self.real_dice)
