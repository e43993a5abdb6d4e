"""The people at this terminal: whose go it is, and what may be on the screen."""

from collections.abc import Iterable
from copy import copy

from dicehall.cli.table.forms import TerminalForms
from dicehall.cli.table.teaching import Teacher
from dicehall.cli.terminal.drawing import Detail, draw_notes, draw_pieces, draw_view
from dicehall.cli.terminal.narrating import Narrator
from dicehall.cli.terminal.screen import Screen
from dicehall.engine.display.events import Event
from dicehall.engine.display.views import View
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.play.seats import EVERYONE, PLAYERS, REFEREE, RIVAL, SPECTATOR, may_see
from dicehall.errors import DicehallError
from dicehall.hall.chair import Chair, Place, Snapshot
from dicehall.hall.people.access import people, side_played
from dicehall.hall.people.seating import owner_may_take
from dicehall.hall.posts.logged import LoggedPost, PostFinder
from dicehall.hall.records.log_windows import latest_rolled
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind

RECAP = 30
"""How many events to repeat on coming back to a game."""


class HotSeat:
    """One match at one terminal. With `only`, the other seats are played from somewhere else.

    `exposed` is the seat whose secrets are on the screen, where somebody else here may not know them.
    """

    def __init__(
        self,
        hall: Hall,
        forms: TerminalForms,
        match_id: str,
        only: str = "",
        brief: bool = False,
        recap: bool = False,
    ) -> None:
        self.hall = hall
        self.forms = forms
        self.screen = forms.screen
        self.match_id = match_id
        table = self.table()
        forms.game = table.summary.game
        playing = only not in ("", REFEREE, RIVAL, SPECTATOR)
        self.only = PLAYERS if playing and table.summary.kind is not Kind.GAME else only
        if not owner_may_take(table.summary, REFEREE):
            self.only = SPECTATOR
            self.screen.line("This game has no referee, and its seats are its players' own. You can watch.")
        self.seat = ""
        self.chosen: Prompt | None = None
        self.exposed = ""
        self.narrator = Narrator(self.screen, table.scene, brief)
        taught = forms.keyboard.live and table.summary.kind is Kind.GAME and bool(self.people())
        self.teacher = Teacher(hall, self.chair(SPECTATOR), taught)
        self._told = self._told_openly = max(table.timeline_end - RECAP, 0) if recap else 0
        self._told_privately: dict[str, int] = {}
        self._secrets_from = max(self._told - RECAP, 0)
        self._kept_from: set[str] = set()
        self._viewer = SPECTATOR
        self._drawn: View | None = None
        self._introduced = False

    def chair(self, seat: str = "") -> Chair:
        return self.hall.chair(self.match_id, seat or self.seat or SPECTATOR)

    def referee(self) -> Chair:
        """Whoever has the whole table at this terminal may referee it, in the seat or not."""
        return self.chair(REFEREE if self.only in ("", REFEREE) else "")

    def table(self) -> Snapshot:
        return self.chair(SPECTATOR).snapshot()

    def people(self) -> list[Place]:
        if self.only in (PLAYERS, RIVAL):
            return people(side_played(self.table(), self.only))
        return [place for place in people(self.table().places) if self.only in ("", place.id)]

    def name_of(self, seat: str) -> str:
        return next(place.name for place in self.table().places if place.id == seat)

    def rivals(self, seat: str) -> list[str]:
        """The people here from whom a seat keeps its secrets: not its own side, nor the referee."""
        here = self.people()
        side = next((place.side for place in here if place.id == seat), None)
        others = [place for place in here if place.id not in (seat, REFEREE)]
        return [place.id for place in others if side is None or place.side != side]

    def next_prompt(self) -> Prompt | None:
        """One that somebody asked for, else one that is awaited, the last seat's first. In a scene, any."""
        seats = sorted((place.id for place in self.people()), key=lambda seat: seat != self.seat)
        prompts = [prompt for seat in seats for prompt in self.chair(seat).snapshot().prompts]
        wanted = [prompt for prompt in prompts if self.chosen and prompt.id == self.chosen.id]
        wanted += [prompt for prompt in prompts if prompt.awaited] + [p for p in prompts if p.given is None]
        self.seat = wanted[0].seat if wanted else self.seat if self.seat in seats else next(iter(seats), "")
        return wanted[0] if wanted else None

    def viewer_for(self, prompt: Prompt | None) -> str:
        """Whose eyes to use. Among opponents at one screen, a seat's only while it answers in secret."""
        if prompt and (prompt.sealed or prompt.secret or prompt.seat == REFEREE or self.table().scene):
            return prompt.seat
        if not self.seat or self.rivals(self.seat) or (not prompt and self.has_private_post(self.seat)):
            return SPECTATOR
        return self.seat

    def has_private_post(self, viewer: str) -> bool:
        """Whether the viewer's news holds a post that somebody here, even an ally, may not read all of."""
        return bool(self._outsiders(viewer, (event for event in self.news(viewer) if event.post)))

    def _outsiders(self, viewer: str, events: Iterable[Event]) -> set[str]:
        """The people here who may not know all that this viewer reads in these events."""
        everybody, rivals = [place.id for place in self.people()], self.rivals(viewer)
        find, found = self.chair(viewer).post_finder(), set[str]()
        for event in events:
            logged = find(event)
            for to in (event.to, *(logged.audiences if logged else ())):
                found.update(seat for seat in (everybody if logged else rivals) if not may_see(seat, to))
        return found - {viewer}

    def _expose(self, viewer: str, outsiders: set[str]) -> None:
        if outsiders:
            self.exposed = self.exposed or viewer
            self._kept_from |= outsiders

    def say(self, chair: Chair, text: str, to: str | None = None) -> None:
        """What was typed is on the screen, even if it is refused, and may be private."""
        try:
            post = chair.posts.write(text, to=to)
        except DicehallError:
            self._expose(chair.seat, {place.id for place in self.people()} - {chair.seat})
            raise
        self._expose(chair.seat, self._outsiders(chair.seat, [Event(to=EVERYONE, post=post.id)]))

    def tell_all(self, latest: bool = False) -> None:
        """The whole log with every die, as the last viewer knows it, or only its `latest` turn with dice."""
        chair = self.viewer()
        events = latest_rolled(chair) if latest else chair.log()
        self._expose(chair.seat, self._outsiders(chair.seat, events))
        Narrator(self.screen, self.table().scene, working=True).tell(events, chair.post_finder())

    def is_secret(self, viewer: str, prompt: Prompt | None) -> bool:
        """Whether catching this viewer up and asking this would show what somebody here may not know."""
        if viewer == SPECTATOR:
            return False
        if self.rivals(viewer):
            if prompt and (prompt.sealed or prompt.secret):
                return True
            if viewer == REFEREE and self.chair(REFEREE).snapshot().view != self.table().view:
                return True
        return bool(self._outsiders(viewer, self.news(viewer)))

    def hide_from(self, viewer: str) -> None:
        """Take another seat's secrets off the screen, and out of what the arrow keys can bring back."""
        if self.exposed and viewer in (SPECTATOR, *self.rivals(self.exposed), *self._kept_from):
            self._kept_from = set()
            self.screen.clear()
            self.forms.keyboard.forget()
            self.exposed, self._viewer, self._drawn, self._told = "", SPECTATOR, None, self._told_openly

    def news(self, viewer: str, before: int | None = None) -> list[Event]:
        """The events that this viewer has not yet been told, or of whose post only the public part."""
        privately, find = self._told_privately.get(viewer, self._secrets_from), self._untold(viewer)

        def is_news(event: Event) -> bool:
            if event.to == EVERYONE and event.number > self._told:
                return True
            return event.number > privately and (event.to != EVERYONE or find(event) is not None)

        return list(filter(is_news, self.chair(viewer).timeline(min(self._told, privately), before)))

    def _untold(self, viewer: str) -> PostFinder:
        """Finds what the screen has not yet shown of a post, if anything."""
        whole, told = self.chair(viewer).post_finder(), self._told

        def find(event: Event) -> LoggedPost | None:
            logged = whole(event)
            if logged is None or event.to != EVERYONE or event.number > told:
                return logged
            return rest if (rest := logged.private_parts()).post.parts else None

        return find

    def catch_up(self, viewer: str, draw: bool = True, below: int = 0) -> None:
        """Print the news, and the table if it has changed, leaving `below` rows for a question."""
        snapshot = self.chair(viewer).snapshot()
        news = self.news(viewer, snapshot.timeline_end + 1)
        find = self._untold(viewer)
        self._expose(viewer, self._outsiders(viewer, news))
        self.narrator.lessons = self.teacher.lessons(news)
        if draw and snapshot.view != self._drawn:
            self._draw(news, find, snapshot.view, below)
            self._drawn, self._introduced = snapshot.view, True
        else:
            self.narrator.tell(news, find)
        self._told = self._told_privately[viewer] = snapshot.timeline_end
        self._told_openly = self._told_openly if self.exposed else self._told
        self._viewer = viewer

    def _draw(self, news: list[Event], find: PostFinder, view: View, below: int) -> None:
        """The news stays in sight: the table under it shrinks to fit, or else goes above it.

        News longer than the screen is past saving, and the table then sums it up.
        """
        screen = self.screen

        def tell_unseen(scratch: Screen) -> None:
            narrator = copy(self.narrator)
            narrator.screen = scratch
            narrator.tell(news, find)

        told = screen.rows and screen.rows_of(tell_unseen)
        room = screen.rows - below - told - 1
        details = (Detail.USUAL, Detail.BRIEF, Detail.LINES) if self._introduced else (Detail.USUAL,)
        fitting = (d for d in details if not screen.rows or screen.rows_of(draw_view, view, d) <= room)
        detail = next(fitting, details[-1] if told > screen.rows else None)
        if detail:
            self.narrator.tell(news, find)
            screen.line()
            draw_view(screen, view, detail)
        else:
            screen.line()
            draw_pieces(screen, view, details[-1])
            self.narrator.tell(news, find)
            draw_notes(screen, view)

    def viewer(self) -> Chair:
        return self.chair(self._viewer)
