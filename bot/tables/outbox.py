"""The messages owed, in SQL."""

from collections.abc import Iterable

import aiosqlite

from bot.tables.change import Change
from bot.tables.database import Database
from bot.tables.owed import DUE, ByDm, Owed

RETRY_SECONDS = (5, 30, 120, 600, 3600)
"""The waits after each failure. One more failure drops the message; `/map` brings a board back."""


async def add(connection: aiosqlite.Connection, change: Change) -> None:
    if change.settled:
        await _delete(connection, change.settled)
    # A message waits behind any that is being retried to the same place, to keep their order.
    await connection.executemany(
        "INSERT INTO owed (game_id, user_id, message_json, due_at)"
        " SELECT ?1, ?2, ?3, max(?4, coalesce(max(due_at), 0)) FROM owed"
        " WHERE game_id = ?1 AND user_id IS ?2",
        [
            (
                change.game.id,
                message.user_id if isinstance(message, ByDm) else None,
                message.model_dump_json(),
                change.now,
            )
            for message in change.owed
        ],
    )


async def of(connection: aiosqlite.Connection, game_id: int) -> list[Owed]:
    rows = await connection.execute_fetchall(
        "SELECT id, message_json, due_at, failures FROM owed WHERE game_id = ? ORDER BY id",
        (game_id,),
    )
    return [Owed(row[0], DUE.validate_json(row[1]), row[2], row[3]) for row in rows]


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._installation: str | None = None

    async def nonce(self, owed: Owed) -> str:
        """The same for every try at this message, and for no other message ever."""
        if self._installation is None:
            async with self._database.reading() as connection:
                rows = await connection.execute_fetchall("SELECT id FROM installation")
            [(self._installation,)] = rows
        return f"{self._installation}-{owed.id}"

    async def strike_off(self, rows: Iterable[Owed]) -> None:
        async with self._database.transaction() as connection:
            await _delete(connection, rows)

    async def board_is(
        self, game_id: int, message_id: int | None, paid: Iterable[Owed], pinged: int | None = None
    ) -> None:
        """Notes which message is the live board now, and strikes off what that settled.

        `pinged` is the turn whose ping it carried.
        """
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE games SET board_message_id = ? WHERE id = ?", (message_id, game_id)
            )
            if pinged is not None:
                await connection.execute(
                    "UPDATE games SET pinged_turn = ?, ping_message_id = ? WHERE id = ?",
                    (pinged, message_id, game_id),
                )
            await _delete(connection, paid)

    async def hurry(self, game_id: int, now: float) -> None:
        """What waits for a retry in the channel is tried at once."""
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE owed SET due_at = ?1 WHERE game_id = ?2 AND user_id IS NULL", (now, game_id)
            )

    async def retry_later(self, rows: list[Owed], now: float) -> bool:
        """Rows bound for one place fail together, and wait as long as the oldest must.

        False once they are given up.
        """
        failures = max((row.failures for row in rows), default=0)
        if failures >= len(RETRY_SECONDS):
            await self.strike_off(rows)
            return False
        async with self._database.transaction() as connection:
            await connection.executemany(
                "UPDATE owed SET due_at = ?, failures = ? WHERE id = ?",
                [(now + RETRY_SECONDS[failures], failures + 1, row.id) for row in rows],
            )
        return True


async def _delete(connection: aiosqlite.Connection, rows: Iterable[Owed]) -> None:
    await connection.executemany("DELETE FROM owed WHERE id = ?", [(row.id,) for row in rows])
