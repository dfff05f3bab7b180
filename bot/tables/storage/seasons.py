"""A server's seasons. Closing one keeps its table, and starts everyone's rating afresh."""

from dataclasses import dataclass

from bot.tables.model.objections import Objection
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database
from bot.tables.storage.ratings import Standing
from engine.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    began_at: float | None
    """None for a server's first."""
    closed_at: float | None


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int) -> list[Season]:
        """The latest first, which is the one that runs now."""
        rows = await self._database.fetch(
            "SELECT closed_at FROM seasons WHERE guild_id = ? ORDER BY number", (guild_id,)
        )
        ends = [closed_at for (closed_at,) in rows]
        spans = enumerate(zip([None, *ends], [*ends, None], strict=True), start=1)
        return [Season(number, *span) for number, span in spans][::-1]

    async def table(self, guild_id: int, number: int) -> list[Standing]:
        """A closed season's final table."""
        rows = await self._database.fetch(
            "SELECT user_id, name, points, games, wins, place FROM season_standings"
            " WHERE guild_id = ? AND season = ? ORDER BY place, name",
            (guild_id, number),
        )
        return [Standing(*row) for row in rows]

    async def close(self, guild_id: int, number: int, now: float) -> None:
        """Refuses any season but the running one, so that a second tap cannot close the next."""

        async def update(connection: Connection) -> None:
            [(closed, rated)] = await connection.execute_fetchall(
                "SELECT (SELECT count(*) FROM seasons WHERE guild_id = ?1),"
                " (SELECT count(*) FROM ratings WHERE guild_id = ?1)",
                (guild_id,),
            )
            if number != closed + 1:
                raise Refusal(Objection.SEASON_CLOSED)
            if not rated:
                raise Refusal(Objection.SEASON_EMPTY)
            await connection.execute(
                "INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, number, now)
            )
            await connection.execute(
                "INSERT INTO season_standings SELECT guild_id, ?, user_id, name, points, games,"
                " wins, rank() OVER (ORDER BY points DESC) FROM ratings WHERE guild_id = ?",
                (number, guild_id),
            )
            await connection.execute("DELETE FROM ratings WHERE guild_id = ?", (guild_id,))

        await self._database.write(update)
