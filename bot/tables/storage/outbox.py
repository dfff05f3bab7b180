"""The queue of messages to send, and when a failed one is retried."""

from collections.abc import Iterable

import orjson

from bot.tables.model.change import Change
from bot.tables.model.messages import DUE, ByDm, Chore, Due, LeftoverDue, Owed, ThreadDue, delay_of
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database

RETRY_SECONDS = (5, 30, 120, 600, 3600)
"""The waits after each failure. One more failure drops the message; `/map` brings a board back."""
OF_GAME = (
    "(SELECT json_group_array(json_array(owed.id, message_json, quote(due_at), failures,"
    " quote(owed_at))) FROM owed WHERE game_id = games.id)"
)
"""For a row of `games`, its messages for `parse`. Unquoted, JSON would round the times."""
IS_ARCHIVING = f"message_json = '{ThreadDue(chore=Chore.ARCHIVE).model_dump_json()}'"
"""Such a row waits a day on purpose, and is no backlog."""
_AMONG = "id IN (SELECT value FROM json_each(?))"


async def add(connection: Connection, change: Change) -> None:
    if change.settled:
        await _delete(connection, change.settled)
    if not change.owed:
        return
    # A message waits behind any that is being retried to the same place, to keep their order.
    await connection.executemany(
        "INSERT INTO owed (game_id, user_id, message_json, owed_at, due_at)"
        " SELECT ?1, ?2, ?3, ?4, max(?5, coalesce(max(due_at), 0)) FROM owed"
        " WHERE game_id = ?1 AND user_id IS ?2"
        " AND json_extract(message_json, '$.kind') NOT IN ('leftover', 'thread')",
        [
            (
                change.game.id,
                message.user_id if isinstance(message, ByDm) else None,
                message.model_dump_json(),
                change.now,
                max(change.now + delay_of(message), change.deliver_at),
            )
            for message in change.owed
        ],
    )


async def of(connection: Connection, game_id: int) -> list[Owed]:
    rows = await connection.execute_fetchall(
        f"SELECT {OF_GAME} FROM games WHERE id = ?", (game_id,)
    )
    return parse(rows[0][0]) if rows else []


def parse(listed: str) -> list[Owed]:
    return [
        Owed(row_id, DUE.validate_json(message), float(due_at), failures, float(owed_at))
        for row_id, message, due_at, failures, owed_at in sorted(orjson.loads(listed))
    ]


class Outbox:
    """Deletes are not synced: a row that a power cut brings back is checked before resending."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._installation: str | None = None
        self._doubted_up_to = 0
        self._tried_up_to = 0

    async def start_up(self) -> None:
        """Marks all queued messages as possibly sent by the previous process."""
        [(self._doubted_up_to,)] = await self._database.fetch(
            "SELECT coalesce(max(id), 0) FROM owed"
        )

    def is_in_doubt(self, owed: Owed) -> bool:
        """Whether it may have been sent already."""
        return owed.failures > 0 or owed.id <= self._doubted_up_to

    def note_try(self, owed: Owed) -> None:
        self._tried_up_to = max(self._tried_up_to, owed.id)

    def doubt_all_tried(self) -> None:
        """Marks all tried messages as possibly sent, after a delivery was interrupted."""
        self._doubted_up_to = max(self._doubted_up_to, self._tried_up_to)

    async def owe(self, game_id: int, message: Due, now: float) -> Owed:
        """Queues a channel message outside any change to the game."""
        return await self._database.write(lambda db: _insert(db, game_id, message, now))

    async def nonce(self, owed: Owed) -> str:
        """A key that is unique to this message, and the same for every retry."""
        if self._installation is None:
            [(self._installation,)] = await self._database.fetch("SELECT id FROM installation")
        return f"{self._installation}-{owed.id}"

    async def strike_off(self, rows: Iterable[Owed]) -> None:
        paid = list(rows)
        await self._database.write(lambda db: _delete(db, paid), synced=False)

    async def drop_for_channel(self, game_id: int) -> None:
        """Drops a game's channel messages, and keeps its DMs and its parent channel's notice."""
        await self._database.execute(
            "DELETE FROM owed WHERE game_id = ? AND user_id IS NULL"
            " AND json_extract(message_json, '$.chore') IS NOT 'notice'",
            (game_id,),
            synced=False,
        )

    async def board_is(
        self,
        game_id: int,
        message_id: int | None,
        paid: Iterable[Owed],
        pinged: int | None = None,
        *,
        leftover: int | None = None,
        now: float = 0,
    ) -> Owed | None:
        """Stores the live board's message id, and deletes the `paid` rows from the queue.

        `pinged` is the turn whose ping was sent. The deletion of a `leftover` board is queued for
        `now`, and that row is returned.
        """
        paid = list(paid)

        async def update(connection: Connection) -> Owed | None:
            await connection.execute(
                "UPDATE games SET board_message_id = ?, pinged_turn = coalesce(?, pinged_turn)"
                " WHERE id = ?",
                (message_id, pinged, game_id),
            )
            await _delete(connection, paid)
            if leftover is None:
                return None
            return await _insert(connection, game_id, LeftoverDue(message_id=leftover), now)

        return await self._database.write(update, synced=False)

    async def record_ping(
        self,
        game_id: int,
        turn: int | None,
        message_id: int | None,
        *,
        leftover: int | None,
        now: float,
    ) -> Owed | None:
        """Stores the channel's ping. Returns the row that owes the `leftover`'s deletion."""

        async def update(connection: Connection) -> Owed | None:
            await connection.execute(
                "UPDATE games SET pinged_turn = ?, ping_message_id = ? WHERE id = ?",
                (turn, message_id, game_id),
            )
            if leftover is None:
                return None
            return await _insert(connection, game_id, LeftoverDue(message_id=leftover), now)

        return await self._database.write(update, synced=False)

    async def still_owed(self, game_id: int, rows: list[Owed]) -> list[Owed]:
        """Those of the rows that nobody has sent or put off since they were read."""
        return [row for row in await of(self._database.reader, game_id) if row in rows]

    async def put_off(self, rows: Iterable[Owed], until: float) -> None:
        """Delays messages without counting a failure."""
        await self._database.execute(
            f"UPDATE owed SET due_at = ? WHERE {_AMONG}", (until, _ids(rows)), synced=False
        )

    async def hurry(self, game_id: int, now: float) -> None:
        """Makes a game's channel messages due at once."""
        await self._database.execute(
            "UPDATE owed SET due_at = ? WHERE game_id = ? AND user_id IS NULL"
            f" AND NOT {IS_ARCHIVING}",
            (now, game_id),
        )

    async def retry_later(self, rows: list[Owed], now: float) -> bool:
        """Schedules a retry of messages to one destination. Returns False if it drops them."""
        failures = max((row.failures for row in rows), default=0)
        if failures >= len(RETRY_SECONDS):
            await self.strike_off(rows)
            return False
        await self._database.execute(
            f"UPDATE owed SET due_at = ?, failures = ? WHERE {_AMONG}",
            (now + RETRY_SECONDS[failures], failures + 1, _ids(rows)),
        )
        return True


async def _insert(connection: Connection, game_id: int, message: Due, now: float) -> Owed:
    [(row_id,)] = await connection.execute_fetchall(
        "INSERT INTO owed (game_id, message_json, owed_at, due_at) VALUES (?1, ?2, ?3, ?3)"
        " RETURNING id",
        (game_id, message.model_dump_json(), now),
    )
    return Owed(row_id, message, now, 0, now)


async def _delete(connection: Connection, rows: Iterable[Owed]) -> None:
    await connection.execute(f"DELETE FROM owed WHERE {_AMONG}", (_ids(rows),))


def _ids(rows: Iterable[Owed]) -> str:
    return orjson.dumps([row.id for row in rows]).decode()
