"""What is on a table. All text is plain text."""

from typing import Annotated

from pydantic import Field

from dicehall.engine.display.events import Tone
from dicehall.engine.display.views import MedalShape
from dicehall.web.api.shapes import Figures, Shown, reused


class Meter(Shown):
    label: str
    value: int
    full: int
    sides: int
    """Of the dice that it counts, or 0 if it counts points."""
    rising: bool
    """Whether it counts toward a goal, and not what is left."""


class Fact(Shown):
    label: str
    text: str


class Tag(Shown):
    text: str
    tone: Tone


class Item(Shown):
    label: str
    note: str
    ready: bool
    one_shot: bool


class Medal(Shown):
    name: str
    ribbon: list[str]
    """Its stripes, as `#rrggbb`."""
    shape: MedalShape
    metal: str


class Card(Shown):
    """One unit or character."""

    id: str
    title: str
    subtitle: str
    meters: list[Meter]
    facts: list[Fact]
    tags: list[Tag]
    items: list[Item]
    medals: list[Medal]
    art: str
    """One of the game's `art`."""
    seat: str
    out: bool


class Group(Shown):
    title: str
    cards: list[Annotated[Card, reused(Card)]]
    side: int | None


class Reach(Shown):
    """The distances along a track at which something that a unit has ready can strike."""

    label: str
    nearest: int
    farthest: int


class Marker(Shown):
    """A unit on a track or map. Its `id` is its card's."""

    id: str
    label: str
    side: int
    place: int
    art: str
    out: bool
    meter: Meter | None
    """The one that says how near it is to falling."""
    stores: list[Item]
    """Its one-shot weapons."""
    reaches: list[Reach]
    tags: list[Tag]
    fixed: bool
    """Whether it is part of the ground, as a command post is."""


class Track(Shown):
    title: str
    low: int
    high: int
    unit: str
    ranges: list[str]
    """What players call a distance of none, of one, and so on."""
    markers: list[Marker] = Field(validation_alias="tokens")


class Arrow(Shown):
    source: str
    target: str
    label: str


class Engagement(Shown):
    title: str
    markers: list[Marker] = Field(validation_alias="tokens")
    arrows: list[Arrow] = Field(validation_alias="links")


class Grid(Shown):
    title: str
    columns: list[str]
    rows: list[list[str]]


class Note(Shown):
    title: str
    text: str


class View(Shown):
    status: str
    groups: list[Group]
    track: Track | None
    engagement: Engagement | None
    grids: list[Grid]
    notes: list[Note]


class Sheet(Shown):
    """One unit or character on paper."""

    name: str
    card: Card
    text: str
    """The sheet as text that reads back the same."""
    figures: Figures
    warnings: list[str]
