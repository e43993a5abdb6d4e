"""What front ends may know about each game: its name, look, scenarios, rulings and settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from dicehall import names
from dicehall.engine.display.views import Look
from dicehall.engine.forms.fields import Field, FieldKind
from dicehall.engine.play.setup import Setup
from dicehall.errors import NotInstalled
from dicehall.kit import registry
from dicehall.kit.game import Feature as Feature
from dicehall.kit.game import Game, Listing
from dicehall.kit.mechs import MechGame
from dicehall.kit.plain_view import PLAIN_EMBLEM, PLAIN_LOOK
from dicehall.kit.registry import installed_game, load_game
from dicehall.kit.registry import is_installed as is_installed
from dicehall.kit.resources import Ruling as Ruling

FIRST_GAME = "first-game"


@dataclass(frozen=True)
class GameInfo:
    """`bots` are best first.

    A game that `takes_designs` fields 'Mechs from the library. `art` is SVG by name. A game that is
    `missing`, which says why, has only its id. `tables` are what a variant may alter besides numbers.
    """

    id: str
    title: str
    summary: str
    credit: str
    look: Look
    scene: bool
    has_sides: bool
    side_help: str
    takes_designs: bool
    house_rules: tuple[Field, ...]
    options: tuple[Field, ...]
    bots: tuple[str, ...]
    roster: tuple[Listing, ...]
    scenarios: Mapping[str, Setup]
    rulings: tuple[Ruling, ...]
    art: Mapping[str, str]
    features: frozenset[Feature]
    most_units: int
    missing: str = ""
    tables: tuple[str, ...] = ()

    @property
    def first_game(self) -> str:
        """The id of the scenario for a newcomer: the one of that name, or else the first."""
        return FIRST_GAME if FIRST_GAME in self.scenarios else next(iter(self.scenarios))

    @property
    def figures(self) -> tuple[Field, ...]:
        """The house rules that are numbers. There may be dozens, so front ends tuck them away."""
        return tuple(rule for rule in self.house_rules if rule.extra and rule.kind is FieldKind.NUMBER)

    @property
    def switches(self) -> tuple[Field, ...]:
        """The other house rules."""
        return tuple(rule for rule in self.house_rules if not (rule.extra and rule.kind is FieldKind.NUMBER))

    def needing(self, feature: Feature) -> "GameInfo":
        """Itself, or a refusal if it lacks the feature."""
        if feature not in self.features:
            raise feature.lacking_in(self.title)
        return self

    def rulings_on(self, word: str) -> list[Ruling]:
        """The rulings with this word in their title or, failing that, in their text."""
        self.needing(Feature.RULINGS)
        word = word.lower()
        found = [ruling for ruling in self.rulings if word in f"{ruling.id} {ruling.title}".lower()]
        found = found or [ruling for ruling in self.rulings if word in ruling.text.lower()]
        if not found:
            raise names.unknown("ruling on", word, (ruling.title for ruling in self.rulings))
        return found


def game_ids() -> tuple[str, ...]:
    return registry.game_ids()


def all_games() -> tuple[GameInfo, ...]:
    return tuple(map(game_info, game_ids()))


def games_with(feature: Feature) -> tuple[GameInfo, ...]:
    return tuple(game for game in all_games() if feature in game.features)


def game_info(name: str) -> GameInfo:
    return _info(load_game(name))


def installed_info(id_: str) -> GameInfo:
    """The game of a saved record, or a refusal if its plug-in is gone."""
    return _info(installed_game(id_))


def game_label(id_: str) -> str:
    """A saved record's game id, for a list. It says so if the plug-in is gone."""
    return id_ if is_installed(id_) else f"{id_} (not installed)"


def stored_game(id_: str) -> GameInfo:
    """The game of a saved record, for a list. It is `missing` if its plug-in is gone."""
    try:
        return installed_info(id_)
    except NotInstalled as error:
        return GameInfo(
            id=id_,
            title=game_label(id_),
            summary="",
            credit="",
            look=PLAIN_LOOK,
            scene=False,
            has_sides=False,
            side_help="",
            takes_designs=False,
            house_rules=(),
            options=(),
            bots=(),
            roster=(),
            scenarios={},
            rulings=(),
            art={PLAIN_LOOK.emblem: PLAIN_EMBLEM},
            features=frozenset(),
            most_units=0,
            missing=error.public,
        )


@cache
def _info(game: Game[Any]) -> GameInfo:
    return GameInfo(
        game.id,
        game.title,
        game.summary,
        game.credit,
        game.look,
        game.scene,
        game.has_sides,
        game.side_help,
        isinstance(game, MechGame),
        game.house_rules,
        game.options,
        tuple(game.bots),
        game.roster(),
        game.scenarios,
        game.rulings,
        game.art,
        game.features,
        game.most_units,
        tables=game.numbers.tables if game.numbers else (),
    )
