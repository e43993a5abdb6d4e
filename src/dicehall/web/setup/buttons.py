"""What the set-up page's buttons and file pickers do."""

from collections.abc import Sized
from contextlib import suppress
from dataclasses import replace

from dicehall import units
from dicehall.engine.play.setup import MAX_UNITS_A_SIDE, Entrant, Setup, check_side_size
from dicehall.engine.play.shelf import pinned
from dicehall.errors import BadInput
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.library.forces import left_out
from dicehall.hall.odds.answers import Odds
from dicehall.hall.service import Hall
from dicehall.hall.setup.adventures import ready_characters
from dicehall.hall.setup.fielding import mounted
from dicehall.hall.setup.forces import forces, retitled, with_added, with_replaced, with_units, without
from dicehall.hall.setup.sides import make_setup, read_scenario, read_side
from dicehall.kit.adventure.starting import with_sheets
from dicehall.text import decode, quoted
from dicehall.web.request import uploads
from dicehall.web.request.browser import Browser
from dicehall.web.request.forms import Form
from dicehall.web.security.time_limits import simulate

_MOST_LISTED = 4 * MAX_UNITS_A_SIDE
_NO_EVEN_MATCH = "No even match could be found for the first side. This is the nearest."


def pressed(browser: Browser, setup: Setup, form: Form) -> tuple[Setup, str]:
    """The set-up afterwards, and any notice. A button's value is a verb, a force and what to do it with."""
    verb, force, what = [*form.text("do").split(":", 2), "", ""][:3]
    if sent := [side for side in range(len(setup.sides)) if f"files{side}" in form.files]:
        return _from_files(browser, setup, sent[0], form)
    if form.text("do") == "fair":
        return _made_fair(browser, setup)
    if "scenario" in form.files:
        upload = form.upload("scenario")
        source = quoted(upload.name)
        return make_setup(setup.game, scenario=read_scenario(decode(upload.data, source), source)), ""
    if verb == "scenario":
        chosen = browser.hall.adventures.scenario(setup.game, what)
        own_rules = not isinstance(chosen, str) and chosen.rules
        return make_setup(setup.game, scenario=chosen, rules={} if own_rules else setup.rules), ""
    number = _index(force, forces(setup))
    if number is None:
        return setup, ""
    if verb == "add":
        setup = retitled(_added(browser.hall, setup, number, what, form.text(f"add{number}")))
    elif verb in ("swap", "remove"):
        setup = retitled(_swapped_or_removed(browser.hall, setup, number, verb, what))
    return setup, ""


def _swapped_or_removed(hall: Hall, setup: Setup, force: int, verb: str, what: str) -> Setup:
    """`what` is a unit's place in its force and, for a swap, its twin's id."""
    fielded, (at, _, twin) = forces(setup)[force].units, what.partition(":")
    place = _index(at, fielded)
    if place is None:
        return setup
    if verb == "swap":
        return with_replaced(setup, force, place, _swapped(hall, fielded[place], twin))
    return without(setup, force, {place})


def _index(text: str, things: Sized) -> int | None:
    return next((number for number in range(len(things)) if str(number) == text), None)


def _added(hall: Hall, setup: Setup, force: int, listed: str, typed: str) -> Setup:
    """With the unit of a button under the roster, or else with those that were typed."""
    added = (_listed(hall, setup, force, listed),) if listed else read_side(setup.game, typed)
    added = with_sheets(ready_characters(setup), added)
    setup = with_added(setup, force, added)
    if added:
        check_side_size(len(forces(setup)[force].units))
    for entrant in added if Feature.RECORD_SHEETS in game_info(setup.game).features else ():
        hall.record_sheet(setup.game, entrant, setup.rules)
    return setup


def _listed(hall: Hall, setup: Setup, force: int, name: str) -> Entrant:
    """A saved unit's button holds its id, so a bare name is the setting's own or a built-in one."""
    if any(one.name == name for one in ready_characters(setup)):
        return Entrant(name)
    if any(listing.name == name for listing in game_info(setup.game).roster):
        return Entrant(name, stock=True)
    return mounted(setup, force, name, hall.shelf(setup.game))


def _from_files(browser: Browser, setup: Setup, side: int, form: Form) -> tuple[Setup, str]:
    """The side replaced by the files' units, and what was left out. The player thins too long a list."""
    browser.site.starts.spend(browser.address)
    with browser.site.imports.held():
        batch = uploads.read_force(form, f"files{side}", browser.hall.library)
    notice = left_out(batch.skipped)
    if not batch.designs:
        raise BadInput(notice or "There are no units in that.")
    if len(batch.designs) > _MOST_LISTED:
        raise BadInput(f"That is {len(batch.designs):,} units. Add them to the library, and choose by name.")
    entrants = tuple(Entrant(design.name, sheet=units.to_toml(design)) for design in batch.designs)
    return retitled(with_units(setup, side, entrants)), notice


def _made_fair(browser: Browser, setup: Setup) -> tuple[Setup, str]:
    proposal = simulate(browser, Odds.balance, setup)
    fair = retitled(with_units(setup, 1, proposal.entrants))
    return fair, "" if proposal.report.figures["near"] else _NO_EVEN_MATCH


def design_of(entrant: Entrant) -> units.Design | None:
    """The design of a unit that came in a file."""
    with suppress(BadInput):
        return units.from_toml(entrant.sheet) if entrant.unit and entrant.sheet else None
    return None


def _swapped(hall: Hall, entrant: Entrant, record_id: str) -> Entrant:
    """The unit as one of its twins, with the same pilot."""
    was, twin = design_of(entrant), hall.library.find(pinned(entrant.unit, record_id))
    sheet = units.to_toml(replace(twin, pilot=was.pilot if was else None))
    return replace(entrant, unit=twin.name, sheet=sheet)
