"""The units and sheets that people have brought along, as rules see them."""

import re
import secrets
from collections.abc import Mapping
from copy import copy
from types import MappingProxyType

from dicehall.engine.forms.fields import Value
from dicehall.engine.play.setup import BUILT_IN, MAX_NAME, Entrant

_ID_BYTES = 5
_PIN = re.compile(rf" ?@([0-9a-f]{{{2 * _ID_BYTES}}})\b")
# What a side or a crew is split at.
_SEPARATORS = re.compile(r'[,:"@/+()\[\]]')


class Shelf:
    """Looks up a name in the library or, at a terminal, a path on disk. This one is empty.

    Any name may be `pinned`, and then means that one record.
    """

    built_ins_first = False
    house_rules: Mapping[str, Value] = MappingProxyType({})
    """Those of the set-up that a unit is wanted for, not yet checked. Its variant may add units."""

    def saved(self, name: str) -> str | None:
        """The text of the saved sheet that this name means even if a built-in has it too."""
        return None

    def imported(self, name: str) -> str | None:
        """The TOML of the library's design that this name means even if a built-in has it too."""
        return None

    def designs(self, name: str) -> tuple[str, ...]:
        """The 'Mech designs that a name stands for, each as TOML. A force list holds several."""
        return ()

    def sheet(self, name: str) -> str | None:
        """The text of this game's saved sheet of that name, or of that file."""
        return None

    def design_names(self) -> tuple[str, ...]:
        return ()

    def sheet_names(self) -> tuple[str, ...]:
        return ()

    def adventure(self, name: str) -> str | None:
        """The TOML of this game's saved adventure of that title."""
        return None

    def adventure_names(self) -> tuple[str, ...]:
        return ()

    def under(self, house_rules: Mapping[str, Value]) -> "Shelf":
        shelf = copy(self)
        shelf.house_rules = house_rules
        return shelf

    def seen_by(self, entrant: Entrant) -> "Shelf":
        """The shelf to look this entrant up on. Nothing takes the place of a `stock` one."""
        shelf = copy(self)
        shelf.built_ins_first = entrant.stock
        return shelf


EMPTY_SHELF = Shelf()


def new_record_id() -> str:
    return secrets.token_hex(_ID_BYTES)


def pinned(name: str, record_id: str) -> str:
    """`Ulf @3fa9c01b2e`, which goes wherever a unit's name does. Only the id counts."""
    return " ".join([*_SEPARATORS.sub(" ", name[:MAX_NAME]).split(), f"@{record_id}"])


def pinned_id(text: str) -> str | None:
    """The id in what `pinned` wrote. The name before it may be left out."""
    found = re.fullmatch(rf"[^@/+]*@([0-9a-f]{{{2 * _ID_BYTES}}})", text.strip())
    return found[1] if found else None


def unpinned(text: str) -> str:
    """The text without its ids, for a title."""
    return _PIN.sub("", text).replace(BUILT_IN, "") or text
