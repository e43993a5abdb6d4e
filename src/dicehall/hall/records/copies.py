"""Make exports from the store: the referee's backup, and from that a seat's copy."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice

from dicehall.engine.display.events import Event
from dicehall.engine.play.history import Pages
from dicehall.engine.play.record import Given, Head, OpenTurn, Position, Step, StepKind, encode_state
from dicehall.engine.play.seats import REFEREE, may_see
from dicehall.hall.posts.records import Writings, stored_writings
from dicehall.hall.records.exports import COPY_NOTICE, Export, Record
from dicehall.hall.records.openness import has_private_lines, hid_anything
from dicehall.hall.storage.history_pages import stored_pages
from dicehall.hall.storage.lazy import LazyList, mark_of, marks, onward
from dicehall.hall.storage.matches import Store
from dicehall.hall.summary import Kind, rules_of


@contextmanager
def backup(store: Store, match_id: str) -> Iterator[Export]:
    """The match as it stands at this moment, read from the store as it is used, within this block."""
    with store.database.reading():
        games = tuple(stored_record(store, game.id) for game in store.launched_by(match_id))
        yield Export(match=stored_record(store, match_id), games=games)


def stored_record(store: Store, match_id: str) -> Record:
    summary, head = store.load(match_id)
    steps, events = store.all_steps(match_id), store.all_events(match_id)
    pages = stored_pages(store.database, summary)
    writings = stored_writings(store.database, summary)
    told = LazyList(lambda place: writings.in_log(events.read(place), (REFEREE,)), events.marks)
    return Record(
        replace(summary, realm=""), head, steps, told, head.chosen_seed is not None, pages, writings
    )


def seen_by(export: Export, seat: str, also: tuple[str, ...] = ()) -> Export:
    """Each step is masked as it is read, and only then do the pages that it reaches join the copy."""
    pages = Pages()
    writings = export.match.writings.seen_by((seat, *also))
    match, *games = (_masked(record, seat, pages, writings) for record in export.records)
    return Export(notice=COPY_NOTICE, seat=seat, match=match, games=tuple(games))


def _masked(record: Record, seat: str, pages: Pages, writings: Writings) -> Record:
    """Built up from what is safe, so that a field added later stays out until it is put in here."""
    rules, head = rules_of(record.summary.kind, record.summary.game), record.head

    def position(whole: Position) -> Position:
        sight = encode_state(rules, rules.seen_by(record.state_at(whole), seat), pages)
        return Position(sight, rules.state_version, whole.turns, {}, whole.outcome)

    def orders(step: Step) -> Mapping[str, Given]:
        """For a review. A game shows them once it is over, unless they could tell of a lasting secret."""
        if (
            step.kind is not StepKind.TURN
            or step.undone
            or record.summary.kind is not Kind.GAME
            or not head.position.outcome
        ):
            return {}
        if not rules.open_when_over and is_secret(step):
            return {}
        answers = step.played.answers.items()
        return {slot: Given(given.seat, given.option, given.values, given.by) for slot, given in answers}

    def is_secret(step: Step) -> bool:
        """A scene is long, and may have nothing hidden for much of it."""
        return secretive() or rules.seen_by(state := record.state_at(step.position), seat) != state

    @cache
    def secretive() -> bool:
        return (has_private_lines if rules.scene else hid_anything)(record, seat)

    def steps(place: int) -> Iterator[Step]:
        for step in onward(record.steps, place):
            played = OpenTurn(step.number, answers=orders(step))
            yield Step(step.kind, played, position(step.position), step.source, step.undone)

    def events(place: int) -> Iterator[Event]:
        seen = enumerate((event for event in record.events if may_see(seat, event.to)), 1)
        own = (replace(event, number=number) for number, event in islice(seen, place, None))
        return writings.in_log(own, (seat,))

    seeds = tuple(seed.public for seed in head.seeds)
    return Record(
        record.summary.seen_by(seat),
        Head(position(head.position), OpenTurn(head.open.step), seeds, head.players),
        LazyList(steps, lambda: marks(record.steps)),
        LazyList(events, lambda: map(mark_of, events(0))),
        record.predictable,
        pages.fresh,
        writings,
    )
