"""Compares a restored database with the one that it replaced."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from bot.tables.storage.connection import Connection
from bot.tables.storage.database import IS_OPEN, Database
from bot.tables.storage.store import IDS_SKIPPED_BY_RESTORE

IDS_SKIPPED = {"games": IDS_SKIPPED_BY_RESTORE, "cups": IDS_SKIPPED_BY_RESTORE, "owed": 10_000_000}
"""Ids issued after the backup live on in buttons and messages, and must not be reused."""

_UNCHANGED = "SELECT id FROM games JOIN old.games AS later USING (id, status, updated_at)"
_BOARDS = "SELECT id, later.board_message_id FROM games JOIN old.games AS later USING (id)"
_ENDED = (
    "SELECT id FROM games JOIN old.games AS later USING (id)"
    " WHERE games.status = 'playing' AND later.status IN ('finished', 'abandoned')"
)
_LATEST_IDS = "SELECT name, seq FROM old.sqlite_sequence"
# Only /forgetme takes such rows away.
_FORGOTTEN = (
    "SELECT user_id FROM (SELECT user_id, game_id FROM main.seats"
    " WHERE game_id IN (SELECT id FROM old.games) EXCEPT SELECT user_id, game_id FROM old.seats)"
    " UNION SELECT * FROM (SELECT user_id FROM main.people EXCEPT SELECT user_id FROM old.people)"
)
_FORGOTTEN_IN_CUPS = (
    "SELECT user_id FROM (SELECT user_id, cup_id FROM main.cup_people"
    " WHERE cup_id IN (SELECT id FROM old.cups) EXCEPT SELECT user_id, cup_id FROM old.cup_people)"
)


@dataclass(frozen=True, slots=True)
class Since:
    """What the replaced database knows of the time since the backup."""

    unchanged: set[int] = field(default_factory=set)
    boards: dict[int, int | None] = field(default_factory=dict)
    ended: set[int] = field(default_factory=set)
    forgotten: set[int] = field(default_factory=set)
    latest_ids: dict[str, int] = field(default_factory=dict)


async def games_set_back(database: Database, since: Since) -> list[int]:
    """The open games that have lost moves, or may have."""
    games = await database.fetch(f"SELECT id FROM games WHERE {IS_OPEN}")
    return sorted({row["id"] for row in games} - since.unchanged)


async def carry_over(since: Since, connection: Connection) -> None:
    """Moves the id counters on, points each game at its latest board, and ends web sessions."""
    # Nothing tells which of them /forgetme has deleted since, and a new link is one tap away.
    await connection.execute("DELETE FROM web_keys")
    for table, skipped in IDS_SKIPPED.items():
        # A table that never had a row has no counter yet.
        counters = await connection.execute_fetchall(
            "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", (table,)
        )
        latest = max([since.latest_ids.get(table, 0), *(seq for (seq,) in counters)])
        await connection.execute(
            "INSERT INTO sqlite_sequence VALUES (?, ?)", (table, latest + skipped)
        )
    # The board that is in the channel now is the one to replace.
    await connection.executemany(
        "UPDATE games SET board_message_id = ?2 WHERE id = ?1",
        [each for each in since.boards.items() if each[0] not in since.ended],
    )


def _read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


async def compare(replaced: Path, connection: Connection) -> Since | None:
    """Returns None if the replaced database is unreadable or another installation's."""
    fetch = connection.execute_fetchall
    try:
        await connection.execute("ATTACH ? AS old", (_read_only(replaced),))
        try:
            if not await fetch("SELECT 1 FROM main.installation JOIN old.installation USING (id)"):
                return None
            forgotten = await fetch(_FORGOTTEN)
            # The replaced file is not migrated, and may be from before there were cups.
            if await fetch("SELECT 1 FROM old.sqlite_master WHERE name = 'cups'"):
                forgotten += await fetch(_FORGOTTEN_IN_CUPS)
            return Since(
                unchanged={each for (each,) in await fetch(_UNCHANGED)},
                boards={row[0]: row[1] for row in await fetch(_BOARDS)},
                ended={each for (each,) in await fetch(_ENDED)},
                forgotten={each for (each,) in forgotten},
                latest_ids={row[0]: row[1] for row in await fetch(_LATEST_IDS)},
            )
        finally:
            await connection.execute("DETACH old")
    except sqlite3.Error:
        return None
