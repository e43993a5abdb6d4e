"""The easy, even and hard bots."""

from random import Random

import pytest

from dicehall.engine.odds.bot_play import Arena
from dicehall.kit import Answer, Bot, Newcomer, Option, Prompt, Values, near_misses, number
from dicehall.kit.levels import LEVELS, plain_mistakes
from dicehall.kit.registry import load_game
from dicehall.kit.testing import state_of
from tests.kit.test_game import Wavering, variant

LANCE = "Atlas, Dragon, Hunchback, Commando"
SKILFUL_MIRRORS = {
    "risus": ("Wizard [3], Cook (3), Poet (2)", 80),
    "risus-mechs": (LANCE, 50),
    "dogfight": ("Camel:4, Pup, DH 4, Camel:4, Pup, DH 4", 40),
    "tnt-mecha": ("Dragon, Panther", 24),
}
GIVING_UP = {"run", "jump-away", "eject", "flee", "surrender", "retreat"}


def prompt_of(*options):
    return Prompt("", "first", "order", "", "", options, options[0].id)


def answers(bot, prompt):
    random = Random(1)
    return {bot.decide(None, prompt, random).option for _ in range(100)}


@pytest.mark.parametrize("game_id", SKILFUL_MIRRORS)
def test_the_levels_come_in_order_against_plain(game_id):
    game, (side, games) = load_game(game_id), SKILFUL_MIRRORS[game_id]
    state = state_of(game, side, side)
    tallies = (Arena(game, state, [game.bots[n], game.bots["plain"]]).play(1, range(games)) for n in LEVELS)
    easy, even, hard = (tally.wins - tally.losses for tally in tallies)
    assert easy < even < hard


class Watching(Bot):
    """Takes the defaults, and notes the deeds among a game's mistakes."""

    def __init__(self, newcomer):
        self.newcomer, self.deeds = newcomer, set()

    def decide(self, sight, prompt, random):
        if prompt.kind in self.newcomer.kinds:
            self.deeds |= {one.option.partition(":")[0] for one in self.newcomer.mistakes(sight, prompt)}
        return self.newcomer.usual.decide(sight, prompt, random)


@pytest.mark.parametrize("game_id", SKILFUL_MIRRORS)
def test_giving_up_is_never_a_mistake_that_easy_makes(game_id):
    game, side = load_game(game_id), SKILFUL_MIRRORS[game_id][0]
    bot = Watching(game.newcomer)
    Arena(game, state_of(game, side, side), [bot, bot]).play(1, range(2))
    assert bot.deeds
    assert not bot.deeds & GIVING_UP


def test_a_near_miss_is_another_target_or_one_more_pump():
    pump = (number("pump", "Pump", 0, 3),)
    others = Option("hit:bo", ""), Option("hit:cy", "", warning="Helpless."), Option("flee", "")
    found = near_misses(None, prompt_of(Option("hit:al", "", pump), *others))
    assert found == [Answer("hit:bo"), Answer("hit:al", Values(pump=1))]


def test_a_near_miss_never_spends_the_last_of_something():
    assert not near_misses(None, prompt_of(Option("hit:al", "", (number("pump", "Pump", 0, 1),))))


def test_a_plug_in_errs_only_with_options_that_look_harmless():
    rest = Option("low", ""), Option("resign", "", warning="You lose."), Option("odd", "", menu=("More",))
    assert plain_mistakes(None, prompt_of(Option("high", ""), *rest)) == [Answer("low")]


def test_mistakes_are_made_only_in_the_kinds_of_prompt_named():
    prompt = prompt_of(Option("high", ""), Option("low", ""))
    assert answers(variant().bots["easy"], prompt) == {"high", "low"}
    assert answers(variant(newcomer=Newcomer(kinds=("other",))).bots["easy"], prompt) == {"high"}


def test_hard_is_a_games_first_bot():
    class Low(Bot):
        def decide(self, sight, prompt, random):
            return Answer("low")

    prompt = prompt_of(Option("high", ""), Option("low", ""))
    assert answers(variant(bots={"low": Low()}).bots["hard"], prompt) == {"low"}


def test_the_levels_are_not_strategies_but_a_games_own_bot_of_that_name_is():
    own = Wavering()
    game = variant(bots={"hard": own})
    assert game.bots["hard"] is own
    assert list(game.strategies) == ["hard", "plain", "random"]


def test_a_game_without_sides_has_no_levels():
    assert not LEVELS.keys() & variant(has_sides=False).bots.keys()
