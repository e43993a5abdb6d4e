"""The expert lets an enemy come, but not for ever."""

from dataclasses import replace

import pytest

from dicehall.engine.odds.bot_play import Arena
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.state import EXTREME, STAND
from dicehall.games.tnt_mecha.strategy import battle_plan
from dicehall.games.tnt_mecha.strategy.expert import Expert
from dicehall.games.tnt_mecha.strategy.patience import PatientBot
from dicehall.games.tnt_mecha.strategy.tactics import Sit
from dicehall.kit.testing import Play, state_of

PAIR = "Hunchback, Hunchback"


def test_a_force_stands_together_and_lets_the_enemy_string_out():
    battle = state_of(GAME, PAIR, PAIR)
    assert set(Expert().moves(battle, 0).values()) == {STAND}
    assert "let them come" in GAME.advise(battle, Play(GAME, battle).prompts("first")[0]).why


@pytest.mark.parametrize("patience", [1, 4])
def test_it_advances_on_an_enemy_who_sits_once_its_patience_is_out(patience):
    battle = state_of(GAME, PAIR, PAIR, rules={"patience": patience, "move-target": 5})
    arena, fronts = Arena(GAME, battle, [PatientBot(Sit()), GAME.tactics["sit"]]), []
    arena.most_turns = patience
    arena.game(1, 0, lambda state: fronts.append(battle_plan.front(state, 0)))
    assert fronts == [EXTREME] * (patience - 1) + [EXTREME - 1]


def test_mechs_under_separate_seats_never_wait_since_none_could_end_it():
    battle = state_of(GAME, PAIR, PAIR)
    battle = battle.with_units(replace(battle.mechs(0)[1], seat="another"))
    assert set(Expert().moves(battle, 0).values()) != {STAND}


def test_only_a_crippled_mech_thinks_of_leaving():
    battle = state_of(GAME, "Locust", "Atlas, Atlas")
    mech, away = battle.unit("locust"), battle_plan.Plan(battle_plan.Goal.AWAY)
    crippled = replace(mech, constitution=1)
    assert away not in list(battle_plan.own_plans(battle, mech, [mech]))
    assert away in list(battle_plan.own_plans(battle, crippled, [crippled]))
