"""Making a character or a unit step by step. A game states its draft, steps, problems and sheet."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar, cast

from dicehall.engine.display.events import Tone, say
from dicehall.engine.display.views import Card, Group, Meter, Note, View
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action, Outcome, Result, Rules
from dicehall.engine.play.seats import PLAYERS, Seat
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.table import Table
from dicehall.kit.actions import form
from dicehall.text import counted, listed


class _Draft(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def done(self) -> bool: ...


D = TypeVar("D", bound=_Draft)


@dataclass(frozen=True)
class Budget:
    """What a draft may spend, and what it has `left`, which is negative if it has spent too much."""

    left: int
    total: int
    unit: str = "point"
    units: str = "points"

    def amount(self, number: int) -> str:
        return counted(number, self.unit, self.units)

    def __str__(self) -> str:
        return f"{self.amount(abs(self.left))} {'left to spend' if self.left >= 0 else 'over the limit'}"


class Builder(Rules[D]):
    """A scene for one player, each turn of which takes one step on a draft.

    The draft is the `state_type`: a frozen dataclass with a `name`, and a `done` that ends the scene.
    Write the five abstract methods; the rest have defaults. Taking the default step again and again
    must end in a finished draft.
    """

    scene = True
    turn_limit = None

    heading = ""
    """What stands above the card."""

    notes: tuple[Note, ...] = ()
    """What stands below it, such as a list of prices."""

    @abstractmethod
    def begin(self) -> D:
        """The draft before any step."""

    def begin_under(self, house_rules: Values) -> D:
        """The same, under the game's checked house rules. Keep in it any that bear on creation."""
        return self.begin()

    def suggesting(self, draft: D, ideas: tuple[str, ...]) -> D:
        """The draft, with a setting's sample clichés to offer."""
        return draft

    @abstractmethod
    def steps(self, draft: D) -> Iterable[Action[D]]:
        """All that can be done now: any `Action`, or a `step`. One that raises `BadInput` is refused."""

    @abstractmethod
    def budget(self, draft: D) -> Budget: ...

    @abstractmethod
    def card(self, draft: D) -> Card:
        """The draft as it stands."""

    @abstractmethod
    def write(self, draft: D) -> str:
        """The sheet of a finished draft, as the game's `read_sheet` takes it."""

    def problems(self, draft: D) -> tuple[str, ...]:
        """A sentence for each rule of creation that the draft breaks."""
        return ()

    def next_step(self, draft: D) -> str:
        """The id of the default step. If that is not on offer, the first is the default."""
        return ""

    def meter(self, draft: D) -> Meter:
        """What is left to spend, which is drawn first on the card."""
        budget = self.budget(draft)
        return Meter(f"{budget.units.capitalize()} left", max(budget.left, 0), budget.total)

    def status(self, draft: D) -> str:
        """The line above the view."""
        return str(self.budget(draft))

    def question(self, draft: D) -> str:
        """The line above the steps."""
        return f"{self.status(draft)}. What next?"

    def log_line(self, before: D, after: D) -> str:
        """What the log says of a step, if anything."""
        return ""

    def finishing(self, draft: D) -> Action[D]:
        """The step that sets the draft's `done` field. It warns of any `problems`, and of what is unspent."""
        budget, problems = self.budget(draft), " ".join(self.problems(draft))
        label = "Finish anyway, with the referee's leave" if problems else "Finish"
        unspent = f"{budget.amount(budget.left)} unspent" if budget.left > 0 else ""
        return setting(Option("finish", label, (), unspent, problems), done=True)

    def name(self, state: D) -> str:
        return state.name

    def sheet(self, state: D) -> str | None:
        """The character's text, once it is finished."""
        return self.write(state) if state.done else None

    def turn(self, table: Table, state: D) -> D:
        steps, wanted = tuple(self.steps(state)), self.next_step(state)
        default = wanted if any(action.option.id == wanted for action in steps) else ""
        question = form(table, state, PLAYERS, "build", self.question(state), steps, default=default)
        draft = table.ask_any([question])()
        if line := self.log_line(state, draft):
            table.tell(say(line, Tone.GOOD if draft.done else Tone.PLAIN))
        return draft

    def view(self, sight: D, seat: str) -> View:
        card, problems = self.card(sight), "\n".join(self.problems(sight))
        card = replace(card, meters=(self.meter(sight), *card.meters))
        notes = (Note("Against the rules", problems), *self.notes) if problems else self.notes
        return View(self.status(sight), (Group(self.heading, (card,)),), notes=notes)

    def seats(self, state: D) -> tuple[Seat, ...]:
        return (Seat(PLAYERS, "Player"),)

    def seen_by(self, state: D, seat: str) -> D:
        return state

    def outcome(self, state: D) -> Outcome | None:
        return Outcome(Result.DRAW, "The character is ready.") if state.done else None


def step(option: Option, change: Callable[..., D], *arguments: Any) -> Action[D]:
    """A step that neither rolls nor tells: `change(draft, values, *arguments)` is the next draft."""
    return Action(option, lambda _, draft, values: change(draft, values, *arguments))


def setting(option: Option, **changes: Any) -> Action[D]:
    """A step that makes these `changes`, and copies each of its form's fields to the draft's of that name."""
    return step(option, lambda draft, values: cast(D, replace(draft, **values, **changes)))


def pasting(read: Callable[[str], D]) -> Action[D]:
    """The step that starts again from a sheet, which `read` turns into a draft."""
    option = Option("paste", "Start from a sheet", (fields.paragraph("sheet", "Sheet", required=True),))
    return step(option, lambda _, values: read(values.text("sheet")))


def ideas_help(ideas: tuple[str, ...]) -> str:
    return f"In this setting: {listed(ideas, 'or')}." if ideas else ""


def name_field(name: str) -> Field:
    """Asks for a name, and offers this one. One that came from a sheet fits, however long it is."""
    return fields.line("name", "Name", name, required=True, longest=max(MAX_NAME, len(name)))
