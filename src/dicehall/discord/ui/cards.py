"""A view as sections of an embed: cards, the track, the engagement map, grids and notes."""

from collections import Counter
from collections.abc import Iterator

from dicehall.discord.ui.markup import block, bold, chunks, clip, escape, joined
from dicehall.discord.ui.messages import MAX_SECTION, Section, sections_of
from dicehall.engine.display.views import Card, Engagement, Grid, Group, Item, Meter, Token, Track, View

_SIDES = ("🔵", "🔴")
_CELLS = 10
_WIDEST_BLOCK = 56
_SHORT_FACT = 12
_SHORT_NAME = 32
_BRIEF_METERS = 4


def side_mark(side: int | None) -> str:
    return "" if side is None else _SIDES[side % len(_SIDES)]


def bar(part: float, cells: int = _CELLS) -> str:
    """Anything above nothing fills a cell, and anything short of all leaves one empty."""
    filled = min(max(round(part * cells), part > 0), cells - (part < 1))
    return "▰" * filled + "▱" * (cells - filled)


def in_full(view: View) -> list[Section]:
    cards = [s for group in view.groups for card in group.cards for s in card_sections(card, group.side)]
    return [*_maps(view), *cards, *_papers(view)]


def in_brief(view: View) -> list[Section]:
    """A line for each unit, for when the cards will not fit."""
    return [
        *(section for group in view.groups for section in _roll_call(group)),
        *_maps(view),
        *_papers(view),
    ]


def card_sections(card: Card, side: int | None = None) -> list[Section]:
    title = f"~~{escape(card.title)}~~" if card.out else escape(card.title)
    short = [fact for fact in card.facts if len(fact.text) <= _SHORT_FACT]
    lines = [
        escape(card.subtitle),
        _tags(card),
        *map(_meter, card.meters),
        " · ".join(f"{escape(fact.label)}: {bold(fact.text)}" for fact in short),
        *(f"{escape(fact.label)}: {escape(fact.text)}" for fact in card.facts if fact not in short),
        *map(_item, card.items),
        *(f"🎖️ {escape(medal.name)}" for medal in card.medals),
    ]
    told = [line for line in lines if line] or ["—"]
    return sections_of(joined(side_mark(side), title, by=" "), told, inline=True)


def grid_sections(grid: Grid) -> list[Section]:
    """Aligned columns if they fit a phone, and otherwise a line for each row."""
    rows = (grid.columns, *grid.rows)
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(grid.columns))]
    if sum(widths) + 2 * len(widths) <= _WIDEST_BLOCK:
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        texts = chunks(lines, MAX_SECTION * 3 // 4)
        return [Section("" if n else escape(grid.title), block([text])) for n, text in enumerate(texts)]
    return sections_of(escape(grid.title), [_row(grid, row) for row in grid.rows])


def _row(grid: Grid, row: tuple[str, ...]) -> str:
    cells = zip(grid.columns[1:], row[1:], strict=False)
    told = (escape(f"{column}: {cell}" if column else cell) for column, cell in cells if cell)
    return joined(bold(f"{grid.columns[0]} {row[0]}" if row[0].isdigit() else row[0]), *told, by=" · ")


def _figures(meter: Meter) -> str:
    dice = f" d{meter.sides}" if meter.sides not in (0, 6) else ""
    return f"{meter.value}/{meter.full}{dice}"


def _meter(meter: Meter) -> str:
    cells = min(max(meter.full, 1), _CELLS)
    part = min(max(meter.value / meter.full, 0), 1) if meter.full > 0 else 0
    return f"{bar(part, cells)} {escape(meter.label)} **{_figures(meter)}**"


def _tags(card: Card) -> str:
    return " ".join(f"*{escape(tag.text.strip())}*;" for tag in card.tags).removesuffix(";")


def _item(item: Item) -> str:
    label = escape(item.label) if item.ready else f"~~{escape(item.label)}~~"
    return f"• {label}" + (f" ({escape(item.note)})" if item.note else "")


def _stores(card: Card) -> str:
    """The one-shot items that are left, like ones together."""
    left = Counter(clip(item.label, _SHORT_FACT) for item in card.stores if item.ready)
    named = ", ".join(escape(label if count == 1 else f"{count} × {label}") for label, count in left.items())
    return f"🚀 {named or 'none left'}" if card.stores else ""


def _roll_call(group: Group) -> list[Section]:
    def line(card: Card) -> str:
        name = clip(card.title, _SHORT_NAME)
        if card.out:
            return joined(f"~~{escape(name)}~~", _tags(card), by=" ")
        meters = ", ".join(
            f"{escape(meter.label)} {_figures(meter)}" for meter in card.meters[:_BRIEF_METERS]
        )
        return joined(bold(name), meters, _stores(card), _tags(card), by=" · ")

    return sections_of(joined(side_mark(group.side), escape(group.title), by=" "), map(line, group.cards))


def _maps(view: View) -> Iterator[Section]:
    if view.track:
        yield from sections_of(escape(view.track.title), _places(view.track))
    if view.engagement:
        yield from sections_of(escape(view.engagement.title), _links(view.engagement))


def _papers(view: View) -> Iterator[Section]:
    for note in view.notes:
        yield from sections_of(escape(note.title), escape(note.text).splitlines())
    for grid in view.grids:
        yield from grid_sections(grid)


def _token(token: Token) -> str:
    label = escape(clip(token.label, _SHORT_NAME))
    shown = f"~~{label}~~" if token.out else f"🚩 **{label}**" if token.fixed else label
    return f"{side_mark(token.side)} {shown}"


def _places(track: Track) -> Iterator[str]:
    """A line for each place, from the first that is taken to the last."""
    taken = [token.place for token in track.tokens]
    for place in range(min(taken), max(taken) + 1) if taken else ():
        here = " ".join(_token(token) for token in track.tokens if token.place == place)
        yield f"`{place - min(taken):>2}` {here or '·'}"


def _links(engagement: Engagement) -> Iterator[str]:
    tokens = {token.id: _token(token) for token in engagement.tokens}
    for link, mutual in engagement.pairings():
        if link.source in tokens and link.target in tokens:
            label = f" ({escape(link.label)})" if link.label else ""
            yield f"{tokens[link.source]} {'⇄' if mutual else '→'} {tokens[link.target]}{label}"
