import json
from pathlib import Path

import pytest

from dicehall.engine.play.seats import REFEREE
from dicehall.hall.lessons import Learner, lessons_at
from dicehall.hall.records.exports import read_export
from dicehall.hall.setup.adventures import adventure_setup, check_adventure, start_builder_in
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.adventure import routes
from dicehall.kit.adventure.files import read_gamebook
from tests.kit.adventure.books import GAMES, VAULT, text_of


def book(game="risus", body=VAULT):
    return read_gamebook(text_of(game, body))


def test_check_and_odds_print_json(dicehall):
    Path("vault.toml").write_text(text_of("risus", VAULT), encoding="utf-8")
    checked = dicehall("adventure", "check", "vault.toml", "--json").json
    assert (checked["passages"], checked["endings"], checked["mistakes"]) == (6, 3, [])
    flags = ("--party", "Bo: Cook (2)", "--from", "cell", "--runs", "5", "--json")
    odds = dicehall("adventure", "odds", "vault.toml", *flags).json
    assert (odds["party"], odds["endings"][0]["title"], odds["endings"][0]["chance"]) == (["Bo"], "Bed", 1)


def test_a_mistake_in_the_cast_is_named_beside_those_in_the_passages(hall):
    faulty = book(body=f'cast = ["Zzyzx"]\n{VAULT}'.replace('to = "home"', 'to = "hoem"', 1))
    cast, road = check_adventure(hall, faulty).mistakes
    assert ('"Zzyzx"' in cast.problem, road.passage, road.choice) == (True, "gate", 5)


@pytest.mark.parametrize("game", GAMES)
def test_a_players_copy_holds_none_of_the_book_and_a_backup_plays_on(hall, game):
    match = hall.start(adventure_setup(book(game))).id
    seat = hall.chair(match).snapshot().places[0].id
    assert "bounces" not in json.dumps(json.loads(hall.chair(match, seat).copy().to_json()))
    backup = hall.chair(match, REFEREE).backup().to_json()
    assert backup.count("bounces") == 1
    chair = hall.chair(hall.restore(read_export(backup.encode(), "backup")).id, seat)
    chair.answer(chair.snapshot().prompts[0].id)
    assert chair.snapshot().view.notes[0].title == "Carried"


def test_the_builder_offers_a_settings_cliches_under_its_variant(hall):
    setting = book(body='cliches = ["Stamp Licker", "Scout"]\nvariant.rules.creation-dice = 7')
    chair = hall.chair(start_builder_in(hall, setting).id, "players")
    chair.answer(chair.snapshot().prompts[0].id)
    (prompt,) = chair.snapshot().prompts
    cliche = prompt.option("add").fields[0]
    assert (cliche.default, cliche.help) == ("Stamp Licker", "In this setting: Stamp Licker or Scout.")
    assert prompt.title.startswith("7 dice")


@pytest.mark.parametrize(("game", "who"), GAMES.items())
def test_play_takes_a_party_in_place_of_the_files_cast(dicehall, game, who):
    Path("vault.toml").write_text(text_of(game, VAULT), encoding="utf-8")
    told = dicehall("play", "--scenario", "vault.toml", "--party", who, typed="quit\n").out
    assert who in told
    assert "Ann" not in told


def test_a_party_is_refused_where_there_are_sides_or_it_is_named_twice(dicehall):
    assert "no party" in dicehall("play", "dogfight", "--party", "Ann").err
    assert "once" in dicehall("play", "scoundrels", "Pliers", "--party", "Hask Uneru").err


@pytest.mark.parametrize("game", GAMES)
def test_the_terminal_lists_what_is_carried_once(dicehall, game):
    Path("vault.toml").write_text(text_of(game, VAULT), encoding="utf-8")
    told = dicehall("play", "--scenario", "vault.toml", typed="1\nquit\n").out
    assert told.partition("Carried:")[2].count("Crowbar — Bent.") == 1
    assert "You have:" not in told


def test_a_book_is_followed_once_however_often_it_is_started(hall, monkeypatch):
    followed, explore = [], routes.explore
    monkeypatch.setattr(routes, "explore", lambda book: followed.append(book.title) or explore(book))
    for title in ("Once", "Once", "Changed"):
        setup = adventure_setup(book(body=VAULT.replace('"Vault"', f'"{title}"')))
        hall.seats(setup)
        hall.start(setup)
    assert followed == ["Once", "Changed"]


def test_an_adventure_teaches_its_own_goal_and_leaves_the_games_for_a_fight(hall):
    story = lessons_at(hall.chair(hall.start(adventure_setup(book())).id))
    fight = lessons_at(hall.chair(hall.start(make_setup("risus", ["3", "4"])).id))
    assert ("ending" in story.goal, "fight" in story.goal, "fight" in fight.goal) == (True, False, True)
    learner = Learner().after_goal(story)
    assert (learner.wants_goal(story), learner.wants_goal(fight)) == (False, True)
