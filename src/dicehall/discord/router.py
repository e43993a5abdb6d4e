"""From the address in a button, select or dialog to what it does."""

from collections.abc import Callable

from dicehall.discord.channel import board
from dicehall.discord.commands import (
    afterwards,
    careers,
    deleted,
    lessons,
    lobby,
    odds,
    orders,
    records,
    refereeing,
    results,
    saved,
    seats,
    starting,
)
from dicehall.discord.ui import forms, menus
from dicehall.discord.ui.forms import OptionForm
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.messages import JUMP, BotMessage
from dicehall.discord.ui.option_sources import OptionSource
from dicehall.errors import Stale

_SOURCES: dict[str, Callable[..., OptionSource]] = {
    module.KIND: module.option_source for module in (orders, refereeing, seats, lobby, odds)
}
_MESSAGES: dict[str, Callable[..., BotMessage]] = {
    "play": orders.play,
    "defaults": orders.all_defaults,
    "look": board.look,
    "lessons": lessons.switch,
    "result": results.show,
    "rematch": starting.rematch,
    "log": records.log,
    "ruling": records.ruling,
    "verify": records.check_dice,
    "review": afterwards.review,
    "share": afterwards.share,
    "career": careers.story,
    "careers": careers.roll,
    "begin-career": careers.begin,
    "share-career": careers.share,
    "another": careers.another,
    "last-fight": careers.last_fight,
    "seats": seats.show,
    "sit": seats.sit,
    "referee": refereeing.tools,
    "delete": saved.delete,
    "undelete": deleted.undelete,
}
_FORMS: dict[str, Callable[..., BotMessage]] = {
    "pick": OptionForm.pick,
    "form": OptionForm.show,
    "set": OptionForm.set,
    "type": OptionForm.type,
    "typed": OptionForm.typed,
    "sent": OptionForm.sent,
    "go": OptionForm.confirm,
}


def follow(context: Context, address: str) -> BotMessage:
    """An address only says what is wanted. Each handler checks for itself that this user may have it."""
    verb, *parts = (context.picked[0] if address == JUMP else address).split(":")
    if verb in _MESSAGES:
        return _MESSAGES[verb](context, *parts)
    if verb in _FORMS:
        return _FORMS[verb](OptionForm(context, _option_source(context, parts[0]), parts[1]), *parts[2:])
    if verb == "menu":
        return menus.menu(_option_source(context, parts[0]), *parts[1:])
    if verb == "hint":
        return forms.hint(context, _option_source(context, parts[0]))
    raise Stale("That button is from another version of Dicehall. Use /table for new ones.")


def _option_source(context: Context, place: str) -> OptionSource:
    kind, *parts = place.split(".")
    return _SOURCES[kind](context, *parts)
