"""Several moves, readers or writers at once on one database file."""

import asyncio
import sqlite3
import threading

import pytest

from bot.tables.rules import lobby
from bot.tables.storage.store import Outdated
from engine.options import Options
from tests.bot.tables.bare_tables import HOST, BareTables


@pytest.fixture
async def database(bare):
    await bare.open("usa", Options(), people=2)
    await bare.tables.database.execute("CREATE TABLE notes (note UNIQUE)")
    return bare.tables.database


@pytest.fixture
def statements(database):
    """Each one that SQLite runs from now on, with its thread."""
    seen = []
    for connection in (database._writer, database._reader):
        connection._sqlite.set_trace_callback(
            lambda statement: seen.append((statement, threading.current_thread()))
        )
    return seen


def note(database, text):
    return database.execute("INSERT INTO notes VALUES (?)", (text,))


async def notes(database):
    return sorted(each for (each,) in await database.fetch("SELECT note FROM notes"))


async def test_writes_that_arrive_together_share_one_commit(database, statements):
    await asyncio.gather(*(note(database, number) for number in range(20)))
    assert [statement for statement, _ in statements].count("COMMIT") == 1
    assert await notes(database) == list(range(20))


async def test_a_failing_write_is_undone_whole_and_fails_no_other(database):
    async def half_done(connection):
        await connection.execute("INSERT INTO notes VALUES ('half')")
        await connection.execute("INSERT INTO notes VALUES ('first')")

    writes = note(database, "first"), database.write(half_done), note(database, "last")
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(each) for each in outcomes] == [list, sqlite3.IntegrityError, list]
    assert await notes(database) == ["first", "last"]


async def test_a_read_neither_waits_for_a_write_nor_sees_it_early(database):
    written, may_commit = threading.Event(), threading.Event()

    async def slow(connection):
        await connection.execute("INSERT INTO notes VALUES ('slow')")
        written.set()
        may_commit.wait(30)

    writing = asyncio.create_task(database.write(slow))
    await asyncio.to_thread(written.wait, 30)
    assert await notes(database) == []
    assert not writing.done()
    may_commit.set()
    await writing
    assert await notes(database) == ["slow"]


async def test_a_read_cannot_write(database):
    with pytest.raises(Exception, match="readonly"):
        await database.fetch("INSERT INTO notes VALUES ('read')")


async def test_no_sql_runs_on_the_event_loop(bare, statements):
    await bare.ask(HOST, lobby.start)
    await bare.wait(3 * 24 * 60 * 60)
    assert any(statement.startswith("UPDATE games") for statement, _ in statements)
    assert threading.current_thread() not in {thread for _, thread in statements}


async def test_commits_and_checkpoints_reach_the_disk_itself(database):
    """Without `fullfsync`, macOS stops at the drive's cache."""
    await note(database, "synced")
    async with database.reading() as writer:
        for pragma, wanted in {"fullfsync": 1, "checkpoint_fullfsync": 1, "synchronous": 2}.items():
            [(value,)] = await writer.execute_fetchall(f"PRAGMA {pragma}")
            assert value == wanted, pragma


@pytest.fixture
async def second_writer(bare, database):
    second = BareTables(bare.path)
    await second.start_up()
    second.game_id = bare.game_id
    yield second
    await second.shut_down()


async def users(bare):
    return [each.user_id for each in (await bare.game()).table.entrants]


async def test_a_save_over_another_writers_is_refused(bare, second_writer):
    with pytest.raises(Outdated):  # noqa: PT012
        async with bare.tables.changing(bare.game_id) as change:
            lobby.join(change, bare.caller(3))
            await second_writer.tables.change(
                bare.game_id, lambda theirs: lobby.join(theirs, bare.caller(4))
            )
    assert await users(bare) == [1, 2, 4]


async def test_a_refused_change_is_made_again_on_the_other_writers_game(bare, second_writer):
    interruptions = [lambda theirs: lobby.join(theirs, bare.caller(4))]

    async def join_slowly(change):
        lobby.join(change, bare.caller(3))
        if interruptions:
            await second_writer.tables.change(bare.game_id, interruptions.pop())

    await bare.tables.change(bare.game_id, join_slowly)
    assert await users(bare) == await users(second_writer) == [1, 2, 4, 3]
