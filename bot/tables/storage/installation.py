"""What one installation remembers of itself from one start to the next."""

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
        """Returns how many starts in a row have come to nothing before this one."""
        [(starts,)] = await self._database.execute(
            "UPDATE installation SET failed_starts = failed_starts + 1 RETURNING failed_starts"
        )
        return int(starts) - 1

    async def note_good_start(self) -> None:
        await self._database.execute("UPDATE installation SET failed_starts = 0")
