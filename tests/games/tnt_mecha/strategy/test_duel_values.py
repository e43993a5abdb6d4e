"""The solved duel, held to the rules and to the kernel."""

from dataclasses import replace
from math import sqrt

import pytest

from dicehall.engine.odds.bot_play import Arena
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import EXTREME, FAR, HOLD, POINT_BLANK, Gait
from dicehall.games.tnt_mecha.strategy import duel_values, forecast, kernel
from dicehall.games.tnt_mecha.strategy.bots import TacticBot
from dicehall.games.tnt_mecha.strategy.duel_values import Outlook
from dicehall.games.tnt_mecha.strategy.expert import Expert, forget
from dicehall.games.tnt_mecha.strategy.tactics import Steady, Tactic
from dicehall.kit.testing import state_of

AGAINST_CHARGE = Outlook((("charge", 1.0),), turns=100, patience=0.9999)
NO_SHOCK = {"reel-penalty": 0, "stagger-penalty": 0}


def duel(first, second, distance=EXTREME, rules=None, **options):
    return state_of(GAME, first, second, rules=rules or {}, options={"distance": distance, **options})


class Solved(Tactic):
    def moves(self, battle, side):
        mech, foe = battle.units
        return {mech.id: duel_values.solution(battle, side, AGAINST_CHARGE).move(mech.band(foe))}

    def fires(self, battle, side):
        mech, foe = battle.units
        return {mech.id: duel_values.solution(battle, side, AGAINST_CHARGE).fire(mech.band(foe))}


@pytest.mark.parametrize("rules", [{}, {"damage-sides": 10, "hit-near": 9, "hit-far": 9}])
def test_a_volley_has_the_chances_that_the_rules_give_it(rules):
    battle = duel("Orion", "Panther", 1, rules)
    (mech, foe), numbers = battle.units, battle.house_rules
    weapons = mech.ready(1)
    exact = forecast.damage_odds(turn.shots(mech, foe, weapons, numbers), replace(foe, armor=0))
    landing = forecast.landing_chance(mech, foe, numbers)
    odds = duel_values.volley_odds(tuple(w.dice for w in weapons), landing, numbers.damage_sides)
    assert {damage: chance for damage, chance in enumerate(odds) if chance} == pytest.approx(exact)


def test_its_worth_is_what_its_orders_score_in_real_play():
    battle, games = duel("Panther", "Panther", rules=NO_SHOCK | {"move-target": 12}), 150
    tally = Arena(GAME, battle, [TacticBot(Solved()), GAME.bots["charge"]]).play(1, range(games))
    worth = duel_values.solution(battle, 0, AGAINST_CHARGE).worth(EXTREME)
    assert (tally.wins + tally.draws / 2) / games == pytest.approx(worth, abs=3 * sqrt(0.25 / games))


def test_a_brawl_between_equals_with_one_choice_is_even():
    battle = duel("Hunchback", "Hunchback", POINT_BLANK, {"move-target": 30})
    assert duel_values.solution(battle, 0, AGAINST_CHARGE).worth(POINT_BLANK) == pytest.approx(0.5, abs=0.01)


def test_it_covers_only_two_mechs_within_reach_and_no_posts():
    assert duel_values.solution(duel("Atlas", "Orion"), 1)
    assert not duel_values.solution(duel("Atlas", "Orion", EXTREME + 1), 0)
    assert not duel_values.solution(duel("Atlas", "Orion, Wasp"), 0)
    assert not duel_values.solution(duel("Atlas", "Orion", **{"command-posts": True}), 0)


def test_it_never_waits_where_it_can_do_no_harm():
    solved = duel_values.solution(duel("Hunchback", "Hunchback"), 0)
    assert [solved.move(band).gait for band in (FAR, EXTREME)] == [Gait.ADVANCE] * 2


def test_the_expert_needs_no_kernel_for_a_duel(monkeypatch):
    monkeypatch.setattr(kernel, "usable", lambda: False)
    forget()
    assert Expert().fires(duel("Catapult", "Thunderbolt"), 0) == {"catapult": HOLD}
    assert Expert().moves(duel("Orion", "Awesome", 1), 0)["orion"].gait is Gait.ADVANCE


@pytest.mark.parametrize(("hit_far", "keeps"), [(8, True), (10, False)])
def test_steady_keeps_its_racks_for_far_only_if_they_hit_more_often_there(hit_far, keeps):
    order = Steady().fires(duel("Catapult", "Panther", rules={"hit-far": hit_far}), 0)["catapult"]
    assert (order == HOLD) is keeps
