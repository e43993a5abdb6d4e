from dataclasses import replace

import pytest

from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR, PlayerKind
from dicehall.errors import BadInput, NotFound
from dicehall.hall.catalogue import game_info
from dicehall.hall.playtests.comments import playtest_at
from dicehall.hall.playtests.played import playtests_of
from dicehall.hall.records.practice import foothold, practise, step_before
from dicehall.hall.records.verify import verify
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.registry import load_game
from dicehall.kit.variants import variant_among
from tests.hall.finished import end, finished_duel
from tests.hall.playing import duel, launch, play_turns, prompt_of, take_default


def practice(hall, match_id, step, seat="first", side=0, bot="plain"):
    return practise(hall, foothold(hall.chair(match_id, seat).copy().match, step), side, bot)


def first_state(hall, match_id):
    record = hall.chair(match_id, REFEREE).backup().match
    return record.state_at(record.steps[0].position)


def test_it_begins_where_the_step_left_off_and_leaves_the_fight_alone(hall):
    match_id = finished_duel(hall)
    before = hall.chair(match_id, REFEREE).backup().to_json()
    made = practice(hall, match_id, 1, side=1)
    table = hall.chair(made.id, "second").snapshot()
    assert (made.title, made.practice, made.turns) == ("Practice from turn 2: Atlas against Stalker", True, 1)
    assert table.view.groups == hall.chair(match_id).replay()[1].view.groups
    assert [place.player.kind for place in table.places[:2]] == [PlayerKind.BOT, PlayerKind.PERSON]
    assert not table.predictable and table.seeds[0] != hall.chair(match_id).snapshot().seeds[0]
    assert play_turns(hall, made.id).outcome
    assert not verify(hall.chair(made.id).copy()).false
    assert hall.chair(match_id, REFEREE).backup().to_json() == before
    assert practice(hall, made.id, 0).title == made.title


@pytest.mark.parametrize("game", ["risus-mechs", "dogfight", "tnt-mecha", "risus"])
def test_every_step_of_a_random_fight_plays_on_from_a_spectators_copy(hall, game):
    info = game_info(game)
    setup = make_setup(
        game,
        [(" + " if info.scene else ", ").join(unit.name for unit in info.roster[n : n + 2]) for n in (0, 2)],
    )
    fight = hall.start(setup, {"*": replace(BOT, bot="random")}, 3)
    record = hall.chair(fight.id).copy().match
    for step in sorted({0, len(record.steps) // 2, len(record.steps) - 2}):
        made = practise(hall, foothold(record, step), step % 2, "plain")
        if not made.outcome:
            take_default(hall, made.id)
        assert hall.summary(made.id).turns >= step and not verify(hall.chair(made.id).copy()).false


def test_it_holds_no_secret_that_the_asker_could_not_see(hall):
    match_id = hall.start(make_setup("dogfight"), {"*": PERSON}, 1).id
    game, state = load_game("dogfight"), first_state(hall, match_id)
    sly = replace(state.planes[1], pilot=replace(state.planes[1].pilot, always_clears=True))
    match_id = end(hall, hall.start_practice(game.id, "Sly", state.with_plane(sly), 0, {"*": PERSON}, "").id)

    def knows(seat):
        return first_state(hall, practice(hall, match_id, 0, seat).id).planes[1].pilot.always_clears

    assert [knows(seat) for seat in ("first", SPECTATOR, "second", REFEREE)] == [False, False, True, True]


def test_a_campaigns_game_is_practised_outside_its_campaign(hall):
    campaign = hall.start_campaign("dogfight", "No. 56", seed=1).id
    match_id = end(hall, launch(hall, campaign))
    before = hall.summary(campaign)
    made = practice(hall, match_id, 0, REFEREE)
    end(hall, made.id, "loss")
    assert not made.campaign and hall.summary(campaign) == before
    assert [game.id for game in hall.campaign_games(campaign)] == [match_id]


def test_it_keeps_the_variant_and_is_no_playtest(hall):
    variant = next(iter(load_game("tnt-mecha").variants))
    rules = hall.variants.in_rules("tnt-mecha", {}, variant)
    match_id = hall.start(make_setup("tnt-mecha", ["Atlas", "Atlas"], rules=rules), {"*": PERSON}, 1).id
    play_turns(hall, match_id, 1)
    made = practice(hall, end(hall, match_id), 0)
    play_turns(hall, made.id, 1)
    end(hall, made.id)
    assert hall.chair(made.id).rules().values == hall.chair(match_id).rules().values
    found = playtests_of(hall, "tnt-mecha", variant_among(rules).name, lambda summary: True)
    assert [summary.id for summary, _ in found] == [match_id]
    with pytest.raises(BadInput, match="practice game is no playtest"):
        playtest_at(hall, made.id)


def test_undo_goes_back_no_further_than_where_it_began(hall):
    made = practice(hall, finished_duel(hall), 1)
    asked = prompt_of(hall, made.id, "first")
    play_turns(hall, made.id, 2)
    hall.chair(made.id, REFEREE).undo()
    assert hall.summary(made.id).turns == 1 and prompt_of(hall, made.id, "first").options == asked.options
    with pytest.raises(BadInput):
        hall.chair(made.id, REFEREE).undo()


def test_a_turn_is_played_from_the_step_before_it(hall):
    record = hall.chair(finished_duel(hall)).copy().match
    assert [step_before(record, turn) for turn in (1, 2, 3)] == [0, 1, 2]
    assert foothold(record, 99, nearest=True).step == 2
    with pytest.raises(BadInput, match="turn 1 to 3, not 4"):
        step_before(record, 4)


def test_refusals_name_their_cause(hall):
    scene = end(hall, hall.start(make_setup("scoundrels"), {"*": PERSON}).id)
    for match_id, step, why in (
        (duel(hall), 0, "still being played"),
        (finished_duel(hall), 3, "step 0 to 2, not 3"),
        (scene, 0, "between two sides"),
        (hall.start_campaign("dogfight", "No. 1").id, 0, "this is a campaign"),
    ):
        with pytest.raises(BadInput, match=why):
            practice(hall, match_id, step, SPECTATOR)
    with pytest.raises(NotFound, match="expert"):
        practice(hall, finished_duel(hall), 0, bot="exprt")
