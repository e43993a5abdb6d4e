"""The slash commands of careers."""

from discord import Interaction, app_commands
from discord.app_commands import choices, describe

from dicehall.discord.commands import careers
from dicehall.discord.slash.options import Tree, game_choices
from dicehall.discord.ui.responder import Responder
from dicehall.engine.play.setup import MAX_NAME
from dicehall.hall.catalogue import Feature


def add_careers(tree: Tree, answer: Responder) -> None:
    @tree.command(description="Begin an evening's fights with a goal and an ending. Careers are ours")
    @describe(game="Which game", name="What to call it")
    @choices(game=game_choices(Feature.CAREER))
    async def career(
        interaction: Interaction, game: str, name: app_commands.Range[str, 0, MAX_NAME] = ""
    ) -> None:
        await answer.respond(interaction, lambda context: careers.begin(context, game, name))

    @tree.command(description="Read or share the story of this channel's career")
    @describe(take_back="Make its shared link useless instead")
    async def logbook(interaction: Interaction, take_back: bool = False) -> None:
        await answer.respond(interaction, careers.take_back if take_back else careers.story)

    @tree.command(name="careers", description="List this server's careers, won and lost")
    async def roll(interaction: Interaction) -> None:
        await answer.respond(interaction, careers.roll)
