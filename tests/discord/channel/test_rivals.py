from dicehall.hall.summary import Kind


async def test_a_friend_joins_a_front_and_each_fights_on_their_own_side(server, ann, bo):
    await ann.command("career", game="tnt-mecha")
    await ann.tap("Play against a friend")
    await bo.command("join")
    for _ in range(2):
        for person in (ann, bo):
            await person.command("move")
            await person.take_default()
    assert server.hall.matches(Kind.CAMPAIGN)[0].playing
    await ann.command("move")
    await bo.command("move")
    assert "Return to Aldmark post" in ann.offered
    assert "Return to Vesk post" in bo.offered
