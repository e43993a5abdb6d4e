"""The slash commands that start a game, or go back to one."""

from dataclasses import replace

import discord
from discord import Attachment, Interaction, app_commands
from discord.app_commands import autocomplete, choices, describe

from dicehall.discord.commands import (
    completion,
    deleted,
    lobby,
    saved,
    starting,
)
from dicehall.discord.commands.requested_setup import requested_setup
from dicehall.discord.commands.starting import StartPlan, WhoPlays
from dicehall.discord.slash.options import SIDE, VARIANT, Tree, game_choices
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.messages import BotMessage
from dicehall.discord.ui.responder import Responder
from dicehall.engine.play.setup import MAX_NAME, Setup
from dicehall.errors import BadInput
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.library.uploads import Upload
from dicehall.hall.people.opponents import FAIR_DICE, LEVELS, USUAL_LEVEL

_REAL_DICE = "Players roll their own dice and type them in"
_HELP = """**Start** with /play: you get a ready scenario against a bot. Name a `rival` to play a friend.
**Take your turn** with the Play button, or /move. Only you see your orders.
**Sit down** with /join. /seats has bots, real dice and the rest.
**Catch up** with /table, /log and /rulings. The Dice button shows every face.
**Keep going** with /career, /campaign, /character, /upload, /variant, /games and /resume.
**Work it out** with /odds, /roll and /sheet.
**Referee** with /referee: narrate, whisper, undo, change any value, set a deadline."""


def add_starting(tree: Tree, answer: Responder) -> None:
    @tree.command(description="Start a game in this channel")
    @describe(
        game="Which game",
        scenario="A ready scenario (a first game, if you name none)",
        first=f"Your side. {SIDE}",
        second=f"The other side. {SIDE}",
        rival="Somebody to play the other side",
        players="Who plays (you against bots, unless you say)",
        real_dice=_REAL_DICE,
        adjust="First choose house rules, options and crews, and see the odds",
        first_file="Your side as a force list, unit file or sheet",
        second_file="The other side as a force list, unit file or sheet",
        scenario_file="A scenario of your own, as TOML",
        variant=VARIANT,
        level=f"How well the bot plays. {FAIR_DICE}",
    )
    @choices(
        game=game_choices(),
        players=[app_commands.Choice(name=c.value, value=c.name) for c in WhoPlays],
        level=[app_commands.Choice(name=f"{name}: {words}", value=name) for name, words in LEVELS.items()],
    )
    @autocomplete(
        scenario=answer.completer(completion.scenarios),
        first=answer.completer(completion.side),
        second=answer.completer(completion.side),
        variant=answer.completer(completion.variants),
    )
    async def play(
        interaction: Interaction,
        game: str,
        scenario: str = "",
        first: str = "",
        second: str = "",
        rival: discord.User | None = None,
        players: str = WhoPlays.BOTS.name,
        real_dice: bool = False,
        adjust: bool = False,
        first_file: Attachment | None = None,
        second_file: Attachment | None = None,
        scenario_file: Attachment | None = None,
        variant: str = "",
        level: str = "",
    ) -> None:
        def begin(context: Context, one: Upload | None, two: Upload | None, own: Upload | None) -> BotMessage:
            newcomer = not (own or scenario or one or first or two or second)
            chosen = game_info(game).first_game if newcomer else own or scenario
            setup = requested_setup(context, game, chosen, (one or first, two or second))
            plan = StartPlan(setup, players, real_dice=real_dice, level=level or USUAL_LEVEL * newcomer)
            if rival and rival.bot:
                raise BadInput("A rival is a person. To play against a bot, leave it out.")
            if rival and (rival.id == context.user or players == WhoPlays.WATCHED.name):
                raise BadInput("A rival is somebody else who plays. Leave it out, or change who plays.")
            if rival:
                plan = replace(plan, rival=rival.id, rival_name=rival.display_name[:MAX_NAME])
            return lobby.begin(context, plan, adjust, variant)

        await answer.respond(interaction, begin, first_file, second_file, scenario_file)

    @tree.command(description="Start a campaign in this channel. /resume goes back to an old one")
    @describe(
        game="Which game",
        name="What to call it",
        referee="You referee it, and others join as its players",
        real_dice=_REAL_DICE,
        adjust="First choose house rules",
        variant=VARIANT,
    )
    @choices(game=game_choices(Feature.CAMPAIGN))
    @autocomplete(variant=answer.completer(completion.variants))
    async def campaign(
        interaction: Interaction,
        game: str,
        name: app_commands.Range[str, 1, MAX_NAME],
        referee: bool = False,
        real_dice: bool = False,
        adjust: bool = False,
        variant: str = "",
    ) -> None:
        company = WhoPlays.REFEREED if referee else WhoPlays.BOTS

        def begin(context: Context) -> BotMessage:
            setup = Setup(game_info(game).needing(Feature.CAMPAIGN).id)
            return lobby.begin(
                context, StartPlan(setup, company.name, real_dice=real_dice, campaign=name), adjust, variant
            )

        await answer.respond(interaction, begin)

    @tree.command(description="Make a character step by step, privately")
    @describe(game="Which game", afresh="Throw away the one that you had begun")
    @choices(game=game_choices(Feature.BUILDER))
    async def character(interaction: Interaction, game: str, afresh: bool = False) -> None:
        await answer.respond(interaction, lambda context: starting.build_character(context, game, afresh))

    @tree.command(name="help", description="How to play here")
    async def help_(interaction: Interaction) -> None:
        await answer.respond(interaction, lambda context: BotMessage(title="Dicehall", text=_HELP))


def add_saved_games(tree: Tree, answer: Responder) -> None:
    named = autocomplete(name=answer.completer(completion.saved_games))

    @tree.command(description="List this server's games and campaigns")
    async def games(interaction: Interaction) -> None:
        await answer.respond(interaction, saved.list_games)

    @tree.command(description="Go on with a game or campaign in this channel")
    @describe(name="Its title or id")
    @named
    async def resume(interaction: Interaction, name: str) -> None:
        await answer.respond(interaction, lambda context: saved.resume(context, name))

    @tree.command(description="Play on from a referee's backup of a game or campaign")
    @describe(file="The backup")
    async def restore(interaction: Interaction, file: Attachment) -> None:
        await answer.respond(interaction, saved.restore, file)

    @tree.command(description="Delete a game or campaign. It asks first")
    @describe(name="Its title or id")
    @named
    async def delete(interaction: Interaction, name: str) -> None:
        await answer.respond(interaction, lambda context: saved.ask_to_delete(context, name))

    @tree.command(description="Bring back a game, campaign, sheet or 'Mech that was deleted lately")
    @describe(name="Its name")
    @autocomplete(name=answer.completer(completion.deletions))
    async def undelete(interaction: Interaction, name: str) -> None:
        await answer.respond(interaction, lambda context: deleted.undelete(context, name))
