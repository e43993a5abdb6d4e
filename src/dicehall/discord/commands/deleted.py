"""Undoing a deletion."""

from collections.abc import Callable

from dicehall.discord.channel.tables import ChannelTable
from dicehall.discord.commands import quotas
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.markup import bold, escape
from dicehall.discord.ui.messages import BotMessage, Button, address
from dicehall.errors import NotAllowed
from dicehall.hall.storage.deleted import KEPT_DAYS, Sort

UNDOABLE = f"/undelete brings it back for {KEPT_DAYS} days."

_QUOTAS: dict[Sort, Callable[[Context], None]] = {
    Sort.DESIGN: quotas.check_designs,
    Sort.CHARACTER: quotas.check_sheets,
    Sort.VARIANT: quotas.check_variants,
    Sort.ADVENTURE: quotas.check_adventures,
}


def undo_button(record_id: str) -> Button:
    return Button("Undo", address("undelete", record_id))


def undelete(context: Context, name: str) -> BotMessage:
    """For whoever could have deleted it. A refusal leaves it deleted."""
    with context.hall.database.writing():
        wanted = context.hall.deleted.find(name)
        is_table = wanted.sort in (Sort.GAME, Sort.CAMPAIGN)
        if is_table:
            quotas.check_games(context)
        elif not context.manager:
            raise NotAllowed("Only somebody who may manage this server may bring back what was uploaded.")
        back = context.hall.undelete(wanted.id)
        if is_table:
            context.must_be_in_charge(
                context.tables.find(back.id) or ChannelTable(back.id, 0), "bring it back"
            )
        else:
            _QUOTAS[back.sort](context)
    aloud = f"{escape(context.name)} has brought back {bold(back.name)}." if is_table else ""
    return BotMessage(f"Brought back {bold(back.name)}.", aloud=aloud)
