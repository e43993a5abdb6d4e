"""Finished games to share, review and play on from."""

from dicehall.engine.play.seats import PERSON, REFEREE
from dicehall.hall.setup.sides import make_setup
from tests.hall.playing import play_turns


def end(hall, match_id, result="win"):
    hall.chair(match_id, REFEREE).use_tool("end", {"result": result, "reason": "Closing time"})
    return match_id


def finished_duel(hall, setup=None):
    """Two turns, and then the referee gives it to the first side. So its steps are 0 to 3."""
    setup = setup or make_setup("risus-mechs", ["Atlas", "Stalker"])
    match_id = hall.start(setup, {"*": PERSON}, 1).id
    assert not play_turns(hall, match_id, 2).outcome
    return end(hall, match_id)
