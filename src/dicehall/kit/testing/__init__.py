"""What a game is tested with. It needs pytest; docs/authors/kit.md describes it."""

import pytest

pytest.register_assert_rewrite(
    "dicehall.kit.testing.driver", "dicehall.kit.testing.staging", "dicehall.kit.testing.suite"
)

from dicehall.kit.testing.driver import (  # noqa: E402
    REAL_DICE,
    Play,
    ScriptedTable,
    exact_odds,
    random_rules,
    setup_of,
    state_of,
)
from dicehall.kit.testing.suite import GameSuite  # noqa: E402

__all__ = [
    "REAL_DICE",
    "GameSuite",
    "Play",
    "ScriptedTable",
    "exact_odds",
    "random_rules",
    "setup_of",
    "state_of",
]
