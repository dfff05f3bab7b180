"""Worker processes for long work, which can fail or overrun there without harm to the bot.

Not a `ProcessPoolExecutor`: that cannot stop one task, runs the program's main module again, and
leaves its workers behind when the bot is killed.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Timer
from typing import Any, TypeVar

from bot.tables.concurrency.locks import Locks

T = TypeVar("T")

MOST_WORKERS = 2
"""Each is started only when the others are busy."""
PATIENCE_SECONDS = 10.0
"""By the clock, with starting up. The expert needs a fifth of that at worst."""


class WorkerError(Exception):
    """The work was not done. The message says why, for the log."""


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, work: Callable[..., T], arguments: tuple[Any, ...], patience: float) -> T:
        try:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process = _start()
            return self._ask(self._process, work, arguments, patience)
        except (OSError, EOFError, ValueError, pickle.PickleError) as error:
            self.stop()
            raise WorkerError(f"the worker failed or overran ({error!r})") from error

    @staticmethod
    def _ask(
        process: subprocess.Popen[bytes], work: Callable[..., T], arguments: object, patience: float
    ) -> T:
        assert process.stdin
        assert process.stdout
        deadline = Timer(patience, process.kill)
        deadline.start()
        try:
            pickle.dump((work, arguments), process.stdin)
            process.stdin.flush()
            answer: T = pickle.load(process.stdout)
            return answer
        finally:
            deadline.cancel()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def environment() -> dict[str, str]:
    """For a child process: it finds the same code, and has no token."""
    inherited = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    return inherited | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _start() -> subprocess.Popen[bytes]:
    line = [sys.executable, "-m", __name__]
    return subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment())


class Workers:
    def __init__(self) -> None:
        self._all = [_Worker() for _ in range(MOST_WORKERS)]
        self._places = Locks()
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def run(
        self,
        work: Callable[..., T],
        *arguments: Any,
        patience: float | None = None,
        server: int = 0,
    ) -> T:
        """`work` must be a module's own function. Each server has one place in the queue."""
        async with self._places[server]:
            return await self._run(work, arguments, patience)

    async def _run(
        self, work: Callable[..., T], arguments: tuple[Any, ...], patience: float | None
    ) -> T:
        worker = await self._idle.get()
        try:
            return await asyncio.to_thread(
                worker.run, work, arguments, patience or PATIENCE_SECONDS
            )
        except asyncio.CancelledError:
            # Its answer would be taken for the next question's.
            worker.stop()
            self._all[self._all.index(worker)] = worker = _Worker()
            raise
        finally:
            self._idle.put_nowait(worker)

    def close(self) -> None:
        for worker in self._all:
            worker.stop()


def _serve() -> None:
    # Ctrl-C is the bot's to handle. Its end closes the pipe, and that ends this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(work(*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
