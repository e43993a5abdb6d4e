"""The files in a game's `data` folder: its tables of facts, scenarios, rulings and art.

Each function takes the name of any module of the game, usually the caller's `__name__`.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from dicehall.engine.play.setup import Setup
from dicehall.kit.scenarios import read_scenario


class Basis(StrEnum):
    STATED = "stated"  # the text says so
    SHOWN = "shown"  # a worked example plays it so
    OURS = "ours"  # the text leaves it open


@dataclass(frozen=True)
class Ruling:
    """One rule as Dicehall plays it. Events and options refer to it by `id`.

    Its `lesson` is what a newcomer is told, the first time that a line cites it.
    """

    id: str
    title: str
    basis: Basis
    text: str
    lesson: str = ""


def facts(module: str, name: str) -> dict[str, Any]:
    """A TOML file that ships with a game: `facts(__name__, "roster.toml")`."""
    if (folder := _data_folder(module)) is None:
        raise FileNotFoundError(f"The package of {module} has no data folder to hold {name}.")
    return tomllib.loads((folder / name).read_text(encoding="utf-8"))


def texts(module: str, pattern: str) -> dict[str, str]:
    """The files that match, such as `art/*.svg`, in order and by name without the suffix."""
    folder = _data_folder(module)
    found = sorted(folder.glob(pattern)) if folder else []
    return {file.stem: file.read_text(encoding="utf-8") for file in found}


@cache
def read_rulings(module: str) -> tuple[Ruling, ...]:
    return tuple(
        Ruling(
            row["id"], row["title"], Basis(row["basis"]), _prose(row["text"]), _prose(row.get("lesson", ""))
        )
        for row in _rulings_file(module).get("rulings", ())
    )


def read_goal(module: str) -> str:
    """The `goal` at the top of the rulings: how to win, in a sentence."""
    return _prose(_rulings_file(module).get("goal", ""))


@cache
def _rulings_file(module: str) -> dict[str, Any]:
    return tomllib.loads(texts(module, "rulings.toml").get("rulings", ""))


def _prose(text: str) -> str:
    return " ".join(text.split())


@cache
def read_scenarios(module: str) -> dict[str, Setup]:
    """The ready scenarios by id."""
    return {id_: read_scenario(text, file) for id_, file, text in scenario_files(module)}


def scenario_files(module: str) -> Iterator[tuple[str, str, str]]:
    """Each id, file name and text. A number that leads a name, as in `1-duel.toml`, only orders them."""
    for name, text in texts(module, "scenarios/*.toml").items():
        yield re.sub(r"^\d+-", "", name), f"{name}.toml", text


@cache
def _data_folder(module: str) -> Path | None:
    """That of the innermost package round the module that has one."""
    loaded = sys.modules[module]
    packages = len(loaded.__package__.split(".")) if loaded.__package__ else 0
    folders = (folder / "data" for folder in Path(loaded.__file__ or "").parents[:packages])
    return next(filter(Path.is_dir, folders), None)
