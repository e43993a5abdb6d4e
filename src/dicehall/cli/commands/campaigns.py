"""The `campaign` commands."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall import names
from dicehall.cli.commands import book, saved
from dicehall.cli.commands.context import (
    JsonFlag,
    RuleOptions,
    SeedOption,
    VariantOption,
    YesFlag,
    house_rules,
    open_hall,
)
from dicehall.cli.commands.playing import BriefFlag, RealDiceFlag, RefereeFlag
from dicehall.cli.terminal.keyboard import Keyboard
from dicehall.cli.terminal.screen import Screen, print_json
from dicehall.errors import NotFound

if TYPE_CHECKING:
    from dicehall.hall.summary import Summary

NameArgument = Annotated[
    str, typer.Argument(help="Its name or id; by default the latest.", show_default=False)
]

campaign = typer.Typer(help="Characters who last from one game to the next.")


def _find(name: str) -> "Summary":
    from dicehall.hall.summary import Kind

    hall = open_hall()
    if name:
        return hall.find(name, Kind.CAMPAIGN)
    if not (known := hall.matches(Kind.CAMPAIGN)):
        raise NotFound("There is no campaign yet. Start one with: dicehall campaign new")
    return known[0]


@campaign.command("new")
def new(
    game: Annotated[str, typer.Argument(help="Leave it out to choose.", show_default=False)] = "",
    name: Annotated[str, typer.Argument(show_default=False)] = "",
    rule: RuleOptions = None,
    variant: VariantOption = "",
    referee: RefereeFlag = False,
    real_dice: RealDiceFlag = False,
    seed: SeedOption = None,
    career: Annotated[bool, typer.Option("--career", help="Give it a goal and an ending (ours).")] = False,
    json: Annotated[bool, typer.Option("--json", help="Only create it, and print it as JSON.")] = False,
) -> None:
    """Start a campaign, and open it."""
    from dicehall.cli.commands.welcome import choose_game
    from dicehall.cli.table.forms import TerminalForms
    from dicehall.cli.table.play import play_at_table
    from dicehall.engine.forms import fields
    from dicehall.engine.play.seats import Player
    from dicehall.hall.campaigns.careers import fresh_name
    from dicehall.hall.catalogue import Feature, game_info

    hall, forms = open_hall(), TerminalForms(Keyboard(Screen(stderr=json)))
    needs = Feature.CAREER if career else Feature.CAMPAIGN
    info = game_info(game).needing(needs) if game else choose_game(forms, needs)
    usual = fresh_name(hall, info) if career else f"{info.title} campaign"
    name = name or str(forms.field(fields.line("name", "Its name", usual, required=True)))
    umpire = Player(real_dice=real_dice) if referee else None
    rules = house_rules(info.id, rule, variant)
    summary = hall.start_campaign(
        info.id, name, rules, referee=umpire, real_dice=real_dice, seed=seed, career=career
    )
    if json:
        print_json(saved.summary_json(summary))
    else:
        play_at_table(hall, forms, summary.id, new=True)


@campaign.command("play")
def play(name: NameArgument = "", brief: BriefFlag = False) -> None:
    """Open a campaign, or the game that it is in the middle of."""
    from dicehall.cli.table.forms import TerminalForms
    from dicehall.cli.table.play import play_at_table

    play_at_table(open_hall(), TerminalForms(Keyboard(Screen())), _find(name).id, brief=brief)


@campaign.command("auto")
def auto(
    name: NameArgument = "",
    games: Annotated[int, typer.Option(min=1, max=1000, help="How many games to play.")] = 1,
    bot: Annotated[str, typer.Option(help="Which bot plays for you; by default the best.")] = "",
    json: JsonFlag = False,
) -> None:
    """Let a bot play the next games, taking every default between them."""
    from dicehall.hall.campaigns.autoplay import autoplay, progress_json

    hall, screen, campaign_id = open_hall(), Screen(stderr=json), _find(name).id
    for game in autoplay(hall, campaign_id, games, bot):
        screen.unwrapped(f"{game.title}: {game.outcome.text if game.outcome else 'unfinished'}")
    if json:
        print_json(progress_json(hall, campaign_id))
    elif outcome := hall.summary(campaign_id).outcome:
        screen.line(outcome.text, "bold")


@campaign.command("story")
def story(name: NameArgument = "", json: JsonFlag = False) -> None:
    """Tell a career's story: its logbook, medals, kills, obituaries and ending."""
    from dicehall.cli.terminal.careers import draw_story
    from dicehall.engine.play.seats import PLAYERS
    from dicehall.hall.campaigns.careers import must_be_career

    career = must_be_career(open_hall().chair(_find(name).id, PLAYERS))
    if json:
        told = {
            key: value for key, value in asdict(career.story).items() if key not in ("offers", "news_from")
        }
        print_json({"id": career.id, "game": career.game, **told, "fights": list(map(asdict, career.fights))})
    else:
        draw_story(Screen(), career)


@campaign.command("roll")
def roll(json: JsonFlag = False) -> None:
    """List the careers, won, lost and under way."""
    from dicehall.hall.campaigns.careers import roll_of

    hall = open_hall()
    careers = [career for _, career in roll_of(hall, hall.matches(None))]
    rows = [
        {
            "id": one.id,
            "name": one.story.name,
            "game": one.game,
            "fights": len(one.fights),
            "kills": len(one.story.kills),
            "ending": one.story.ending and asdict(one.story.ending),
        }
        for one in careers
    ]
    if json:
        print_json(rows)
    elif careers:
        cells = ((c.story.name, c.game, str(len(c.fights)), str(len(c.story.kills)), c.end) for c in careers)
        Screen().table(("Career", "Game", "Fights", "Kills", "Ending"), cells)
    else:
        Screen().line("No careers yet. Begin one with: dicehall campaign new --career")


@campaign.command("list")
def list_(json: JsonFlag = False) -> None:
    """List the campaigns."""
    from dicehall.hall.summary import Kind

    nothing = "No campaigns yet. Start one with: dicehall campaign new"
    saved.list_summaries(open_hall().matches(Kind.CAMPAIGN), json, nothing)


@campaign.command("show")
def show(name: NameArgument = "", json: JsonFlag = False) -> None:
    """Show a campaign's roster and history."""
    from dicehall.cli.terminal.drawing import Detail, draw_view
    from dicehall.engine.play.seats import PLAYERS

    hall, summary = open_hall(), _find(name)
    view = hall.chair(summary.id, PLAYERS).snapshot().view
    if json:
        games = [saved.summary_json(game) for game in hall.campaign_games(summary.id)]
        members = [
            {"id": sheet.card.id, "name": sheet.name, **sheet.figures}
            for sheet in hall.campaign_sheets(summary.id)
        ]
        print_json({**saved.summary_json(summary), "members": members, "games": games, "view": asdict(view)})
    else:
        Screen().heading(summary.title)
        draw_view(Screen(), view, Detail.WHOLE)


@campaign.command("sheet")
def sheet(name: str, member: str) -> None:
    """Print a member's sheet, by name or id, as text that reads back."""
    sheets = open_hall().campaign_sheets(_find(name).id)
    by_id = next((sheet for sheet in sheets if sheet.card.id == member), None)
    found = by_id or names.find("member", member, ((sheet.name, sheet) for sheet in sheets))
    Screen().unwrapped(found.text.rstrip())


@campaign.command("export")
def export(name: str, file: Path) -> None:
    """Write a whole campaign, with its games and their secrets, to one file."""
    saved.write_export(open_hall().chair(_find(name).id, "referee").backing_up(), file)


campaign.command("book")(book.book)
campaign.command("import")(saved.import_)


@campaign.command("delete")
def delete(name: str, yes: YesFlag = False) -> None:
    """Delete a campaign and its games, by its id or whole name."""
    from dicehall.hall.summary import Kind

    saved.delete_match(open_hall().find(name, Kind.CAMPAIGN, exact=True), yes)
