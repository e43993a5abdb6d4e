"""The commands for whoever writes an adventure."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall.cli.commands import adventure_shelf
from dicehall.cli.commands.context import JsonFlag, SeedOption, open_hall
from dicehall.cli.terminal.keyboard import Keyboard
from dicehall.cli.terminal.screen import Screen, print_json, thinking
from dicehall.text import counted, listed, read_text

if TYPE_CHECKING:
    from dicehall.analysis.endings import EndingOdds, Share
    from dicehall.hall.service import Hall
    from dicehall.kit.adventure.gamebook import Gamebook

adventure = typer.Typer(help="Keep, check, weigh and try branching adventures.")
adventure.add_typer(adventure_shelf.commands)

FileArgument = Annotated[Path, typer.Argument(help="An adventure, as TOML.", show_default=False)]
PartyOption = Annotated[
    str, typer.Option(help="Who goes, typed as a side is. The file's cast, if not given.")
]
FromOption = Annotated[str, typer.Option("--from", metavar="PASSAGE", help="Start at this passage.")]
WithOptions = Annotated[
    list[str] | None, typer.Option("--with", metavar="THING", help="Start with this thing or memory.")
]


@adventure.command()
def check(file: FileArgument, json: JsonFlag = False) -> None:
    """Name every mistake in an adventure. The exit code is 2 if there are any."""
    from dicehall.hall.setup.adventures import check_adventure

    book = _read(file)
    checked = check_adventure(open_hall(str(file)), book)
    endings = sum(bool(passage.ending) for passage in book.passages)
    if json:
        print_json(
            {"title": book.title, "passages": len(book.passages), "endings": endings, **asdict(checked)}
        )
    else:
        screen = Screen()
        for mistake in checked.mistakes:
            screen.line(str(mistake))
        size = f"{counted(len(book.passages), 'passage')}, {counted(endings, 'ending')}"
        screen.line(
            f"{size}, {counted(len(checked.mistakes), 'mistake') if checked.mistakes else 'no mistakes'}.",
            "bold",
        )
        if not checked.thorough:
            screen.line("The conditions were not followed down every road.", "dim")
    if checked.mistakes:
        raise typer.Exit(2)


@adventure.command()
def odds(
    file: FileArgument,
    party: PartyOption = "",
    policy: Annotated[str, typer.Option(help="How choices are made: curious, careful or usual.")] = "curious",
    runs: Annotated[int | None, typer.Option(help="How many times to play it.", show_default=False)] = None,
    start: FromOption = "",
    things: WithOptions = None,
    seed: SeedOption = None,
    json: JsonFlag = False,
) -> None:
    """The chance of each ending for a party, and how often each passage is reached."""
    from dicehall import names
    from dicehall.analysis.endings import USUAL_RUNS, Policy
    from dicehall.hall.setup.adventures import adventure_odds, adventure_setup

    chosen = names.find("policy", policy, ((known.value, known) for known in Policy))
    setup = adventure_setup(_read(file), party, start, tuple(things or ()))
    with thinking():
        found = adventure_odds(
            open_hall(str(file)), setup, chosen, USUAL_RUNS if runs is None else runs, seed or 0
        )
    if json:
        print_json(asdict(found))
    else:
        _tell(Screen(), found)


@adventure.command("try")
def try_(
    file: FileArgument,
    party: PartyOption = "",
    start: FromOption = "",
    things: WithOptions = None,
    seed: SeedOption = None,
) -> None:
    """Play an adventure from any passage, even if its roads are unfinished."""
    from dicehall.hall.setup.adventures import adventure_setup

    hall, book = open_hall(str(file)), _read(file)
    setup = adventure_setup(book, party, start or book.first, tuple(things or ()))
    _sit_down(hall, hall.start(setup, seed=seed).id)


@adventure.command()
def character(file: FileArgument) -> None:
    """Build a character in a file's setting: under its variant, with its sample clichés."""
    from dicehall.hall.setup.adventures import start_builder_in

    hall = open_hall(str(file))
    _sit_down(hall, start_builder_in(hall, _read(file)).id)


def _sit_down(hall: "Hall", match: str) -> None:
    from dicehall.cli.table.forms import TerminalForms
    from dicehall.cli.table.play import play_at_table

    play_at_table(hall, TerminalForms(Keyboard(Screen())), match, new=True)


def _read(file: Path) -> "Gamebook":
    from dicehall.kit.adventure.files import read_gamebook

    return read_gamebook(read_text(file), f'"{file}"')


def _tell(screen: Screen, found: "EndingOdds") -> None:
    from dicehall.engine.odds.reports import percent

    def chance(share: "Share") -> str:
        return f"{percent(share.chance)} ±{100 * share.error:.0f}"

    others = [share for share in found.passages if not share.ending]
    screen.table(("Passage", "Reached"), ((share.id, chance(share)) for share in others))
    rows = [(share.title, share.ending, chance(share)) for share in found.endings]
    rows += [("No ending", "", percent(found.unfinished))] * bool(found.unfinished)
    screen.table(("Ending", "Kind", "Chance"), rows, f"For {listed(found.party)}")
    screen.line(f"From {counted(found.runs, 'run')} of {found.choices:.1f} choices. {found.assumes}", "dim")
