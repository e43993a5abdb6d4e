"""The commands for saved games: list, replay, verify, export, import and delete."""

import os
import shutil
import tempfile
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicehall.cli.commands.context import JsonFlag, YesFlag, open_hall, write_file
from dicehall.cli.commands.deleted import how_to_undo
from dicehall.cli.terminal.keyboard import InputEnded, Keyboard, confirm
from dicehall.cli.terminal.screen import Screen, print_json
from dicehall.errors import BadInput, NotFound
from dicehall.text import counted, plain

if TYPE_CHECKING:
    from dicehall.hall.chair import Chair
    from dicehall.hall.records.exports import Export
    from dicehall.hall.records.replays import Replay
    from dicehall.hall.summary import Summary

SourceArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="An export, or a saved game's id or title.")
]
GameArgument = Annotated[str, typer.Argument(help="A saved game's id or title.")]


class LogFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


def summary_json(summary: "Summary") -> dict[str, Any]:
    return {
        "result": summary.outcome.result.value if summary.outcome else None,
        "turns": summary.turns,
        "id": summary.id,
        "game": summary.game,
        "installed": summary.installed,
        "title": summary.title,
        "kind": summary.kind.value,
        "awaited": summary.awaited,
        "campaign": summary.campaign or None,
        "updated": datetime.fromtimestamp(summary.updated).astimezone().isoformat(timespec="seconds"),
    }


def list_summaries(summaries: list["Summary"], json: bool, nothing: str) -> None:
    from dicehall.hall.catalogue import game_label

    if json:
        print_json([summary_json(summary) for summary in summaries])
    elif summaries:
        rows = (
            (
                s.id,
                game_label(s.game),
                s.title,
                str(s.turns),
                s.outcome.result.value if s.outcome else "open",
                f"{datetime.fromtimestamp(s.updated):%Y-%m-%d}",
            )
            for s in summaries
        )
        Screen().table(("Id", "Game", "Title", "Turns", "Result", "Played"), rows)
    else:
        Screen().unwrapped(nothing)


def games(json: JsonFlag = False) -> None:
    """List the saved games, latest first."""
    from dicehall.hall.catalogue import game_ids

    saved = open_hall().matches()
    playable = "" if saved or json else ", ".join(game_ids())
    list_summaries(saved, json, f"No saved games yet. Start one with dicehall play: {playable}.")


def read_export_file(path: Path) -> "Export":
    from dicehall.hall.records.exports import open_export

    try:
        with path.open("rb") as file, tempfile.TemporaryFile() as piped:
            if not file.seekable():
                shutil.copyfileobj(file, piped)
                piped.seek(0)
            return open_export(file if file.seekable() else piped, f'"{path}"')
    except FileNotFoundError:
        raise NotFound(f'No file "{path}".') from None
    except OSError as error:
        raise BadInput(f'Cannot read "{path}": {error.strerror}.') from None


def is_file(source: str) -> bool:
    return os.path.exists(source) or Path(source).name != source or source.lower().endswith(".json")  # noqa: PTH110


def _export_of(source: str) -> AbstractContextManager["Export"]:
    if is_file(source):
        return nullcontext(read_export_file(Path(source)))
    return _chair_at(source, "spectator").copying()


def _replay_of(source: str, seat: str | None) -> AbstractContextManager["Replay"]:
    from dicehall.hall.records.replays import Replay, viewer_of

    if is_file(source):
        export = read_export_file(Path(source))
        return nullcontext(Replay(export.match, viewer_of(export, seat)))
    return _chair_at(source, seat or "spectator").replaying()


def _chair_at(game: str, seat: str) -> "Chair":
    from dicehall.hall.people.seating import seat_named

    hall = open_hall()
    match_id = hall.find(game, None).id
    return hall.chair(match_id, seat_named(hall, match_id, seat))


def replay(
    source: SourceArgument,
    seat: Annotated[str | None, typer.Option(help="As this seat saw it, such as first or referee.")] = None,
    step: Annotated[bool, typer.Option("--step", help="Draw the table after each turn, and wait.")] = False,
    style: Annotated[
        LogFormat, typer.Option("--format", help="Markdown and BBCode are for forums.")
    ] = LogFormat.TEXT,
    working: Annotated[bool, typer.Option("--working", help="Show each line's dice and arithmetic.")] = False,
    json: JsonFlag = False,
) -> None:
    """Tell a game again from its record."""
    from dicehall.hall.records.turn_log import Markup, log_sections, transcript

    with _replay_of(source, seat) as told:
        if json:
            events = list(told.events())
            log = [
                {"turn": one.turn, "text": str(one), "undone": one.undone, "working": one.working}
                for one in events
            ]
            summaries = [
                {"first_turn": one.first_turn, "last_turn": one.last_turn, "summary": summary}
                for one in log_sections(event for event in events if not event.undone)
                if (summary := one.summary)
            ]
            print_json({**summary_json(told.summary), "log": log, "summaries": summaries})
        elif style is not LogFormat.TEXT:
            print(plain(transcript(told.events(), Markup(style), told.summary.scene, told.find_post)), end="")
        else:
            _tell(told, step, working)


def _tell(told: "Replay", step: bool, working: bool) -> None:
    from dicehall.cli.terminal.drawing import Detail, draw_view
    from dicehall.cli.terminal.narrating import Narrator

    screen, (last,) = Screen(), told.frames(len(told) - 1)
    screen.heading(told.summary.title)
    narrator = Narrator(screen, told.summary.scene, working=working)
    for frame in told.frames(0, len(told) - 1) if step else ():
        narrator.tell(frame.events, told.find_post)
        draw_view(screen, frame.view)
        try:
            Keyboard(screen).read("Enter for more > ")
        except InputEnded:
            return
    narrator.tell(last.events if step else told.events(), told.find_post)
    draw_view(screen, last.view, Detail.WHOLE)


def verify(source: SourceArgument, json: JsonFlag = False) -> None:
    """Recompute every roll. Exits 1 if one is false, and 2 if it cannot tell."""
    from dicehall.hall.records import verify as checking

    with _export_of(source) as checked:
        verdict, screen = checking.verify(checked), Screen()
    status = 1 if verdict.false else 2 if verdict.unrevealed else 0
    if json:
        print_json({"verdict": ("true", "false", "unknown")[status], **asdict(verdict)})
    else:
        for commitment in verdict.commitments:
            screen.unwrapped(f"Seed SHA-256: {commitment}", "dim")
        for fault in verdict.false:
            screen.unwrapped(fault, "red")
        if verdict.typed:
            screen.line(f"Typed in from real dice, and so taken on trust: {counted(verdict.typed, 'roll')}.")
        if verdict.predictable:
            screen.line("The seed was chosen, so the dice were predictable.", "yellow")
    if status or not json:
        Screen(stderr=bool(status)).unwrapped(verdict.text, "bold")
    raise typer.Exit(status)


def export(
    game: GameArgument,
    file: Path,
    seat: Annotated[str, typer.Option(help="Whose copy it is.")] = "spectator",
    backup: Annotated[
        bool, typer.Option("--backup", help="The referee's backup, with every secret.")
    ] = False,
) -> None:
    """Write a game to one JSON file."""
    chair = _chair_at(game, "referee" if backup else seat)
    write_export(chair.backing_up() if backup else chair.copying(), file)


def write_export(making: AbstractContextManager["Export"], file: Path) -> None:
    with making as made:
        write_file(file, made.chunks())
    Screen(stderr=True).unwrapped(f'Wrote "{file}". {made.notice}')


def import_(file: Path, json: JsonFlag = False) -> None:
    """Bring in a referee's backup of a game or campaign, to play on here."""
    summary = open_hall().restore(read_export_file(file))
    if json:
        print_json(summary_json(summary))
    else:
        Screen().unwrapped(f"Imported {summary.title}. To go on: dicehall resume {summary.id}")
        Screen(stderr=True).unwrapped(
            "Its links are new. To move a whole hall with its links, use dicehall backup and restore.", "dim"
        )


def delete(game: GameArgument, yes: YesFlag = False) -> None:
    """Delete a saved game, by its id or whole title."""
    delete_match(open_hall().find(game, None, exact=True), yes)


def delete_match(summary: "Summary", yes: bool) -> None:
    hall = open_hall()
    played = hall.campaign_games(summary.id)
    also = f" and its {counted(len(played), 'game')}" if played else ""
    confirm(f"Delete {summary.title} ({summary.id}){also}?", yes or bool(summary.campaign))
    hall.delete(summary.id)
    undo = "" if summary.kind == "builder" else how_to_undo(summary.id)
    Screen().unwrapped(f"Deleted {summary.title}{also}. {undo}".strip())
