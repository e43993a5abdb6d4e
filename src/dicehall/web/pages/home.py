"""The front door: the games, this browser's tables, and the rules."""

from fastapi import APIRouter, Response

from dicehall.engine.forms.fields import MAX_LINE
from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.errors import NotFound
from dicehall.hall.catalogue import all_games, game_info
from dicehall.hall.people.access import people_at
from dicehall.hall.people.away import day
from dicehall.hall.people.members import Standing
from dicehall.hall.people.opponents import FAIR_DICE, LEVELS, USUAL_LEVEL, against
from dicehall.hall.people.seating import owner_may_take
from dicehall.hall.rules_in_force import RulesInForce, rules_in_force
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.summary import Kind
from dicehall.text import within
from dicehall.web.pages.people.remembered_tables import remembered
from dicehall.web.request.browser import Browser, FromBrowser
from dicehall.web.request.forms import Form, Posted
from dicehall.web.request.paging import paged
from dicehall.web.request.seat import take_seats
from dicehall.web.setup.starting import Start, start
from dicehall.web.setup.variants import entered_rules

router = APIRouter()

_TABLES_A_PAGE = 100


@router.get("/")
def home(browser: FromBrowser) -> Response:
    if browser.site.guests.turns_away(browser.request):
        return browser.page("hall/stranger.html")
    listings = [one for one in remembered(browser) if one.summary.kind is not Kind.BUILDER]
    hall, person = browser.site.hall, browser.held_seats.person
    places = hall.people.members.of_person(person.id) if person else []
    return browser.page(
        "hall/home.html",
        games=all_games(),
        levels=LEVELS,
        usual_level=USUAL_LEVEL,
        fair_dice=FAIR_DICE,
        page=paged(browser.request, listings),
        back=person and person.away and day(person.away.until),
        asked=[hall.summary(one.campaign).title for one in places if one.standing is Standing.ASKING],
    )


@router.post("/play/{game_id}")
def play(browser: FromBrowser, game_id: str, form: Posted) -> Response:
    game = game_info(game_id)
    setup = make_setup(game.id, scenario=form.text("scenario") or game.first_game)
    wanted = Start(setup, against(game, browser.hall.seats(setup), {}, form.text("level") or USUAL_LEVEL))
    return browser.go(browser.once(form, lambda: start(browser, wanted)))


@router.get("/tables")
def tables(browser: FromBrowser) -> Response:
    browser.must_be_owner("see every game")
    return browser.page(
        "hall/tables.html", page=paged(browser.request, browser.hall.matches(None), _TABLES_A_PAGE)
    )


@router.post("/tables")
def open_table(browser: FromBrowser, form: Posted) -> Response:
    """The owner sits as referee and, where nobody else can be playing, in the people's seats too."""
    browser.must_be_owner("open any game")
    summary = browser.hall.summary(form.text("match"))
    if not owner_may_take(summary, REFEREE):
        return browser.go(
            take_seats(browser, summary.id, browser.held_seats.seats(summary.id) or [SPECTATOR])
        )
    alone = not browser.site.network.opened and not summary.realm
    return browser.go(
        take_seats(browser, summary.id, [*(people_at(browser.hall, summary.id) if alone else ()), REFEREE])
    )


@router.get("/games/{game_id}/units")
def unit_names(browser: FromBrowser, game_id: str, typed: str = "") -> list[str]:
    return browser.hall.unit_names(game_id, within(typed, MAX_LINE, "A name"))


@router.get("/rules")
def all_rules(browser: FromBrowser) -> Response:
    return browser.page("hall/all_rules.html", games=all_games())


@router.get("/rules/{game_id}")
def rules(browser: FromBrowser, game_id: str, paper: bool = False) -> Response:
    in_force, address = _in_force(browser, game_id)
    page = "hall/rules_on_paper.html" if paper else "hall/rules.html"
    return browser.page(page, game=game_info(game_id), in_force=in_force, address=address)


def _in_force(browser: Browser, game_id: str) -> tuple[RulesInForce, dict[str, str]]:
    """Those of the query's `table`, for somebody who sits at it, or else of its variant; and that query."""
    game, query = game_info(game_id), Form.of_query(browser.request)
    match_id = query.text("table")
    for seat in browser.held_seats.seats(match_id) if match_id else ():
        if (found := browser.held_seats.chair(match_id, seat).rules()).game == game.id:
            return found, {"table": match_id}
    address = {name: query.text(name) for name in query.texts if name not in ("table", "paper")}
    return rules_in_force(game.id, entered_rules(browser.hall, game, query)), address


@router.get("/rules/{game_id}/{ruling_id}")
def ruling(browser: FromBrowser, game_id: str, ruling_id: str) -> Response:
    game, (in_force, address) = game_info(game_id), _in_force(browser, game_id)
    for found in in_force.rulings:
        if found.id == ruling_id:
            return browser.page("hall/ruling.html", game=game, ruling=found, address=address)
    raise NotFound(f"{game.title} has no such ruling.")
