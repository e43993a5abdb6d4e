"""One turn of a scene: somebody acts, and whatever follows from it is applied.

Risus settles things in three ways. A task is a roll against a target number, and a single action is one roll
each (both in `tasks`). Anything longer is a combat (`combat`). The dice of all three are in `rolls`.
"""

from collections.abc import Iterator

from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.games.risus import referee
from dicehall.games.risus.orders import seats
from dicehall.games.risus.rules import combat, tasks, trials
from dicehall.games.risus.state import Scene
from dicehall.kit.referee import followed_by


def play_turn(table: Table, scene: Scene) -> Scene:
    """Bots answer within the turn, so that a round against one is a single step to undo."""
    scene = tidy(table, table.ask_any(table.once(seats.forms, scene))(table))
    while question := seats.owed_by_a_bot(table, scene):
        table.show(scene)
        scene = tidy(table, table.ask(question)(table))
    return scene


def tidy(table: Table, scene: Scene) -> Scene:
    if scene.ending:
        return scene
    return trials.settle(table, combat.tidy(table, tasks.without_lapsed_contests(scene)))


def tools(scene: Scene) -> Iterator[Action[Scene]]:
    return followed_by(tidy, referee.tools(scene))
