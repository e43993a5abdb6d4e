"""Play a match at the terminal: tell what happened, draw the table, ask the next question."""

import time
from collections.abc import Callable
from functools import partial

from dicehall.cli.table.ending import finish
from dicehall.cli.table.forms import Back, Menu, TerminalForms, draw_menu
from dicehall.cli.table.hot_seat import HotSeat
from dicehall.cli.table.shortcuts import Handled, Quit, run_command
from dicehall.cli.terminal.keyboard import POLL_SECONDS, InputEnded
from dicehall.cli.terminal.screen import thinking
from dicehall.engine.dice.real_dice import DICE
from dicehall.engine.forms.prompts import Prompt
from dicehall.engine.play.seats import REFEREE, REFEREE_ONLY, SPECTATOR
from dicehall.errors import BadInput, NotAllowed, Stale
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.people.opponents import FAIR_DICE, level_of
from dicehall.hall.service import Hall
from dicehall.hall.summary import Kind

_RESULT_ROWS = 12


def play_at_table(
    hall: Hall,
    forms: TerminalForms,
    match_id: str,
    only: str = "",
    brief: bool = False,
    new: bool = False,
    may_rematch: bool = True,
) -> None:
    """Until it ends or its people leave. A campaign leads into each game that it launches, and back."""
    hot_seats: dict[str, HotSeat] = {}
    at = hall.summary(match_id).playing or match_id
    try:
        while at:
            if at not in hot_seats:
                fresh = hall.summary(at).turns == 0 or (at == match_id and new)
                hot_seats[at] = HotSeat(hall, forms, at, only, brief, recap=not fresh)
            _introduce(hot_seats[at], first=len(hot_seats) == 1)
            hot_seat = hot_seats[at]
            try:
                at = _play(hot_seat, may_rematch)
            finally:
                hot_seat.hide_from(SPECTATOR)
    except (InputEnded, KeyboardInterrupt, Quit) as leaving:
        _say_goodbye(hall, forms, at)
        if isinstance(leaving, KeyboardInterrupt):
            raise


def _introduce(hot_seat: HotSeat, first: bool) -> None:
    table, screen = hot_seat.table(), hot_seat.screen
    screen.line()
    screen.heading(table.summary.title)
    if table.summary.kind is not Kind.BUILDER:
        screen.unwrapped(f"Seed SHA-256: {table.seeds[-1].commitment}", "dim")
    if table.predictable:
        screen.line("This game's seed was chosen, so its dice are predictable.", "yellow")
    for name, side in _sides(hot_seat):
        screen.line(f"{name} for {side}.", "bold")
    players = {place.id: place.player for place in table.places}
    if first and (level := level_of(game_info(table.summary.game), table.places, players)):
        screen.line(f"You face the {level} bot. {FAIR_DICE}", "dim")
    if goal := hot_seat.teacher.goal():
        screen.line(goal, "cyan")
    if hot_seat.people() and first:
        hints = "hints, " if Feature.HINTS in game_info(table.summary.game).features else ""
        screen.line(f"Enter takes the default. Type help for {hints}undo and the referee's tools.", "dim")
    if len(hot_seat.people()) > 1 and table.scene:
        screen.line("To act out of turn, type seat and a name.", "dim")
    if table.summary.playing:
        screen.line("Type switch to go back to its game.", "dim")


def _sides(hot_seat: HotSeat) -> list[tuple[str, str]]:
    """Who here plays for which side, where that needs saying."""
    seen = [hot_seat.chair(place.id).snapshot() for place in hot_seat.people()]
    sides = {own.place.name: own.side_name for own in seen if own.place and own.side_name}
    if len(set(sides.values())) == 1:
        return [("You play", next(iter(sides.values())))]
    return [(f"{name} plays", side) for name, side in sides.items() if name != side]


def _say_goodbye(hall: Hall, forms: TerminalForms, match_id: str) -> None:
    summary = hall.summary(match_id)
    forms.screen.line()
    if not summary.outcome or summary.campaign:
        forms.screen.unwrapped(f"Saved. To go on: dicehall resume {summary.campaign or summary.id}")


def _play(hot_seat: HotSeat, may_rematch: bool) -> str:
    """The match to go to next, if any."""
    playing = hot_seat.table().summary.playing
    while True:
        try:
            prompt = hot_seat.next_prompt()
            summary = hot_seat.table().summary
            if summary.playing not in ("", playing):
                _look_on(hot_seat, draw=False)
                return summary.playing
            playing = summary.playing
            if summary.outcome:
                return _finish(hot_seat, may_rematch)
            if prompt:
                _serve(hot_seat, prompt)
            else:
                _wait(hot_seat, summary.stamp)
        except Handled:
            continue
        except Back:
            hot_seat.chosen = None
        except (BadInput, Stale, NotAllowed) as refusal:
            hot_seat.forms.refuse(str(refusal))
        except Quit as leaving:
            if not leaving.to:
                raise
            return leaving.to


def _serve(hot_seat: HotSeat, prompt: Prompt) -> None:
    viewer = hot_seat.viewer_for(prompt)
    if viewer != REFEREE == hot_seat.viewer().seat:
        _tell_the_referee(hot_seat)
    _hand_over(hot_seat, prompt, viewer)
    chair = hot_seat.chair()
    if prompt.kind == DICE:
        hot_seat.catch_up(viewer, draw=False)
        chair.answer(prompt.id, *_real_dice(hot_seat, prompt))
        return
    with thinking():
        advice = chair.advice(prompt.id)
    title, name, career = prompt.title, hot_seat.name_of(prompt.seat), chair.career()
    drawn = prompt.note and any(note.brief == prompt.note for note in chair.snapshot().view.notes)
    menu = Menu(
        title if name in title or len(hot_seat.people()) == 1 else f"[{name}] {title}",
        prompt.options,
        prompt.given.option if prompt.given else prompt.default,
        "" if drawn else prompt.note,
        advice.odds if advice else {},
        partial(run_command, hot_seat, prompt),
        _watcher(hot_seat, prompt) if hot_seat.only else None,
    )
    below = hot_seat.screen.rows and hot_seat.screen.rows_of(draw_menu, menu) + 1
    hot_seat.catch_up(viewer, draw=not prompt.kind.startswith(DICE), below=below)
    answer = hot_seat.forms.ask(menu)
    with thinking():
        chair.answer(prompt.id, answer.option, answer.values)
    if career and (now := chair.career()) and now.fights[len(career.fights) :]:
        fight = now.fights[-1].id
        hot_seat.screen.unwrapped(f"To watch or check it: dicehall replay {fight}, or verify {fight}", "dim")


def _hand_over(hot_seat: HotSeat, prompt: Prompt, viewer: str) -> None:
    """Keep one seat's secrets from the next, and let everybody read what has happened in between."""
    hot_seat.hide_from(SPECTATOR if prompt.sealed and hot_seat.news(SPECTATOR) else viewer)
    if hot_seat.exposed not in ("", REFEREE) and viewer == REFEREE and hot_seat.is_secret(viewer, prompt):
        hot_seat.hide_from(SPECTATOR)
    if hot_seat.exposed not in ("", viewer) and hot_seat.has_private_post(viewer):
        hot_seat.hide_from(SPECTATOR)
    if hot_seat.exposed or not hot_seat.is_secret(viewer, prompt):
        return
    _call_to_keyboard(hot_seat, viewer, "Sealed orders" if prompt.sealed else "A secret")


def _tell_the_referee(hot_seat: HotSeat) -> None:
    """Before play passes on, let the referee read what came of a hidden roll."""
    hidden = any(event.to == REFEREE_ONLY for event in hot_seat.news(REFEREE))
    if not (hidden and hot_seat.rivals(REFEREE) and hot_seat.table().scene):
        return
    if not hot_seat.exposed:
        _call_to_keyboard(hot_seat, REFEREE, "A secret")
    hot_seat.exposed = REFEREE
    hot_seat.catch_up(REFEREE, draw=False)
    if hot_seat.forms.keyboard.live:
        run_command(hot_seat, None, hot_seat.forms.keyboard.read("Enter to hide this > "))


def _call_to_keyboard(hot_seat: HotSeat, viewer: str, what: str) -> None:
    hot_seat.catch_up(SPECTATOR, draw=False)
    if hot_seat.forms.keyboard.live:
        hot_seat.screen.line(
            f"\n{what}: {hot_seat.name_of(viewer)}, take the keyboard. Everyone else, look away.", "bold"
        )
        hot_seat.forms.keyboard.drop_typed_ahead()
        line = hot_seat.forms.keyboard.read("Enter when ready, or seat to go back to yours > ")
        run_command(hot_seat, None, line)
    hot_seat.exposed = viewer


def _look_on(hot_seat: HotSeat, draw: bool = True, below: int = 0) -> None:
    viewer = hot_seat.viewer_for(None)
    hot_seat.hide_from(viewer)
    hot_seat.catch_up(viewer, draw, below)


def _watcher(hot_seat: HotSeat, prompt: Prompt | None, stamp: int = 0) -> Callable[[], None]:
    """What raises `Handled` once play elsewhere has brought news, or a different question."""
    seen = stamp or hot_seat.table().summary.stamp

    def watch() -> None:
        nonlocal seen
        hot_seat.hall.enforce_deadlines()
        seen, before = hot_seat.hall.summary(hot_seat.match_id).stamp, seen
        if seen == before:
            return
        viewer = hot_seat.viewer()
        if not prompt or prompt not in viewer.snapshot().prompts or hot_seat.news(viewer.seat):
            hot_seat.forms.keyboard.drop_typed_ahead()
            hot_seat.screen.line()
            raise Handled

    return watch


def _real_dice(hot_seat: HotSeat, prompt: Prompt) -> tuple[str, dict[str, str]]:
    (entry,) = prompt.options[0].fields
    hot_seat.screen.line(prompt.title, "bold")
    enter = f"Enter keeps {entry.default}, table rolls it" if entry.default else "Enter lets the table roll"
    hot_seat.screen.line(f"{entry.label}. {enter}; rest leaves it the whole turn.", "dim")
    line = hot_seat.forms.keyboard.read("Dice > ")
    run_command(hot_seat, prompt, line)
    if line.lower() in ("table", "rest"):
        return line.lower(), {}
    return "typed", {entry.name: line} if line else {}


def _wait(hot_seat: HotSeat, stamp: int) -> None:
    _look_on(hot_seat, below=2)
    awaited = ", ".join(place.name for place in hot_seat.table().places if place.awaited)
    hot_seat.screen.line(f"Waiting for {awaited or 'the others'}. Everything is saved.", "dim")
    watch, keyboard = _watcher(hot_seat, None, stamp), hot_seat.forms.keyboard
    while True:
        if keyboard.live:
            run_command(hot_seat, None, keyboard.read("Meanwhile: say, change, help or quit > ", watch))
        else:
            time.sleep(POLL_SECONDS)
        watch()


def _finish(hot_seat: HotSeat, may_rematch: bool) -> str:
    _look_on(hot_seat, below=_RESULT_ROWS)
    if hot_seat.table().summary.kind is Kind.BUILDER:
        hot_seat.screen.line("Saved. See it with: dicehall character list")
        return ""
    return finish(hot_seat, may_rematch)
