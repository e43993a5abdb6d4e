"""The table message, the call that says whose turn it is, and a seat's own look at the table."""

from dataclasses import replace

from dicehall.discord.channel.tables import WEB, ChannelTable
from dicehall.discord.ui import cards
from dicehall.discord.ui.interaction import Context, colour_of
from dicehall.discord.ui.markup import bold, clip, escape, joined, mention, size
from dicehall.discord.ui.messages import (
    MAX_EMBED,
    BotMessage,
    Button,
    ButtonStyle,
    address,
    pages_of,
    turn_to,
)
from dicehall.engine.play.seats import REFEREE, PlayerKind
from dicehall.hall.catalogue import game_info
from dicehall.hall.chair import Place, Snapshot
from dicehall.hall.records.finished import is_finished_game
from dicehall.hall.summary import Summary

_HEADING = 2400
_MARGIN = 700
_GRID_ROWS = 6
_PAGE = 3000


def play_button(match_id: str, label: str = "Play") -> Button:
    return Button(label, address("play", match_id), ButtonStyle.MAIN)


def table_button(match_id: str) -> Button:
    return Button("Table", address("look", match_id, 0))


def log_button(match_id: str) -> Button:
    return Button("Log", address("log", match_id, 0, 0, -1))


def seats_button(match_id: str) -> Button:
    return Button("Seats", address("seats", match_id))


def referee_button(match_id: str) -> Button:
    return Button("Referee", address("referee", match_id))


def verify_button(match_id: str) -> Button:
    return Button("Check the dice", address("verify", match_id))


def ending_buttons(summary: Summary) -> tuple[Button, ...]:
    """None until a game is over."""
    if not is_finished_game(summary):
        return ()
    again = Button("Rematch", address("rematch", summary.id), ButtonStyle.MAIN)
    others = (Button(verb.capitalize(), address(verb, summary.id)) for verb in ("result", "review", "share"))
    return (*(() if summary.campaign else (again,)), *others)


def board(table: ChannelTable, seen: Snapshot) -> BotMessage:
    """The table as a spectator sees it, in as much detail as one message holds."""
    summary, match = seen.summary, table.match
    seats = (seat_line(table, place) for place in seen.places if place.player.kind is not PlayerKind.NOBODY)
    text = clip(joined(status(seen), *seats), _HEADING)
    room = MAX_EMBED - size(text) - _MARGIN
    view = replace(seen.view, grids=tuple(replace(g, rows=g.rows[:_GRID_ROWS]) for g in seen.view.grids))
    pages = pages_of(cards.in_full(view), room)
    if len(pages) > 1 or view != seen.view:
        text += "\n-# Tap Table to see everything in full."
    if len(pages) > 1:
        pages = pages_of(cards.in_brief(view), room)
    seed = "Predictable dice" if seen.predictable else f"Seed SHA-256 {seen.seeds[-1].commitment[:16]}…"
    first = verify_button(match) if summary.outcome else play_button(match)
    buttons = (first, table_button(match), log_button(match), seats_button(match), referee_button(match))
    return BotMessage(
        title=escape(summary.title),
        text=text,
        sections=pages[0],
        footer=f"{game_info(summary.game).title} · {summary.id} · {seed}",
        colour=colour_of(summary),
        rows=tuple(filter(None, (buttons, ending_buttons(summary)))),
    )


def status(seen: Snapshot) -> str:
    summary = seen.summary
    if seen.ending:
        return f"🏁 {bold(seen.ending.text)}"
    turn = f"Turn {summary.turns + 1}"
    turn = "" if seen.scene or turn in seen.view.status else f"**{turn}**"
    due = f"⏰ Answers are due <t:{int(summary.due)}:R>." if summary.due else ""
    return joined(joined(turn, escape(seen.view.status), by=" · "), due)


def seat_line(table: ChannelTable, place: Place) -> str:
    dice = " (real dice)" if place.player.real_dice else ""
    state = " ⏳" if place.awaited else ""
    return f"{cards.side_mark(place.side) or '▫️'} {bold(place.name)}: {occupant(table, place)}{dice}{state}"


def called(table: ChannelTable, user: int, ping: bool = False) -> str:
    """By name, since a mention shows as a bare id to anybody whose app has not loaded that member."""
    name = escape(next((holder.name for holder in table.holders if holder.user == user and holder.name), ""))
    return joined(name, mention(user) if ping or not name else "", by=" ")


def occupant(table: ChannelTable, place: Place, ping: bool = False) -> str:
    if place.player.kind is PlayerKind.BOT:
        return "a bot" + (f" ({escape(place.player.bot)})" if place.player.bot else "")
    if place.player.kind is PlayerKind.NOBODY:
        return "nobody"
    if users := table.users_in(place.id):
        who = ", ".join(called(table, user, ping) for user in users)
        return who + ("" if table.claimed(place.id) else " (others may join)")
    if place.id in table.seats_of(WEB):
        return f"{escape(place.player.name) or 'somebody'} on the web"
    return "*open*"


def waiting_for(table: ChannelTable, seen: Snapshot, ping: bool = False) -> str:
    """Who is still to answer and, of the other people, who is ready. It never says what anybody chose."""
    people = [place for place in seen.places if place.player.kind is PlayerKind.PERSON]
    late = [f"{bold(place.name)} ({occupant(table, place, ping)})" for place in people if place.awaited]
    ready = [bold(place.name) for place in people if not place.awaited and place.id != REFEREE]
    if not late:
        return ""
    return f"⏳ Waiting for {', '.join(late)}." + (
        f" ✅ Ready: {', '.join(ready)}." if ready and not seen.scene else ""
    )


def call(table: ChannelTable, seen: Snapshot) -> BotMessage:
    due = f"Due <t:{int(seen.summary.due)}:R>." if seen.summary.due else ""
    buttons = (play_button(table.match), table_button(table.match), seats_button(table.match))
    return BotMessage(joined(waiting_for(table, seen, ping=True), due, by=" "), rows=(buttons,))


def look(context: Context, match_id: str, page: str = "0") -> BotMessage:
    """Every card in full, with whatever only this user's seat may know."""
    table = context.table(match_id)
    seen = context.chair(table).snapshot()
    sections, paging = turn_to(pages_of(cards.in_full(seen.view), _PAGE), page, address("look", table.match))
    return BotMessage(
        title=escape(seen.summary.title),
        text=clip(joined(status(seen), waiting_for(table, seen)), _HEADING),
        sections=sections,
        colour=colour_of(seen.summary),
        rows=((play_button(table.match), log_button(table.match), *paging),),
    )


def bring_down(context: Context) -> BotMessage:
    """Move the table message to the foot of the channel."""
    context.must_be_able_to_post()
    table = context.table()
    context.tables.update(table.match, lambda now: now.brought_to(context.channel))
    context.changed.append(table.match)
    return BotMessage("The table is now at the foot of the channel.", rows=((play_button(table.match),),))
