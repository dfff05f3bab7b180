"""Turns off discord.py's automatic HTTP retries where they do harm.

The bot's own retries are in `dms` and `courier`.
"""

import re
from types import SimpleNamespace

import aiohttp
import discord

TOO_OLD_TO_EDIT = 30046
_CHANNEL = re.compile(r".*/channels/\d+")
_WITHOUT_NONCE = re.compile(r".*/(webhooks/\d+/[^/]+|channels/\d+/threads)")


def trace_config() -> aiohttp.TraceConfig:
    """A hook that sees each response before discord.py acts on it. There is no other."""
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_raise_at_once)
    return config


async def _raise_at_once(
    _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestEndParams
) -> None:
    response = request.response
    if response.status >= 500 and _WITHOUT_NONCE.fullmatch(request.url.path):
        # A follow-up or a new thread has no nonce, so a retry could make it twice.
        raise discord.DiscordServerError(response, await response.text())
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        # This rate limit can last an hour, while a new message can be posted at once.
        is_long = body.get("code") == TOO_OLD_TO_EDIT
        # The limit on renaming a thread can last ten minutes.
        is_long |= request.method == "PATCH" and bool(_CHANNEL.fullmatch(request.url.path))
        if is_long and not body.get("global"):
            raise discord.HTTPException(response, body)
