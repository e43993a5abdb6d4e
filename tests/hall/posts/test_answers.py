from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from dicehall.api import REFEREE, BadInput, CarriedAnswer, Player, Stale
from dicehall.engine.display.events import News
from tests.hall.playing import duel, prompt_of, take_default
from tests.hall.posts.scene import HASK, ODILE, PLIERS, Scene


def attempt(scene, seat=ODILE, text="I bluff."):
    option = scene.chair(seat).snapshot().prompts[0].default
    return scene[seat].write(text, answer=scene.answer(seat, option))


def test_a_post_shows_the_roll_and_lines_of_its_answer(scene):
    post = attempt(scene)
    log = scene.chair(PLIERS).log()
    after = log[next(place for place, event in enumerate(log) if event.post) + 1 :]
    assert after[0].roll.name == "Odile Brask" and len(after) > 1
    attempt(scene, HASK)
    assert list(scene[PLIERS].get(post.id).events) == [replace(event, news=News.NEUTRAL) for event in after]


def test_neither_happens_if_either_is_refused(scene):
    before = scene.chair(REFEREE).snapshot()
    with pytest.raises(Stale):
        scene[ODILE].write("[[d6]]", answer=CarriedAnswer("gone"))
    with pytest.raises(BadInput):
        scene[ODILE].write("[[d6]]", answer=scene.answer(ODILE, "roll:smuggler", needed="lots"))
    with pytest.raises(BadInput):
        attempt(scene, text="[private=hask]open")
    assert scene.chair(REFEREE).snapshot() == before and not scene.texts(REFEREE)


def test_a_ruling_and_its_undoing_show_on_the_post(scene):
    post = attempt(scene)
    cursor = scene[PLIERS].changes().cursor
    scene.play(REFEREE, "rule:1", needed=5, reason="Dark")
    changes = scene[PLIERS].changes(cursor)
    (ruled,) = changes.posts
    rulings = ruled.events[len(post.events) :]
    assert ruled.id == post.id and "5 needed" in " ".join(map(str, rulings))
    scene.chair(REFEREE).undo()
    (unruled,) = scene[PLIERS].changes(changes.cursor).posts
    assert [event.undone for event in unruled.events] == [False] * len(post.events) + [True] * len(rulings)


def test_an_undone_roll_takes_no_ruling_on_the_roll_that_replaces_it(scene):
    post = attempt(scene)
    scene.chair(REFEREE).undo()
    attempt(scene, HASK)
    scene.play(REFEREE, "rule:1", needed=5, reason="Dark")
    assert [event.undone for event in scene[PLIERS].get(post.id).events] == [True] * len(post.events)


def test_real_dice_reach_their_own_posts_in_whatever_order_they_are_typed(scene):
    for seat in (ODILE, HASK):
        scene.chair(seat).sit(Player(real_dice=True))
    posts = {seat: attempt(scene, seat) for seat in (ODILE, HASK, PLIERS)}
    for seat, faces in ((HASK, "1 2 3 4"), (ODILE, "4 5 6")):
        assert not [event for event in scene[seat].get(posts[seat].id).events if event.roll]
        (prompt,) = (one for one in scene.chair(seat).snapshot().prompts if one.kind == "dice")
        option = next(one for one in prompt.options if one.fields)
        scene.chair(seat).answer(prompt.id, option.id, {option.fields[0].name: faces})
    for seat, post in posts.items():
        (roll,) = (event.roll for event in scene[REFEREE].get(post.id).events if event.roll)
        assert (roll.by, roll.typed) == (seat, seat != PLIERS)


def test_a_sealed_order_shows_nothing_until_its_turn_is_played(hall):
    game = duel(hall)
    answer = CarriedAnswer(prompt_of(hall, game, "first").id)
    post = hall.chair(game, "first").posts.write("Have at you!", answer=answer)
    assert hall.chair(game, "second").posts.get(post.id).events == ()
    take_default(hall, game, "second")
    assert any(event.roll for event in hall.chair(game, "second").posts.get(post.id).events)


def test_a_hidden_roll_stays_hidden_on_a_public_post(scene):
    post = scene[REFEREE].write("Hm.", answer=scene.answer(REFEREE, "hidden-roll", task="Spot"))
    assert any(event.roll for event in post.events)
    assert not any(event.roll or "Spot" in event.text for event in scene[ODILE].get(post.id).events)


def test_a_ruling_finds_its_post_after_an_import(scene):
    post = attempt(scene)
    copy = Scene(scene.hall, scene.hall.restore(scene.chair(REFEREE).backup()).id)
    copy.play(REFEREE, "rule:1", needed=5, reason="Dark")
    assert len(copy[HASK].get(post.id).events) > len(scene[HASK].get(post.id).events) == len(post.events)


@pytest.mark.parametrize("seed", range(3))
def test_in_a_busy_scene_no_post_shows_another_s_roll(scene, seed):
    random = Random(seed)
    for seat in (ODILE, HASK):
        scene.chair(seat).sit(Player(real_dice=True))
    for _ in range(50):
        seat = random.choice((ODILE, HASK, PLIERS))
        dice = [prompt for prompt in scene.chair(seat).snapshot().prompts if prompt.kind == "dice"]
        if random.random() < 0.1:
            with suppress(BadInput):
                scene.chair(REFEREE).undo()
        elif dice:
            scene.chair(seat).answer(dice[0].id)
        elif scene.chair(seat).snapshot().prompts:
            attempt(scene, seat)
    shown = [(post.author, event) for post in scene[REFEREE].every() for event in post.events if event.roll]
    assert all(event.roll.by == author for author, event in shown)
    standing = [event for event in scene.chair(REFEREE).log() if event.roll and not event.undone]
    assert standing and {event for _, event in shown if not event.undone} == set(standing)
