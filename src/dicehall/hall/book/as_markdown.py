"""The book as one Markdown file. Its pictures are at its end, where they do not hinder reading."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.events import Event, Tone
from dicehall.engine.display.told import Told
from dicehall.engine.play.seats import EVERYONE
from dicehall.hall.book.contents import Book, Chapter, Heading, card_lines, imprint, minute
from dicehall.hall.posts.logged import LoggedPost
from dicehall.hall.posts.text.prose import MARKDOWN, Dialect, escape_markdown
from dicehall.hall.records.turn_log import forum_post
from dicehall.text import one_line


def markdown_book(book: Book) -> Iterator[str]:
    sheets, held = book.sheets(), dict[str, bool]()

    def picture(picture_id: str, alt: str) -> str:
        if picture_id not in held:
            held[picture_id] = book.picture(picture_id) is not None
        return f"![{alt}][picture-{picture_id}]" if held[picture_id] else f"({alt or 'a picture'})"

    yield f"# {_text(book.summary.title)}\n\n" + "  \n".join(map(_text, imprint(book)))
    yield "\n\n## Contents\n\n"
    yield from (f"- {_title(chapter)}\n" for chapter in (*book.chapters, *[Chapter("Sheets")] * bool(sheets)))
    dialect = replace(MARKDOWN, picture=picture)
    for chapter, entries in book.contents():
        yield f"\n## {_title(chapter)}\n" + (f"\n*{_text(chapter.note)}*\n" if chapter.note else "")
        in_list = False
        for entry in entries:
            if isinstance(entry, Told):
                yield "\n" * (not in_list) + "".join(_told(entry))
            elif isinstance(entry, Heading):
                yield f"\n### {entry.text}\n" + (f"\n**{_text(entry.summary)}**\n" if entry.summary else "")
            else:
                yield _post(entry, chapter, dialect)
            in_list = isinstance(entry, Told)
    yield "\n## Sheets\n" * bool(sheets)
    for card in sheets:
        yield f"\n### {_text(card.title)}\n\n" + (f"*{_text(card.subtitle)}*\n\n" if card.subtitle else "")
        yield from (f"- **{_text(label)}** {_text(text)}".rstrip() + "\n" for label, text in card_lines(card))
    for picture_id in held:
        if data := book.picture(picture_id):
            yield f"\n[picture-{picture_id}]: data:image/webp;base64,{b64encode(data).decode()}\n"


def _text(text: str) -> str:
    return escape_markdown(one_line(text))


def _title(chapter: Chapter) -> str:
    return _text(f"{chapter.label}: {chapter.title}" if chapter.label else chapter.title)


def _told(told: Told) -> Iterator[str]:
    under = "  " if told.line else ""
    if line := told.line:
        yield _item(line, line, "**" if line.tone is Tone.GRAVE else "")
    yield from (under + _item(check.event, check, "*") for check in told.checks)
    yield from (f"{under}- *{_text(sum_)}*\n" for sum_ in told.working if sum_.strip())


def _item(event: Event, words: object, stress: str) -> str:
    return f"- {stress}{_text(str(words))}{stress}{'' if event.to == EVERYONE else ' (private)'}\n"


def _post(logged: LoggedPost, chapter: Chapter, dialect: Dialect) -> str:
    post = logged.post
    marks = [*logged.marks(chapter.scene), *([minute(post.time)] if post.time else [])]
    secret = [roll for part in post.parts if part.private for roll in part.rolls]
    rolls = "".join(f"- *{_text(roll.result)}*{' (private)' * (roll in secret)}\n" for roll in post.rolls)
    return f"\n{forum_post(logged, dialect, marks)}\n" + (rolls and f"\n{rolls}")
