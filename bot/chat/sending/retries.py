"""Stops discord.py from repeating the requests for which a repeat does harm."""

import re
from types import SimpleNamespace

import aiohttp
import discord

TOO_OLD_TO_EDIT = 30046
_FOLLOW_UP = re.compile(r".*/webhooks/\d+/[^/]+")


def trace_config() -> aiohttp.TraceConfig:
    """A trace is the one place where discord.py shows a response before it acts on it."""
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_raise_at_once)
    return config


async def _raise_at_once(
    _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestEndParams
) -> None:
    response = request.response
    if response.status >= 500 and _FOLLOW_UP.fullmatch(request.url.path):
        # A follow-up has no nonce, so a repeat could post it twice.
        raise discord.DiscordServerError(response, await response.text())
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        # The wait can last an hour, and a new message takes none.
        if body.get("code") == TOO_OLD_TO_EDIT:
            raise discord.HTTPException(response, body)
