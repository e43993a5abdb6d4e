"""Opening a table: a new game, campaign or character."""

from dataclasses import dataclass, replace
from enum import Enum

from dicehall.discord.channel.tables import ChannelTable, Holder
from dicehall.discord.commands import orders, quotas
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.messages import BotMessage
from dicehall.engine.play.seats import BOT, PLAYERS, REFEREE, Player, PlayerKind, Seat
from dicehall.engine.play.setup import Setup
from dicehall.errors import NotAllowed, Stale
from dicehall.hall.catalogue import game_info
from dicehall.hall.people.opponents import against
from dicehall.hall.rematches import plan_rematch, shared_rematch, start_rematch
from dicehall.hall.summary import Kind, Summary


class WhoPlays(Enum):
    BOTS = "Me against bots"
    PEOPLE = "Me against whoever joins"
    UNREFEREED = "Me against whoever joins, with no referee"
    REFEREED = "I referee, and others join"
    WATCHED = "Bots only"


@dataclass(frozen=True)
class StartPlan:
    """A game about to start or, if it has a `campaign`'s name, a campaign. `rival` is a second user.

    Any bots that the people are up against play at `level`.
    """

    setup: Setup
    company: str = WhoPlays.BOTS.name
    rival: int = 0
    rival_name: str = ""
    real_dice: bool = False
    campaign: str = ""
    level: str = ""


def start(context: Context, plan: StartPlan) -> BotMessage:
    context.must_be_able_to_post()
    quotas.check_games(context)
    if plan.campaign:
        summary, holders = _start_campaign(context, plan)
    else:
        seats = context.hall.seats(plan.setup)
        players, holders = _seat(context, plan, seats)
        if plan.level:
            players = against(game_info(plan.setup.game), seats, players, plan.level)
        unrefereed = WhoPlays[plan.company] is WhoPlays.UNREFEREED
        summary = context.hall.start(plan.setup, players, unrefereed=unrefereed)
    return open_table(context, ChannelTable(summary.id, context.user, context.channel, tuple(holders)))


def _start_campaign(context: Context, plan: StartPlan) -> tuple[Summary, list[Holder]]:
    refereed = WhoPlays[plan.company] is WhoPlays.REFEREED
    summary = context.hall.start_campaign(
        plan.setup.game,
        plan.campaign,
        plan.setup.rules,
        referee=Player(name=context.name) if refereed else None,
        real_dice=plan.real_dice,
    )
    return summary, [context.holder(REFEREE if refereed else PLAYERS)]


def _seat(
    context: Context, plan: StartPlan, seats: tuple[Seat, ...]
) -> tuple[dict[str, Player], list[Holder]]:
    """Whoever plays a side claims its first seat, and minds the rest until others join."""
    company, playing = WhoPlays[plan.company], [seat for seat in seats if seat.id != REFEREE]
    if company is WhoPlays.WATCHED:
        return {"*": BOT}, []
    home = [seat.id for seat in playing if seat.usual.kind is PlayerKind.PERSON and not seat.side]
    away = [seat.id for seat in playing if seat.side and seat.usual.kind is not PlayerKind.NOBODY]
    if plan.rival and not away:
        # With no other side the rival takes the next seat or, if there is only one, shares it.
        away = [seat.id for seat in playing if seat.id not in home[:1]][:1] or home
        home = [seat for seat in home if seat not in away] or home
    if company is WhoPlays.BOTS and not plan.rival:
        away = []
    players = dict.fromkeys((*home, *away), Player(real_dice=plan.real_dice))
    holders = []
    own = [REFEREE] if company is WhoPlays.REFEREED else home
    for user, name, held in ((context.user, context.name, own), (plan.rival, plan.rival_name, away)):
        if user and held:
            players[held[0]] = Player(name="" if own == away else name, real_dice=plan.real_dice)
            minded = [] if company is WhoPlays.UNREFEREED else held[1:]
            holders += [Holder(seat, user, spare=seat in minded, name=name) for seat in held]
    return players, holders


def rematch(context: Context, match_id: str, level: str = "") -> BotMessage:
    """Everybody keeps their seat, so whoever asks second finds it begun."""
    before, hall = context.table(match_id), context.hall
    if not (before.seats_of(context.user) or context.user == before.host):
        raise NotAllowed("Only somebody who played that game may ask for a rematch. Start one with /play.")
    if not hall.summary(before.match).outcome:
        raise Stale("That game's ending was taken back, so it is still being played.")
    context.must_be_able_to_post()
    if not (new := shared_rematch(hall, before.match)):
        quotas.check_games(context)
        own = [seat for seat in before.seats_of(context.user) if before.users_in(seat) == (context.user,)]
        new = start_rematch(hall, plan_rematch(hall, before.match, own, level)).id
        context.changed.append(before.match)
    seats = {place.id for place in hall.chair(new).snapshot().places}
    holders = tuple(replace(holder, read=0) for holder in before.holders if holder.seat in seats)
    with hall.database.writing():
        table = context.tables.find(new)
        table = table or context.tables.put(ChannelTable(new, before.host, context.channel, holders))
    return show_table(context, table)


def open_table(context: Context, table: ChannelTable) -> BotMessage:
    return show_table(context, context.tables.put(table))


def show_table(context: Context, table: ChannelTable) -> BotMessage:
    context.tables.make_current(table)
    context.changed.append(table.match)
    if context.tables.in_play(table).seats_of(context.user):
        return orders.play(context, table.match)
    return BotMessage("The table is open. To take a seat, use /join.")


def build_character(context: Context, game: str, afresh: bool) -> BotMessage:
    """A builder is private: it has no channel, and one that is unfinished is picked up again."""
    game = game_info(game).id
    for summary in context.hall.matches(Kind.BUILDER):
        table = context.tables.find(summary.id)
        if table and table.host == context.user and summary.game == game:
            if not (afresh or summary.outcome):
                return orders.play(context, summary.id).headed("Here is the character that you were making.")
            context.hall.delete(summary.id)
    quotas.check_sheets(context, adding=1)
    made = context.hall.start_builder(game)
    context.tables.put(ChannelTable(made.id, context.user, holders=(context.holder(PLAYERS),)))
    return orders.play(context, made.id)
