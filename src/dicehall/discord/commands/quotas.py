"""How much one server may keep on the disk of whoever runs the bot."""

from dicehall.discord.ui.interaction import Context
from dicehall.errors import NotAllowed

MAX_GAMES = 500
MAX_SHEETS = 500
MAX_VARIANTS = 50
MAX_ADVENTURES = 50
MAX_DESIGNS = 6000


def check_games(context: Context) -> None:
    """Before starting one. A campaign counts once, so that its next game is never refused."""
    kept = sum(not summary.campaign for summary in context.saved())
    _check(kept + 1, MAX_GAMES, "games and campaigns", "/delete")


def check_sheets(context: Context, adding: int = 0) -> None:
    _check(len(context.hall.characters.all()) + adding, MAX_SHEETS, "sheets", "/forget")


def check_variants(context: Context) -> None:
    kept = sum(not one.built_in for one in context.hall.variants.all())
    _check(kept, MAX_VARIANTS, "variants", "/variant")


def check_adventures(context: Context) -> None:
    _check(len(context.hall.adventures.saved()), MAX_ADVENTURES, "adventures", "/adventure")


def check_designs(context: Context) -> None:
    """Those that the host's library holds are not counted."""
    own = context.hall.library.count() - context.hall.within("").library.count()
    _check(own, MAX_DESIGNS, "uploaded 'Mechs", "/forget")


def _check(count: int, most: int, what: str, command: str) -> None:
    if count > most:
        raise NotAllowed(
            f"A server may keep {most:,} {what}, so nothing was added. Make room with {command}."
        )
