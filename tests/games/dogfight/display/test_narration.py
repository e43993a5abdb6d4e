"""What is told of a turn, and the cues that go with it."""

from dicehall.engine.play.seats import SPECTATOR
from tests.games.dogfight.flying import Fight
from tests.games.staged import changes, cues, line, rolls


def test_two_that_fire_on_each_other_make_one_line_and_a_jam_follows_its_shot():
    fight = Fight()
    camel, fokker = fight[0].id, fight[1].id
    fight.round(9, "12!")
    hit, jam = fight.events()[-2:]
    assert rolls(hit) == [(fokker, 10, True), (camel, 13, False)]
    assert cues(hit, "shot", "unit", "made") == [(fokker, True), (camel, False)]
    assert (changes(hit), hit.side) == ([("loss", camel, "Pilot", 1, 2)], 0)
    assert cues(jam, "mishap", "unit", "effect") == [(fokker, "jam")]


def test_an_evader_needs_only_to_tie():
    fight = Fight()
    fight.orders(1, "evade")
    fight.roll(10, 10)
    assert rolls(line(fight, "misses")) == [(fight[0].id, 11, False), (fight[1].id, 10, True)]


def test_in_a_chase_the_number_to_beat_allows_for_speed():
    fight = Fight("SPAD VII")  # its speed adds 12, and the Fokker's 11
    fight.orders("flee", 0)
    fight.orders(None, 0, kind="pursue")
    fight.roll(8, 9)
    assert rolls(line(fight, "keeps pace")) == [(fight[0].id, 9, False), (fight[1].id, 10, False)]


def test_a_team_hears_of_a_hit_before_it_chooses_who_takes_it():
    fight = Fight("Camel", "Rumpler C IV")
    fight.round(20, 8)
    assert "20 against 8" in fight.log() and fight.asked("hit")
    fight.choose("hit")
    assert [(unit, amount) for _, unit, _, amount, _ in changes(fight.events()[-1])] == [(fight[1].id, 1)] * 2


def test_to_the_enemy_a_feint_is_told_as_the_real_thing_is():
    real, feigned = Fight("Camel, Pup"), Fight("Camel, Pup")
    real.tool("fate", plane=real[0].id, fate="engine-quits", reason="for the test")
    feigned.orders("feign:dead-engine", "evade", "evade")
    real.orders(None, "evade", "evade")
    feigned.orders("evade", "evade", "evade")
    told = [line(fight, "loses its engine", "second") for fight in (real, feigned)]
    assert len({(event.text, event.tone, event.ruling, event.cues) for event in told}) == 1
    for fight in (real, feigned):
        orders = [event for event in fight.events("second") if event.text.startswith("Orders")][-1]
        assert cues(orders, "order", "unit") == [(fight[1].id,), (fight[2].id,)]


def test_a_secret_roll_to_clear_has_no_public_total_or_cue():
    fight = Fight("Pup")
    fight.jam(0, 0)
    fight.choose("clear", "try")
    fight.roll(17)
    assert rolls(line(fight, "clears the", "first")) == [(fight[0].id, 10, True)]
    assert "17" not in fight.log(SPECTATOR) and "no longer helpless" in fight.log(SPECTATOR)
    assert not any(event.cues for event in fight.events(SPECTATOR))
