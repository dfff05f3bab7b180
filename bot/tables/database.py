"""The SQLite file: opening it, bringing it up to date, and transactions."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path

from bot.tables.connection import Connection
from bot.tables.objections import Objection
from engine.refusal import Refusal

WAIT_SECONDS = 1.0
"""For another program's lock. Every game waits meanwhile, and Discord waits only three."""
IS_OPEN = "status IN ('lobby', 'playing')"
"""Word for word as in the partial indexes, or SQLite would not use them."""
APPLICATION_ID = 0x4D4C4E44
"""Marks the file as ours ("MLND"), so that another program's database is never migrated."""


class DatabaseError(Exception):
    """The database cannot be used. The message is one line for the operator."""


class NotSaved(Refusal):
    """A transaction failed whole, for a cause outside the bot."""

    def __init__(self, error: sqlite3.Error) -> None:
        is_held = "locked" in str(error) or "busy" in str(error)
        super().__init__(
            Objection.DATABASE_BUSY if is_held else Objection.DISK_FULL, why=str(error)
        )

    def __str__(self) -> str:
        return str(self.facts["why"])


def remedy_for(error: Exception) -> str:
    is_damaged = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
    return "; `marchlands restore` puts a backup in its place" * is_damaged


def migrations() -> list[str]:
    """The scripts in order. A file's `user_version` counts those that it has had."""
    folder = files("bot.tables") / "migrations"
    scripts = sorted(each.name for each in folder.iterdir() if each.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in scripts]


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: Connection | None = None
        # One connection serves every table, so its transactions must take turns.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        if self._connection:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Seeds and hands are in here, so a new file is for its owner's eyes only.
            os.close(os.open(self._path, os.O_CREAT | os.O_RDWR, 0o600))
            self._connection = Connection(self._path, WAIT_SECONDS)
            await self._prepare(self._connection)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            # Not by `close`: a file that is refused is left untouched.
            refused, self._connection = self._connection, None
            if refused:
                refused.close()
            cause = error.strerror if isinstance(error, OSError) else error
            raise DatabaseError(
                f"cannot use the database {self._path}: {cause}{remedy_for(error)}"
            ) from error

    async def close(self) -> None:
        async with self._turn:
            connection, self._connection = self._connection, None
            if connection:
                # So that the file alone is the whole database, to whoever copies it.
                with suppress(sqlite3.Error):
                    await connection.execute_slow("PRAGMA wal_checkpoint(TRUNCATE)")
                connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Nothing is written while this is held, so several reads agree with each other."""
        async with self._turn:
            if self._connection is None:
                raise DatabaseError("the database is closed")
            yield self._connection

    @asynccontextmanager
    async def transaction(self, *, synced: bool = True) -> AsyncIterator[Connection]:
        """Unless it is `synced`, a power cut may undo it, though a crash cannot."""
        async with self.reading() as connection:
            try:
                await connection.begin(synced=synced)
                yield connection
                await connection.commit()
            except BaseException as error:
                connection.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    raise NotSaved(error) from error
                raise

    async def empty_journal(self) -> None:
        """So that what was deleted lingers nowhere on the disk."""
        async with self.reading() as connection:
            await connection.execute_slow("PRAGMA wal_checkpoint(TRUNCATE)")

    @staticmethod
    async def _prepare(connection: Connection) -> None:
        [(owner, version, tables)] = await connection.execute_fetchall(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        scripts = migrations()
        if tables and owner != APPLICATION_ID:
            raise DatabaseError("it belongs to another program")
        if version > len(scripts):
            raise DatabaseError("a newer Marchlands wrote it; upgrade this one")
        # FULL: a move that was shown must survive a power cut too.
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            " PRAGMA secure_delete = ON;"
        )
        for number, script in enumerate(scripts[version:], start=version + 1):
            await connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT;"
            )
