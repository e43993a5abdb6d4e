"""What a plain squadron writes of its dead."""

from dicehall.games.dogfight.campaign.obituary import one
from dicehall.games.dogfight.state import Health, SortieRecord, Status
from dicehall.kit.testing import Play
from tests.games.dogfight.campaign.test_squadron import CAMPAIGN, fly, squadron


def test_an_obituary_recalls_the_record_and_the_best_day():
    enlisted = squadron(sheet="Sparrow\nPilot (3)\nMissions: 18\nTale: He kept bees. He was stung.")
    play = Play(CAMPAIGN, enlisted.state)
    fly(play, record=SortieRecord(kills=2))
    play.reopen()
    best_day = play.state.log[0].title
    fly(play, health=Health.DEAD, status=Status.EXPLODED)
    play.reopen()
    text = next(event.text for event in play.events() if "was killed on" in event.text)
    for recalled in ("20th mission", "He kept bees.", f"{best_day}, when he brought down 2", "2 victories"):
        assert recalled in text
    assert "stung" not in text


def test_an_aircraft_takes_the_article_that_it_is_spoken_with():
    assert list(map(one, ("S.E.5a", "S.P.A.D. VII", "Albatros D II"))) == [
        "an S.E.5a",
        "a S.P.A.D. VII",
        "an Albatros D II",
    ]
