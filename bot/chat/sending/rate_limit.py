"""Keeps requests under Discord's global limit, and shares them out when they are scarce.

discord.py only reacts to a 429, which then stops every channel. Interactions' answers are exempt,
and do not pass here.
"""

import asyncio
from collections import OrderedDict, deque
from enum import Enum, IntEnum

REQUESTS_A_SECOND = 40
"""Discord allows 50. The rest covers retries, threads and the jitter of the network."""
ONE_SERVERS_SPARE = 0.25
"""A server that has had this share of the last second gets no spare requests."""


class Urgency(IntEnum):
    PING = 0
    """Also a board that somebody has just asked for."""
    NEWS = 1
    PAID = 2
    """Has been counted by `take_spare`."""


class Spare(Enum):
    """What can be done without, and how full the last second may be for it to go out."""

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
        turn = asyncio.get_running_loop().create_future()
        self._queues[urgency].setdefault(server, deque()).append(turn)
        self._let_through()
        await turn

    def take_spare(self, server: int, spare: Spare) -> bool:
        """Counts one request, if there is room for it now."""
        now = self._forget_the_past()
        own = sum(each == server for _, each in self._recent)
        if (
            self._timer
            or len(self._recent) >= spare.value * REQUESTS_A_SECOND
            or own >= ONE_SERVERS_SPARE * REQUESTS_A_SECOND
        ):
            return False
        self._recent.append((now, server))
        return True

    def _let_through(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        now = self._forget_the_past()
        for queues in self._queues.values():
            while queues:
                if len(self._recent) >= REQUESTS_A_SECOND:
                    free_at = self._recent[0][0] + 1
                    self._timer = asyncio.get_running_loop().call_at(free_at, self._let_through)
                    return
                server, queue = queues.popitem(last=False)
                turn = queue.popleft()
                if queue:
                    queues[server] = queue
                if not turn.cancelled():
                    turn.set_result(None)
                    self._recent.append((now, server))

    def _forget_the_past(self) -> float:
        now = asyncio.get_running_loop().time()
        while self._recent and self._recent[0][0] + 1 <= now:
            self._recent.popleft()
        return now
