"""Detects outages by a heartbeat, and gives the lost time back to the turn clocks."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from bot.tables.rules.upkeep import NOTICEABLE_DOWNTIME
from bot.tables.storage import outages, quarantine, stuck
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database
from bot.tables.storage.store import Store

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10
"""After a stop, up to this much more than the downtime is given back."""
STALLED_SECONDS = 3 * HEARTBEAT_SECONDS
GAMES_A_SECOND = 10
"""The rate for overdue games, which leaves most of Discord's rate limit for players."""


class Uptime:
    def __init__(self, database: Database, store: Store, now: Callable[[], float]) -> None:
        self._database = database
        self._store = store
        self._now = now
        self._shards_down: set[int] = set()
        self._beat_at = 0.0
        self._in_order = asyncio.Lock()

    @property
    def reachable(self) -> bool:
        """Whether every shard is connected. If not, no game's clock runs out."""
        return not self._shards_down

    def trouble(self) -> str | None:
        """What keeps games from going on, for a health check."""
        if not self.reachable:
            return "not connected to Discord"
        stalled = self._now() - self._beat_at >= STALLED_SECONDS
        return "cannot write to the database" if stalled else None

    async def start_up(self) -> None:
        await quarantine.try_again(self._database, self._now())
        await stuck.clear_all(self._database)
        async with self._in_order:
            await self._give_back()

    async def lose(self, shards: Iterable[int]) -> None:
        async with self._in_order:
            was_reachable = self.reachable
            self._shards_down.update(shards)
            if was_reachable and self._now() - self._beat_at < STALLED_SECONDS:
                await self._beat()

    async def regain(self, shard: int) -> None:
        async with self._in_order:
            try:
                if self._shards_down == {shard}:
                    await self._give_back()
            finally:
                self._shards_down.discard(shard)

    async def pulse(self, *, steady: bool = False) -> None:
        """Stores a heartbeat if due. With `steady` calls, a long gap counts as an outage."""
        async with self._in_order:
            gap = self._now() - self._beat_at
            if self.reachable and gap >= HEARTBEAT_SECONDS:
                await (self._give_back() if steady and gap >= STALLED_SECONDS else self._beat())

    async def _beat(self) -> None:
        now = self._now()

        async def update(connection: Connection) -> None:
            await outages.store_heartbeat(connection, now)
            await _wake_for_redrawing(connection, now)

        await self._database.write(update)
        self._beat_at = now

    async def _give_back(self) -> None:
        now = self._now()

        async def update(connection: Connection) -> float:
            heartbeat = await outages.add_since_heartbeat(connection, now)
            if now - heartbeat >= NOTICEABLE_DOWNTIME:
                await outages.start_redrawing(connection)
                await _wake_for_redrawing(connection, now)
            return heartbeat

        heartbeat = await self._database.write(update)
        self._beat_at = now
        if now - heartbeat >= NOTICEABLE_DOWNTIME:
            log.info("out of reach for %d s, which every clock gets back", now - heartbeat)
        overdue = enumerate(await self._store.due_games(now))
        await self._store.postpone_each(
            {game: now + rank // GAMES_A_SECOND for rank, game in overdue if rank >= GAMES_A_SECOND}
        )


async def _wake_for_redrawing(connection: Connection, now: float) -> None:
    """Schedules one heartbeat's worth of boards whose deadline has moved."""
    most = GAMES_A_SECOND * HEARTBEAT_SECONDS
    games = await outages.next_to_redraw(connection, most, NOTICEABLE_DOWNTIME)
    await outages.wake_by(
        connection, {game: now + rank // GAMES_A_SECOND for rank, game in enumerate(games)}
    )
