"""What is made from a finished fight tells nothing that its campaign or its adventure still hides."""

import json
from dataclasses import replace

import pytest

from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR
from dicehall.hall.records.practice import foothold, practise
from dicehall.hall.reviews.service import review, review_export, review_json
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.sharing.public_copy import public_copy
from dicehall.hall.sharing.results import result_of
from dicehall.kit.registry import load_game

SECRET = "Werewolf"


def fight_with_a_secret(hall):
    """The second side never rolls its hidden cliché, and begins with a needless pump."""
    setup = make_setup("risus", ["Viking (4)", f"Baron: Fencer (4), {SECRET} (1)"])
    first, second = setup.sides
    hidden = replace(second, units=(replace(second.units[0], options={"hidden": True}),))
    match_id = hall.start(replace(setup, title="Duel", sides=(first, hidden)), {"*": PERSON}, 1).id
    while not (summary := hall.summary(match_id)).outcome:
        chair = hall.chair(match_id, summary.awaited[0])
        prompt = chair.snapshot().prompts[0]
        fencing = next((option.id for option in prompt.options if option.id.endswith("fencer")), None)
        chair.answer(prompt.id, fencing, {"pump": 1} if fencing and summary.turns < 2 else {})
    return match_id


def test_a_cliche_that_was_never_used_is_named_nowhere(hall):
    match_id = fight_with_a_secret(hall)
    assert SECRET in hall.chair(match_id, REFEREE).backup().to_json()
    found, copy = review(hall, match_id), hall.chair(match_id, "first").copy()
    assert found.sides[1].loss > 0.01 and not found.sides[1].mistakes
    practice = practise(hall, foothold(copy.match, 0), 1, "plain")
    with public_copy(hall, match_id) as public:
        shown = [public.to_json(), repr(result_of(public.match))]
    shown += (
        json.dumps(review_json(found)),
        copy.to_json(),
        hall.chair(practice.id, REFEREE).backup().to_json(),
    )
    assert [SECRET.lower() in text.lower() for text in shown] == [False] * 5


def test_in_a_campaign_not_even_its_odds_are_given(hall):
    backup = hall.chair(fight_with_a_secret(hall), REFEREE).backup()
    summary = replace(backup.match.summary, campaign="ours")
    found = review_export(replace(backup, match=replace(backup.match, summary=summary)))
    assert (found.method, found.turns, found.sides) == ("unscored", (), ())


@pytest.mark.parametrize(("game", "adventure"), [("risus", "on-your-left"), ("scoundrels", "nine-minutes")])
def test_an_adventures_other_branches_stay_out_of_its_shared_replay(hall, game, adventure):
    match_id = hall.start(make_setup(game, scenario=adventure), {"*": BOT}, 1).id
    told = " ".join(event.text for event in hall.chair(match_id, SPECTATOR).log(0, None, 5000))
    untold = [text for text in passages(load_game(game).scenarios[adventure].script) if text not in told]
    with public_copy(hall, match_id) as public:
        shown = public.to_json() + json.dumps(review_json(review(hall, match_id)))
    assert len(untold) > 20
    assert [text for text in untold if text in shown] == []


def passages(script):
    """The first words of each passage that is read out."""
    for key, value in script.items() if isinstance(script, dict) else enumerate(script):
        if key == "things":  # what is carried is on show
            continue
        if isinstance(value, dict | list | tuple):
            yield from passages(value)
        elif key in ("text", "success", "failure") and len(str(value)) > 40 and "{" not in value[:40]:
            yield value[:40]
