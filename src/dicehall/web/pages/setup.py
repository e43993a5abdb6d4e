"""The set-up page: forces, house rules, odds and seats. Each change posts the form and gets it redrawn."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from dicehall.engine.play.setup import Setup
from dicehall.hall.catalogue import game_info
from dicehall.hall.odds.answers import Odds
from dicehall.hall.setup.fielding import with_first_unit
from dicehall.hall.setup.sides import make_setup
from dicehall.web.render.templating import part
from dicehall.web.request.browser import Browser, FromBrowser
from dicehall.web.request.forms import Form, Posted
from dicehall.web.security.time_limits import simulate
from dicehall.web.setup import buttons, drafts, page
from dicehall.web.setup.drafts import Fieldset
from dicehall.web.setup.seat_choices import AWAY
from dicehall.web.setup.starting import Start, start
from dicehall.web.setup.variants import entered_rules

router = APIRouter(prefix="/new")

_ODDS_SECONDS = 2.0


@router.get("/{game_id}")
def setup_page(browser: FromBrowser, game_id: str, scenario: str = "", unit: str = "") -> Response:
    """`unit` takes the first side's place, as for a saved character. The odds lab sends each `side`."""
    game, query = game_info(game_id), Form.of_query(browser.request)
    setup = make_setup(
        game_id,
        query.texts.get("side", ()),
        scenario=browser.hall.adventures.scenario(game.id, scenario),
        rules=entered_rules(browser.hall, game, query),
        options=Fieldset.of("o.", game.options, {}).changes(query),
    )
    if unit:
        setup = with_first_unit(setup, unit, browser.hall.shelf(game.id))
    return browser.page("hall/setup.html", game=game, draft=page.setup_page(browser, setup, Form({})))


@router.post("/draft")
def redraw(browser: FromBrowser, form: Posted) -> Response:
    setup, notice = buttons.pressed(browser, _posted_setup(browser, form), form)
    return HTMLResponse(
        part("setup", "draft", page.setup_page(browser, setup, form), game_info(setup.game), notice)
    )


@router.post("/odds")
def odds(browser: FromBrowser, form: Posted) -> Response:
    setup = drafts.unsealed(form.text("setup"), browser.site.owner_token)
    report = simulate(browser, Odds.matchup, setup, seed=1, seconds=_ODDS_SECONDS)
    return HTMLResponse(part("setup", "odds", report))


@router.post("/start")
def begin(browser: FromBrowser, form: Posted) -> Response:
    setup = _posted_setup(browser, form)
    sitters = list(page.seat_rows(browser, setup, form))
    away = tuple(one.seat.id for one in sitters if one.section.values["role"] == AWAY)
    # A seat left as usual is not named, so that the rules can still change who usually fills it.
    players = {one.seat.id: one.player for one in sitters if one.player != one.seat.usual}
    wanted = Start(setup, players, away, bool(page.is_unrefereed(sitters, form)))
    return browser.go(browser.once(form, lambda: start(browser, wanted)))


def _posted_setup(browser: Browser, form: Form) -> Setup:
    return drafts.edited(browser.hall, drafts.unsealed(form.text("setup"), browser.site.owner_token), form)
