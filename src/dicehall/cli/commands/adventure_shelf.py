"""The `adventure` commands for the shelf."""

from pathlib import Path
from typing import Annotated

import typer

from dicehall.cli.commands.characters import GameOption
from dicehall.cli.commands.context import JsonFlag, YesFlag, open_hall, write_file
from dicehall.cli.commands.deleted import how_to_undo
from dicehall.cli.commands.reference import sheet_text
from dicehall.cli.commands.variants import ReplaceFlag
from dicehall.cli.terminal.keyboard import confirm
from dicehall.cli.terminal.screen import Screen, print_json
from dicehall.text import counted, plain, quoted

commands = typer.Typer()

_LISTED = ("id", "name", "game", "passages", "built_in")


@commands.command("list")
def list_(game: GameOption = None, json: JsonFlag = False) -> None:
    """List the saved adventures, and those that come with the games."""
    from dicehall.hall.catalogue import game_label

    kept = open_hall().adventures.all(game)
    if json:
        print_json([{key: getattr(one, key) for key in _LISTED} for one in kept])
    elif kept:
        rows = (
            (one.name, game_label(one.game), str(one.passages), "built in" if one.built_in else "saved")
            for one in kept
        )
        Screen().table(("Name", "Game", "Passages", ""), rows)
    else:
        Screen().line("No adventures.")


@commands.command()
def add(
    file: Annotated[Path, typer.Argument(help="An adventure as TOML, or - to read it from standard input.")],
    replace: ReplaceFlag = False,
) -> None:
    """Put a file on the shelf, even if it has mistakes."""
    from dicehall.hall.setup.adventures import check_adventure

    hall = open_hall()
    kept = hall.adventures.add(sheet_text(file), replace, quoted(str(file), 200))
    mistakes = check_adventure(hall, kept.book).mistakes
    Screen().unwrapped(
        f"Saved {kept.name}, for {kept.game}. "
        + (
            f"It is a draft with {counted(len(mistakes), 'mistake')}, which dicehall adventure check names."
            if mistakes
            else "Choose it with --scenario."
        )
    )


@commands.command()
def export(
    name: str,
    file: Annotated[Path | None, typer.Argument(help="By default it is printed.")] = None,
    game: GameOption = None,
) -> None:
    """Write an adventure as TOML, to edit or to share."""
    text = open_hall().adventures.find(name, game).text
    if file:
        write_file(file, text)
    else:
        Screen().unwrapped(plain(text.rstrip()))


@commands.command()
def delete(name: str, game: GameOption = None, yes: YesFlag = False) -> None:
    """Delete a saved adventure, by its whole name. Games keep their own copies."""
    adventures = open_hall().adventures
    kept = adventures.find(name, game, exact=True)
    confirm(f"Delete {kept.name} ({kept.game})?", yes or kept.built_in)
    Screen().unwrapped(f"Deleted {kept.name}. {how_to_undo(adventures.remove(kept))}")
