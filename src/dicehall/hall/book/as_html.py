"""The book as one HTML file, which holds its own style and pictures and can load or run nothing."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from dicehall.engine.display.events import Event
from dicehall.engine.display.told import Told
from dicehall.engine.display.views import Card
from dicehall.engine.play.seats import EVERYONE
from dicehall.hall.book.contents import Book, Chapter, Heading, card_lines, imprint, minute
from dicehall.hall.posts.logged import LoggedPost, privacy
from dicehall.hall.posts.reading import DELETED
from dicehall.hall.posts.text.markup import Pictures

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def html_book(book: Book) -> Iterator[str]:
    sheets, pictures = book.sheets(), _each_once(book)
    last = [Chapter("Sheets")] if sheets else []
    yield from _front(book, [*book.chapters, *last])
    for number, (chapter, entries) in enumerate(book.contents(), 1):
        yield _opening(number, chapter)
        for entry in entries:
            if isinstance(entry, Heading):
                yield f"<h3>{escape(entry.text)}</h3>\n"
                yield f'<p class="line gist">{escape(entry.summary)}</p>\n' if entry.summary else ""
            else:
                yield _told(entry) if isinstance(entry, Told) else _post(entry, chapter, pictures)
        yield "</section>\n"
    for chapter in last:
        yield _opening(len(book.chapters) + 1, chapter)
        yield from ('<div class="sheets">\n', *map(_sheet, sheets), "</div></section>\n")
    yield "</main></body></html>\n"


def _each_once(book: Book) -> Pictures:
    """A picture that comes again is only named, so that no book is much larger than what is stored."""
    shown: set[str] = set()

    def address(picture_id: str) -> str | None:
        data = None if picture_id in shown else book.picture(picture_id)
        if data is None:
            return None
        shown.add(picture_id)
        return f"data:image/webp;base64,{b64encode(data).decode()}"

    return address


def _front(book: Book, chapters: list[Chapter]) -> Iterator[str]:
    title, style = escape(book.summary.title), files(__package__).joinpath("book.css").read_text("utf-8")
    yield f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>:root {{ --accent: {book.game.look.accent}; }}
{style}</style></head>
<body><header class="title-page"><h1>{title}</h1>
"""
    yield from (f"<p>{escape(line)}</p>\n" for line in imprint(book))
    yield "</header>\n<nav><h2>Contents</h2><ol>\n"
    for number, chapter in enumerate(chapters, 1):
        named = f"<span>{chapter.label}</span> {escape(chapter.title)}"
        yield f'<li><a href="#chapter-{number}">{named}</a></li>\n'
    yield "</ol></nav>\n<main>\n"


def _opening(number: int, chapter: Chapter) -> str:
    label = f"<span>{chapter.label}</span> " if chapter.label else ""
    note = f'<p class="note">{escape(chapter.note)}</p>\n' if chapter.note else ""
    return f'<section id="chapter-{number}"><h2>{label}{escape(chapter.title)}</h2>\n{note}'


def _told(told: Told) -> str:
    """The line, which unfolds to its dice and working."""
    below = "".join(f'<p class="line dice">{_marked(check.event, check)}</p>\n' for check in told.checks)
    below += "".join(f'<p class="line dice">{escape(sum_)}</p>\n' for sum_ in told.working)
    if told.line is None:
        return below
    kind, words = f'class="line {told.line.tone}"', _marked(told.line, told.line)
    if not below:
        return f"<p {kind}>{words}</p>\n"
    totals = f' <span class="mark">{escape(told.totals)}</span>' if told.totals else ""
    return f"<details><summary {kind}>{words}{totals}</summary>\n{below}</details>\n"


def _marked(event: Event, words: object) -> str:
    return escape(str(words)) + ("" if event.to == EVERYONE else ' <span class="mark">private</span>')


def _post(logged: LoggedPost, chapter: Chapter, pictures: Pictures) -> str:
    post = logged.post
    marks = "".join(f' <span class="mark">{escape(mark)}</span>' for mark in logged.marks(chapter.scene))
    time = f' <span class="time">{minute(post.time)}</span>' if post.time else ""
    parts = [
        f'<div class="private"><p class="mark">{escape(privacy(part))}</p>\n{part.html(pictures)}</div>'
        if part.private
        else part.html(pictures)
        for part in post.parts
    ]
    if post.deleted:
        rolls = (f'<p><span class="roll">{escape(roll.result)}</span></p>' for roll in post.rolls)
        parts = [f'<p class="note">{DELETED}</p>', *rolls]
    head = f"<header><b>{escape(post.voice.name)}</b>{marks}{time}</header>"
    return f'<article class="{post.voice.kind}">{head}\n{"".join(parts)}</article>\n'


def _sheet(card: Card) -> str:
    rows = "".join(f"<dt>{escape(label)}</dt><dd>{escape(text)}</dd>" for label, text in card_lines(card))
    head = f'<h3>{escape(card.title)}</h3><p class="note">{escape(card.subtitle)}</p>'
    return f'<div class="sheet">{head}<dl>{rows}</dl></div>\n'
