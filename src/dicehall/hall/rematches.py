"""Play a game again from the state that it began in, with new dice.

Where other people finished it too there is one rematch, and their old seats lead to their new ones.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from dicehall.engine.display.events import Tone
from dicehall.engine.play.seats import REFEREE, REFEREE_SEAT, Player, PlayerKind
from dicehall.errors import NotAllowed
from dicehall.hall.catalogue import installed_info
from dicehall.hall.people.opponents import at_level
from dicehall.hall.people.players import players_of
from dicehall.hall.playtests.played import opening_state
from dicehall.hall.playtests.setups import keep_same_setup
from dicehall.hall.results import REMATCH_OPENED
from dicehall.hall.service import Hall
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Kind, Summary
from dicehall.kit.registry import installed_game

_SHARED = "rematches"
_KEPT_SEATS = "rematch-seats"


@dataclass(frozen=True)
class Rematch:
    """`others` are the seats of the people who have yet to join it."""

    of: str
    players: Mapping[str, Player]
    others: tuple[str, ...]


def plan_rematch(
    hall: Hall,
    match_id: str,
    held: Collection[str],
    level: str = "",
    began: Mapping[str, Player] | None = None,
) -> Rematch:
    """For somebody who `held` these seats. They go back to people, as do any that people `began` in."""
    summary = hall.summary(match_id)
    if summary.kind is not Kind.GAME or summary.campaign:
        raise NotAllowed("Only a game on its own can be played again. A campaign goes on to its next.")
    seats = (*installed_game(summary.game).seats(opening_state(hall, summary)), REFEREE_SEAT)
    ended = {place.id: place.player for place in hall.chair(match_id).snapshot().places}
    players = {seat.id: ended.get(seat.id, seat.usual) for seat in seats}
    first = players_of(seats, began) if began is not None else players
    for seat, player in players.items():
        if first[seat].kind is PlayerKind.PERSON or (seat in held and seat != REFEREE):
            players[seat] = replace(player, kind=PlayerKind.PERSON, bot="")
    if level:
        players = at_level(installed_info(summary.game), seats, players, level)
    people = (seat for seat, player in players.items() if player.kind is PlayerKind.PERSON)
    return Rematch(match_id, players, tuple(seat for seat in people if seat not in held))


def shared_rematch(hall: Hall, match_id: str) -> str | None:
    """The one that somebody else at the table may have begun."""
    return hall.memos.get(_SHARED, match_id)


def start_rematch(hall: Hall, wanted: Rematch) -> Summary:
    """In this hall's realm. Of two people who ask at once, both get the game of the first."""
    whole = hall.within("")
    before = whole.summary(wanted.of)
    state = opening_state(whole, before)
    opening = [line.text for line in installed_game(before.game).opening(state)]
    told = whole.chair(before.id).timeline(before=2)
    story = "".join(event.text for event in told if event.tone is Tone.STORY and event.text not in opening)
    if before.practice:
        turns = next(iter(Store(hall.database).all_steps(before.id))).position.turns
        summary = hall.start_practice(before.game, before.title, state, turns, wanted.players, story)
    else:
        summary = hall.start_like(before, state, wanted.players, story)
    keep_same_setup(hall.memos, before.id, summary.id)
    if not (wanted.others and before.outcome):
        return summary
    with hall.database.writing():
        if (first := hall.memos.claim(_SHARED, before.id, summary.id, summary.id)) != summary.id:
            Store(hall.database).delete(summary.id)
            return whole.summary(first)
        for seat in {*wanted.others, REFEREE} - ({REFEREE} if before.unrefereed else set()):
            hall.memos.put(_KEPT_SEATS, f"{first}/{seat}", hall.links.token(first, seat), first)
    whole.chair(before.id).announce(REMATCH_OPENED)
    return summary


def is_kept(hall: Hall, rematch_id: str, seat: str) -> bool:
    """Whether the seat still waits for whoever had it last time. It does not once its link is replaced."""
    kept = hall.memos.get(_KEPT_SEATS, f"{rematch_id}/{seat}")
    return kept is not None and kept == hall.links.token(rematch_id, seat)
