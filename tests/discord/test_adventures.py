"""An adventure at the format's limits fits Discord's."""

import pytest

from dicehall.kit.adventure.files import write_gamebook
from dicehall.kit.adventure.gamebook import MAX_CHOICES, MAX_LABEL, Choice, Gamebook, Passage, Step
from tests.discord.server import text_of
from tests.kit.adventure.books import GAMES

PARAGRAPHS = [f"{word} " * 240 + "Stop." for word in ("Alpha", "Bravo", "Delta", "Gamma")]


@pytest.mark.parametrize("game", GAMES)
async def test_the_longest_prose_and_the_most_choices_arrive_whole(server, ann, game):
    labels = [f"Choice {n} ".ljust(MAX_LABEL, "x") for n in range(MAX_CHOICES)]
    choices = tuple(Choice(label=label, to="end", success=Step()) for label in labels)
    passages = (
        Passage(id="a", text="\n\n".join(PARAGRAPHS), choices=choices),
        Passage(id="end", title="Out", ending="good"),
    )
    text = write_gamebook(Gamebook(game=game, cast=(GAMES[game],), passages=passages))
    await ann.command("play", game=game, scenario_file=("long.toml", text.encode()))
    told = "".join(map(text_of, server.reports()))
    assert all(paragraph in told for paragraph in PARAGRAPHS)
    assert all(
        any(offered.startswith(label) and offered.endswith("%)") for offered in ann.offered)
        for label in labels
    )
    await ann.take_default()
    assert "— Out —" in "".join(map(text_of, server.reports()))
