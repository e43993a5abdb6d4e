import io
import math
from dataclasses import replace

import pytest
from PIL import Image

from dicehall.hall.catalogue import all_games
from dicehall.hall.sharing import lettering
from dicehall.hall.sharing.lettering import Type, fitted
from dicehall.hall.sharing.picture import result_picture
from dicehall.hall.sharing.public_copy import public_copy
from dicehall.hall.sharing.results import result_of
from dicehall.hall.sharing.silhouettes import silhouette, traced
from tests.hall.finished import finished_duel

AWKWARD = [
    "W" * 5000,
    "鉄の巨人 Железный שלום الفرسان 😀 ไทย",
    "Z" + "\u0301" * 500,
    "\u202e\x1b[31m\n\0",
    "",
]


@pytest.fixture
def result(hall):
    with public_copy(hall, finished_duel(hall)) as copy:
        return result_of(copy.match)


def text_of(line):
    return "".join(text for text, _ in line.runs)


def test_a_result_says_who_won_and_how(result):
    assert (result.headline, result.length, result.marks) == (
        "Victory for Atlas",
        "2 turns",
        ("predictable dice",),
    )
    assert result.how == "The referee ends the game as a win for the first side. Reason: Closing time"
    assert [(force.name, force.course[0], len(force.course)) for force in result.forces] == [
        ("Atlas", 1, 4),
        ("Stalker", 1, 4),
    ]
    assert replace(result, ending="Victory for Atlas: the foe has fled.").how == "The foe has fled."


@pytest.mark.parametrize("name", AWKWARD, ids=range(len(AWKWARD)))
def test_no_name_reaches_the_pictures_margin(result, name):
    def drawn(result):
        image = Image.open(io.BytesIO(result_picture(result)))
        assert (image.format, image.size) == ("PNG", (1200, 630))
        return image.crop((1156, 0, 1200, 630)).tobytes(), image.crop((0, 0, 1200, 28)).tobytes()

    forces = tuple(
        replace(one, name=name, players=name, units=(replace(one.units[0], name=name),) * 20)
        for one in result.forces
    )
    assert drawn(replace(result, title=name, ending=name, forces=forces)) == drawn(result)


def test_text_shrinks_before_it_is_cut():
    whole = fitted("Sopwith Camel", Type(40), math.inf).width
    assert text_of(fitted("Sopwith Camel", Type(40, least=20), whole * 0.7)) == "Sopwith Camel"
    cut = fitted("Sopwith Camel", Type(40), whole * 0.7)
    assert cut.width <= whole * 0.7 and text_of(cut).startswith("Sop") and text_of(cut).endswith(("…", "..."))


def test_a_machine_with_no_fonts_still_gives_a_legible_name(monkeypatch):
    monkeypatch.setattr(lettering, "_paths", lambda bold: ("",))
    monkeypatch.setattr(lettering, "_drawn_as", lettering._drawn_as.__wrapped__)
    assert text_of(fitted("Nguyễn 鉄", Type(20), 500)) == "Nguyen ?"


def test_every_drawing_has_a_silhouette():
    blank = [
        (game.id, name)
        for game in all_games()
        for name, svg in game.art.items()
        if not ((stencil := silhouette(svg, 32)) and stencil.getbbox())
    ]
    assert blank == []


def test_a_ring_covers_its_area():
    ring = "M2 32a30 30 0 1 0 60 0a30 30 0 1 0-60 0zM22 22h20v20H22z"
    stencil = silhouette(f'<svg viewBox="0 0 64 64"><path fill-rule="evenodd" d="{ring}"/></svg>', 128)
    assert sum(stencil.tobytes()) / 255 / 4 == pytest.approx(math.pi * 900 - 400, rel=0.02)


@pytest.mark.parametrize(
    ("path", "middle"),
    [
        ("M0 0A5 5 0 0 1 10 0", 5 - 5j),
        ("M0 0A5 5 0 0 0 10 0", 5 + 5j),
        ("M0 0A5 5 0 0 1 6 0", 3 - 1j),
        ("M0 0A5 5 0 1 1 6 0", 3 - 9j),
        ("m0 0q5 10 10 0", 5 + 5j),
    ],
)
def test_a_curve_bends_as_svg_has_it(path, middle):
    (points,) = traced(path)
    assert points[len(points) // 2] == pytest.approx(middle)


@pytest.mark.parametrize("svg", ["", "<svg/>", '<svg viewBox="0 0 9 9"><text>A</text></svg>'])
def test_a_drawing_that_is_beyond_it_is_left_out(svg):
    assert silhouette(svg, 32) is None
