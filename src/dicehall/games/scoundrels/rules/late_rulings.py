"""The referee's word on a roll that has been made."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Choice, Field, Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.games.scoundrels.display import narration
from dicehall.games.scoundrels.numbers import MAX_LEVEL, HouseRules
from dicehall.games.scoundrels.orders import questions
from dicehall.games.scoundrels.party import NONE, Attempt, Party, Throw
from dicehall.games.scoundrels.rules import journal, rolls
from dicehall.kit.actions import short
from dicehall.kit.referee import log_ruling
from dicehall.text import counted, listed

LATEST_ROLLS = 2
"""So many rolls keep options of their own, whoever made them."""

_MOST_NAMED = 5

_EARLIER, _VOID = "Rule on an earlier roll", "Void a roll"
_COUNTER = "counter_"
_WHY = fields.line("reason", "Reason, for the log", extra=True)

_SAME, _AS_IT_WAS = "as-it-was", "As it was"
_YES_NO = {_SAME: _AS_IT_WAS, "yes": "Yes", "no": "No"}


def rulings(party: Party) -> Iterator[Action[Party]]:
    """Rule on or void the open rolls. Ruling on the latest is at the top of the form.

    Each character's latest roll has options of its own, which so stay valid while others roll. The rest
    are reached by number, so that a long scene's form is no longer than a short one's.
    """
    attempts = party.attempts
    latest = {attempt.throw.who: attempt.number for attempt in attempts}
    own = {*latest.values(), *(attempt.number for attempt in attempts[-LATEST_ROLLS:])}
    for attempt in reversed(attempts):
        if attempt.number in own:
            yield from _own_options(party, attempt, (_EARLIER,) if attempt is not attempts[-1] else ())
    yield from _by_number(party, [attempt for attempt in attempts if attempt.number not in own])


def _named(attempt: Attempt) -> str:
    return f"roll {attempt.number}: {attempt.throw.name}, {attempt.task.text or attempt.throw.plan.cliche}"


def _own_options(party: Party, attempt: Attempt, menu: tuple[str, ...]) -> Iterator[Action[Party]]:
    number, what = attempt.number, _named(attempt)
    line = narration.attempt_line(party, attempt)
    note = f"{line.text} {line.working}"
    if not attempt.void:
        form = (*_fields(party, attempt), _WHY)
        option = Option(f"rule:{number}", short(f"Rule on {what}"), form, note, "", menu, "late-rulings")
        yield Action(option, partial(_rule, attempt))
    verb = "Restore" if attempt.void else "Void"
    option = Option(
        f"{verb.lower()}:{number}", short(f"{verb} {what}"), (_WHY,), note, "", (_VOID,), "voiding"
    )
    yield Action(option, partial(_void, attempt))


def _by_number(party: Party, earlier: list[Attempt]) -> Iterator[Action[Party]]:
    """Each takes any open roll, and by default the last that has no options of its own."""
    if standing := max((a.number for a in earlier if not a.void), default=party.earlier.standing):
        roll = _roll_field(party, standing)
        form = (roll, *_changes(party), _WHY)
        note = "Whatever you leave alone stays as it was."
        yield Action(
            Option("rule", "Rule on another roll", form, note, "", (_EARLIER,), "late-rulings"),
            _rule_by_number,
        )
        option = Option("void", "Void another roll", (roll, _WHY), menu=(_VOID,), ruling="voiding")
        yield Action(option, partial(_void_by_number, False))
    if void := max((a.number for a in earlier if a.void), default=party.earlier.void):
        form = (_roll_field(party, void), _WHY)
        option = Option("restore", "Restore another roll", form, menu=(_VOID,), ruling="voiding")
        yield Action(option, partial(_void_by_number, True))


def _roll_field(party: Party, default: int) -> Field:
    first, last = party.earlier.first or party.attempts[0].number, party.rolls
    return fields.number("roll", "Roll number", first, last, default, help="As it stands in the log.")


def _changes(party: Party) -> Iterator[Field]:
    """What `_fields` may ask of any roll, each of which can be left as it was."""
    fits = {_SAME: _AS_IT_WAS, **questions.fits(party.house_rules)}
    yield from (
        fields.number("needed", "Successes needed", 0, MAX_LEVEL, help="0 leaves it as it was."),
        fields.pick("fit", "Skilled or not", fits),
        fields.pick("trivial", "A trivial task", _YES_NO),
        fields.pick("costly", narration.costly(party.house_rules), _YES_NO, extra=True),
        fields.pick("helps", "The gadget helps", _YES_NO, extra=True),
        fields.pick(f"{_COUNTER}fit", "The opponent: skilled or not", fits, extra=True),
        fields.pick(f"{_COUNTER}helps", "The opponent’s gadget helps", _YES_NO, extra=True),
    )
    foe = questions.foe_field(list(party.npcs), extra=True)
    yield replace(foe, choices=(Choice(_SAME, _AS_IT_WAS), *foe.choices), default=_SAME)


def _numbered(party: Party, values: Values, void: bool = False) -> Attempt:
    number = values.number("roll")
    attempt = next(made for made in journal.reaching(party, number).attempts if made.number == number)
    if attempt.void != void:
        raise BadInput(f"Roll {attempt.number} is {'void already' if attempt.void else 'not void'}.")
    return attempt


def _void_by_number(void: bool, table: Table, party: Party, values: Values) -> Party:
    """Say which roll it was, so that a mistyped number shows."""
    attempt = _numbered(party, values, void)
    table.tell(say(narration.sentence(f"Looking back at {_named(attempt)}"), Tone.QUIET))
    return _void(attempt, table, party, values)


def _rule_by_number(table: Table, party: Party, values: Values) -> Party:
    attempt = _numbered(party, values)
    form = (*_fields(party, attempt), _WHY)
    said = {"reason": values["reason"]}
    for change in _changes(party):
        if values[change.name] != change.default:
            if all(field.name != change.name for field in form):
                raise BadInput(
                    f"“{change.label}” does not apply to roll {attempt.number}. Leave it as it was."
                )
            said[change.name] = values[change.name]
    return _rule(attempt, table, party, fields.fill(form, said))


def _fields(party: Party, attempt: Attempt) -> Iterator[Field]:
    task, plan, counter = attempt.task, attempt.throw.plan, attempt.counter
    if not counter:
        yield questions.needed_field(party.house_rules, task.needed)
    yield from _throw_fields(party.house_rules, attempt.throw, "")
    if counter:
        yield from _throw_fields(party.house_rules, counter, _COUNTER)
    yield fields.flag("trivial", "A trivial task", plan.trivial)
    if not counter:
        yield fields.flag("costly", narration.costly(party.house_rules), task.costly, extra=bool(task.foe))
        if not task.foe or party.npc(task.foe):
            yield questions.foe_field(list(party.npcs), task.foe or NONE, extra=True)


def _throw_fields(numbers: HouseRules, thrown: Throw, prefix: str) -> Iterator[Field]:
    question = f"{thrown.name}: skilled or not" if prefix else "Skilled or not"
    yield questions.fit_field(numbers, f"{prefix}fit", question, thrown.plan.skilled)
    if thrown.aid:
        yield fields.flag(f"{prefix}helps", short(f"{thrown.plan.gadget} helps"), thrown.helps)


def _ruled(thrown: Throw, prefix: str, values: Values) -> Throw:
    skilled = values.text(f"{prefix}fit") == questions.SKILLED
    plan = replace(thrown.plan, skilled=skilled, trivial=values.flag("trivial"))
    return replace(thrown, plan=plan, helps=values.flag(f"{prefix}helps", True))


def _rule(attempt: Attempt, table: Table, party: Party, values: Values) -> Party:
    task = attempt.task
    task = replace(
        task, needed=values.number("needed", task.needed), costly=values.flag("costly", task.costly)
    )
    counter = attempt.counter and _ruled(attempt.counter, _COUNTER, values)
    if "against" in values and (foe := questions.chosen(values, "against")) != task.foe:
        npc = party.npc(foe)
        task = replace(task, foe=foe, needed=npc.level if npc else task.needed)
        counter = rolls.npc_throw(table, party.house_rules, npc) if npc and party.npcs_roll else None
    ruled = Attempt(attempt.number, task, _ruled(attempt.throw, "", values), counter)
    changes = listed(list(_differences(party, attempt, ruled)))
    _announce(table, f"is ruled {changes}" if changes else "stands", attempt, values, "late-rulings")
    if changes:
        table.tell(narration.Judged(party, ruled, again=True))
    return _apply(table, party, ruled)


def _differences(party: Party, was: Attempt, now: Attempt) -> Iterator[str]:
    for before, after in zip(was.throws, now.throws, strict=False):
        if before.plan.skilled != after.plan.skilled:
            yield ("skilled" if after.plan.skilled else "unskilled") + (
                f" for {after.name}" if now.counter else ""
            )
        if before.helps != after.helps:
            yield f"{'to count' if after.helps else 'to leave out'} {after.plan.gadget}"
    if was.throw.plan.trivial != now.throw.plan.trivial:
        yield "trivial" if now.throw.plan.trivial else "not trivial"
    if was.task.foe != now.task.foe:
        yield f"opposed by {party.name_of(now.task.foe)}" if now.task.foe else "unopposed"
    if was.task.needed != now.task.needed and not now.counter:
        yield f"to need {narration.scored(now.task.needed)}"
    if was.task.costly != now.task.costly:
        yield f"to cost {party.house_rules.wound if now.task.costly else 'no'} Vitality on a failure"


def _void(attempt: Attempt, table: Table, party: Party, values: Values) -> Party:
    _announce(table, "counts again" if attempt.void else "is void", attempt, values, "voiding")
    return _apply(table, party, replace(attempt, void=not attempt.void))


def _apply(table: Table, party: Party, ruled: Attempt) -> Party:
    before = journal.reaching(party, ruled.number)
    after = narration.tell_changes(table, before, journal.rule_again(before, ruled))
    miscounted = sorted(journal.miscounted(after) - journal.miscounted(before))
    for number in miscounted[:_MOST_NAMED]:
        text = f"Roll {number} would now have had a different number of dice. It stands unless it is voided."
        table.tell(say(text, Tone.WARNING, "voiding"))
    if rest := miscounted[_MOST_NAMED:]:
        text = f"So would {counted(len(rest), 'more roll')}, up to roll {rest[-1]}."
        table.tell(say(text, Tone.WARNING, "voiding"))
    return journal.put_back(after, party, ruled)


def _announce(table: Table, what: str, attempt: Attempt, values: Values, ruling: str) -> None:
    log_ruling(table, f"Roll {attempt.number} {what}.", values, ruling)
