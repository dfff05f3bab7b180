"""From the sign-up to the winner, with a no-show, a resignation and a restart on the way."""

from collections import Counter

from bot.tables.model.durations import HOUR
from engine.options import Start
from engine.record import verify


async def test_a_knock_out_of_twelve(club, cup):
    await cup.start(12, turn_time="1h")
    running = await cup.running()
    assert list(running) == [("P5", "P12"), ("P6", "P11"), ("P7", "P10"), ("P8", "P9")]
    thread = running["P5", "P12"]
    assert thread.name == "P12 vs P5 · Round 1 · Spring Cup"
    assert club.said("your cup game has begun: **Spring Cup · Round 1**", thread)
    assert "Spring Cup · Round 1" in club.boards(thread)[-1].text
    assert set(club.pings()) == {each.id for each in cup.players[4:]}
    assert (await club.game(thread)).table.options.start is Start.BALANCED
    assert f"<#{thread.id}>" in cup.live.text
    assert cup.live.alt.startswith("The bracket of Spring Cup. Still in: P1, P2,")

    await club.pass_turn(await cup.on_turn(running["P6", "P11"]), running["P6", "P11"])
    await club.pass_turn(await cup.on_turn(running["P6", "P11"]), running["P6", "P11"])
    await cup.resign(cup.player("P6"), running["P6", "P11"])
    await cup.conquer(cup.player("P10"), running["P7", "P10"])
    await cup.organise("restart", channel=running["P8", "P9"])
    await club.restart(down=60)
    await club.wait(0)
    assert club.said("**Ada** has restarted the game between P8 and P9")
    running = await cup.running()
    assert set(running) == {("P5", "P12"), ("P8", "P9"), ("P3", "P11"), ("P2", "P10")}
    for names in ("P8", "P9"), ("P3", "P11"), ("P2", "P10"):
        await cup.conquer(cup.player(names[0]), running[names])
    await club.wait(0)
    for names in ("P1", "P8"), ("P2", "P3"):
        await cup.conquer(cup.player(names[0]), (await cup.running())[names])

    # P5 never turns up.
    while (await club.game(thread)).is_open:
        if await cup.on_turn(thread) is cup.player("P12"):
            await club.pass_turn(cup.player("P12"), thread)
        else:
            await club.wait(HOUR + 60)
    await cup.play_out()

    exported = await cup.export()
    assert exported["winner"] == "P1"
    assert [(game["round"], game["winner"], game["outcome"]) for game in exported["games"]] == [
        *[(1, "P12", "forfeit"), (1, "P11", "forfeit"), (1, "P10", "played"), (1, "P8", "played")],
        *[(2, name, "played") for name in ("P1", "P2", "P3", "P4")],
        *[(3, "P1", "played"), (3, "P2", "played"), (4, "P1", "played")],
    ]
    assert len(club.channel.threads) == 11
    assert club.said(f"<@{cup.players[0].id}> wins **Spring Cup**")
    assert cup.live.id == club.messages()[-1].id
    assert "Won by P1" in cup.live.alt
    assert verify((await club.bot.tables.record(await club.game(thread))).to_json())


async def test_a_swiss_of_nine(club, cup):
    await cup.start(9, format="swiss", turn_time="1h", missed_turns=1)
    running = await cup.running()
    assert list(running) == [("P1", "P5"), ("P2", "P6"), ("P3", "P7"), ("P4", "P8")]
    assert "P9 has a bye" in cup.live.text

    await cup.resign(cup.player("P5"), running["P1", "P5"])
    await cup.conquer(cup.player("P6"), running["P2", "P6"])
    await cup.organise("restart", player=cup.player("P2"))
    await club.restart(down=HOUR)
    await club.wait(0)
    await cup.conquer(cup.player("P2"), running["P2", "P6"])
    await cup.conquer(cup.player("P3"), running["P3", "P7"])
    # P8 never turns up.
    await club.pass_turn(cup.player("P4"), running["P4", "P8"])
    await club.wait(HOUR + 60)
    assert club.said("Round 2 of **Spring Cup** begins")
    await cup.play_out()

    exported = await cup.export()
    games, table = exported["games"], exported["standings"]
    assert [(game["winner"], game["outcome"], game["restarts"]) for game in games[:4]] == [
        ("P1", "walkover", 0),
        ("P2", "played", 1),
        ("P3", "played", 0),
        ("P4", "forfeit", 0),
    ]
    assert Counter(game["round"] for game in games) == {1: 4, 2: 4, 3: 4, 4: 4}
    assert len({frozenset(game["players"]) for game in games}) == len(club.channel.threads) == 16
    assert len({each["player"] for each in exported["byes"]}) == 4
    assert (exported["winner"], table[0]["points"]) == ("P1", 4)
    assert sum(each["points"] for each in table) == 20
    mine = await club.tap(cup.player("P9"), "My games", cup.live)
    assert mine.private
    assert "**Round 1** · You had a bye." in mine.text
