import json
from pathlib import Path

import pytest

from dicehall.engine.play.seats import REFEREE
from dicehall.hall.records.exports import read_export
from dicehall.hall.setup.adventures import adventure_setup, check_adventure, start_builder_in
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
