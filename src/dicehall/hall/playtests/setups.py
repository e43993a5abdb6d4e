"""A playtest's fight as it would have begun under the printed rules.

Numbers shape units as they are set up, so that takes the set-up and not just the first state.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dicehall.engine.forms.fields import Value
from dicehall.engine.play.record import codec, encode_state, from_json
from dicehall.engine.play.setup import Setup
from dicehall.errors import BadInput
from dicehall.hall.storage.front_end_state import Memos
from dicehall.hall.summary import Summary
from dicehall.kit.registry import installed_game
from dicehall.kit.variants import without_variant

if TYPE_CHECKING:
    from dicehall.hall.service import Hall

_TOPIC = "playtest-setups"


def keep_setup(memos: Memos, match_id: str, setup: Setup) -> None:
    """If it has a variant. Its rules are in the game's own state."""
    if without_variant(setup.rules)[1]:
        memos.put(_TOPIC, match_id, codec(Setup).dump_json(replace(setup, rules={})).decode(), match_id)


def keep_same_setup(memos: Memos, match_id: str, rematch_id: str) -> None:
    if kept := memos.get(_TOPIC, match_id):
        memos.put(_TOPIC, rematch_id, kept, rematch_id)


def under_printed_rules(
    hall: "Hall", summary: Summary, rules: Mapping[str, Value], opening: Any
) -> Any | None:
    """None if its set-up is not kept, no longer gives this `opening`, or needs the variant."""
    game = installed_game(summary.game)
    if kept := hall.memos.get(_TOPIC, summary.id):
        setup = from_json(Setup, kept, "A playtest's set-up")
        shelf = hall.within(summary.realm).shelf(game.id)
        with suppress(BadInput):
            again = game.first_state(replace(setup, rules=rules), shelf)
            if encode_state(game, again) == encode_state(game, opening):
                return game.first_state(setup, shelf)
    return None
