from dataclasses import replace

import pytest

from dicehall.engine.display.cues import Cue, CueKind, Effect
from dicehall.engine.display.events import Event, Tone
from dicehall.engine.display.summaries import LONGEST, summary_of


def cue(kind, name, words="", amount=0, effect=Effect.PLAIN):
    return Cue(CueKind(kind), name.lower(), name, words=words, amount=amount, effect=effect)


def line(*cues, text="Something.", tone=Tone.PLAIN):
    return Event(text, tone, step=1, cues=cues)


@pytest.mark.parametrize(
    ("cues", "summary"),
    [
        ([cue("loss", "Ann", "Luck", 1), cue("loss", "Ann", "Luck", 2)], "Ann loses 3 from Luck."),
        (
            [cue("loss", "Ann", "Luck", 9), cue("out", "Bo", "gets away")],
            "Bo gets away; Ann loses 9 from Luck.",
        ),
        ([cue("move", "Ann"), cue("loss", "Ann", "Luck", 1), cue("out", "Ann", "beaten")], "Ann beaten."),
        ([cue("mishap", "Ann", "gun jams")], "Ann: gun jams."),
        (
            [cue("move", "Ann", effect=Effect.JUMP), cue("loss", "Ann", "Luck", 1)],
            "Ann jumps and loses 1 from Luck.",
        ),
        ([cue("move", name, effect=Effect.TOWARD) for name in ("Ann", "Bo")], "Ann and Bo close in."),
        ([cue("move", name) for name in "ABCD"], "4 units move."),
        ([cue("shot", "Ann", "Rocket"), cue("loss", "Ann", "Rocket", 1)], "No attack does any harm."),
        ([cue("move", "nobby"), cue("shot", "Bo")], "nobby moves; no attack does any harm."),
        (
            [*(cue("out", name, "down") for name in "ABCD"), cue("loss", "E", "Luck", 1)],
            "A down; B down; C down; 1 more out; 1 more harmed.",
        ),
    ],
)
def test_a_turn_is_summed_up_from_its_cues(cues, summary):
    assert summary_of([line(*cues)]) == summary


def test_without_cues_it_is_the_last_of_the_gravest_lines():
    tones = {"One.": Tone.HIT, "Two.": Tone.HIT, "Three.": Tone.PLAIN}
    assert summary_of(line(text=text, tone=tone) for text, tone in tones.items()) == "Two."


def test_talk_and_what_was_undone_play_no_part():
    assert summary_of([Event("Ha!", Tone.GRAVE), replace(line(cue("out", "Ann")), undone=True)]) == ""


def test_it_is_one_short_line_whatever_the_cues_hold():
    summary = summary_of([line(cue("out", "A\n\x1b[2JB" * 500, "\rgone"))])
    assert (len(summary) <= LONGEST, summary.isprintable()) == (True, True)
