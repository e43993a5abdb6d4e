"""Easy, even and hard: the level of the bots that people are up against."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dicehall import names
from dicehall.engine.play.seats import Player, PlayerKind, Seat
from dicehall.errors import BadInput
from dicehall.hall.catalogue import GameInfo
from dicehall.hall.chair import Place
from dicehall.hall.people.players import players_of
from dicehall.kit.levels import LEVELS as LEVELS

_EASIEST, USUAL_LEVEL, _HARDEST = LEVELS

FAIR_DICE = "The dice are never bent: only the bot's choices differ."

Seats = Sequence[Seat | Place]


def bot_choices(game: GameInfo) -> dict[str, str]:
    """Each of its bots in a few words, the levels first."""
    levels = {level: f"The {level} bot: {words}" for level, words in LEVELS.items() if level in game.bots}
    return levels | {bot: f"The {bot} bot" for bot in game.bots if bot not in levels}


def opponents(game: GameInfo, seats: Seats, players: Mapping[str, Player]) -> list[str]:
    """The seats of the bots on a side that has no person, if the game has levels for them."""
    ours = {seat.side for seat in seats if players[seat.id].kind is PlayerKind.PERSON} - {None}
    if not (ours and LEVELS.keys() <= set(game.bots)):
        return []
    theirs = (seat for seat in seats if seat.side not in (None, *ours))
    return [seat.id for seat in theirs if players[seat.id].kind is PlayerKind.BOT]


def at_level(game: GameInfo, seats: Seats, players: Mapping[str, Player], level: str) -> dict[str, Player]:
    """With each opponent at that level. It is refused where there is none."""
    level = names.find("level", level, ((name, name) for name in LEVELS))
    if not (bots := opponents(game, seats, players)):
        raise BadInput("No bot opposes a person here, or it has no levels, so there is no level to choose.")
    return {**players, **{seat: replace(players[seat], bot=level) for seat in bots}}


def against(
    game: GameInfo, seats: Sequence[Seat], chosen: Mapping[str, Player], level: str
) -> dict[str, Player]:
    """The `chosen` players, and this level for any opponent whose bot they do not name."""
    players = players_of(seats, chosen)
    level = names.find("level", level, ((name, name) for name in LEVELS))
    unnamed = (seat for seat in opponents(game, seats, players) if not players[seat].bot)
    return {**chosen, **{seat: replace(players[seat], bot=level) for seat in unnamed}}


def level_of(game: GameInfo, seats: Seats, players: Mapping[str, Player]) -> str:
    """The level that the opponents share, if any. The game's best bot counts as the hardest."""
    bots = (players[seat].bot for seat in opponents(game, seats, players))
    levels = {_HARDEST if bot in ("", game.bots[0]) else bot for bot in bots}
    return levels.pop() if len(levels) == 1 and levels <= LEVELS.keys() else ""


def next_levels(level: str) -> dict[str, str]:
    """The levels that are `easier` and `harder` by one step, where there are such."""
    easier = {USUAL_LEVEL: _EASIEST, _HARDEST: USUAL_LEVEL}.get(level)
    harder = {_EASIEST: USUAL_LEVEL, USUAL_LEVEL: _HARDEST}.get(level)
    return {word: other for word, other in (("easier", easier), ("harder", harder)) if other}
