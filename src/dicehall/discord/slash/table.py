"""The slash commands for playing at a table, and for its seats."""

from discord import Interaction
from discord.app_commands import autocomplete, describe

from dicehall.discord.channel import board
from dicehall.discord.commands import (
    completion,
    lessons,
    orders,
    refereeing,
    seats,
)
from dicehall.discord.slash.options import Tree
from dicehall.discord.ui.responder import Responder


def add_playing(tree: Tree, answer: Responder) -> None:
    @tree.command(description="Give or change your orders, privately")
    async def move(interaction: Interaction) -> None:
        await answer.respond(interaction, orders.play)

    @tree.command(name="lessons", description="Have each rule explained the first time that it comes up")
    @describe(on="False stops them")
    async def lessons_(interaction: Interaction, on: bool = True) -> None:
        await answer.respond(interaction, lambda context: lessons.switch(context, "on" if on else "off"))

    @tree.command(description="Bring the table message to the foot of the channel")
    async def table(interaction: Interaction) -> None:
        await answer.respond(interaction, board.bring_down)

    @tree.command(description="Narrate, whisper, undo, change a value, set a deadline, end the game")
    @describe(campaign="Referee the campaign, not the game that it has launched")
    async def referee(interaction: Interaction, campaign: bool = False) -> None:
        await answer.respond(interaction, lambda context: refereeing.tools(context, context.meant(campaign)))

    @tree.command(description="Post in the game's story. From the referee it is narration")
    @describe(text="Your words, with any [[2d6]] or [private=NAME]secret[/private]")
    async def say(interaction: Interaction, text: str) -> None:
        await answer.respond(interaction, lambda context: refereeing.say(context, text))

    @tree.command(description="A private word between the referee and a player")
    @describe(text="Your words", seat="Who hears it (the referee, unless you say)")
    @autocomplete(seat=answer.completer(completion.seats))
    async def whisper(interaction: Interaction, text: str, seat: str = "") -> None:
        await answer.respond(interaction, lambda context: refereeing.whisper(context, text, seat))


def add_seats(tree: Tree, answer: Responder) -> None:
    named = autocomplete(seat=answer.completer(completion.seats))

    @tree.command(description="Take a seat")
    @describe(seat="Which (the first that is free, unless you say)")
    @named
    async def join(interaction: Interaction, seat: str = "") -> None:
        await answer.respond(interaction, lambda context: seats.join(context, seat))

    @tree.command(description="Give up your seats")
    async def leave(interaction: Interaction) -> None:
        await answer.respond(interaction, seats.leave)

    @tree.command(description="Put a bot in a seat")
    @describe(
        seat="Which (the first that is open, unless you say)", bot="Which bot (the best, unless you say)"
    )
    @named
    @autocomplete(bot=answer.completer(completion.bots))
    async def bot(interaction: Interaction, seat: str = "", bot: str = "") -> None:
        await answer.respond(interaction, lambda context: seats.add_bot(context, seat, bot))

    @tree.command(name="seats", description="See and change who sits where, and who rolls real dice")
    async def seats_(interaction: Interaction) -> None:
        await answer.respond(interaction, seats.show)

    @tree.command(description="Get your private link to this game on the web table")
    async def link(interaction: Interaction) -> None:
        await answer.respond(interaction, seats.links)
