"""`/forgetme`, and the data of a server that removed the bot."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.tables.model.durations import DAY
from bot.tables.model.table import Status
from engine.record import verify


def on_disk(club):
    return b"".join(each.read_bytes() for each in club.database.parent.glob("games.db*"))


def dump(club):
    with closing(sqlite3.connect(club.database)) as connection:
        return "\n".join(connection.iterdump())


async def forget(club, person):
    question = await club.type(person, "forgetme")
    await club.tap(person, "Delete my data", question)
    assert "Done" in question.text


async def test_nothing_of_the_person_is_left_and_the_others_games_stay_whole(club):
    zed = club.member("Zebedee")
    ended, watched, hosted, alone = (club.guild.create_text_channel(name) for name in "abcd")
    await club.type(zed, "notify", where="both", quiet="1-2", timezone="Reykjavik")
    for channel, people in ((ended, (zed, club.bob)), (watched, (club.ada, club.bob))):
        await club.type(people[0], "new", channel=channel, map="duel")
        await club.type(people[1], "join", channel=channel)
        await club.type(people[0], "start", channel=channel)
    await club.pass_turn(zed, ended)
    await club.tap(club.bob, "Concede", await club.type(club.bob, "concede", channel=ended))
    await club.pick(zed, "Zoom, log", "Follow", club.boards(watched)[0])
    for channel in (hosted, alone):
        await club.type(zed, "new", channel=channel)
    await club.type(club.sam, "join", channel=hosted)
    await club.start(club.ada, club.bob, club.sam)
    await club.tap(club.ada, "Resign", await club.type(club.ada, "resign"))
    await club.tap(zed, "Take Ada", await club.type(zed, "takeover"))
    await club.type(zed, "away", days=2)
    await club.type(zed, "pause")
    assert str(zed.id) in dump(club)

    await forget(club, zed)
    await club.let_cpus_play()
    for trace in (str(zed.id), "Zebedee", "Reykjavik"):
        assert trace not in dump(club)
        assert trace.encode() not in on_disk(club)
    assert await club.on_turn() is club.bob
    assert "**Former player** took over from Ada" in (await club.type(club.bob, "log")).text
    assert "Sam can add CPUs" in club.boards(hosted)[0].text
    assert (await club.game(alone)).status is Status.ABANDONED
    [record] = (await club.type(club.bob, "export", channel=ended)).files.values()
    assert verify(json.loads(record)).winner == 0
    assert "Won 0 of 1" in (await club.type(club.bob, "stats")).text
    assert "Former player** wins" in (await club.type(club.bob, "map", channel=ended)).text

    await club.tap(club.sam, "Concede", await club.type(club.sam, "concede"))
    assert "**Bob** wins" in club.board.text


async def test_it_asks_first(club):
    await club.start(club.ada, club.bob)
    await club.tap(club.ada, "Cancel", await club.type(club.ada, "forgetme"))
    assert await club.on_turn() is club.ada


@pytest.mark.parametrize("returns", [False, True])
async def test_a_removed_servers_data_goes_after_30_days_unless_the_bot_is_back(club, returns):
    elsewhere = club.env.create_guild("Other")
    far, visitor = elsewhere.create_text_channel("far"), elsewhere.add_member(club.ada.user)
    await club.type(visitor, "new", channel=far)
    await club.type(club.member("Al", manage_guild=True), "config", map="usa")
    await club.start(club.ada, club.bob)
    with club.env._bot_scope():
        club.bot.dispatch("guild_remove", club.bot.get_guild(club.guild.id))
    await club.env.settle()
    await club.wait(29 * DAY)
    assert str(club.guild.id) in dump(club)
    if returns:
        await club.restart()
    await club.wait(DAY)
    assert (str(club.guild.id) in dump(club)) == returns
    assert dump(club).count('INSERT INTO "maps"') == 1 + returns
    assert await club.game(far)


async def test_a_server_that_left_while_the_bot_was_down_is_noticed(club):
    await club.start(club.ada, club.bob)
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute("UPDATE games SET guild_id = 5")
    await club.restart()
    await club.wait(31 * DAY)
    assert await club.game() is None


async def test_what_a_reading_backup_holds_in_the_journal_goes_once_it_is_done(club):
    await club.type(club.ada, "notify", quiet="1-2", timezone="Reykjavik")
    with closing(sqlite3.connect(club.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM games").fetchall()
        await forget(club, club.ada)
        await club.wait(1)
        assert b"Reykjavik" in on_disk(club)
    await club.wait(1)
    assert b"Reykjavik" not in on_disk(club)
