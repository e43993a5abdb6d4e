"""Each front end plays a game that has nothing optional, offers only that, and refuses the rest."""

import re

import pytest

from tests.web.api.calling import play_a_turn

pytestmark = pytest.mark.usefixtures("bare")


def test_the_terminal_plays_saves_and_checks_it(dicehall):
    played = dicehall("play", "bare", "Ann", "Bo", "--seed", 1, typed="help\nwhy\n\nundo\ny\n" + "\n" * 40)
    assert all(
        part in played.words for part in ("Wins", "Ann: Bet 1d6", "Undo:", "takes it.", "has no rulings")
    )
    assert not any(
        part in played.words for part in ("sixes", "why [WORD]", "best option", "hints", "campaign")
    )
    (saved,) = dicehall("games", "--json").json
    assert dicehall("verify", saved["id"]).status == dicehall("replay", saved["id"]).status == 0


def test_the_terminal_describes_it_and_works_out_its_odds(dicehall):
    assert "Bare Bones" in dicehall("rules").out
    assert "Bots: plain, random, easy, even, hard." in dicehall("rules", "bare").out
    assert "Built in" not in dicehall("rules", "bare").out
    assert (
        "Both sides play as the plain bot does."
        in dicehall("odds", "bare", "Ann", "Bo", "--battles", 9).words
    )
    assert dicehall("arena", "bare", "Ann", "Bo", "--battles", 9, "--json").json["first"] == "plain"
    assert "Bare Bones" in dicehall("play").out


@pytest.mark.parametrize("command", ["campaign", "character"])
def test_the_terminal_lists_it_for_no_campaign_or_builder(dicehall, command):
    listed = dicehall(command, "new").out
    assert "Risus" in listed
    assert "Bare Bones" not in listed


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("campaign new bare", "Bare Bones has no campaign."),
        ("character new bare", "Bare Bones has no character builder."),
        ("character import bare -", "Bare Bones has no character sheets"),
        ("sheet - --game bare", "Bare Bones has no character sheets"),
        ("rules bare ties", "Bare Bones has no rulings."),
        ("rate bare", "Bare Bones has no point values"),
        ("balance bare Ann", "Bare Bones has no point values"),
        ("odds bare --table", "Bare Bones has no roster"),
        ("play bare Ann,Cy Bo", "A side in Bare Bones has at most 1 unit, not 2."),
        ("play bare Ann:elite Bo", 'no crews or unit options, so "elite" means nothing'),
    ],
)
def test_the_terminal_refuses_the_rest(dicehall, command, refusal):
    ran = dicehall(*command.split(), typed="Ann")
    assert (ran.status, refusal in " ".join(ran.err.split())) == (2, True), ran.err


def test_the_pages_offer_only_what_it_has(client):
    for path in ("/", "/rules", "/odds"):
        assert "Bare Bones" in client.get(path).text
    for path in ("/campaigns", "/characters"):
        assert "Bare Bones" not in client.get(path).text
    assert set(re.findall(r'href="/odds/bare/(\w+)"', client.get("/odds").text)) == {"matchup", "arena"}
    setup = client.get("/new/bare").text
    assert "Start the game" in setup
    assert not any(part in setup for part in ("Make it fair", "roster", "Remove", "Its own seat"))
    assert "has no rulings" in client.get("/rules/bare").text
    assert "Sampled from" in client.get("/odds/bare/matchup?ask=1").text


def test_the_pages_set_it_up_and_open_its_table_and_desk(client):
    def carried(page):
        return re.search(r'name="setup" value="([^"]*)"', page.text)[1].replace("&#34;", '"')

    changed = client.post(
        "/new/draft", data={"setup": carried(client.get("/new/bare")), "do": "add:0", "add0": "Ann"}
    )
    table = client.post("/new/start", data={"setup": carried(changed)})
    assert all(part in table.text for part in ("Ann against South", "Bet on 3 or more?", "Wins"))
    assert "sixes" not in table.text
    desk = client.get(table.url.path.replace("/first", "/referee/desk"))
    assert "Wins (0)" in desk.text


@pytest.mark.parametrize(
    ("method", "path", "refusal"),
    [
        ("GET", "/campaigns/new/bare", "has no campaign."),
        ("POST", "/campaigns/new/bare", "has no campaign."),
        ("POST", "/characters/build/bare", "has no character builder."),
        ("GET", "/sheets/bare", "has no record sheets."),
        ("GET", "/odds/bare/rate", "Choose matchup or arena."),
    ],
)
def test_the_pages_refuse_the_rest(client, method, path, refusal):
    answer = client.request(method, path, data={"name": "Ours"} if method == "POST" else None)
    assert (answer.is_client_error, refusal in answer.text) == (True, True)


def test_the_api_plays_it(api):
    assert api.get("/games/bare")["features"] == []
    assert "campaign" in api.get("/games")[0]["features"]
    seats = api.start("bare")
    play_a_turn(seats)
    assert seats["spectator"].get("/seat")["view"]["status"] == "Up next: 1"
    assert "sixes" not in str(seats["first"].get("/seat"))
    assert "sixes" in str(seats["referee"].get("/seat"))
    assert api.send("GET", "/games/bare/art/emblem").text.startswith("<svg")


@pytest.mark.parametrize(
    ("path", "body", "refusal"),
    [
        ("/campaigns", {"game": "bare", "name": "Ours"}, "has no campaign."),
        ("/builders", {"game": "bare"}, "has no character builder."),
        ("/characters", {"game": "bare", "text": "Ann"}, "has no character sheets"),
        ("/games/bare/sheet", {"unit": "Ann"}, "has no record sheets."),
        ("/odds/rate", {"game": "bare"}, "has no point values"),
        ("/matches", {"game": "bare", "sides": ["2 x Ann", "Bo"]}, "at most 1 unit"),
    ],
)
def test_the_api_refuses_the_rest(api, path, body, refusal):
    answer = api.send("POST", path, body)
    assert (answer.status_code, refusal in answer.json()["error"]) == (400, True), answer.text


async def test_discord_plays_it(server, ann):
    await ann.command("play", game="bare", adjust=True)
    assert "Show the odds" in ann.offered
    assert "Make it fair" not in ann.offered
    await ann.tap("Start")
    await ann.command("rulings")
    assert "Bare Bones has no rulings." in ann.reads
    await ann.command("move")
    while not server.match().outcome:
        await ann.take_default()
    assert "takes it." in server.match().outcome.text


async def test_discord_lists_it_only_where_it_fits(server):
    commands = [command.to_dict(server.env.bot.tree) for command in server.env.bot.tree.get_commands()]
    lists = {
        c["name"]: str(option.get("choices"))
        for c in commands
        for option in c["options"]
        if option["name"] == "game"
    }
    assert {name for name, choices in lists.items() if "bare" in choices} == {"play", "odds"}
    assert {"campaign", "character", "sheet", "upload", "rulings"} <= set(lists)
