"""What a front end does with a `Gamebook`: check it, set it up, weigh its endings, and build a character."""

from dataclasses import replace
from typing import Any

from dicehall.analysis.endings import USUAL_RUNS, EndingOdds, Policy, ending_odds
from dicehall.engine.play.setup import MAX_NAME, Setup
from dicehall.errors import BadInput
from dicehall.hall.service import Hall
from dicehall.hall.setup.sides import with_party
from dicehall.hall.summary import Summary
from dicehall.kit.adventure.checks import Checked, Fault, Mistake
from dicehall.kit.adventure.files import gamebook_in, setup_of, starting_at
from dicehall.kit.adventure.gamebook import Gamebook, Passage, ReadyCharacter
from dicehall.kit.adventure.stage import Stage
from dicehall.kit.registry import load_game
from dicehall.names import fold
from dicehall.text import one_line, shortened

_ANY = (Passage(id="end", title="End", ending="good"),)
"""Stands in for a book's passages, so that its cast is checked apart from them."""


def stage_of(book: Gamebook) -> Stage[Any]:
    if not book.game:
        raise BadInput('An adventure names its game, as in game = "risus".')
    game = load_game(book.game)
    if not game.stage:
        raise BadInput(f"{game.title} has no adventures.")
    return game.stage


def check_adventure(hall: Hall, book: Gamebook) -> Checked:
    """Every mistake, with any in its cast, variant or house rules. With none, it will start."""
    checked = stage_of(book).check(book)
    opening = Gamebook(
        game=book.game, cast=book.cast, variant=book.variant, rules=book.rules, options=book.options
    )
    opening = replace(opening, characters=book.characters, passages=_ANY * bool(book.passages))
    if not any(mistake.problem.startswith("The character") for mistake in checked.mistakes):
        try:
            hall.seats(setup_of(opening))
        except BadInput as error:
            return replace(checked, mistakes=(Mistake(Fault.VALUE, str(error)), *checked.mistakes))
    return checked


def adventure_setup(book: Gamebook, party: str = "", start: str = "", things: tuple[str, ...] = ()) -> Setup:
    """For `Hall.start`. A `party`, typed as a side is, takes the place of the cast.

    With a passage to `start` at, or `things` to start with, a draft's roads may be unfinished.
    """
    stage_of(book)
    setup = with_party(replace(setup_of(book), game=load_game(book.game).id), party)
    return starting_at(setup, start, things) if start or things else setup


def ready_characters(setup: Setup) -> tuple[ReadyCharacter, ...]:
    """Those of its setting, if it has one that can be read."""
    try:
        book = gamebook_in(setup)
    except BadInput:  # starting it says why
        return ()
    return book.characters if book else ()


def adventure_odds(
    hall: Hall, setup: Setup, policy: Policy = Policy.CURIOUS, runs: int = USUAL_RUNS, seed: int = 0
) -> EndingOdds:
    """For an `adventure_setup`. It takes seconds, so a server leaves it to a worker."""
    game = load_game(setup.game)
    scene = game.first_state(hall.variants.in_setup(setup), hall.shelf(game.id))
    return ending_odds(stage_of(Gamebook(game=game.id)), scene, policy, runs, seed)


def start_builder_in(hall: Hall, book: Gamebook) -> Summary:
    """A character to make under the setting's variant, with its sample clichés."""
    setup = hall.variants.in_setup(adventure_setup(book))
    ideas = tuple(shortened(one_line(cliche), MAX_NAME) for cliche in book.cliches if fold(cliche))
    return hall.start_builder(setup.game, setup.rules, ideas)
