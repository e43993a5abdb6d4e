import pytest

from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import BOT, PERSON, REFEREE
from dicehall.errors import BadInput
from dicehall.games.risus.game import GAME
from dicehall.kit.testing import REAL_DICE, Play, state_of

ANN, BO, CY = "Ann: Viking (4), Poet (2)", "Bo: Cook (3)", "Cy: Spy (3)"
TROLL = "Troll: Brute (4)"


def fight(first, second, **settings):
    return Play(GAME, state_of(GAME, first, second, **settings), REAL_DICE)


def roll(play, *totals, attack=None, defend=None, pump=0, their_pump=0):
    play.answer(option=attack, values={"pump": pump}, kind="attack")
    play.answer(option=defend, values={"pump": their_pump}, kind="defend")
    for total in totals:
        play.dice(total)


def dice(play):
    return {one.name: [skill.dice for skill in one.skills] for one in play.state.cast}


def pools(play, count):
    return [str(event.roll.pool) for event in play.events() if event.roll][-count:]


def rule(play, who, ruling, *cliches):
    play.tool(f"rule:{who}", cliches=list(cliches), ruling=ruling)


@pytest.mark.parametrize(("totals", "ann", "troll"), [((15, 14), 4, 3), ((13, 14), 3, 4), ((14, 14), 4, 4)])
def test_the_lower_roll_loses_a_die_and_a_tie_costs_nothing(totals, ann, troll):
    play = fight(ANN, TROLL)
    roll(play, *totals)
    assert dice(play) == {"Ann": [ann, 2], "Troll": [troll]}
    assert play.prompt(kind="attack").seat == "second"


def test_any_cliche_at_zero_puts_its_owner_out_and_the_winner_picks_a_fate():
    play = fight(ANN, TROLL)
    roll(play, 5, 14, attack="attack:troll:poet")
    roll(play, 14, 5, defend="defend:poet")
    assert dice(play) == {"Ann": [4, 0], "Troll": [4]}
    play.answer("second", "fate:other", {"words": "Made to sweep the bridge"}, kind="fate")
    assert play.outcome.result is Result.LOSS
    assert "The fate of Ann: Made to sweep the bridge" in play.log()


@pytest.mark.parametrize(
    ("troll_too", "totals", "after"),
    [(False, (12, 5), ([4, 2], [1])), (False, (4, 5), ([4, 1], [4])), (True, (12, 5), ([4, 2], [3]))],
)
def test_only_beating_an_appropriate_cliche_with_an_inappropriate_one_costs_three(troll_too, totals, after):
    play = fight(ANN, TROLL)
    rule(play, "ann", "inappropriate", "poet")
    if troll_too:
        rule(play, "troll", "inappropriate", "brute")
    roll(play, *totals, attack="attack:troll:poet")
    assert tuple(dice(play).values()) == after


@pytest.mark.parametrize(("odd", "left"), [(["bo"], 3), (["bo", "cy"], 1)])
def test_a_team_triples_the_loss_only_if_all_its_cliches_are_inappropriate(odd, left):
    play = fight(f"{BO} + {CY}", TROLL)
    for who in odd:
        play.tool(f"rule:{who}")
    roll(play, 15, "1 2 3", 10)
    assert dice(play)["Troll"] == [left]


@pytest.mark.parametrize(
    ("odd", "triples"), [(["bo"], False), (["bo", "cy"], True), (["bo", "cy", "troll"], False)]
)
def test_the_defender_is_warned_of_three_dice_only_when_they_are_at_stake(odd, triples):
    play = fight(f"{BO} + {CY}", TROLL)
    for who in odd:
        play.tool(f"rule:{who}")
    attack = play.prompt(kind="attack")
    assert ("takes 3 dice" in attack.option(attack.default).note) is ("cy" in odd)
    play.answer(kind="attack")
    assert ("3 dice" in play.prompt(kind="defend").note) is triples


@pytest.mark.parametrize(("cliche", "pool"), [("(3)", "5d6"), ("[3]", "7d6"), ("[3d8]", "7d8")])
@pytest.mark.parametrize(("theirs", "left"), [(10, 1), (20, 1), (21, 0)])
def test_a_pump_adds_dice_and_is_paid_for_win_or_lose(cliche, pool, theirs, left):
    play = fight(f"Mage {cliche}", TROLL)
    roll(play, 20, theirs, pump=2)
    assert pools(play, 2) == [pool, "4d6"]
    assert dice(play)["Mage"] == [left]


def test_a_pump_cannot_pass_the_dice_left():
    play = fight(BO, TROLL)
    with pytest.raises(BadInput, match="0 to 3"):
        play.answer(values={"pump": 4}, kind="attack")


def test_a_winner_who_pumps_out_draws():
    play = fight("1", "1")
    roll(play, 9, 3, pump=1)
    assert play.outcome.result is Result.DRAW


def test_the_member_with_most_dice_leads_and_the_rest_add_sixes_or_better():
    play = fight(f"Di: Archer (3d10) + {ANN} + {BO}", TROLL)
    roll(play, 5, "5 6 9", "6 5 1", 24)
    assert "wins the round: Viking 26 against Brute 24" in play.log()
    assert play.working() == "Viking 26: 21 from teammates."


def test_a_volunteer_takes_double_and_the_leader_rolls_double_once():
    play = fight(f"{ANN} + {BO}", TROLL)
    roll(play, 10, "1 1 1", 20)
    play.answer(option="volunteer:bo", kind="volunteer")
    assert dice(play) == {"Ann": [4, 2], "Bo": [1], "Troll": [4]}
    roll(play, 20, 20, 1)
    assert pools(play, 3)[1] == "8d6"
    roll(play, 20, 1, 20)
    assert pools(play, 3)[0] == "4d6"


def test_a_volunteer_against_an_inappropriate_cliche_loses_six():
    play = fight("Ann: Viking (8) + Bo: Cook (7)", TROLL)
    rule(play, "troll", "inappropriate", "brute")
    roll(play, 10, 0, 20)
    play.answer(option="volunteer:bo", kind="volunteer")
    assert dice(play)["Bo"] == [1]


@pytest.mark.parametrize(
    ("totals", "after"),
    [((5, 9, 9), (3, 3, 3)), ((9, 5, 9), (4, 2, 3)), ((9, 9, 5), (4, 3, 2)), ((5, 5, 9), (4, 2, 3))],
)
def test_with_no_volunteer_the_lowest_roll_takes_the_loss(totals, after):
    play = fight(f"{ANN} + {BO} + {CY}", TROLL)
    roll(play, 10, 0, 0, 20)
    play.answer(kind="volunteer")
    for total in totals:
        play.dice(total)
    assert tuple(dice(play)[name][0] for name in ("Ann", "Bo", "Cy")) == after
    assert not play.state["ann"].stance.avenging


def test_disbanding_costs_each_a_die_and_they_then_attack_in_turn():
    play = fight(f"{ANN} + {BO}", TROLL)
    play.answer(option="disband:ann", kind="attack")
    assert dice(play) == {"Ann": [3, 2], "Bo": [2], "Troll": [4]}
    order = []
    for _ in range(5):
        order.append(play.prompt(kind="attack").unit)
        roll(play, 10, 10)
    assert order == ["ann", "troll", "bo", "troll", "ann"]


def test_losing_the_leader_disbands_the_team_and_the_new_leader_avenges():
    play = fight("Ann: Viking (4) + Bo: Cook (3) + Cy: Spy (4)", TROLL)
    roll(play, 10, 0, 0, 20, pump=2)
    play.answer(option="volunteer:ann", kind="volunteer")
    assert dice(play) == {"Ann": [0], "Bo": [2], "Cy": [3], "Troll": [4]}
    play.answer(option="regroup", kind="regroup")
    roll(play, 10, 10, 0)
    assert pools(play, 3) == ["4d6", "6d6", "2d6 keeping 6+"]


def test_walking_out_drops_only_that_member_to_zero():
    play = fight(f"{ANN} + {BO}", TROLL)
    play.answer(option="walk-out:bo", kind="attack")
    assert dice(play) == {"Ann": [4, 2], "Bo": [0], "Troll": [4]}


def test_a_leader_who_walks_out_costs_the_rest_a_die():
    play = fight(f"{ANN} + {BO}", TROLL)
    play.answer(option="walk-out:ann", kind="attack")
    assert dice(play) == {"Ann": [0, 2], "Bo": [2], "Troll": [4]}


def test_a_teammate_may_keep_to_a_weaker_cliche():
    play = fight(f"Di: Knight (5) + {ANN}", TROLL)
    play.answer(option="switch:ann", values={"cliche": "Poet"}, kind="attack")
    roll(play, 10, 0, 10)
    assert pools(play, 3)[1] == "2d6 keeping 6+"


def test_without_proper_tools_a_cliche_rolls_half_its_dice_or_not_at_all():
    play = fight(ANN, BO)
    rule(play, "bo", "half", "cook")
    rule(play, "ann", "none", "viking")
    roll(play, 7, 7)
    assert pools(play, 2) == ["2d6", "2d6"]
    assert "neither gives way: Poet 7 against Cook 7" in play.log()
    assert play.working() == "Cook 7: half dice."


def test_with_no_cliche_that_applies_everyone_gets_two_dice_which_are_lost_first():
    play = fight(BO, TROLL)
    rule(play, "bo", "useless", "cook")
    roll(play, 12, 10)
    assert pools(play, 2) == ["2d6", "6d6"]
    roll(play, 20, 5)
    assert pools(play, 2) == ["5d6", "2d6"]
    roll(play, 5, 20)
    play.answer(kind="fate")
    assert play.outcome.result is Result.LOSS
    assert dice(play) == {"Bo": [3], "Troll": [4]}


def test_each_loser_may_meet_a_different_fate():
    play = fight(TROLL, f"{BO} + {CY}")
    play.set("Cy", "Spy dice", 0)
    play.set("Bo", "Cook dice", 0)
    play.answer(option="fate:killed", values={"who": ["bo"]}, kind="fate")
    assert not play.outcome
    play.answer(option="fate:captured", kind="fate")
    assert [one.fate for one in play.state.cast] == ["none", "killed", "captured"]
    assert play.outcome.result is Result.WIN


def test_the_referee_can_bring_a_loser_back_before_their_fate_is_set():
    play = fight(BO, TROLL)
    play.set("Bo", "Cook dice", 0)
    play.tool("heal", who=["bo"], dice=2)
    assert play.prompt(kind="attack").option("attack:troll:cook").label == "Attack with Cook (2)"


def test_dice_cannot_be_set_above_full_strength():
    with pytest.raises(BadInput, match="Raise its full dice"):
        fight(BO, TROLL).set("Bo", "Cook dice", 4)


def test_the_referee_adds_and_removes_fighters_at_no_cost():
    play = fight(f"{ANN} + {BO}", TROLL)
    play.tool("add", who="Goblin Mob", side="2")
    play.tool("remove", who="ann", reason="called away")
    assert dice(play) == {"Bo": [3], "Troll": [4], "Goblin Mob": [3]}
    assert play.prompt(kind="attack").option("attack:goblin-mob:cook")


def test_only_the_referee_rules_on_cliches_when_there_is_one():
    state = state_of(GAME, ANN, TROLL)
    assert Play(GAME, state).prompt("first").option("rule:ann")
    refereed = Play(GAME, state, referee=PERSON)
    assert not refereed.prompt("first").option("rule:ann")
    assert refereed.prompt(REFEREE).option("rule:ann")


def test_nobody_volunteers_another_persons_character():
    play = fight(f"{ANN} + {BO}", TROLL, options={"own-seats": True})
    roll(play, 10, 0, 20)
    assert not play.prompt("first-ann").option("volunteer:bo")
    play.answer("first-bo", "volunteer:bo")
    assert dice(play)["Bo"] == [1]


def test_a_bot_leader_leaves_the_call_for_volunteers_to_a_person():
    state = state_of(GAME, "Ann: Viking (2) + Bo: Cook (1)", "30", options={"own-seats": True})
    play = Play(GAME, state, BOT, players={"first-bo": PERSON})
    assert play.prompt("first-bo").kind == "volunteer"
