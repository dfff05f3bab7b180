"""One run of the demo, from its empty database to its last page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from simcord import Env, SetupError
from simcord.preview import Preview

from bot.app import create_bot
from bot.demo.opening import open_room, start_game
from bot.settings import Settings
from bot.tables.scheduler import TICK_SECONDS
from maps import GameMap

ANSWER_SECONDS = 60
"""simcord gives up on a tap after this long. Its default of 5 is too short for a busy laptop."""


@asynccontextmanager
async def open_demo(game_map: GameMap, *, people: int, port: int) -> AsyncIterator[Preview]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="marchlands-demo-")))
        bot = create_bot(
            Settings.model_construct(database=folder / "demo.db"), lambda: datetime.now(UTC)
        )
        env = Env(bot, settle_timeout=ANSWER_SECONDS)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        room = await open_room(env, people)
        await start_game(bot.tables, room, game_map, people)
        await bot.run_due()
        preview = await stack.enter_async_context(
            env.preview(room.channel, viewers=room.people, layout="channel", port=port)
        )

        async def tick() -> None:
            behind = False
            while True:
                await asyncio.sleep(TICK_SECONDS)
                if env._operation_task is None:
                    behind |= bool(await bot.run_due())
                if behind:
                    try:
                        await preview.refresh()
                        behind = False
                    except SetupError:
                        pass

        stack.callback(asyncio.create_task(tick()).cancel)
        yield preview
