"""Keeps requests under Discord's global rate limit, and queues them fairly when it is reached.

discord.py only reacts to a 429, which then stops every channel. Interactions' answers are exempt,
and do not pass here.
"""

import asyncio
from collections import OrderedDict, deque
from enum import Enum, IntEnum

REQUESTS_A_SECOND = 40
"""Discord allows 50. The rest covers retries, threads and the jitter of the network."""
ONE_SERVERS_SPARE = 0.25
"""A server that used this share of the last second's limit gets no optional requests."""


class Urgency(IntEnum):
    PING = 0
    """Also a board that somebody has just asked for."""
    NEWS = 1
    PAID = 2
    """Already counted by `take_spare`, so it does not wait."""


class Spare(Enum):
    """Optional requests, each with the share of the limit at which it is no longer sent."""

    CPU_STEP = 0.6
    HAND = 0.9


class RateLimit:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, int]] = deque()
        """The requests of the last second: when, and for which server."""
        self._queues: dict[Urgency, OrderedDict[int, deque[asyncio.Future[None]]]] = {
            Urgency.PING: OrderedDict(),
            Urgency.NEWS: OrderedDict(),
        }
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self, server: int, urgency: Urgency) -> None:
        """Returns when one request may go. Pings go first, and servers take turns."""
        if urgency is Urgency.PAID:
            return
        waiter = asyncio.get_running_loop().create_future()
        self._queues[urgency].setdefault(server, deque()).append(waiter)
        self._release_waiters()
        await waiter

    def take_spare(self, server: int, spare: Spare) -> bool:
        """Counts one optional request and returns True, if the limit has room for it now."""
        now = self._drop_old_requests()
        own = sum(each == server for _, each in self._recent)
        if (
            self._timer
            or len(self._recent) >= spare.value * REQUESTS_A_SECOND
            or own >= ONE_SERVERS_SPARE * REQUESTS_A_SECOND
        ):
            return False
        self._recent.append((now, server))
        return True

    def _release_waiters(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        now = self._drop_old_requests()
        for queues in self._queues.values():
            while queues:
                if len(self._recent) >= REQUESTS_A_SECOND:
                    free_at = self._recent[0][0] + 1
                    self._timer = asyncio.get_running_loop().call_at(free_at, self._release_waiters)
                    return
                server, queue = queues.popitem(last=False)
                waiter = queue.popleft()
                if queue:
                    queues[server] = queue
                if not waiter.cancelled():
                    waiter.set_result(None)
                    self._recent.append((now, server))

    def _drop_old_requests(self) -> float:
        now = asyncio.get_running_loop().time()
        while self._recent and self._recent[0][0] + 1 <= now:
            self._recent.popleft()
        return now
