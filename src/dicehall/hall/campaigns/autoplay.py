"""Let a bot carry a campaign on: it plays each game, and every default is taken between them."""

from collections.abc import Iterator

from dicehall.engine.play.match import ANY_SEAT
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import NOBODY, REFEREE, Player, PlayerKind
from dicehall.errors import BadInput
from dicehall.hall.records.finished import is_finished_game
from dicehall.hall.service import Hall
from dicehall.hall.summary import Summary

_MOST_DEFAULTS = 200


def autoplay(hall: Hall, campaign_id: str, games: int, bot: str = "") -> Iterator[Summary]:
    """Play this many games, giving each as it ends. The last one's debrief is finished too.

    It stops early if the campaign ends.
    """
    for _ in range(games):
        if not (playing := _next_game(hall, campaign_id)):
            return
        game = hall.chair(playing, REFEREE)
        game.sit(Player(PlayerKind.BOT, bot=bot), ANY_SEAT)
        for place in game.snapshot().places:
            if place.player.kind is PlayerKind.PERSON and not hall.summary(game.match_id).outcome:
                stand_in = Player(PlayerKind.BOT, bot=bot or place.player.bot)
                game.sit(NOBODY if place.id == REFEREE else stand_in, place.id)
        _finish_debrief(hall, campaign_id)
        yield hall.summary(game.match_id)


def progress_json(hall: Hall, campaign_id: str) -> dict[str, object]:
    """The games played in all, and the ending if there is one."""
    outcome = hall.summary(campaign_id).outcome
    return {
        "games": sum(map(is_finished_game, hall.campaign_games(campaign_id))),
        "ending": outcome and {"won": outcome.result is Result.WIN, "text": outcome.text},
    }


def _next_game(hall: Hall, campaign_id: str) -> str:
    for _ in range(_MOST_DEFAULTS):
        summary = hall.summary(campaign_id)
        if summary.playing or summary.outcome:
            return summary.playing
        _take_a_default(hall, campaign_id)
    raise BadInput("The campaign's defaults start no game. Open it and choose what comes next.")


def _finish_debrief(hall: Hall, campaign_id: str) -> None:
    while hall.in_debrief(campaign_id) and hall.summary(campaign_id).awaited:
        _take_a_default(hall, campaign_id)


def _take_a_default(hall: Hall, campaign_id: str) -> None:
    for seat in hall.summary(campaign_id).awaited[:1]:
        chair = hall.chair(campaign_id, seat)
        chair.answer(next(prompt.id for prompt in chair.snapshot().prompts if prompt.awaited))
