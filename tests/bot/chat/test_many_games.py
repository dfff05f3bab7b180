"""Playing one game costs the same, however many others are stored."""

import sqlite3
from collections import Counter
from contextlib import closing

from bot.tables.model.durations import DAY

OTHERS = 5_000
"""Reading a row takes SQLite several steps, so one look at each game takes more than this."""


def store_others(path):
    """Copies of the first game in other servers, each with a seat, an event and a distant alarm."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "WITH RECURSIVE copies (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
            " INSERT INTO games (guild_id, channel_id, status, map_digest, table_json, created_at,"
            " updated_at, wake_at)"
            " SELECT n, n, status, map_digest, '{}', created_at, updated_at, updated_at + ?"
            " FROM copies, games WHERE id = 1",
            (OTHERS, 365 * DAY),
        )
        connection.execute("INSERT INTO seats SELECT id, id FROM games WHERE id > 1")
        connection.execute("INSERT INTO events SELECT id, 0, '{}' FROM games WHERE id > 1")


def count_steps(connection, steps):
    """Notes the most steps of SQLite's machine that each statement has taken."""
    statement, taken = "", 0

    def begin(text):
        nonlocal statement, taken
        statement, taken = text, 0

    def step():
        nonlocal taken
        taken += 1
        steps[statement] = max(steps[statement], taken)

    connection.set_trace_callback(begin)
    connection.set_progress_handler(step, 1)


async def test_no_statement_of_a_move_or_of_due_work_reads_every_game(club):
    await club.start(club.ada, club.bob, cpus=1, turn_time="24h")
    await club.arrange("0: ohio 30 | 1: indiana 30, texas 30 | 2: maine 30")
    store_others(club.database)
    database, steps = club.bot.database, Counter()
    for connection in (database._writer, database._reader):
        count_steps(connection._sqlite, steps)

    await club.pick(club.ada, "Choose", "Ohio 30 → Indiana")
    await club.tap(club.ada, "Roll")
    await club.type(club.ada, "done")
    await club.wait(DAY + 1)
    await club.let_cpus_play()
    assert await club.on_turn() is club.ada
    await club.type(club.ada, "games")
    assert 0 < max(steps.values()) < OTHERS, steps.most_common(1)

    await database.fetch("SELECT max(updated_at) FROM games")
    assert max(steps.values()) > OTHERS, "a scan would have been noticed"
