import hashlib
import hmac
from collections import Counter

import pytest

from dicehall.engine.dice.notation import plain_pool
from dicehall.engine.dice.pools import Actor, Counting, Pool, Roll, daro
from dicehall.engine.dice.real_dice import Typed, complete_reading, dice_question, parse_typed
from dicehall.engine.dice.seeds import Seed
from dicehall.engine.play.seats import EVERYONE
from dicehall.errors import BadInput


@pytest.mark.parametrize(
    ("written", "pool"),
    [
        ("4d8+3", Pool(4, 8, 3)),
        ("4 D8 - 1 + 3", Pool(4, 8, 2)),
        ("d20", Pool(1, 20)),
        ("4d6,", Pool(4, 6)),
        ("3d", Pool(3, 6)),
        ("5d6>=4", Pool(5, 6, 0, Counting.SUCCESSES, 4)),
        ("5d6>4", Pool(5, 6, 0, Counting.SUCCESSES, 5)),
        ("DARO+7", daro(7)),
    ],
)
def test_dice_as_people_write_them(written, pool):
    assert plain_pool(written) == pool


def test_thousands_may_be_grouped():
    assert plain_pool("1,000d1_000") == Pool(1000, 1000)


def test_a_face_is_the_hmac_of_the_seed_and_the_die():
    seed = Seed.new(None, 0)
    key = bytes.fromhex(seed.secret)
    digests = (hmac.new(key, f"who/{die}/0".encode(), hashlib.sha256).hexdigest() for die in range(4))
    assert seed.faces("who", Pool(4, 10)) == tuple(int(digest, 16) % 10 + 1 for digest in digests)
    assert (len(key), seed.commitment) == (32, hashlib.sha256(key).hexdigest())


def test_faces_are_even():
    counts = Counter(face for n in range(12) for face in Seed.new(n, 0).faces("who", Pool(1000)))
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 20.5  # chi-squared, p = 0.001


def test_doubles_and_only_doubles_roll_again():
    chains = [Seed.new(1, 0).faces(str(n), daro()) for n in range(300)]
    assert all(faces[:-2:2] == faces[1:-2:2] and faces[-1] != faces[-2] for faces in chains)
    assert max(map(len, chains)) >= 6


@pytest.mark.parametrize(
    ("pool", "typed", "total"),
    [
        (Pool(4, 8, 3), "17", 17),
        (Pool(4, 8, 3), "1, 2 3+8", 17),
        (Pool(1, 6, 3), "4", 7),
        (Pool(1, 6, 3), "=4", 4),
        (daro(2), "3 3 1 2", 11),
        (Pool(3, 6, 0, Counting.HIGH, 6), "12", 12),
    ],
)
def test_real_dice_are_faces_or_a_total(pool, typed, total):
    assert parse_typed(pool, typed, needs_faces=False).total == total


@pytest.mark.parametrize(
    ("pool", "typed", "cause"),
    [
        (Pool(4, 8, 3), "6", "gives 7 to 35"),
        (Pool(4, 8), "1 2 3", "3 faces, and the roll has 4"),
        (Pool(2, 8), "1 9", "cannot show 9"),
        (Pool(3, 6, 0, Counting.HIGH, 6), "7", "cannot total 7"),
        (daro(), "2", "the least is 3"),
        (daro(), "3 3", "roll again after every double"),
        (daro(), "1 2 3 4", "too many faces"),
        (Pool(2), "lots", "Type numbers"),
    ],
)
def test_impossible_dice_are_refused(pool, typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_typed(pool, typed, needs_faces=False)


@pytest.mark.parametrize(
    ("pool", "total", "asked", "reading"),
    [
        (Pool(2, telltale=1), 2, None, (2, True, 0)),
        (Pool(2, telltale=1), 8, None, (8, False, 0)),
        (Pool(2, telltale=1), 7, ["yes", "no"], (7, True, 0)),
        (daro(), 4, None, (4, False, 0)),
        (daro(), 7, ["0", "1", "2"], (7, False, 2)),
    ],
)
def test_a_total_is_followed_up_only_when_it_leaves_something_open(pool, total, asked, reading):
    def ask(question):
        assert [option.id for option in question.options] == asked
        return True if pool.telltale else 2

    assert complete_reading(Roll(pool), "", Typed("", total), ask) == reading


@pytest.mark.parametrize(("to", "secret"), [(EVERYONE, False), (("first",), True)])
def test_real_dice_for_a_hidden_roll_are_asked_for_in_secret(to, secret):
    roll = Roll(Pool(2), Actor("ace", "Ace", "first"), "Clear a jam", to=to)
    assert dice_question(roll, "", False, "").prompt().secret is secret


@pytest.mark.parametrize(
    ("pool", "stored", "words"),
    [
        (daro(11), "daro+11", "2d6 + 11 (doubles roll again)"),
        (daro(-2), "daro-2", "2d6 − 2 (doubles roll again)"),
        (Pool(5, 6, 0, Counting.SUCCESSES, 4), "5d6>=4", "5d6 (each 4+ is a success)"),
        (Pool(4, 8, 3), "4d8+3", "4d8+3"),
    ],
)
def test_players_are_told_what_the_dice_are_and_the_notation_is_kept(pool, stored, words):
    assert (str(pool), pool.words + pool.aside("")) == (stored, words)
