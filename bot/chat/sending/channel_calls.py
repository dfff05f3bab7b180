"""Requests to one channel: through an interaction token if one is valid, else rate-limited."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

import discord

from bot.chat.messages.post import Post
from bot.chat.messages.uploads import or_in_words
from bot.chat.sending.rate_limit import RateLimit, Urgency
from bot.chat.sending.reply import UNREACHABLE
from bot.chat.sending.retries import TOO_OLD_TO_EDIT as TOO_OLD_TO_EDIT
from bot.chat.sending.tokens import Tokens

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
INVALID_MESSAGE = 50035
THREAD_ARCHIVED = 50083
CANNOT_BE_EDITED = (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, INVALID_MESSAGE, THREAD_ARCHIVED)

CLOCKS_DIFFER_BY_SECONDS = 30
PAGE = 100
PAGES_SEARCHED = 5
"""Further back than this, a duplicate is hardly noticed."""
_FOLLOW_UPS = "follow_ups"
"""The key in `extras` for an interaction's follow-up ids. Any other message is its original."""


@dataclass(frozen=True, slots=True)
class ChannelCalls:
    client: discord.Client
    channel: discord.PartialMessageable
    pace: RateLimit
    server: int
    urgency: Urgency
    tokens: Tokens | None = None

    async def send(self, post: Post, nonce: str) -> discord.Message:
        async def by_channel(post: Post) -> discord.Message:
            await self._wait()
            return await self.channel.send(**post.for_sending(), nonce=nonce)

        return await or_in_words(by_channel, post)

    async def follow_up(self, interaction: discord.Interaction, post: Post) -> int:
        """Posts outside the rate limit, and with no nonce. Returns the message's id."""
        message: discord.WebhookMessage = await or_in_words(
            lambda post: interaction.followup.send(**post.for_sending(), wait=True), post
        )
        if self.tokens:
            self.tokens.keep(message.id, interaction)
            interaction.extras.setdefault(_FOLLOW_UPS, set()).add(message.id)
        return message.id

    async def edit(self, message_id: int, post: Post) -> bool:
        """Returns False if the message cannot be edited and must be posted again."""

        async def by_token(interaction: discord.Interaction) -> None:
            await or_in_words(partial(_edit, interaction, message_id), post)

        async def by_channel(post: Post) -> None:
            await self._wait()
            await self.channel.get_partial_message(message_id).edit(**post.for_editing())

        if await self._by_token(message_id, by_token):
            return True
        try:
            await or_in_words(by_channel, post)
        except discord.HTTPException as error:
            if error.code in CANNOT_BE_EDITED:
                return False
            raise
        return True

    async def delete(self, message_id: int) -> None:
        is_gone = await self._by_token(
            message_id, lambda interaction: _delete(interaction, message_id)
        )
        if self.tokens:
            self.tokens.forget(message_id)
        if is_gone:
            return
        await self._wait()
        try:
            await self.channel.get_partial_message(message_id).delete()
        except discord.NotFound:
            return

    async def own_since(self, moment: float) -> list[discord.Message]:
        """The bot's messages since `moment`, oldest first. Empty if it may not read the history."""
        since = datetime.fromtimestamp(max(0, moment - CLOCKS_DIFFER_BY_SECONDS), UTC)
        after: discord.abc.Snowflake = discord.Object(max(1, discord.utils.time_snowflake(since)))
        own = []
        for _ in range(PAGES_SEARCHED):
            await self._wait()
            try:
                page = [each async for each in self.channel.history(limit=PAGE, after=after)]
            except discord.Forbidden:
                break
            own += [each for each in page if each.author == self.client.user]
            if len(page) < PAGE:
                break
            after = page[-1]
        return own

    async def _wait(self) -> None:
        await self.pace.wait(self.server, self.urgency)

    async def _by_token(
        self, message_id: int, call: Callable[[discord.Interaction], Awaitable[object]]
    ) -> bool:
        if self.tokens is None or (interaction := self.tokens.of(message_id)) is None:
            return False
        try:
            await call(interaction)
        except UNREACHABLE as error:
            log.debug("channel %d: a token did not serve: %s", self.channel.id, error)
            self.tokens.forget(message_id)
            return False
        return True


async def _edit(interaction: discord.Interaction, message_id: int, post: Post) -> None:
    if message_id in interaction.extras.get(_FOLLOW_UPS, ()):
        await interaction.followup.edit_message(message_id, **post.for_editing())
    else:
        await interaction.edit_original_response(**post.for_editing())


async def _delete(interaction: discord.Interaction, message_id: int) -> None:
    if message_id in interaction.extras.get(_FOLLOW_UPS, ()):
        await interaction.followup.delete_message(message_id)
    else:
        await interaction.delete_original_response()
