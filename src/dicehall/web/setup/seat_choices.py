"""Who fills a seat, as a form asks it."""

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field
from dicehall.engine.play.seats import REFEREE, Player, PlayerKind
from dicehall.engine.play.setup import MAX_NAME
from dicehall.hall.catalogue import GameInfo
from dicehall.hall.people.opponents import bot_choices
from dicehall.hall.people.players import word_for
from dicehall.web.request.forms import FIELD_PREFIX, Form

HERE, AWAY = "here", "away"

_BOT = "bot:"
_PEOPLE = {PlayerKind.PERSON.value: "A person"}
_BY_PLACE = {HERE: "Me, in this browser", AWAY: "A friend, by link"}


def seat_fields(game: GameInfo, seat: str, player: Player, *, starting: bool = False) -> tuple[Field, ...]:
    """Whoever is `starting` a game also says which of the people are at their own browser."""
    people = _BY_PLACE if starting else _PEOPLE
    bots = {} if seat == REFEREE else {f"{_BOT}{bot}": words for bot, words in bot_choices(game).items()}
    roles = {**people, **bots, PlayerKind.NOBODY.value: "Nobody: take every default"}
    role = {
        PlayerKind.PERSON: next(iter(people)),
        PlayerKind.BOT: f"{_BOT}{word_for(player, game)}",
    }.get(player.kind, "")
    return (
        fields.pick("role", "Played by", roles, role if role in roles else PlayerKind.NOBODY.value),
        fields.line("name", "Name", player.name, longest=MAX_NAME, extra=True),
        fields.flag(
            "real", "Real dice", player.real_dice, extra=True, help="Roll your own, and type them in."
        ),
    )


def read_seat(
    asked: tuple[Field, ...], form: Form, prefix: str = FIELD_PREFIX
) -> tuple[Player, fields.Values]:
    """The player that was chosen in `seat_fields`, and the fields' values."""
    values = fields.fill(asked, form.values(asked, prefix))
    role = values.text("role")
    if role.startswith(_BOT):
        return Player(PlayerKind.BOT, bot=role.removeprefix(_BOT)), values
    if role == PlayerKind.NOBODY:
        return Player(PlayerKind.NOBODY), values
    return Player(name=values.text("name"), real_dice=values.flag("real")), values
