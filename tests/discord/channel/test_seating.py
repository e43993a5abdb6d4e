import pytest

from dicehall.engine.play.seats import PlayerKind
from dicehall.errors import NotFound
from dicehall.hall.catalogue import game_ids
from dicehall.hall.summary import Kind
from tests.discord.server import WEB_URL, labels, text_of


def player(server, seat):
    return next(place.player for place in server.seen().places if place.id == seat)


async def test_an_open_seat_is_joined_from_the_call(server, ann, bo):
    await ann.command("play", game="risus-mechs", scenario="duel", players="PEOPLE")
    assert "*open*" in server.calls()[0].content
    await bo.tap("Play", on=server.calls()[0])
    await bo.tap("Play Hunchback")
    assert "Bo takes the seat of **Hunchback**" in server.public()[-1].content
    assert player(server, "second").name == "Bo"
    assert "orders for Hunchback" in bo.reads


async def test_a_bot_fills_the_open_seat_and_the_game_goes_on(server, ann):
    await ann.command("play", game="risus-mechs", scenario="duel", players="PEOPLE")
    await ann.tap("Fire")
    assert "plain" in await ann.suggestions("bot", "bot", "pl")
    await ann.command("bot", bot="plain")
    assert (player(server, "second").bot, server.match().turns) == ("plain", 1)


async def test_a_friend_takes_over_from_the_bot(server, ann, bo):
    await ann.command("play", game="risus-mechs", scenario="duel")
    await bo.command("join")
    assert player(server, "second").kind is PlayerKind.PERSON
    assert "orders for Hunchback" in bo.reads
    assert "is now played by Bo" in text_of(server.reports()[-1])
    assert not any("takes the seat" in message.content for message in server.public())


@pytest.mark.parametrize("game", game_ids())
async def test_a_rival_gets_a_seat_in_every_game(ann, bo, game):
    await ann.command("play", game=game, rival=bo.actor)
    await bo.command("move")
    assert "no seat" not in ann.reads + bo.reads


async def test_a_player_who_may_act_but_need_not_is_told_who_is_awaited(ann, bo):
    await ann.command("play", game="risus", scenario="toll-bridge", rival=bo.actor)
    assert "Waiting for" not in ann.reads
    await ann.take_default()
    assert "Waiting for **Toll Troll** (Bo)" in ann.reads


async def test_nobody_is_their_own_rival(server, ann):
    await ann.command("play", game="dogfight", scenario="duel", rival=ann.actor)
    assert "somebody else" in ann.reads
    assert not server.hall.matches()


def without_goal(newcomer):
    goal, rest = newcomer.reads.split("\n", 1)
    assert "Your goal" in goal
    return rest


async def test_a_scene_with_one_seat_is_shared_by_whoever_joins(server, ann, bo):
    await ann.command("play", game="risus", scenario="great-cheese")
    await bo.command("join")
    await ann.command("move")
    assert without_goal(bo) == ann.reads
    assert "Ann, Bo" in text_of(server.boards()[0])


async def test_every_free_seat_of_a_scene_is_one_tap_from_play(server, ann, bo):
    await ann.command("play", game="scoundrels", scenario="cinder-quay", players="REFEREED")
    assert "Referee" in ann.offered
    await bo.tap("Play", on=server.boards()[0])
    await bo.tap("Play Pliers")
    assert without_goal(bo).startswith("Pliers")
    assert "Referee" not in bo.offered


async def launch(server, person, game="dogfight"):
    await person.command("campaign", game=game, name="The long war")
    while not server.hall.matches(Kind.CAMPAIGN)[0].playing:
        await person.take_default()


async def test_joining_a_campaigns_only_seat_turns_nobody_out(server, ann, bo):
    await launch(server, ann)
    await bo.command("join")
    await ann.command("move")
    assert without_goal(bo) == ann.reads
    assert "your order" in ann.reads
    await bo.command("join", seat="second")
    assert "You play for the other side" in bo.reads


async def test_leaving_a_campaign_ends_the_links_that_it_gave_to_its_game(server, ann):
    await launch(server, ann)
    token = server.hall.links.token(server.match().id, "first")
    await ann.tap("Seats", on=server.boards()[0])
    for label in ("Change a seat", "Players", "Leave it"):
        await ann.tap(label)
    with pytest.raises(NotFound):
        server.hall.chair_for(token)


async def test_a_campaign_calls_off_its_game_which_then_awaits_nobody(server, ann, bo):
    await launch(server, ann)
    await ann.command("games")
    assert ann.reads.count("your turn") == 1
    await bo.tap("Seats", on=server.boards()[0])
    await bo.tap("Play Players")
    await bo.take_default()
    flight = server.boards()[-1]
    await bo.select("Your other questions", "")
    await bo.tap("Call the mission off")
    assert ["Players" in call.content for call in server.calls()] == [True]
    ended = next(board for board in server.boards() if board.id == flight.id)
    assert "called this game off" in text_of(ended)
    assert "Play" not in labels(ended)
    await ann.command("move")
    assert "Fly a mission" in ann.offered


async def test_ending_a_campaigns_game_leads_to_its_debrief(server, ann):
    await launch(server, ann)
    await ann.command("referee")
    await ann.tap("End the game")
    await ann.fill({"Reason": "Rain"})
    ended = ann.reads
    await ann.command("move")
    assert ended.endswith(ann.reads)


@pytest.mark.usefixtures("duel")
@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("join", {"seat": "first"}, "is taken"),
        ("join", {"seat": "referee"}, "must first open"),
        ("join", {"seat": "Hunchbock"}, "Did you mean Hunchback?"),
        ("bot", {"seat": "first"}, "Only whoever started it"),
        ("export", {"what": "BACKUP"}, "Only the referee"),
        ("whisper", {"text": "Psst", "seat": "first"}, "only between the referee and a player"),
        ("delete", {"name": "Hatchetman against Hunchback"}, "Only whoever started it"),
    ],
)
async def test_a_guest_cannot_do_the_hosts_part(server, bo, command, options, why):
    stamp = server.match().stamp
    await bo.command(command, **options)
    assert why in bo.reads
    assert server.match().stamp == stamp


@pytest.mark.usefixtures("duel")
async def test_a_player_cannot_read_the_other_sides_orders_by_taking_its_empty_seat(server, ann, bo):
    await ann.tap("Fire")
    await ann.command("leave")
    await bo.command("join", seat="first")
    assert "You play for the other side" in bo.reads


@pytest.mark.usefixtures("duel")
async def test_a_seats_link_dies_when_its_player_leaves(server, bo):
    token = server.hall.links.token(server.match().id, "second")
    await bo.command("leave")
    with pytest.raises(NotFound):
        server.hall.chair_for(token)


async def test_a_seat_is_given_to_a_player_on_the_web(server, ann, bo):
    await ann.command("play", game="risus-mechs", scenario="duel")
    await ann.command("seats")
    for label in ("Change a seat", "Hunchback", "Give it to a player on the web"):
        await ann.tap(label)
    assert f"{WEB_URL}/join#{server.hall.links.token(server.match().id, 'second')}" in ann.reads
    assert not any(WEB_URL in text_of(message) for message in server.public())
    assert "on the web" in text_of(server.boards()[0])
    await bo.command("join", seat="second")
    assert "is taken" in bo.reads


async def test_a_campaign_is_shared_by_all_who_join_and_they_all_get_its_game(server, ann, bo):
    await ann.command("campaign", game="risus-mechs", name="The long war")
    await bo.command("join")
    while not server.hall.matches(Kind.CAMPAIGN)[0].playing:
        await bo.take_default()
    await ann.command("move")
    assert without_goal(bo) == without_goal(ann)
    assert "orders for" in ann.reads


async def test_one_server_never_sees_anothers_games_campaigns_or_uploads(server, ann):
    await ann.command("upload", file=("grolfnar.txt", b"Grolfnar\nViking (4), Poet (3)"), game="risus")
    await ann.command("campaign", game="dogfight", name="Our squadron")
    await ann.command("play", game="risus-mechs", scenario="duel")
    assert len(await ann.suggestions("resume", "name", "")) == 2
    assert "Grolfnar" in await ann.suggestions("sheet", "name", "grol", game="risus")

    stranger = server.another().person("Cy")
    await stranger.command("games")
    assert "None yet" in stranger.reads
    assert await stranger.suggestions("resume", "name", "") == []
    assert await stranger.suggestions("sheet", "name", "grol", game="risus") == []
    for summary in server.hall.matches(None):
        await stranger.command("resume", name=summary.id)
        assert stranger.reads.startswith("No saved game")
    await stranger.command("sheet", name="Grolfnar", game="risus")
    assert stranger.reads.startswith("No character")


async def test_a_newcomer_to_a_scene_joins_and_brings_a_character(server, ann, bo):
    await ann.command("play", game="scoundrels", scenario="cinder-quay")
    cast = sum(len(group.cards) for group in server.seen().view.groups)
    await bo.command("join", seat="newcomer")
    await bo.take_default()
    assert sum(len(group.cards) for group in server.seen().view.groups) == cast + 1
    (seat,) = [place for place in server.seen().places if place.player.name == "Bo"]
    assert f"**{seat.name}**: Bo" in text_of(server.boards()[0])


async def test_a_campaign_moves_to_another_channel_with_its_game(server, ann):
    await launch(server, ann, "risus-mechs")
    ann.channel = server.channel = server.guild.create_text_channel("war")
    await ann.command("resume", name="The long war")
    await ann.take_default()
    assert len(server.boards()) == 2
    assert server.reports()


async def test_the_table_names_its_players_and_only_the_call_mentions_them(server, ann, bo, duel):
    board = text_of(server.boards()[0])
    assert "**Hatchetman**: Ann" in board
    assert "**Hunchback**: Bo" in board
    assert "<@" not in board
    assert f"Bo <@{bo.id}>" in server.calls()[0].content
