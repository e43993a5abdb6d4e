"""What a seat sees, in a vocabulary that every front end can draw. All text here is plain text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from dicehall.engine.display.events import Tone


@dataclass(frozen=True)
class Meter:
    """How much of something is left. With `sides` set it is drawn as dice, otherwise as a bar.

    One that is `rising` counts toward a goal, so a low value is no danger.
    """

    label: str
    value: int
    full: int
    sides: int = 0
    rising: bool = False


@dataclass(frozen=True)
class Fact:
    label: str
    text: str


@dataclass(frozen=True)
class Tag:
    """A word or two on a unit's condition: `jammed`, `on fire`."""

    text: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Item:
    """A weapon, rack or gadget, which is `ready` or else spent, jammed or taken. `note` may say which.

    One that is `one_shot` is counted on even the briefest card.
    """

    label: str
    note: str = ""
    ready: bool = True
    one_shot: bool = False


class MedalShape(StrEnum):
    DISC = "disc"
    CROSS = "cross"
    MALTESE = "maltese"
    STAR = "star"
    SUNBURST = "sunburst"
    SHIELD = "shield"
    COG = "cog"


@dataclass(frozen=True)
class Medal:
    """A decoration: a `ribbon` with these stripes, and a pendant of this `metal`. Colours are `#rrggbb`."""

    name: str
    ribbon: tuple[str, ...] = ()
    shape: MedalShape = MedalShape.DISC
    metal: str = "#c9a23f"


@dataclass(frozen=True)
class Card:
    """One unit or character. `art` names an SVG file in the game's `art` folder."""

    id: str
    title: str
    subtitle: str = ""
    meters: tuple[Meter, ...] = ()
    facts: tuple[Fact, ...] = ()
    tags: tuple[Tag, ...] = ()
    items: tuple[Item, ...] = ()
    medals: tuple[Medal, ...] = ()
    art: str = ""
    seat: str = ""
    out: bool = False

    @property
    def stores(self) -> tuple[Item, ...]:
        """Its one-shot items, ready or spent, while it is in the fight."""
        return () if self.out else tuple(item for item in self.items if item.one_shot)


@dataclass(frozen=True)
class Group:
    """Cards under one heading, such as a side."""

    title: str
    cards: tuple[Card, ...]
    side: int | None = None


@dataclass(frozen=True)
class Reach:
    """The distances along a track at which something that a unit has ready can strike."""

    label: str
    nearest: int
    farthest: int


@dataclass(frozen=True)
class Token:
    """A unit on a track or map. `place` is its place on a track, and its row on a map.

    Its `id` is its card's. `meter` is the one that says how near it is to falling, and `stores` are its
    one-shot weapons. A `fixed` one is part of the ground, such as a command post.
    """

    id: str
    label: str
    side: int
    place: int = 0
    art: str = ""
    out: bool = False
    meter: Meter | None = None
    stores: tuple[Item, ...] = ()
    reaches: tuple[Reach, ...] = ()
    tags: tuple[Tag, ...] = ()
    fixed: bool = False


@dataclass(frozen=True)
class Track:
    """Places on one line, from `low` to `high`, each of which is one `unit` from the next.

    `ranges` are what players call a distance of none, of one, and so on.
    """

    title: str
    low: int
    high: int
    tokens: tuple[Token, ...]
    unit: str = "band"
    ranges: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    """An arrow from one token to another: who is on whom."""

    source: str
    target: str
    label: str = ""


@dataclass(frozen=True)
class Engagement:
    """Two sides facing each other, and who is engaged with whom."""

    title: str
    tokens: tuple[Token, ...]
    links: tuple[Link, ...] = ()

    def pairings(self) -> Iterator[tuple[Link, bool]]:
        """Each link, and whether it is returned in kind. Of two that are, only the first is given."""
        for place, link in enumerate(self.links):
            returned = Link(link.target, link.source, link.label)
            if returned not in self.links[:place]:
                yield link, returned in self.links


@dataclass(frozen=True)
class Grid:
    """Rows under column headings: a ledger, a history, a matchup table."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Note:
    """`brief` is what a prompt's note repeats of it, which a screen that shows both leaves out."""

    title: str
    text: str
    brief: str = ""


@dataclass(frozen=True)
class View:
    """Everything on the table. `status` is one line on where things stand."""

    status: str = ""
    groups: tuple[Group, ...] = ()
    track: Track | None = None
    engagement: Engagement | None = None
    grids: tuple[Grid, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class RecordSheet:
    """One unit or character on paper. `text` reads back the same; `figures` is its JSON form."""

    name: str
    card: Card
    text: str = ""
    figures: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


class Backdrop(StrEnum):
    """The texture and lettering that a front end sets a game in."""

    PAPER = "paper"
    HEXES = "hexes"
    SKY = "sky"
    STARS = "stars"
    RADAR = "radar"


@dataclass(frozen=True)
class Look:
    """A game's colours (`#rrggbb`) and the piece of its art that stands for it.

    `accent` must be readable on white, and `accent_dark` on near black.
    """

    accent: str
    accent_dark: str
    emblem: str = "emblem"
    backdrop: Backdrop = Backdrop.PAPER
