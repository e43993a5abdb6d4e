"""What a Risus hint and a bot's move cost at twelve a side: `python benchmarks/risus_bots.py BASELINE`.

Each is timed with no dice's chances remembered, at every prompt of the fight's first rounds.
"""

import sys
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

import numpy  # noqa: F401  (so that loading it is not timed)
from baseline import battle_seconds, cpu_seconds, met

from dicehall.engine.forms.prompts import Answer, Prompt
from dicehall.engine.odds import chances
from dicehall.engine.odds.bot_play import Arena
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.risus.game import GAME
from dicehall.hall.setup.sides import make_setup

TURNS, TARGET = 12, 200
FIGHTS = {
    "4 clichés of 1 to 4 dice": (4, 1, 4, 6),
    "8 clichés of 20 to 30 d12": (8, 20, 30, 12),
    "16 clichés of 20 to 30 d30": (16, 20, 30, 30),
}


class Timed(Bot[Any]):
    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = {"hint": [], "move": []}

    def decide(self, sight: Any, prompt: Prompt, random: Random) -> Answer | None:
        chances.forget()
        self.seconds["hint"].append(cpu_seconds(lambda: GAME.advise(sight, prompt)))
        chances.forget()
        self.seconds["move"].append(cpu_seconds(lambda: GAME.bots["expert"].decide(sight, prompt, random)))
        return GAME.bots["plain"].decide(sight, prompt, random)


def side(name: str, cliches: int, least: int, most: int, sides: int) -> str:
    random = Random(name)

    def sheet() -> str:
        return ", ".join(
            f"Art {c} ({random.randint(least, most)}d{sides})" for c in ascii_lowercase[:cliches]
        )

    return " + ".join(f"{name} {letter}: {sheet()}" for letter in ascii_lowercase[:12])


def quick(title: str, battle: float) -> bool:
    sides = side("Red", *FIGHTS[title]), side("Blue", *FIGHTS[title])
    timed = Timed()
    arena = Arena(GAME, GAME.first_state(make_setup(GAME.id, sides), EMPTY_SHELF), [timed, timed])
    arena.most_turns = TURNS
    arena.game(1, 0)
    worst = {kind: max(seconds) / battle for kind, seconds in timed.seconds.items()}
    figure = ", ".join(f"the dearest {kind} {cost:.0f}" for kind, cost in worst.items())
    return met(title, figure, f"{TARGET} baseline battles", max(worst.values()) <= TARGET)


if __name__ == "__main__":
    one_battle = battle_seconds(Path(sys.argv[1]))
    raise SystemExit(not all([quick(title, one_battle) for title in FIGHTS]))  # noqa: C419
