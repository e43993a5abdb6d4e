"""Every game's expert against its plain bot, in the arena: `python benchmarks/bots.py BASELINE`.

For mecha it also gives the most that a duel allows, opponents and rules that the expert was not tuned on,
a decision's cost in plain-Python baseline battles, and how games with command posts go between experts.
Matches are mirrors, with the expert in each seat for half of the games.
"""

import argparse
import time
from collections.abc import Mapping
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from typing import Any

from baseline import battle_seconds, met

from dicehall.analysis.runs import interval
from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds.bot_play import Arena
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.tnt_mecha.state import EXTREME, POINT_BLANK, STAND, Battle, Move
from dicehall.games.tnt_mecha.strategy import duel_values, expert, kernel, tactics
from dicehall.games.tnt_mecha.strategy.battle_plan import Plan
from dicehall.games.tnt_mecha.strategy.bots import TacticBot
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.registry import load_game

MECHA = "tnt-mecha"
MIRRORS = (
    *("Atlas", "Orion", "Thunderbolt", "Dragon", "Panther", "Commando"),
    *("Atlas, Orion", "Stalker, Thunderbolt", "Hunchback, Hatchetman, Panther"),
    "Atlas, Dragon, Hunchback, Commando",
)
DUELS = MIRRORS[:6]
UNSEEN = ("Centurion", "Warhammer", "Griffin, Enforcer", "Catapult, Wolverine, Jenner")
OTHER_GAMES = {
    "risus": ("Viking (4), Cook (3), Poet (2)", "Wizard [3], Cook (3)"),
    "risus-mechs": ("Hatchetman", "Atlas"),
    "dogfight": ("SPAD VII", "Camel:4"),
}
POST_GAMES = (
    ("Catapult, Dragon, Wolverine, Jenner", "Crusader, Griffin, Trebuchet, Javelin"),
    ("Atlas, Orion", "BattleMaster, Stalker"),
    ("Dragon, Commando, Panther", "Centurion, Locust, Spider"),
    ("Archer, Jenner", "Catapult, Phoenix Hawk"),
)


class Timed(Bot[Any]):
    """The mecha expert, made to think every decision through afresh."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def decide(self, sight: Any, prompt: Prompt, random: Random) -> Answer | None:
        expert.forget()
        started = time.process_time()
        answer = load_game(MECHA).bots["expert"].decide(sight, prompt, random)
        self.seconds.append(time.process_time() - started)
        return answer


class Brawl(tactics.Steady):
    """Everyone runs at the weakest enemy, to Point Blank."""

    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]:
        prey = min(battle.mechs(1 - side), key=lambda foe: foe.constitution)
        return {mech.id: Plan(POINT_BLANK, prey.id).move(battle, mech) for mech in battle.mechs(side)}


class Phalanx(tactics.Steady):
    """Steady, but nobody goes on while a friend is behind."""

    def moves(self, battle: Battle, side: int) -> Mapping[str, Move]:
        ranges = {mech.id: mech.band(tactics.nearest(battle, mech)) for mech in battle.mechs(side)}
        moves = super().moves(battle, side).items()
        return {id_: move if ranges[id_] == max(ranges.values()) else STAND for id_, move in moves}


def arena(
    game: str, sides: tuple[str, str], *bots: str | Bot[Any], variant: str = "", **options: bool
) -> Arena:
    rules = load_game(game)
    setup = make_setup(game, sides, rules={"variant": variant} if variant else {}, options=options)
    named = {**rules.bots, **rules.tactics}
    players = [named[bot] if isinstance(bot, str) else bot for bot in bots]
    return Arena(rules, rules.first_state(setup, EMPTY_SHELF), players)


def played(
    game: str, side: str, games: int, rival: str | Bot[Any], variant: str = ""
) -> tuple[int, int, int]:
    """The expert's wins, losses and draws."""
    first = arena(game, (side, side), "expert", rival, variant=variant).play(1, range(games // 2))
    second = arena(game, (side, side), rival, "expert", variant=variant).play(2, range(games // 2))
    return first.wins + second.losses, first.losses + second.wins, first.draws + second.draws


def mirror(game: str, side: str, games: int) -> tuple[int, int]:
    """The expert's wins, and the games decided."""
    wins, losses, _ = played(game, side, games, "plain")
    low, high = interval(wins, decided := wins + losses)
    print(f"  {game}, {side}: {wins / decided:.1%} ({low:.1%} to {high:.1%})", flush=True)
    return wins, decided


def mecha(games: int) -> bool:
    shares = [wins / decided for wins, decided in (mirror(MECHA, side, games) for side in MIRRORS)]
    return met("Mecha, mean", f"{mean(shares):.1%}", "85%", mean(shares) >= 0.85) & met(
        "Mecha, worst", f"{min(shares):.1%}", "50%", min(shares) >= 0.5
    )


def ceiling(side: str) -> float:
    """The largest share of decided duels that any play wins against `charge`.

    It is the one worth for a draw at which the best play is worth just as much.
    """
    state = load_game(MECHA).first_state(make_setup(MECHA, (side, side)), EMPTY_SHELF)
    share, last = 0.5, 0.0
    while abs(share - last) > 1e-3:
        outlook = duel_values.Outlook((("charge", 1.0),), 36, 100, share, patience=1.0, waits=True)
        share, last = duel_values.solution(state, 0, outlook).worth(EXTREME), share
    print(f"  {side}: at most {share:.1%}", flush=True)
    return share


def ceilings(games: int) -> bool:
    needed = (0.85 * len(MIRRORS) - sum(map(ceiling, DUELS))) / (len(MIRRORS) - len(DUELS))
    print(f"With perfect duels, a mean of 85% needs {needed:.1%} of the larger fights.")
    return True


def unseen(games: int) -> bool:
    """Other opponents and variants, with forces that nothing was tuned on."""
    rivals = {name: name for name in ("charge", "steady", "sit", "random")}
    rivals |= {"brawl": TacticBot(Brawl()), "phalanx": TacticBot(Phalanx())}
    cases = [*((name, "") for name in rivals), ("charge", "heavy-guns"), ("charge", "quick-march")]
    ahead = True
    for name, variant in cases:
        results = (played(MECHA, side, games // 4, rivals[name], variant) for side in UNSEEN)
        wins, losses, draws = map(sum, zip(*results, strict=True))
        print(f"  Against {name} {variant}: {wins} won, {losses} lost, {draws} drawn", flush=True)
        ahead &= wins >= losses
    return ahead


def strangers(games: int) -> bool:
    """Forces drawn by lot, which nothing was tuned on."""
    random, roster = Random(1), [listing.name for listing in load_game(MECHA).roster()]
    sides = [", ".join(random.sample(roster, size)) for size in (1, 1, 1, 2, 2, 3, 4, 8)]
    share = mean(wins / decided for wins, decided in (mirror(MECHA, side, games // 4) for side in sides))
    return met("Mecha, forces drawn by lot", f"{share:.1%}", "62%", share >= 0.62)


def cost(script: Path) -> bool:
    timed, before = Timed(), battle_seconds(script)
    arena(MECHA, ("Wasp", "Wasp"), "expert", "plain").game(0, 0)
    for side in (*MIRRORS, ", ".join([MIRRORS[-1]] * 3)):
        arena(MECHA, (side, side), timed, "plain").game(1, 0)
    battle = (before + battle_seconds(script)) / 2
    costs = [seconds / battle for seconds in timed.seconds]
    high = quantiles(costs, n=100)[-1]
    figure = f"{mean(costs):.0f} baseline battles on average, {high:.0f} at the 99th percentile"
    return met("A mecha decision", figure, "100", high <= 100)


def posts(games: int) -> bool:
    turns, razed = [], 0
    for sides in POST_GAMES:
        played = arena(MECHA, sides, "expert", "expert", **{"command-posts": True})
        endings = [played.game(1, number) for number in range(max(games // 10, 1))]
        turns += [ending.turns for ending in endings]
        razed += sum(any(unit.is_post and not unit.fighting for unit in e.state.units) for e in endings)
        print(f"  {' against '.join(sides)}: median {median(e.turns for e in endings):.0f} turns", flush=True)
    figure = f"median {median(turns):.0f} turns, and a post falls in {razed / len(turns):.0%}"
    return met("Command posts", figure, "40 turns", median(turns) <= 40)


def others(games: int) -> bool:
    results = []
    for game, sides in OTHER_GAMES.items():
        wins, decided = map(sum, zip(*(mirror(game, side, 10 * games) for side in sides), strict=True))
        low = interval(wins, decided)[0]
        results.append(met(game, f"{wins / decided:.1%}, and at least {low:.1%}", "over 50%", low > 0.5))
    return all(results)


PARTS = {part.__name__: part for part in (mecha, ceilings, unseen, strangers, posts, others)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="the baseline battle's script")
    parser.add_argument("--games", type=int, default=200, help="in each mecha mirror match")
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "cost"], default=[*PARTS, "cost"])
    parser.add_argument("--no-numba", action="store_true", help="play as a machine without it does")
    arguments = parser.parse_args()
    if arguments.no_numba:
        kernel.usable = lambda: False
    results = [
        PARTS[name](arguments.games) if name in PARTS else cost(arguments.baseline) for name in arguments.only
    ]
    raise SystemExit(not all(results))
