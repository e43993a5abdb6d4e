from random import Random

import pytest

from dicehall.engine.odds.exact import outcomes
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.kit.career.variety import Wordings, drawn, out_of


def test_no_wording_comes_twice_even_after_saving():
    templates, used, said = ("{who} won.", "{who} did well."), (), []
    for _ in range(3):
        words = Wordings(used)
        said.append(words.fresh(templates, "{who} again.", who="Ann"))
        used = words.used
    assert (sorted(said[:2]), said[2]) == (["Ann did well.", "Ann won."], "Ann again.")


def test_each_thing_is_as_likely_to_be_drawn():
    assert outcomes(drawn, tuple("abcd"), "Lot") == dict.fromkeys("abcd", 0.25)
    assert drawn(SamplingTable(Random(0)), "a", "Lot") == "a"


@pytest.mark.parametrize(
    ("won", "fought", "words"),
    [
        (1, 1, "its only battle"),
        (2, 2, "both its battles"),
        (3, 3, "all three of its battles"),
        (1, 4, "one of its four battles"),
        (9, 10, "9 of its 10 battles"),
    ],
)
def test_a_record_is_put_as_a_person_would_say_it(won, fought, words):
    assert out_of(won, fought, "battle") == words
