"""Turns off discord.py's automatic HTTP retries where they do harm.

The bot's own retries are in `dms` and `courier`.
"""

import re
from typing import Any

import aiohttp
import discord
from aiohttp.connector import Connection

TOO_OLD_TO_EDIT = 30046
_CHANNEL = re.compile(r".*/channels/\d+")
_WITHOUT_NONCE = re.compile(r".*/(webhooks/\d+/[^/]+|channels/\d+/threads)")


class Connector(aiohttp.TCPConnector):
    """Has each response checked before discord.py acts on it. A trace would do, at more cost."""

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        req.response_class = _CheckedResponse
        return await super().connect(req, *args, **kwargs)


class _CheckedResponse(aiohttp.ClientResponse):
    async def start(self, connection: Connection) -> aiohttp.ClientResponse:
        await super().start(connection)
        await _raise_at_once(self)
        return self


async def _raise_at_once(response: aiohttp.ClientResponse) -> None:
    if response.status >= 500 and _WITHOUT_NONCE.fullmatch(response.url.path):
        # A follow-up or a new thread has no nonce, so a retry could make it twice.
        raise discord.DiscordServerError(response, await response.text())
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        # This rate limit can last an hour, while a new message can be posted at once.
        is_long = body.get("code") == TOO_OLD_TO_EDIT
        # The limit on renaming a thread can last ten minutes.
        is_long |= response.method == "PATCH" and bool(_CHANNEL.fullmatch(response.url.path))
        if is_long and not body.get("global"):
            raise discord.HTTPException(response, body)
