"""The example on the authors' page about the stage."""

from types import SimpleNamespace

from dicehall.engine.display.events import Rolled
from dicehall.kit import Pool, Telling
from tests.plugins.test_authors_manual import PAGES, blocks


def test_its_broadside_sinks_a_ship_on_its_last_hull():
    page = {"__name__": __name__}
    exec(next(text for kind, text in blocks(PAGES / "stage.md") if kind == "python"), page)
    ship, target = (SimpleNamespace(id=name, name=name, hull=1, side=side) for side, name in enumerate("AB"))
    telling = Telling((Rolled("A", "A", "Broadside", Pool(1), (4,), 4, 1, 0, 0),))
    (line,) = page["narrate"](page["Broadside"](ship, target, 4), None, telling)
    assert line.text == "A hits B: 4, needing 4. Its Hull is down to 0. It sinks."
    assert [cue.kind for cue in line.cues] == ["roll", "shot", "loss", "out"]
