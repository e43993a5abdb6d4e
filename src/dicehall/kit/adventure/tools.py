"""The referee's hold on a script: start one, leave it, come back, jump, and give or take a thing."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from dicehall.engine.display.events import Line, Tone, say
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.kit.actions import plain, short, under
from dicehall.kit.adventure import walk as walks
from dicehall.kit.adventure.conditions import MAX_COUNT
from dicehall.kit.adventure.gamebook import Step
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.adventure.starting import ADVENTURE, OWN_RULES, named_walk
from dicehall.kit.adventure.state import Walk
from dicehall.kit.adventure.walk import Walker
from dicehall.text import one_line

S = TypeVar("S")

MENU = "The adventure"
START = "start-adventure"


def script_tools(stage: Stage[S], scene: S) -> Iterator[Action[S]]:
    """They name what lies ahead, so they are never for players who do the referee's part."""
    walk = stage.walk_in(scene)
    warning = "It takes the place of the one in hand." if walk and walk.at and not walk.reached else ""
    start = Action(
        Option(START, "Start an adventure", (ADVENTURE,), OWN_RULES, warning), partial(_start, stage)
    )
    return (under(tool, MENU) for tool in (*(_steering(stage, walk) if walk and walk.begun else ()), start))


def _steering(stage: Stage[S], walk: Walk) -> Iterator[Action[S]]:
    book = walk.gamebook
    if walk.aside:
        yield plain(Option("resume-script", "Come back to the script"), _resume, stage)
    elif not walk.reached:
        yield plain(Option("leave-script", "Leave the script", note="It waits where it is."), _leave, stage)
    passages = {p.id: short(one_line(f"{p.id}: {p.title}" if p.title else p.id)) for p in book.passages}
    where = fields.pick("passage", "Passage", passages, walk.at)
    yield Action(Option("jump", "Jump to a passage", (where,)), partial(_jump, stage))
    known, marks = book.given.things | book.given.memories, dict(walk.marks)
    count = fields.number("count", "How many", 1, MAX_COUNT, extra=True)
    for id_, label, named in (
        ("give", "Give a thing or a memory", known),
        ("take", "Take a thing or a memory", {key: name for key, name in known.items() if key in marks}),
    ):
        if named:
            form = (fields.pick("thing", "Which", named), count)
            yield Action(Option(f"{id_}-thing", label, form), partial(_hand, stage, id_ == "give"))


def _start(stage: Stage[S], table: Table, scene: S, values: Values) -> S:
    walk = named_walk(stage, table.shelf, values.text(ADVENTURE.name))
    table.tell(say(f"The referee starts “{walk.title or 'an adventure'}”.", Tone.REFEREE))
    scene = stage.hosting(walks.drop(scene, stage), walk)
    return walks.begin(table, scene, stage) if walk.at else scene


def _leave(table: Table, scene: S, stage: Stage[S]) -> S:
    table.tell(say("The referee sets the script aside.", Tone.REFEREE))
    walker = Walker(table, walks.drop(scene, stage), stage)
    walker.change(aside=True)
    return walker.scene


def _resume(table: Table, scene: S, stage: Stage[S]) -> S:
    table.tell(say("The referee takes up the script again.", Tone.REFEREE))
    walker = Walker(table, scene, stage)
    walker.change(aside=False)
    walker.spared = True
    return walker.go(None)


def _jump(stage: Stage[S], table: Table, scene: S, values: Values) -> S:
    table.tell(say("The referee moves the story on.", Tone.REFEREE))
    walker = Walker(table, walks.drop(scene, stage), stage)
    walker.change(aside=False, reached=None)
    walker.spared = True
    walker.leave()
    return walker.go(values.text("passage"))


def _hand(stage: Stage[S], giving: bool, table: Table, scene: S, values: Values) -> S:
    walker, key = Walker(table, scene, stage), values.text("thing")
    given, count = walker.book.given, values.number("count")
    some = (f"{count} {(given.things | given.memories)[key]}",)
    deed = f"The referee {'gives' if giving else 'takes'}"
    if key in given.things:
        table.tell(say(f"{deed} something.", Tone.REFEREE))
    else:
        table.tell(Line(f"{deed} a memory: {some[0]}.", Tone.REFEREE))
    walker.apply(Step(gain=some) if giving else Step(lose=some))
    walker.keep()
    walker.spared = True
    return walker.go(None) if walker.walk.choices else walker.scene
