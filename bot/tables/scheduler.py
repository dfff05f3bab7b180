"""Serves whatever is due. No task sleeps for a game: time is a column in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.tables.database import NotSaved
from bot.tables.locks import Locks
from bot.tables.store import Unreadable
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
GAMES_AT_ONCE = 64
STORAGE_REST_SECONDS = 5
SET_BACK_SECONDS = 300
"""How long a game rests after an error that nobody foresaw, so that it cannot fill the log."""


class Scheduler:
    def __init__(self, tables: Tables, deliver: Callable[[int], Awaitable[object]]) -> None:
        self._tables = tables
        self._deliver = deliver
        self._serving = Locks()
        self._resting: dict[int, float] = {}
        """Until when. In memory, as it is for games that the database would not take."""
        self._slots = asyncio.Semaphore(GAMES_AT_ONCE)

    async def run_due(self) -> int:
        """Returns once everything due by now is done, with the number of games served."""
        due = await self._due(steady=False)
        await asyncio.gather(*map(self._serve, due))
        return len(due)

    async def run_forever(self) -> None:
        """As `run_due` on every tick, except that a slow channel holds up only its own game."""
        async with asyncio.TaskGroup() as serving:
            while True:
                try:
                    due = await self._due(steady=True)
                except Exception as error:
                    # No clock runs out meanwhile, and the time is given back.
                    log.error("could not look for due games: %s", error)
                    await asyncio.sleep(STORAGE_REST_SECONDS)
                    due = []
                for game_id in due:
                    if not self._serving[game_id].locked():
                        serving.create_task(self._serve(game_id))
                await asyncio.sleep(TICK_SECONDS)

    async def _due(self, *, steady: bool) -> list[int]:
        tables = self._tables
        await tables.uptime.pulse(steady=steady)
        await tables.departures.sweep()
        now = tables.now()
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        due = await tables.store.due_games(now, alarms=tables.uptime.reachable)
        return [game_id for game_id in due if game_id not in self._resting]

    async def _serve(self, game_id: int) -> None:
        async with self._serving[game_id], self._slots:
            try:
                await self._tables.catch_up(game_id)
                await self._deliver(game_id)
            except Unreadable:
                return
            except NotSaved as error:
                log.error("game %d: due work could not be saved: %s", game_id, error)
                self._resting[game_id] = self._tables.now() + STORAGE_REST_SECONDS
            except Exception:
                log.exception("game %d: due work failed, and is put off", game_id)
                await self._set_back(game_id)

    async def _set_back(self, game_id: int) -> None:
        try:
            await self._tables.store.postpone(game_id, self._tables.now() + SET_BACK_SECONDS)
        except Exception:
            log.exception("game %d: could not be put off", game_id)
