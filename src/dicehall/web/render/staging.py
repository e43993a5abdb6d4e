"""What a page's stage is given, as JSON: the scene to draw and the beats to play. See `static/stage`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic_core import to_json

from dicehall.caches import last_answer
from dicehall.engine.dice.pools import Counting
from dicehall.engine.display.cues import Cue
from dicehall.engine.display.events import Event, Rolled, Tone
from dicehall.engine.display.told import Told, with_rolls
from dicehall.engine.display.views import Card, Fact, Link, Meter, Token, View
from dicehall.hall.catalogue import game_info
from dicehall.web.live.feeds import in_story
from dicehall.web.render.templating import art_url

_FEW = 4
_MOST_FACES = 12
_UNSPOKEN = (Tone.STORY, Tone.CHAT, Tone.IDLE, Tone.REFEREE)


@dataclass(frozen=True)
class Figure:
    """`meters` has the token's own first. Only a few figures have room for more, or for `facts`."""

    token: Token
    picture: str
    meters: tuple[Meter, ...]
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Ruler:
    low: int
    high: int
    unit: str
    ranges: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    """One that is not `mapped` was made from the cards, since the game drew no map."""

    title: str
    mapped: bool
    ruler: Ruler | None
    figures: tuple[Figure, ...]
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Throw:
    """A roll's first faces, each with the class that marks it, and how many `more` there were."""

    id: str
    by: str
    name: str
    sides: int
    faces: tuple[tuple[int, str], ...]
    more: int
    result: str


@dataclass(frozen=True)
class Beat:
    """A line with its rolls. `number` is that of the last of their events."""

    number: int
    text: str
    tone: Tone
    cues: tuple[Cue, ...]
    throws: tuple[Throw, ...]


BARE = to_json(Scene("", False, None, (), ())).decode()
"""The scene of a table that has no stage, such as a campaign's."""


@last_answer
def scene(game: str, view: View) -> str:
    info, track, drawn = game_info(game), view.track, view.track or view.engagement
    cards = {card.id: card for group in view.groups for card in group.cards}
    tokens = drawn.tokens if drawn and drawn.tokens else _from_cards(view)
    few = len(tokens) <= _FEW
    figures = tuple(_figure(one, cards.get(one.id), art_url(info, one.art), few) for one in tokens)
    ruler = Ruler(track.low, track.high, track.unit, track.ranges) if track else None
    links = view.engagement.links if view.engagement else ()
    return to_json(Scene(drawn.title if drawn else "", bool(drawn), ruler, figures, links)).decode()


def _from_cards(view: View) -> tuple[Token, ...]:
    """Where there are sides, bystanders keep off the stage."""
    groups = [group for group in view.groups if group.side is not None] or view.groups
    return tuple(
        Token(card.id, card.title, group.side or 0, row, card.art, card.out, tags=card.tags)
        for group in groups
        for row, card in enumerate(group.cards)
    )


def _figure(token: Token, card: Card | None, picture: str, few: bool) -> Figure:
    meters = card.meters if card else ()
    if token.meter:
        meters = (token.meter, *(meter for meter in meters if meter.label != token.meter.label))
    facts = card.facts[:2] if card and few and not meters and not token.out else ()
    return Figure(token, picture, meters[: _FEW if few else 1], facts)


def acted(events: Iterable[Event]) -> list[Event]:
    """Those that a stage shows. Talk and the story's prose are for reading."""
    return [
        event
        for event in events
        if not (event.undone or event.post)
        and (event.roll or event.cues or event.tone not in _UNSPOKEN)
        and in_story(event)
    ]


@last_answer
def beats(events: Sequence[Event]) -> str:
    """Every screen of a table asks for the same in a row, so they are written once."""
    return to_json([_beat(told) for told in with_rolls(events)]).decode()


def _beat(told: Told) -> Beat:
    line, throws = told.line, tuple(_throw(event.roll) for event in told.rolls if event.roll)
    if line is None:
        headings = "; ".join(event.roll.heading for event in told.rolls if event.roll)
        return Beat(told.rolls[-1].number, headings, Tone.PLAIN, (), throws)
    return Beat(line.number, line.text, line.tone, line.cues, throws)


def _throw(roll: Rolled) -> Throw:
    faces = tuple((face, _mark(roll, place)) for place, face in enumerate(roll.faces[:_MOST_FACES]))
    more = len(roll.faces) - len(faces)
    return Throw(roll.identity, roll.by, roll.name, roll.pool.sides, faces, more, roll.result)


def _mark(roll: Rolled, place: int) -> str:
    if not place and roll.pool.telltale:
        return "telltale shows" if roll.telltale else "telltale"
    if roll.pool.counting in (Counting.SUM, Counting.DOUBLES):
        return ""
    return "counts" if roll.pool.worth(roll.faces[place]) else "idle"
