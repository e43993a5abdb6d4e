"""How often each way of choosing wins a career, beside what it should."""

import argparse
import time
from math import sqrt
from random import Random
from statistics import median

from dicehall.kit.career import Career, progress
from dicehall.kit.career.policies import live_through, policies
from dicehall.kit.registry import load_game

GAMES = ("dogfight", "risus-mechs", "tnt-mecha")
TARGETS = {"sensible": (0.55, 0.75), "defaults": (0.25, 0.5), "random": (0, 0.2)}
LEAD = 0.1
"""By which the sensible policy should beat any other."""


def measure(game_id: str, careers: int, seed: int, only: list[str]) -> None:
    game = load_game(game_id)
    career, best = game.campaign, 1.0
    assert isinstance(career, Career)
    for name, policy in policies(career).items():
        if only and name not in only:
            continue
        began, rules = time.process_time(), game.checked_rules({})
        ends = [live_through(career, policy, rules, Random(f"{seed}/{n}")) for n in range(careers)]
        won = sum(bool((ending := progress(end).ending) and ending.won) for end in ends) / careers
        best = won if name == "sensible" else best
        low, high = TARGETS.get(name, (0, best - LEAD))
        print(
            f"{game_id} {name}: {won:.1%} ± {196 * sqrt(won * (1 - won) / careers):.1f}, "
            f"target {low:.0%} to {high:.0%}{'' if low <= won <= high else ' MISSED'}; "
            f"median {median(end.launches for end in ends):g} fights; {time.process_time() - began:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--careers", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--policy", action="append", default=[])
    asked = parser.parse_args()
    for each in asked.games:
        measure(each, asked.careers, asked.seed, asked.policy)
