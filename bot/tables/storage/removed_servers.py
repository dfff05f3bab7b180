"""Deletes a server's data 30 days after it removed the bot, unless the bot is added again."""

import json
import logging
from collections.abc import Callable, Collection
from functools import partial

from bot.tables.model.durations import DAY, HOUR
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database

log = logging.getLogger(__name__)

KEPT_SECONDS = 30 * DAY
TABLES = (
    "games",
    "cups",
    "results",
    "ratings",
    "seasons",
    "season_standings",
    "server_maps",
    "servers",
    "departed",
)


class RemovedServers:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._swept_at = 0.0

    async def left(self, guild_id: int) -> None:
        await self._database.execute(
            "INSERT OR IGNORE INTO departed VALUES (?, ?)", (guild_id, self._now())
        )

    async def joined(self, guild_id: int) -> None:
        await self._database.execute("DELETE FROM departed WHERE guild_id = ?", (guild_id,))

    async def reconcile(self, present: Collection[int]) -> None:
        """Records the servers that added or removed the bot while it was down."""
        known = " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in TABLES)
        now, here = self._now(), json.dumps(list(present))

        async def update(connection: Connection) -> None:
            await connection.execute(
                f"INSERT OR IGNORE INTO departed SELECT guild_id, ? FROM ({known})"
                " WHERE guild_id NOT IN (SELECT value FROM json_each(?))",
                (now, here),
            )
            await connection.execute(
                "DELETE FROM departed WHERE guild_id IN (SELECT value FROM json_each(?))", (here,)
            )

        await self._database.write(update)

    roll_call = reconcile
    """The released name."""

    async def sweep(self) -> None:
        """Deletes the data that is due, at most once an hour."""
        now = self._now()
        if now - self._swept_at < HOUR:
            return
        self._swept_at = now
        for (guild_id,) in await self._database.fetch(
            "SELECT guild_id FROM departed WHERE left_at <= ?", (now - KEPT_SECONDS,)
        ):
            await self._database.write(partial(_delete_server, guild_id))
            await self._database.empty_journal()
            log.info("server %d removed the bot a month ago: its data is deleted", guild_id)


async def _delete_server(guild_id: int, connection: Connection) -> None:
    for table in TABLES:
        await connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    await connection.execute(
        "DELETE FROM maps"
        " WHERE NOT EXISTS (SELECT 1 FROM games WHERE map_digest = maps.digest)"
        " AND NOT EXISTS (SELECT 1 FROM cups WHERE map_digest = maps.digest)"
        " AND NOT EXISTS (SELECT 1 FROM server_maps WHERE digest = maps.digest)"
    )
