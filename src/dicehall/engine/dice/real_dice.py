"""Dice rolled by hand: ask for the faces or a total, and refuse what those dice cannot show."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from dicehall.engine.dice.pools import Counting, Pool, Reading, Roll
from dicehall.engine.forms import fields
from dicehall.engine.forms.prompts import Answer, Option, Question, yes_no
from dicehall.engine.odds import chances
from dicehall.engine.play.seats import EVERYONE
from dicehall.errors import BadInput
from dicehall.text import counted, quoted

DICE = "dice"
"""The kind of the prompt that asks for real dice. Its option `typed` has one field, `dice`."""

TELLTALE = "dice-telltale"
DOUBLES = "dice-doubles"

_LONGEST_ENTRY = 4000


class Leave(Enum):
    """What a player may leave to the table to roll."""

    THIS_ROLL = "table"
    THE_REST = "rest"


@dataclass(frozen=True)
class Typed:
    text: str
    total: int
    faces: tuple[int, ...] = ()


def dice_question(roll: Roll, identity: str, needs_faces: bool, earlier: str) -> Question[Typed | Leave]:
    """`earlier` is what was typed for this roll before an undo, and stays the default."""
    pool = roll.pool

    def read(answer: Answer) -> Typed | Leave:
        if answer.option != "typed":
            return Leave(answer.option)
        text = answer.values.text("dice")
        return parse_typed(pool, text, needs_faces) if text else Leave.THIS_ROLL

    try:
        parse_typed(pool, earlier, needs_faces)
    except BadInput:
        earlier = ""
    entry = fields.line("dice", _what_to_type(roll, needs_faces), earlier, longest=_LONGEST_ENTRY)
    options = (
        Option("typed", "Type the dice", (entry,)),
        Option(Leave.THIS_ROLL.value, "Let the table roll this one"),
        Option(Leave.THE_REST.value, "Let the table roll the rest of this turn"),
    )
    title = f"{roll.by.name}: roll {pool.words} for {roll.purpose}{pool.aside(roll.note)}"
    return Question(roll.by.seat, DICE, title, options, read, identity, secret=roll.to != EVERYONE)


def _what_to_type(roll: Roll, needs_faces: bool) -> str:
    pool = roll.pool
    faces = "Each face" if pool.counting is not Counting.DOUBLES else "Each face, rolling again on doubles"
    if pool.telltale:
        faces += f", {roll.telltale_name} first"
    if needs_faces or pool.dice == 1:
        return faces
    total = {
        Counting.SUCCESSES: "the number of successes",
        Counting.EVENS: "how many are even",
        Counting.HIGH: f"the sum of those showing {pool.threshold} or more",
    }.get(pool.counting, "the total")
    return f"{faces}, or {total}" + (f" with the {pool.bonus:+}" if pool.bonus else "")


def parse_typed(pool: Pool, text: str, needs_faces: bool) -> Typed:
    """One number is a total with any bonus, unless one die is rolled; `=7` is always a total."""
    words = re.split(r"[\s,;+]+", text.strip().removeprefix("=").strip("[]() "))
    if not all(re.fullmatch(r"-?\d{1,6}", word) for word in words):
        raise BadInput(f"Type numbers with spaces between them, not {quoted(text)}.")
    numbers = tuple(map(int, words))
    if len(numbers) == 1 and not needs_faces and (pool.dice > 1 or text.strip().startswith("=")):
        _check_total(pool, numbers[0])
        return Typed(text, numbers[0])
    _check_faces(pool, numbers)
    return Typed(text, pool.read(numbers).total, numbers)


def _check_total(pool: Pool, total: int) -> None:
    possible = [value for value, _ in chances.totals((pool,)).items()]
    if total not in possible:
        if pool.counting is Counting.DOUBLES:
            raise BadInput(
                f"{pool.words} cannot total {total}: the least is {possible[0]}. Or type each face."
            )
        within = "" if possible[0] < total < possible[-1] else f": it gives {possible[0]} to {possible[-1]}"
        raise BadInput(f"{pool} cannot total {total}{within}.")


def _check_faces(pool: Pool, faces: tuple[int, ...]) -> None:
    for face in faces:
        if not 1 <= face <= pool.sides:
            raise BadInput(f"A d{pool.sides} cannot show {face}.")
    if pool.counting is not Counting.DOUBLES:
        if len(faces) != pool.dice:
            raise BadInput(f"That is {counted(len(faces), 'face')}, and the roll has {pool.dice}.")
    elif pool.wants_more(faces):
        raise BadInput("Type the faces in pairs, and roll again after every double.")
    elif not all(pool.wants_more(faces[:end]) for end in range(len(faces))):
        raise BadInput("Only a double is rolled again, so there are too many faces.")


def complete_reading(roll: Roll, identity: str, typed: Typed, ask: Callable[[Question[Any]], Any]) -> Reading:
    """Ask for whatever a total leaves open: the telltale die, or the number of doubles."""
    if typed.faces:
        return roll.pool.read(typed.faces)
    possible = [reading for reading, _ in chances.readings(roll.pool) if reading.total == typed.total]
    if len(possible) == 1:
        return possible[0]
    seat, name, secret = roll.by.seat, roll.by.name, roll.to != EVERYONE
    if roll.pool.telltale:
        title = f"{name}: did the {roll.telltale_name} show {roll.pool.telltale}?"
        showed = yes_no(seat, TELLTALE, title, default=False, unit=identity)
        return Reading(typed.total, ask(replace(showed, secret=secret)))
    options = tuple(Option(str(reading.doubles), counted(reading.doubles, "double")) for reading in possible)
    title = f"{name}: how many doubles were in that {typed.total}?"
    how_many = Question(
        seat, DOUBLES, title, options, lambda given: int(given.option), identity, secret=secret
    )
    return Reading(typed.total, doubles=ask(how_many))
