"""Starts the demo on a temporary database, and runs it until it is closed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from simcord import Env, SetupError

from bot.app import create_bot
from bot.chat.client import Marchlands
from bot.demo.opening import Room, open_room, start_game
from bot.demo.touch_board import HOST, free_port
from bot.demo.window import Window
from bot.settings import Settings
from bot.tables.concurrency.scheduler import TICK_SECONDS
from bot.tables.model.preferences import Preferences
from bot.words import languages
from maps import GameMap

ANSWER_SECONDS = 60
"""simcord gives up on a tap after this long. Its default of 5 is too short for a busy laptop."""


class DemoError(Exception):
    """The demo cannot be served. The message is one line for the visitor."""


@dataclass(frozen=True, slots=True)
class Demo:
    env: Env
    bot: Marchlands
    room: Room
    window: Window

    async def tick(self) -> None:
        """Runs due CPU moves and refreshes the pages, unless a tap is being answered."""
        if self.window.is_answering:
            return
        _set_clock(self.env)
        await self.bot.run_due()
        if not self.window.is_answering:
            self.window.catch_up()
            self.window.forget_the_past()

    async def play_until_closed(self) -> None:
        # Outside the bot's own tasks, where simcord leaves sleeps to real time.
        closed = asyncio.create_task(self.window.wait_closed())
        try:
            while not closed.done():
                await self.tick()
                await asyncio.wait([closed], timeout=TICK_SECONDS)
        finally:
            closed.cancel()


@asynccontextmanager
async def open_demo(
    game_map: GameMap, *, people: int = 1, port: int = 0, language: str = languages.DEFAULT
) -> AsyncIterator[Demo]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="marchlands-demo-")))
        web_port = free_port()
        # Skips the environment, so that an operator's settings cannot affect the demo.
        settings = Settings.model_construct(
            database=folder / "demo.db",
            web_url=f"http://{HOST}:{web_port}/",
            web_host=HOST,
            web_port=web_port,
        )
        bot = create_bot(settings, _now)
        env = Env(bot, settle_timeout=ANSWER_SECONDS)
        env.backend.bot_user.name = "Marchlands"
        _set_clock(env)
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        await env.start()

        room = await open_room(env, people)
        if language != languages.DEFAULT:
            # simcord gives everyone an English Discord.
            for person in room.people:
                await bot.tables.set_preferences(person.id, Preferences(language=language))
        await start_game(bot.tables, room, game_map, people)
        await bot.run_due()
        window = Window(env, room.channel, room.people, port)
        try:
            await stack.enter_async_context(window)
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise DemoError(f"port {port} is not free: choose another --port") from error
            raise DemoError(str(error)) from error
        yield Demo(env, bot, room, window)


def _now() -> datetime:
    return datetime.now(UTC)


def _set_clock(env: Env) -> None:
    """Advances simcord's clock, which dates the messages and does not run by itself."""
    env.backend.advance_clock(max(0.0, (_now() - env.now()).total_seconds()))
