"""What a release stored can be reviewed, and every turn of it still fits the rules."""

import lzma
from pathlib import Path

import pytest

from dicehall.errors import BadInput
from dicehall.hall.records.exports import read_export
from dicehall.hall.reviews.service import refusal, review, review_export


@pytest.fixture(autouse=True)
def little_sampling(monkeypatch):
    monkeypatch.setattr("dicehall.analysis.review.judge._FULL_WORK", 0.05)


def check(found):
    assert found.start + found.luck.total + sum(found.choices) == pytest.approx(found.end)
    assert not any("could not be followed" in note for note in found.notes)


def test_a_finished_game_of_each_kind_is_reviewed(old):
    finished = {summary.game: summary for summary in old.matches() if not refusal(summary)}
    assert finished
    for summary in finished.values():
        check(review(old, summary.id))


def first_format(game):
    """These are a seat's copies, which hold no orders."""
    path = Path(__file__).parent / "format-1" / f"{game}-finished.json.xz"
    return read_export(lzma.decompress(path.read_bytes()), path.name)


@pytest.mark.parametrize("game", ["risus-mechs", "tnt-mecha"])
def test_an_old_copy_has_its_orders_worked_out(game):
    check(found := review_export(first_format(game)))
    assert any("worked out from the dice" in note for note in found.notes)


def test_an_old_copy_says_what_it_cannot_tell():
    assert any("could not be followed" in note for note in review_export(first_format("dogfight")).notes)
    with pytest.raises(BadInput, match="hidden fighter"):
        review_export(first_format("risus"))
