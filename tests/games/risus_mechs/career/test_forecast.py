import pytest

from dicehall.engine.odds.chain import Solver
from dicehall.engine.play.rules import Result
from dicehall.games.risus_mechs.career import forecast
from dicehall.games.risus_mechs.game import GAME
from dicehall.games.risus_mechs.rules.charts import SHOOT
from dicehall.kit import Values
from tests.games.risus_mechs.battles import battle, worn

FIGHTS = [
    battle("Hunchback:rookie, Panther", "Dragon:veteran, Jenner"),
    battle("Commando, Panther, Jenner", "Atlas:veteran"),
    worn(worn(battle("Atlas, Hunchback", "Dragon, Centurion"), "atlas", 1), "hunchback", 0, SHOOT),
    battle("Hunchback, Panther:elite", "Atlas, Jenner", rules={"hit-cost": 3, "lances": "off"}),
]


@pytest.mark.parametrize("fight", FIGHTS)
def test_it_agrees_with_the_general_solver(fight):
    chain, risk = GAME.chain(fight, Values()), forecast.risk(fight)
    endings = Solver(chain.step).endings(chain.start)
    assert (risk.win, risk.loss) == pytest.approx((endings[Result.WIN], endings[Result.LOSS]), abs=1e-6)

    def until_one_of_ours_falls(table, position):
        after = chain.stages.advance(table, position)
        return (
            Result.LOSS if len(after.first) < len(position.first) else after if after.second else Result.WIN
        )

    falls = Solver(until_one_of_ours_falls).endings(chain.start)[Result.LOSS]
    assert risk.casualty == pytest.approx(falls, abs=1e-6)
