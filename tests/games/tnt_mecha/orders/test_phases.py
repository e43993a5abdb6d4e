"""The game as people meet it: prompts, standing orders, narration and the referee."""

from random import Random

import pytest

from dicehall.engine.display.events import Tone
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import checked
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import NOBODY, PERSON, REFEREE, SPECTATOR, Player, PlayerKind
from dicehall.errors import BadInput
from dicehall.games.tnt_mecha.game import GAME
from dicehall.games.tnt_mecha.orders.fire import fire_answer, fire_question
from dicehall.games.tnt_mecha.orders.move import move_answer, move_question
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.state import HOLD, NO_STANDING, STAND, Fire, Status
from dicehall.games.tnt_mecha.strategy.tactics import TACTICS
from dicehall.kit.testing import REAL_DICE, Play
from tests.games.tnt_mecha.field import POSTS, advance, at, battle, changed, emptied, places, retreat

CHARGE = Player(PlayerKind.BOT, bot="charge")
ONCE = {"keep": False}


def lines(play):
    return [event for event in play.events() if not event.roll][1:]


def both_stand(play, values=ONCE):
    play.answer("first", "stand", values)
    play.answer("second", "stand", values)


def default_of(question):
    return question.read(question.default_answer())


def test_a_turn_with_real_dice_is_told_with_its_numbers():
    play = Play(GAME, battle(apart=2), REAL_DICE)
    play.answer("first", "advance:stalker")
    play.answer("second", "advance:atlas")
    play.dice("3 3 4 2", "Atlas Speed")
    play.dice("6 5", "Stalker Speed")
    assert play.match.view("first").status == "1 'Mech against 1, at Close range"
    play.answer("first", "fire:stalker", {"weapons": ["AC/20", "SRM 6", "Medium Laser #1"]})
    play.answer("second", "hold")
    for entry in ("4 4 1 2", "6 5", 45, "6 1", "6 4", "1 2"):
        play.dice(entry)
    assert [line.text for line in lines(play)] == [
        "Atlas advances on Stalker (rolls 20, needing 20), and is now at Close range.",
        "Stalker fails to advance on Atlas (rolls 19, needing 20).",
        "Atlas fires on Stalker at Close range, needing 6 to hit: AC/20 hits (11) for 45 damage; "
        "Stalker dodges SRM 6 (20 against 20); Medium Laser misses (3).",
        "Stalker loses 24 Constitution: 61 of 85 left. It reels: Speed −1 next turn.",
    ]
    atlas = play.match.view(SPECTATOR).groups[0].cards[0]
    assert [(item.label, item.ready) for item in atlas.items[:2]] == [("LRM 20", True), ("SRM 6", False)]


def test_a_typed_speed_total_needs_no_count_of_its_doubles():
    play = Play(GAME, battle(apart=2), REAL_DICE)
    play.answer("first", "advance:stalker")
    play.answer("second", "stand")
    play.answer("first", "typed", {"dice": "19"}, kind="dice")
    assert {prompt.kind for prompt in play.prompts()} == {"fire"}


def test_an_advance_carries_on_unasked_until_its_range_and_idle_turns_are_one_line():
    play = Play(GAME, battle("Hunchback", "Hunchback", apart=3), REAL_DICE)
    play.answer("first", "advance:hunchback-2", {"until": "Close"})
    play.answer("second", "stand")
    for _ in range(3):
        play.dice("1 2", "Speed")
    assert [line.turn for line in lines(play) if line.tone is Tone.IDLE] == [1, 2, 3]
    play.dice("6 5", "Speed")
    assert play.match.awaited == ("second",)
    play.answer("second", "stand")
    play.dice("6 5", "Speed")
    assert play.match.sight("first").unit("hunchback").standing == NO_STANDING
    assert {prompt.kind for prompt in play.prompts()} == {"fire"}


def test_a_standing_order_can_be_changed_while_the_phase_is_open():
    play = Play(GAME, battle(apart=5), REAL_DICE)
    play.answer("first", "advance:stalker")
    play.answer("second", "stand", ONCE)
    play.dice("1 2")
    prompt = play.prompt("first")
    assert (prompt.awaited, prompt.given.option) == (False, "carry-on")
    both_stand(play)
    assert play.match.head.position.turns == 2
    assert play.state.unit("atlas").standing == NO_STANDING


def test_standing_orders_are_hidden_from_everyone_else():
    play = Play(GAME, battle(apart=5), referee=PERSON)
    play.answer("first", "stand")
    play.answer("second", "stand", ONCE)
    assert "Standing orders" in repr(play.match.view("first"))
    for seat in ("second", REFEREE, SPECTATOR):
        assert play.match.sight(seat) == battle(apart=5)


def test_two_who_wait_are_asked_again_after_ten_turns():
    play = Play(GAME, battle(apart=5))
    both_stand(play, {})
    assert (play.match.head.position.turns, play.match.awaited) == (10, ("first", "second"))


def test_a_hundred_turns_is_a_draw():
    play = Play(GAME, battle(apart=5))
    for _ in range(10):
        both_stand(play, {})
    assert (play.outcome.result, play.match.head.position.turns) == (Result.DRAW, 100)


def test_fire_keeps_on_without_the_spent_rack_until_the_mech_is_hurt():
    play = Play(GAME, changed(battle("Commando", "Locust"), "locust", armor=12), REAL_DICE)
    both_stand(play, {})
    play.answer("first", "fire:locust", {"weapons": ["SRM 4", "Medium Laser"]})
    play.answer("second", "fire:commando")
    for weapon in ("SRM", "Medium", "Medium"):
        play.dice("1 2", weapon)
    play.answer("first", "stand")
    play.dice("1 2", "Commando Medium Laser")
    for entry in ("6 4", "1 2", 7):
        play.dice(entry)
    assert play.state.unit("commando").standing == NO_STANDING
    assert play.state.unit("locust").standing.fire == at("commando", "medium-laser")


def test_holding_fire_lapses_when_the_range_changes():
    play = Play(GAME, battle(apart=3), REAL_DICE)
    play.answer("first", "advance:stalker")
    play.answer("second", "stand")
    play.dice("1 2")
    play.answer("first", "hold")
    play.answer("second", "hold")
    play.dice("1 2", "Speed")
    play.dice("6 6 1 2", "Speed")
    assert [(p.kind, p.awaited) for p in play.prompts()] == [("fire", True)] * 2


def test_a_volley_that_cannot_get_through_is_warned_of():
    def warning(first, second):
        state = battle(first, second)
        return fire_question(state, state.units[0]).options[0].warning

    assert warning("Locust", "Atlas") == "This cannot get through: at most 12 against armour 30."
    assert warning("Locust, Orion", "Atlas") == "This cannot get through alone: at most 12 against armour 30."
    assert warning("Locust", "Wasp") == ""


@pytest.mark.parametrize(
    ("first", "second", "apart", "expected"),
    [
        ("Atlas", "Stalker", 2, at("stalker", "lrm-20")),
        ("Atlas", "Stalker", 3, HOLD),
        ("Wasp", "Banshee", 1, at("banshee", "medium-laser", "srm-2")),
        ("Whitworth", "Atlas, Locust", 1, at("locust", "medium-laser.1", "medium-laser.2", "medium-laser.3")),
        ("Awesome", "Atlas", 0, Fire(melee="atlas")),
    ],
)
def test_one_key_fires_everything_sensible(first, second, apart, expected):
    state = battle(first, second, apart)
    assert default_of(fire_question(state, state.units[0])).fire == expected


def test_the_default_keeps_a_rack_that_could_not_get_through():
    state = changed(battle("Wasp", "Atlas"), "atlas", armor=36)
    assert default_of(fire_question(state, state.units[0])).fire == at("atlas", "medium-laser")


def test_the_default_at_the_post_is_to_reload():
    play = Play(GAME, emptied(battle(**POSTS), "atlas"))
    play.answer("first")
    play.answer("second", "stand", ONCE)
    assert "Atlas reloads LRM 20, SRM 6." in play.log()


def test_a_mech_destroyed_at_its_post_is_not_said_to_reload():
    state = changed(emptied(battle("Atlas", "Locust", **POSTS), "atlas"), "atlas", constitution=1, armor=0)
    play = Play(GAME, changed(state, "locust", place=1), REAL_DICE)
    both_stand(play)
    play.answer("first", "hold")
    play.answer("second", "fire:atlas")
    for faces in ("4 5", "1 2", "3 4"):
        play.dice(faces)
    assert "is destroyed" in play.log()
    assert "reloads" not in play.log()


def test_a_lost_toss_is_told_as_one_whoever_comes_up_from_behind():
    play = Play(GAME, changed(battle("Locust", "Wasp, Stinger"), "stinger", place=-1), REAL_DICE)
    play.answer("first", "advance:wasp")
    for unit in ("wasp", "stinger"):
        play.answer("second", "advance:locust", unit=unit)
    # Speeds 13, 11 and 11 make 22, 22 and 26. On a 3 the second side has the right of way.
    for faces in ("4 5", "5 6", "2 2 5 6", "3"):
        play.dice(faces)
    assert "(rolls 22, needing 20), but an oncoming enemy wins the toss." in play.log()


@pytest.mark.parametrize(
    "order",
    [
        HOLD,
        Fire(melee="locust"),
        at("stalker", "srm-6"),
        at("stalker", "ac20", *(f"medium-laser.{n}" for n in range(1, 5))),
        Fire(at("stalker", "ac20").aims + at("locust", "srm-6").aims),
    ],
)
def test_any_typed_fire_order_has_an_answer(order):
    state = battle(second="Stalker, Locust", apart=0)
    question, answer = fire_question(state, state.units[0]), fire_answer(state, state.units[0], order)
    choice = question.read(checked(question.options, answer.option, answer.values))
    assert (choice.fire, choice.keep) == (order, False)


@pytest.mark.parametrize("place", [-1, 0, 2, 6, 7])
def test_any_typed_move_has_an_answer_that_leads_the_same_way(place):
    state = changed(battle(**POSTS), "atlas", place=place)
    atlas, question = state.units[0], move_question(state, state.units[0])
    for move in (
        STAND,
        *(go(id_) for go in (advance, retreat) for id_ in ("stalker", "red-post", "blue-post")),
    ):
        answer = move_answer(state, atlas, move)
        choice = question.read(checked(question.options, answer.option, answer.values))
        assert turn.heading(state, atlas, choice.move) == turn.heading(state, atlas, move)
        assert choice.until is None


def test_dropping_some_shots_moves_no_other_dice():
    def rolls(values):
        play = Play(GAME, battle(second="Stalker, Orion", apart=1), players={"second": NOBODY}, seed=4)
        play.answer("first", "stand", ONCE)
        play.answer("first", "split", {**values, **ONCE})
        return {e.roll.identity: e.roll.faces for e in play.events() if e.roll and e.turn == 1}

    every, fewer = rolls({}), rolls({"ac20.1": "-", "medium-laser.1": "-"})
    assert any('"Dodge","atlas:' in identity for identity in fewer)
    assert fewer.items() < every.items()


def test_charge_takes_the_nearest_then_the_weakest_then_the_first_listed():
    def target(state):
        return TACTICS["charge"].moves(state, 0)["atlas"]

    state = battle(second="Stalker, Orion, Marauder", apart=3)
    assert target(state) == advance("orion")
    assert target(changed(state, "stalker", place=2)) == advance("stalker")
    assert target(changed(state, "stalker", place=1)) == STAND


def test_charge_fires_all_that_reaches_and_never_strikes():
    assert TACTICS["charge"].fires(battle(apart=3), 0) == {"atlas": at("stalker", "lrm-20")}
    assert TACTICS["charge"].fires(battle("Awesome", apart=0), 0) == {"awesome": at("stalker", "small-laser")}


class Replayed(SamplingTable):
    """Gives the rules the dice of a match that was played."""

    def __init__(self, play):
        super().__init__(Random())
        self.rolls = [event.roll for event in play.events() if event.roll]

    def faces(self, roll):
        rolled = self.rolls.pop(0)
        assert (rolled.by, rolled.purpose, rolled.pool) == (roll.by.id, roll.purpose, roll.pool)
        return rolled.faces


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, POSTS], ids=["open", "posts"])
def test_the_chain_plays_the_very_battle_that_charge_bots_do(seed, options):
    state = battle("Atlas, Orion", "Stalker, Thunderbolt", 3, **options)
    play = Play(GAME, state, CHARGE, seed=seed)
    table = Replayed(play)
    assert table.play_out(GAME.chain(state, Values(tactic="charge")), 100) is play.outcome.result
    assert not table.rolls


def test_twelve_a_side_is_played_to_the_end():
    side = ",".join(["Atlas", "Commando", "Archer"] * 4)
    assert Play(GAME, battle(side, side, 3), CHARGE).outcome


def test_the_referee_can_destroy_and_restore_a_mech():
    play = Play(GAME, battle("Atlas, Orion"))
    play.set("Atlas", "Constitution", 0)
    assert play.state.unit("atlas").status is Status.DESTROYED
    play.set("Atlas", "Constitution", 40)
    assert play.state.unit("atlas").fighting
    with pytest.raises(BadInput, match="at most 100"):
        play.set("Atlas", "Constitution", 101)


def test_the_referee_can_add_reload_and_remove():
    play = Play(GAME, emptied(battle(apart=3), "atlas"))
    play.tool("add", unit="Atlas", side="Red", crew="elite", reason="relief")
    assert (places(play.state), play.state.unit("atlas-2").gunnery) == ([0, 3, 3], 2)
    play.tool("reload", mech="atlas", reason="a supply drop")
    assert not any(rack.spent for rack in play.state.unit("atlas").racks)
    play.tool("remove", mech="atlas", reason="recalled")
    assert play.outcome.result is Result.LOSS


def test_a_ruling_makes_standing_orders_lapse():
    play = Play(GAME, battle(apart=5))
    play.answer("first", "stand")
    play.answer("second", "stand", ONCE)
    play.set("Stalker", "Place on the line", 4)
    assert play.match.awaited == ("first", "second")


def test_idle_turns_are_still_one_line_after_a_mech_has_left_the_field():
    play = Play(GAME, changed(battle("Atlas, Locust", apart=5), "locust", place=-3), REAL_DICE)
    play.answer("first", "retreat:stalker", unit="locust")
    both_stand(play)
    play.dice("6 5", "Locust Speed")
    assert play.state.unit("locust").status is Status.LEFT
    both_stand(play)
    assert (lines(play)[-1].text, lines(play)[-1].tone) == ("Nothing changes: everyone waits.", Tone.IDLE)


def test_a_waiting_mech_is_not_asked_again_until_the_enemy_is_within_reach():
    play = Play(GAME, battle(apart=6), REAL_DICE)
    play.answer("first", "stand")
    play.answer("second", "advance:atlas")
    for _ in range(3):
        play.dice("6 6 1 2", "Stalker Speed")
    assert (places(play.match.sight("first")), play.prompt("first").kind) == ([0, 3], "fire")
    assert play.match.sight("first").unit("atlas").standing == NO_STANDING


def test_orders_lapse_when_the_post_is_hurt():
    state = changed(changed(battle(second="Awesome", **POSTS), "atlas", place=-5), "awesome", place=1)
    play = Play(GAME, state, REAL_DICE)
    both_stand(play, {})
    play.answer("second", "fire:blue-post", {"weapons": ["PPC #1"]})
    play.dice("6 1", "PPC")
    play.dice(11)
    assert (play.state.post(0).constitution, play.match.awaited) == (99, ("first",))


def test_the_fire_menu_is_short_however_many_are_in_reach():
    state = battle("Orion", "Stalker, Thunderbolt, Atlas, Awesome")
    options = fire_question(state, state.units[0]).options
    assert [(option.label, option.note) for option in options if not option.menu] == [
        ("Fire everything at Stalker", "Close: 17d6 against armour 21. Spends SRM 4."),
        ("Fire only guns at Stalker", "Close: 9d6 against armour 21."),
        ("Fire everything at Thunderbolt", "Close: 17d6 against armour 20. Spends SRM 4."),
        ("Hold fire", "Keeps SRM 4 for a better shot."),
    ]
    assert {"split", "guns:awesome", "fire:atlas", "guns:thunderbolt"} < {option.id for option in options}


def test_one_weapon_cannot_be_split():
    state = battle("Atlas", "Stalker, Thunderbolt", apart=3)
    assert "split" not in [option.id for option in fire_question(state, state.units[0]).options]


def test_misses_are_told_together():
    play = Play(GAME, battle(), REAL_DICE)
    both_stand(play)
    play.answer("first", "fire:stalker", {"weapons": ["SRM 6", "Medium Laser #1", "Medium Laser #2"]})
    play.answer("second", "hold")
    for entry in ("1 2", "1 3", "1 4"):
        play.dice(entry)
    assert "needing 6 to hit: SRM 6 and 2 × Medium Laser miss (3, 4, 5)." in play.log()


def test_the_referee_is_offered_only_empty_racks_to_reload():
    def reloadable(state):
        tools = [tool for tool in Play(GAME, state).match.tools() if tool.id == "reload"]
        return [choice.id for tool in tools for choice in tool.fields[0].choices]

    assert (reloadable(battle()), reloadable(emptied(battle(), "stalker"))) == ([], ["stalker"])
