"""A cliché-by-cliché character builder, for Risus and for the games built on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from dicehall.engine.display.views import Card, Fact, Meter
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.errors import BadInput
from dicehall.kit.actions import short
from dicehall.kit.builder import Budget, Builder, ideas_help, name_field, pasting, setting, step
from dicehall.kit.risus.cliches import DIE_SIZES, MAX_CLICHES, Cliche
from dicehall.kit.risus.sheet import (
    STARTING_BEST,
    STARTING_DICE,
    Creation,
    Note,
    Sheet,
    read_sheet,
    write_sheet,
)
from dicehall.names import fold, slug
from dicehall.text import counted, quoted

_LONGEST_NOTE = 2000


@dataclass(frozen=True)
class Blank:
    """A labelled line to fill in. One with a `suggestion` is among the default steps.

    In its `help`, `{worth}` stands for the dice that a Hook or a Tale earns.
    """

    label: str
    help: str = ""
    suggestion: str = ""
    required: bool = False


DESCRIPTION = Blank("Description", "What others see and hear.")
HOOK = Blank("Hook", "A flaw or an obsession that the referee can use against you. It is worth {worth}.")
TALE = Blank("Tale", "Your life so far. It is worth {worth}.")


@dataclass(frozen=True)
class Draft:
    """A character in the making. `creation` is what house rules allow, if it is made under any."""

    sheet: Sheet
    funky: bool = False
    done: bool = False
    creation: Creation | None = None
    ideas: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name


class ClicheBuilder(Builder[Draft]):
    """Set the class attributes in a subclass, and override `cost`, `problems` or `steps` where needed.

    The default step names the character, fills each blank that has a suggestion, and spends the dice on
    `ideas` in order. That must end in a sheet with no `problems`.
    """

    state_type = Draft
    dice = STARTING_DICE
    best = STARTING_BEST
    blanks: tuple[Blank, ...] = (DESCRIPTION, HOOK, TALE)
    hooks_and_tales = True
    double_pumps = False
    funky_dice = False
    suggested_name = "New Character"
    ideas: tuple[str, ...] = ()
    art = ""

    def begin(self) -> Draft:
        return Draft(Sheet("", ()))

    def suggesting(self, draft: Draft, ideas: tuple[str, ...]) -> Draft:
        return replace(draft, ideas=ideas)

    def write(self, draft: Draft) -> str:
        return write_sheet(draft.sheet)

    def creation(self, draft: Draft) -> Creation:
        return draft.creation or Creation(self.dice, self.best)

    def budget(self, draft: Draft) -> Budget:
        total = self.creation(draft).budget(draft.sheet.extras if self.hooks_and_tales else 0, draft.funky)
        if draft.funky:
            return Budget(total - self.cost(draft), total)
        return Budget(total - self.cost(draft), total, "die", "dice")

    def cost(self, draft: Draft) -> int:
        return self.creation(draft).cost(draft.sheet.cliches, draft.funky)

    def problems(self, draft: Draft) -> tuple[str, ...]:
        """Nothing is held against a draft until it has a cliché."""
        if not draft.sheet.cliches:
            return ()
        found = [
            f"{blank.label} must be filled in."
            for blank in self.blanks
            if blank.required and not draft.sheet.note(blank.label)
        ]
        best = self.creation(draft).best
        for cliche in draft.sheet.cliches:
            if cliche.dice > best:
                most = counted(best, "die", "dice")
                found.append(f"{cliche} is above the {most} that one cliché may start with.")
            if cliche.double_pump and not self.double_pumps:
                found.append(f"{cliche} is a double-pump, which this game does not use.")
            if cliche.sides != 6 and not draft.funky:
                found.append(f"{cliche} has funky dice, which are not in use.")
        if (budget := self.budget(draft)).left < 0:
            found.append(f"It costs {budget.amount(self.cost(draft))}, and has {budget.total}.")
        return tuple(found)

    def steps(self, draft: Draft) -> Iterator[Action[Draft]]:
        sheet, name = draft.sheet, name_field(draft.name or self.suggested_name)
        yield step(Option("name", "Rename" if sheet.name else "Name the character", (name,)), _named)
        if self._affordable(draft):
            yield step(
                Option("add", "Add a cliché", self._new_fields(draft)), self._spend, len(sheet.cliches)
            )
        extra = self.creation(draft).extra
        worth = {0: "no dice", 1: "a die"}.get(extra, f"{extra} dice")
        for blank in self.blanks:
            text = sheet.note(blank.label)
            field = fields.line(
                "text", blank.label, text or blank.suggestion, longest=max(_LONGEST_NOTE, len(text))
            )
            label = f"{'Rewrite' if text else 'Write'}: {blank.label}"
            note = blank.help.replace("{worth}", worth)
            yield step(Option(_blank_id(blank), label, (field,), note), _noted, blank.label)
        yield from self._changes(draft)
        if self.funky_dice:
            label = "Go back to six-sided dice" if draft.funky else "Use funky dice (d8 to d30)"
            note = "With funky dice you spend points, and a die costs its number of sides."
            yield setting(Option("funky", label, note=note), funky=not draft.funky)
        yield pasting(lambda text: replace(self._pasted(text), creation=draft.creation, ideas=draft.ideas))
        if sheet.name and sheet.cliches:
            yield self.finishing(draft)

    def next_step(self, draft: Draft) -> str:
        if not draft.sheet.name:
            return "name"
        for blank in self.blanks:
            if (blank.suggestion or blank.required) and not draft.sheet.note(blank.label):
                return _blank_id(blank)
        return "add" if self._affordable(draft) and len(draft.sheet.cliches) < MAX_CLICHES else "finish"

    def card(self, draft: Draft) -> Card:
        meters = tuple(Meter(cliche_label(c), c.dice, c.dice, c.sides) for c in draft.sheet.cliches)
        facts = note_facts(draft.sheet.notes)
        return Card("character", draft.name or "Your character", meters=meters, facts=facts, art=self.art)

    def log_line(self, before: Draft, after: Draft) -> str:
        return "" if self._summary(after) == self._summary(before) else self._summary(after)

    def _summary(self, draft: Draft) -> str:
        cliches = ", ".join(map(str, draft.sheet.cliches)) or "no clichés yet"
        left = "" if draft.done else f" {self.budget(draft)}."
        return f"{draft.sheet.name or 'Your character'}: {cliches}.{left}"

    def _affordable(self, draft: Draft) -> int:
        return max(0, min(self.creation(draft).best, self.budget(draft).left // (6 if draft.funky else 1)))

    def _new_fields(self, draft: Draft) -> tuple[Field, ...]:
        held = {fold(cliche.name) for cliche in draft.sheet.cliches}
        idea = next(
            (idea for idea in draft.ideas or self.ideas if fold(idea) not in held), f"Cliché {len(held) + 1}"
        )
        most, best = self._affordable(draft), self.creation(draft).best
        return self._fields(draft, Cliche(idea, min(most, max(best - len(held), 1))), most)

    def _fields(self, draft: Draft, cliche: Cliche, most: int) -> tuple[Field, ...]:
        found = [
            fields.line(
                "cliche",
                "Cliché",
                cliche.name,
                required=True,
                help=ideas_help(draft.ideas) or "A kind of person: Sailor, Spy.",
            ),
            fields.number("dice", "Dice", 1, most, min(cliche.dice, most)),
        ]
        if draft.funky:
            sizes = {str(size): f"d{size}" for size in DIE_SIZES}
            found.append(fields.pick("sides", "Kind of die", sizes, str(cliche.sides)))
        if self.double_pumps:
            price = self.creation(draft).double_pump_price
            costs = {1: "no more", 2: "double"}.get(price, f"{price} times as much")
            found.append(
                fields.flag("double", f"Double-pump (costs {costs})", cliche.double_pump, extra=True)
            )
        return tuple(found)

    def _changes(self, draft: Draft) -> Iterator[Action[Draft]]:
        for place, cliche in enumerate(draft.sheet.cliches):
            label, form = short(str(cliche)), self._fields(draft, cliche, self.creation(draft).best)
            yield step(Option(f"change:{place}", label, form, menu=("Change a cliché",)), self._spend, place)
            yield step(Option(f"remove:{place}", label, menu=("Remove a cliché",)), _removed, place)

    def _spend(self, draft: Draft, values: Values, place: int) -> Draft:
        cliche = Cliche(
            values.text("cliche"), values.number("dice"), values.number("sides", 6), values.flag("double")
        )
        cliches = (*draft.sheet.cliches[:place], cliche, *draft.sheet.cliches[place + 1 :])
        after = rewritten(draft, replace(draft.sheet, cliches=cliches))
        if (budget := self.budget(after)).left < min(0, self.budget(draft).left):
            raise BadInput(f"{cliche} costs {budget.amount(-budget.left)} more than you have left.")
        return after

    def _pasted(self, text: str) -> Draft:
        sheet = replace(read_sheet(text), warnings=())
        return Draft(sheet, self.funky_dice and any(cliche.sides != 6 for cliche in sheet.cliches))


def rewritten(draft: Draft, sheet: Sheet) -> Draft:
    """The draft with this sheet, as it will read back once it is written."""
    trial = replace(sheet, cliches=sheet.cliches or (Cliche("", 1),))
    read = read_sheet(write_sheet(trial))
    if [cliche.rating for cliche in read.cliches] != [cliche.rating for cliche in trial.cliches]:
        raise BadInput("Leave the dice out of a cliché's name: they have a field of their own.")
    return replace(draft, sheet=Sheet(read.name, read.cliches if sheet.cliches else (), read.notes))


def cliche_label(cliche: Cliche) -> str:
    """A cliché's name, for a card that shows its dice beside it."""
    return f"{cliche.name or 'Cliché'}{' [double-pump]' if cliche.double_pump else ''}"


def note_facts(notes: tuple[Note, ...]) -> tuple[Fact, ...]:
    return tuple(Fact(note.label or "Note", note.text) for note in notes if note.text)


def _blank_id(blank: Blank) -> str:
    return f"write:{slug(blank.label)}"


def _named(draft: Draft, values: Values) -> Draft:
    named = rewritten(draft, replace(draft.sheet, name=values.text("name")))
    if not named.sheet.name:
        raise BadInput(f"{quoted(values.text('name'))} will not do as a name.")
    return named


def _noted(draft: Draft, values: Values, label: str) -> Draft:
    others = tuple(note for note in draft.sheet.notes if fold(note.label) != fold(label))
    written = (Note(label, values.text("text")),) if values.text("text") else ()
    return rewritten(draft, replace(draft.sheet, notes=others + written))


def _removed(draft: Draft, values: Values, place: int) -> Draft:
    cliches = draft.sheet.cliches
    return replace(draft, sheet=replace(draft.sheet, cliches=cliches[:place] + cliches[place + 1 :]))
