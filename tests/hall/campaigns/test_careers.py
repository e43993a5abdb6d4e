import re

import pytest

from dicehall.api import PERSON, REFEREE
from dicehall.engine.display.told import BOOKKEEPER, with_rolls
from dicehall.engine.display.views import Medal, MedalShape
from dicehall.engine.play.seats import PLAYERS, Player, PlayerKind
from dicehall.hall.campaigns import medals
from dicehall.hall.campaigns.careers import fresh_name, roll_of, start_another
from dicehall.hall.catalogue import game_info
from dicehall.hall.people.groups import Group
from dicehall.hall.records.verify import verify
from dicehall.kit.career import mission_id
from tests.hall.campaigns.careers import GAME, begun, cut_short, finished, first_mission
from tests.hall.people.grouped import admitted


def test_a_settled_fight_is_reported_at_once_and_its_dice_can_be_checked(hall):
    career = begun(hall)
    prompt, mission = first_mission(hall, career)
    chair = hall.chair(career, PLAYERS)
    chair.answer(prompt.id, mission, {"settle": True})
    (fight,) = chair.career().fights
    assert f"Settled at once. {fight.ended}" in [event.text for event in chair.log()]
    verdict = verify(hall.chair(fight.id).copy())
    assert not verdict.false and not verdict.unrevealed


def test_a_whole_career_folds_its_bookkeeping_and_takes_posts_after_its_end(hall):
    chair = hall.chair(finished(hall), PLAYERS)
    books = [told for told in with_rolls(chair.log()) if told.rolls and told.is_bookkeeping]
    assert books and all(told.line and not told.totals for told in books)
    assert {event.roll.by for told in books for event in told.rolls} == {BOOKKEEPER}
    career = chair.career()
    assert career.verdict in ("Won", "Lost") and not career.story.offers
    chair.say("Well fought.")
    assert chair.log()[-1].post


def test_undoing_the_last_fight_takes_the_ending_back(hall):
    career = begun(hall)
    while not hall.summary(career).outcome:
        prompt, mission = first_mission(hall, career)
        hall.chair(career, PLAYERS).answer(prompt.id, mission)
        if game := hall.summary(career).playing:
            hall.chair(game, REFEREE).use_tool("end", {"result": "loss", "reason": "Routed."})
    hall.chair(game, REFEREE).undo()
    assert (hall.summary(career).playing, hall.chair(career).career().verdict) == (game, "Under way")


def test_a_groups_referee_calls_a_mission_off_and_the_same_offers_come_back(hall):
    career = begun(hall, referee=PERSON)
    referee = hall.chair(career, REFEREE)
    group = Group(hall, referee)
    group.invite()
    admitted(hall, group, "Ann")
    offers = referee.career().story.offers
    referee.answer(referee.snapshot().prompts[0].id, mission_id(offers[0]))
    fight = hall.summary(career).playing
    (waiting,) = hall.chair(career, PLAYERS).snapshot().prompts
    assert [option.id for option in waiting.options] == ["wait"]
    referee.answer(referee.snapshot().prompts[0].id, "call-off")
    assert hall.summary(fight).called_off
    assert (referee.career().story.offers, referee.career().fights) == (offers, ())


def test_a_lone_player_gets_out_of_a_mission_by_handing_it_to_a_bot(hall):
    career = begun(hall)
    prompt, mission = first_mission(hall, career)
    hall.chair(career, PLAYERS).answer(prompt.id, mission)
    fight = hall.summary(career).playing
    hall.chair(fight, hall.summary(fight).awaited[0]).sit(Player(PlayerKind.BOT, bot="plain"))
    assert [one.id for one in hall.chair(career).career().fights] == [fight]


def test_another_career_keeps_the_house_rules_and_takes_a_name_of_its_own(hall):
    info = game_info(GAME)
    rule = next(rule for rule in info.figures if rule.default < rule.high and "adventure" in rule.name)
    last = cut_short(hall, fresh_name(hall, info), house_rules={rule.name: rule.default + 1}, real_dice=False)
    new = start_another(hall, hall.chair(last, PLAYERS))
    assert hall.chair(new.id).rules().values[rule.name] == rule.default + 1
    assert new.title != hall.summary(last).title and not new.outcome


def test_the_roll_lists_careers_and_no_plain_campaign(hall):
    hall.start_campaign(GAME, "Plain")
    cut_short(hall, "Old")
    begun(hall, "New")
    listed = [(career.story.name, career.end) for _, career in roll_of(hall, hall.matches(None))]
    assert listed == [("New", "Under way"), ("Old", "Ended: Cut short")]


@pytest.mark.parametrize("shape", MedalShape)
def test_a_medal_fits_its_box_and_shows_every_stripe(shape):
    drawn = list(medals.patches(Medal("Ours", ("#112233", "#445566"), shape)))
    assert all(0 <= x <= medals.WIDTH and 0 <= y <= medals.HEIGHT for one in drawn for x, y in one.points)
    assert {"#112233", "#445566"} <= {one.colour for one in drawn}
    assert all(re.fullmatch("#[0-9a-f]{6}", one.colour) for one in drawn)
