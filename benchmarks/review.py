"""What a review costs, in baseline battles, and whether its luck averages zero.

Each fight is reviewed in a new process, which has only imported the program and loaded the mecha kernel.
"""

import argparse
import multiprocessing
import sys
import tempfile
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from baseline import battle_seconds, cpu_seconds, met

from dicehall.engine.play.seats import Player, PlayerKind
from dicehall.engine.play.setup import Setup
from dicehall.games.tnt_mecha.strategy import kernel
from dicehall.hall.catalogue import game_info
from dicehall.hall.people.opponents import USUAL_LEVEL
from dicehall.hall.reviews.service import review
from dicehall.hall.service import Hall
from dicehall.hall.setup.sides import make_setup

MOST_BATTLES = 10_000
DUELS = {
    "risus": ["Viking (4), Poet (3), Cook (2), Spy (1)", "Knight (4), Monk (3), Fool (2), Bard (1)"],
    "risus-mechs": ["Hatchetman:veteran", "Hunchback"],
    "dogfight": ["SPAD VII:4", "Fokker D VII:3"],
    "tnt-mecha": ["Crusader", "Thunderbolt"],
}
BATTLES = {
    "risus-mechs": ["12 x Dragon", "12 x Hunchback"],
    "dogfight": ["12 x Camel", "12 x Fokker D VII"],
    "tnt-mecha": ["12 x Atlas", "12 x Stalker"],
}


def played(hall: Hall, setup: Setup, bots: tuple[str, str], seed: int) -> str:
    players = {seat.id: Player(PlayerKind.BOT, bot=bots[seat.side or 0]) for seat in hall.seats(setup)}
    return hall.start(setup, players, seed).id


def seconds_to_review(home: str, match_id: str) -> float:
    with Hall(home) as hall:
        if hall.summary(match_id).game == "tnt-mecha" and kernel.usable():
            from dicehall.games.tnt_mecha.strategy.kernel import records

            records.prepare()
        return cpu_seconds(lambda: review(hall, match_id))


def cold(home: str, match_id: str) -> float:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(seconds_to_review, (home, match_id))


def tell_luck(hall: Hall, game: str, games: int) -> None:
    setup = make_setup(game, DUELS[game])
    reviews = [review(hall, played(hall, setup, ("expert", "random"), seed)) for seed in range(games)]
    luck = [found.luck.total for found in reviews]
    expert, random = (fmean(found.sides[side].loss for found in reviews) for side in (0, 1))
    margin = 1.96 * stdev(luck) / sqrt(games)
    print(
        f"{game}: luck {fmean(luck):+.3f} ±{margin:.3f}; expert loses {expert:.3f}, random {random:.3f}",
        flush=True,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path)
    parser.add_argument(
        "--seeds", type=int, default=3, help="duels and first games of each game, of which the dearest counts"
    )
    parser.add_argument("--large", action="store_true", help="also 12 a side")
    parser.add_argument("--luck", type=int, default=0, metavar="GAMES", help="of the expert against random")
    arguments = parser.parse_args()
    battle, held = battle_seconds(arguments.baseline), []
    with tempfile.TemporaryDirectory() as home, Hall(home) as hall:
        for game, sides in DUELS.items():
            duels = (
                played(hall, make_setup(game, sides), ("expert", "plain"), n) for n in range(arguments.seeds)
            )
            cost = max(cold(home, match_id) for match_id in duels) / battle
            held.append(
                met(f"{game} duel", f"{cost:,.0f} battles", f"under {MOST_BATTLES:,}", cost < MOST_BATTLES)
            )
        for game in DUELS:
            setup = make_setup(game, scenario=game_info(game).first_game)
            firsts = (played(hall, setup, ("plain", USUAL_LEVEL), n) for n in range(arguments.seeds))
            cost = max(cold(home, match_id) for match_id in firsts) / battle
            print(f"{game}, first game: {cost:,.0f} battles", flush=True)
        for game, sides in BATTLES.items() if arguments.large else ():
            match_id = played(hall, make_setup(game, sides), ("plain", "plain"), 1)
            turns = hall.summary(match_id).turns
            print(
                f"{game}, 12 a side for {turns} turns: {cold(home, match_id) / battle:,.0f} battles",
                flush=True,
            )
        for game in DUELS if arguments.luck else ():
            tell_luck(hall, game, arguments.luck)
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
