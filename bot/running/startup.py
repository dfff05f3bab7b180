"""Checks before connecting: one process per database, and a back-off after failed starts."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.chat.client import Marchlands
from bot.tables.concurrency import metrics
from bot.tables.storage.database import DatabaseError

log = logging.getLogger(__name__)

FREE_STARTS = 5
LONGEST_WAIT_SECONDS = 120
"""Discord resets the token after 1,000 connections in a day, which is one every 87 s."""
SPARE_CONNECTIONS = 200
PROVEN_SECONDS = 60


def lock_of(database: Path) -> FileLock:
    """The database's lock file. The system releases it however the process ends."""
    return FileLock(f"{database.resolve()}.lock", blocking=False, thread_local=False)


def is_running(database: Path) -> bool:
    try:
        if database.exists():
            with lock_of(database):
                pass
    except Timeout:
        return True
    except OSError:
        pass
    return False


@contextmanager
def only_process(database: Path) -> Iterator[None]:
    lock = lock_of(database)
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise DatabaseError(
            f"another Marchlands is already running on {database}: stop it first"
        ) from None
    except OSError as error:
        raise DatabaseError(f"cannot use the database {database}: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()


def back_off_seconds(failed_starts: int) -> int:
    beyond = failed_starts - FREE_STARTS
    return 0 if beyond < 0 else min(LONGEST_WAIT_SECONDS, 2 << min(beyond, 10))


async def back_off(client: Marchlands) -> None:
    failed = await client.tables.installation.begin_start()
    if seconds := back_off_seconds(failed):
        log.warning("the last %d starts came to nothing: waiting %d s", failed, seconds)
        await asyncio.sleep(seconds)


async def prove_start(client: Marchlands) -> None:
    """A start is good once someone has made a move, or the bot has stayed up a while."""
    await client.wait_until_ready()
    for _ in range(PROVEN_SECONDS * 10):
        if metrics.moves_made():
            break
        await asyncio.sleep(0.1)
    await client.tables.installation.note_good_start()


async def choose_shards(client: Marchlands, *, automatic: bool) -> None:
    shards, _, connections = await client.http.get_bot_gateway()
    if automatic:
        client.shard_count = shards
    left, shards = connections["remaining"], client.shard_count or 1
    if left < SPARE_CONNECTIONS + shards:
        # What is left must last until Discord's count starts again.
        seconds = connections["reset_after"] / 1000 / max(1, left // shards)
        log.warning("Discord allows only %d more connections today: waiting %d s", left, seconds)
        await asyncio.sleep(seconds)
