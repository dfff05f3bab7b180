"""Holds due work back while people's moves are queueing, but never for long."""

import asyncio
from collections.abc import Callable
from time import perf_counter

GLANCE_SECONDS = 0.004
MOST_LAG_SECONDS, MOST_PICTURES = 0.003, 2
"""If a glance ends later than that, or more pictures wait to be drawn, moves are queueing."""
PATIENCE_SECONDS = 0.025
"""The longest average wait for each game, so that a bot that is always busy does its due work."""
MOST_SAVED_SECONDS = 2.0
"""Patience that is not needed is saved for the next burst of moves."""


class Backpressure:
    def __init__(self, pictures_waiting: Callable[[], int]) -> None:
        self._pictures_waiting = pictures_waiting
        self._patience = 0.0

    async def wait(self) -> None:
        """Call it before each game's due work."""
        self._patience = min(self._patience + PATIENCE_SECONDS, MOST_SAVED_SECONDS)
        while self._patience > 0:
            began = perf_counter()
            await asyncio.sleep(GLANCE_SECONDS)
            waited = perf_counter() - began
            self._patience = max(0, self._patience - waited)
            is_lagging = waited - GLANCE_SECONDS > MOST_LAG_SECONDS
            if not is_lagging and self._pictures_waiting() <= MOST_PICTURES:
                return
