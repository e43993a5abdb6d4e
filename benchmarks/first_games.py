"""How even each game's first fight is, and how many real decisions it holds.

Run: python benchmarks/first_games.py [GAME ...] [--games N] [--level easy|even|hard] [--scenario ID]
Search: python benchmarks/first_games.py GAME --first SIDE ... --second SIDE ...

A real decision is a moment when the game waits for the player, and two of the options lead, on the same seed,
to different dice being rolled or to a different table. Orders that are asked for together count as one.
A submenu's options with a warning, such as giving up, do not count. Nor do any in a scene's submenus, or
anything after the story's end.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from statistics import mean, median
from typing import Any

from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.play.match import Match
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import SPECTATOR
from dicehall.engine.play.setup import Setup
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.errors import BadInput
from dicehall.games.scoundrels.state import Scene
from dicehall.hall.catalogue import game_ids, game_info
from dicehall.hall.people.opponents import USUAL_LEVEL, against
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.registry import load_game

ENOUGH = 5
PLAYERS = {"defaults": "", "plays well": "expert"}


@dataclass(frozen=True)
class Played:
    """`answers` are all the prompts that the player answered, real decisions or not."""

    result: Result
    decisions: int
    answers: int


@dataclass(frozen=True)
class Measure:
    games: Sequence[Played]

    @property
    def score(self) -> float:
        """A draw counts as half a win."""
        return self.share(Result.WIN) + self.share(Result.DRAW) / 2

    @property
    def full(self) -> float:
        """The share of games with enough real decisions."""
        return mean(game.decisions >= ENOUGH for game in self.games)

    def share(self, result: Result) -> float:
        return mean(game.result is result for game in self.games)

    def __str__(self) -> str:
        answers = sorted(game.answers for game in self.games)
        usual = median(game.decisions for game in self.games)
        return (
            f"scores {self.score:.0%} (draws {self.share(Result.DRAW):.0%}), "
            f"{self.full:.0%} hold {ENOUGH} decisions (median {usual:.0f}), "
            f"answers: median {median(answers):.0f}, nine in ten within {answers[len(answers) * 9 // 10]}"
        )


def measure(setup: Setup, player: str, level: str, games: int) -> Measure:
    """`player` names the bot whose answers the person gives. With none they take every default."""
    return Measure([play(setup, player, level, seed) for seed in range(games)])


def play(setup: Setup, player: str, level: str, seed: int) -> Played:
    game = load_game(setup.game)
    state = game.first_state(setup, EMPTY_SHELF)
    players = against(game_info(game.id), game.seats(state), {}, level)
    match, whims = Match.start(game, state, players, seed), Random(seed)
    decisions = answers = 0
    while not (result := _result(match)):
        asked = _awaited(match) or [match.prompts(match.people[0])[0]]
        decisions += any(_is_real(match, prompt) for prompt in asked if prompt.awaited)
        for prompt in asked:
            chosen = game.bots[player].decide(match.sight(prompt.seat), prompt, whims) if player else None
            match.answer(prompt.seat, prompt.id, *((chosen.option, chosen.values) if chosen else ()))
        answers += len(asked)
    return Played(result, decisions, answers)


def _result(match: Match[Any]) -> Result | None:
    """A story has no winner, so it goes by which of its two endings is read out."""
    if isinstance(match.state, Scene) and (story := match.state.story).at and not story.unfinished:
        return Result.WIN if story.won >= story.lost else Result.LOSS
    return match.outcome.result if match.outcome else None


def _awaited(match: Match[Any]) -> list[Prompt]:
    return [prompt for seat in match.people for prompt in match.prompts(seat) if prompt.awaited]


def _is_real(match: Match[Any], prompt: Prompt) -> bool:
    effects = _effects(match, prompt)
    first = next(effects, None)
    return any(effect != first for effect in effects)


def _effects(match: Match[Any], prompt: Prompt) -> Iterator[object]:
    others = [other for other in _awaited(match) if other.id != prompt.id]
    for option in prompt.options:
        if option.menu and (option.warning or match.rules.scene):
            continue
        fork = match.fork()
        try:
            fork.answer(prompt.seat, prompt.id, option.id)
        except BadInput:  # it has a field that must be filled in
            continue
        for other in others:
            fork.answer(other.seat, other.id)
        view = fork.view(SPECTATOR)
        yield (
            [(event.roll.by, event.roll.pool) for event in fork.events if event.roll],
            [(card.meters, card.items, card.out) for group in view.groups for card in group.cards],
            [token.place for token in view.track.tokens] if view.track else None,
        )


def report(setup: Setup, level: str, games: int) -> None:
    for name, player in PLAYERS.items():
        print(f"{setup.game}, {setup.title}, {name}: {measure(setup, player, level, games)}", flush=True)


def search(base: Setup, pairs: Iterable[Sequence[str]], level: str, games: int) -> None:
    """Each pair is tried on defaults, and again with good play if it holds enough decisions."""
    for pair in pairs:
        setup = make_setup(base.game, pair, scenario=replace(base, script={}))
        quick = measure(setup, "", level, games)
        print(f"{setup.title}, defaults: {quick}", flush=True)
        if quick.full >= 0.9 and 0.3 <= quick.score <= 0.6:
            print(f"    plays well: {measure(setup, PLAYERS['plays well'], level, games)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", nargs="*", default=game_ids())
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--level", default=USUAL_LEVEL)
    parser.add_argument("--scenario", default="", help="in place of the first game")
    parser.add_argument("--first", nargs="+", default=[], help="candidates for the player's side")
    parser.add_argument("--second", nargs="+", default=[], help="candidates for the other side")
    asked = parser.parse_args()
    for game in asked.game:
        setup = make_setup(game, scenario=asked.scenario or game_info(game).first_game)
        if asked.first:
            search(setup, product(asked.first, asked.second), asked.level, asked.games)
        else:
            report(setup, asked.level, asked.games)


if __name__ == "__main__":
    main()
