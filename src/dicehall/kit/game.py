"""What a game brings to Dicehall. Beyond its rules, all of it is optional."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from dicehall import names
from dicehall.engine.display.views import Look, RecordSheet, View
from dicehall.engine.forms.fields import Field, Settings, Values, fill
from dicehall.engine.odds.appraisal import Appraisal
from dicehall.engine.odds.bot_play import Arena, bot_turn
from dicehall.engine.odds.chain import Chain
from dicehall.engine.odds.reports import OddsQuestion
from dicehall.engine.odds.simulation import Matchmaker, Simulator
from dicehall.engine.play.bots import Bot, DefaultBot, RandomBot
from dicehall.engine.play.rules import Rules
from dicehall.engine.play.setup import (
    MAX_UNITS_A_SIDE,
    Entrant,
    Setup,
    Side,
    read_entrants,
    two_sides,
    write_entrants,
)
from dicehall.engine.play.shelf import Shelf
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.kit import resources
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.bans import Ban
from dicehall.kit.builder import Builder
from dicehall.kit.campaign.rules import Campaign
from dicehall.kit.career.rules import Career
from dicehall.kit.levels import Level, Newcomer, levels
from dicehall.kit.numbers import Numbers, filled_in
from dicehall.kit.plain_view import PLAIN_EMBLEM, PLAIN_LOOK, plain_view
from dicehall.kit.variants import VARIANT, Variant, is_text, read_variant, without_variant
from dicehall.text import counted, listed, quoted

S = TypeVar("S")
N = TypeVar("N", bound=Numbers)


@dataclass(frozen=True)
class Listing:
    """A built-in unit, for a list to choose from."""

    name: str
    summary: str


@dataclass(frozen=True)
class NpcForm:
    """The referee's tool or `option` that brings in an NPC, with its fields, to fill in before any scene.

    `name` gives the name of the NPC that some values describe, or refuses them.
    """

    option: str
    fields: tuple[Field, ...]
    name: Callable[[Values, Shelf], str] = field(default=lambda values, shelf: values.text("name"))


class Feature(StrEnum):
    """What a game may be without. Front ends offer only those that it has."""

    CAMPAIGN = "campaign"
    CAREER = "career"
    BUILDER = "builder"
    ROSTER = "roster"
    RULINGS = "rulings"
    HINTS = "hints"
    RECORD_SHEETS = "record-sheets"
    CHARACTERS = "characters"  # it reads people's own sheets, so they can be saved
    POINTS = "points"  # its units can be rated, and forces balanced

    def lacking_in(self, title: str) -> BadInput:
        return BadInput(f"{title} has no {_FEATURE_NAMES[self]}.")


_FEATURE_NAMES = {
    Feature.CAMPAIGN: "campaign",
    Feature.CAREER: "career",
    Feature.BUILDER: "character builder",
    Feature.ROSTER: "roster of built-in units",
    Feature.RULINGS: "rulings",
    Feature.HINTS: "hints",
    Feature.RECORD_SHEETS: "record sheets",
    Feature.CHARACTERS: "character sheets to read or save",
    Feature.POINTS: "point values, so it cannot rate units or balance sides",
}
_TURNS_A_PASSAGE = 20
_USUAL_NAMES = ("North", "South")


class Game(Rules[S]):
    """A whole game: an `id`, a `title`, a `state_type`, `start`, `seats`, `turn`, `outcome` and `seen_by`.

    `seen_by` has no default, since the only possible one would show every secret.
    Its `data` folder may hold `scenarios/*.toml`, `variants/*.toml`, `rulings.toml` and `art/*.svg`.
    """

    summary = ""
    credit = ""
    look: Look = PLAIN_LOOK
    campaign: Campaign[Any, S] | None = None
    builder: Builder[Any] | None = None
    npc_form: NpcForm | None = None
    stage: Stage[S] | None = None
    """How it plays branching adventures, if it does."""

    exact_odds = False
    """Whether to solve the default `chain` and not only sample it. That takes a game of few states."""

    has_sides = True
    """Whether two sides can be named to start it."""

    side_help = "Each side is one name."
    """How to write a side, with an example."""

    numbers: type[Numbers] | None = None
    """Its figures and switches. They give it its `house_rules`."""

    house_rules: tuple[Field, ...] = ()
    options: tuple[Field, ...] = ()
    """What else a set-up may say, such as the terrain."""

    assumptions: tuple[Field, ...] = ()
    """What the odds of a matchup may be told to assume, such as a pump."""

    odds_questions: tuple[OddsQuestion, ...] = ()

    crews: tuple[str, ...] = ()
    """Crews besides the usual one that a balanced force may be given, as they are typed after a colon."""

    tactics: Mapping[str, Bot[S]] = {}
    """Ways to play that are measured beside its `bots`, but take no seat at a table."""

    bans: tuple[Ban, ...] = ()
    """The choices whose worth can be measured by forbidding them."""

    newcomer: Newcomer[S] = Newcomer()
    """What the `easy` and `even` bots are made from."""

    def __init_subclass__(cls) -> None:
        """After its own bots every game has `plain` and `random`, and one with sides has the levels."""
        super().__init_subclass__()
        if cls.numbers:
            cls.house_rules = cls.numbers.form()
        usual: dict[str, Bot[Any]] = {"plain": DefaultBot(), "random": RandomBot()}
        own = {name: bot for name, bot in cls.bots.items() if not isinstance(bot, Level)}
        if cls.has_sides:
            usual |= levels(next(iter((own or usual).values())), cls.newcomer)
        cls.bots = own | {name: bot for name, bot in usual.items() if name not in own}

    @property
    def most_units(self) -> int:
        """On one side. With no roster a side is one player, and what is typed for it is only a name."""
        return MAX_UNITS_A_SIDE if self._defines("roster") else 1

    @cached_property
    def features(self) -> frozenset[Feature]:
        has = {
            Feature.CAMPAIGN: self.campaign is not None,
            Feature.CAREER: isinstance(self.campaign, Career),
            Feature.BUILDER: self.builder is not None,
            Feature.ROSTER: self._defines("roster"),
            Feature.RULINGS: bool(self.rulings),
            Feature.HINTS: self._defines("advise"),
            Feature.RECORD_SHEETS: self._defines("record_sheet"),
            Feature.CHARACTERS: self._defines("read_sheet"),
            Feature.POINTS: self._defines("roster")
            and self.has_sides
            and self.most_units >= MAX_UNITS_A_SIDE,
        }
        return frozenset(filter(has.__getitem__, has))

    @property
    def odds_by_bots(self) -> bool:
        """Whether its odds are those of its first bot playing both sides, as they are with no `chain`."""
        return not self._defines("chain")

    @property
    def strategies(self) -> Mapping[str, Bot[S]]:
        """Its bots and tactics but for the levels, best first. One with two names is listed by the last."""
        every = (*self.bots.items(), *self.tactics.items())
        named = {id(bot): (name, bot) for name, bot in every if not isinstance(bot, Level)}
        return dict(named.values())

    def _defines(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(Game, method)

    @property
    def scenarios(self) -> Mapping[str, Setup]:
        """The ready scenarios by id. A newcomer gets `first-game`, or else the first."""
        return resources.read_scenarios(type(self).__module__) or {"usual": self._usual_setup()}

    def _usual_setup(self) -> Setup:
        known = [listing.name for listing in self.roster()] or _USUAL_NAMES
        first, second = Entrant(known[0]), Entrant(known[1 % len(known)])
        if not self.has_sides:
            return Setup(self.id, cast=(first, second), title=self.title)
        return Setup(self.id, (Side((first,)), Side((second,))), title=f"{first.unit} against {second.unit}")

    @property
    def rulings(self) -> tuple[resources.Ruling, ...]:
        return self.rulings_under({})

    def rulings_under(self, house_rules: Mapping[str, object]) -> tuple[resources.Ruling, ...]:
        """With these numbers filled in."""
        values, written = self.checked_rules(house_rules), resources.read_rulings(type(self).__module__)
        return tuple(
            replace(ruling, text=filled_in(ruling.text, values), lesson=filled_in(ruling.lesson, values))
            for ruling in written
        )

    @property
    def goal(self) -> str:
        """How to win, in a sentence for a newcomer."""
        return resources.read_goal(type(self).__module__)

    @property
    def variants(self) -> Mapping[str, str]:
        """The texts of those that come with it, by id."""
        return resources.texts(type(self).__module__, "variants/*.toml")

    def numbers_for(self, kind: type[N], shelf: Shelf) -> N:
        """Those of the set-up that a unit is being looked up for, before there is any state."""
        return kind.read(self.checked_rules(shelf.house_rules))

    def numbers_in(self, state: object) -> Numbers | None:
        """Those in force in a state of the game, or of its campaign."""
        held = getattr(state, "house_rules", None)
        return held if isinstance(held, Numbers) else None

    @cached_property
    def art(self) -> Mapping[str, str]:
        """SVG drawings by name. They paint in `currentColor`, so they suit any theme."""
        return {self.look.emblem: PLAIN_EMBLEM} | resources.texts(type(self).__module__, "art/*.svg")

    @abstractmethod
    def start(self, setup: Setup, house_rules: Values, options: Values, shelf: Shelf) -> S:
        """The first state. The house rules and options come checked and complete."""

    def view(self, sight: S, seat: str) -> View:
        return plain_view(sight, self.seats(sight), seat)

    def grace(self, state: S) -> int:
        walk = self.stage.walk_in(state) if self.stage else None
        return _TURNS_A_PASSAGE * len(walk.gamebook.passages) if walk and walk.book.key else 0

    def roster(self) -> tuple[Listing, ...]:
        return ()

    def roster_under(self, house_rules: Values) -> tuple[Listing, ...]:
        """The roster as these checked house rules leave it, with any units that their variant adds."""
        return self.roster()

    def record_sheet(self, entrant: Entrant, shelf: Shelf) -> RecordSheet:
        """Any unit that could be fielded, on paper."""
        raise Feature.RECORD_SHEETS.lacking_in(self.title)

    def read_sheet(self, text: str) -> RecordSheet:
        """A character, or a unit of somebody's own, from its text. This is what the shelf keeps."""
        raise Feature.CHARACTERS.lacking_in(self.title)

    def first_state(self, setup: Setup, shelf: Shelf) -> S:
        """`start`, with the set-up's house rules and options checked."""
        self._check_units(setup)
        house_rules = self.checked_rules(setup.rules)
        return self.start(setup, house_rules, Settings(fill(self.options, setup.options, "option")), shelf)

    def checked_rules(self, given: Mapping[str, object]) -> Values:
        """Every house rule: as given, or else as any `variant` among them says, or else as usual."""
        said, text = without_variant(given)
        values = Settings(fill(self.house_rules, said, "house rule"))
        if not text:
            return self._workable(values)
        if not is_text(text):
            text = self._own_variant(text)
        variant = self._variant(text)
        try:
            fill(self.house_rules, variant.rules, "house rule")
            values = Settings(fill(self.house_rules, {**variant.rules, **said}), **{VARIANT: text})
            return self._workable(values)
        except BadInput as error:
            raise BadInput(f"The variant {quoted(variant.name)}: {error}") from None

    def _workable(self, values: Values) -> Values:
        if self.numbers:
            self.numbers.read(values).check()
        return values

    def _own_variant(self, name: str) -> str:
        named = [(read_variant(text).name, text) for text in self.variants.values()]
        return names.find(f"built-in {VARIANT}", name, [*named, *self.variants.items()])

    def _variant(self, text: str) -> Variant:
        variant, tables = read_variant(text), self.numbers.tables if self.numbers else ()
        if names.fold(variant.game) != names.fold(self.id):
            raise BadInput(
                f"The variant {quoted(variant.name)} is for {quoted(variant.game)}, not {self.id}."
            )
        for table in variant.tables.keys() - set(tables):
            allowed = listed(("numbers", *tables))
            raise BadInput(f"The variant {quoted(variant.name)} can change {allowed}, not {quoted(table)}.")
        return variant

    def _check_units(self, setup: Setup) -> None:
        """Refuse what the game has no way to read, and would pass over in silence."""
        if self.has_sides and not self.scene and self.most_units < MAX_UNITS_A_SIDE:
            if (size := max(len(side.units) for side in setup.sides or [Side(())])) > self.most_units:
                raise BadInput(
                    f"A side in {self.title} has at most {counted(self.most_units, 'unit')}, not {size}."
                )
            two_sides(setup, self.title)
        for entrant in (*setup.cast, *(unit for side in setup.sides for unit in side.units)):
            if entrant.sheet and not self._defines("read_sheet"):
                raise Feature.CHARACTERS.lacking_in(self.title)
            if (entrant.crew or entrant.options) and not (self.crews or self._defines("unit_options")):
                said = entrant.crew or next(iter(entrant.options))
                raise BadInput(f"{self.title} has no crews or unit options, so {quoted(said)} means nothing.")
            if entrant.seat and self.has_sides and self.most_units == 1:
                raise BadInput(f"A side in {self.title} is one seat, so a unit cannot have its own.")

    def read_side(self, text: str) -> tuple[Entrant, ...]:
        return read_entrants(text)

    def write_side(self, entrants: Sequence[Entrant]) -> str:
        """What `read_side` reads these named units from."""
        return write_entrants(entrants)

    def recruits(self, against: Sequence[Entrant], shelf: Shelf) -> tuple[Entrant, ...]:
        """What a force to oppose this one may be made of. Against nobody, all that there is."""
        return tuple(Entrant(listing.name, stock=True) for listing in self.roster())

    def mounted(self, entrant: Entrant, beside: Sequence[Entrant], shelf: Shelf) -> Entrant:
        """A character in whatever they need to be fielded, like one of those `beside` them if that suits."""
        return entrant

    def opposed(self, setup: Setup, usual: Sequence[Entrant], shelf: Shelf) -> tuple[Entrant, ...]:
        """A second side for a first that has taken the place of the `usual` one."""
        return setup.sides[1].units

    def unit_options(self, entrant: Entrant, shelf: Shelf) -> tuple[Field, ...]:
        """What a set-up may choose for this unit. A field named `crew` stands for `Entrant.crew`."""
        return ()

    def chain(self, state: S, assumptions: Values) -> Chain[Any] | None:
        """The fight from this state with no decisions left in it, ending in a `Result`, for its odds."""
        if not {0, 1} <= {seat.side for seat in self.seats(state)}:
            return None
        return Chain((state, 0), self._bot_turn, self.exact_odds and not self.scene)

    def _bot_turn(self, table: Table, position: tuple[S, int]) -> Any:
        return bot_turn(self, next(iter(self.bots.values())), table, position)

    def simulator(self, state: S, assumptions: Values) -> Simulator | None:
        """A faster way to sample `chain`, if the game has one that covers this fight."""
        if self.odds_by_bots and self.chain(state, assumptions):
            return Arena(self, state, [next(iter(self.bots.values()))] * 2, self.strength)
        return None

    def strength(self, position: Any, side: int) -> int | None:
        """What a side has left to lose, such as hit points, for a sweep to say how its fights went.

        `position` is a state or, if the game has its own `chain`, a position of that.
        """
        return None

    def appraisal(self, state: S) -> Appraisal[S] | None:
        """How a review is to weigh the fight that goes on from this state, if there is one."""
        sided = {0, 1} <= {seat.side for seat in self.seats(state)}
        return Appraisal(self, self.exact_odds and not self.scene) if sided else None

    def contest(self, state: S, first: str, second: str) -> Simulator | None:
        """A faster way to play these two `strategies` against each other, which counts turns."""
        return None

    def handicap(self) -> str:
        """What it does worse on this machine than it could, in a sentence that its odds will carry."""
        return ""

    def matchmaker(self, setup: Setup, assumptions: Values, shelf: Shelf) -> Matchmaker | None:
        """A faster way to a `simulator` for many different forces, under this set-up's rules and options."""
        return None
