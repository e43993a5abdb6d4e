"""Sweeps over several fights, and what is said of the rules under the figures."""

import csv
import io
from pathlib import Path

import pytest

SWEEP = ("sweep", "risus-mechs", "--seed", 1, "--jobs", 1, "--battles", 60)
NAMES = ("duel", "giant-killers")
BOTH = tuple(word for name in NAMES for word in ("--scenario", name))
DOGFIGHT = ("dogfight", "Camel", "Fokker D VII", "--battles", 5, "--jobs", 1, "--variant", "oiled.toml")
OILED = """
game = "dogfight"
name = "Oiled"
rules = {clear-target = 8, surprise-target = 12}
aircraft = [{name = "Camel", speed = 125}]
"""


@pytest.mark.parametrize("how", [(), ("--stats",)])
def test_each_fight_is_as_it_is_alone_and_the_points_are_their_mean(dicehall, how):
    words = (*SWEEP, "--vary", "hit-cost=1,2", "--json", *how)
    alone = [dicehall(*words, "--scenario", name).json for name in NAMES]
    both = dicehall(*words, *BOTH).json
    assert "fights" not in alone[0]
    assert [fight["points"] for fight in both["fights"]] == [one["points"] for one in alone]
    for mean, first, second in zip(both["points"], *(one["points"] for one in alone), strict=True):
        assert (mean.keys(), mean["rules"]) == (first.keys(), first["rules"])
        assert mean["battles"] == first["battles"] + second["battles"]
        for key in ("win", "loss", "draw", "turns", "error", "win_low", "win_high"):
            assert mean[key] == pytest.approx((first[key] + second[key]) / 2)


def test_a_variants_change_is_the_mean_of_the_fights(dicehall):
    Path("hard.toml").write_text('game = "risus-mechs"\nname = "Hard"\nrules = {hit-cost = 2}')
    found = dicehall(*SWEEP, *BOTH, "--variant", "hard.toml", "--sample", "--json").json
    printed, hard = found["points"]
    assert hard["change"] == pytest.approx(hard["win"] - printed["win"])
    assert hard["change"] == pytest.approx(sum(one["points"][1]["change"] for one in found["fights"]) / 2)


def test_the_mean_comes_last_on_the_screen_and_in_the_csv(dicehall):
    words = (*SWEEP, *BOTH, "--vary", "hit-cost=1", "--sample")
    titles = [row["fight"] for row in csv.DictReader(io.StringIO(dicehall(*words, "--csv").out))]
    assert len(set(titles)) == 3 and titles[-1] == "Mean of 2 fights"
    assert [line for line in dicehall(*words).out.splitlines() if line in titles] == titles


@pytest.mark.parametrize("game", ["risus", "risus-mechs", "dogfight"])
def test_all_is_every_ready_fight(dicehall, game):
    found = dicehall("sweep", game, "--scenario", "all", "--stats", "--battles", 2, "--json").json
    assert len(found["fights"]) == {"risus-mechs": 5, "dogfight": 6}.get(game, len(found["fights"])) > 1
    assert "winner_left" in found["points"][0]


def test_the_search_for_an_even_fight_goes_by_the_mean(dicehall):
    found = dicehall(*SWEEP, *BOTH, "--even", "hit-cost=1,2", "--sample", "--json").json
    chances = [point["win"] / (point["win"] + point["loss"]) for point in found["points"]]
    assert found["even"]["chance"] == min(chances, key=lambda chance: abs(chance - 0.5))


def test_sides_are_not_named_beside_several_scenarios(dicehall):
    ran = dicehall(*SWEEP, "Atlas", "Orion", *BOTH, "--stats")
    assert ran.status == 2 and "its own sides" in ran.err


def test_a_variants_number_is_not_said_to_hold_while_it_is_varied(dicehall):
    Path("oiled.toml").write_text(OILED)
    said = dicehall("sweep", *DOGFIGHT, "--sample", "--vary", "clear-target=6,12").words
    assert "Variant “Oiled”" in said and "avoids surprise: 12" in said and "125" in said
    assert "clears a jam" not in said


def test_a_rule_that_works_only_with_the_varied_values_is_still_reported(dicehall):
    words = ("--sample", "--rule", "minor-damage-to=5", "--vary", "major-damage-to=5")
    ran = dicehall("sweep", *DOGFIGHT[:-2], *words)
    assert ran.status == 0 and "minor damage up to: 5" in ran.words


def test_odds_name_the_variant_and_its_altered_rows(dicehall):
    Path("oiled.toml").write_text(OILED)
    footer = dicehall("odds", *DOGFIGHT).words.partition("Variant “Oiled”.")[2]
    assert "clears a jam: 8" in footer and "Camel" in footer and "125" in footer
