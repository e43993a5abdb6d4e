"""The built-in games pass the suite that any game must, and have every optional part that it allows."""

import pytest

from dicehall.kit.game import Feature
from dicehall.kit.plain_view import PLAIN_EMBLEM
from dicehall.kit.registry import FOLDERS, load_game
from dicehall.kit.testing import GameSuite
from tests.docs.rulings_pages import page, with_rulings

every_game = pytest.mark.parametrize("game", list(FOLDERS))


class TestRisusMechs(GameSuite):
    game = load_game("risus-mechs")
    fully_staged = True


class TestDogfight(GameSuite):
    game = load_game("dogfight")
    fully_staged = True


class TestScoundrels(GameSuite):
    game = load_game("scoundrels")
    fully_staged = True


class TestTntMecha(GameSuite):
    game = load_game("tnt-mecha")
    fully_staged = True


class TestRisus(GameSuite):
    game = load_game("risus")
    fully_staged = True


@every_game
def test_the_suite_covers_it(game):
    assert load_game(game) in [suite.game for suite in GameSuite.__subclasses__()]


@every_game
def test_it_is_a_whole_game(game):
    rules = load_game(game)
    lacks = {"risus": {Feature.CAREER}, "scoundrels": {Feature.CAREER, Feature.POINTS}}
    assert set(Feature) - rules.features == lacks.get(game, set())
    assert rules.roster()
    assert rules.art[rules.look.emblem] != PLAIN_EMBLEM


@every_game
def test_its_page_lists_its_rulings(game):
    assert page(game).read_text(encoding="utf-8") == with_rulings(game), "run scripts/write-rulings"
