"""SQLite from the event loop. Only what has to wait for the disk or a lock goes to a thread.

A statement takes microseconds, far less than a trip to a thread and back, and every other game
would wait for that trip.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, TypeVar

CHECKPOINT_PAGES = 1000

T = TypeVar("T")
Values = Sequence[object] | Mapping[str, object]


class Connection:
    """For one task at a time."""

    def __init__(self, path: Path, wait_seconds: float) -> None:
        self._sqlite = sqlite3.connect(
            path, isolation_level=None, timeout=0, check_same_thread=False
        )
        self._sqlite.row_factory = sqlite3.Row
        self._wait_seconds = wait_seconds
        self._thread = ThreadPoolExecutor(1, "database")
        self._is_synced = True
        self._latest: Future[Any] | None = None

    async def execute(self, statement: str, values: Values = ()) -> None:
        await self.execute_fetchall(statement, values)

    async def execute_fetchall(self, statement: str, values: Values = ()) -> list[sqlite3.Row]:
        try:
            return self._idle().execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
        return await self.execute_slow(statement, values)

    async def executemany(self, statement: str, rows: Iterable[Values]) -> None:
        """Within a transaction, which has the lock already."""
        self._idle().executemany(statement, rows)

    async def execute_slow(self, statement: str, values: Values = ()) -> list[sqlite3.Row]:
        """For a statement that syncs, or whose work grows with the database."""
        return await self._in_thread(lambda: self._sqlite.execute(statement, values).fetchall())

    async def executescript(self, script: str) -> None:
        await self._in_thread(lambda: self._sqlite.executescript(script))

    async def commit(self) -> None:
        if self._is_synced:
            await self._in_thread(self._sqlite.commit)
        else:
            self._idle().commit()

    async def begin(self, *, synced: bool) -> None:
        # A checkpoint syncs too, so it is left to the commits that run in the thread.
        await self.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
        await self.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES * synced}")
        await self.execute("BEGIN IMMEDIATE")
        self._is_synced = synced

    def rollback(self) -> None:
        self._idle().rollback()

    def close(self) -> None:
        self._idle().close()
        self._thread.shutdown()

    def _idle(self) -> sqlite3.Connection:
        # The thread is still at work only if the task that waited for it was cancelled.
        if self._latest and not self._latest.done():
            wait([self._latest])
        return self._sqlite

    async def _in_thread(self, work: Callable[[], T]) -> T:
        def patiently() -> T:
            self._sqlite.execute(f"PRAGMA busy_timeout = {self._wait_seconds * 1000:.0f}")
            try:
                return work()
            finally:
                self._sqlite.execute("PRAGMA busy_timeout = 0")

        self._idle()
        self._latest = running = self._thread.submit(patiently)
        return await asyncio.wrap_future(running)
