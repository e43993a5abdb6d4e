"""The commands, and what becomes of their errors. Each imports what it needs only when it runs."""

import errno
import io
import os
import re
import sys
from typing import Annotated

import typer

from dicehall.cli.commands import (
    adventures,
    afterwards,
    backups,
    book,
    calls,
    campaigns,
    characters,
    convert,
    deleted,
    doctor,
    library,
    new_game,
    odds,
    odds_options,
    playing,
    playtests,
    points,
    reference,
    review,
    saved,
    servers,
    service,
    strategies,
    sweep,
    variants,
)
from dicehall.cli.stopping import orderly_stop
from dicehall.cli.terminal.screen import Screen
from dicehall.cli.terminal.wildcards import expanded
from dicehall.errors import BadInput, DicehallError
from dicehall.text import quoted

_READER_GONE = 141  # as a shell reports a command whose pipe was closed
# How bytes that are not text reach `sys.argv`. They can name a file, but cannot be stored.
_UNREADABLE = re.compile("[\ud800-\udfff]")

app = typer.Typer(
    help="A referee and shared table for small tabletop games. New here? Try: dicehall play",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(playing.play)
app.command()(playing.resume)
app.command()(servers.serve)
app.command()(servers.discord)
app.command()(reference.rules)
app.command(context_settings={"ignore_unknown_options": True})(reference.roll)  # as in 4d8 -1
app.command()(reference.sheet)
app.command(context_settings=odds_options.OWN_FLAGS)(odds.odds)
app.command()(odds.arena)
app.command(context_settings=odds_options.OWN_FLAGS)(sweep.sweep)
app.command()(strategies.strategies)
app.command()(strategies.forbid)
app.command(context_settings=odds_options.OWN_FLAGS)(strategies.shifts)
app.command()(points.rate)
app.command(context_settings=odds_options.OWN_FLAGS)(points.balance)
app.command()(saved.games)
app.command()(saved.replay)
app.command()(afterwards.practice)
app.command()(afterwards.picture)
app.command()(review.review)
app.command()(saved.verify)
app.command()(saved.export)
app.command()(book.book)
app.command("import")(saved.import_)
app.command()(saved.delete)
app.command()(deleted.undelete)
app.command()(convert.convert)
app.command()(new_game.new_game)
app.add_typer(backups.commands)
app.add_typer(doctor.commands)
app.add_typer(service.commands)
app.add_typer(library.library, name="library", no_args_is_help=True)
app.add_typer(campaigns.campaign, name="campaign", no_args_is_help=True)
app.add_typer(characters.character, name="character", no_args_is_help=True)
app.add_typer(adventures.adventure, name="adventure", no_args_is_help=True)
app.add_typer(variants.variant, name="variant", no_args_is_help=True)
app.add_typer(playtests.playtests, name="playtests", no_args_is_help=True)
app.add_typer(calls.calls, name="calls", no_args_is_help=True)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dicehall {version('dicehall')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit: 2 with one message for bad input, 130 for Ctrl-C."""
    for stream, redirected in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else redirected, errors="replace")
    try:
        with orderly_stop():
            _run(arguments or (expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]))
    except DicehallError as error:
        Screen(stderr=True).unwrapped(str(error), "red")
        sys.exit(2)
    except OSError as error:
        reader_gone = _is_closed_pipe(error)
        if not reader_gone and (error.errno != errno.ENOSPC or error.filename):
            raise
        sys.stdout = None  # or Python would try again, and complain, as it exits
        if reader_gone:
            sys.exit(_READER_GONE)
        Screen(stderr=True).unwrapped(f"Cannot write the output: {error.strerror}.", "red")
        sys.exit(2)


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:  # as its C library reports one
        return not (error.winerror or error.filename or sys.stdout.isatty())
    return isinstance(error, BrokenPipeError)


def _run(typed: list[str]) -> None:
    for word in typed:
        if _UNREADABLE.search(word) and not os.path.exists(word):  # noqa: PTH110 (this never raises)
            raise BadInput(f"{quoted(word)} holds bytes that are not text in this terminal's encoding.")
    try:
        app(typed, prog_name="dicehall")
    except SystemExit as leaving:
        # Typer and Rich turn a closed pipe into status 1, which from `verify` would mean false dice.
        if isinstance(leaving.__context__, BrokenPipeError):
            raise leaving.__context__ from None
        if sys.stdout:
            sys.stdout.flush()
        raise
