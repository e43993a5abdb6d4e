from tests.web.api.calling import play_a_turn


def test_a_turn_has_a_summary_and_each_line_its_rolls_cues_and_working(api):
    seats = api.start()
    play_a_turn(seats)
    watcher = seats["spectator"]
    start, turn, *_ = watcher.get("/seat/turns")
    assert (start["summary"], turn["first_turn"]) == ("", 1)
    assert turn["summary"] == watcher.get("/seat/replay")[1]["summary"] != ""
    told = next(told for told in turn["told"] if told["rolls"])
    named = [cue["roll"] for cue in told["line"]["cues"] if cue["kind"] == "roll"]
    assert named == [event["roll"]["identity"] for event in told["rolls"]]
    assert told["line"]["working"].endswith("must reach 20.")
    assert told["line"] in watcher.get("/seat/log")
