"""What a tour keeps, beyond the squadron itself. Time is counted in the calendar's dates."""

from dataclasses import dataclass
from typing import Annotated

from dicehall.engine.forms.dials import Dial
from dicehall.kit.career import Offer, Progress


@dataclass(frozen=True)
class Enemy:
    """One with a `pilot` is the ace."""

    model: str
    dice: int
    pilot: str = ""


@dataclass(frozen=True)
class Assignment(Offer):
    """A job, as it was dealt. Its `worth` is the laurels. One with no `enemies` is a rest."""

    job: str = ""
    place: str = ""
    favours: int = 0
    enemies: tuple[Enemy, ...] = ()
    from_ambush: bool = False


@dataclass(frozen=True)
class Posting:
    """A pilot's time with the flight. Until the date `back` he is away, for the reason `where`."""

    member: str
    name: str
    joined: int = 0
    strain: Annotated[int, Dial("strain", 0, 99)] = 0
    back: Annotated[int, Dial("away until the date numbered", 0, 99)] = 0
    where: str = ""
    stock: bool = True
    memories: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ace:
    """`fate` is set once he is dead or a prisoner, and `victims` are ours that he has downed."""

    name: str
    colours: str
    victories: Annotated[int, Dial("victories", 0, 99)]
    regard: Annotated[int, Dial("regard for the flight", -9, 9)] = 0
    back: Annotated[int, Dial("away until the date numbered", 0, 99)] = 0
    meetings: int = 0
    falls: int = 0
    victims: tuple[str, ...] = ()
    fate: str = ""


@dataclass(frozen=True)
class Tour(Progress):
    """The last of the `aces` is the one who flies now.

    `luck` is one roll, which makes one tour's people and wording differ from another's.
    """

    offers: tuple[Assignment, ...] = ()
    taken: Assignment | None = None
    laurels: Annotated[int, Dial("Laurels won", 0, 999)] = 0
    goal: Annotated[int, Dial("Laurels needed", 1, 999)] = 1
    luck: int = 0
    postings: tuple[Posting, ...] = ()
    aces: tuple[Ace, ...] = ()
    flown: tuple[str, ...] = ()
    dismissals: int = 0
    owes_wreath: bool = False
