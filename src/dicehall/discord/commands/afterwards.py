"""After a game: its review, and its picture with a link to the replay."""

import threading

from dicehall.analysis.review.results import Method, Review, SideReview
from dicehall.discord.channel.tables import ChannelTable
from dicehall.discord.ui.cards import bar
from dicehall.discord.ui.interaction import Context, colour_of
from dicehall.discord.ui.markup import clip, escape, joined
from dicehall.discord.ui.messages import MAX_EMBED, BotMessage, File, Section, pages_of, sections_of
from dicehall.errors import NotAllowed
from dicehall.hall.records.finished import is_finished_game
from dicehall.hall.reviews.kept import kept_review, review_and_keep
from dicehall.hall.reviews.points import in_points
from dicehall.hall.sharing import links
from dicehall.hall.sharing.public_copy import public_copy
from dicehall.hall.sharing.results import result_of

_LEVELS = "▁▂▃▄▅▆▇█"
_MOST_LEVELS = 40
_LONGEST_LINE = 400
_ROOM = MAX_EMBED - 2500

_reviewing = threading.Lock()
"""One at a time, since the bot's other work shares this process."""


def _table(context: Context, match_id: str = "") -> ChannelTable:
    """In a campaign's channel, that of the game which ended last."""
    table = context.table(match_id)
    games = [game for game in context.hall.campaign_games(table.match) if is_finished_game(game)]
    return (context.tables.find(games[-1].id) if games else None) or table


def share(context: Context, match_id: str = "") -> BotMessage:
    """A player's or the referee's asking also makes the link, where there is a web table to open it."""
    from dicehall.hall.sharing.picture import result_picture  # Pillow is slow to import

    hall, chair = context.hall, context.chair(_table(context, match_id))
    with public_copy(hall, chair.match_id) as copy:
        result = result_of(copy.match)
    line = ""
    if context.web_url:
        token = (
            links.share(hall, chair) if links.may_share(chair) else links.shared_token(hall, chair.match_id)
        )
        line = f"Watch the replay: <{links.watch_link(context.web_url, token)}>" if token else ""
    picture = File(result.file_name, result_picture(result))
    return BotMessage(joined(clip(escape(result.description), 1000), line), file=picture, public=True)


def take_back(context: Context) -> BotMessage:
    links.take_back(context.hall, context.chair(_table(context)))
    return BotMessage("This game's link now shows nothing. Pictures that were posted stay where they are.")


def review(
    context: Context, match_id: str = "", fight: int | None = None, public: bool = False
) -> BotMessage:
    hall, match_id = context.hall, _table(context, match_id).match
    found = kept_review(hall, match_id, fight) or _reviewed(context, match_id, fight)
    summary, scored = hall.summary(match_id), found.method is not Method.UNSCORED
    sections = [
        *sections_of("Turning points", (_line(turn.title, turn.text) for turn in found.turning_points)),
        *(section for side in found.sides for section in _orders(side)),
        *sections_of("How the dice fell", (clip(escape(one.text), _LONGEST_LINE) for one in found.rollers)),
    ]
    which = f"Fight {found.fight} of {found.fights}. " if found.fights > 1 else ""
    return BotMessage(
        title=f"Review of {escape(summary.title)}",
        text=joined(clip(escape(found.summary), _LONGEST_LINE), _sum(found) if scored else "", by="\n\n"),
        sections=pages_of(sections, _ROOM)[0],
        footer=clip(which + " ".join(found.notes), 600),
        colour=colour_of(summary),
        public=public,
    )


def _reviewed(context: Context, match_id: str, fight: int | None) -> Review:
    if not _reviewing.acquire(blocking=False):
        raise NotAllowed("I am working out a review already. Try again in a moment.")
    try:
        return review_and_keep(match_id, fight, context.hall)
    finally:
        _reviewing.release()


def _line(title: str, text: str) -> str:
    return f"**{escape(title)}** {clip(escape(text), _LONGEST_LINE)}"


def _margin(error: float) -> str:
    return f" ±{100 * error:.0f}" if round(100 * error) else ""


def _sum(found: Review) -> str:
    first, second = (escape(side.name) for side in found.sides)
    start, luck, *orders, end = in_points(found)
    chances = [found.start, *(turn.chance for turn in found.turns)]
    shown = chances[:-1][:: len(chances) // _MOST_LEVELS + 1] + chances[-1:]
    course = "".join(_LEVELS[min(7, max(0, int(8 * chance)))] for chance in shown)
    return joined(
        f"**The chance of winning, for {first}**",
        f"{bar(found.start)} **{start}%**{_margin(found.error)} at the start",
        f"`{luck:+4}` luck",
        *(
            f"`{points:+4}`{_margin(side.error)} the orders of {name}"
            for points, name, side in zip(orders, (first, second), found.sides, strict=True)
        ),
        f"{bar(found.end)} **{end}%** at the end",
        f"`{course}` turn by turn",
    )


def _orders(side: SideReview) -> list[Section]:
    mistakes = (
        _line(
            f"{one.title}, −{100 * one.cost:.0f}{_margin(one.error)}", f"{one.given}. Better: {one.better}."
        )
        for one in side.mistakes
    )
    return sections_of(escape(side.name), (clip(escape(side.verdict), _LONGEST_LINE), *mistakes))
