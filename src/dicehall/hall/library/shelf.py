"""The shelf that the hall hands to rules: the library, saved characters and, at a terminal, files."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from dicehall import units
from dicehall.engine.play.setup import MAX_UNITS_A_SIDE
from dicehall.engine.play.shelf import Shelf, pinned_id
from dicehall.errors import BadInput, NotFound
from dicehall.hall.library.adventures import Adventures
from dicehall.hall.library.characters import Characters
from dicehall.hall.library.designs import Library
from dicehall.hall.library.forces import Missing, left_out, resolved
from dicehall.text import listed, quoted, read_text

_DESIGN_FILES = (*units.UNIT_SUFFIXES, ".toml")
_SHEET_FILES = (".txt", ".md")
_MOST_READ = 1000


class HallShelf(Shelf):
    """A name is read as a path only if there are `folders` to look in, which a server never gives.

    It keeps what files gave in `sheets_opened` and `passed_over`, for a terminal to show.
    """

    def __init__(
        self,
        game: str,
        library: Library,
        characters: Characters,
        adventures: Adventures,
        folders: Sequence[Path],
    ) -> None:
        self._game = game
        self._library = library
        self._characters = characters
        self._adventures = adventures
        self._folders = folders
        self.sheets_opened: dict[str, str] = {}
        self.passed_over: list[units.Skipped] = []

    def saved(self, name: str) -> str | None:
        if record_id := pinned_id(name):
            return None if self._library.holds(record_id) else self._characters.text(self._game, name)
        return None if self.built_ins_first else self._characters.text(self._game, name)

    def imported(self, name: str) -> str | None:
        if pinned_id(name):
            return self._library.text(name)
        return None if self.built_ins_first else self._library.over_built_in(name)

    def designs(self, name: str) -> tuple[str, ...]:
        file, _, part = name.rpartition("#") if re.search(r"(?i)\.(ssw|mul)#", name) else (name, "", "")
        if not (path := self._path(file)):
            text = self._library.text(name)
            return (text,) if text else ()
        if path.suffix.lower() not in _DESIGN_FILES:
            return ()
        found = list(islice(units.read_paths([path]), _MOST_READ))
        asides = [one for one in found if isinstance(one, units.Skipped) and one.is_aside]
        self.passed_over += [aside for aside in asides if aside not in self.passed_over]
        if path.suffix.lower() == ".mul":
            found = _part_of_force([one for one in found if one not in asides], file, part)
        looked_up = list(resolved(found, self._library))
        if skipped := [one for one in looked_up if isinstance(one, units.Skipped)]:
            if any(isinstance(one, Missing) for one in skipped):
                raise NotFound(f"{left_out(skipped)} The command is: dicehall library add PATH")
            raise BadInput(left_out(skipped))
        designs = [one for one in looked_up if isinstance(one, units.Design)]
        if path.suffix.lower() == ".ssw":
            designs = [_loadout(designs, file, part)]
        designs[:1] = [replace(first, notes=(*first.notes, *map(str, asides))) for first in designs[:1]]
        return tuple(map(units.to_toml, designs))

    def sheet(self, name: str) -> str | None:
        if pinned_id(name):
            return self.saved(name)
        path = self._path(name)
        if path and path.suffix.lower() not in units.UNIT_SUFFIXES:
            text = self.sheets_opened[name] = read_text(path)
            return text
        return self._characters.text(self._game, name)

    def design_names(self) -> tuple[str, ...]:
        return self._library.names()

    def sheet_names(self) -> tuple[str, ...]:
        return tuple(saved.name for saved in self._characters.all(self._game))

    def adventure(self, name: str) -> str | None:
        return self._adventures.text(self._game, name)

    def adventure_names(self) -> tuple[str, ...]:
        return tuple(kept.name for kept in self._adventures.all(self._game))

    def _path(self, name: str) -> Path | None:
        for folder in self._folders:
            if os.path.isfile(path := folder / os.path.expanduser(name)):  # noqa: PTH111, PTH113 (these never raise)
                return path
        if self._folders and name.lower().endswith(_DESIGN_FILES + _SHEET_FILES):
            raise NotFound(f"No file {quoted(name, 200)}.")
        return None


def _part_of_force(force: list[units.Result], file: str, part: str) -> list[units.Result]:
    """The units that `3` or `1-4+9` picks, counting from 1; with no `part`, all of them."""
    example = f"as in {file}#1-{min(len(force), MAX_UNITS_A_SIDE)}"
    if not part and len(force) > MAX_UNITS_A_SIDE:
        size = f"{len(force):,} units, and a side has at most {MAX_UNITS_A_SIDE}"
        raise BadInput(f"{quoted(file, 200)} holds {size}. Pick some by their places, {example}")
    picked = [] if part else force
    for run in part.split("+") if part else ():
        ends = re.fullmatch(r"\s*(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?\s*", run)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not 1 <= first <= last <= len(force):
            raise BadInput(f"Pick units from 1 to {len(force):,}, {example}, not {quoted(run)}.")
        picked += force[first - 1 : last]
    return picked


def _loadout(designs: list[units.Design], file: str, wanted: str) -> units.Design:
    fitting = [
        design
        for design in designs
        if not wanted or design.model.casefold().split()[-1:] == [wanted.casefold()]
    ]
    fitting = [
        design for design in designs if wanted and design.model.casefold() == wanted.casefold()
    ] or fitting
    if len(fitting) != 1:
        models = [design.model for design in designs]
        raise BadInput(f"{quoted(file, 200)} holds {listed(models)}. Name one, as in {file}#{models[0]}.")
    return fitting[0]
