"""One fighter against one, solved for both: each chooses a cliché and a pump, the attacker first."""

from math import prod
from random import Random

import numpy as np

from dicehall.engine.odds.appraisal import DRAWN
from dicehall.engine.odds.matrix_games import Array, Countdown, Moves, in_turn
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.games.risus.rules import rolls
from dicehall.games.risus.rules.fighter import Fighter
from dicehall.games.risus.strategy.matchup import pools, round_chances

_MOST_CELLS = 600_000
_MOST_MOVES = 6_000
_LARGEST_ROLL = 400
_OUT = -1
_NO_DICE = SamplingTable(Random(0))  # a lone fighter takes a loss with no roll


def at_rest(fighter: Fighter) -> Fighter:
    """Between rounds, with nothing chosen."""
    return fighter._replace(using=0, pump=0, who=None)


def is_small(first: Fighter, second: Fighter) -> bool:
    def moves(fighter: Fighter) -> float:
        conditions = prod(max(r.dice, 1) for r in fighter.ratings) + fighter.spare
        return conditions * sum(rating.dice / 2 + fighter.spare + 1.5 for rating in fighter.ratings)

    rolled = max((r.dice + f.spare) * r.sides for f in (first, second) for r in f.ratings)
    most = max(moves(first), moves(second))
    return moves(first) * moves(second) <= _MOST_CELLS and most <= _MOST_MOVES and rolled <= _LARGEST_ROLL


class _Side:
    """Every condition that a fighter can come to, every move in each, and what each loss then leaves."""

    def __init__(self, top: Fighter) -> None:
        conditions, numbers = [top], top.numbers
        self.places = {top: 0}
        self.rows: dict[Fighter, int] = {}
        after: dict[int, list[int]] = {
            loss: [] for loss in (0, numbers.round_cost, numbers.inappropriate_cost)
        }
        counts = []
        for fighter in conditions:  # it grows as it is walked
            ready = (fighter._replace(using=using) for using in range(len(fighter.ratings)))
            moves = [one._replace(pump=pump) for one in ready for pump in range(one.dice + 1)]
            counts.append(len(moves))
            for move in moves:
                self.rows[move] = len(self.rows)
                for loss, places in after.items():
                    (left,) = rolls.end_round(_NO_DICE, (move,), loss)
                    if left.dice and (rested := at_rest(left)) not in self.places:
                        self.places[rested] = len(conditions)
                        conditions.append(rested)
                    places.append(self.places[at_rest(left)] if left.dice else _OUT)
        self.moves, self.after = Moves(counts), {loss: np.array(places) for loss, places in after.items()}
        kinds = [(pools((move,)), move.rating.inappropriate) for move in self.rows]
        examples = dict(zip(kinds, self.rows, strict=True))
        self.examples = list(examples.values())
        """One move of each kind that rolls differently, or for different stakes."""
        self.kinds = np.array(list(map({kind: n for n, kind in enumerate(examples)}.__getitem__, kinds)))


class Duel:
    def __init__(self, first: Fighter, second: Fighter) -> None:
        self._sides = ours, theirs = _Side(at_rest(first)), _Side(at_rest(second))
        chances: dict[tuple[int, int], Array] = {}
        for a, mine in enumerate(ours.examples):
            for b, yours in enumerate(theirs.examples):
                for result, chance in zip((1, 0, -1), round_chances((mine,), (yours,)), strict=True):
                    losses = rolls.losses((mine,), (yours,), result)
                    chances.setdefault(losses, np.zeros((len(ours.examples), len(theirs.examples))))
                    chances[losses][a, b] += chance
        self._chances = {losses: each[ours.kinds][:, theirs.kinds] for losses, each in chances.items()}
        end = np.full((2, len(ours.places) + 1, len(theirs.places) + 1), DRAWN)
        end[:, :_OUT, _OUT], end[:, _OUT, :_OUT] = 1.0, 0.0
        self._scores = Countdown(end, self._round)

    def covers(self, first: Fighter, second: Fighter) -> bool:
        return at_rest(first) in self._sides[0].places and at_rest(second) in self._sides[1].places

    def score(self, first: Fighter, second: Fighter, attacking: int, left: int) -> float:
        """Before the attacker has chosen."""
        ours, theirs = self._sides
        return float(
            self._scores[left][attacking, ours.places[at_rest(first)], theirs.places[at_rest(second)]]
        )

    def defended(self, first: Fighter, second: Fighter, attacking: int, left: int) -> float:
        """Once the attacker has chosen as its fighter shows, against the best defence."""
        cells, fighters = self._cells(self._scores[left][1 - attacking]), (first, second)
        defender = self._sides[1 - attacking]
        attack = self._sides[attacking].rows[fighters[attacking]._replace(who=None)]
        defences = defender.moves.padded[defender.places[at_rest(fighters[1 - attacking])]]
        return float(cells[defences, attack].max() if attacking else cells[attack, defences].min())

    def _cells(self, later: Array) -> Array:
        ours, theirs = self._sides
        return sum(
            chances * later[ours.after[mine]][:, theirs.after[yours]]
            for (mine, yours), chances in self._chances.items()
        )

    def _round(self, later: Array) -> Array:
        scores, moves = later.copy(), [side.moves for side in self._sides]
        for attacking in (0, 1):
            cells = self._cells(scores[1 - attacking])
            scores[attacking, :_OUT, :_OUT] = in_turn(cells, moves[0], moves[1], attacking)
        return scores
