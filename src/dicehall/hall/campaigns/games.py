"""Ties a campaign to its games: start each one it launches, and take its results back exactly once.

Taking results in clears the launch, in the same transaction that ends the game, so it cannot happen twice.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any, cast

from dicehall.engine.display.events import Event, Tone
from dicehall.engine.play.record import StepKind, encode_state
from dicehall.engine.play.rules import Launch
from dicehall.engine.play.seats import EVERYONE, NOBODY, PLAYERS, REFEREE, RIVAL, PlayerKind
from dicehall.errors import NotAllowed
from dicehall.hall.storage.transactions import Change, Opened, new_summary
from dicehall.hall.summary import CALLED_OFF, Kind, Summary, rules_of
from dicehall.kit.campaign.rules import Campaign

SETTLED = "Settled at once."


def follow_launches(change: Change) -> None:
    """Bring every campaign that this change touches into step with its games."""
    for opened in list(change.opened.values()):
        summary = opened.summary
        if summary.kind is Kind.CAMPAIGN:
            _keep_up(change, opened)
        elif summary.campaign and opened.match.outcome and not summary.outcome:
            _keep_up(change, change.open(summary.campaign))
        elif summary.campaign and not opened.match.outcome and not _is_awaited(change, summary):
            if summary.called_off:
                raise NotAllowed("The campaign called this game off. To play on, undo that in the campaign.")
            opened.match.stop(CALLED_OFF)  # format 1 left such games open


def _is_awaited(change: Change, game: Summary) -> bool:
    opened = change.opened.get(game.campaign)
    return (opened.summary if opened else change.transactions.store.summary(game.campaign)).playing == game.id


def _keep_up(change: Change, campaign: Opened) -> None:
    rules = campaign.match.rules
    assert isinstance(rules, Campaign)
    playing = ""
    while launch := rules.launched(campaign.match.state):
        game = _game_for(change, campaign, launch)
        if game.match.outcome == CALLED_OFF:
            _call_back(change, game)
        if not game.match.outcome:
            playing = game.summary.id
            break
        if rules.is_left_to_bots(campaign.match.state):
            campaign.match.note(Event(f"{SETTLED} {game.match.outcome.text}", Tone.PLAIN, EVERYONE))
        results = rules.receive(campaign.match.state, game.match.state, game.match.outcome)
        campaign.match.receive(results, game.summary.id)
    if campaign.summary.playing not in ("", playing):
        left = change.open(campaign.summary.playing).match
        if not left.outcome:
            left.stop(CALLED_OFF)
    campaign.summary = replace(campaign.summary, playing=playing)


def _call_back(change: Change, game: Opened) -> None:
    history = change.history(game.summary.id)
    ending = next(history)
    game.match.rewind([ending], next(history).position, "The campaign wants this game played after all.")


def _game_for(change: Change, campaign: Opened, launch: Launch[Any]) -> Opened:
    """The game for this launch, started if need be. A launch that is undone and made again finds the same."""
    home = campaign.summary
    if home.playing and change.open(home.playing).summary.launch.startswith(f"{launch.number}-"):
        return change.open(home.playing)
    rules = rules_of(Kind.GAME, home.game)
    first_state = json.dumps(encode_state(rules, launch.state), sort_keys=True)
    key = f"{launch.number}-{hashlib.sha256(first_state.encode()).hexdigest()[:16]}"
    for game in (
        *(opened.summary for opened in change.opened.values()),
        *change.transactions.store.launched_by(home.id),
    ):
        if (game.campaign, game.launch) == (home.id, key):
            return change.open(game.id)
    summary = replace(
        new_summary(Kind.GAME, home.game, launch.title, home.realm), campaign=home.id, launch=key
    )
    sides = campaign.match.player(PLAYERS), campaign.match.player(RIVAL)
    by_bots = cast(Campaign[Any, Any], campaign.match.rules).is_left_to_bots(campaign.match.state)
    players = {
        seat.id: replace(seat.usual, kind=PlayerKind.BOT)
        if by_bots or seat.usual.kind is PlayerKind.BOT
        else replace(seat.usual, real_dice=sides[seat.side == 1].real_dice)
        for seat in rules.seats(launch.state)
        if seat.usual.kind is PlayerKind.PERSON or seat.usual.bot
    }
    chosen = campaign.match.head.chosen_seed
    seed = None if chosen is None else chosen * 100_000 + launch.number + 1
    referee = NOBODY if by_bots else campaign.match.player(REFEREE)
    return change.start(summary, launch.state, {**players, REFEREE: referee}, seed)


def take_back_results(change: Change, game: Opened) -> None:
    """Before a finished game is undone, put its campaign back to waiting for it."""
    campaign = change.open(game.summary.campaign)
    history = change.history(campaign.summary.id)
    undone = []
    for step in history:
        undone.append(step)
        if (step.kind, step.source) == (StepKind.RESULTS, game.summary.id):
            break
    else:
        return
    if len(undone) > 2:  # more than the results and their debrief
        raise NotAllowed(
            f"{campaign.summary.title} has moved on since this game's debrief. "
            "Undo what was done there first, or have the referee correct the campaign."
        )
    notice = f"Undo: {game.summary.title} is being played again, so its results and debrief are taken back."
    campaign.match.rewind(undone, next(history).position, notice)
