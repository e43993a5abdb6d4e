"""The log as Discord shows it: a compact report for each turn, or every line and die."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dicehall.discord.channel.posts import post_lines
from dicehall.discord.ui.markup import bold, chunks, clip, escape, joined, size
from dicehall.discord.ui.messages import MAX_TEXT
from dicehall.engine.display.events import Event, News, Rolled, Tone
from dicehall.engine.display.told import Told
from dicehall.hall.posts.logged import PostFinder, is_inline_roll, no_posts
from dicehall.hall.records.turn_log import LogSection, log_sections
from dicehall.text import counted

_MARKS = {
    Tone.GOOD: "✨",
    Tone.HIT: "💥",
    Tone.GRAVE: "❗",
    Tone.WARNING: "⚠️",
    Tone.REFEREE: "⚖️",
    Tone.CHAT: "💬",
}
_NEWS_MARKS = {News.GOOD: _MARKS[Tone.GOOD], News.BAD: _MARKS[Tone.HIT]}
# When a turn is too long for one message, lines are left out in this order.
_EXPENDABLE = ((Tone.QUIET, Tone.IDLE), (Tone.PLAIN,), (Tone.GOOD, Tone.WARNING), (Tone.HIT,))
_ROOM = MAX_TEXT - 200
_UNDER = "↳ "
_POSTS_DICE = 800
_FACES = 1400
_MOST_APART = 4
_MOST_REPORTS = 6
_MOST_POSTS = 20


@dataclass(frozen=True)
class TurnReport:
    """One message's worth of narration: the events numbered `first` to `last`.

    One that tells of a `post` has its message to itself, and is `cut` if the post goes on beyond it.
    """

    text: str
    first: int
    last: int
    post: str = ""
    cut: bool = False


def line(event: Event) -> str:
    if event.roll:
        text = roll_line(event.roll)
    elif event.tone is Tone.STORY:
        text = "\n".join(f"> {part}" for part in escape(event.text).splitlines())
    else:
        words = bold(event.text) if event.tone is Tone.GRAVE else escape(event.text)
        speaker = f"{bold(event.speaker)}:" if event.speaker else ""
        text = joined(_mark(event), speaker, words, by=" ")
    return f"~~{text}~~" if event.undone else text


def _mark(event: Event) -> str:
    return _NEWS_MARKS.get(event.news) or _MARKS.get(event.tone, "")


def roll_line(roll: Rolled) -> str:
    faces = f" `{clip(' '.join(map(str, roll.faces)), _FACES)}`" if roll.faces else ""
    telltale = f", {escape(roll.telltale_name)} {roll.pool.telltale}" if roll.telltale else ""
    typed = " (real dice)" if roll.typed else ""
    return f"🎲 {escape(roll.heading)}{faces} = **{roll.result}**{telltale}{typed}"


def lines(event: Event, scene: bool, find_post: PostFinder) -> Iterator[str]:
    logged = find_post(event)
    return post_lines(logged, scene) if logged else iter([line(event)])


def every_line(events: Sequence[Event], scene: bool, find_post: PostFinder) -> Iterator[str]:
    for section in log_sections(events):
        if section.title and not scene:
            yield f"__{section.title}{', undone' if section.undone else ''}__"
            if headline := section.headline:
                yield bold(headline)
        for told in section.told:
            if told.line:
                yield from lines(told.line, scene, find_post)
            yield from _working(told)


def _working(told: Told) -> Iterator[str]:
    under = _UNDER if told.line else ""
    yield from (f"{under}{line(check.event)}{check.against}" for check in told.checks)
    yield from (f"{under}{escape(sum_)}" for sum_ in told.working)


def reports(events: Sequence[Event], scene: bool, find_post: PostFinder = no_posts) -> list[TurnReport]:
    """A report for each post, turn and run of notices. Turns share messages in a scene, or in a long run."""
    found: list[TurnReport] = []
    for run in _runs((event for event in events if not event.undone), scene):
        if run[0].post:
            found.append(post_report(run, scene, find_post))
        else:
            found += [_report(section, titled=not scene and run[0].step > 0) for section in log_sections(run)]
    if scene or len(found) > _MOST_APART:
        found = _packed(found)
    posts = sum(bool(report.post) for report in found)
    if len(found) > (most := _MOST_REPORTS + min(posts, _MOST_POSTS)):
        left_out, kept = found[1 : 2 - most], found[2 - most :]
        missed = sum(bool(report.post) for report in left_out)
        what = f"Time passes, with {counted(missed, 'post')}" if missed else "Many turns pass"
        gap = TurnReport(f"*{what}. Tap Dice to read them.*", left_out[0].first, left_out[-1].last)
        found = [found[0], gap, *kept]
    return found


def _runs(events: Iterable[Event], scene: bool) -> list[list[Event]]:
    """Each post with its dice, and between them the stretches of play and of notices.

    In a scene each paragraph of a story starts another, so that long prose is shared out and never cut.
    """
    runs: list[list[Event]] = []
    for event in events:
        first = runs[-1][0] if runs else None
        if (
            first
            and not event.post
            and not (scene and event.tone is runs[-1][-1].tone is Tone.STORY)
            and (is_inline_roll(event) if first.post else (first.step == 0) == (event.step == 0))
        ):
            runs[-1].append(event)
        else:
            runs.append([event])
    return runs


def post_report(events: Sequence[Event], scene: bool, find_post: PostFinder) -> TurnReport:
    """As much of a post as one message holds, and under it the dice that were written into it."""
    first, *dice = events
    rolled = _fitted(dice, {}, _POSTS_DICE) if dice else ""
    shown, *rest = chunks(lines(first, scene, find_post), _ROOM - size(rolled))
    more = "-# This post goes on. Tap Read it all." if rest else ""
    return TurnReport(joined(shown, more, rolled), first.number, events[-1].number, first.post, bool(rest))


def _packed(apart: list[TurnReport]) -> list[TurnReport]:
    packed = apart[:1]
    for report in apart[1:]:
        text = f"{packed[-1].text}\n\n{report.text}"
        if size(text) <= MAX_TEXT and not (report.post or packed[-1].post):
            packed[-1] = TurnReport(text, packed[-1].first, report.last)
        else:
            packed.append(report)
    return packed


def _report(section: LogSection, titled: bool) -> TurnReport:
    """Each line, and any rolls that have none yet. The rest are behind the button Dice."""
    title = (
        joined(f"__**{section.title}**__", bold(section.headline), by=" ") if titled and section.title else ""
    )
    told = section.told
    events = [event for one in told for event in ((one.line,) if one.line else one.rolls)]
    totals = {one.line.number: _totals(one) for one in told if one.line}
    text = escape(section.folded) or _fitted(events, totals, _ROOM - size(title))
    return TurnReport(joined(title, text), section.events[0].number, section.events[-1].number)


def _totals(told: Told) -> str:
    real = any(check.roll.typed for check in told.checks)
    return joined((totals := told.totals) and f"🎲 {escape(totals)}", "(real dice)" * real, by=" ")


def _fitted(events: list[Event], totals: Mapping[int, str], room: int) -> str:
    told = {event.number: joined(line(event), totals.get(event.number, ""), by=" ") for event in events}
    over = sum(size(text) + 1 for text in told.values()) - room
    for event in (event for tones in _EXPENDABLE for event in reversed(events) if event.tone in tones):
        if over <= 0 or len(told) == 1:
            break
        over -= size(told.pop(event.number)) + 1
    text, left_out = clip("\n".join(told.values()), room), len(events) - len(told)
    more = f"{counted(left_out, 'more line')}" if left_out else "the rest" if over > 0 else ""
    return joined(text, more and f"-# Tap Dice for {more}.")
