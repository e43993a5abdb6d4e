"""A server's adventures. Anybody may list and add them, but only its managers may read one."""

from dicehall.discord.commands import quotas
from dicehall.discord.commands.deleted import UNDOABLE, undo_button
from dicehall.discord.commands.uploads import must_manage
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.markup import bold, clip, joined
from dicehall.discord.ui.messages import MAX_TEXT, BotMessage, File
from dicehall.errors import BadInput
from dicehall.hall.catalogue import game_label
from dicehall.hall.library.uploads import Upload
from dicehall.hall.setup.adventures import check_adventure
from dicehall.text import counted, quoted


def keep(context: Context, upload: Upload, replace: bool) -> BotMessage:
    if replace:
        must_manage(context, "replace an adventure")
    with context.hall.database.writing():
        kept = context.hall.adventures.add(upload.text, replace, quoted(upload.name))
        quotas.check_adventures(context)
    if mistakes := check_adventure(context.hall, kept.book).mistakes:
        draft = f"It has {counted(len(mistakes), 'mistake')}, so it cannot be played yet."
        return BotMessage(f"Saved {bold(kept.name)} for this server. {draft}")
    return BotMessage(f"Saved {bold(kept.name)} for this server. Choose it as the `scenario` of /play.")


def show(context: Context, name: str, game: str) -> BotMessage:
    """With no name, a list."""
    if not name:
        lines = (f"{bold(one.name)} ({game_label(one.game)})" for one in context.hall.adventures.all(game))
        return BotMessage(title="Adventures", text=clip(joined(*lines), MAX_TEXT) or "No adventures.")
    kept = context.hall.adventures.find(name, game)
    if not kept.built_in:
        must_manage(context, "read an adventure's file")
    return BotMessage(
        f"{bold(kept.name)}, with {counted(kept.passages, 'passage')}.",
        file=File(kept.file_name, kept.text.encode()),
    )


def delete(context: Context, name: str, game: str) -> BotMessage:
    must_manage(context, "delete an adventure")
    if not name:
        raise BadInput("Name the adventure to delete.")
    kept = context.hall.adventures.find(name, game, exact=True)
    undo = undo_button(context.hall.adventures.remove(kept))
    return BotMessage(f"Deleted {bold(kept.name)}. {UNDOABLE}", rows=((undo,),))
