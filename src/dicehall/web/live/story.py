"""Follow the posts on one open page: its thread, what changes in it, and what is unread."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode
from zlib import crc32

from markupsafe import Markup

from dicehall.hall.chair import Chair, Snapshot
from dicehall.hall.posts.reading import Post
from dicehall.hall.posts.service import MAX_UNREAD
from dicehall.hall.posts.stored import STORY, Thread
from dicehall.hall.summary import Kind, Summary, rules_of
from dicehall.web.live.feeds import Entry, Feed, GameLines, SceneFeed, Stretch, ThreadFeed
from dicehall.web.render.posts import drawn_lines, drawn_post
from dicehall.web.render.templating import part
from dicehall.web.request.seat import table_url


@dataclass(frozen=True)
class Bookmark:
    """What a page shows. With `through`, the story's posts alone, from every scene.

    It has read as far as its feed's `mark`, and the changes to posts as far as `cursor`. A page with no
    cursor has nothing yet, and starts at `post`, or else at the end. `threads` is a digest of its tabs.
    """

    thread: str = STORY
    through: bool = False
    post: str = ""
    mark: str = ""
    cursor: str | None = None
    threads: str = ""


@dataclass(frozen=True)
class UnreadPosts:
    label: str
    first: str


@dataclass(frozen=True)
class StoryUpdate:
    """`entries` follow those on the page or, if `afresh`, replace them. `posts` have changed, by id."""

    at: Bookmark
    entries: Markup | None = None
    afresh: bool = False
    posts: dict[str, Markup] = field(default_factory=dict)
    struck: tuple[int, ...] = ()
    unread: dict[str, UnreadPosts] | None = None


def story_first(summary: Summary) -> bool:
    """A game that is played in scenes is read as a story, and so is its campaign's own table."""
    return summary.kind is not Kind.BUILDER and rules_of(Kind.GAME, summary.game).scene


def unread_posts(chair: Chair) -> dict[str, UnreadPosts]:
    """By thread, for those that have any."""
    return {
        one.thread: UnreadPosts(str(one.count) if one.count < MAX_UNREAD else f"{MAX_UNREAD - 1}+", one.first)
        for one in chair.posts.unread()
        if one.count
    }


class OpenStory:
    """`title_of` names a match. `threads` are the reader's, as of the last update.

    A page that is `behind` the story's end is sent no more of it until it asks.
    """

    def __init__(self, at: Bookmark, title_of: Callable[[str], str] = str) -> None:
        self.at = at
        self.threads: list[Thread] = []
        self._title_of = title_of
        self.behind = False

    def feed(self, chair: Chair, table: Snapshot) -> Feed | None:
        """A battle's story has none: it is the log, turn by turn."""
        if self.at.thread != STORY or self.at.through:
            return ThreadFeed(chair, self.at.thread, by_scene=self.at.through)
        return SceneFeed(chair, table.last_event) if story_first(table.summary) else None

    def update(self, chair: Chair, table: Snapshot, moved: bool) -> StoryUpdate | None:
        """`moved` says that the match has changed. Posts can also change at another table of its campaign."""
        changes, threads, known = chair.posts.changes(self.at.cursor), chair.posts.threads(), self.threads
        posted = changes.cursor != self.at.cursor or threads != known
        if not (moved or posted):
            return None
        was_there = not known or any(thread.id == self.at.thread for thread in known)
        afresh = self.at.cursor is None or not changes.complete or not was_there
        if posted:
            digest = f"{crc32(repr(threads).encode()):x}"
            self.threads, self.at = threads, replace(self.at, cursor=changes.cursor, threads=digest)
        unread = unread_posts(chair) if posted else None
        if all(thread.id != self.at.thread for thread in threads):
            self.at = replace(self.at, mark="")
            return StoryUpdate(self.at, part("posts", "withdrawn"), True, unread=unread)
        stretch = self._opening(chair, table) if afresh else self._onward(chair, table)
        drawn = stretch.post_ids if stretch else set()
        url, game = table_url(table.summary.id, table.seat), table.summary.game
        posts = {
            post.id: drawn_post(post, url, game)
            for post in changes.posts
            if post.thread == self.at.thread and post.id not in drawn
        }
        if stretch is None:
            return StoryUpdate(self.at, None, afresh, posts, unread=unread)
        self.at, self.behind = replace(self.at, mark=stretch.last), stretch.later
        entries = self.drawn(table, stretch, afresh) if afresh or stretch.entries or stretch.later else None
        return StoryUpdate(self.at, entries, afresh, posts, stretch.struck, unread)

    def drawn(self, table: Snapshot, stretch: Stretch, from_its_start: bool) -> Markup:
        """`from_its_start` is for a stretch with nothing above it on the page."""
        url, game = table_url(table.summary.id, table.seat), table.summary.game

        def entry(one: Entry) -> Markup:
            if isinstance(one, Post):
                return drawn_post(one, url, game)
            if isinstance(one, GameLines):
                return part("posts", "game_lines", one.events, drawn_lines(game, one.events), url)
            return part("posts", "scene_start", self._title_of(one.match))

        back = {"thread": self.at.thread, "through": int(self.at.through), "before": stretch.earlier}
        earlier = f"{url}/story?{urlencode(back)}" if stretch.earlier else ""
        in_campaign = bool(table.summary.campaign) and self.at.thread == STORY and not self.at.through
        scenes = f"{url}/scenes" if from_its_start and in_campaign else ""
        return part("posts", "stretch", list(map(entry, stretch.entries)), earlier, scenes, stretch.later)

    def _onward(self, chair: Chair, table: Snapshot) -> Stretch | None:
        feed = self.feed(chair, table)
        return feed.after(self.at.mark) if feed and not self.behind else None

    def _opening(self, chair: Chair, table: Snapshot) -> Stretch | None:
        feed, wanted = self.feed(chair, table), self.at.post
        if not wanted:
            return feed.before() if feed else None
        post = chair.posts.get(wanted)
        if post.thread == STORY and post.match == table.summary.id and not self.at.through:
            found = SceneFeed(chair, table.last_event)
            if wanted in (stretch := found.around(post) if feed else found.before()).post_ids:
                return stretch if feed else None
        self.at = replace(self.at, through=post.thread == STORY)
        return (self.feed(chair, table) or ThreadFeed(chair, STORY)).around(post)
