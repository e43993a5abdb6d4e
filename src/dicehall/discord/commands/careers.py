"""A career's story in brief, the roll of careers, and beginning another."""

from dataclasses import replace

from dicehall.discord.channel.tables import WEB, ChannelTable
from dicehall.discord.commands import quotas, results, starting
from dicehall.discord.ui.interaction import Context, colour_of
from dicehall.discord.ui.markup import bold, clip, escape, joined
from dicehall.discord.ui.messages import (
    BotMessage,
    Button,
    ButtonStyle,
    File,
    address,
    pages_of,
    sections_of,
    turn_to,
)
from dicehall.engine.play.seats import PLAYERS
from dicehall.errors import NotAllowed
from dicehall.hall.campaigns import careers
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.catalogue import game_info
from dicehall.hall.sharing import career_links
from dicehall.hall.sharing.links import may_share
from dicehall.text import counted, listed

_PAGE, _LONGEST, _LINE = 3500, 1200, 950


def _table(context: Context, match_id: str) -> ChannelTable:
    return context.table(match_id or context.meant(campaign=True))


def story(context: Context, match_id: str = "", page: str = "0") -> BotMessage:
    table = _table(context, match_id)
    career = careers.must_be_career(context.chair(table))
    told, match = career.story, table.match
    parts = {
        "Medals": [
            (card.title, listed([m.name for m in card.medals])) for card in told.honoured if card.medals
        ],
        "Kill board": [(name, ", ".join(kill.what for kill in kills)) for name, kills in told.kill_board],
        "In memory": [(one.when, one.text) for one in told.obituaries],
        "Logbook": [(entry.when, entry.text) for entry in told.logbook],
    }
    sections = [
        section
        for title, lines in parts.items()
        for section in sections_of(
            title, (clip(f"{bold(head)}: {escape(text)}", _LINE) for head, text in lines)
        )
    ]
    shown, paging = turn_to(pages_of(sections, _PAGE), page, address("career", match))
    return BotMessage(
        title=escape(told.name),
        text=clip(escape(career.description), _LONGEST),
        sections=shown,
        footer=clip(" · ".join(f"{fact.label}: {fact.text}" for fact in told.figures), 400),
        colour=colour_of(context.hall.summary(match)),
        rows=tuple(filter(None, (paging, _buttons(career)))),
    )


def _buttons(career: CareerRecord) -> tuple[Button, ...]:
    again = [Button("Begin another", address("another", career.id), ButtonStyle.MAIN)]
    fight = [Button("The last fight", address("last-fight", career.id))]
    share = Button("Share", address("share-career", career.id))
    return (*again * bool(career.story.ending), share, *fight * bool(career.fights))


def last_fight(context: Context, match_id: str) -> BotMessage:
    """One that was settled at once has had no table of its own."""
    table = _table(context, match_id)
    if not (fights := careers.must_be_career(context.chair(table)).fights):
        raise NotAllowed("This career has had no fight yet.")
    with context.hall.database.writing():
        if not context.tables.find(fights[-1].id):
            context.tables.put(ChannelTable(fights[-1].id, table.host))
    return results.show(context, fights[-1].id)


def share(context: Context, match_id: str = "") -> BotMessage:
    from dicehall.hall.sharing.career_picture import career_picture  # Pillow is slow to import

    hall, chair = context.hall, context.chair(_table(context, match_id))
    career = careers.must_be_career(hall.chair(chair.match_id))
    line = ""
    if context.web_url and may_share(chair):
        line = f"Read it all: <{career_links.career_link(context.web_url, career_links.share(hall, chair))}>"
    picture = File(career.file_name, career_picture(career))
    return BotMessage(joined(clip(escape(career.description), _LONGEST), line), file=picture, public=True)


def take_back(context: Context) -> BotMessage:
    career_links.take_back(context.hall, context.chair(_table(context, "")))
    return BotMessage("This career's link now shows nothing. Pictures that were posted stay where they are.")


def roll(context: Context, page: str = "0") -> BotMessage:
    lines = [
        f"{bold(career.story.name)}, {counted(len(career.fights), 'fight')}. {escape(career.end)}"
        for _, career in careers.roll_of(context.hall, context.saved())
    ]
    shown, paging = turn_to(pages_of(sections_of("Careers", lines), _PAGE), page, address("careers"))
    text = "" if lines else "There is none yet. Begin one with /career."
    return BotMessage(
        title="The roll of careers", text=text, sections=shown, rows=(paging,) if paging else ()
    )


def begin(context: Context, game: str, name: str = "") -> BotMessage:
    context.must_be_able_to_post()
    quotas.check_games(context)
    name = name or careers.fresh_name(context.hall, game_info(game))
    new = context.hall.start_campaign(game, name, career=True)
    table = ChannelTable(new.id, context.user, context.channel, (context.holder(PLAYERS),))
    return starting.open_table(context, table)


def another(context: Context, match_id: str) -> BotMessage:
    """Everybody on Discord keeps their seat."""
    last = context.table(match_id)
    if not last.seats_of(context.user):
        raise NotAllowed("Only somebody who played that career may do that. Begin your own with /career.")
    context.must_be_able_to_post()
    quotas.check_games(context)
    new = careers.start_another(context.hall, context.chair(last))
    holders = tuple(replace(holder, read=0) for holder in last.holders if holder.user != WEB)
    return starting.open_table(context, ChannelTable(new.id, context.user, context.channel, holders))
