"""The tables on a real database file, with a clock that the test moves and no Discord."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from bot.tables.concurrency.scheduler import Scheduler
from bot.tables.model.change import Change
from bot.tables.model.game import Game
from bot.tables.model.table import Caller
from bot.tables.rules import lobby
from bot.tables.storage.database import Database
from bot.tables.tables import Request, Tables
from engine.options import Options
from maps import load_builtin

NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
HOST = 1
MODERATOR = 99


class BareTables:
    """Follows one game at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.now = NEW_YEAR
        self.game_id = 0
        self._requests = count(1)

    async def start_up(self) -> None:
        self._database = Database(self.path)
        await self._database.open()
        self.tables = Tables(self._database, lambda: datetime.fromtimestamp(self.now, UTC))
        self._scheduler = Scheduler(self.tables, self._deliver)
        await self.tables.uptime.start_up()

    async def shut_down(self) -> None:
        self.tables.workers.close()
        await self._database.close()

    async def _deliver(self, game_id: int) -> None:
        _, owed = await self.tables.store.game_and_owed(game_id)
        await self.tables.outbox.strike_off(owed)

    async def wait(self, seconds: float = 0) -> None:
        self.now += seconds
        await self._scheduler.run_due()

    async def game(self) -> Game:
        return await self.tables.store.game(self.game_id)

    def caller(self, user: int) -> Caller:
        return Caller(user, f"User {user}", next(self._requests), moderator=user == MODERATOR)

    async def ask(self, user: int, request: Request) -> Change:
        return await self.tables.request(self.game_id, self.caller(user), request)

    async def open(self, map_id: str, options: Options, people: int, **settings: Any) -> None:
        """A lobby with the users from 1 on."""
        game = await self.tables.open(
            self.caller(HOST),
            guild_id=1,
            channel_id=1,
            game_map=load_builtin(map_id),
            options=options,
            **settings,
        )
        self.game_id = game.id
        for user in range(HOST + 1, HOST + people):
            await self.ask(user, lobby.join)
