"""What the commands share: the hall, the options that several take, and writing a file."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall.errors import BadInput
from dicehall.text import quoted, read_text

if TYPE_CHECKING:
    from dicehall.engine.forms.fields import Value
    from dicehall.engine.play.setup import Setup
    from dicehall.hall.service import Hall

JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON on stdout.")]
CsvFlag = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help="Make the dice predictable.")]
RuleOptions = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Set a house rule.")
]
VariantOption = Annotated[
    str,
    typer.Option("--variant", metavar="NAME|FILE", help="Play under a saved or built-in variant, or a file."),
]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def open_hall(scenario: str = "") -> "Hall":
    """The hall of whoever is at this terminal, who may name files here or beside their scenario."""
    from dicehall.hall.service import Hall

    return Hall(folders=(Path(), Path(scenario).parent) if _is_file(scenario) else (Path(),))


def scenario_named(name: str, game: str = "") -> "Setup | str":
    """The scenario in that file, a saved adventure, or else the name of a ready one."""
    from dicehall.hall.setup.sides import read_scenario

    if not _is_file(name):
        return name and open_hall().adventures.scenario(game, name)
    return open_hall(name).variants.in_setup(read_scenario(read_text(Path(name)), f'"{name}"'))


def _is_file(scenario: str) -> bool:
    return scenario.lower().endswith(".toml") or os.path.isfile(scenario)  # noqa: PTH113 (this never raises)


def pairs(settings: Iterable[str] | None, flag: str = "--rule") -> dict[str, str]:
    """`NAME=VALUE` arguments."""
    found = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"{flag} takes NAME=VALUE, not {quoted(setting)}.")
        found[name.strip()] = value.strip()
    return found


def house_rules(game: str, rule: Iterable[str] | None, variant: str = "") -> "dict[str, Value]":
    """What `--rule` and `--variant` say, with the variant as its whole text."""
    return open_hall().variants.in_rules(game, pairs(rule), variant)


def check_one_format(json: bool, as_csv: bool) -> None:
    if json and as_csv:
        raise BadInput("Choose --json or --csv, not both.")


def check_writable(path: Path) -> None:
    """Refuse now what could not be written later."""
    if os.path.isdir(path) or not os.access(path.parent, os.W_OK) or not path.parent.is_dir():  # noqa: PTH112
        raise BadInput(f'Cannot write "{path}": name a file in a folder that exists and can be written to.')


def write_file(path: Path, content: str | Iterable[bytes]) -> None:
    """Replace a file whole, or leave it as it was."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            _write(path, content)
            return
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft")
            _write(draft, content)
            draft.replace(path.resolve())
    except OSError as error:
        raise BadInput(f'Cannot write "{path}": {error.strerror}.') from None


def _write(path: Path, content: str | Iterable[bytes]) -> None:
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
        return
    with path.open("wb") as file:
        file.writelines(content)
