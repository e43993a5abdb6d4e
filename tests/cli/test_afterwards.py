from PIL import Image

from tests.hall.finished import finished_duel
from tests.hall.playing import duel


def test_practice_from_a_file_takes_a_side_by_name(dicehall, hall):
    assert dicehall("export", finished_duel(hall), "duel.json").status == 0
    ran = dicehall(
        "practice", "duel.json", "--turn", 2, "--side", "stalker", "--bot", "plain", typed="\n" * 200
    )
    made = hall.matches()[0]
    assert ran.status == 0 and "played on from turn 2 with new dice" in ran.words
    assert made.practice and made.outcome
    assert hall.chair(made.id, "first").snapshot().place.player.bot == "plain"


def test_the_picture_is_written(dicehall, hall, tmp_path):
    assert dicehall("picture", finished_duel(hall), "won.png").status == 0
    with Image.open(tmp_path / "won.png") as image:
        assert image.size == (1200, 630)


def test_refusals(dicehall, hall, tmp_path):
    over, unfinished = finished_duel(hall), duel(hall)
    for arguments, why in (
        (("picture", unfinished, "a.png"), "still being played"),
        (("picture", over, "a.jpg"), 'name it "a.png"'),
        (("practice", over, "--turn", 9), "turn 1 to 3, not 9"),
        (("practice", over, "--side", "third"), "No side"),
    ):
        ran = dicehall(*arguments)
        assert ran.status == 2 and why in " ".join(ran.err.split())
    assert len(hall.matches()) == 2 and not list(tmp_path.glob("a.*"))
