"""Record what a release stores and offers: python -m tests.compatibility.make_fixtures release-VERSION

Run it once for each release, with that release's code. A folder that has been released is never made again.
"""

import asyncio
import lzma
import shutil
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import simcord

from dicehall import units
from dicehall.api import (
    BOT,
    NOBODY,
    PERSON,
    PLAYERS,
    REFEREE,
    BadInput,
    Hall,
    Player,
    make_setup,
    read_scenario,
)
from dicehall.discord.bot import DiscordBot
from dicehall.engine.play.history import PAGE
from dicehall.hall.backups.archives import back_up
from dicehall.hall.campaigns.autoplay import autoplay
from dicehall.hall.records.practice import foothold, practise
from dicehall.hall.sharing import career_links, links
from dicehall.hall.summary import Absence, Deadline
from dicehall.kit.game import Feature
from dicehall.kit.registry import FOLDERS, load_game
from tests.compatibility import contents, promises
from tests.compatibility.promises.commands import HERON
from tests.compatibility.promises.memos import browse
from tests.discord.server import POLL, WEB_URL, Server
from tests.hall.playing import answer_anything, launch, long_scene
from tests.kit.adventure.books import GAMES as ADVENTURE_GAMES
from tests.kit.adventure.books import VAULT, text_of

PLAIN = replace(BOT, bot="plain")
VARIANT = """game = "tnt-mecha"
name = "Herons"
rules = { hit-far = 7 }
units = [{ name = "Heron", like = "Dragon" }]
"""


def until(reached, act):
    for _ in range(200):
        if reached():
            return
        act()
    raise AssertionError("the defaults never get there")


def open_turn(hall, match):
    return hall.chair(match, REFEREE).backup().match.head.open


def prompts(hall, match):
    places = hall.chair(match).snapshot().places
    return [prompt for place in places for prompt in hall.chair(match, place.id).snapshot().prompts]


def type_dice(hall, match):
    """Answer anything, and give a roll the lowest total that it can have."""
    asked = next((prompt for prompt in prompts(hall, match) if prompt.kind == "dice"), None)
    if asked is None:
        return answer_anything(hall, match)
    for count in range(1, 13):
        with suppress(BadInput):
            return hall.chair(match, asked.seat).answer(
                asked.id, "typed", {"dice": " ".join("213"[n % 3] for n in range(count))}
            )
    raise AssertionError(f"no faces fit {asked.title}")


def mid_turn(hall, game):
    """With talk, a whisper, a ruling, an undo, a deadline, real dice and links."""
    match = hall.start(make_setup(game), {"*": PERSON}, seed=11).id
    referee = hall.chair(match, REFEREE)
    until(lambda: hall.summary(match).turns >= 2, lambda: answer_anything(hall, match))
    referee.undo("a slip")
    seats = [place.id for place in referee.snapshot().places]
    referee.say("Night falls.")
    referee.say("You hear a click.", to=seats[0])
    referee.use_tool(
        next(tool.id for tool in referee.tools() if tool.id.startswith("set:")), {"reason": "Zoë asked"}
    )
    referee.set_deadline(Deadline(86400, Absence.BOT if game.startswith("risus") else Absence.DEFAULT))
    for seat in seats[:-1]:
        referee.sit(Player(name="Zoë", real_dice=True), seat)

    def typed():
        return any(event.roll and event.roll.typed for event in referee.log())

    until(lambda: typed() and open_turn(hall, match).personal, lambda: type_dice(hall, match))
    for seat in seats:
        hall.links.token(match, seat)
    return match


def campaigns(hall, game):
    def begin(seed):
        return hall.start_campaign(game, f"Our {game} {seed}", referee=PERSON, seed=seed).id

    between = hall.start_campaign(game, f"Our {game}", seed=3).id
    list(autoplay(hall, between, 1, "plain"))
    playing = begin(4)
    launched = launch(hall, playing)
    answer_anything(hall, launched)
    named = {"between games": between, "mid-game": playing}
    for seed in range(5, 12):
        debriefing = begin(seed)
        played = hall.chair(launch(hall, debriefing), REFEREE)
        played.sit(PLAIN, "*")
        for place in played.snapshot().places:
            if place.player.kind is PERSON.kind and not hall.summary(played.match_id).outcome:
                played.sit(NOBODY if place.id == REFEREE else PLAIN, place.id)
        if hall.in_debrief(debriefing):
            return named | {"mid-debrief": debriefing}
        hall.delete(debriefing)
    return named  # a debrief that asks nothing is never stored half done


def careers(hall, game):
    between, playing = (hall.start_campaign(game, f"Career {n}", seed=n, career=True).id for n in (1, 2))
    list(autoplay(hall, between, 2, "plain"))
    answer_anything(hall, launch(hall, playing))
    return {"between games": between, "mid-game": playing}


def adventure(hall, game):
    """On the shelf, and one choice in."""
    match = hall.start(hall.adventures.add(text_of(game, VAULT)).setup, {"*": PERSON}, seed=1).id
    answer_anything(hall, match)
    return match


def builders(hall, game):
    finished, answers = hall.start_builder(game).id, []
    until(lambda: hall.summary(finished).outcome, lambda: answers.append(answer_anything(hall, finished)))
    begun = hall.start_builder(game).id
    for _ in range(len(answers) // 2):
        answer_anything(hall, begun)
    hall.chair(begun, PLAYERS).say("To finish later.")
    return {"part-way": begun, "finished": finished}


async def on_discord(hall, home):
    """A duel with one order sealed, a form half filled in, and a set-up being adjusted."""
    env = simcord.Env(DiscordBot(hall, WEB_URL, POLL), settle_timeout=90)
    await env.start()
    guild = env.create_guild()
    server = Server(env, home, guild, guild.create_text_channel("games"), hall)
    ann, bo = server.person("Ann"), server.person("Bo")
    await ann.command("play", game="risus-mechs", first="Atlas", second="Stalker", rival=bo.actor)
    match = server.match().id
    await ann.tap("Fire")
    await bo.command("play", game="tnt-mecha", first="Atlas", second="Orion", adjust=True)
    await bo.tap("2. ")
    await bo.tap("Add")
    await bo.fill({"Who joins": "Stalkre"})
    await env.shutdown()
    env.raise_errors()
    return match, {"guild": guild.id, "channel": server.channel.id, "Ann": ann.id, "Bo": bo.id}


def fill(hall):
    """The matches, by name."""
    hall.library.add([units.from_toml(HERON)])
    hall.within("a club").library.add([units.from_toml(HERON.replace("Héron", "Egret"))])
    hall.within("a club").characters.add("risus", "Odile\nSmuggler (4), Cook (3), Liar (2), Poet (1)")
    named = {}
    for game in FOLDERS:
        named[f"{game} finished"] = hall.start(make_setup(game), {"*": PLAIN}, seed=7).id
        named[f"{game} mid-turn"] = mid_turn(hall, game)
        named |= {f"{game} campaign {when}": id_ for when, id_ in campaigns(hall, game).items()}
        named |= {f"{game} builder {when}": id_ for when, id_ in builders(hall, game).items()}
        if Feature.CAREER in load_game(game).features:
            named |= {f"{game} career {when}": id_ for when, id_ in careers(hall, game).items()}
    named |= {f"{game} adventure": adventure(hall, game) for game in ADVENTURE_GAMES}
    fought = hall.chair(named["risus-mechs finished"], REFEREE).backup().match
    named["risus-mechs practice"] = practise(hall, foothold(fought, 1), 0, "plain").id
    saved = hall.variants.add(VARIANT)
    varied = make_setup("tnt-mecha", ["Heron", "Orion"], variant=saved.name)
    named["tnt-mecha under a variant"] = hall.start(varied, {"*": PERSON}, seed=7).id
    named["scoundrels with pages"] = long_scene(hall, 3 * PAGE)
    return named | browse(hall)


def delete_some(hall):
    """A game, a character and a design, each as it was read before it was deleted."""
    hall = hall.within("a bin")
    match = hall.start(make_setup("risus-mechs"), {"*": PLAIN}, seed=5).id
    hall.library.add([units.from_toml(HERON)])
    hall.characters.add("risus", "Ulf\nViking (4), Poet (3), Cook (2), Liar (1)")
    read = {
        "realm": "a bin",
        "match": contents.match_in(hall, match),
        "shelves": contents.shelves(hall, "a bin"),
    }
    hall.delete(match)
    hall.library.remove(["Héron"])
    hall.characters.remove(hall.characters.find("Ulf", "risus"))
    return read


def scenario_files():
    for game, folder in FOLDERS.items():
        for file in (files("dicehall.games") / folder / "data" / "scenarios").iterdir():
            text = file.read_text(encoding="utf-8")
            yield f"{game} {file.name}", {"text": text, "setup": contents.plain(read_scenario(text))}


def store(folder, home):
    hall = Hall(home)
    named = fill(hall)
    refereed = {name: id_ for name, id_ in named.items() if not hall.summary(id_).unrefereed}
    exports = {name: hall.chair(id_, REFEREE).backup().to_json() for name, id_ in refereed.items()}
    named["discord duel"], discord = asyncio.run(on_discord(hall, home))
    read = {
        "deleted": delete_some(hall),
        "named": named,
        "adventures": {kept.id: kept.text for kept in hall.adventures.saved()},
        "shared": {
            "game": links.share(hall, hall.chair(named["dogfight finished"], REFEREE)),
            "career": career_links.share(hall, hall.chair(named["dogfight career between games"], PLAYERS)),
        },
        "discord": discord,
        "matches": {summary.id: contents.match_in(hall, summary.id) for summary in hall.matches(None)},
        "shelves": {realm: contents.shelves(hall, realm) for realm in ("", "a club")},
        "links": hall.database.rows("SELECT token, match, seat FROM links"),
        "memos": hall.database.rows("SELECT topic, key, value FROM memos"),
        "scenarios": dict(scenario_files()),
    }
    contents.write(folder / "contents.xz", read)
    contents.write(folder / "exports.xz", exports)
    back_up(hall, folder / "backup.zip").chmod(0o644)
    copy = Path(home) / "copy"
    hall.database.rows("VACUUM INTO ?", str(copy))
    (folder / "database.xz").write_bytes(lzma.compress(copy.read_bytes()))


if __name__ == "__main__":
    release = Path(__file__).parent / sys.argv[1]
    if release.exists():
        sys.exit(f"{release} is recorded already.")
    # A folder that was left half made would fail every check.
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as made:
        store(Path(made), home)
        promises.record(Path(made))
        shutil.copytree(made, release)
    release.chmod(0o755)
