"""The review's page, and playing on from it."""

import pytest

from dicehall.analysis.review.results import Luck, Method, Mistake, Review, SideReview, Turn
from dicehall.engine.play.seats import REFEREE, SPECTATOR
from dicehall.hall.reviews import kept
from dicehall.web.app import create_app
from dicehall.web.render.reviews import Reading
from dicehall.web.security.limits import Limits
from dicehall.web.security.network import NetworkAccess
from tests.hall.finished import end, finished_duel
from tests.web.tables import duel, join

TURNS = (
    Turn(1, "Turn 1", 0.3, 0.05, Luck(dice=-0.1), (0.2, 0.0), "A <b>bad</b> turn."),
    Turn(2, "Turn 2", 1.0, 0.0, Luck(dice=0.5, guesses=0.1), (0.0, 0.1)),
)
SIDES = (
    SideReview(
        "Atlas", 0.2, 0, (Mistake(1, "Turn 1", "Flee", "Fire", 0.2, 0),), False, "It erred.", "You erred."
    ),
    SideReview("Stalker", 0.1, 0, (), False, "It slipped.", "You slipped."),
)
REVIEW = Review("A duel", Method.SAMPLED, 0.6, 0.05, 1.0, TURNS, TURNS[1:], SIDES, "The dice won it.")


@pytest.fixture
def asked(monkeypatch):
    """Each time that a review was worked out."""
    asked = []
    monkeypatch.setattr(kept, "review", lambda hall, match_id, fight: asked.append(match_id) or REVIEW)
    return asked


def closed_hall(hall, **limits):
    return create_app(hall, NetworkAccess(public_url="https://dice.test", shared=True), Limits(**limits))


def test_each_side_reads_the_sum_and_the_chart_as_its_own():
    first, second = Reading(REVIEW, 0, True), Reading(REVIEW, 1, True)
    assert [term.points for term in first.terms] == [60, 50, -20, 10, 100]
    assert [(term.label, term.points) for term in second.terms] == [
        ("At the start", 40),
        ("Luck", -50),
        ("Your orders", -10),
        ("Atlas's orders", 20),
        ("At the end", 0),
    ]
    assert [(term.left, term.width) for term in second.terms[:2]] == [(16.67, 33.33), (8.33, 41.67)]
    assert second.kinds_of_luck == [("dice", -40), ("how sealed orders met", -10)]
    assert second.course.line == "0.0,60.0 50.0,30.0 100.0,100.0"
    assert second.course.band == "0.0,55.0 50.0,25.0 100.0,100.0 100.0,100.0 50.0,35.0 0.0,65.0"


def test_it_shows_that_it_is_working_and_is_then_kept_until_an_undo(hall, guest, asked):
    match_id, ann, bob = finished_duel(hall), guest(), guest()
    url, other = join(ann, hall, match_id, "first"), join(bob, hall, match_id, "second")
    assert f'data-waiting="{url}/review?wait=1"' in ann.get(f"{url}/review").text and not asked
    page = ann.get(f"{url}/review?wait=1").text
    for shown in ("You erred.", "It slipped.", "A &lt;b&gt;bad", "cost 20 points"):
        assert shown in page
    assert f"{url}/replay#step=1" in page and f"{url}/practice?step=0&amp;side=0" in page
    assert "You slipped." in bob.get(f"{other}/review").text and asked == [match_id]
    hall.chair(match_id, REFEREE).undo()
    assert [ann.get(f"{url}/review{query}").status_code for query in ("", "?wait=1")] == [400, 400]
    end(hall, match_id, "loss")
    assert "data-waiting" in ann.get(f"{url}/review").text


def test_an_unfinished_game_has_no_review_and_no_practice(hall, guest, asked):
    ann = guest()
    url = join(ann, hall, duel(hall), "first")
    answers = [ann.get(f"{url}/review?wait=1"), ann.get(f"{url}/practice"), ann.post(f"{url}/practice")]
    assert {answer.status_code for answer in answers} == {400} and not asked


@pytest.mark.parametrize("limits", [{"simulations": 0}, {"guest_simulation_seconds": 0}])
def test_it_is_guarded_as_a_simulation_is(hall, guest, asked, limits):
    ann = guest(closed_hall(hall, **limits))
    url = join(ann, hall, finished_duel(hall), "first")
    assert ann.get(f"{url}/review?wait=1").status_code == 429 and not asked


def test_an_invited_player_plays_on_within_their_allowance(hall, guest):
    ann = guest(closed_hall(hall, guest_tables=1))
    url = join(ann, hall, finished_duel(hall), "first")
    assert "Play on from turn 3" in ann.get(f"{url}/practice?step=3").text
    sent = {"step": 1, "side": 1, "bot": "plain", "once": "a"}
    first, repeated = (ann.post(f"{url}/practice", data=sent) for _ in range(2))
    assert first.url == repeated.url and first.url.path.endswith("/second")
    assert "Practice from turn 2" in first.text
    assert "limit is reached" in ann.post(f"{url}/practice", data={**sent, "once": "b"}).text
    assert [one.realm[:4] for one in hall.matches() if one.practice] == ["web:"]


def test_a_spectator_in_a_closed_hall_starts_nothing(hall, guest, asked):
    watcher = guest(closed_hall(hall))
    url = join(watcher, hall, finished_duel(hall), SPECTATOR)
    assert "/practice" not in watcher.get(f"{url}/review?wait=1").text
    assert watcher.post(f"{url}/practice").status_code == 403


@pytest.mark.parametrize("sent", [{"step": "x"}, {"step": 3}, {"step": -1}, {"side": 2}])
def test_a_bad_form_starts_nothing(hall, client, sent):
    url = join(client, hall, finished_duel(hall), "first")
    assert client.post(f"{url}/practice", data=sent).status_code == 400 and len(hall.matches()) == 1
