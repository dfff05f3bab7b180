"""The tables on a real database file, with a clock that the test moves and no Discord."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import pytest

from bot.tables.concurrency.scheduler import Scheduler
from bot.tables.model.change import Change
from bot.tables.model.durations import HOUR
from bot.tables.model.game import Game
from bot.tables.model.messages import Due, News, NoticeDue
from bot.tables.model.pending import Order, OrderKind
from bot.tables.model.table import Caller
from bot.tables.rules import lobby, queued_orders
from bot.tables.storage.database import Database
from bot.tables.tables import Request, Tables
from engine.options import Options
from engine.refusal import Refusal
from maps import load_builtin

NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
HOST = 1
MODERATOR = 99


@contextmanager
def refused(reason: object, **facts: object) -> Iterator[None]:
    with pytest.raises(Refusal) as raised:
        yield
    assert raised.value.reason is reason
    assert {key: raised.value.facts[key] for key in facts} == facts


def news_in(messages: list[Due]) -> list[News]:
    return [each.news for each in messages if isinstance(each, NoticeDue)]


class BareTables:
    """Follows one game at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.now = NEW_YEAR
        self.game_id = 0
        self.sent: list[Due] = []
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
        self.sent += [row.message for row in owed]
        await self.tables.outbox.strike_off(owed)

    async def wait(self, seconds: float = 0) -> list[Due]:
        """Moves the clock, does the due work, and returns the messages that this sent."""
        self.now += seconds
        self.sent = []
        await self._scheduler.run_due()
        return self.sent

    async def game(self) -> Game:
        return await self.tables.store.game(self.game_id)

    def caller(self, user: int) -> Caller:
        return Caller(user, f"User {user}", next(self._requests), moderator=user == MODERATOR)

    async def ask(self, user: int, request: Request, **arguments: Any) -> Change:
        request = partial(request, **arguments)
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

    async def start(self, people: int = 2, options: Options | None = None, **settings: Any) -> Game:
        """A game with one-hour turns, in which user 1 is to move and no message is queued."""
        settings = {"turn_seconds": HOUR, "clock_chosen": True} | settings
        await self.open("usa", options or Options(), people, **settings)
        await self.ask(HOST, lobby.start)
        await self.wait()
        return await self.game()

    async def quiet_turn(self, user: int) -> list[Order]:
        """Orders that place all armies on the user's first territory and end the turn."""
        view = (await self.game()).view(user)
        return [
            Order(deed=OrderKind.PLACE, target=view.territories_of(view.viewer)[0]),
            Order(deed=OrderKind.DONE),
        ]

    async def pass_turn(self, user: int) -> Change:
        return await self.ask(user, queued_orders.play_line, orders=await self.quiet_turn(user))

    async def play_rounds(self, rounds: int) -> None:
        """The people pass their turns, and the CPUs play theirs, until so many rounds are over."""
        last = (await self.game()).started_state().round + rounds
        while (game := await self.game()).started_state().round < last:
            await (self.pass_turn(user) if (user := game.awaited()) else self.wait(2))

    async def drop_fair_play(self) -> None:
        """Makes it a game that started before those rules."""
        async with self.tables.changing(self.game_id) as change:
            change.game.started_state().forfeit_after = None
