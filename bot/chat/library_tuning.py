"""Spares discord.py and aiohttp work that they would do on every move, for nothing.

discord.py has no settings for any of this, which is one reason why its version is pinned.
"""

import secrets
from functools import cache
from io import BytesIO
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from aiohttp.abc import AbstractStreamWriter
from discord.http import HTTPClient, Route
from discord.webhook import async_ as webhooks

BUCKETS_BETWEEN_SWEEPS = 256
_BOUNDARY = secrets.token_hex(16)
_ESCAPES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


def apply() -> None:
    """Holds for the whole process, and changes nothing that Discord or a handler can see."""
    message: Any = discord.Message
    message._handle_components = _keep_raw
    message.components = property(_components, _slot.__set__)
    vars(discord.components)["get_slots"] = _slots_of
    with_our_form = SimpleNamespace(**vars(aiohttp) | {"FormData": Form})
    for module in (discord.http, webhooks):
        vars(module)["aiohttp"] = with_our_form
    HTTPClient._try_clear_expired_ratelimits = _sweep_now_and_then  # type: ignore[assignment]


async def update_message(interaction: discord.Interaction, **edit: Any) -> None:
    """`response.edit_message`, but Discord is not asked to send the whole message back."""
    kind = discord.InteractionResponseType.message_update
    body = webhooks.interaction_message_response_params(type=kind.value, **edit)
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    http = interaction.client.http
    await webhooks.async_context.get().request(
        route,
        interaction._session,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    interaction.response._response_type = kind


class Form(aiohttp.Payload):
    """What discord.py needs of `aiohttp.FormData`, at a tenth of the cost and in a single write."""

    _autoclose = True

    def __init__(self, *, quote_fields: bool = False) -> None:
        end = f"--{_BOUNDARY}--\r\n".encode()
        super().__init__([end], content_type=f"multipart/form-data; boundary={_BOUNDARY}")

    def add_field(
        self,
        name: str,
        value: str | BytesIO,
        filename: str = "",
        content_type: str = "text/plain; charset=utf-8",
    ) -> None:
        file = f'; filename="{filename.translate(_ESCAPES)}"' if filename else ""
        head = (
            f"--{_BOUNDARY}\r\nContent-Type: {content_type}\r\n"
            f'Content-Disposition: form-data; name="{name}"{file}\r\n\r\n'
        )
        data = value.encode() if isinstance(value, str) else value.read()
        self._value[-1:-1] = head.encode(), data, b"\r\n"

    @property
    def size(self) -> int:
        return sum(map(len, self._value))

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return b"".join(self._value).decode(encoding, errors)

    async def write(self, writer: AbstractStreamWriter) -> None:
        await writer.write(b"".join(self._value))


_slot: Any = vars(discord.Message)["components"]
_parse_components = discord.Message._handle_components
_sweep = HTTPClient._try_clear_expired_ratelimits


@cache
def _slots_of(kind: type) -> tuple[str, ...]:
    return tuple(discord.utils.get_slots(kind))


def _keep_raw(message: discord.Message, data: list[Any]) -> None:
    """A board's hundred components come back with each tap and each post, and are seldom read."""
    _slot.__set__(message, tuple(data))


def _components(message: discord.Message) -> Any:
    if isinstance(raw := _slot.__get__(message), tuple):
        _parse_components(message, list(raw))
    return _slot.__get__(message)


def _sweep_now_and_then(http: HTTPClient) -> None:
    """discord.py would look at every channel's rate limit whenever it meets a new channel."""
    if len(http._buckets) % BUCKETS_BETWEEN_SWEEPS == 0:
        _sweep(http)
