"""Draws boards and hands in a worker of their own, so that they never wait behind slow work.

In a thread, each of a picture's many small steps would have to wait for the GIL.
"""

import asyncio
import gc
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.tables.concurrency import cores
from bot.tables.concurrency.packed_scene import PackedScene, pack, unpack
from bot.tables.concurrency.workers import Worker, WorkerError
from maps import GameMap
from render import Scene, draw_board
from render.pictures.board import GROUNDS_KEPT

log = logging.getLogger(__name__)

REST_SECONDS = 5
"""The wait before a worker that has ended is replaced."""

T = TypeVar("T")
Drawing = Callable[..., T]
"""A module-level function whose first argument is the map."""

_maps_received: LRUCache[str, GameMap] = LRUCache(GROUNDS_KEPT)
"""In the worker, by digest. It evicts in step with `Painter._maps_sent`."""


class Painter:
    """Draws in the worker that `run_forever` keeps alive, or else in a thread."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._maps_sent: LRUCache[str, bool] = LRUCache(GROUNDS_KEPT)

    def backlog(self) -> int:
        """The pictures that the worker has yet to finish."""
        return self._worker.backlog if self._worker else 0

    async def board(self, game_map: GameMap, scene: Scene) -> bytes:
        return await self.draw(_draw_packed, game_map, pack(scene))

    async def draw(self, draw: Drawing[T], game_map: GameMap, *rest: Any) -> T:
        if self._worker:
            digest = game_map.digest
            unsent = None if digest in self._maps_sent else game_map
            self._maps_sent[digest] = True
            with suppress(WorkerError):
                return await self._worker.call(_draw_in_worker, draw, digest, unsent, rest)
        return await asyncio.to_thread(draw, game_map, *rest)

    async def run_forever(self, *drawings: Drawing[object]) -> None:
        """Each new worker imports the `drawings` before the first picture is wanted."""
        while True:
            try:
                worker = self._worker = await Worker.start()
            except OSError as error:
                log.warning("no process for drawing can be started: %s", error)
                return
            cores.keep_apart(worker.pid)
            self._maps_sent.clear()
            try:
                with suppress(WorkerError):
                    await worker.call(_warm_up, drawings)
                await worker.exited.wait()
            finally:
                self._worker = None
                worker.stop()
                await worker.exited.wait()
            log.warning("the process for drawing has ended, and is replaced")
            await asyncio.sleep(REST_SECONDS)


def _warm_up(_imported: object) -> None:
    # Spares every later garbage collection a walk through the modules.
    gc.freeze()


def _draw_in_worker(
    draw: Drawing[T], digest: str, unsent: GameMap | None, rest: tuple[Any, ...]
) -> T:
    if unsent:
        _maps_received[digest] = unsent
    return draw(_maps_received[digest], *rest)


def _draw_packed(game_map: GameMap, scene: PackedScene) -> bytes:
    return draw_board(game_map, unpack(scene, game_map.board), compact=True)
