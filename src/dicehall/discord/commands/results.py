"""A finished game's result, as its reader has it."""

from dicehall.discord.channel import board
from dicehall.discord.ui import cards
from dicehall.discord.ui.interaction import Context, colour_of
from dicehall.discord.ui.markup import bold, escape, joined
from dicehall.discord.ui.messages import BotMessage, Button, ButtonStyle, address
from dicehall.engine.play.seats import REFEREE
from dicehall.errors import Stale
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.people.opponents import FAIR_DICE
from dicehall.hall.records.finished import is_finished_game
from dicehall.hall.results import result_of


def show(context: Context, match_id: str) -> BotMessage:
    table = context.table(match_id)
    chair, match = context.chair(table), table.match
    seen = chair.snapshot()
    if not seen.summary.outcome:
        raise Stale("That game's ending was taken back, so it has no result now.")
    result, playing = result_of(chair, seen), table.seats_of(context.user) or context.user == table.host
    again = [Button(result.again, address("rematch", match, ""), ButtonStyle.MAIN)] if result.again else []
    again += (Button(word.capitalize(), address("rematch", match, level)) for word, level in result.levels)
    if chair.career():
        again = [Button("Read its story", address("career", match), ButtonStyle.MAIN)]
        again.append(Button("Begin another", address("another", match)))
    elif result.again and Feature.CAREER in game_info(seen.summary.game).features:
        again.append(Button("Begin a career", address("begin-career", seen.summary.game)))
    others = (board.table_button(match), board.log_button(match), board.verify_button(match))
    after = [Button(verb.capitalize(), address(verb, match)) for verb in ("review", "share")]
    desk = (board.referee_button(match),) if context.user in table.users_in(REFEREE) else ()
    rows = (again if playing else (), after if is_finished_game(seen.summary) else (), (*others, *desk))
    return BotMessage(
        title=f"{'🏆' if result.won else '🏁'} {result.headline}",
        text=joined(bold(result.text), escape(result.survivors)),
        sections=tuple(cards.grid_sections(result.figures)) if result.figures else (),
        footer=joined(result.length and f"{result.length}.", FAIR_DICE if result.levels else "", by=" "),
        colour=colour_of(seen.summary),
        rows=tuple(tuple(row) for row in rows if row),
    )
