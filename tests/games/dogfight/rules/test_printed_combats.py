"""The text's three air combats, from their printed totals through the real rules."""

from dicehall.engine.play.rules import Result
from dicehall.games.dogfight.state import Health, Status
from tests.games.dogfight.flying import Fight, dice, jams


def checker(fight):
    def after(turn, first, second, first_jams=(), second_jams=(), result=None):
        assert fight.match.head.position.turns == turn
        assert (dice(fight[0]), dice(fight[1])) == (first, second)
        assert (jams(fight[0]), jams(fight[1])) == (list(first_jams), list(second_jams))
        assert (fight.outcome and fight.outcome.result) is result

    return after


def test_fighter_against_fighter():
    fight = Fight("S.P.A.D. VII:3", "Fokker D VII:3")
    after = checker(fight)

    fight.round(9, "10!")
    after(1, 2, 3, [], ["Spandau"])

    fight.choose("clear", "leave")
    fight.round(12, 10)
    after(2, 2, 2, [], ["Spandau"])

    fight.choose("clear", "leave")
    fight.round("7!", 7)
    after(3, 2, 2, ["Vickers"], ["Spandau"])

    fight.orders("try", "leave", kind="clear")
    fight.dice(6, "S.P.A.D. 2d6 Clear")
    fight.orders("flee", "")
    fight.orders(None, 0, kind="pursue")
    fight.roll(8, 7)
    after(4, 2, 2, ["Vickers"], ["Spandau"], Result.LOSS)
    assert fight[0].status is Status.ESCAPED
    assert "+ 12 for speed = 20" in fight.working()
    assert "+ 11 for speed = 18" in fight.working()
    assert fight[1].record.breaches == fight[1].record.kills == 0


def test_two_seater_against_two_seater():
    fight = Fight("De Havilland 4:3/3", "Rumpler C IV:3/3", referee=True)
    after = checker(fight)
    fresh = (4, 3, 3)

    def chase(british, german):
        fight.orders(1, "flee")
        fight.orders(1, kind="pursue")
        fight.roll(british, german)

    fight.orders("pass", "pass")
    fight.choose("part", "no")
    after(1, fresh, fresh)

    fight.round(14, 12)
    fight.choose("hit")
    after(2, fresh, (3, 3, 2))

    fight.round("12!", 10)
    fight.choose("jam")
    fight.choose("hit")
    after(3, fresh, (2, 3, 1), ["Lewis"])

    fight.choose("clear")
    fight.dice(11, "3d6 Lewis")
    chase(11, 12)
    after(4, fresh, (2, 3, 1))
    assert not fight[1].cornered

    chase(14, 12)
    after(5, fresh, (2, 3, 1))
    assert "flee" not in fight.options(1)

    fight.round("13!", 12)
    fight.choose("jam", "gun-1")
    fight.choose("hit")
    assert "Team (0), Pilot (3), Observer/Gunner (0)" in fight.log()
    fight.choose("fate", "charts")
    fight.dice(2, "Chart One")
    after(6, fresh, (2, 3, 2), ["Vickers"])

    fight.choose("clear")
    fight.dice(5, "3d6 Vickers")
    chase(12, 4)
    after(7, fresh, (2, 3, 2), ["Vickers"])

    fight.choose("clear")
    fight.dice(13, "3d6 Vickers")
    fight.round(13, 2)
    fight.choose("jam")  # the text overlooks it, but a 2 on two dice has a 1 on the Gun Die
    fight.choose("hit")
    after(8, fresh, (1, 3, 1), [], ["Parabellum"])

    fight.round(7, 4)
    fight.choose("hit")
    fight.choose("fate", "charts")
    fight.dice(3, "Chart One")
    fight.dice(5, "Crash")
    after(9, fresh, (0, 3, 0), [], ["Parabellum"], Result.WIN)
    assert fight[1].status is Status.CRASHED
    assert [airman.health for airman in fight[1].crew] == [Health.WOUNDED] * 2


def test_fighter_against_two_seater():
    fight = Fight("S.P.A.D. XI (twin Lewis):3/3", "Fokker Dr I (Triplane):3", surprise="first")
    after = checker(fight)

    fight.dice(13, "4d6 Surprise")
    fight.orders(1, 0)
    fight.dice(9, "S.P.A.D. 2d6")
    fight.dice(15, "Fokker 4d6")
    fight.choose("hit")
    after(1, (3, 3, 2), 3)

    fight.round("11!", "11!")
    after(2, (3, 3, 2), 3, ["Lewis"], ["Spandau"])

    fight.orders("leave", "leave", kind="clear")
    fight.round(8, 14)
    fight.choose("hit", "pilot")
    after(3, (2, 2, 2), 3, ["Lewis"], ["Spandau"])

    fight.orders("leave", "leave", kind="clear")
    fight.round("7!", 12)
    fight.choose("hit")
    after(4, (1, 2, 1), 3, ["Lewis", "Lewis"], ["Spandau"])

    fight.orders("try", "leave", kind="clear")
    fight.dice(12, "2d6 Lewis")
    fight.dice(11, "2d6 Lewis")
    fight.round(5, 10)
    fight.choose("hit")
    assert "Team (0)" in fight.log()
    fight.dice(6, "Chart One")
    fight.dice(6, "Chart Three")
    after(5, 2, 3, [], ["Spandau"])
    assert fight[0].pilot.health is Health.DEAD

    fight.choose("clear", "leave")
    fight.orders("flee", 0)
    fight.orders(None, 0, kind="pursue")
    fight.dice(6, "S.P.A.D. 2d6")
    fight.dice(12, "Fokker 4d6")
    after(6, 2, 3, [], ["Spandau"])
    assert fight[0].cornered

    fight.choose("clear", "leave")
    fight.round(8, 16)
    after(7, 1, 3, [], ["Spandau"])

    fight.choose("clear", "leave")
    fight.orders("surrender", 0)
    after(8, 1, 3, [], ["Spandau"], Result.LOSS)
    assert fight[0].status is Status.SURRENDERED
    assert fight[1].record.kills == 1
