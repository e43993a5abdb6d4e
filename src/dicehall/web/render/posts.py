"""Posts as HTML, each as its reader has it."""

from collections.abc import Callable, Iterable
from zlib import crc32

from markupsafe import Markup

from dicehall.caches import remembered
from dicehall.engine.display.events import Event
from dicehall.engine.display.told import FEW_ROLLS, Told, with_rolls
from dicehall.hall.catalogue import game_info
from dicehall.hall.posts.reading import Passage, Post
from dicehall.hall.records.turn_log import log_sections
from dicehall.web.live.feeds import carried
from dicehall.web.render.templating import drawn_size, part

_HUES = 8


def post_url(match_id: str, post_id: str) -> str:
    """It names no seat, so it serves whoever may read the post."""
    return f"/p/{match_id}/{post_id}"


def drawn_parts(parts: Iterable[Passage], url: str, whisper: bool = False) -> Markup:
    """`url` is the reader's table. `Passage.html` is the one source of markup that is not our own."""
    cleaned = [(one, Markup(one.html(lambda picture: f"{url}/pictures/{picture}"))) for one in parts]
    return part("posts", "parts", cleaned, whisper)


@remembered(32, size=lambda html: 6 * len(html))
def drawn_post(post: Post, url: str, game: str) -> Markup:
    earlier = [(version.time, drawn_parts(version.parts, url, post.whisper)) for version in post.earlier]
    words, hue = drawn_parts(post.parts, url, post.whisper), crc32(post.voice.name.encode()) % _HUES
    link = post_url(post.match, post.id)
    events = carried(post)
    lines = drawn_lines(game, events)
    return part("posts", "post", post, words, events, lines, earlier, hue, link, url, game_info(game))


def drawn_lines(
    game: str, events: Iterable[Event], post: Callable[[Event], Markup | None] = lambda event: None
) -> Markup:
    """The items of a list, each line with its rolls folded under it. `post` draws an event that is one."""

    def drawn(told: Told) -> Markup:
        return (told.line and told.line.post and post(told.line)) or _drawn_told(game, told)

    return Markup("".join(map(drawn, with_rolls(events))))


def drawn_summary(events: Iterable[Event]) -> Markup:
    """The item of a list that heads one turn's lines."""
    return part("log", "gist", " ".join(section.headline for section in log_sections(events)).strip())


@remembered(16, drawn_size)
def _drawn_told(game: str, told: Told) -> Markup:
    few = 0 if told.is_bookkeeping else FEW_ROLLS
    return part("log", "told", told.line, told.checks, told.working, few, game)
