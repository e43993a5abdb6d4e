"""What a table shows of a walk: the things carried and, for the referee, what lies ahead."""

from collections.abc import Iterator

from dicehall.engine.display.views import Note
from dicehall.kit.adventure.conditions import Marks, paragraphs
from dicehall.kit.adventure.gamebook import Gamebook, Passage, Step
from dicehall.kit.adventure.routes import offered
from dicehall.kit.adventure.state import Carried, Walk
from dicehall.text import listed, one_line, shortened

_GLIMPSE = 110


def status(walk: Walk) -> str:
    if walk.reached:
        return walk.reached.outcome.text
    return walk.heading or walk.title or "The story goes on."


def question(walk: Walk) -> str:
    return (
        f"{walk.heading.rstrip('.')}{'.' * (walk.heading[-1] not in '!?')} What do you do?"
        if walk.heading
        else "What do you do?"
    )


def reminder(walk: Walk) -> str:
    """For beside the choices, where a small screen has no room for the notes."""
    return f"You have: {', '.join(map(_some, walk.carried))}." if walk.carried else ""


def _some(thing: Carried) -> str:
    return f"{thing.name} × {thing.count}" if thing.count > 1 else thing.name


def notes(walk: Walk | None) -> Iterator[Note]:
    """From a seat's sight, in which only the referee has the book."""
    if not walk:
        return
    if walk.carried:
        lines = (f"{_some(one)}{f' — {one.text}' * bool(one.text)}" for one in walk.carried)
        yield Note("Carried", "\n".join(lines), reminder(walk))
    if not (walk.book.key and walk.begun):
        return
    book, marks = walk.gamebook, dict(walk.marks)
    held = [
        f"{name}{f' × {marks[key]}' * (marks[key] > 1)}"
        for key, name in book.given.memories.items()
        if key in marks
    ]
    if held:
        yield Note("Remembered, for the referee", f"{listed(held)}.")
    if (passage := book.passage(walk.at)) and not walk.reached:
        title = f"Ahead of “{one_line(passage.id)}”{', set aside' * walk.aside}, for the referee"
        yield Note(title, "\n".join(_ahead(book, passage, marks)))


def _ahead(book: Gamebook, passage: Passage, marks: Marks) -> Iterator[str]:
    places = {place for place, _ in offered(passage, marks)}
    for place, choice in enumerate(passage.choices):
        needs = f"needs {choice.condition}" if choice.condition else "used"
        label = one_line(f"{choice.label}{f' (closed: {needs})' * (place not in places)}")
        if not choice.trial:
            yield f"{label}: {_road(book, choice.to, choice)}"
            continue
        yield f"{label}:"
        for word, won in (("success", True), ("failure", False)):
            yield f"· On {word}: {_road(book, choice.leads_to(won), choice, choice.result(won))}"


def _road(book: Gamebook, to: str, *steps: Step) -> str:
    changes = [
        f"{verb} {listed(list(value)) if isinstance(value, tuple) else value}"
        for step in steps
        for verb in ("gain", "lose", "remember", "forget", "harm", "rest")
        if (value := getattr(step, verb))
    ]
    there = book.passage(to) or Passage(id=to)
    ending = f" ({there.ending} ending)" * bool(there.ending)
    glimpse = next((each.text for each in paragraphs(f"{steps[-1].text}\n\n{there.text}")), "")
    road = "; ".join([*changes, f"to {there.heading}{ending}"])
    return one_line(f"{road}.{f' “{shortened(glimpse, _GLIMPSE)}”' * bool(glimpse)}")
