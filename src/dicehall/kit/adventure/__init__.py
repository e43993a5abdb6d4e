"""Adventures, as docs/referees/adventures.md describes them."""

from dicehall.kit.adventure.beats import (
    END,
    MAX_BEATS,
    Adventure,
    Approach,
    Beat,
    Dialect,
    Trial,
    beat_after,
    read_adventure,
    read_out,
    word_list,
)

__all__ = [
    "END",
    "MAX_BEATS",
    "Adventure",
    "Approach",
    "Beat",
    "Dialect",
    "Trial",
    "beat_after",
    "read_adventure",
    "read_out",
    "word_list",
]
