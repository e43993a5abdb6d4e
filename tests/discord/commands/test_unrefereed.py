"""A game in which the host has no more power than the rival."""

import pytest


@pytest.fixture
async def duel(server, ann, bo):
    await ann.command("play", game="risus-mechs", scenario="duel", players="UNREFEREED")
    await bo.command("join")
    await bo.tap("Fire")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("referee", {}),
        ("join", {"seat": "referee"}),
        ("join", {"seat": "second"}),
        ("whisper", {"text": "Psst", "seat": "second"}),
    ],
)
async def test_the_host_has_neither_the_referees_powers_nor_the_rivals_seat(
    server, duel, ann, command, options
):
    await ann.command(command, **options)
    assert "no referee" in ann.reads


async def test_it_is_played_and_reported_like_any_other(server, duel, ann):
    await ann.command("move")
    await ann.tap("Fire")
    assert server.match().turns == 1 and server.reports()
