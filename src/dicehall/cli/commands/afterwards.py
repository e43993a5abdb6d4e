"""The commands for a finished game: play on from it, and draw its result."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall.cli.commands.context import open_hall, write_file
from dicehall.cli.commands.playing import BriefFlag
from dicehall.cli.commands.saved import SourceArgument, is_file, read_export_file
from dicehall.cli.terminal.keyboard import Keyboard
from dicehall.cli.terminal.screen import Screen, thinking

if TYPE_CHECKING:
    from dicehall.hall.records.exports import Export
    from dicehall.hall.service import Hall


def practice(
    source: SourceArgument,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The turn to play again. By default, the first.")
    ] = None,
    side: Annotated[str, typer.Option(help="Yours: first, second, or its name.")] = "first",
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="By default, the one that the fight was against.")
    ] = "",
    brief: BriefFlag = False,
) -> None:
    """Play on from a turn of a finished fight, as a separate game with new dice."""
    from dicehall import names
    from dicehall.cli.table.forms import TerminalForms
    from dicehall.cli.table.play import play_at_table
    from dicehall.engine.play.setup import SIDE_SEATS
    from dicehall.hall.records.practice import foothold, practise, step_before

    hall = open_hall()
    with _copy_of(hall, source) as copy:
        start = foothold(copy.match, 0 if turn is None else step_before(copy.match, turn))
    sides = [(text, seat) for n, seat in enumerate(SIDE_SEATS) for text in (seat, start.side_name(n))]
    with thinking():
        made = practise(hall, start, SIDE_SEATS.index(names.find("side", side, sides)), bot)
    play_at_table(hall, TerminalForms(Keyboard(Screen())), made.id, brief=brief, new=True)


def picture(
    source: SourceArgument, file: Annotated[Path, typer.Argument(metavar="PNG", help="Where to write it.")]
) -> None:
    """Write a picture of a finished game's result."""
    from dicehall.errors import BadInput
    from dicehall.hall.sharing.picture import result_picture
    from dicehall.hall.sharing.results import result_of

    if file.suffix.lower() not in (".png", ""):
        raise BadInput(f'The picture is a PNG, so name it "{file.with_suffix(".png")}".')
    with _copy_of(open_hall(), source) as copy:
        result = result_of(copy.match)
    write_file(file, [result_picture(result)])
    Screen(stderr=True).unwrapped(f'Wrote "{file}".')


def _copy_of(hall: "Hall", source: str) -> AbstractContextManager["Export"]:
    """All that whoever runs the hall may know of it."""
    from dicehall.engine.play.seats import REFEREE, SPECTATOR
    from dicehall.hall.people.seating import owner_may_take

    if is_file(source):
        return nullcontext(read_export_file(Path(source)))
    summary = hall.find(source, None)
    return hall.chair(summary.id, REFEREE if owner_may_take(summary, REFEREE) else SPECTATOR).copying()
