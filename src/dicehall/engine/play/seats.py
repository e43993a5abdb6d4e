"""Who sits at a table, and who may see what."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

REFEREE = "referee"
SPECTATOR = "spectator"

Audience: TypeAlias = tuple[str, ...]
"""The seats that may see something. The referee is included only when named."""

EVERYONE: Audience = ("*",)
REFEREE_ONLY: Audience = (REFEREE,)

PLAYERS = "players"
"""The one seat of a character builder, and the usual one of a campaign."""

RIVAL = "rival"
"""A campaign's seat for a person who plays the second side of each of its games."""


def may_see(seat: str, audience: Audience) -> bool:
    return seat in audience or audience == EVERYONE


class PlayerKind(StrEnum):
    PERSON = "person"
    BOT = "bot"
    NOBODY = "nobody"  # every question takes its default


@dataclass(frozen=True)
class Player:
    """Whoever fills a seat. A bot with no `bot` named is the game's best.

    A person's `bot` is the one that a campaign has play for them when asked to.
    People who share a campaign's seat sit `apart` if each plays their own characters in its games.
    They are `grouped` while any is a member of its group.
    """

    kind: PlayerKind = PlayerKind.PERSON
    name: str = ""
    bot: str = ""
    real_dice: bool = False
    apart: bool = False
    grouped: bool = False


PERSON = Player()
BOT = Player(PlayerKind.BOT)
NOBODY = Player(PlayerKind.NOBODY)


@dataclass(frozen=True)
class Seat:
    """A place at the table. `usual` fills it unless the set-up says otherwise."""

    id: str
    name: str
    side: int | None = None
    usual: Player = PERSON


def side_of(seats: Iterable[Seat], seat: str) -> int | None:
    return next((known.side for known in seats if known.id == seat), None)


REFEREE_SEAT = Seat(REFEREE, "Referee", usual=NOBODY)
