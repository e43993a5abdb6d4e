import re

import pytest

from dicehall.engine.display.events import Event
from dicehall.engine.play.seats import Player, PlayerKind
from dicehall.hall.catalogue import game_ids
from dicehall.hall.lessons import Learner, Lessons, lessons_under
from dicehall.hall.rules_in_force import RulesInForce, rules_in_force
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.resources import Basis, Ruling

LESSONS = Lessons("joust", "Unseat him.", {"a": "A.", "b": "B.", "c": "C."})


def citing(rulings, **more):
    return [Event(ruling=ruling, number=number, **more) for number, ruling in enumerate(rulings, 1)]


def test_a_rule_is_taught_once_by_its_first_line_and_a_third_waits_for_its_next():
    due, learner = Learner().meet(LESSONS, citing("xaabc"))
    assert [(event.number, text) for event, text in due] == [(2, "A."), (4, "B.")]
    due, learner = learner.meet(LESSONS, citing("abc"))
    assert [(event.number, text) for event, text in due] == [(3, "C.")]
    assert learner.meet(LESSONS, citing("abc")) == ([], learner)


def test_nothing_is_taught_by_an_undone_line_or_to_one_who_said_no():
    assert Learner().meet(LESSONS, citing("a", undone=True))[0] == []
    assert Learner(off=True).meet(LESSONS, citing("a"))[0] == []
    assert not Learner(off=True).wants_goal(LESSONS)


@pytest.mark.parametrize("game", game_ids())
def test_every_game_has_a_goal_and_short_lessons_with_their_numbers_filled_in(game):
    lessons = lessons_under(rules_in_force(game, {}))
    for text in (lessons.goal, *lessons.by_ruling.values()):
        assert 20 < len(text) <= 160 and not re.search("[{}]", text), text


def test_a_lesson_has_the_tables_own_numbers():
    assert (
        "must reach 13,"
        in lessons_under(rules_in_force("tnt-mecha", {"move-target": 13})).by_ruling["movement"]
    )


def test_rulings_with_no_lessons_teach_by_their_first_sentences(monkeypatch):
    ruling = Ruling("throw", "The throw", Basis.OURS, "It wins on 4, e.g. a 5. Ties are thrown again.")
    monkeypatch.setattr(RulesInForce, "rulings", (ruling,))
    assert lessons_under(rules_in_force("risus", {})).by_ruling == {"throw": "It wins on 4, e.g. a 5."}


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("tnt-mecha", {"range-bands", "movement", "to-hit", "doubles", "racks", "dodging", "armour"}),
        ("risus", {"combat", "teams", "switching", "volunteers"}),
        ("dogfight", {"many", "round", "gun-die", "clearing", "fate"}),
        ("risus-mechs", {"combat", "damage-chart"}),
    ],
)
def test_a_few_first_games_teach_the_rules_that_they_turn_on(hall, game, rules):
    setup, lessons = make_setup(game, scenario="first-game"), lessons_under(rules_in_force(game, {}))
    games = (hall.start(setup, {"*": Player(PlayerKind.BOT, bot="plain")}, seed).id for seed in range(4))
    cited = {event.ruling for match_id in games for event in hall.chair(match_id).log()}
    assert rules <= cited & set(lessons.by_ruling)
