"""What teammates write to each other, kept apart from the game that every move reads."""

from bot.tables.model.talk import MESSAGES_KEPT, TeamMessage
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database


async def add(connection: Connection, game_id: int, message: TeamMessage) -> None:
    await connection.execute(
        "INSERT INTO team_messages VALUES (?, ?, ?, ?, ?)",
        (game_id, message.team, message.number, message.user_id, message.text),
    )
    await connection.execute(
        "DELETE FROM team_messages WHERE game_id = ?1 AND team = ?2 AND number <= (SELECT number"
        " FROM team_messages WHERE game_id = ?1 AND team = ?2"
        " ORDER BY number DESC LIMIT 1 OFFSET ?3)",
        (game_id, message.team, MESSAGES_KEPT),
    )


async def of(database: Database, game_id: int, team: int) -> list[TeamMessage]:
    """Oldest first."""
    rows = await database.fetch(
        "SELECT number, team, user_id, text FROM team_messages WHERE game_id = ? AND team = ?"
        " ORDER BY number",
        (game_id, team),
    )
    return [TeamMessage(*row) for row in rows]
