import pytest

from dicehall.hall.reviews.kept import kept_review
from dicehall.hall.reviews.service import review_json
from tests.hall.finished import finished_duel


@pytest.fixture
def seat(api, hall):
    return api.bearing(hall.links.token(finished_duel(hall), "second"))


def test_a_review_adds_up_and_has_the_commands_keys(seat, hall):
    found = seat.get("/seat/review")
    assert found["start"] + found["luck"] + sum(found["choices"].values()) == pytest.approx(found["end"])
    assert found["end"] == 1
    told = review_json(kept_review(hall, hall.matches()[0].id))
    assert found.keys() == told.keys() and found["turns"][0].keys() == told["turns"][0].keys()
    assert found["sides"]["first"].keys() == told["sides"]["first"].keys()


def test_practice_is_on_the_seats_own_side(api, seat):
    made = seat.post("/seat/practice", step=1, bot="plain")
    assert (made["match"]["practice"], made["match"]["turns"]) == (True, 1)
    assert made["match"]["awaited"] == ["second"] and api.seated(made)["second"].awaited()


def test_a_link_is_made_once_and_taken_back(seat):
    assert seat.get("/seat/share") == {"link": None, "picture": None}
    shared = seat("PUT", "/seat/share")
    assert seat("PUT", "/seat/share") == seat.get("/seat/share") == shared
    assert seat.client.get(shared["picture"]).content == seat.send("GET", "/seat/result.png").content
    seat("DELETE", "/seat/share")
    assert seat.client.get(shared["link"]).status_code == 404
