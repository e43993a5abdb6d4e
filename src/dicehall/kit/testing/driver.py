"""Drive rules from a test: a whole match through its prompts, or one rule with scripted dice."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from math import ceil
from random import Random
from typing import Any, Generic, Self, TypeVar

from dicehall.engine.dice.pools import Reading, Roll
from dicehall.engine.dice.real_dice import DICE, DOUBLES, TELLTALE, Typed, complete_reading, parse_typed
from dicehall.engine.display.events import Event
from dicehall.engine.forms.fields import Value, fill
from dicehall.engine.forms.prompts import Prompt, Question, checked
from dicehall.engine.odds.chain import Solver
from dicehall.engine.play.match import ANY_SEAT, Match
from dicehall.engine.play.record import Head, codec
from dicehall.engine.play.rules import Outcome, Rules
from dicehall.engine.play.seats import PERSON, REFEREE, Player, may_see
from dicehall.engine.play.setup import Setup, Side
from dicehall.engine.play.shelf import EMPTY_SHELF, Shelf
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.kit.game import Game

S = TypeVar("S")
T = TypeVar("T")

REAL_DICE = Player(real_dice=True)


def setup_of(
    game: Game[Any],
    *sides: str,
    rules: Mapping[str, Value] | None = None,
    options: Mapping[str, Value] | None = None,
) -> Setup:
    return Setup(
        game.id, tuple(Side(game.read_side(side)) for side in sides), rules=rules or {}, options=options or {}
    )


def state_of(
    game: Game[S],
    *sides: str,
    rules: Mapping[str, Value] | None = None,
    options: Mapping[str, Value] | None = None,
) -> S:
    """The first state, with each side as a player would type it."""
    return game.first_state(setup_of(game, *sides, rules=rules, options=options), EMPTY_SHELF)


def random_rules(game: Game[Any], random: Random, share: float = 0.5) -> dict[str, Value]:
    """House rules that the game accepts, with about this `share` of them drawn from their whole ranges."""
    rules: dict[str, Value] = {}
    # One at a time, since few whole draws would pass a game's checks of one number against another.
    for rule in random.sample(game.house_rules, ceil(len(game.house_rules) * share)):
        choices: Sequence[Value] = [choice.id for choice in rule.choices] or range(rule.low, rule.high + 1)
        tried = rules | {rule.name: random.choice(choices)}
        with suppress(BadInput):
            game.checked_rules(tried)
            rules = tried
    return rules


def exact_odds(game: Game[S], state: S) -> dict[Any, float]:
    """The chance of each `Result` from this state, solved under the default assumptions."""
    chain = game.chain(state, fill(game.assumptions, {}))
    assert chain, "that is not a fight between two sides"
    return Solver(chain.step).endings(chain.start)


class Play(Generic[S]):
    """A match of a game, campaign or builder, with `everyone` in the seats and `referee` in that one."""

    def __init__(
        self,
        rules: Rules[S],
        state: S,
        everyone: Player = PERSON,
        referee: Player | None = None,
        players: Mapping[str, Player] | None = None,
        seed: int = 1,
        shelf: Shelf = EMPTY_SHELF,
    ) -> None:
        seats = {ANY_SEAT: everyone, **({REFEREE: referee} if referee else {}), **(players or {})}
        self.shelf = shelf
        self.match = Match.start(rules, state, seats, seed, shelf)

    @property
    def state(self) -> S:
        """The true state after the last finished turn."""
        return self.match.state

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    def sight(self, seat: str) -> S:
        """The state as that seat knows it."""
        return self.match.sight(seat)

    def prompts(self, seat: str | None = None) -> list[Prompt]:
        seats = [seat] if seat else [seat.id for seat in self.match.seats]
        return [prompt for seat in seats for prompt in self.match.prompts(seat)]

    def prompt(self, seat: str | None = None, kind: str | None = None, unit: str | None = None) -> Prompt:
        """The first prompt that fits, an awaited one for choice."""
        fitting = [p for p in self.prompts(seat) if kind in (None, p.kind) and unit in (None, p.unit)]
        assert fitting, f"no such prompt among {[(p.seat, p.kind, p.unit, p.title) for p in self.prompts()]}"
        return next((prompt for prompt in fitting if prompt.awaited), fitting[0])

    def answer(
        self,
        seat: str | None = None,
        option: str | None = None,
        values: Mapping[str, object] | None = None,
        *,
        kind: str | None = None,
        unit: str | None = None,
    ) -> None:
        prompt = self.prompt(seat, kind, unit)
        self.match.answer(prompt.seat, prompt.id, option, values)

    def dice(
        self, entry: int | str, of: str = "", telltale: bool = False, doubles: int | None = None
    ) -> None:
        """Type a total or faces for the roll being asked for, whose title must hold the words `of`."""
        title = self.prompt(kind=DICE).title
        assert all(word in title for word in of.split()), f"expected {of!r}, but the roll is {title!r}"
        self.answer(option="typed", values={"dice": str(entry)}, kind=DICE)
        kinds = {prompt.kind for prompt in self.prompts()}
        if TELLTALE in kinds:
            self.answer(option="yes" if telltale else "no", kind=TELLTALE)
        if DOUBLES in kinds:
            self.answer(option=None if doubles is None else str(doubles), kind=DOUBLES)

    def tool(self, option: str, **values: object) -> None:
        self.match.use_tool(option, values)

    def set(self, owner: str, label: str, value: object) -> None:
        """Change a value as the referee would: `set("Atlas", "Resist dice", 2)`."""
        (option,) = (
            tool
            for tool in self.match.tools()
            if tool.menu[-1:] == (owner,) and tool.label.startswith(f"{label} (")
        )
        self.tool(option.id, value=value, reason="for the test")

    def receive(self, ended: Any, outcome: Outcome) -> None:
        """Hand a campaign the end of the game that it launched."""
        campaign: Any = self.match.rules
        self.match.receive(campaign.receive(self.state, ended, outcome), "game")

    def undo(self) -> None:
        self.match.undo(step for step in reversed(self.match.steps) if step.number not in self.match.struck)

    def events(self, seat: str = REFEREE) -> list[Event]:
        struck = set(self.match.struck)
        return [event for event in self.match.events if may_see(seat, event.to) and event.step not in struck]

    def log(self, seat: str = REFEREE) -> str:
        return "\n".join(map(str, self.events(seat)))

    def working(self, seat: str = REFEREE) -> str:
        """The arithmetic under the log's lines."""
        return "\n".join(event.working for event in self.events(seat) if event.working)

    def reopen(self) -> None:
        """Go on from nothing but the stored head, as a new process would."""
        old = self.match
        head = codec(Head).validate_json(codec(Head).dump_json(old.head))
        self.match = Match(old.rules, head, self.shelf, pages=old.pages)
        self.match.events, self.match.steps, self.match.struck = old.events, old.steps, old.struck
        self.match.advance()


class ScriptedTable(Table):
    """Gives a rule these rolls (a total, or faces as "3 4 1") and answers. As a context, it must be used up.

    An answer is an option id, or an id and its values; with none left, questions take their defaults.
    """

    def __init__(
        self,
        *rolls: int | str,
        answers: Collection[str | tuple[str, Mapping[str, object]]] = (),
        people: Collection[str] = (),
    ) -> None:
        self.rolls, self.answers, self.people = list(rolls), list(answers), people
        self.rolled: list[Roll] = []
        self.asked: list[Question[Any]] = []
        self.told: list[Any] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        assert kind or not (self.rolls or self.answers), f"left over: {self.rolls} {self.answers}"

    def _typed(self, roll: Roll, needs_faces: bool) -> Typed:
        assert self.rolls, f"the script has no dice for {roll}"
        self.rolled.append(roll)
        return parse_typed(roll.pool, str(self.rolls.pop(0)), needs_faces)

    def reading(self, roll: Roll) -> Reading:
        if not roll.pool.dice:
            return roll.pool.read(())
        return complete_reading(roll, "", self._typed(roll, False), lambda q: q.read(q.default_answer()))

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._typed(roll, True).faces if roll.pool.dice else ()

    def ask(self, question: Question[T]) -> T:
        self.asked.append(question)
        if question.forced or not self.answers:
            return question.read(question.default_answer())
        answer = self.answers.pop(0)
        option, values = (answer, {}) if isinstance(answer, str) else answer
        return question.read(checked(question.options, option, values))

    def is_person(self, seat: str) -> bool:
        return seat in self.people

    def tell(self, fact: Any) -> None:
        self.told.append(fact)
