from dataclasses import replace

import pytest

from dicehall.engine.play.rules import Result
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.games.tnt_mecha.display import narration
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.orders import standing
from dicehall.games.tnt_mecha.rules import ending, turn
from dicehall.games.tnt_mecha.rules.facts import Exchange
from dicehall.games.tnt_mecha.state import Standing
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.testing import ScriptedTable
from tests.games.tnt_mecha.field import advance, changed


def valley(atlas, stalker, apart=4, drain=30):
    options = {"command-posts": True, "post-distance": apart}
    setup = make_setup(GAME.id, ("Atlas", "Stalker"), rules={"post-drain": drain}, options=options)
    state = GAME.first_state(setup, EMPTY_SHELF)
    return changed(changed(state, "atlas", place=atlas), "stalker", place=stalker)


def waited(state):
    return turn.fire(ScriptedTable(), state, {})


@pytest.mark.parametrize(
    ("atlas", "stalker", "apart", "left"),
    [(0, 4, 4, [70, 70]), (2, 3, 4, [100, 70]), (1, 1, 3, [70, 100]), (6, -1, 4, [100, 100])],
)
def test_a_post_drains_until_a_mech_is_half_way(atlas, stalker, apart, left):
    after = waited(valley(atlas, stalker, apart))
    assert [after.post(side).constitution for side in (0, 1)] == left


def test_a_side_that_stays_at_home_loses_its_post_and_is_told_why():
    before = waited(waited(waited(valley(2, 4))))
    table = ScriptedTable()
    after = turn.fire(table, before, {})
    assert (ending.result(before), ending.result(after)) == (None, Result.WIN)
    (line,) = narration.narrate(Exchange(before, after, tuple(table.told)), None)
    assert line.text == "Red post loses 10 Constitution while its side hangs back, and falls."


def test_orders_outlast_the_drain_but_not_a_hit_on_the_post():
    before = changed(valley(0, 4), "atlas", standing=Standing(advance("stalker")))
    drained = waited(before)
    hit = drained.with_units(replace(drained.post(0), constitution=69))
    orders = [standing.after_fire(before, after).unit("atlas").standing.move for after in (drained, hit)]
    assert orders == [advance("stalker"), None]
