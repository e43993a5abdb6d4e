"""What one seat's table shows, drawn a region at a time so that a stream sends only what changed."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from dicehall.caches import last_answer, remembered
from dicehall.engine.display.events import Event, Tone
from dicehall.engine.display.views import Card, View
from dicehall.engine.play.seats import PERSON, REFEREE, SPECTATOR
from dicehall.hall.catalogue import game_info
from dicehall.hall.chair import Chair, Snapshot
from dicehall.hall.records.log_windows import LONGEST_TURN, whole_turns
from dicehall.hall.records.turn_log import LogSection, log_sections
from dicehall.hall.results import result_of
from dicehall.hall.summary import Kind
from dicehall.web.live.feeds import LOG_WINDOW, in_story
from dicehall.web.live.headquarters import headquarters
from dicehall.web.live.stage import OpenStage, StageUpdate
from dicehall.web.live.story import Bookmark, OpenStory, StoryUpdate
from dicehall.web.render.posts import drawn_lines, drawn_post
from dicehall.web.render.templating import drawn_size, part
from dicehall.web.request.seat import table_url


@dataclass(frozen=True)
class PageUpdate:
    """What to change on a page. A battle's `log` replaces its sections from event `log_from` on, or all."""

    stamp: int
    yours: bool
    regions: dict[str, Markup]
    log: Markup | None
    log_from: int
    story: StoryUpdate
    stage: StageUpdate | None


class OpenPage:
    """One open page. `held` and `in_campaign` are as on `BrowserAtSeat`; `away` has notes by seat.

    `unplayed` are the seats of a group's game that nobody in it holds, on the referee's page.
    A `scripted` page asks for the forms that change a sealed order, if it ever needs them.
    """

    def __init__(self, held: list[str], in_campaign: bool = False, story: OpenStory | None = None) -> None:
        self.held = held
        self.away: tuple[tuple[str, str], ...] = ()
        self.unplayed: Collection[str] = ()
        self.scripted = False
        self._in_campaign = in_campaign
        self.story = story or OpenStory(Bookmark())
        self._stage = OpenStage()
        self._stamp = 0
        self._drawn: dict[str, int] = {}
        self._last: dict[str, tuple[object, Markup]] = {}
        self._last_event = 0
        self._open_sections: list[LogSection] = []

    def update(self, chair: Chair) -> PageUpdate | None:
        """Everything the first time, and then what has changed, if anything has."""
        table = chair.snapshot()
        story = self.story.update(chair, table, table.summary.stamp != self._stamp)
        if story is None:
            return None
        every = self._regions(chair, table) | self._posting(chair, table)
        regions = {name: html for name, html in every.items() if self._drawn.get(name) != hash(html)}
        self._drawn |= {name: hash(html) for name, html in regions.items()}
        told_as_story = self.story.feed(chair, table)
        news = self._news(chair, table) if self.scripted or not told_as_story else []
        log, log_from = (None, 0) if told_as_story else self._log(chair, table, story.afresh, news)
        stage = self._stage.update(table, news if self.scripted else ())
        self._stamp, self._last_event = table.summary.stamp, table.last_event
        yours = table.seat in table.summary.awaited
        return PageUpdate(self._stamp, yours, regions, log, log_from, story, stage)

    def _news(self, chair: Chair, table: Snapshot) -> list[Event]:
        """The events since the last update, or if those are many, the latest turns."""
        end = table.last_event + 1
        if table.last_event == self._last_event:
            return []
        events = chair.log(self._last_event, end, LOG_WINDOW) if self._last_event else []
        return events if 0 < len(events) < LOG_WINDOW else whole_turns(chair, end, LOG_WINDOW)

    def _posting(self, chair: Chair, table: Snapshot) -> dict[str, Markup]:
        """The tabs and the composer's regions. A battle's cast is settled, so it is drawn only once."""
        at, threads = self.story.at, tuple(self.story.threads)
        here = next((thread for thread in threads if thread.id == at.thread), None)
        url, opens = table_url(table.summary.id, table.seat), table.seat == REFEREE
        drawn = {
            "threads": self._part("posts", "tabs", threads, at.thread, at.through, url, opens),
            "usual-readers": self._part("composer", "usual_readers", here),
        }
        if table.scene or not self._drawn:
            others = tuple(one for one in chair.posts.cast() if one.seat != table.seat and not one.vacant)
            drawn["voices"] = self._part("composer", "voices", tuple(chair.posts.voices(at.thread)))
            drawn["cast"] = self._part("composer", "cast", others)
        return drawn

    def _regions(self, chair: Chair, table: Snapshot) -> dict[str, Markup]:
        title, game, places = table.summary.title, table.summary.game, table.places
        people = tuple(
            (one.id, one.player.name or one.name) for one in places if one.player.kind is PERSON.kind
        )
        return {
            "status": self._part(
                "table",
                "status",
                title,
                table.view.status,
                places,
                table.seat,
                table.side_name,
                self.away,
                table.variant,
            ),
            "board": self._unless_same("board", table.view, lambda: board(game, table.view)),
            "orders": self._orders(chair, table),
            "audience": self._part("table", "audience", people, table.seat),
        }

    def _orders(self, chair: Chair, table: Snapshot) -> Markup:
        summary, url = table.summary, table_url(table.summary.id, table.seat)
        career = chair.career() if summary.kind is Kind.CAMPAIGN else None
        if career and summary.outcome:
            return part("careers", "ended", career, url, table.seat != SPECTATOR)
        if summary.outcome:
            return part("result", "ending", table, result_of(chair, table), url, self.held, self._in_campaign)
        waiting = part("orders", "waiting", table, url, self.held, self.unplayed)
        if career and (choice := headquarters(table, career, url, waiting)):
            return choice
        # The forms are most of a page, and stay as they are while others answer.
        forms = self._unless_same(
            "prompts",
            (table.prompts, table.view, bool(summary.awaited), summary.playing),
            lambda: part("orders", "prompts", table, url, self.scripted) if table.prompts else Markup(),
        )
        return waiting + forms

    def _part(self, template: str, macro: str, *shown: Hashable) -> Markup:
        return self._unless_same(macro, shown, lambda: _part(template, macro, *shown))

    def _unless_same(self, name: str, shown: object, draw: Callable[[], Markup]) -> Markup:
        """What was drawn last time, if it showed the same. That is far quicker to tell than a cache's key."""
        last = self._last.get(name)
        html = last[1] if last and last[0] == shown else draw()
        self._last[name] = shown, html
        return html

    def _log(
        self, chair: Chair, table: Snapshot, afresh: bool, news: list[Event]
    ) -> tuple[Markup | None, int]:
        if self._stamp and not afresh and table.last_event == self._last_event:
            return None, 0
        end = table.last_event + 1
        start, events = (0, []) if afresh else self._onward(chair, end, news)
        if not start:
            events = news if not self._last_event else whole_turns(chair, end, LOG_WINDOW)
        sections = log_sections(filter(in_story, events))
        self._open_sections = [_without_lines(one) for one in _still_open(sections)]
        return log(chair, table, events, not start and len(events) >= LOG_WINDOW), start

    def _onward(self, chair: Chair, end: int, events: list[Event]) -> tuple[int, list[Event]]:
        """Where the log must be redrawn from, and its events from there. 0 is for all of it."""
        # A referee's notice may come with an undo, which strikes lines further back.
        if len(events) >= LOG_WINDOW or any(event.tone is Tone.REFEREE for event in events):
            return 0, []
        was, fresh = self._open_sections, log_sections(filter(in_story, events))
        if not was or (
            fresh
            and fresh[0].first_turn != was[-1].last_turn
            and not any(one.folded for one in (was[-1], fresh[0]))
        ):
            return self._last_event + 1, events
        start = was[0].events[0].number
        return start, chair.log(start - 1, end)


def _still_open(told: list[LogSection]) -> list[LogSection]:
    """The sections that later events could join or fold, unless those are too long."""
    last = told[-2:] if len(told) > 1 and told[-2].folded and not told[-1].folded else told[-1:]
    in_play = len(last) == 1 and last[0].events[-1].step and not last[0].folded
    most = LONGEST_TURN if in_play else LOG_WINDOW
    return last if sum(len(section.events) for section in last) <= most else []


def _without_lines(section: LogSection) -> LogSection:
    return replace(section, events=section.events[:1])


def log(chair: Chair, table: Snapshot, events: Sequence[Event], more: bool = False) -> Markup:
    """A battle's log, in sections. With `more`, a link to those before them."""
    game, url = table.summary.game, table_url(table.summary.id, table.seat)

    def post(event: Event) -> Markup:
        return part("posts", "in_log", event.number, drawn_post(chair.posts.get(event.post), url, game))

    told = log_sections(filter(in_story, events))
    drawn = [(section, drawn_lines(game, section.events, post)) for section in told]
    return part(
        "log", "passages", drawn, table.scene, url, events[0].number if more and events[0].number > 1 else 0
    )


@remembered(8, drawn_size)
def _part(template: str, region: str, *shown: Hashable) -> Markup:
    return part(template, region, *shown)


@last_answer
@remembered(32, drawn_size)
def board(game: str, view: View) -> Markup:
    cards = [Markup("".join(_card(game, card) for card in group.cards)) for group in view.groups]
    return part("table", "board", view, cards, game_info(game))


@remembered(8, drawn_size)
def _card(game: str, card: Card) -> Markup:
    return part("cards", "card", card, game_info(game))
