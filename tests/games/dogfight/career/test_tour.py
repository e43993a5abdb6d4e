"""A tour of duty: its calendar, its pilots, its ace and its endings."""

import re
from dataclasses import replace
from random import Random

import pytest

from dicehall.engine.display.events import Tone
from dicehall.engine.odds.bot_play import Arena
from dicehall.engine.play.rules import Outcome, Result
from dicehall.engine.play.seats import PLAYERS
from dicehall.games.dogfight.campaign.state import Foe, Standing
from dicehall.games.dogfight.career import ace, logbook, pilots
from dicehall.games.dogfight.career.risk import risk
from dicehall.games.dogfight.career.tables import CALENDAR, in_service
from dicehall.games.dogfight.game import GAME
from dicehall.games.dogfight.numbers import USUAL
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.games.dogfight.state import Health, SortieRecord, Status
from dicehall.hall.campaigns.autoplay import autoplay
from dicehall.kit.career import Risk, with_progress
from dicehall.kit.career.policies import live_through, policies
from dicehall.kit.testing import Play

TOUR = GAME.campaign
VARIANT = """
game = "dogfight"
name = "Odd"
[[aircraft]]
name = "Sopwith Pup"
nation = "germany"
[[aircraft]]
name = "Kite"
nation = "britain"
seats = 1
speed = 90
ceiling = 3000
forward = ["Vickers"]
"""


@pytest.fixture(autouse=True)
def even_odds(monkeypatch):
    """Sampling is most of a menu's cost, and one test holds it to the real thing."""
    monkeypatch.setattr(type(TOUR), "risk", lambda self, fight: Risk(0.5, 0.5))


def begun(nation="britain", **changes):
    play = Play(TOUR, with_progress(TOUR.enlist(TOUR.begin("B Flight", GAME.checked_rules({}))), **changes))
    play.answer(option=nation)
    return play


def with_regard(regard, period):
    state = begun(period=period).state
    state = ace.with_ace(state, replace(ace.current(state), regard=regard))
    return Play(TOUR, with_progress(state, offers=()))


def options(play):
    return [option.id for option in play.match.prompts(PLAYERS)[0].options]


def jobs(play):
    return [offer.id for offer in play.state.career.offers]


def ended(plane, health=Health.FIT, **changes):
    return replace(plane, pilot=replace(plane.pilot, health=health), **changes)


def fly(play, job=None, ours=None, theirs=None, result=Result.WIN):
    """A mission with the leader alone, after which he and the first enemy are as given."""
    play.answer(option=f"mission:{job or jobs(play)[0]}", values={"flight": [play.state.serving[0].id]})
    sortie = TOUR.launched(play.state).state
    leader, enemy = sortie.planes[0], sortie.fighting(1)[0]
    after = sortie.with_plane(ended(leader, foe=enemy.id, **ours or {}))
    play.receive(after.with_plane(ended(enemy, **theirs or {})), Outcome(result, ""))
    play.reopen()
    return sortie


@pytest.mark.parametrize(
    ("model", "first_seen"),
    [
        ("Sopwith Camel", "June 1917"),
        ("S.P.A.D. XIII", "October 1917"),
        ("Fokker Dr I", "October 1917"),
        ("Fokker D VII", "May 1918"),
        ("Fokker D VIII", "November 1918"),
    ],
)
def test_an_aircraft_is_first_seen_on_the_date_after_it_reached_the_front(model, first_seen):
    flying = [[known.name for known in in_service(list(Nation), 1, n, USUAL)] for n in range(len(CALENDAR))]
    assert next(m.name for m, names in zip(CALENDAR, flying, strict=True) if model in names) == first_seen


@pytest.mark.parametrize(
    ("nation", "ours", "theirs"),
    [
        ("britain", "Sopwith Pup", "Albatros|D.F.W."),
        ("france", "Nieuport 17", "Albatros|D.F.W."),
        ("germany", "Albatros D II", "Sopwith"),
    ],
)
def test_each_nation_begins_with_the_machines_of_that_winter(nation, ours, theirs):
    state = begun(nation).state
    assert {member.machine.model for member in state.members} == {ours}
    assert all(re.match(theirs, enemy.model) for offer in state.career.offers for enemy in offer.enemies)


def test_a_success_earns_what_was_promised_and_a_failure_only_the_allowance():
    play = begun()
    offer = play.state.career.offers[0]
    fly(play)
    assert (play.state.career.laurels, play.state.career.purse) == (offer.worth, 2 + offer.favours + 1)
    fly(play, result=Result.LOSS)
    assert (play.state.career.laurels, play.state.career.purse) == (offer.worth, 2 + offer.favours + 2)


def test_a_fourth_mission_without_leave_is_flown_with_a_die_fewer():
    play = begun(goal=999)
    dice = [fly(play, jobs(play)[1]).planes[0].skill.dice for _ in range(4)]
    assert dice[0] == 4
    assert dice[1:] == [4, 4, 3]


def test_leave_costs_a_date_and_ends_the_strain():
    play = begun()
    fly(play), fly(play)
    leader = play.state.members[0]
    play.answer(option=f"leave:{leader.id}")
    assert leader not in pilots.present(play.state)
    play.answer(option="mission:rest")
    assert leader in pilots.present(play.state)
    assert pilots.posting(play.state, leader).strain == 0


@pytest.mark.parametrize(("health", "missed"), [(Health.WOUNDED, 1), (Health.BADLY_WOUNDED, 3)])
def test_a_wound_costs_dates(health, missed):
    play = begun()
    fly(play, ours={"health": health})
    for _ in range(missed):
        assert play.state.members[0] not in pilots.present(play.state)
        play.answer(option="mission:rest")
    assert pilots.present(play.state)[0].id == play.state.members[0].id
    assert play.state.members[0].health is Health.FIT


def test_an_outclassed_machine_rolls_for_surprise_until_it_is_replaced():
    play = begun(purse=4)
    for _ in range(3):
        play.answer(option="mission:rest")
    assert fly(play, jobs(play)[1]).planes[0].ambushed
    play.answer(option=f"aircraft:{play.state.members[0].id}:sopwith-camel")
    assert not fly(play, jobs(play)[1]).planes[0].ambushed


def test_the_dead_are_remembered_and_their_replacement_takes_a_date_to_come():
    play = begun()
    leader, place = play.state.members[0], play.state.career.offers[0].place
    fly(play, ours={"record": SortieRecord(kills=1)}, theirs={"status": Status.CRASHED})
    fly(play, ours={"health": Health.DEAD, "status": Status.CRASHED}, result=Result.LOSS)
    (obituary,) = play.state.career.obituaries
    for recalled in (leader.name, "11th mission", "April 1917", leader.notes[0].text, "in January 1917"):
        assert recalled in obituary.text
    assert place in play.state.career.logbook[1].text
    assert (len(play.state.serving), len(pilots.present(play.state))) == (3, 2)


def test_the_news_of_a_death_is_not_pushed_out_by_the_next_date():
    play = begun()
    fly(play, ours={"health": Health.DEAD, "status": Status.CRASHED}, result=Result.LOSS)
    assert [entry.when for entry in TOUR.story(play.state).news] == ["January 1917", "April 1917"]
    assert TOUR.story(play.state).news[0].tone is Tone.GRAVE


def test_two_who_die_together_are_mourned_in_different_words():
    play = begun()
    play.answer(option=f"mission:{jobs(play)[0]}", values={"flight": [m.id for m in play.state.serving[:2]]})
    sortie = TOUR.launched(play.state).state
    for plane in sortie.fighting(0):
        sortie = sortie.with_plane(ended(plane, Health.DEAD, status=Status.CRASHED))
    play.receive(sortie, Outcome(Result.LOSS, ""))
    first, second = (one.text.split(". ") for one in play.state.career.obituaries)
    assert first[1] != second[1] and first[-1] != second[-1]


@pytest.mark.parametrize(
    ("fell", "called"),
    [
        ([True], ["the"]),
        ([True, True], ["one", "the other"]),
        ([False, True], ["one"]),
        ([True, True, True], ["one", "another", "the last"]),
    ],
)
def test_the_logbook_tells_machines_of_one_type_apart(fell, called):
    foes = [Foe("Pup", "", "", Status.CRASHED if down else Status.FLYING, Health.FIT) for down in fell]
    assert [words for _, words in logbook.singled_out(foes)] == [f"{which} Pup" for which in called]


def test_the_ace_comes_back_better_for_having_been_shot_down():
    play = with_regard(0, 1)
    first = fly(play, ace.HUNT, theirs={"status": Status.CRASHED}).fighting(1)[0]
    assert not ace.is_about(play.state)
    play.answer(option="mission:rest"), play.answer(option="mission:rest")
    assert ace.is_about(play.state)
    assert (first.skill.dice, ace.as_enemy(play.state).dice) == (3, 4)
    assert ace.current(play.state).name == first.name


def test_a_dead_aces_pupil_inherits_his_grudge():
    play = with_regard(1, 1)
    fly(play, ace.TRAP, theirs={"status": Status.CRASHED, "health": Health.DEAD})
    master, pupil = play.state.career.aces
    assert master.fate.startswith("killed over")
    assert (pupil.name != master.name, ace.temper(pupil)) == (True, ace.Temper.VENGEFUL)


@pytest.mark.parametrize(("breaches", "temper"), [(0, ace.Temper.COURTEOUS), (1, ace.Temper.VENGEFUL)])
def test_he_hears_whether_a_beaten_man_was_let_land(breaches, temper):
    play = begun()
    fly(play, ours={"record": SortieRecord(kills=1, breaches=breaches)}, theirs={"status": Status.LANDED})
    assert ace.temper(ace.current(play.state)) is temper


def test_a_vengeful_ace_lies_in_wait_on_wings_job():
    play = with_regard(-2, 0)
    sortie = fly(play)
    assert sortie.planes[0].ambushed
    assert sortie.planes[-1].name == ace.current(play.state).name


@pytest.mark.parametrize(("regard", "standing"), [(0, Standing.PRISONER), (3, Standing.SERVING)])
def test_a_respectful_ace_lets_a_prisoner_go(regard, standing):
    play = with_regard(regard, 0)
    fly(play, ours={"status": Status.SURRENDERED}, result=Result.LOSS)
    assert play.state.members[0].standing is standing


def test_a_pilot_of_ones_own_takes_a_place_and_raises_the_goal_only_if_he_is_better():
    play = begun()
    goal = play.state.career.goal
    play.answer(option="recruit", values={"name": "Sparrow"})
    assert (len(play.state.members), play.state.career.goal) == (3, goal)
    play.answer(option="sheet", values={"sheet": "Wren\nPilot (5)"})
    assert (len(play.state.members), play.state.career.goal) == (3, goal + 8)
    fly(play)
    assert "recruit" not in options(play)


def test_resting_through_the_war_loses_it():
    play = begun()
    for _ in CALENDAR:
        play.answer(option="mission:rest")
    assert (play.match.outcome.result, play.state.career.ending.title) == (Result.LOSS, "A footnote")


def test_reaching_the_goal_wins():
    play = begun(goal=1)
    fly(play)
    assert (play.match.outcome.result, play.state.career.ending.title) == (Result.WIN, "Every man home")


def test_four_pilots_lost_break_the_flight_up():
    play = begun()
    while not play.match.outcome:
        if play.state.serving[0] in pilots.present(play.state):
            fly(play, ours={"health": Health.DEAD, "status": Status.EXPLODED}, result=Result.LOSS)
        else:
            play.answer(option="mission:rest")
    assert (play.state.career.ending.title, len(play.state.career.obituaries)) == ("Broken up", 4)


@pytest.mark.parametrize(("seed", "variant"), [(1, ""), (2, VARIANT)])
def test_a_random_tour_ends_with_every_kill_on_the_board_and_no_entry_twice(seed, variant):
    rules = GAME.checked_rules({"variant": variant} if variant else {})
    end = live_through(TOUR, policies(TOUR)["random"], rules, Random(seed))
    assert len(end.career.kills) == end.log.totals["kills"]
    fought = [entry.text for entry in end.career.logbook if len(entry.text) > 60]
    assert len(set(fought)) == len(fought) >= len(end.log)


def test_the_risk_shown_is_near_what_the_experts_make_of_it():
    play, expert = with_regard(0, 1), GAME.bots["expert"]
    play.answer(option=f"mission:{ace.HUNT}", values={"flight": [play.state.members[1].id]})
    fight = TOUR.launched(play.state).state
    won = Arena(GAME, fight, (expert, expert)).play(0, range(100)).wins / 100
    assert risk(fight).win == pytest.approx(won, abs=0.15)


def test_the_hall_plays_a_tour_to_its_end(hall):
    campaign = hall.start_campaign("dogfight", "B Flight", seed=3, career=True).id
    assert len(list(autoplay(hall, campaign, 50, "plain"))) <= len(CALENDAR)
    assert hall.summary(campaign).outcome
