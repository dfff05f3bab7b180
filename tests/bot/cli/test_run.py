"""The real process, against a stand-in for Discord on loopback."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.bot.harness.loopback import TOKEN, StandIn


@pytest.fixture
async def stand_in():
    async with StandIn() as server:
        yield server


@pytest.fixture
async def run(stand_in, tmp_path):
    processes = []

    async def start(**settings):
        processes.append(await stand_in.start_bot(tmp_path, **settings))
        return processes[-1]

    yield start
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def complaint(process):
    """All that it printed, which must be one line."""
    out, err = await asyncio.wait_for(process.communicate(), 60)
    assert (process.returncode, out) == (1, b"")
    [line] = err.decode().splitlines()
    return line


async def test_a_missing_token_is_one_line(run):
    assert "DISCORD_TOKEN is not set" in await complaint(await run())


async def test_a_wrong_token_is_one_line_that_does_not_repeat_it(run):
    line = await complaint(await run(DISCORD_TOKEN="revoked.last.week"))
    assert "Discord refused DISCORD_TOKEN" in line
    assert "revoked" not in line


@pytest.mark.parametrize(("code", "words"), [(4004, "DISCORD_TOKEN"), (4011, "MARCHLANDS_SHARDS")])
async def test_a_gateway_that_turns_the_bot_away_is_one_line(run, stand_in, code, words):
    stand_in.close_code = code
    assert words in await complaint(await run(DISCORD_TOKEN=TOKEN, MARCHLANDS_LOG_LEVEL="error"))


async def test_no_network_is_one_line(run, stand_in):
    await stand_in.__aexit__()
    assert "cannot reach Discord" in await complaint(await run(DISCORD_TOKEN=TOKEN))


async def test_an_unusable_database_is_one_line(run, tmp_path):
    (tmp_path / "marchlands.db").write_text("These are my notes, and not a database.")
    assert "MARCHLANDS_DATABASE" in await complaint(await run(DISCORD_TOKEN=TOKEN))


async def test_cpus_play_by_themselves_and_go_on_after_sigterm(run, stand_in, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nMARCHLANDS_LOG_LEVEL=debug\n")

    async def stop(process):
        process.send_signal(signal.SIGTERM)
        _, err = await asyncio.wait_for(process.communicate(), 60)
        assert process.returncode == 0
        return err.decode()

    process = await run()
    invitation = await asyncio.wait_for(process.stdout.readline(), 60)
    assert b"client_id=100&scope=bot+applications.commands&permissions=309237763072" in invitation
    await stand_in.type("new", cpus=2)
    await stand_in.hears("open seats")
    await stand_in.type("leave")
    await stand_in.hears("4 open seats")
    await stand_in.type("start")
    await stand_in.hears("Round 2")
    log = await stop(process)

    process = await run()
    await stand_in.hears("Round 3")
    log += await stop(process)
    with closing(sqlite3.connect(tmp_path / "marchlands.db")) as database:
        [(seed,)] = database.execute("SELECT json_extract(state_json, '$.seed') FROM games")
    assert "ready as Marchlands" in log
    for unwanted in (TOKEN, seed, "interaction-secret", "ERROR", "Traceback"):
        assert unwanted not in log
