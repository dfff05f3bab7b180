"""Drops duplicate interactions, and tracks running tasks so that shutdown can wait for them."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from cachetools import FIFOCache

log = logging.getLogger(__name__)

INTERACTIONS_REMEMBERED = 10_000
"""Several minutes at full load. Discord sends any duplicate within seconds."""


class InFlight:
    def __init__(self) -> None:
        self.is_closing = False
        self._is_closed = False
        self._seen: FIFOCache[int, None] = FIFOCache(INTERACTIONS_REMEMBERED)
        self._running: set[asyncio.Task[Any]] = set()
        self._idle = asyncio.Event()

    def accepts(self, interaction_id: int) -> bool:
        """False once closed, or for a duplicate: even refusing it would use up its one answer."""
        if self._is_closed or interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        return True

    @contextmanager
    def working(self) -> Iterator[None]:
        tasks = set(filter(None, [asyncio.current_task()]))
        self._running |= tasks
        self._idle.clear()
        try:
            yield
        finally:
            self._release(tasks)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs `work` in a new task, which shutdown also waits for."""
        task = asyncio.create_task(work)
        self._running.add(task)
        self._idle.clear()
        task.add_done_callback(lambda _: self._release({task}))
        return task

    def _release(self, tasks: set[asyncio.Task[Any]]) -> None:
        self._running -= tasks
        if not self._running:
            self._idle.set()

    async def close(self, seconds: float) -> None:
        """Waits up to `seconds`, then cancels what still runs. Its messages stay queued."""
        self.is_closing = True
        log.info("stopping; requests to finish first: %d", len(self._running))
        if self._running:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), seconds)
        self._is_closed = True
        if unfinished := list(self._running):
            log.warning("stopping with %d deliveries left for the next start", len(unfinished))
            for task in unfinished:
                task.cancel()
            await asyncio.wait(unfinished)
