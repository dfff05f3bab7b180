"""The bot as a process: its log, its connection to Discord, and how it stops."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.app import create_bot
from bot.chat.client import INVITE_PERMISSIONS, Marchlands
from bot.settings import WHERE_TOKENS_ARE, Settings
from bot.tables.database import DatabaseError

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
SHARDING_REQUIRED = 4011
TOKEN_REFUSED = f"Discord refused DISCORD_TOKEN: {WHERE_TOKENS_ARE}"
FAILURES = (DatabaseError, discord.DiscordException, aiohttp.ClientError, OSError)


class ServiceError(Exception):
    """The bot cannot go on. The message is one line for the operator."""


def start_logging(level: str) -> None:
    wanted = logging.getLevelNamesMapping()[level.upper()]
    # At debug level the libraries would log interaction tokens, and seeds among the SQL.
    logging.basicConfig(
        level=max(wanted, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("bot").setLevel(wanted)
    logging.getLogger("discord.client").setLevel(max(wanted, logging.WARNING))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel the work, once, and this returns when it has tidied up."""

    async def supervise() -> None:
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

    asyncio.run(supervise())


async def serve(settings: Settings, token: str) -> None:
    """Runs until it is cancelled."""
    try:
        async with create_bot(settings) as client:
            await client.login(token)
            await _stay_connected(client)
    except FAILURES as error:
        raise ServiceError(_explain(error)) from error


async def _stay_connected(client: Marchlands) -> None:
    beside = [
        asyncio.create_task(client.scheduler.run_forever()),
        asyncio.create_task(_announce(client)),
    ]
    try:
        await client.connect()
    finally:
        # They end first, because closing the client takes the database from under them.
        for task in beside:
            task.cancel()
        await asyncio.wait(beside)


async def _announce(client: Marchlands) -> None:
    await client.wait_until_ready()
    log.info("ready as %s; servers: %d", client.user, len(client.guilds))
    link = discord.utils.oauth_url(
        str(client.application_id),
        permissions=INVITE_PERMISSIONS,
        scopes=("bot", "applications.commands"),
    )
    print(f"Add the bot to a server, then type /new there: {link}", flush=True)


def _explain(error: Exception) -> str:
    match error:
        case DatabaseError():
            return f"{error} (MARCHLANDS_DATABASE chooses the file)"
        case discord.LoginFailure():
            return TOKEN_REFUSED
        case discord.ConnectionClosed(code=code) if code == AUTHENTICATION_FAILED:
            return TOKEN_REFUSED
        case discord.ConnectionClosed(code=code) if code == SHARDING_REQUIRED:
            return "the bot is in too many servers for its shards: raise MARCHLANDS_SHARDS"
        case discord.HTTPException(status=status):
            # Without a code the text is a proxy's error page, not Discord's reason.
            reason = f" ({error.text})" if error.code else ""
            return f"Discord answered with error {status}{reason}: try again later"
        case discord.DiscordException():
            return f"Discord ended the connection ({error}): start the bot again"
        case _:
            cause = getattr(error, "strerror", None) or str(error) or "no answer"
            return f"cannot reach Discord ({cause}): check the network and try again"
