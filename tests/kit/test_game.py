"""What a game gets without asking: odds by its bots, and a view of its state."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Annotated

import pytest

from dicehall.engine.odds.exact import TooLarge
from dicehall.kit import REFEREE, Answer, Bot, Card, Dial, Fact, Group, Meter, Result, Seat, Values, View
from dicehall.kit.plain_view import plain_view
from dicehall.kit.testing import GameSuite, exact_odds, state_of
from tests.plugins.bare_game import Bare


class TestABareGame(GameSuite):
    game = Bare()


class Wavering(Bot):
    def decide(self, sight, prompt, random):
        return Answer(random.choice(("yes", "yes", "no")) if prompt.seat == "first" else "yes")


class Floating(Bot):
    def decide(self, sight, prompt, random):
        return Answer("yes" if random.random() < 0.5 else "no")


def variant(**attributes):
    return type("Variant", (Bare,), {"exact_odds": True, **attributes})()


def solved(game):
    return exact_odds(game, state_of(game, "Ann", "Bo"))


@cache
def race(first, second, turns, needs=(2, 2), up=0):
    """The first side's chance of a win within so many turns, when each side's bet has this chance."""
    if 0 in needs or not turns:
        return Fraction(needs[0] == 0)
    chance, won = (first, second)[up], (needs[0] - 1 + up, needs[1] - up)
    return sum(p * race(first, second, turns - 1, n, 1 - up) for p, n in ((chance, won), (1 - chance, needs)))


HIGH, MIXED = Fraction(2, 3), Fraction(2, 3) * Fraction(2, 3) + Fraction(1, 3) * Fraction(1, 3)


@pytest.mark.parametrize("limit", [None, 100, 4])
@pytest.mark.parametrize(("bots", "first"), [({}, HIGH), ({"wavering": Wavering()}, MIXED)])
def test_exact_odds_follow_the_first_bot_and_the_turn_limit(bots, first, limit):
    endings = solved(variant(bots=bots, turn_limit=limit))
    assert endings[Result.WIN] == pytest.approx(float(race(first, HIGH, limit or 200)), abs=1e-12)
    assert (endings.get(Result.DRAW, 0) > 0.1) == (limit == 4)


def test_sampled_odds_agree():
    game = variant(bots={"wavering": Wavering()})
    tally = game.simulator(state_of(game, "Ann", "Bo"), Values()).play(1, range(2000))
    assert tally.wins / 2000 == pytest.approx(float(race(MIXED, HIGH, 100)), abs=0.035)


def test_a_bot_whose_whims_cannot_be_listed_is_left_to_sampling():
    with pytest.raises(TooLarge):
        solved(variant(bots={"floating": Floating()}))


def test_its_own_bots_come_before_those_that_every_game_has():
    bots = variant(bots={"wavering": Wavering()}).bots
    assert list(bots) == ["wavering", "plain", "random", "easy", "even", "hard"]


def test_two_sides_of_one_name_are_told_apart():
    assert [one.name for one in state_of(Bare(), "Ann", "ann").gamblers] == ["Ann", "ann 2"]


class Tide(Enum):
    SPRING_HIGH = 1


@dataclass(frozen=True)
class Cargo:
    tons: int
    worth: Annotated[int, Dial("Worth", secret=True)]


@dataclass(frozen=True)
class Boat:
    name: str
    seat: str
    hull: Annotated[int, Dial("Hull", 0, 5)]
    cargo: Cargo
    course: str | None = None


@dataclass(frozen=True)
class Sea:
    boats: tuple[Boat, ...]
    tide: Tide = Tide.SPRING_HIGH
    winds: tuple[int, ...] = (3, 4)
    at_night: bool = False


@pytest.mark.parametrize(("viewer", "cargo"), [("second", "(tons 2)"), (REFEREE, "(tons 2, worth 70)")])
def test_the_plain_view_draws_each_field_but_secrets_and_none(viewer, cargo):
    view = plain_view(Sea((Boat("Gull", "second", 4, Cargo(2, 70)),)), [Seat("second", "Bo", 1)], viewer)
    card = Card(
        "boats-0", "Gull", "", (Meter("Hull", 4, 5, rising=True),), (Fact("Cargo", cargo),), seat="second"
    )
    assert view == View("Tide: spring high · Winds: 3, 4 · At night: no", (Group("Bo", (card,), 1),))
