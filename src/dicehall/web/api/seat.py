"""What a seat may see and do. Its token says which seat of which match."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from pydantic import Field

from dicehall.errors import NotAllowed
from dicehall.hall.people.access import seats_in_game
from dicehall.hall.people.seating import is_claimable
from dicehall.hall.records.log_windows import whole_turns
from dicehall.hall.records.turn_log import Markup, log_sections, transcript
from dicehall.hall.records.verify import verify
from dicehall.kit.variants import without_variant
from dicehall.web.api.access import Calling
from dicehall.web.api.catalogue import Ruling
from dicehall.web.api.files import GIVES_EXPORT, First, Limit, replayed, sent
from dicehall.web.api.following import Follower
from dicehall.web.api.matches import access
from dicehall.web.api.shapes import Asked, Shown, Values
from dicehall.web.api.shapes.matches import Event, Frame, Snapshot, Token, Transcript, Turn, Verdict
from dicehall.web.api.shapes.people import CampaignGame
from dicehall.web.api.shapes.prompts import Advice
from dicehall.web.api.shapes.setups import Seating
from dicehall.web.api.shapes.updates import Update
from dicehall.web.api.shapes.views import Sheet
from dicehall.web.pages.advice import advised
from dicehall.web.security.held_seats import mark_taken
from dicehall.web.setup.starting import room_for
from dicehall.web.workers import hints

router = APIRouter(prefix="/seat")

_Number = Annotated[int, Query(ge=0, le=2**53)]


class Defaults(Asked):
    prompt: str


class Order(Defaults):
    """An option or a field that is left out takes its default."""

    option: str | None = None
    values: Values = Field(default_factory=dict)


class RulesInForce(Shown):
    rules: Values
    """Every house rule that the game declares as a number or switch."""
    variant: str
    """The TOML of the match's own copy of its variant, if it has one."""
    differences: list[str]
    """From the printed rules, in words."""
    rulings: list[Ruling]
    """With this match's numbers."""


class _EventStream(Response):
    media_type = "text/event-stream"


@router.get("", response_model=Snapshot)
def get_snapshot(caller: Calling) -> object:
    return caller.chair().snapshot()


@router.get("/rules", response_model=RulesInForce)
def get_rules_in_force(caller: Calling) -> object:
    found = caller.chair().rules()
    rules, variant = without_variant(found.values)
    return {"rules": rules, "variant": variant, "differences": found.differences, "rulings": found.rulings}


@router.get("/log", response_model=list[Event])
def get_log(
    caller: Calling,
    after: _Number = 0,
    before: _Number = 2**53,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> object:
    """The last `limit` events numbered between the two, oldest first. Each seat counts only its own."""
    return caller.chair().log(after, before, limit)


@router.get("/turns", response_model=list[Turn])
def get_turns(
    caller: Calling, before: _Number = 2**53, limit: Annotated[int, Query(ge=1, le=1000)] = 200
) -> object:
    """The turns that hold the last `limit` events before that number: a summary, and lines with rolls."""
    return log_sections(whole_turns(caller.chair(), before, limit))


@router.get(
    "/events",
    response_class=_EventStream,
    responses={200: {"model": Update, "description": "An `update` at once, and after each change."}},
)
def follow_events(
    caller: Calling,
    after: Annotated[int | None, Query(ge=0, le=2**53)] = None,
    last_event_id: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=2**53)] = None,
) -> Response:
    """Server-sent events, from the log's `Last-Event-ID`, or else from `after`, or else from now.

    If the token is revoked or the match deleted, the stream ends with an event `closed`.
    """
    follower = Follower(caller, after if last_event_id is None else last_event_id)
    return caller.site.broadcaster.stream(caller.chair().match_id, caller.address, follower.news)


@router.get("/advice", response_model=Advice)
def get_advice(prompt: str, caller: Calling) -> object:
    """The odds of an open prompt's options, and a hint. They are empty where the game has none."""
    return advised(caller.site, caller.chair(), prompt, hints.for_api)


@router.post("/answers", response_model=Snapshot)
async def answer_prompt(order: Order, caller: Calling) -> Response:
    """Answer a prompt. The order is on disk before this answers, and sending it again is a 409."""

    def answer() -> str:
        chair = caller.chair()
        chair.answer(order.prompt, order.option, order.values)
        return Snapshot.model_validate(chair.snapshot()).model_dump_json()

    return Response(await caller.site.broadcaster.changing(answer), media_type="application/json")


@router.post("/defaults", response_model=Snapshot)
def take_defaults(asked: Defaults, caller: Calling) -> object:
    """Take the default of this prompt, and of every other that now awaits this seat."""
    chair = caller.chair()
    chair.take_defaults(asked.prompt)
    return chair.snapshot()


@router.put("/player", response_model=Snapshot)
def sit(seating: Seating, caller: Calling) -> object:
    """Say who fills this seat: a name, real dice, or a bot."""
    chair = caller.chair()
    with room_for(caller, chair, seating.player()):
        chair.sit(seating.player())
    return chair.snapshot()


@router.post("/claim")
def claim_seat(caller: Calling) -> Token:
    """Trade this token for a new one, so that whoever sent it to you no longer has the seat."""
    hall = caller.site.hall
    with hall.database.writing():
        chair = caller.chair()
        if not is_claimable(hall.summary(chair.match_id), chair.seat):
            raise NotAllowed("Only a player in a game with no referee may claim a seat.")
        token = hall.links.revoke(chair.match_id, chair.seat)
        mark_taken(hall, chair.match_id, token)
        if chair.person:
            hall.people.holdings.keep(chair.person, token)
    caller.site.broadcaster.wake(chair.match_id)
    return Token(token=token)


@router.get("/transcript")
def get_transcript(
    caller: Calling,
    markup: Markup = Markup.MARKDOWN,
    turn: Annotated[int | None, Query(ge=0)] = None,
) -> Transcript:
    """The log, or one turn of it, for a forum post. It holds only what everybody may see."""
    hall, match_id = caller.site.hall, caller.chair().match_id
    with caller.site.records.held():
        gallery = hall.chair(match_id)
        events = (event for event in gallery.log() if turn in (None, event.turn))
        return Transcript(
            text=transcript(events, markup, hall.summary(match_id).scene, gallery.post_finder())
        )


@router.get("/export", response_class=Response, responses=GIVES_EXPORT)
def export_copy(caller: Calling) -> Response:
    """This seat's copy, without unrevealed seeds or anybody's secrets. It can be replayed and verified."""
    chair = caller.chair()
    with caller.site.records.held(), chair.copying() as made:
        return sent(made)


@router.get("/replay", response_model=list[Frame])
def replay_match(caller: Calling, first: First = 0, limit: Limit = None) -> object:
    chair = caller.chair()
    with caller.site.records.held(), chair.replaying() as replay:
        return replayed(replay, first, limit)


@router.get("/verdict", response_model=Verdict)
def verify_match(caller: Calling) -> object:
    """Recompute every roll whose seed is revealed."""
    chair = caller.chair()
    with caller.site.records.held(), chair.copying() as made:
        return verify(made)


@router.get("/sheets", response_model=list[Sheet])
def get_sheets(caller: Calling) -> object:
    """A campaign's members, or what a finished builder made. A game has none."""
    hall, match_id = caller.site.hall, caller.chair().match_id
    built = hall.built_sheet(match_id)
    return [built] if built else hall.campaign_sheets(match_id)


@router.get("/games")
def list_campaign_games(caller: Calling) -> list[CampaignGame]:
    """The games that a campaign has launched, oldest first, with the seats that this seat holds in each.

    A group's member gets no tokens, and opens their `seats` with their own.
    """
    hall, chair = caller.site.hall, caller.chair()
    games = hall.campaign_games(chair.match_id)
    member, listed = hall.people.sits_as_member(chair), []
    for game in games:
        seats = seats_in_game(hall, chair, game.id)
        given = access(hall, game.id, () if member else seats)
        listed.append(CampaignGame(match=given.match, tokens=given.tokens, seats=seats))
    return listed
