"""Draws boards and hands in a process of its own, which gives the bot a second core.

In a thread, each of a picture's many small steps would queue for the interpreter's lock.
"""

import asyncio
import logging
import os
import pickle
import signal
import socket
import struct
import sys
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from subprocess import PIPE
from typing import Any

from bot.tables.concurrency.workers import PATIENCE_SECONDS, environment
from maps import GameMap
from render import Scene, draw_board
from render.pictures.board import GROUNDS_KEPT

log = logging.getLogger(__name__)

REST_SECONDS = 5
"""Before a process that has ended is replaced."""
BUFFER_BYTES = 2**20
_LENGTH = struct.Struct(">I")

Drawing = Callable[..., bytes]
"""A module's own function, which takes the map first."""


class _Studio:
    """One process. Orders do not wait for each other, and are answered in turn."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self._awaited: deque[asyncio.Future[bytes | None]] = deque()
        self._maps: OrderedDict[str, None] = OrderedDict()
        """The digests of those that the process holds."""

    @property
    def is_open(self) -> bool:
        return bool(self.process.stdin and not self.process.stdin.is_closing())

    def order(
        self, draw: Drawing, game_map: GameMap, rest: tuple[Any, ...]
    ) -> asyncio.Future[bytes | None]:
        assert self.process.stdin
        digest, known = game_map.digest, self._maps
        new = None if digest in known else game_map
        known[digest] = None
        known.move_to_end(digest)
        dropped = known.popitem(last=False)[0] if len(known) > GROUNDS_KEPT else None
        self.process.stdin.write(pickle.dumps((digest, new, dropped, draw, rest)))
        self._awaited.append(asyncio.get_running_loop().create_future())
        return self._awaited[-1]

    async def hand_out(self) -> None:
        """Until the process ends or hangs. What it leaves undone is answered with None."""
        assert self.process.stdout
        read = self.process.stdout.readexactly
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    [length] = _LENGTH.unpack(await read(_LENGTH.size))
                    picture = await read(length)
                    self._answer(picture)
        finally:
            self.stop()
            while self._awaited:
                self._answer(None)

    def stop(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()

    def _answer(self, picture: bytes | None) -> None:
        if not (awaited := self._awaited.popleft()).done():
            awaited.set_result(picture)


class Painter:
    """Draws in a thread, except while `run_forever` has a process going."""

    def __init__(self) -> None:
        self._studio: _Studio | None = None

    async def board(self, game_map: GameMap, scene: Scene) -> bytes:
        # The borders are most of a scene's bytes, and the map has them too.
        bare = replace(scene, view=replace(scene.view, board=None))  # type: ignore[arg-type]
        return await self.draw(_draw_bare, game_map, bare)

    async def draw(self, draw: Drawing, game_map: GameMap, *rest: Any) -> bytes:
        if (studio := self._studio) and studio.is_open:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    if picture := await studio.order(draw, game_map, rest):
                        return picture
            except TimeoutError:
                studio.stop()
        return await asyncio.to_thread(draw, game_map, *rest)

    async def run_forever(self) -> None:
        while True:
            try:
                await self._run_one()
            except OSError as error:
                log.warning("no process for drawing can be started: %s", error)
                return
            log.warning("the process for drawing has ended, and is replaced")
            await asyncio.sleep(REST_SECONDS)

    async def _run_one(self) -> None:
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            __name__,
            stdin=PIPE,
            stdout=PIPE,
            env=environment(),
            limit=BUFFER_BYTES,
        )
        self._studio = _Studio(process)
        try:
            await self._studio.hand_out()
        finally:
            self._studio = None
            with suppress(ConnectionError):
                await process.communicate()


def _draw_bare(game_map: GameMap, scene: Scene) -> bytes:
    scene.view.board = game_map.board
    return draw_board(game_map, scene, compact=True)


def _serve() -> None:
    # Ctrl-C is the bot's to handle. Its end closes the pipe, and that ends this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With room for a few pictures, it draws on while the bot is busy. uvloop gives it a socket.
    with suppress(OSError), socket.socket(fileno=os.dup(sys.stdout.fileno())) as way_back:
        way_back.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
    maps: dict[str, GameMap] = {}
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            digest, new, dropped, draw, rest = pickle.load(sys.stdin.buffer)
            maps.pop(dropped, None)
            picture = draw(maps.setdefault(digest, new), *rest)
            sys.stdout.buffer.write(_LENGTH.pack(len(picture)) + picture)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
