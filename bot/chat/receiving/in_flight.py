"""The work in hand: each interaction is taken up once, and a stop waits for what has begun."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

log = logging.getLogger(__name__)

INTERACTIONS_REMEMBERED = 10_000
"""Minutes' worth at full load. Discord repeats one within seconds, if at all."""


class InFlight:
    def __init__(self) -> None:
        self.is_closing = False
        self._is_closed = False
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._clear = asyncio.Event()

    def accepts(self, interaction_id: int) -> bool:
        """Not a second time: even a refusal would use up the one answer that it can have."""
        if self._is_closed or interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        if len(self._seen) > INTERACTIONS_REMEMBERED:
            self._seen.popitem(last=False)
        return True

    @contextmanager
    def working(self) -> Iterator[None]:
        tasks = set(filter(None, [asyncio.current_task()]))
        self._in_hand |= tasks
        self._clear.clear()
        try:
            yield
        finally:
            self._release(tasks)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Work in a task of its own, for which a stop waits too."""
        task = asyncio.create_task(work)
        self._in_hand.add(task)
        self._clear.clear()
        task.add_done_callback(lambda _: self._release({task}))
        return task

    def _release(self, tasks: set[asyncio.Task[Any]]) -> None:
        self._in_hand -= tasks
        if not self._in_hand:
            self._clear.set()

    async def close(self, seconds: float) -> None:
        """What is not done by then is broken off. Its messages stay owed."""
        self.is_closing = True
        log.info("stopping; requests to finish first: %d", len(self._in_hand))
        if self._in_hand:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._clear.wait(), seconds)
        self._is_closed = True
        if unfinished := list(self._in_hand):
            log.warning("stopping with %d deliveries left for the next start", len(unfinished))
            for task in unfinished:
                task.cancel()
            await asyncio.wait(unfinished)
