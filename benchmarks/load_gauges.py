"""What the load benchmark reads from outside the bot: its processes (on Linux) and its database."""

import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.tables.storage.outbox import IS_ARCHIVING

TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")


def family(pid: int) -> list[int]:
    """The process and its workers."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [pid, *children]


def cpu_seconds(pid: int) -> float:
    ticks = 0
    for each in family(pid):
        fields = Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()
        ticks += sum(map(int, fields[11:15]))
    return ticks / TICKS_A_SECOND


def stolen_seconds() -> float:
    """For how long a virtual machine's host has kept its cores from it."""
    return int(Path("/proc/stat").read_text().split()[8]) / TICKS_A_SECOND


def peak_megabytes(pid: int) -> float:
    """The sum of each process's own peak, which is never less than their peak together."""
    kibibytes = 0
    for each in family(pid):
        status = Path(f"/proc/{each}/status").read_text()
        kibibytes += int(status.partition("VmHWM:")[2].split()[0])
    return kibibytes * 1024 / 1e6


def _ask(database: Path, query: str, *values: object) -> list[tuple]:
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
        return connection.execute(query, values).fetchall()


def lags(database: Path, now: float) -> tuple[float, float]:
    """By how many seconds the oldest owed message and the oldest CPU step are overdue."""
    [(message, step)] = _ask(
        database,
        "SELECT (SELECT min(due_at) FROM owed),"
        " (SELECT min(cpu_due_at) FROM games WHERE cpu_due_at NOT NULL)",
    )
    return max(0, now - (message or now)), max(0, now - (step or now))


def unfinished(database: Path) -> int:
    """Messages owed, and games in which a CPU is still to move."""
    [(count,)] = _ask(
        database,
        f"SELECT (SELECT count(*) FROM owed WHERE NOT {IS_ARCHIVING})"
        " + (SELECT count(*) FROM games WHERE cpu_due_at > 0)",
    )
    return count


def requests_stored(database: Path, games: int) -> set[int]:
    """The interactions that the first so many games remember having carried out."""
    rows = _ask(database, "SELECT table_json ->> 'requests' FROM games WHERE id <= ?", games)
    return {each for (requests,) in rows for each in json.loads(requests)}
