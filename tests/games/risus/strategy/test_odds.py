from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
import risus.engine

from dicehall.engine.dice.pools import Pool, Roll
from dicehall.engine.forms.fields import fill
from dicehall.engine.odds.chain import Solver
from dicehall.engine.odds.exact import outcomes
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import Player, PlayerKind
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.errors import BadInput
from dicehall.games.risus.game import GAME
from dicehall.games.risus.rules import rolls
from dicehall.games.risus.rules.fighter import Fighter, Rating
from dicehall.games.risus.strategy.position_values import foresight, round_worth
from dicehall.kit.testing import Play, state_of

PLAIN, EXPERT = (Player(PlayerKind.BOT, bot=name) for name in ("plain", "expert"))
FULL = "Viking (4), Cook (3), Poet (2), Spy (1)"


def solved(first, second, **assumptions):
    chain = GAME.chain(state_of(GAME, first, second), fill(GAME.assumptions, assumptions))
    return Counter(Solver(chain.step).endings(chain.start))


def asked(id_, **given):
    (question,) = (question for question in GAME.odds_questions if question.id == id_)
    return question.answer(fill(question.fields, given), {}, EMPTY_SHELF).figures


def played(first, second, player, battles):
    state = state_of(GAME, first, second)
    plays = (Play(GAME, state, PLAIN, players={"first": player}, seed=seed) for seed in range(battles))
    return Counter(play.outcome.result for play in plays)


@cache
def edge(first, second):
    """The chances that one icepool die is higher, level and lower."""
    gap = first - second
    return [gap.probability(test, 0) for test in (">", "==", "<")]


@cache
def duel(ours, theirs, our_sides=6, their_sides=6):
    if ours <= 0 or theirs <= 0:
        return Fraction(ours > 0)
    higher, _, lower = edge(ours @ icepool.d(our_sides), theirs @ icepool.d(their_sides))
    onward = higher * duel(ours, theirs - 1, our_sides, their_sides)
    return (onward + lower * duel(ours - 1, theirs, our_sides, their_sides)) / (higher + lower)


@cache
def best_duel(ours, theirs, gain=1, stake=1):
    """The worth of one cliché that pumps whenever it pays, against one that never does."""
    if ours <= 0 or theirs <= 0:
        return Fraction((ours > 0) + (theirs <= 0), 2)

    def pumping(pump):
        higher, level, lower = edge((ours + gain * pump) @ icepool.d6, theirs @ icepool.d6)
        left = ours - pump
        worth = higher * best_duel(left, theirs - stake, gain, stake)
        worth += lower * best_duel(left - 1, theirs, gain, stake)
        return worth + level * best_duel(left, theirs, gain, stake) if pump else worth / (higher + lower)

    return max(map(pumping, range(ours + 1)))


@pytest.mark.parametrize(("first", "second", "win"), [("(4)", "(3)", 0.895031), ("5", "4", 0.877519)])
def test_the_published_figures(first, second, win):
    assert solved(first, second)[Result.WIN] == pytest.approx(win, abs=5e-7)


@pytest.mark.parametrize("inappropriate", [False, True])
def test_the_table_agrees_with_risus_py(inappropriate):
    table = asked("risus-table", inappropriate="first" if inappropriate else "neither")["win"]
    for row, column in set(product(range(1, 7), repeat=2)) - {(1, 6), (6, 1)}:
        theirs = risus.engine.combat(row, column, inappropriate=inappropriate)
        assert table[row - 1][column - 1] == pytest.approx(theirs, abs=1e-9)


def test_funky_dice_agree_with_icepool():
    assert solved("3d10", "4d8")[Result.WIN] == pytest.approx(float(duel(3, 4, 10, 8)), abs=1e-9)


def test_the_second_side_can_be_the_inappropriate_one():
    loss = solved("4", "3", inappropriate="second")[Result.LOSS]
    assert loss == pytest.approx(risus.engine.combat(3, 4, inappropriate=True), abs=1e-9)


@pytest.mark.parametrize(("cliche", "rolled"), [("(4)", 5), ("[4]", 6)])
def test_a_pump_is_for_the_first_roll(cliche, rolled):
    higher, level, lower = edge(rolled @ icepool.d6, 4 @ icepool.d6)
    win = higher * duel(3, 3) + level * duel(3, 4) + lower * duel(2, 4)
    assert solved(cliche, "4", pump=1)[Result.WIN] == pytest.approx(float(win), abs=1e-9)


def test_pumping_the_last_die_draws_at_best():
    endings = solved("1", "1", pump=1)
    assert (endings[Result.WIN], endings[Result.DRAW]) == (0, pytest.approx(181 / 216))


def test_a_pump_that_cannot_be_paid_is_refused():
    with pytest.raises(BadInput, match="0 to 4"):
        solved("4", "3", pump=5)


def test_a_small_team_agrees_with_a_calculation_by_hand():
    # Two on one die each. Losing costs the teammate's die on 21 rolls in 36, and otherwise the whole team.
    higher, _, lower = edge(icepool.d6 + icepool.Die([0, 0, 0, 0, 0, 6]), icepool.d6)
    win = (higher + lower * Fraction(21, 36) / 2) / (higher + lower)
    assert solved("1 + 1", "1")[Result.WIN] == pytest.approx(float(win), abs=1e-9)


def test_the_lowest_of_three_agrees_with_counting():
    counts = Counter(
        max(n for n, face in enumerate(faces) if face == min(faces))
        for faces in product(range(1, 7), range(1, 9), range(1, 7))
    )
    found = outcomes(rolls.lowest, tuple(Roll(Pool(1, sides)) for sides in (6, 8, 6)))
    assert found == pytest.approx({place: count / 288 for place, count in counts.items()})


def test_tasks_and_single_actions_agree_with_risus_py():
    assert asked("risus-task", cliche="3", target=10)["win"] == pytest.approx(0.625)
    assert asked("risus-task", cliche="5", target=10, **{"no-tools": True})["win"] == pytest.approx(0.625)
    theirs = risus.engine.single_action_conflict(4, 5, helper_potency=3)
    assert asked("risus-action", first="3 + 4", second="5")["win"] == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize(("first", "second"), [("A (3), B (2) + 2 + 2", "4d8"), ("A (3), B (3)", "2 + 3")])
def test_the_odds_are_those_of_real_play(first, second):
    chance, battles = solved(first, second)[Result.WIN], 250
    spread = (chance * (1 - chance) / battles) ** 0.5
    assert played(first, second, PLAIN, battles)[Result.WIN] / battles == pytest.approx(
        chance, abs=3 * spread
    )


def test_the_expert_beats_the_plain_bot_by_more_than_the_interval():
    side, battles = f"{FULL} + {FULL}", 50
    assert played(side, side, EXPERT, battles)[Result.WIN] / battles > 0.5 + 0.98 / battles**0.5


def test_advice_gives_the_odds_of_the_round_and_the_combat():
    play = Play(GAME, state_of(GAME, "Viking (4)", "Troll (3)"))
    advice = GAME.advise(play.match.sight("first"), play.prompt("first"))
    expected = [edge(4 @ icepool.d6, 3 @ icepool.d6)[0], best_duel(4, 3)]
    assert [c.value for c in advice.odds["attack:troll:viking"]] == pytest.approx(list(map(float, expected)))
    assert advice.best.values == {"pump": 0}


def hinted_team_fight(dice):
    sheet = ", ".join(f"Art {letter} ({dice})" for letter in "abcdefgh")
    red, blue = (" + ".join(f"{side} {name}: {sheet}" for name in "abcdefghijkl") for side in ("Red", "Blue"))
    play = Play(GAME, state_of(GAME, red, blue))
    prompt = play.prompt("first", "attack")
    return prompt, GAME.advise(play.match.sight("first"), prompt)


def test_a_hint_for_twelve_a_side_rates_every_cliche_of_ordinary_size():
    assert len(hinted_team_fight("4")[1].odds) == 8


def test_with_the_largest_dice_it_rates_only_the_first_few():
    prompt, advice = hinted_team_fight("30d30")
    assert advice.best.option == prompt.default
    assert len(advice.odds) < 8
    # The teams are equal, and a tie among so many dice is rare.
    assert advice.odds[prompt.default][0].value == pytest.approx(0.5, abs=0.002)


@pytest.mark.parametrize(("gain", "stake"), [(1, 1), (2, 1), (1, 3), (2, 3)])
def test_the_expert_plays_one_cliche_as_well_as_it_can_be_played(gain, stake):
    for ours, theirs in product(range(1, 7), repeat=2):
        mine = (Fighter((Rating(ours, double_pump=gain == 2, inappropriate=stake == 3),)),)
        foe = (Fighter((Rating(theirs),)),)
        ahead = foresight(mine, foe)
        worth = max(round_worth((mine[0]._replace(pump=n),), foe, ahead) for n in range(ours + 1))
        assert worth == pytest.approx(float(best_duel(ours, theirs, gain, stake)), abs=1e-9)


def test_the_expert_pumps_a_lead_of_two_dice_to_one():
    # 3d6 loses to 1d6 so rarely that the pump is safer than two chances with fewer dice.
    play = Play(GAME, state_of(GAME, "Viking (2)", "Troll (1)"))
    assert GAME.advise(play.match.sight("first"), play.prompt("first")).best.values == {"pump": 1}


@pytest.mark.parametrize(
    ("first", "second", "assumptions"),
    [
        ("A (3), B (2) + 2 + 2", "4d8", {}),
        ("3 + 3", "4", {"volunteers": True, "pump": 1}),
        ("2", "2 + 2", {"inappropriate": "first", "pump": 2}),
        ("2", "1 + 1", {"inappropriate": "first", "pump": 1}),
    ],
)
def test_the_simulator_agrees_with_the_solved_odds(first, second, assumptions):
    simulator = GAME.simulator(state_of(GAME, first, second), fill(GAME.assumptions, assumptions))
    tally, endings = simulator.play(1, range(4000)), solved(first, second, **assumptions)
    for count, result in ((tally.wins, Result.WIN), (tally.losses, Result.LOSS)):
        assert count / 4000 == pytest.approx(endings[result], abs=0.025)
    assert simulator.play(1, range(1500)) + simulator.play(1, range(1500, 4000)) == tally


def test_in_a_large_team_the_expert_volunteers_only_a_member_with_nothing_to_lose():
    for last, best in (("Runt (1)", "volunteer:runt"), ("Runt (3)", "roll-for-it")):
        play = Play(GAME, state_of(GAME, " + ".join([FULL] * 6 + [last]), "30d30"))
        play.answer("first")
        play.answer("second")
        assert GAME.advise(play.match.sight("first"), play.prompt("first")).best.option == best


def test_advice_pumps_to_finish_a_foe_on_its_last_die():
    play = Play(GAME, state_of(GAME, "Mage [3]", "Giant (1d30)"))
    assert GAME.advise(play.match.sight("first"), play.prompt("first")).best.values["pump"] > 0
