"""Spares discord.py and aiohttp work that they would do on every move, for nothing."""

from typing import Any

import aiohttp
import discord
from aiohttp.connector import Connection


class SingleWriteConnector(aiohttp.TCPConnector):
    """Sends an upload in one write. aiohttp would make a system call for each of nine pieces."""

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if isinstance(req.body, aiohttp.MultipartWriter):
            await req.update_body(await req.body.as_bytes())
        return await super().connect(req, *args, **kwargs)


_slot: Any = vars(discord.Message)["components"]
_parse_components = discord.Message._handle_components


def _keep_raw(message: discord.Message, data: list[Any]) -> None:
    _slot.__set__(message, tuple(data))


def _components(message: discord.Message) -> Any:
    if isinstance(raw := _slot.__get__(message), tuple):
        _parse_components(message, list(raw))
    return _slot.__get__(message)


def parse_components_on_first_use() -> None:
    """A board's hundred components come back with each tap and each edit, and are seldom read.

    discord.py has no setting for this, which is one reason why its version is pinned.
    """
    message: Any = discord.Message
    message._handle_components = _keep_raw
    message.components = property(_components, _slot.__set__)
