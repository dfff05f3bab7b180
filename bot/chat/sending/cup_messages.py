"""Sends a cup's notices and keeps its live message up to date, each once even after a crash."""

from dataclasses import replace

import discord

from bot.chat.messages.post import Post
from bot.chat.screens import cups as screens
from bot.chat.sending.channel_calls import ChannelCalls
from bot.cups.cups import Cups
from bot.cups.model import Cup, Notice
from bot.tables.model.preferences import Notify


class CupMessages:
    """One update of a cup's channel, from the cup as it was read."""

    def __init__(self, cups: Cups, calls: ChannelCalls, cup: Cup) -> None:
        self._cups, self._calls, self._cup = cups, calls, cup
        self._now = cups.tables.now

    async def send(self) -> None:
        cup = self._cup
        for notice in cup.notices:
            await self._send_notice(notice)
        if cup.shown != cup.serial:
            await self._show()
        for message_id in self._cup.leftovers:
            await self._calls.delete(message_id)
            async with self._cups.noting(cup.id) as noted:
                noted.leftovers = [each for each in noted.leftovers if each != message_id]

    async def _send_notice(self, notice: Notice) -> None:
        cup, post = self._cup, screens.notice(self._cup, notice)
        if post and not await self._was_sent(notice, post):
            async with self._cups.noting(cup.id) as noted:
                for each in noted.notices:
                    if each.serial == notice.serial:
                        each.tried_at = each.tried_at or self._now()
            await self._calls.send(await self._as_wished(post), f"c{cup.id}n{notice.serial}")
        async with self._cups.noting(cup.id) as noted:
            noted.notices = [each for each in noted.notices if each.serial != notice.serial]

    async def _was_sent(self, notice: Notice, post: Post) -> bool:
        if notice.tried_at is None:
            return False
        return any(
            each.content == post.text for each in await self._calls.own_since(notice.tried_at)
        )

    async def _as_wished(self, post: Post) -> Post:
        """Follows the `/notify` of whoever it pings."""
        if post.ping is None:
            return post
        person = await self._cups.tables.preferences.of_person(post.ping)
        if person.notify is Notify.NONE:
            return replace(post, ping=None)
        return replace(post, silent=bool(person.quiet_around(self._now())))

    async def _show(self) -> None:
        cup = self._cup
        post, message_id, is_new = await screens.live(cup), cup.message_id, False
        if cup.posting_at is not None and (found := await self._find_live(cup.posting_at)):
            message_id, is_new = found.id, True
        is_buried = cup.posted < cup.buried and not is_new
        if message_id is None or is_buried or not await self._calls.edit(message_id, post):
            message_id, is_new = await self._post(post, replaces=message_id), True
        async with self._cups.noting(cup.id) as noted:
            if noted.message_id not in (None, message_id):
                noted.leftovers += filter(None, [noted.message_id])
            noted.message_id, noted.posting_at, noted.shown = message_id, None, cup.serial
            noted.posted = cup.serial if is_new else cup.posted
        self._cup = noted

    async def _post(self, post: Post, replaces: int | None) -> int:
        cup = self._cup
        async with self._cups.noting(cup.id) as noted:
            noted.posting_at = cup.posting_at or self._now()
        # The same for every try. A nonce has room for 25 characters.
        message = await self._calls.send(post, f"c{cup.id}m{(replaces or 0) % 16**12:x}")
        if cup.posting_at is not None:
            # Discord may have matched the nonce, and returned an earlier try's message.
            await self._calls.edit(message.id, post)
        return message.id

    async def _find_live(self, since: float) -> discord.Message | None:
        cup, own = self._cup, await self._calls.own_since(since)
        known = (cup.message_id, *cup.leftovers)
        found = (each for each in own if each.id not in known and screens.is_live(each, cup))
        return next(found, None)
