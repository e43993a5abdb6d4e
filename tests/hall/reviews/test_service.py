import json
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

import pytest

from dicehall.engine.odds.appraisal import SCORES
from dicehall.engine.play.seats import BOT, PERSON, REFEREE, Player, PlayerKind
from dicehall.errors import BadInput
from dicehall.games.tnt_mecha.strategy import kernel
from dicehall.hall.records.exports import read_export
from dicehall.hall.reviews.service import review, review_export, review_json
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.registry import installed_game
from tests.hall.finished import end
from tests.hall.playing import play_turns, prompt_of, take_default

DUELS = {
    "risus": ["Viking (3), Poet (2)", "Knight (3)"],
    "risus-mechs": ["Hunchback", "Dragon"],
    "dogfight": ["SPAD VII:3", "Fokker D VII:3"],
    "tnt-mecha": ["Hunchback", "Dragon"],
}


def start(hall, game, players=None, seed=1, sides=None):
    return hall.start(make_setup(game, sides or DUELS[game]), players or {"*": PERSON}, seed).id


def by_bots(hall, game, first="expert", second="random", seed=1, sides=None):
    bots = {"first": Player(PlayerKind.BOT, bot=first), "second": Player(PlayerKind.BOT, bot=second)}
    return start(hall, game, bots, seed, sides)


def order(hall, match_id, seat, option, **values):
    hall.chair(match_id, seat).answer(prompt_of(hall, match_id, seat).id, option, values)


def adds_up(hall, match_id):
    found = review(hall, match_id)
    assert found.end == SCORES[hall.summary(match_id).outcome.result]
    assert found.start + found.luck.total + sum(found.choices) == pytest.approx(found.end, abs=1e-12)
    assert all(min(turn.losses) >= 0 and -1e-9 <= turn.chance <= 1 + 1e-9 for turn in found.turns)
    assert not any("could not be followed" in note for note in found.notes)
    return found


@pytest.mark.parametrize("game", DUELS)
def test_a_duel_adds_up_and_its_copy_gives_the_same_review(hall, game):
    match_id = by_bots(hall, game, "plain", seed=2)
    found = adds_up(hall, match_id)
    assert found.method == ("sampled" if game == "tnt-mecha" else "exact")
    assert [turn.title for turn in found.turns] == [
        frame.title for frame in hall.chair(match_id).replay()[1:]
    ]
    assert review_export(read_export(hall.chair(match_id).copy().to_json().encode(), "it")) == found


@pytest.mark.parametrize(
    ("game", "sides"),
    [
        ("risus", ["Viking (2) + Poet (2)", "Troll (3)"]),
        ("risus-mechs", ["Panther, Locust", "Dragon"]),
        ("dogfight", ["Camel:2, Camel:2", "Fokker D VII:2"]),
    ],
)
def test_a_larger_fight_is_sampled_and_adds_up(hall, game, sides, monkeypatch):
    monkeypatch.setattr("dicehall.analysis.review.judge._FULL_WORK", 0.2)
    found = adds_up(hall, by_bots(hall, game, "plain", "plain", sides=sides))
    assert found.method == "sampled"
    assert found.error < 0.1


@pytest.mark.parametrize("game", ["risus", "dogfight"])
def test_luck_averages_zero_and_random_orders_cost_more(hall, game):
    sides = {"risus": ["Viking (3)", "Poet (3)"], "dogfight": ["SPAD VII:2", "SPAD VII:2"]}[game]
    reviews = [review(hall, by_bots(hall, game, seed=seed, sides=sides)) for seed in range(40)]
    luck = [found.luck.total for found in reviews]
    assert abs(fmean(luck)) < 3 * stdev(luck) / sqrt(len(luck))
    expert, random = (fmean(found.sides[side].loss for found in reviews) for side in (0, 1))
    assert random > expert + 0.1


@pytest.mark.parametrize(
    ("game", "sides", "ours", "theirs"),
    [
        ("dogfight", None, ["evade"], (["attack:spad-vii"], ["evade"])),
        (
            "tnt-mecha",
            ["Crusader", "Thunderbolt"],
            ["stand", "fire:thunderbolt"],
            (["stand", "fire:crusader"], ["stand", "hold"]),
        ),
    ],
)
def test_an_order_costs_the_same_whatever_the_dice_and_the_enemy_do(hall, game, sides, ours, theirs):
    def mistakes(replies, seed):
        match_id = start(hall, game, seed=seed, sides=sides)
        for own, reply in zip(ours, replies, strict=True):
            order(hall, match_id, "first", own)
            order(hall, match_id, "second", reply)
        return review(hall, end(hall, match_id)).sides[0].mistakes

    assert mistakes(theirs[0], 1) == mistakes(theirs[1], 1) == mistakes(theirs[0], 5) != ()


@pytest.mark.parametrize("game", ["risus", "dogfight"])
def test_orders_that_a_copy_lacks_are_worked_out_from_the_dice(hall, game):
    match_id = by_bots(hall, game, "expert", "expert", seed=3)
    copy = hall.chair(match_id).copy()
    steps = [replace(step, played=replace(step.played, answers={})) for step in copy.match.steps]
    found, whole = (
        review_export(replace(copy, match=replace(copy.match, steps=steps))),
        review(hall, match_id),
    )
    assert found.turns == whole.turns
    assert "worked out from the dice" in found.notes[-1]


def test_surrender_gives_away_the_whole_chance(hall):
    match_id = start(hall, "dogfight", {"first": PERSON, "second": BOT})
    order(hall, match_id, "first", "surrender")
    found = adds_up(hall, match_id)
    (mistake,) = found.sides[0].mistakes
    assert (mistake.given, mistake.frame, mistake.cost) == (
        "Surrender",
        1,
        pytest.approx(found.start, abs=1e-4),
    )
    assert found.sides[0].advice.startswith("You lost, mainly through your own orders.")


def test_the_referee_and_undo_are_nobodys_choice(hall):
    match_id = start(hall, "dogfight")
    order(hall, match_id, "first", "surrender")
    take_default(hall, match_id, "second")
    hall.chair(match_id, REFEREE).undo()
    found = adds_up(hall, end(hall, match_id, "loss"))
    assert [turn.title for turn in found.turns] == ["The referee"]
    assert (found.choices, found.luck.dice, found.luck.outside) == ((0, 0), 0, -found.start)
    assert "nothing you could do" not in found.sides[0].advice
    assert found.notes[-1] == "Whatever was taken back is left out."


def test_real_dice_are_read_from_the_log(hall):
    match_id = start(hall, "risus", {"*": Player(real_dice=True)}, sides=["Viking (2)", "Poet (1)"])
    while not (summary := hall.summary(match_id)).outcome:
        prompt = next(p for p in hall.chair(match_id, summary.awaited[0]).snapshot().prompts if p.awaited)
        typed = {"dice": "=12" if prompt.seat == "first" else "3"} if prompt.kind == "dice" else {}
        hall.chair(match_id, prompt.seat).answer(prompt.id, values=typed)
    found = adds_up(hall, match_id)
    assert (found.end, found.method) == (1, "exact")
    assert found.luck.dice > 0


def test_a_copy_follows_standing_orders_that_it_does_not_show(hall):
    match_id = start(hall, "tnt-mecha")
    play_turns(hall, match_id, 4)
    end(hall, match_id)
    steps = hall.chair(match_id, REFEREE).backup().match.steps
    assert any(given.option == "carry-on" for step in steps for given in step.played.answers.values())
    assert review_export(hall.chair(match_id, "second").copy()) == adds_up(hall, match_id)


def test_mecha_are_reviewed_without_numba(hall, monkeypatch):
    match_id = start(hall, "tnt-mecha")
    play_turns(hall, match_id, 2)
    compiled = review(hall, end(hall, match_id))
    monkeypatch.setattr(kernel, "usable", lambda: False)
    found = adds_up(hall, match_id)
    assert found.start == pytest.approx(compiled.start, abs=2 * found.error)
    assert "Without Numba" in found.notes[1]


def test_a_turn_that_no_longer_fits_is_named_and_not_judged(hall):
    backup = hall.chair(by_bots(hall, "dogfight", "plain", "plain"), REFEREE).backup()
    events = [
        replace(event, roll=replace(event.roll, purpose="Old")) if event.roll and event.turn == 1 else event
        for event in backup.match.events
    ]
    found = review_export(replace(backup, match=replace(backup.match, events=events)))
    assert found.turns[0].luck.outside == found.turns[0].chance - found.start
    assert any(note.startswith("Turn 1 could not be followed") for note in found.notes)
    assert not any(side.blameless for side in found.sides)


def test_an_unfinished_game_is_refused_and_its_copy_holds_no_orders(hall):
    match_id = start(hall, "dogfight")
    play_turns(hall, match_id, 1)
    copy = hall.chair(match_id, "first").copy()
    assert not any(step.played.answers for step in copy.match.steps)
    for reviewing in (lambda: review(hall, match_id), lambda: review_export(copy)):
        with pytest.raises(BadInput, match="not over"):
            reviewing()


def test_a_campaign_and_a_character_are_refused(hall):
    with pytest.raises(BadInput, match="a campaign"):
        review(hall, hall.start_campaign("dogfight", "Ours").id)
    with pytest.raises(BadInput, match="a character"):
        review(hall, hall.start_builder("risus").id)


def test_a_scene_has_its_fights_reviewed_one_at_a_time(hall):
    match_id = hall.start(installed_game("risus").scenarios["toll-bridge"], {"*": BOT}, 1).id
    found = review(hall, match_id)
    assert found.start_frame + 1 == found.turns[0].frame
    assert found.start + found.luck.total + sum(found.choices) == pytest.approx(found.end)
    assert found.end in (0, 1)
    with pytest.raises(BadInput, match=f"no fight {found.fights + 1}"):
        review(hall, match_id, found.fights + 1)


def test_with_no_sides_only_the_dice_are_told(hall):
    match_id = hall.start(make_setup("scoundrels"), {"*": BOT}, 1).id
    found = json.loads(json.dumps(review_json(review(hall, match_id))))
    assert (found["method"], found["start"], found["luck"], found["end"]) == ("unscored", 0.5, 0, 0.5)
    seen = [event for event in hall.chair(match_id).log() if event.roll and event.roll.pool.dice]
    assert sum(roller["rolls"] for roller in found["rollers"]) == len(seen) > 0
