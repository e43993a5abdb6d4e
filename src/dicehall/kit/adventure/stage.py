"""What a game supplies so that gamebooks can be played in its scenes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from dicehall.caches import remembered
from dicehall.engine.forms.fields import Field, Value, Values
from dicehall.engine.play.table import Table
from dicehall.errors import BadInput
from dicehall.kit.adventure.beats import Dialect, parsed
from dicehall.kit.adventure.checks import Checked, Fault, Mistake, check
from dicehall.kit.adventure.gamebook import Gamebook, Npc, ReadyCharacter
from dicehall.kit.adventure.state import Foe, Keys, Offer, Roller, Walk, stored
from dicehall.text import quoted

S = TypeVar("S")


class Stage(ABC, Generic[S]):
    """A game rolls a trial after `walk.take`, notes the result by `Walk.decided`, then calls `settle`."""

    dialect: Dialect

    @abstractmethod
    def walk_in(self, scene: S) -> Walk | None: ...

    @abstractmethod
    def with_walk(self, scene: S, walk: Walk) -> S: ...

    def hosting(self, scene: S, walk: Walk) -> S:
        """The scene with this new walk in place of any script that it had."""
        return self.with_walk(scene, walk)

    @abstractmethod
    def party(self, scene: S) -> Sequence[Roller]:
        """The players' characters who are in action."""

    @abstractmethod
    def chance(self, scene: S, offer: Offer) -> float:
        """That of the party's best roll for a trial, with nothing spent."""

    def advisable(self, offers: Sequence[Offer]) -> Sequence[Offer]:
        """Those that the default may fall on: at least one."""
        return offers

    @abstractmethod
    def play_out(self, table: Table, scene: S, offer: Offer) -> S:
        """Take a trial and settle it, by the real rules and plain tactics, asking nobody."""

    @abstractmethod
    def clear(self, scene: S) -> S:
        """Without the trial in hand, or its NPCs."""

    @abstractmethod
    def harm(self, table: Table, scene: S, amount: int, victims: Sequence[Roller]) -> S: ...

    @abstractmethod
    def rest(self, table: Table, scene: S, amount: int) -> S: ...

    def begin(self, table: Table, scene: S) -> S:
        """Before the first passage."""
        return scene

    def arrive(self, table: Table, scene: S, values: Values) -> S:
        """Apply a passage's own keys."""
        return scene

    def finish(self, table: Table, scene: S) -> S:
        """After an ending has been read."""
        return scene

    @abstractmethod
    def read_foe(self, foe: Foe) -> object:
        """Raise `BadInput` if it could not be brought on."""

    @abstractmethod
    def read_character(self, character: ReadyCharacter) -> object:
        """Raise `BadInput` if its sheet cannot be read."""

    def foe(self, npc: Npc) -> Foe:
        return Foe(npc.name, own_keys(self.dialect.npc, npc.values))

    def check(self, book: Gamebook) -> Checked:
        """All of a book's mistakes but those of its cast and house rules, which starting it shows."""
        return _checked(self, _Known(stored(book).key, [book]))

    def _check(self, book: Gamebook) -> Checked:
        checked = check(book, self.dialect)
        return Checked((*self._unreadable(book, checked), *checked.mistakes), checked.thorough)

    def _unreadable(self, book: Gamebook, checked: Checked) -> Iterator[Mistake]:
        people: tuple[Npc | ReadyCharacter, ...] = (*book.npcs, *book.characters)
        for one in people:
            subject = f"The {'NPC' if isinstance(one, Npc) else 'character'} {quoted(one.name)}"
            try:
                self.read_foe(self.foe(one)) if isinstance(one, Npc) else self.read_character(one)
            except BadInput as error:
                if not any(mistake.problem.startswith(subject) for mistake in checked.mistakes):
                    yield Mistake(Fault.VALUE, f"{subject}: {error}", "Rewrite it.")


@dataclass(frozen=True)
class _Known:
    """A book, by the hash of its text. The check takes the book out, so that the cache does not keep it."""

    key: str
    book: list[Gamebook] = field(compare=False)


@remembered(2)
def _checked(stage: Stage[Any], known: _Known) -> Checked:
    """Setting a game up starts it several times over, and a long book takes a second to follow."""
    return stage._check(known.book.pop())


def own_keys(known: Sequence[Field], given: Mapping[str, Value]) -> Keys:
    return tuple((key.name, parsed(key, given[key.name])) for key in known if key.name in given)
