"""All that the set-up page shows: forces, settings and seats."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from dicehall.engine.display.views import Card, View
from dicehall.engine.play.seats import REFEREE, Player, PlayerKind, Seat
from dicehall.engine.play.setup import Setup, Side
from dicehall.errors import BadInput
from dicehall.hall.catalogue import game_info
from dicehall.hall.library.adventures import KeptAdventure, adventure_games
from dicehall.hall.library.characters import Saved
from dicehall.hall.rules_in_force import RulesInForce, rules_in_force
from dicehall.hall.setup.adventures import ready_characters
from dicehall.hall.setup.forces import forces, label
from dicehall.hall.setup.settings import unusual
from dicehall.kit.adventure.gamebook import ReadyCharacter
from dicehall.kit.adventure.starting import with_sheets
from dicehall.web.request.browser import Browser
from dicehall.web.request.forms import Form
from dicehall.web.setup import drafts
from dicehall.web.setup.buttons import design_of
from dicehall.web.setup.drafts import Fieldset
from dicehall.web.setup.seat_choices import AWAY, read_seat, seat_fields
from dicehall.web.setup.variants import RuleForm, rule_form


@dataclass(frozen=True)
class UnitRow:
    """`twins` are the library's other designs of its name, each with its id."""

    label: str
    card: Card | None
    section: Fieldset
    twins: list[tuple[str, str]]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    player: Player
    section: Fieldset


@dataclass(frozen=True)
class SetupPage:
    """All that the form shows. `problem` is why it could not start as it stands.

    `unrefereed` is None where there is no such choice to make, and `adventures` in a game that has none.
    `ready` are the characters of the scenario's own setting.
    """

    setup: Setup
    carried: str
    forces: list[tuple[Side, list[UnitRow]]]
    options: Fieldset
    rules: RuleForm
    in_force: RulesInForce | None
    sitters: list[SeatRow]
    saved: list[Saved]
    problem: str
    unrefereed: bool | None
    adventures: list[KeptAdventure] | None
    ready: tuple[ReadyCharacter, ...]


def seat_rows(browser: Browser, setup: Setup, form: Form) -> Iterator[SeatRow]:
    game = game_info(setup.game)
    for seat in browser.hall.seats(setup):
        asked, prefix = seat_fields(game, seat.id, seat.usual, starting=True), f"s.{seat.id}."
        # A unit's own options can change who usually plays it, and then what the form said is out of date.
        current = form.text(f"{prefix}usual", seat.usual.kind) == seat.usual.kind
        player, values = read_seat(asked, form if current else Form({}), prefix)
        if player.bot == game.bots[0] and not seat.usual.bot:
            player = replace(player, bot="")
        yield SeatRow(seat, player, Fieldset(prefix, asked, values))


def setup_page(browser: Browser, setup: Setup, form: Form) -> SetupPage:
    ready = ready_characters(setup)
    setup = browser.hall.variants.in_setup(replace(setup, cast=with_sheets(ready, setup.cast)))
    try:
        sitters, problem = list(seat_rows(browser, setup, form)), ""
    except BadInput as error:
        sitters, problem = [], str(error)
    in_force = None if problem else rules_in_force(setup.game, setup.rules)
    opening = browser.hall.opening_view(setup) if in_force and _changes_units(in_force) else None
    sheets = {one.sheet for one in ready}
    rows = [
        (side, [_unit(browser, setup, number, place, opening, sheets) for place in range(len(side.units))])
        for number, side in enumerate(forces(setup))
    ]
    saved = browser.hall.characters.all(setup.game)
    carried = drafts.sealed(setup, browser.site.owner_token)
    return SetupPage(
        setup,
        carried,
        rows,
        drafts.options(setup),
        rule_form(browser.hall, game_info(setup.game), setup.rules),
        in_force,
        sitters,
        saved,
        problem,
        is_unrefereed(sitters, form),
        browser.hall.adventures.saved(setup.game) if setup.game in adventure_games() else None,
        ready,
    )


def _changes_units(rules: RulesInForce) -> bool:
    """Whether a record sheet, which has the usual numbers, might mislead."""
    return bool(rules.variant or unusual(game_info(rules.game).figures, rules.values))


def _unit(
    browser: Browser, setup: Setup, side: int, place: int, opening: View | None, ready: Container[str]
) -> UnitRow:
    entrant, card = forces(setup)[side].units[place], None
    warnings: tuple[str, ...] = ()
    with suppress(BadInput):
        sheet = browser.hall.record_sheet(setup.game, entrant)
        # A sheet that came in a file is first seen here. A setting's are its writer's affair.
        card, warnings = sheet.card, sheet.warnings if entrant.sheet and entrant.sheet not in ready else ()
    if opening:
        cards = [one for group in opening.groups if group.side == side for one in group.cards]
        card = cards[place] if len(cards) == len(forces(setup)[side].units) else None
    design = design_of(entrant)
    twins = browser.hall.library.twins(design) if design else []
    return UnitRow(
        label(entrant), card, drafts.unit_fieldset(browser.hall, setup, side, place), twins, warnings
    )


def is_unrefereed(sitters: list[SeatRow], form: Form) -> bool | None:
    """It is offered when a friend plays and nobody referees, and is usual when people play each other."""
    people = [one for one in sitters if one.player.kind is PlayerKind.PERSON]
    if any(one.seat.id == REFEREE for one in people) or all(
        one.section.values["role"] != AWAY for one in people
    ):
        return None
    rivals = len({one.seat.side for one in people} - {None}) > 1
    return form.text("unrefereed", "yes" if rivals else "no") == "yes"
