"""Each seat is told its side, and reads the news and the ending from it."""

import pytest

from dicehall.engine.display.events import News, Tone
from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR, Player, PlayerKind
from dicehall.hall.setup.sides import make_setup

FIGHTS = {
    "dogfight": ["Camel:6", "Fokker D VII:2"],
    "risus-mechs": ["Atlas:elite, Atlas:elite", "Locust"],
    "tnt-mecha": ["Atlas:3/3, Atlas:3/3", "Stalker"],
}
every_fight = pytest.mark.parametrize("game", [*FIGHTS, "risus"])


def setup_of(game):
    return make_setup(game, FIGHTS[game]) if game in FIGHTS else make_setup(game, scenario="toll-bridge")


def fought(hall, game):
    """The winner's chair and the loser's."""
    summary = hall.start(setup_of(game), {"*": Player(PlayerKind.BOT, bot="plain")}, 1)
    chairs = hall.chair(summary.id, "first"), hall.chair(summary.id, "second")
    return chairs[:: {"win": 1, "loss": -1}[summary.outcome.result]]


@every_fight
def test_the_ending_is_told_from_the_readers_side(hall, game):
    winner, loser = fought(hall, game)
    neutral = hall.summary(winner.match_id).outcome.text
    assert neutral.startswith("The combat goes to " if game == "risus" else "Victory for ")
    how = neutral if game == "risus" else neutral.partition(": ")[2]
    for chair, result, words, news in ((winner, "win", "win", News.GOOD), (loser, "loss", "lose", News.BAD)):
        ending, last = chair.snapshot().ending, chair.log()[-1]
        assert (ending.result, ending.text) == (result, f"You {words}. {how[:1].upper()}{how[1:]}".strip())
        assert (last.text, last.news) == (ending.text, news)
        assert chair.replay()[-1].events[-1] == last
    for seat in (REFEREE, SPECTATOR):
        onlooker = hall.chair(winner.match_id, seat)
        assert onlooker.snapshot().ending.text == onlooker.log()[-1].text == neutral
        assert {event.news for event in onlooker.log()} == {News.NEUTRAL}


@every_fight
def test_every_blow_is_one_sides_good_news_and_the_others_bad(hall, game):
    winner, loser = fought(hall, game)
    theirs = {event.number: event.news for event in loser.log()}
    telling = [e for e in winner.log() if e.tone in (Tone.GOOD, Tone.HIT, Tone.GRAVE) and e.number in theirs]
    assert len(telling) > 2
    for event in telling:
        assert {event.news, theirs[event.number]} == {News.GOOD, News.BAD}, event.text


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("dogfight", "A kill for"),
        ("tnt-mecha", "is destroyed"),
        ("risus-mechs", "on the damage chart"),
        ("risus", "is out"),
    ],
)
def test_your_own_fall_is_bad_news(hall, game, words):
    _, loser = fought(hall, game)
    assert [event.news for event in loser.log() if words in event.text][-1] is News.BAD


def test_a_player_with_a_name_is_still_told_their_colour(hall):
    match = hall.start(make_setup("tnt-mecha"), {"first": Player(name="Ann"), "second": BOT}, 1).id
    told = [hall.chair(match, seat).snapshot().side_name for seat in ("first", "second", REFEREE, SPECTATOR)]
    assert told == ["Blue", "Red", "", ""]


def test_a_scene_has_no_sides_to_tell(hall):
    match = hall.start(make_setup("scoundrels"), {"*": PERSON}, 1).id
    assert not any(hall.chair(match, p.id).snapshot().side_name for p in hall.chair(match).snapshot().places)


@pytest.mark.parametrize(
    ("game", "option"),
    [("risus-mechs", "run"), ("risus-mechs", "eject"), ("dogfight", "surrender"), ("risus", "walk-out")],
)
def test_the_last_of_a_side_is_warned_that_leaving_loses(hall, game, option):
    setup = make_setup(game, scenario="toll-bridge" if game == "risus" else "")
    prompts = hall.chair(hall.start(setup, {"*": PERSON}, 1).id, "first").snapshot().prompts
    (found,) = (known for prompt in prompts for known in prompt.options if known.id.startswith(option))
    assert "loses the" in found.warning


@pytest.mark.parametrize(("side", "loses"), [("Atlas", True), ("Atlas, Orion", False)])
def test_the_last_mech_is_warned_at_the_edge_of_the_field(hall, side, loses):
    setup = make_setup("tnt-mecha", [side, "Locust"], options={"distance": 8})
    prompt = hall.chair(hall.start(setup, seed=1).id, "first").snapshot().prompts[0]
    warning = prompt.option("retreat:locust").warning
    assert ("off the field" in warning, "loses the battle" in warning) == (True, loses)
