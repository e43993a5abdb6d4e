"""A board of twelve a side, in a terminal of 80 columns."""

import pytest

from dicehall.cli.terminal.drawing import Detail, draw_view
from dicehall.cli.terminal.screen import Screen
from dicehall.engine.display.views import Engagement, Link, Token, View
from tests.games.companies import companies


@pytest.fixture
def drawn(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")

    def drawn(view, detail):
        draw_view(Screen(), view, detail)
        return capsys.readouterr().out

    return drawn


@pytest.mark.parametrize("detail", [Detail.USUAL, Detail.LINES])
def test_every_unit_post_and_rack_is_shown(hall, drawn, detail):
    chair = hall.chair(companies(hall), "referee")
    chair.use_tool(
        next(t.id for t in chair.tools() if "LRM 15" in t.label and "spent" in t.label),
        {"value": True, "reason": "Wet"},
    )
    view = chair.snapshot().view
    text = drawn(view, detail)
    cards, track = text.split("One-shot weapons")
    for card in (card for group in view.groups for card in group.cards):
        assert card.title in cards
        assert card.title in " ".join(track.split())
    # Each side's six Catapults have two racks, and its six Jenners one.
    assert (cards.count("^"), cards.count("_")) == (35, 1)
    assert track.count("#") == 2
    assert max(map(len, text.splitlines())) <= 80


def test_two_companies_fit_a_screen_of_24_rows(hall, drawn):
    assert drawn(hall.chair(companies(hall)).snapshot().view, Detail.LINES).count("\n") < 24


def test_two_who_attack_each_other_share_a_line(drawn):
    tokens = tuple(Token(name, name, 0) for name in ("Camel", "Pfalz", "Pup"))
    links = (Link("Camel", "Pfalz"), Link("Pup", "Pfalz"), Link("Pfalz", "Camel"))
    text = drawn(View(engagement=Engagement("Sky", tokens, links)), Detail.USUAL)
    assert text.splitlines() == ["  Camel ←→ Pfalz", "  Pup → Pfalz"]
