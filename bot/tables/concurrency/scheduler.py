"""Polls the database for due work and runs it: CPU moves, deadlines, pings and retries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Protocol

from bot.tables.concurrency.backpressure import Backpressure
from bot.tables.concurrency.feed import ChangeFeed
from bot.tables.concurrency.locks import Locks
from bot.tables.concurrency.painter import Painter
from bot.tables.concurrency.uptime import Uptime
from bot.tables.storage import stuck
from bot.tables.storage.database import Database, NotSaved
from bot.tables.storage.removed_servers import RemovedServers
from bot.tables.storage.store import Store, Unreadable

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
GAMES_AT_ONCE = 64
STORAGE_REST_SECONDS = 5
SET_BACK_SECONDS = 300
"""The wait after an unexpected error, so that one game cannot fill the log."""
STUCK_AFTER_SECONDS = 2 * SET_BACK_SECONDS
"""A game whose due work has failed for so long is reported to its players and the operator."""

Report = Callable[[stuck.Stuck], Awaitable[bool]]
"""Tells the players, and returns whether that got through."""


class Scheduled(Protocol):
    """What the scheduler needs of `Tables`."""

    database: Database
    store: Store
    uptime: Uptime
    removed_servers: RemovedServers
    changes: ChangeFeed
    painter: Painter

    def now(self) -> float: ...
    async def catch_up(self, game_id: int) -> None: ...


@dataclass(slots=True)
class _Failing:
    since: float
    is_marked: bool = False
    is_told: bool = False


class Scheduler:
    def __init__(
        self,
        tables: Scheduled,
        deliver: Callable[[int], Awaitable[object]],
        report: Report | None = None,
        is_delivering: Callable[[int], bool] = lambda _: False,
        serve_cup: Callable[[int], Coroutine[Any, Any, None]] | None = None,
    ) -> None:
        self._tables = tables
        self._deliver = deliver
        self._report = report
        self._is_delivering = is_delivering
        self._serve_cup = serve_cup
        self._failing: dict[int, _Failing] = {}
        self._serving = Locks()
        self._backpressure = Backpressure(tables.painter.backlog)
        self._resting: dict[int, float] = {}
        """Each game's next try after a failed save. In memory, since the database is failing."""
        self._slots = asyncio.Semaphore(GAMES_AT_ONCE)

    async def run_due(self) -> int:
        """Returns once everything due by now is done, with the number of games served."""
        due, cups = await self._due(steady=False)
        await asyncio.gather(*map(self._serve, due))
        if due:
            # A game that has just ended makes its cup due, and a cup opens games.
            _, cups = await self._look()
        if cups and self._serve_cup:
            await asyncio.gather(*map(self._serve_cup, cups))
            opened, _ = await self._look()
            await asyncio.gather(*map(self._serve, opened))
            return len({*due, *opened})
        return len(due)

    async def run_forever(self) -> None:
        """Runs due work on every tick, a task per game, so a slow channel delays no other."""
        async with asyncio.TaskGroup() as serving:
            while True:
                try:
                    due, cups = await self._due(steady=True)
                except Exception as error:
                    # No clock runs out meanwhile, and the time is given back.
                    log.error("could not look for due games: %s", error)
                    await asyncio.sleep(STORAGE_REST_SECONDS)
                    due, cups = [], []
                # Messages under way still count as due. Reading their games at every tick
                # would add the most work just when the bot is behind.
                for game_id in [each for each in due if not self._is_under_way(each)]:
                    await self._backpressure.wait()
                    serving.create_task(self._serve(game_id))
                for work in map(self._serve_cup, cups) if self._serve_cup else ():
                    serving.create_task(work)
                await asyncio.sleep(TICK_SECONDS)

    def _is_under_way(self, game_id: int) -> bool:
        return self._serving[game_id].locked() or self._is_delivering(game_id)

    async def _due(self, *, steady: bool) -> tuple[list[int], list[int]]:
        tables = self._tables
        await tables.uptime.pulse(steady=steady)
        await tables.removed_servers.sweep()
        await tables.database.retry_emptying_journal()
        return await self._look()

    async def _look(self) -> tuple[list[int], list[int]]:
        """The games and the cups that are due."""
        tables, now = self._tables, self._tables.now()
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        due, cups = await tables.store.due_work(now, alarms=tables.uptime.reachable)
        return [game_id for game_id in due if game_id not in self._resting], cups

    async def _serve(self, game_id: int) -> None:
        async with self._serving[game_id], self._slots:
            try:
                if await self._try_work(game_id):
                    await self._note_success(game_id)
                else:
                    await self._note_failure(game_id)
            except Exception:
                log.exception("game %d: could not note how its due work went", game_id)

    async def _try_work(self, game_id: int) -> bool:
        now = self._tables.now
        try:
            try:
                await self._tables.catch_up(game_id)
            finally:
                # What was stored before a failure must still reach the players.
                await self._deliver(game_id)
        except Unreadable:
            return True
        except NotSaved as error:
            log.error("game %d: due work could not be saved: %s", game_id, error)
            self._resting[game_id] = now() + STORAGE_REST_SECONDS
            return False
        except Exception:
            log.exception("game %d: due work failed, and is put off", game_id)
            await self._tables.store.postpone(game_id, now() + SET_BACK_SECONDS)
            return False
        return True

    async def _note_success(self, game_id: int) -> None:
        if (failing := self._failing.pop(game_id, None)) and failing.is_marked:
            log.info("game %d is no longer stuck", game_id)
            await stuck.mark(self._tables.database, game_id, None)

    async def _note_failure(self, game_id: int) -> None:
        database, now = self._tables.database, self._tables.now()
        failing = self._failing.setdefault(game_id, _Failing(now))
        game = await stuck.find(database, game_id)
        if game is None or now - failing.since < STUCK_AFTER_SECONDS:
            return
        is_expired = now >= game.closes_at
        if self._report and game.is_open and (is_expired or not failing.is_told):
            failing.is_told = await self._report(game)
        if is_expired:
            log.error("game %d is still stuck as it expires, and is closed", game_id)
            await stuck.give_up(database, game_id)
            self._tables.changes.publish(game_id)
            del self._failing[game_id]
        elif not failing.is_marked:
            log.error("game %d is stuck: please report the errors above as a bug", game_id)
            await stuck.mark(database, game_id, failing.since)
            failing.is_marked = True
