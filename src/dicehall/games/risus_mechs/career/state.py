"""What a mercenary company keeps beside its pilots and 'Mechs."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from dicehall.engine.forms.dials import Dial
from dicehall.games.risus_mechs.mech import Rank
from dicehall.kit.career import Offer, Progress


class Terms(StrEnum):
    CASH = "cash"
    SALVAGE = "salvage"
    COVER = "cover"


@dataclass(frozen=True)
class Enemy:
    chassis: str
    rank: Rank


@dataclass(frozen=True)
class Contract(Offer):
    """Its `id` is its job's, and the terms take shares of its `fee`. A quiet month has no enemies."""

    fee: int = 0
    berths: int = 0
    enemies: tuple[Enemy, ...] = ()


@dataclass(frozen=True)
class Done:
    """A contract that was fought, and what it paid."""

    job: str
    won: bool
    pay: int


@dataclass(frozen=True)
class Record:
    """A pilot's time with the company. `id` is the member's, and `moments` counts those told of them."""

    id: str
    joined: int
    kills: tuple[str, ...] = ()
    medals: tuple[str, ...] = ()
    moments: int = 0


@dataclass(frozen=True)
class Books(Progress):
    """`terms` are those of the contract in hand, and `insured` is the hangar's worth when it was signed."""

    offers: tuple[Contract, ...] = ()
    taken: Contract | None = None
    debt: Annotated[int, Dial("Debt", 0, 999_999)] = 0
    repaid: Annotated[int, Dial("Debt repaid so far", 0, 999_999)] = 0
    missed: int = 0
    borrowed: bool = False
    terms: Terms = Terms.CASH
    insured: int = 0
    done: tuple[Done, ...] = ()
    records: tuple[Record, ...] = ()

    def record(self, id_: str) -> Record:
        return next(record for record in self.records if record.id == id_)

    def with_record(self, record: Record) -> "Books":
        return replace(self, records=tuple({each.id: each for each in (*self.records, record)}.values()))

    def repaying(self, amount: int) -> "Books":
        """With so much off the debt. The purse is left to the caller."""
        amount = min(amount, self.debt)
        return replace(self, debt=self.debt - amount, repaid=self.repaid + amount)
