"""The bot as a process: its connection to Discord, and how it stops."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

import aiohttp
import discord

from bot.app import activity_fault, create_bot
from bot.chat.client import Marchlands, invite_link
from bot.chat.screens import drawn_board
from bot.running import startup
from bot.running.logs import start_logging as start_logging
from bot.running.monitor import monitoring
from bot.settings import WHERE_TOKENS_ARE, Settings, misspelt_variables
from bot.tables.concurrency import cores
from bot.tables.storage.database import DatabaseError, NotSaved
from bot.web.server import PortTaken

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
SHARDING_REQUIRED = 4011
FINISHING_SECONDS = 6
"""The time for running work at shutdown. Docker kills after 10 s, and closing needs some."""
OBJECTS_BETWEEN_COLLECTIONS = 2000
OLDER_THRESHOLDS = 2, 300
"""Under load a pause then takes under 10 ms, but for a full collection every few minutes."""
TOKEN_REFUSED = f"Discord refused DISCORD_TOKEN: {WHERE_TOKENS_ARE}"
FAILURES = (
    PortTaken,
    DatabaseError,
    NotSaved,
    discord.DiscordException,
    aiohttp.ClientError,
    OSError,
)


class ServiceError(Exception):
    """The bot cannot go on. The message is one line for the operator."""


def run_until_stopped(work: Coroutine[Any, Any, None], *, fast: bool = False) -> None:
    """Ctrl-C and SIGTERM cancel the work, once, and this returns when it has tidied up."""

    async def supervise() -> None:
        if fast:
            cores.keep_to_one()
        task = asyncio.create_task(work)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM):
            # Windows has no such handlers. There, asyncio itself cancels on Ctrl-C.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    with asyncio.Runner(loop_factory=_fastest_loop if fast else None) as runner:
        runner.run(supervise())


def _fastest_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def serve(settings: Settings, token: str) -> None:
    """Runs until it is cancelled."""
    try:
        async with AsyncExitStack() as stack:
            stack.enter_context(startup.only_process(settings.database))
            client = await stack.enter_async_context(create_bot(settings))
            await client.database.open()
            await client.tables.uptime.lose([0])
            if settings.monitor_port:
                await _monitor(stack, client, settings.monitor_port)
            await startup.back_off(client)
            await client.login(token)
            await startup.choose_shards(client, automatic="shards" not in settings.model_fields_set)
            await _stay_connected(client, settings)
    except FAILURES as error:
        raise ServiceError(explain(error)) from error


async def _monitor(stack: AsyncExitStack, client: Marchlands, port: int) -> None:
    try:
        await stack.enter_async_context(monitoring(client, port))
    except OSError as error:
        raise ServiceError(port_taken(port)) from error


def port_taken(port: int) -> str:
    return f"MARCHLANDS_MONITOR_PORT: port {port} is not free"


async def _stay_connected(client: Marchlands, settings: Settings) -> None:
    beside = [
        asyncio.create_task(client.scheduler.run_forever()),
        asyncio.create_task(client.tables.painter.run_forever(drawn_board.draw)),
        asyncio.create_task(_announce(client, settings)),
        asyncio.create_task(startup.prove_start(client)),
    ]
    try:
        await client.connect()
    except asyncio.CancelledError:
        await client.in_flight.close(FINISHING_SECONDS)
        with suppress(NotSaved):
            await client.tables.installation.note_good_start()
        raise
    finally:
        # They must end before the client closes the database.
        for task in beside:
            task.cancel()
        await asyncio.wait(beside)


async def _announce(client: Marchlands, settings: Settings) -> None:
    await client.wait_until_ready()
    _tune_garbage_collection()
    for line in misspelt_variables():
        log.warning("%s", line)
    if fault := activity_fault(settings):
        log.warning("%s", fault)
    log.info("the games are in %s", settings.database.absolute())
    log.info(
        "ready as %s; servers: %d, shards: %s", client.user, len(client.guilds), client.shard_count
    )
    print(f"Add the bot to a server, then type /new there: {invite_link(client)}", flush=True)


def _tune_garbage_collection() -> None:
    """Makes garbage collection rarer and shorter, since it pauses every move."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, *OLDER_THRESHOLDS)


def explain(error: Exception) -> str:
    match error:
        case DatabaseError():
            return f"{error} (MARCHLANDS_DATABASE chooses the file)"
        case PortTaken():
            return str(error)
        case NotSaved():
            return f"cannot write to the database ({error})"
        case discord.LoginFailure():
            return TOKEN_REFUSED
        case discord.ConnectionClosed(code=code) if code == AUTHENTICATION_FAILED:
            return TOKEN_REFUSED
        case discord.ConnectionClosed(code=code) if code == SHARDING_REQUIRED:
            return "the bot is in too many servers for its shards: unset MARCHLANDS_SHARDS"
        case discord.HTTPException(status=status):
            # Without a code the text is a proxy's error page, not Discord's reason.
            reason = f" ({error.text})" if error.code else ""
            return f"Discord answered with error {status}{reason}: try again later"
        case discord.DiscordException():
            return f"Discord ended the connection ({error}): start the bot again"
        case _:
            cause = getattr(error, "strerror", None) or str(error) or "no answer"
            return f"cannot reach Discord ({cause}): check the network and try again"
