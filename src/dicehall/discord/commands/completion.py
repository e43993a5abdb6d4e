"""What to suggest while somebody types a command's option."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from dicehall.discord.commands import sheets
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.markup import clip
from dicehall.discord.ui.messages import MAX_ENTRIES
from dicehall.engine.play.shelf import pinned
from dicehall.errors import NotFound
from dicehall.hall.catalogue import GameInfo, game_info
from dicehall.hall.library.designs import Search
from dicehall.names import fold

_TITLE = 75

Suggestions: TypeAlias = Iterable[tuple[str, str]]
"""Each one's label and value."""


@dataclass(frozen=True)
class Typing:
    """`text` is the option so far, and `others` are the command's other options."""

    context: Context
    text: str
    others: Mapping[str, object]

    @property
    def game(self) -> GameInfo:
        """The game that the command names, or else this channel's."""
        named = str(self.others.get("game") or "")
        return game_info(named or self.context.game())

    def matching(self, known: Suggestions) -> Suggestions:
        return ((label, value) for label, value in known if fold(self.text) in fold(label))


Completer: TypeAlias = Callable[[Typing], Suggestions]


def scenarios(typing: Typing) -> Suggestions:
    yield from typing.matching((setup.title or id_, id_) for id_, setup in typing.game.scenarios.items())
    yield from typing.matching(
        (one.name, one.id) for one in typing.context.hall.adventures.saved(typing.game.id)
    )


def adventures(typing: Typing) -> Suggestions:
    known = typing.context.hall.adventures.all(str(typing.others.get("game") or "") or None)
    return typing.matching((one.name, one.id) for one in known)


def side(typing: Typing) -> Suggestions:
    """Completes the last unit of a list, and keeps those before it."""
    before, comma, last = typing.text.rpartition(",")
    lead = f"{before}, " if comma else ""
    found = typing.context.hall.unit_names(typing.game.id, last.strip(), MAX_ENTRIES)
    written = (lead + (f'"{name}"' if {",", ":"} & set(name) else name) for name in found)
    return ((text, text) for text in written)


def sheet(typing: Typing) -> Suggestions:
    context, found = typing.context, []
    with suppress(NotFound):
        if not typing.others.get("game"):
            found += [one.name for one in sheets.at_table(context)]
    found += [
        saved.name for saved in context.hall.characters.all(str(typing.others.get("game") or "") or None)
    ]
    yield from typing.matching((name, name) for name in found)
    with suppress(NotFound):
        yield from (
            (name, name) for name in context.hall.unit_names(typing.game.id, typing.text, MAX_ENTRIES)
        )


def uploads(typing: Typing) -> Suggestions:
    hall = typing.context.hall
    # The label holds the id too, since Discord sends the label if the box is touched after choosing.
    sheets = (pinned(f"{saved.name} of {saved.game}", saved.id) for saved in hall.characters.all())
    yield from typing.matching((ref, ref) for ref in sheets)
    yield from ((e.ref, e.ref) for e in hall.library.search(Search(typing.text), MAX_ENTRIES))


def variants(typing: Typing) -> Suggestions:
    known = typing.context.hall.variants.all(str(typing.others.get("game") or "") or None)
    return typing.matching((name, name) for name in dict.fromkeys(one.name for one in known))


def deletions(typing: Typing) -> Suggestions:
    known = typing.context.hall.deleted.all()
    return typing.matching((clip(one.name, _TITLE), one.id) for one in known)


def seats(typing: Typing) -> Suggestions:
    places = typing.context.hall.chair(typing.context.table().match).snapshot().places
    return typing.matching((place.name, place.id) for place in places)


def bots(typing: Typing) -> Suggestions:
    return typing.matching((bot, bot) for bot in typing.game.bots)


def rulings(typing: Typing) -> Suggestions:
    return typing.matching((ruling.title, ruling.id) for ruling in typing.game.rulings)


def saved_games(typing: Typing) -> Suggestions:
    return typing.matching(
        (f"{clip(one.title, _TITLE)} ({'over' if one.outcome else one.kind.value}, {one.id})", one.id)
        for one in typing.context.saved()
    )
