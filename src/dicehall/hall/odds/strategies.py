"""Whether a game rewards play: its strategies against each other, and what a choice is worth."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from dicehall import names
from dicehall.analysis import dominance
from dicehall.analysis.contests import Card, Contest, Count, Score, for_second
from dicehall.analysis.effort import Effort
from dicehall.analysis.sweeps import COMPILED_BATTLES
from dicehall.engine.display.views import Grid
from dicehall.engine.forms.fields import Values
from dicehall.engine.odds.reports import Report, percent
from dicehall.engine.odds.simulation import Tally
from dicehall.errors import BadInput
from dicehall.kit.bans import Ban
from dicehall.kit.game import Game
from dicehall.text import counted

TABLE_GAMES = 50
BAN_GAMES = 200
"""For each contest that is played prompt by prompt, when nobody says."""

_LAID_ON = {"first": (0,), "second": (1,), "both": (0, 1)}


class Strategist:
    """Plays one fight from its first state. `sides` are their names."""

    def __init__(
        self,
        game: Game[Any],
        state: Any,
        title: str,
        sides: tuple[str, str],
        battles: int | None,
        effort: Effort,
    ) -> None:
        if not {0, 1} <= {seat.side for seat in game.seats(state)}:
            raise BadInput("Strategies need a fight between two sides.")
        self._game = game
        self._state = state
        self._title = title
        self._sides = sides
        self._battles = battles
        self._effort = effort

    def table(self, wanted: Sequence[str] = ()) -> Report:
        """These strategies, or else all, each against each. Every pair plays the fight from both sides."""
        chosen = self._strategies(wanted or list(self._game.strategies))
        if len(chosen) < 2:
            raise BadInput(f"Name two strategies or more, from {', '.join(self._game.strategies)}.")
        played = self._played(list(product(chosen, repeat=2)))
        both_ways = {
            (row, column): tally + for_second(played[column, row]) if row != column else tally
            for (row, column), tally in played.items()
        }
        tallies = [[both_ways[row, column] for column in chosen] for row in chosen]
        return _table_report(self._title, chosen, tallies, self._effort.seed)

    def forbid(self, wanted: Sequence[str] = (), strategy: str = "") -> Report:
        """These bans, or else all, laid on each side and then on both.

        By default the game's first tactic plays, or else its best bot.
        """
        if not self._game.bans:
            raise BadInput(f"{self._game.title} names no choices to forbid.")
        known = [(ban.id, ban) for ban in self._game.bans]
        bans = list(dict.fromkeys(names.find("ban", name, known) for name in wanted)) or self._game.bans
        (player,) = self._strategies([strategy or next(iter(self._game.tactics or self._game.bots))])
        free = self._contest((player, player))
        cases = [(ban, whom) for ban in bans for whom in _LAID_ON]
        contests = [free, *(replace(free, ban=ban.id, laid_on=_LAID_ON[whom]) for ban, whom in cases)]
        quick = all(contest.simulator().compiled for contest in contests)
        card = Card(tuple((contest, 0) for contest in contests), paired=True)
        battles = self._battles or (COMPILED_BATTLES if quick else BAN_GAMES)
        return self._forbid_report(player, cases, card.counts(battles, self._effort.afresh()))

    def _strategies(self, wanted: Sequence[str]) -> list[str]:
        """A bot's other name stands for the one that it is listed by."""
        listed = {id(bot): name for name, bot in self._game.strategies.items()}
        every = {**self._game.bots, **self._game.tactics}
        known = [(name, listed[id(bot)]) for name, bot in every.items() if id(bot) in listed]
        return list(dict.fromkeys(names.find("strategy", name, known) for name in wanted))

    def _contest(self, pair: tuple[str, str]) -> Contest:
        return Contest(self._game.id, self._state, Values(), pair)

    def _played(self, pairs: Sequence[tuple[str, ...]]) -> dict[tuple[str, ...], Tally]:
        """A pair's luck goes by its place among all the game's, so leaving others out does not change it."""
        lucks = {pair: luck for luck, pair in enumerate(product(self._game.strategies, repeat=2))}
        contests = {pair: self._contest((pair[0], pair[1])) for pair in pairs}
        quick = [pair for pair in pairs if contests[pair].simulator().compiled]
        slow = [pair for pair in pairs if pair not in quick]
        effort, played = self._effort.afresh(), dict[tuple[str, ...], Tally]()
        first_effort = replace(effort, progress=None, seconds=effort.seconds and effort.seconds / 2)
        for group, usual, allowed in (
            (quick, COMPILED_BATTLES, first_effort if slow else effort),
            (slow, TABLE_GAMES, effort),
        ):
            if group:
                card = Card(tuple((contests[pair], lucks[pair]) for pair in group))
                played |= zip(group, card.tallies(self._battles or usual, allowed), strict=True)
        return played

    def _forbid_report(
        self, player: str, cases: Sequence[tuple[Ban, str]], counts: Sequence[Count]
    ) -> Report:
        who = {"first": self._sides[0], "second": self._sides[1], "both": "Each side"}
        free, seed = counts[0], self._effort.seed
        rows, bans = [("None", *_cells(free.tally), "")], []
        for (ban, whom), count in zip(cases, counts[1:], strict=True):
            change = count.change_from(free)
            rows.append((f"{who[whom]} {ban.label}", *_cells(count.tally), points(change, "+z")))
            changed = {"change": change.value, "change_error": change.error}
            bans.append({"ban": ban.id, "side": whom, **_shares(count.tally), **changed})
        battles = free.tally.battles
        figures = {"strategy": player, "free": _shares(free.tally), "bans": bans, "battles": battles}
        note = (
            f"Both sides play as {player}. Change is in the score out of 100, a draw counting half, with its "
            f"95% margin. Each row is from {counted(battles, 'battle')} on the same luck, from seed {seed}."
        )
        grid = Grid(f"For {self._sides[0]}", ("Ban", "Win", "Loss", "Draw", "Turns", "Change"), tuple(rows))
        return Report(self._title, {**figures, "seed": seed}, grid=grid, note=note)


def points(score: Score, sign: str = "") -> str:
    """`61.5 ±0.4`, out of 100."""
    return f"{100 * score.value:{sign}.1f} ±{max(100 * score.error, 0.1):.1f}"


def _shares(tally: Tally) -> dict[str, float]:
    counts = {"win": tally.wins, "loss": tally.losses, "draw": tally.draws, "turns": tally.turns}
    return {name: count / tally.battles for name, count in counts.items()}


def _cells(tally: Tally) -> tuple[str, ...]:
    *chances, turns = _shares(tally).values()
    return *(percent(chance, 1) for chance in chances), f"{turns:.1f}"


def _table_report(title: str, chosen: Sequence[str], tallies: Sequence[Sequence[Tally]], seed: int) -> Report:
    scores = [
        [dominance.EVEN if row == column else Score.of(tally) for column, tally in enumerate(cells)]
        for row, cells in enumerate(tallies)
    ]
    draws = [[tally.draws / tally.battles for tally in cells] for cells in tallies]
    best = dominance.champion(scores)
    better = None if best is None else dominance.bettered(scores, best)
    if best is None:
        verdict = "No strategy beats every other beyond sampling error."
    elif better:
        rival, opponent = (chosen[place] for place in better)
        verdict = f"{chosen[best]} beats every other, but {rival} does better against {opponent}."
    else:
        verdict = f"{chosen[best]} dominates: it beats every other, and none is surely better against any."
    rows = (
        (
            name,
            *("–" if row == column else points(score) for column, score in enumerate(scores[row])),
            percent(draws[row][row]),
        )
        for row, name in enumerate(chosen)
    )
    games = [tally.battles for row, cells in enumerate(tallies) for tally in cells[row + 1 :]]
    each = f"{min(games):,} to " * (min(games) < max(games)) + counted(max(games), "game")
    figures = {
        "strategies": list(chosen),
        "score": [[score.value for score in row] for row in scores],
        "error": [[score.error for score in row] for row in scores],
        "draw": draws,
        "battles": [[tally.battles for tally in cells] for cells in tallies],
        "best": None if best is None else chosen[best],
        "dominant": None if best is None or better else chosen[best],
        "seed": seed,
    }
    heading = "The row's score out of 100 against the column, a draw counting half"
    note = f"{verdict} Each pair played {each}, half from each side, from seed {seed}. Margins are 95%."
    grid = Grid(heading, ("Strategy", *chosen, "Draws itself"), tuple(rows))
    return Report(title, figures, grid=grid, note=note)
