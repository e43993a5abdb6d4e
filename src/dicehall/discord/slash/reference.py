"""The slash commands that take no turn: sheets, dice, odds and records."""

from typing import Protocol

from discord import Attachment, Interaction, app_commands
from discord.app_commands import autocomplete, choices, describe

from dicehall.discord.commands import (
    adventures,
    afterwards,
    completion,
    odds,
    records,
    rolls,
    sheets,
    uploads,
    variants,
)
from dicehall.discord.slash.options import PUBLIC, SIDE, VARIANT, Tree, game_choices
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.messages import BotMessage
from dicehall.discord.ui.responder import Handler, Responder
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.library.adventures import adventure_games
from dicehall.hall.library.uploads import Upload


class _Shelf(Protocol):
    """The commands for one kind of file that a server keeps."""

    def keep(self, context: Context, upload: Upload, replace: bool) -> BotMessage: ...
    def show(self, context: Context, name: str, game: str) -> BotMessage: ...
    def delete(self, context: Context, name: str, game: str) -> BotMessage: ...


def _at_shelf(shelf: _Shelf, name: str, game: str, overwrite: bool, delete: bool) -> Handler:
    def handle(context: Context, upload: Upload | None) -> BotMessage:
        if upload:
            return shelf.keep(context, upload, overwrite)
        return (shelf.delete if delete else shelf.show)(context, name, game)

    return handle


def add_sheets(tree: Tree, answer: Responder) -> None:
    @tree.command(description="Show the sheet of a unit or character")
    @describe(name="Whose", game="In which game (this channel's, unless you say)", public=PUBLIC)
    @choices(game=game_choices(Feature.RECORD_SHEETS))
    @autocomplete(name=answer.completer(completion.sheet))
    async def sheet(interaction: Interaction, name: str, game: str = "", public: bool = False) -> None:
        await answer.respond(interaction, lambda context: sheets.show(context, name, game, public))

    @tree.command(description="Keep a character's sheet, or 'Mech files, for this server")
    @describe(
        file="A sheet as text, or .mtf, .ssw, .toml or a zip of them",
        game="Which game a sheet is for (this channel's, unless you say)",
        overwrite="Replace any of the same name (Manage Server)",
    )
    @choices(game=game_choices(Feature.CHARACTERS))
    async def upload(
        interaction: Interaction, file: Attachment, game: str = "", overwrite: bool = False
    ) -> None:
        await answer.respond(
            interaction, lambda context, read: uploads.bring_in(context, read, game, overwrite), file
        )

    @tree.command(description="Remove a saved sheet or uploaded 'Mech from this server")
    @describe(name="Whose")
    @autocomplete(name=answer.completer(completion.uploads))
    async def forget(interaction: Interaction, name: str) -> None:
        await answer.respond(interaction, lambda context: uploads.forget(context, name))

    @tree.command(description="List this server's variants of the rules, show one, or keep one from a file")
    @describe(
        name="Which to show",
        game="Of which game",
        file="A variant as TOML, to keep for this server",
        overwrite="Let the file replace one of the same name (Manage Server)",
        delete="Delete the one that you name (Manage Server)",
    )
    @choices(game=[game for game in game_choices() if game_info(game.value).house_rules])
    @autocomplete(name=answer.completer(completion.variants))
    async def variant(
        interaction: Interaction,
        name: str = "",
        game: str = "",
        file: Attachment | None = None,
        overwrite: bool = False,
        delete: bool = False,
    ) -> None:
        await answer.respond(interaction, _at_shelf(variants, name, game, overwrite, delete), file)

    @tree.command(description="List this server's adventures, fetch one's file, or keep one from a file")
    @describe(
        name="Whose file to fetch (Manage Server)",
        game="Of which game",
        file="An adventure as TOML, to keep for this server",
        overwrite="Let the file replace one of the same title (Manage Server)",
        delete="Delete the one that you name (Manage Server)",
    )
    @choices(game=[game for game in game_choices() if game.value in adventure_games()])
    @autocomplete(name=answer.completer(completion.adventures))
    async def adventure(
        interaction: Interaction,
        name: str = "",
        game: str = "",
        file: Attachment | None = None,
        overwrite: bool = False,
        delete: bool = False,
    ) -> None:
        await answer.respond(interaction, _at_shelf(adventures, name, game, overwrite, delete), file)


def add_dice(tree: Tree, answer: Responder) -> None:
    @tree.command(description="Roll dice")
    @describe(
        dice="Such as 2d6+d8+3, 4d6kh3, d20+5 vs 15, 5d6>=4 or 6x4d6",
        why="What for",
        secret="Only you see it",
    )
    async def roll(
        interaction: Interaction, dice: str, why: app_commands.Range[str, 0, 200] = "", secret: bool = False
    ) -> None:
        await answer.respond(interaction, lambda context: rolls.roll(context.name, dice, why, secret))

    @tree.command(name="odds", description="Who would win? With no sides, all else that a game can work out")
    @describe(game="Which game", first=SIDE, second=SIDE, public=PUBLIC, variant=VARIANT)
    @choices(game=game_choices())
    @autocomplete(
        first=answer.completer(completion.side),
        second=answer.completer(completion.side),
        variant=answer.completer(completion.variants),
    )
    async def odds_(
        interaction: Interaction,
        game: str,
        first: str = "",
        second: str = "",
        public: bool = False,
        variant: str = "",
    ) -> None:
        await answer.respond(
            interaction, lambda context: odds.ask(context, game, first, second, public, variant)
        )


def add_records(tree: Tree, answer: Responder) -> None:
    @tree.command(description="Read the whole log, with every die and your private lines")
    async def log(interaction: Interaction) -> None:
        await answer.respond(interaction, records.log)

    @tree.command(description="Tell luck from play in the game that has just ended")
    @describe(public="Show the channel", fight="Which of a scene's fights (the last, unless you say)")
    async def review(
        interaction: Interaction,
        public: bool = False,
        fight: app_commands.Range[int, 1, 10_000] | None = None,
    ) -> None:
        await answer.respond(interaction, lambda context: afterwards.review(context, "", fight, public))

    @tree.command(description="Post a picture of the result, with a link to the replay")
    @describe(take_back="Make the link useless instead")
    async def share(interaction: Interaction, take_back: bool = False) -> None:
        await answer.respond(interaction, afterwards.take_back if take_back else afterwards.share)

    @tree.command(description="Look up how a rule is played")
    @describe(topic="Which rule", game="Of which game (this channel's, unless you say)")
    @choices(game=game_choices(Feature.RULINGS))
    @autocomplete(topic=answer.completer(completion.rulings))
    async def rulings(interaction: Interaction, topic: str = "", game: str = "") -> None:
        await answer.respond(interaction, lambda context: records.rulings(context, game, topic))

    @tree.command(description="Download this game or campaign")
    @describe(
        what="Which file (your copy, unless you say)", campaign="The campaign, not the game it launched"
    )
    @choices(what=[app_commands.Choice(name=form.value, value=form.name) for form in records.ExportKind])
    async def export(interaction: Interaction, what: str = "COPY", campaign: bool = False) -> None:
        form = records.ExportKind[what]
        await answer.respond(
            interaction, lambda context: records.export(context, form, context.meant(campaign))
        )

    @tree.command(description="Recompute every roll from its seed")
    @describe(file="An export to check (this channel's game, unless you give one)")
    async def verify(interaction: Interaction, file: Attachment | None = None) -> None:
        await answer.respond(
            interaction, records.check_file if file else records.check_dice, *filter(None, [file])
        )
