"""What a party has and remembers, and the conditions and paragraphs that depend on it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from dicehall.caches import remembered
from dicehall.errors import BadInput
from dicehall.kit.adventure.gamebook import Step, amount
from dicehall.names import fold
from dicehall.text import one_line, plain, quoted

MAX_COUNT = 99
MAX_CONDITION = 300
KEYWORDS = ("and", "or", "not", "seen")

Marks: TypeAlias = Mapping[str, int]
"""How many there are of each thing and memory, by folded name. A passage that was left is `seen_mark`ed."""

_PARAGRAPH_IF = re.compile(r"\[if\b([^\]]*)\]\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    """`not 3 coins`, or `seen cellar`. It asks whether there are at `least` so many of the mark `key`."""

    name: str
    key: str
    least: int
    wanted: bool
    seen: bool


@dataclass(frozen=True)
class Paragraph:
    condition: str
    text: str


def seen_mark(passage: str) -> str:
    return f"seen:{fold(passage)}"


@remembered(1)
def alternatives(condition: str) -> tuple[tuple[Clause, ...], ...]:
    """It holds if all the clauses of any one of these do."""
    if len(condition) > MAX_CONDITION:
        raise BadInput(f"A condition takes at most {MAX_CONDITION} characters.")
    if not (text := one_line(condition)):
        return ((),)
    return tuple(
        tuple(_clause(part.strip(), text) for part in re.split(r"(?i),| and ", either))
        for either in re.split(r"(?i) or ", text)
    )


def _clause(text: str, whole: str) -> Clause:
    found = re.fullmatch(r"(?i)(not )?(seen )?(.*)", text)
    assert found
    asked, seen = amount(found[3]), bool(found[2])
    if not asked.key or re.search(r"[<>=!&|()]|^[~¬-]", text) or asked.name.lower() in KEYWORDS:
        raise BadInput(f"The condition {quoted(whole)} cannot be read.")
    if seen:
        return Clause(found[3], seen_mark(found[3]), 1, not found[1], seen=True)
    if asked.count is not None and not 1 <= asked.count <= MAX_COUNT:
        raise BadInput(f"The condition {quoted(whole)} must count from 1 to {MAX_COUNT}.")
    return Clause(asked.name, asked.key, asked.count or 1, not found[1], seen=False)


def clauses(condition: str) -> Iterator[Clause]:
    for either in alternatives(condition):
        yield from either


def holds(condition: str, marks: Marks) -> bool:
    return not condition or any(
        all((marks.get(clause.key, 0) >= clause.least) == clause.wanted for clause in either)
        for either in alternatives(condition)
    )


def changed(marks: Marks, step: Step) -> Marks:
    """With no number, a gain is to have one and a loss is of all. Losses come first."""
    if not (step.gain or step.lose or step.remember or step.forget):
        return marks
    after = dict(marks)
    for lost in map(amount, (*step.lose, *step.forget)):
        after[lost.key] = max(0, after.get(lost.key, 0) - (lost.count or MAX_COUNT))
    for got in map(amount, (*step.gain, *step.remember)):
        had = after.get(got.key, 0)
        after[got.key] = min(MAX_COUNT, had + got.count) if got.count else had or 1
    return {key: count for key, count in after.items() if count}


@remembered(4)
def paragraphs(text: str) -> tuple[Paragraph, ...]:
    """A blank line ends one, and so does a line that opens with `[if`. Other line breaks are spaces."""
    found = []
    for block in filter(None, map(one_line, re.split(r"(?i)\n *(?:\n|(?=\[if\b))", plain(text)))):
        opening = _PARAGRAPH_IF.match(block)
        found.append(
            Paragraph(opening[1].strip(), block[opening.end() :]) if opening else Paragraph("", block)
        )
    return tuple(found)


def shown(text: str, marks: Marks) -> list[str]:
    return [each.text for each in paragraphs(text) if each.text and holds(each.condition, marks)]
