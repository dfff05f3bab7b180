"""The figures that the metrics read from the database."""

from bot.tables.storage.database import IS_OPEN, Database
from bot.tables.storage.outbox import IS_ARCHIVING


async def read(database: Database, now: float) -> dict[str, float]:
    [row] = await database.fetch(
        f"SELECT (SELECT count(*) FROM games WHERE {IS_OPEN}) AS open_games,"
        " (SELECT count(*) FROM games WHERE set_aside_from NOT NULL) AS games_set_aside,"
        " (SELECT count(*) FROM games WHERE stuck_at NOT NULL) AS games_stuck,"
        f" (SELECT count(*) FROM owed WHERE due_at <= ?1 OR NOT {IS_ARCHIVING}) AS owed_messages,"
        " (SELECT max(0, ?1 - coalesce(min(due_at), ?1)) FROM owed) AS owed_lag_seconds",
        (now,),
    )
    return dict(row)
