"""How the rolls that the Risus games share are told."""

from collections.abc import Sequence
from typing import NamedTuple

from dicehall.engine.display.cues import Cue
from dicehall.engine.display.events import Rolled, Telling
from dicehall.kit.cues import roll_cues, total_of


class Opposed(NamedTuple):
    """Two throws, each a leader's roll and then any helpers'. The higher wins, and a tie is nobody's."""

    first: Sequence[Rolled]
    second: Sequence[Rolled]

    @property
    def totals(self) -> tuple[int, int]:
        return total_of(self.first), total_of(self.second)

    @property
    def cues(self) -> tuple[Cue, ...]:
        first, second = self.totals
        return (*roll_cues(self.first, second + 1), *roll_cues(self.second, first + 1))


def single_action_throws(telling: Telling, first: int = 1, second: int = 1) -> list[Opposed]:
    """The single action just rolled between bands of these sizes: each tie, and then the deciding throws."""
    rolls, size = telling.rolls, first + second
    rollers = [roll.by for roll in rolls[-size:]]
    found: list[Opposed] = []
    for end in range(len(rolls), size - 1, -size):
        made = rolls[end - size : end]
        throws = Opposed(made[:first], made[first:])
        if found and ([roll.by for roll in made] != rollers or len(set(throws.totals)) > 1):
            break
        found.insert(0, throws)
    return found
