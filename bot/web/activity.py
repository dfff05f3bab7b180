"""Asks Discord who has opened the Activity, and where. The page's own word is only a claim."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import TypeVar

import aiohttp
from pydantic import BaseModel, Field, ValidationError

from bot.web.attempts import NotSignedIn
from bot.words import web as words

log = logging.getLogger(__name__)

DISCORD_CLIENTS = (
    "https://discord.com",
    "https://*.discord.com",
    "https://discordapp.com",
    "https://*.discordapp.com",
)
PATIENCE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Application:
    """The bot as Discord knows it."""

    id: int
    bot_token: str = field(repr=False)
    api_url: str
    user_agent: str


class Claim(BaseModel):
    code: str = Field(min_length=1, max_length=200)
    # It becomes part of an address that is called with the bot's token.
    instance: str = Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")


@dataclass(frozen=True, slots=True)
class Visitor:
    user_id: int
    channel_id: int
    access_token: str = field(repr=False)
    locale: str | None = None


class _Grant(BaseModel):
    access_token: str


class _User(BaseModel):
    id: int
    locale: str | None = None


class _Location(BaseModel):
    channel_id: int


class _Instance(BaseModel):
    location: _Location
    users: list[int]


Answer = TypeVar("Answer", bound=BaseModel)


class Activity:
    def __init__(self, client_secret: str, application: Callable[[], Application]) -> None:
        """`application` is called only once the bot has logged in."""
        self._client_secret, self._application = client_secret, application

    @property
    def client_id(self) -> str:
        return str(self._application().id)

    @property
    def origin(self) -> str:
        """Of Discord's proxy, through which the page is loaded."""
        return f"https://{self.client_id}.discordsays.com"

    async def confirm(self, claim: Claim) -> Visitor:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._confirm(claim)
        except (aiohttp.ClientError, TimeoutError, ValidationError) as error:
            # Not the error's text, which may quote a token.
            cause = getattr(error, "status", None) or type(error).__name__
            log.warning("Discord could not be asked who opened the Activity (%s)", cause)
            raise NotSignedIn(502, words.DISCORD_UNREACHABLE) from None

    async def _confirm(self, claim: Claim) -> Visitor:
        application = self._application()
        api = application.api_url
        form = {
            "client_id": self.client_id,
            "client_secret": self._client_secret,
            "grant_type": "authorization_code",
            "code": claim.code,
        }
        async with aiohttp.ClientSession(headers={"User-Agent": application.user_agent}) as http:
            grant = await _read(_Grant, http.post(f"{api}/oauth2/token", data=form))
            as_user = {"Authorization": f"Bearer {grant.access_token}"}
            user = await _read(_User, http.get(f"{api}/users/@me", headers=as_user))
            as_bot = {"Authorization": f"Bot {application.bot_token}"}
            address = f"{api}/applications/{application.id}/activity-instances/{claim.instance}"
            instance = await _read(_Instance, http.get(address, headers=as_bot))
        if user.id not in instance.users:
            raise NotSignedIn(403, words.NOT_CONFIRMED)
        return Visitor(user.id, instance.location.channel_id, grant.access_token, user.locale)


async def _read(
    model: type[Answer], request: AbstractAsyncContextManager[aiohttp.ClientResponse]
) -> Answer:
    async with request as response:
        body = await response.read()
        if b'"invalid_client"' in body and not response.ok:
            log.error("Discord refused DISCORD_CLIENT_SECRET: copy it again from the portal")
            raise NotSignedIn(503, words.NO_ACTIVITY)
        if response.status in (400, 401, 403, 404):
            raise NotSignedIn(403, words.NOT_CONFIRMED)
        response.raise_for_status()
    return model.model_validate_json(body)
