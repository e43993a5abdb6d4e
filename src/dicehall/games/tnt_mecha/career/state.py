"""A front between battles. The first side's 'Mechs and supply are the company's members and purse."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from dicehall.engine.forms.dials import Dial
from dicehall.games.tnt_mecha.campaign.state import Company, Member
from dicehall.games.tnt_mecha.career.terms import ADVANCE, BORDER, LAST_PLACE, TERMS
from dicehall.kit.career import Offer, Progress


@dataclass(frozen=True)
class Plan(Offer):
    """Its `id` is a stance, and `against` the one that the other side is expected to take."""

    weather: int = 0
    against: str = ADVANCE


@dataclass(frozen=True)
class Orders:
    """One side's day: its stance, and the ids of the 'Mechs that go."""

    stance: str
    lance: tuple[str, ...]


@dataclass(frozen=True)
class Front(Progress):
    """`line` is the place being fought for. It is off either end once that headquarters has fallen.

    With `rivals` a person commands the second side too, and `ready` are the sides that have done spending.
    `orders` are those of the battle that is out, and `dug_in` is whether the first side was in the last.
    """

    offers: tuple[Plan, ...] = ()
    taken: Plan | None = None
    line: Annotated[int, Dial("The line, in sectors from the first headquarters", 0, LAST_PLACE)] = BORDER
    theirs: tuple[Member, ...] = ()
    their_purse: Annotated[int, Dial("The second side's supply", 0, 999)] = 0
    rivals: bool = False
    ready: tuple[int, ...] = ()
    orders: tuple[Orders, ...] = ()
    dug_in: bool = False
    prisoners: tuple[str, ...] = ()


@dataclass(frozen=True)
class War(Company):
    """A company, which is at war if it has a `career`."""

    career: Front | None = None

    @property
    def front(self) -> Front:
        assert self.career
        return self.career

    def with_front(self, **changes: Any) -> Self:
        return replace(self, career=replace(self.front, **changes))

    def roll_of(self, side: int) -> tuple[Member, ...]:
        """All who have served on a side."""
        return self.front.theirs if side else self.members

    def force(self, side: int) -> tuple[Member, ...]:
        return tuple(member for member in self.roll_of(side) if member.serving)

    def with_force(self, side: int, *members: Member) -> Self:
        """Each takes the place of the one with its id, or joins."""
        if not side:
            return self.with_members(*members)
        return self.with_front(theirs=tuple({m.id: m for m in (*self.front.theirs, *members)}.values()))

    def supply(self, side: int) -> int:
        return self.front.their_purse if side else self.front.purse

    def paid(self, side: int, amount: int) -> Self:
        """With this much more supply, or less, down to none."""
        left = max(self.supply(side) + amount, 0)
        return self.with_front(their_purse=left) if side else self.with_front(purse=left)

    def lead(self, side: int) -> int:
        """How many sectors beyond the border a side has pushed the line."""
        return BORDER - self.front.line if side else self.front.line - BORDER

    @property
    def sector(self) -> int:
        """The place at which the armies stand."""
        return min(max(self.front.line, 0), LAST_PLACE)

    @property
    def place(self) -> str:
        return TERMS.places[self.sector]

    @property
    def day(self) -> int:
        return self.front.period + 1

    def is_played(self, side: int) -> bool:
        """Whether a person commands that side."""
        return not side or self.front.rivals
