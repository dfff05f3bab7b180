import sqlite3
from contextlib import closing

import pytest

from bot.tables.storage import database
from bot.tables.storage.database import Database, DatabaseError


def ask(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


async def open_and_close(path):
    opened = Database(path)
    await opened.open()
    await opened.close()


async def test_a_new_file_is_made_in_wal_mode_at_the_latest_version(tmp_path):
    path = tmp_path / "new folder" / "games.db"
    await open_and_close(path)
    await open_and_close(path)
    assert ask(path, "PRAGMA journal_mode") == [("wal",)]
    assert ask(path, "PRAGMA user_version") == [(len(database.migrations()),)]


async def test_a_later_migration_runs_once_and_a_failing_one_changes_nothing(tmp_path, monkeypatch):
    path, scripts = tmp_path / "games.db", database.migrations()
    await open_and_close(path)
    monkeypatch.setattr(database, "migrations", lambda: [*scripts, "CREATE TABLE later (x); oops"])
    with pytest.raises(DatabaseError, match="syntax"):
        await open_and_close(path)
    assert ask(path, "PRAGMA user_version") == [(len(scripts),)]

    monkeypatch.setattr(database, "migrations", lambda: [*scripts, "CREATE TABLE later (x)"])
    await open_and_close(path)
    await open_and_close(path)
    assert ask(path, "PRAGMA user_version") == [(len(scripts) + 1,)]


@pytest.mark.parametrize("cause", ["newer Marchlands", "another program", "not a database"])
async def test_a_file_that_is_not_ours_to_change_is_refused_untouched(tmp_path, cause):
    path = tmp_path / "games.db"
    if cause == "newer Marchlands":
        await open_and_close(path)
        ask(path, "PRAGMA user_version = 999")
    elif cause == "another program":
        ask(path, "CREATE TABLE recipes (name)")
    else:
        path.write_text("shopping list\n" * 100)
    before = path.read_bytes()
    with pytest.raises(DatabaseError, match=cause):
        await open_and_close(path)
    assert path.read_bytes() == before


async def test_a_folder_in_the_files_place_is_named(tmp_path):
    with pytest.raises(DatabaseError, match=tmp_path.name):
        await open_and_close(tmp_path)
