"""The result, ratings, replays, dice and following."""

import io
import json
import re

import pytest
from PIL import Image

from bot.tables.model.durations import DAY
from bot.tables.model.table import Status
from engine.record import verify


async def concede(club, person, to):
    await club.tap(person, "Concede", await club.type(person, "concede", to=to))


async def resign(club, person):
    await club.tap(person, "Resign", await club.type(person, "resign"))


async def points(club):
    leaders = await club.bot.tables.ratings.leaders(club.guild.id, 10)
    return {each.name: each.points for each in leaders}


async def cpu_game(club, follower=None):
    await club.type(club.ada, "new", map="duel", cpus=3)
    await club.type(club.ada, "leave")
    await club.type(club.ada, "start")
    if follower:
        await club.pick(follower, "Zoom, log", "Follow")
    await club.let_cpus_play()


async def test_the_result_is_short_and_its_buttons_have_the_chart_and_the_record(club):
    await cpu_game(club)
    ending, game = club.board, await club.game()
    assert list(ending.files) == ["board.png"]
    for told in ("wins", "\n3. ", game.state.seed):
        assert told in ending.text
    [export] = (await club.type(club.sam, "export")).files.values()
    [digest] = re.findall(r"\?sha256=(\w+)\)", ending.text)
    assert verify(json.loads(export), digest).winner == game.state.winner
    replay = await club.tap(club.sam, "Replay")
    assert "chart.png" in replay.files
    assert "Biggest battle" in replay.text

    await club.type(club.bob, "new")
    film = Image.open(io.BytesIO((await club.type(club.sam, "replay")).files["replay.gif"]))
    assert film.n_frames > 5
    await club.type(club.bob, "cpu add")
    await club.type(club.bob, "start")
    dice = await club.tap(club.sam, "Dice", ending)
    assert dice.files["marchlands-duel-1.json"] == export
    assert "fair dice" in dice.text
    assert digest in dice.text


async def test_an_abandoned_game_leaves_the_standings_to_its_picture(club):
    await club.start(club.ada, cpus=1)
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    assert not re.search("territories|cards", club.board.text)
    assert list((await club.tap(club.sam, "Dice")).files) == ["marchlands-usa-1.json"]


async def test_the_last_to_fall_hears_who_won_in_one_ping_with_the_others(club):
    await club.start(club.ada, club.bob, club.sam)
    await club.arrange("0: ohio 30, texas 30 | 1: indiana 1 | 2: oklahoma 1", rest=0)
    await club.type(club.ada, "turn", orders="blitz indiana")
    pinged = len(club.pings())
    await club.type(club.ada, "blitz", target="oklahoma")
    assert len(club.said("You can go on watching")) == 1
    [ping] = club.said("the game is over")
    assert ping.text.endswith("**Ada** wins.")
    assert club.pings()[pinged:] == [club.bob.id, club.sam.id]


async def test_anyone_can_step_through_the_turns_so_far(club):
    await club.start(club.ada, cpus=2)
    await club.pass_turn(club.ada)
    await club.let_cpus_play()
    panel = await club.pick(club.sam, "Zoom, log", "Earlier turns")
    assert "turn 4 of 4" in panel.text
    assert "▶" not in panel.buttons
    await club.tap(club.sam, "⏮", panel)
    start = panel.files["turn.png"]
    await club.tap(club.sam, "▶", panel)
    assert "**Ada** placed" in panel.text
    assert panel.files["turn.png"] != start


async def test_a_follower_hears_of_each_knock_out_and_the_result_once(club):
    await cpu_game(club, follower=club.sam)
    await club.type(club.bob, "map")
    knock_out, result = (each.text for each in club.dms(club.sam))
    assert "knocked out" in knock_out
    assert "wins" in result


async def test_following_can_be_stopped_and_closed_dms_trouble_nobody(club):
    await club.start(club.ada, cpus=1)
    await club.tap(club.sam, "Stop", await club.pick(club.sam, "Zoom, log", "Follow"))
    await club.pick(club.bob, "Zoom, log", "Follow")
    club.close_dms(club.bob)
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    assert club.dms(club.sam) == club.said("DMs") == []
    assert await club.bot.tables.store.due_games(float("inf")) == []


async def test_a_rematch_has_the_same_settings_and_sides(club):
    await club.type(club.ada, "new", map="usa", teams="2v2", level="hard", turn_time="5m", rounds=1)
    await club.type(club.bob, "join")
    for command in ("cpu add", "cpu add", "start"):
        await club.type(club.ada, command)
    while (await club.game()).is_open:
        await club.let_cpus_play()
        if (await club.game()).is_open:
            await club.pass_turn(await club.on_turn())
    before, ending = await club.game(), club.board
    assert "after 1 round." in ending.text
    assert "those who played" in (await club.tap(club.sam, "Rematch", ending)).text
    await club.tap(club.bob, "Rematch", ending)
    await club.tap(club.ada, "Rematch", ending)
    game = await club.game()
    assert (game.status, game.map.id, game.table.turn_seconds) == (Status.LOBBY, "usa", 300)
    assert game.table.options == before.table.options
    levels = [each.cpu for each in game.table.entrants]
    assert levels in ([None, None, "hard", "hard"], ["hard", "hard", None, None])
    assert "**Ada**" in club.boards()[-1].text


async def test_a_result_moves_ratings_exactly_once(club):
    await club.start(club.ada, club.bob, cpus=1)
    await club.play_rounds(2)
    question = await club.type(club.ada, "concede")
    await club.together(*(club.tapping(club.ada, "Concede", question) for _ in range(2)))
    rated = await points(club)
    assert rated["Bob"] > 1000 > rated["Ada"]
    assert f"Bob +{rated['Bob'] - 1000}" in club.board.text
    await club.restart()
    async with club.bot.tables.changing((await club.game()).id):
        pass
    assert await points(club) == rated
    board = await club.type(club.sam, "leaderboard")
    assert f"🥇 **Bob** · {rated['Bob']} · won 1 of 1" in board.text
    stats = await club.type(club.sam, "stats", player=club.bob)
    assert "normal CPU: won 1 of 1" in stats.text

    elsewhere = club.env.create_guild("Other")
    far, visitor = elsewhere.create_text_channel("far"), elsewhere.add_member(club.bob.user)
    assert "No finished game" in (await club.type(visitor, "stats", channel=far)).text


@pytest.mark.parametrize("why", ["hints", "abandoned", "alone"])
async def test_what_is_not_rated(club, why):
    await club.start(
        *[club.ada, club.bob][: 1 + (why != "alone")], cpus=1, hints=why == "hints", rounds=1
    )
    if why == "abandoned":
        moderator = club.member("Mo", manage_channels=True)
        await club.tap(moderator, "End the game", await club.type(moderator, "abandon"))
    while (await club.game()).is_open:
        await club.pass_turn(await club.on_turn())
        await club.let_cpus_play()
    assert await points(club) == {}
    counted = "normal CPU: won 0 of 1" in (await club.type(club.ada, "stats")).text
    assert counted == (why != "abandoned")


async def test_those_who_resign_rank_lowest_in_the_order_of_leaving(club):
    cyd = club.member("Cyd")
    await club.start(club.ada, club.bob, club.sam, cyd)
    await club.drop_fair_play()
    await resign(club, club.bob)
    await resign(club, cyd)
    await club.tap(
        newcomer := club.member("Nia"), "Take Bob", await club.type(newcomer, "takeover")
    )
    for person in (club.ada, club.sam):
        await concede(club, person, newcomer)
    assert list(await points(club))[::4] == ["Nia", "Bob"]
    assert list(await points(club))[3] == "Cyd"


async def test_a_seat_that_a_cpu_has_played_earns_nothing_for_a_win(club):
    await club.start(club.ada, club.bob)
    await club.drop_fair_play()
    for _ in range(3):
        await club.wait(DAY)
        await club.pass_turn(club.bob)
    await club.let_cpus_play()
    await club.type(club.ada, "back")
    await concede(club, club.bob, club.ada)
    assert list(await points(club)) == ["Bob"]


async def test_teammates_rise_and_fall_together(club):
    people = [club.ada, club.bob, club.sam, club.member("Cyd")]
    await club.start(*people, teams="2v2")
    await club.play_rounds(2)
    for person in people[:2]:
        await concede(club, person, club.sam)
    rated = await points(club)
    assert rated["Sam"] == rated["Cyd"] > rated["Ada"] == rated["Bob"]
