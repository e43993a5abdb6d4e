"""From a set-up, a ready scenario or the shelf to the start of a walk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dicehall import names
from dicehall.engine.forms import fields
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.engine.play.shelf import Shelf
from dicehall.errors import BadInput
from dicehall.kit import resources
from dicehall.kit.adventure.checks import refusal
from dicehall.kit.adventure.conditions import changed
from dicehall.kit.adventure.files import gamebook_in, read_gamebook, trial_start
from dicehall.kit.adventure.gamebook import Gamebook, ReadyCharacter, Step, amount
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.adventure.state import Walk, stored
from dicehall.text import one_line, quoted

ADVENTURE = fields.line(
    "adventure", "Adventure", required=True, help="The title of one on the shelf, or of a ready one."
)
OWN_RULES = "It is played by this party, under the rules in force here."


def walk_for(stage: Stage[Any], setup: Setup) -> Walk | None:
    """None if the set-up has neither passages nor a setting."""
    book = gamebook_in(setup)
    return walk_through(stage, book, trial_start(setup)) if book else None


def walk_through(stage: Stage[Any], book: Gamebook, tried: Step | None = None) -> Walk:
    if mistakes := [one for one in stage.check(book).mistakes if not (tried and one.fault.playable)]:
        raise refusal(mistakes)
    walk = Walk(stored(book), one_line(book.title), book.first)
    if tried is None:
        return walk
    if not (passage := book.passage(tried.to or book.first)):
        raise names.unknown("passage", tried.to, (passage.id for passage in book.passages))
    known = book.given.things | book.given.memories
    for got in map(amount, tried.gain):
        if got.key not in known:
            raise names.unknown("thing or memory", got.name, known.values())
    return replace(walk, at=passage.id, marks=tuple(changed({}, tried).items()))


def named_walk(stage: Stage[Any], shelf: Shelf, name: str) -> Walk:
    """Through the adventure of this title, with its story still to be told."""
    if (text := shelf.adventure(name)) is not None:
        book = read_gamebook(text, quoted(name))
    else:
        ready = resources.read_scenarios(type(stage).__module__)
        named = [
            (n, setup)
            for id_, setup in ready.items()
            if "passages" in setup.script
            for n in (setup.title, id_)
        ]
        found = names.match("adventure", name, named)
        if not (found and (own := gamebook_in(found))):
            raise names.unknown("adventure", name, [*shelf.adventure_names(), *(s.title for _, s in named)])
        book = own
    if names.fold(book.game) != names.fold(stage.dialect.game):
        raise BadInput(f"That adventure is for {quoted(book.game)}, not {stage.dialect.game}.")
    return replace(walk_through(stage, book), intro=book.story)


def cast_for(walk: Walk | None, cast: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """With no cast, all of a setting's characters play."""
    ready = walk.gamebook.characters if walk else ()
    return with_sheets(ready, cast or [Entrant(one.name) for one in ready])


def with_sheets(ready: Sequence[ReadyCharacter], cast: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """A setting's characters come before any others of their names."""
    by_name = {names.fold(one.name): one for one in ready}

    def found(entrant: Entrant) -> Entrant:
        one = None if entrant.sheet else by_name.get(names.fold(entrant.unit))
        return replace(entrant, name=entrant.name or one_line(one.name), sheet=one.sheet) if one else entrant

    return tuple(map(found, cast))
