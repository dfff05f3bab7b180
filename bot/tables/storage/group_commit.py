"""Writes that arrive together share one transaction, and so one wait for the disk."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bot.tables.storage.connection import Connection, Work

T = TypeVar("T")


@dataclass(slots=True)
class _Write:
    work: Work[Any]
    synced: bool
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    def __init__(self, writer: Callable[[], AbstractAsyncContextManager[Connection]]) -> None:
        self._writer = writer
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None

    async def write(self, work: Work[T], *, synced: bool) -> T:
        """Returns once the work is committed. It is run again if another's in its group fails."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, synced, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await done

    async def drain(self) -> None:
        if self._flushing:
            await asyncio.wait([self._flushing])

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                async with self._writer() as connection:
                    await connection.run(partial(_commit, group))
            except Exception as error:
                for write in group:
                    write.error = error
            for write in group:
                if write.done.cancelled():
                    continue
                if write.error:
                    write.done.set_exception(write.error)
                else:
                    write.done.set_result(write.result)


async def _commit(group: list[_Write], connection: Connection) -> None:
    # If another program holds the lock, all fail at once, without each waiting for it in turn.
    await connection.begin(synced=any(write.synced for write in group))
    try:
        for write in group:
            write.result = await write.work(connection)
        await connection.commit()
    except Exception:
        connection.rollback()
        if len(group) == 1:
            raise
        # Failures are rare, so this is cheaper than a savepoint for every write.
        for write in group:
            try:
                await _commit([write], connection)
            except Exception as error:
                write.error = error
