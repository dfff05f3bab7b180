"""Games whose due work keeps failing. Nothing here reads a game, since that may be what fails."""

from dataclasses import dataclass

from bot.tables.rules.expiry import GAME_LIFE
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import IS_OPEN, Database


@dataclass(frozen=True, slots=True)
class Stuck:
    game_id: int
    guild_id: int
    channel_id: int
    is_open: bool
    closes_at: float
    """When it is closed, unless its work succeeds or somebody changes it first."""
    language: str | None = None


async def find(database: Database, game_id: int) -> Stuck | None:
    rows = await database.fetch(
        f"SELECT id, guild_id, channel_id, {IS_OPEN}, updated_at + ?,"
        " iif(json_valid(table_json), json_extract(table_json, '$.language'), NULL)"
        " FROM games WHERE id = ?",
        (GAME_LIFE, game_id),
    )
    return Stuck(*rows[0]) if rows else None


async def mark(database: Database, game_id: int, since: float | None) -> None:
    """Marks a game as stuck, for `doctor` and the metrics. None clears the mark."""
    await database.execute("UPDATE games SET stuck_at = ? WHERE id = ?", (since, game_id))


async def clear_all(database: Database) -> None:
    """Clears the marks at start-up, since an upgrade may have fixed the fault."""
    await database.execute("UPDATE games SET stuck_at = NULL WHERE stuck_at NOT NULL")


async def give_up(database: Database, game_id: int) -> None:
    """Closes the game without a winner, which frees its channel, and drops all of its work."""

    async def update(connection: Connection) -> None:
        await connection.execute(
            f"UPDATE games SET status = iif({IS_OPEN}, 'abandoned', status), cpu_due_at = NULL,"
            " wake_at = NULL, stuck_at = NULL, version = version + 1 WHERE id = ?",
            (game_id,),
        )
        await connection.execute("DELETE FROM owed WHERE game_id = ?", (game_id,))

    await database.write(update)
