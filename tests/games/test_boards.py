"""What every game puts on its map, and whom its orders are aimed at."""

import pytest

from dicehall.engine.display.views import Link
from dicehall.engine.play.seats import PERSON
from dicehall.engine.play.setup import Entrant, Setup
from dicehall.hall.setup.sides import make_setup

FIGHTS = {
    "tnt-mecha": ("Atlas, Catapult", "Stalker, Jenner"),
    "risus-mechs": ("Atlas, Wasp", "Stalker, Jenner"),
    "dogfight": ("Camel, DH 4", "Triplane, Rumpler"),
    "risus": ("Viking (4)", "Cook (3)"),
}


def seen(hall, setup, seat="first"):
    return hall.chair(hall.start(setup, {"*": PERSON}, seed=1).id, seat).snapshot()


def tokens_of(view):
    return {token.id: token for token in (view.track or view.engagement).tokens}


@pytest.mark.parametrize("game", FIGHTS)
def test_each_card_has_a_token_with_one_of_its_meters(hall, game):
    view = seen(hall, make_setup(game, FIGHTS[game])).view
    cards, tokens = {card.id: card for group in view.groups for card in group.cards}, tokens_of(view)
    assert tokens.keys() == cards.keys()
    assert all(token.meter in cards[id_].meters for id_, token in tokens.items())


@pytest.mark.parametrize("game", FIGHTS)
def test_every_enemy_is_the_target_of_some_order(hall, game):
    match_id = hall.start(make_setup(game, FIGHTS[game]), {"*": PERSON}, seed=1).id
    table = hall.chair(match_id, hall.summary(match_id).awaited[0]).snapshot()
    prompt, tokens = table.prompts[0], tokens_of(table.view)
    enemies = {id_ for id_, token in tokens.items() if token.side != tokens[prompt.unit].side}
    assert {target for option in prompt.options for target in option.targets} == enemies


def test_a_risus_challenger_faces_the_rival(hall):
    cast = (Entrant("Ann: Viking (4)", seat="Ann"), Entrant("Bo: Cook (3)", seat="Bo"))
    chair = hall.chair(hall.start(Setup("risus", cast=cast), {"*": PERSON}).id, "first-ann")
    assert chair.snapshot().view.engagement is None
    chair.answer(chair.snapshot().prompts[0].id, "contest:ann", {"against": "bo"})
    contest = chair.snapshot().view.engagement
    assert [(token.id, token.side) for token in contest.tokens] == [("ann", 0), ("bo", 1)]
    assert contest.links == (Link("ann", "bo", "challenges"),)


def test_a_mechs_token_counts_resist_damage(hall):
    view = seen(hall, make_setup("risus-mechs", FIGHTS["risus-mechs"])).view
    assert {token.meter.label for token in view.engagement.tokens} == {"Resist Damage"}


def test_a_token_has_its_racks_and_reaches(hall):
    catapult = tokens_of(seen(hall, make_setup("tnt-mecha", FIGHTS["tnt-mecha"])).view)["catapult"]
    assert [(rack.label, rack.ready) for rack in catapult.stores] == [("LRM 15", True)] * 2
    assert [reach.label for reach in catapult.reaches] == ["LRM 15", "Medium Laser", "Melee"]


def test_posts_are_fixed_tokens(hall):
    tokens = seen(hall, make_setup("tnt-mecha", scenario="command-posts")).view.track.tokens
    assert [(token.side, token.art) for token in tokens if token.fixed] == [(0, "post"), (1, "post")]
