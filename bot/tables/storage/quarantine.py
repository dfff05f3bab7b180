"""Sets unreadable games aside, with their data kept, so that the others go on."""

import logging

from bot.tables.storage import outages
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database

log = logging.getLogger(__name__)

SET_ASIDE = "set_aside"


async def set_aside(connection: Connection, game_id: int, error: Exception) -> None:
    is_first = await connection.execute_fetchall(
        "UPDATE games SET set_aside_from = status, status = ?, cpu_due_at = NULL, wake_at = NULL,"
        " version = version + 1 WHERE id = ? AND set_aside_from IS NULL RETURNING 1",
        (SET_ASIDE, game_id),
    )
    if is_first:
        # Only the kind of error: its text could quote the state, and with it the seed.
        log.error("game %d cannot be read (%s), and is set aside", game_id, type(error).__name__)
    await connection.execute("DELETE FROM owed WHERE game_id = ?", (game_id,))


async def try_again(database: Database, now: float) -> None:
    """Reopens set-aside games whose channel is free, since an upgrade may have fixed the fault."""
    await database.execute(
        "UPDATE OR IGNORE games SET status = set_aside_from, set_aside_from = NULL,"
        " down_seconds = down_seconds + max(0, ?1 - updated_at), updated_at = ?1, wake_at = ?1,"
        " cpu_due_at = iif(set_aside_from = 'playing', ?1, NULL), version = version + 1,"
        f" last_outage = {outages.LATEST}"
        " WHERE set_aside_from NOT NULL",
        (now,),
    )
