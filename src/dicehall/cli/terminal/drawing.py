"""Draw a view in the terminal: cards, the range track, who is on whom, and grids."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Group as Stack
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from dicehall.cli.terminal.screen import Screen
from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import Card, Engagement, Fact, Group, Meter, RecordSheet, Track, View

if TYPE_CHECKING:
    from dicehall.hall.catalogue import Ruling

TONES = {
    Tone.PLAIN: "",
    Tone.QUIET: "dim",
    Tone.GOOD: "green",
    Tone.HIT: "yellow",
    Tone.GRAVE: "bold red",
    Tone.WARNING: "bold yellow",
    Tone.STORY: "italic",
    Tone.REFEREE: "magenta",
    Tone.CHAT: "cyan",
    Tone.IDLE: "dim",
}

_SIDES = {0: "cyan", 1: "red", None: "blue"}
_BAR = 12
_MOST_PIPS = 12
_CROWD = 8
_LATEST_ROWS = 12
_READY, _SPENT = "^", "_"


class Detail(Enum):
    WHOLE = auto()
    USUAL = auto()  # a crowd's cards are brief, and a long grid loses its older rows
    BRIEF = auto()  # each card's title, tags and first meter, and any other that is not full
    LINES = auto()  # a line for each card, and no grids


def draw_view(screen: Screen, view: View, detail: Detail = Detail.USUAL) -> None:
    draw_pieces(screen, view, detail)
    draw_notes(screen, view)


def draw_pieces(screen: Screen, view: View, detail: Detail) -> None:
    groups = [group for group in view.groups if group.cards]
    crowded = sum(len(group.cards) for group in groups) > _CROWD
    if detail is Detail.LINES and crowded and [group.side for group in groups] == [0, 1]:
        screen.show(_columns([_roll_call(screen, group) for group in groups]))
    elif detail is Detail.LINES:
        _draw_lines(screen, groups)
    else:
        _draw_cards(screen, groups, brief=detail is Detail.BRIEF or (crowded and detail is Detail.USUAL))
    if detail is not Detail.WHOLE and (crowded or detail is not Detail.USUAL):
        _draw_key(screen, groups)
    if view.track:
        _draw_track(screen, view.track)
    if view.engagement:
        _draw_links(screen, view.engagement)
    for grid in () if detail is Detail.LINES else view.grids:
        rows = grid.rows if detail is Detail.WHOLE else grid.rows[:_LATEST_ROWS]
        if rows:
            screen.table(grid.columns, rows, grid.title)
        if len(rows) < len(grid.rows):
            screen.line(f"…and {len(grid.rows) - len(rows)} more: type look.", "dim")


def _draw_cards(screen: Screen, groups: list[Group], brief: bool) -> None:
    facing = [group for group in groups if group.side is not None]
    if len(facing) == 2:
        screen.show(_columns([_panel(screen, group, group.cards, brief) for group in facing]))
    for group in groups:
        if len(facing) != 2 or group.side is None:
            halves = [cards for cards in (group.cards[::2], group.cards[1::2]) if cards]
            screen.show(_columns([_panel(screen, group, cards, brief) for cards in halves]))


def _draw_lines(screen: Screen, groups: list[Group]) -> None:
    text, width = screen.text, screen.console.width
    cards = [(group.side, card) for group in groups for card in group.cards]
    longest = min(max((len(card.title) for _, card in cards), default=0), width // 3)
    for side, card in cards:
        title = text(card.title, f"bold {_SIDES.get(side, 'blue')}")
        title.truncate(longest, overflow="crop", pad=True)
        parts = [
            title,
            *([text("(out)", "red")] if card.out else [_meter(screen, m, 0) for m in card.meters[:1]]),
        ]
        parts += [_stores(screen, card)] if card.stores else []
        parts += [text(f"[{tag.text}]", TONES[tag.tone]) for tag in card.tags]
        line = Text("  ", style="dim" if card.out else "").join(parts)
        for meter in () if card.out else sorted(card.meters[1:], key=lambda m: m.value == m.full):
            more = text(f"  {meter.label} {_figure(meter)}")
            if line.cell_len + more.cell_len > width:
                break
            line += more
        screen.show(line)


def _roll_call(screen: Screen, group: Group) -> Text:
    """A side in half the screen: a line for each card."""
    text, half = screen.text, screen.console.width // 2 - 1
    longest = min(max(len(card.title) for card in group.cards), half // 2)
    lines = [text(group.title, f"bold underline {_SIDES[group.side]}")]
    for card in group.cards:
        title = text(card.title.ljust(longest), f"bold {_SIDES[group.side]}")
        figures = [] if card.out else [text(f"{_figure(m):>7}", _health(m)) for m in card.meters[:1]]
        parts = [title, *figures, *([_stores(screen, card)] if card.stores else [])]
        parts += [
            text(f"{m.label} {_figure(m)}") for m in card.meters[1:] if m.value < m.full and not card.out
        ]
        tags = [text(f"[{tag.text}]", TONES[tag.tone]) for tag in card.tags]
        parts += tags or [text("(out)")] * card.out
        lines.append(Text(" ", style="dim" if card.out else "").join(parts))
    return Text("\n").join(lines)


def _stores(screen: Screen, card: Card) -> Text:
    return screen.text("".join(_READY if item.ready else _SPENT for item in card.stores), "yellow")


def _draw_key(screen: Screen, groups: list[Group]) -> None:
    if any(card.stores for group in groups for card in group.cards):
        screen.line(f"One-shot weapons: {_READY} ready, {_SPENT} spent. Type look for whole cards.", "dim")


def draw_notes(screen: Screen, view: View) -> None:
    for note in view.notes:
        screen.show(
            Text.assemble(
                screen.text(f"{note.title}: " if note.title else "", "bold"), screen.text(note.text)
            )
        )
    if view.status:
        screen.line(view.status, "dim")


def draw_sheet(screen: Screen, sheet: RecordSheet) -> None:
    screen.show(
        Panel(_card(screen, sheet.card, brief=False), border_style="dim", width=min(screen.console.width, 80))
    )


def draw_sheet_and_warnings(screen: Screen, sheet: RecordSheet) -> None:
    draw_sheet(screen, sheet)
    for warning in sheet.warnings:
        screen.line(warning, "yellow", indent=2)


def draw_rulings(screen: Screen, rulings: Iterable["Ruling"]) -> None:
    for ruling in rulings:
        screen.line(f"\n{ruling.title} ({ruling.basis})", "bold")
        screen.line(ruling.text, indent=2)


def _columns(panels: Sequence[Panel | Text]) -> Table:
    grid = Table.grid(expand=True)
    for _ in panels:
        grid.add_column(ratio=1)
    grid.add_row(*panels)
    return grid


def _panel(screen: Screen, group: Group, cards: tuple[Card, ...], brief: bool) -> Panel:
    parts: list[Text] = []
    for card in cards:
        parts += [Text()] if parts and not brief else []
        parts.append(_card(screen, card, brief))
    title = screen.text(group.title, "bold") if cards[0] is group.cards[0] else None
    return Panel(Stack(*parts), title=title, title_align="left", border_style=_SIDES.get(group.side, "blue"))


def _card(screen: Screen, card: Card, brief: bool) -> Text:
    text = screen.text
    lines = [Text.assemble(text(card.title, "bold"), text(" (out)" if card.out else "", "red"))]
    if brief and card.stores:
        lines[0] += Text.assemble(" ", _stores(screen, card))
    if card.subtitle and not brief:
        lines.append(text(card.subtitle, "dim"))
    if card.tags:
        lines.append(Text(" ").join(text(f"[{tag.text}]", TONES[tag.tone]) for tag in card.tags))
    meters = [m for n, m in enumerate(card.meters) if not (brief and n and (card.out or m.value == m.full))]
    width = min(max((len(meter.label) for meter in meters), default=0), 18)
    lines += [_meter(screen, meter, width) for meter in meters]
    if not brief:
        lines += _facts(screen, card.facts)
        for item in card.items:
            mark = text(f"{'·' if item.ready else '✗'} {item.label}", "" if item.ready else "dim strike")
            lines.append(Text.assemble(mark, text(f" {item.note}", "dim")))
        lines += [text(f"* {medal.name}", "yellow") for medal in card.medals]
    return Text("\n", style="dim" if card.out else "").join(lines)


def _facts(screen: Screen, facts: tuple[Fact, ...]) -> list[Text]:
    """Short ones share a line, as far as a card half the screen wide allows."""
    lines: list[Text] = []
    for fact in facts:
        words = Text.assemble(screen.text(f"{fact.label}: ", "dim"), screen.text(fact.text))
        if lines and lines[-1].cell_len + 2 + words.cell_len <= screen.console.width // 2 - 4:
            words = Text.assemble(lines.pop(), "  ", words)
        lines.append(words)
    return lines


def _meter(screen: Screen, meter: Meter, width: int) -> Text:
    value, full = max(meter.value, 0), max(meter.full, meter.value, 1)
    if full <= _MOST_PIPS:
        picture = "●" * value + "○" * (full - value)
    else:
        filled = -(-_BAR * value // full)
        picture = "█" * filled + "░" * (_BAR - filled)
    return Text.assemble(
        screen.text(f"{meter.label:<{width}} "), screen.text(picture, _health(meter)), f" {_figure(meter)}"
    )


def _health(meter: Meter) -> str:
    value, full = meter.value, max(meter.full, 1)
    return "green" if meter.rising or 2 * value > full else "yellow" if 4 * value > full else "red"


def _figure(meter: Meter) -> str:
    return f"{meter.value}d{meter.sides}" if meter.sides else f"{meter.value}/{meter.full}"


def _draw_track(screen: Screen, track: Track) -> None:
    places = range(track.low, track.high + 1)
    step = 3 if len(places) <= 16 else 2 if len(places) <= 26 else 1
    screen.line(f"{track.title} (one step is a {track.unit})", "bold")
    rows = Table.grid(padding=(0, 2))
    rows.add_column(no_wrap=True)
    tokens = sorted(
        (token for token in track.tokens if not token.out), key=lambda token: (token.side, token.place)
    )
    for (side, place), group in groupby(tokens, lambda token: (token.side, token.place)):
        together = sorted(group, key=lambda token: not token.fixed)
        mark = "#" if together[0].fixed else "><"[side % 2]
        marks = [screen.text(mark, "bold") if p == place else screen.text("·", "dim") for p in places]
        line = screen.text("─" * (step - 1), "dim").join(marks)
        rows.add_row(line, screen.text(", ".join(token.label for token in together), _SIDES[side % 2]))
    screen.show(rows, indent=2)


def _draw_links(screen: Screen, engagement: Engagement) -> None:
    labels = {token.id: token.label for token in engagement.tokens}
    for link, mutual in engagement.pairings():
        source, target = labels.get(link.source, link.source), labels.get(link.target, link.target)
        how = f" ({link.label})" if link.label else ""
        screen.line(f"{source} {'←→' if mutual else '→'} {target}{how}", "dim", 2)
