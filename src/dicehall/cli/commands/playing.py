"""The commands that start a game and go back to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from dicehall.cli.commands.context import (
    JsonFlag,
    RuleOptions,
    SeedOption,
    VariantOption,
    check_writable,
    house_rules,
    open_hall,
    pairs,
    scenario_named,
    write_file,
)
from dicehall.cli.commands.odds_options import warn_of_handicap
from dicehall.cli.terminal.keyboard import Keyboard
from dicehall.cli.terminal.screen import Screen, print_json, thinking
from dicehall.errors import BadInput, NotFound

BriefFlag = Annotated[bool, typer.Option("--brief", help="Leave each roll's dice out of the narration.")]
RealDiceFlag = Annotated[
    bool, typer.Option("--real-dice", help="People roll their own dice and type them in.")
]
RefereeFlag = Annotated[bool, typer.Option("--referee", help="A person answers the referee's questions.")]
ExportOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="On leaving, write a player's copy here.")
]
_WHO = "person, bot, nobody, or a bot's name such as expert, plain or random."


def play(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="Leave it out to be walked through.", show_default=False)] = "",
    sides: Annotated[
        list[str] | None, typer.Argument(help="Two sides, such as Hatchetman Hunchback.")
    ] = None,
    scenario: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="A ready scenario, or your own TOML.")
    ] = "",
    party: Annotated[
        str, typer.Option(metavar="NAMES", help="Who plays an adventure or a scene, in place of its cast.")
    ] = "",
    bots: Annotated[
        bool, typer.Option("--bots", help="Bots in every seat: no people, no questions.")
    ] = False,
    first: Annotated[str, typer.Option(metavar="WHO", help=f"Who plays the first side: {_WHO}")] = "",
    second: Annotated[str, typer.Option(metavar="WHO", help="Who plays the second side.")] = "",
    level: Annotated[
        str, typer.Option(metavar="easy|even|hard", help="How well the bot plays. The dice are never bent.")
    ] = "",
    seat: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=WHO", help="Who plays any one seat, or all.")
    ] = None,
    referee: RefereeFlag = False,
    real_dice: RealDiceFlag = False,
    rule: RuleOptions = None,
    variant: VariantOption = "",
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set a condition.")] = None,
    seed: SeedOption = None,
    export: ExportOption = None,
    brief: BriefFlag = False,
    json: JsonFlag = False,
) -> None:
    """Start a game at this terminal."""
    from dicehall.cli.commands.welcome import welcome
    from dicehall.cli.table.forms import TerminalForms
    from dicehall.cli.table.play import play_at_table
    from dicehall.cli.terminal.previews import show_files
    from dicehall.engine.play.seats import PERSON, PlayerKind
    from dicehall.hall.catalogue import game_info
    from dicehall.hall.people.opponents import USUAL_LEVEL, against, at_level
    from dicehall.hall.people.players import assigned, player_named, players_of
    from dicehall.hall.setup.sides import make_setup, with_party
    from dicehall.hall.warming import compiling_meanwhile

    if export:
        check_writable(export)
    hall, forms = open_hall(scenario), TerminalForms(Keyboard(Screen(stderr=json)))
    named = scenario_named(scenario, game or "")
    game = game or ("" if isinstance(named, str) else named.game)
    wanted = {name: who for name, who in (("first", first), ("second", second)) if who} | pairs(
        seat, "--seat"
    )
    wanted |= {"referee": "person"} if referee else {}
    if bots and (real_dice or PERSON in map(player_named, wanted.values())):
        raise BadInput("--bots leaves no seat for a person. Use --first and --second instead.")
    if game:
        info, newcomer = game_info(game), not (sides or named or party or bots)
        setup = make_setup(
            game,
            sides or (),
            scenario=info.first_game if newcomer else named,
            rules=house_rules(game, rule, variant),
            options=pairs(option, "--option"),
        )
        if party and sides:
            raise BadInput("Name the characters once: after the game, or with --party.")
        setup = with_party(setup, party)
        seats = hall.seats(setup)
        players = assigned(seats, wanted, bots=bots, real_dice=real_dice)
        if level:
            players = at_level(info, seats, players, level)
        elif newcomer:
            players = against(info, seats, players, USUAL_LEVEL)
        show_files(hall, setup, own_scenario=not isinstance(named, str))
    elif bots or scenario or party or wanted or level or rule or variant or option:
        raise BadInput("Name the game too, as in: dicehall play dogfight. See them all with: dicehall rules")
    else:
        # It goes on after the walk-through, which may be over in three presses of Enter.
        context.with_resource(compiling_meanwhile())
        chosen = welcome(hall, forms, real_dice)
        if not isinstance(chosen, tuple):
            with _reported(chosen.id, export, json):
                play_at_table(hall, forms, chosen.id, brief=brief, new=True, may_rematch=not (export or json))
            return
        setup, players = chosen
    with thinking():
        match_id = hall.start(setup, players, seed).id
        if any(who.kind is PlayerKind.BOT for who in players_of(hall.seats(setup), players).values()):
            warn_of_handicap(hall.odds, setup.game)
    with _reported(match_id, export, json):
        if not (bots and json):
            play_at_table(hall, forms, match_id, brief=brief, new=True, may_rematch=not (export or json))


def resume(
    game: Annotated[str, typer.Argument(help="Its id or title; by default the latest unfinished.")] = "",
    seat: Annotated[str, typer.Option(help="Play only this seat, and wait for those played elsewhere.")] = "",
    export: ExportOption = None,
    brief: BriefFlag = False,
    json: JsonFlag = False,
) -> None:
    """Go on with a saved game, at the question where it stopped."""
    from dicehall.cli.table.forms import TerminalForms
    from dicehall.cli.table.play import play_at_table
    from dicehall.hall.people.seating import seat_owner

    if export:
        check_writable(export)
    hall = open_hall()
    unfinished = [summary for summary in hall.matches(None) if not summary.outcome]
    if not (game or unfinished):
        raise NotFound("There is no unfinished game. Start one with: dicehall play")
    match_id = hall.find(game, None).id if game else unfinished[0].id
    seat = seat and seat_owner(hall, match_id, seat)
    with _reported(match_id, export, json):
        forms = TerminalForms(Keyboard(Screen(stderr=json)))
        play_at_table(hall, forms, match_id, seat, brief, may_rematch=not (export or json))


@contextmanager
def _reported(match_id: str, export: Path | None, json: bool) -> Iterator[None]:
    """Write what was asked for on leaving, by Ctrl-C too."""
    try:
        yield
    except KeyboardInterrupt:
        _leave(match_id, export, json)
        raise
    _leave(match_id, export, json)


def _leave(match_id: str, export: Path | None, json: bool) -> None:
    hall = open_hall()
    if export:
        with hall.chair(match_id).copying() as made:
            write_file(export, made.chunks())
    if json:
        from dicehall.cli.commands.saved import summary_json

        print_json(summary_json(hall.summary(match_id)))
