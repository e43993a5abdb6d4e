"""One turn, with its summary, rolls and working, as each front end tells it."""

import json
from dataclasses import replace

import pytest

from dicehall.discord.channel.narration import every_line, reports
from dicehall.engine.dice.pools import daro
from dicehall.engine.display.cues import Cue, CueKind
from dicehall.engine.display.events import Event, Rolled
from dicehall.engine.display.told import with_rolls
from dicehall.engine.play.seats import BOT, EVERYONE, PERSON, REFEREE
from dicehall.errors import BadInput
from dicehall.hall.posts.logged import no_posts
from dicehall.hall.records.exports import read_export
from dicehall.hall.records.log_windows import whole_turns
from dicehall.hall.records.turn_log import Markup, log_sections, transcript
from dicehall.hall.setup.sides import make_setup
from dicehall.web.render.posts import drawn_lines
from tests.hall.playing import launch

SPEED = Rolled("ann", "Ann", "Speed", daro(11), (4, 5), 20, 1, 0, 0)
DICE = "Ann: Speed 2d6 + 11 (doubles roll again)"
TURN = [
    Event(roll=SPEED, to=EVERYONE, turn=1, step=2, number=1),
    Event(
        "Ann trips.",
        to=EVERYONE,
        turn=1,
        step=2,
        number=2,
        cues=(SPEED.cue(21), Cue(CueKind.LOSS, "ann", "Ann", words="Luck", amount=2)),
        working="3 − 1 = 2",
    ),
]


def battle(hall, side="Atlas"):
    return hall.start(make_setup("tnt-mecha", [side, side]), {"*": replace(BOT, bot="charge")}, 1).id


def test_a_transcript_has_the_dice_under_their_line():
    assert transcript(TURN, Markup.BBCODE).splitlines() == [
        "[b]Turn 1[/b]: Ann loses 2 from Luck.",
        "Ann trips.",
        f"↳ [i]{DICE} [4 5] = 20, needing 21[/i]",
        "↳ [i]3 − 1 = 2[/i]",
    ]


def test_discord_keeps_the_dice_behind_a_button_once_they_have_a_line():
    assert [report.text for report in reports(TURN, False)] == [
        "__**Turn 1**__ **Ann loses 2 from Luck.**\nAnn trips."
    ]
    assert DICE in reports(TURN[:1], False)[0].text
    assert list(every_line(TURN, False, no_posts))[2:] == [
        "Ann trips.",
        f"↳ 🎲 {DICE} `4 5` = **20**, needing 21",
        "↳ 3 − 1 = 2",
    ]


def test_the_web_folds_a_roll_only_once_it_has_a_line():
    above, below = drawn_lines("risus", TURN).split("</summary>")
    assert ("Ann trips." in above, "2d6" in above) == (True, False)
    assert all(part in below for part in ('aria-label="4 5"', "2d6 + 11", "needs 21", "3 − 1 = 2"))
    waiting = drawn_lines("risus", TURN[:1])
    assert ("<details" in waiting, 'aria-label="4 5"' in waiting) == (False, True)


def test_real_dice_are_marked_on_their_line():
    typed = [replace(TURN[0], roll=replace(SPEED, seed=None)), TURN[1]]
    assert reports(typed, False)[0].text.endswith("Ann trips. (real dice)")
    marked = ["real dice" in drawn_lines("risus", turn).split("</summary>")[0] for turn in (TURN, typed)]
    assert marked == [False, True]


def test_a_private_roll_under_an_open_line_is_marked():
    above, below = drawn_lines("risus", [replace(TURN[0], to=(REFEREE,)), TURN[1]]).split("</summary>")
    assert ("private" in above, "private" in below) == (False, True)


def test_the_terminal_unfolds_on_request(dicehall, hall):
    match = battle(hall)
    summary = log_sections(hall.chair(match).log())[-1].summary
    folded, unfolded = (dicehall("replay", match, *flag).out for flag in ((), ("--working",)))
    assert summary in folded
    assert ("doubles roll again" in folded, unfolded.count("(doubles roll again) [") > 0) == (False, True)
    assert dicehall("replay", match, "--json").json["summaries"][-1]["summary"] == summary


def test_working_shows_the_turn_just_played(dicehall):
    out = dicehall("play", "risus-mechs", "Atlas", "Stalker", "--seed", "1", typed="\nw\n").out
    before, after = out.rsplit("Turn 1 ", 1)
    assert ("Atlas: Shoot " in before, "Atlas: Shoot " in after) == (False, True)


def test_a_window_of_the_log_begins_with_a_whole_turn(hall):
    chair = hall.chair(battle(hall, "Atlas, Stalker, Awesome"))
    log = chair.log()
    for least in range(1, len(log), 7):
        first = log[-least].step
        assert whole_turns(chair, len(log) + 1, least) == [event for event in log if event.step >= first]


def test_headquarters_dice_fold_under_their_line(hall):
    campaign = hall.start_campaign("dogfight", "Ours", seed=1).id
    launch(hall, campaign)
    told = with_rolls(hall.chair(campaign, REFEREE).log())
    assert any(one.rolls for one in told)
    assert all(one.line for one in told)


def test_cues_are_stored_and_exported_without_their_defaults(hall):
    match = battle(hall)
    backup = hall.chair(match, REFEREE).backup()
    stored = "".join(body for (body,) in hall.database.rows("SELECT body FROM events"))
    assert ('"effect":"plain"' in stored + backup.to_json(), '"speaker"' in stored) == (False, False)
    assert list(read_export(backup.to_json().encode(), "it").match.events) == list(backup.match.events)


def with_cue(hall, **cue):
    match = hall.start(make_setup("tnt-mecha"), {"*": PERSON}, 1).id
    stored = json.loads(hall.chair(match, REFEREE).backup().to_json())
    stored["match"]["events"][-1] |= {"turn": 1, "cues": [{"kind": "out", "unit": "a"} | cue]}
    return json.dumps(stored).encode()


@pytest.mark.parametrize(
    "cue", [{"kind": "dance"}, {"effect": '"><b>'}, {"amount": 2**60}, {"left": "many"}, {"colour": "red"}]
)
def test_a_damaged_cue_is_refused(hall, cue):
    with pytest.raises(BadInput, match=r"it is damaged: events\.\d+: .*cues"):
        read_export(with_cue(hall, **cue), "it")


def test_a_cues_words_stay_words(hall):
    match = hall.restore(read_export(with_cue(hall, name="[url=x]<b>@everyone", roll="{"), "it")).id
    log = hall.chair(match).log()
    assert "[b]Turn 1[/b]: ［url=x]＜b>@everyone is out." in transcript(log, Markup.BBCODE)
    assert "\\[url=x\\]\\<b>@\u200beveryone" in "".join(every_line(log, False, no_posts))
