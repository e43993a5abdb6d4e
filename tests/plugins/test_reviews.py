"""A game that says nothing about reviews gets one, and a tiny one can be checked by hand."""

from pathlib import Path

import pytest

from dicehall.engine.play.seats import PERSON
from dicehall.hall.reviews.service import review
from dicehall.hall.setup.sides import make_setup

PENALTY = """
from dataclasses import dataclass

from dicehall.kit import Game, Option, Outcome, Pool, Question, Result, Roll, side_seat

NEEDS = {("left", "left"): 6, ("left", "right"): 2, ("right", "left"): 3, ("right", "right"): 5}


@dataclass(frozen=True)
class Kick:
    scored: bool | None = None
    wind: int = 0


def choose(seat, *ways):
    return Question(seat, "way", "Which way?", tuple(Option(w, w.title()) for w in ways), lambda a: a.option)


class Penalty(Game[Kick]):
    id, title, state_type, exact_odds = "penalty", "Penalty", Kick, True

    def start(self, setup, house_rules, options, shelf):
        return Kick(wind=1)

    def seats(self, state):
        return side_seat(0, "Kicker"), side_seat(1, "Keeper")

    def turn(self, table, state):
        ways = table.ask_sealed([choose("first", "left", "right", "high"), choose("second", "left", "right")])
        return Kick(table.reaches(Roll(Pool(1)), NEEDS.get(tuple(ways), 6)))

    def outcome(self, state):
        return None if state.scored is None else Outcome(Result.WIN if state.scored else Result.LOSS, "Over.")

    def seen_by(self, state, seat):
        return state


GAME = Penalty()
"""

# In sixths the kicker scores [[1, 5], [4, 2]], and 1 if he aims high. He should go left a third of the
# time and the keeper half the time, for 3 sixths. So to aim high costs 2 sixths, and nothing else costs.


def kicked(hall, way, dive, seed=1):
    match_id = hall.start(make_setup("penalty", ["Ann", "Bo"]), {"*": PERSON}, seed).id
    for seat, option in (("first", way), ("second", dive)):
        chair = hall.chair(match_id, seat)
        chair.answer(chair.snapshot().prompts[0].id, option)
    return match_id


def kick(hall, *how):
    return review(hall, kicked(hall, *how))


@pytest.mark.parametrize(
    ("way", "dive", "met", "cost"),
    [("left", "left", 1, 0), ("left", "right", 5, 0), ("right", "left", 4, 0), ("high", "right", 1, 2)],
)
def test_a_sealed_guess_is_luck_and_only_a_poor_order_costs(site, hall, way, dive, met, cost):
    site.install("penalty", PENALTY)
    found = kick(hall, way, dive)
    assert (found.method, found.start) == ("exact", pytest.approx(3 / 6))
    assert found.choices == pytest.approx((-cost / 6, 0))
    assert found.luck.guesses == pytest.approx((met - 3 + cost) / 6)
    assert found.luck.dice == pytest.approx(found.end - met / 6)
    assert [(m.given, m.better) for m in found.sides[0].mistakes] == [("High", "Left")] * bool(cost)


def test_nothing_you_could_do_is_said_only_to_a_loser_with_no_better_order(site, hall):
    site.install("penalty", PENALTY)
    reviews = [kick(hall, way, "left", seed) for way in ("right", "high") for seed in range(1, 7)]
    assert {found.end for found in reviews[:6]} == {0, 1}
    for place, found in enumerate(reviews):
        assert ("nothing you could do" in found.sides[0].advice) == (place < 6 and found.end == 0)
        assert ("nothing Keeper could do" in found.sides[1].verdict) == (found.end == 1)


def test_without_exact_odds_the_same_figures_are_sampled(site, hall):
    site.install("penalty", PENALTY.replace("Kick, True", "Kick, False"))
    found = kick(hall, "high", "right")
    (mistake,) = found.sides[0].mistakes
    assert found.method == "sampled"
    assert 0 < mistake.error < 0.2
    assert mistake.cost == pytest.approx(2 / 6, abs=mistake.error + 0.1)


def test_orders_given_in_the_dark_are_not_judged(site, hall):
    hiding = (
        "def seen_by(self, state, seat):\n        return Kick(state.scored) if seat == 'first' else state"
    )
    site.install("penalty", PENALTY.replace("def seen_by(self, state, seat):\n        return state", hiding))
    found = kick(hall, "high", "right")
    assert found.choices == (0, 0)
    assert not found.sides[0].blameless
    assert "Kicker's orders went unjudged 1 time" in found.notes[-1]


HIDING = PENALTY.replace(
    "seat):\n        return state", "seat):\n        return Kick(state.scored) if seat != 'first' else state"
)


@pytest.mark.parametrize("is_open", [False, True])
def test_a_game_with_secrets_names_its_orders_only_if_they_end_with_it(site, hall, is_open):
    site.install("penalty", f"{HIDING}\nPenalty.open_when_over = {is_open}\n")
    found = review(hall, match_id := kicked(hall, "high", "right"))
    assert found.choices[0] == pytest.approx(-2 / 6)
    assert [mistake.given for mistake in found.sides[0].mistakes] == ["High"] * is_open
    assert any("no orders are named" in note for note in found.notes) != is_open
    copy = hall.chair(match_id, "second").copy()
    assert any(step.played.answers for step in copy.match.steps) == is_open


def test_a_game_with_no_end_in_sight_is_sampled(site, dicehall):
    site.install(code=(Path(__file__).parent / "bare_game.py").read_text() + "Bare.exact_odds = True\n")
    played = dicehall("play", "bare", "--bots", "--seed", 2, "--json").json
    found = dicehall("review", played["id"], "--json").json
    assert found["method"] == "sampled"
    assert found["start"] + found["luck"] + sum(found["choices"].values()) == pytest.approx(found["end"])


def test_the_joust_is_solved(site, dicehall):
    source = Path(__file__).parents[2] / "examples" / "joust" / "src" / "dicehall_joust"
    files = {path.name: path.read_text(encoding="utf-8") for path in source.glob("*.py")}
    site.install("joust", files.pop("__init__.py") + "\nfrom .game import GAME\n", "dicehall_joust", files)
    dicehall("play", "joust", "Red", "Red", "--bots", "--seed", 1, "--export", "joust.json")
    found = dicehall("review", "joust.json", "--json").json
    assert (found["method"], found["start"]) == ("exact", pytest.approx(0.5))
