"""The careers on offer, beginning one, and the roll of those begun."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

from dicehall.engine.play.seats import PLAYERS, REFEREE, SPECTATOR, PlayerKind
from dicehall.errors import NotFound
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.catalogue import Feature, GameInfo, games_with
from dicehall.hall.chair import Chair
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind, Summary
from dicehall.kit.career import Career
from dicehall.kit.career.rules import OURS as OURS
from dicehall.kit.registry import load_game


@dataclass(frozen=True)
class CareerInfo:
    game: GameInfo
    kind: str
    pitch: str
    names: tuple[str, ...]


def career_of(game: GameInfo) -> CareerInfo:
    career = load_game(game.id).campaign
    if not isinstance(career, Career):
        raise Feature.CAREER.lacking_in(game.title)
    return CareerInfo(game, career.kind, career.pitch, career.names)


def all_careers() -> list[CareerInfo]:
    return [career_of(game) for game in games_with(Feature.CAREER)]


def fresh_name(hall: Hall, game: GameInfo) -> str:
    """One that no campaign has, so that each can be found by name."""
    career, taken = career_of(game), {one.title.casefold() for one in hall.matches(Kind.CAMPAIGN)}
    names = chain(career.names, (f"{career.kind} {number}" for number in count(len(career.names) + 1)))
    return next(name for name in names if name.casefold() not in taken)


def must_be_career(chair: Chair) -> CareerRecord:
    if career := chair.career():
        return career
    raise NotFound("This is not a career, so it has no logbook. Its story is in its book.")


def start_another(hall: Hall, last: Chair) -> Summary:
    """With the house rules, dice and referee of that career, but none of its group or links."""
    must_be_career(last)
    players, rules = {place.id: place.player for place in last.snapshot().places}, last.rules()
    return hall.start_campaign(
        rules.game,
        fresh_name(hall, rules.info),
        rules.values,
        referee=players[REFEREE] if players[REFEREE].kind is PlayerKind.PERSON else None,
        real_dice=players[PLAYERS].real_dice,
        career=True,
    )


def roll_of(hall: Hall, matches: Iterable[Summary]) -> list[tuple[Summary, CareerRecord]]:
    """The careers among these, as spectators know them."""
    campaigns = (one for one in matches if one.kind is Kind.CAMPAIGN and one.installed)
    return [(one, career) for one in campaigns if (career := hall.chair(one.id, SPECTATOR).career())]
