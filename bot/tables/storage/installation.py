"""What is kept between starts: the registered commands and the count of failed starts."""

from bot.tables.storage.database import Database


class Installation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def commands_digest(self) -> str | None:
        [(digest,)] = await self._database.fetch("SELECT commands_digest FROM installation")
        return digest and str(digest)

    async def note_commands(self, digest: str) -> None:
        await self._database.execute("UPDATE installation SET commands_digest = ?", (digest,))

    async def begin_start(self) -> int:
        """Counts this start as failed for now. Returns the failed starts in a row before it."""
        [(starts,)] = await self._database.execute(
            "UPDATE installation SET failed_starts = failed_starts + 1 RETURNING failed_starts"
        )
        return int(starts) - 1

    async def note_good_start(self) -> None:
        await self._database.execute("UPDATE installation SET failed_starts = 0")
