"""The terminal's commands and flags, what they print for programs, and Discord's slash commands."""

import csv
import io
import json
import os
import shlex
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from enum import EnumType
from pathlib import Path
from unittest.mock import patch

import typer

from dicehall.api import Hall
from dicehall.cli import main
from dicehall.cli.app import app
from dicehall.discord.bot import DiscordBot
from tests.compatibility.promises.shapes import numberless, printed

HERON = 'chassis = "Héron"\ntons = 35\nwalk = 6\narmor = 99\nweapons = ["PPC"]\n'
FERRY = 'game = "risus"\ncast = ["Cook (3)"]\npassages = [{ id = "a", title = "A", ending = "good" }]\n'
_FILES = {
    "ferry.toml": FERRY,
    "heron.toml": HERON,
    "odile.txt": "Odile\nSmuggler (4), Cook (3), Liar (2), Poet (1)\n",
}

# They are run in this order, in one store. `{game}` is the id of the last game that was printed.
SAMPLES = (
    "roll 3d6 --seed 1 --json",
    "sheet odile.txt --json",
    "character import risus odile.txt",
    "character list --json",
    "character show Odile --json",
    "library add heron.toml --json",
    "library list --json",
    "library list --csv",
    "library show Héron --json",
    "convert heron.toml --to risus-mechs --json",
    "convert heron.toml --to risus-mechs --csv",
    "convert heron.toml --to tnt-mecha --json",
    "convert heron.toml --to tnt-mecha --csv",
    "play risus-mechs Hatchetman Hunchback --bots --first plain --second plain --seed 1 --json",
    "resume {game} --json",
    "games --json",
    "replay {game} --json",
    "verify {game} --json",
    "review {game} --json",
    "export {game} backup.json --backup",
    "import backup.json --json",
    "campaign new dogfight Ours --seed 1 --json",
    "campaign auto Ours --games 1 --bot plain",
    "campaign export Ours ours.json",
    "campaign list --json",
    "campaign show Ours --json",
    "campaign import ours.json --json",
    "campaign new risus-mechs Ironsides --career --seed 3 --json",
    "campaign auto Ironsides --games 100 --bot plain --json",
    "campaign story Ironsides --json",
    "campaign roll --json",
    "calls add push",
    "calls list --json",
    "odds --json",
    "odds risus-mechs Dragon Atlas --json",
    "odds risus-mechs Dragon Atlas --csv",
    "odds dogfight 'SPAD VII' 'Fokker D VII' --battles 20 --jobs 1 --seed 1 --json",
    "odds risus-mechs Dragon Atlas --table --jobs 1 --json",
    "arena risus-mechs Dragon Atlas --first plain --battles 2 --jobs 1 --seed 1 --json",
    "arena risus-mechs Dragon Atlas --first plain --battles 2 --jobs 1 --seed 1 --csv",
    "rate risus-mechs Dragon Atlas --seed 1 --csv",
    "balance risus-mechs Dragon --units 1 --seed 1 --csv",
    "rate risus-mechs Dragon Atlas --seed 1 --json",
    "balance risus-mechs Dragon --units 1 --seed 1 --json",
    "strategies tnt-mecha Orion Orion --strategy charge --strategy sit --battles 20 --seed 1 --json",
    "forbid tnt-mecha Atlas Orion --strategy steady --battles 20 --jobs 1 --seed 1 --json",
    "shifts tnt-mecha Atlas Orion --variant heavy-guns --battles 20 --jobs 1 --seed 1 --json",
    "sweep tnt-mecha Atlas Orion --vary hit-far=7,8 --battles 20 --jobs 1 --seed 1 --json",
    "sweep tnt-mecha Atlas Orion --vary hit-far=7,8 --battles 20 --jobs 1 --seed 1 --csv",
    "sweep tnt-mecha Atlas Orion --even hit-far=7,8 --battles 20 --jobs 1 --seed 1 --json",
    "variant save tnt-mecha Close --rule hit-far=7",
    "variant list --json",
    "adventure list --json",
    "variant show Close --json",
    "playtests show Close --json",
    "adventure check ferry.toml --json",
    "adventure odds ferry.toml --runs 5 --json",
    "character delete Odile --yes",
    "undelete --json",
)


def terminal():
    return _command("dicehall", typer.main.get_command(app))


def _command(subject, command):
    yield subject, "is a command"
    places = 0
    for one in command.params:
        if one.param_type_name == "argument":
            places += 1
            names, many = [f"argument {places}"], one.nargs == -1
        else:
            names, many = [*one.opts, *one.secondary_opts], one.multiple
        for name in names:
            yield subject, f"takes {name}" + (" alone" if getattr(one, "is_flag", False) else "")
            yield from ((subject, f"takes {name} {word}") for word in _choices(one))
            if many:
                yield subject, f"takes {name} many times"
        if one.required:
            yield subject, f"needs {names[0]}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{subject} {name}", inner)


def _choices(parameter):
    kind = parameter.type_descriptor.annotation
    return [member.value for member in kind] if isinstance(kind, EnumType) else []


def output():
    with tempfile.TemporaryDirectory() as home, chdir(home), patch.dict(os.environ, DICEHALL_HOME=home):
        for name, text in _FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        game, found = "", []
        for sample in SAMPLES:
            text = _run(sample.format(game=game))
            if sample.endswith("--json"):
                found += printed(f"{sample} $", json.loads(text))
                game = json.loads(text)["id"] if sample.startswith("play ") else game
            elif sample.endswith("--csv"):
                heads = next(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
                found += ((sample, f"has the column {numberless(head)}") for head in heads)
    return found


def _run(line):
    out, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors), patch("sys.stdin", io.TextIOWrapper(io.BytesIO())):
        try:
            main(shlex.split(line))
        except SystemExit as ended:
            assert not ended.code, f"dicehall {line}: {errors.getvalue()}"
    return out.getvalue()


def slash_commands():
    with tempfile.TemporaryDirectory() as home:
        tree = DiscordBot(Hall(home)).tree
    for command in tree.get_commands():
        yield from _slash(f"/{command.name}", command.to_dict(tree))


def _slash(subject, described):
    yield subject, f"is of type {described['type']}"
    yield from ((subject, f"takes {choice['value']}") for choice in described.get("choices", ()))
    for option in described.get("options", ()):
        yield from _slash(f"{subject} {option['name']}", option)
        if option.get("required"):
            yield subject, f"needs {option['name']}"
