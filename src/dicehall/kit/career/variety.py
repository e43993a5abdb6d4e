"""What keeps one career from reading like another: things drawn by lot, and wordings used only once."""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

from dicehall.engine.dice.pools import Actor, Pool, Roll
from dicehall.engine.display.told import BOOKKEEPER
from dicehall.engine.play.seats import REFEREE
from dicehall.engine.play.table import Table
from dicehall.text import spelled

T = TypeVar("T")

HEADQUARTERS = Actor(BOOKKEEPER, "Headquarters", REFEREE)


def drawn(table: Table, among: Sequence[T], purpose: str) -> T:
    """One of these, on a die of headquarters. With only one, nothing is rolled."""
    if len(among) == 1:
        return among[0]
    return among[table.total(Roll(Pool(1, len(among)), HEADQUARTERS, purpose)) - 1]


class Wordings:
    """Picks prose with no die rolled. Keep `used` as the career's `worded`, so that none comes twice."""

    def __init__(self, used: tuple[int, ...]) -> None:
        self.used = used

    def fresh(self, templates: Sequence[str], otherwise: str = "", /, **facts: object) -> str:
        """One not yet used, filled in with the facts, which also pick it. After the last, `otherwise`."""
        unused = [each for each in templates if _mark(each) not in self.used]
        if not unused:
            return otherwise.format(**facts)
        template = unused[_mark(f"{self.used}{facts}") % len(unused)]
        self.used += (_mark(template),)
        return template.format(**facts)


def out_of(won: int, fought: int, thing: str) -> str:
    """`two of its three battles`, `both its battles`, `8 of its 12 battles`."""
    if won == fought < 3:
        return f"its only {thing}" if fought == 1 else f"both its {thing}s"
    whole = spelled(fought)
    if won == fought:
        return f"all {whole} of its {thing}s"
    return f"{won if whole.isdigit() else spelled(won)} of its {whole} {thing}s"


def _mark(text: str) -> int:
    return crc32(text.encode())
