"""The command that splits a finished game into luck and play."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall.cli.commands.context import JsonFlag, open_hall
from dicehall.cli.commands.saved import SourceArgument, is_file, read_export_file
from dicehall.cli.terminal.screen import Screen, print_json, progress_in_shares

if TYPE_CHECKING:
    from dicehall.analysis.review.results import Review, SideReview

_BAR = 20


def review(
    source: SourceArgument,
    fight: Annotated[
        int | None, typer.Option(help="Which of a scene's fights. The last, if not given.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Tell luck from play in a finished game."""
    from dicehall.hall.reviews import service

    with progress_in_shares("Weighing the orders") as told:
        if is_file(source):
            found = service.review_export(read_export_file(Path(source)), fight, told)
        else:
            hall = open_hall()
            found = service.review(hall, hall.find(source, None).id, fight, told)
    if json:
        print_json(service.review_json(found))
    else:
        _tell(Screen(), found)


def _tell(screen: Screen, found: "Review") -> None:
    several = found.fights > 1
    screen.heading(f"{found.title}: fight {found.fight} of {found.fights}" if several else found.title)
    screen.line(found.summary)
    for roller in found.rollers:
        screen.line(roller.text)
    if found.sides:
        _tell_turns(screen, found)
    for side in found.sides:
        _tell_side(screen, side)
    for note in (*found.notes, *["Choose another fight with --fight."] * several):
        screen.line("")
        screen.line(note, "dim")


def _tell_turns(screen: Screen, found: "Review") -> None:
    from dicehall.analysis.review.wording import chance, whose_of

    def standing(score: float, error: float) -> tuple[str, str]:
        margin, filled = round(100 * error), round(_BAR * score)
        return chance(score) + (f" ±{margin}" if margin else ""), "█" * filled + "·" * (_BAR - filled)

    def signed(amount: float) -> str:
        return f"{points:+}" if (points := round(100 * amount)) else ""

    rows: list[tuple[str, ...]] = [("Start", *standing(found.start, found.error), "", "", "")]
    rows += (
        (t.title, *standing(t.chance, t.error), *map(signed, (t.luck.total, -t.losses[0], t.losses[1])))
        for t in found.turns
    )
    screen.heading(f"{whose_of(found.sides[0].name)} chance, and the points that moved it")
    screen.table(("", "Chance", "", "Luck", "Own orders", "Enemy's"), rows)
    if found.turning_points:
        screen.heading("Turning points")
    for turn in found.turning_points:
        screen.line(
            f"{turn.title}, from {chance(turn.chance - turn.swing)} to {chance(turn.chance)}. {turn.text}"
        )


def _tell_side(screen: Screen, side: "SideReview") -> None:
    from dicehall.analysis.review.wording import points

    screen.heading(side.name)
    screen.line(side.verdict)
    for mistake in side.mistakes:
        screen.line(f"{mistake.title} cost {points(mistake.cost, mistake.error)}.", "bold")
        screen.line(f"  Given:  {mistake.given}")
        screen.line(f"  Better: {mistake.better}")
