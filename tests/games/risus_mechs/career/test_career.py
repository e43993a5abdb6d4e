import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from dicehall.engine.forms.fields import fill
from dicehall.engine.play.rules import Outcome, Result
from dicehall.engine.play.seats import PERSON
from dicehall.games.risus_mechs.campaign.state import Service
from dicehall.games.risus_mechs.career import contracts
from dicehall.games.risus_mechs.career.state import Contract, Done, Enemy
from dicehall.games.risus_mechs.career.tables import EMPLOYERS, NOTE, PRICES
from dicehall.games.risus_mechs.game import GAME
from dicehall.games.risus_mechs.mech import Rank
from dicehall.games.risus_mechs.rules.charts import EJECT, SHOOT, Fate, Status
from dicehall.kit.career import with_progress
from dicehall.kit.career.policies import live_through, policies
from dicehall.kit.testing import Play
from tests.games.risus_mechs.battles import changed, worn

CAREER = GAME.campaign
WAGES = 7 + 7 + 4
BLOODED = 7 + 7 + 7
"""The wages once a first fight has made the Green pilot a Rookie."""
DRAGON = (Enemy("Dragon", Rank.GREEN),)


def company(job="smelter", referee=None, **books):
    """With one contract on the board, for a fee of 200. Karst Deep, whose smelter it is, signs any terms."""
    offers = (Contract(job, "The job", "", "", 200, None, 200, 3, DRAGON), contracts.WATCH)
    state = CAREER.enlist(CAREER.begin("Ash Company", fill(GAME.house_rules, {})))
    state = with_progress(state, **{"purse": 100, "debt": 1000, "offers": offers} | books)
    return Play(CAREER, state, **({"referee": referee} if referee else {}))


def offered(play):
    return {option.id: option for option in play.prompt("players").options}


def fight(play, terms="cash", result=Result.WIN, end=lambda battle: battle):
    play.answer("players", f"mission:{play.state.books.offers[0].id}", {"terms": terms})
    play.receive(end(play.state.launch.state), Outcome(result, "Over."))
    play.reopen()
    return play.state


def dragon_falls(battle):
    battle = changed(worn(battle, "dragon", 0), "dragon", status=Status.FALLEN, fate=Fate.ON_FOOT)
    return changed(battle, "centurion", tested=(SHOOT,))


def hunchback_blows_up(battle):
    return changed(battle, "hunchback", status=Status.DESTROYED, fate=Fate.DEAD)


@pytest.mark.parametrize(("fate", "ejected"), [(Fate.ON_FOOT, True), (Fate.TRAPPED, False)])
def test_the_logbook_agrees_with_the_silk_on_who_ejected(fate, ejected):
    def falls(battle):
        return changed(worn(battle, "hunchback", 0), "hunchback", status=Status.FALLEN, fate=fate)

    text = fight(company(), end=falls).books.logbook[-1].text
    assert ("got the Silk" in text) == ejected
    assert bool(re.search("punched out|parachute|ejected|left through", text)) == ejected


def test_cash_terms_pay_the_whole_fee_and_leave_the_wreck_to_the_employer():
    state = fight(company(), "cash", end=dragon_falls)
    assert (state.books.purse, state.books.debt, len(state.bays)) == (100 + 200 - BLOODED, 1020, 3)


def test_salvage_terms_pay_less_and_bring_home_a_wreck_to_mend_or_sell():
    play = company()
    assert fight(play, "salvage", end=dragon_falls).books.purse == 100 + 150 - BLOODED
    # Four dice and an overhaul of two, at 9 each. A sound one would fetch 60% of 220.
    assert offered(play)["repair:dragon"].label == "Repair Dragon (54k)"
    play.answer("players", "sell:dragon")
    assert play.state.books.purse == 100 + 150 - BLOODED + 132 - 54


def test_a_mended_prize_goes_to_the_pilot_with_the_least():
    play = company()
    fight(play, "salvage", end=dragon_falls)
    play.answer("players", "repair:dragon")
    assert play.state.pilot_of(play.state.bay("dragon"))
    assert [bay.mech.weight for bay in play.state.spares] == ["medium"]


def test_cover_makes_good_part_of_a_lost_mech():
    state = fight(company(), "cover", end=hunchback_blows_up)
    assert state.books.purse == 100 + 140 + 105 - (BLOODED - 7)


def test_a_failure_pays_the_retainer_and_lowers_that_employers_fees():
    books = fight(company(), result=Result.LOSS).books
    assert books.purse == 100 + 40 - BLOODED
    assert [contracts.regard(books, EMPLOYERS[id_]) for id_ in ("combine", "pell")] == [-10, 0]


def test_the_three_mechs_that_secure_the_note_cannot_be_sold():
    assert not [id_ for id_ in offered(company()) if id_.startswith("sell")]


def test_a_refit_adds_a_die_up_to_its_limit():
    play = company()
    for _ in range(2):
        play.answer("players", "seat:hunchback")
    assert (play.state.bay("hunchback").mech.dice(EJECT), play.state.books.purse) == (4, 80)
    assert "seat:hunchback" not in offered(play)


def test_a_kill_goes_to_one_who_fired_and_a_heavier_one_is_decorated():
    state = fight(company(), end=dragon_falls)
    gunner = state.pilot_of(state.bay("centurion"))
    assert [(kill.by, kill.what) for kill in state.books.kills] == [(gunner.name, "Dragon")]
    medals = {card.title: [medal.name for medal in card.medals] for card in CAREER.story(state).honoured}
    assert {name: worn for name, worn in medals.items() if worn} == {gunner.name: ["The Giant's Tooth"]}


def test_the_dead_are_mourned_and_enter_hires_another():
    play = company()
    name = play.state.pilot_of(play.state.bay("hunchback")).name
    (obituary,) = fight(play, end=hunchback_blows_up).books.obituaries
    assert obituary.name == name
    assert "killed in a Hunchback at Tuyere" in obituary.text
    assert play.prompt("players").default.startswith("hire:")


def test_a_prisoner_can_be_ransomed():
    play = company()
    trapped = {"status": Status.FALLEN, "fate": Fate.TRAPPED}
    (held,) = fight(play, result=Result.LOSS, end=lambda b: changed(b, "hunchback", **trapped)).gone
    assert held.service is Service.CAPTURED
    play.answer("players", f"ransom:{held.id}")
    assert play.state.member(held.id).serving


def test_an_instalment_is_taken_from_the_purse_less_what_was_paid_early():
    play = company(period=3, purse=300)
    play.answer("players", "pay-some", {"amount": 50})
    play.answer("players", "mission:watch")
    books = play.state.books
    assert (books.purse, books.debt, books.repaid) == (250 + 35 - WAGES - 150, 950 + 19 - 150, 200)


def test_one_missed_instalment_costs_a_mech_and_a_second_the_company():
    play = company(period=3, purse=0)
    play.answer("players", "mission:watch")
    assert (len(play.state.bays), play.outcome) == (2, None)
    for _ in range(3):
        play.answer("players", "mission:watch")
    assert play.state.books.ending.title == "Foreclosed"


def test_the_creditor_lends_once():
    play = company()
    play.answer("players", "borrow")
    assert (play.state.books.purse, play.state.books.debt) == (300, 1250)
    assert "borrow" not in offered(play)


@pytest.mark.parametrize(
    ("purse", "title", "result"),
    [
        (1000, "Every chair filled", Result.WIN),
        (730, "Paid in iron", Result.LOSS),
        (729, "Quill's Own", Result.LOSS),
    ],
)
def test_the_last_day_is_settled_by_the_purse_and_then_the_hangar(purse, title, result):
    play = company(period=PRICES.months, purse=purse, offers=())
    play.answer("players", "mission:last-day")
    assert (play.state.books.ending.title, play.outcome.result) == (title, result)


def test_a_company_with_nobody_and_nothing_ends():
    def all_die(battle):
        for unit in battle.in_action(0):
            battle = changed(battle, unit.id, status=Status.DESTROYED, fate=Fate.DEAD)
        return battle

    play = company("toll-bridge", purse=0, borrowed=True)
    assert fight(play, result=Result.LOSS, end=all_die).books.ending.title == "Nobody left to send"


def test_the_referee_can_forgive_the_debt():
    play = company(referee=PERSON)
    play.set("The table", "Debt", 0)
    assert play.outcome.result is Result.WIN


def test_a_battle_that_the_referee_emptied_is_still_reckoned():
    state = fight(company(), end=lambda battle: replace(battle, units=()))
    assert (state.books.period, len(state.serving), state.books.done) == (1, 3, (Done("smelter", True, 200),))


def test_a_new_company_hears_its_goal_and_has_three_employers_to_choose_from():
    play = Play(CAREER, CAREER.enlist(CAREER.begin("Ash Company", fill(GAME.house_rules, {}))))
    books = play.state.books
    assert (books.debt, len(books.logbook)) == (NOTE.debt, 1)
    assert len({offer.brief.partition(":")[0] for offer in books.offers if offer.risk}) == 3


@pytest.mark.parametrize(
    ("policy", "rules"),
    [
        ("sensible", {}),
        ("random", {}),
        ("defaults", {"light-tons": 5, "medium-tons": 5, "heavy-tons": 5, "hit-cost": 4}),
        ("sensible", {"best-rating": 4, "lances": "off", "pilot-bonus": "dice", "hit-cost": 2}),
    ],
)
def test_a_career_ends_and_never_says_the_same_thing_twice(policy, rules):
    books = live_through(CAREER, policies(CAREER)[policy], GAME.checked_rules(rules), Random(3)).books
    told = " ".join((*(entry.text for entry in books.logbook), books.ending.text))
    sentences = Counter(each for each in re.split(r"(?<=\.) ", told) if len(each) > 30)
    assert max(sentences.values()) == 1
    assert "{" not in told
