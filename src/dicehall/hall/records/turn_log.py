"""The log in sections, as every front end shows it: a turn at a time, with idle turns folded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from dicehall.engine.display.events import Event, Tone
from dicehall.engine.display.summaries import summary_of
from dicehall.engine.display.told import Told, with_rolls
from dicehall.hall.posts.logged import LoggedPost, PostFinder, no_posts, privacy
from dicehall.hall.posts.reading import DELETED
from dicehall.hall.posts.text.prose import BBCODE, MARKDOWN, Dialect, written
from dicehall.text import one_line

_SPOKEN = (Tone.CHAT, Tone.STORY, Tone.REFEREE, Tone.GRAVE)


@dataclass(frozen=True)
class LogSection:
    """The events of one turn. Where nothing changed, of a run of turns: `folded` is then the line to show."""

    first_turn: int
    last_turn: int
    events: tuple[Event, ...]
    undone: bool = False
    folded: str = ""

    @property
    def title(self) -> str:
        """`Turn 3` or `Turns 3–7`, and nothing before the first. A scene has no use for it."""
        if self.first_turn == self.last_turn:
            return f"Turn {self.first_turn}" if self.first_turn else ""
        return f"Turns {self.first_turn}–{self.last_turn}"

    @property
    def told(self) -> list[Told]:
        return with_rolls(self.events)

    @property
    def summary(self) -> str:
        """What came of the turn, in one line. The start has none."""
        return self.folded or (summary_of(self.events) if self.first_turn else "")

    @property
    def headline(self) -> str:
        """The summary, to stand above the lines, unless it would only repeat the first of them."""
        first = next((event.text for event in self.events if event.text), "")
        return (
            ""
            if self.folded or one_line(first).startswith((summary := self.summary).rstrip("…"))
            else summary
        )


def log_sections(events: Iterable[Event]) -> list[LogSection]:
    found: list[LogSection] = []
    for (turn, undone), group in groupby(events, lambda event: (event.turn, event.undone)):
        told = tuple(group)
        idle = [event.text for event in told if event.tone is Tone.IDLE]
        folded = idle[-1] if idle and not any(event.tone in _SPOKEN for event in told) else ""
        if folded and found and found[-1].folded and found[-1].undone == undone:
            found[-1] = replace(found[-1], last_turn=turn, events=found[-1].events + told, folded=folded)
        else:
            found.append(LogSection(turn, turn, told, undone, folded))
    return found


class Markup(StrEnum):
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


def transcript(
    events: Iterable[Event], markup: Markup, scene: bool = False, find_post: PostFinder = no_posts
) -> str:
    """The log for a forum post. Undone turns are left out, and only a post's own formatting is markup.

    A line's dice and working stand under it. Forums do not agree on a way to fold them.
    """
    markdown = markup is Markup.MARKDOWN
    dialect = MARKDOWN if markdown else BBCODE
    heading, item, roll = ("**{}**{}\n", "- {}", "- *{}*") if markdown else ("[b]{}[/b]{}", "{}", "[i]{}[/i]")
    under = f"  {roll}" if markdown else f"↳ {roll}"

    def text(words: object) -> str:
        return dialect.escape(one_line(str(words)))

    def lines_of(told: Told) -> Iterator[str]:
        if told.line and (logged := find_post(told.line)):
            yield f"\n{forum_post(logged, dialect, logged.marks(scene))}\n"
        elif told.line:
            yield item.format(text(told.line))
        yield from ((under if told.line else roll).format(text(one)) for one in (*told.checks, *told.working))

    blocks = []
    for section in log_sections(event for event in events if not event.undone):
        lines = []
        if section.title and not scene:
            lines.append(
                heading.format(section.title, f": {text(gist)}" if (gist := section.headline) else "")
            )
        if section.folded:
            lines.append(item.format(text(section.folded)))
        else:
            lines += (line for told in section.told for line in lines_of(told))
        blocks.append(_closed_up(lines))
    return "\n\n".join(blocks) + "\n"


def _closed_up(lines: list[str]) -> str:
    """One empty line is enough between two that each ask for one."""
    pairs = zip(("", *lines), lines, strict=False)
    return "\n".join(line.lstrip("\n") if last.endswith("\n") else line for last, line in pairs).strip("\n")


def forum_post(logged: LoggedPost, dialect: Dialect, marks: list[str]) -> str:
    """Its words stand in a quotation, where they cannot pass for a line of the log."""

    def stressed(tag: str, text: str) -> str:
        return dialect.escape(one_line(text)).join(dialect.stress[tag])

    def blocks() -> Iterator[str]:
        aside = f" ({dialect.escape(one_line(', '.join(marks)))})" if marks else ""
        yield stressed("strong", logged.post.voice.name) + aside
        if logged.post.deleted:
            yield stressed("em", DELETED)
        for part in logged.post.parts:
            if part.private:
                yield stressed("em", f"{privacy(part)}:")
            lines = written(part, dialect)
            if dialect is BBCODE:
                yield "[quote]" + "\n".join(lines) + "[/quote]"
            else:
                yield "\n".join(f"> {line}" if line else ">" for line in lines)

    return ("\n" if dialect is BBCODE else "\n\n").join(blocks())
