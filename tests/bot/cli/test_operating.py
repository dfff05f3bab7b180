"""Doctor, backup and restore, the lock, the endpoint, shards and the log."""

import asyncio
import gzip
import json
import logging
import os
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot.app import create_bot
from bot.running import logs, startup
from bot.settings import Settings
from bot.tables.storage.database import APPLICATION_ID
from tests.bot.harness.loopback import TOKEN, StandIn

FIRST_FORMAT = Path(__file__).parents[1] / "tables" / "storage" / "format-1.db.gz"


@pytest.fixture
def database(tmp_path, monkeypatch):
    """Nine games, in the folder that the commands run in. No token is set."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "marchlands.db"
    path.write_bytes(gzip.decompress(FIRST_FORMAT.read_bytes()))
    return path


def games_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


async def outcome(process):
    out, err = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, out.decode(), err.decode()


async def test_a_running_bot_is_checked_watched_backed_up_and_alone(database, marchlands):
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        port = free.getsockname()[1]
    settings = {"DISCORD_TOKEN": TOKEN, "MARCHLANDS_MONITOR_PORT": str(port)}
    async with StandIn() as discord, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        bot = await discord.start_bot(database.parent, **settings)
        try:
            await asyncio.wait_for(bot.stdout.readline(), 60)
            await discord.type("new")
            await discord.hears("5 open seats")
            assert await (await http.get("/health")).text() == "ok\n"
            figures = await (await http.get("/metrics")).text()
            assert "marchlands_games_set_aside 0.0" in figures
            assert "marchlands_answer_seconds_bucket" in figures

            assert marchlands("backup", "copy.db", "--json").json()["games"] == 10
            assert "already running" in marchlands("restore", "copy.db").complaint()
            second = await discord.start_bot(database.parent, **settings)
            doctor = await discord.start_bot(database.parent, "doctor", **settings)
            code, _, err = await outcome(second)
            assert (code, "another Marchlands is already running" in err) == (1, True)
            code, out, _ = await outcome(doctor)
        finally:
            bot.kill()
            await bot.communicate()
    assert code == 0
    for said in ("is sound", "8 built-in maps draw", "complete in 1 of 1", "client_id=100"):
        assert said in out
    assert TOKEN not in out
    # The killed bot has left its journal behind, and its lock.
    assert (await asyncio.to_thread(marchlands, "restore", "copy.db")).code == 0
    assert games_in(database) == games_in(f"{database}.replaced-1") == 10


def test_doctor_names_every_fault_that_it_finds(database, marchlands):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before, result = database.read_bytes(), marchlands("doctor", "--json")
    failed = {
        each["check"]: each["says"]
        for each in json.loads(result.out)["checks"]
        if each["verdict"] == "failed"
    }
    assert result.code == 1
    assert "newer" in failed["database"]
    assert "not set" in failed["token"]
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("marchlands.db", "live database"),
        ("notes.txt", "left alone"),
        (".", "folder"),
        ("missing/copy.db", "no folder"),
    ],
)
def test_a_backup_overwrites_nothing_but_a_backup(database, marchlands, target, cause):
    Path("notes.txt").write_text("Mine.")
    assert cause in marchlands("backup", target).complaint()
    assert (games_in(database), Path("notes.txt").read_text()) == (9, "Mine.")


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot sync a folder")
@pytest.mark.parametrize(("command", "name"), [("backup", "copy.db"), ("restore", "marchlands.db")])
def test_a_copy_is_synced_and_then_its_folder(database, marchlands, monkeypatch, command, name):
    assert marchlands("backup", "copy.db").code == 0
    target, synced = database.with_name(name), []

    def note_sync(handle):
        synced.append((os.fstat(handle).st_ino, target.stat().st_ino))

    monkeypatch.setattr(os, "fsync", note_sync)
    assert marchlands(command, "copy.db").code == 0
    copy, folder = target.stat().st_ino, target.parent.stat().st_ino
    assert (synced[0][0], synced[-1]) == (copy, (folder, copy))


def test_a_damaged_database_does_not_replace_the_last_good_backup(database, marchlands):
    assert marchlands("backup", "copy.db").code == 0
    with database.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 5 * 4096)
    assert "marchlands.db" in marchlands("backup", "copy.db").complaint()
    assert games_in("copy.db") == 9
    assert not list(database.parent.glob(".copy*"))


def test_only_a_backup_that_this_release_can_read_is_restored(database, marchlands):
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE games (id, status)")
        assert "not a Marchlands" in marchlands("restore", "other.db").complaint()
        other.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 999")
        assert "newer" in marchlands("restore", "other.db").complaint()
    assert games_in(database) == 9


async def test_the_bot_opens_as_many_shards_as_discord_recommends(tmp_path):
    async with StandIn() as discord:
        discord.rest.shards = 2
        far = discord.add_channel(discord.add_guild(1 << 22))
        bot = await discord.start_bot(tmp_path, DISCORD_TOKEN=TOKEN)
        try:
            await asyncio.wait_for(bot.stdout.readline(), 60)
            await discord.command(far, discord.ada, "new")
            await discord.hears("open seats")
        finally:
            bot.terminate()
    code, _, log = await outcome(bot)
    assert (code, "servers: 2, shards: 2" in log) == (0, True)


async def test_starts_that_come_to_nothing_wait_longer_and_longer(database, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    client = create_bot(Settings(database=database))
    await client.database.open()
    monkeypatch.setattr(startup, "asyncio", SimpleNamespace(sleep=sleep))
    for _ in range(14):
        await startup.back_off(client)
    await client.tables.installation.note_good_start()
    await startup.back_off(client)
    await client.database.close()
    assert waits == [2, 4, 8, 16, 32, 64, 120, 120, 120]


def test_no_secret_reaches_the_log_even_inside_an_error():
    try:
        raise ValueError(f"{TOKEN} {'5eed' * 8} PATCH /webhooks/100/aW50ZXI.x/messages/@original")
    except ValueError as error:
        fault = (ValueError, error, error.__traceback__)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "game 7 failed", (), fault)
    last = logs._RedactingFormatter(TOKEN).format(record).splitlines()[-1]
    assert last == "ValueError: [secret] [secret] PATCH /webhooks/[secret]/messages/@original"


def test_doctor_sees_a_misspelt_variable_a_taken_port_and_a_damaged_game(
    database, marchlands, monkeypatch
):
    with closing(sqlite3.connect(database)) as connection, connection:
        [(game,)] = connection.execute("SELECT min(id) FROM games WHERE status = 'playing'")
        connection.execute("UPDATE games SET state_json = '{' WHERE id = ?", (game,))
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        monkeypatch.setenv("MARCHLANDS_MONITOR_PORT", str(taken.getsockname()[1]))
        monkeypatch.setenv("MARCHLANDS_DATABSE", "other.db")
        said = marchlands("doctor").out
    for words in ("is it MARCHLANDS_DATABASE?", "is not free", f"set aside: game {game}"):
        assert words in said


def test_a_restore_says_where_it_went_and_leaves_the_file_to_its_owner(database, marchlands):
    owner = os.geteuid() or 65534
    os.chown(database, owner, -1)
    assert marchlands("backup", "copy.db").code == 0
    assert f"Restored {database}." in marchlands("restore", "copy.db").out
    assert database.stat().st_uid == owner
    database.unlink()
    assert "There was none before" in marchlands("restore", "copy.db").out
