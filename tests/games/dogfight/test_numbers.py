"""The figures as house rules, and a variant's aircraft."""

import re
from dataclasses import replace
from functools import cache, partial
from itertools import product
from random import Random

import pytest

from dicehall.engine.forms.fields import fill
from dicehall.engine.odds.exact import outcomes
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.play.seats import BOT, PERSON, Player, PlayerKind
from dicehall.errors import BadInput
from dicehall.games.dogfight.campaign import debrief, medals, missions
from dicehall.games.dogfight.campaign.state import MemberReport, MissionKind, Returned, Role
from dicehall.games.dogfight.game import GAME
from dicehall.games.dogfight.numbers import USUAL, HouseRules
from dicehall.games.dogfight.rules import combat, fates
from dicehall.games.dogfight.rules.charts import Fate
from dicehall.games.dogfight.setup.aircraft import Nation
from dicehall.games.dogfight.state import Health, Plight, Status
from dicehall.kit.testing import Play, ScriptedTable, exact_odds, random_rules
from tests.games.dogfight.flying import Fight, Sheets, dice, jams, sortie

CAMPAIGN = GAME.campaign
HEAD = 'game = "dogfight"\nname = "Late war"\n'
LATE_WAR = f"""{HEAD}
[[aircraft]]
name = "camel"
speed = 150
forward = ["Vickers"]

[[aircraft]]
name = "Fokker V.9"
aliases = ["V9"]
nation = "germany"
speed = 140
ceiling = 20000
forward = ["Spandau"]
"""


def numbers(**rules):
    return HouseRules.read(GAME.checked_rules(rules))


def squadron(rules, nation="britain", **recruit):
    play = Play(CAMPAIGN, CAMPAIGN.begin("No. 60", GAME.checked_rules(rules)))
    play.answer(option=nation)
    play.answer(option="recruit", values=recruit)
    return play


def figures(name, rules, **values):
    (question,) = (one for one in GAME.odds_questions if one.id == f"dogfight-{name}")
    return question.answer(fill(question.fields, values), GAME.checked_rules(rules), Sheets()).figures


# Each of these shows some play under a set of house rules. A number must change at least one.


def decorations(rules):
    member, held = recruit(), numbers(**rules)
    lacking = [
        medals.shortfall(medal, replace(member, role=role), (), held)
        for medal, role in product(medals.DECORATIONS.values(), Role)
    ]
    table = ScriptedTable(*[6] * 100)
    for nation, kills, approved in product(Nation, (24, 25), ((), ("blue-max",))):
        veteran = replace(member, missions=30, kills=kills, brave_acts=1, approved=approved)
        firsts = ("medaille-militaire", "military-medal", "hohenzollern")
        for won in ((), firsts):
            medals.roll_for_medals(table, replace(veteran, medals=won), nation, held)
    return lacking, table.told


@cache
def recruit():
    return squadron({}).state.members[0]


def the_charts(rules):
    state = sortie("DH 4:4/4", "Pup", rules=rules)
    plane, held = state.planes[0], state.house_rules
    spent = plane.with_skill(replace(plane.skill, dice=0))
    last_die = sortie("DH 4:4/1", "Pup", rules=rules).planes[0]
    return (
        state.planes,
        combat.hit(last_die, True, held),
        outcomes(fates.roll_fate, plane, held),
        outcomes(fates.land, replace(plane, plight=Plight.FIRE), held),
        [
            fates.suffer(ScriptedTable(), spent, fate, held)
            for fate in (Fate.MINOR_DAMAGE, Fate.OBSERVER_DEAD)
        ],
        sortie("Camel", "Rumpler", rules=rules).planes,
    )


def the_office(rules):
    state = squadron(rules).state
    ace = replace(state.members[0], kills=5, health=Health.WOUNDED)
    state = state.with_members(ace)
    sent = [
        missions.order_mission(
            SamplingTable(Random(seed)), state, [ace] * 3, kind, False
        ).mission.launch.state
        for kind, seed in product(MissionKind, range(16))
    ]
    return CAMPAIGN.view(state, "players"), [launched.planes for launched in sent]


def a_debrief(rules):
    state = squadron(rules).state
    member = state.members[0]
    member = replace(member, since_advancement=5, cliches=(replace(member.cliches[0], dice=5),))
    report = MemberReport(member.id, Status.FLYING, Health.FIT, False, False, 0, 0, 1, False, ("Pilot",))
    table = ScriptedTable(6, "2 2 2 2 2")
    debrief.debrief(table, state.with_members(member), Returned(1, "Patrol", True, 0, (report,)))
    return table.told, [question.options for question in table.asked]


def a_fight(rules, seed):
    state = sortie("Camel:5, Pup:4, DH 4", "Fokker D VII:5, Rumpler", rules=rules, surprise="second")
    for plane, changes in zip(state.planes, ({"inappropriate": True}, {"familiar": False}), strict=False):
        state = state.with_plane(plane.with_flyer(replace(plane.flyer, **changes)))
    return Play(GAME, state, Player(PlayerKind.BOT, bot="plain"), seed=seed).log()


def going_down(rules):
    state = sortie("Camel:4", "Pup:4", rules=rules)
    fight = Fight(state=state.with_plane(replace(state.planes[1], plight=Plight.FIRE)))
    fight.orders(1)
    fight.roll(20)
    return fight.next_roll()


PROBES = {
    "medals": [decorations],
    "witnesses": [a_debrief],
    "advancement": [a_debrief, the_office],
    **dict.fromkeys(("missions", "enemy-numbers", "enemy-pilots", "prisoners", "kills"), (the_office,)),
}
OTHER_PROBES = (the_charts, going_down, *(partial(a_fight, seed=seed) for seed in range(3)), the_office)


@cache
def usually(probe):
    return probe({})


def neighbours(rule):
    for value in [choice.id for choice in rule.choices[1:]] or (rule.default - 1, rule.default + 1):
        try:
            GAME.checked_rules({rule.name: value})
        except BadInput:
            continue
        yield {rule.name: value}


@pytest.mark.parametrize("rule", GAME.house_rules, ids=lambda rule: rule.name)
def test_every_number_changes_play_and_its_ruling(rule):
    ruling = HouseRules.declared()[rule.name].ruling
    trials = product(PROBES.get(ruling, OTHER_PROBES), neighbours(rule))
    assert any(probe(rules) != usually(probe) for probe, rules in trials)
    assert ruling in {one.id for one in set(GAME.rulings_under(next(neighbours(rule)))) - set(GAME.rulings)}


@pytest.mark.parametrize("seed", range(4))
def test_under_any_numbers_the_expert_finishes_and_the_odds_add_up(seed):
    rules = random_rules(GAME, Random(seed), share=1)
    assert Play(GAME, sortie("Camel:3, DH 4:2/2", "Rumpler:2/1", rules=rules), BOT, seed=seed).outcome
    assert sum(exact_odds(GAME, sortie("Pup:2", "Nieuport:2", rules=rules)).values()) == pytest.approx(1)


def test_a_jam_is_cleared_on_the_target_that_was_set():
    fight = Fight("Pup:3", rules={"clear-target": 7})
    fight.round("9!", 9)
    assert "needs 7" in fight.options(0, "clear")["try"].note
    fight.choose("clear", "try")
    fight.roll(7)
    assert "7, needing 7" in fight.log()
    fight.round(9, 9)
    assert jams(fight[0]) == []


def test_the_odds_follow_the_numbers():
    assert figures("clear", {"clear-target": 7}, dice=2)["clears"] == pytest.approx(21 / 36)
    kind = {"minor-damage-to": 5, "major-damage-to": 6, "chart-two-to": 6, "crash-wounded-to": 3}
    found = figures("fate", kind, aircraft="Camel")
    assert (found["flies_on"], found["pilot_lives"]) == pytest.approx((5 / 6, 11 / 12))
    # 120 mph against 110 is a lead of 2, so one die gets away on a tie or by losing by 1.
    away = figures("escape", {"speed-divisor": 5}, runner="SPAD VII:1", pursuer="Fokker D VII:1")
    assert away["first_try"] == pytest.approx(26 / 36)


def test_the_words_follow_the_numbers():
    rules = {"surprise-divisor": 3, "bonus-dice": 2, "team-bonus": 2}
    fight = Fight("Camel:3", "Rumpler:4/3", rules=rules, surprise="second")
    assert dice(fight[1]) == (6, 4, 3)
    fight.roll(6)
    fight.round(20, 4)
    assert "so one-third dice this round" in fight.log()
    assert re.findall(r"Dogfight (\d)d6", fight.log()) == ["5", "2"]
    assert "+ 2 bonus dice" in fight.working()


@pytest.mark.parametrize(
    ("total", "best", "spread"), [(10, 4, [4, 3, 2, 1]), (5, 6, [5]), (12, 2, [2, 2, 2, 2, 2, 2])]
)
def test_a_new_airman_spends_the_dice_that_he_has(total, best, spread):
    (member,) = squadron({"creation-dice": total, "creation-best": best}).state.members
    assert [cliche.dice for cliche in member.cliches] == spread


def test_the_referees_change_to_advancement_is_among_the_numbers_in_force():
    play = squadron({"advance-every": 5})
    play.tool("set:advance_every", value=3, reason="Faster")
    assert GAME.numbers_in(play.state).values()["advance-every"] == "3"


def aircraft(*rows):
    return {"variant": HEAD + "".join(f"[[aircraft]]\n{row}\n" for row in rows)}


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"clear-target": 31}, "from 2 to 30"),
        ({"minor-damage-to": 5}, r"major-damage-to \(4\) must be at least minor-damage-to \(5\)"),
        ({"patrol-more-from": 1}, "must be above patrol-fewer-to"),
        ({"best-rating": 3}, "Nobody starts above"),
        (aircraft('name = "Sopwith Camle"\nspeed = 99'), "Did you mean Sopwith Camel"),
        (aircraft('name = "Pup"\nspeed = 900'), "Aircraft 1 of the variant: The speed"),
        (aircraft('name = "Pup"\nwings = 3'), 'No key "wings"'),
        (aircraft("speed = 99"), "needs a name"),
        (aircraft('name = "Pup"', 'name = "Sopwith Pup"'), "twice"),
        (aircraft('name = "Pup"\naliases = ["Camel"]'), "would mean both"),
        (aircraft(*(f'name = "{n}"\nnation = "britain"' for n in ("Breguet", "SPAD 11"))), "no French two-"),
        (aircraft(*['name = "Pup"'] * 41), "at most 40"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(rules, reason):
    with pytest.raises(BadInput, match=reason):
        GAME.checked_rules(rules)


def test_a_variant_alters_one_aircraft_and_adds_another():
    camel, added = sortie("Sopwith Camel", "V9:4", rules={"variant": LATE_WAR}).planes
    assert (camel.model, camel.speed, camel.ceiling, len(camel.guns)) == ("Sopwith Camel", 150, 22000, 1)
    assert (added.model, added.speed, dice(added)) == ("Fokker V.9", 140, 4)
    assert numbers(variant=LATE_WAR).alterations() == (
        "Sopwith Camel: 150 mph (was 120 mph); Vickers (was 2 × Vickers)",
        "Fokker V.9 (new): German fighter, 140 mph, ceiling 20,000 ft; Spandau",
    )
    assert (sortie("Camel", "Pup").planes[0].speed, USUAL.alterations()) == (120, ())


def test_the_referee_and_the_odds_know_a_variants_aircraft():
    play = Play(GAME, sortie("Camel", "Pup", rules={"variant": LATE_WAR}), referee=PERSON)
    play.tool("add", side="1", unit="V9")
    assert play.state.planes[-1].speed == 140
    away = figures("escape", {"variant": LATE_WAR}, runner="Camel:1", pursuer="V9:1")
    assert away["first_try"] == pytest.approx(21 / 36)


def test_a_squadron_flies_and_meets_a_variants_aircraft():
    play = squadron({"variant": LATE_WAR}, "germany", aircraft="V9")
    play.answer(option="fly")
    assert CAMPAIGN.launched(play.state).state.planes[0].speed == 140
    state = squadron({"variant": LATE_WAR}).state
    met = {
        (plane.model, plane.speed)
        for seed in range(30)
        for plane in missions.order_mission(
            SamplingTable(Random(seed)), state, state.members, None, False
        ).mission.launch.state.planes
    }
    assert met >= {("Sopwith Camel", 150), ("Fokker V.9", 140)}


def test_a_nation_with_one_two_seater_sends_that_one():
    play = squadron(aircraft('name = "Breguet"\nnation = "britain"'), "france")
    play.answer(option="fly", values={"kind": "escort"})
    assert CAMPAIGN.launched(play.state).state.planes[1].model == "S.P.A.D. XI"


def test_the_builder_follows_the_numbers():
    draft = GAME.builder.begin_under(GAME.checked_rules({"creation-dice": 14, "creation-best": 5}))
    built = Play(GAME.builder, draft, Player(PlayerKind.BOT, bot="plain")).state
    ratings = [cliche.dice for cliche in built.sheet.cliches]
    assert (sum(ratings), max(ratings)) == (14, 5)
