"""Reading and writing a gamebook."""

import pytest

from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.errors import BadInput
from dicehall.kit import resources
from dicehall.kit.adventure.conditions import changed, holds, shown
from dicehall.kit.adventure.files import read_gamebook, setup_of, write_gamebook
from dicehall.kit.adventure.gamebook import Choice, Gamebook, Passage, Road, RoadKind, Step
from dicehall.kit.registry import load_game
from tests.kit.adventure.books import GAMES, VAULT, text_of

READY = [
    pytest.param(game, text, id=name)
    for game in GAMES
    for name, text in resources.texts(f"{type(load_game(game)).__module__}", "scenarios/*.toml").items()
    if "[[script.beats]]" in text
]


@pytest.mark.parametrize("game", GAMES)
def test_a_book_is_written_back_without_loss(game):
    book = read_gamebook(text_of(game, VAULT))
    assert read_gamebook(write_gamebook(book)) == book


@pytest.mark.parametrize(
    "words", ['a """ b"', "\n\nx\\\n", "a\r\nb", "hard\xa0space", "\x1b[2J\x7f", "```", " "]
)
def test_a_draft_keeps_its_mistakes_and_any_text(words):
    choice = Choice(label=words, to="nowhere", success=Step(), values={"tagret": 3, words: (words,)})
    book = Gamebook(
        cast=(words, {"unit": words, "a b": True}),
        variant={"rules": {"round-cost": 2}, "rows": [{"x": 1}]},
        passages=(Passage(text=words, harm=-4, ending="odd", choices=(choice,)), Passage()),
        values={"arc": words},
    )
    assert read_gamebook(write_gamebook(book)) == book


def test_the_roads_of_a_passage_are_listed_with_their_kinds():
    book = read_gamebook(text_of("risus", VAULT.replace('to = "caught"', 'to = "CAUGHT"')))
    assert list(book.roads())[:4] == [
        Road("gate", "caught", RoadKind.DETOUR, "", "2 alarm"),
        Road("gate", "gate", RoadKind.CHOICE, "Search the shed"),
        Road("gate", "vault", RoadKind.SUCCESS, "Force the door"),
        Road("gate", "gate", RoadKind.FAILURE, "Force the door"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[passages]]\nid = 'a'\nharm = 'x'", 'Passage "a": harm must be a whole number'),
        ("[[passages]]\n[[passages.choices]]\nsuccess = 'b'", r"Passage 1: choice 1: success has parts"),
        ("[passages]\nid = 'a'", "double brackets"),
        ("[[passages]]\n[[passages.choice]]\nto = 'a'", "Did you mean choices"),
        ("[[passages]]\ngain = [1]", "gain must be text"),
        ("[[passages]]\nto = 'a'\nTO = 'b'", "given twice"),
        ("[[passages]]\n" * 401, "at most 400, not 401"),
        ("[[sides]]", "it is a fight"),
    ],
)
def test_a_value_of_the_wrong_shape_is_refused_with_its_place(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_gamebook(text)


@pytest.mark.parametrize(("game", "text"), READY)
def test_a_straight_script_reads_as_passages_that_can_be_played(game, text):
    book = read_gamebook(text)
    assert len([one for one in book.passages if one.choices]) == text.count("[[script.beats]]")
    assert load_game(game).stage.walk_in(load_game(game).first_state(setup_of(book), EMPTY_SHELF)).running


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("Old Lamp", True),
        ("not old-lamp", False),
        ("3 coins, not 4 coins", True),
        ("rope and old lamp or 2 coins", True),
        ("rope and old lamp or 4 coins", False),
        ("seen cellar and not seen attic", True),
    ],
)
def test_conditions(condition, expected):
    assert holds(condition, {"oldlamp": 1, "coins": 3, "seen:cellar": 1}) is expected


def test_a_number_adds_and_takes_away_where_a_bare_name_has_or_lacks():
    step = Step(gain=("lamp", "98 coins"), lose=("arrows", "1 bread"))
    assert changed({"lamp": 1, "coins": 3, "arrows": 9, "bread": 2}, step) == {
        "lamp": 1,
        "coins": 99,
        "bread": 1,
    }


def test_a_paragraph_may_be_wrapped_and_a_condition_starts_a_new_one():
    assert shown("One\n two.\n[if a] Three.\n[if b] Four.\n\n Five.", {"b": 1}) == [
        "One two.",
        "Four.",
        "Five.",
    ]
