"""How many of a player's wins over the expert end in its flight. The player takes every default.

Run: python benchmarks/flight_bots.py [GAMES]
"""

import sys
from collections.abc import Callable
from typing import Any

from dicehall.engine.odds.bot_play import Arena
from dicehall.engine.play.bots import DefaultBot
from dicehall.engine.play.rules import Result
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.dogfight.state import Status as PlaneStatus
from dicehall.games.risus_mechs.rules.charts import Status as MechStatus
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.registry import load_game

FIGHTS = {
    "risus-mechs": (
        ("Hatchetman:veteran", "Hunchback"),
        ("Hunchback", "Hatchetman"),
        ("Atlas", "Atlas"),
        ("Dragon", "Panther"),
        ("Commando, Panther, Jenner", "Atlas:veteran"),
        ("Dragon, Hunchback", "Catapult, Vindicator"),
    ),
    "dogfight": (
        ("SPAD VII", "SPAD VII"),
        ("Camel:4", "Pup"),
        ("DH 4", "Camel:4"),
        ("Camel:4, Pup", "Camel:4, Pup"),
    ),
}
FLED: dict[str, Callable[[Any], bool]] = {
    "risus-mechs": lambda end: any(one.side and one.status is MechStatus.GOT_AWAY for one in end.units),
    "dogfight": lambda end: any(one.side and one.status is PlaneStatus.ESCAPED for one in end.planes),
}


def flights(game_id: str, sides: tuple[str, str], games: int) -> list[bool]:
    """For each of the player's wins, whether an enemy got away."""
    game = load_game(game_id)
    state = game.first_state(make_setup(game_id, sides), EMPTY_SHELF)
    arena = Arena(game, state, [DefaultBot(), game.bots["expert"]])
    endings = (arena.game(0, number) for number in range(games))
    fled = [FLED[game_id](ending.state) for ending in endings if ending.result is Result.WIN]
    print(f"  {' against '.join(sides)}: {sum(fled)} of {len(fled)}", flush=True)
    return fled


if __name__ == "__main__":
    for game_id, fights in FIGHTS.items():
        every = [fled for sides in fights for fled in flights(game_id, sides, int((*sys.argv, 200)[1]))]
        print(f"{game_id}: {sum(every) / len(every):.0%} of {len(every)} wins end in flight")
