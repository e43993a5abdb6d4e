"""What games between two sides share: enlisting units, drawing the sides, and saying who has won."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from dicehall.engine.display.views import Card, Group, Token
from dicehall.engine.play.rules import Outcome, Result
from dicehall.engine.play.seats import Seat
from dicehall.engine.play.setup import side_seat, unique_name


class OnASide(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def side(self) -> int: ...


U = TypeVar("U", bound=OnASide)


class Enlisted(NamedTuple):
    """A new unit's id, name and seat, and all the table's seats with that one among them."""

    id: str
    name: str
    seat: str
    seats: tuple[Seat, ...]


def enlist(
    name: str,
    side: int,
    side_names: Sequence[str],
    units: Iterable[OnASide],
    seats: tuple[Seat, ...],
    *,
    seat: str = "",
    own_seat: bool = False,
) -> Enlisted:
    """Name a unit unlike the other `units`. It sits in the `seat` named, or one of its own, or its side's."""
    id_, name = unique_name(name, (unit.id for unit in units))
    place = side_seat(side, side_names[side], seat or (name if own_seat else ""))
    is_new = all(known.id != place.id for known in seats)
    return Enlisted(id_, name, place.id, (*seats, place) if is_new else seats)


def side_groups(
    side_names: Sequence[str], units: Sequence[U], card: Callable[[U], Card]
) -> tuple[Group, ...]:
    """Each side's cards, under its name."""
    return tuple(
        Group(name, tuple(card(unit) for unit in units if unit.side == side), side)
        for side, name in enumerate(side_names)
    )


def token_of(card: Card, side: int, place: int, meter: str = "") -> Token:
    """A card's token, with the meter of this label or else its first."""
    shown = next((one for one in card.meters if one.label == meter), next(iter(card.meters), None))
    return Token(card.id, card.title, side, place, card.art, card.out, shown, card.stores, tags=card.tags)


def lined_up(groups: Sequence[Group], meter: str = "") -> tuple[Token, ...]:
    """A token for each card of the two sides, for an `Engagement`."""
    return tuple(
        token_of(card, side, place, meter)
        for side, group in enumerate(groups)
        for place, card in enumerate(group.cards)
    )


def last_standing(first: bool, second: bool) -> Result:
    """The result, from whether each side is still in the fight. Both or neither is a draw."""
    if first == second:
        return Result.DRAW
    return Result.WIN if first else Result.LOSS


def victory(side_names: Sequence[str], winner: int, how: str = "") -> Outcome:
    """`Victory for Blue: Red has fled.`"""
    text = f"Victory for {side_names[winner]}{f': {how}' if how else ''}."
    return Outcome(Result.WIN.for_side(winner), text)


def draw(why: str) -> Outcome:
    """`A draw: nobody can fire.`"""
    return Outcome(Result.DRAW, f"A draw: {why}.")
