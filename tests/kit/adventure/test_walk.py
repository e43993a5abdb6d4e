"""The walk through a gamebook, in both games."""

import json
from functools import partial

import pytest

from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR, Player, PlayerKind
from dicehall.engine.play.shelf import EMPTY_SHELF, Shelf
from dicehall.errors import BadInput
from dicehall.kit.adventure.files import starting_at
from dicehall.kit.registry import load_game
from dicehall.kit.scenarios import read_scenario
from dicehall.kit.testing import REAL_DICE, Play
from tests.kit.adventure.books import GAMES, HEADS, VAULT, chain, labels, pick, text_of, walk_of

pytestmark = pytest.mark.parametrize("game", GAMES)


def playing(game, body=VAULT, start=None, **seating):
    rules, setup = load_game(game), read_scenario(text_of(game, body), "test")
    setup = starting_at(setup, *start) if start else setup
    play = Play(rules, rules.first_state(setup, EMPTY_SHELF), **seating)
    if seating.get("referee"):
        play.answer(REFEREE)
    return play


def roll(play, face):
    """Every die that is asked for shows this."""
    dice = int(play.prompt(kind="dice").title.split("d6")[0].split()[-1].lstrip("("))
    play.dice(" ".join([str(face)] * dice))


def test_paragraphs_and_choices_depend_on_what_is_carried_and_remembered(game):
    play = playing(game)
    assert ("First time." in play.log(), "Back again." in play.log()) == (True, False)
    assert labels(play) == ["Search the shed", "Force the door", "Fight the guard", "Go home"]
    pick(play, "Search")
    assert (play.log().count("First time."), play.log().count("Back again.")) == (1, 1)
    assert labels(play) == ["Force the door", "Fight the guard", "Pay", "Go home"]
    assert play.match.view(SPECTATOR).notes[0].text == "Crowbar — Bent.\ncoins × 3"
    pick(play, "Pay")
    assert "Gone: coins × 2, making 1." in play.log()
    assert walk_of(play).reached.title == "Rich"


@pytest.mark.parametrize(("face", "at"), [(6, "vault"), (1, "gate")])
def test_success_and_failure_have_their_own_roads(game, face, at):
    play = playing(game, everyone=REAL_DICE)
    pick(play, "Force")
    roll(play, face)
    assert (walk_of(play).at, "Ann bounces off." in play.log()) == (at, face == 1)


def test_the_chance_is_shown_and_a_thing_adds_its_dice(game):
    # Three dice and then five: to reach 10, or for two of them to show 4 or more.
    alone, helped = {"risus": ("62%", "98%"), "scoundrels": ("50%", "81%")}[game]
    play = playing(game, everyone=REAL_DICE)
    assert f"Force the door ({alone})" in [option.label for option in play.prompt().options]
    pick(play, "Search")
    assert f"Force the door ({helped})" in [option.label for option in play.prompt().options]
    pick(play, "Force")
    assert "5d6" in play.prompt(kind="dice").title


def test_a_count_of_failures_takes_a_detour_to_a_bad_ending(game):
    play = playing(game, everyone=REAL_DICE)
    for _ in range(2):
        pick(play, "Force")
        roll(play, 1)
    play.match.seat(play.match.seats[0].id, BOT)
    assert (play.outcome.result, play.outcome.text) == (Result.LOSS, "A bad ending: Caught.")


def test_a_party_that_is_all_out_comes_round_where_the_book_says(game):
    play = playing(game, start=("pit", ()))
    assert "comes round" in play.log()
    assert (walk_of(play).at, len(play.match.rules.stage.party(play.state))) == ("cell", 1)


def test_a_lost_fight_keeps_its_own_road_and_its_npc_leaves(game):
    play = playing(game, VAULT.replace('against = "Guard"', 'against = "Ogre"'))
    pick(play, "Fight")
    while walk_of(play).attempting:
        play.answer()
    assert (walk_of(play).at, "Thrown out." in play.log()) == ("gate", True)
    assert [card.title for group in play.match.view(REFEREE).groups for card in group.cards] == ["Ann"]
    assert labels(play)


@pytest.mark.parametrize("bot", ["plain", "expert"])
@pytest.mark.parametrize("seed", range(3))
def test_bots_get_out_of_a_loop_whose_first_choice_stays_in_it(game, bot, seed):
    body = VAULT.replace("once = true", "")
    play = playing(game, body, everyone=Player(PlayerKind.BOT, bot=bot), seed=seed)
    assert " ending: " in play.outcome.text


def test_bots_finish_a_book_that_outlasts_the_usual_limit_on_unattended_turns(game):
    assert playing(game, chain(320), everyone=BOT).outcome.text == "A good ending: End."


def test_people_are_asked_in_turn_and_any_may_step_in(game):
    cast = 'cast = [{ unit = "Ann", seat = "One" }, { unit = "Ann", seat = "Two" }]\n'
    play = playing(game, cast + chain(3))
    one, two = (seat.id for seat in play.match.seats[:2])
    assert play.match.awaited == (one,)
    play.answer(one)
    assert play.match.awaited == (two,)
    pick(play, "On")
    assert walk_of(play).at == "p2"


def test_a_tap_meant_for_an_earlier_stop_is_refused(game):
    play = playing(game)
    late = play.prompt().options[1].id
    pick(play, "Search")
    with pytest.raises(BadInput, match="No option"):
        play.answer(option=late)


def test_players_cannot_read_ahead_and_the_referee_can(game):
    play = playing(game, referee=PERSON)
    seat = play.match.seats[0].id
    for reader in (seat, SPECTATOR):
        sight, prompts = play.sight(reader), play.prompts(reader)
        hints = [play.match.rules.advise(sight, prompt) for prompt in prompts]
        seen = repr((sight, play.match.view(reader), prompts, hints, play.log(reader)))
        assert not [s for s in ("bounces", "Rich", "vault", "Pay", "Ogre", "Crowbar", "watched") if s in seen]
    ahead = repr(play.match.view(REFEREE))
    assert all(secret in ahead for secret in ("bounces", "Rich", "Pay (closed: needs 2 coins)", "watched"))


def test_with_no_referee_the_players_are_offered_no_hold_on_the_script(game):
    offered = {option.id for prompt in playing(game).prompts() for option in prompt.options}
    assert not offered & {"jump", "give-thing", "npc-from-setting", "start-adventure"}


def test_the_referee_leaves_comes_back_gives_takes_and_jumps(game):
    play = playing(game, referee=PERSON)
    play.tool("leave-script")
    assert labels(play) == []
    play.tool("give-thing", thing="coins", count=2)
    play.tool("resume-script")
    assert "Pay" in labels(play)
    play.tool("take-thing", thing="coins")
    assert "Pay" not in labels(play)
    play.tool("give-thing", thing="alarm")
    assert "alarm" not in play.log(SPECTATOR)
    pick(play, "Fight")
    play.tool("jump", passage="cell")
    assert labels(play) == ["Dig"]
    assert "Guard" not in repr(play.match.view(SPECTATOR))


def test_the_referee_starts_an_adventure_from_the_shelf_in_a_running_scene(game):
    class Shelved(Shelf):
        def adventure(self, name):
            return text_of(game, VAULT) if name == "Vault" else None

    rules = load_game(game)
    scene = rules.first_state(read_scenario(f"game = '{game}'\ncast = ['{GAMES[game]}']", "t"), EMPTY_SHELF)
    play = Play(rules, scene, referee=PERSON, shelf=Shelved())
    with pytest.raises(BadInput, match='No adventure "Nope"'):
        play.tool("start-adventure", adventure="Nope")
    play.tool("start-adventure", adventure="Vault")
    assert "It is night." in play.log()
    assert "Go home" in labels(play)


def test_a_campaign_launches_an_adventure_from_the_shelf_and_takes_its_ending(game):
    class Shelved(Shelf):
        def adventure(self, name):
            return text_of(game, VAULT)

    rules = load_game(game)
    home = Play(rules.campaign, rules.campaign.begin("Saga", rules.checked_rules({})), shelf=Shelved())
    home.answer()
    home.answer(option="from-shelf", values={"adventure": "Vault"})
    assert "bounces" not in repr(home.sight("players"))
    played = Play(rules, home.state.launch.state, BOT)
    home.receive(played.state, played.outcome)
    assert f"it ended in “{walk_of(played).reached.title}”" in home.log()


def test_an_unfinished_draft_can_be_tried_from_any_passage_with_things(game):
    draft = VAULT.replace('to = "home"', 'to = "unwritten"')
    with pytest.raises(BadInput, match='no passage "unwritten"'):
        playing(game, draft)
    play = playing(game, draft, start=("gate", ("2 coins",)))
    assert "Pay" in labels(play)
    pick(play, "Go home")
    assert "no road from here" in play.log()
    with pytest.raises(BadInput, match="Did you mean crowbar"):
        playing(game, start=("gate", ("crowbor",)))


def test_a_long_book_is_no_part_of_a_turn_and_plays_on_after_reopening(game):
    short, long = map(partial(playing, game), (chain(3), chain(300)))
    for play in (short, long):
        play.reopen()
        play.answer()
    assert len(json.dumps(long.match.head.position.state)) == len(json.dumps(short.match.head.position.state))
    long.undo()
    assert walk_of(long).at == "p0"


def test_a_setting_gives_the_party_and_offers_its_people(game):
    rules = load_game(game)
    setup = read_scenario(HEADS[game], "test")
    play = Play(rules, rules.first_state(setup, EMPTY_SHELF))
    play.answer(option="npc-from-setting", values={"who": "Ogre"})
    play.answer(option="add-from-setting")
    cards = [card.title for group in play.match.view(SPECTATOR).groups for card in group.cards]
    assert cards == ["Ann", "Ann 2", "Ogre"]
