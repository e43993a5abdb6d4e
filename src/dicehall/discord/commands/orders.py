"""A player's private message: the prompts of their seats, and the lines that only they may read."""

from dataclasses import replace

from dicehall.discord.channel import board, narration, seating
from dicehall.discord.channel.posts import post_lines
from dicehall.discord.channel.tables import ChannelTable
from dicehall.discord.commands import lessons, results
from dicehall.discord.commands.sheets import sheet_message
from dicehall.discord.ui import cards, inputs
from dicehall.discord.ui.interaction import Context, colour_of
from dicehall.discord.ui.markup import bold, chunks, clip, escape, joined
from dicehall.discord.ui.menus import menu
from dicehall.discord.ui.messages import (
    MAX_BUTTONS,
    MAX_ENTRIES,
    BotMessage,
    Button,
    ButtonStyle,
    Refused,
    Section,
    Select,
    SelectEntry,
    address,
    batches,
    pages_of,
    token,
)
from dicehall.discord.ui.option_sources import OptionSource
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.play.seats import EVERYONE, REFEREE, PlayerKind
from dicehall.errors import Stale
from dicehall.hall.chair import Snapshot
from dicehall.hall.summary import Kind

KIND = "p"

_LOOK_BACK = 400
_PRIVATE_LINES = 1500
_CARDS = 1500
_MOST_OFFERS = 10


def play(context: Context, match_id: str = "") -> BotMessage:
    """What this user should do next, in this match or in the campaign or game that it leads to."""
    table = _leading_on(context, context.table(match_id))
    sights = _sights(context, table)
    if not sights:
        return _offer(context, table, "You have no seat in this game.")
    private = _private_lines(context, table, sights)
    prompts = [prompt for seen in sights for prompt in seen.prompts]
    due = [prompt for prompt in prompts if prompt.awaited] or [p for p in prompts if p.given is None]
    message = (
        menu(_option_source(context, table, sights, due[0])) if due else _waiting(context, table, sights)
    )
    return lessons.taught(context, sights[0], message.headed(private))


def option_source(context: Context, match_id: str, prompt_id: str) -> OptionSource:
    table = context.table(match_id)
    sights = _sights(context, table)
    for seen in sights:
        for prompt in seen.prompts:
            if prompt.id == prompt_id:
                return _option_source(context, table, sights, prompt)
    raise _stale(table, "That question was already answered, or the game has moved on.")


def all_defaults(context: Context, match_id: str, prompt_id: str) -> BotMessage:
    table = context.table(match_id)
    for seen in _sights(context, table):
        if any(prompt.id == prompt_id and prompt.awaited for prompt in seen.prompts):
            context.hall.chair(match_id, seen.seat).take_defaults(prompt_id)
            return play(context, match_id)
    raise _stale(table, "Those orders were already given, or the game has moved on.")


def _offer(context: Context, table: ChannelTable, why: str) -> BotMessage:
    """The seats that this user could play, each a tap away."""
    seats, match = seating.UserSeating(context, table), table.match
    free = [] if seats.seen.summary.outcome else seats.free_seats()[:_MOST_OFFERS]
    offers = [
        Button(
            f"Play {place.name}",
            address("sit", match, token(place.id)),
            ButtonStyle.PLAIN if n else ButtonStyle.MAIN,
        )
        for n, place in enumerate(free)
    ]
    return BotMessage(
        joined(why, "" if free else "None is free for you, but you can watch.", by=" "),
        text=joined(*(board.seat_line(table, place) for place in seats.seen.places)),
        colour=colour_of(seats.seen.summary),
        rows=(*batches(offers, MAX_BUTTONS), (board.table_button(match), board.seats_button(match))),
    )


def _referee_button(context: Context, table: ChannelTable) -> tuple[Button, ...]:
    return (board.referee_button(table.match),) if context.user in table.users_in(REFEREE) else ()


def _stale(table: ChannelTable, why: str) -> Refused:
    return Refused(
        BotMessage(f"{escape(why)} Nothing was changed.", rows=((board.play_button(table.match),),))
    )


def _leading_on(context: Context, table: ChannelTable) -> ChannelTable:
    """A campaign's game that is over, or was called off, leads to wherever the campaign now is."""
    summary = context.hall.summary(table.match)
    campaign = context.tables.find(summary.campaign) if summary.campaign else None
    return context.tables.in_play(campaign or table)


def _sights(context: Context, table: ChannelTable) -> list[Snapshot]:
    """The match from each seat that this user holds."""
    held = table.seats_of(context.user)
    places = context.hall.chair(table.match).snapshot().places
    return [context.hall.chair(table.match, place.id).snapshot() for place in places if place.id in held]


def _campaign_sights(context: Context, game: Snapshot) -> list[Snapshot]:
    """A campaign may have questions, such as its referee's, that stay open while its game is played."""
    campaign = context.tables.find(game.summary.campaign) if game.summary.campaign else None
    return _sights(context, campaign) if campaign else []


def _option_source(
    context: Context, table: ChannelTable, sights: list[Snapshot], prompt: Prompt
) -> OptionSource:
    seen = next(seen for seen in sights if seen.seat == prompt.seat)
    chair, match = context.hall.chair(table.match, prompt.seat), table.match

    def submit(option: str, values: Values) -> BotMessage:
        try:
            chair.answer(prompt.id, option, values)
        except Stale as error:
            raise _stale(table, str(error)) from None
        seating.mind_new_seats(context, match, seen)
        return play(context, match)

    awaited = sum(other.awaited for other in seen.prompts)
    whom = "both" if awaited == 2 else f"all {awaited}"
    defaults = Button(f"Defaults for {whom}", address("defaults", match, prompt.id))
    buttons = [defaults] if prompt.awaited and awaited > 1 else []
    if table.channel:
        buttons.append(board.table_button(match))
    if seen.scene and table.channel:
        buttons.append(Button("Refresh", address("play", match)))
    if career := chair.career():
        buttons.append(Button("Logbook", address("career", match)))
    buttons += _referee_button(context, table)
    frame = BotMessage(
        title=escape(prompt.title),
        text=joined(
            "" if awaited else board.waiting_for(table, seen),
            escape(career.story.goal) if career else "",
            escape(prompt.note),
            f"Your order: {bold(_given(prompt))}" if prompt.given else "",
        ),
        sections=_beside(seen, prompt),
        footer=joined(
            f"You play for {seen.side_name}." if seen.side_name else "",
            "Sealed: you can change it until the last order is in." if prompt.sealed else "",
            by=" ",
        ),
        colour=colour_of(seen.summary),
    )
    return OptionSource(
        _place(match, prompt),
        frame,
        prompt.options,
        submit,
        prompt.id,
        match,
        prompt.default,
        prompt.given,
        lambda: chair.advice(prompt.id),
        _picker([*sights, *_campaign_sights(context, seen)], prompt),
        tuple(buttons),
    )


def _place(match_id: str, prompt: Prompt) -> str:
    return f"{KIND}.{match_id}.{prompt.id}"


def _beside(seen: Snapshot, prompt: Prompt) -> tuple[Section, ...]:
    """The card of whoever is asked. A builder has no table message, so it shows everything."""
    if seen.summary.kind is Kind.BUILDER:
        return pages_of(cards.in_full(seen.view), 2 * _CARDS)[0]
    held = [(card, group.side) for group in seen.view.groups for card in group.cards]
    own = [pair for pair in held if pair[0].id == prompt.unit] or [
        p for p in held if p[0].seat == prompt.seat
    ]
    return pages_of(cards.card_sections(*own[0]), _CARDS)[0] if len(own) == 1 else ()


def _given(prompt: Prompt) -> str:
    """The answer in words, with each field that was asked for or changed."""
    option = prompt.option(prompt.given.option) if prompt.given else None
    if not (option and prompt.given):
        return ""
    values = prompt.given.values
    said = [
        f"{field.label}: {inputs.words(field, values[field.name])}"
        for field in option.fields
        if not field.fixed and (not field.extra or values[field.name] != field.default)
    ]
    return f"{option.label} ({'; '.join(said)})" if said else option.label


def _picker(sights: list[Snapshot], current: Prompt | None) -> Select | None:
    """The way to each other prompt. With too many, it shows those round this one, so all can be reached."""
    prompts = [(seen.summary.id, prompt) for seen in sights for prompt in seen.prompts]
    middle = next((n for n, (_, prompt) in enumerate(prompts) if prompt is current), 0)
    start = max(0, min(middle - MAX_ENTRIES // 2, len(prompts) - MAX_ENTRIES))
    entries = tuple(
        SelectEntry(
            f"{'✓ ' if prompt.given else ''}{prompt.title}",
            address("menu", _place(match_id, prompt), token(), 0),
            _given(prompt) if match_id == sights[0].summary.id else "In the campaign",
        )
        for match_id, prompt in prompts[start : start + MAX_ENTRIES]
        if prompt is not current
    )
    label = "Change an order…" if all(prompt.given for _, prompt in prompts) else "Your other questions…"
    return Select(label, entries) if entries else None


def _waiting(context: Context, table: ChannelTable, sights: list[Snapshot]) -> BotMessage:
    seen, match = sights[0], table.match
    if seen.summary.kind is Kind.BUILDER and (sheet := context.hall.built_sheet(match)):
        return sheet_message(seen.summary.game, sheet).headed(
            "The character is ready, and saved for this server."
        )
    if seen.summary.outcome:
        return results.show(context, match)
    buttons = (board.table_button(match), board.log_button(match), *_referee_button(context, table))
    given = [prompt for seen in sights for prompt in seen.prompts]
    orders = (f"{escape(clip(prompt.title, 60))} {bold(clip(_given(prompt), 90))}" for prompt in given)
    picker = _picker([*sights, *_campaign_sights(context, seen)], None)
    held = table.seats_of(context.user)
    if any(place.id in held and place.player.kind is PlayerKind.BOT for place in seen.places):
        return _offer(context, table, "A bot is playing your seat. You can take it back.")
    return BotMessage(
        title="Your orders are in" if given else "Nothing for you to do just now",
        text=joined(board.waiting_for(table, seen), joined(*orders), by="\n\n"),
        colour=colour_of(seen.summary),
        rows=(*([picker] if picker else []), (board.play_button(match, "Refresh"), *buttons)),
    )


def _private_lines(context: Context, table: ChannelTable, sights: list[Snapshot]) -> str:
    """What these seats alone have been told since this user last looked. The log keeps it all."""
    last, mine = sights[0].timeline_end, [holder for holder in table.holders if holder.user == context.user]
    after = max(min(holder.read for holder in mine), last - _LOOK_BACK)
    chairs = [context.hall.chair(table.match, seen.seat) for seen in sights]
    events = {event.number: event for chair in chairs for event in chair.timeline(after, last + 1)}
    find = chairs[0].post_finder(*(seen.seat for seen in sights))
    lines: list[str] = []
    for _, event in sorted(events.items()):
        if event.to != EVERYONE and not event.undone:
            lines += narration.lines(event, sights[0].scene, find)
        elif (logged := find(event)) and (rest := logged.private_parts()).post.parts:
            lines += post_lines(rest, sights[0].scene)
    if not lines:
        return ""

    def read(now: ChannelTable) -> ChannelTable:
        return replace(now, holders=tuple(replace(h, read=last) if h in mine else h for h in now.holders))

    context.tables.update(table.match, read)
    text, *more = chunks(lines, _PRIVATE_LINES)
    return joined("🤫 **For your eyes only**", text, "-# The rest is in your /log." if more else "")
