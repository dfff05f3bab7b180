"""Squares a restored database with what people have seen and asked for since its backup."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from time import time

from bot.tables.database import IS_OPEN, Database
from bot.tables.forgetting import forget
from bot.tables.owed import BoardDue, News, NoticeDue
from bot.tables.store import Unreadable
from bot.tables.tables import Tables

IDS_SKIPPED = {"games": 100_000, "owed": 10_000_000}
"""Those handed out since live on in buttons and messages, and must not be used again."""

_UNCHANGED = "SELECT id FROM games JOIN old.games AS later USING (id, status, updated_at)"
_BOARDS = "SELECT id, later.board_message_id FROM games JOIN old.games AS later USING (id)"
_ENDED = (
    "SELECT id FROM games JOIN old.games AS later USING (id)"
    " WHERE games.status = 'playing' AND later.status IN ('finished', 'abandoned')"
)
# Only /forgetme takes such rows away.
_FORGOTTEN = (
    "SELECT user_id FROM (SELECT user_id, game_id FROM main.seats"
    " WHERE game_id IN (SELECT id FROM old.games) EXCEPT SELECT user_id, game_id FROM old.seats)"
    " UNION SELECT * FROM (SELECT user_id FROM main.people EXCEPT SELECT user_id FROM old.people)"
)


@dataclass(frozen=True, slots=True)
class Since:
    """What the replaced database knows of the time since the backup."""

    unchanged: set[int] = field(default_factory=set)
    boards: dict[int, int | None] = field(default_factory=dict)
    ended: set[int] = field(default_factory=set)
    forgotten: set[int] = field(default_factory=set)


async def catch_up(
    path: Path, replaced: Path | None, now: Callable[[], float] = time
) -> Since | None:
    """None if the replaced database could not tell. Every open game then counts as set back."""
    database = Database(path)
    await database.open()
    try:
        tables = Tables(database, lambda: datetime.fromtimestamp(now(), UTC))
        await tables.uptime.start_up()
        known = _compare(path, replaced) if replaced else None
        since = known or Since()
        async with database.transaction() as connection:
            await connection.executemany(
                "UPDATE sqlite_sequence SET seq = seq + ?2 WHERE name = ?1", IDS_SKIPPED.items()
            )
            # The board that is in the channel now is the one to replace.
            await connection.executemany(
                "UPDATE games SET board_message_id = ?2 WHERE id = ?1",
                [each for each in since.boards.items() if each[0] not in since.ended],
            )
            games = await connection.execute_slow(f"SELECT id FROM games WHERE {IS_OPEN}")
        for game_id in sorted({row["id"] for row in games} - since.unchanged):
            with suppress(Unreadable):
                await _announce(tables, game_id, had_ended=game_id in since.ended)
        for user_id in since.forgotten:
            await forget(tables, database, user_id)
    finally:
        await database.close()
    return known


async def _announce(tables: Tables, game_id: int, *, had_ended: bool) -> None:
    async with tables.changing(game_id) as change:
        if change.game.has_started:
            change.owe(NoticeDue(news=News.REOPENED if had_ended else News.RESTORED, seat=0))
        change.owe(BoardDue(anew=True))


def _compare(path: Path, replaced: Path) -> Since | None:
    try:
        with closing(sqlite3.connect(path.resolve().as_uri(), uri=True)) as both:
            both.execute("ATTACH ? AS old", (f"{replaced.resolve().as_uri()}?mode=ro",))
            if not both.execute(
                "SELECT 1 FROM main.installation JOIN old.installation USING (id)"
            ).fetchall():
                return None
            unchanged, ended, forgotten = (
                {each for (each,) in both.execute(query)}
                for query in (_UNCHANGED, _ENDED, _FORGOTTEN)
            )
            return Since(unchanged, dict(both.execute(_BOARDS)), ended, forgotten)
    except sqlite3.Error:
        return None
