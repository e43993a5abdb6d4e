"""One turn of a scene: somebody acts, and whatever follows from it is applied.

A roll counts successes on a cliché's dice (`rolls`), alone or against somebody (`contests`). What it costs
and earns is entered in the `journal`, so that the referee can rule on it afterwards (`late_rulings`). Points
are spent when the game session closes (`advancement`).
"""

from dicehall.engine.play.table import Table
from dicehall.games.scoundrels.orders.seats import Forms
from dicehall.games.scoundrels.rules import contests, story
from dicehall.games.scoundrels.rules.trials import STAGE
from dicehall.games.scoundrels.state import Scene
from dicehall.kit.adventure import walk as walks


def play_turn(table: Table, scene: Scene) -> Scene:
    act = table.ask_any(list(Forms(table, scene)))
    return story.remember_rolls(contests.tidy(table, walks.settle(table, act(), STAGE)))
