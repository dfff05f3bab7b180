"""The SQLite file: opening it, bringing it up to date, and reading and writing it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from bot.tables.model.objections import Objection
from bot.tables.storage.connection import Connection, Values, Work
from bot.tables.storage.group_commit import GroupCommit
from engine.refusal import Refusal

WAIT_SECONDS = 1.0
"""The wait for another program's lock. Short, since Discord wants an answer within 3 s."""
JOURNAL_WAIT_SECONDS = 0.02
"""Enough for the bot's own reads to end. A backup is not waited for."""
IS_OPEN = "status IN ('lobby', 'playing')"
"""Word for word as in the partial indexes, or SQLite would not use them."""
APPLICATION_ID = 0x4D4C4E44
"""Marks the file as ours ("MLND"), so that another program's database is never migrated."""

T = TypeVar("T")


class DatabaseError(Exception):
    """The database cannot be used. The message is one line for the operator."""


class NotSaved(Refusal):
    """The database failed, for a cause outside the bot. Nothing was changed."""

    def __init__(self, error: sqlite3.Error) -> None:
        why = str(error)
        if "locked" in why or "busy" in why:
            reason = Objection.DATABASE_BUSY
        else:
            reason = Objection.DISK_FULL if "full" in why else Objection.STORAGE_FAULT
        super().__init__(reason, why=why + remedy_for(error))

    def __str__(self) -> str:
        return str(self.facts["why"])


def remedy_for(error: Exception) -> str:
    is_damaged = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
    return "; `marchlands restore` puts a backup in its place" if is_damaged else ""


@contextmanager
def _raising_not_saved() -> Iterator[None]:
    """Raises NotSaved for a locked, full or failing disk. Errors in our SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        is_outside = type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)
        if is_outside and getattr(error, "sqlite_errorname", "") != "SQLITE_ERROR":
            raise NotSaved(error) from error
        raise


def migrations() -> list[str]:
    """The scripts in order. A file's `user_version` counts those that it has had."""
    folder = files("bot.tables.storage") / "migrations"
    scripts = sorted(each.name for each in folder.iterdir() if each.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in scripts]


class Database:
    """Reads have a connection of their own, so that none waits while a write is synced."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer: Connection | None = None
        self._reader: Connection | None = None
        self._writer_lock = asyncio.Lock()
        self._writes = GroupCommit(self.reading)
        # The last process may have stopped before it could empty the journal.
        self._journal_holds_deleted = True

    async def open(self) -> None:
        if self._writer:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Seeds and hands are in here, so a new file is for its owner's eyes only.
            with suppress(FileExistsError):
                self._path.resolve().touch(0o600, exist_ok=False)
            self._writer = Connection(self._path, WAIT_SECONDS)
            await self._prepare(self._writer)
            self._reader = Connection(self._path, WAIT_SECONDS)
            await self._reader.execute("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error, DatabaseError) as error:
            # Not by `close`: a file that is refused is left untouched.
            await self._disconnect()
            cause = error.strerror if isinstance(error, OSError) else error
            raise DatabaseError(
                f"cannot use the database {self._path}: {cause}{remedy_for(error)}"
            ) from error

    async def close(self) -> None:
        await self._writes.drain()
        async with self._writer_lock:
            if self._writer:
                # So that the file alone is the whole database, to whoever copies it.
                with suppress(sqlite3.Error):
                    await self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            await self._disconnect()

    @property
    def reader(self) -> Connection:
        """The read-only connection. It sees only what is committed."""
        if self._reader is None:
            raise DatabaseError("the database is closed")
        return self._reader

    async def fetch(self, statement: str, values: Values = ()) -> list[sqlite3.Row]:
        with _raising_not_saved():
            return await self.reader.execute_fetchall(statement, values)

    async def write(self, work: Work[T], *, synced: bool = True) -> T:
        """Runs the work in a transaction. It may run twice, so it must change only rows.

        Unless it is `synced`, a power cut may undo it, though a crash cannot.
        """
        with _raising_not_saved():
            return await self._writes.write(work, synced=synced)

    async def execute(
        self, statement: str, values: Values = (), *, synced: bool = True
    ) -> list[sqlite3.Row]:
        """A write of one statement."""
        return await self.write(lambda db: db.execute_fetchall(statement, values), synced=synced)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Lends the writing connection. Nothing else is written meanwhile, so prefer `fetch`."""
        async with self._writer_lock:
            if self._writer is None:
                raise DatabaseError("the database is closed")
            yield self._writer

    @asynccontextmanager
    async def transaction(self, *, synced: bool = True) -> AsyncIterator[Connection]:
        """As `write`, but with a trip for each statement while every game waits."""

        async def roll_back(connection: Connection) -> None:
            connection.rollback()

        async with self.reading() as connection:
            with _raising_not_saved():
                try:
                    await connection.begin(synced=synced)
                    yield connection
                    await connection.commit()
                except BaseException:
                    await connection.run(roll_back)
                    raise

    async def empty_journal(self) -> None:
        """Truncates the write-ahead log, so that deleted data leaves the disk."""
        self._journal_holds_deleted = True
        await self.retry_emptying_journal()

    async def retry_emptying_journal(self) -> None:
        """Finishes an `empty_journal` that a running backup blocked. Otherwise does nothing."""
        if self._journal_holds_deleted:
            async with self.reading() as connection:
                with _raising_not_saved():
                    self._journal_holds_deleted = not await connection.run(_truncate_journal)

    async def _disconnect(self) -> None:
        connections, self._reader, self._writer = (self._reader, self._writer), None, None
        for connection in filter(None, connections):
            connection.close()
            await connection.wait_closed()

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
        # A move that was shown must survive a power cut too. On macOS that takes `fullfsync`.
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            " PRAGMA secure_delete = ON; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;"
        )
        for number, script in enumerate(scripts[version:], start=version + 1):
            await connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT;"
            )


async def _truncate_journal(connection: Connection) -> bool:
    await connection.execute(f"PRAGMA busy_timeout = {JOURNAL_WAIT_SECONDS * 1000:.0f}")
    try:
        [(is_busy, _, _)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await connection.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000:.0f}")
    return not is_busy
