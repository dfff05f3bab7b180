"""Stores the bot's outages, and works out how much time each game gets back."""

from collections.abc import Mapping

from bot.tables.storage.connection import Connection

LATEST = "(SELECT coalesce(max(id), 0) FROM outages)"
# Only the part of an outage that falls within the current turn counts.
UNSETTLED = """(
    SELECT total(max(0, ended_at - max(
        began_at, coalesce(json_extract(table_json, '$.wait.counted_at'), updated_at))))
    FROM outages WHERE outages.id > last_outage AND wake_at NOT NULL AND json_valid(table_json))"""
"""For a row of `games`, the seconds that its `down_seconds` does not hold yet."""
SETTLE = f"down_seconds = down_seconds + {UNSETTLED}, last_outage = {LATEST}"
"""Must be in every update of `table_json`, since UNSETTLED depends on the old value."""


async def add(connection: Connection, began_at: float, ended_at: float) -> None:
    if ended_at > began_at:
        await connection.execute(
            "INSERT INTO outages (began_at, ended_at) VALUES (?, ?)", (began_at, ended_at)
        )


async def store_heartbeat(connection: Connection, now: float) -> None:
    await connection.execute("UPDATE installation SET heartbeat_at = ?", (now,))


async def add_since_heartbeat(connection: Connection, now: float) -> float:
    """Records the time since the last heartbeat as an outage. Returns when that began."""
    [(heartbeat,)] = await connection.execute_fetchall(
        "SELECT coalesce(heartbeat_at, ?) FROM installation", (now,)
    )
    await add(connection, heartbeat, now)
    # The turn after a CPU's is timed from the CPU's due time, so that must not lie in the outage.
    await connection.execute("UPDATE games SET cpu_due_at = ?1 WHERE cpu_due_at < ?1", (now,))
    await store_heartbeat(connection, now)
    return float(heartbeat)


async def wake_by(connection: Connection, latest: Mapping[int, float]) -> None:
    """Brings each game's next alarm forward to the given time."""
    await connection.executemany(
        "UPDATE games SET wake_at = min(wake_at, ?2) WHERE id = ?1", latest.items()
    )


async def start_redrawing(connection: Connection) -> None:
    await connection.execute("UPDATE installation SET redraw_after = 0")


async def next_to_redraw(connection: Connection, most: int, noticeable: float) -> list[int]:
    """Scans the next `most` games, and returns those whose board shows an outdated deadline."""
    [(after,)] = await connection.execute_fetchall("SELECT redraw_after FROM installation")
    if after is None:
        return []
    rows = await connection.execute_fetchall(
        f"SELECT id, iif({UNSETTLED} >= ?, json_extract(table_json, '$.wait.left') NOT NULL, 0)"
        " FROM games WHERE status = 'playing' AND id > ? ORDER BY id LIMIT ?",
        (noticeable, after, most),
    )
    await connection.execute(
        "UPDATE installation SET redraw_after = ?", (rows[-1][0] if len(rows) == most else None,)
    )
    return [game_id for game_id, has_moved in rows if has_moved]
