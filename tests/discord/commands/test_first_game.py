from tests.discord.test_whole_games import play_out


async def test_a_newcomer_has_the_goal_a_result_and_a_harder_rematch(server, ann):
    await ann.command("play", game="risus")
    first = server.match()
    assert "Your goal" in ann.reads and "💡 Both sides roll" in ann.reads
    await ann.take_default()
    assert "Your goal" not in ann.reads and "Both sides roll" not in ann.reads
    await play_out(server, ann)
    assert "against the even bot" in ann.screen.embeds[0].footer.text
    await ann.command("lessons", on=False)
    await ann.command("move")
    await ann.tap("Harder")
    assert server.match().id != first.id and server.match().title == first.title
    await ann.take_default()
    assert "💡" not in ann.reads


async def test_two_people_keep_their_seats_in_one_rematch(server, ann, bo, duel):
    await play_out(server, ann, bo)
    last = server.reports()[-1]
    await bo.tap("Rematch", on=last)
    await ann.tap("Rematch", on=last)
    assert len(server.hall.matches()) == 2
    await ann.take_default()
    await bo.take_default()
    assert server.match().turns == 1
