"""`format-7.db.gz` was written by a release, and `format-7-controls.json` lists the buttons and
menus that it had posted. Later releases must open the one and obey the other: never remake them.
"""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.tables.model.durations import HOUR
from bot.tables.storage.database import APPLICATION_ID, Database
from bot.words import refusals
from bot.words.input_reasons import InputReason
from engine.record import replay
from engine.refusal import Refusal

STORED = gzip.decompress(Path(__file__).with_name("format-7.db.gz").read_bytes())
STORED_GUILD = 1456074443980800043
CONTROLS = json.loads(Path(__file__).with_name("format-7-controls.json").read_bytes())
"""By channel: each control's label, its custom_id and, for a menu, its first value."""


def for_club(club, text):
    """The simulated Discord counts its ids up, from a start that moves with each new command."""
    shift = club.guild.id - STORED_GUILD
    return re.sub(rf"\b{str(STORED_GUILD)[:-4]}\d{{4}}\b", lambda id: str(int(id[0]) + shift), text)


@pytest.fixture
async def channels(club, tmp_path):
    """The server as it was: its people and channels are made in the same order."""
    club.member("Al", manage_guild=True)
    channels = {name: club.guild.create_text_channel(name) for name in CONTROLS}
    await club.env.settle()
    await club.bot.close()
    club.database, stored = tmp_path / "upgraded.db", tmp_path / "stored.db"
    stored.write_bytes(STORED)
    with closing(sqlite3.connect(stored)) as old, closing(sqlite3.connect(club.database)) as new:
        new.executescript(for_club(club, "\n".join(old.iterdump())))
        new.executescript(f"PRAGMA user_version = 7; PRAGMA application_id = {APPLICATION_ID}")
    await club.restart()
    return channels


async def test_the_upgrade_keeps_every_row(tmp_path):
    before, after = tmp_path / "before.db", tmp_path / "after.db"
    for path in (before, after):
        path.write_bytes(STORED)
    database = Database(after)
    await database.open()
    await database.close()
    with closing(sqlite3.connect(before)) as old, closing(sqlite3.connect(after)) as new:
        # It named a board, and now names a ping that is deleted after its turn.
        old.execute("UPDATE games SET ping_message_id = NULL")
        old.execute(
            "UPDATE servers SET defaults_json ="
            " json_set(defaults_json, '$.start', 'plain', '$.language', 'en')"
        )
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            rows = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(each[0] for each in rows.description)
            assert set(new.execute(f"SELECT {columns} FROM {table}")) == set(rows), table


async def test_a_server_that_played_without_any_settings_keeps_the_plain_start(tmp_path):
    path = tmp_path / "games.db"
    path.write_bytes(STORED)
    with closing(sqlite3.connect(path)) as old:
        old.executescript("DELETE FROM servers")
    database = Database(path)
    await database.open()
    await database.close()
    with closing(sqlite3.connect(path)) as new:
        starts = new.execute("SELECT guild_id, json_extract(defaults_json, '$.start') FROM servers")
        assert list(starts) == [(STORED_GUILD, "plain")]


async def test_ratings_settings_and_maps_are_as_they_were(club, channels):
    assert "**Ada** · 1138 · won 1 of 1" in (await club.type(club.sam, "leaderboard")).text
    assert "Reykjavik" in (await club.type(club.bob, "notify")).text
    await club.type(club.sam, "new", map="isles")
    game = await club.game()
    assert (len(game.map.board.territories), game.table.turn_seconds) == (4, 12 * HOUR)


async def test_clocks_and_queues_go_on(club, channels):
    assert await club.time_left(channels["clock"]) == HOUR
    assert await club.time_left(channels["paused"]) is None

    club.channel = channels["clock"]
    await club.pass_turn(club.bob)
    await club.let_cpus_play()
    game = await club.game()
    assert (game.table.plans, game.table.followers) == ({}, [club.sam.id])

    club.channel = channels["claim"]
    await club.type(club.ada, "place", territory="ohio")
    assert (await club.game()).state.owner["texas"] == 1


@pytest.mark.parametrize("name", CONTROLS)
async def test_every_old_control_is_understood_and_the_record_verifies(club, channels, name):
    club.channel = channels[name]
    unknown = refusals.explain(Refusal(InputReason.UNKNOWN_CONTROL), None)
    watcher = club.member("Wes")
    for label, custom_id, value in CONTROLS[name]:
        player = await club.on_turn() if (await club.game()).has_started else club.ada
        board = await club.type(watcher, "map")
        tap = club.tapping(player or club.ada, custom_id=custom_id, on=board)
        if value:
            tap[1]["data"] |= {"component_type": 3, "values": [for_club(club, value)]}
        [answer] = await club.together(tap)
        assert not answer or answer.text != unknown, label

    game = await club.bot.tables.store.latest_started_in(club.channel.id)
    await club.bot.tables.close_channel(club.channel.id)
    game = await club.bot.tables.store.game(game.id)
    assert replay(await club.bot.tables.record(game)).armies == game.state.armies
