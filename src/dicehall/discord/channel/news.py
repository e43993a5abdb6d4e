"""What a channel has yet to be told of a match."""

from collections.abc import Iterator
from dataclasses import dataclass

from dicehall.discord.channel import board, narration, private_words
from dicehall.discord.channel.shown_posts import SHOWN_POSTS, ShownPost, key
from dicehall.discord.channel.tables import ChannelTable, ChannelTables
from dicehall.discord.ui.interaction import colour_of
from dicehall.discord.ui.messages import BotMessage, Button, address, token
from dicehall.engine.display.events import Event
from dicehall.engine.display.readers import Reader
from dicehall.hall.chair import Chair, Snapshot
from dicehall.hall.people.access import people
from dicehall.hall.posts.service import Changes
from dicehall.hall.service import Hall

_LOOK_BACK = 1000
"""How many events to look over for edited posts, after more changes than the hall lists."""


@dataclass(frozen=True)
class ReportPost:
    """A report on the events `first` to `last`. It may replace the message of a turn that was still open."""

    message: BotMessage
    first: int
    last: int
    replaces: int = 0
    growing: bool = False
    post: str = ""


@dataclass(frozen=True)
class Revision:
    """What the message of a post that was edited or deleted should say."""

    post: str
    shown: ShownPost
    message: BotMessage


@dataclass(frozen=True)
class ChannelNews:
    """`wanted` is each awaited user with a mark of what awaits them, which changes when they are due a ping.

    `then` is the game that this campaign is waiting on. The `hearers` of private posts are each sent `hint`.
    """

    table: ChannelTable
    stamp: int
    last_event: int
    board: BotMessage
    reports: tuple[ReportPost, ...]
    call: BotMessage | None
    wanted: tuple[tuple[int, str], ...]
    open_seats: bool
    then: str
    revisions: tuple[Revision, ...]
    cursor: str
    hearers: tuple[int, ...]
    hint: BotMessage


def gather(hall: Hall, match_id: str) -> ChannelNews | None:
    """Nothing, if the match is in no channel."""
    tables = ChannelTables(hall)
    table = tables.find(match_id)
    if table is None or not table.channel:
        return None
    stamp, seen = hall.summary(match_id).stamp, hall.chair(match_id).snapshot()
    changes = hall.chair(match_id).posts.changes(table.posts.cursor)
    awaited = tables.awaited(seen.summary)
    wanted = tuple(
        (user, token(str(user), seat, _occasion(hall, seen, seat)))
        for seat in awaited
        for user in table.users_in(seat)
    )
    return ChannelNews(
        table,
        stamp,
        seen.timeline_end,
        board.board(table, seen),
        _reports(hall, table, seen),
        board.call(table, seen) if awaited else None,
        wanted,
        not all(map(table.users_in, awaited)),
        tables.in_play(table).match if seen.summary.playing else "",
        tuple(_revisions(hall, table, seen, changes)),
        changes.cursor,
        private_words.hearers(hall, table, seen),
        private_words.hint(table, seen),
    )


def _occasion(hall: Hall, seen: Snapshot, seat: str) -> str:
    """The same for as long as a seat works through one batch of questions."""
    prompts = hall.chair(seen.summary.id, seat).snapshot().prompts
    if seen.scene:
        return " ".join(prompt.id for prompt in prompts)
    return " ".join((str(seen.summary.turns), *sorted({prompt.kind for prompt in prompts})))


def _reports(hall: Hall, table: ChannelTable, seen: Snapshot) -> tuple[ReportPost, ...]:
    posts, chair, end = table.posts, hall.chair(table.match), seen.timeline_end + 1
    events = chair.timeline(posts.told, end)
    earlier = chair.timeline(posts.growing_from - 1, posts.told + 1) if posts.growing and events else []
    extends = bool(earlier) and earlier[-1].step == events[0].step and not events[0].undone
    told = map(_channel(seen).read, [*earlier, *events] if extends else events)
    reports = narration.reports(list(told), seen.scene, chair.post_finder())
    found = [
        ReportPost(
            _message(report, seen, chair),
            report.first,
            report.last,
            posts.growing if extends and report is reports[0] else 0,
            report is reports[-1] and _in_open_turn(events[-1], seen),
            report.post,
        )
        for report in reports
    ]
    return tuple(found)


def _channel(seen: Snapshot) -> Reader:
    """While its people are all on one side, good news is theirs. The ending is told to onlookers too."""
    sides = {place.side for place in people(seen.places)} - {None}
    return Reader(sides.pop() if len(sides) == 1 else None)


def _in_open_turn(event: Event, seen: Snapshot) -> bool:
    return event.step > 0 and event.turn > seen.summary.turns


def _message(report: narration.TurnReport, seen: Snapshot, chair: Chair) -> BotMessage:
    match = seen.summary.id
    first, last = map(chair.numbering.number, (report.first, report.last))
    dice = Button("Dice", address("log", match, first, last, 0))
    buttons: tuple[Button, ...] = (board.play_button(match), dice, board.table_button(match))
    if seen.summary.outcome:
        buttons = (dice, board.verify_button(match), board.table_button(match))
    if report.cut:
        buttons = (Button("Read it all", address("log", match, first, first, 0)), *buttons)
    rows = tuple(filter(None, (buttons, board.ending_buttons(seen.summary))))
    return BotMessage(text=report.text, colour=colour_of(seen.summary), rows=rows)


def _revisions(hall: Hall, table: ChannelTable, seen: Snapshot, changes: Changes) -> Iterator[Revision]:
    chair = hall.chair(table.match)
    changed = [post.id for post in changes.posts]
    if not changes.complete:
        changed = [event.post for event in chair.timeline(limit=_LOOK_BACK) if event.post]
    for post_id in changed:
        shown = SHOWN_POSTS.get(hall, key(table.match, post_id))
        if shown:
            events = chair.timeline(shown.first - 1, shown.last + 1)
            message = _message(narration.post_report(events, seen.scene, chair.post_finder()), seen, chair)
            if token(message.text) != shown.digest:
                yield Revision(post_id, shown, message)
