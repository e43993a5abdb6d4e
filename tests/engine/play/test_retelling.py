"""A game stored in mid-turn, by a version that told it in other lines, logs each roll once."""

import pytest

from dicehall.engine.display.events import Event
from dicehall.engine.play.live import LiveTable
from dicehall.engine.play.seats import EVERYONE, REFEREE
from dicehall.hall.records.verify import verify
from dicehall.hall.service import Hall
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.storage.matches import Store
from dicehall.kit.registry import FOLDERS
from dicehall.kit.testing import REAL_DICE
from tests.hall.playing import answer_anything

ROLL = LiveTable._roll
TWO_ROLLS = {"scoundrels": {"opposed": "roll"}}
"""A turn can stop after a roll only if there is another to come."""


def wordier(patch):
    def roll(table, *arguments):
        rolled = ROLL(table, *arguments)
        table.events += [Event("An old remark.", to=EVERYONE)] * 2
        return rolled

    patch.setattr(LiveTable, "_roll", roll)


def silent(patch):
    patch.setattr(LiveTable, "tell", lambda table, fact: None)


def open_turn(hall, match):
    return Store(hall.database).load(match)[1].open


@pytest.mark.parametrize("game", list(FOLDERS))
@pytest.mark.parametrize(
    ("then", "now"), [(wordier, None), (silent, None), (None, wordier), (wordier, silent)]
)
def test_every_roll_is_logged_once(home, hall, monkeypatch, game, then, now):
    with monkeypatch.context() as patch:
        then and then(patch)
        match = hall.start(
            make_setup(game, rules=TWO_ROLLS.get(game)), {"*": REAL_DICE, REFEREE: REAL_DICE}, 2
        ).id
        while not (stored := open_turn(hall, match)).rolls:
            answer_anything(hall, match)
    now and now(monkeypatch)
    later, stamp = Hall(home), hall.summary(match).stamp
    referee = later.chair(match, REFEREE)
    assert referee.snapshot().summary.stamp == stamp
    while open_turn(later, match).step == stored.step:
        answer_anything(later, match)
    backup = referee.backup()
    (step,) = (step for step in backup.match.steps if step.number == stored.step)
    logged = [
        event.roll.identity for event in backup.match.events if event.roll and event.step == step.number
    ]
    assert (logged, step.undone, verify(backup).false) == (list(step.played.rolls), False, ())
    later.database.close()


def test_lines_that_were_not_yet_told_are_told_and_the_others_not_again(home, hall, monkeypatch):
    def lines(match):
        later = Hall(home)
        while not later.summary(match).turns:
            answer_anything(later, match)
        told = [event.text for event in later.chair(match).log() if event.turn == 1 and event.text]
        later.database.close()
        return told

    def begun(telling):
        with monkeypatch.context() as patch:
            telling(patch)
            match = hall.start(make_setup("tnt-mecha"), {"*": REAL_DICE, REFEREE: REAL_DICE}, 2).id
            while all(prompt.kind != "fire" for prompt in hall.chair(match, "first").snapshot().prompts):
                answer_anything(hall, match)
        return match

    usual = lines(begun(lambda patch: None))
    assert lines(begun(silent)) == usual != []
    assert [text for text in lines(begun(wordier)) if text != "An old remark."] == usual
