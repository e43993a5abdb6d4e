"""The slash commands. Each only gathers its options and names the handler that does the work."""

import logging

from dicehall.discord.slash import careers, games, reference, table
from dicehall.discord.slash.options import Tree
from dicehall.discord.ui.messages import MAX_ENTRIES
from dicehall.discord.ui.responder import Responder
from dicehall.hall.catalogue import all_games


def register(tree: Tree, responder: Responder) -> None:
    if beyond := [game.id for game in all_games()[MAX_ENTRIES:]]:
        logging.getLogger(__name__).warning(
            "Discord lists %d games, so not %s.", MAX_ENTRIES, ", ".join(beyond)
        )
    for add in (
        games.add_starting,
        games.add_saved_games,
        careers.add_careers,
        table.add_playing,
        table.add_seats,
        reference.add_sheets,
        reference.add_dice,
        reference.add_records,
    ):
        add(tree, responder)
