"""The set-up that /play asks for, where either side may be typed, sent as a file or left out."""

from dataclasses import replace

from dicehall.discord.commands.uploads import side_from
from dicehall.discord.ui.interaction import Context
from dicehall.discord.ui.markup import clip
from dicehall.engine.play.setup import MAX_NAME, Entrant, Setup, Side
from dicehall.hall.catalogue import game_info
from dicehall.hall.library.uploads import Upload
from dicehall.hall.setup.forces import roll_call
from dicehall.hall.setup.sides import make_setup, read_scenario, read_side


def requested_setup(
    context: Context, game: str, scenario: str | Upload, sides: tuple[str | Upload, str | Upload]
) -> Setup:
    """A side that is not given is the scenario's or, with none named, that of the first with sides."""
    info = game_info(game)
    chosen = (
        read_scenario(scenario.text, scenario.name)
        if isinstance(scenario, Upload)
        else context.hall.adventures.scenario(info.id, scenario)
    )
    typed = [side for side in sides if isinstance(side, str) and side]
    if len(typed) == len(sides):
        return make_setup(info.id, typed, scenario=chosen)
    setup = make_setup(info.id, scenario=chosen)
    given = [_entered(context, info.id, side) for side in sides]
    if not any(given):
        return setup
    if not info.has_sides:
        return replace(setup, cast=(*given[0], *given[1]))
    if not chosen:
        setup = next((ready for ready in info.scenarios.values() if ready.sides), setup)
    if not setup.sides and not all(given):
        # The scene's story may need any of its own cast.
        return replace(setup, cast=(*given[0], *given[1], *setup.cast))
    usual = setup.sides or (Side(()), Side(()))
    fielded = tuple(Side(units) if units else side for units, side in zip(given, usual, strict=True))
    title = " against ".join(clip(side.name or roll_call(side.units), MAX_NAME - 6) for side in fielded)
    return replace(setup if chosen else Setup(info.id), sides=fielded, title=title, story="")


def _entered(context: Context, game: str, side: str | Upload) -> tuple[Entrant, ...]:
    if isinstance(side, Upload):
        return side_from(context, side, game)
    return read_side(game, side) if side else ()
