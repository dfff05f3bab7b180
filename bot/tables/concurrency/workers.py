"""Runs functions in child processes, where a crash or a hang cannot harm the bot.

Not a `ProcessPoolExecutor`: that cannot stop one task, runs the program's main module again, and
leaves its workers behind when the bot is killed.
"""

import asyncio
import os
import pickle
import signal
import socket
import struct
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypeVar, cast

from bot.tables.concurrency import cores
from bot.tables.concurrency.locks import Locks
from engine.translation import catalogue

T = TypeVar("T")

MOST_WORKERS = 2
"""For slow work. Each is started only when the others are busy."""
PATIENCE_SECONDS = 10.0
"""The timeout of a call, start-up included. The expert needs a fifth of it at worst."""
BUFFER_BYTES = 2**20
"""Room for a few pictures, so that a worker can go on while the bot is too busy to read."""
_LENGTH = struct.Struct(">I")


class WorkerError(Exception):
    """The work was not done. The message says why, for the log."""


class Worker(asyncio.SubprocessProtocol):
    """One child process. Calls are pipelined, and run in the caller's language.

    Each answer is a length and a pickle.
    """

    _process: asyncio.SubprocessTransport
    _stdin: asyncio.WriteTransport

    def __init__(self) -> None:
        self.exited = asyncio.Event()
        self._failure: str | None = None
        self._received = bytearray()
        self._calls: deque[asyncio.Future[bytearray | None]] = deque()

    @classmethod
    async def start(cls) -> Self:
        _, worker = await asyncio.get_running_loop().subprocess_exec(
            cls, sys.executable, "-m", __name__, stderr=None, env=environment()
        )
        cores.release(worker.pid)
        return worker

    @property
    def pid(self) -> int:
        return self._process.get_pid()

    @property
    def is_running(self) -> bool:
        return self._failure is None and not self._stdin.is_closing()

    @property
    def backlog(self) -> int:
        return len(self._calls)

    async def call(
        self, work: Callable[..., T], *arguments: Any, patience: float | None = None
    ) -> T:
        """Raises a WorkerError if the process ends first. A timeout kills the process."""
        if self.is_running:
            loop = asyncio.get_running_loop()
            self._stdin.write(pickle.dumps((work, arguments, catalogue.get())))
            self._calls.append(answer := loop.create_future())
            timeout = loop.call_later(patience or PATIENCE_SECONDS, self.stop, "timed out")
            try:
                if pickled := await answer:
                    return cast(T, pickle.loads(pickled))
            finally:
                timeout.cancel()
        raise WorkerError(f"the worker {self._failure or 'ended'}")

    def stop(self, why: str = "was stopped") -> None:
        if self._failure is None:
            self._fail(why)
            self._process.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)
        self._stdin = cast(asyncio.WriteTransport, self._process.get_pipe_transport(0))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        received = self._received
        received += data
        while self._calls and len(received) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(received)[0]
            if len(received) < end:
                return
            self._answer(received[_LENGTH.size : end])
            del received[:end]

    def process_exited(self) -> None:
        self._fail("ended")
        self._process.close()
        self.exited.set()

    def _fail(self, why: str) -> None:
        self._failure = self._failure or why
        while self._calls:
            self._answer(None)

    def _answer(self, pickled: bytearray | None) -> None:
        if not (call := self._calls.popleft()).cancelled():
            call.set_result(pickled)


class Workers:
    """The pool for slow work: the expert, hints and replays. Each worker has one call at a time."""

    def __init__(self) -> None:
        self._workers: dict[int, Worker] = {}
        self._servers = Locks()
        self._free_slots: asyncio.LifoQueue[int] = asyncio.LifoQueue()
        for slot in range(MOST_WORKERS):
            self._free_slots.put_nowait(slot)

    async def run(
        self,
        work: Callable[..., T],
        *arguments: Any,
        patience: float | None = None,
        server: int = 0,
    ) -> T:
        """Calls a module-level function. A server's calls run one by one, so none hogs the pool."""
        async with self._servers[server]:
            slot = await self._free_slots.get()
            worker = self._workers.get(slot)
            try:
                if worker is None or not worker.is_running:
                    worker = self._workers[slot] = await Worker.start()
                return await worker.call(work, *arguments, patience=patience)
            except (OSError, pickle.PickleError) as error:
                raise WorkerError(f"the worker failed ({error!r})") from error
            except asyncio.CancelledError:
                # Otherwise the next call would wait behind work that nobody wants.
                if worker:
                    worker.stop()
                raise
            finally:
                self._free_slots.put_nowait(slot)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.stop()


def environment() -> dict[str, str]:
    """A child process's environment: the same import path, and no Discord token."""
    inherited = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    return inherited | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _serve() -> None:
    # The bot handles Ctrl-C. When it exits, stdin closes and this loop ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Under uvloop, stdout is a socket.
    with suppress(OSError), socket.socket(fileno=os.dup(sys.stdout.fileno())) as stdout:
        stdout.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            work, arguments, language = pickle.load(sys.stdin.buffer)
            speaking = catalogue.set(language)
            answer = pickle.dumps(work(*arguments))
            # The next call may import a module, whose constants must be read in English.
            catalogue.reset(speaking)
            sys.stdout.buffer.write(_LENGTH.pack(len(answer)) + answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
