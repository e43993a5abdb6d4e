from dataclasses import replace
from itertools import product
from statistics import fmean

from dicehall.engine.play.seats import BOT
from dicehall.hall.results import result_of
from dicehall.hall.setup.sides import make_setup


def test_luck_is_the_share_of_like_rolls_beaten_and_leaves_out_the_charts(hall):
    def rank(roll):
        totals = [sum(faces) for faces in product(range(1, roll.pool.sides + 1), repeat=roll.pool.dice)]
        return fmean((total < roll.total) + (total == roll.total) / 2 for total in totals)

    setup = make_setup("risus-mechs", ["Commando", "Panther"])
    chair = hall.chair(hall.start(setup, {"*": replace(BOT, bot="plain")}, 1).id)
    rolls = [event.roll for event in chair.log() if event.roll]
    tests = [roll for roll in rolls if roll.purpose in ("Shoot", "Resist Damage", "Pilot Eject")]
    assert 0 < len(tests) < len(rolls)
    wanted = [f"{fmean(rank(r) for r in tests if r.by == unit):.0%}" for unit in ("commando", "panther")]
    assert ("Luck (50% is par)", *wanted) in result_of(chair, chair.snapshot()).figures.rows
