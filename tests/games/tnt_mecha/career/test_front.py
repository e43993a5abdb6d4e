from dataclasses import replace
from random import Random

import pytest

from dicehall.engine.odds.exact import outcomes
from dicehall.engine.play.rules import Outcome, Result
from dicehall.engine.play.seats import PLAYERS, RIVAL
from dicehall.errors import BadInput
from dicehall.games.tnt_mecha.campaign.state import Returned
from dicehall.games.tnt_mecha.career.diary import PROSE
from dicehall.games.tnt_mecha.career.plans import plans_for
from dicehall.games.tnt_mecha.career.reckoning import Fate, applied, counted_up
from dicehall.games.tnt_mecha.career.terms import TERMS
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.state import Status
from dicehall.kit.career.policies import live_through, policies
from dicehall.kit.testing import Play
from tests.games.tnt_mecha.field import changed, emptied

FRONT = GAME.campaign
CLEAR = 0


def front(against="advance", **changes):
    """Under a clear sky, with the enemy's plan known."""
    war = FRONT.enlist(FRONT.begin("War", GAME.checked_rules({}))).with_front(**changes)
    return Play(FRONT, war.with_front(offers=plans_for(war, 0, CLEAR, against)))


def launch(play, stance="advance", **values):
    play.answer(PLAYERS, f"mission:{stance}", values)
    return play.state.launch.state


def finish(play, battle, result):
    play.receive(battle, Outcome(result, "The referee says so."))
    return play.state


def offered(play, seat=PLAYERS):
    return [option.id for option in play.prompt(seat).options]


@pytest.mark.parametrize(
    ("ours", "theirs", "result", "line"),
    [
        ("advance", "hold", Result.WIN, 3),
        ("assault", "advance", Result.WIN, 3),
        ("hold", "advance", Result.WIN, 2),
        ("raid", "advance", Result.WIN, 2),
        ("hold", "advance", Result.LOSS, 1),
        ("advance", "hold", Result.LOSS, 2),
        ("advance", "advance", Result.DRAW, 2),
    ],
)
def test_only_a_winner_who_was_attacking_takes_ground(ours, theirs, result, line):
    play = front(theirs, purse=5)
    assert finish(play, launch(play, ours), result).front.line == line


def test_a_raid_takes_supply_and_an_assault_costs_it():
    raid, assault = front(purse=5), front(purse=5)
    assert finish(raid, launch(raid, "raid"), Result.WIN).front.purse == 5 + 5 + 4 + 1
    assert finish(assault, launch(assault, "assault"), Result.DRAW).front.purse == 5 - 5 + 4 + 1
    assert "mission:assault" not in offered(front(purse=4))


def test_a_lance_starts_a_band_from_its_post_unless_it_is_dug_in():
    battle = launch(front("raid"), "hold")
    assert {(m.place, m.gunnery, m.piloting) for m in battle.mechs(0)} == {(0, 2, 2)}
    assert {(m.place, m.gunnery) for m in battle.mechs(1)} == {(4, 0)}
    assert [battle.post(side).constitution for side in (0, 1)] == [18, 60]
    assert launch(front(line=4)).post(1).constitution == 90


def test_damage_is_carried_and_a_day_at_the_post_reloads():
    play = front(purse=0)
    battle = launch(play, mechs=["archer"])
    finish(play, changed(emptied(battle, "archer"), "archer", constitution=29), Result.DRAW)
    labels = [option.label for option in play.prompt(PLAYERS).options]
    assert {"Repair the Archer (3 supply)", "Reload the Archer (2 supply)"} <= set(labels)
    battle = launch(play, mechs=["archer"])
    assert (battle.unit("archer").constitution, {r.spent for r in battle.unit("archer").racks}) == (
        29,
        {True},
    )
    finish(play, battle, Result.DRAW)
    archer = finish(play, launch(play, mechs=["dragon"]), Result.DRAW).member("archer")
    assert (archer.damage, {rack.empty for rack in archer.racks}) == (41, {False})


def test_the_enemy_carries_its_damage_too():
    play = front(their_purse=0)
    battle = launch(play)
    for mech in battle.mechs(1):
        battle = changed(battle, mech.id, constitution=1)
    # Mending both would take 8 supply, and a day brings 4.
    assert any(member.damage == 64 for member in finish(play, battle, Result.DRAW).force(1))


@pytest.mark.parametrize(
    ("theirs", "result", "killed", "taken", "constitution"),
    [
        ("advance", Result.LOSS, 1, 1, 17),
        ("raid", Result.LOSS, 1, 1, 17),
        ("hold", Result.LOSS, 1, 0, 52),
        ("hold", Result.WIN, 1, 0, 17),
        ("hold", Result.DRAW, 1, 0, 17),
    ],
)
def test_a_winner_who_was_dug_in_takes_no_prisoners_and_lets_wrecks_off_lightly(
    theirs, result, killed, taken, constitution
):
    """The Archer has Constitution 70: a quarter is 17, and three quarters 52."""
    play = front(theirs)
    battle = changed(launch(play, mechs=["archer"]), "archer", constitution=0, status=Status.DESTROYED)

    def aftermath(table):
        day = counted_up(table, play.state, CLEAR, Returned(battle, result, ""))
        return day.lance(0)[0].fate, 70 - applied(table, play.state, day).member("archer").damage

    sixths = {end: round(6 * chance) for end, chance in outcomes(aftermath).items()}
    assert sixths.get((Fate.KILLED, 0), 0) == killed
    assert sixths.get((Fate.CAPTURED, 0), 0) == taken
    assert sixths[Fate.TOWED, constitution] == 6 - killed - taken


def test_a_wreck_comes_home_no_sounder_than_it_went_out():
    play = front("hold")
    finish(play, changed(launch(play, mechs=["archer"]), "archer", constitution=10), Result.DRAW)
    battle = changed(launch(play, mechs=["archer"]), "archer", constitution=0, status=Status.DESTROYED)

    def damage(table):
        day = counted_up(table, play.state, CLEAR, Returned(battle, Result.LOSS, ""))
        return applied(table, play.state, day).member("archer").damage

    assert set(outcomes(damage)) == {60, 70}


def test_conceding_loses_the_battle_and_the_lance():
    play = front()
    sent = {mech.name for mech in launch(play).mechs(0)}
    play.answer(PLAYERS, "call-off")
    (played,) = play.state.record
    assert (play.state.front.line, play.state.day, set(played.lost), played.destroyed) == (1, 2, sent, ())


@pytest.mark.parametrize(
    ("changes", "result", "outcome", "title"),
    [
        ({"line": 4}, Result.WIN, Result.WIN, "Aldmark takes Coldwater"),
        ({"line": 0}, Result.LOSS, Result.LOSS, "Vesk takes Harrow Keep"),
        ({"period": 5}, Result.WIN, Result.WIN, "A ceasefire on Aldmark's terms"),
        ({"period": 5}, Result.LOSS, Result.LOSS, "A ceasefire on Vesk's terms"),
        ({"period": 5}, Result.DRAW, Result.DRAW, "Stalemate at Salt Bridge"),
    ],
)
def test_the_endings(changes, result, outcome, title):
    play = front(**changes)
    assert finish(play, launch(play), result).front.ending.title == title
    assert play.outcome.result is outcome
    assert play.match.view(PLAYERS).track.tokens


def test_the_referee_can_move_the_line_and_break_an_army():
    play = front()
    play.tool("set:career.line", value=4, reason="A breakthrough")
    assert play.prompt(PLAYERS).option("mission:advance").label == "Advance on Coldwater"
    for name in TERMS.armies[1].mechs:
        play.set(name, "Constitution lost", 200)
    assert play.state.front.ending.title == "Vesk's army is broken"


def test_an_enemy_in_battle_is_changed_there():
    play = front()
    enemy = launch(play).mechs(1)[0]
    with pytest.raises(BadInput, match="is in battle"):
        play.set(enemy.name, "Constitution lost", 5)


def test_a_mech_that_the_referee_adds_joins_neither_army():
    play = front()
    battle = launch(play, mechs=["archer"])
    stranger = replace(battle.unit("archer"), id="dragon", constitution=0, status=Status.DESTROYED)
    war = finish(play, replace(battle, units=(*battle.units, stranger)), Result.WIN)
    assert (war.member("dragon").damage, war.member("dragon").battles) == (0, 0)


def test_rivals_spend_their_own_supply_and_seal_their_orders():
    play = front()
    play.answer(PLAYERS, "two-players")
    play.answer(RIVAL, "call-up:wolverine")
    assert [play.state.supply(side) for side in (0, 1)] == [4, 0]
    play.answer(PLAYERS, "ready")
    told = play.events(PLAYERS)
    play.answer(RIVAL, "mission:raid", {"mechs": ["wolverine"]})
    assert (play.events(PLAYERS), play.prompt(PLAYERS).sealed, play.state.launch) == (told, True, None)
    play.answer(PLAYERS, "mission:hold")
    battle = play.state.launch.state
    assert [mech.name for mech in battle.mechs(1)] == ["Wolverine"]
    play.answer(RIVAL, "call-off")
    assert [battle.result for battle in play.state.record] == [Result.WIN]
    assert [play.state.supply(side) for side in (0, 1)] == [4 - 3 + 4, 4]


@pytest.mark.parametrize("rules", [{}, {"lrm-dice": 0, "srm-dice": 0, "post-drain": 10}])
@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_a_whole_front_ends_and_tells_each_day_in_new_words(policy, rules):
    war = live_through(FRONT, policies(FRONT)[policy], GAME.checked_rules(rules), Random(3))
    days = [f"Day {day}" for day in range(1, war.launches + 1)]
    assert [entry.when for entry in war.front.logbook] == days
    assert len(set(war.front.worded)) == len(war.front.worded) >= 4 * len(days)


def test_no_wording_that_a_day_needs_can_run_out():
    assert min(len(pool) for name, pool in PROSE.items() if name != "endings") >= TERMS.days


def test_simulated_battles_end_as_their_risk_says():
    battle = launch(front(purse=5), "assault")
    ends = [FRONT.played_out(battle, Random(seed)) for seed in range(200)]
    won = sum(outcome.result is Result.WIN for _, outcome in ends) / len(ends)
    assert won == pytest.approx(FRONT.risk(battle).win, abs=0.1)
    assert all(unit.fighting == (unit.constitution > 0) for end, _ in ends for unit in end.units)
    assert any(rack.spent for end, _ in ends for rack in end.unit("archer").racks)
