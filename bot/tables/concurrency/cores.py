"""On Linux, keeps the event loop and the database's threads on one core.

Python runs only one of them at a time. Across cores, each handover of the GIL can wait behind the
drawing of a picture, and under load that can double the wait for a move.
"""

import asyncio
import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

_allowed: set[int] = set()
"""The cores that the process had. Empty unless it has been kept to one."""


def keep_to_one() -> None:
    """Call it before the database is opened. Work in `asyncio.to_thread` keeps every core."""
    if sys.platform == "linux":
        _allowed.update(os.sched_getaffinity(0))
        # At random, so that the bots on one machine do not all take the first.
        _confine(0, {random.choice(list(_allowed))})
        # Otherwise a thread that is woken takes the core at once, only to wait for the GIL.
        with suppress(OSError):
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(initializer=release))


def release(pid: int = 0) -> None:
    """Gives every core back to a child process, or else to the calling thread."""
    _confine(pid, _allowed)


def keep_apart(pid: int) -> None:
    """Keeps a busy child process off the event loop's core, if there is another."""
    if sys.platform == "linux":
        _confine(pid, _allowed - os.sched_getaffinity(0))


def _confine(pid: int, cores: set[int]) -> None:
    if sys.platform == "linux" and cores:
        # A sandbox may forbid it, and a child may have ended already.
        with suppress(OSError):
            os.sched_setaffinity(pid, cores)
