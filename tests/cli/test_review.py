import json
from pathlib import Path

import pytest

DUEL = ("play", "dogfight", "SPAD VII:3", "Fokker D VII:3", "--bots", "--second", "random", "--seed", 2)


@pytest.fixture
def played(dicehall):
    return dicehall(*DUEL, "--export", "duel.json", "--json").json


def test_a_file_and_an_id_give_the_same_sum(dicehall, played):
    found = dicehall("review", "duel.json", "--json").json
    assert found == dicehall("review", played["id"], "--json").json
    assert found["end"] == {"win": 1, "draw": 0.5, "loss": 0}[played["result"]]
    assert found["choices"]["first"] <= 0 < found["choices"]["second"]
    assert found["start"] + found["luck"] + sum(found["choices"].values()) == pytest.approx(found["end"])


def test_it_tells_the_turns_the_verdicts_and_the_better_orders(dicehall, played):
    found, told = dicehall("review", "duel.json", "--json").json, dicehall("review", "duel.json").words
    second = found["sides"]["second"]
    for words in (
        found["summary"],
        "Turn 1",
        second["verdict"],
        f"Better: {second['mistakes'][0]['better']}",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda match: match["steps"].pop(), "does not end as its last turn left it"),
        (lambda match: match["steps"][0].update(undone=True), "damaged"),
        (
            lambda match: match["steps"][0]["position"]["state"]["planes"][0]["pilot"].update(flying=3),
            "damaged",
        ),
    ],
)
def test_a_spoilt_file_is_refused_with_its_cause(dicehall, played, spoil, cause):
    export = json.loads(Path("duel.json").read_text())
    spoil(export["match"])
    Path("duel.json").write_text(json.dumps(export))
    ran = dicehall("review", "duel.json", "--json")
    assert (ran.status, ran.out) == (2, "")
    assert cause in " ".join(ran.err.split())
