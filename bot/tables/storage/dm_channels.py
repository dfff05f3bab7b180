"""Each person's DM channel. Discord limits how fast a bot opens them, so each is opened once."""

from bot.tables.storage.database import Database


class DmChannels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int) -> int | None:
        query = "SELECT channel_id FROM dm_channels WHERE user_id = ?"
        rows = await self._database.fetch(query, (user_id,))
        return int(rows[0][0]) if rows else None

    async def keep(self, user_id: int, channel_id: int) -> None:
        """Stores the channel, unless the person has used /forgetme meanwhile."""
        await self._database.execute(
            "REPLACE INTO dm_channels SELECT user_id, ? FROM seats WHERE user_id = ? LIMIT 1",
            (channel_id, user_id),
            synced=False,
        )

    async def forget(self, user_id: int) -> None:
        await self._database.execute("DELETE FROM dm_channels WHERE user_id = ?", (user_id,))
