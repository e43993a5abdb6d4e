"""Finds the finished games that people played under a variant.

The index catches up when somebody asks, so play pays nothing for it and each game is read once.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from dicehall import names
from dicehall.engine.forms.fields import Value
from dicehall.engine.play.record import codec, decode_state, encode_state, from_json
from dicehall.engine.play.seats import REFEREE, SPECTATOR, PlayerKind
from dicehall.errors import DicehallError, NotFound
from dicehall.hall.chair import Place
from dicehall.hall.service import Hall
from dicehall.hall.storage.history_pages import pages_of
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Summary
from dicehall.kit.registry import installed_game
from dicehall.kit.variants import variant_among
from dicehall.text import listed

_TOPIC, _MARK = "playtests", "stamp"
_UNREAD = "playtests-unread:"

# The pattern only narrows the search: a game may keep its numbers anywhere in its state.
_NOTE_UNREAD = f"""
    INSERT OR IGNORE INTO memos SELECT '{_UNREAD}' || json_extract(summary, '$.game'), id, '', id
    FROM matches WHERE stamp > ? AND json_extract(summary, '$.kind') = 'game'
        AND json_extract(summary, '$.outcome') IS NOT NULL AND head GLOB '*"variant":"[^"]*'"""


@dataclass(frozen=True)
class Played:
    """Only what a spectator may know. Games that began alike have the same `fight`.

    `sides` are the two sides' names, if it had sides, and `forces` their units. `people` names whoever gave
    orders, by seat, and `players` says who played each seat.
    """

    rules: Mapping[str, Value]
    fight: str
    sides: tuple[str, ...]
    forces: tuple[str, ...]
    people: Mapping[str, str]
    players: str


def playtests_of(
    hall: Hall, game: str, variant: str, may_see: Callable[[Summary], bool]
) -> Iterator[tuple[Summary, Played]]:
    """Under any variant of this name, in the hall's realm, the latest to start first."""
    _catch_up(hall.within(""), game)
    topic, summaries = _topic(game, variant), []
    for (match_id,) in hall.database.rows("SELECT key FROM memos WHERE topic = ?", topic):
        with suppress(NotFound):
            summaries.append(hall.summary(match_id))
    for summary in sorted(summaries, key=lambda summary: -summary.created):
        if is_finished(summary) and may_see(summary) and (kept := hall.memos.get(topic, summary.id)):
            yield summary, from_json(Played, kept, "A playtest")


def is_finished(summary: Summary) -> bool:
    return bool(summary.outcome) and not summary.called_off


def opening_state(hall: Hall, summary: Summary) -> Any:
    """With its secrets."""
    start = next(iter(Store(hall.database).all_steps(summary.id)))
    return decode_state(installed_game(summary.game), start.position, pages_of(hall.database, summary))


def read_game(hall: Hall, match_id: str) -> Played | None:
    """None if it had no variant, or was practice. Where bots alone gave the orders it has no `people`."""
    table = hall.chair(match_id).snapshot()
    game = installed_game(table.summary.game)
    with hall.database.reading():
        first = opening_state(hall, hall.summary(match_id))
        if table.summary.practice or not ((numbers := game.numbers_in(first)) and numbers.variant):
            return None
        steps = (step for step in Store(hall.database).steps(match_id) if not step.undone)
        answers = (given for step in steps for given in step.played.answers.values())
        acted = {given.seat for given in answers if given.by is PlayerKind.PERSON} - {REFEREE}
    sight = game.seen_by(first, SPECTATOR)
    # A variant that only has a new note still gives the same fight.
    began = json.dumps(encode_state(game, sight)).replace(json.dumps(numbers.variant), "")
    groups = game.view(sight, SPECTATOR).groups
    sides = [[group for group in groups if group.side == side] for side in (0, 1)]
    sides = sides if game.has_sides and all(sides) else []
    return Played(
        dict(numbers.values()),
        hashlib.sha256(began.encode()).hexdigest()[:16],
        tuple(side[0].title for side in sides),
        tuple(", ".join(card.title for group in side for card in group.cards) for side in sides),
        {place.id: _name(place) for place in table.places if place.id in acted},
        _players(table.places, acted),
    )


def _name(place: Place) -> str:
    return place.player.name or place.name


def _players(places: Sequence[Place], acted: Collection[str]) -> str:
    bots = {place.id for place in places if place.player.kind is PlayerKind.BOT} - {REFEREE}
    said = [_name(place) + " (then a bot)" * (place.id in bots) for place in places if place.id in acted]
    if others := len(bots.difference(acted)):
        said.append("a bot" if others == 1 else f"{others} bots")
    return listed(said) if said else ""


def _topic(game: str, variant: str) -> str:
    return f"{_TOPIC}:{game}/{names.fold(variant)}"


def _catch_up(hall: Hall, game: str) -> None:
    """A game that is deleted, or cannot be opened, stays unread until it can be."""
    if (mark := int(hall.memos.get(_TOPIC, _MARK) or 0)) != hall.latest_stamp():
        with hall.database.writing() as db:
            db.execute(_NOTE_UNREAD, (mark,))
            hall.memos.put(_TOPIC, _MARK, str(hall.latest_stamp()))
    for match_id in hall.memos.all(_UNREAD + game):
        with suppress(DicehallError):
            _index(hall, game, match_id)


def _index(hall: Hall, game: str, match_id: str) -> None:
    store = Store(hall.database)
    stamp, played = store.stamp(match_id), read_game(hall, match_id)
    with hall.database.writing():
        if store.stamp(match_id) != stamp:
            return
        hall.memos.remove(_UNREAD + game, match_id)
        if played and (variant := variant_among(played.rules)):
            topic = _topic(game, variant.name)
            hall.memos.remove(topic, match_id)
            if played.people:
                hall.memos.put(topic, match_id, codec(Played).dump_json(played).decode(), match_id)
