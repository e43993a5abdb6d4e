"""Campaigns: starting one, and the way between it and its games. Its own table is like any other."""

from functools import partial

from fastapi import APIRouter, Response

from dicehall import names
from dicehall.engine.display.views import RecordSheet
from dicehall.engine.play.seats import PERSON, PLAYERS, REFEREE, SPECTATOR
from dicehall.errors import BadInput, NotAllowed, NotFound
from dicehall.hall.campaigns.careers import OURS, career_of
from dicehall.hall.catalogue import Feature, game_info, games_with
from dicehall.hall.people.access import seats_in_game
from dicehall.hall.people.members import Standing
from dicehall.hall.people.tables import best_seat
from dicehall.hall.summary import Kind
from dicehall.web.pages.people.remembered_tables import landing, remembered
from dicehall.web.request.browser import FromBrowser, download
from dicehall.web.request.forms import Form, Posted
from dicehall.web.request.paging import paged
from dicehall.web.request.seat import SEAT_PATH, BrowserAtSeat, FromSeat, table_url, take_seats
from dicehall.web.security.keeping import keep_table
from dicehall.web.setup.variants import entered_rules, rule_form

router = APIRouter()


@router.get("/campaigns")
def campaigns(browser: FromBrowser) -> Response:
    page = paged(browser.request, remembered(browser, Kind.CAMPAIGN))
    return browser.page("campaigns/campaigns.html", games=games_with(Feature.CAMPAIGN), page=page)


@router.get("/campaigns/new/{game_id}")
def new_campaign(browser: FromBrowser, game_id: str) -> Response:
    game = game_info(game_id).needing(Feature.CAMPAIGN)
    rules = entered_rules(browser.hall, game, Form.of_query(browser.request))
    return browser.page(
        "campaigns/new_campaign.html",
        game=game,
        rules=rule_form(browser.hall, game, rules),
        career=career_of(game) if Feature.CAREER in game.features else None,
        as_career=browser.request.query_params.get("career") == "yes",
        ours=OURS,
    )


@router.post("/campaigns/new/{game_id}")
def start_campaign(browser: FromBrowser, game_id: str, form: Posted) -> Response:
    game = game_info(game_id)

    def begin() -> str:
        refereed = form.text("referee") == "yes"
        start = partial(
            browser.hall.start_campaign,
            game.id,
            form.text("name"),
            entered_rules(browser.hall, game, form),
            referee=PERSON if refereed else None,
            real_dice=form.text("real") == "yes",
            career=form.text("career") == "yes",
        )
        summary = keep_table(browser, start)
        first = take_seats(browser, summary.id, [PLAYERS, REFEREE])
        return f"{table_url(summary.id, REFEREE)}#invite" if refereed else first

    return browser.go(browser.once(form, begin))


def launched(browser: BrowserAtSeat, game_id: str) -> str:
    """Where whoever launches a game goes. With no friends on the players' link, they play everybody."""
    return _way_in(browser, game_id) if _has_company(browser) else _enter_game(browser, game_id)


def _has_company(browser: BrowserAtSeat) -> bool:
    group = browser.site.hall.people.members.of_campaign(browser.match_id)
    admitted = any(member.standing is Standing.ADMITTED for member in group)
    return admitted or browser.held_seats.is_shared(browser.match_id, PLAYERS)


def _way_in(browser: BrowserAtSeat, game_id: str) -> str:
    """Friends share the players' link, so one who comes to a game of several seats is asked for theirs."""
    ours, chosen = (
        seats_in_game(browser.site.hall, browser.chair, game_id),
        browser.held_seats.chosen(browser.match_id),
    )
    known = {*(chosen or ()), *browser.held_seats.seats(game_id)}
    if browser.as_member:
        return landing(browser, game_id)
    only_referees = chosen == [] and REFEREE in browser.held
    if len(ours) > 1 and not known & {*ours, REFEREE} and not only_referees:
        return f"{browser.url}/choose?game={game_id}"
    return _enter_game(browser, game_id)


def _enter_game(browser: BrowserAtSeat, game_id: str) -> str:
    """Take the seats in one of a campaign's games that go with those held in the campaign.

    Of the players' seats, those that the browser has chosen. With none of them, and nothing else, all.
    """
    hall, chosen = browser.site.hall, browser.held_seats.chosen(browser.match_id)
    if chosen is None and browser.seat == REFEREE and _has_company(browser):
        chosen = []
    chairs = [browser.chair, *(browser.held_seats.chair(browser.match_id, seat) for seat in browser.held)]
    seats = list(dict.fromkeys(seat for chair in chairs for seat in seats_in_game(hall, chair, game_id)))
    ours = seats_in_game(hall, hall.chair(browser.match_id, PLAYERS), game_id)
    if chosen is not None and len(ours) > 1:
        seats = [seat for seat in seats if seat in chosen or seat not in ours] or seats
    first = take_seats(browser, game_id, [seat for seat in seats if seat != SPECTATOR] or seats)
    return table_url(game_id, REFEREE) if browser.seat == REFEREE else first


def choosing_url(browser: BrowserAtSeat) -> str:
    """From a game, where to choose among its players' seats, if this browser has a choice."""
    hall, campaign = browser.site.hall, browser.snapshot.summary.campaign
    if not campaign or PLAYERS not in browser.held_seats.seats(campaign):
        return ""
    if hall.people.sits_as_member(browser.held_seats.chair(campaign, PLAYERS)):
        return ""
    several = len(seats_in_game(hall, hall.chair(campaign, PLAYERS), browser.match_id)) > 1
    return f"{table_url(campaign, PLAYERS)}/choose?game={browser.match_id}" if several else ""


@router.post(f"{SEAT_PATH}/enter")
def enter(browser: FromSeat, form: Posted) -> Response:
    return browser.go(_way_in(browser, form.text("game")))


@router.get(f"{SEAT_PATH}/choose")
def choosing(browser: FromSeat, game: str) -> Response:
    ours = seats_in_game(browser.site.hall, browser.chair, game)
    table = browser.site.hall.chair(game).snapshot()
    places = [place for place in table.places if place.id in ours]
    return browser.show(
        "campaigns/choose_seats.html",
        playing=table.summary,
        places=places,
        chosen=browser.held_seats.seats(game),
    )


@router.post(f"{SEAT_PATH}/choose")
def choose(browser: FromSeat, form: Posted) -> Response:
    game_id = form.text("game")
    if browser.as_member:
        raise NotAllowed("In a group, the referee says whom each person plays.")
    ours = seats_in_game(browser.site.hall, browser.chair, game_id)
    chosen = [seat for seat in ours if seat in form.texts.get("seat", ())]
    if not chosen and REFEREE not in browser.held:
        raise BadInput("Choose at least one.")
    browser.held_seats.choose(browser.match_id, chosen)
    browser.held_seats.forget(game_id, [seat for seat in ours if seat not in chosen])
    return browser.go(_enter_game(browser, game_id))


@router.get(f"{SEAT_PATH}/campaign")
def to_campaign(browser: FromSeat) -> Response:
    """From a game back to its campaign. A guest at one game has no seat there."""
    hall, campaign = browser.site.hall, browser.snapshot.summary.campaign
    if not campaign or not (seats := browser.held_seats.seats(campaign)):
        raise NotFound("This browser holds no seat in that campaign. Ask its referee for a link.")
    stays_referee = browser.seat == REFEREE and REFEREE in seats
    seat = REFEREE if stays_referee else best_seat(seats, hall.summary(campaign).awaited)
    return browser.go(table_url(campaign, seat) + ("#debrief" if browser.snapshot.summary.outcome else ""))


@router.get(f"{SEAT_PATH}/games")
def games(browser: FromSeat) -> Response:
    played = browser.site.hall.campaign_games(browser.chair.match_id)
    return browser.show("campaigns/campaign_games.html", page=paged(browser.request, played[::-1]))


def _sheets(browser: BrowserAtSeat) -> tuple[RecordSheet, ...]:
    """A campaign's members, or what a builder made."""
    hall = browser.site.hall
    if browser.seat == SPECTATOR:
        raise NotAllowed("The sheets are for the players and the referee.")
    built = hall.built_sheet(browser.match_id)
    return (built,) if built else hall.campaign_sheets(browser.match_id)


@router.get(f"{SEAT_PATH}/sheets")
def sheets(browser: FromSeat) -> Response:
    title, text_url = browser.snapshot.summary.title, f"{browser.url}/sheets/text"
    return browser.show("hall/sheets.html", sheets=_sheets(browser), title=title, text_url=text_url)


@router.get(f"{SEAT_PATH}/sheets/text")
def sheet_as_text(browser: FromSeat, member: str) -> Response:
    """`member` is the id of the sheet's card."""
    for sheet in _sheets(browser):
        if sheet.card.id == member:
            return download(sheet.text, f"{names.slug(sheet.name) or 'sheet'}.txt")
    raise NotFound("That member has no sheet here any more.")
