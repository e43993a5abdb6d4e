"""What every career keeps. A campaign's state holds it as `career`, which is None in a plain campaign."""

from dataclasses import dataclass
from typing import Annotated

from dicehall.engine.display.events import Tone
from dicehall.engine.forms.dials import Dial


@dataclass(frozen=True)
class Risk:
    """The chances of a mission's fight, for the career's side. With no `samples`, they are solved.

    `casualty`, where a game works it out, is the chance that at least one of that side goes down.
    """

    win: float
    loss: float
    samples: int = 0
    casualty: float | None = None


@dataclass(frozen=True)
class Offer:
    """A mission to choose. A game subclasses it to add the enemy and its own terms.

    `reward` says what it brings, and `worth` is that as one number. One that needs no fight, such as leave,
    has no `risk`.
    """

    id: str
    title: str
    brief: str
    reward: str
    worth: int
    risk: Risk | None = None


@dataclass(frozen=True)
class Entry:
    """A paragraph of the logbook."""

    when: str
    text: str
    tone: Tone = Tone.STORY


@dataclass(frozen=True)
class Kill:
    """A mark on the kill board. `art` names a drawing of what was brought down."""

    when: str
    by: str
    what: str
    art: str = ""


@dataclass(frozen=True)
class Obituary:
    name: str
    when: str
    text: str


@dataclass(frozen=True)
class Ending:
    """`title` is a few words for the roll of careers, and `text` a paragraph. The first side has `won`."""

    won: bool
    title: str
    text: str
    drawn: bool = False


@dataclass(frozen=True)
class Progress:
    """A game subclasses it to add its own fields, and to give `offers` and `taken` its own kind of offer.

    `period` counts the time gone by, and `purse` is whatever the game spends. A career ends within an
    evening, so its lists need no `History`. `worded` is what `Wordings` has used, and `news_from` how
    long the logbook was before the last mission was written up.
    """

    period: Annotated[int, Dial("Career's time gone by", 0, 999)] = 0
    purse: Annotated[int, Dial("Career's purse", 0, 999_999)] = 0
    offers: tuple[Offer, ...] = ()
    taken: Offer | None = None
    left_to_bots: bool = False
    logbook: tuple[Entry, ...] = ()
    kills: tuple[Kill, ...] = ()
    obituaries: tuple[Obituary, ...] = ()
    ending: Ending | None = None
    worded: tuple[int, ...] = ()
    news_from: int = 0
