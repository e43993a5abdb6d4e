"""What a stranger is shown of a game: a spectator's copy, less all that was said at the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from dicehall.engine.display.events import Event
from dicehall.engine.play.seats import SPECTATOR
from dicehall.hall.posts.records import Writings
from dicehall.hall.records import copies
from dicehall.hall.records.exports import Export
from dicehall.hall.service import Hall
from dicehall.hall.storage.lazy import LazyList, mark_of
from dicehall.hall.storage.matches import Store


@contextmanager
def public_copy(hall: Hall, match_id: str) -> Iterator[Export]:
    """It is read as it is used, within this block."""
    store = Store(hall.database)
    with hall.database.reading():
        record = copies.stored_record(store, match_id)
        later_seeds = [seed.mark for seed in record.head.seeds[1:]]

        def is_play(event: Event) -> bool:
            """Talk and notices belong to no step. The check of the dice needs word of each new seed."""
            if event.post or event.step:
                return not event.post
            return not event.speaker and any(mark in event.text for mark in later_seeds)

        def events(place: int) -> Iterator[Event]:
            return islice(filter(is_play, store.all_events(match_id)), place, None)

        play = LazyList(events, lambda: map(mark_of, events(0)))
        yield copies.seen_by(Export(match=replace(record, events=play, writings=Writings())), SPECTATOR)
