from random import Random

from dicehall.engine.odds.exact import outcomes
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.kit.career.variety import Wordings, drawn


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
