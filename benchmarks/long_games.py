"""What long play costs: `python benchmarks/long_games.py [growth] [exports]`, on Linux.

It plays in scratch folders, serves on loopback, and exits 1 if a target is missed.

growth   In every game's campaign, and in each game played as one long scene, ten times the play costs at
         most 12 times the database, the export and the time, and at most twice the peak memory. A roll
         costs under 3 kB in the database. Play is counted in a campaign's games and in a scene's rolls.
         Each length is played, exported, verified, replayed and imported in a process of its own; times
         are CPU time, after a warm-up.
exports  While four spectators export a long scene, another table's median order takes at most 5 times
         what it takes alone.
"""

import argparse
import asyncio
import multiprocessing
import os
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from web_clients import Server

from dicehall.engine.play.seats import PERSON, REFEREE, SPECTATOR
from dicehall.hall.campaigns.autoplay import autoplay
from dicehall.hall.records.exports import open_export
from dicehall.hall.records.verify import verify
from dicehall.hall.service import Hall
from dicehall.hall.setup.sides import make_setup
from dicehall.kit.registry import FOLDERS, load_game

MOST_GROWTH, MOST_MEMORY, MOST_BYTES_A_ROLL, MOST_WAIT = 12, 2, 3000, 5
SCENES = [game for game in FOLDERS if load_game(game).scene]
FREE_ROLLS = ("roll:", "task:")


@dataclass(frozen=True)
class Cost:
    rolls: int
    database: int
    export: int
    playing: float
    copying: float
    memory: int


def rolls_in(hall: Hall, match: str, after: int = 0) -> int:
    return sum(event.roll is not None for event in hall.chair(match, REFEREE).log(after))


def scene_rolls(hall: Hall, match: str) -> Iterator[int]:
    """The players take turns at rolls outside the story, so that it never ends. Gives each action's count."""
    referee = hall.chair(match, REFEREE)
    for place in cycle(referee.snapshot().places):
        chair = hall.chair(match, place.id)
        seen = chair.snapshot()
        for prompt in seen.prompts[:1]:
            free = [option.id for option in prompt.options if option.id.startswith(FREE_ROLLS)]
            if free or prompt.awaited:
                chair.answer(prompt.id, free[0] if free else None)
                yield rolls_in(hall, match, seen.last_event)


def play(hall: Hall, game: str, scene: bool, wanted: int) -> tuple[str, int]:
    """A scene of so many rolls or a campaign of so many games, and how many rolls it has."""
    if not scene:
        match = hall.start_campaign(game, "Long", seed=1).id
        return match, sum(rolls_in(hall, played.id) for played in autoplay(hall, match, wanted, "plain"))
    match = hall.start(make_setup(game), {"*": PERSON}, 1).id
    counts, rolls = scene_rolls(hall, match), 0
    while rolls < wanted:
        rolls += next(counts)
    return match, rolls


def cost(game: str, scene: bool, wanted: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder, Hall(Path(folder, "there")) as there:
        there.matches()
        there.close()
        empty = there.database.path.stat().st_size
        play(there, game, scene, 20 if scene else 2)
        began, file = time.process_time(), Path(folder, "export.json")
        with Hall(Path(folder, "here")) as hall:
            match, rolls = play(hall, game, scene, wanted)
            played, referee = time.process_time(), hall.chair(match, REFEREE)
            with referee.backing_up() as made, file.open("wb") as out:
                out.writelines(made.chunks())
            with hall.chair(match).copying() as made:
                assert sum(map(len, made.chunks()))
            with referee.replaying() as replay:
                assert list(replay.frames(len(replay) - 1))
        with file.open("rb") as source:
            export = open_export(source, "The export")
        assert not verify(export).false
        there.restore(export)
        return Cost(
            rolls,
            hall.database.path.stat().st_size - empty,
            file.stat().st_size,
            played - began,
            time.process_time() - played,
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024,
        )


def apart(game: str, scene: bool, wanted: int) -> Cost:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(cost, game, scene, wanted).result()


def growth(game: str, scene: bool, length: int) -> bool:
    short, long = apart(game, scene, length), apart(game, scene, 10 * length)
    ratios = {
        name: getattr(long, name) / getattr(short, name)
        for name in ("database", "export", "playing", "copying")
    }
    memory, each = long.memory / short.memory, long.database / long.rolls
    met = max(ratios.values()) <= MOST_GROWTH and memory <= MOST_MEMORY and each < MOST_BYTES_A_ROLL
    print(
        f"{game} {'scene' if scene else f'campaign of {length} then {10 * length} games'},",
        f"{short.rolls:,} then {long.rolls:,} rolls:",
        *(f"{name} x{ratio:.1f}," for name, ratio in ratios.items()),
        f"memory x{memory:.2f} ({long.memory / 1e6:.0f} MB); a roll is {each:,.0f} bytes stored,",
        f"{long.export / long.rolls:,.0f} exported{'' if met else ' - MISSED'}",
        flush=True,
    )
    return met


async def order(server: Server, token: str) -> float:
    (prompt, *_) = (await server.api("GET", "/seat", token))["prompts"]
    option = next(option["id"] for option in prompt["options"] if option["id"].startswith(FREE_ROLLS))
    began = time.perf_counter()
    await server.api("POST", "/seat/answers", token, {"prompt": prompt["id"], "option": option})
    return time.perf_counter() - began


async def download(server: Server, token: str) -> None:
    await (await server.open("GET", "/api/v1/seat/export", {"Authorization": f"Bearer {token}"})).body()


async def exports(rolls: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        with Hall(folder) as hall:
            (long, _), (other, _) = play(hall, "scoundrels", True, rolls), play(hall, "scoundrels", True, 1)
            watcher = hall.links.token(long, SPECTATOR)
            player = hall.links.token(other, hall.chair(other).snapshot().places[0].id)
        server = Server(Path(folder))
        try:
            alone = [await order(server, player) for _ in range(40)][10:]
            began, memory, waits = time.perf_counter(), sum(server.peak_megabytes()), []
            downloads = asyncio.gather(*(download(server, watcher) for _ in range(4)))
            while not downloads.done():
                waits.append(await order(server, player))
            await downloads
            took, grown = time.perf_counter() - began, sum(server.peak_megabytes()) - memory
        finally:
            server.kill()
    ratio = statistics.median(waits) / statistics.median(alone)
    print(
        f"Four exports of {rolls:,} rolls: {took:.1f} s and {grown:.0f} MB more. Another table's order takes",
        f"{1000 * statistics.median(alone):.0f} ms alone, and x{ratio:.1f} meanwhile",
        f"(the slowest of {len(waits)}: {1000 * max(waits):.0f} ms)",
        "" if ratio <= MOST_WAIT else "- MISSED",
    )
    return ratio <= MOST_WAIT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="growth or exports; by default both")
    parser.add_argument("--games", nargs="+", choices=list(FOLDERS), default=list(FOLDERS))
    parser.add_argument("--rolls", type=int, default=300, help="in the shorter scene")
    parser.add_argument("--length", type=int, default=10, help="games in the shorter campaign")
    asked = parser.parse_args()
    parts, met = asked.parts or ("growth", "exports"), []
    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} before the start", flush=True)
    for game in asked.games if "growth" in parts else ():
        met += [growth(game, False, asked.length)]
        met += [growth(game, True, asked.rolls)] if game in SCENES else []
    met += [asyncio.run(exports(1000))] if "exports" in parts else []
    raise SystemExit(0 if met and all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
