"""The referee's menu at the terminal."""

from dataclasses import replace

from dicehall.cli.table.forms import Menu
from dicehall.cli.table.hot_seat import HotSeat
from dicehall.engine.forms import fields
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.seats import REFEREE
from dicehall.errors import NotAllowed
from dicehall.hall.catalogue import GameInfo, game_info
from dicehall.hall.people.opponents import bot_choices
from dicehall.hall.people.players import player_named
from dicehall.hall.posts.drafts import MAX_POST


def who_choices(game: GameInfo) -> dict[str, str]:
    return {"person": "A person", **bot_choices(game), "nobody": "Nobody (takes defaults)"}


def undo(hot_seat: HotSeat, reason: str) -> None:
    """Say what goes, and take back only that. Somebody at the keyboard is asked first."""
    chair, keyboard = hot_seat.referee(), hot_seat.forms.keyboard
    undoable = chair.undoable()
    hot_seat.screen.line(f"Undo takes back {undoable.text}")
    if keyboard.live and keyboard.read("Enter to undo it, or no > ").lower() not in ("", "y", "yes"):
        hot_seat.screen.line("Nothing was undone.", "dim")
        return
    chair.undo(reason, mark=undoable.mark)


def referee_menu(hot_seat: HotSeat) -> None:
    chair = hot_seat.referee()
    if chair.seat != REFEREE:
        raise NotAllowed("Only the referee may do that.")
    table = chair.snapshot()
    seats = {place.id: place.name for place in table.places}
    players = {id_: name for id_, name in seats.items() if id_ != REFEREE}
    words = fields.line("text", "Words", required=True, longest=MAX_POST)
    who = fields.pick("who", "Played by", who_choices(game_info(table.summary.game)))
    own = [
        Option("@narrate", "Write narration", (words,)),
        *(
            [Option("@whisper", "Whisper to a seat", (fields.pick("to", "To", players), words))]
            if players
            else []
        ),
        Option("@undo", "Undo the last move", (fields.line("reason", "Reason, for the log"),)),
        Option("@seat", "Change who plays a seat", (fields.pick("seat", "Seat", seats), who)),
    ]
    if len(hot_seat.people()) > 1 and chair.snapshot().view != hot_seat.table().view:
        hot_seat.exposed = REFEREE
    answer = hot_seat.forms.ask(Menu("Referee", [*own, *chair.tools()]))
    values = answer.values
    match answer.option:
        case "@narrate":
            hot_seat.say(chair, values.text("text"))
        case "@whisper":
            hot_seat.say(chair, values.text("text"), values.text("to", next(iter(players))))
        case "@undo":
            undo(hot_seat, values.text("reason"))
        case "@seat":
            place = next(place for place in table.places if place.id == values.text("seat", REFEREE))
            chosen = player_named(values.text("who"))
            chair.sit(replace(place.player, kind=chosen.kind, bot=chosen.bot), place.id)
        case tool:
            chair.use_tool(tool, values)
