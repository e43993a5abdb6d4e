"""What can be worked out for a game, each as a form and a way to answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NotRequired, TypedDict

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.odds.reports import Report
from dicehall.engine.play.setup import MAX_UNITS_A_SIDE, Setup
from dicehall.errors import BadInput
from dicehall.hall.catalogue import Feature, GameInfo
from dicehall.hall.library.designs import Search
from dicehall.hall.odds.answers import ARENA_BATTLES, LEAST_CHANCE, MAX_TABLE_SIDES, MOST_CHANCE, Odds
from dicehall.hall.setup.sides import MAX_SIDE_TEXT, bare_setup, make_setup, read_side
from dicehall.kit.levels import Level
from dicehall.kit.registry import load_game

MATCHUP = "matchup"
MOST_BATTLES = 10_000_000
CHANCE = fields.number("chance", "Its chance, in %", round(100 * LEAST_CHANCE), round(100 * MOST_CHANCE), 50)

_EXAMPLE_SIDES = 5
_MOST_LINES = 100

# The same seed each time, so that a shared address or a download gives the figures that were on the page.
_SEED = fields.number("seed", "Seed", 0, 10**9, 1, extra=True)
_BATTLES = fields.number(
    "battles", "Battles to sample", 0, MOST_BATTLES, extra=True, help="0 solves it exactly if it can."
)


class Bounds(TypedDict):
    """The keywords by which `Odds` is held to its time."""

    seconds: float
    progress: NotRequired[Callable[[int, int], None]]


@dataclass(frozen=True)
class FilledForm:
    """What was entered for a calculation. A seed or a number of battles may be left out of `values`."""

    odds: Odds
    game: str
    bounds: Bounds
    values: Values
    assumptions: Values = field(default_factory=Values)
    options: Values = field(default_factory=Values)
    rules: Values = field(default_factory=Values)

    @property
    def seed(self) -> int | None:
        return self.values.number("seed") if "seed" in self.values else None

    @property
    def battles(self) -> int | None:
        return self.values.number("battles") or None

    def fight(self) -> Setup:
        sides = [self.values.text("first"), self.values.text("second")]
        return make_setup(self.game, sides, rules=self.rules, options=self.options)

    def with_sides(self, sides: Sequence[str]) -> Setup:
        return bare_setup(self.game, sides, self.rules, self.options)

    def search(self) -> Search | None:
        words = self.values.text("library")
        return Search("" if words == "*" else words) if words else None


@dataclass(frozen=True)
class Finding:
    """A report, and the two sides of a fight that it suggests."""

    report: Report
    fight: tuple[str, str] | None = None


@dataclass(frozen=True)
class Calculation:
    id: str
    title: str
    fields: tuple[Field, ...]
    answer: Callable[[FilledForm], Finding]
    about: str = ""
    assumptions: tuple[Field, ...] = ()
    options: tuple[Field, ...] = ()


def basic_calculations(game: GameInfo, odds: Odds) -> list[Calculation]:
    """Who wins a fight, in a game with sides, and then the game's own questions."""
    fights = [one for one in _of_fights(game, odds, ()) if one.id == MATCHUP]
    return [*fights, *_questions(game, odds, ())]


def calculations(game: GameInfo, odds: Odds) -> dict[str, Calculation]:
    """All of them by id, with built-in units filled in as examples."""
    examples = _examples(game)
    return {one.id: one for one in (*_of_fights(game, odds, examples), *_questions(game, odds, examples))}


def _questions(game: GameInfo, odds: Odds, examples: Sequence[str]) -> list[Calculation]:
    return [
        Calculation(q.id, q.title, _with_examples(q.fields, examples), partial(_question, q.id))
        for q in odds.questions(game.id)
    ]


def _examples(game: GameInfo) -> list[str]:
    """The names of built-in units, those of the game's first fight leading."""
    roster = [listing.name for listing in game.roster]
    fought = [u.unit for setup in game.scenarios.values() for side in setup.sides for u in side.units[:1]]
    return list(dict.fromkeys([*(name for name in fought if name), *roster]))


def _with_examples(asked: tuple[Field, ...], examples: Sequence[str]) -> tuple[Field, ...]:
    unused = iter(examples)
    return tuple(
        replace(one, default=next(unused, "")) if one.suggests_units and one.low and not one.default else one
        for one in asked
    )


def _of_fights(game: GameInfo, odds: Odds, examples: Sequence[str]) -> list[Calculation]:
    if not game.has_sides:
        return []
    side = partial(fields.line, required=True, longest=MAX_SIDE_TEXT, suggests_units=True)
    first = side("first", "First side", examples[0] if examples else "", help=game.side_help)
    second = side("second", "Second side", examples[:2][-1] if examples else "")
    several = "\n".join(examples[:_EXAMPLE_SIDES])
    sides = fields.paragraph(
        "sides", "Sides, one to a line", several, required=True, help=f"From 2 to {MAX_TABLE_SIDES}."
    )
    bots = {name: name for name, bot in load_game(game.id).bots.items() if not isinstance(bot, Level)}
    bout = (
        fields.pick("first-bot", "First side's bot", bots),
        fields.pick("second-bot", "Second side's bot", bots, "plain" if "plain" in bots else None),
        fields.number("battles", "Games", 1, MOST_BATTLES, ARENA_BATTLES),
    )
    library = fields.line("library", "From the library", help="Words in a name or weapon, or * for all.")
    pool = (library,) if game.takes_designs else ()
    rated = fields.paragraph("units", "Units, one to a line", help="With none, the built-in ones are rated.")
    sides, rated = (replace(lines, suggests_units=True) for lines in (sides, rated))
    wanted = (
        CHANCE,
        fields.number("units", "Units against it", 0, MAX_UNITS_A_SIDE, help="0 for any number."),
    )
    fight = partial(Calculation, assumptions=odds.assumptions(game.id), options=game.options)
    needs = {"table": Feature.ROSTER, "balance": Feature.POINTS, "rate": Feature.POINTS}
    every = [
        fight(MATCHUP, "Who wins?", (first, second, _BATTLES, _SEED), _matchup, "The odds of one fight."),
        fight("table", "Matchup table", (sides, _BATTLES, _SEED), _table, "Each side against every other."),
        fight(
            "balance",
            "A fair fight",
            (replace(first, label="Your side"), *wanted, *pool, _SEED),
            _balance,
            "Find an opponent that gives your side the chance you want.",
        ),
        Calculation(
            "rate", "Point values", (rated, *pool, _SEED), _rate, "What each unit is worth in a fight."
        ),
        Calculation(
            "arena",
            "Bot arena",
            (first, second, *bout, _SEED),
            _arena,
            "Whole games between two bots, with every decision made.",
            options=game.options,
        ),
    ]
    return [one for one in every if one.id not in needs or needs[one.id] in game.features]


def _lines(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > _MOST_LINES:
        raise BadInput(f"That is {len(lines):,} lines, and the most is {_MOST_LINES}.")
    return lines


def _question(id_: str, form: FilledForm) -> Finding:
    return Finding(form.odds.answer(id_, form.values, form.rules))


def _matchup(form: FilledForm) -> Finding:
    fight = form.fight()
    return Finding(form.odds.matchup(fight, form.assumptions, form.battles, seed=form.seed, **form.bounds))


def _table(form: FilledForm) -> Finding:
    setup = form.with_sides(_lines(form.values.text("sides")))
    return Finding(
        form.odds.table(setup, setup.sides, form.assumptions, form.battles, seed=form.seed, **form.bounds)
    )


def _arena(form: FilledForm) -> Finding:
    bots = form.values.text("first-bot"), form.values.text("second-bot")
    battles = form.values.number("battles")
    return Finding(form.odds.arena(form.fight(), *bots, battles, seed=form.seed, **form.bounds))


def _rate(form: FilledForm) -> Finding:
    units = [unit for line in _lines(form.values.text("units")) for unit in read_side(form.game, line)]
    return Finding(form.odds.rate(form.game, units, form.search(), form.rules, seed=form.seed, **form.bounds))


def _balance(form: FilledForm) -> Finding:
    mine = form.values.text("first")
    proposal = form.odds.balance(
        form.with_sides([mine]),
        form.values.number("chance") / 100,
        units=form.values.number("units") or None,
        search=form.search(),
        assumptions=form.assumptions,
        seed=form.seed,
        **form.bounds,
    )
    return Finding(proposal.report, (mine, proposal.side))
