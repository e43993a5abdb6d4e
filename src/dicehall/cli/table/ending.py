"""The result screen at the terminal, and the rematch."""

from contextlib import suppress

from dicehall import names
from dicehall.cli.table.hot_seat import HotSeat
from dicehall.cli.table.shortcuts import run_command
from dicehall.cli.terminal.keyboard import InputEnded
from dicehall.cli.terminal.screen import Screen, thinking
from dicehall.hall.campaigns.careers import start_another
from dicehall.hall.campaigns.stories import CareerRecord
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.people.opponents import FAIR_DICE
from dicehall.hall.rematches import plan_rematch, shared_rematch, start_rematch
from dicehall.hall.results import GameResult, result_of
from dicehall.text import listed


def finish(hot_seat: HotSeat, may_rematch: bool) -> str:
    """Tell how it ended, and give the match to go to next, if any."""
    chair, screen = hot_seat.viewer(), hot_seat.screen
    table = chair.snapshot()
    summary, result = table.summary, result_of(chair, table)
    draw_result(screen, result)
    if career := chair.career():
        return _close_career(hot_seat, career, may_rematch)
    if result.again and Feature.CAREER in game_info(summary.game).features:
        screen.unwrapped(f"For an evening with a goal: dicehall campaign new {summary.game} --career", "dim")
    if result.opposed:
        screen.unwrapped(f"Luck or play? dicehall review {summary.id}", "dim")
    screen.unwrapped(f"The seed is revealed. To check every die: dicehall verify {summary.id}", "dim")
    if not (hot_seat.people() and hot_seat.forms.keyboard.live):
        return summary.campaign
    again = {"again": "", **dict(result.levels)} if result.again and may_rematch else {}
    onward = "for the debrief" if summary.campaign else "to leave"
    onward = "for the campaign" if summary.called_off else onward
    with suppress(InputEnded):
        while line := hot_seat.forms.keyboard.read(f"Enter {onward}, or {listed([*again, 'undo'], 'or')} > "):
            run_command(hot_seat, None, line)
            if not again:
                break
            if (level := names.match("answer", line, [*again.items(), ("rematch", "")])) is not None:
                return _rematch(hot_seat, level)
    return summary.campaign


def _close_career(hot_seat: HotSeat, career: CareerRecord, may_go_on: bool) -> str:
    hot_seat.screen.unwrapped(f"To read it all: dicehall campaign story {career.id}", "dim")
    with suppress(InputEnded):
        while may_go_on and hot_seat.people() and hot_seat.forms.keyboard.live:
            if not (line := hot_seat.forms.keyboard.read("Enter to leave, or logbook or again > ")):
                break
            run_command(hot_seat, None, line)
            if line.lower() == "again":
                return start_another(hot_seat.hall, hot_seat.chair()).id
    return ""


def draw_result(screen: Screen, result: GameResult) -> None:
    screen.line()
    screen.heading(result.headline)
    screen.line(result.text, "bold green" if result.won else "bold")
    screen.line(f"Game over after {result.length}. {result.survivors}" if result.length else "Game over.")
    if result.figures:
        screen.table(result.figures.columns, result.figures.rows)


def _rematch(hot_seat: HotSeat, level: str) -> str:
    hall, held = hot_seat.hall, [place.id for place in hot_seat.people()]
    if level:
        hot_seat.screen.line(f"Now against the {level} bot. {FAIR_DICE}")
    with thinking():
        shared = shared_rematch(hall, hot_seat.match_id)
        return shared or start_rematch(hall, plan_rematch(hall, hot_seat.match_id, held, level)).id
