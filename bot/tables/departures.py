"""Servers that have removed the bot: their data waits a while for it to be added again."""

import logging
from collections.abc import Callable, Collection

from bot.tables.database import Database
from bot.tables.durations import DAY, HOUR

log = logging.getLogger(__name__)

KEPT_SECONDS = 30 * DAY
TABLES = ("games", "results", "ratings", "server_maps", "servers", "departed")


class Departures:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._swept_at = 0.0

    async def left(self, guild_id: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT OR IGNORE INTO departed VALUES (?, ?)", (guild_id, self._now())
            )

    async def joined(self, guild_id: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute("DELETE FROM departed WHERE guild_id = ?", (guild_id,))

    async def roll_call(self, present: Collection[int]) -> None:
        """For those that came or went while the bot was down."""
        known = " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in TABLES)
        async with self._database.transaction() as connection:
            stored = {row[0] for row in await connection.execute_slow(known)}
            await connection.executemany(
                "INSERT OR IGNORE INTO departed VALUES (?, ?)",
                [(each, self._now()) for each in stored.difference(present)],
            )
            await connection.executemany(
                "DELETE FROM departed WHERE guild_id = ?", [(each,) for each in present]
            )

    async def sweep(self) -> None:
        """Does its work once an hour, however often it is called."""
        now = self._now()
        if now - self._swept_at < HOUR:
            return
        self._swept_at = now
        async with self._database.reading() as connection:
            rows = await connection.execute_fetchall(
                "SELECT guild_id FROM departed WHERE left_at <= ?", (now - KEPT_SECONDS,)
            )
        for (guild_id,) in rows:
            async with self._database.transaction() as connection:
                for table in TABLES:
                    await connection.execute_slow(
                        f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,)
                    )
                await connection.execute_slow(
                    "DELETE FROM maps"
                    " WHERE NOT EXISTS (SELECT 1 FROM games WHERE map_digest = maps.digest)"
                    " AND NOT EXISTS (SELECT 1 FROM server_maps WHERE digest = maps.digest)"
                )
            log.info("server %d removed the bot a month ago: its data is deleted", guild_id)
