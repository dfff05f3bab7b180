async def test_an_ordinary_game_has_lessons_for_its_first_round_only(web_club, connect):
    await web_club.start(web_club.ada, web_club.bob, map="duel")
    ada, bob = await connect(web_club.ada), await connect(web_club.bob)
    assert ada.state["lessons"]["position"].startswith("Placing: ")
    assert bob.state["lessons"] is None
    await web_club.play_rounds(1)
    assert (await connect(web_club.ada)).state["lessons"] is None


async def test_a_rated_game_gives_no_hint(web_club, connect):
    await web_club.start(web_club.ada, web_club.bob, map="duel")
    ada = await connect(web_club.ada)
    assert "hint" not in ada.state["choices"]["others"]
    [line] = (await ada.ask("hint"))["lines"]
    assert line.startswith("Hints are off")


async def test_a_spectator_gets_no_hint(web_club, connect):
    await web_club.type(web_club.ada, "learn")
    answer = await (await connect(web_club.sam)).ask("hint")
    assert (answer["type"], answer["reason"]) == ("refused", "spectator")
