"""Start, import, list and delete matches, and check exported ones."""

from collections.abc import Callable, Iterable
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.errors import NotAllowed
from dicehall.hall.people.seating import linked_seats, owner_may_take
from dicehall.hall.records.replays import Replay
from dicehall.hall.records.verify import verify
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind, Summary
from dicehall.web.api.access import Caller, Calling, OnceKey, new_guest_token
from dicehall.web.api.files import TAKES_EXPORT, First, Limit, replayed
from dicehall.web.api.shapes import Asked
from dicehall.web.api.shapes.matches import Access, Frame, Match, Token, Verdict
from dicehall.web.api.shapes.setups import GameId, Name, Seating, Setup, UnderRules
from dicehall.web.request.transfers import InBody
from dicehall.web.security.keeping import keep_table
from dicehall.web.setup.starting import imported, new_game

router = APIRouter()


class NewGame(Setup):
    players: dict[Name, Seating] = Field(default_factory=dict)
    """By seat. `*` stands for every seat but the referee's."""
    seed: int | None = None
    """Makes the dice predictable, and marks the game so."""
    unrefereed: bool = False
    """Nobody gets the referee's token. Each player should claim theirs: see `POST /seat/claim`."""


class NewCampaign(UnderRules):
    game: GameId
    name: Name
    referee: Seating | None = None
    real_dice: bool = False
    seed: int | None = None
    career: bool = False
    """Gives it a goal and an ending. Careers are ours, and change no rule inside a fight."""


class NewBuilder(UnderRules):
    game: GameId


def access(hall: Hall, match_id: str, seats: Iterable[str] | None = None) -> Access:
    """The tokens of these seats, by default of all."""
    snapshot = hall.chair(match_id).snapshot()
    linked = linked_seats(snapshot)
    tokens = {
        seat: hall.links.token(match_id, seat)
        for seat in (linked if seats is None else seats)
        if seat in linked
    }
    return Access(match=Match.model_validate(snapshot.summary), tokens=tokens)


def _start(caller: Caller, key: str | None, asked: Asked, start: Callable[[], Summary]) -> Access:
    return caller.once(key, asked, lambda: access(caller.site.hall, start().id))


@router.post("/guests", status_code=201)
def become_guest() -> Token:
    """A token for a corner of your own, where your characters are kept, on a server that is not yours."""
    return Token(token=new_guest_token())


@router.post("/matches", status_code=201)
def start_game(asked: NewGame, caller: Calling, key: OnceKey = None) -> Access:
    """Start a game, and play it as far as it goes without a person."""
    setup, players = (
        asked.made(caller.hall),
        {seat: seating.player() for seat, seating in asked.players.items()},
    )

    def start() -> Summary:
        return new_game(caller, setup, players, asked.seed, unrefereed=asked.unrefereed)

    return _start(caller, key, asked, start)


@router.post("/campaigns", status_code=201)
def start_campaign(asked: NewCampaign, caller: Calling, key: OnceKey = None) -> Access:
    """Start a campaign. It is played like any match, from the seat `players`."""
    referee = asked.referee.player() if asked.referee else None

    def start() -> Summary:
        return caller.hall.start_campaign(
            asked.game,
            asked.name,
            asked.house_rules(caller.hall, asked.game),
            referee=referee,
            real_dice=asked.real_dice,
            seed=asked.seed,
            career=asked.career,
        )

    return _start(caller, key, asked, lambda: keep_table(caller, start))


@router.post("/builders", status_code=201)
def start_builder(asked: NewBuilder, caller: Calling, key: OnceKey = None) -> Access:
    """Make a character step by step, from the seat `players`. When finished it is among your characters."""
    rules = asked.house_rules(caller.hall, asked.game)
    return _start(
        caller, key, asked, lambda: keep_table(caller, lambda: caller.hall.start_builder(asked.game, rules))
    )


@router.post("/exports/import", status_code=201, openapi_extra=TAKES_EXPORT)
def import_backup(caller: Calling, body: InBody) -> Access:
    """Import a referee's backup, to play on. It overwrites nothing, and its tokens are new."""
    return access(caller.site.hall, imported(caller, body).id)


@router.post("/exports/verify", response_model=Verdict, openapi_extra=TAKES_EXPORT)
def verify_export(caller: Calling, body: InBody) -> object:
    """Recompute every roll of an export."""
    with caller.site.imports.held():
        return verify(body.export())


@router.post("/exports/replay", response_model=list[Frame], openapi_extra=TAKES_EXPORT)
def replay_export(caller: Calling, body: InBody, first: First = 0, limit: Limit = None) -> object:
    """An export step by step, as its seat saw it."""
    with caller.site.imports.held():
        export = body.export()
        return replayed(Replay(export.match, export.seat or REFEREE), first, limit)


@router.get("/matches", response_model=list[Match])
def list_matches(
    caller: Calling,
    kind: Kind | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> object:
    """For the owner: every match, latest change first."""
    caller.must_be_owner()
    return caller.hall.matches(kind)[offset : offset + limit]


@router.get("/matches/{id}")
def get_match(id: str, caller: Calling) -> Access:
    """For the owner: a match, with every seat's token or, if it is unrefereed, only the spectators'."""
    caller.must_be_owner()
    return access(caller.hall, id, None if owner_may_take(caller.hall.summary(id), REFEREE) else [SPECTATOR])


@router.delete("/matches/{id}", status_code=204)
def delete_match(id: str, caller: Calling) -> None:
    """For the owner, or the match's referee: delete it. A campaign takes its games with it."""
    if not caller.is_owner and caller.referee().match_id != id:
        raise NotAllowed("That token is for another match.")
    caller.site.delete(id, "" if caller.is_owner else caller.site.hall.summary(id).realm)
