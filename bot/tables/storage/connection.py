"""An aiosqlite connection that can run many statements in one round trip to its thread.

A round trip costs more than most statements do.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from pathlib import Path
from threading import get_ident
from typing import TypeVar

import aiosqlite

CHECKPOINT_PAGES = 1000

T = TypeVar("T")
Values = Sequence[object] | Mapping[str, object]
Work = Callable[["Connection"], Awaitable[T]]
"""Runs on the connection's thread, so it may await nothing but that connection."""


class Connection:
    """Connects at first use. Each call is a trip, except within `run`."""

    _sqlite: sqlite3.Connection
    _thread_id: int | None = None

    def __init__(self, path: Path, wait_seconds: float) -> None:
        def connect() -> sqlite3.Connection:
            self._sqlite = sqlite3.connect(
                path.resolve().as_uri(),
                uri=True,
                isolation_level=None,
                timeout=wait_seconds,
                check_same_thread=False,
            )
            self._sqlite.row_factory = sqlite3.Row
            self._sqlite.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
            self._thread_id = get_ident()
            return self._sqlite

        self._aiosqlite = aiosqlite.Connection(connect, iter_chunk_size=1)
        # Otherwise a program that forgets to close the database could never exit.
        self._aiosqlite._thread.daemon = True
        self._is_synced: bool | None = None
        self._opening: asyncio.Future[aiosqlite.Connection] | None = None
        self._closing: asyncio.Future[object] | None = None

    async def run(self, work: Work[T]) -> T:
        """Does all of the work in one trip."""
        return await self._on_thread(lambda: _finish(work(self)))

    async def execute(self, statement: str, values: Values = ()) -> None:
        await self.execute_fetchall(statement, values)

    async def execute_fetchall(self, statement: str, values: Values = ()) -> list[sqlite3.Row]:
        return await self._on_thread(lambda: self._sqlite.execute(statement, values).fetchall())

    execute_slow = execute_fetchall
    """A released name, from when only slow statements ran in a thread."""

    async def executemany(self, statement: str, rows: Iterable[Values]) -> None:
        await self._on_thread(lambda: self._sqlite.executemany(statement, rows).close())

    async def executescript(self, script: str) -> None:
        await self._on_thread(lambda: self._sqlite.executescript(script).close())

    async def begin(self, *, synced: bool) -> None:
        if synced != self._is_synced:
            await self.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            self._is_synced = synced
        await self.execute("BEGIN IMMEDIATE")

    async def commit(self) -> None:
        await self._on_thread(lambda: self._sqlite.commit())

    def rollback(self) -> None:
        """It blocks, so call it within `run`."""
        self._sqlite.rollback()

    def close(self) -> None:
        """Closes once the pending calls are done."""
        if self._thread_id is not None:
            self._closing = self._aiosqlite.stop()

    async def wait_closed(self) -> None:
        if self._closing:
            await asyncio.shield(self._closing)

    async def _on_thread(self, call: Callable[[], T]) -> T:
        if get_ident() == self._thread_id:
            return call()
        if self._opening is None:
            self._opening = asyncio.ensure_future(self._aiosqlite)
        await asyncio.shield(self._opening)
        # aiosqlite has no public way to run a function on its thread.
        result: T = await self._aiosqlite._execute(call)  # type: ignore[no-untyped-call]
        return result


def _finish(work: Awaitable[T]) -> T:
    """On its own thread a connection never suspends, so the work needs no event loop."""
    try:
        next(work.__await__())
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("a unit of work may await only its own connection")
