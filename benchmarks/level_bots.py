"""The easy, even and hard bots against `plain`, and against a newcomer who takes every default.

Run: python benchmarks/level_bots.py [--games N] [--only GAME...]
"""

import argparse
from math import sqrt
from statistics import mean

from dicehall.engine.odds.bot_play import Arena
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.levels import LEVELS
from dicehall.kit.registry import load_game

MIRRORS = {
    "risus": ("Viking (4), Cook (3), Poet (2)", "Wizard [3], Cook (3)", "Ann (4) + Bo (3)"),
    "risus-mechs": ("Hatchetman", "Atlas", "Dragon, Hunchback"),
    "dogfight": ("SPAD VII", "Camel:4", "Camel:4, Pup"),
    "tnt-mecha": ("Thunderbolt", "Centurion", "Dragon, Panther"),
}


def score(game_id: str, side: str, level: str, against: str, games: int) -> float:
    """The level's score in a mirror match, from each seat for half of the games."""
    game = load_game(game_id)
    state = game.first_state(make_setup(game_id, (side, side)), EMPTY_SHELF)
    bots = [game.bots[level], game.newcomer.usual if against == "defaults" else game.bots[against]]
    first = Arena(game, state, bots).play(1, range(games // 2))
    second = Arena(game, state, bots[::-1]).play(2, range(games // 2))
    return (first.wins + second.losses + (first.draws + second.draws) / 2) / (games // 2 * 2)


def in_order(game_id: str, against: str, games: int) -> bool:
    sides = MIRRORS[game_id]
    scores = [mean(score(game_id, side, level, against, games) for side in sides) for level in LEVELS]
    figures = ", ".join(f"{level} {share:.0%}" for level, share in zip(LEVELS, scores, strict=True))
    print(f"{game_id} against {against}: {figures} (± {0.98 / sqrt(games * len(sides)):.0%})", flush=True)
    return scores == sorted(scores)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="in each mirror match")
    parser.add_argument("--only", nargs="+", choices=MIRRORS, default=MIRRORS)
    parser.add_argument("--against", nargs="+", default=("plain", "defaults"))
    given = parser.parse_args()
    results = [in_order(game, against, given.games) for game in given.only for against in given.against]
    raise SystemExit(not all(results))
